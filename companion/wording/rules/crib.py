"""The crib: each card that does something at this table, in a few words."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from companion.referee import Card, Rules
from companion.referee.cards import JOKER_RANK, Cards
from companion.referee.effects import (
    FIT,
    FOLLOW,
    FOUR,
    AnyEffect,
    EffectKind,
    PlayFacts,
    deciding,
    effects_of,
)
from companion.referee.fit import facing_pile
from companion.referee.twists import EVERY_RANK, SAME
from companion.wording.cards import a_card, rank_name, several
from companion.wording.rules.effects import (
    about,
    by_play,
    effect_words,
    is_last_card_rule,
    is_plain,
    key_captions,
    say,
    without_fours,
)
from companion.wording.rules.examples import cards_in_play, plainest
from companion.wording.rules.own_rules import FITS_AS_USUAL, has_exception, is_untrue_at_times, star_if
from companion.wording.translator import Translator, sentence


class CribRow(NamedTuple):
    """Cards with what they `do`, the `small_print`, and the table's `own` rules about them.

    The cards are alternatives, unless they are laid `together`. `kinds` are those of the effects in it.
    """

    cards: Cards
    do: tuple[str, ...] = ()
    small_print: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    together: bool = False
    kinds: frozenset[EffectKind] = frozenset()

    @property
    def said(self) -> tuple[str, ...]:
        return (*self.do, *self.small_print, *self.own)


def basics(t: Translator, rules: Rules) -> str:
    """What a turn is, where no special card has a say."""
    lay = t("Lay a higher card, or pick up the pile.")
    if rules.equal_fits:
        lay = t("Lay the same rank or higher, or pick up the pile.")
    # The rows say what single cards change. Last cards and matching cards are no exception.
    usual = [(SAME,)] if rules.equal_fits else []
    general = (one for one in effects_of(rules).made if not one.when.cards and not one.when.last)
    about_fit = (one for one in general if one.kind in (*FIT, *FOLLOW, "self"))
    lay = star_if(any(one.kind != "anyone" or one.when.on not in usual for one in about_fit), lay)
    return f"{lay} {t('Or try the top card of the draw pile.')}" if rules.chance else lay


def crib(t: Translator, rules: Rules) -> list[CribRow]:
    """The single cards from the lowest up, four of a kind, and the own rules that are about no one card."""
    return [
        *card_rows(t, rules, EVERY_RANK),
        *_four_row(t, rules),
        *general_rows(t, rules),
        *(CribRow((), own=(rule.text,)) for rule in rules.own if not rule.rank),
    ]


def card_rows(t: Translator, rules: Rules, ranks: Collection[int]) -> list[CribRow]:
    """A row for each of these ranks that does something. Ranks that do the same share a row."""
    shared: dict[CribRow, Cards] = {}
    for rank in sorted(set(ranks)):
        if rank == JOKER_RANK and not rules.jokers:
            continue
        own = [one for one in effects_of(rules).of(rank) if is_plain(one)]
        do, small_print = tuple(_does(t, rules, rank, own)), tuple(_small_print(t, rules, rank, own))
        sometimes = [_sentence(t, rules, group) for group in _sentences(rules) if about(group[0]) == (rank,)]
        sometimes += [rule.text for rule in rules.own_for(rank)]
        kinds = [one.kind for one in effects_of(rules).of(rank) if rank in about(one) and not one.when.last]
        if not do:
            do, small_print = small_print, ()
        row = CribRow((), do, small_print, tuple(sometimes), kinds=frozenset(kinds))
        if row.said:
            shared[row] = (*shared.get(row, ()), Card(rank))
    return [row._replace(cards=cards) for row, cards in shared.items()]


def _four_row(t: Translator, rules: Rules) -> list[CribRow]:
    """Four of a kind, drawn as four of an ordinary card, if it burns."""
    given = {one.source: one for one in effects_of(rules).in_force}
    card = min(plainest(rules), key=lambda card: len(key_captions(t, rules, card.rank)))
    if "four_burns" not in given:
        return []
    said = {"four_burns": t("Four of a kind burns the pile")}
    if given["four_burns"].when.together:
        said["four_across_turns"] = t("Only if laid all at once")
    if "snap" in given:
        said["snap"] = t("Anyone may complete it out of turn")
    do, *small_print = (star_if(has_exception(rules, option, []), words) for option, words in said.items())
    if others := [several(t, rank) for rank in without_fours(rules)]:
        small_print.insert(0, t("Except {cards}", cards=t.all_of(others)))
    return [CribRow((card,) * FOUR, (do,), tuple(small_print), together=True, kinds=frozenset(["burns"]))]


def general_rows(t: Translator, rules: Rules, among: Collection[AnyEffect] | None = None) -> list[CribRow]:
    """The table's twists that are about no one card, or those of them with one of these effects."""
    groups = (group for group in _sentences(rules) if len(about(group[0])) != 1)
    groups = (group for group in groups if among is None or any(one in among for one in group))
    said = {_sentence(t, rules, group): group for group in groups}
    return [
        CribRow(tuple(map(Card, about(group[0]))), own=(words,), kinds=frozenset(one.kind for one in group))
        for words, group in said.items()
    ]


def row_words(t: Translator, row: CribRow) -> str:
    """A row as it is read aloud, without the drawing."""
    said = " ".join([*(f"{one}." for one in (*row.do, *row.small_print)), *row.own])
    names = ", ".join(rank_name(t, card.rank) for card in row.cards)
    return sentence(f"{names}: {said}") if names and not row.together else said


def _sentences(rules: Rules) -> list[list[AnyEffect]]:
    """The effects in force that take a whole sentence to say. The fours have a row of their own."""
    return by_play(one for one in effects_of(rules).made if not is_plain(one))


def _sentence(t: Translator, rules: Rules, group: list[AnyEffect]) -> str:
    made = effects_of(rules).made
    overruled = any(later.overrules(one) for one in group for later in made[made.index(one) + 1 :])
    return star_if(overruled, effect_words(t, rules, *group))


def _claim(rules: Rules, words: str, kind: EffectKind, rank: int) -> str:
    """Words that say that a rank has an effect, with a star if that is not always so."""
    return star_if(is_untrue_at_times(rules, kind, rank), words)


def _does(t: Translator, rules: Rules, rank: int, own: list[AnyEffect]) -> Iterator[str]:
    """What a card does to the pile, the next card or the turn. `own` are its effects on no condition."""
    if rank == JOKER_RANK and rules.jokers == "wild":
        yield t("Is any card you name")
    elif rank == JOKER_RANK and rules.jokers == "high" and "fits" not in (one.kind for one in own):
        yield star_if(has_exception(rules, "jokers", [rank]), t("Is higher than an ace"))
    for effect in (one for group in by_play(own) for one in group):
        words = say(t, rules, effect._replace(when=effect.when._replace(cards=(rank,)))).brief
        if words and effect.kind != "fits" and not is_last_card_rule(effect) and "stays" in effect.after:
            yield star_if(is_untrue_at_times(rules, effect.kind, rank, but=effect), words)


def _small_print(t: Translator, rules: Rules, rank: int, own: list[AnyEffect]) -> Iterator[str]:
    """What a card goes on, who leads after it burns, and whether it can be the last."""
    kinds = {one.kind: one for one in own}
    if "fits" in kinds and kinds["fits"].when.lower is None:
        yield _claim(rules, t("Goes on anything"), "fits", rank)
    elif "burns" in kinds and kinds["burns"].anywhere and kinds.keys().isdisjoint(("barred", "anyone")):
        tops = (top for top in cards_in_play(rules) if facing_pile(rules, (top,)).refusal((Card(rank),)))
        barring = t.one_of([a_card(t, top.rank) for top in tops])
        words = t("Goes on anything except {cards}", cards=barring) if barring else t("Goes on anything")
        if barring and rules.burn_restricted:
            low = t.one_of([a_card(t, top) for top in rules.ranks("low") if top < rank and "fits" in kinds])
            words = t("Must fit like any other card")
            if low:
                words = t("Must fit, but goes on {cards}", cards=low)
        yield _claim(rules, words, FITS_AS_USUAL, rank)
    if "burns" in kinds:
        leads = (one for one in effects_of(rules).turn if kinds["burns"].burn in one.after)
        lead = deciding(leads, PlayFacts(rank, on=-1))
        if lead and lead not in own:
            yield _claim(rules, say(t, rules, lead).brief, lead.kind, rank)
    yield from (say(t, rules, one).brief for one in own if is_last_card_rule(one))
