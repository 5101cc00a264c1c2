"""A workaround: a Flet session that tests can drive.

Symptom: Flet's own test tools need the Flutter SDK. This stands in for its client, on a real Flet session.
"""

import asyncio
from contextvars import Context

import flet as ft
import msgpack
from flet.controls.context import _context_page
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub

connected = set()
"""Held as a server holds its sessions. One that is collected while its loop runs logs an error."""


def walk(control):
    """A control and all that is drawn in it, but for what a screen reader is kept from."""
    waiting = [control]
    while waiting:
        yield (control := waiting.pop())
        if not (isinstance(control, ft.Semantics) and control.exclude_semantics):
            waiting += reversed(children(control))


def children(control):
    held = (getattr(control, name, None) for name in ("_b", "content", "controls"))
    parts = (part for one in held if one is not None for part in (one if isinstance(one, list) else [one]))
    return [part for part in parts if isinstance(part, ft.BaseControl)]


class StandIn(Connection):
    """`calls` lists what the device has been asked to do, and `unanswered` those calls that still wait."""

    def __init__(self):
        super().__init__()
        connected.add(self)
        self.loop = asyncio.get_running_loop()
        self.pubsubhub = PubSubHub(loop=self.loop)
        self.page_name, self.page_url = "", "http://127.0.0.1"
        self.calls, self.crashes, self.unanswered = [], [], []
        self.on_patch = lambda sent: None
        self.session = Session(self)
        self.page = self.session.page

    async def start(self, main, **page):
        async def in_context():
            _context_page.set(self.page)
            self.session.apply_page_patch(page)
            encode(self.session.get_page_patch())
            await main(self.page)

        await asyncio.create_task(in_context(), context=Context())

    def send_message(self, message):
        encode(message.body)
        if message.action == MessageAction.SESSION_CRASHED:
            self.crashes.append(message.body.message)
        elif message.action == MessageAction.PATCH_CONTROL:
            self.on_patch(message.body)
        elif message.action == MessageAction.INVOKE_METHOD:
            self.calls.append((message.body.name, message.body.args))
            self.unanswered.append(message.body)

    def answer(self, call, result, error):
        self.session.handle_invoke_method_results(call.control_id, call.call_id, result, error)

    def change(self, control, **properties):
        self.session.apply_patch(control._i, properties)

    async def dispatch(self, control, name, data=None):
        await asyncio.create_task(self.session.dispatch_event(control._i, name, data))

    async def disconnect(self):
        await asyncio.create_task(self.session.disconnect(60))
        self.unanswered.clear()

    def close(self):
        self.session.close()
        connected.discard(self)

    def connect(self):
        """A task, which ends once the app's calls have been answered."""
        return asyncio.create_task(self.session.connect(self))


def encode(body):
    """What cannot be sent to a real client fails here too."""
    return msgpack.packb(body, default=configure_encode_object_for_msgpack(ft.BaseControl))
