"""What an amended state tells the tools must agree with how it plays."""

import attrs
import pytest
from house_rules import BarredCentre, WinByOverturning

from boardrules import FieldError, Outcome, replay
from boardrules.authoring import MoveList, describe_status
from boardrules.games import conect_go, six, tortuga
from boardrules.house import Match, Misere, MoveLimit, PieRule, Repetition, amend, starting_from
from tests.house.toys import Ban, Dice, Jump, LoadedDie, Log, Mine, Ring, rule

TIC_TAC_TOE = six.Rules.tic_tac_toe()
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
        told = start.move_label(steps[0][0]), " ".join(start.narrate(steps, 0))
        badge = start.move_badge(steps[0][0])
        return [*("% (without house rules)" in text for text in told), badge and badge[-1]]

    odds = {"chance_outcomes": lambda state, odds: odds}
    assert words(Misere()) == [False, False, "%"]
    assert words(rule(**odds)) == [True, True, None]
    assert words(rule(**odds, move_label=lambda *_: "99% to win")) == [False, True, None]
    assert words(rule(**odds, move_badge=lambda *_: "99%")) == [True, True, "%"]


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


def play(moves, game, *house_rules):
    return replay(amend(game, *house_rules).start(), moves)


class TestStatus:
    @pytest.mark.parametrize(
        ("moves", "game", "house_rules", "ending"),
        [
            ("a1 b1 a2 b2 a3", TIC_TAC_TOE, [PieRule(), MoveLimit(5)], "x has 3 in a line"),
            ("a1 b1", TIC_TAC_TOE, [MoveLimit(2), Misere()], "the limit of 2 moves is reached"),
            ("left right", Ring(), [Repetition(2)], "the same position has stood 2 times"),
            ("right", Ring(goal=1), [Misere()], "goal, and misère play reverses the result"),
            ("a1", TIC_TAC_TOE, [Mine("a1"), MoveLimit(1)], "mine (house rule Mine)"),
            ("a1", TIC_TAC_TOE, [MoveLimit(1), Mine("a1")], "mine (house rule Mine)"),
            ("", Ring(), [Ban("left right"), Misere()], "the house rules leave no move"),
        ],
    )
    def test_the_ending_is_told_by_whatever_made_it(self, moves, game, house_rules, ending):
        status = play(moves, game, *house_rules).game_status()
        assert (status.prompt, status.ending) == ("", ending)

    def test_misere_does_not_claim_a_resignation(self):
        state = play("a1", TIC_TAC_TOE, Misere()).resign()
        assert describe_status(state, "xo") == describe_status(state.base, "xo")

    def test_the_prompt_explains_the_swap_only_while_it_is_offered(self):
        prompts = [play(m, TIC_TAC_TOE, PieRule()).game_status().prompt for m in ("", "a1")]
        assert prompts[0] == TIC_TAC_TOE.start().game_status().prompt
        assert prompts[1].startswith(f"{prompts[0]}, or swap sides")

    def test_scores_follow_a_swap(self):
        game = starting_from(six.Rules().set_up(marks=["b1 a2 c2 b3", ""], coloured=["b2", ""]))
        state = play("j10 k10", game, PieRule())
        assert state.game_status().scores == (1, 0)
        assert state.play("swap").game_status().scores == (0, 1)

    def test_rule_text_is_the_games(self):
        for rules in amend(TIC_TAC_TOE, PieRule()), Match(amend(TIC_TAC_TOE)):
            assert rules.rule_text("six.4") == TIC_TAC_TOE.rule_text("six.4") is not None


def acting(moves, rules):
    state, acted = rules.start(), []
    for move in moves.split():
        acted.append(" ".join(sorted(rules.acting_rules(state, state.parse_move(move)))))
        state = state.play(move)
    return acted


class TestActingRules:
    def test_each_kind_of_change_counts_and_memory_does_not(self):
        rules = amend(Dice(), Log(), LoadedDie(), PieRule(), Misere())
        expected = ["", "", "LoadedDie", "PieRule", "Misere"]
        assert acting("0 roll 3 swap stay", rules) == expected
        back = rule(after=lambda before, move, after: attrs.evolve(after, at=min(after.at, 1)))
        assert acting("right right", amend(Ring(), back)) == ["", "Faulty"]

    def test_a_rule_acts_where_it_forbids_or_offers_a_move(self):
        rules = amend(Ring(), Ban("up"), Jump(), Repetition(2, forbid=True))
        assert acting("left left", rules) == ["Jump", "Jump Repetition"]

    def test_a_rule_that_leaves_no_move_acts_at_the_move_before(self):
        assert acting("0", amend(Dice(), Ban("roll stay"))) == ["Ban"]

    def test_an_equal_answer_is_not_a_change(self):
        same = rule(
            chance_outcomes=lambda state, odds: odds[::-1],
            after=lambda before, move, after: attrs.evolve(after),
            outcome=lambda state, outcome: outcome and attrs.evolve(outcome),
        )
        assert not any(acting("0 roll 3 stay", amend(Dice(), same)))

    def test_rules_inside_and_outside_a_match_have_distinct_names(self):
        rules = amend(Match(amend(Ring(), MoveLimit(2))), MoveLimit(3))
        assert rules.house_rule_names() == ("MoveLimit", "MoveLimit #2")
        assert acting("left left left", rules) == ["", "MoveLimit", "MoveLimit #2"]
        assert Match(Ring()).house_rule_names() == ()


class ByScore(MoveLimit):
    def outcome(self, state, outcome):
        return super().outcome(state, outcome) and Outcome(0, (0, 0), "score")


class UndoesLines(Log):
    changes_goal = True


@pytest.mark.parametrize(
    ("game", "house_rules", "evaluate", "order"),
    [
        (TIC_TAC_TOE, [PieRule(), Misere(), MoveLimit(9), Repetition(), BarredCentre()], "", ""),
        (TIC_TAC_TOE, [Ban("a1"), Mine(), Misere()], "Mine", "Mine"),
        (TIC_TAC_TOE, [ByScore(9), UndoesLines()], "ByScore UndoesLines", "ByScore UndoesLines"),
        (tortuga.Rules(), [WinByOverturning()], "", "WinByOverturning"),
        (Ring(), [Mine()], "", ""),
    ],
    ids=lambda _: "",
)
def test_which_rules_outdate_the_games_guesses(game, house_rules, evaluate, order):
    amended = amend(game, *house_rules)
    for rules in amended, amend(Match(amended), PieRule()):
        assert rules.outdated_by("evaluate") == tuple(evaluate.split())
        assert rules.outdated_by("ordered_moves") == tuple(order.split())
    with pytest.raises(FieldError):
        amended.outdated_by("picture")
