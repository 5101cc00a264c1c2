"""A player in the light: their colour as a ground, and the hat that drops on them."""

import flet as ft

from companion.scores.faces import Face
from companion.views.widgets import theme
from companion.views.widgets.boxes import layers, moving
from companion.views.widgets.faces import face, hat
from companion.views.widgets.felt import shade
from companion.views.widgets.fitting import ems
from companion.views.widgets.pen import Pen

SOFT, SHADOW = "#D9FFFFFF", "#66000000"
"""Small print, and a panel, on a ground of any player's colour."""
_NOBODYS = "#2E9E6B"


def tint(whose: Face | None, strength: float) -> str:
    """A player's colour, sunk into the dark."""
    return shade(theme.PLAYER_COLOURS[whose.colour] if whose else _NOBODYS, strength)


def glow(whose: Face | None, beside: bool) -> ft.RadialGradient:
    """For a whole screen, on which their face stands at the top, or `beside` the rest."""
    centre = ft.Alignment(-0.58, -0.4) if beside else ft.Alignment(0, -0.6)
    return ft.RadialGradient(colors=[tint(whose, 0.56), tint(whose, 0.2)], center=centre, radius=1.05)


def in_even_lines(pen: Pen, words: str, size: float, width: float, height: float, ink: str) -> ft.Text:
    """A sentence in the middle. One that needs two lines is shared out between them."""
    length = ems(words, theme.STRONG) * size
    room = width if length < width else min(length * 0.62, width)
    return pen.write(words, size, room, ink, theme.STRONG, height=height, lines=4, centre=True)


def under_a_hat(whose: Face, waiting: str, size: float, scale: float, motion: bool) -> ft.Control:
    """A face. While it has no hat, the `waiting` one hangs unseen above it, from where it will drop."""
    worn = bool(whose.hat)
    falling = ft.Container(
        layers([hat(whose.hat or waiting, size, scale)]),
        width=size,
        height=size,
        opacity=1 if worn else 0,
        offset=ft.Offset(0, 0 if worn else -0.9),
        rotate=0 if worn else -0.5,
        animate_opacity=moving(150, ft.AnimationCurve.LINEAR, motion),
        animate_offset=moving(650, ft.AnimationCurve.BOUNCE_OUT, motion),
        animate_rotation=moving(650, ft.AnimationCurve.EASE_OUT_BACK, motion),
    )
    return layers([face(whose._replace(hat=""), size, scale), falling], width=size, height=size)
