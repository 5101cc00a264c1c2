"""A quick ruling in words. It knows no names, only “the same player” and “the next”."""

from companion.referee import PlayAnyway, Table
from companion.referee.entries import Move
from companion.referee.fit import card_to_beat
from companion.scores.replay import Ruled
from companion.wording.cards import a_card, fits_at_a_glance
from companion.wording.refusals import refusal_words
from companion.wording.table_news import BannerLine
from companion.wording.translator import Translator, sentence


def verdict(t: Translator, table: Table, ruled: Ruled | None) -> tuple[str, str, BannerLine]:
    """The answer in a word, what may follow, and why."""
    hint = t("Next: {cards}", cards=fits_at_a_glance(t, table.rules, table.pile))
    if ruled is None:
        return t("Top card?"), "", BannerLine(t("Tap the card on top, then the card to go on it."))
    before, play, ruling = ruled
    assert isinstance(play, Move | PlayAnyway)
    if ruling.refusal:
        names = [""] * len(table.holdings)
        return (
            t("Not legal"),
            hint,
            BannerLine(refusal_words(t, names, before, play, ruling.refusal), "refusal"),
        )
    if ruling.burn:
        why = t("Four of a kind burn the pile.") if ruling.burn == "four" else t("That card burns the pile.")
        return t("Legal: burns"), hint, BannerLine(f"{why} {_who_is_next(t, ruled, play.seat)}", "burn")
    beat, card = card_to_beat(before.rules, before.pile), a_card(t, min(play.cards).rank)
    who = _who_is_next(t, ruled, play.seat)
    if not before.pile:
        why = sentence(t("{card} may start the pile.", card=card))
        return t("Next card?"), hint, BannerLine(f"{why} {who}", "event")
    why = sentence(t("{card} goes on {top}.", card=card, top=a_card(t, beat.rank))) if beat else ""
    return t("Legal"), hint, BannerLine(f"{why} {who}".strip(), "event")


def _who_is_next(t: Translator, ruled: Ruled, seat: int) -> str:
    kinds = [event.kind for event in ruled.ruling.events]
    if "took_pile" in kinds:
        return t("The next player takes the pile and misses their turn.")
    if skipped := kinds.count("skipped"):
        return t.plural("{count} player is skipped.", "{count} players are skipped.", skipped)
    if "choose" in kinds:
        return t("The player says who is next.")
    if "reversed" in kinds:
        return t("The direction turns round.")
    return (
        t("The same player plays again.") if ruled.ruling.table.turn == seat else t("The next player plays.")
    )
