"""What a seeded monkey taps and types, on a headless screen or in Chromium."""

from collections import Counter
from random import Random

import flet as ft

from companion.app.session.permissions import Access
from companion.app.session.starting import start_session
from companion.referee import read_rules
from tests.support.evening import open_library
from tests.support.headless import Headless

NAMES = ("Åse", "åse ", "Bo", "=1+1", "pile", 'A "B", C', "王小明", "x" * 41, "", "{name}", "Kim🔥", "W" * 40)
PASTED = ("rules: norwegian, jokers=wild, sequences=3, snap=yes", "rules: low=2", "hello")
SHEETS = (
    "Date;Ann;Bo\n1/2/2020;1;2\n3/2/2020;2;1",
    "Players,Loser\nAnn Bo Cy,Bo",
    "Name,Lost\nAnn,3\nÅse,120",
)
TEXTS = NAMES + PASTED + SHEETS + ("24 Dec 2020", "3")
DOUBLED = 0.15
"""The share of taps that bounce."""


def next_tap(random, buttons, visits):
    """Leans towards what has been tapped least, so that every screen is reached."""
    weights = [(3 if id in ("next", "confirm") else 1) / (1 + visits[id]) ** 0.7 for id in buttons]
    (id,) = random.choices(buttons, weights)
    visits[id] += 1
    return id


async def let_loose(folder, seed, taps, look, texts=TEXTS):
    """A monkey at the host's phone, and now and then at a guest's."""
    chance, fingers, visits = Random(seed), Random(seed), Counter()
    library = await open_library(folder)
    rules = (
        "norwegian, jokers=wild, sequences=3, snap=yes, skip=8, pickup_takes_face_up=yes, points_to_lose=2"
    )
    start_session(library, "game", ["Ä1", "Ä2", "Ä3", "Ä4", "Ä5"], read_rules(rules))
    phones = [
        await Headless(web=False).open(library),
        await Headless(web=False).open(library, access=Access("game")),
    ]
    for _ in range(taps):
        phone = phones[chance.random() < 0.2]
        for id, control in phone.named().items():
            if isinstance(control.content, ft.TextField) and chance.random() < 0.4:
                await phone.fill(id, chance.choice(texts))
        if buttons := sorted(phone.buttons()):
            id = next_tap(chance, buttons, visits)
            await phone.touch(id, after=1)
            if fingers.random() < DOUBLED and (under := sorted(phone.buttons())):
                await phone.touch(id if id in under else fingers.choice(under), after=0.15)
        assert buttons or phone is phones[1]
        look(phone)
    await library.close()
    return library, visits
