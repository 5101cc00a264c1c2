"""A quick ruling in words. It knows no names, only “the same player” and “the next”."""

from companion.referee import Table
from companion.referee.entries import Laid
from companion.referee.fit import card_to_beat, facing
from companion.referee.judge import Ruled
from companion.wording.cards import a_card, fits_at_a_glance, play_words
from companion.wording.effects import effect_words
from companion.wording.refusals import doubting_rules, refusal_words
from companion.wording.table_news import BannerLine
from companion.wording.translator import Translator, sentence


def verdict(t: Translator, table: Table, ruled: Ruled | None) -> tuple[str, str, BannerLine]:
    """The answer in a word, what may follow, and why."""
    hint = t("Next: {cards}", cards=fits_at_a_glance(t, facing(table, None)))
    if ruled is None:
        return t("Top card?"), "", BannerLine(t("Tap the card on top, then the card to go on it."))
    before, play, ruling = ruled
    if not isinstance(play, Laid):
        return t("Next card?"), hint, BannerLine("", "event")
    if ruling.refusal:
        why = refusal_words(t, [""] * len(table.holdings), before, play, ruling.refusal)
        answer = t("Your rule?") if doubting_rules(before, play, ruling.refusal) else t("Not legal")
        return answer, hint, BannerLine(why, "refusal")
    who, card = _who_is_next(t, ruled, play.seat), play_words(t, play.cards)
    if ruling.effect and ruling.effect.kind != "stays":
        why = effect_words(t, before.rules, ruling.effect)
        line = f"{t('Four of a kind burn the pile.') if ruling.burn == 'four' else why} {who}"
        if ruling.burn:
            return t("Legal: burns"), hint, BannerLine(line, "burn")
        return t("Legal") if ruling.gift else t("Pick up"), hint, BannerLine(line, "event")
    if not before.pile:
        why = sentence(t("{card} may start the pile.", card=card))
        return t("Next card?"), hint, BannerLine(f"{why} {who}", "event")
    beat = card_to_beat(before.rules, before.pile)
    why = sentence(t("{card} goes on {top}.", card=card, top=a_card(t, beat.rank))) if beat else ""
    return t("Legal"), hint, BannerLine(f"{why} {who}".strip(), "event")


def _who_is_next(t: Translator, ruled: Ruled, seat: int) -> str:
    ruling = ruled.ruling
    kinds, table = [event.kind for event in ruling.events], ruling.table
    if ruling.gift and kinds == ["took_pile"] and table.turn != table.after(seat):
        return t("Whoever takes it misses their turn.")
    if skipped := kinds.count("skipped"):
        return t.plural("{count} player is skipped.", "{count} players are skipped.", skipped)
    if "choose" in kinds:
        return t("The player says who is next.")
    if "reversed" in kinds:
        return t("The direction changes.")
    if table.turn == table.before(seat):
        return t("The player before leads.")
    return t("The same player plays again.") if table.turn == seat else t("The next player plays.")
