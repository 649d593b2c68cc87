"""A progress bar, where someone is there to see it."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

QUIET_SECONDS = 1.0


@contextmanager
def progress_bar(games: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with each number of games done. Without tqdm it does nothing."""
    bar = None
    if wanted and _watched():
        with suppress(ImportError), warnings.catch_warnings():
            # In a notebook without ipywidgets, tqdm warns and then draws a good bar in text.
            warnings.simplefilter("ignore")
            from tqdm.auto import tqdm

            bar = tqdm(total=games, unit="game", delay=QUIET_SECONDS, leave=False, miniters=1)
    if bar is None:
        yield lambda done: None
    else:
        with bar:
            yield bar.update


def _watched() -> bool:
    ipython = sys.modules.get("IPython")
    in_notebook = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
    return in_notebook or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())
