"""The felt that every screen lies on, and the face that it shows off."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from companion.scores.faces import Face
from companion.views.widgets import theme
from companion.views.widgets.faces import face
from companion.views.widgets.pen import Pen

_FELT_THEME = theme.theme(theme.FELT_SCHEME)
LAMP = ft.RadialGradient(colors=["#237A55", theme.CLOTH], radius=0.5)
"""A pool of light that has faded into the cloth by the edges of its box."""
_HAT = 0.4
"""How far a hat sticks out above a face, as a part of it."""


def on_felt(content: ft.Control, **box: Any) -> ft.Container:
    """Everything of the kit that is inside takes the felt's colours: light ink, dark panels and gold."""
    return ft.Container(content, theme=_FELT_THEME, dark_theme=_FELT_THEME, **box)


def shade(colour: str, strength: float) -> str:
    """A player's colour sunk into the dark, as a ground for light words."""
    mixed = zip(bytes.fromhex(colour[1:]), (8, 8, 18), strict=True)
    return "#" + bytes(round(own * strength + dark * (1 - strength)) for own, dark in mixed).hex()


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
    write, in_line = pen.write, not is_low or not faces
    words: list[ft.Control] = [
        write(name, unit * 2.1, room, theme.GOLD, theme.DISPLAY, height=unit * 2.5, lines=2, centre=in_line)
    ]
    for said, largest, lines_high, ink, font in (
        (verdict, 0.9, verdict_high, theme.CARD, theme.STRONG),
        (aside, 0.76, aside_high, theme.FELT_MUTED, theme.BODY),
    ):
        if said:
            words.append(
                write(
                    said, unit * largest, room, ink, font, height=unit * lines_high, lines=3, centre=in_line
                )
            )
    row = ft.Row([face(one, size, pen.scale) for one in faces], spacing=4, tight=True)
    above = ft.Padding.only(top=size * _HAT if any(one.hat for one in faces) else 0)
    heads = [ft.Container(row, padding=above)] if faces else []
    if is_low and faces:
        content: ft.Control = ft.Row(
            [*heads, ft.Column(words, spacing=1, tight=True)], spacing=12, tight=True
        )
    else:
        content = centred([*heads, *words], 2)
    return ft.Container(
        content, width=width, height=height, alignment=ft.Alignment.CENTER, gradient=None if is_low else LAMP
    )
