"""The ready-made house rules. They use only public names, as anyone's rule does."""

from boardrules.house._standard._misere import Misere
from boardrules.house._standard._move_limit import MoveLimit
from boardrules.house._standard._pie import PieRule
from boardrules.house._standard._repetition import Repetition

__all__ = ["Misere", "MoveLimit", "PieRule", "Repetition"]
