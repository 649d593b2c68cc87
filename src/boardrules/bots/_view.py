"""Where the lab finds a bot's view."""

from boardrules.core._asking import view_to_move_in

__all__ = ["view_to_move_in"]
