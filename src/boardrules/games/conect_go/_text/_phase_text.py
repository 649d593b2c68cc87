"""The fields of a position's text that say what is under way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, get_args

import attrs

from boardrules import BoardRulesError, PositionError
from boardrules.authoring import PositionFields, brief, check_whole, part_of_position
from boardrules.games.conect_go import _end, _stakes, _turn
from boardrules.games.conect_go._board import Board, after_deal, start
from boardrules.games.conect_go._model import _phases as phases
from boardrules.games.conect_go._model._land import Land
from boardrules.games.conect_go._model._layout import PLAYERS
from boardrules.games.conect_go._model._phases import Phase, Step, Turn
from boardrules.games.conect_go._moves import ACTIONS, Action
from boardrules.games.conect_go._plan import unrolled
from boardrules.games.conect_go._text._notation import spellings
from boardrules.games.conect_go._text._refusals import attack_refusal
from boardrules.games.conect_go.encounters import ChallengeState, CombatState

COLOURS: Final = tuple(name.lower() for name in PLAYERS)
KEYS: Final = (
    "phase", "attack", "challenge", "resistances", "striker", "chooser", "drawn", "picked",
    "ended", "resigned",
)  # fmt: skip

_PHASES: Final = get_args(phases.PhaseName)
_REASONS: Final = "no_targets", "surrounded", "passes", "turn_limit", *_end.CALLS
_SIDES: Final = "attacker", "defender"


def format_phase(board: Board, land: Land, phase: Phase) -> dict[str, Sequence[object]]:
    """Write the fields of a phase. The start of a turn has none."""
    names = board.layout.names
    fields: dict[str, Sequence[object]] = {"phase": [phases.name(phase)]}
    if isinstance(phase, phases.Attacking):
        fields["attack"] = [f"{names[phase.origin]}-{names[phase.target]}"]
    match phase:
        case phases.Acting() if _end.ending(board, land, phase.turn) is None:
            return {}
        case phases.Fighting(encounter=ChallengeState() as fight):
            fields["challenge"] = [fight.rules.difficulty]
        case phases.Fighting(encounter=CombatState() as fight) if fight != fight.rules.start():
            fields |= {"resistances": fight.resistances, "striker": [_SIDES[fight.striker]]}
        case phases.Choosing():
            fields["chooser"] = [COLOURS[phase.mover]]
            if phase.card is not None:
                fields["drawn"] = [spellings(board.rules.deck)[0].short(phase.card)]
        case phases.Over():
            fields["ended"] = [phase.outcome.reason]
            if phase.resigned is not None:
                fields["resigned"] = [COLOURS[phase.resigned]]
    if isinstance(phase, phases.Choosing | phases.Capturing) and phase.picked is not None:
        fields["picked"] = [names[phase.picked]]
    return fields


def parse_phase(board: Board, land: Land, turn: Turn, fields: PositionFields) -> Step:
    """Read the phase, and check that it suits the board."""
    place = fields.choice("phase", _PHASES)
    if place is None:
        name, phase = "a position without phase=", _end.begin_turn(board, land, turn)[1]
    else:
        with part_of_position(name := f"phase={_PHASES[place]}"):
            phase = _phase(board, land, turn, fields, _PHASES[place])
    used = format_phase(board, land, phase)
    if isinstance(phase, phases.Fighting) and isinstance(phase.encounter, CombatState):
        used |= {"resistances": [], "striker": []}
    for key in KEYS[1:]:
        if fields.names(key) and (key not in used or place is None):
            raise PositionError(f"{key}= does not belong in {name}")
    return land, phase


def was_called(phase: Phase) -> bool:
    """Tell whether the game has ended by resignation or agreement."""
    return isinstance(phase, phases.Over) and phase.outcome.reason in _end.CALLS


def parse_cell(board: Board, name: str) -> int:
    """Read a cell's name."""
    return board.layout.index[board.layout.grid.cell(name)]


def parse_attack(board: Board, fields: PositionFields) -> tuple[int, int]:
    """Read the origin and the target of the attack under way."""
    with part_of_position("attack="):
        origin, dash, target = ",".join(fields.names("attack")).partition("-")
        _require(dash, "it must be two cells, such as south3-c1")
        return parse_cell(board, origin), parse_cell(board, target)


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise BoardRulesError(otherwise)


def _one(fields: PositionFields, key: str) -> str:
    values = fields.names(key)
    _require(len(values) == 1, f"it needs {key}= with one value")
    return values[0]


def _phase(board: Board, land: Land, turn: Turn, fields: PositionFields, name: str) -> Phase:
    if name == "over":
        return _over(board, land, turn, fields)
    reason = _end.ending_by_turns(board, turn)
    _require(reason is None, f"the game has ended, by {reason} (rule conect_go.25)")
    if name == "turn":
        return phases.Acting(turn, turn.player)
    if name == "deal":
        return _deal(board, land, turn)
    if name in ACTIONS:
        return _choice(board, land, turn, fields, name)
    if name == "draw":
        places = _stakes.offered(board, land, turn, turn.player, "place")
        _require(places, "the home row has no place for a card (rule conect_go.20)")
        return phases.Drawing(turn)
    if name == "turn_up" and fields.names("picked") and board.rules.capture_prize == "unowned":
        cell = parse_cell(board, _one(fields, "picked"))
        taken = (land.owned[turn.player] & ~land.holding) >> cell & 1
        _require(taken, "picked= must be the player's, and hold no card (rule conect_go.30)")
        return phases.Capturing(turn, cell)
    return _attack(board, land, turn, fields, name)


def _deal(board: Board, land: Land, turn: Turn) -> Phase:
    """Deal the same cards again, and see that this gives the same position."""
    dealt, phase = start(board)
    for _, cell in board.deal:
        if isinstance(phase, phases.Dealing) and land.holding >> cell & 1:
            dealt, phase = after_deal(board, dealt, phase, board.stock.draws[land.cards[cell]])
    same = isinstance(phase, phases.Dealing) and (dealt, phase.turn) == (land, turn)
    _require(same, "there can be nothing yet but the first cards of the deal (rule conect_go.4)")
    return phase


def _attack(board: Board, land: Land, turn: Turn, fields: PositionFields, name: str) -> Phase:
    origin, target = parse_attack(board, fields)
    known, cell = land.conditions[target], board.layout.names[target]
    condition, holds = unrolled(known), land.holding >> target & 1
    # Rule 11 stops a diagonal attack only when all the rolls are made.
    judged = land.evolve(closed=board.bare.closed) if name == "roll" else land
    violation = attack_refusal(board, judged, turn.player, origin, target)
    _require(violation is None, str(violation))
    if condition is not None:
        _require(name == "roll", f"{cell} has no {condition} yet (rule conect_go.7)")
        return phases.Rolling(turn, origin, target, known, condition)
    _require(name != "roll", f"{cell} has nothing left to roll (rule conect_go.7)")
    if name == "turn_up":
        drawn = not holds and board.planned(land, target) is None
        _require(drawn, f"no card is drawn for {cell} (rule conect_go.12)")
        return phases.TurningUp(turn, origin, target)
    _require(holds, f"{cell} holds no card to fight (rule conect_go.12)")
    if name == "decide":
        _require(known.shown, f"{cell} is not shown (rule conect_go.12)")
        return phases.Deciding(turn, origin, target, turn.player)
    fight = _as_it_stands(board, _turn.encounter(board, land, origin, target, 0), fields)
    undecided = _turn.winner_without_chance(board, fight) is None
    _require(undecided, "this encounter takes no chance move (rule conect_go.19)")
    return phases.Fighting(turn, origin, target, fight)


def _as_it_stands(
    board: Board, fight: CombatState | ChallengeState, fields: PositionFields
) -> CombatState | ChallengeState:
    if isinstance(fight, ChallengeState):
        level = fields.number("challenge")
        return fight if level is None else attrs.evolve(fight.rules, difficulty=level).start()
    left, striker = fields.names("resistances"), fields.choice("striker", _SIDES)
    if not left and striker is None:
        return fight
    _require(
        not board.rules.quick_encounters, "a quick encounter has no throws (rule conect_go.19)"
    )
    numbers = [int(each) for each in left if each.isdecimal() and len(each) < 9]
    _require(len(numbers) == len(left) == 2, f"resistances= must be two numbers, not {brief(left)}")
    for number, full in zip(numbers, fight.resistances, strict=True):
        check_whole("each of resistances=", number, 1, full)
    return attrs.evolve(fight, resistances=(numbers[0], numbers[1]), striker=striker or 0)


def _choice(board: Board, land: Land, turn: Turn, fields: PositionFields, action: Action) -> Phase:
    given = fields.choice("chooser", COLOURS[: board.rules.players])
    chooser, card, picked = turn.player if given is None else given, None, None
    opponent = action in ("capture", "swap") and chooser == _end.next_player(board, turn.player)
    _require(opponent or chooser == turn.player, f"{PLAYERS[chooser]} is not the one who chooses")
    cells = _stakes.offered(board, land, turn, chooser, action)
    _require(cells.bit_count() > (action == "swap"), "there is no choice (rule conect_go.14)")
    if action == "place":
        card = spellings(board.rules.deck)[0].place(_one(fields, "drawn"), "card")
        _require(board.stock.count(land.drawable, card), "drawn= is not in the stock")
    if action == "swap" and fields.names("picked"):
        picked = parse_cell(board, _one(fields, "picked"))
        _require(cells >> picked & 1, "picked= must hold a card (rule conect_go.20)")
        cells ^= 1 << picked
    return phases.Choosing(turn, chooser, action, cells, card, picked)


def _over(board: Board, land: Land, turn: Turn, fields: PositionFields) -> Phase:
    place, resigned = fields.choice("ended", _REASONS), None
    _require(place is not None, "it needs ended=, with the reason")
    reason, tested = _REASONS[place or 0], _end.ending(board, land, turn)
    if reason == "resignation":
        resigned = fields.choice("resigned", COLOURS[: board.rules.players])
        _require(resigned is not None, "it needs resigned=, with the player")
    found = f"ends by {tested}" if tested else "does not end"
    _require(reason in (tested, *_end.CALLS), f"the game {found} here (rule conect_go.25)")
    return _end.finish(board, land, turn, reason, resigned)
