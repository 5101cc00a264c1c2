"""The phone that lies flat among the players."""

from itertools import combinations
from math import cos, dist, sin
from random import Random

import flet as ft
import pytest

from companion.app.sessions import start_session
from companion.app.table.chairs import APART, PLACES, chairs_of, dragged, evenly
from companion.referee.text.typed_rules import read_typed_rules
from companion.views.screens.middle.geometry import angle_of
from tests.support.evening import open_library
from tests.support.headless import Headless, screens

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jon", "Kai"]
BUSY = (
    "norwegian, skip=8, reverse=Q, choose=J, invisible=3, jokers=wild, sequences=3, snap=yes, "
    'twist="cards=6 called=red pile=chosen"'
)
NO_ENTRY = {"menu", "rule-sheet", "more", "why", "our-rule", "someone-else", "next", "seats"}


async def seated(folder, rules="specials", players=5, middle=True, size=(360, 510)):
    library = await open_library(folder)
    game = start_session(library, "game", NAMES[:players], read_typed_rules(rules))
    phone = await Headless().open(library, "/session/game", size)
    await phone.tap(*["menu", "middle"] * middle, "next")
    return game, phone


async def reach(phone, id, far=False):
    """Tap a key, by way of the hub or More if it is not in view."""
    if id not in phone.buttons():
        await phone.tap("seats" if id.startswith(("seat-", "key-", "pickup", "empty")) else "more")
    await phone.tap(f"far-{id}" if far and f"far-{id}" in phone.buttons() else id)


@pytest.mark.parametrize("seed", range(6))
@screens
async def test_both_layouts_make_the_same_session_from_the_same_play(tmp_path, seed):
    rng, rules, players = Random(seed), (BUSY, "specials")[seed % 3 == 2], (2, 5, 11)[seed % 3]
    held_game, held = await seated(tmp_path / "held", rules, players, middle=False, size=(900, 900))
    flat_game, flat = await seated(tmp_path / "flat", rules, players)
    for _ in range(120):
        model = held.device.navigator.stack[0]._view.model
        keys = sorted({*held.buttons(), *(chip.id for chip in model.chips if chip.press)} - NO_ENTRY)
        keys = [id for id in keys if id != "undo" or len(held_game.frames) > 1]
        id = rng.choices(keys, [1 if one.startswith(("key-", "seat-")) else 2.5 for one in keys])[0]
        await reach(held, id)
        await reach(flat, id, far=rng.random() < 0.5)
        assert flat_game.session == held_game.session, id
    assert held_game.session.revision > 30


def placed(phone):
    """Each key's identifier, centre, size and angle."""
    for control in phone.controls():
        if isinstance(control, ft.Container) and control.left is not None and control.rotate is not None:
            inner = control.content
            inner = (
                inner.content
                if getattr(inner, "identifier", "repeats") in ("repeats", None) and hasattr(inner, "content")
                else inner
            )
            if getattr(inner, "button", False) and inner.identifier != "seats":
                centre = control.left + control.width / 2, control.top + control.height / 2
                yield inner.identifier, centre, control.width, control.rotate


@pytest.mark.parametrize("size", [(320, 480), (360, 510), (390, 750), (844, 340), (820, 1180)])
@pytest.mark.parametrize("players", [2, 3, 11])
@screens
async def test_every_key_is_large_enough_on_the_glass_and_clear_of_the_others(tmp_path, size, players):
    _, phone = await seated(tmp_path, BUSY, players, size=size)
    for view in ("key-5", f"seat-{players}"):
        if view not in phone.buttons():
            await phone.tap("seats")
        keys = list(placed(phone))
        assert view in [key[0] for key in keys]
        for id, (x, y), side, _ in keys:
            assert side >= 48 and side / 2 <= x + 0.1 <= min(size) - side / 2 + 0.2 and 0 < y < max(size), id
        for one, other in combinations(keys, 2):
            assert dist(one[1], other[1]) >= (one[2] + other[2]) / 2, (one[0], other[0])


@screens
async def test_the_ring_never_moves_and_what_is_read_faces_whoever_must_read_it(tmp_path):
    _, phone = await seated(tmp_path)

    def facing():
        hub = next(
            one for one in phone.controls() if getattr(getattr(one, "content", 0), "identifier", 0) == "seats"
        )
        return [angle_of(chair) for chair in evenly(5)].index(hub.rotate)

    ring, seen = [key for key in placed(phone) if key[0].startswith("key-")], []
    for id in ("key-9", "key-4", "key-K", "times-4"):
        await phone.tap(id)
        seen.append((facing(), phone.text("turn")))
        assert [key for key in placed(phone) if key[0].startswith("key-")] == ring
    # Bo reads both of his refusals himself.
    assert seen == [(1, "Bo"), (1, "Bo"), (2, "Cy"), (1, "Bo")]
    assert "has only 3" in phone.text("ruling")
    await phone.tap("seats")
    for _, (x, y), _, angle in (key for key in placed(phone) if key[0].startswith("seat-")):
        assert dist((x, y), (180 - 150 * sin(angle), 255 + 150 * cos(angle))) < 1


@screens
async def test_the_middle_and_the_chairs_are_remembered_and_reach_the_scoreboard(tmp_path):
    game, phone = await seated(tmp_path, players=3)
    await phone.tap("menu", "move-seats", "turn-clockwise", "back")
    phone = await phone.reloaded()
    await phone.tap("menu", "just-score", "seat-2", "confirm")
    panels = {id: angle for id, _, _, angle in placed(phone) if id.startswith("seat-")}
    assert panels == {f"seat-{seat}": angle_of(chair) for seat, chair in enumerate((3, 19, 35), 1)}
    await phone.tap("seat-2")
    assert any(isinstance(one, ft.RotatedBox) and one.quarter_turns == 2 for one in phone.controls())
    await phone.tap("confirm", "far-undo", "menu", "middle")
    assert (list(game.standings.points.values()), "far-undo" in phone.buttons()) == ([0, 1, 0], False)


def test_a_dragged_seat_arrives_and_nobody_changes_places_in_the_order_of_play():
    for seed in range(200):
        rng = Random(seed)
        players = NAMES[: rng.randint(2, 11)]
        chairs = evenly(len(players))
        assert chairs_of(players, dict(zip(players, chairs, strict=True))) == chairs
        for _ in range(3):
            seat, to = rng.randrange(len(players)), rng.randrange(PLACES)
            chairs = dragged(chairs, seat, to)
            steps = [
                (after - one) % PLACES for one, after in zip(chairs, (*chairs[1:], chairs[0]), strict=True)
            ]
            assert (chairs[seat], sum(steps)) == (to, PLACES) and min(steps) >= APART
    assert chairs_of(["Ann", "Bo", "Cy"], {"Ann": 0, "Bo": 30, "Cy": 10}) == evenly(3)
