"""The real screens on a real Flet session, with a stand-in for the browser. Far quicker than Chromium."""

import asyncio
import json
import logging
from functools import wraps

import flet as ft

from companion.app.host import Host
from companion.app.session.permissions import OWNER
from companion.views.attach import attach
from companion.views.runtime.background import lasting_tasks
from companion.views.runtime.workarounds import REQUEST_KEY
from companion.views.screens.session.menu import Menu
from companion.views.widgets.basics import REPEATS
from tests.support.flet_stand_in import StandIn, connected, walk

_MOMENT = 0.001


def screens(test):
    """Runs an async test, which fails on anything that the app logs as an error."""

    @wraps(test)
    def run(**fixtures):
        errors = []
        watcher = logging.Handler(logging.ERROR)
        watcher.emit = lambda record: errors.append(watcher.format(record))
        logging.getLogger().addHandler(watcher)
        try:
            asyncio.run(test(**fixtures))
        finally:
            logging.getLogger().removeHandler(watcher)
            connected.clear()
        assert not errors, errors[0]

    return run


def words(control):
    """What is shown or spoken in a control, but for the faces."""
    for part in walk(control):
        if isinstance(part, ft.Text) and part.font_family != "Emoji":
            yield part.value
        elif isinstance(part, ft.Semantics | ft.TextField) and part.label:
            yield part.label


class Headless(StandIn):
    """`lacking` names the calls that this browser fails. While `holding`, it answers nothing.

    It is a browser with the page's scripts, or without `web` the phone package.
    """

    def __init__(self, lacking=(), *, web=True):
        super().__init__()
        self.lacking, self.holding = set(lacking), False
        self.web, self.stored = web, {}
        """`stored` is the device's preferences. Share it with another Headless for a reload."""
        self.requests = []
        """What the page's scripts have been asked. Those named in `lacking` say no."""
        self._now = 0.0

    async def open(self, library, route="/", size=(360, 510), access=OWNER, host=None):
        def main(page):
            return attach(page, library, host or Host(), lambda: access)

        await self.start(main, route=route, width=size[0], height=size[1], web=self.web)
        await self.settle()
        return self

    @property
    def device(self):
        return self.page.data

    async def settle(self):
        for turn in range(12):
            while self.unanswered and not self.holding:
                call = self.unanswered.pop(0)
                self.answer(call, *self._answer(call))
                if call.name == "push_route":
                    await self.browse(call.args["route"], settle=False)
            await asyncio.sleep(_MOMENT if turn in (3, 7) else 0)
        assert not self.crashes, self.crashes

    async def finish(self):
        """Settle, and wait for what the taps have left running: a read, a save or a picture."""
        await self.settle()
        while any(task.get_loop() is self.loop for task in lasting_tasks):
            await self.settle()

    def _answer(self, call):
        name, key = call.name, (call.args or {}).get("key")
        if key == REQUEST_KEY:
            name, facts = json.loads(call.args["value"])
            self.requests.append((name, facts))
        if name in self.lacking:
            return None, "not supported"
        if name == "set" and key:
            self.stored[key] = call.args["value"]
        if name == "remove":
            self.stored.pop(key, None)
        if name == "get_keys":
            return [one for one in self.stored if one.startswith(call.args["key_prefix"])], None
        return self.stored.get(key) if name == "get" else None, None

    async def reloaded(self):
        """The same device on a new page, at the same address."""
        page, old = Headless(self.lacking, web=self.web), self.device
        page.stored = self.stored
        await self.disconnect()
        size = (self.page.width, self.page.height)
        old.role.follow_invitation()
        return await page.open(old.library, self.page.route, size, old.role.access, old.host)

    def controls(self):
        root = self.page.views[0].controls
        return [part for top in (root if isinstance(root, list) else [root]) for part in walk(top)]

    def named(self):
        marked = (c for c in self.controls() if isinstance(c, ft.Semantics))
        return {c.identifier: c for c in marked if c.identifier not in (None, REPEATS)}

    def buttons(self):
        return {id: c for id, c in self.named().items() if getattr(c.content, "on_click", None)}

    def text(self, id):
        return " ".join(words(self.named()[id]))

    async def until(self, id):
        """Wait for something that is drawn only once the disk has been read."""
        for _ in range(2000):
            if id in self.named():
                return
            await asyncio.sleep(0.005)
            await self.settle()
        raise AssertionError(f"No {id} among {list(self.named())}")

    async def tap(self, *ids):
        """Each tap is meant, and counts. An item of the open menu is found on whichever page it lies."""
        for id in ids:
            if id not in self.buttons() and isinstance(menu := self.device.navigator.stack[-1], Menu):
                for page, items in menu.pages().items():
                    if any(one.id == id for one in items) and page in self.buttons():
                        await self.tap(page)
            assert id in self.buttons(), f"No {id} among {list(self.buttons())}"
            await self.event(self.buttons()[id].content, "click")

    async def touch(self, id, spot=(100, 100), after=0.0):
        """A finger on a button, so many seconds after the one before. It may bounce."""
        self._now += after
        self.device.bounce.clock = lambda: self._now
        surface = next(c for c in walk(self.page.views[0]) if getattr(c, "on_pan_down", None))
        place = dict(zip("xy", spot, strict=True))
        await self.event(surface, "pan_down", {"l": place, "g": place}, settle=False)
        await self.tap(id)

    async def double(self, id, onto=None):
        """A tap that bounces. There is no layout here, so `onto` says what lies under the finger by then."""
        await self.touch(id, after=1)
        if (onto or id) in self.buttons():
            await self.touch(onto or id, after=0.15)

    def repeating(self):
        """The identifiers of the keys that repeat."""
        return {c.content.identifier for c in self.controls() if getattr(c, "identifier", None) == REPEATS}

    async def fill(self, id, text):
        field = self.named()[id].content
        self.change(field, value=text)
        await self.event(field, "change", text)

    async def press(self, *keys):
        for key in keys:
            modifiers = dict.fromkeys(("shift", "ctrl", "alt", "meta"), False)
            await self.event(self.page, "keyboard_event", {"key": key, **modifiers})

    async def browse(self, route, settle=True):
        """The address changes, as on Back."""
        self.session.apply_page_patch({"route": route})
        await self.event(self.page, "route_change", {"route": route}, settle)

    async def reconnect(self):
        await self.disconnect()
        connecting = self.connect()
        await self.settle()
        await connecting

    async def event(self, control, name, data=None, settle=True):
        await self.dispatch(control, name, data)
        if settle:
            await self.settle()
