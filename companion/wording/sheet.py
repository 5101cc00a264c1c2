"""How to play, written from the rules in force. What an option decides is in its description."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from companion.referee import Card, Rules, Twist
from companion.referee.cards import RANKS
from companion.referee.conflicts import NEVER_OPENS
from companion.referee.effects import twist_effects
from companion.referee.rulings import Detail, Reason, Refusal
from companion.referee.twists import EVERY_RANK
from companion.wording.arguments import Point, arguments, tips
from companion.wording.cards import several
from companion.wording.clauses import Clause, by_card, clauses, on_the_sheet
from companion.wording.effects import about, effect_words, twist_words
from companion.wording.exceptions import EXCEPTION, has_exception
from companion.wording.options import DESCRIPTIONS
from companion.wording.options.description import Place
from companion.wording.own_rules import rules_about
from companion.wording.translator import Translator, msgid, sentence

OWN_RULES = msgid("Our own rules")
UNCHECKED = msgid("The referee does not check these.")
OVERRULE = msgid("These overrule anything below.")
LATER_COUNTS = msgid("Where two of them disagree, the later one counts.")
# The refusals that the paragraphs without an option explain.
_EXPLAINS: dict[str, tuple[Reason | Detail, ...]] = {
    "aim": ("round_over",),
    "order": ("out_of_turn", "no_such_taker"),
    "ranks": ("too_low", "twist"),
    "lay": ("not_a_set", "empty_pile", "no_such_call", "not_agreeable"),
    "take": ("empty_pile",),
    "face_up": ("too_many",),
    "blind": ("not_blind", "too_many"),
    "counting": (
        "not_held",
        "not_counting",
        "too_many",
        "must_play",
        "no_draw_pile",
        "one_face_up",
        "not_blind",
    ),
}


class Section(NamedTuple):
    """A heading and its paragraphs."""

    id: str
    title: str
    points: list[Point]


def rule_sheet(t: Translator, rules: Rules) -> list[Section]:
    """The whole sheet, with the table's own rules first."""
    writer = _Writer(t, rules)
    sections = [
        Section("aim", t("The aim"), [*writer.aim()]),
        Section("set-up", t("Set-up"), [*writer.set_up()]),
        Section("turn", t("A turn"), [*writer.turn()]),
        Section("special", t("Special cards"), [*writer.special_cards()]),
        Section("burning", t("Burning the pile"), [*writer.burning()]),
        Section("table", t("Table cards"), [*writer.table_cards()]),
        Section("scoring", t("Scoring"), [*writer.options("scoring")]),
        Section("disputes", t("The usual arguments"), arguments(t, rules)),
        Section("tips", t("Tips for a beginner"), [*tips(t, rules)]),
    ]
    sections = [
        one._replace(points=[_qualified(t, rules, point) for point in one.points]) for one in sections
    ]
    return [one for one in (Section("own", t(OWN_RULES), [*writer.own_rules()]), *sections) if one.points]


def behind(t: Translator, rules: Rules, refusal: Refusal) -> list[Point]:
    """The rules that explain a refusal, those most to blame first."""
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
        points += [
            _point(one) for option in off if cause in explains[option] for one in clauses(t, rules, option)
        ]
    if refusal.effect:
        return [Point("twist", effect_words(t, rules, refusal.effect), (Card(refusal.rank),))]
    own = [Point("own", text) for text in rules_about(rules, (Card(refusal.rank),))]
    if cause in ("too_low", "too_high"):
        bearing = (
            one
            for one in rules.twists
            if one.follow or (one.fits and refusal.rank in (one.cards or EVERY_RANK))
        )
        own += [_made(t, rules, one) for one in bearing]
    found = [one for one in (*points, Point("counting", counting)) if cause in explains.get(one.topic, ())]
    return own + sorted(found, key=lambda one: explains[one.topic][0] != cause)


def _qualified(t: Translator, rules: Rules, point: Point) -> Point:
    excepted = has_exception(rules, point.topic, [card.rank for card in point.cards])
    return point._replace(text=f"{point.text} {t(EXCEPTION)}") if excepted else point


def _made(t: Translator, rules: Rules, twist: Twist) -> Point:
    return Point("twist", twist_words(t, rules, twist), tuple(map(Card, about(twist_effects(twist)[0])[:3])))


def _point(clause: Clause) -> Point:
    return Point(clause.option, clause.text, (clause.card,) if clause.card else ())


class _Writer:
    def __init__(self, t: Translator, rules: Rules) -> None:
        self.t, self.rules = t, rules

    def options(self, place: Place) -> Iterator[Point]:
        told = (option for option, one in DESCRIPTIONS.items() if one.place == place)
        said = [clauses(self.t, self.rules, option) for option in told if on_the_sheet(self.rules, option)]
        return map(_point, by_card([clause for some in said for clause in some]))

    def own_rules(self) -> Iterator[Point]:
        t = self.t
        if twists := self.rules.twists:
            made = [effect for twist in twists for effect in twist_effects(twist)]
            clash = any(one.overrules(earlier) for earlier, one in combinations(made, 2))
            yield Point("overrule", t(OVERRULE) + (f" {t(LATER_COUNTS)}" if clash else ""))
        yield from (_made(t, self.rules, twist) for twist in twists)
        if self.rules.own:
            yield Point("overrule", t(UNCHECKED) if twists else f"{t(OVERRULE)} {t(UNCHECKED)}")
        yield from (Point("own", one.text, (Card(one.rank),) if one.rank else ()) for one in self.rules.own)

    def aim(self) -> Iterator[Point]:
        t = self.t
        end = t("The first player out wins the round, and the last one holding cards loses it.")
        if self.rules.round_ends == "first":
            end = t("The first player out wins the round.")
        yield Point("aim", f"{t('Get rid of all your cards by laying them on a pile in the middle.')} {end}")

    def set_up(self) -> Iterator[Point]:
        t, rules = self.t, self.rules
        jokers = t("Keep two jokers in each deck.") if rules.jokers else t("Take the jokers out.")
        for point in self.options("deal"):
            yield point._replace(text=f"{point.text} {jokers}") if point.topic == "decks" else point
            if point.topic == "table_cards":
                yield from self._after_dealing()
            elif point.topic == "starter" and rules.starter == "lowest":
                tie = t("In a tie, the player nearest the dealer’s left starts.")
                yield Point("tie", tie if rules.turns_a_card else f"{t('Open with that card.')} {tie}")

    def _after_dealing(self) -> Iterator[Point]:
        t = self.t
        yield Point("draw_pile", t("The rest is the draw pile."))
        if self.rules.table_cards:
            yield Point("no_looking", t("Nobody looks at the blind cards."))

    def turn(self) -> Iterator[Point]:
        t = self.t
        yield Point("order", t("Take turns, starting clockwise."))
        yield Point("lay", t("Lay one card, or several of one rank. Any card goes on an empty pile."))
        yield Point("take", t("If you cannot play, pick up the whole pile into your hand."))
        # A call or a rule in free words may be about a suit.
        suitless = not (self.rules.own or any(twist.called for twist in self.rules.twists))
        ranks = t("From low to high: 2 3 4 5 6 7 8 9 10 J Q K A.")
        yield Point("ranks", f"{ranks} {t('Suits never matter.')}" if suitless else ranks)
        yield from self.options("turns")

    def special_cards(self) -> Iterator[Point]:
        t, rules = self.t, self.rules
        yield from self.options("cards")
        powers = {rank: set(rules.powers(rank)) for rank in RANKS}
        bound = [
            rank for rank in RANKS if powers[rank] and powers[rank].isdisjoint((*NEVER_OPENS, "from_above"))
        ]
        if bound:
            cards = t.all_of([several(t, rank) for rank in bound])
            yield Point("bound", sentence(t("{cards} must fit like any other card.", cards=cards)))

    def burning(self) -> Iterator[Point]:
        t = self.t
        if on_the_sheet(self.rules, "after_burn"):
            yield Point("burned", t("A burned pile is put aside for the rest of the round."))
        yield from self.options("burning")

    def table_cards(self) -> Iterator[Point]:
        t = self.t
        if not self.rules.table_cards:
            return
        yield Point("face_up", t("When your hand and the draw pile are both empty, play your face-up cards."))
        yield Point(
            "blind",
            t(
                "When your face-up cards are gone too, turn over one blind card as your play. "
                "If it doesn’t fit, take it and the pile."
            ),
        )
        yield Point(
            "hand_first", t("After picking up, play out your hand before you go back to the table cards.")
        )
        yield from self.options("table_cards")
