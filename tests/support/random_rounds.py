"""Rounds under random rules: true ones with real cards, and ones full of nonsense."""

from functools import cache
from random import Random

from companion import referee
from companion.referee import Card, Play, Record, judge, new_table
from companion.referee.amending import DropTwist, SetOption
from tests.support.random_rules import random_rules, random_twist, twisted
from tests.support.real_table import JOKER, RealTable


@cache
def rules_for(seed):
    return random_rules(Random(seed))


def rounds(seeds):
    for seed in seeds:
        rng, (rules, players) = Random(seed), rules_for(seed)
        real = RealTable(rules, players, rng, whimsy=rng.choice([0.2, 1]))
        yield seed, real, new_table(rules, players)._replace(turn=real.turn)


def twisted_rounds(seeds):
    """Each position of a round with real cards, under a preset with random twists."""
    for seed in seeds:
        rng = Random(seed)
        real = RealTable(twisted(rng.choice([*referee.PRESETS.values()]), rng), 3, rng)
        table = new_table(real.rules, 3)._replace(turn=real.turn)
        for made in real.moves(40):
            yield seed, (table := after(table, made.entry))


def after(table, entry):
    return judge(table, entry).table


def random_entry(rng, players, table_cards):
    """Any entry at all, most of them nonsense."""
    seat, rank = rng.randrange(players), rng.randint(2, 14)
    pool = [Card(rank)] * 8 + [Card(rng.randint(2, 14)), Card(rank, True), Card(JOKER), Card(0)]
    cards = tuple(rng.choices(pool, k=rng.choice([1, 1, 1, 2, 3, 5])))
    moves = [
        *[Play(seat, cards)] * 6,
        Play(seat, cards, rng.choice(["red", "rød", ""]), rng.choice([None, rng.randrange(players)])),
        referee.Chance(seat, cards),
        referee.ThrowIn(seat, cards),
        referee.PickUp(seat, rng.choice([(), cards])),
    ]
    corrections = [
        referee.PickUpAnyway(seat),
        referee.Leaves(seat),
        referee.Holds(seat, rng.randrange(3), *(rng.randint(0, min(2, table_cards)) for _ in range(2))),
        referee.SetTurn(seat),
        referee.SetDirection(rng.random() < 0.5),
        referee.SetPile(rng.choice([(), cards])),
        referee.SetDraw(rng.randrange(3)),
        referee.Agreed(
            (rng.choice([random_twist(rng), DropTwist(1), SetOption("low", rank), SetOption("hand", 2)]),)
        ),
    ]
    stoppers = [
        referee.PlayAnyway(seat, cards),
        referee.Out(seat),
        referee.BackIn(seat),
        referee.StopCounting(),
    ]
    return rng.choice(rng.choices([moves, corrections, stoppers], [30, 10, 1])[0])


@cache
def nonsense():
    records = []
    for seed in range(150):
        rng, (rules, players) = Random(seed), rules_for(seed)
        rules = twisted(rules, rng) if seed % 2 else rules
        entries = tuple(random_entry(rng, players, rules.table_cards) for _ in range(80))
        records.append(Record(tuple("ABCDEFGHIJK"[:players]), rules, rng.randrange(players), entries))
    return records
