"""The model of what lies on the felt: the seats and the pile."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from companion.app.table.model import Pile, SeatButton
from companion.referee import Rules, Table
from companion.referee.cards import Cards
from companion.referee.fit import card_to_beat, see_through
from companion.wording.cards import rank_name
from companion.wording.session import Sitter
from companion.wording.translator import Translator

_SHOWN = 4


def seats(
    t: Translator,
    table: Table,
    sitters: Sequence[Sitter],
    chosen: int | None = None,
    skipped: Collection[int] = (),
) -> tuple[SeatButton, ...]:
    return tuple(
        _seat(
            t,
            seat,
            sitter,
            table.holdings[seat].counts if table.counting else None,
            table.out.index(seat) + 1 if seat in table.out else None,
            left=seat in table.left,
            on_turn=seat == table.next,
            chosen=seat == chosen,
            skipped=seat in skipped and seat != table.next,
        )
        for seat, sitter in enumerate(sitters)
    )


@lru_cache(maxsize=256)
def _seat(
    t: Translator,
    seat: int,
    sitter: Sitter,
    counts: tuple[int, int, int] | None,
    place: int | None,
    *,
    left: bool,
    on_turn: bool,
    chosen: bool,
    skipped: bool,
) -> SeatButton:
    status = t("left") if left else t("out, no. {place}", place=place) if place else ""
    spoken = [
        sitter.name,
        *filter(None, [sitter.title]),
        sitter.score or t.plural("{count} point", "{count} points", 0),
    ]
    if status:
        spoken.append(status)
    elif counts:
        spoken.append(holding_words(t, counts))
    if on_turn and not chosen:
        spoken.append(t("to play"))
    return SeatButton(
        seat,
        (sitter.name, sitter.short_name, *sitter.stubs),
        sitter.colour,
        "chosen" if chosen else "turn" if on_turn else "gone" if status else "waiting",
        None if status else counts,
        "👑 " + t("won") if place == 1 else status,
        (" · ".join(filter(None, (sitter.title, sitter.score))), sitter.title or sitter.score),
        ", ".join(spoken),
        skipped,
    )


def holding_words(t: Translator, counts: tuple[int, int, int]) -> str:
    hand, up, down = counts
    return t("{hand} in hand, {up} face up, {down} face down", hand=hand, up=up, down=down)


def pile_size(size: int, known: bool) -> str:
    """After a gap the real pile may hold more than was tapped in."""
    return str(size) if known else f"{size}+"


@lru_cache(maxsize=16)
def pile(t: Translator, rules: Rules, cards: Cards, draw: int | None = None, known: bool = True) -> Pile:
    caption = t("pile {count}", count=pile_size(len(cards), known or not cards))
    if draw is not None:
        caption += " · " + t("draw {count}", count=draw)
    beat = card_to_beat(rules, cards)
    under = max((place for place, card in enumerate(cards, 1) if card == beat), default=0)
    names = [
        t("{card} (invisible)", card=rank_name(t, card.rank))
        if see_through(rules, card) and place > under
        else rank_name(t, card.rank)
        for place, card in enumerate(cards, 1)
        if place > min(len(cards) - _SHOWN, under - 1)
    ]
    spoken = t("On top: {cards}", cards=", ".join(reversed(names))) + ". " if cards else ""
    return Pile(cards[:under][-_SHOWN:], cards[under:], caption, spoken + caption)
