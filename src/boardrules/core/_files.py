"""The names of files, and saving a file whole or not at all."""

import errno
import os
import stat
from contextlib import suppress

from boardrules.core._errors import FieldError


def file_name(path: str | os.PathLike[str]) -> str:
    """Return `path` as text, if it is a path, and not a file's contents given by mistake."""
    name = os.fsdecode(path) if isinstance(path, str | os.PathLike) else ""
    if not os.path.basename(name) or "\0" in name or "\n" in name:
        raise FieldError("path", "the path of a file", path)
    return name


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file at `path` in one step, keeping its owner, permissions and any link to it.

    As with `open`, a read-only file is refused, and a pipe or a device is written to.
    """
    name = file_name(path)
    try:
        old = os.stat(name)
    except FileNotFoundError:
        old = None
    if old is not None and not stat.S_ISREG(old.st_mode):
        with open(name, "wb") as stream:
            stream.write(data)
        return
    if old is not None and not os.access(name, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
    try:
        _replace(os.path.realpath(name), data, old)
    except OSError as error:
        # The caller knows nothing of the draft, so name the file that was asked for.
        raise OSError(error.errno, error.strerror or str(error), name) from error


def _replace(target: str, data: bytes, old: os.stat_result | None) -> None:
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if old is not None:  # First, since a plan or a record may be kept private.
                _copy_access(target, old, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _copy_access(target: str, old: os.stat_result, draft: str) -> None:
    """Give the draft the old file's group, owner and access lists, as far as the system allows."""
    if hasattr(os, "listxattr"):
        with suppress(OSError):
            for name in os.listxattr(target):
                with suppress(OSError):
                    os.setxattr(draft, name, os.getxattr(target, name))
    if hasattr(os, "chown"):
        # One at a time: a user may set a group of their own, but only root may set the owner.
        for owner, group in (-1, old.st_gid), (old.st_uid, -1):
            with suppress(OSError):
                os.chown(draft, owner, group)
    os.chmod(draft, old.st_mode)  # Last, since a change of owner clears some bits.
