"""The server's workarounds that no test through a socket can time."""

from flet.messaging.protocol import Message, MessageAction
from flet_web.fastapi import FletApp

from companion.hosts.workarounds.flet_server import FletConnection
from tests.support.evening import in_loop


@in_loop
async def test_a_connection_sends_only_while_open_and_formats_nothing(monkeypatch):
    sent, line = [], {"open": True}
    monkeypatch.setattr(FletApp, "send_message", lambda _, message: sent.append(message))
    connection = FletConnection(None, lambda: line["open"])
    for line["open"] in (True, False):
        connection.send_message(Message(MessageAction.PATCH_CONTROL, "a whole screen"))
    assert [(repr(message), message.body) for message in sent] == [("PATCH_CONTROL", "a whole screen")]
