"""How often the referee is wrong about a table that plays by rules which it has not been told."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from statistics import mean

from benchmarks.figures import Figure
from companion.referee import RulesError
from companion.referee.cards import RANKS, rank_text
from companion.referee.text.typed_rules import read_typed_rules
from tests.support.hidden_rules import Evening, Teachers, by_rules
from tests.support.written_twists import WRITTEN

TABLES, ROUNDS = 105, 4
# The share of published rule sets that have each kind of rule, its usual ranks, and the forms that it takes.
KINDS = [
    (20 / 26, (7, 7, 7, 9), ("low={0}", "low={0}", "low={0}, low_equal=no", "low={0}, anytime={0}")),
    (0.6, (3, 3, 8, 5), ("invisible={0}",)),
    (0.6, (8, 8, 4), ("skip={0}",)),
    (0.4, (11, 9, 4), ("reverse={0}",)),
    (0.2, (14, 8), ("anytime={0}",)),
    (0.3, (2,), ("after_reset=same",)),
    (4 / 26, (3, 14, 13), ('twist="cards={others} on={0} fits=no"',)),
    (5 / 26, (3, 14, 6), ('twist="cards={0} pile=next gift=all"', 'twist="cards={0} pile=chosen gift=all"')),
    (1 / 26, (0,), ('twist="cards=any on=same fits=anyone"',)),
]
OTHER_OPTIONS = (
    *("after_burn=next", "after_pickup=previous", "four_across_turns=no", "burn_restricted=yes"),
    *("chance=yes", "throw_in=yes", "snap=yes", "sequences=3", "no_finish=2"),
)


def hidden_rules(number: int, held_out: bool) -> list[str]:
    """One written twist with what it rests on, one option, and the common kinds. Held out, on any rank."""
    rng = Random(number + 10_000 * held_out)
    twist, rests_on, *_ = WRITTEN[number % len(WRITTEN)]
    about = read_typed_rules(f'twist="{twist}"').twists[0].cards
    # What a twist rests on is part of the same rule only where it is about the same card.
    own = [
        one for one in rests_on.split(", ") if one.startswith("jokers") or one[-1:] in map(rank_text, about)
    ]
    rules = [one for one in rests_on.split(", ") if one and one not in own]
    rules += [", ".join([*own, f'twist="{twist}"']), rng.choice(OTHER_OPTIONS)]
    taken = {2, 10, *(about if len(about) == 1 else ()), *by_rules(*rules).ranks("skip")}
    for share, usual, forms in KINDS:
        rank = rng.choice(RANKS[1:] if held_out and usual[0] > 2 else usual)
        if rng.random() < share and (rank not in taken or rank == 2):
            allowed = rng.choice([(rank, 10), (rank, 2, 10), (rank,)])
            others = "+".join(rank_text(one) for one in (*RANKS, 15) if one not in allowed)
            rule = rng.choice(forms).format(rank_text(rank), others=others)
            with suppress(RulesError):
                by_rules(*rules, rule)
                rules, taken = [*dict.fromkeys([*rules, rule])], taken | {rank}
    return rules


def evenings(held_out: bool, rounds: int = ROUNDS, **habits: bool) -> list[Evening]:
    tables = [
        Teachers(hidden_rules(number, held_out), 3 + number % 3, Random(number), **habits)
        for number in range(TABLES)
    ]
    for table in tables * rounds:
        table.play_round()
    return [table.evening for table in tables]


def measure() -> Iterator[Figure]:
    """The baseline of a round is the same tables' first, with nobody teaching the app."""
    for held_out in (False, True):
        tables = f"{TABLES} tables, {'held out' if held_out else 'tuned on'}"
        untaught = mean(one.wrong[0] for one in evenings(held_out, rounds=1, teach=False))
        played, by_offers = evenings(held_out), evenings(held_out, pages=False)
        for round in range(ROUNDS):
            wrong = mean(one.wrong[round] for one in played)
            yield Figure(f"Wrong rulings in round {round + 1}: {tables}", wrong, untaught, "a round")
        true, hits = zip(*(hit for one in played for hit in one.hits), strict=True)
        yield Figure(
            f"The true rule among three offers: {tables}", sum(true), len(true), "searches", "≥ 0.8×"
        )
        yield Figure(f"The whole rule among three offers: {tables}", sum(hits), len(hits), "searches")
        lessons = sum(sum(one.wrong) for one in played)
        yield Figure(
            f"Taught on a card's page: {tables}", sum(one.pages for one in played), lessons, "lessons"
        )
        for name, some, goal in (("", played, "≥ 0.9×"), (", by offers alone", by_offers, "")):
            once = sum(one.wrong_only_once for one in some)
            yield Figure(f"Wrong at most once about each rule{name}: {tables}", once, TABLES, "tables", goal)
