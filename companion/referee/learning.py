"""Finding the rule that would have made the referee right, from what the table says really happens."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from companion.referee import candidates
from companion.referee.amending import RuleChange, amended, updates
from companion.referee.candidates import Candidate
from companion.referee.cards import UNSEEN
from companion.referee.effects import FIT, FOLLOW, KINDS, TURN, EffectKind, check_playable
from companion.referee.entries import Entry, Laid, Move, Play, PlayAnyway, ThrowIn
from companion.referee.fit import as_laid, facing, see_through
from companion.referee.judge import Ruled, judge, rule_on
from companion.referee.problems import RulesError
from companion.referee.rules import Rules
from companion.referee.rulings import Ruling
from companion.referee.table import Table
from companion.referee.twists import PileFate

OFFERS = 3
_CONTRADICTS, _EXPLAINS, _SIDE_EFFECT, _NOTICED_LATE = 2.0, 1.5, 1.5, 0.9
_FAR_FETCHED = 4.7
# So many earlier plays are enough to rank a rule by, and keep a search quick in a long round.
_MOST_EVIDENCE, _MOST_EXPLAINED = 12, 2


@dataclass(frozen=True, slots=True)
class NextUp:
    """Who really plays next. None if the player who laid says who."""

    seat: int | None


Claim = Literal["stands", "can_be_tried", "forbidden", "starts_anew"] | PileFate | NextUp


class Dispute(NamedTuple):
    """The table's `claim` about the last of `entries`, which are ruled again from `table`.

    `earlier` is how many of the entries belong to the turns before. The rest were `assumed` to be that
    seat's, only because it had the turn. With `option`, only that is tried.
    """

    table: Table
    entries: tuple[Entry, ...]
    claim: Claim
    earlier: int = 0
    assumed: int | None = None
    option: str = ""


class Settlement(NamedTuple):
    """Changes that settle a dispute, and its entries as they then stand, with any call that they need."""

    changes: tuple[RuleChange, ...]
    dispute: Dispute
    entries: tuple[Entry, ...]
    ruling: Ruling

    @property
    def outcome(self) -> object:
        return self.entries[-1], _what_players_see(self.ruling)


def likeliest_rules(
    disputes: Sequence[Dispute], history: Sequence[Ruled], worded: Callable[[tuple[RuleChange, ...]], str]
) -> dict[str, Settlement]:
    """The rules that give what the table said, by their words, the best first. No two are `worded` alike.

    `disputes` are readings of one complaint, and `history` is the round before them.
    """
    rules = disputes[0].table.rules
    overruled = _overruled(rules, history)
    tried = [(one, about) for about in disputes for one in _candidates(about) if one.cost < _FAR_FETCHED]
    found: dict[tuple[RuleChange, ...], Settlement] = {}
    best: list[tuple[float, str, Settlement]] = []
    contradicted: list[bool] = []
    for (cost, rank, changes, call, adds_to), dispute in sorted(tried, key=lambda one: one[0].cost):
        if len(best) == OFFERS and cost - _EXPLAINS * min(len(overruled), _MOST_EXPLAINED) >= best[-1][0]:
            break
        # A colour needs a plainer rule to have been found, and the round to have contradicted every such.
        needless = call in candidates.COLOURS and not (contradicted and all(contradicted))
        if changes in found or needless or (adds_to and adds_to not in found):
            continue
        if (settled := settle(dispute, changes, call)) is None or not _can_be_agreed(dispute.table, changes):
            continue
        trial = settled.ruling.table.rules
        against = _contradictions(dispute, trial, rank, history)
        explained = sum(not judge(before._replace(rules=trial), play).refusal for before, play in overruled)
        cost += _side_effects(dispute, settled.ruling)
        if cost <= candidates.PLAIN:
            contradicted.append(against > 0)
        cost += _CONTRADICTS * against - _EXPLAINS * min(explained, _MOST_EXPLAINED)
        found[changes], words = settled, worded(changes)
        if words not in (one[1] for one in best):
            best = sorted([*best, (cost, words, settled)], key=lambda one: one[0])[:OFFERS]
    return {words: settled for _, words, settled in best}


def settle(dispute: Dispute, changes: tuple[RuleChange, ...], call: str = "") -> Settlement | None:
    """The dispute played again by changed rules, if it then goes as the table said.

    The first cards in it are laid with the `call`.
    """
    rules = dispute.table.rules.model_copy(update=updates(dispute.table.rules, changes))
    ruling, entries, seat = Ruling(dispute.table._replace(rules=rules, open_play=None)), list[Entry](), None
    for place, entry in enumerate(dispute.entries):
        # Nobody was asked who took the pile from an earlier play, and that is not guessed.
        if ruling.refusal or (ruling.gift == "chosen" and getattr(entries[-1], "to", 0) is None):
            return None
        seat = ruling.table.turn if place == dispute.earlier > 0 else seat
        if isinstance(entry, Move) and entry.seat == dispute.assumed and seat is not None:
            entry = replace(entry, seat=seat)
        if isinstance(entry, Laid) and call:
            entry, call = replace(entry, called=call), ""
        ruling = judge(ruling.table, entry)
        entries.append(entry)
    return Settlement(changes, dispute, tuple(entries), ruling) if agrees(ruling, dispute.claim) else None


def ranks_at_issue(dispute: Dispute) -> list[int]:
    """The cards that were laid, and those on the pile down to the card to beat."""
    ranks = [card.rank for one in dispute.entries if isinstance(one, Laid) for card in one.cards][::-1]
    for card in reversed(dispute.table.pile):
        ranks.append(card.rank)
        if not see_through(dispute.table.rules, card):
            break
    return [rank for rank in dict.fromkeys(ranks) if rank != UNSEEN.rank]


def _candidates(dispute: Dispute) -> Iterator[Candidate]:
    table, entries, claim, earlier, _, option = dispute
    rules, options = table.rules, candidates.option_changes(table.rules)
    if option:
        yield from (one for one in options if getattr(one.changes[0], "option", "") == option)
        return
    if earlier:
        yield from _about_the_play_before(dispute)
        return
    yield from options
    for rank in ranks_at_issue(dispute):
        yield from candidates.power_changes(rules, rank, KINDS)
    if claim in ("stands", "forbidden", "self"):
        for cards, play in reversed(table.plays):
            yield from candidates.twists_for(rules, play, FOLLOW)
            if not all(see_through(rules, card) for card in cards):
                break
        if claim != "stands" or not isinstance(entries[-1], Laid):
            yield from candidates.only_some_go_on(rules, facing(table, None).top)
    yield from _about_the_first_play(dispute, _kinds(claim, table, entries[0]))


def _about_the_play_before(dispute: Dispute) -> Iterator[Candidate]:
    """Rules by which the play before would have left another pile, or another player on turn."""
    rules, late = dispute.table.rules, 0 if dispute.claim in ("stands", "starts_anew") else _NOTICED_LATE
    kinds: tuple[EffectKind, ...] = (*FOLLOW, *TURN, "burns", "next")
    found = [*candidates.option_changes(rules), *_about_the_first_play(dispute, kinds)]
    for rank in ranks_at_issue(dispute._replace(entries=dispute.entries[: dispute.earlier]))[:1]:
        found += candidates.power_changes(rules, rank, (*TURN, "burns"))
    for one in found:
        change = one.changes[0]
        moves_the_pile = getattr(change, "pile", None) or getattr(change, "option", "") == "burn"
        # What a card does to the pile is seldom overlooked, unless it takes counting cards.
        unlikely = _NOTICED_LATE if moves_the_pile and one.about else 0
        yield one._replace(cost=one.cost + late + unlikely)


def _about_the_first_play(dispute: Dispute, kinds: tuple[EffectKind, ...]) -> Iterator[Candidate]:
    table, entries = dispute.table, dispute.entries
    laid = next((one for one in entries if isinstance(one, Laid)), None)
    if laid is None or UNSEEN in laid.cards or isinstance(laid, ThrowIn):
        return
    place = entries.index(laid)
    faced = facing(rule_on(table, entries[: place + 1])[-1].before, laid.seat)
    thrown = (card for one in entries[place + 1 :][:1] if isinstance(one, ThrowIn) for card in one.cards)
    describe = faced.describe_fit if set(kinds) <= set(FIT) else faced.describe
    play = describe((*as_laid(table.rules, laid.cards), *thrown), laid.called)
    yield from candidates.twists_for(table.rules, play, kinds)
    yield from candidates.twists_with_a_call(play.rank, () if laid.called else kinds)


def _kinds(claim: Claim, table: Table, first: Entry) -> tuple[EffectKind, ...]:
    """The kinds of effect that could make a claim true."""
    match claim:
        case NextUp():
            return TURN
        case "stands" | "can_be_tried":
            out_of_turn = isinstance(first, Play) and table.turn not in (None, first.seat)
            return ("anyone" if out_of_turn else "fits",)
        case "forbidden":
            return ("barred",)
        case "starts_anew":
            return ()
        case "self":
            # A blind card that does not fit is picked up too.
            return "self", "barred"
        case _:
            return (claim,)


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
        case "starts_anew":
            return len(ruling.table.plays) == 1
        case _:
            return pile_fate(ruling) == claim


def pile_fate(ruling: Ruling) -> PileFate:
    """What a play that was not refused did to the pile."""
    return "self" if ruling.verdict == "failed" else "burns" if ruling.burn else ruling.gift or "stays"


def _can_be_agreed(table: Table, changes: tuple[RuleChange, ...]) -> bool:
    """Whether the changes can be made in mid-round, leave a game to play, and repeat no twist."""
    with suppress(RulesError):
        after = amended(table.rules, changes, counting=True)
        check_playable(after, table.rules)
        return len({*after.twists} - {*table.rules.twists}) >= len(after.twists) - len(table.rules.twists)
    return False


def _side_effects(dispute: Dispute, ruling: Ruling) -> float:
    """The cost of a rule that changes the pile, where the table has only objected to the turn."""
    if not isinstance(dispute.claim, NextUp):
        return 0
    as_it_was = rule_on(dispute.table, dispute.entries)[-1].ruling
    return 0 if pile_fate(as_it_was) == pile_fate(ruling) else _SIDE_EFFECT


def _overruled(rules: Rules, history: Sequence[Ruled]) -> list[tuple[Table, Play]]:
    """The plays that the table let pass, and that these rules would still refuse."""
    passed = (
        (before._replace(counting=False), Play(entry.seat, entry.cards, entry.called, entry.to))
        for before, entry, _ in history
        if isinstance(entry, PlayAnyway)
    )
    refused = [one for one in passed if judge(one[0]._replace(rules=rules), one[1]).refusal]
    return refused[-_MOST_EVIDENCE:]


def _contradictions(dispute: Dispute, trial: Rules, rank: int, history: Sequence[Ruled]) -> int:
    """How many of the round's plays would have gone otherwise, but for those that are ruled again."""
    rules, again = dispute.table.rules, {id(entry) for entry in dispute.entries}
    bearing = [
        one
        for one in history
        if isinstance(one.entry, Move)
        and id(one.entry) not in again
        and (not rank or any(card.rank == rank for card in (*one.entry.cards, *one.before.pile[-1:])))
    ]
    return sum(
        _what_players_see(judge(before._replace(rules=trial), entry)) != _what_players_see(ruling)
        and _what_players_see(judge(before._replace(rules=rules), entry)) == _what_players_see(ruling)
        for before, entry, ruling in bearing[-_MOST_EVIDENCE:]
    )


def _what_players_see(ruling: Ruling) -> object:
    return ruling.verdict, ruling.table.pile, ruling.table.turn, ruling.table.clockwise
