"""Pictures of states and grids, as SVG.

Examples:
    >>> from boardrules.games import tortuga
    >>> svg(tortuga.Rules().start())[:4]
    '<svg'
"""

from boardrules.render._draw import svg

__all__ = ["svg"]
