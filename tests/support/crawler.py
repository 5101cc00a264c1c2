"""Finds every button of every screen by tapping, so that a new screen is covered without being listed."""

import re
from functools import partial
from itertools import count
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

from companion.views.screens.dialogs import AskName, Confirm
from companion.views.screens.rules.own_rules import CardsSheet
from companion.views.screens.rules.questions import QuestionSheet
from companion.views.screens.session.screen import SessionScreen
from tests.support.headless import words

_WAYS_OUT = ("confirm", "next", "done", "home", "cancel", "back")


class Button(NamedTuple):
    """`asker` is the screen beneath a question that many screens ask, as each gives it its own meaning."""

    screen: type
    kind: str
    asker: type | None = None


def kind_of(identifier):
    """Buttons that differ only in a number, a rank or a rule, as the rows of a list do, are of one kind."""
    identifier = re.sub(r"^(start|when|called|fits|follow|power|jokers)-.*", r"\1-N", identifier)
    return re.sub(r"-(\d+|[JQKA])\b", "-N", identifier)


# Lots must fall the same way each time that a path is walked.
@patch("companion.app.session.seating.secrets", SimpleNamespace(choice=min))
async def crawl(folder, starts, visit, worth_a_tap=lambda button: True):
    """Call `visit(phone, identifier)`, which taps, for each kind of button on each screen that is reached.

    `starts` each give a phone on a new folder. Returns the buttons that were visited.
    """
    ways, shortest, visited = {}, {}, set()
    folders = (folder / str(number) for number in count())

    async def walk(start, path=(), in_full=(), wanted=None):
        phone = await start(next(folders))
        if not await _follow(phone, path, wanted):
            # A short cut joins positions that look the same, and these were not.
            await _leave(phone)
            phone, path = await start(next(folders)), in_full
            assert await _follow(phone, path, wanted), f"{path} led to {wanted} once, but not again"
        taken = path
        while True:
            path = shortest.setdefault((start, _position(phone)), path)
            here = {button: id for button, id in _buttons(phone).items() if worth_a_tap(button)}
            for button in here:
                if button not in ways or len(path) < len(ways[button][1]):
                    ways[button] = start, path, taken
            new = sorted(
                here.keys() - visited, key=lambda one: (one.kind in _WAYS_OUT, one.kind == "back", one.kind)
            )
            await _type_a_name(phone)
            if new:
                button, wanted = wanted or new[0], None
                visited.add(button)
                await visit(phone, id := here[button])
            elif "back" in here.values() and _waits_beneath(phone, ways.keys() - visited):
                await phone.tap(id := "back")
                await phone.finish()
            else:
                break
            path, taken = (*path, id), (*taken, id)
        await _leave(phone)

    for start in starts:
        await walk(start)
    while left := [button for button in ways if button not in visited]:
        button = min(left, key=lambda one: len(ways[one][1]))
        await walk(*ways[button], button)
    return visited


async def _follow(phone, path, wanted):
    """Whether the path leads to that button."""
    for id in path:
        await _type_a_name(phone)
        if id not in phone.buttons():
            return False
        await phone.tap(id)
        await phone.finish()
    return wanted is None or wanted in _buttons(phone)


async def _leave(phone):
    phone.device.background.disconnect()
    phone.close()
    await phone.device.library.close()


def screens_of(phone):
    """A session's address counts as the view that it shows."""
    stack = phone.device.navigator.stack
    return [type(one._view or one) if isinstance(one, SessionScreen) else type(one) for one in stack]


def _buttons(phone):
    *beneath, screen = screens_of(phone)
    asker = beneath[-1] if screen in (Confirm, AskName) else None
    # The answers to one of the wizard's questions are a list too, and slow to draw.
    kind = partial(re.sub, r"-(?!other$).*", "-N") if screen in (QuestionSheet, CardsSheet) else kind_of
    return {
        Button(screen, kind(id), asker if id == "confirm" else None): id for id in reversed(phone.buttons())
    }


def _waits_beneath(phone, unvisited):
    screens = screens_of(phone)
    return (
        len(screens) > 1 and Confirm not in screens and any(one.screen in screens[:-1] for one in unvisited)
    )


def _position(phone):
    library = phone.device.library
    stored = (
        [game.session.revision for game in library.games.values()],
        library.groups,
        phone.device.settings,
    )
    chosen = [id for id, button in phone.buttons().items() if button.selected]
    return repr((screens_of(phone), list(words(phone.page.views[0])), chosen, stored))


async def _type_a_name(phone):
    """That of a player whom the starts know, as retyping a name to another's leads to screens of its own."""
    if screens_of(phone)[-1] is AskName:
        await phone.fill("name", "Dee")
