"""Builds the model of a round in play, or of a moment in a past one, with its seats and its pile."""

from collections.abc import Sequence
from functools import lru_cache

from companion.app.session.commands import Undo
from companion.app.session.game import Outcome
from companion.app.table import keys
from companion.app.table.banner import banner, headline, holding_words
from companion.app.table.chips import offers
from companion.app.table.interpret import turning_a_card
from companion.app.table.model import (
    Banner,
    Button,
    GonePile,
    Link,
    PileCard,
    PileModel,
    SeatButton,
    SeatLook,
    TableModel,
)
from companion.app.table.pending import CatchingUp, Idle, JustRefused, Pending, Position, SeatChosen, TurnedUp
from companion.referee import Rules, Table
from companion.referee.cards import UNSEEN, Cards
from companion.referee.entries import Laid
from companion.referee.fit import card_to_beat
from companion.referee.rulings import Event
from companion.scores.replay import Change, ReplayFrame
from companion.wording.cards import rank_name
from companion.wording.rules.effects import power_of
from companion.wording.session.steps import SessionWords, Sitter
from companion.wording.table.news import BannerLine, retelling
from companion.wording.translator import Translator

_SHOWN, _MOST_PIPS = 4, 5
_BEING_NAMED = -1
"""The number of a pile that a catch-up is still asking about."""


def _seats(
    words: SessionWords,
    table: Table,
    last: ReplayFrame | None,
    chosen: int | None = None,
    own: int | None = None,
) -> tuple[SeatButton, ...]:
    """`last` is the step that has just been made, and `own` the seat of a guest's phone."""
    skipped = {event.seat for event in _events(last) if event.kind == "skipped"} - {table.next}
    just_out = set(last.table.out) - set(last.ruled[0].before.out) if last and last.ruled else set()
    known = _events(last) if last and last.sure else ()
    took = {one.seat: f"+{one.cards}" for one in known if one.kind == "took_pile" and one.cards}
    return tuple(
        _seat(words.t, table, seat, sitter, seat == chosen)._replace(
            skipped=seat in skipped,
            just_out=seat in just_out,
            took=took.get(seat, ""),
            you=words.t("You") if seat == own else "",
        )
        for seat, sitter in enumerate(words.sitters)
    )


def _seat(t: Translator, table: Table, seat: int, sitter: Sitter, chosen: bool) -> SeatButton:
    place = table.out.index(seat) + 1 if seat in table.out else 0
    spoken = [sitter.name, sitter.title, sitter.score or t.plural("{count} point", "{count} points", 0)]
    if seat in table.left:
        spoken.append(t("has left"))
    elif place:
        spoken.append(t("out, no. {place}", place=place))
    elif table.counting:
        spoken.append(holding_words(t, table.holdings[seat].counts))
    look: SeatLook = "waiting" if table.is_in(seat) else "gone"
    if chosen:
        look = "chosen"
    elif seat == table.next:
        look = "turn"
        spoken.append(t("to play"))
    names = sitter.name, sitter.short_name, *sitter.stubs
    score = "●" * sitter.points if 0 <= sitter.points <= _MOST_PIPS else sitter.score
    return SeatButton(seat, names, sitter.face, ", ".join(filter(None, spoken)), look, score, place)


def _events(frame: ReplayFrame | None) -> tuple[Event, ...]:
    return frame.ruled[-1].ruling.events if frame and frame.ruled else ()


def has_reversed(frame: ReplayFrame | None) -> bool:
    return any(event.kind == "reversed" for event in _events(frame))


def _pile_number(frames: Sequence[ReplayFrame]) -> int:
    """Tells one pile from the next: the number of the last frame that had none."""
    return next((moment for moment in reversed(range(len(frames))) if not frames[moment].table.pile), 0)


def current_pile(t: Translator, frames: Sequence[ReplayFrame], *, dealt: bool = True) -> PileModel:
    """The pile after the last of these frames. The draw pile is shown while it is counted."""
    table = frames[-1].table
    draw = table.draw if table.counting and dealt else None
    shown = _pile_model(t, table.rules, table.pile, _pile_number(frames), draw, frames[-1].pile_known)
    return shown._replace(laid_by=_laid_by(frames)) if dealt else shown


def _laid_by(frames: Sequence[ReplayFrame]) -> int | None:
    entries = (entry for frame in reversed(frames[-2:]) for entry in reversed(frame.entries))
    return next((entry.seat for entry in entries if isinstance(entry, Laid)), None)


def gone_pile(t: Translator, frames: Sequence[ReplayFrame], *, dealt: bool = True) -> GonePile | None:
    """The pile that the last of these frames burned or took."""
    frame = frames[-1]
    event = next((one for one in _events(frame) if one.kind in ("burn", "took_pile") and one.cards), None)
    if event is None or frame.table.pile:
        return None
    before, entry, _ = frame.ruled[-1]
    laid = tuple(card for card in entry.cards if card != UNSEEN) if isinstance(entry, Laid) else ()
    return GonePile(
        _pile_model(t, before.rules, before.pile + laid, _pile_number(frames[:-1]))._replace(
            size=event.cards, laid_by=_laid_by(frames) if dealt else None
        ),
        None if event.kind == "burn" else event.seat,
        t.plural("{count} card", "{count} cards", event.cards) if frame.sure else "",
    )


def refused_card(pending: Pending) -> PileCard | None:
    """The card that has just been refused. Of a set or a run, the highest."""
    tap = pending.refused
    if tap is None or tap.laid is None or pending.half_made:
        return None
    card = max(tap.laid.cards)
    return PileCard(0, card, power_of(tap.before.rules, card.rank), False)


@lru_cache(maxsize=16)
def _pile_model(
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


def table_model(words: SessionWords, pending: Pending, news: Outcome | None, at: Position) -> TableModel:
    t, table, frames = words.t, at.table, at.game.frames
    catch_up, last = pending.find(CatchingUp), at.game.latest_frame()
    pile, gone = current_pile(t, frames), gone_pile(t, frames) if last and not catch_up else None
    if catch_up and (catch_up.pile or catch_up.question != "top_card"):
        pile = _pile_model(t, table.rules, catch_up.pile, _BEING_NAMED, known=False)
    elif turned_up := pending.find(TurnedUp):
        pile = _pile_model(t, table.rules, turned_up.pile, pile.number)
    seated = table._replace(turn=None, out=table.out + catch_up.gone) if catch_up else table
    clockwise = not table.clockwise if catch_up and catch_up.turned_round else table.clockwise
    next_from = at.up if pending.chosen_seat is None else pending.chosen_seat
    model = TableModel(
        caption=words.caption(clockwise, at.own_seat),
        seats=_seats(words, seated, last, pending.chosen_seat, at.own_seat),
        pile=pile,
        gone=gone,
        refused=refused_card(pending),
        banner=banner(words, pending, news, at),
        bottom=(
            *(_bottom_row(words, pending, at) if at.plays else ()),
            Button("menu", (t("Menu"),), Link("menu"), "way"),
        ),
        clockwise=clockwise,
        reversed=has_reversed(last),
        player=None if catch_up else next_from,
    )
    if not at.plays:
        return model
    offered = keys.chips(t, list(offers(pending, at)), pending, at, words.sitters)
    redone = isinstance(news, Change) and news.kind == "redo" and isinstance(pending, Idle)
    if redone and not at.game.session.can_redo:
        # Redo keeps its place after the last one, so that no other chip comes under the finger.
        offered = (Button("redo", (t("Redo"),), None, "answer", repeats=True), *offered)
    if isinstance(pending, SeatChosen) and at.actor.is_host:
        offered = (*offered, Button("face", (t("New face"),), Link("face"), "answer"))
    return model._replace(
        reader=_reader(pending, at, model.banner),
        keypad=keys.keypad(t, pending, at, _corner(t, pending, at)),
        chips=offered,
        more=keys.more(t),
    )


def _reader(pending: Pending, at: Position, banner: Banner) -> int | None:
    """The seat that the banner faces. None for a refusal or a question, which is for whoever tapped."""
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
            chance = Button("chance", (t("Chance"),), "chance", "card", strong=pending.asking == "chance")
            row.append(chance._replace(press=None) if catching_up else chance)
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
    buttons = tuple(
        Button(id, (label,), Link(id), "way", id == "next-move", repeats=id in ("previous-move", "next-move"))
        for id, label in steps
    )
    return TableModel(
        caption=words.caption(table.clockwise),
        seats=_seats(words, table, frame),
        player=table.next,
        clockwise=table.clockwise,
        pile=current_pile(t, so_far),
        gone=gone_pile(t, so_far),
        banner=Banner(headline(words, table), t("Move {number} of {count}", number=number, count=last), line),
        bottom=buttons,
    )
