import re

import train_learner


def test_the_learner_comes_to_beat_random_play(capsys):
    train_learner.main(["--games", "4000", "--trials", "300"])
    counts = re.findall(r"won (\d+), drawn \d+, lost (\d+)", capsys.readouterr().out)
    (won_before, lost_before), (won, lost) = (map(int, pair) for pair in counts)
    assert won_before < 1.5 * lost_before
    assert won > 4 * lost
