"""The ways in which a report can mislead, and what to do about each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

import attrs

from boardrules.core._games import house_rule_names, outdated_by
from boardrules.lab import measures
from boardrules.lab._experiment import Summary, Tally
from boardrules.lab._text import counted, listed, name_of

if TYPE_CHECKING:
    from boardrules.lab._report import Entry, Results

_MOST_CUT_OFF = 0.1
_LEAST_GAMES_TO_REPEAT = 5
_ENOUGH_DIFFERENT = 100
_TIMES_AS_OFTEN_AS_AT_RANDOM = 4
_EVALUATING_MEASURES = (measures.comeback, measures.decided_at, measures.lead_changes)


@attrs.frozen
class Caution:
    """One way in which a report may mislead.

    | Code | When |
    |---|---|
    | `repeated_games` | the bots played the same few games again and again |
    | `idle_rule` | a house rule changed nothing in any game, of the first 1,000 |
    | `blind_evaluation` | a bot or a measure used an evaluation that ignores a house rule's goal |
    | `no_evaluation` | a search stopped short of the end, in a game that has no evaluation |
    | `cut_off` | a limit stopped more than a tenth of the games |

    Attributes:
        code: A stable word for the kind of caution.
        message: What happened, and what to do about it.

    Examples:
        >>> from boardrules.bots import Random
        >>> from boardrules.games import tortuga
        >>> from boardrules.lab import balance
        >>> report = balance(tortuga.Rules(move_limit=20), Random(), games=20)
        >>> [caution.code for caution in report.cautions]
        ['cut_off']
    """

    code: Literal["repeated_games", "idle_rule", "blind_evaluation", "no_evaluation", "cut_off"]
    message: str

    def __str__(self) -> str:
        return self.message


def cautions_about(entries: "Sequence[Entry]") -> tuple[Caution, ...]:
    """Judge the experiments of one run. What holds for several is said once, with their names."""
    samples: dict[int, list[Summary]] = defaultdict(list)  # A rule may act for only some bots.
    for results, *_ in entries:
        samples[id(results.rules)] += results._tally.sample
    found: dict[tuple[str, str], tuple[Caution, dict[str, None]]] = {}
    for results, name, *_ in entries:
        idle = _idle(results.rules, samples[id(results.rules)])
        for subject, caution in (*_about_play(results), *_blind(results), *idle):
            place = "" if caution.code == "idle_rule" and len(samples) == 1 else name
            found.setdefault((caution.code, subject), (caution, {}))[1][place] = None
    return tuple(_placed(caution, *names) for caution, names in found.values())


def _placed(caution: Caution, name: str, *others: str) -> Caution:
    more = f" The same holds for {listed(others)}." if others else ""
    return Caution(caution.code, f"For {name}: {caution.message}{more}") if name else caution


def _about_play(results: "Results[Any]") -> Iterator[tuple[str, Caution]]:
    """Yield each caution with its subject, which tells it from others of its kind."""
    for tally in filter(repeats, results._tally.seatings or [results._tally]):
        different = counted(len({game.checksum for game in tally.sample}), "different game")
        opening = results._experiment.seatings[0].opening_moves
        message = (
            f"Only {different} came up in {len(tally.sample):,}, so the shares describe a few "
            f"lines of play and not the game. Pass opening_moves={opening + 4} to vary them, at "
            "the cost of any edge in those moves."
        )
        yield "", Caution("repeated_games", message)
    if cuts_off(results):
        message = (
            f"A limit cut off {results.cut_off:,} of {counted(results.games, 'game')}, so the "
            "shares describe only the short ones. Raise max_moves or the rules' own limit. If the "
            "limit is part of the design, ask for the shares with include_cut_off=True."
        )
        yield "", Caution("cut_off", message)
    for bot in _guessing(results, "no_evaluation"):
        message = (
            f"{bot} stopped short of the end in a game that has no evaluate(), so most of its "
            "moves may be no better than random ones. Use MCTS(learn=True), or write evaluate()."
        )
        yield bot, Caution("no_evaluation", message)


def cuts_off(results: "Results[Any]") -> bool:
    """Tell whether the shares leave out so many games that they describe only the short ones."""
    return results._left_out > _MOST_CUT_OFF * results.games


def repeats(tally: Tally) -> bool:
    """Tell whether the bots kept to a few games, where the game itself offers many more."""
    games = len(tally.sample)
    # The chance that two games are the same, but for repeats that random play would have too.
    alike = sum(
        times * times if times > _TIMES_AS_OFTEN_AS_AT_RANDOM * games * odds else times
        for (_, odds), times in Counter((game.checksum, game.odds) for game in tally.sample).items()
    )
    return games >= _LEAST_GAMES_TO_REPEAT and games**2 / alike <= min(games / 2, _ENOUGH_DIFFERENT)


def _blind(results: "Results[Any]") -> Iterator[tuple[str, Caution]]:
    pairs = results._experiment.measures
    measured = [f"the measure {name!r}" for name, each in pairs if each in _EVALUATING_MEASURES]
    for member, users in (
        ("evaluate", [*_guessing(results, "evaluation"), *measured]),
        ("ordered_moves", _guessing(results, "order")),
    ):
        if users and (outdating := listed(outdated_by(results.rules, member))):
            message = (
                f"The game's {member}() takes no account of what wins under {outdating}, and it "
                f"misleads {listed(users)}. Give the house rule its own {member} hook, or use "
                "MCTS(learn=True), which needs none. If the rule does not change what wins, give "
                "it changes_goal = False."
            )
            yield outdating, Caution("blind_evaluation", message)


def _idle(rules: Any, games: Sequence[Summary]) -> Iterator[tuple[str, Caution]]:
    for name in house_rule_names(rules) if games else ():
        if all(name in game.idle for game in games):
            message = (
                f"{name} changed nothing in {counted(len(games), 'game')}, so they say nothing "
                "about it. Check that it can act under these options: testing.first_difference "
                "looks for a game in which it does."
            )
            yield name, Caution("idle_rule", message)


def _guessing(results: "Results[Any]", kind: str) -> list[str]:
    """Name the bots whose choices rested on this kind of guess."""
    sides = sorted(side for side, guess in results._tally.guesses if guess == kind)
    return list(dict.fromkeys(name_of(results.bots[side]) for side in sides))
