"""Nothing typed or chosen is dropped. Every screen is taken for a form, unless it is named here."""

import re
from contextlib import asynccontextmanager

import flet as ft
import pytest

from tests.support.crawler import crawl, kind_of, screens_of
from tests.support.headless import Headless, screens, words
from tests.support.starts import STARTS, every_screen

NO_FORMS = {
    # A tap here is a play or half of one, or says how to look at what is stored.
    *("TableView", "QuickRuling", "OurRule", "DealView", "Scoreboard", "Finale"),
    *("Season", "PlayerPage", "Crib", "Lesson", "Replay", "Invite"),
}
TURN_A_PAGE = {
    *(("Wizard", page) for page in ("more-rules", "read-out")),
    *((page, card) for page in ("CardPage", "CardInPlay") for card in ("card-N", "card-joker")),
    ("History", "search"),
}
ABOUT_THE_DRAFT = ("message", "draft", "drop-draft")


def may_lead_to_a_form(button):
    """Plays, orders and pictures are passed over to save time, and a quick preset as it is not kept."""
    if button.screen.__name__ == "TableView":
        return button.kind in ("menu", "our-rule", "next")
    return not re.match("far-|by-|way-(wins|places|losses)|as-picture|share-result|choose-rules", button.kind)


def fields(phone):
    return {id: one.content for id, one in phone.named().items() if isinstance(one.content, ft.TextField)}


def shown(phone):
    named, said = phone.named(), list(words(phone.page.views[0]))
    for id in named.keys() & ABOUT_THE_DRAFT:
        for one in words(named[id]):
            said.remove(one)
    typed = {id: field.value for id, field in fields(phone).items()}
    return typed, [id for id, one in named.items() if one.selected], said


def stored(phone):
    library = phone.device.library
    return {id: game.session for id, game in library.games.items()}, library.groups, phone.device.settings


def name(phone):
    return screens_of(phone)[-1].__name__


class Ways:
    """Remembers how each screen was reached, so that one can come back to it.

    `opening` are the taps that led to it from the screen beneath, or None if they also stored something.
    `turning` are those that have turned its pages since.
    """

    def __init__(self):
        self.opening, self.turning, self._since = {}, {}, {}

    async def tap(self, phone, id, tap):
        before, screen, was = list(phone.device.navigator.stack), name(phone), stored(phone)
        await tap(phone, id)
        *beneath, top = phone.device.navigator.stack
        step = id if stored(phone) == was else None
        self._since[before[-1]] = []
        for one in before:
            self._since.setdefault(one, []).append(step)
        if top not in before and beneath:
            way = self._since.get(beneath[-1], [None])
            self.opening[top] = None if None in way else list(way)
        elif top is before[-1] and (id == "back" or not step):
            self.turning[top] = []
        elif top is before[-1] and (screen in NO_FORMS or (screen, kind_of(id)) in TURN_A_PAGE):
            self.turning.setdefault(top, []).append(id)

    def known(self, stack):
        return all(self.opening.get(one) for one in stack[1:])

    async def follow(self, phone, stack):
        await phone.finish()
        for screen in stack:
            for id in self.opening.get(screen, ()):
                if id not in phone.buttons() and "turn-page" in phone.buttons():
                    # Some keys are there only on a page that is read from the side.
                    await phone.tap("turn-page")
                await phone.tap(id)
                await phone.finish()
            # A search comes back open by itself.
            for id in () if fields(phone) else self.turning.get(screen, ()):
                await phone.tap(id)


@asynccontextmanager
async def reloaded(phone, ways):
    """The phone on a new page, led back to where it was. The first page is left as it is."""
    old, again = phone.device, Headless(web=False)
    again.stored = dict(phone.stored)
    # The page's own size, as the device's is turned with the reader.
    size = phone.page.width, phone.page.height
    await again.open(old.library, old.navigator.route, size, old.role.access, old.host)
    await ways.follow(again, old.navigator.stack)
    if again.device.side != old.side:
        # Fitted words depend on the width, and so on the side from which the page is read.
        again.device.run(lambda: setattr(again.device, "side", old.side))
        await again.settle()
    for one, twin in zip(old.navigator.stack, again.device.navigator.stack, strict=False):
        ways.turning[twin] = ways.turning.get(one, [])
    yield again
    await again.disconnect()
    again.close()


async def tap_beside_the_sheet(phone):
    """False if there is none."""
    key = f"sheet-{phone.device.navigator.stack[-1].number}"
    sheet = next((one for one in phone.controls() if one.key == key), None)
    if sheet:
        await phone.event(sheet.content.controls[0].content, "click")
    return sheet is not None


async def back_to_home(phone):
    """False if the app asks on the way."""
    navigator = phone.device.navigator
    while name(phone) != "Home" and not (phone.device.role.access.guest_of and len(navigator.stack) == 1):
        depth = len(navigator.stack)
        await phone.press("Browser Back")
        if len(navigator.stack) > depth:
            return False
    return True


LEAVING = {"a tap beside it": tap_beside_the_sheet, "Back": back_to_home}


async def dropped_by(phone, ways, leaving=LEAVING):
    """The first way of leaving after which the screen is not as it was, if any."""
    wanted, navigator = shown(phone), phone.device.navigator
    async with reloaded(phone, ways) as again:
        if shown(again) != wanted:
            return "a reload"
        for way, leave in leaving.items():
            if await leave(again):
                again.device.run(lambda: again.device.navigator.go(navigator.route))
                await ways.follow(again, navigator.stack)
                if shown(again) != wanted:
                    return way
    return None


MEANT_TO_REPEAT = {
    *("key-N", "plus-one", "undo", "redo", "far-undo", "pass-deal", "turn-clockwise"),
    *("more", "more-N", "fewer", "fewer-N", "earlier", "later", "next-move", "previous-move"),
}


def unguarded(phone):
    """What can be tapped and is no button, which hosts/scripts/taps.js takes for text to be selected."""
    tapped = [id for id, one in phone.named().items() if getattr(one.content, "on_click", None)]
    return [id for id in tapped if not phone.named()[id].button]


@pytest.mark.slow
@screens
async def test_what_is_typed_or_chosen_in_any_form_outlives_leaving_it(tmp_path, monkeypatch):
    ways, tap = Ways(), Headless.tap
    with_fields, typed_in, chosen_in, dropped = set(), set(), set(), []

    async def remembered(phone, *ids):
        for id in ids:
            await ways.tap(phone, id, tap)

    monkeypatch.setattr(Headless, "tap", remembered)

    async def type_everywhere(phone):
        stack = phone.device.navigator.stack
        # A sheet that many screens open has another meaning for each.
        form = (
            name(phone),
            tuple(map(kind_of, ways.opening.get(stack[-1]) or ()))[-1:],
            screens_of(phone)[-2:][0],
        )
        with_fields.add(form[0])
        if form not in typed_in and ways.known(stack):
            typed_in.add(form)
            async with reloaded(phone, ways) as typist:
                for number, id in enumerate(fields(typist), 1):
                    await typist.fill(id, f"{number}7")
                if way := await dropped_by(typist, ways):
                    dropped.append(f"{way} drops what is typed in {form}")

    async def visit(phone, id):
        navigator = phone.device.navigator
        # The page's guard against bounces lets a second tap through on these alone.
        assert set(map(kind_of, phone.repeating())) <= MEANT_TO_REPEAT
        assert not unguarded(phone), name(phone)
        if fields(phone):
            await type_everywhere(phone)
        before, was, seen, screen = list(navigator.stack), stored(phone), shown(phone), name(phone)
        await phone.tap(id)
        await phone.finish()
        unsaved = stored(phone) == was and navigator.stack[-1] in before and shown(phone) != seen
        leaves = id in ("back", "cancel", "done", "confirm") or (screen, kind_of(id)) in TURN_A_PAGE
        if unsaved and not leaves and name(phone) not in NO_FORMS and ways.known(navigator.stack):
            # Every choice is put through a reload, and each screen's first through the other ways too.
            leaving = {} if name(phone) in chosen_in else LEAVING
            chosen_in.add(name(phone))
            if way := await dropped_by(phone, ways, leaving):
                dropped.append(f"{way} drops {id} of {screen}, in {name(phone)}")

    visited = await crawl(tmp_path, STARTS, visit, may_lead_to_a_form)
    assert dropped == []
    reached = {kind for button in visited for kind in button.screen.__mro__}
    assert {screen.__name__ for screen in set(every_screen()) - reached} == {"SessionScreen"}
    assert with_fields == {form[0] for form in typed_in}
    assert chosen_in >= {"Wizard", "CardsSheet", "NameResult", "PastSession", "Titles", "ImportPreview"}
