"""The banner of a round in play: whose turn it is, what fits, and the latest ruling or question."""

from functools import lru_cache

from companion.app.session.game import Outcome, Refused, Stale
from companion.app.table import repairs
from companion.app.table.chips import already_picked_up
from companion.app.table.model import Banner
from companion.app.table.pending import (
    CatchingUp,
    Doubt,
    GoingOut,
    MissedOpening,
    Pending,
    Position,
    TurnedUp,
)
from companion.app.table.story import remark
from companion.referee import Play, Table
from companion.referee.fit import see_through
from companion.scores.replay import Change
from companion.wording.cards import a_card, several
from companion.wording.rules.changes import change_words
from companion.wording.rules.effects import failure_words
from companion.wording.session.steps import SessionWords
from companion.wording.table.news import BannerLine, frame_words, own_rule_reminder
from companion.wording.translator import Translator, Wordings, sentence


def banner(words: SessionWords, pending: Pending, news: Outcome | None, at: Position) -> Banner:
    """A question comes before any news."""
    t, table, seat = words.t, at.table, pending.chosen_seat
    if catch_up := pending.find(CatchingUp):
        return _catching_up(words, pending, catch_up, table)
    own_turn = table.next is not None and table.next == at.own_seat
    hint = t("The round is over") if table.over else words.narrator.hint(table)
    if seat is not None and table.counting and table.is_in(seat) and not table.over:
        hint = f"{words.sitters[seat].short_name}: {holding_words(t, table.holdings[seat].counts)}"
    elif at.actor.player and at.own_seat is None:
        hint = t("You are sitting out.")
    elif own_turn:
        hint = t("Your turn! {hint}", hint=hint)
    shown = Banner(headline(words, table), hint, BannerLine(""), own_turn=own_turn)
    if pending.asking == "who_plays":
        return shown._replace(line=BannerLine(t("First tap the seat of whoever plays next."), "refusal"))
    question = (
        _doubt_question(words, pending) or card_question(t, pending) or _table_question(words, pending, at)
    )
    if question:
        return shown._replace(line=BannerLine(question, "event"), asks=True)
    shown = shown._replace(line=_news(words, pending, news, at))
    if isinstance(news, Refused):
        return shown._replace(why=t("Show the rule"))
    if isinstance(news, Change) and news.kind in ("step", "redo") and news.frame:
        reminder = own_rule_reminder(t, news.frame)
        return shown._replace(
            reminder=reminder, remark=remark(words, at.game), why=t("Show the rule") if reminder else None
        )
    return shown


def headline(words: SessionWords, table: Table) -> Wordings:
    if table.next is None:
        return words.narrator.standing(table), words.brief_narrator.standing(table)
    return words.sitters[table.next].name, words.sitters[table.next].short_name


def card_question(t: Translator, pending: Pending) -> str | None:
    """What the next rank will be taken for, if not a play."""
    if pending.wild:
        return t("Which card is the joker?")
    match pending.asking:
        case "chance":
            return t("What was the chance card?")
        case "face_up":
            return t("Which face-up card goes with the pile?")
        case "run":
            return t("Tap the run’s highest card.")
        case "joker_in_run":
            return t("Which card in the run was the joker?")
        case _:
            return None


def _catching_up(words: SessionWords, pending: Pending, state: CatchingUp, table: Table) -> Banner:
    t, seat = words.t, state.seat
    if state.question == "top_card":
        name, question = t("Top card?"), t("Tap the card on top of the pile, or “Empty”.")
    elif state.question == "who_is_out":
        name, question = t("Who is out?"), t("Tap the seat of whoever went out.")
    elif state.pile and all(see_through(table.rules, card) for card in state.pile):
        name, question = t("Whose turn?"), t("Tap the card beneath, if any, and then whose turn it is.")
    else:
        name, question = t("Whose turn?"), t("Has someone gone out? Say so, then tap whose turn it is.")
    hint = t("Catching up") if seat is None else t("{name}’s turn", name=words.sitters[seat].short_name)
    question = _doubt_question(words, pending) or card_question(t, pending) or question
    return Banner((name,), hint, BannerLine(question, "event"), asks=True)


def _doubt_question(words: SessionWords, pending: Pending) -> str | None:
    t, doubt = words.t, pending.find(Doubt)
    if doubt is None:
        return None
    name = words.sitters[doubt.seat].short_name
    if doubt.limit:
        return t(
            "By the app’s count, {name} has only {count} to lay. Were there more?",
            name=name,
            count=doubt.limit,
        )
    return t("{name} is no longer in the round. Is {name} still playing after all?", name=name)


def _may_be_doubled(at: Position) -> bool:
    """Whether the last two taps were the same card, and neither left a pile to show it."""
    frames = [frame for back in (0, 1) if (frame := at.game.latest_frame(back)) and not frame.table.pile]
    laid = [entry.cards for frame in frames for entry in frame.entries[-1:] if isinstance(entry, Play)]
    stood = all(frame.ruled[-1].ruling.verdict == "ok" for frame in frames if frame.ruled)
    return stood and len(laid) == 2 and laid[0] == laid[1][:1]


def _table_question(words: SessionWords, pending: Pending, at: Position) -> str | None:
    t, table = words.t, at.table
    if pending.chosen_seat is not None:
        name = words.narrator.names[pending.chosen_seat]
        if table.over:
            return t("What about {name}?", name=name)
        return t("Tap the card {name} played, or choose what happened.", name=name)
    if (proposal := at.game.proposal) and (at.actor.is_host or not pending.refused):
        rule = change_words(t, table.rules, proposal.changes)
        if at.actor.is_host:
            return t("{name} says: {rule}", name=words.names[proposal.by], rule=rule)
        if at.game.session.revision == proposal.revision:
            return t("Waiting for the host to agree: {rule}", rule=rule)
    if pending.refused or pending.find(GoingOut) or table.over or not at.plays:
        return None
    if (last := at.last_tap()) and repairs.may_lie_on_its_like(last) and len(table.pile) == 1:
        said = t(
            "A turn was missed. How many {cards} lie on top? If one, play on.",
            cards=several(t, last.cards[-1].rank),
        )
        return f"{said} {t('Cards are no longer counted.')}" if last.before.counting else said
    if at.open_gift():
        taker = next(event.seat for event in at.frame.ruled[-1].ruling.events if event.kind == "took_pile")
        return t(
            "Who takes the pile? Tap their seat, or play on if it is {name}.",
            name=words.sitters[taker].short_name,
        )
    if table.awaits_card and (turned_up := pending.find(TurnedUp)):
        card = a_card(t, turned_up.pile[-1].rank)
        return sentence(t("{card} cannot start the pile. Turn another onto it, and tap that.", card=card))
    if table.awaits_card:
        return t("Tap the card that was turned up.")
    if not pending.find(MissedOpening) and (opening := repairs.as_opening(at)) and at.may(opening[1]):
        name = words.sitters[opening[0]].short_name
        return t("Did {name} start? If not, counting stops, and you say who is out.", name=name)
    return None


def _news(words: SessionWords, pending: Pending, news: Outcome | None, at: Position) -> BannerLine:
    t, table = words.t, at.table
    if already_picked_up(pending, at):
        return BannerLine(t("Already picked up."), "event")
    if isinstance(news, Refused):
        return BannerLine(words.narrator.news(news.ruled)[0], "refusal")
    if isinstance(news, Stale):
        return BannerLine(t("Your tap came too late. {why}", why=words.whose_change(news.first)), "refusal")
    if going_out := pending.find(GoingOut):
        seat, effect = going_out.seat, going_out.effect
        question = t("Was that {name}’s last card?", name=words.sitters[seat].short_name)
        return BannerLine(f"{failure_words(t, table.rules, effect)} {question}", "refusal")
    if news and (news.frame or news.kind != "step"):
        line = words.change(news, own=news.device == at.actor.device)
    elif frame := at.game.latest_frame():
        line = BannerLine(frame_words(words.narrator, frame))
    else:
        line = BannerLine(t("Tap the card that is played.") if at.plays else t("Waiting for the first card."))
    if isinstance(news, Change) and news.kind == "step" and _may_be_doubled(at) and not table.over:
        return line._replace(text=t("Again! {news} Undo, if it was tapped twice.", news=line.text))
    if table.turn is None and not table.over and at.plays:
        return BannerLine(t("Tap the seat of whoever plays next."), "event")
    return line


@lru_cache(maxsize=256)
def holding_words(t: Translator, counts: tuple[int, int, int]) -> str:
    hand, up, down = counts
    return t("{hand} in hand, {up} face up, {down} face down", hand=hand, up=up, down=down)
