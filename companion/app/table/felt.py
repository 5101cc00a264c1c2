"""The model of what lies on the felt: the seats and the pile."""

from collections.abc import Sequence
from functools import lru_cache

from companion.app.table.model import GonePile, PileCard, PileModel, SeatButton
from companion.app.table.pending import Pending
from companion.referee import Rules, Table
from companion.referee.cards import UNSEEN, Cards
from companion.referee.entries import Laid
from companion.referee.fit import card_to_beat
from companion.referee.rulings import Event
from companion.scores.replay import ReplayFrame
from companion.wording.cards import rank_name
from companion.wording.effects import power_of
from companion.wording.session import Sitter
from companion.wording.translator import Translator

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


def lying(t: Translator, frames: Sequence[ReplayFrame], *, dealt: bool = True) -> PileModel:
    """The pile after the last of these frames. The draw pile is shown while it is counted."""
    table = frames[-1].table
    draw = table.draw if table.counting and dealt else None
    shown = pile(t, table.rules, table.pile, pile_number(frames), draw, frames[-1].pile_known)
    return shown._replace(laid_by=_laid_by(frames)) if dealt else shown


def _laid_by(frames: Sequence[ReplayFrame]) -> int | None:
    entries = (entry for frame in reversed(frames[-2:]) for entry in reversed(frame.entries))
    return next((entry.seat for entry in entries if isinstance(entry, Laid)), None)


def gone(t: Translator, frames: Sequence[ReplayFrame], *, dealt: bool = True) -> GonePile | None:
    """The pile that the last of these frames burned or took."""
    frame = frames[-1]
    event = next((one for one in events(frame) if one.kind in ("burn", "took_pile") and one.cards), None)
    if event is None or frame.table.pile:
        return None
    before, entry, _ = frame.ruled[-1]
    laid = tuple(card for card in entry.cards if card != UNSEEN) if isinstance(entry, Laid) else ()
    return GonePile(
        pile(t, before.rules, before.pile + laid, pile_number(frames[:-1]))._replace(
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
def pile(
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
