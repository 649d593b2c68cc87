"""Optional dependencies: what to say when one is missing, and the progress bar."""

import functools
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 1.0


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


@contextmanager
def progress_bar(
    total: int, *, unit: str, wanted: bool = True
) -> Iterator[Callable[[int], object]]:
    """Show progress, in a terminal or a notebook, on work that takes more than a second.

    It yields a function to call with each further number of units done. The bar needs the
    `progress` extra; without it, one line says so.

    Examples:
        >>> with progress_bar(3, unit="card") as advance:
        ...     for card in "abc":
        ...         _ = advance(1)
    """
    if not (wanted and _watched()):
        yield lambda done: None
        return
    try:
        with (
            needs_extra("progress", package="tqdm", feature="A progress bar"),
            # In a notebook without ipywidgets, tqdm warns and then draws a good bar in text.
            warnings.catch_warnings(action="ignore"),
        ):
            from tqdm.auto import tqdm
    except ImportError as error:
        advice = str(error)
    else:
        with tqdm(total=total, unit=unit, delay=QUIET_SECONDS, leave=False, miniters=1) as bar:
            yield bar.update
        return
    due = time.monotonic() + QUIET_SECONDS

    def advise(done: int) -> None:
        if time.monotonic() >= due:
            _say_once(advice)

    yield advise


@functools.cache
def _say_once(text: str) -> None:
    print(text, file=sys.stderr)


def _watched() -> bool:
    ipython = sys.modules.get("IPython")
    in_notebook = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    return in_notebook or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())
