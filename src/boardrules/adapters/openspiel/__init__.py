"""Any encodable game as an OpenSpiel game. It needs the `openspiel` extra.

Importing this module, and nothing else in the library, registers the name `boardrules` with
OpenSpiel, which needs it to load and deserialise these games.
"""

from boardrules.core._extras import needs_extra as _needs_extra

with _needs_extra("openspiel", package="open_spiel", feature=__name__):
    from boardrules.adapters.openspiel._game import Game, game
    from boardrules.adapters.openspiel._state import State

__all__ = ["Game", "State", "game"]
