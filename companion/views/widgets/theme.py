"""Colours and type. Each colour is a slot of Flet's scheme, so that light and dark switch by themselves."""

import flet as ft

from companion.views.widgets.fonts import FALLBACKS

PAPER, INK, MUTED, LINE = "surface", "onsurface", "onsurfacevariant", "outline"
PANEL, RAISED, HAIRLINE = "surfacecontainer", "surfacecontainerhighest", "outlinevariant"
ACCENT, ON_ACCENT = "primary", "onprimary"
FELT, ON_FELT = "primarycontainer", "onprimarycontainer"
KEY, ON_KEY = "secondarycontainer", "onsecondarycontainer"
DANGER, WARNING, ON_WARNING = "error", "errorcontainer", "onerrorcontainer"

# The same in both themes: the things that lie on the felt.
GOLD, ON_GOLD, GOLD_EDGE = "#F2C14E", "#2A1E00", "#A87C14"
CARD, CARD_INK, CARD_RED, CARD_EDGE = "#FFFDF6", "#1B1F1C", "#B3261E", "#B9B4A2"
FELT_MUTED, FIRE, ON_FIRE = "#C2DCCD", "#C63A06", "#FFFFFF"
CLOTH, TRAY, BURNT_FELT = "#0F4A32", "#08251A", "#4A1505"
PLAYER_COLOURS = (
    *("#E4572E", "#3F8EFC", "#E0A100", "#B56BE0", "#17B3A3", "#F06AA6"),
    *("#7DB33A", "#A9805B", "#7C83F7", "#F08A24", "#8A9BA8"),
)
ON_COLOUR = "#17120A"

BODY, STRONG, DISPLAY = "Body", "Strong", "Display"
TARGET = 48

LIGHT = {
    "surface": "#F6F1E4",
    "on_surface": "#1B231E",
    "on_surface_variant": "#515C54",
    "outline": "#737D74",
    "outline_variant": "#D6CFBC",
    "surface_container": "#FFFDF6",
    "surface_container_highest": "#E8E1CE",
    "primary": "#14603F",
    "on_primary": "#FFFFFF",
    "primary_container": "#17593F",
    "on_primary_container": "#FFFDF6",
    "secondary_container": "#FFFFFF",
    "on_secondary_container": "#1B1F1C",
    "error": "#A8231B",
    "error_container": "#FFE0DA",
    "on_error_container": "#5C0F0A",
}
DARK = {
    "surface": "#0E1512",
    "on_surface": "#EEEADC",
    "on_surface_variant": "#A9B6AD",
    "outline": "#7F8D84",
    "outline_variant": "#2E3B34",
    "surface_container": "#19231E",
    "surface_container_highest": "#26332C",
    "primary": "#8FD9B0",
    "on_primary": "#06281A",
    "primary_container": "#12452F",
    "on_primary_container": "#FFFDF6",
    "secondary_container": "#E6E0CD",
    "on_secondary_container": "#1B1F1C",
    "error": "#FFB0A5",
    "error_container": "#FFD3CB",
    "on_error_container": "#5C0F0A",
}
FELT_SCHEME = DARK | {
    "surface": CLOTH,
    "on_surface": CARD,
    "on_surface_variant": FELT_MUTED,
    "outline": "#7C9C8B",
    "outline_variant": "#2C6A4F",
    "surface_container": "#0A3524",
    "surface_container_highest": "#1F5C43",
    "primary_container": TRAY,
    "error": "#FFC2B8",
}
"""What lies on the felt, in either theme."""


def theme(colours: dict[str, str]) -> ft.Theme:
    style = ft.TextStyle(font_family=BODY, color=INK, font_family_fallback=FALLBACKS, letter_spacing=0)
    slots = ("body_small", "body_medium", "body_large", "label_small", "label_medium", "label_large")
    return ft.Theme(
        color_scheme=ft.ColorScheme(**colours),
        font_family=BODY,
        text_theme=ft.TextTheme(**dict.fromkeys(slots, style)),
        scaffold_bgcolor=CLOTH,
    )


def lip(colour: str) -> ft.BoxShadow:
    """The edge under a key. It is a hard shadow, as a blurred one is slow to draw."""
    return ft.BoxShadow(color=colour, offset=ft.Offset(0, 2.5))
