"""What the table screen and Quick ruling say about the latest change."""

import re
from typing import Literal, NamedTuple

from companion.referee import Agreed, Entry, Leaves, Out, PickUp, PickUpAnyway, SetPile, SetTurn, StopCounting
from companion.referee.entries import Laid, Move
from companion.referee.fit import card_to_beat
from companion.referee.judge import Ruled
from companion.referee.table import Table
from companion.scores.replay import ReplayFrame, is_catch_up
from companion.wording.cards import a_card, cards_text, play_words
from companion.wording.rules.changes import change_words
from companion.wording.rules.effects import effect_words
from companion.wording.rules.own_rules import your_rules
from companion.wording.table.narrator import Narrator
from companion.wording.table.refusals import doubting_rules, refusal_words, what_may_follow
from companion.wording.translator import Translator, sentence

Tone = Literal["quiet", "event", "burn", "winner", "refusal"]
_LONGEST_AGREED = 140


class BannerLine(NamedTuple):
    text: str
    tone: Tone = "quiet"

    def as_event(self, text: str) -> "BannerLine":
        """Other words, in a tone that is not quiet."""
        return BannerLine(text, "event" if self.tone == "quiet" else self.tone)


def main_entries(frame: ReplayFrame) -> list[Entry]:
    """A step's entries without those that only prepare for them."""
    entries: list[Entry] = [entry for entry in frame.entries if not isinstance(entry, StopCounting)]
    main: list[Entry] = [entry for entry in entries if not isinstance(entry, SetTurn | Agreed)]
    if any(isinstance(entry, Laid) for entry in main):
        main = [entry for entry in main if not isinstance(entry, SetPile)]
    return main or entries or list(frame.entries)


def rule_words(t: Translator, frame: ReplayFrame) -> list[str]:
    """The rules that a step agreed. All but the last are those of an earlier step, which it tells again."""
    agreed = [(one.before.rules, one.entry.changes) for one in frame.ruled if isinstance(one.entry, Agreed)]
    return [change_words(t, *one) for one in agreed]


def agreed_words(t: Translator, frame: ReplayFrame, *, every: bool = False) -> str:
    rules = rule_words(t, frame)[0 if every else -1 :]
    return t("Agreed: {rule}", rule=" ".join(rules)) if rules else ""


def beyond_the_rule(t: Translator, rule: str, news: str) -> str:
    """The news without what a rule that was just agreed has already said."""
    if not rule:
        return news
    echoes = {
        t("The direction changes."): t("changes the direction"),
        t("Burned by our rule!"): t("burns the pile"),
        t("The same player plays again."): t("lets you play again"),
        t("The player says who is next."): t("lets you choose who plays next"),
    }
    return " ".join(one for one in re.split(r"(?<=[.!]) ", news) if echoes.get(one, one) not in rule)


def set_changed(t: Translator, name: str) -> str:
    return t("The rule set “{name}” has changed.", name=name)


def frame_words(narrator: Narrator, frame: ReplayFrame) -> str:
    return f"{agreed_words(narrator.t, frame, every=True)} {_entered(narrator, frame)}".strip()


def _entered(narrator: Narrator, frame: ReplayFrame) -> str:
    t = narrator.t
    if is_catch_up(frame.entries):
        top = cards_text(frame.table.pile[-4:])
        said = t("Caught up: {cards} on top.", cards=top) if top else t("Caught up: the pile is empty.")
        return " ".join([said, *(f"{narrator.entry(one)}." for one in frame.entries if isinstance(one, Out))])
    if frame.ruled and frame.ruled[0].before.awaits_card and isinstance(frame.entries[-1], SetPile):
        return t("Turned up: {cards}.", cards=cards_text(frame.table.pile))
    return " ".join(
        f"{narrator.entry(entry)}." for entry in main_entries(frame) if not isinstance(entry, Agreed)
    )


def announcement(narrator: Narrator, frame: ReplayFrame) -> BannerLine:
    """What a step brought about; if nothing, what it was. The step that stops the counting says so."""
    if not frame.ruled:
        return BannerLine("")
    t, line = narrator.t, _outcome(narrator, frame)
    if agreed := agreed_words(t, frame):
        # The log and the crib have room for more.
        agreed = agreed if len(agreed) <= _LONGEST_AGREED else t("The new rules are agreed.")
        line = line.as_event(f"{agreed} {beyond_the_rule(t, agreed, line.text)}".strip())
    if frame.table.counting or not frame.ruled[0].before.counting or frame.table.over:
        return line
    notice = t("Counting stops for this round: tell the app when someone is out.")
    alone = all(isinstance(entry, StopCounting) for entry in frame.entries)
    return line.as_event(notice if alone else f"{line.text} {notice}")


def retelling(narrator: Narrator, frame: ReplayFrame) -> BannerLine:
    """A step of a past round: what it was, unless what it brought about says that too."""
    line, move = _outcome(narrator, frame), _entered(narrator, frame)
    said = line.text.startswith(move) or isinstance(frame.entries[-1], PickUp | PickUpAnyway | Out)
    agreed = agreed_words(narrator.t, frame, every=True)
    parts = agreed, "" if said else move, beyond_the_rule(narrator.t, agreed, line.text)
    return line._replace(text=" ".join(filter(None, parts)))


def _outcome(narrator: Narrator, frame: ReplayFrame) -> BannerLine:
    t, last = narrator.t, frame.ruled[-1]
    earlier = (event for ruled in frame.ruled[:-1] for event in ruled.ruling.events)
    events = [*last.ruling.events, *(event for event in earlier if event.kind == "draw_empty")]
    # The size of a pile that was only partly tapped in is not given as a fact.
    unsure = [event for event in events if event.kind == "took_pile" and not frame.sure]
    sure = tuple(event for event in events if event not in unsure)
    sentences = narrator.news(last._replace(ruling=last.ruling._replace(events=sure)))
    sentences += [t("{name} takes the pile.", name=narrator.names[event.seat]) for event in unsure]
    news = " ".join(sentences)
    if last.ruling.burn:
        return BannerLine(news, "burn")
    if isinstance(last.entry, PickUp | PickUpAnyway):
        return BannerLine(news or _entered(narrator, frame))
    if news and isinstance(last.entry, Move | Out):
        first_out = frame.table.out and not frame.ruled[0].before.out
        return BannerLine(news, "winner" if first_out else "event")
    loud = news or isinstance(last.entry, Out | Leaves)
    return BannerLine(f"{_entered(narrator, frame)} {news}".strip(), "event" if loud else "quiet")


def own_rule_reminder(t: Translator, frame: ReplayFrame) -> str:
    """The table's own rules about the cards that a step laid."""
    stood = (ruled.entry for ruled in frame.ruled if ruled.ruling.verdict == "ok")
    laid = (card for entry in stood if isinstance(entry, Laid) for card in entry.cards)
    ranks = {rank for card in laid for rank in (card.rank, card.face)}
    own = [rule.text for rule in frame.table.rules.own if rule.rank in ranks]
    return your_rules(t, own) if own else ""


def quick_verdict(t: Translator, table: Table, ruled: Ruled | None) -> tuple[str, str, BannerLine]:
    """A quick ruling in a word, what may follow, and why. It knows no names."""
    hint = t("Next: {cards}", cards=what_may_follow(t, table, None))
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
        line = f"{t('Four of a kind burns the pile.') if ruling.burn == 'four' else why} {who}"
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
    again = t("The same player plays again.") if table.turn == seat else ""
    # Skips that go all the way round the table skip nobody.
    if skipped := kinds.count("skipped") % table.still_in:
        skips = t.plural("{count} player is skipped.", "{count} players are skipped.", skipped)
        return f"{skips} {again}".strip()
    if "choose" in kinds:
        return t("The player says who is next.")
    if "reversed" in kinds and table.still_in > 2:
        return t("The direction changes.")
    if table.turn == table.before(seat) != table.after(seat):
        return t("The player before plays next.")
    return again or t("The next player plays.")
