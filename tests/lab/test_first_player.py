import first_player
import pytest

from tests.support import ROOT, run_python

pytestmark = pytest.mark.slow


def test_a_first_try_assesses_the_three_games_and_saves_the_plot(tmp_path):
    script, plot = ROOT / "examples" / "first_player.py", tmp_path / "opener.svg"
    shown = run_python(script, "--scale", 0.002, "--workers", 1, "--plot", plot)
    for name in "Gioco del 6", "Tortuga", "Conect-Go":
        assert f"{name}\nThere is no verdict yet" in shown
        assert f"{name}: unsure" in plot.read_text()


@pytest.mark.parametrize(
    "arguments", ["--scale 0", "--workers x", "--plot opener.doc", "--plot no/such/folder.png"]
)
def test_a_bad_option_is_refused_before_any_game(arguments, capsys):
    with pytest.raises(SystemExit):
        first_player.main(arguments.split())
    shown = capsys.readouterr()
    assert (shown.out, arguments.split()[0] in shown.err.splitlines()[-1]) == ("", True)
