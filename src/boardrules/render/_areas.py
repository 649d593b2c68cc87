"""What lies off the board: titled areas, and the cards, dice and tokens in them."""

from collections.abc import Mapping, Sequence

from boardrules.protocols import Area, Card, Die, Picture, Token
from boardrules.render import _paints as paints
from boardrules.render import _svg
from boardrules.render._board import Options
from boardrules.render._paints import FAINT_TEXT, TEXT, WHITE, Ink, emblem, figure, ink_of
from boardrules.render._svg import Block, box, fitted, paragraph, placed, shorten, span, tag, write

_PAD, _GAP = 8, 10
_ROOM, _SIDE_ROOM = 420, 160  # Wider rows of cards would be too small on a phone.
_SMALL_CARD, _LARGE_CARD = (44.0, 62.0), (104.0, 124.0)
_LOZENGES = "M0-44L28 0L0 44L-28 0ZM0-18L11 0L0 18L-11 0Z"  # The pattern on a card's back.
_PIPS = ("4", "26", "246", "0268", "02468", "023568")  # Places in three rows of three.


def round_the_board(board: Block, picture: Picture, options: Options) -> Block:
    """Put the rows of areas above the board, beside it and below it."""
    marks = {str(cell): paints.POSSIBLE for move in options.moves for cell in move}
    marks |= {str(cell): paints.CHOSEN for cell in (*options.cells, *options.path)}
    rows = {0: board}
    for row in {area.row for area in picture.areas}:
        beside = row == 0 and picture.grid is not None
        room = _SIDE_ROOM if beside else max(board.width, _ROOM)
        areas = [_area(a, picture.players, marks, room) for a in picture.areas if a.row == row]
        block = _svg.in_rows(areas, room, _GAP, _GAP)
        rows[row] = _svg.in_a_row([board, block], _GAP) if beside else block
    own = [area.row for area in picture.areas if area.player == options.bottom is not None]
    others = [area.row for area in picture.areas if area.player not in (options.bottom, None)]
    on_top = bool(own and others) and min(own) < min(others)
    order = sorted(rows, reverse=options.flipped != on_top)
    return _svg.in_a_column((rows[row] for row in order), _GAP)


def _area(area: Area, names: Sequence[str], marks: Mapping[str, str], room: float) -> Block:
    """Draw an area. `marks` gives the colour of a frame round the things that have some names."""
    cards = [thing for thing in area.things if isinstance(thing, Card)]
    large = any(len(card.text or "") > 3 or card.note or card.values for card in cards)
    width, height = _LARGE_CARD if large else _SMALL_CARD
    height = max([height, *(_face(card, width).height + 40 for card in cards if large)])
    blocks = []
    for thing in area.things:
        ink = ink_of(thing.player, names)
        if isinstance(thing, Card):
            block = Block(_card(thing, ink, width, height), width, height)
        elif isinstance(thing, Die):
            block = _noted(_die(thing, ink), "" if thing.sides == 6 else f"d{thing.sides}")
        else:
            block = _noted(placed((22, 22), 52, figure("stone", ink, text=thing.text)), thing.note)
        name, label = thing.name, f"{area.title}: {in_words(thing)}".removeprefix(": ")
        blocks.append(_clickable(block, name, label, marks.get(name)) if name else block)
    things = _svg.in_rows(blocks, room - 2 * _PAD, 6, 6)
    ink, indent = ink_of(area.player, names), _PAD + 17 * (area.player is not None)
    title, top = shorten(area.title, (room - indent - _PAD) / 13), 27 if area.title else _PAD
    width = max(things.width + 2 * _PAD, indent + 13 * span(title) + _PAD, 60)
    height = top + (things.height or height) + _PAD
    ground = paints.BOARD if area.player is None else ink.home
    drawn = (
        box(0, 0, width, height, 8, fill=ground, stroke=paints.PAPER_EDGE),
        placed((14, 14), 17, figure("stone", ink)) if area.player is not None and title else "",
        write(title, (indent, 14), 12, TEXT, text_anchor="start", font_weight=600),
        things.at((width - things.width) / 2, top),
    )
    return Block(tag("g", *drawn, data_area=area.title), width, height)


def in_words(thing: Card | Die | Token) -> str:
    """Say what a thing is, for a screen reader."""
    if isinstance(thing, Die):
        return "a hidden die" if thing.face is None else f"a die showing {thing.face}"
    if isinstance(thing, Token):
        return f"{thing.text} {thing.note}".strip() or "a token"
    details = ", ".join(filter(None, (*map(" ".join, thing.values), thing.note)))
    return "a hidden card" if thing.text is None else thing.text + f" ({details})" * bool(details)


def _clickable(block: Block, name: str, label: str, mark: str | None) -> Block:
    """Cover a thing with an unseen element, as a cell is covered."""
    drawn, x, y = block
    if mark:
        drawn += box(-1, -1, x + 2, y + 2, 6, fill="none", stroke=mark, stroke_width=4)
    outline = _svg.route([(0, 0), (x, 0), (x, y), (0, y)], closed=True)
    target = tag("path", data_cell=name, d=outline, aria_label=label)
    cover = tag("g", target, fill="none", pointer_events="all")
    return Block(tag("g", drawn, data_at=name) + cover, x, y)


def _card(card: Card, ink: Ink, width: float, height: float) -> str:
    middle = width / 2, height / 2
    drawn = box(0, 0, width, height, 5, fill=WHITE, stroke=ink.edge)
    if card.text is None:
        back = paints.CARD_BACK if card.player is None else ink.fill
        drawn += box(3.5, 3.5, width - 7, height - 7, 3, fill=back)
        drawn += placed(middle, width, _svg.stroke(_LOZENGES, WHITE, 3))
    elif (width, height) == _SMALL_CARD:
        colour = paints.RED_SUIT if set(card.text) & set("♥♦♡♢") else TEXT
        drawn += fitted(card.text, middle, width - 6, colour, (24, 20, 17))
    else:
        drawn += box(3, 3, width - 6, 30, 3, fill=ink.land)
        room = width - (12 if card.player is None else 32)
        drawn += fitted(card.text, (width / 2, 18), room, TEXT, (15, 13.5, 12), 2)
        face = _face(card, width)
        drawn += face.at((width - face.width) / 2, (height + 33 - face.height) / 2)
    if card.player is not None:  # The shape says whose it is, for those who cannot go by colour.
        drawn += emblem(ink, ink.mark if card.text is None else ink.edge, (10, 10), 12)
    return drawn


def _face(card: Card, width: float) -> Block:
    """Write what is under a large card's title: a row for each value, and then the note."""
    rows, room = [], width - 2 * _PAD
    for name, whole in card.values:
        value = shorten(whole, room / 20)
        name = shorten(name, room / 11.5 - 1.2 * span(value))
        drawn = write(name, (0, 7), 11.5, FAINT_TEXT, text_anchor="start")
        drawn += write(value, (room, 7), 12, TEXT, text_anchor="end", font_weight=600)
        rows.append(Block(drawn, room, 14))
    if len(card.values) == 1:  # It has the card to itself, so it is large.
        large = fitted(card.values[0][1], (room / 2, 14), room, TEXT, (28, 20, 14))
        rows = [Block(large, room, 26), paragraph(card.values[0][0], room, 11, FAINT_TEXT)]
    return _svg.in_a_column([*rows, paragraph(card.note, room + _PAD, 11.5, TEXT)], 2)


def _die(die: Die, ink: Ink) -> str:
    fill, colour = (WHITE, TEXT) if die.player is None else (ink.fill, ink.mark)
    drawn = box(0, 0, 44, 44, 9, fill=fill, stroke=ink.edge, stroke_width=1.5)
    if die.sides == 6 and die.face and die.face <= 6:
        pips = (divmod(int(place), 3) for place in _PIPS[die.face - 1])
        return drawn + "".join(paints.dot((11 + 11 * x, 11 + 11 * y), 40, colour) for y, x in pips)
    return drawn + fitted("?" if die.face is None else str(die.face), (22, 22), 36, colour, (22,))


def _noted(drawn: str, note: str) -> Block:
    return _svg.in_a_column([Block(drawn, 44, 44), paragraph(note, 80, 11, FAINT_TEXT)], 2)
