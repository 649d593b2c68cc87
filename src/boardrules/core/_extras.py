"""What to say when an optional dependency is missing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(
    extra: str, *, package: str, feature: str, project: str = "boardrules"
) -> Iterator[None]:
    """Wrap the imports of an extra, so that a missing package says how to get it.

    Args:
        extra: The name of the extra.
        package: What `pip install` takes.
        feature: What needs it, as the start of a sentence.
        project: The project that has the extra.

    Examples:
        >>> with needs_extra("sound", package="absent", feature="A beep", project="mygame"):
        ...     import absent
        Traceback (most recent call last):
        ModuleNotFoundError: A beep needs absent, ... or install mygame with its [sound] extra.
    """
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{feature} needs {package}, which is not installed. Run `pip install {package}`, "
            f"or install {project} with its [{extra}] extra.",
            name=error.name,
        ) from error
