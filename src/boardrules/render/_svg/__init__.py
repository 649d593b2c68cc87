"""The painter.

A picture has no ids, classes or style sheet, so any number can share a page. It brings its own
paper, so it reads the same on a light page and a dark one.
"""

from boardrules.render._svg._highlights import Highlights
from boardrules.render._svg._page import paint, paint_text

__all__ = ["Highlights", "paint", "paint_text"]
