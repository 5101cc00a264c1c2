"""The app sees no suits, so a card's power is its suit: one emblem and one colour for each."""

from typing import NamedTuple

import flet as ft

from companion.views.widgets import theme
from companion.wording.effects import Power


class Emblem(NamedTuple):
    """The colour is for a cream card."""

    icon: ft.IconData
    colour: str


_BLUE, _TEAL, _VIOLET, _AMBER, _PINK = "#1259B8", "#00706A", "#6F2DBD", "#8A5200", "#AD1457"
EMBLEMS: dict[Power, Emblem] = {
    "ordinary": Emblem(ft.Icons.CASTLE, theme.CARD_INK),
    "twist": Emblem(ft.Icons.AUTO_AWESOME, _PINK),
    "fits": Emblem(ft.Icons.ALL_INCLUSIVE, _BLUE),
    "barred": Emblem(ft.Icons.BLOCK, theme.CARD_RED),
    "anyone": Emblem(ft.Icons.BOLT, _AMBER),
    "from_above": Emblem(ft.Icons.VERTICAL_ALIGN_BOTTOM, _VIOLET),
    "stays": Emblem(ft.Icons.PUSH_PIN, _TEAL),
    "burns": Emblem(ft.Icons.LOCAL_FIRE_DEPARTMENT, theme.CARD_RED),
    "self": Emblem(ft.Icons.FRONT_HAND, _AMBER),
    "next": Emblem(ft.Icons.REDEEM, _PINK),
    "chosen": Emblem(ft.Icons.REDEEM, _PINK),
    "any": Emblem(ft.Icons.RESTART_ALT, _BLUE),
    "up": Emblem(ft.Icons.ARROW_UPWARD, _VIOLET),
    "down": Emblem(ft.Icons.ARROW_DOWNWARD, _VIOLET),
    "through": Emblem(ft.Icons.VISIBILITY_OFF, _TEAL),
    "again": Emblem(ft.Icons.REPEAT_ONE, _AMBER),
    "pass": Emblem(ft.Icons.ARROW_FORWARD, _AMBER),
    "skip": Emblem(ft.Icons.SKIP_NEXT, _AMBER),
    "reverse": Emblem(ft.Icons.SYNC, _PINK),
    "choose": Emblem(ft.Icons.ADS_CLICK, _TEAL),
}
