"""Phones that are already at a table."""

from companion.app.access import Access
from companion.app.sessions import start_session
from companion.referee import read_rules
from tests.support.evening import open_library
from tests.support.headless import Headless

NAMES = ["Ann", "Bo", "Cy"]


async def at_table(folder, rules="classic", **options):
    library = await open_library(folder)
    start_session(library, "game", NAMES, read_rules(rules))
    phone = await Headless(**options).open(library, "/session/game")
    await phone.tap("next")
    return library, phone


async def guest(library, button, holds=lambda: True):
    phone = await Headless().open(library, access=Access("game", holds))
    await phone.tap(button)
    return phone
