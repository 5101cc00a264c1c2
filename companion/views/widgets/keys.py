"""A key: a button of a fixed size, whose words give way so that nothing beside it moves."""

from math import pi
from typing import Literal, NamedTuple

import flet as ft

from companion.views.widgets import theme
from companion.views.widgets.basics import Action, KeyMeaning, not_repeating, tappable
from companion.views.widgets.pen import Pen
from companion.views.widgets.playing_cards import EMBLEMS, rank_lettering
from companion.wording.rules.effects import Power
from companion.wording.translator import Wordings

Look = Literal["main", "plain", "gold", "faint", "bare", "card", "maybe", "dim"]
"""The first two lie on paper, and the rest on the felt. The last three are for ranks."""


class RankFace(NamedTuple):
    """What a rank's key shows. With `marks`, a 6 and a 9 can be told apart from any side."""

    rank: str
    power: Power
    caption: Wordings
    marks: bool = False


class Key(NamedTuple):
    """What a key shows and does. Without an `action` it is disabled. A `face` replaces the words.

    A key that is tapped on every turn is `quick`: it has no ripple, whose frames would hold up the ruling.
    """

    words: str | Wordings
    action: Action | KeyMeaning | None
    id: str
    look: Look = "plain"
    repeats: bool = False
    face: RankFace | ft.IconData | None = None
    spoken: str | None = None
    quick: bool = False


class _Paint(NamedTuple):
    fill: str | None
    ink: str
    edge: ft.Border | None = None
    lip: ft.BoxShadow | None = None


_PAINTS: dict[Look, _Paint] = {
    "main": _Paint(theme.GOLD, theme.ON_GOLD, lip=theme.lip(theme.GOLD_EDGE)),
    "plain": _Paint(theme.PANEL, theme.INK, ft.Border.all(1, theme.LINE)),
    "gold": _Paint(theme.GOLD, theme.ON_GOLD, lip=theme.lip(theme.GOLD_EDGE)),
    "faint": _Paint("#29FFFFFF", theme.CARD),
    "bare": _Paint(None, theme.FELT_MUTED),
    "card": _Paint(theme.KEY, theme.CARD_INK, lip=theme.lip("#A39C82")),
    "maybe": _Paint("#1C3F2F", theme.CARD, ft.Border.all(2, theme.CARD)),
    "dim": _Paint("#1C3F2F", "#93B3A2"),
}
_OFF_ON_PAPER, _OFF_ON_FELT = _Paint(theme.RAISED, theme.MUTED), _Paint(None, "#7C9C8B")


def draw_key(pen: Pen, key: Key, width: float, height: float, turns: int = 0, size: float = 0) -> ft.Control:
    """A key, with its face turned clockwise by so many quarters. `size` is that of its words at most."""
    paint = _PAINTS[key.look]
    if not key.action:
        paint = _OFF_ON_PAPER if key.look in ("main", "plain") else _OFF_ON_FELT
    wordings = (key.words,) if isinstance(key.words, str) else key.words
    across, down = (height, width) if turns % 2 else (width, height)
    content: ft.Control
    label: str | None = key.spoken or wordings[0]
    if isinstance(key.face, RankFace):
        # Fitted for any side at once, so that turning it lays nothing out anew.
        side = min(width, height) if key.face.marks else width
        content = _rank(pen, key.face, key.look == "card", paint.ink, side, min(side, height))
        content.rotate = turns * pi / 2
    else:
        if key.face:
            content = ft.Icon(key.face, color=paint.ink, size=min(width, height) / 2)
        else:
            largest, room = size or min(width, height) / 3, across - (12 if across > 64 else 5)
            content = pen.write(
                wordings,
                largest,
                room,
                paint.ink,
                theme.STRONG,
                height=down - 5,
                lines=3,
                centre=True,
                enough=11,
            )
            content.width = room
            label = None if content.value == label else label
        content = ft.RotatedBox(content=content, quarter_turns=turns)
    button = tappable(
        content,
        key.action,
        id=key.id,
        label=label,
        repeats=key.repeats,
        ripples=not key.quick,
        width=width,
        height=height,
        bgcolor=paint.fill,
        border=paint.edge,
        shadow=paint.lip,
        border_radius=12,
        alignment=ft.Alignment.CENTER,
    )
    return not_repeating(button) if isinstance(key.face, RankFace) and not key.repeats else button


def _rank(pen: Pen, face: RankFace, lit: bool, ink: str, width: float, height: float) -> ft.Text | ft.Column:
    emblem = EMBLEMS[face.power]
    colour = emblem.colour if lit else ink
    rank = rank_lettering(face.rank, min(height * 0.5, 40) / pen.scale, colour, face.marks)
    if not face.caption:
        return rank
    size = min(max(height * 0.19, 11), 15)
    # On a narrow key the emblem stands beside the rank, and leaves the caption the whole width.
    sign = ft.Icon(emblem.icon, color=colour, size=size * 1.25)
    caption = pen.write(face.caption, size, width - 4, colour, theme.STRONG, enough=9, least=8)
    return ft.Column(
        [ft.Row([rank, sign], spacing=1, tight=True), caption],
        spacing=-1,
        tight=True,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
