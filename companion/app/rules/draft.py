"""The rules while a table is still agreeing them: its answers, their conflicts, and twists being made.

What conflicts is for `Rules` alone to say. The ways out follow from the options that its error names.
"""

from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from companion.referee import Card, OwnRule, Rules, RulesError, Twist
from companion.referee.amending import amended, changes_between
from companion.referee.cards import ACE, JOKER_RANK, KING, QUEEN
from companion.referee.effects import check_playable, twist_effects
from companion.referee.fit import facing_pile
from companion.referee.rules import NEEDS, RANK_OPTIONS, ConflictError, Value
from companion.referee.twists import EVERY_RANK, SAME, checked_twist
from companion.wording.options import DESCRIPTIONS
from companion.wording.rules.effects import about, only_allowed

_Changes = dict[str, Value]
_GIVES_WAY_TO = {"round_ends": "last", "scoring": "wins"}


class Conflict(NamedTuple):
    """Why an answer cannot stand, and the `changes` that would settle it, the answer among them.

    `needs` is an option and the one that it needs, if that is why.
    """

    error: RulesError
    way_out: Literal["both_on", "both_off", "more_decks"]
    changes: _Changes
    needs: tuple[str, ...] = ()


class RulesDraft:
    """A starting point, `base`, and the rules as `answered`, which are always playable.

    An answer that conflicts is not taken until its way out is.
    """

    def __init__(self, base: Rules, players: int = 0, answered: Rules | None = None) -> None:
        self.base, self.answered = base, answered or base
        self.players = players
        self.in_mid_round = False

    @property
    def rules(self) -> Rules:
        """The answers that matter. One that has stopped mattering comes back if it matters again."""
        return _without_idle_answers(self.answered, self.base)

    @property
    def changes(self) -> _Changes:
        """The options that differ from the starting point."""
        return self.rules.differences(self.base)

    @property
    def change_count(self) -> int:
        """How many options, twists and own rules differ from the starting point."""
        return changes_from(self.base, self.rules)

    def answer(self, option: str, value: Value) -> Conflict | None:
        """Take an answer, unless it conflicts. Raises RulesError if there is no way out."""
        change = {option: value}
        try:
            changed = self.answered.changed(**change)
        except ConflictError as error:
            if error.rank is None and error.options and error.options[0] in NEEDS:
                changes = _settled(self.answered, change).differences(self.answered)
                return Conflict(error, "both_on" if value else "both_off", changes, error.options)
            changed = _settled(self.answered, change)
        # Rules that were already short of cards, made for a smaller table, are met by `shortage`.
        if self._fits_the_table(self.answered) and (conflict := self._shortage(changed, change)):
            return conflict
        self._take(changed)
        return None

    def toggle(self, option: str, rank: int) -> None:
        """Give a rank a power, in place of any that it cannot go with, or take the power away."""
        self.answer(option, tuple(set(self.answered.ranks(option)) ^ {rank}))

    def set_own(self, own: tuple[OwnRule, ...]) -> None:
        """Replace the table's own rules. Raises RulesError."""
        self.answered = self.answered.changed(own=own)

    def set_twists(self, twists: tuple[Twist, ...]) -> None:
        """Replace the table's twists. Raises RulesError."""
        self._take(self.answered.changed(twists=twists))

    def put_twist(self, place: int, twist: Twist) -> None:
        """Put a twist in the place of another, or last. Raises RulesError."""
        self._take(with_twist_at(self.answered, place, twist))

    def _take(self, changed: Rules) -> None:
        check_playable(changed, self.answered)
        if self.in_mid_round:
            amended(self.base, changes_between(self.base, changed))
        self.answered = changed

    def shortage(self) -> Conflict | None:
        """The conflict if the cards are too few for the players. Raises RulesError if more decks won't do."""
        return self._shortage(self.answered, {})

    def resolve(self, conflict: Conflict) -> None:
        """Take the answer that conflicted, with what settles it."""
        self.answered = self.answered.changed(**conflict.changes)

    def start_from(self, base: Rules, keep_answers: bool = False) -> None:
        """Change the starting point."""
        self.answered = self.carried_to(base) if keep_answers else base
        self.base = base

    def carried_to(self, base: Rules) -> Rules:
        """The answers on top of other rules. Where the two clash, the answers win."""
        added = tuple(one for one in self.answered.own if one not in (*self.base.own, *base.own))
        made = tuple(one for one in self.answered.twists if one not in (*self.base.twists, *base.twists))
        return _settled(base, self.changes).changed(own=base.own + added, twists=base.twists + made)

    def _fits_the_table(self, rules: Rules) -> bool:
        with suppress(RulesError):
            return self._shortage(rules, {}) is None
        return False

    def _shortage(self, rules: Rules, change: _Changes) -> Conflict | None:
        if not self.players:
            return None
        try:
            rules.check_players(self.players)
        except RulesError as error:
            rules.changed(decks=None).check_players(self.players)
            return Conflict(error, "more_decks", change | {"decks": None})
        return None


def changes_from(base: Rules, rules: Rules) -> int:
    """How many rules differ. One that was reworded counts once, and so does another order."""
    count = len(rules.differences(base))
    for now, before in ((rules.own, base.own), (rules.twists, base.twists)):
        count += max(len({*now} - {*before}), len({*before} - {*now}), now != before)
    return count


@lru_cache(maxsize=8)
def _without_idle_answers(rules: Rules, base: Rules) -> Rules:
    for option in rules.differences(base):
        if not DESCRIPTIONS[option].matters(rules):
            # An idle answer stays if another one needs it.
            with suppress(ConflictError):
                rules = rules.changed(**{option: getattr(base, option)})
    return rules


def _settled(rules: Rules, wanted: _Changes) -> Rules:
    """The rules with these changes, and with every other option that is at odds with them giving way."""
    yielded: dict[str, Value] = {}
    while True:
        try:
            return rules.changed(**(yielded | wanted))
        except ConflictError as error:
            other = next((option for option in error.options if option not in wanted), None)
            if other is None:
                raise
            current = rules.model_copy(update=yielded)
            if other in RANK_OPTIONS:
                yielded[other] = tuple(rank for rank in current.ranks(other) if rank != error.rank)
            elif other in _GIVES_WAY_TO:
                yielded[other] = _GIVES_WAY_TO[other]
            else:
                yielded[other] = not getattr(current, other)


def starters(rank: int | None) -> dict[str, Twist]:
    """Twists of real tables, to start a new one from. They are about `rank`, if it is given."""

    def card(usual: int) -> tuple[int, ...]:
        return (rank or usual,)

    return {
        "only": Twist(
            tuple(one for one in EVERY_RANK if one not in (*card(ACE), 10)), on=card(ACE), fits="no"
        ),
        "not-on": Twist(card(7), on=(KING if rank == ACE else ACE,), fits="no"),
        "gives": Twist(card(JOKER_RANK), fits="yes", pile="chosen", gift="all"),
        "call": Twist(card(9), called="lower", follow="down"),
        "beneath": Twist(card(7), follow="down", start="beneath"),
        "any-again": Twist(card(QUEEN), follow="any", turn="same"),
        "colour": Twist(card(6), called="red", pile="next", gift="all"),
        "three": Twist(alike=3, pile="burns"),
        "match": Twist(on=(SAME,), fits="anyone"),
        "four": Twist(together=4, fits="yes"),
        "last": Twist(alike=4, last=True, pile="self"),
        "blank": Twist((rank,) if rank else ()),
    }


def with_part(twist: Twist, part: Twist) -> Twist:
    """The twist with one more condition or answer, and without the answers that cannot stand beside that."""
    alone = any(one.fits == "no" or one.pile == "self" for one in (twist, part))
    for new, old in product(part.questions, twist.questions):
        nothing_follows = {new, old} == {"pile", "follow"} and (part.pile or twist.pile) != "stays"
        if alone or new == old or nothing_follows:
            twist = without(twist, old)
    return twist._replace(**{name: value for name, value in part._asdict().items() if value})


def without(twist: Twist, field: str) -> Twist:
    """The twist with one condition or answer taken out, and what goes with that."""
    fields = (field, {"pile": "gift", "follow": "start"}.get(field, field))
    return twist._replace(**{name: Twist._field_defaults[name] for name in fields})


def with_twist_at(rules: Rules, place: int, twist: Twist) -> Rules:
    """The rules with this twist in that place, and with what it takes for granted. Raises RulesError."""
    twist = checked_twist(twist)
    effect, needed = twist_effects(twist)[0], []
    if not rules.jokers and JOKER_RANK in (*about(effect), *twist.on, *only_allowed(effect)):
        rules = rules.changed(jokers="high")
    others = rules.changed(twists=rules.twists[:place] + rules.twists[place + 1 :])
    piles = [facing_pile(others, (Card(top),)) for top in about(effect)]
    # To say that only some cards go on another is to say that those do.
    if kept_off := [one for one in only_allowed(effect) if any(pile.refusal((Card(one),)) for pile in piles)]:
        needed = [Twist(tuple(kept_off), on=twist.on, fits="yes")]
    made = rules.changed(twists=(*rules.twists[:place], *needed, twist, *rules.twists[place + 1 :]))
    check_playable(made, rules)
    return made


def moved_up(twists: tuple[Twist, ...], place: int) -> tuple[Twist, ...]:
    return (*twists[: place - 1], twists[place], twists[place - 1], *twists[place + 1 :])
