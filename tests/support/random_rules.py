"""Random playable rules. The options come from `Rules`, so a new one is tried everywhere at once."""

from contextlib import suppress

from companion.referee import Rules, RulesError
from companion.referee.cards import RANKS
from companion.referee.rules import OPTIONS, RANK_OPTIONS, choices
from companion.referee.twists import ANSWERS, EMPTY, EVERY_RANK, SAME, Twist, checked_twist

# Tests that seat their own players seat at most so many.
_USUAL_TABLE = 4


def random_rules(rng):
    """Any playable rules, and a number of players to go with them."""
    players = rng.choice([2, 2, 3, 3, 4, 4, 5, 6, 8, 11])
    rules = Rules(reset=None, burn=None)
    for option in rng.sample(OPTIONS, len(OPTIONS)):
        with suppress(RulesError):
            changed = rules.changed(**{option: _random_value(rng, option, getattr(rules, option))})
            changed.check_players(max(players, _USUAL_TABLE))
            rules = changed
    return rules, players


def _random_value(rng, option, default):
    if option in RANK_OPTIONS:
        return tuple(rng.sample(RANKS, rng.choices([0, 1, 2, 3, 9], [30, 45, 15, 8, 2])[0]))
    values = choices(option)
    return default if len(values) > 3 and rng.random() < 0.2 else rng.choice(values)


def random_twist(rng):
    while True:
        when = {
            "together": rng.randint(2, 4),
            "alike": rng.randint(2, 4),
            "on": tuple(rng.sample((EMPTY, SAME, SAME, *EVERY_RANK), rng.randint(1, 3))),
            "last": True,
            "players": 2,
            "called": rng.choice(["red", "lav", "rød"]),
            "start": rng.choice(["beneath", 8]),
        }
        parts = {name: when[name] for name in rng.sample(sorted(when), rng.choice([0, 0, 1, 1, 2]))}
        parts |= {one: rng.choice(ANSWERS[one]) for one in rng.sample(sorted(ANSWERS), rng.choice([1, 1, 2]))}
        if parts.get("pile") in ("next", "chosen") and rng.random() < 0.5:
            parts["gift"] = "all"
        with suppress(RulesError):
            return checked_twist(
                Twist(tuple(rng.sample(EVERY_RANK, rng.choice([0, 1, 1, 1, 1, 2]))), **parts)
            )


def twisted(rules, rng):
    return rules.changed(twists=tuple(random_twist(rng) for _ in range(rng.randint(1, 5))))
