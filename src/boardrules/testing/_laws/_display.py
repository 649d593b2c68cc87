"""The laws on what a game offers a front end."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from boardrules import CHANCE
from boardrules.core._checks import as_int
from boardrules.core._errors import brief
from boardrules.core._fields import arguments_of
from boardrules.core._games import is_rules_class
from boardrules.core._protocol import offers
from boardrules.protocols import Cell, GameStatus, Label, Picture
from boardrules.testing._laws._probe import Probe, Problems, is_players_turn, same_moves
from boardrules.testing._laws._protocol import well_formed
from boardrules.testing._laws._views import contrast
from boardrules.testing._walks import Path, view_name, view_of
from boardrules.topology import Point

_ALTERNATIVES = 4


def picture(state: Any, probe: Probe) -> Problems:
    """A state gives a `Picture`, whose parts belong to players of the game."""
    drawn = (state is probe.path.state and probe.picture) or state.picture()
    if not isinstance(drawn, Picture):
        yield f"picture() returns {brief(drawn)}, and not a Picture"
    items = (item.card if isinstance(item, Label) else item for item in drawn.items)
    things = (thing for area in drawn.areas for thing in area.things)
    for part in (*items, *things, *drawn.areas):
        if part and (part.player or 0) >= probe.players:
            yield f"the picture has {part}, but the players are 0 to {probe.players - 1}"
    if len(drawn.players) > probe.players:
        yield f"the picture names {drawn.players}, but {probe.players} play"


def move_cells(state: Any, probe: Probe) -> Problems:
    """A move's cells are in the picture, asked before the move and after it.

    A thing in an area need only be there when a player is to click it, in that player's view.
    """
    drawn = probe.picture
    has_areas = drawn is not None and bool(drawn.areas)
    seen = state.view(state.to_move).picture() if has_areas and is_players_turn(state) else None
    for move in probe.each(probe.moves):
        name = state.format_move(move)
        for when, asked in (("before", state), ("after", probe.after(move))):
            if not _is_sequence(cells := asked.move_cells(move)):
                yield f"{when} {name}, move_cells gives {brief(cells)}, and not a sequence of cells"
            on_board = [cell for cell in cells if not (has_areas and isinstance(cell, Point))]
            if drawn and not all(cell in (drawn.grid or ()) for cell in on_board):
                yield f"{when} {name}, move_cells gives {brief(cells)}, not all on the grid"
        if seen and (absent := [c for c in state.move_cells(move) if seen.find(c) != c]):
            yield f"{name} takes a click on {absent[0]!r}, which is not in the mover's picture"


def continue_move(state: Any, probe: Probe) -> Problems:
    """Entering a move cell by cell offers exactly the legal moves."""
    routes = [(move, _cells(state, move, probe)) for move in state.legal_moves()]
    for move in probe.each(probe.moves):
        cells = _cells(state, move, probe)
        for length in range(len(cells) + 1):
            begun = cells[:length]
            on_the_way = [(one, route) for one, route in routes if route[:length] == begun]
            finished = [one for one, route in on_the_way if len(route) == length]
            following = list({route[length]: 0 for _, route in on_the_way if len(route) > length})
            moves, next_cells = state.continue_move(begun)
            if not same_moves(finished, moves) or not same_moves(following, next_cells):
                yield (
                    f"continue_move({brief(begun)}) returns {brief((moves, next_cells))}, but the "
                    f"legal moves call for {brief((finished, following))}"
                )


def clicked_move(state: Any, probe: Probe) -> Problems:
    """Clicks are read as no move, or as one that can be judged and that begins with them."""
    for move in probe.each(probe.moves):
        cells = _cells(state, move, probe)
        for length in range(1, len(cells) + 1):
            meant = state.clicked_move(cells[:length])
            if meant is not None and _cells(state, meant, probe)[:length] != cells[:length]:
                yield f"clicked_move({brief(cells[:length])}) is {brief(meant)}, on other cells"
        if len(cells) > 1 and (meant := state.clicked_move(cells[::-1])) is not None:
            state.why_illegal(meant)


def _cells(state: Any, move: object, probe: Probe) -> tuple[object, ...]:
    if offers(state, "move_cells"):
        return tuple(state.move_cells(move))
    if isinstance(move, Cell):
        return (move,)
    return (cell,) if probe.picture and (cell := probe.picture.find(move)) else ()


def move_label(state: Any, probe: Probe) -> Problems:
    """The mover's view has words for each legal move."""
    view = state.view(state.to_move)
    for move in probe.each(probe.moves):
        if not _is_words(label := view.move_label(move)):
            yield f"the label of {state.format_move(move)} is {brief(label)}, and not words"


def move_badge(state: Any, probe: Probe) -> Problems:
    """The mover's view has some text, or `None`, for each legal move."""
    view = state.view(state.to_move)
    for move in probe.each(probe.moves):
        if (badge := view.move_badge(move)) is not None and not _is_words(badge):
            yield f"the badge of {state.format_move(move)} is {brief(badge)}, and not text or None"


def game_status(state: Any, probe: Probe) -> Problems:
    """A status fits its state, and so does the one after a resignation or an agreement."""
    status, outcome = state.game_status(), state.outcome
    if not isinstance(status, GameStatus):
        yield f"game_status() returns {brief(status)}, and not a GameStatus"
    if not isinstance(status.prompt, str) or not isinstance(status.ending, str):
        yield f"the prompt and the ending must be text, but the status is {status}"
    if status.prompt and not is_players_turn(state):
        yield f"the prompt is {status.prompt!r}, but no player is to move"
    if status.ending and outcome is None:
        yield f"the ending is {status.ending!r}, but the game goes on"
    if (scores := status.scores) is not None:
        if type(scores) is not tuple or len(scores) != probe.players or None in map(as_int, scores):
            yield f"the scores are {brief(scores)}, not a tuple of {probe.players} whole numbers"
        if outcome is not None and scores != outcome.scores:
            yield f"the scores are {scores}, but those of the outcome are {outcome.scores}"
    for call, arguments in (("resign", [0]), ("agree_to_end", [])) if outcome is None else ():
        ended = state
        with suppress(Exception):  # It is absent or refused, or its own law says what is wrong.
            ended = getattr(state, call)(*arguments)
        if getattr(ended, "outcome", None):
            yield from (f"after {call}, {problem}" for problem in game_status(ended, probe))


def finished_game(state: Any, probe: Probe) -> Problems:
    """A game of a match ends in a finished state, and `wins` counts it for its winner."""
    for move in probe.each(probe.moves):
        if (last := state.finished_game(move)) is not None:
            where = f"in the game that {state.format_move(move)} finishes, "
            yield from (where + text for text in well_formed(last, probe))
            if last.outcome is None:
                yield f"{where}there is no outcome"
        if hasattr(state, "house_rules"):  # One of them may change the seats at any move.
            continue
        before, after = state.wins, probe.after(move).wins
        gained = tuple(seat for seat in range(probe.players) if after[seat] != before[seat])
        if gained != (winners := last.outcome.winners if last else ()):
            said = f"by finished_game it wins a game for the seats {winners}"
            yield f"{state.format_move(move)} takes wins from {before} to {after}, but {said}"


def rule_text(state: Any, probe: Probe) -> Problems:
    """A rule that a refusal cites has a text, and a rule that does not exist has `None`.

    A subclass, a house rule or a match may cite rules that the game's own method does not know.
    """
    rules: Any = probe.variant.rules
    if (text := rules.rule_text("no such rule")) is not None:
        yield f"rule_text('no such rule') returns {brief(text)}, and not None"
    parts = (arguments_of(rules) or {}).values()
    knows_all = "rule_text" in vars(type(rules)) and not any(map(is_rules_class, map(type, parts)))
    for move in probe.each((*probe.other_moves, *probe.texts)):
        if (violation := state.why_illegal(move)) and violation.rule is not None:
            text = rules.rule_text(violation.rule)
            if not _is_words(text) and (knows_all or text is not None):
                yield f"a refusal cites {violation.rule!r}, but its rule_text is {brief(text)}"


def narrate(state: Any, probe: Probe) -> Problems:
    """A turn is told in sentences, and in the same ones whatever is hidden from the viewer."""
    if state.to_move is CHANCE or probe.path.previous is None:
        return
    turn = [probe.path]  # From the last player's move, or from the start.
    while (earlier := turn[0].previous) is not None:
        turn.insert(0, earlier)
        if earlier.state.to_move is not CHANCE:
            break
    told = {viewer: _told(turn, viewer) for viewer in (*range(probe.players), None)}
    for viewer, sentences in told.items():
        if not _is_sequence(sentences) or not all(map(_is_words, sentences)):
            yield f"for viewer {viewer}, narrate returns {brief(sentences)}, and not sentences"
    hiding = [(viewer, seen) for viewer, seen in probe.views if seen is not state]
    for other in _other_turns(turn) if hiding and probe.budget.allows("narrate") else ():
        probe.budget.spend("narrate", len(other))
        for viewer, seen in hiding:
            if other[-1].state == state or view_of(other[-1].state, viewer) != seen:
                continue
            if list(sentences := _told(other, viewer)) != list(told[viewer]):
                yield (
                    f"two turns lead to an equal {view_name(viewer)}, but narrate tells them "
                    f"apart: {contrast(told[viewer], sentences)}"
                )


def _told(turn: list[Path], viewer: int | None) -> Any:
    return turn[0].state.narrate([(path.move, path.state) for path in turn[1:]], viewer)


def _other_turns(turn: list[Path]) -> list[list[Path]]:
    """Play a turn again in several ways, each with one move changed, or two cards exchanged."""
    rng, others = Random(0), []
    for at in sorted(rng.sample(range(len(turn) - 1), min(len(turn) - 1, _ALTERNATIVES))):
        moves = turn[at].state.legal_moves()
        for index in rng.sample(range(len(moves)), min(len(moves), _ALTERNATIVES)):
            other = [*turn[: at + 1], turn[at].then(moves[index])]
            for path in turn[at + 2 :]:
                last = other[-1].state
                legal = last.legal_moves() if last.to_move is CHANCE else ()
                # If the changed move took this card, the card that it replaced is left.
                taken = path.move not in legal and path.move == moves[index]
                if (move := turn[at + 1].move if taken else path.move) not in legal:
                    break
                other.append(other[-1].then(move))
            if len(other) == len(turn) and other[-1].state.to_move is not CHANCE:
                others.append(other)
    return others


def _is_sequence(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str)


def _is_words(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())
