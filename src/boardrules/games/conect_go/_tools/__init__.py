"""What the tools ask of the game. Each module loads when it is first used, as `_tools.words`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import encoding, evaluation, odds, picture, variants, words
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")


__all__ = ["encoding", "evaluation", "odds", "picture", "variants", "words"]
