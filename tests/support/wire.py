"""A phone without a browser: it speaks Flet's protocol over the websocket and keeps the control tree."""

import asyncio
import time
from contextlib import suppress
from urllib.parse import urlsplit

import msgpack
from flet.messaging.protocol import MessageAction as Action
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from companion.hosts.page import PROTOCOL
from tests.support.client_tree import apply_patch, controls_in

PATIENCE_SECONDS = 20


def key_in(link):
    return link.partition("?key=")[2]


def dial(url, keys="", *, origin=..., cookie=""):
    """`keys` has commas between them, as the page keeps them."""
    host = urlsplit(url).netloc
    return connect(
        f"ws://{host}/ws",
        origin=f"http://{host}" if origin is ... else origin,
        subprotocols=[PROTOCOL, *filter(None, keys.split(","))],
        additional_headers={"Cookie": cookie},
        max_size=None,
        proxy=None,
    )


def frame(action, **body):
    return b"\0" + msgpack.packb([action.value, body])


def greeting(session_id="", route="/"):
    page = {"route": route, "width": 390, "height": 844, "web": True, "platform": "android"}
    return frame(Action.REGISTER_CLIENT, session_id=session_id, page_name="", page=page)


class Wire:
    """Use as `async with Wire(url, key) as phone`."""

    def __init__(self, url, key, *, session_id="", route="/", preferences=None):
        self.session_id = session_id
        self.preferences = {} if preferences is None else preferences
        self.heard = b""
        self.page = {}
        self.patched_at = []
        self._dialling = dial(url, key)
        self._route = route
        self._controls = {}
        self._news = asyncio.Event()

    async def __aenter__(self):
        self.socket = await self._dialling
        await self.socket.send(greeting(self.session_id, self._route))
        self._listening = asyncio.create_task(self._listen())
        self._listening.add_done_callback(lambda _: self._news.set())
        await self.until(lambda: self.page)
        return self

    async def __aexit__(self, *error):
        await self.socket.close()
        await self._listening

    def find(self, identifier):
        return next((each for each in controls_in(self.page) if each.get("identifier") == identifier), None)

    def text(self, identifier):
        words = (each.get(key) for each in controls_in(self.find(identifier)) for key in ("label", "value"))
        return " ".join(word for word in words if isinstance(word, str))

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                assert not self._listening.done(), self._listening.result() or "The socket has closed."
                self._news.clear()
                await self._news.wait()

    async def expect(self, identifier, text=""):
        try:
            await self.until(lambda: self.find(identifier) and text in self.text(identifier))
        except TimeoutError:
            shown = {name: self.text(name) for c in controls_in(self.page) if (name := c.get("identifier"))}
            raise AssertionError(f"No {identifier!r} with {text!r} in {shown}") from None

    async def tap(self, identifier):
        await self.expect(identifier)
        for control in controls_in(self.find(identifier)):
            for event in ("click", "tap"):
                if control.get(f"on_{event}"):
                    await self.socket.send(
                        frame(Action.CONTROL_EVENT, target=control["_i"], name=event, data=None)
                    )
                    return
        raise AssertionError(f"{identifier!r} cannot be tapped")

    async def resize(self, width, height):
        size = {"width": width, "height": height}
        await self.socket.send(frame(Action.UPDATE_CONTROL_PROPS, id=self.page["_i"], props=size))

    async def _listen(self):
        with suppress(ConnectionClosed):
            async for data in self.socket:
                self.heard += data
                code, body = msgpack.unpackb(data[1:], strict_map_key=False)
                await self._take(Action(code), body)
                self._news.set()

    async def _take(self, action, body):
        assert action is not Action.SESSION_CRASHED, body
        if action is Action.REGISTER_CLIENT:
            self.session_id, self.page = body["session_id"], body["page_patch"]
            self._remember(self.page)
        elif action is Action.PATCH_CONTROL:
            self._remember(body["patch"][1:])
            apply_patch(self._controls[body["id"]], *body["patch"])
            self.patched_at.append(time.perf_counter())
        elif action is Action.INVOKE_METHOD:
            call = {"control_id": body["control_id"], "call_id": body["call_id"]}
            result = await self._service(body["name"], body.get("args") or {})
            await self.socket.send(frame(action, **call, result=result, error=None))

    async def _service(self, method, arguments):
        if method == "get":
            return self.preferences.get(arguments["key"])
        if method == "set":
            self.preferences[arguments["key"]] = arguments["value"]
            return True
        if method == "push_route":
            change = {"target": self.page["_i"], "name": "route_change", "data": arguments}
            await self.socket.send(frame(Action.UPDATE_CONTROL_PROPS, id=self.page["_i"], props=arguments))
            await self.socket.send(frame(Action.CONTROL_EVENT, **change))
        return None

    def _remember(self, value):
        self._controls.update((control["_i"], control) for control in controls_in(value))
