"""What a game may offer the tools, beyond `boardrules.State`.

Each protocol is a method or two, and needs no base class. A game works without any of them.
"""

from boardrules.protocols._calls import Resignable, SettlesByAgreement
from boardrules.protocols._encoding import Choices, Encodable, Encoding, Placements, Plane
from boardrules.protocols._evaluation import Evaluated, OrdersMoves, PlaysOut
from boardrules.protocols._payoffs import HasPayoffs
from boardrules.protocols._picture import (
    Label,
    Line,
    Picture,
    Pictured,
    PictureItem,
    Piece,
    Tile,
    TracesMoves,
)
from boardrules.protocols._playing import (
    ContinuesMoves,
    HasOnlookerView,
    LabelsMoves,
    Narrates,
    ReadsClicks,
)
from boardrules.protocols._positions import HasPositionKey, HasPositionText
from boardrules.protocols._variants import HasVariants, Pick

__all__ = [
    "Choices",
    "ContinuesMoves",
    "Encodable",
    "Encoding",
    "Evaluated",
    "HasOnlookerView",
    "HasPayoffs",
    "HasPositionKey",
    "HasPositionText",
    "HasVariants",
    "Label",
    "LabelsMoves",
    "Line",
    "Narrates",
    "OrdersMoves",
    "Pick",
    "Picture",
    "PictureItem",
    "Pictured",
    "Piece",
    "Placements",
    "Plane",
    "PlaysOut",
    "ReadsClicks",
    "Resignable",
    "SettlesByAgreement",
    "Tile",
    "TracesMoves",
]
