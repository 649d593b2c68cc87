import dataclasses
import functools
import multiprocessing
import os
import pickle
import sys
import tempfile
import threading
import time
import types
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from boardrules import BoardRulesError, FieldError
from boardrules.bots import MCTS, Random
from boardrules.games import conect_go
from boardrules.house import PieRule, amend
from boardrules.lab import BotError, _run, assess, balance, duel, fairest, sweep, vary
from boardrules.lab._experiment import SAMPLE
from tests.lab.toys import (
    COIN,
    TIC_TAC_TOE,
    Endless,
    Inline,
    Lottery,
    awkward,
    ending,
    first,
    fragile,
    length,
    local_cluster,
    pace,
)
from tests.support import run_python


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(scope="module")
def threads():
    with ThreadPoolExecutor(5) as threads:
        yield threads


@pytest.fixture(scope="module")
def client():
    with local_cluster() as cluster, cluster.get_client() as client:
        yield client


@pytest.fixture(scope="module")
def dask(client):
    return client.get_executor()


@pytest.fixture(params=["pool", "threads", "dask"])
def executor(request):
    return request.getfixturevalue(request.param)


def test_one_seed_gives_one_result_on_any_executor(executor):
    for measure, *arguments in [
        (balance, TIC_TAC_TOE, Random()),
        (sweep, TIC_TAC_TOE, "width", [2, 4], Random()),
        (fairest, vary(amend(TIC_TAC_TOE, PieRule()), {"width": [3, 4]}), Random()),
        (functools.partial(assess, bots=[Random(), MCTS(3)], proof_budget=0), TIC_TAC_TOE),
        (duel, TIC_TAC_TOE, MCTS(3), Random()),
    ]:
        options = {
            "games": 90,
            "seed": 4,
            "opening_moves": 1,
            "measures": {"length": length, "pace": pace},
        }
        here = measure(*arguments, **options)
        there = measure(*arguments, **options, executor=executor)
        assert (there, str(there), there.rows()) == (here, str(here), here.rows())


def test_a_game_with_chance_and_secrets_gives_one_result_in_other_processes(pool):
    arguments = conect_go.Rules(size=4), Random()
    assert balance(*arguments, games=6, executor=pool) == balance(*arguments, games=6)


def test_the_size_of_the_batches_changes_nothing(monkeypatch):
    rules = Lottery((ending(None, players=3), ending(0, players=3), ending(1, "rare", players=3)))
    expected = balance(rules, Random(), games=300)
    for most in (1, 7):
        monkeypatch.setattr(_run, "MOST_ROUNDS_IN_A_BATCH", most)
        assert balance(rules, Random(), games=300) == expected


def test_the_hash_seed_changes_nothing():
    code = (
        "from boardrules import bots, lab; from tests.lab.toys import COIN;"
        "report = lab.balance(COIN, bots.Random(), games=50); print(report, report.replay(9))"
    )
    assert run_python("-c", code, hash_seed="1") == run_python("-c", code, hash_seed="2")


def test_the_first_failure_comes_back_whole(executor):
    with pytest.raises(BotError) as here:
        balance(TIC_TAC_TOE, fragile, seed=2)
    with pytest.raises(BotError) as there:
        balance(TIC_TAC_TOE, fragile, seed=2, executor=executor)
    assert (str(there.value), there.value.record) == (str(here.value), here.value.record)
    assert there.value.__cause__ or "in fragile" in there.value.__notes__[0]
    assert balance(COIN, first, games=3, executor=executor).games == 3


def test_a_measure_that_raises_is_named_with_the_games_seed(executor):
    seed = balance(COIN, first, games=1).game_seed(0)
    with pytest.raises(BoardRulesError, match=f"seed {seed}: the measure 'odd' raised Awkward: th"):
        balance(COIN, first, measures={"odd": awkward}, executor=executor)


def test_a_fault_in_the_game_comes_back_with_its_seed(executor):
    with pytest.raises(ZeroDivisionError) as caught:
        balance(Endless(breaks_at=1), first, executor=executor)
    assert str(balance(COIN, first, games=1).game_seed(0)) in caught.value.__notes__[0]


def test_odd_characters_pass_through(executor):
    rules = Lottery((ending(0, "a,b=(1)"),), "a,b=(1)")
    report = sweep(rules, "name", ["a,b=(1)"], first, games=3, executor=executor)
    assert report["a,b=(1)"].endings == {"a,b=(1)": 3}


def test_a_bot_that_cannot_be_pickled_is_explained(pool):
    with pytest.raises(BoardRulesError, match=r"bot <lambda> cannot be pickled.*top level"):
        balance(COIN, lambda state, rng: "a", executor=pool)
    with pytest.raises(BoardRulesError, match=r"the measure 'one' cannot be pickled"):
        balance(COIN, first, measures={"one": lambda record: 1}, executor=pool)
    with pytest.raises(BoardRulesError, match=r"the rules Lottery.* cannot be pickled"):
        balance(dataclasses.replace(COIN, name=threading.Lock()), first, executor=pool)
    assert balance(COIN, first, games=3, executor=pool).games == 3


def test_a_bot_that_the_workers_cannot_import_is_explained(pool, monkeypatch):
    notebook = types.ModuleType("notebook_cells")
    exec("def bot(state, rng): return 'a'", vars(notebook))
    monkeypatch.setitem(sys.modules, notebook.__name__, notebook)
    with pytest.raises(BoardRulesError, match=r"cannot load a bot.*notebook_cells.*top level"):
        balance(COIN, notebook.bot, executor=pool)
    assert balance(COIN, first, games=3, executor=pool).games == 3


def test_threads_and_dask_take_a_lambda(threads, dask):
    for executor in (threads, dask):
        assert balance(COIN, lambda state, rng: "a", games=3, executor=executor).games == 3


def test_dask_answers_no_run_from_the_cache_of_another(dask, tmp_path):
    def bot(state, rng):
        with open(tmp_path / "moves", "a") as log:
            log.write(".")
        return "a"

    for _ in range(3):
        balance(COIN, bot, games=2, executor=dask)
    assert (tmp_path / "moves").read_text() == "." * 12


def test_a_dask_client_is_told_how_to_become_an_executor(client):
    with pytest.raises(FieldError, match=r"client.get_executor\(\)"):
        balance(COIN, first, executor=client)


class Faraway(Inline):
    """Pickles tasks and results, and has another machine's files."""

    def __init__(self):
        super().__init__()
        self.sizes = []

    def call(self, fn, payload, numbers, run_file):
        result = fn(
            pickle.loads(pickle.dumps(payload)), numbers, run_file and f"{run_file}.elsewhere"
        )
        if numbers.start >= SAMPLE:
            self.sizes.append(len(pickle.dumps(result)))
        return result


def test_workers_on_another_machine_send_back_only_totals_after_the_first_games():
    executor = Faraway()
    report = balance(COIN, Random(), games=4000, executor=executor)
    assert report == balance(COIN, Random(), games=4000)
    assert max(executor.sizes) < 2000


class Counted(Lottery):
    trips = None

    def __reduce__(self):
        Counted.trips.append("packed")
        return unpack_counted, (self.outcomes,)


def unpack_counted(outcomes):
    Counted.trips.append("unpacked")
    return Lottery(outcomes)


def test_the_rules_are_not_pickled_anew_for_each_batch(monkeypatch):
    monkeypatch.setattr(Counted, "trips", [])
    monkeypatch.delitem(sys.modules, "cloudpickle", raising=False)
    executor = Faraway()
    balance(Counted(COIN.outcomes), first, games=200, executor=executor)
    assert len(executor.calls) > 5
    assert Counted.trips == ["packed", "unpacked"]


def test_batches_begin_with_one_game_and_grow():
    executor = Inline()
    balance(COIN, first, games=1000 * os.cpu_count(), executor=executor)
    sizes = [len(numbers) for _, numbers, _ in executor.calls]
    assert sizes[:2] == [1, 1]
    assert max(sizes) > 50


def test_batches_of_slow_games_stay_small(monkeypatch):
    monkeypatch.setattr(_run, "BATCH_SECONDS", 1e-9)
    executor = Inline()
    balance(COIN, first, games=200, executor=executor)
    assert len(executor.calls) == 200


def test_the_batches_in_flight_are_bounded_and_grow_with_the_workers(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    monkeypatch.setattr(_run, "MOST_ROUNDS_IN_A_BATCH", 1)
    futures, in_flight = [], []

    class Watched(ThreadPoolExecutor):
        def submit(self, *arguments):
            in_flight.append(1 + sum(not future.done() for future in futures))
            futures.append(super().submit(*arguments))
            return futures[-1]

    def dozer(state, rng):
        time.sleep(0.002)
        return "a"

    with Watched(5) as executor:
        balance(COIN, dozer, games=150, executor=executor)
    assert 5 <= max(in_flight) <= 10


def test_a_run_leaves_no_file_and_needs_no_folder(threads, tmp_path, monkeypatch):
    for folder in (tmp_path, tmp_path / "missing"):
        monkeypatch.setattr(tempfile, "tempdir", str(folder))
        assert balance(COIN, first, games=9, executor=threads).games == 9
    assert not list(tmp_path.iterdir())
