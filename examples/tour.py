"""A tour of boardrules: three games played to the end, refused moves, a variant and exact odds."""

import random

import attrs

from boardrules import CHANCE, IllegalMove, replay
from boardrules.games import conect_go, six, tortuga

rng = random.Random(6)


def heading(text):
    print(f"\n== {text} ==\n")


def play_out(state):
    """Play at random to the end. This works for any game on the protocol."""
    moves = 0
    while state.outcome is None:
        if state.to_move is CHANCE:
            state = state.after(state.sample_chance(rng))
        else:
            state = state.after(rng.choice(state.legal_moves()))
            moves += 1
    return state, moves


def show_the_end(state):
    end, moves = play_out(state)
    print(f"\nAfter {moves} random moves more:\n\n{end}\n{end.outcome}")


def tour_six():
    heading("Gioco del 6, by fabpozzi")
    state = replay(six.Rules(width=9, height=9).start(), "e4 a1 a2 d5 f5 i1 i2 e6")
    print(f"Four marks in a diamond colour the cell inside:\n\n{state}\n")
    print("Why not e5?", state.why_illegal("e5"))
    show_the_end(state)


def tour_tortuga():
    heading("Tortuga, by Vincent Everaert")
    state = replay(tortuga.Rules().start(), "d2-d3 d6-d5 d3-d4")
    print(f"{state}\n")
    try:
        state.play("b5-a4")
    except IllegalMove as error:
        print("b5-a4 is refused:", error)
    print("The legal moves:", *map(state.format_move, state.legal_moves()))
    show_the_end(state)


def tour_a_variant():
    heading("A variant: what if captures were optional?")
    usual = tortuga.Rules()
    for rules in usual, attrs.evolve(usual, capture="optional"):
        lengths = [play_out(rules.start())[1] for _ in range(300)]
        print(f"{rules}: a random game lasts {sum(lengths) / len(lengths):.1f} moves")


def tour_conect_go():
    heading("Conect-Go, by Eduardo Rey")
    hero = conect_go.Fighter(power=7, body=4, agility=3)
    troll = conect_go.Fighter(power=6, body=5, agility=3)
    print(f"A combat needs no board:\n\n{conect_go.fight(conect_go.Combat(hero, troll), seed=7)}\n")
    print("A challenge of 5 against 5, at difficulty 7:", conect_go.challenge_odds(5, 5, 7))

    state = conect_go.Rules(size=5).start()
    while state.to_move is CHANCE:  # The deal.
        state = state.after(state.sample_chance(rng))
    print(f"\nOn a small field, after the deal:\n\n{state}\n")
    attacks = [move for move in state.legal_moves() if isinstance(move, conect_go.Attack)]
    best = max(attacks, key=state.attack_odds)
    print(f"The best attack, {state.format_move(best)}, wins {float(state.attack_odds(best)):.1%}")
    print("Why not south1-c3?", state.why_illegal("south1-c3"))
    show_the_end(state.play(best))


if __name__ == "__main__":
    tour_six()
    tour_tortuga()
    tour_a_variant()
    tour_conect_go()
