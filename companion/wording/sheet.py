"""How to play, written from the rules in force."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.referee import Card, Rules
from companion.referee.cards import Cards
from companion.referee.rulings import Detail, Reason, Refusal
from companion.wording.cards import a_card, several
from companion.wording.clauses import by_card, clause, is_off
from companion.wording.examples import middle_card
from companion.wording.relevance import POWERS, carriers, matters, see_through_cards
from companion.wording.translator import Translator, sentence


class Point(NamedTuple):
    """A paragraph. `topic` is an option's name, or a word for a rule that every table has."""

    topic: str
    text: str
    cards: Cards = ()


class Section(NamedTuple):
    id: str
    title: str
    points: list[Point]


_ABOUT_SPECIAL_CARDS = (*POWERS, "jokers", "after_reset", "burn_restricted", "burn_on_low", "skip_stacks")
# The first topic is told even if it is off, as that is then the reason.
_BEHIND: dict[Reason | Detail, tuple[str, ...]] = {
    "round_over": ("aim",),
    "out_of_turn": ("order", "skip", "reverse", "after_burn", "snap", "throw_in"),
    "not_a_set": ("lay", "sequences", "throw_in"),
    "too_many": ("counting", "face_up", "hand_with_face_up", "blind", "chance", "throw_in"),
    "too_low": ("lay", "ranks", "reset", "burn", "burn_restricted", "invisible", "jokers"),
    "too_high": ("low", "burn_on_low", "reset", "invisible", "jokers"),
    "not_held": ("counting", "decks"),
    "must_play": ("pickup", "chance", "counting"),
    "no_jokers": ("jokers",),
    "joker_needs_rank": ("jokers",),
    "joker_not_wild": ("jokers",),
    "no_chance": ("chance",),
    "no_draw_pile": ("chance", "counting"),
    "no_throw_in": ("throw_in",),
    "nothing_to_add_to": ("throw_in", "draw"),
    "empty_pile": ("lay", "take"),
    "not_blind": ("blind", "chance"),
    "name_face_up": ("pickup_takes_face_up",),
    "no_face_up_pickup": ("pickup_takes_face_up",),
    "not_counting": ("counting",),
    "turn_a_card": ("deal",),
}


def rule_sheet(t: Translator, rules: Rules) -> list[Section]:
    writer = _Writer(t, rules)
    sections = [
        Section("aim", t("The aim"), [*writer.aim()]),
        Section("set-up", t("Set-up"), [*writer.set_up()]),
        Section("turn", t("A turn"), [*writer.turn()]),
        Section("special", t("Special cards"), [*writer.special_cards()]),
        Section("burning", t("Burning the pile"), [*writer.burning()]),
        Section("table", t("Table cards"), [*writer.table_cards()]),
        Section("scoring", t("Scoring"), [*writer.scoring()]),
        Section("disputes", t("The usual arguments"), [*writer.disputes()]),
        Section("tips", t("Tips"), [*writer.tips()]),
    ]
    return [section for section in sections if section.points]


def behind(t: Translator, rules: Rules, refusal: Refusal) -> list[Point]:
    """The rules that explain a refusal."""
    writer = _Writer(t, rules)
    told = {point.topic: point for section in rule_sheet(t, rules) for point in section.points}
    told["counting"] = Point(
        "counting",
        t(
            "The app counts the cards from your taps, so a missed tap can mislead it. "
            "The table has the last word."
        ),
    )
    topics = _BEHIND[refusal.detail if refusal.reason == "not_allowed" and refusal.detail else refusal.reason]
    if topics[0] in Rules.model_fields:
        told[topics[0]] = writer.point(topics[0])
    return [told[topic] for topic in topics if topic in told]


class _Writer:
    def __init__(self, t: Translator, rules: Rules) -> None:
        self.t, self.rules = t, rules

    def point(self, option: str) -> Point:
        said = clause(self.t, self.rules, option)
        return Point(option, said.text, (said.card,) if said.card else ())

    def _in_force(self, *options: str) -> Iterator[Point]:
        return (self.point(option) for option in options if not is_off(self.rules, option))

    def aim(self) -> Iterator[Point]:
        t = self.t
        yield Point(
            "aim",
            t(
                "Get rid of all your cards by laying them on a pile in the middle. "
                "The first player out wins the round, and the last one holding cards loses it."
            ),
        )

    def set_up(self) -> Iterator[Point]:
        t, rules = self.t, self.rules
        jokers = t("Keep two jokers in each deck.") if rules.jokers else t("Take the jokers out.")
        yield Point("decks", f"{self.point('decks').text} {jokers}")
        yield Point(
            "deal",
            t(
                "Deal each player three blind cards face down, three cards face up on top of them, and a "
                "hand of three. Nobody looks at the blind cards. The rest is the draw pile."
            ),
        )
        yield Point("swap", t("Before play begins, you may swap hand cards with your own face-up cards."))
        opening = t("Open with that card. In a tie, the player nearest the dealer’s left starts.")
        starter = self.point("starter")
        yield starter._replace(text=f"{starter.text} {opening}") if rules.starter == "lowest" else starter

    def turn(self) -> Iterator[Point]:
        t = self.t
        yield Point("order", t("Take turns, starting clockwise."))
        yield Point(
            "lay",
            t(
                "Lay one card, or several of one rank, equal to or higher than the top of the pile. "
                "Any card goes on an empty pile."
            ),
        )
        yield Point("ranks", t("From low to high: 2 3 4 5 6 7 8 9 10 J Q K A. Suits never matter."))
        yield from self._in_force("sequences")
        yield Point("draw", t("Then draw until you hold three cards, while the draw pile lasts."))
        yield from self._in_force("throw_in")
        yield Point(
            "take",
            t("If you cannot play, pick up the whole pile into your hand. The next player starts a new one."),
        )
        yield from self._in_force("pickup", "chance")

    def special_cards(self) -> Iterator[Point]:
        t, rules = self.t, self.rules
        clauses = [clause(t, rules, option) for option in _ABOUT_SPECIAL_CARDS if not is_off(rules, option)]
        yield from (self.point(one.option) for one in by_card(clauses))
        if bound := [
            several(t, rank) for rank in (*rules.ranks("low"), *rules.ranks("skip"), *rules.ranks("reverse"))
        ]:
            yield Point("bound", sentence(t("{cards} must fit like any other card.", cards=t.all_of(bound))))

    def burning(self) -> Iterator[Point]:
        t = self.t
        if matters(self.rules, "after_burn"):
            yield Point("burned", t("A burned pile is put aside for the rest of the round."))
        yield from self._in_force("four_burns", "four_sees_through", "snap", "after_burn")

    def table_cards(self) -> Iterator[Point]:
        t = self.t
        yield Point("face_up", t("When your hand and the draw pile are both empty, play your face-up cards."))
        yield from self._in_force("hand_with_face_up", "pickup_takes_face_up")
        yield Point(
            "blind",
            t(
                "When your face-up cards are gone too, turn over one blind card as your play. "
                "If it doesn’t fit, take it and the pile."
            ),
        )
        yield from self._in_force("blind_order")
        yield Point(
            "hand_first", t("After picking up, play out your hand before you go back to the table cards.")
        )

    def scoring(self) -> Iterator[Point]:
        t = self.t
        yield Point("point", t("The loser of a round gets a point. Points are bad."))
        yield from self._in_force("points_to_lose", "dealer")

    def disputes(self) -> Iterator[Point]:
        t, rules, middle = self.t, self.rules, middle_card(self.rules)
        if rules.four_burns:
            yield Point(
                "shared_four",
                t("Four of a kind may come from several players. Laid all at once, it must still fit."),
            )
            for clear in see_through_cards(rules)[:1]:
                words = t(
                    "Three {cards} and {card} are not four of a kind: {card} does not copy the card beneath.",
                    cards=several(t, middle.rank),
                    card=a_card(t, clear.rank),
                )
                yield Point("not_a_four", words, (middle, middle, middle, clear))
        if rules.invisible and rules.low:
            names = {"card": a_card(t, rules.ranks("invisible")[0]), "low": a_card(t, rules.ranks("low")[0])}
            words = t("With {card} on {low}, the next player must still play {low} or lower.", **names)
            yield Point("still_low", words, (Card(rules.ranks("low")[0]), Card(rules.ranks("invisible")[0])))
        if rules.invisible and rules.skip:
            names = {
                "card": a_card(t, rules.ranks("invisible")[0]),
                "skip": a_card(t, rules.ranks("skip")[0]),
            }
            words = sentence(t("{card} on {skip} skips nobody.", **names))
            yield Point(
                "no_second_skip", words, (Card(rules.ranks("skip")[0]), Card(rules.ranks("invisible")[0]))
            )
        for skip in carriers(rules, "skip")[:1]:
            names = {"card": a_card(t, skip.rank), "cards": several(t, skip.rank)}
            words = (
                t(
                    "Between two players, {card} gives you another turn, but two {cards} pass the turn on.",
                    **names,
                )
                if rules.skip_stacks
                else t("Between two players, any number of {cards} gives you another turn.", **names)
            )
            yield Point("two_skips", words, (skip, skip))
        for reverse in carriers(rules, "reverse")[:1]:
            words = t("Two {cards} laid together cancel out.", cards=several(t, reverse.rank))
            yield Point("two_reverses", words, (reverse, reverse))
        if rules.four_burns and (rules.skip or rules.reverse):
            yield Point(
                "burn_only", t("When special cards make four of a kind, they burn and do nothing else.")
            )
        if rules.sequences and any(getattr(rules, power) for power in POWERS):
            yield Point("run_power", t("In a run, only the top card’s power acts."))
            if rules.burn:
                words = t(
                    "But {card} anywhere in a run burns the pile.", card=a_card(t, rules.ranks("burn")[0])
                )
                yield Point("run_burn", words)
        yield Point("last_card", t("You may go out on any card that fits."))

    def tips(self) -> Iterator[Point]:
        t, rules = self.t, self.rules
        yield Point("tip_swap", t("Swap your best cards face up. You will need them at the end."))
        yield Point("tip_low", t("Shed low cards early, and lay pairs together."))
        anywhere = (
            *rules.ranks("reset"),
            *(() if rules.burn_restricted else rules.ranks("burn")),
            *rules.ranks("invisible"),
        )
        if rescuers := [several(t, rank) for rank in anywhere if rank]:
            yield Point("tip_keep", t("Keep {cards} for when nothing else fits.", cards=t.all_of(rescuers)))
        yield Point(
            "tip_watch", t("Watch the next player’s face-up cards, and leave a pile they cannot beat.")
        )
