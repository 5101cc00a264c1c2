"""How an effect is said: as a word under a key, as a line of the crib, and in a sentence.

A sentence's subject is always singular, so that its parts agree.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from companion.referee import Rules, Twist
from companion.referee.cards import JOKER_RANK, RANKS
from companion.referee.effects import (
    ALWAYS,
    KINDS,
    AnyEffect,
    Conditions,
    EffectKind,
    effects_of,
    twist_effects,
)
from companion.referee.twists import EMPTY, EVERY_RANK, SAME
from companion.wording.cards import a_card, call_name, in_words, rank_name, several
from companion.wording.translator import Translator, sentence

Power = Literal[EffectKind, "twist", "ordinary"]
"""What a card is known for, which gives it its emblem."""
MarkUp = Callable[[str, str], str]
"""Is given a twist's field and the words for it, so that a screen can make those words a button."""


def _unmarked(field: str, words: str) -> str:
    return words


class EffectWords(NamedTuple):
    """An effect in three lengths: under a key, in the crib, and after a subject such as “A 7”.

    The first two leave out any conditions.
    """

    caption: str
    brief: str
    does: str


def say(t: Translator, rules: Rules, effect: AnyEffect, mark: MarkUp = _unmarked) -> EffectWords:
    """The words for an effect."""
    when = effect.when
    top = mark("on", tops_words(t, when.on)) if when.on else ""
    match effect.kind:
        case "fits":
            does = t("can go on {top}", top=top) if top else t("goes on anything")
            if when.lower is not None:
                on_low = t("can go on a card that asks for a lower one")
                does = on_low if when.lower else t("can go on a higher card")
            return EffectWords(t("on anything"), t("Goes on anything"), does)
        case "barred":
            does = t("cannot go on {top}", top=top) if top else t("cannot be laid")
            return EffectWords("", t("Cannot be laid"), does)
        case "anyone":
            does = t("can go on {top} even out of turn", top=top)
            brief = t("Goes on anything, even out of turn")
            return EffectWords("", brief, does if top else t("goes on anything even out of turn"))
        case "from_above":
            does = t("goes on higher cards instead of lower ones")
            return EffectWords(t("on higher"), t("Goes on higher cards, not lower"), does)
        case "burns":
            return EffectWords(t("burn"), t("Burns the pile"), t("burns the pile"))
        case "stays":
            return EffectWords("", "", t("leaves the pile where it is"))
        case "self" if when.last:
            does = t("cannot be your last card: you pick up the pile")
            return EffectWords(t("not last"), t("Can’t be your last card"), does)
        case "self":
            return EffectWords("", t("You pick up the pile"), t("makes you pick up the pile"))
        case "next" | "chosen":
            taker = t("the next player") if effect.kind == "next" else t("a player you choose")
            does = t("gives itself and the pile to {taker}", taker=taker)
            if effect.leaving != "none":
                does = t("gives the pile to {taker} (and is put aside)", taker=taker)
            return EffectWords(t("give pile"), sentence(does), does)
        case "any":
            return EffectWords(t("reset"), t("Any card may follow"), t("can be followed by any card"))
        case "up" | "down":
            return _follows(t, rules, effect, mark)
        case "through":
            does = t("is invisible (the card beneath counts)")
            return EffectWords(t("invisible"), t("The card beneath counts"), does)
        case "again":
            return EffectWords(t("play again"), t("You play again"), t("lets you play again"))
        case "pass":
            return EffectWords("", t("The next player plays"), t("passes the turn to the next player"))
        case "skip":
            does = t("skips one player (even as a pair)") if is_plain(effect) else t("skips one player")
            does = t("skips the next player") if effect.each else does
            return EffectWords(t("skip"), sentence(does), does)
        case "reverse":
            return EffectWords(t("reverse"), t("Changes direction"), t("changes the direction"))
        case "choose":
            does = t("lets you choose who plays next")
            return EffectWords(t("who’s next"), t("You say who plays next"), does)


def _follows(t: Translator, rules: Rules, effect: AnyEffect, mark: MarkUp) -> EffectWords:
    cards, start, lower = effect.when.cards, effect.start, effect.kind == "down"
    if start == "beneath":
        name = card = t("the card beneath it")
    elif start or len(cards) == 1:
        name, card = rank_name(t, start or cards[0]), a_card(t, start or cards[0])
    else:
        name = card = t("its own rank")

    def wanted(rank: str) -> str:
        if lower:
            return t("{card} or lower", card=rank) if rules.low_equal else t("lower than {card}", card=rank)
        return t("{card} or higher", card=rank) if rules.equal_fits else t("higher than {card}", card=rank)

    brief = t("Next must be {cards}", cards=wanted(name))
    does = t("must be followed by {cards}", cards=wanted(mark("start", card)))
    if not (rules.low_equal if lower else rules.equal_fits):
        does = t("must be followed by a card {lower}", lower=wanted(mark("start", card)))
    caption = t("or lower") if rules.low_equal else t("go lower")
    return EffectWords(caption if lower and not start else "", brief, does)


def is_plain(effect: AnyEffect) -> bool:
    """Whether an effect is about named cards and has no condition, so that its caption says all of it."""
    conditions = effect.when.conditions._replace(lower=None)
    return bool(effect.when.cards) and conditions in (ALWAYS, Conditions(last=effect.kind == "self"))


def only_allowed(effect: AnyEffect) -> tuple[int, ...]:
    """The few cards that a rule lets go on another, if it bars most. Players name those."""
    when = effect.when
    bars_most = effect.kind == "barred" and len(when.cards) > len(EVERY_RANK) / 2
    if not (bars_most and when.on and when.conditions == Conditions(on=when.on)):
        return ()
    return tuple(rank for rank in EVERY_RANK if rank not in when.cards)


def about(effect: AnyEffect) -> tuple[int, ...]:
    """The cards that a player would say an effect is about."""
    tops = tuple(rank for rank in effect.when.on if rank > SAME)
    return tops if only_allowed(effect) else effect.when.cards


def _own_effects(rules: Rules, rank: int) -> list[AnyEffect]:
    """The effects of a card that its key and its emblem show."""
    own = [one for one in effects_of(rules).of(rank) if rank in about(one) and not is_last_card_rule(one)]
    # Those who know what a reset or a burn is know that it goes on anything.
    if any(is_plain(one) and one.kind in ("any", "through", "burns", "next", "chosen") for one in own):
        own = [one for one in own if not (one.kind == "fits" and is_plain(one))]
    return own


def power_of(rules: Rules | None, rank: int) -> Power:
    """What a card is known for: the first thing that it does on no condition."""
    own = _own_effects(rules, rank) if rules else []
    plain = [one.kind for one in own if is_plain(one)]
    if plain:
        # To go on anything is the least of a card's powers.
        return next((kind for kind in plain if kind != "fits"), "fits")
    return "twist" if own else "ordinary"


def key_captions(t: Translator, rules: Rules, rank: int) -> list[str]:
    """A short word for each thing that a card does, as in “invisible” and “reverse”."""
    words = [say(t, rules, one).caption if is_plain(one) else "" for one in _own_effects(rules, rank)]
    captions = [word for word in dict.fromkeys(words) if word]
    return [*captions, t("our rule")] if "" in words else captions


def without_fours(rules: Rules) -> list[int]:
    """The ranks of which four do not burn, as a rule about them always has the last word."""
    burning = (rank for rank in RANKS if any(one.kind == "burns" for one in effects_of(rules).of(rank)))
    return sorted({*RANKS} - {*burning}) if rules.four_burns and rules.twists else []


def is_last_card_rule(effect: AnyEffect) -> bool:
    return effect.kind == "self" and effect.when.last and is_plain(effect)


def failure_words(t: Translator, rules: Rules, effect: AnyEffect) -> str:
    """Why cards come back with the pile."""
    if not is_last_card_rule(effect):
        return effect_words(t, rules, effect)
    return t("Nobody may go out on {card}.", card=t.one_of([a_card(t, rank) for rank in effect.when.cards]))


def twist_words(t: Translator, rules: Rules, twist: Twist, mark: MarkUp = _unmarked) -> str:
    """A twist as a sentence, as in “A 7 cannot go on an ace.” One that says nothing yet ends in dots."""
    return _sentence(t, rules, Conditions(*twist[:7]), twist_effects(twist), mark)


def effect_words(t: Translator, rules: Rules, *effects: AnyEffect) -> str:
    """A sentence for each play that these effects are about."""
    return " ".join(_sentence(t, rules, some[0].when, some, _unmarked) for some in by_play(effects))


def by_play(effects: Iterable[AnyEffect]) -> list[list[AnyEffect]]:
    """The effects grouped by the plays that they are about, each group in the order of the four questions."""
    groups: dict[Conditions, list[AnyEffect]] = {}
    for effect in effects:
        groups.setdefault(effect.when._replace(lower=None), []).append(effect)
    return [sorted(group, key=lambda one: KINDS.index(one.kind)) for group in groups.values()]


def tops_words(t: Translator, ranks: tuple[int, ...]) -> str:
    """What a card is laid on, as in “an ace or an empty pile”."""
    others = {SAME: t("its own rank"), EMPTY: t("an empty pile")}
    return t.one_of([others.get(rank) or a_card(t, rank) for rank in sorted(ranks, key=others.__contains__)])


def _sentence(
    t: Translator, rules: Rules, when: Conditions, effects: Sequence[AnyEffect], mark: MarkUp
) -> str:
    if effects and (allowed := only_allowed(effects[0])):
        in_deck = [rank for rank in allowed if rank != JOKER_RANK or rules.jokers] or allowed
        cards, top = t.one_of([a_card(t, rank) for rank in in_deck]), tops_words(t, when.on)
        return t("Only {cards} can go on {top}.", cards=mark("cards", cards), top=mark("on", top))
    does = [mark(one.question, say(t, rules, one, mark).does) for one in effects]
    # What a card is laid on is said with whether it fits, if that is said.
    laid = when._replace(on=()) if effects and effects[0].question == "fits" else when
    subject = _subject(t, laid, when != ALWAYS, mark)
    parts = [t("{cards} {happens}", cards=subject, happens=t.all_of(does) or "…")]
    if when.last and not any(one.kind == "self" for one in effects):
        parts.append(mark("last", t("if it would put you out")))
    if when.players:
        parts.append(mark("players", t("when only two players are left")))
    return sentence(", ".join(parts) + ("." if does else ""))


def _subject(t: Translator, when: Conditions, is_narrowed: bool, mark: MarkUp) -> str:
    if when.together:
        alike = mark("cards", t.one_of([several(t, rank) for rank in when.cards]) or t("alike"))
        count = mark("together", in_words(t, when.together))
        cards = t("a set of {count} or more {cards}", count=count, cards=alike)
    else:
        named = t.one_of([a_card(t, rank) for rank in when.cards])
        cards = mark("cards", named or (t("a card") if is_narrowed else t("every card")))
    if when.called:
        cards = t("{cards} announced as {word}", cards=cards, word=mark("called", call_name(t, when.called)))
    if when.on:
        cards = t("{cards} on {top}", cards=cards, top=mark("on", tops_words(t, when.on)))
    if when.alike:
        count = mark("alike", in_words(t, when.alike))
        cards = t("{cards} that makes {count} alike", cards=cards, count=count)
    return cards
