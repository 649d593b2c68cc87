import functools
import inspect
import itertools
import re
import textwrap
import warnings

import attrs
import goofspiel
import kuhn_poker
import pytest

from boardrules import CHANCE, BoardRulesError, Outcome, State, protocols, replay
from boardrules.authoring import Hidden
from boardrules.games import conect_go, six
from boardrules.testing import (
    LawBroken,
    LawWarning,
    check_game,
    check_moves,
    check_secret,
    variants,
)
from boardrules.testing._laws import LAWS
from tests.support import ROOT, run_python
from tests.testing.faults import FLAW, Race, Sound
from tests.testing.test_check import broken, pasted
from tests.testing.tool_faults import (
    TOOL_FAULTS,
    DrawsOnItsOwn,
    Poker,
    Runner,
    Track,
    planted,
)
from tests.toys import won_by

QUICKLY = {"skip": ["hash_seed", "playout"], "max_states": 300}
IN_PROCESS = [fault for fault, (_, law) in TOOL_FAULTS.items() if law != "hash_seed"]

pytestmark = pytest.mark.filterwarnings("error")


def options_for(law):
    skip = [name for name in QUICKLY["skip"] if name != law]
    return {"skip": skip, "max_states": 1500 if law == "playout" else 100}


def warned(rules, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        check_game(rules, **options)
    return [str(one.message) for one in caught if one.category is LawWarning]


class TestPlantedFaults:
    @pytest.mark.parametrize("rules", [Track(), Poker()], ids=repr)
    def test_the_games_without_them_pass(self, rules):
        assert check_game(rules, strict=True, skip=["hash_seed"], max_states=1000).exhaustive

    def test_every_method_of_every_protocol_has_a_law(self):
        kinds = (getattr(protocols, name) for name in protocols.__all__)
        methods = {
            name
            for kind in kinds
            if getattr(kind, "_is_protocol", False)
            for name, _ in inspect.getmembers(kind, inspect.isfunction)
            if not name.startswith("_")
        }
        tried_by_house_rules = {"acting_rules", "outdated_by"}
        assert methods - {law.needs for law in LAWS.values()} == tried_by_house_rules

    def test_the_guide_lists_every_law(self):
        guide = (ROOT / "docs/guides/testing.md").read_text(encoding="utf-8")
        cells = " ".join(re.findall(r"^\| (`.*?`) \|", guide, re.MULTILINE))
        assert set(re.findall(r"\w+", cells)) == {*LAWS, "exception"}

    @pytest.mark.parametrize("fault", IN_PROCESS)
    def test_each_is_named_after_a_few_moves_and_its_code_shows_it_again(self, fault):
        law = TOOL_FAULTS[fault][1]
        error = broken(planted(fault), strict=True, **options_for(law))
        assert error.law == law
        assert len(error.moves) <= 5
        again = pasted(error)
        assert (again.law, again.moves) == (law, error.moves)

    @pytest.mark.parametrize("fault", ["EvaluationCrashes", "PictureIsText", "PlanesLeak"])
    def test_without_strict_it_warns_once_with_the_same_report(self, fault):
        report = str(broken(planted(fault), strict=True, **QUICKLY))
        assert warned(planted(fault), **QUICKLY) == [report]

    def test_a_warning_points_at_the_call(self):
        with pytest.warns(LawWarning) as caught:
            check_moves(planted("LabelIsBlank"), "1 3 3", skip=["playout"])
        assert caught[0].filename == __file__

    @pytest.mark.parametrize("fault", ["EvaluationCrashes", "PictureIsText", "ActionsClash"])
    def test_a_law_can_be_skipped(self, fault):
        skip = [*QUICKLY["skip"], TOOL_FAULTS[fault][1]]
        assert check_game(planted(fault), strict=True, skip=skip).exhaustive

    def test_a_warning_does_not_hide_an_invariant_even_of_the_same_name(self):
        invariants = {"evaluate": lambda state: state.total < 10}
        error = broken(planted("EvaluatesInPoints"), invariants=invariants, **QUICKLY)
        assert error.detail == "it returned False"

    def test_a_strategy_warns_once_with_the_simplest_rules(self):
        (text,) = warned(variants(Track, fault="OrderDropsAMove"), **QUICKLY)
        assert f"Rules: Track(goal={FLAW + 1}," in text

    def test_a_fault_deep_in_a_large_game_is_shrunk(self):
        rules = attrs.evolve(planted("AllLoseUndeclared"), goal=60)
        error = broken(rules, strict=True, **QUICKLY | {"max_states": 60})
        assert (error.law, len(error.moves) <= 23) == ("payoffs", True)  # Random games take 30.

    def test_variants_must_come_from_the_picks_alone(self):
        assert broken(DrawsOnItsOwn(), strict=True, **QUICKLY).law == "draw_variant"


@attrs.frozen
class Tilted(Race):
    """A race too long for exact odds. The shortcut gives player 0 some of player 1's wins."""

    tilt: float = 0

    def start(self):
        return TiltedRunner(self, 4, 0)


class TiltedRunner(Runner):
    format_position = None

    def playout(self, rng, limit):
        if limit < self.rules.goal:
            return None
        total, turn = self.total, self.turn
        while total < self.rules.goal:
            total, turn = total + rng.randint(1, min(3, self.rules.goal - total)), 1 - turn
        return Outcome(0 if rng.random() < self.rules.tilt else 1 - turn, (0, 0), "goal")


class TestPlayout:
    def test_a_tilt_shows_against_real_play(self):
        with pytest.raises(LawBroken, match="real random play gave it"):
            check_moves(Tilted(60, tilt=0.3), "", strict=True)

    def test_a_true_shortcut_passes_against_real_play(self):
        check_moves(Tilted(60), "", strict=True)

    def test_a_slight_tilt_shows_against_exact_odds(self):
        error = broken(Tilted(9, tilt=0.1), strict=True, skip=["hash_seed", "draw_variant"])
        assert (error.law, "has odds of" in error.detail) == ("playout", True)


class TestHashSeed:
    def test_the_shortest_game_is_reported(self):
        error = broken(planted("ListsASetOfStrings"), strict=True, **options_for("hash_seed"))
        assert (error.law, error.moves) == ("hash_seed", ("1", "3", "3"))
        assert "strict=True, max_moves=None, max_states=100" in error.code

    def test_a_script_is_checked_and_not_run_again(self, tmp_path):
        script = tmp_path / "script.py"
        script.write_text(
            textwrap.dedent("""
                import warnings, attrs, boardrules
                from boardrules.testing import check_game
                @attrs.frozen
                class Call(boardrules.State):
                    rules: object
                    outcome: object = None
                    to_move = property(lambda self: None if self.outcome else 0)
                    def legal_moves(self):
                        return () if self.outcome else tuple(self.rules.order({"heads", "tails"}))
                    def after(self, move):
                        return Call(self.rules, boardrules.Outcome(0, [0], move))
                @attrs.frozen
                class Coin:
                    order: object
                    players = 1
                    def start(self):
                        return Call(self)
                open("runs", "a").write("x")
                warnings.showwarning = lambda message, *rest: print(str(message).split(":")[0])
                check_game(Coin(sorted), strict=True)
                check_game(Coin(list))
            """)
        )
        assert run_python(script, cwd=tmp_path) == "hash_seed\n"
        assert (tmp_path / "runs").read_text() == "x"

    def test_a_strict_check_says_when_there_is_no_other_interpreter(self, monkeypatch):
        monkeypatch.setattr("sys.executable", "")
        check_game(Race())
        with pytest.warns(UserWarning, match="hash_seed was not checked.*no Python to start"):
            check_game(Race(), strict=True)


@attrs.frozen
class Shuffled:
    """Two cards are shuffled. The player calls the top one, and the other is never seen."""

    players = 1

    def start(self):
        return Pile(self, None, None)


@attrs.frozen
class Pile(State):
    """A view has no order of the cards. Chance decides the top card only after the call."""

    rules: Shuffled
    order: str | None
    call: str | None

    @property
    def to_move(self):
        if self.order is None or (self.call and not self.order):
            return CHANCE
        return None if self.call else 0

    @property
    def outcome(self):
        if self.to_move is None:
            return Outcome(0 if self.order[0] == self.call else None, (0,), "called")
        return None

    def legal_moves(self):
        return ("ab", "ba") if self.order is None else () if self.outcome else ("a", "b")

    def after(self, move):
        return attrs.evolve(self, **{"order" if self.to_move is CHANCE else "call": move})

    def view(self, player):
        return attrs.evolve(self, order=self.order and self.order[: bool(self.call)])


def written(card, **entry):
    plan = conect_go.Plan([conect_go.PlanEntry("b1", card=card, **entry)])
    return conect_go.Rules(size=3, base_cards=1, plan=plan)


class TestViewsThatAreAllowed:
    def test_a_secret_may_be_decided_late_or_never(self):
        assert check_game(Shuffled(), strict=True, **QUICKLY).exhaustive

    def test_a_secret_may_be_written_in_the_rules(self):
        assert check_game(written("Odin", stake="turn"), strict=True, **QUICKLY).games

    def test_a_view_may_go_back_to_several_sealed_bids(self):
        assert check_game(goofspiel.Rules(cards=2, players=3), strict=True, **QUICKLY).exhaustive


@attrs.frozen
class Dealt:
    """The whole deck is dealt, and then each player shows one card."""

    leaks: bool
    players = 3

    def start(self):
        return Hands(self, Hidden([2, 2, 2]), ())


@attrs.frozen
class Hands(State):
    rules: Dealt
    hands: Hidden
    shown: tuple

    @property
    def to_move(self):
        return CHANCE if self.hands.due is not None else None if self.outcome else len(self.shown)

    @property
    def outcome(self):
        return Outcome(None, self.shown, "shown") if len(self.shown) == 3 else None

    def legal_moves(self):
        if self.to_move is CHANCE:
            return tuple(n for n in range(6) if n not in self.hands and n not in self.shown)
        return () if self.outcome else self.hands[self.to_move]

    def after(self, move):
        if self.to_move is CHANCE:
            return Hands(self.rules, self.hands.add(move), self.shown)
        return Hands(self.rules, self.hands.remove(self.to_move, move), (*self.shown, move))

    def view(self, player):
        return self if self.outcome else attrs.evolve(self, hands=self.hands.seen_by(player))

    def narrate(self, steps, viewer):
        befores = (self, *(state for _, state in steps))
        return [
            f"{move}." if self.rules.leaks or before.hands.due in (None, viewer) else "A card."
            for before, (move, _) in zip(befores, steps, strict=False)
        ]


class TestAWholeDeal:
    def test_a_log_that_tells_each_player_their_own_cards_passes(self):
        check_game(Dealt(leaks=False), strict=True, skip=["hash_seed"], max_states=100)

    def test_a_log_that_tells_all_is_found_though_no_card_is_left_over(self):
        error = broken(Dealt(leaks=True), strict=True, max_states=180)
        assert (error.law, len(error.moves)) == ("narrate", 6)


@attrs.frozen
class Peeking:
    """Player 1 is shown one of player 0's two cards, at random, and then names a card."""

    fault: str = ""
    players = 3

    def start(self):
        return Peek(self, Hidden([2, 1, 1]), peeked=False, named=None)


@attrs.frozen
class Peek(State):
    rules: Peeking
    hands: Hidden
    peeked: bool
    named: int | None

    @property
    def to_move(self):
        return None if self.outcome else 1 if self.peeked and self.hands.due is None else CHANCE

    @property
    def outcome(self):
        return None if self.named is None else won_by(int(self.named in self.hands[0]), 3)

    def legal_moves(self):
        if self.hands.due is not None:
            return tuple(card for card in range(4) if card not in self.hands)
        return () if self.outcome else range(4) if self.peeked else self.hands[0]

    def after(self, move):
        if self.hands.due is not None:
            return attrs.evolve(self, hands=self.hands.add(move))
        if self.peeked:
            return attrs.evolve(self, named=move)
        return attrs.evolve(self, hands=self.hands.show(0, move, to=1), peeked=True)

    def view(self, player):
        hands = attrs.evolve(self.hands, shown=()) if self.rules.fault == "forgets" else self.hands
        return self if self.outcome else attrs.evolve(self, hands=hands.seen_by(player))

    def onlooker_view(self):
        known = [[card for *_, card in self.hands.shown], [], []]
        hands = Hidden([2, 1, 1], known) if self.rules.fault == "public" else self.hands.seen_by()
        return self if self.outcome else attrs.evolve(self, hands=hands)

    def narrate(self, steps, viewer):
        told = viewer == 1 or self.rules.fault == "aloud"
        return [f"Player 1 knows of {card}." for *_, card in steps[-1][1].hands.shown if told]


class TestAPeek:
    def test_a_card_that_one_other_player_has_seen_raises_no_alarm(self):
        assert check_game(Peeking(), strict=True, **QUICKLY).exhaustive

    @pytest.mark.parametrize(
        ("fault", "law", "view"),
        [
            ("forgets", "narrate", "view(1)"),
            ("aloud", "narrate", "view(0)"),
            ("public", "onlooker_view", "view(0)"),
        ],
    )
    def test_a_peek_that_is_forgotten_or_passed_on_is_found(self, fault, law, view):
        error = broken(Peeking(fault), strict=True, **QUICKLY)
        assert (error.law, len(error.moves), view in error.detail) == (law, 5, True)

    def test_only_the_player_who_peeked_can_tell_which_card_it_was(self):
        states = dealt(Peeking(), "0 1 2 3 0", "0 1 2 3 1")
        for viewer in (0, 2, None):
            check_secret(*states, viewer)
        with pytest.raises(LawBroken, match="not equal"):
            check_secret(*states, 1)


@attrs.frozen
class Handicapped(Race):
    lead: int = attrs.field(kw_only=True)

    def start(self):
        return Written(self, self.lead, 0)


class Written(Sound):
    def format_position(self):
        return f"The total is\n{self.total}"


def test_an_inherited_draw_variant_and_text_that_nothing_parses_are_no_faults():
    assert check_game(Handicapped(lead=2), strict=True, **QUICKLY).exhaustive


class Open(kuhn_poker.State):
    def view(self, player):
        return self


@attrs.frozen
class Weighed(Hands):
    """The evaluation adds up a set of floats, in whatever order the set has."""

    weights: frozenset

    def evaluate(self):
        total = functools.reduce(float.__add__, self.weights)  # `sum` rounds better from 3.12.
        return total, 1 - total, 0


def dealt(rules, *games):
    return [replay(rules.start(), game) for game in games]


class TestCheckSecret:
    def test_a_hidden_card_passes_for_the_rival_and_an_onlooker_but_not_its_owner(self):
        states = dealt(Poker(), "J Q pass", "K Q pass")
        check_secret(*states, 1)
        check_secret(*states, None)
        with pytest.raises(LawBroken, match=r"secret: view\(0\) .* views are not equal.*J.*K"):
            check_secret(*states, 0)

    def test_it_finds_a_view_that_hides_nothing(self):
        states = [Open(*attrs.astuple(one, recurse=False)[:3]) for one in dealt(Poker(), "J", "K")]
        with pytest.raises(LawBroken, match="not equal"):
            check_secret(*states, 1)

    @pytest.mark.parametrize(
        "fault", [fault for fault, (_, law) in TOOL_FAULTS.items() if law == "equal_views"]
    )
    def test_it_finds_each_leak(self, fault):
        bets = "bet pass" if fault == "FoldedHandLeaks" else "pass"
        with pytest.raises(LawBroken, match="tells them apart"):
            check_secret(*dealt(planted(fault), f"J Q {bets}", f"K Q {bets}"), 1)

    def test_rounding_is_no_leak(self):
        orders = map(frozenset, itertools.permutations([0.1, 0.2, 0.3, 0.07, 0.11, 0.13]))
        by_sum = {functools.reduce(float.__add__, weights): weights for weights in orders}
        first, second, *_ = by_sum.values()
        states = [
            Weighed(Dealt(leaks=False), Hidden([1, 1, 1], [[card], [], []]), (), weights)
            for card, weights in enumerate([first, second])
        ]
        assert states[0].evaluate() != states[1].evaluate()
        check_secret(*states, 1)

    def test_it_takes_states_of_different_rules(self):
        game = "draw:Thor draw:Loki"
        check_secret(*(replay(written(card).start(), game) for card in ("Odin", "Fenrir")), 0)

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            ((Poker(), Poker().start(), 0), "first must be a state"),
            ((*dealt(Poker(), "J", "K"), 2), "player must be"),
            ((*dealt(six.Rules(), "a1", "a2"), None), "no onlooker_view"),
            ((*dealt(Poker(), "J") * 2, 0), "no secret to check"),
        ],
    )
    def test_bad_arguments_are_refused(self, arguments, message):
        with pytest.raises(BoardRulesError, match=message):
            check_secret(*arguments)
