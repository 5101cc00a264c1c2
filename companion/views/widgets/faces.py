"""A player's face, as it is drawn wherever their name stands."""

import flet as ft

from companion.scores.faces import DUNCE, Face
from companion.views.widgets import theme

_CREAM = "#FFF6DC"
_ONE_EM_HIGH = ft.TextStyle(height=1)


def face(face: Face, size: float, scale: float) -> ft.Control:
    """Takes up `size` each way. A hat sticks out above that, by at most 0.4 of it.

    `scale` is the device's text scale, which a drawing does not follow.
    """
    disc = ft.Container(
        _emoji(face.animal, size * 0.56, scale),
        width=size,
        height=size,
        alignment=ft.Alignment.CENTER,
        bgcolor=_CREAM,
        border=ft.Border.all(max(2, size * 0.09), theme.PLAYER_COLOURS[face.colour]),
        border_radius=size / 2,
    )
    if not face.hat:
        return disc
    side = size * (0.66 if face.hat == DUNCE else 0.54)
    worn = hat(face.hat, side, scale)
    worn.left, worn.top = (size - side) / 2, -size * (0.4 if face.hat == DUNCE else 0.34)
    return ft.Stack([disc, worn], width=size, height=size, clip_behavior=ft.ClipBehavior.NONE)


def hat(hat: str, size: float, scale: float) -> ft.Image | ft.Text:
    """One of HATS by itself."""
    if hat == DUNCE:
        return ft.Image("art/dunce.webp", width=size, height=size, exclude_from_semantics=True)
    return _emoji(hat, size, scale)


def _emoji(emoji: str, size: float, scale: float) -> ft.Text:
    return ft.Text(
        emoji, size=size / scale, font_family="Emoji", style=_ONE_EM_HIGH, no_wrap=True, semantics_label=""
    )
