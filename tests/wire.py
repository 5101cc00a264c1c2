"""A phone without a browser: it speaks Flet's protocol over the websocket and keeps the control tree."""

import asyncio
import time
from contextlib import suppress
from urllib.parse import urlsplit

import httpx
import msgpack
from flet.controls.object_patch import Operation
from flet.messaging.protocol import MessageAction as Action
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE_SECONDS = 20


def cookie_for(link):
    """The cookie that a browser would be given for a link with a key."""
    with httpx.HTTPTransport(verify=False) as plain_http:
        answer = plain_http.handle_request(httpx.Request("GET", link))
    return answer.headers["set-cookie"].partition(";")[0]


def dial(url, cookie="", *, origin=...):
    host = urlsplit(url).netloc
    return connect(
        f"ws://{host}/ws",
        origin=f"http://{host}" if origin is ... else origin,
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
    """Use as `async with Wire(url, cookie) as phone`."""

    def __init__(self, url, cookie, *, session_id="", route="/", preferences=None):
        self.session_id = session_id
        self.preferences = {} if preferences is None else preferences
        self.heard = b""
        self.page = {}
        self.patched_at = []
        self._dialling = dial(url, cookie)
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
        return next((each for each in _controls_in(self.page) if each.get("identifier") == identifier), None)

    def text(self, identifier):
        words = (each.get(key) for each in _controls_in(self.find(identifier)) for key in ("label", "value"))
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
            shown = {name: self.text(name) for c in _controls_in(self.page) if (name := c.get("identifier"))}
            raise AssertionError(f"No {identifier!r} with {text!r} in {shown}") from None

    async def tap(self, identifier):
        await self.expect(identifier)
        for control in _controls_in(self.find(identifier)):
            for event in ("click", "tap"):
                if control.get(f"on_{event}"):
                    await self.socket.send(
                        frame(Action.CONTROL_EVENT, target=control["_i"], name=event, data=None)
                    )
                    return
        raise AssertionError(f"{identifier!r} cannot be tapped")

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
            self._patch(self._controls[body["id"]], *body["patch"])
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

    def _patch(self, control, tree, *operations):
        paths = dict(_paths_in(tree, ()))

        def place(number):
            found = control
            for key in paths[number]:
                found = found[key]
            return found

        for code, number, key, *rest in operations:
            operation, target = Operation(code), place(number)
            if operation is Operation.Remove:
                del target[key]
                continue
            if operation is Operation.Move:
                value = target.pop(key)
                target, key = place(rest[0]), rest[1]
            else:
                value = rest[0]
                self._remember(value)
            if target is control and key == 0:
                control.update(value)
            elif isinstance(target, list) and operation is not Operation.Replace:
                target.insert(key, value)
            else:
                target[key] = value

    def _remember(self, value):
        self._controls.update((control["_i"], control) for control in _controls_in(value))


def _paths_in(tree, path):
    yield tree[0], path
    for key, branch in tree[1].items() if tree[1:] else ():
        yield from _paths_in(branch, (*path, key))


def _controls_in(value):
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            if "_i" in value:
                yield value
            waiting.extend(reversed(value.values()))
        elif isinstance(value, list):
            waiting.extend(reversed(value))
