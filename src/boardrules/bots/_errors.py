"""Why `solve` gives up."""

from __future__ import annotations

from boardrules.core._errors import BoardRulesError


class Unsolvable(BoardRulesError):
    """A game that `solve` cannot give a value."""

    __module__ = "boardrules.bots"


class GameTooLarge(Unsolvable):
    """A game that needs more work than `solve` was allowed. A greater budget may do."""

    __module__ = "boardrules.bots"


class Budget:
    """The work that is left."""

    def __init__(self, steps: int) -> None:
        self._steps = self._left = steps

    def spend(self, steps: int) -> None:
        """Count some work, or raise `GameTooLarge`."""
        self._left -= steps
        if self._left < 0:
            raise GameTooLarge(
                f"the game is too large to solve within a budget of {self._steps:,} steps: "
                "raise the budget, or start from a later position or a smaller variant"
            )
