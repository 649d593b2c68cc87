import first_player
import pytest

from boardrules.lab import balance
from tests.lab.toys import estimate
from tests.support import ROOT, run_python

pytestmark = pytest.mark.slow


def test_a_first_try_prints_four_shares_and_saves_the_plot(tmp_path):
    script, plot = ROOT / "examples" / "first_player.py", tmp_path / "opener.svg"
    lines = run_python(script, "--games", 2, "--workers", 1, "--plot", plot).splitlines()
    games = [line.split(",")[0].strip() for line in lines[-4:]]
    assert games == ["Gioco del 6", "Gioco del 6", "Tortuga", "Tortuga"]
    assert all(line.endswith("may be even") for line in lines[-4:])
    assert "Tortuga" in plot.read_text()


def test_the_default_number_of_games_gives_three_points_at_any_share():
    games = first_player.GAMES
    for wins in range(games + 1):
        share = estimate([(1, wins), (0, games - wins)])
        assert share.value - 0.03 <= share.low < share.high <= share.value + 0.03


@pytest.mark.parametrize(("name", "rules", "bot"), first_player.TRIALS)
def test_the_bots_play_different_games(name, rules, bot):
    report = balance(rules, bot, games=3, max_moves=8)
    assert len({report.replay(number) for number in range(3)}) == 3


@pytest.mark.parametrize(
    "arguments", ["--games 0", "--workers x", "--plot opener.doc", "--plot no/such/folder.png"]
)
def test_a_bad_option_is_refused_before_any_game(arguments, capsys):
    with pytest.raises(SystemExit):
        first_player.main(arguments.split())
    shown = capsys.readouterr()
    assert (shown.out, arguments.split()[0] in shown.err.splitlines()[-1]) == ("", True)
