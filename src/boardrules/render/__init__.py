"""Pictures of states and grids, as SVG.

Examples:
    >>> from boardrules.games import tortuga
    >>> from boardrules.render import svg
    >>> svg(tortuga.Rules().start())[:4]
    '<svg'
"""

from boardrules.render._page import svg

__all__ = ["svg"]
