"""Time two pieces of work in turns, so that the machine's moods touch both alike."""

import statistics
import time


def rate(work, seconds):
    """Call `work()`, which returns how many units it did, and give the units per CPU second."""
    units, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        units += work()
    return units / spent


def compare(title, ours, peer, *, target=None, rounds=41, seconds=0.06):
    """Print the median of our rate over the peer's, with the quartiles of the rounds."""
    ours(), peer()
    rates = [(rate(ours, seconds), rate(peer, seconds)) for _ in range(rounds)]
    low, median, high = statistics.quantiles(
        (our / their for our, their in rates), method="inclusive"
    )
    our, their = map(statistics.median, zip(*rates, strict=True))
    verdict = "" if target is None else f"  {'reaches' if median >= target else 'MISSES'} {target}x"
    print(
        f"{title:<52} {median:7.2f}x ({low:.2f} to {high:.2f})"
        f"  {our:>9,.0f}/s to {their:,.0f}/s{verdict}",
        flush=True,
    )
    return median
