"""Conect-Go read straight from the manual, with sets and dicts and no thought for speed.

It takes nothing from the library but the values of the options, and `combat_odds`, which has its
own oracle. `Game.play` is a generator. It yields who is to move and their options, each notation
with its odds or `None`, and is sent the notation that was played.
"""

from collections import Counter
from fractions import Fraction
from itertools import product

from boardrules import CHANCE
from boardrules.games.conect_go import Fighter, combat_odds

SIDES = [(0, 1), (0, -1), (1, 0), (-1, 0)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
ROLLS = ["diagonal", "shown", "encounter", "attribute", "difficulty", "stake", "amount"]
KINDS = ["card", "cell", "capture", "swap", "difficulty", "turn"]


def around(cell, steps=SIDES + CORNERS):
    return {(cell[0] + x, cell[1] + y) for x, y in steps}


def groups(cells, steps=SIDES + CORNERS):
    left = set(cells)
    while left:
        group = [left.pop()]
        for cell in group:
            group += around(cell, steps) & left
            left -= around(cell, steps)
        yield set(group)


def weighted(values, weights):
    return {value: Fraction(n, sum(weights)) for value, n in zip(values, weights, strict=True)}


def word(value):
    return ("no", "yes")[value] if isinstance(value, bool) else str(value).replace(" ", "_")


class Game:
    def __init__(self, rules):
        self.rules, size, self.seats = rules, rules.size, range(rules.players)
        span = range(size)
        self.rows = [  # Rule 1.
            [(i, -1) for i in span],
            [(-1, i) for i in span],
            [(i, size) for i in span],
            [(size, i) for i in span],
        ]
        self.field = set(product(span, span))
        self.names = {(x, y): f"{chr(97 + x)}{y + 1}" for x, y in self.field}
        for side, row in zip(["south", "west", "north", "east"], self.rows, strict=True):
            self.names |= {cell: f"{side}{i}" for i, cell in enumerate(row, 1)}
        self.stock = Counter()
        while self.stock.total() <= len(self.names):  # Rule 3.
            self.stock.update(rules.deck.cards)
        self.owner, self.dead, self.cards = {}, set(), {}

        table, attributes = rules.plan_table, rules.deck.attributes
        kinds = weighted(KINDS, table.stake_weights)
        faces = {  # Rule 7.
            "diagonal": {True: table.diagonal, False: 1 - table.diagonal},
            "shown": {True: table.shown, False: 1 - table.shown},
            "encounter": {"combat": table.combat, "challenge": 1 - table.combat},
            "attribute": weighted(attributes, table.attribute_weights or [1] * len(attributes)),
            "difficulty": weighted(range(1, 11), table.difficulty_weights),
            "stake": {"none": 1 - table.stake} | {k: p * table.stake for k, p in kinds.items()},
            "amount": weighted([1, 2, 3], table.amount_weights),
        }
        self.table = {roll: {v: p for v, p in odds.items() if p} for roll, odds in faces.items()}
        totals = Counter([0])
        for _ in range(rules.dice.count):  # Rule 31.
            before, totals = totals, Counter()
            for total, face in product(before, range(1, rules.dice.sides + 1)):
                totals[total + face] += before[total]
        self.throws = weighted(totals, totals.values())

        cells = {name: cell for cell, name in self.names.items()}
        entries = {cells[entry.cell]: entry for entry in rules.plan.entries}  # Rule 8.
        self.remote = {cell for cell in entries if entries[cell].remote}
        self.contestable = {cell for cell in entries if entries[cell].contestable}
        self.planned = {c: rules.deck.card(e.card) for c, e in entries.items() if e.card}
        self.stock -= Counter(self.planned.values())
        self.plan = {cell: {} for cell in self.field}
        for cell, roll in product(self.field, ROLLS):
            if (value := getattr(entries.get(cell), roll, None)) is not None:
                self.plan[cell][roll] = value
            elif len(self.table[roll]) == 1:
                (self.plan[cell][roll],) = self.table[roll]
        self.seen = set(self.field) if rules.open_plan else set()  # Rule 28.
        self.handicaps, self.missing, self.passed, self.turns = [0] * rules.players, set(), set(), 0

    # The position

    def empty(self):
        return self.field - set(self.owner) - self.dead

    def cells_of(self, player):
        return {cell for cell, owner in self.owner.items() if owner == player}

    def touches(self, origin, target):
        closed = target in self.seen and self.plan[target].get("diagonal") is False
        return origin in around(target, SIDES if closed else SIDES + CORNERS)

    def attacks(self, player, origins):
        """Rule 10."""
        rivals = {c for c in self.contestable & set(self.cards) if self.owner.get(c) != player}
        targets = self.empty() | self.dead | rivals
        return {
            (origin, target)
            for origin in origins
            for target in targets & (around(origin) | self.remote)
            if target in self.remote or self.touches(origin, target)
        }

    def edge(self, seat):
        return {cell for base in self.rows[seat % 4] for cell in around(base, SIDES)} & self.field

    def relocations(self, player):
        """Rule 23."""
        home, far = self.edge(player), self.edge(player + 2)
        return {
            (origin, target)
            for territory in groups(self.cells_of(player) & self.field)
            if self.rules.bridges
            and any(chain & home and chain & far for chain in groups(territory, SIDES))
            for origin in territory & set(self.cards)
            for target in set(self.rows[(player + 2) % 4]) - set(self.cards)
        }

    def could_attack(self, player):
        origins = self.cells_of(player) & set(self.cards)
        origins |= {target for _, target in self.relocations(player)}
        return {target for _, target in self.attacks(player, origins)}

    def is_shut_in(self, territory):
        empty = self.empty()
        return not any(self.touches(own, cell) for own in territory for cell in around(own) & empty)

    def is_surrounded(self, player):
        """Rules 22 and 29."""
        shut_in = map(self.is_shut_in, groups(self.cells_of(player) & self.field))
        return not self.could_attack(player) & self.empty() or (
            self.rules.surrounded_per == "territory" and any(shut_in)
        )

    def scores(self):
        """Rules 24 and 27."""
        points, free, cut_off = [0 for _ in self.seats], {}, []
        for player in self.seats:
            far_cards = self.cells_of(player) & set(self.rows[(player + 2) % 4])
            safe = self.edge(player).union(*map(around, far_cards))
            for territory in groups(self.cells_of(player) & self.field):
                if self.rules.enclosure and not territory & safe and self.is_shut_in(territory):
                    cut_off.append((player, territory))
                else:
                    free |= dict.fromkeys(territory, player)
                    points[player] += len(territory)
        for player, territory in cut_off:
            rim = set().union(*map(around, territory))
            counts = Counter(free[cell] for cell in rim if cell in free)
            most = [rival for rival in counts if counts[rival] == max(counts.values())]
            points[most[0] if len(most) == 1 else player] += len(territory)
        return tuple(points)

    def ending(self):
        """Rules 25 and 26."""
        test = {"any": any, "all": all}
        if not any(map(self.could_attack, self.seats)):
            return "no_targets"
        if test[self.rules.end_when_surrounded](map(self.is_surrounded, self.seats)):
            return "surrounded"
        if test[self.rules.end_when_passed](seat in self.passed for seat in self.seats):
            return "passes"
        return "turn_limit" if self.turns == self.rules.turn_limit else None

    # Asking

    def chance(self, odds, prefix=""):
        options = {prefix + word(value): value for value in odds}
        return options[(yield CHANCE, {text: odds[value] for text, value in options.items()})]

    def draw(self):
        cards = {card.name: card for card in +self.stock}
        odds = weighted(cards, [self.stock[card] for card in cards.values()])
        card = cards[(yield from self.chance(odds, "draw:"))]
        self.stock[card] -= 1
        return card

    def choose(self, player, action, cells):
        options = {f"{action}:{self.names[cell]}": cell for cell in cells}
        return options[(yield player, dict.fromkeys(options))]

    # Playing

    def play(self):
        """Play to the end, and return the reason."""
        count = self.rules.base_cards or self.rules.size
        for player in self.seats:  # Rule 4.
            for cell in self.rows[player][(self.rules.size - count) // 2 :][:count]:
                self.cards[cell], self.owner[cell] = (yield from self.draw()), player
        player = 0
        while True:
            played = yield from self.turn(player)
            self.passed = self.passed | {player} if played == "pass" else set()
            self.turns += 1
            if reason := self.ending():
                return reason
            while played != "again":
                player = (player + 1) % len(self.seats)
                if player not in self.missing:
                    break
                self.missing.remove(player)

    def turn(self, player):
        """Rules 9 to 14."""
        while True:
            attacks = self.attacks(player, self.cells_of(player) & set(self.cards))
            options = {f"{self.names[a]}-{self.names[b]}": (a, b) for a, b in attacks}
            relocations = self.relocations(player)
            options |= {f"{self.names[a]}>{self.names[b]}": (a, b) for a, b in relocations}
            move = yield player, dict.fromkeys([*options, "pass"])
            if move == "pass":
                return move
            origin, target = options[move]
            if ">" in move:
                self.cards[target], self.owner[target] = self.cards.pop(origin), player
                return None
            entry = yield from self.roll(target)
            if target in self.remote or self.touches(origin, target):
                break
        if target not in self.cards:
            yield from self.turn_up(target)
            options = dict.fromkeys(["fight", "withdraw"])
            if entry["shown"] and (yield player, options) == "withdraw":
                return None
        cards = self.cards[origin], self.cards[target]
        if entry["encounter"] == "combat":
            won = yield from self.combat(*cards)
        else:
            won = yield from self.challenge(player, entry, *cards)
        if won:
            self.take(target, player)
            return (yield from self.prize(player, entry))
        if target not in self.owner:
            self.dead.add(target)
        return (yield from self.penalty(player, entry))

    def roll(self, cell):
        self.seen.add(cell)
        entry = self.plan[cell]
        for roll in ROLLS:
            idle = roll in ("attribute", "difficulty") and entry["encounter"] == "combat"
            if not (roll in entry or idle or (roll == "amount" and entry["stake"] != "difficulty")):
                entry[roll] = yield from self.chance(self.table[roll], f"{roll}:")
        return entry

    def turn_up(self, cell):
        self.cards[cell] = self.planned.pop(cell, None) or (yield from self.draw())

    def take(self, cell, player):
        self.owner[cell] = player
        self.dead.discard(cell)

    def at_once(self, odds):
        """Rule 19."""
        if odds in (0, 1):
            return bool(odds)
        return (yield from self.chance({"won": odds, "lost": 1 - odds})) == "won"

    def combat(self, *cards):
        """Rules 15 to 17."""
        rules, deck = self.rules, self.rules.deck
        values = [[c.values[deck.attributes.index(name)] for name in deck.combat] for c in cards]
        if rules.quick_encounters:
            names = "resistance_multiplier", "resistance_from", "dice"
            options = {name: getattr(rules, name) for name in names}
            return (yield from self.at_once(combat_odds(*(Fighter(*v) for v in values), **options)))
        power, body, agility = zip(*values, strict=True)
        source = body if rules.resistance_from == "body" else agility
        left = [rules.resistance_multiplier * value for value in source]
        wounds = [power[i] + max(self.throws) > body[1 - i] + agility[1 - i] for i in (0, 1)]
        if not all(wounds):
            return wounds[0]
        striker, other = 0, 1
        while left[striker] > 0:
            attack = power[striker] + (yield from self.chance(self.throws))
            left[other] -= max(0, attack - body[other] - agility[other])
            striker, other = other, striker
        return left[0] > 0

    def challenge(self, player, entry, *cards):
        """Rules 18 and 20."""
        own, other = (c.values[self.rules.deck.attributes.index(entry["attribute"])] for c in cards)
        bar = other + sorted([1, entry["difficulty"] + self.handicaps[player], 10])[1]
        self.handicaps[player] = 0
        if self.rules.quick_encounters:
            return (
                yield from self.at_once(sum(p for n, p in self.throws.items() if own + n > bar))
            )
        return own + (yield from self.chance(self.throws)) > bar

    def discard(self, cell):
        for place in self.cards, self.planned:
            if cell in place:
                self.stock[place.pop(cell)] += 1

    def swap(self, chooser):
        one = yield from self.choose(chooser, "swap", self.cards)
        other = yield from self.choose(chooser, "swap", set(self.cards) - {one})
        self.cards[one], self.cards[other] = self.cards[other], self.cards[one]

    def prize(self, player, entry):
        """Rules 20 and 30."""
        kind, unowned = entry["stake"], self.empty() | self.dead
        places = [cell for cell in self.rows[player] if self.owner.get(cell, player) == player]
        rivals = self.field - unowned - self.cells_of(player)
        spoils = unowned if self.rules.capture_prize == "unowned" else rivals
        if kind == "card" and places:
            card = yield from self.draw()
            self.discard(cell := (yield from self.choose(player, "place", places)))
            self.cards[cell], self.owner[cell] = card, player
        elif kind == "cell" and self.empty():
            self.discard(cell := (yield from self.choose(player, "claim", self.empty())))
            self.take(cell, player)
        elif kind == "capture" and spoils:
            self.take(cell := (yield from self.choose(player, "capture", spoils)), player)
            if cell in unowned and cell not in self.cards:
                yield from self.turn_up(cell)
        elif kind == "swap":
            yield from self.swap(player)
        elif kind == "difficulty":
            self.handicaps[player] -= entry["amount"]
        return "again" if kind == "turn" else None

    def penalty(self, player, entry):
        kind, opponent = entry["stake"], (player + 1) % len(self.seats)
        land, base = self.cells_of(player) & self.field, self.cells_of(player) - self.field
        if kind == "card" and base:
            self.discard(cell := (yield from self.choose(player, "discard", base)))
            del self.owner[cell]
        elif kind == "cell" and land:
            self.dead.add(cell := (yield from self.choose(player, "abandon", land)))
            del self.owner[cell]
        elif kind == "capture" and land:
            self.take((yield from self.choose(opponent, "capture", land)), opponent)
        elif kind == "swap":
            yield from self.swap(opponent)
        elif kind == "difficulty":
            self.handicaps[player] += entry["amount"]
        elif kind == "turn":
            self.missing.add(player)
