import pickle
import random

import attrs
import pytest

from boardrules import CHANCE, BoardRulesError, FieldError
from boardrules.bots import MCTS, Random, Search
from boardrules.games import six, tortuga
from boardrules.lab import BotError, balance, play_game
from boardrules.records import Record
from tests.lab.toys import (
    COIN,
    TIC_TAC_TOE,
    Awkward,
    Endless,
    Lottery,
    ending,
    first,
    fragile,
)
from tests.toys import Misled, Shells, graph


@pytest.mark.parametrize("rules", [TIC_TAC_TOE, tortuga.Rules(), COIN])
def test_a_seed_gives_one_finished_game(rules):
    record = play_game(rules, [Random(), Random()], 5)
    assert isinstance(record, Record)
    assert record.final.outcome is not None
    assert record == play_game(rules, Random(), 5)
    assert record != play_game(rules, Random(), -5)


def test_the_recipe_for_seeds_does_not_change():
    report = balance(COIN, Random(), games=1, seed=1)
    assert (report.game_seed(0), report.replay(0).moves) == (8054544252205062865, ("w", "j", 1))


def test_a_plain_function_is_handed_only_its_view():
    seen = set()

    def peek(state, rng):
        seen.add(state.pea)
        return "a"

    assert 0.2 in balance(Shells(), peek, games=200).share(0)
    assert seen == {None}


def test_a_bot_cannot_foresee_chance_from_its_own_stream():
    def guess(state, rng):
        return Shells().start().sample_chance(rng)

    assert 0.2**2 + 0.8**2 in balance(Shells(), guess, games=500).share(0)


def test_one_bots_draws_shift_neither_chance_nor_another_seat():
    rules = Lottery((ending(0),) * 50)
    for seed in range(20):
        assert (
            play_game(rules, [first, Random()], seed).moves[1:]
            == (play_game(rules, Random(), seed).moves[1:])
        )


def test_the_seats_have_different_streams():
    games = [play_game(COIN, Random(), seed).moves for seed in range(100)]
    assert sum(moves[0] == moves[1] for moves in games) < 15


def test_a_bot_may_answer_in_notation():
    def writer(state, rng):
        return state.format_move(rng.choice(state.legal_moves())).upper()

    assert play_game(TIC_TAC_TOE, writer, 3) == play_game(TIC_TAC_TOE, Random(), 3)


@pytest.mark.parametrize("answer", ["z9", "resign", None, 4, object()])
def test_an_illegal_move_gives_the_game_so_far_and_the_violation(answer):
    with pytest.raises(
        BotError, match=r"move 2 of the game with seed 9: .* seat 1 chose"
    ) as caught:
        play_game(TIC_TAC_TOE, [first, lambda state, rng: answer], 9)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.seat, error.seed, str(error)) == (1, 9, str(caught.value))
    assert error.record == Record(TIC_TAC_TOE, TIC_TAC_TOE.start().legal_moves()[:1])
    assert error.violation == error.record.final.why_illegal(answer)


def test_a_bot_that_raises_fails_again_from_the_seed_in_the_error():
    with pytest.raises(BotError, match="raised Awkward: this and that") as caught:
        balance(TIC_TAC_TOE, fragile)
    assert isinstance(caught.value.__cause__, Awkward)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.violation, error.record.final.to_move) == (None, error.seat)
    with pytest.raises(BotError) as again:
        play_game(TIC_TAC_TOE, fragile, error.seed)
    assert again.value.record == error.record


def test_a_fault_in_the_game_is_not_blamed_on_the_bot():
    with pytest.raises(ZeroDivisionError) as caught:
        play_game(Endless(breaks_at=3), first, 12)
    assert "seed 12" in caught.value.__notes__[0]


@pytest.mark.parametrize("mover", [0, CHANCE])
def test_an_endless_game_is_cut_off(mover):
    record = play_game(Endless(mover), first, max_moves=7)
    assert (len(record.moves), record.final.outcome) == (7, None)
    report = balance(Endless(mover), first, games=2)
    assert (report.cut_off, report.draws, report.endings) == (2, 0, {"max_moves": 2})


def test_a_win_on_the_last_allowed_move_is_a_win():
    assert balance(COIN, first, games=5, max_moves=3).cut_off == 0
    assert balance(COIN, first, games=5, max_moves=2).cut_off == 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((six.Rules, Random()), "rules must be a rules value"),
        ((TIC_TAC_TOE.start(), Random()), "rules must be a rules value"),
        ((COIN, Random), r"an instance, such as Random\(...\)"),
        ((COIN, random.Random(0)), "a bot must be a callable"),
        ((COIN, "ab"), "one for each of the 2 seats"),
        ((COIN, [Random()] * 3), "one for each of the 2 seats"),
        ((COIN, Random(), None), "seed must be a whole number"),
        ((COIN, Random(), 1.5), "seed must be a whole number"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(FieldError, match=message):
        play_game(*arguments)


@pytest.mark.parametrize("bot", [Random(), MCTS(20), Search(2)], ids=repr)
def test_bots_play_a_game_whose_views_wait_for_chance_to_deal_the_secrets_again(bot):
    assert play_game(Shells(), bot, seed=3).final.outcome is not None


def test_a_plain_function_gets_a_whole_state_where_the_view_waits_for_chance():
    def careful(state, rng):
        assert (state.to_move, state.pea, str(state)) == (0, None, str(Shells().start()))
        assert pickle.loads(pickle.dumps(state)) == state.view(0)
        assert state.why_illegal("c").code == "notation"
        assert state.play("B").play("a").outcome.winner == 1
        return state.parse_move("B")

    assert play_game(Shells(), careful).moves[1] == "b"


def test_a_plain_function_is_offered_its_true_moves_even_if_the_view_offers_others():
    game = graph(start=(0, "draw win1"), seen=(0, "win0 draw"))

    @attrs.frozen
    class Misleading:
        players = 2

        def start(self):
            return Misled(game, "start")

    assert balance(Misleading(), first, games=1).draws == 1


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        (graph(start=(0, "stuck"), stuck=(1, "")), "after 1 move: seat 1 is to move but has"),
        (Endless(mover=None), "after 0 moves: nobody is to move but there is no outcome"),
        (Lottery((ending(2),)), "after 3 moves: the winner, 2, is not a seat"),
    ],
)
def test_a_broken_game_is_neither_blamed_on_a_bot_nor_counted(rules, problem):
    with pytest.raises(BoardRulesError, match=problem) as caught:
        balance(rules, first, games=1)
    assert not isinstance(caught.value, BotError)
