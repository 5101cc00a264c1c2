"""The referee beside a second one, which plays random twists with real cards and logic of its own."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from companion.referee import Chance, PickUp, Play, ThrowIn, Twist, judge, new_table
from tests.support.random_rules import random_rules, random_twist
from tests.support.real_round import NOTHING, OWN_RANK
from tests.support.real_table import RealTable

ROUNDS = 120
MOVES = 100


def twisted_table(seed):
    rng = Random(seed)
    rules, players = random_rules(rng)
    twists = [random_twist(rng) for _ in range(rng.choice([1, 3, 6, 12, 20]))]
    # A twist with conditions seldom holds for one rank, so half of them are about any.
    twists = [one._replace(cards=()) if has_conditions(one) and rng.random() < 0.5 else one for one in twists]
    if rules.throw_in and rng.random() < 0.5:
        # A throw-in changes what becomes of the pile only under a twist that counts the cards.
        twists[-1] = Twist(together=2, pile=rng.choice(["burns", "self", "next", "chosen"]))
    return RealTable(rules.changed(twists=tuple(twists)), players, rng, whimsy=rng.choice([0, 0.2, 1]))


def has_conditions(twist):
    return any((twist.together, twist.alike, twist.on, twist.last, twist.players, twist.called))


def really(real, made):
    return {
        "verdict": "failed" if made.failed else "ok",
        "burn": made.burn,
        "fate": made.fate,
        "pile": tuple(real.pile),
        "turn": None if real.over else real.turn,
        "clockwise": real.step == 1,
        "draw": len(real.stock),
        "counts": [real.counts(seat) for seat in range(len(real.hands))],
        "out": tuple(real.out),
    }


def as_ruled(entry, ruling):
    table = ruling.table
    fate = "self" if ruling.verdict == "failed" else "burns" if ruling.burn else ruling.gift or "stays"
    return {
        "verdict": ruling.verdict,
        "burn": ruling.burn,
        "fate": fate if isinstance(entry, Play | Chance | ThrowIn) else None,
        "pile": tuple(table.pile),
        "turn": table.next,
        "clockwise": table.clockwise,
        "draw": table.draw,
        "counts": [holding.counts for holding in table.holdings],
        "out": tuple(table.out),
    }


@cache
def played(seed, most=MOVES):
    """A round's rules, its number of players, who began, and each entry with what really came of it."""
    real = twisted_table(seed)
    starter = real.turn
    return real.rules, len(real.hands), starter, [(one.entry, really(real, one)) for one in real.moves(most)]


def refereed(rules, players, starter, moves):
    table = new_table(rules, players)._replace(turn=starter)
    for entry, truth in moves:
        ruling = judge(table, entry)
        yield table, entry, ruling, truth
        table = ruling.table


def test_the_two_referees_agree_on_every_move():
    seen = Counter()
    for seed in range(ROUNDS):
        cards = played(seed)[0].cards_for(played(seed)[1])
        for before, entry, ruling, truth in refereed(*played(seed)):
            assert as_ruled(entry, ruling) == truth, (seed, entry, ruling.reason)
            table = ruling.table
            held = sum(sum(one.counts) for one in table.holdings) + table.draw + len(table.pile)
            assert table.left or held + len(table.burned) == cards, (seed, entry)
            kind = type(entry)
            seen.update([(kind, truth["fate"]), (kind, ruling.burn or ruling.reason)])
            seen[kind, "called"] += bool(truth["fate"] and entry.called)
            seen[kind, "on nothing"] += not before.pile
            seen[kind, "out of turn"] += kind is Play and entry.seat != before.turn and not before.rules.snap
    rare = [
        *((kind, what) for kind in (Play, Chance, ThrowIn) for what in ("self", "next", "chosen", "twist")),
        (Play, "called"),
        (Chance, "called"),
        (Play, "out of turn"),
        (PickUp, "on nothing"),
    ]
    assert [one for one in rare if not seen[one]] == []


KINDS = [
    *(("fits", answer) for answer in ("yes", "no", "anyone")),
    *(("pile", answer) for answer in ("burns", "stays", "self", "next", "chosen")),
    *(("follow", answer) for answer in ("any", "up", "down")),
    *(("turn", answer) for answer in ("same", "next", "skip", "reverse", "chosen")),
    *(("start", 8), ("start", "beneath"), ("gift", "all")),
    *(("together", 2), ("alike", 3), ("on", NOTHING), ("on", OWN_RANK)),
    *(("last", True), ("players", 2)),
]


@pytest.mark.parametrize(("field", "value"), KINDS)
def test_every_kind_of_twist_decided_some_move(field, value):
    """A referee that is not told of the twists of one kind disagrees with the real cards."""

    def is_of_the_kind(twist):
        return value in twist.on if field == "on" else getattr(twist, field) == value

    def missed(rules, *rest):
        others = tuple(twist for twist in rules.twists if not is_of_the_kind(twist))
        if others == rules.twists:
            return False
        for _, entry, ruling, truth in refereed(rules.changed(twists=others), *rest):
            if as_ruled(entry, ruling) != truth:
                # A call that has lost its twist is refused, whether or not the twist did anything.
                return ruling.reason != "not_allowed"
        return False

    assert any(missed(*played(seed)) for seed in range(ROUNDS))


def test_a_call_decided_some_move():
    def missed(rules, players, starter, moves):
        silent = [(replace(entry, called="") if truth["fate"] else entry, truth) for entry, truth in moves]
        rulings = refereed(rules, players, starter, silent)
        return any(as_ruled(entry, ruling) != truth for _, entry, ruling, truth in rulings)

    assert any(missed(*played(seed)) for seed in range(ROUNDS))
