"""Any file is read or clearly refused, and whatever is read can be lived with. Every run is seeded."""

import json
import os
from collections import Counter
from copy import deepcopy
from random import Random

import flet as ft
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.app.library.history import read_history
from companion.app.players import choose_face
from companion.problems import Problem
from companion.storage.backup import encode_backup, read_backup
from companion.wording.translator import LANGUAGES, translator
from tests.support import paths
from tests.support.evening import make_backup, make_csv, open_library
from tests.support.headless import Headless, screens
from tests.support.monkey import TEXTS, next_tap
from tests.support.sheets import counts, restore

SAMPLES = [file.read_bytes() for file in sorted(paths.SAMPLES.glob("*/backup.json"))]
# PALACE_SEEDS=200 makes a long run.
SEEDS = range(int(os.environ.get("PALACE_SEEDS", 2)))
PLACES = ("/", "/players", "/history", "/season", "/ruling", "/rules", "/wizard", "/settings")
NUMBERS = (-1, 0, 1, 2, 11, 12, 99, 100, 10**9, 10**10 - 1, 10**10, 2**63, 10**400, 1.0, 0.5, True)
ODD_TEXTS = (
    *TEXTS,
    *("\u200b", "\ud83c", "a\nb", "\u202eIda", "<b>", "%s", "e" + "\u0301" * 39, "nobody", "z" * 32, "left"),
    *("sitting_out", "classic, decks=1, points_to_lose=1", "classic, points_to_lose=off", "classic, hand=1"),
    *(
        "1 - 9: 5",
        "9999999999 nobody 1: out",
        "0 - nonsense",
        "1 - turn: 11",
        "1 - pile: joker",
        "1 - 1: out",
    ),
)


def spots(value):
    """Every container in a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from spots(value[key])


def change_something(document, chance):
    """Give a key an odd value or another's, or drop, repeat or multiply an item."""
    everywhere = list(spots(document))
    # By key first, or the many steps would take every change.
    name = chance.choice(sorted({key if isinstance(key, str) else "" for _, key in everywhere}))
    alike = [spot for spot in everywhere if (spot[1] if isinstance(spot[1], str) else "") == name]
    if chance.random() < 0.25:
        alike = [spot for spot in everywhere if isinstance(spot[1], int)]
    (parent, key), luck = chance.choice(alike), chance.random()
    value = parent[key]
    if luck < 0.1:
        del parent[key]
    elif luck < 0.3 and isinstance(parent, list):
        many = range(chance.choice((1, 1, 12)))
        is_seat = isinstance(value, dict) and "player" in value
        parent[key:key] = [value | {"player": f"p{n}"} if is_seat else deepcopy(value) for n in many]
    elif luck < 0.55:
        other, its_key = chance.choice(alike)
        parent[key] = deepcopy(other[its_key])
    elif luck < 0.7:
        parent[key] = chance.choice([*document["register"]["players"], None, [], {}])
    elif isinstance(value, bool):
        parent[key] = not value
    else:
        parent[key] = chance.choice(NUMBERS if isinstance(value, int) else ODD_TEXTS)


def odd_backup(chance, changes):
    """A sample with so many changes, each of which an import accepts."""
    data = chance.choice(SAMPLES)
    while changes:
        document = json.loads(data)
        change_something(document, chance)
        try:
            content = read_backup(changed := json.dumps(document).encode())
        except Problem:
            continue
        if len(content.sessions) in (3, 4, 5, 6) and document["register"].get("players"):
            data, changes = changed, changes - 1
    return data


def read_or_refuse(data):
    try:
        content = read_backup(data)
    except Problem as problem:
        assert all(translator(language).problem(problem).isprintable() for language in LANGUAGES)
        assert len(str(problem)) < 400
    else:
        assert read_backup(encode_backup(content)) == content


@st.composite
def spliced(draw):
    data = draw(st.sampled_from(SAMPLES)).decode().encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16"])))
    start = draw(st.integers(0, len(data)))
    return (
        data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.sampled_from([0, 1, 9, 10**6])) :]
    )


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.binary() | st.text().map(str.encode) | spliced())
def test_any_bytes_give_a_backup_or_a_clear_error(data):
    read_or_refuse(data)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_edit_gives_a_backup_or_a_clear_error(seed):
    chance = Random(seed)
    for _ in range(150):
        document = json.loads(chance.choice(SAMPLES))
        change_something(document, chance)
        read_or_refuse(json.dumps(document).encode())


@pytest.mark.parametrize("seed", SEEDS)
@screens
async def test_whatever_is_imported_can_be_drawn_edited_saved_and_read_again(tmp_path, seed):
    chance, visits = Random(seed), Counter()
    library = await open_library(tmp_path / "here", "y")
    await restore(library, odd_backup(chance, 40))
    for player in library.register.players:
        choose_face(library, player, colour=3) if chance.random() < 0.3 else None
    phone = await Headless().open(library)
    for route in (*PLACES, *(f"/session/{one.id}" for one in await read_history(library))):
        phone.device.run(lambda route=route: phone.device.navigator.go(route))
        await phone.settle()
        for _ in range(12 if "session" in route else 3):
            for id, control in phone.named().items():
                if isinstance(control.content, ft.TextField) and chance.random() < 0.4:
                    await phone.fill(id, chance.choice(TEXTS))
            if buttons := sorted(phone.buttons()):
                await phone.tap(next_tap(chance, buttons, visits))
    assert (await make_csv(library)).count(b"\n") >= 1
    data = await make_backup(library)
    assert await library.close()
    again = await open_library(tmp_path / "here", "z")
    assert (read_backup(await make_backup(again)), again.store.notices) == (read_backup(data), [])
    elsewhere = await open_library(tmp_path / "elsewhere", "z")
    await restore(elsewhere, data)
    assert counts(await restore(elsewhere, data)) == (0, 0)
