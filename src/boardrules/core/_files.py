"""The names of files, and saving a file whole or not at all."""

from __future__ import annotations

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
    """Replace the file at `path` in one step, keeping its permissions and any link to it.

    As with `open`, a read-only file is refused, and a pipe or a device is written to.
    """
    name = file_name(path)
    try:
        mode = os.stat(name).st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):
        with open(name, "wb") as stream:
            stream.write(data)
        return
    if mode is not None and not os.access(name, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
    try:
        _replace(os.path.realpath(name), data, mode)
    except OSError as error:
        # The caller knows nothing of the draft, so name the file that was asked for.
        raise OSError(error.errno, error.strerror or str(error), name) from error


def _replace(target: str, data: bytes, mode: int | None) -> None:
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, mode)  # First, since a plan or a record may be kept private.
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.unlink(draft)
