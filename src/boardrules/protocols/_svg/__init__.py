"""The painter. It is here, below the games, so that a state can draw itself in Jupyter.

A picture has no ids, classes or style sheet, so any number can share a page. It brings its own
paper, so it reads the same on a light page and a dark one.
"""

from boardrules.protocols._svg._highlights import Highlights
from boardrules.protocols._svg._page import paint, paint_text

__all__ = ["Highlights", "paint", "paint_text"]
