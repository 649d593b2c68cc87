"""The Norse deck (rule 2). Names are from the Eddas and sagas, or descriptive; values are ours.

The suits are in falling order of power, and each is rich in some attribute and poor in another.
Saved games depend on these cards and on their order.
"""

from collections.abc import Iterator

from boardrules.games.conect_go._decks.cards import Card

ATTRIBUTES = ("strength", "dexterity", "skill", "charisma", "magic", "intelligence", "wealth")
COMBAT = ("strength", "skill", "dexterity")

_SUITS = {
    "Gods": """
        Odin             8  5  9  7 10 10  4
        Thor            10  7  7  7  5  5  3
        Frigg            6  6  9 10  7 10  3
        Baldr            9  6  6 10  8  8  5
        Tyr             10  5 10  8  7  8  4
        Heimdall         7  9  7  6  9 10  4
        Loki             5 10  8  8  8 10  4
        Bragi            6  7  9 10  9  8  3
        Idun             6  8  8  8 10  9  5
        Sif              7  6  5 10  8  9  7
        Vidar           10  6  8  5  7  7  4
        Vali             9  7 10  8  7  5  4
        Ullr             8  9 10  7  6  8  4
        Forseti          8  4  9  9  7 10  7
        Hod             10  4  8  9  8  9  4
        Hermod           9  9  8  7  6  8  4
        Magni           10  6  9  8  5  8  3
        Modi            10  8 10  5  8  7  5
        Nanna            5  8  9 10  7  9  5
        Hoenir           7  9  7  8  9  6  3
        Saga             5  6  7  7  8 10  4
        Gefjon          10  5  8  9  8  8  7
        Fulla            5  8  7  7  9  9  7
        Sigyn            9  7  6 10  7  8  4
    """,
    "Vanir": """
        Njord            7  4  5  7  8  6 10
        Freyr            7  5  6 10  8  3  9
        Freyja           4  6  6  9 10  4  9
        Gullveig         5  6  5  5 10  7 10
        Kvasir           2  6  7  7  8  8  9
        Nerthus          3  4  7  7 10  6 10
        Hnoss            2  7  6  9  7  7  9
        Gersemi          5  6  3  7  7  7 10
        Skirnir          5  8  8  7  8  5  7
        Byggvir          1  8  7  7  8  6  8
        Beyla            3  5  8  8  6  6  8
        Fjolnir          7  6  6  7  8  3 10
        Seid Weaver      2  5  6  8 10  6  9
        Tide Caller      3  7  4  6 10  6  9
        Harvest Warden   7  5  5  7  5  5  8
        Amber Trader     4  6  6  6  6  9 10
        Boar Rider       6  7  9  7  8  3 10
        Wind Tamer       4  9  6  4  8  7  8
        Orchard Keeper   5  3  9  6  8  7  8
        Rain Singer      4  6  4  9  8  6  9
        Ship Folder      4  7  8  5  9  9  9
        Falcon Maiden    4  8  7  8  8  7  7
        Barrow Seer      4  3  5  7  7  9 10
        Wagon Priest     5  4  7 10  8  5  8
    """,
    "Jotun": """
        Ymir            10  2  6  3  7  4  6
        Surtr           10  4 10  3  8  6  3
        Thrym            9  3  7  2  7  3  8
        Hrungnir        10  3  9  3  6  4  5
        Thjazi           9  6  8  1  7  7  9
        Skadi            7  6  9  5  7  6  5
        Gerd             7  4  7  6  7  6  9
        Utgard-Loki      7  4  7  2 10  8  5
        Vafthrudnir      7  4  8  3  8  8  7
        Mimir            6  5  7  3  9  9  6
        Aegir            9  1  7  5  7  5  8
        Ran              9  7  7  1  6  7  9
        Hymir           10  4  6  4  5  6  6
        Geirrod         10  3 10  1  7  6  6
        Suttung          8  1  7  3  7  5  9
        Gunnlod         10  3  4  6  7  6  5
        Baugi           10  4  6  3  8  4  7
        Angrboda         8  4  7  3  9  6  3
        Hel              9  1  7  3  9  5  7
        Bergelmir        9  3  9  2  5  5  6
        Hyrrokkin       10  3  8  4  6  5  4
        Grid            10  4  9  4  6  5  4
        Logi            10  7  6  3  7  4  6
        Hrym            10  5 10  2  4  6  5
    """,
    "Valkyries": """
        Brynhild         8  7  8  9  4  5  1
        Sigrun           5  9  7  9  1  4  2
        Svava            3  8  8  7  5  8  1
        Hild             6  8  7  3  6  5  3
        Gunn             8  9  8  7  4  3  1
        Skuld            4  8  8  6  6  8  1
        Gondul           3  8  9  7  7  4  2
        Skogul           5  9 10  3  4  5  3
        Geirskogul       6  9 10  5  4  3  2
        Hrist            9  9  7  6  2  5  2
        Mist             3 10  9  7  3  5  3
        Thrud            9  6  8  5  3  5  2
        Hlokk            6  8 10  6  2  5  3
        Herfjotur        5  5  8  5  6  6  3
        Goll             6  8  9  8  4  3  3
        Randgrid         9  8  8  3  4  5  3
        Radgrid          6  8  5  7  3  7  2
        Reginleif        5  6  9  6  5  5  5
        Rota             7 10  8  6  3  3  2
        Kara             5 10  6  6  4  5  1
        Olrun            7  9  5  6  7  5  2
        Hervor           5  9  8  6  2  7  1
        Svanhvit         3  8  9  9  5  6  2
        Sanngrid         5  8 10  3  5  6  1
    """,
    "Beasts": """
        Fenrir          10  8  8  1  4  2  2
        Jormungandr     10  5  7  4  3  2  1
        Nidhogg         10  7  4  1  6  3  3
        Fafnir           7  5  4  3  4  6  5
        Sleipnir         8  9  4  6  5  3  1
        Garm             8  8  7  3  2  4  2
        Skoll            7  9  5  4  5  1  2
        Hati             8 10  5  1  5  2  2
        Huginn           5 10  6  3  3  6  1
        Muninn           6  8  5  3  6  5  3
        Geri             8  7  8  2  1  3  2
        Freki           10  8  4  3  5  1  2
        Ratatoskr        6  9  6  5  3  3  3
        Gullinbursti     9  7  4  2  4  1  4
        Audhumla         8  4  4  6  5  3  2
        Heidrun          5  7  4  2  6  3  1
        Eikthyrnir       8  8  3  5  5  3  2
        Tanngrisnir      9  6  4  4  6  1  3
        Tanngnjost      10  7  5  1  3  4  2
        Hraesvelg        9  6  6  2  7  2  1
        Vedrfolnir       5  9  4  3  4  3  2
        Gullinkambi      6  7  5  6  4  2  1
        Svadilfari      10  7  4  4  1  4  2
        Saehrimnir       9  8  3  4  6  2  2
    """,
    "Humans": """
        Sigurd           6  4  8  8  2  6  2
        Sigmund          6  5  7  5  2  4  3
        Gudrun           1  4  5  8  1  5  7
        Gunnar           3  4  4  6  2  3  6
        Hogni            6  4  6  2  1  5  4
        Signy            1  4  5  5  1  9  4
        Ragnar           7  4  5  7  1  4  4
        Lagertha         4  7  7  6  1  6  2
        Aslaug           2  5  4  4  3  9  4
        Starkad          7  4  7  2  1  5  3
        Volund           4  2  7  5  1  9  4
        Ask              6  3  5  5  1  6  1
        Embla            4  3  5  8  1  6  2
        Jarl             4  1  5  5  1  5  6
        Berserker        6  5  6  4  2  4  5
        Shieldmaiden     4  6  5  6  1  7  1
        Skald            1  5  4  8  1  7  5
        Seeress          2  4  5  6  4  6  3
        Rune Carver      5  2  6  4  3  7  4
        Lawspeaker       5  4  3  4  1  8  5
        Shipwright       3  4  7  3  1  6  4
        Merchant         4  3  3  6  2  6  7
        Hunter           4  6  6  2  1  7  3
        Farmer           6  4  2  5  2  6  4
    """,
}


def cards() -> Iterator[Card]:
    """Yield the 144 cards, suit by suit."""
    for suit, table in _SUITS.items():
        for line in table.strip().splitlines():
            name, *values = line.rsplit(maxsplit=len(ATTRIBUTES))
            yield Card(name, map(int, values), suit=suit)
