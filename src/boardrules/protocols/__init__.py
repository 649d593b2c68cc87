"""What a game may offer the tools, beyond `boardrules.State`.

Each protocol is a method or two, and needs no base class. A game works without any of them.
"""

from boardrules.core._games import GameStatus
from boardrules.protocols._analysis import (
    Evaluated,
    HasPayoffs,
    HasPositionKey,
    HasPositionText,
    HasVariants,
    OrdersMoves,
    Pick,
    PlaysOut,
)
from boardrules.protocols._encoding import Choices, Encodable, Encoding, Placements, Plane
from boardrules.protocols._picture import (
    Area,
    Card,
    Die,
    Label,
    Line,
    Picture,
    Pictured,
    PictureItem,
    Piece,
    Tile,
    Token,
    TracesMoves,
)
from boardrules.protocols._playing import (
    BadgesMoves,
    ContinuesMoves,
    ExplainsRules,
    HasOnlookerView,
    HasStatus,
    LabelsMoves,
    Narrates,
    PlaysSeveralGames,
    ReadsClicks,
    Resignable,
    SettlesByAgreement,
)

__all__ = [
    "Area",
    "BadgesMoves",
    "Card",
    "Choices",
    "ContinuesMoves",
    "Die",
    "Encodable",
    "Encoding",
    "Evaluated",
    "ExplainsRules",
    "GameStatus",
    "HasOnlookerView",
    "HasPayoffs",
    "HasPositionKey",
    "HasPositionText",
    "HasStatus",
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
    "PlaysSeveralGames",
    "ReadsClicks",
    "Resignable",
    "SettlesByAgreement",
    "Tile",
    "Token",
    "TracesMoves",
]
