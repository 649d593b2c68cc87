"""Positions that are set up, edited or written as text, and the check that they break no rule."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, Final, TypeAlias, TypeVar, get_args

import attrs

from boardrules import FieldError, PositionError, authoring
from boardrules.authoring import brief, check_whole, part_of_position
from boardrules.games.conect_go import _endings, _stakes, _turn
from boardrules.games.conect_go import _phases as phases
from boardrules.games.conect_go._board import PLAYERS, Board, after_deal, start
from boardrules.games.conect_go._decks.cards import Card, check_series
from boardrules.games.conect_go._land import Land
from boardrules.games.conect_go._moves import ACTIONS, Action, Roll
from boardrules.games.conect_go._notation import format_value, parse_roll
from boardrules.games.conect_go._phases import Phase, Step, Turn
from boardrules.games.conect_go._plans.conditions import CONDITIONS, Condition, Conditions
from boardrules.games.conect_go._refusals import attack_refusal
from boardrules.games.conect_go.encounters import ChallengeState, CombatState
from boardrules.games.conect_go.encounters._state import SIDES
from boardrules.topology import Square
from boardrules.topology.bits import indices

if TYPE_CHECKING:
    from boardrules.games.conect_go._state import State


T = TypeVar("T")

Parts: TypeAlias = Mapping[str, Any]
"""The arguments of `Rules.set_up`, by name and unchecked."""

_COLOURS: Final = tuple(name.lower() for name in PLAYERS)
_KEYS: Final = "dead", "cards", *CONDITIONS, "turn", "played", "passed", "missing", "handicaps"
_PHASE_KEYS: Final = (
    "attack", "challenge", "resistances", "striker", "chooser", "drawn", "picked", "ended",
    "resigned",
)  # fmt: skip
_PHASES: Final = get_args(phases.PhaseName)
_REASONS: Final = "no_targets", "surrounded", "passes", "turn_limit", *_endings.CALLS


# The check of a position, however it is given


def _error(cause: str, rule: int | None) -> PositionError:
    return PositionError(cause if rule is None else f"{cause} (rule conect_go.{rule})")


def _require(condition: object, otherwise: str, rule: int | None = None) -> None:
    if not condition:
        raise _error(otherwise, rule)


def _forbid(board: Board, cells: int, cause: str) -> None:
    for cell in indices(cells):
        raise _error(f"{board.layout.names[cell]} {cause}", 5)


def _by_cell(board: Board, pairs: Iterable[tuple[Square | str, T]]) -> dict[int, T]:
    found: dict[int, T] = {}
    for name, value in pairs:
        if (cell := board.layout.place(name)) in found:
            raise PositionError(f"{board.layout.names[cell]} is given twice")
        found[cell] = value
    return found


def _with_cells(board: Board, parts: Parts) -> Land:
    layout, players, owned = board.layout, board.rules.players, parts["owned"]
    with part_of_position("owned"):
        if isinstance(owned, str) or not isinstance(owned, Sequence) or len(owned) != players:
            raise FieldError("this", f"{players} sets of cells, one for each player", owned)
        sets = tuple(layout.grid.cell_set(cells).bits for cells in owned)
    with part_of_position("dead"):
        waste = layout.grid.cell_set(parts["dead"]).bits
    _forbid(board, waste & ~layout.field, "is a base cell, which is never dead")
    for one, other in combinations((*sets, waste), 2):
        _forbid(board, one & other, "is given two owners, or is both owned and dead")
    for player, cells in enumerate(sets):
        rows = layout.home_rows[player] | (layout.far_rows[player] if board.rules.bridges else 0)
        cause = f"is on a base row that no card of {PLAYERS[player]}'s can reach"
        _forbid(board, cells & ~layout.field & ~rows, cause)
    return board.bare.evolve(owned=sets, dead=waste, empty=layout.field & ~(sum(sets) | waste))


def _with_cards(board: Board, land: Land, cards: Mapping[int, Card | str]) -> Land:
    layout, stock = board.layout, board.stock
    holding, owned = sum(1 << cell for cell in cards), sum(land.owned)
    _forbid(board, holding & ~layout.field & ~owned, "holds a base card, so it needs an owner")
    _forbid(board, owned & ~layout.field & ~holding, "holds no card, so it cannot have an owner")
    for cell, planned in board.occupants.items():
        if (holding | ~land.empty) >> cell & 1:
            land = land.evolve(kept=stock.minus(land.kept, planned))
    for cell, given in cards.items():
        with part_of_position(f"the card on {layout.names[cell]}"):
            card = board.rules.deck.card(given.name if isinstance(given, Card) else given)
            name, number = card.name, stock.numbers[card.name]
            if isinstance(given, Card) and card != given:
                raise PositionError(f"the deck's {brief(name)} is {card!r}")
            if not stock.count(land.drawable, number):
                raise _error(f"the stock has no more of {brief(name)}", 3)
        land = land.dealt(stock, cell, number)
    return land


def _revealed(board: Board, cell: int, given: dict[str, Any], *, any_roll: bool) -> Conditions:
    """Add to a cell's given conditions what the rules fix, and check that the two agree.

    With `any_roll`, a value need not be one that the plan table rolls. A view may know it from a
    written plan that its rules no longer hold.
    """
    _require(board.layout.field >> cell & 1, "a base cell has no conditions", 6)
    known = board.secrets.get(cell, board.bare.conditions[cell])
    for condition, die in board.dice.items():
        known = known if any_roll else known._settled(board.dice)[0]
        if condition in given and getattr(known, condition) is None and known._applies(condition):
            value = given[condition]
            if not any_roll and Roll(condition, value) not in die.moves:
                raise _error(f"{condition} is never rolled as {brief(value)}", 7)
            known = known._with(condition, value)
    known = known._settled(board.dice)[0]
    for name, value in given.items():
        if value != (fixed := getattr(known, name)):
            raise PositionError(f"{name} is {fixed!r} under these rules, not {brief(value)}")
    return known


def _check_rolled(board: Board, land: Land, cells: Iterable[int], spare: int = 0) -> None:
    """Rule 7: refuse cells that have rolls left to make, except `spare` of them."""
    left = [(cell, name) for cell in cells if (name := land.conditions[cell]._unrolled())]
    for cell, name in left[spare:]:
        raise _error(f"the conditions of {board.layout.names[cell]}: {name} is missing", 7)


def _checked_turn(board: Board, parts: Parts) -> Turn:
    """Check whose turn it is, and what carries over."""
    players, handicaps = board.rules.players, parts["handicaps"]

    def seats(field: str) -> int:
        if not isinstance(given := parts[field], Iterable):
            raise FieldError(field, "a collection of players", given)
        return sum({1 << authoring.check_player(seat, players) for seat in given})

    with part_of_position("the turn"):
        to_move = check_whole("to_move", parts["to_move"], 0, players - 1)
        played = check_whole("turns_played", parts["turns_played"], 0, board.rules.turn_limit)
        expected = f"{players} whole numbers, one for each player"
        given = (0,) * players if handicaps is None else handicaps
        series = check_series("handicaps", given, expected, players, players)
        amounts = tuple(check_whole("handicaps", amount) for amount in series)
        skipping = seats("missing_turn")
        if skipping >> to_move & 1:
            raise PositionError(f"{PLAYERS[to_move]} cannot both move and miss this turn")
        return Turn(to_move, played, seats("passed"), skipping, amounts)


# Setting up, and editing


def set_up(board: Board, parts: Parts) -> Step:
    """Make a position between two turns, or a finished one if rule 25 ends it."""
    return _endings.begin_turn(board, _checked_land(board, parts), _checked_turn(board, parts))


def edit(state: State, changes: Parts) -> Step:
    """Set a position up again, with those changes that are not `None`."""
    board, old, phase, at = state._board, state._land, state._phase, state._board.layout.at
    if not isinstance(phase, phases.Acting | phases.Over):
        cause = f"the game waits for {state.waiting_for}"
        raise PositionError(f"edit works only between turns, but {cause}")
    parts = {
        "owned": [*map(state._set, old.owned)],
        "cards": {at[cell]: state.card(at[cell]) for cell in indices(old.holding)},
        "dead": state.dead(),
        "conditions": {at[cell]: known for cell, known in _attacked(board, old).items()},
        "to_move": phase.turn.player,
    }
    parts |= {n: getattr(state, n) for n in ("turns_played", "passed", "missing_turn", "handicaps")}
    parts |= {name: part for name, part in changes.items() if part is not None}
    land, turn = _checked_land(board, parts, before=old), _checked_turn(board, parts)
    if isinstance(phase, phases.Over) and phase.outcome.reason in _endings.CALLS:
        return land, _endings.finish(board, land, turn, phase.outcome.reason, phase.resigned)
    # A refused diagonal can leave a player surrounded, which counts only when the turn ends.
    same_turn = isinstance(phase, phases.Acting) and turn[:3] == phase.turn[:3]
    if same_turn and _endings.ending(board, land, turn) == _endings.ending(board, old, turn):
        return land, phases.Acting(turn, turn.player)
    return _endings.begin_turn(board, land, turn)


def _checked_land(board: Board, parts: Parts, before: Land | None = None) -> Land:
    """Check what is on the board. Conditions that are as they were `before` need no check."""

    def by_cell(part: str, values: Mapping[Any, T]) -> dict[int, T]:
        with part_of_position(part):
            if not isinstance(values, Mapping):
                raise FieldError("this", "a mapping from cells or their names", values)
            return _by_cell(board, values.items())

    land = _with_cards(board, _with_cells(board, parts), by_cell("cards", parts["cards"]))
    sound = [each for each in (before, board.rules.open_plan and board.bare) if each]
    conditions = {} if parts["conditions"] is None else parts["conditions"]
    for cell, given in by_cell("conditions", conditions).items():
        if any(given == each.conditions[cell] for each in sound):
            land = land.revealed(cell, given)
            continue
        with part_of_position(f"the conditions of {board.layout.names[cell]}"):
            authoring.check_type("this", given, Conditions, "a Conditions")
            values = attrs.asdict(given, filter=lambda field, value: value is not field.default)
            if given.attribute is not None:
                values["attribute"] = board.rules.deck._attribute_names.spelled(given.attribute)
            land = land.revealed(cell, _revealed(board, cell, values, any_roll=False))
        _check_rolled(board, land, [cell])
    return land


def _attacked(board: Board, land: Land) -> dict[int, Conditions]:
    """Return the conditions that have become known since the start, by cell."""
    now, at_first = land.conditions, board.bare.conditions
    changed = (cell for cell in indices(board.layout.field) if now[cell] is not at_first[cell])
    return {cell: now[cell] for cell in changed if now[cell] != at_first[cell]}


# A position on one line, in any phase. The manual lists the fields.


def format_position(board: Board, land: Land, phase: Phase) -> str:
    """Write a position. What the rules give from the start is left out."""
    names, turn, deck = board.layout.names, phase.turn, board.rules.deck
    fields: dict[str, Iterable[object]] = {
        key: [names[cell] for cell in indices(cells)]
        for key, cells in (*zip(_COLOURS, land.owned, strict=False), ("dead", land.dead))
    }
    card = deck._card_names.short
    fields["cards"] = [f"{names[cell]}:{card(land.cards[cell])}" for cell in indices(land.holding)]
    attacked = _attacked(board, land)
    for key in CONDITIONS:
        values = ((names[cell], getattr(known, key)) for cell, known in attacked.items())
        fields[key] = [f"{cell}:{_word(board, key, v)}" for cell, v in values if v is not None]
    fields["turn"] = [] if phase.mover is None else [_COLOURS[turn.player]]
    fields["played"] = [turn.played] if turn.played else []
    fields["passed"] = [_COLOURS[player] for player in indices(turn.passed)]
    fields["missing"] = [_COLOURS[player] for player in indices(turn.missing)]
    fields["handicaps"] = turn.handicaps if any(turn.handicaps) else []
    return authoring.format_fields(fields | _format_phase(board, land, phase))


def _word(board: Board, condition: Condition, value: Any) -> str:
    if condition == "attribute":
        return board.rules.deck._attribute_names.short(board.attributes[value])
    return format_value(board, condition, value)


def _format_phase(board: Board, land: Land, phase: Phase) -> dict[str, Iterable[object] | int]:
    """Write what is under way. The start of a turn has no such fields."""
    names = board.layout.names
    fields: dict[str, Iterable[object] | int] = {"phase": phases.name(phase)}
    if isinstance(phase, phases.Attacking):
        fields["attack"] = f"{names[phase.origin]}-{names[phase.target]}"
    match phase:
        case phases.Acting() if _endings.ending(board, land, phase.turn) is None:
            return {}
        case phases.Fighting(encounter=ChallengeState() as fight):
            fields["challenge"] = fight.rules.difficulty
        case phases.Fighting(encounter=CombatState() as fight):
            begun = fight != fight.rules.start()
            fields["resistances"] = fight.resistances if begun else ()
            fields["striker"] = SIDES[fight.striker] if begun else ()
        case phases.Choosing():
            fields["chooser"] = _COLOURS[phase.mover]
            if phase.card is not None:
                fields["drawn"] = board.rules.deck._card_names.short(phase.card)
        case phases.Over():
            fields["ended"] = phase.outcome.reason
            if phase.resigned is not None:
                fields["resigned"] = _COLOURS[phase.resigned]
    if isinstance(phase, phases.Choosing | phases.Capturing) and phase.picked is not None:
        fields["picked"] = names[phase.picked]
    return fields


class Reader:
    """The text of a position. Its board and its turn are read at once, and then its phase."""

    def __init__(self, board: Board, text: str) -> None:
        self.board, self.deck = board, board.rules.deck
        self.colours = _COLOURS[: board.rules.players]
        self.fields = fields = authoring.PositionFields(
            text, [*self.colours, *_KEYS, "phase", *_PHASE_KEYS]
        )
        cards = self._by_cell("cards", self.deck._card_names.from_short)
        parts = {"owned": [*map(fields.names, self.colours)], "dead": fields.names("dead")}
        self.land = self._with_conditions(_with_cards(board, _with_cells(board, parts), cards))
        self.turn = self._turn()

    def position(self) -> Step:
        """Read the phase, and check that it fits the board."""
        board, land, place = self.board, self.land, self.fields.choice("phase", _PHASES)
        if place is None:
            name = "a position without phase="
            phase = _endings.begin_turn(board, land, self.turn)[1]
        else:
            with part_of_position(name := f"phase={_PHASES[place]}"):
                phase = self._phase(_PHASES[place])
        used = () if place is None else _format_phase(board, land, phase)
        for key in _PHASE_KEYS:
            _require(key in used or not self.fields.names(key), f"{key}= does not belong in {name}")
        # Only an attack under way, or one that the end cut short, leaves rolls to make.
        rolling = phase.target if isinstance(phase, phases.Rolling) else None
        called = isinstance(phase, phases.Over) and phase.outcome.reason in _endings.CALLS
        _check_rolled(
            board, land, [c for c in _attacked(board, land) if c != rolling], spare=called
        )
        return land, phase

    def _one(self, key: str) -> str:
        values = self.fields.names(key)
        _require(len(values) == 1, f"it needs {key}= with one value")
        return values[0]

    def _by_cell(self, key: str, read: Callable[[str], T]) -> dict[int, T]:
        pairs = []
        with part_of_position(f"{key}="):
            for item in self.fields.names(key):
                name, _, word = item.partition(":")
                if not word:
                    raise PositionError(f"{brief(item)} must be a cell, a colon and a value")
                pairs.append((name, read(word)))
            return _by_cell(self.board, pairs)

    def _attack_cells(self) -> tuple[int, int]:
        with part_of_position("attack="):
            origin, dash, target = ",".join(self.fields.names("attack")).partition("-")
            _require(dash, "it must be two cells, such as south3-c1")
            return self.board.layout.place(origin), self.board.layout.place(target)

    def _value(self, condition: Condition, word: str) -> bool | int | str:
        if condition == "attribute":
            return self.deck._attribute_names.from_short(word)
        return parse_roll(self.board, condition, word).value

    def _with_conditions(self, land: Land) -> Land:
        given: dict[int, dict[str, Any]] = {}
        for name in CONDITIONS:
            for cell, value in self._by_cell(name, functools.partial(self._value, name)).items():
                given.setdefault(cell, {})[name] = value
        if self.fields.names("attack"):
            given.setdefault(self._attack_cells()[1], {})
        for cell, values in given.items():
            with part_of_position(f"the conditions of {self.board.layout.names[cell]}"):
                land = land.revealed(cell, _revealed(self.board, cell, values, any_roll=True))
        return land

    def _turn(self) -> Turn:
        passed, missing = self._players("passed"), self._players("missing")
        player, amounts = self.fields.choice("turn", self.colours), self._numbers("handicaps")
        if player is None:
            player = next((seat for seat in range(len(self.colours)) if seat not in missing), 0)
        parts = {"to_move": player, "turns_played": self.fields.number("played") or 0}
        carried = {"passed": passed, "missing_turn": missing, "handicaps": amounts or None}
        return _checked_turn(self.board, {**parts, **carried})

    def _players(self, key: str) -> list[int]:
        names, colours = self.fields.names(key), self.colours
        for name in names:
            _require(name in colours, f"{key}= must be {' or '.join(colours)}, got {brief(name)}")
        return [*map(colours.index, names)]

    def _numbers(self, key: str) -> list[int]:
        words = self.fields.names(key)
        are_whole = all(re.fullmatch("[-+]?[0-9]{1,4000}", word) for word in words)
        _require(are_whole, f"{key}= must be whole numbers, got {brief(words)}")
        return [*map(int, words)]

    def _phase(self, name: str) -> Phase:
        board, land, turn = self.board, self.land, self.turn
        if name == "over":
            return self._over()
        reason = _endings.ending_by_turns(board, turn)
        _require(reason is None, f"the game has ended, by {reason}", 25)
        if name == "turn":
            return phases.Acting(turn, turn.player)
        if name == "deal":
            return self._deal()
        if name in ACTIONS:
            return self._choice(name)
        if name == "draw":
            places = _stakes.offered(board, land, turn, turn.player, "place")
            _require(places, "the home row has no place for a card", 20)
            return phases.Drawing(turn)
        captures_unowned = board.rules.capture_prize == "unowned"
        if name == "turn_up" and captures_unowned and self.fields.names("picked"):
            cell = self.board.layout.place(self._one("picked"))
            taken = (land.owned[turn.player] & ~land.holding) >> cell & 1
            _require(taken, "picked= must be the player's, and hold no card", 30)
            return phases.Capturing(turn, cell)
        return self._attack(name)

    def _deal(self) -> Phase:
        """Deal the same cards again, and see that this gives the same position."""
        board, land = self.board, self.land
        dealt, phase = start(board)
        for _, cell in board.deal:
            if isinstance(phase, phases.Dealing) and land.holding >> cell & 1:
                dealt, phase = after_deal(board, dealt, phase, board.stock.draws[land.cards[cell]])
        same = isinstance(phase, phases.Dealing) and (dealt, phase.turn) == (land, self.turn)
        _require(same, "the board can hold only the first cards of the deal", 4)
        return phase

    def _attack(self, name: str) -> Phase:
        board, land, turn = self.board, self.land, self.turn
        origin, target = self._attack_cells()
        known, cell = land.conditions[target], board.layout.names[target]
        condition, holds = known._unrolled(), land.holding >> target & 1
        # Rule 11 stops a diagonal attack only when all the rolls are made.
        judged = land.evolve(closed=board.bare.closed) if name == "roll" else land
        violation = attack_refusal(board, judged, turn.player, origin, target)
        _require(violation is None, str(violation))
        if condition is not None:
            _require(name == "roll", f"{cell} has no {condition} yet", 7)
            return phases.Rolling(turn, origin, target, known, condition)
        _require(name != "roll", f"{cell} has nothing left to roll", 7)
        if name == "turn_up":
            drawn = not holds and board.planned(land, target) is None
            _require(drawn, f"no card is drawn for {cell}", 12)
            return phases.TurningUp(turn, origin, target)
        _require(holds, f"{cell} holds no card to fight", 12)
        if name == "decide":
            _require(known.shown, f"{cell} is not shown", 12)
            return phases.Deciding(turn, origin, target, turn.player)
        fight = self._as_it_stands(_turn.encounter(board, land, origin, target, 0))
        undecided = _turn.winner_without_chance(board, fight) is None
        _require(undecided, "this encounter is decided without a chance move", 19)
        return phases.Fighting(turn, origin, target, fight)

    def _as_it_stands(self, fight: CombatState | ChallengeState) -> CombatState | ChallengeState:
        if isinstance(fight, ChallengeState):
            level = self.fields.number("challenge")
            return fight if level is None else attrs.evolve(fight.rules, difficulty=level).start()
        left, striker = self._numbers("resistances"), self.fields.choice("striker", SIDES)
        if not left and striker is None:
            return fight
        _require(not self.board.rules.quick_encounters, "a quick encounter has no throws", 19)
        _require(len(left) == 2, f"resistances= must be two numbers, not {brief(left)}")
        for number, full in zip(left, fight.resistances, strict=True):
            check_whole("each of resistances=", number, 1, full)
        return attrs.evolve(fight, resistances=(left[0], left[1]), striker=striker or 0)

    def _choice(self, action: Action) -> Phase:
        board, land, turn = self.board, self.land, self.turn
        given = self.fields.choice("chooser", self.colours)
        chooser, card, picked = turn.player if given is None else given, None, None
        opponent = _endings.next_player(board, turn.player)
        may = chooser == turn.player or (chooser == opponent and action in ("capture", "swap"))
        _require(may, f"{PLAYERS[chooser]} is not the one who chooses")
        cells = _stakes.offered(board, land, turn, chooser, action)
        _require(cells.bit_count() > (action == "swap"), "there is no choice", 14)
        if action == "place":
            card = board.stock.numbers[self.deck._card_names.from_short(self._one("drawn"))]
            _require(board.stock.count(land.drawable, card), "drawn= is not in the stock")
        if action == "swap" and self.fields.names("picked"):
            picked = self.board.layout.place(self._one("picked"))
            _require(cells >> picked & 1, "picked= must hold a card", 20)
            cells ^= 1 << picked
        return phases.Choosing(turn, chooser, action, cells, card, picked)

    def _over(self) -> Phase:
        place, resigned = self.fields.choice("ended", _REASONS), None
        _require(place is not None, "it needs ended=, with the reason")
        reason, tested = _REASONS[place or 0], _endings.ending(self.board, self.land, self.turn)
        if reason == "resignation":
            resigned = self.fields.choice("resigned", self.colours)
            _require(resigned is not None, "it needs resigned=, with the player")
        found = f"ends by {tested}" if tested else "does not end"
        _require(reason in (tested, *_endings.CALLS), f"the game {found} here", 25)
        return _endings.finish(self.board, self.land, self.turn, reason, resigned)
