"""The whole model of a round in play, or of one moment in a past one."""

from collections.abc import Sequence

from companion.app.commands import Undo
from companion.app.game import Outcome
from companion.app.table import felt, keys
from companion.app.table.banner import banner, headline
from companion.app.table.interpret import turning_a_card
from companion.app.table.model import Banner, Button, Link, TableModel
from companion.app.table.offers import offers
from companion.app.table.pending import CatchingUp, Idle, JustRefused, Pending, SeatChosen, TurnedUp
from companion.app.table.position import Position
from companion.scores.replay import Change, ReplayFrame
from companion.wording.session import SessionWords
from companion.wording.table_news import BannerLine, retelling
from companion.wording.translator import Translator

_BEING_NAMED = -1
"""The number of a pile that a catch-up is still asking about."""


def table_model(words: SessionWords, pending: Pending, news: Outcome | None, at: Position) -> TableModel:
    t, table, frames = words.t, at.table, at.game.frames
    catch_up, last = pending.find(CatchingUp), at.game.latest_frame()
    pile, gone = felt.lying(t, frames), felt.gone(t, frames) if last and not catch_up else None
    if catch_up and (catch_up.pile or catch_up.question != "top_card"):
        pile = felt.pile(t, table.rules, catch_up.pile, _BEING_NAMED, known=False)
    elif turned_up := pending.find(TurnedUp):
        pile = felt.pile(t, table.rules, turned_up.pile, pile.number)
    seated = table._replace(turn=None, out=table.out + catch_up.gone) if catch_up else table
    clockwise = not table.clockwise if catch_up and catch_up.turned_round else table.clockwise
    model = TableModel(
        caption=words.caption(clockwise, at.own_seat),
        seats=felt.seats(t, seated, words.sitters, last, pending.chosen_seat, at.own_seat),
        pile=pile,
        gone=gone,
        refused=felt.refused_card(pending),
        banner=banner(words, pending, news, at),
        bottom=(
            *(_bottom_row(words, pending, at) if at.plays else ()),
            Button("menu", (t("Menu"),), Link("menu"), "way"),
        ),
        clockwise=clockwise,
        reversed=any(event.kind == "reversed" for event in felt.events(last)),
        player=None if catch_up else at.up if pending.chosen_seat is None else pending.chosen_seat,
    )
    if not at.plays:
        return model
    offered = keys.chips(t, list(offers(pending, at)), pending, at, words.sitters)
    redone = isinstance(news, Change) and news.kind == "redo" and isinstance(pending, Idle)
    if redone and not at.game.session.can_redo:
        offered = (keys.spent_redo(t), *offered)
    if isinstance(pending, SeatChosen) and at.actor.access.owner:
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
    undone = (t("Undo"),) if only_here else (*words.undo_wordings(), t("Undo"))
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
        seats=felt.seats(t, table, words.sitters, frame),
        player=table.next,
        clockwise=table.clockwise,
        pile=felt.lying(t, so_far),
        gone=felt.gone(t, so_far),
        banner=Banner(headline(words, table), t("Move {number} of {count}", number=number, count=last), line),
        bottom=tuple(
            Button(
                id, (label,), Link(id), "way", id == "next-move", repeats=id in ("previous-move", "next-move")
            )
            for id, label in steps
        ),
    )
