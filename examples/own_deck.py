"""Play Conect-Go with a table of raw statistics as the deck.

Run it with `python examples/own_deck.py`. The airships are invented.
"""

import random
import tempfile
from pathlib import Path

from boardrules import CHANCE
from boardrules.games.conect_go import Attack, Deck, Move, Pass, Rules, State
from boardrules.games.conect_go.encounters import combat_odds

# As a spreadsheet might save it: a title, ids, units, thousands marks and a blank.
AIRSHIPS = """\
Airships of the Northern Register,,,,,,,
,,,,,,,
#,Airship,Yard,Power (kW),Hull (t),Turning circle,Range (km),Price
1,Albatross,Highmoor,"3,200",118.5,910 m,"14,000","$5,400,000"
2,Bramble,Saltwick,240,9.2,160 m,900,"$210,000"
3,Cinder,Highmoor,"1,850",22,240 m,"2,100","$1,900,000"
4,Dowager,Eastfen,980,140,"1,250 m","9,500","$3,100,000"
5,Ember,Saltwick,"1,100",14.8,190 m,,"$880,000"
6,Foghorn,Eastfen,"2,400",96,780 m,"7,200","$2,750,000"
7,Gadfly,Saltwick,610,6.5,95 m,650,"$340,000"
8,Halcyon,Highmoor,"1,500",54,430 m,"11,800","$4,200,000"
9,Ironmonger,Eastfen,"4,100",131,"1,100 m","3,300","$3,600,000"
10,Jackdaw,Saltwick,760,31.5,310 m,"4,600","$720,000"
11,Kestrel,Highmoor,"2,750",40,270 m,"1,500","$2,300,000"
12,Lamplighter,Eastfen,430,67,560 m,"5,900","$990,000"
"""


def load(path: Path) -> Deck:
    """Rank each column onto 1 to 10. A tight turn makes an agile ship, and cheap is good."""
    return Deck.read(
        path,
        suit="Yard",
        scale=True,
        lower_is_better=["Turning circle", "Price"],
        missing="lowest",
        combat=["Power (kW)", "Hull (t)", "Turning circle"],
    )


def choose(state: State) -> Move:
    """Make the likeliest attack on an empty cell, or pass if there is none."""
    empty = state.empty()
    attacks = [m for m in state.legal_moves() if isinstance(m, Attack) and m.target in empty]
    if attacks:
        return max(attacks, key=state.attack_odds)
    return Pass() if state.phase == "turn" else state.ordered_moves()[0]


def play(deck: Deck, seed: int) -> State:
    """Play a game on a small board, to its end."""
    rng, state = random.Random(seed), Rules(deck=deck, size=5).start()
    while state.to_move is not None:
        state = state.play(state.sample_chance(rng) if state.to_move is CHANCE else choose(state))
    return state


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "airships.csv")
        path.write_text(AIRSHIPS, encoding="utf-8")
        deck = load(path)

    print(f"{'':12}", *deck.attributes, sep="  ")
    for card in deck.cards:
        pairs = zip(deck.attributes, card.values, strict=True)
        print(f"{card.name:12}", *(f"{value:{len(name)}}" for name, value in pairs), sep="  ")

    attacker, defender = deck.card("Cinder"), deck.card("Foghorn")
    odds = combat_odds(deck.fighter(attacker), deck.fighter(defender))
    print(f"\n{attacker.name} attacks {defender.name}, and wins {float(odds):.1%} of the time.\n")
    print(play(deck, seed=1))


if __name__ == "__main__":
    main()
