"""The changes of the rules that could bear on a play, each with how unlikely it is to be meant."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from companion.referee.amending import FIXED_AT_THE_DEAL, DropTwist, RuleChange, SetOption
from companion.referee.cards import ACE, JACK, JOKER_RANK, KING, QUEEN
from companion.referee.effects import ALWAYS, POWER_EFFECTS, EffectKind, PlayFacts, effects_of
from companion.referee.rules import OPTIONS, RANK_OPTIONS, Rules, choices, conflict_between, plainest_ranks
from companion.referee.twists import EMPTY, EVERY_RANK, SAME, Twist


class Candidate(NamedTuple):
    """Changes that may be what a table means. The least `cost` is the likeliest.

    `about` is the rank that a player would say the rule is about, or 0. With a `call`, the play is taken
    to have been made with it. One that says two things `adds_to` the first, and is offered only beside it.
    """

    cost: float
    about: int
    changes: tuple[RuleChange, ...]
    call: str = ""
    adds_to: tuple[RuleChange, ...] = ()


class Offering(NamedTuple):
    """How a table gets an effect: as one of a twist's `answers`, or as a `power`.

    The power has a `cost`, which is less on the ranks that published rules `usually` give it.
    """

    answers: tuple[Twist, ...] = ()
    power: str = ""
    cost: float = 0
    usually: tuple[int, ...] = ()


def offering(kind: EffectKind) -> Offering:
    """The twists and the power through which a table can get this kind of effect."""
    match kind:
        case "fits":
            return Offering((Twist(fits="yes"),), "anytime", 1.4, (7, 8, 3, ACE))
        case "barred":
            return Offering((Twist(fits="no"),))
        case "anyone":
            return Offering((Twist(fits=kind),))
        case "from_above":
            return Offering((), "from_above", 2.4, (7,))
        case "burns":
            return Offering((Twist(pile=kind),), "burn", 1.6, (10, 8, ACE))
        case "stays":
            return Offering((Twist(pile=kind),))
        case "self":
            return Offering((Twist(pile=kind),), "no_finish", 1.2, (2, 10, ACE))
        case "next" | "chosen":
            return Offering((Twist(pile=kind, gift="all"), Twist(pile=kind)))
        case "any":
            return Offering((Twist(follow=kind),), "reset", 1.6, (2, 5))
        case "up":
            return Offering((Twist(follow=kind), Twist(follow=kind, start="beneath")))
        case "down":
            return Offering((Twist(follow=kind), Twist(follow=kind, start="beneath")), "low", 1.2, (7, 9, 5))
        case "through":
            return Offering((), "invisible", 1.2, (3, 8, 5, 7))
        case "again":
            return Offering((Twist(turn="same"),), "again", 1.6, (2, 5, KING))
        case "pass":
            return Offering((Twist(turn="next"),))
        case "skip":
            return Offering((Twist(turn=kind),), "skip", 1.2, (8, 4, JACK))
        case "reverse":
            return Offering((Twist(turn=kind),), "reverse", 1.3, (JACK, 9, 8, 4, 7, QUEEN))
        case "choose":
            return Offering((Twist(turn="chosen"),), "choose", 2.0, (ACE,))


PLAIN = 2.6
"""No rule that costs more is a plain explanation. A colour costs just more, and so is tried after them."""
COLOURS = ("red", "black")
_OPTION, _LOSING_A_POWER, _TAKING_BACK, _TWIST = 1.0, 1.5, 2.0, 2.2
_CONDITIONS = {"on": 0.9, "together": 0.5, "alike": 0.9, "last": 0.5, "players": 0.5, "called": 0.5}
_USUAL_TWISTS = {
    Twist(alike=3, pile="burns"): 0.3,
    Twist(on=(SAME,), fits="anyone"): 1.1,
    Twist(together=4, fits="yes"): 0.9,
    Twist(together=3, pile="burns"): 1.4,
    Twist(alike=4, last=True, pile="self"): 1.4,
    Twist((7,), follow="down", start="beneath"): 1.1,
    Twist((8,), on=(8,), fits="anyone"): 1.3,
}
# What else is often true of a card that gets a power, and how much less likely both are than one.
_ALSO: dict[str, dict[str | SetOption | Twist, float]] = {
    "low": {SetOption("low_equal", False): 0.2, "anytime": 0.25},
    "anytime": {"low": 0.25, Twist(follow="down", start="beneath"): 0.5},
    "reset": {"again": 0.8},
    "again": {"reset": 0.8, Twist(follow="any"): 0.4},
    "invisible": {"skip": 1.1, "reverse": 1.2},
    "skip": {"invisible": 0.8, "anytime": 0.9},
    "reverse": {"invisible": 0.8, "anytime": 0.9},
}
_UNSEEN_IN_PLAY = ("dealer", "points_to_lose", "swap", "blind_order")
_LEARNABLE = tuple(one for one in OPTIONS if one not in (*RANK_OPTIONS, *FIXED_AT_THE_DEAL, *_UNSEEN_IN_PLAY))


def option_changes(rules: Rules) -> Iterator[Candidate]:
    """Each other answer to each option that is not about ranks, and each twist taken back or put last."""
    for option in _LEARNABLE:
        others = (value for value in choices(option) if value != getattr(rules, option))
        about = JOKER_RANK if option == "jokers" else 0
        yield from (Candidate(_OPTION, about, (SetOption(option, value),)) for value in others)
    for number, twist in enumerate(rules.twists, 1):
        about = twist.cards[0] if len(twist.cards) == 1 else 0
        yield Candidate(_TAKING_BACK, about, (DropTwist(number),))
        yield Candidate(_OPTION, 0, (DropTwist(number), twist))


def power_changes(rules: Rules, rank: int, kinds: Iterable[EffectKind]) -> Iterator[Candidate]:
    """The rank with each power that it lacks, alone or with a second, and without each that it has."""
    for _, power, cost, usually in map(offering, kinds if rank != JOKER_RANK else ()):
        if power and rules.has(power, rank):
            yield Candidate(_LOSING_A_POWER, rank, (_toggled(rules, power, rank),))
        elif power:
            changes = _given(rules, power, rank)
            cost += 0.55 * sum(len(POWER_EFFECTS[ousted.option]) for ousted in changes[1:])
            if rank >= QUEEN and power in ("low", "invisible"):
                # The highest cards are seldom low or invisible.
                cost += 0.4
            if rank in usually:
                cost -= 0.9 - 0.15 * usually.index(rank)
            yield Candidate(cost, rank, changes)
            for also, extra in _ALSO.get(power, {}).items() if len(changes) == 1 else ():
                if second := _as_well(rules, rank, also):
                    both = tuple(sorted((*changes, second), key=repr))
                    # "Lower than" shows on an equal card, where the low card alone would not.
                    first = () if isinstance(also, SetOption) else changes
                    yield Candidate(cost + extra * (1 if rank == usually[0] else 4), rank, both, "", first)


def _as_well(rules: Rules, rank: int, also: str | SetOption | Twist) -> RuleChange | None:
    """A second change to a card. None if it has that already, or if that would affect another rule."""
    if isinstance(also, str):
        return None if rules.has(also, rank) or _given(rules, also, rank)[1:] else _toggled(rules, also, rank)
    if isinstance(also, Twist):
        return also._replace(cards=(rank,))
    return None if rules.low else also


def _toggled(rules: Rules, power: str, rank: int) -> SetOption:
    return SetOption(power, plainest_ranks(tuple({*rules.ranks(power)} ^ {rank})))


def _given(rules: Rules, power: str, rank: int) -> tuple[SetOption, ...]:
    """The changes that give a rank a power, and take away those that cannot go with it."""
    rivals = rules.powers(rank) if power in POWER_EFFECTS else ()
    ousted = (held for held in rivals if conflict_between(rank, held, power))
    return tuple(_toggled(rules, one, rank) for one in (power, *ousted))


def twists_for(rules: Rules, play: PlayFacts, kinds: Iterable[EffectKind]) -> Iterator[Candidate]:
    """A twist for each effect, on each simple set of conditions that this play meets."""
    rank = play.rank
    met: list[dict[str, Any]] = [{"on": (play.on,)}]
    met += [{"together": count} for count in {play.together, 2} if play.together > 1]
    alike, players = play.alike if play.alike > 1 else 0, 2 if play.players == 2 else 0
    facts = {"alike": alike, "last": play.last, "called": play.called, "players": players}
    met += [{name: fact} for name, fact in facts.items() if fact]
    whens = [{"cards": (rank,)} | one for one in ({}, *met)] + met
    whens += [{"on": (SAME,)}, {"alike": alike, "last": True}]
    for kind in kinds:
        answers = offering(kind).answers
        for twist in (answer._replace(**when) for answer in answers for when in whens):
            yield Candidate(_cost(rules, twist), rank if twist.cards else 0, (twist,))
        for answer in answers if kind in ("next", "chosen") else ():
            twist = answer._replace(cards=(rank,), turn="same")
            yield Candidate(_cost(rules, twist), rank, (twist,))


def twists_with_a_call(rank: int, kinds: Iterable[EffectKind]) -> Iterator[Candidate]:
    """A twist for each effect, as if the card had had a colour, or its player had called higher or lower."""
    for answer in (answer for kind in kinds for answer in offering(kind).answers[:1]):
        costs = {colour: PLAIN + 0.1 + 0.2 * place for place, colour in enumerate(COLOURS)}
        if answer.follow in ("up", "down"):
            costs["lower" if answer.follow == "down" else "higher"] = 1.1 if rank in (7, 9) else 2.3
        for call, cost in costs.items():
            yield Candidate(cost, rank, (answer._replace(cards=(rank,), called=call),), call)


def only_some_go_on(rules: Rules, top: int) -> Iterator[Candidate]:
    """Twists by which nothing goes on a card but its like, the burn cards, or those that go on anything."""
    effects = [one for one in effects_of(rules).all if one.when.conditions == ALWAYS]
    burning, free = (
        {rank for one in effects if one.kind == kind for rank in one.when.cards} for kind in ("burns", "fits")
    )
    for place, allowed in enumerate(({top} | burning, {top} | free, {top}, free) if top != EMPTY else ()):
        barred = tuple(rank for rank in EVERY_RANK if rank not in allowed)
        yield Candidate(1.3 + 0.1 * place, top, (Twist(barred, on=(top,), fits="no"),))


def _cost(rules: Rules, twist: Twist) -> float:
    if twist in _USUAL_TWISTS:
        return _USUAL_TWISTS[twist]
    cost = _TWIST + sum(extra for name, extra in _CONDITIONS.items() if getattr(twist, name))
    if cost == _TWIST and (twist.fits == "no" or twist.pile == "stays"):
        # Nobody bars a card outright, and one that stops burning has rather lost its power.
        cost += 3
    elif twist.cards and rules.powers(twist.cards[0]) and cost > _TWIST:
        # Tables make exceptions for their special cards.
        cost -= 1.9 if twist.fits and twist.on else 0.6
    if not (twist.cards or twist.together or twist.alike):
        # Few rules are about every card, unless they count cards alike.
        cost += 1.5
    if twist.on == (EMPTY,):
        cost += 0.5
    rarer = (twist.start, twist.pile in ("next", "chosen") and not twist.gift, twist.turn == "chosen")
    return cost + 0.3 * sum(map(bool, rarer)) + 0.35 * len(twist.questions[1:])
