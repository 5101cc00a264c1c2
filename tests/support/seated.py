"""Phones that are already at a table."""

import flet as ft

from companion.app.session.permissions import Access
from companion.app.session.starting import start_session
from companion.referee import read_rules
from companion.referee.text.typed_rules import read_typed_rules
from tests.support.evening import open_library
from tests.support.headless import Headless

NAMES = ["Ann", "Bo", "Cy"]
EVERYONE = [*NAMES, "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jon", "Kai"]


async def at_table(folder, rules="classic", **options):
    library = await open_library(folder)
    start_session(library, "game", NAMES, read_rules(rules))
    phone = await Headless(**options).open(library, "/session/game")
    await phone.tap("next")
    return library, phone


async def round_of(folder, rules="specials", players=4, middle=False, size=(360, 510)):
    """The game, and a phone on which Ann is to start."""
    library = await open_library(folder)
    game = start_session(library, "game", EVERYONE[:players], read_typed_rules(rules))
    phone = await Headless().open(library, "/session/game", size)
    if middle:
        await phone.tap("menu", "middle")
    await phone.tap("next")
    return game, phone


async def guest(library, button, holds=lambda: True):
    phone = await Headless().open(library, access=Access("game", holds))
    await phone.tap(button)
    return phone


def all_in(control):
    """A control and its parts, also those that a screen reader is not told of."""
    yield control
    for part in (getattr(control, "content", None), *getattr(control, "controls", ())):
        if isinstance(part, ft.Control):
            yield from all_in(part)


def drawn_seat(phone, number):
    """The box with a seat's drawing and its button."""
    return phone.named()[f"seat-{number}"].parent.parent


def hats(phone):
    """What each player wears on the scoreboard, by seat. A hat that waits to drop is not worn."""
    worn = {}
    for id, tile in phone.named().items():
        if id.startswith("seat-"):
            (hat,) = (one for one in all_in(tile.parent) if getattr(one, "offset", None))
            emblem = hat.content.controls[0]
            if hat.opacity:
                worn[int(id.removeprefix("seat-"))] = getattr(emblem, "value", "dunce")
    return worn
