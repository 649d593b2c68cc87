"""The laws on what a game offers a front end."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from boardrules.core._chance import CHANCE
from boardrules.core._errors import brief
from boardrules.protocols import Picture
from boardrules.protocols._picture import Cell
from boardrules.testing._laws._appearance import contrast
from boardrules.testing._laws._probe import Probe, Problems, same_moves, view_name, view_of
from boardrules.testing._walks import Path

_ALTERNATIVES = 4


def picture(state: Any, probe: Probe) -> Problems:
    """A state and its views each give a `Picture`, whose items belong to players of the game."""
    for where, version in probe.versions:
        drawn = probe.picture if version is state else version.picture()
        if not isinstance(drawn, Picture):
            yield f"{where}picture() returns {brief(drawn)}, and not a Picture"
        for item in drawn.items:
            if (getattr(item, "player", None) or 0) >= probe.players:
                yield f"{where}the picture has {item}, but the players are 0 to {probe.players - 1}"
        if len(drawn.players) > probe.players:
            yield f"{where}the picture names {drawn.players}, but {probe.players} play"


def move_cells(state: Any, probe: Probe) -> Problems:
    """A move's cells are on the picture's grid, asked before the move and after it."""
    grid = None
    with suppress(Exception):  # The game has no picture, or the law on pictures says what is wrong.
        grid = probe.picture.grid
    for move in probe.each(probe.moves):
        for when, asked in (("before", state), ("after", probe.after(move))):
            cells = asked.move_cells(move)
            if not _is_sequence(cells):
                problem = "and not a sequence of cells"
            elif grid is not None and not all(cell in grid for cell in cells):
                problem = "which are not all on the picture's grid"
            else:
                continue
            yield f"{when} {state.format_move(move)}, move_cells gives {brief(cells)}, {problem}"


def continue_move(state: Any, probe: Probe) -> Problems:
    """Entering a move cell by cell offers exactly the legal moves."""
    if state.to_move in (None, CHANCE):
        return
    routes = [(move, _cells(state, move)) for move in state.legal_moves()]
    for move in probe.each(probe.moves):
        cells = _cells(state, move)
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
    if state.to_move in (None, CHANCE):
        return
    for move in probe.each(probe.moves):
        cells = _cells(state, move)
        for length in range(1, len(cells) + 1):
            meant = state.clicked_move(cells[:length])
            if meant is not None and _cells(state, meant)[:length] != cells[:length]:
                yield f"clicked_move({brief(cells[:length])}) is {brief(meant)}, on other cells"
        if len(cells) > 1 and (meant := state.clicked_move(cells[::-1])) is not None:
            state.why_illegal(meant)


def _cells(state: Any, move: object) -> tuple[object, ...]:
    if hasattr(state, "move_cells"):
        return tuple(state.move_cells(move))
    return (move,) if isinstance(move, Cell) else ()


def move_label(state: Any, probe: Probe) -> Problems:
    """The mover's view has words for each legal move."""
    if state.to_move in (None, CHANCE):
        return
    view = state.view(state.to_move)
    for move in probe.each(probe.moves):
        if not _is_words(label := view.move_label(move)):
            yield f"the label of {state.format_move(move)} is {brief(label)}, and not words"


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
