"""Builds the model of a round in play, or of a moment in a past one: its seats, its pile and its banner."""

from collections.abc import Sequence
from functools import lru_cache

from companion.app.session.commands import Undo
from companion.app.session.game import Outcome, Refused, Stale
from companion.app.table import keys, repairs
from companion.app.table.chips import already_picked_up, offers
from companion.app.table.interpret import turning_a_card
from companion.app.table.model import (
    Banner,
    Button,
    GonePile,
    Link,
    PileCard,
    PileModel,
    SeatButton,
    TableModel,
    Wordings,
)
from companion.app.table.pending import (
    CatchingUp,
    Doubt,
    GoingOut,
    Idle,
    JustRefused,
    MissedOpening,
    Pending,
    Position,
    SeatChosen,
    TurnedUp,
)
from companion.app.table.story import remark
from companion.referee import Play, Rules, Table
from companion.referee.cards import UNSEEN, Cards
from companion.referee.entries import Laid
from companion.referee.fit import card_to_beat, see_through
from companion.referee.rulings import Event
from companion.scores.replay import Change, ReplayFrame
from companion.wording.cards import a_card, rank_name, several
from companion.wording.rules.changes import change_words
from companion.wording.rules.effects import failure_words, power_of
from companion.wording.session.steps import SessionWords, Sitter
from companion.wording.table.news import BannerLine, frame_words, own_rule_reminder, retelling
from companion.wording.translator import Translator, sentence

_SHOWN, _MOST_PIPS = 4, 5


def seats(
    t: Translator,
    table: Table,
    sitters: Sequence[Sitter],
    last: ReplayFrame | None = None,
    chosen: int | None = None,
    own: int | None = None,
) -> tuple[SeatButton, ...]:
    skipped = {event.seat for event in events(last) if event.kind == "skipped"} - {table.next}
    just_out = set(last.table.out) - set(last.ruled[0].before.out) if last and last.ruled else set()
    known = events(last) if last and last.sure else ()
    took = {one.seat: f"+{one.cards}" for one in known if one.kind == "took_pile" and one.cards}
    return tuple(
        _seat(
            t,
            seat,
            sitter,
            table.holdings[seat].counts if table.counting else None,
            table.out.index(seat) + 1 if seat in table.out else 0,
            left=seat in table.left,
            on_turn=seat == table.next,
            chosen=seat == chosen,
        )._replace(
            skipped=seat in skipped,
            just_out=seat in just_out,
            took=took.get(seat, ""),
            you=t("You") if seat == own else "",
        )
        for seat, sitter in enumerate(sitters)
    )


def events(frame: ReplayFrame | None) -> tuple[Event, ...]:
    return frame.ruled[-1].ruling.events if frame and frame.ruled else ()


@lru_cache(maxsize=256)
def _seat(
    t: Translator,
    seat: int,
    sitter: Sitter,
    counts: tuple[int, int, int] | None,
    place: int,
    *,
    left: bool,
    on_turn: bool,
    chosen: bool,
) -> SeatButton:
    status = t("has left") if left else t("out, no. {place}", place=place) if place else ""
    spoken = [
        sitter.name,
        sitter.title,
        sitter.score or t.plural("{count} point", "{count} points", 0),
        status or (holding_words(t, counts) if counts else ""),
        t("to play") if on_turn and not chosen else "",
    ]
    return SeatButton(
        seat,
        (sitter.name, sitter.short_name, *sitter.stubs),
        sitter.face,
        ", ".join(filter(None, spoken)),
        "chosen" if chosen else "turn" if on_turn else "gone" if status else "waiting",
        "●" * sitter.points if 0 <= sitter.points <= _MOST_PIPS else sitter.score,
        place,
    )


def holding_words(t: Translator, counts: tuple[int, int, int]) -> str:
    hand, up, down = counts
    return t("{hand} in hand, {up} face up, {down} face down", hand=hand, up=up, down=down)


def pile_number(frames: Sequence[ReplayFrame]) -> int:
    """The last moment at which there was no pile."""
    return next((moment for moment in reversed(range(len(frames))) if not frames[moment].table.pile), 0)


def current_pile(t: Translator, frames: Sequence[ReplayFrame], *, dealt: bool = True) -> PileModel:
    """The pile after the last of these frames. The draw pile is shown while it is counted."""
    table = frames[-1].table
    draw = table.draw if table.counting and dealt else None
    shown = pile_model(t, table.rules, table.pile, pile_number(frames), draw, frames[-1].pile_known)
    return shown._replace(laid_by=_laid_by(frames)) if dealt else shown


def _laid_by(frames: Sequence[ReplayFrame]) -> int | None:
    entries = (entry for frame in reversed(frames[-2:]) for entry in reversed(frame.entries))
    return next((entry.seat for entry in entries if isinstance(entry, Laid)), None)


def gone_pile(t: Translator, frames: Sequence[ReplayFrame], *, dealt: bool = True) -> GonePile | None:
    """The pile that the last of these frames burned or took."""
    frame = frames[-1]
    event = next((one for one in events(frame) if one.kind in ("burn", "took_pile") and one.cards), None)
    if event is None or frame.table.pile:
        return None
    before, entry, _ = frame.ruled[-1]
    laid = tuple(card for card in entry.cards if card != UNSEEN) if isinstance(entry, Laid) else ()
    return GonePile(
        pile_model(t, before.rules, before.pile + laid, pile_number(frames[:-1]))._replace(
            size=event.cards, laid_by=_laid_by(frames) if dealt else None
        ),
        None if event.kind == "burn" else event.seat,
        t.plural("{count} card", "{count} cards", event.cards) if frame.sure else "",
    )


def refused_card(pending: Pending) -> PileCard | None:
    """Of a set or a run, the highest."""
    tap = pending.refused
    if tap is None or tap.laid is None or pending.half_made:
        return None
    card = max(tap.laid.cards)
    return PileCard(0, card, power_of(tap.before.rules, card.rank), False)


@lru_cache(maxsize=16)
def pile_model(
    t: Translator, rules: Rules, cards: Cards, number: int, draw: int | None = None, known: bool = True
) -> PileModel:
    # After a gap the real pile may hold more than was tapped in.
    size = len(cards) if known or not cards else t("at least {count}", count=len(cards))
    counts = t("pile {count}", count=size)
    if draw is not None:
        counts += " · " + t("draw pile {count}", count=draw)
    beat = card_to_beat(rules, cards)
    solid = max((place for place, card in enumerate(cards, 1) if card == beat), default=0)
    top = [
        PileCard(place, card, power_of(rules, card.rank), place >= solid)
        for place, card in enumerate(cards)
        if place >= min(len(cards) - _SHOWN, solid - 1)
    ]
    names = [
        t("{card} (invisible)", card=rank_name(t, one.card.rank))
        if one.clear
        else rank_name(t, one.card.rank)
        for one in reversed(top)
    ]
    spoken = t("On top: {cards}", cards=", ".join(names)) + ". " if cards else ""
    # The card to beat is shown, however many see-through cards lie on it.
    shown = (*top[:1], *top[1:][1 - _SHOWN :])
    return PileModel(
        number, len(cards), shown, t("{count} left", count=draw) if draw else "", spoken + counts
    )


def banner(words: SessionWords, pending: Pending, news: Outcome | None, at: Position) -> Banner:
    t, table, seat = words.t, at.table, pending.chosen_seat
    if catch_up := pending.find(CatchingUp):
        return _catching_up(words, pending, catch_up, table)._replace(asks=True)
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
    return Banner(
        (name,),
        hint,
        BannerLine(_doubt_question(words, pending) or card_question(t, pending) or question, "event"),
    )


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


def _is_an_echo(at: Position) -> bool:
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
    if isinstance(news, Change) and news.kind == "step" and _is_an_echo(at) and not table.over:
        return line._replace(text=t("Again! {news} Undo, if it was tapped twice.", news=line.text))
    if table.turn is None and not table.over and at.plays:
        return BannerLine(t("Tap the seat of whoever plays next."), "event")
    return line


_BEING_NAMED = -1
"""The number of a pile that a catch-up is still asking about."""


def table_model(words: SessionWords, pending: Pending, news: Outcome | None, at: Position) -> TableModel:
    t, table, frames = words.t, at.table, at.game.frames
    catch_up, last = pending.find(CatchingUp), at.game.latest_frame()
    pile, gone = current_pile(t, frames), gone_pile(t, frames) if last and not catch_up else None
    if catch_up and (catch_up.pile or catch_up.question != "top_card"):
        pile = pile_model(t, table.rules, catch_up.pile, _BEING_NAMED, known=False)
    elif turned_up := pending.find(TurnedUp):
        pile = pile_model(t, table.rules, turned_up.pile, pile.number)
    seated = table._replace(turn=None, out=table.out + catch_up.gone) if catch_up else table
    clockwise = not table.clockwise if catch_up and catch_up.turned_round else table.clockwise
    model = TableModel(
        caption=words.caption(clockwise, at.own_seat),
        seats=seats(t, seated, words.sitters, last, pending.chosen_seat, at.own_seat),
        pile=pile,
        gone=gone,
        refused=refused_card(pending),
        banner=banner(words, pending, news, at),
        bottom=(
            *(_bottom_row(words, pending, at) if at.plays else ()),
            Button("menu", (t("Menu"),), Link("menu"), "way"),
        ),
        clockwise=clockwise,
        reversed=any(event.kind == "reversed" for event in events(last)),
        player=None if catch_up else at.up if pending.chosen_seat is None else pending.chosen_seat,
    )
    if not at.plays:
        return model
    offered = keys.chips(t, list(offers(pending, at)), pending, at, words.sitters)
    redone = isinstance(news, Change) and news.kind == "redo" and isinstance(pending, Idle)
    if redone and not at.game.session.can_redo:
        offered = (keys.spent_redo(t), *offered)
    if isinstance(pending, SeatChosen) and at.actor.is_host:
        offered = (*offered, Button("face", (t("New face"),), Link("face"), "answer"))
    return model._replace(
        reader=_reader(pending, at, model.banner),
        keypad=keys.keypad(t, pending, at, _corner(t, pending, at)),
        chips=offered,
        more=keys.more(t),
    )


def _reader(pending: Pending, at: Position, banner: Banner) -> int | None:
    """A refusal or a question is for whoever has just tapped."""
    table = at.table
    if pending.half_made or pending.refused or (banner.asks and at.frame.started):
        return None
    return table.chooser if table.turn is None else table.turn


def _corner(t: Translator, pending: Pending, at: Position) -> Button:
    pile = at.table.pile
    if pending.find(CatchingUp):
        return Button("empty", (t("Empty"),), "pickup", "card", strong=pending.asking == "top_card")
    if turning_a_card(pending, at):
        words = t("Didn’t fit")
    elif pile and at.frame.pile_known:
        words = t("Pick up {count}", count=len(pile))
    else:
        words = t("Pick up")
    return Button("pickup", (words,), "pickup", "card", strong=bool(pile) and at.table.turn is not None)


def _bottom_row(words: SessionWords, pending: Pending, at: Position) -> list[Button]:
    t, table = words.t, at.table
    catching_up = pending.find(CatchingUp) is not None
    only_here = pending.half_made or (isinstance(pending, JustRefused) and pending.withdrawn)
    can_undo = only_here or (at.game.session.can_undo and at.may(Undo()))
    undone = (t("Undo"),) if only_here or not can_undo else (*words.undo_wordings(), t("Undo"))
    row = [Button("undo", undone, "undo" if can_undo else None, "undo", repeats=True)]
    if table.over and not catching_up:
        row.append(Button("not-over", (t("Not over yet"),), "not_over", "way"))
    else:
        if table.rules.chance:
            row.append(
                Button(
                    "chance",
                    (t("Chance"),),
                    None if catching_up else "chance",
                    "card",
                    pending.asking == "chance",
                )
            )
        row += keys.joker(t, pending, at)
    # A refusal is most often the app's own fault, so the way out is lit.
    behind = isinstance(pending, JustRefused)
    catch_up = (t("Behind? Catch up"), t("Catch up")) if behind else (t("Catch up"),)
    return [*row, Button("catch-up", catch_up, "catch_up", "way", strong=behind or catching_up)]


def replay_model(words: SessionWords, frames: Sequence[ReplayFrame], number: int) -> TableModel:
    """`number` counts the moves from the deal, which is 0."""
    frame, last, so_far = frames[number], len(frames) - 1, frames[: number + 1]
    t, table, line = words.t, frame.table, BannerLine(words.t("The deal"))
    if number:
        line = retelling(words.narrator, frame)
    steps = (
        ("back", t("Back")),
        ("first-move", t("First move")),
        ("previous-move", t("Previous move")),
        ("next-move", t("Next move")),
        ("last-move", t("Last move")),
    )
    return TableModel(
        caption=words.caption(table.clockwise),
        seats=seats(t, table, words.sitters, frame),
        player=table.next,
        clockwise=table.clockwise,
        pile=current_pile(t, so_far),
        gone=gone_pile(t, so_far),
        banner=Banner(headline(words, table), t("Move {number} of {count}", number=number, count=last), line),
        bottom=tuple(
            Button(
                id, (label,), Link(id), "way", id == "next-move", repeats=id in ("previous-move", "next-move")
            )
            for id, label in steps
        ),
    )
