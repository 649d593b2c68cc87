"""What an amended state tells the tools must agree with how it plays."""

from boardrules import replay
from boardrules.authoring import MoveList
from boardrules.games import conect_go, six
from boardrules.house import Misere, MoveLimit, amend
from tests.house.toys import rule

GAME = conect_go.Rules(size=3, base_cards=1)
DEAL = "draw:Thor draw:Loki"


def test_ordered_moves_leave_out_what_chance_can_no_longer_do():
    start = amend(GAME, rule(chance_outcomes=lambda state, odds: [(odds[0][0], 1)])).start()
    assert list(start.ordered_moves()) == [start.parse_move("draw:Odin")]


def test_the_games_percentages_are_marked_when_a_rule_changes_the_odds():
    def words(*house_rules):
        state = start = replay(amend(GAME, *house_rules).start(), DEAL)
        steps = []
        attack = "south2-b1 diagonal:no shown:no encounter:combat stake:none draw:Tyr won"
        for text in attack.split():
            steps.append((state.parse_move(text), state := state.play(text)))
        told = start.move_label(steps[0][0]), *start.narrate(steps, 0)
        return ["% (without house rules)" in text for text in told]

    odds = {"chance_outcomes": lambda state, odds: odds}
    assert words(Misere()) == [False, False]
    assert words(rule(**odds)) == [True, True]
    assert words(rule(**odds, move_label=lambda *_: "99% to win")) == [False, True]


def test_game_over_has_the_details_that_the_games_give():
    for house_rule, moves, details in [
        (Misere(), "a1 b1 a2 b2 a3", {"reason": "line", "winner": 1}),
        (MoveLimit(1), "a1", {"reason": "move_limit", "winner": None}),
    ]:
        state = replay(amend(six.Rules.tic_tac_toe(), house_rule).start(), moves)
        assert state.why_illegal("c3").details == details


def test_misere_reverses_a_lazy_list_without_listing_it():
    class Many(MoveList):
        def __len__(self):
            return 10**9

        def __getitem__(self, at):
            return range(10**9)[at]

        def __iter__(self):
            raise AssertionError("listed")

    moves = Misere().ordered_moves(None, Many())
    assert (len(moves), moves[0], moves[-1], moves[-3:]) == (10**9, 10**9 - 1, 0, (2, 1, 0))
    assert tuple(Misere().ordered_moves(None, range(3))) == (2, 1, 0)
