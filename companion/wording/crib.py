"""The crib: each card that does something at this table, in a few words."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from companion.referee import Card, Rules, Twist, misfit
from companion.referee.cards import JOKER_RANK, Cards
from companion.referee.conflicts import WHO_PLAYS
from companion.referee.fit import FOUR, goes_on_anything, see_through
from companion.referee.twists import EVERY_RANK
from companion.wording.cards import a_card, rank_name
from companion.wording.examples import cards_in_play, plainest
from companion.wording.exceptions import BENT, is_bent
from companion.wording.translator import Translator, msgid, sentence
from companion.wording.twists import twist_words

_EFFECTS = {
    "reset": msgid("Any card may follow"),
    "burn": msgid("Burns the pile"),
    "invisible": msgid("The card beneath counts"),
    "give": msgid("The next player takes the pile"),
    "skip": msgid("Skips the next player"),
    "reverse": msgid("Changes direction"),
    "again": msgid("You play again"),
    "choose": msgid("You say who plays next"),
    "from_above": msgid("Goes on higher cards, not lower"),
}
_Said = tuple[str, str]
"""The option that decides something, and the words for it."""


class Row(NamedTuple):
    """Cards with what they `do`, the `small_print`, and the table's `own` rules about them.

    The cards are alternatives, unless they are laid `together`.
    """

    cards: Cards
    do: tuple[str, ...] = ()
    small_print: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    together: bool = False

    @property
    def said(self) -> tuple[str, ...]:
        return (*self.do, *self.small_print, *self.own)


def basics(t: Translator, rules: Rules) -> str:
    """What a turn is, where no special card has a say."""
    lay = t("Lay a higher card, or pick up the pile.")
    if rules.equal_fits:
        lay = t("Lay the same rank or higher, or pick up the pile.")
    # The rows say what the single cards change.
    if any(not one.cards and (one.fits or one.follow or one.pile == "self") for one in rules.twists):
        lay += BENT
    return f"{lay} {t('Or try the top card of the draw pile.')}" if rules.chance else lay


def crib(t: Translator, rules: Rules) -> list[Row]:
    """The single cards from the lowest up, four of a kind, and the own rules that are about no one card."""
    return [
        *card_rows(t, rules, EVERY_RANK),
        *four_row(t, rules, plainest(rules)[0]),
        *(twist_row(t, rules, twist) for twist in rules.twists if len(twist.cards) != 1),
        *(Row((), own=(rule.text,)) for rule in rules.own if not rule.rank),
    ]


def card_rows(t: Translator, rules: Rules, ranks: Collection[int]) -> list[Row]:
    """For those of these ranks that do something. Ranks that do the same share a row."""
    shared: dict[Row, Cards] = {}
    for rank in sorted(set(ranks)):
        if rank == JOKER_RANK and not rules.jokers:
            continue
        do, small_print = (_marked(rules, part(t, rules, rank), [rank]) for part in (_effects, _small_print))
        own = [twist_words(t, rules, twist) for twist in rules.twists if twist.cards == (rank,)]
        own += [rule.text for rule in rules.own_for(rank)]
        row = Row((), do or small_print, small_print if do else (), tuple(own))
        if row.said:
            shared[row] = (*shared.get(row, ()), Card(rank))
    return [row._replace(cards=cards) for row, cards in shared.items()]


def four_row(t: Translator, rules: Rules, card: Card) -> list[Row]:
    """Four of a kind, drawn as four of this card, if it burns."""
    if not rules.four_burns:
        return []
    do = [("four_burns", t("Four of a kind burns the pile"))]
    small_print = [] if rules.four_across_turns else [("four_across_turns", t("Only if laid all at once"))]
    small_print += [("snap", t("Anyone may complete it out of turn"))] * rules.snap
    return [Row((card,) * FOUR, _marked(rules, do, []), _marked(rules, small_print, []), together=True)]


def twist_row(t: Translator, rules: Rules, twist: Twist) -> Row:
    return Row(tuple(map(Card, twist.cards)), own=(twist_words(t, rules, twist),))


def row_words(t: Translator, row: Row) -> str:
    """A row as it is read aloud, without the drawing."""
    said = " ".join([*(f"{one}." for one in (*row.do, *row.small_print)), *row.own])
    names = ", ".join(rank_name(t, card.rank) for card in row.cards)
    return sentence(f"{names}: {said}") if names and not row.together else said


def _marked(rules: Rules, said: Iterable[_Said], ranks: list[int]) -> tuple[str, ...]:
    # A set that burns takes no more from what a card does than four of a kind does.
    bending = tuple(one for one in rules.twists if not (ranks and _only_burns_a_set(one)))
    rules = rules.model_copy(update={"twists": bending})
    return tuple(words + BENT * is_bent(rules, option, ranks) for option, words in said)


def _only_burns_a_set(twist: Twist) -> bool:
    return twist.questions == ("pile",) and twist.pile == "burns" and bool(twist.together or twist.alike)


def _effects(t: Translator, rules: Rules, rank: int) -> Iterator[_Said]:
    card, powers = Card(rank), rules.powers(rank)
    if rank == JOKER_RANK and not powers:
        yield "jokers", t("Is any rank you name") if rules.jokers == "wild" else t("Is higher than an ace")
    if "low" in powers:
        strict, name = misfit(rules, (card,), card), rank_name(t, rank)
        words = t("Next must be lower than {rank}", rank=name)
        yield "low", words if strict else t("Next must be {rank} or lower", rank=name)
    if "reset" in powers and rules.after_reset == "same" and set(powers).isdisjoint(WHO_PLAYS):
        powers += ("again",)
    if see_through(rules, card):
        powers += ("invisible",)
    for power in (power for power in _EFFECTS if power in powers):
        yield "jokers" if rank == JOKER_RANK else power, t(_EFFECTS[power])


def _small_print(t: Translator, rules: Rules, rank: int) -> Iterator[_Said]:
    card = Card(rank)
    if goes_on_anything(rules, card) and (rank != JOKER_RANK or rules.jokers != "wild"):
        yield "anytime", t("Goes on anything")
    elif rules.has("burn", rank):
        barring = [a_card(t, top.rank) for top in cards_in_play(rules) if misfit(rules, (top,), card)]
        if not barring:
            yield "anytime", t("Goes on anything")
        elif rules.burn_restricted:
            yield "burn_restricted", t("Must fit like any other card")
        else:
            yield "burn_restricted", t("Goes on anything except {cards}", cards=t.one_of(barring))
    if "burn" in rules.powers(rank) and rules.after_burn == "same":
        yield "after_burn", t("You play again")
    if rules.has("no_finish", rank):
        yield "no_finish", t("Can’t be your last card")
