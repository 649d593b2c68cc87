"""What to say when an optional dependency is missing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str, *, package: str, feature: str) -> Iterator[None]:
    """Wrap the imports of an extra, so that a missing package says how to get it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{feature} needs {package}, which is not installed. Run `pip install {package}`, "
            f"or install boardrules with its [{extra}] extra.",
            name=error.name,
        ) from error
