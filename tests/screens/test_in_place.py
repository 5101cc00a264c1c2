"""The table is changed in place, from drawings that all phones share."""

import asyncio
from random import Random

import flet as ft
import msgpack
import pytest

from companion.views.runtime.in_place_workarounds import InPlace
from tests.support.client_tree import apply_patch, controls_in
from tests.support.flet_stand_in import encode
from tests.support.headless import screens
from tests.support.seated import at_table

LEAVING = {"our-rule", "menu", "more", "why", "face"}
SIZES = [(360, 510), (390, 844), (844, 390)]


def received(value):
    return msgpack.unpackb(encode(value), strict_map_key=False)


def looks(sent):
    """Without the ids, and without what only says that a property has its default."""
    if isinstance(sent, list):
        return list(map(looks, sent))
    if not (isinstance(sent, dict) and "_c" in sent):
        return sent
    return {name: looks(value) for name, value in sent.items() if says_something(sent["_c"], name, value)}


def says_something(kind, name, value):
    if name == "_i" or value in (None, []) or (name.startswith("on_") and not value):
        return False
    default = getattr(getattr(ft, kind), name, None)
    return value != getattr(default, "value", default)


def table_of(phone):
    return next((control for control in phone.controls() if isinstance(control, InPlace)), None)


@pytest.mark.parametrize("rules", ["classic", "specials"])
@screens
async def test_the_client_is_left_with_each_drawing_whatever_came_before(tmp_path, rules):
    library, phone = await at_table(tmp_path, rules)
    client, random = received(table_of(phone)), Random(1)
    phone.on_patch = lambda sent: sent.id == client["_i"] and apply_patch(client, *received(sent.patch))
    for number in range(150):
        if number % 25 == 24:
            phone.change(phone.page, **dict(zip(("width", "height"), random.choice(SIZES), strict=True)))
        undoes_the_deal = {"undo"} if len(library.games["game"].frames) == 1 else set()
        await phone.tap(random.choice(sorted(phone.buttons().keys() - LEAVING - undoes_the_deal)))
        if "not-right" in phone.buttons():
            await phone.tap("not-right", "undo")
            client = received(table_of(phone))
        table = table_of(phone)
        if table._motion and number % 2:
            table._motion()
        elif table._motion:
            # The next tap comes before the motion has been sent.
            continue
        afresh = InPlace(drawing=table.drawing)
        afresh.before_update()
        assert (
            looks(client["content"]) == looks(received(afresh)["content"]) == looks(received(table.content))
        )
        assert {control["_i"] for control in controls_in(client)} <= set(phone.session.index)


@screens
async def test_the_motion_follows_the_ruling_by_itself(tmp_path):
    _, phone = await at_table(tmp_path)
    await asyncio.sleep(0.1)
    sent = []
    phone.on_patch = lambda one: sent.append(str(received(one.patch)))
    await phone.tap("key-7")
    await asyncio.sleep(0.1)
    ruling, motion = (
        next(place for place, one in enumerate(sent) if mark in one) for mark in ("Ann played 7.", "card-1-1")
    )
    assert ruling < motion


@screens
async def test_a_shared_key_plays_at_the_table_where_it_was_tapped(tmp_path):
    (_, one), (_, other) = await at_table(tmp_path / "one"), await at_table(tmp_path / "other")
    assert one.named()["key-7"]._drawing is other.named()["key-7"]._drawing
    await one.tap("key-7")
    await other.tap("key-4", "key-9")
    assert (one.text("ruling"), other.text("ruling")) == ("Ann played 7.", "Bo played 9.")


@screens
async def test_a_late_tap_reaches_a_key_that_has_stayed_and_none_that_has_gone(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-7")
    keys = phone.buttons()
    await phone.tap("seat-3", "undo")
    await phone.event(keys["times-2"].content, "click")
    await phone.event(keys["key-9"].content, "click")
    assert phone.text("pile").startswith("On top: 9, 7. pile 2")


@pytest.mark.parametrize("taps", ["chance key-9 key-K", "joker key-9 key-K", "catch-up key-9 seat-2 key-K"])
@screens
async def test_quick_taps_round_a_question_all_count(tmp_path, taps):
    _, phone = await at_table(tmp_path, "classic, chance=yes, jokers=wild")
    await phone.tap("key-4", "key-5", "key-6", "pickup")
    not_yet_redrawn = phone.buttons()
    for id in taps.split():
        await phone.event(not_yet_redrawn[id].content, "click")
    assert phone.text("pile").startswith("On top: king, 9")
