"""A player's face, as it is drawn wherever their name stands."""

import flet as ft

from companion.scores.faces import DUNCE, Face
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable
from companion.views.widgets.boxes import layers

_CREAM = "#FFF6DC"
_ONE_EM_HIGH = ft.TextStyle(height=1)


def face(face: Face, size: float, scale: float) -> ft.Control:
    """A player's animal on a disc, `size` across. A hat sticks out above that, by at most 0.4 of it.

    `scale` is the device's text scale, which a drawing does not follow.
    """
    disc = ft.Container(
        _emblem(face.animal, size * 0.56, scale),
        width=size,
        height=size,
        alignment=ft.Alignment.CENTER,
        bgcolor=_CREAM,
        border=ft.Border.all(max(2, size * 0.09), theme.PLAYER_COLOURS[face.colour]),
        border_radius=size / 2,
    )
    if not face.hat:
        return disc
    return layers([disc, hat(face.hat, size, scale)], width=size, height=size)


def hat(emblem: str, size: float, scale: float) -> ft.Control:
    """A hat for a stack, placed where it sits on a face of this size."""
    side = size * (0.66 if emblem == DUNCE else 0.54)
    worn = _emblem(emblem, side, scale)
    worn.left, worn.top = (size - side) / 2, -size * (0.4 if emblem == DUNCE else 0.34)
    return worn


def emblem_choice(
    emblem: str, chosen: bool, on_tap: Action, id: str, scale: float, label: str = ""
) -> ft.Control:
    """An animal or a hat to pick. A screen reader can name an emoji, so only a picture needs a `label`."""
    return tappable(
        _emblem(emblem, 38 if emblem == DUNCE else 30, scale),
        on_tap,
        id=id,
        label=label or emblem,
        selected=chosen,
        height=theme.TARGET,
        alignment=ft.Alignment.CENTER,
        bgcolor=_CREAM,
        border=ft.Border.all(4, theme.ACCENT) if chosen else ft.Border.all(1, theme.HAIRLINE),
        border_radius=14,
    )


def _emblem(emblem: str, size: float, scale: float) -> ft.Image | ft.Text:
    if emblem == DUNCE:
        return ft.Image("art/dunce.webp", width=size, height=size, exclude_from_semantics=True)
    return ft.Text(
        emblem, size=size / scale, font_family="Emoji", style=_ONE_EM_HIGH, no_wrap=True, semantics_label=""
    )
