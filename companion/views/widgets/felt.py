"""The felt that every screen lies on, a player shown off on it, and what an empty page shows."""

from collections.abc import Sequence
from functools import partial
from math import cos, sin, tau
from typing import Any

import flet as ft

from companion.scores.faces import Face
from companion.views.widgets import theme
from companion.views.widgets.basics import named, text
from companion.views.widgets.boxes import Box, layers, moving, placed
from companion.views.widgets.faces import face, hat
from companion.views.widgets.pen import Pen, ems
from companion.views.widgets.playing_cards import card_back, spread

_FELT_THEME = theme.theme(theme.FELT_SCHEME)
LAMP = ft.RadialGradient(colors=["#237A55", theme.CLOTH], radius=0.5)
"""A pool of light that has faded into the cloth by the edges of its box."""
SOFT, SHADOW = "#D9FFFFFF", "#66000000"
"""Small print, and a panel, on a ground of any player's colour."""
_NOBODYS = "#2E9E6B"
_CONFETTI, _GOLDEN = 30, 0.618034
_HAT = 0.4
"""How far a hat sticks out above a face, as a part of it."""


def on_felt(content: ft.Control, **box: Any) -> ft.Container:
    """A container in which the kit takes the felt's colours: light ink, dark panels and gold."""
    return ft.Container(content, theme=_FELT_THEME, dark_theme=_FELT_THEME, **box)


def centred(parts: Sequence[ft.Control], spacing: float = 0, **box: Any) -> ft.Column:
    """One under another, in the middle both ways."""
    return ft.Column(
        list(parts),
        spacing=spacing,
        tight=True,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        **box,
    )


def portrait(
    pen: Pen, faces: Sequence[Face], name: str, verdict: str, aside: str, width: float, height: float
) -> ft.Container:
    """Whoever a page is about, on the felt: their face, their name in gold, what they are, and an aside.

    In a low box the face stands beside the words.
    """
    is_low = height < min(190 * min(pen.scale, 1.5), width * 0.75)
    if is_low:
        size = min(height / (1 + _HAT), width * 0.27 / max(len(faces), 1))
        room, words_height = width - len(faces) * (size + 4) - 12, height
    else:
        words_height = min(max(height * 0.44, 108 * pen.scale), height * 0.62, 190 * pen.scale)
        size = min((height - words_height - 6) / (1 + _HAT), width * 0.8 / max(len(faces), 1), 190)
        room = width
    # In units of the type's size.
    verdict_high, aside_high = (1.3 if aside else 2.2) if verdict else 0, 1.9 if aside else 0
    unit = min((words_height - 4) / (2.5 + verdict_high + aside_high), 27 * pen.scale)
    write = partial(pen.write, width=room, lines=3, centre=not (is_low and faces))
    words = [write(name, unit * 2.1, color=theme.GOLD, font=theme.DISPLAY, height=unit * 2.5, lines=2)]
    if verdict:
        words.append(
            write(verdict, unit * 0.9, color=theme.CARD, font=theme.STRONG, height=unit * verdict_high)
        )
    if aside:
        words.append(write(aside, unit * 0.76, color=theme.FELT_MUTED, height=unit * aside_high))
    row = ft.Row([face(one, size, pen.scale) for one in faces], spacing=4, tight=True)
    above = ft.Padding.only(top=size * _HAT if any(one.hat for one in faces) else 0)
    heads = [ft.Container(row, padding=above)] if faces else []
    box = ft.Container(
        width=width, height=height, alignment=ft.Alignment.CENTER, gradient=None if is_low else LAMP
    )
    if is_low and faces:
        box.content = ft.Row([*heads, ft.Column([*words], spacing=1, tight=True)], spacing=12, tight=True)
    else:
        box.content = centred([*heads, *words], 2)
    return box


def fanned_backs(height: float) -> ft.Control:
    """Three cards face down, spread as in a hand."""
    return spread([card_back(height) for _ in range(3)], height, 0.26)


def empty_state(words: str, id: str, scale: float) -> ft.Control:
    """Three cards and a line, for a list that is empty, is loading or has gone."""
    line = ft.Container(named(id, text(words, 16, theme.MUTED, centre=True), live=True), width=300 * scale)
    return ft.Container(
        centred([fanned_backs(84 / scale), line], 14),
        alignment=ft.Alignment.CENTER,
        padding=ft.Padding.symmetric(vertical=24),
    )


def tint(whose: Face | None, strength: float) -> str:
    """A player's colour mixed with near-black, as a ground for light words."""
    colour = theme.PLAYER_COLOURS[whose.colour] if whose else _NOBODYS
    mixed = zip(bytes.fromhex(colour[1:]), (8, 8, 18), strict=True)
    return "#" + bytes(round(own * strength + dark * (1 - strength)) for own, dark in mixed).hex()


def glow(whose: Face | None, beside: bool) -> ft.RadialGradient:
    """A background in a player's colour, lit where their face is: at the top, or `beside` the rest."""
    centre = ft.Alignment(-0.58, -0.4) if beside else ft.Alignment(0, -0.6)
    return ft.RadialGradient(colors=[tint(whose, 0.56), tint(whose, 0.2)], center=centre, radius=1.05)


def in_even_lines(pen: Pen, words: str, size: float, width: float, height: float, ink: str) -> ft.Text:
    """A centred sentence. If it needs two lines, they are about equally long."""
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


def confetti(start: tuple[float, float], stage: Box, zoom: float, thrown: bool) -> list[ft.Control]:
    """Pieces for a stack, which lie at `start` until they are `thrown` all over the stage."""
    pieces: list[ft.Control] = []
    for number in range(_CONFETTI):
        # Steps of the golden angle scatter them evenly.
        angle, far = number * _GOLDEN * tau, 0.45 + 0.5 * (number / _CONFETTI) ** 0.7
        (x, y), is_round = start, number % 3 == 0
        if thrown:
            x, y = stage.width / 2 * (1 + far * cos(angle)), stage.height / 2 * (1 + 0.9 * far * sin(angle))
        piece = placed(None, Box(x - 3 * zoom, y - 3 * zoom, 6 * zoom, (6 if is_round else 12) * zoom))
        piece.bgcolor = (theme.GOLD, theme.CARD, *theme.PLAYER_COLOURS[:6])[number % 8]
        piece.border_radius, piece.rotate = 6 if is_round else 1.5, angle % tau if thrown else -tau
        flight = moving(700 + 25 * number, ft.AnimationCurve.EASE_OUT_CUBIC, True)
        piece.animate_position = piece.animate_rotation = flight
        pieces.append(piece)
    return pieces
