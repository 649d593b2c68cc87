"""Players for any game that follows the protocol."""

from boardrules.bots._bot import Bot, Random
from boardrules.bots._mcts import MCTS

__all__ = ["MCTS", "Bot", "Random"]
