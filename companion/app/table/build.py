"""The whole model of a round in play, or of one moment in a past one."""

from companion.app.commands import Undo
from companion.app.game import Outcome
from companion.app.table import felt, keys
from companion.app.table.banner import banner, headline
from companion.app.table.interpret import turning_a_card
from companion.app.table.model import Banner, Button, Finish, Link, TableModel
from companion.app.table.offers import offers, subject
from companion.app.table.pending import (
    CatchingUp,
    Doubt,
    GoingOut,
    Idle,
    Pending,
    Refusal,
    SeatChosen,
    TurnedUp,
)
from companion.app.table.position import Position
from companion.referee import Table
from companion.referee.entries import Seated
from companion.referee.fit import see_through
from companion.scores.replay import Change, Frame
from companion.wording.session import SessionWords
from companion.wording.table_news import BannerLine, retelling
from companion.wording.translator import Translator


def table_model(words: SessionWords, pending: Pending, news: Outcome | None, at: Position) -> TableModel:
    t, table = words.t, at.table
    catch_up = pending.find(CatchingUp)
    if catch_up and (catch_up.pile or catch_up.question != "top_card"):
        pile = felt.pile(t, table.rules, catch_up.pile, known=False)
    elif turned_up := pending.find(TurnedUp):
        pile = felt.pile(t, table.rules, turned_up.pile, known=True)
    else:
        pile = felt.pile(
            t, table.rules, table.pile, table.draw if table.counting else None, at.frame.pile_known
        )
    seated = table._replace(turn=None, out=table.out + catch_up.gone) if catch_up else table
    clockwise = not table.clockwise if catch_up and catch_up.turned_round else table.clockwise
    frame = at.game.latest_frame()
    events = frame.ruled[-1].ruling.events if frame and frame.ruled else ()
    skipped = {event.seat for event in events if event.kind == "skipped"}
    model = TableModel(
        caption=words.caption(clockwise, at.own_seat),
        seats=felt.seats(t, seated, words.sitters, pending.chosen_seat, skipped),
        clockwise=clockwise,
        reversed=any(event.kind == "reversed" for event in events),
        pile=pile,
        banner=banner(words, pending, news, at),
        bottom=(
            *(_bottom_row(words, pending, at) if at.plays else ()),
            Button("rule-sheet", (t("How to play"),), Link("rule-sheet")),
            Button("menu", (t("Menu"),), Link("menu")),
        ),
    )
    if not at.plays:
        return model
    finished = table.over and not catch_up
    offered = keys.chips(t, list(offers(pending, at)), pending, at, words.sitters)
    redone = isinstance(news, Change) and news.kind == "redo" and isinstance(pending, Idle)
    return model._replace(
        reader=_reader(pending, at),
        wants_a_seat=_wants_a_seat(pending, at),
        keypad=_finish(words, table) if finished else keys.keypad(t, pending, at, _corner(t, pending, at)),
        chips=(keys.spent_redo(t), *offered) if redone and not at.game.session.can_redo else offered,
        more=keys.more(t),
        seats_answer=True,
    )


def _reader(pending: Pending, at: Position) -> int | None:
    table, last = at.table, subject(pending, at)
    if isinstance(pending, CatchingUp | Doubt):
        return None
    if about := pending.find(SeatChosen) or pending.find(GoingOut):
        return about.seat
    tapped = last.entries[-1] if last else None
    goes_on = pending.refused or pending.asking in ("run", "joker_in_run") or at.open_gift()
    if goes_on and isinstance(tapped, Seated):
        return tapped.seat
    return table.loser if table.over else table.chooser if table.turn is None else table.turn


def _wants_a_seat(pending: Pending, at: Position) -> bool:
    if (catch_up := pending.find(CatchingUp)) and catch_up.question == "whose_turn":
        return not (catch_up.pile and all(see_through(at.table.rules, card) for card in catch_up.pile))
    if pending.half_made:
        return pending.asking in ("who_is_out", "who_plays")
    return not pending.refused and (at.table.next is None or at.open_gift() is not None)


def _corner(t: Translator, pending: Pending, at: Position) -> Button:
    pile = at.table.pile
    if pending.find(CatchingUp):
        return Button("empty", (t("Empty"),), "pickup", strong=pending.asking == "top_card")
    if turning_a_card(pending, at):
        words = t("Didn’t fit")
    elif pile:
        words = t("Pick up {count}", count=felt.pile_size(len(pile), at.frame.pile_known))
    else:
        words = t("Pick up")
    return Button("pickup", (words,), "pickup", strong=bool(pile) and at.table.turn is not None)


def _finish(words: SessionWords, table: Table) -> Finish:
    """No point is given unasked."""
    t = words.t
    question: tuple[str, ...] = (t("No point for this round"),)
    if table.out:
        question = words.narrator.standing(table), words.brief_narrator.standing(table)
    places = (
        f"{place}.\N{NO-BREAK SPACE}{words.sitters[seat].short_name}"
        for place, seat in enumerate(table.out, 1)
    )
    return Finish(
        question,
        "   ".join(places),
        Button("someone-else", (t("Someone else"),), Link("someone-else")),
        Button("next", (t("Score the round"),), "score", strong=True),
    )


def _bottom_row(words: SessionWords, pending: Pending, at: Position) -> list[Button]:
    t, table = words.t, at.table
    catching_up = pending.find(CatchingUp) is not None
    only_here = pending.half_made or (isinstance(pending, Refusal) and pending.withdrawn)
    can_undo = only_here or (at.game.session.can_undo and at.may(Undo()))
    undone = (t("Undo"),) if only_here else (*words.undo_wordings(), t("Undo"))
    row = [Button("undo", undone, "undo" if can_undo else None, repeats=True)]
    if table.over and not catching_up:
        row.append(Button("not-over", (t("Not over yet"),), "not_over"))
    else:
        if table.rules.chance:
            row.append(
                Button(
                    "chance",
                    (t("Chance"),),
                    None if catching_up else "chance",
                    pending.asking == "chance",
                )
            )
        row += keys.joker(t, pending, at)
    # A refusal is most often the app's own fault, so the way out is lit.
    behind = isinstance(pending, Refusal)
    catch_up = (t("Behind? Catch up"), t("Catch up")) if behind else (t("Catch up"),)
    return [*row, Button("catch-up", catch_up, "catch_up", strong=behind or catching_up)]


def replay_model(words: SessionWords, frame: Frame, number: int, last: int) -> TableModel:
    """`number` counts the moves from the deal, which is 0."""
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
        seats=felt.seats(t, table, words.sitters),
        clockwise=table.clockwise,
        pile=felt.pile(t, table.rules, table.pile, table.draw if table.counting else None, frame.pile_known),
        banner=Banner(headline(words, table), t("Move {number} of {count}", number=number, count=last), line),
        bottom=tuple(
            Button(id, (label,), Link(id), id == "next-move", repeats=id in ("previous-move", "next-move"))
            for id, label in steps
        ),
    )
