"""How often the referee is wrong about a table that plays by rules which it has not been told."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from statistics import mean

from benchmarks.figures import Figure
from companion.referee import Rules, RulesError
from companion.referee.cards import RANKS
from companion.referee.text.typed_rules import read_typed_rules
from tests.support.hidden_rules import Teachers
from tests.support.written_twists import WRITTEN

TABLES, ROUNDS = 104, 5
USUAL_RANKS = {
    "low": (7, 7, 7, 9, 5),
    "invisible": (3, 3, 8, 7),
    "skip": (8, 8, 4),
    "reverse": (11, 9, 4),
    "anytime": (7, 14),
    "again": (5, 13),
    "burn": (8,),
    "no_finish": (2, 10, 14),
}
OTHER_OPTIONS = {
    "after_burn": "next",
    "after_reset": "same",
    "after_pickup": "previous",
    "four_across_turns": False,
    "four_sees_through": True,
    "burn_restricted": True,
    "skip_stacks": False,
    "chance": True,
    "throw_in": True,
    "snap": True,
    "sequences": 3,
}


def hidden_rules(number: int, held_out: bool) -> Rules:
    """One written twist with what it rests on, and one to four more changes from Classic.

    Held out, powers go to any rank, and half of the tables have a second twist.
    """
    rng = Random(number + 10_000 * held_out)
    twist, rests_on, _ = WRITTEN[number % len(WRITTEN)]
    rules = read_typed_rules(f'{rests_on}, twist="{twist}"')
    if held_out and number % 2:
        second, rests_on, _ = rng.choice([one for one in WRITTEN if not one[1] and one[0] != twist])
        rules = rules.changed(twists=rules.twists + read_typed_rules(f'twist="{second}"').twists)
    for option in rng.sample([*USUAL_RANKS, *USUAL_RANKS, *OTHER_OPTIONS], rng.randint(1, 4)):
        with suppress(RulesError):
            if option in OTHER_OPTIONS:
                rules = rules.changed(**{option: OTHER_OPTIONS[option]})
            else:
                rank = rng.choice(RANKS if held_out else USUAL_RANKS[option])
                rules = rules.changed(**{option: (*rules.ranks(option), rank)})
    return rules


def evenings(held_out: bool, teach: bool, rounds: int = ROUNDS) -> list[Teachers]:
    tables = [
        Teachers(hidden_rules(number, held_out), 3 + number % 3, Random(number), teach)
        for number in range(TABLES)
    ]
    for table in tables:
        for _ in range(rounds):
            table.play_round()
    return tables


def measure() -> Iterator[Figure]:
    """The baseline of a round is the same tables' first, with nobody teaching the app."""
    for held_out in (False, True):
        tables = f"{TABLES} tables, {'held out' if held_out else 'tuned on'}"
        untaught = mean(table.evening.wrong[0] for table in evenings(held_out, teach=False, rounds=1))
        played = [table.evening for table in evenings(held_out, teach=True)]
        for name, rounds, limit in (
            ("round 1", [0], 3.5),
            ("round 2", [1], 0.5),
            ("rounds 3–5", [2, 3, 4], 0.25),
        ):
            wrong = mean(one.wrong[round] for one in played for round in rounds)
            yield Figure(
                f"Wrong rulings in {name}: {tables}", wrong, untaught, "a round", f"≤ {limit} a round"
            )
        hits = [hit for one in played for hit in one.hits]
        yield Figure(
            f"The true rule among the first three offers: {tables}",
            sum(hits),
            len(hits),
            "searches",
            "≥ 0.7×",
        )
