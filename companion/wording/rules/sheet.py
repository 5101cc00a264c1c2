"""The rules in force as sentences: the agreement, the whole rule sheet, and the rules behind a refusal."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import NamedTuple

from companion.referee import PRESETS, Card, Rules
from companion.referee.cards import JOKER_RANK, RANKS, Cards
from companion.referee.effects import FIT, FOLLOW, effects_of, twist_effects
from companion.referee.fit import see_through
from companion.referee.rules import NEVER_OPENS
from companion.referee.rulings import Detail, Reason, Refusal
from companion.wording.cards import a_card, carriers, several
from companion.wording.options import BY_TOPIC, DESCRIPTIONS, Topic
from companion.wording.rules.effects import (
    about,
    effect_words,
    is_last_card_rule,
    key_captions,
    say,
    twist_words,
)
from companion.wording.rules.examples import after_laying, cards_in_play, lay_one, plainest, ranks_to_try
from companion.wording.rules.own_rules import EXCEPTION, has_exception, own_rule_ranks, rules_about
from companion.wording.translator import Translator, msgid, sentence


class Point(NamedTuple):
    """A paragraph. `topic` is an option's name, or a word for a rule that has no option."""

    topic: str
    text: str
    cards: Cards = ()
    changed: bool = False


OWN_RULES = msgid("Our own rules")
UNCHECKED = msgid("The referee does not check these.")
_OVERRULE = msgid("These overrule anything below.")
BURNED = msgid("A burned pile is put aside for the rest of the round.")
_BY_THE_COUNT: tuple[Detail, ...] = ("no_draw_pile", "one_face_up", "not_blind")
# The refusals that the paragraphs without an option explain.
_EXPLAINS: dict[str, tuple[Reason | Detail, ...]] = {
    "aim": ("round_over",),
    "order": ("out_of_turn", "no_such_taker"),
    "ranks": ("too_low", "twist"),
    "lay": ("not_a_set", "empty_pile", "no_such_call", "not_agreeable"),
    "take": ("empty_pile",),
    "face_up": ("too_many",),
    "blind": ("not_blind", "too_many"),
    "counting": ("not_held", "not_counting", "too_many", "must_play", *_BY_THE_COUNT),
}


def clauses(t: Translator, rules: Rules, option: str) -> list[Point]:
    """What there is to say about an option: once, or once for each of its cards."""
    one = DESCRIPTIONS[option]
    if one in BY_TOPIC["cards"] and one.value(rules) is not None:
        said = {rank: one.said(t, rules, rank) for rank in one.ranks(rules)}
        return [Point(option, words, (Card(rank),)) for rank, words in said.items() if words]
    return [Point(option, one.said(t, rules))]


def on_the_sheet(rules: Rules, option: str) -> bool:
    """Whether the rule sheet tells this option. It is silent on what the table does not play."""
    one = DESCRIPTIONS[option]
    return one.matters(rules) and one.answer(one.value(rules)).shown_on != "neither"


def agreement(t: Translator, rules: Rules, base: Rules) -> list[Point]:
    """What a table needs to hear, the special cards first, marked where it differs from `base`."""
    unusual, points = rules.differences(base) | rules.differences(PRESETS["classic"]), []
    for option, one in DESCRIPTIONS.items():
        if one.matters(rules) and (option in unusual or one.answer(one.value(rules)).shown_on == "both"):
            for point in clauses(t, rules, option):
                rank = point.cards[0].rank if one.takes_ranks and point.cards else 0
                same = base.has(option, rank) if rank else one.value(rules) == one.value(base)
                points.append(_qualified(t, rules, point)._replace(changed=not same))
    return _by_card(points)


def _by_card(points: list[Point]) -> list[Point]:
    """All that is said about a card together, the lowest card first, and then the rest."""
    return sorted(points, key=lambda one: (not one.cards, one.cards))


def own_points(t: Translator, rules: Rules) -> list[Point]:
    """The table's twists, and then its rules in free words."""
    said = {twist: tuple(map(Card, about(twist_effects(twist)[0])[:3])) for twist in rules.twists}
    made = [Point("made", twist_words(t, rules, twist), said[twist]) for twist in rules.twists]
    return made + [Point("own", one.text, (Card(one.rank),) if one.rank else ()) for one in rules.own]


def captions(t: Translator, rules: Rules, rank: int) -> list[str]:
    """A short word for each thing that a card does, and nothing for an ordinary card."""
    words = key_captions(t, rules, rank)
    if rank == JOKER_RANK and rules.jokers in (None, "wild", "high"):
        words.insert(0, {"wild": t("wild"), "high": t("highest"), None: t("not used")}[rules.jokers])
    words += [say(t, rules, one).caption for one in effects_of(rules).of(rank) if is_last_card_rule(one)]
    if rules.own_for(rank):
        words.append(t("our rule"))
    return list(dict.fromkeys(words))


class Section(NamedTuple):
    """A heading and its paragraphs."""

    id: str
    title: str
    points: list[Point]


def rule_sheet(t: Translator, rules: Rules) -> list[Section]:
    """The whole sheet, with the table's own rules first."""
    aim = t("Get rid of all your cards by laying them on a pile in the middle.")
    sections: dict[str, tuple[str, Iterable[Point]]] = {
        "own": (t(OWN_RULES), _own_rules(t, rules)),
        "aim": (t("The aim"), [Point("aim", f"{aim} {how_a_round_ends(t, rules)}")]),
        "set-up": (t("Set-up"), _set_up(t, rules)),
        "turn": (t("A turn"), _turn(t, rules)),
        "special": (t("Special cards"), _special_cards(t, rules)),
        "burning": (t("Burning the pile"), _burning(t, rules)),
        "table": (t("Table cards"), _table_cards(t, rules)),
        "scoring": (t("Scoring"), _options(t, rules, "scoring")),
        "disputes": (t("The usual arguments"), _arguments(t, rules)),
        "tips": (t("Tips for a beginner"), _tips(t, rules)),
    }
    whole = [
        Section(id, title, [_qualified(t, rules, one) for one in said])
        for id, (title, said) in sections.items()
    ]
    return [one for one in whole if one.points]


def rules_behind(t: Translator, rules: Rules, refusal: Refusal) -> list[Point]:
    """The rules that explain a refusal, those most to blame first."""
    if refusal.effect:
        return [Point("made", effect_words(t, rules, refusal.effect), (Card(refusal.rank),))]
    cause = refusal.detail if refusal.detail and refusal.reason != "not_held" else refusal.reason
    explains = _EXPLAINS | {option: one.explains for option, one in DESCRIPTIONS.items()}
    counting = t(
        "The app counts the cards from your taps, so a missed tap can mislead it. "
        "The table has the last word."
    )
    points = [point for section in rule_sheet(t, rules) for point in section.points]
    if refusal.reason == "not_allowed":
        # That an option is off is then the very reason.
        off = [option for option in DESCRIPTIONS if not on_the_sheet(rules, option)]
        points += [one for option in off if cause in explains[option] for one in clauses(t, rules, option)]
    own = [Point("own", text) for text in rules_about(rules, (Card(refusal.rank),))]
    made = effects_of(rules).made if cause in ("too_low", "too_high") else []
    bearing = (one for one in made if one.kind in FOLLOW + (FIT if one.when.concerns(refusal.rank) else ()))
    own += [Point("made", effect_words(t, rules, one), tuple(map(Card, about(one)[:3]))) for one in bearing]
    found = [one for one in (*points, Point("counting", counting)) if cause in explains.get(one.topic, ())]
    return own + sorted(found, key=lambda one: explains[one.topic][0] != cause)


def _qualified(t: Translator, rules: Rules, point: Point) -> Point:
    """The paragraph, saying so if a rule of the table makes an exception to it."""
    excepted = has_exception(rules, point.topic, [card.rank for card in point.cards])
    return point._replace(text=f"{point.text} {t(EXCEPTION)}") if excepted else point


def _options(t: Translator, rules: Rules, topic: Topic) -> list[Point]:
    said = [clauses(t, rules, one.option) for one in BY_TOPIC[topic] if on_the_sheet(rules, one.option)]
    return _by_card([clause for some in said for clause in some])


def _own_rules(t: Translator, rules: Rules) -> Iterator[Point]:
    if twists := rules.twists:
        made = [effect for twist in twists for effect in twist_effects(twist)]
        later = t("Where two of them disagree, the later one counts.")
        clash = any(one.overrules(earlier) for earlier, one in combinations(made, 2))
        yield Point("overrule", f"{t(_OVERRULE)} {later}" if clash else t(_OVERRULE))
    points = own_points(t, rules)
    yield from points[: len(twists)]
    if rules.own:
        yield Point("overrule", t(UNCHECKED) if twists else f"{t(_OVERRULE)} {t(UNCHECKED)}")
    yield from points[len(twists) :]


def how_a_round_ends(t: Translator, rules: Rules) -> str:
    if rules.round_ends == "first":
        return t("The first player out wins the round.")
    return t("The first player out wins the round, and the last one holding cards loses it.")


def _set_up(t: Translator, rules: Rules) -> Iterator[Point]:
    jokers = t("Keep two jokers in each deck.") if rules.jokers else t("Take the jokers out.")
    for point in _options(t, rules, "deal"):
        yield point._replace(text=f"{point.text} {jokers}") if point.topic == "decks" else point
        if point.topic == "table_cards":
            yield Point("draw_pile", t("The rest is the draw pile."))
            if rules.table_cards:
                yield Point("no_looking", t("Nobody looks at the blind cards."))
        elif point.topic == "starter" and rules.starter == "lowest":
            tie = t("In a tie, the player nearest the dealer’s left starts.")
            yield Point("tie", tie if rules.turns_a_card else f"{t('That card is laid first.')} {tie}")


def _turn(t: Translator, rules: Rules) -> Iterator[Point]:
    yield Point("order", t("Take turns, starting clockwise."))
    yield Point("lay", t("Lay one card, or several of one rank. Any card goes on an empty pile."))
    yield Point("take", t("If you cannot play, pick up the whole pile into your hand."))
    # A call or a rule in free words may be about a suit.
    suitless = not (rules.own or any(twist.called for twist in rules.twists))
    ranks = t("From low to high: 2 3 4 5 6 7 8 9 10 J Q K A.")
    yield Point("ranks", f"{ranks} {t('Suits never matter.')}" if suitless else ranks)
    yield from _options(t, rules, "turns")


def _special_cards(t: Translator, rules: Rules) -> Iterator[Point]:
    yield from _options(t, rules, "cards")
    powers = {rank: set(rules.powers(rank)) for rank in RANKS}
    bound = [rank for rank in RANKS if powers[rank] and powers[rank].isdisjoint((*NEVER_OPENS, "from_above"))]
    if bound:
        cards = t.all_of([several(t, rank) for rank in bound])
        yield Point("bound", sentence(t("{cards} must fit like any other card.", cards=cards)))


def _burning(t: Translator, rules: Rules) -> Iterator[Point]:
    if on_the_sheet(rules, "after_burn"):
        yield Point("burned", t(BURNED))
    yield from _options(t, rules, "burning")


def _table_cards(t: Translator, rules: Rules) -> Iterator[Point]:
    if not rules.table_cards:
        return
    yield Point("face_up", t("When your hand and the draw pile are both empty, play your face-up cards."))
    blind = t(
        "When your face-up cards are gone too, turn over one blind card as your play. "
        "If it doesn’t fit, take it and the pile."
    )
    yield Point("blind", blind)
    hand_first = t("After picking up, play out your hand before you go back to the table cards.")
    yield Point("hand_first", hand_first)
    yield from _options(t, rules, "table_cards")


def _arguments(t: Translator, rules: Rules) -> list[Point]:
    """What is easily got wrong. It is left out where one of the table's own rules may have a say."""
    made = [one.when for one in effects_of(rules).made]
    if any(not when.cards or when.on for when in made):
        return []
    named = {rank for when in made for rank in when.cards} | own_rule_ranks(rules)
    points = chain(*(some(t, rules) for some in (_about_fours, _about_low_cards, _about_turns, _about_runs)))
    certain = (one for one in points if one.cards or not made)
    return [one for one in certain if named.isdisjoint(card.rank for card in one.cards)]


def _about_runs(t: Translator, rules: Rules) -> Iterator[Point]:
    if rules.sequences and any(map(rules.powers, RANKS)):
        yield Point("run_power", t("In a run, only the top card’s power acts."))
        if burners := [a_card(t, rank) for rank in rules.ranks("burn")]:
            yield Point("run_burn", t("But {card} anywhere in a run burns the pile.", card=t.one_of(burners)))


def _moves_the_turn(rules: Rules, rank: int) -> bool:
    return any(rank in one.when.cards for one in effects_of(rules).turn)


def _about_fours(t: Translator, rules: Rules) -> Iterator[Point]:
    if not rules.four_burns:
        return
    if not rules.snap:
        yield Point("four_fits", t("Four of a kind laid all at once must still fit."))
    else:
        yield Point("four_fits", t("Four of a kind laid on another rank must still fit."))
    middle = plainest(rules)[0]
    clear = next((card for card in cards_in_play(rules) if see_through(rules, card) and card != middle), None)
    if clear:
        words = t(
            "Three {cards} and {card} are not four of a kind: {card} does not copy the card beneath.",
            cards=several(t, middle.rank),
            card=a_card(t, clear.rank),
        )
        yield Point("not_a_four", words, (middle, middle, middle, clear))
    if any(_moves_the_turn(rules, card.rank) for card in cards_in_play(rules)):
        yield Point("burn_only", t("When special cards make four of a kind, they burn and do nothing else."))


def _about_low_cards(t: Translator, rules: Rules) -> Iterator[Point]:
    for rank in rules.ranks("low")[:1]:
        low = a_card(t, rank)
        for clear in rules.ranks("invisible")[:1]:
            words = t(
                "With {card} on {low}, the next player must still go low.", card=a_card(t, clear), low=low
            )
            yield Point("still_low", words, (Card(rank), Card(clear)))
        anywhere = (*rules.ranks("reset"), *rules.ranks("invisible"), *rules.ranks("anytime"))
        for high in sorted(high for high in anywhere if high > rank)[:1]:
            words = t(
                "A card that goes on anything goes on {low} too, even {card}.", low=low, card=a_card(t, high)
            )
            yield Point("even_on_low", words, (Card(rank), Card(high)))


def _about_turns(t: Translator, rules: Rules) -> Iterator[Point]:
    for skip in carriers(rules, "skip")[:1]:
        card, cards = a_card(t, skip), several(t, skip)
        for clear in [rank for rank in rules.ranks("invisible") if not _moves_the_turn(rules, rank)][:1]:
            words = sentence(t("{card} on {skip} skips nobody.", card=a_card(t, clear), skip=card))
            yield Point("no_second_skip", words, (Card(skip), Card(clear)))
        words = t("Between two players, any number of {cards} gives you another turn.", cards=cards)
        if rules.skip_stacks:
            words = t(
                "Between two players, {card} gives you another turn, but two {cards} pass the turn on.",
                card=card,
                cards=cards,
            )
        yield Point("two_skips", words, (Card(skip),) * 2)
    for reverse in carriers(rules, "reverse")[:1]:
        words = t("Two {cards} laid together cancel out.", cards=several(t, reverse))
        yield Point("two_reverses", words, (Card(reverse),) * 2)
    for gift in carriers(rules, "next"):
        yield Point("given", t("Whoever is given the pile misses their turn."), (Card(gift),))
    for again in rules.ranks("again")[:1]:
        words = t("Two {cards} laid together give one extra play, not two.", cards=several(t, again))
        yield Point("two_agains", words, (Card(again),) * 2)


def _tips(t: Translator, rules: Rules) -> Iterator[Point]:
    """Advice for a beginner, in the order of a round, and only where the referee bears it out."""
    ranks = ranks_to_try(rules)
    tables = {top: table for top in ranks if (table := after_laying(rules, (Card(top),)))}
    goes_on = {top: [one for one in ranks if lay_one(tables[top], one).verdict == "ok"] for top in tables}
    reach = {rank: sum(rank in fitting for fitting in goes_on.values()) for rank in RANKS}
    # Nobody can tell what a rule in free words makes a card worth.
    unknown = own_rule_ranks(rules)
    ordinary = [rank for rank in goes_on if rank in RANKS and not rules.powers(rank) and rank not in unknown]
    rescuers = [rank for rank in RANKS if reach[rank] == len(goes_on) > 0 and rank not in unknown]
    rising = [reach[rank] for rank in ordinary]
    higher_is_better = rising == sorted(rising) and len(set(rising)) > 1

    strong = sorted({*rescuers, *(ordinary[-1:] if higher_is_better else [])})
    if rules.table_cards and rules.swap and strong:
        cards = t.all_of([several(t, rank) for rank in strong])
        yield Point("tip_swap", t("Put your strong cards face up, such as {cards}.", cards=cards))
    if higher_is_better:
        yield Point("tip_low", t("Shed your lowest ordinary cards first: they are the hardest to play."))
    about_sets = (twist for twist in rules.twists if twist.together or twist.alike)
    if not any(twist.fits == "no" or twist.pile == "self" for twist in about_sets):
        yield Point("tip_sets", t("Lay cards of one rank together, to be rid of them in one turn."))
    if keep := [several(t, rank) for rank in rescuers if rules.powers(rank)]:
        yield Point("tip_keep", t("Keep {cards} for when nothing else fits.", cards=t.all_of(keep)))
    if rules.pickup == "free":
        yield Point("tip_take", t("Early on, take a small pile rather than spend a strong card on it."))
    if ordinary and len(goes_on[ordinary[-1]]) == min(map(len, goes_on.values())) < len(goes_on[ordinary[0]]):
        words = t(
            "Lay high when the next player is nearly out: nothing is harder to follow than {card}.",
            card=a_card(t, ordinary[-1]),
        )
        yield Point("tip_high", words)
    if barred := [several(t, rank) for rank in rules.ranks("no_finish")]:
        yield Point("tip_last", t("Don’t be left with only {cards}.", cards=t.one_of(barred)))
