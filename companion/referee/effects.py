"""The one form that a rule about cards has in the referee: when such a play is made, this happens.

The powers, the jokers, the fours and the twists are compiled into one list, in which later beats earlier.
"""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args

from companion.referee.cards import JOKER_RANK, RANKS
from companion.referee.problems import RulesError
from companion.referee.rules import Rules
from companion.referee.twists import ANSWERS, EMPTY, EVERY_RANK, SAME, Aspect, PileFate, Start, Twist

FOUR = 4

# The four questions about a play. mypy names each `match` that lacks a new kind.
FitKind = Literal["fits", "barred", "anyone", "from_above"]
FollowKind = Literal["any", "up", "down", "through"]
TurnKind = Literal["again", "pass", "skip", "reverse", "choose"]
EffectKind = Literal[FitKind, PileFate, FollowKind, TurnKind]
FIT, PILE, FOLLOW, TURN = map(get_args, (FitKind, PileFate, FollowKind, TurnKind))
KINDS: tuple[EffectKind, ...] = get_args(EffectKind)
_KINDS_BY_QUESTION: dict[Aspect, tuple[EffectKind, ...]] = dict(
    zip(ANSWERS, (FIT, PILE, FOLLOW, TURN), strict=True)
)
_QUESTIONS = {kind: question for question, kinds in _KINDS_BY_QUESTION.items() for kind in kinds}
K = TypeVar("K", bound=EffectKind, covariant=True)

Burn = Literal["card", "four", "twist"]
Aftermath = Literal["stays", "given", Burn]
_BURNS: tuple[Burn, ...] = get_args(Burn)


class PlayFacts(NamedTuple):
    """The facts that a rule's conditions are tested against. A run counts as its highest card.

    `together` were laid at once, `alike` now lie on top, and `on` was the rank to beat. `players` were in
    before it. `ranks` are all of its cards. It `joins` cards of its rank, and had to go `lower` or not.
    """

    rank: int
    together: int = 1
    alike: int = 1
    on: int = EMPTY
    last: bool = False
    players: int = 0
    called: str = ""
    ranks: tuple[int, ...] = ()
    joins: bool = False
    lower: bool = False


class Conditions(NamedTuple):
    """The plays that an effect is about. The first seven are a twist's, and no `cards` means any."""

    cards: tuple[int, ...] = ()
    together: int = 0
    alike: int = 0
    on: tuple[int, ...] = ()
    last: bool = False
    players: int = 0
    called: str = ""
    joins: bool = False
    lower: bool | None = None

    def concerns(self, rank: int) -> bool:
        return not self.cards or rank in self.cards

    def may_lie_on(self, top: int, rank: int) -> bool:
        return not self.on or top in self.on or (top == rank and SAME in self.on)

    def holds(self, play: PlayFacts) -> bool:
        """Whether a play meets every condition but the cards."""
        return (
            play.together >= self.together
            and play.alike >= self.alike
            and self.may_lie_on(play.on, play.rank)
            and (play.last or not self.last)
            and self.players in (0, play.players)
            and self.called in ("", play.called)
            and (play.joins or not self.joins)
            and self.lower in (None, play.lower)
        )

    def meets(self, other: "Conditions") -> bool:
        """Whether some play meets both these conditions and the others."""
        ranks = [rank for rank in EVERY_RANK if self.concerns(rank) and other.concerns(rank)]
        tops = ((top, rank) for rank in ranks for top in (EMPTY, *EVERY_RANK))
        one_call = len({self.called, other.called} - {""}) < 2
        return one_call and any(self.may_lie_on(*one) and other.may_lie_on(*one) for one in tops)

    @property
    def conditions(self) -> "Conditions":
        """These conditions without their cards."""
        return self._replace(cards=())


ALWAYS = Conditions()


class Effect(NamedTuple, Generic[K]):
    """One thing that happens `when` a play is made. `source` is the option that it came from, or "twist".

    An effect for `each` card skips or reverses once a card, and is faced wherever its card lies in a play.
    One that acts `anywhere` in a run needs only one of the play's cards. An effect on the turn has a say
    `after` these things have happened to the pile. `leaving` are the cards that a gift puts aside.
    """

    kind: K
    when: Conditions
    source: str = "twist"
    each: bool = False
    anywhere: bool = False
    after: tuple[Aftermath, ...] = ("stays",)
    start: Start = None
    leaving: Literal["none", "its_own", "the_play"] = "none"

    def holds(self, play: PlayFacts) -> bool:
        cards = self.when.cards
        # The keypad asks this for every key on every tap, so the quickest test comes first.
        mine = play.rank in cards or not cards or (self.anywhere and cards[0] in play.ranks)
        return mine and self.when.holds(play)

    @property
    def burn(self) -> Burn:
        """What a ruling calls a burn that this causes."""
        if self.source == "twist":
            return "twist"
        return "card" if self.when.cards else "four"

    @property
    def question(self) -> Aspect:
        return _QUESTIONS[self.kind]

    def answers_as(self, kind: EffectKind) -> bool:
        """Whether this answers the same question as an effect of that kind."""
        return self.question == _QUESTIONS[kind]

    def overrules(self, earlier: "Effect[EffectKind]") -> bool:
        """Whether some play meets both, and this one answers its question differently."""
        same = (self.kind, self.start, self.leaving) == (earlier.kind, earlier.start, earlier.leaving)
        agree = same or {self.kind, earlier.kind} == {"fits", "anyone"}
        return self.answers_as(earlier.kind) and not agree and self.when.meets(earlier.when)


AnyEffect = Effect[EffectKind]


def deciding(effects: Iterable[Effect[K]], play: PlayFacts) -> Effect[K] | None:
    """The effect that decides a play: the first that holds, of those listed with the latest first."""
    for effect in effects:
        if effect.holds(play):
            return effect
    return None


class Effects:
    """All of one table's effects in order, and those that answer each question, with the latest first."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.all = rules, tuple(_compile(rules))
        latest_first: tuple[Any, ...] = self.all[::-1]
        self.fit: list[Effect[FitKind]] = [one for one in latest_first if one.kind in FIT]
        self.pile: list[Effect[PileFate]] = [one for one in latest_first if one.kind in PILE]
        self.follow: list[Effect[FollowKind]] = [one for one in latest_first if one.kind in FOLLOW]
        self.turn: list[Effect[TurnKind]] = [one for one in latest_first if one.kind in TURN]
        self.of = cache(self._of)
        self.see_through = {rank for one in self.follow if one.kind == "through" for rank in one.when.cards}

    def has(self, kind: EffectKind) -> bool:
        return any(one.kind == kind for one in self.all)

    def calls(self, rank: int) -> tuple[str, ...]:
        """The words that can be called with this rank."""
        called = (one.when.called for one in self.all if one.when.called and one.when.concerns(rank))
        return tuple(dict.fromkeys(called))

    def _of(self, rank: int) -> list[AnyEffect]:
        """The effects that a card can have, in order, without those that a later one always overrules."""
        kept: list[AnyEffect] = []
        for one in reversed([one for one in self.all if one.when.concerns(rank)]):
            covering = (later for later in kept if later.when.conditions in (ALWAYS, one.when.conditions))
            if not any(later.answers_as(one.kind) and {*later.after} >= {*one.after} for later in covering):
                kept.insert(0, one)
        fits, fates = ([one for one in kept if one.kind in kinds] for kinds in (FIT, PILE))
        if [(one.kind, one.when.conditions) for one in fits] == [("barred", ALWAYS)]:
            return fits
        if fates and fates[0].when.conditions == ALWAYS and all(one.kind != "stays" for one in fates):
            # Nothing follows a card that never stays on the pile.
            return [one for one in kept if one.kind in FIT + PILE or one.after != ("stays",)]
        return kept

    @cached_property
    def in_force(self) -> list[AnyEffect]:
        """The effects that some card in the deck can have."""
        had = {one for rank in (EVERY_RANK if self.rules.jokers else RANKS) for one in self.of(rank)}
        return [one for one in dict.fromkeys(self.all) if one in had]

    @property
    def made(self) -> list[AnyEffect]:
        """The effects in force that come from twists, and so are exceptions to what is usual."""
        return [one for one in self.in_force if one.source == "twist"]


_compiled = lru_cache(maxsize=64)(Effects)
_last_asked: list[tuple[Rules, Effects]] = []


def effects_of(rules: Rules) -> Effects:
    """The compiled effects. The last rules are known by identity, as a tap asks for them dozens of times."""
    if not _last_asked or (last := _last_asked[0])[0] is not rules:
        _last_asked[:] = [last := (rules, _compiled(rules))]
    return last[1]


def check_playable(rules: Rules, before: Rules) -> None:
    """Raises RulesError if a change leaves a round no way to begin or end. Stored rules always open."""
    if not _can_be_laid(rules, last=False) and _can_be_laid(before, last=False):
        raise RulesError("No card could be laid on an empty pile: leave one that can.")
    if not _can_be_laid(rules, last=True) and _can_be_laid(before, last=True):
        raise RulesError("Nobody could go out: leave a rank to finish on.")


def _can_be_laid(rules: Rules, *, last: bool) -> bool:
    """Whether any rank can be laid on an empty pile, as a last card or not."""
    effects, plays = effects_of(rules), (PlayFacts(rank, last=last, players=2) for rank in RANKS)
    answers = ((deciding(effects.fit, play), deciding(effects.pile, play)) for play in plays)
    return any(not any(one and one.kind in ("barred", "self") for one in both) for both in answers)


def _compile(rules: Rules) -> Iterator[AnyEffect]:
    yield Effect("again" if rules.after_burn == "same" else "pass", ALWAYS, "after_burn", after=_BURNS)
    yield from _jokers(rules)
    if rules.four_burns:
        together = 0 if rules.four_across_turns else FOUR
        yield Effect("burns", Conditions(together=together, alike=FOUR), "four_burns")
    for power in POWER_EFFECTS:
        # The lowest comes last, so that it is the one that is named for a run.
        for rank in reversed(rules.ranks(power)):
            yield from _power(rules, power, Conditions((rank,)))
    if rules.snap:
        yield Effect("anyone", Conditions(alike=FOUR, joins=True), "snap")
    for twist in rules.twists:
        yield from twist_effects(twist)
    for rank in reversed(rules.ranks("no_finish")):
        yield Effect("self", Conditions((rank,), last=True), "no_finish", anywhere=True)


POWER_EFFECTS: dict[str, tuple[EffectKind, ...]] = {
    "reset": ("fits", "any"),
    "burn": ("fits", "burns"),
    "low": ("down",),
    "invisible": ("fits", "through"),
    "anytime": ("fits",),
    "from_above": ("from_above",),
    "skip": ("skip",),
    "reverse": ("reverse",),
    "again": ("again",),
    "choose": ("choose",),
}


def _power(rules: Rules, power: str, card: Conditions, source: str = "") -> Iterator[AnyEffect]:
    has_low = rules.low or any(twist.follow == "down" for twist in rules.twists)
    on_high, on_low = not rules.burn_restricted, rules.burn_on_low if has_low else not rules.burn_restricted
    for kind in POWER_EFFECTS[power]:
        each = rules.skip_stacks if kind == "skip" else kind == "reverse" or kind in FOLLOW
        effect: AnyEffect = Effect(kind, card, source or power, each, anywhere=kind == "burns")
        if (power, kind) != ("burn", "fits") or (on_low and on_high):
            yield effect
        elif on_low or on_high:
            yield effect._replace(when=card._replace(lower=on_low))
    if power == "reset" and rules.after_reset == "same":
        yield Effect("again", card, "after_reset")


def _jokers(rules: Rules) -> Iterator[AnyEffect]:
    joker = Conditions((JOKER_RANK,))
    match rules.jokers:
        case None | "wild" | "high":
            pass
        case "burn" | "give":
            fate: EffectKind = "burns" if rules.jokers == "burn" else "next"
            yield Effect("fits", joker, "jokers")
            yield Effect(fate, joker, "jokers", anywhere=fate == "burns", leaving="its_own")
        case "invisible" | "skip" | "reverse":
            for power in dict.fromkeys(("invisible", rules.jokers)):
                yield from _power(rules, power, joker, "jokers")


_FITS: dict[str, EffectKind] = {"yes": "fits", "no": "barred", "anyone": "anyone"}
# A twist's answers about the turn stand in the same order as the kinds that they become.
_TURNS: dict[str, EffectKind] = dict(zip(ANSWERS["turn"], TURN, strict=True))


@lru_cache(maxsize=256)
def twist_effects(twist: Twist) -> tuple[AnyEffect, ...]:
    """A twist's effects: one for each question that it answers."""
    when = Conditions(*twist[:7])
    effects: list[AnyEffect] = [Effect(_FITS[twist.fits], when)] if twist.fits else []
    if twist.pile:
        aside = twist.pile in ("next", "chosen") and not twist.gift
        effects.append(Effect(twist.pile, when, leaving="the_play" if aside else "none"))
    if twist.follow:
        effects.append(Effect(twist.follow, when, start=twist.start))
    if twist.turn:
        burns = _BURNS if twist.alike or twist.pile == "burns" else _BURNS[:1]
        effects.append(Effect(_TURNS[twist.turn], when, after=("stays", "given", *burns)))
    return tuple(effects)
