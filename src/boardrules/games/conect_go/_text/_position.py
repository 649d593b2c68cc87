"""A position on one line, in any phase. The manual lists the fields."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Final

from boardrules import BoardRulesError, PositionError
from boardrules.authoring import PositionFields, brief, format_fields, part_of_position
from boardrules.games.conect_go import _set_up
from boardrules.games.conect_go._board import Board
from boardrules.games.conect_go._model._land import Land
from boardrules.games.conect_go._model._phases import Phase, Rolling, Step, Turn
from boardrules.games.conect_go._moves import CONDITIONS, Condition
from boardrules.games.conect_go._plan import applies, settled, unrolled, with_roll
from boardrules.games.conect_go._text import _phase_text
from boardrules.games.conect_go._text._notation import format_value, parse_roll, spellings
from boardrules.games.conect_go._text._phase_text import COLOURS, parse_cell
from boardrules.topology.bits import indices

_KEYS: Final = "dead", "cards", *CONDITIONS, "turn", "played", "passed", "missing", "handicaps"


def format_position(board: Board, land: Land, phase: Phase) -> str:
    """Write a position. What the rules give from the start is left out."""
    names, turn, (cards, attributes) = board.layout.names, phase.turn, spellings(board.rules.deck)
    fields: dict[str, Iterable[object]] = {
        key: [names[cell] for cell in indices(cells)]
        for key, cells in (*zip(COLOURS, land.owned, strict=False), ("dead", land.dead))
    }
    fields["cards"] = [f"{names[i]}:{cards.short(land.cards[i])}" for i in indices(land.holding)]
    for key in CONDITIONS:
        fields[key] = items = list[str]()
        for cell, known in _set_up.conditions_of(board, land).items():
            if (value := getattr(known, key)) is not None:
                word = format_value(board, key, value)
                word = attributes.short(board.attributes[value]) if key == "attribute" else word
                items.append(f"{board.layout.grid.name(cell)}:{word}")
    fields["turn"] = [] if phase.mover is None else [COLOURS[turn.player]]
    fields["played"] = [turn.played] if turn.played else []
    fields["passed"] = [COLOURS[player] for player in indices(turn.passed)]
    fields["missing"] = [COLOURS[player] for player in indices(turn.missing)]
    fields["handicaps"] = turn.handicaps if any(turn.handicaps) else []
    return format_fields(fields | _phase_text.format_phase(board, land, phase))


def parse_position(board: Board, text: str) -> Step:
    """Read a position, and check it."""
    colours, deck = COLOURS[: board.rules.players], board.rules.deck
    fields = PositionFields(text, [*colours, *_KEYS, *_phase_text.KEYS])
    with part_of_position("cards="):
        cards = {
            board.layout.at[cell]: deck.cards[spellings(deck)[0].place(word, "card")]
            for cell, word in _by_cell(board, fields.names("cards")).items()
        }
    land = _set_up.land(board, [*map(fields.names, colours)], cards, fields.names("dead"), {})
    land, phase = _phase_text.parse_phase(
        board, _with_conditions(board, land, fields), _turn(board, fields, colours), fields
    )
    _check_rolled(board, land, phase)
    return land, phase


def _by_cell(board: Board, items: Iterable[str]) -> dict[int, str]:
    words: dict[int, str] = {}
    for item in items:
        name, _, word = item.partition(":")
        if not word:
            raise BoardRulesError(f"{brief(item)} must be a cell, a colon and a value")
        if (cell := parse_cell(board, name)) in words:
            raise BoardRulesError(f"{name} is given twice")
        words[cell] = word
    return words


def _with_conditions(board: Board, land: Land, fields: PositionFields) -> Land:
    """Reveal the cells that have been attacked.

    A value need not be one that the plan table rolls, since a view may have it from a written
    plan that its rules no longer hold.
    """
    given: dict[int, dict[Condition, str]] = {}
    for condition in CONDITIONS:
        with part_of_position(f"{condition}="):
            for cell, word in _by_cell(board, fields.names(condition)).items():
                given.setdefault(cell, {})[condition] = word
    if fields.names("attack"):
        given.setdefault(_phase_text.parse_attack(board, fields)[1], {})
    for cell, words in given.items():
        with part_of_position(f"the conditions of {board.layout.names[cell]}"):
            if not board.layout.field >> cell & 1:
                raise BoardRulesError("a base cell has none (rule conect_go.6)")
            known = board.secrets.get(cell, land.conditions[cell])
            for condition, word in words.items():
                value, fixed = _value(board, condition, word), getattr(known, condition)
                if fixed not in (None, value) or not applies(known, condition):
                    raise BoardRulesError(f"{condition} is {fixed!r} here, not {brief(value)}")
                known = with_roll(known, condition, value)
        land = land.revealed(cell, settled(board.dice, known)[0])
    return land


def _value(board: Board, condition: Condition, word: str) -> bool | int | str:
    deck = board.rules.deck
    if condition == "attribute":
        return deck.attributes[spellings(deck)[1].place(word, "attribute")]
    return parse_roll(board, condition, word).value


def _check_rolled(board: Board, land: Land, phase: Phase) -> None:
    """Rule 7: only an attack under way, or one that the end cut short, leaves rolls to make."""
    cells = _set_up.conditions_of(board, land)
    left = [(cell, name) for cell, known in cells.items() if (name := unrolled(known))]
    if isinstance(phase, Rolling):
        left = [each for each in left if each[0] != board.layout.at[phase.target]]
    for cell, name in left[_phase_text.was_called(phase) :]:
        part = f"the conditions of {board.layout.grid.name(cell)}"
        raise PositionError(f"{part}: {name} is missing (rule conect_go.7)")


def _turn(board: Board, fields: PositionFields, colours: Sequence[str]) -> Turn:
    passed, missing = (_players(fields, key, colours) for key in ("passed", "missing"))
    player = fields.choice("turn", colours)
    if player is None:
        player = next((seat for seat in range(len(colours)) if seat not in missing), 0)
    amounts = fields.names("handicaps")
    if not all(re.fullmatch("[-+]?[0-9]{1,4000}", amount) for amount in amounts):
        raise PositionError(f"handicaps= must be whole numbers, got {brief(amounts)}")
    played = fields.number("played") or 0
    return _set_up.turn(board, player, played, passed, missing, [*map(int, amounts)] or None)


def _players(fields: PositionFields, key: str, colours: Sequence[str]) -> list[int]:
    for name in fields.names(key):
        if name not in colours:
            raise PositionError(f"{key}= must be {' or '.join(colours)}, got {brief(name)}")
    return [*map(colours.index, fields.names(key))]
