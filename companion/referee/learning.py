"""Finding the rule that would have made the referee right, from what the table says really happens."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from companion.referee.amending import RuleChange, SetOption, amended, updates
from companion.referee.candidates import (
    CallWords,
    Candidate,
    option_changes,
    power_changes,
    twists_for,
    twists_with_a_call,
)
from companion.referee.cards import UNSEEN
from companion.referee.entries import Entry, Laid, Move, Play, PlayAnyway, ThrowIn
from companion.referee.fit import as_laid, facing, is_set, see_through
from companion.referee.judge import Ruled, judge, rule_on
from companion.referee.problems import RulesError
from companion.referee.rules import Rules
from companion.referee.rulings import Ruling
from companion.referee.table import Table
from companion.referee.twists import PileFate, TurnFate, Twist

OFFERS = 3
_IN_ENGLISH = CallWords()
_CONTRADICTS, _EXPLAINS, _SIDE_EFFECT = 2.0, 1.5, 1.5
# So many earlier plays are enough to rank a rule by, and keep a search quick in a long round.
_MOST_EVIDENCE, _MOST_EXPLAINED = 12, 2
_FOLLOWS = (
    *(Twist(follow="any"), Twist(follow="down"), Twist(follow="up")),
    *(Twist(follow="down", start="beneath"), Twist(follow="up", start="beneath")),
)
_TURNS = tuple(Twist(turn=turn) for turn in get_args(TurnFate))
# A twist without conditions that says the same as a power, which is offered in its place.
_SAME_AS = {
    Twist(fits="yes"): "anytime",
    Twist(follow="down"): "low",
    Twist(pile="burns"): "burn",
    Twist(turn="same"): "again",
    Twist(turn="skip"): "skip",
    Twist(turn="reverse"): "reverse",
    Twist(turn="chosen"): "choose",
}


@dataclass(frozen=True, slots=True)
class NextUp:
    """Who really plays next. None if the player who laid says who."""

    seat: int | None


Claim = Literal["stands", "can_be_tried", "forbidden"] | PileFate | NextUp


class Dispute(NamedTuple):
    """The table's `claim` about the last of `entries`, which are ruled again from `table`.

    `earlier` is how many of the entries belong to the turns before. With `option`, only that is tried.
    """

    table: Table
    entries: tuple[Entry, ...]
    claim: Claim
    earlier: int = 0
    option: str = ""


class Lesson(NamedTuple):
    """Changes that settle a dispute, and its entries as they then stand, with any call that they need."""

    changes: tuple[RuleChange, ...]
    about: int
    dispute: Dispute
    entries: tuple[Entry, ...]


def lessons(
    disputes: Sequence[Dispute],
    history: Sequence[Ruled] = (),
    *,
    declined: Collection[tuple[RuleChange, ...]] = (),
    about: int | None = None,
    words: CallWords = _IN_ENGLISH,
    most: int = OFFERS,
) -> list[Lesson]:
    """The likeliest rules that give what the table said, the best first.

    `disputes` are readings of one complaint, and `history` is the round before them. With `about`, the
    rules are about that rank, or about none if it is 0.
    """
    rules = disputes[0].table.rules
    overruled = _overruled(rules, history)
    # A reading that begins before the latest change of rules would change other rules than these.
    disputes = [dispute for dispute in disputes if dispute.table.rules == rules]
    tried = [(*one, dispute) for dispute in disputes for one in _candidates(dispute, words)]
    found: dict[tuple[RuleChange, ...], tuple[float, Lesson]] = {}
    best: list[tuple[float, Lesson]] = []
    for (cost, rank, changes), entries, dispute in sorted(tried, key=lambda one: one[0].cost):
        if len(best) == most and cost - _EXPLAINS * min(len(overruled), _MOST_EXPLAINED) >= best[-1][0]:
            break
        if changes in found or changes in declined or about not in (None, rank):
            continue
        trial = rules.model_copy(update=updates(rules, changes))
        ruling = _ruling_by(trial, dispute, entries)
        if ruling is None or _said_already(changes[0], found, declined, rules) or not _valid(rules, changes):
            continue
        cost += _side_effects(dispute, ruling) + _evidence(rules, trial, rank, history, overruled)
        found[changes] = cost, Lesson(changes, rank, dispute, entries)
        best = sorted(found.values(), key=lambda one: one[0])[:most]
    return [lesson for _, lesson in best]


def ranks_at_issue(disputes: Sequence[Dispute]) -> list[int]:
    """The cards that were laid, and those on the pile down to the card to beat."""
    ranks = []
    for table, entries, *_ in disputes:
        ranks += [card.rank for one in reversed(entries) if isinstance(one, Laid) for card in one.cards]
        for card in reversed(table.pile):
            ranks.append(card.rank)
            if not see_through(table.rules, card):
                break
    return [rank for rank in dict.fromkeys(ranks) if rank != UNSEEN.rank]


def _candidates(dispute: Dispute, words: CallWords) -> Iterator[tuple[Candidate, tuple[Entry, ...]]]:
    table, entries, claim, earlier, option = dispute
    plain = list(option_changes(table.rules))
    if option:
        plain = [one for one in plain if getattr(one.changes[0], "option", "") == option]
        yield from ((one, entries) for one in plain)
        return
    plain += [one for rank in ranks_at_issue([dispute]) for one in power_changes(table.rules, rank)]
    if claim in ("stands", "forbidden", "self") and not earlier:
        for cards, occasion in reversed(table.plays):
            plain += twists_for(occasion, _FOLLOWS)
            if not all(see_through(table.rules, card) for card in cards):
                break
    yield from ((one, entries) for one in plain)

    places = [place for place, one in enumerate(entries) if isinstance(one, Laid) and UNSEEN not in one.cards]
    for place in places:
        laid = entries[place]
        assert isinstance(laid, Laid)
        if isinstance(laid, ThrowIn) or 0 < earlier <= place:
            continue
        before = rule_on(table, entries[:place])[-1].ruling.table if place else table
        cards = as_laid(table.rules, laid.cards)
        cards += tuple(
            card for one in entries[place + 1 :][:1] if isinstance(one, ThrowIn) for card in one.cards
        )
        if claim in ("stands", "forbidden") and not earlier and not is_set(cards):
            cards = cards[:1]
        effects = (
            (*_FOLLOWS, *_TURNS) if earlier else _effects(claim, in_turn=before.turn in (None, laid.seat))
        )
        occasion = facing(before, laid.seat).occasion(cards, laid.called)
        yield from ((one, entries) for one in twists_for(occasion, effects))
        for one in () if laid.called else twists_with_a_call(occasion.rank, effects, words):
            twist = one.changes[0]
            assert isinstance(twist, Twist)
            yield one, (*entries[:place], replace(laid, called=twist.called), *entries[place + 1 :])


def _effects(claim: Claim, *, in_turn: bool) -> tuple[Twist, ...]:
    match claim:
        case NextUp():
            return _TURNS
        case "stands" | "can_be_tried":
            return (Twist(fits="yes" if in_turn else "anyone"),)
        case "forbidden":
            return (Twist(fits="no"),)
        case "self":
            # A blind card that does not fit is picked up too.
            return Twist(pile="self"), Twist(fits="no")
        case _:
            return (Twist(pile=claim),)


def _ruling_by(rules: Rules, dispute: Dispute, entries: tuple[Entry, ...]) -> Ruling | None:
    """The last entry's ruling under these rules, if it is what the table said."""
    ruling = Ruling(dispute.table._replace(rules=rules, open_play=None))
    for entry in entries:
        if ruling.refusal:
            return None
        ruling = judge(ruling.table, entry)
    return ruling if agrees(ruling, dispute.claim) else None


def agrees(ruling: Ruling, claim: Claim) -> bool:
    """Whether a ruling is what the table said."""
    if ruling.refusal:
        return claim == "forbidden" and ruling.reason in ("too_low", "too_high", "twist")
    match claim:
        case NextUp(seat):
            return ruling.table.turn == seat
        case "stands":
            return ruling.verdict == "ok"
        case "can_be_tried":
            return True
        case _:
            return pile_fate(ruling) == claim


def pile_fate(ruling: Ruling) -> PileFate:
    """What a play that was not refused did to the pile."""
    return "self" if ruling.verdict == "failed" else "burns" if ruling.burn else ruling.gift or "stays"


def _valid(rules: Rules, changes: tuple[RuleChange, ...]) -> bool:
    try:
        amended(rules, changes)
    except RulesError:
        return False
    return True


def _said_already(
    change: RuleChange,
    found: Collection[tuple[RuleChange, ...]],
    declined: Collection[tuple[RuleChange, ...]],
    rules: Rules,
) -> bool:
    """Whether a twist only repeats what has been offered as a power."""
    if not isinstance(change, Twist):
        return False
    offered = [changes[0] for changes in (*found, *declined)]
    power = _SAME_AS.get(change._replace(cards=()))
    return any(
        isinstance(one, SetOption)
        and one.option == power
        and rules.model_copy(update={power: one.value}).has(power, change.cards[0])
        for one in offered
    )


def _side_effects(dispute: Dispute, ruling: Ruling) -> float:
    """A table that speaks of the turn has seen nothing wrong with the pile."""
    if not isinstance(dispute.claim, NextUp):
        return 0
    as_it_was = rule_on(dispute.table, dispute.entries)[-1].ruling
    return _SIDE_EFFECT * (pile_fate(as_it_was) != pile_fate(ruling))


def _overruled(rules: Rules, history: Sequence[Ruled]) -> list[tuple[Table, Play]]:
    """The plays that the table let pass, and that these rules would still refuse."""
    passed = (
        (before._replace(counting=False), Play(entry.seat, entry.cards, entry.called, entry.to))
        for before, entry, _ in history
        if isinstance(entry, PlayAnyway)
    )
    refused = [one for one in passed if judge(one[0]._replace(rules=rules), one[1]).refusal]
    return refused[-_MOST_EVIDENCE:]


def _evidence(
    rules: Rules, trial: Rules, rank: int, history: Sequence[Ruled], overruled: Sequence[tuple[Table, Play]]
) -> float:
    """What the round so far says against a rule, less what it says for it."""
    bearing = [
        one
        for one in history
        if isinstance(one.entry, Move)
        and (not rank or any(card.rank == rank for card in (*one.entry.cards, *one.before.pile[-1:])))
    ]
    against = 0
    for before, entry, ruling in bearing[-_MOST_EVIDENCE:]:
        seen = _seen(ruling)
        if _seen(judge(before._replace(rules=trial), entry)) != seen:
            against += _seen(judge(before._replace(rules=rules), entry)) == seen
    explained = sum(not judge(before._replace(rules=trial), play).refusal for before, play in overruled)
    return _CONTRADICTS * against - _EXPLAINS * min(explained, _MOST_EXPLAINED)


def _seen(ruling: Ruling) -> object:
    return ruling.verdict, ruling.table.pile, ruling.table.turn, ruling.table.clockwise
