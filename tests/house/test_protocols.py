"""Amended rules and states offer what the game offers, adjusted for the house rules."""

import inspect
import pickle
import random

import attrs
import hex_game
import pytest
from house_rules import BarredCentre, StepBack

from boardrules import CHANCE, IllegalMove, protocols, replay
from boardrules.games import conect_go, six, tortuga
from boardrules.house import (
    AmendedRules,
    AmendedState,
    Misere,
    MoveLimit,
    PieRule,
    Repetition,
    amend,
    starting_from,
)
from boardrules.protocols import Piece
from tests.house.toys import Ban, Dice, Log, Mine, Ring, rule
from tests.support import random_game
from tests.toys import Auction

TIC_TAC_TOE = six.Rules.tic_tac_toe()
PROTOCOLS = [
    kind
    for kind in map(vars(protocols).get, protocols.__all__)
    if getattr(kind, "_is_runtime_protocol", False)
]
GAMES = [
    *(TIC_TAC_TOE, six.Match(TIC_TAC_TOE), tortuga.Rules(), conect_go.Rules()),
    *(hex_game.Rules(), Ring(), Dice(), Auction(rounds=2)),
]


def play(moves, game, *house_rules):
    return replay(amend(game, *house_rules).start(), moves)


def offered(value):
    """Python 3.12 looks a protocol's members up statically, so no `__getattr__` may supply one."""
    kinds = {kind for kind in PROTOCOLS if isinstance(value, kind)}
    for member in {member for kind in kinds for member in vars(kind) if member[0] != "_"}:
        inspect.getattr_static(value, member)
    return kinds


@pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__module__)
def test_exactly_the_games_protocols_are_offered(game):
    plain, remembering = amend(game, Ban("")), amend(game, Log())
    clicks = {protocols.ReadsClicks} if hasattr(game.start(), "move_cells") else set()
    for rules, own in (
        (plain, offered(game.start()) | clicks),
        (remembering, offered(game.start()) - {protocols.HasPositionText}),
    ):
        for copy in rules, pickle.loads(pickle.dumps(rules)):
            assert offered(copy) == offered(game) | {protocols.HasHouseRules}
        for state in rules.start(), pickle.loads(pickle.dumps(rules.start())):
            assert offered(state) == own
            assert isinstance(state, AmendedState)


def test_evolving_to_another_game_changes_what_is_offered():
    rules = attrs.evolve(amend(TIC_TAC_TOE, Misere()), base=Ring())
    assert (rules, offered(rules)) == (amend(Ring(), Misere()), {protocols.HasHouseRules})
    assert isinstance(rules, AmendedRules)


def test_rules_and_states_are_frozen():
    rules = amend(Ring(), PieRule())
    for value in rules, rules.start():
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            value.base = None


def test_an_evaluation_follows_a_swap_and_misere():
    game, moves = six.Rules.gomoku(), "h8"
    first, second = game.start().play(moves).evaluate()
    assert first != second
    assert play("h8", game, PieRule()).evaluate() == (first, second)
    assert play("h8 swap", game, PieRule()).evaluate() == (second, first)
    assert play("h8", game, Misere()).evaluate() == (second, first)
    assert play("h8 swap", game, PieRule(), Misere()).evaluate() == (first, second)


def test_ordered_moves_are_the_legal_ones_with_the_best_extra_near_the_front():
    state = play("a1", TIC_TAC_TOE, PieRule(), BarredCentre())
    ordered = state.ordered_moves()
    assert sorted(map(repr, ordered)) == sorted(map(repr, state.legal_moves()))
    assert "swap" in ordered[:2]
    state = play("d2-d3 d6-d5 c2-c3 c5-c4", tortuga.Rules(), StepBack())
    extras = [move for move in state.ordered_moves() if isinstance(move, str)]
    assert state.ordered_moves()[1 - len(extras) :] == tuple(extras[1:])


def test_misere_tries_the_games_worst_move_first():
    state = play("a1 b1 a2 b2", TIC_TAC_TOE, Misere())
    assert state.format_move(state.ordered_moves()[-1]) == "a3"


def test_a_quick_playout_is_kept_only_while_no_rule_can_change_the_result():
    game = hex_game.Rules(3)

    def winners(state):
        return [state.playout(random.Random(seed), 99) for seed in range(20)]

    own = winners(game.start().play("b2"))
    assert winners(starting_from(game.start().play("b2")).start()) == own
    for house_rule in PieRule(), Misere(), MoveLimit(50), Repetition(), Ban("a1"):
        assert set(winners(play("b2", game, house_rule))) == {None}
    swapped = winners(play("b2 swap", game, PieRule()))
    assert [outcome.winner for outcome in swapped] == [1 - outcome.winner for outcome in own]


def test_a_playout_that_stops_at_its_limit_gives_an_amended_state():
    state = play("a1 swap", six.Rules(), PieRule())
    later = state.playout(random.Random(0), 3)
    assert (later.rules, later.seats, later.to_move) == (state.rules, (1, 0), 1)


def test_resignation_is_by_seat_and_not_after_a_rules_ending():
    assert play("a1 swap", TIC_TAC_TOE, PieRule()).resign(0).outcome.winner == 1
    assert play("a1 swap", TIC_TAC_TOE, PieRule()).resign(0).base.outcome.winner == 0
    with pytest.raises(IllegalMove, match="move limit"):
        play("a1", TIC_TAC_TOE, MoveLimit(1)).resign(0)


def test_position_text_is_the_games_if_no_rule_remembers():
    for state in (game := play("a1 b1", TIC_TAC_TOE, Misere())), game.resign(1):
        assert state.rules.parse_position(state.format_position()) == state
    assert not hasattr(amend(TIC_TAC_TOE, PieRule()), "parse_position")


def test_a_position_key_tells_the_seats_apart_and_ignores_counters():
    def key(moves, limit):
        return play(moves, TIC_TAC_TOE, PieRule(), MoveLimit(limit)).position_key()

    assert key("a1", 5) == key("a1", 9) != key("a1 swap", 9)


class TestPictures:
    def test_with_no_change_it_is_the_games_own(self):
        state = play("a1", TIC_TAC_TOE, PieRule(), MoveLimit(5))
        assert state.picture() == state.base.picture()

    def test_after_a_swap_pieces_and_names_go_with_the_seats(self):
        state = play("a1 swap", TIC_TAC_TOE, PieRule())
        picture = state.picture()
        assert picture.items == (Piece(state.base.grid.cell("a1"), 1),)
        assert picture.players == state.base.picture().players[::-1]
        assert "the first player now plays o" in picture.footnote
        assert "the first player now plays o" in str(state)

    def test_the_caption_tells_the_amended_ending(self):
        state = play("a1 b1 a2 b2 a3", TIC_TAC_TOE, Misere())
        told = "o wins: x has 3 in a line, and misère play reverses the result"
        assert state.picture().caption == told
        assert str(state).endswith(told)
        assert "x" not in state.why_illegal("c3").message
        swapped = play("a1 swap b1 a2 b2 a3", TIC_TAC_TOE, PieRule(), Misere())
        assert swapped.picture().caption == told

    def test_a_rule_can_draw(self):
        assert play("", TIC_TAC_TOE, BarredCentre()).picture().items[0].legend == "barred"


class TestFrontEnds:
    def test_an_extra_moves_cells_are_those_that_it_names(self):
        state = play("d2-d3 d6-d5", tortuga.Rules(), StepBack(), PieRule())
        cells = tuple(map(state.base.grid.cell, ("d3", "d2")))
        assert state.move_cells("d3-d2") == state.play("d3-d2").move_cells("d3-d2") == cells
        assert state.move_cells("swap") == ()
        assert state.clicked_move(cells) == "d3-d2"

    def test_a_click_on_a_forbidden_move_gets_the_house_rules_reason(self):
        state = play("", tortuga.Rules(), Ban("d1:d3 d1:b3 d1:f3"))
        meant = state.clicked_move([state.base.grid.cell("d1")])
        assert state.why_illegal(meant).code == "banned"

    def test_clicking_cell_by_cell_reaches_exactly_the_legal_moves(self):
        def reached(state, begun):
            whole, onward = state.continue_move(begun)
            assert whole or onward
            return [*whole, *(m for cell in onward for m in reached(state, (*begun, cell)))]

        rules = amend(
            tortuga.Rules(), Ban("d1:d3 c1:c3 d6-d5"), StepBack(), PieRule(), MoveLimit(30)
        )
        for state in random_game(rules, 0):
            if state.outcome is None:
                assert sorted(map(repr, reached(state, ()))) == sorted(
                    map(repr, state.legal_moves())
                )
        assert state.continue_move(()) == ((), ())

    def test_labels(self):
        game = random_game(amend(conect_go.Rules(size=3), PieRule()), 0)
        state = next(state for state in game if "swap" in state.legal_moves())
        own, *_, swap = state.legal_moves()
        assert state.move_label(own) == state.base.move_label(own)
        assert state.move_label(swap).startswith("Swap sides")

    def test_the_log_tells_a_swap(self):
        def told(state, move):
            return list(state.narrate([(state.parse_move(move), state.play(move))], None))

        state = play("a1", TIC_TAC_TOE, PieRule(), Misere())
        assert told(state, "b1") == told(state.base, "b1")
        assert told(state, "swap") == [
            "o plays swap.",
            "The players change sides.",
        ]

    def test_the_log_keeps_a_rules_secret_move(self):
        class Laying(Mine):
            def extra_moves(self, state):
                return {"lay:c3": state}

        state = play("", TIC_TAC_TOE, Laying())
        steps = [("lay:c3", state.play("lay:c3"))]
        assert ["c3" in state.narrate(steps, seat)[0] for seat in (0, 1, None)] == [1, 0, 0]


class TestEncoding:
    def test_extra_moves_follow_the_games_actions(self):
        encoding = amend(TIC_TAC_TOE, PieRule()).encoding()
        assert encoding.actions == (*TIC_TAC_TOE.encoding().actions, "swap")
        assert encoding.max_length == 10
        assert amend(TIC_TAC_TOE, rule(after=lambda b, m, a: a)).encoding().max_length is None

    def test_planes_follow_the_seat_and_show_the_memory(self):
        state = play("a1 swap", TIC_TAC_TOE, PieRule(), MoveLimit(4), MoveLimit(8))
        planes = state.rules.encoding().planes(state, 1, ())
        assert planes["own marks"] == state.base.marks(0)
        assert list(planes.values())[-4:] == [False, True, 0.5, 0.75]

    def test_a_refused_action_has_the_reason_of_the_game_or_the_rule(self):
        state = play("a1", TIC_TAC_TOE, BarredCentre(), PieRule()).play("a2")
        encoding = state.rules.encoding()
        codes = [encoding.why_illegal(state, (action,)).code for action in (0, 4, 9)]
        assert codes == ["occupied", "barred", "not_offered"]

    @pytest.mark.parametrize(
        "rules",
        [
            amend(tortuga.Rules(side=3), StepBack(), PieRule(), MoveLimit(30)),
            amend(tortuga.Rules(side=3), StepBack(), Repetition(2, forbid=True), MoveLimit(30)),
            amend(conect_go.Rules(size=3), Ban("pass withdraw"), PieRule(), MoveLimit(12)),
            amend(Dice(), PieRule()),
        ],
        ids=lambda _: "",
    )
    def test_the_actions_enter_exactly_the_legal_moves(self, rules):
        def entered(state, begun):
            for action in encoding.legal_actions(state, begun):
                move = encoding.move_for(state, actions := (*begun, action))
                yield from entered(state, actions) if move is None else [(move, actions)]

        encoding = rules.encoding()
        for state in random_game(rules, 1):
            if state.to_move not in (None, CHANCE):
                moves = state.legal_moves()
                assert dict(entered(state, ())) == {
                    m: encoding.actions_for(state, m) for m in moves
                }
