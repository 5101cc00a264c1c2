"""What lies inside the ring, facing whoever is up: the pile, their name, and what they may play."""

import flet as ft

from companion.app.table.model import Banner, Link, Pile
from companion.views.screens.middle.geometry import Glass
from companion.views.screens.middle.ring import TAG
from companion.views.screens.table.banner import TONES
from companion.views.screens.table.kept import passing, recurring
from companion.views.screens.table.lettering import first_fit, lettering, name_fit
from companion.views.screens.table.pile import pile_part
from companion.views.widgets import theme
from companion.views.widgets.basics import KeyMeaning, named, tappable, unspoken

SEATS = Link("seats")


def holds_the_line(banner: Banner) -> bool:
    """A refusal or a question is for one player, and so faces them. The rest is told to both ends."""
    return banner.asks or banner.line.tone == "refusal"


@passing
def hub(banner: Banner, pile: Pile, facing: float, cue: str, sizes: Glass) -> ft.Control:
    """A tap on it turns from the ranks to the seats and back, which `cue` says."""
    radius, scale = sizes.hub_radius - (0 if sizes.outside else TAG + 2), sizes.scale
    if holds_the_line(banner):
        parts = [
            pile_part(pile._replace(caption=""), radius * 0.4, scale, marks=True),
            _line(banner, radius, scale),
            _name(banner.name, radius * 1.2, radius * 0.26, scale),
        ]
    else:
        parts = [
            pile_part(pile, radius * 0.56, scale, marks=True),
            _name(banner.name, radius * 1.8, radius * 0.48, scale),
            _hint(banner.hint, radius, scale),
        ]
    column = ft.Column(
        [*parts, _cue(cue, radius, scale)],
        spacing=0,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    side = 2 * radius
    content: ft.Control = column
    if cue:
        content = tappable(
            column,
            KeyMeaning(SEATS),
            id="seats",
            ripples=False,
            width=side,
            height=side,
            border_radius=radius,
        )
    return sizes.around(content, facing, 0, (side, side))


@recurring
def _name(name: tuple[str, ...], width: float, height: float, scale: float) -> ft.Control:
    words = lettering(name_fit(name, 130, width, height), theme.GOLD, theme.DISPLAY, scale)
    return ft.Container(
        named("turn", words, live=True), width=width, height=height, alignment=ft.Alignment.CENTER
    )


@recurring
def _hint(hint: str, radius: float, scale: float) -> ft.Control:
    width, height = radius * 1.46, radius * 0.34
    fit = first_fit((hint, hint.rpartition(": ")[2]), theme.BODY, (radius * 0.16, 9), width, height, lines=2)
    words = named("hint", lettering(fit, theme.ON_FELT, None, scale))
    return ft.Container(words, width=width, height=height, alignment=ft.Alignment.TOP_CENTER)


def _line(banner: Banner, radius: float, scale: float) -> ft.Control:
    (fill, ink), width, height = TONES[banner.line.tone], radius * 1.8, radius * 0.78
    fit = first_fit((banner.line.text,), theme.STRONG, (radius * 0.16, 9), width - 10, height - 4, lines=6)
    words = named("ruling", lettering(fit, ink, theme.STRONG, scale), live=True)
    padding = ft.Padding.symmetric(horizontal=4)
    return ft.Container(
        words,
        width=width,
        height=height,
        bgcolor=fill,
        border_radius=12,
        padding=padding,
        alignment=ft.Alignment.CENTER,
    )


@recurring
def _cue(cue: str, radius: float, scale: float) -> ft.Control:
    fit = first_fit((cue,), theme.BODY, (radius * 0.1, 8), radius, radius * 0.13, lines=1)
    return lettering(fit, theme.FELT_MUTED, None, scale)


@recurring
def direction(clockwise: bool, just_turned: bool, sizes: Glass) -> ft.Control:
    """Arrows round the hub, which say the same from every side."""
    size = 2 * sizes.hub_radius * (1.3 if sizes.outside else 1.14)
    arrows = ft.Icon(ft.Icons.AUTORENEW, color="#4DF2C14E" if just_turned else "#17FFFFFF", size=size)
    mirrored = ft.Container(arrows, scale=ft.Scale(scale_x=1 if clockwise else -1, scale_y=1))
    return sizes.around(unspoken(mirrored), 0, 0, (size, size))
