"""What a game may offer the tools, beyond `boardrules.State`.

Each protocol is a method or two, and needs no base class. A game works without any of them.
"""

from boardrules.protocols._calls import Resignable, SettlesByAgreement
from boardrules.protocols._encoding import Encodable, Encoding, Placements, Plane
from boardrules.protocols._evaluation import Evaluated, OrdersMoves
from boardrules.protocols._picture import Label, Line, Picture, Pictured, Piece, Tile, TracesMoves
from boardrules.protocols._variants import HasVariants, Pick

__all__ = [
    "Encodable",
    "Encoding",
    "Evaluated",
    "HasVariants",
    "Label",
    "Line",
    "OrdersMoves",
    "Pick",
    "Picture",
    "Pictured",
    "Piece",
    "Placements",
    "Plane",
    "Resignable",
    "SettlesByAgreement",
    "Tile",
    "TracesMoves",
]
