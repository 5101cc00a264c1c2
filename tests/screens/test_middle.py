"""The phone that lies flat among the players."""

from itertools import combinations
from random import Random

import flet as ft
import pytest

from companion.app.table.chairs import APART, PLACES, chairs_of, dragged, evenly, rotated
from companion.views.screens.table.layout import in_the_middle
from companion.views.widgets.boxes import Box
from tests.support.headless import screens, walk
from tests.support.seated import EVERYONE, all_in, drawn_seat, round_of

BUSY = (
    "norwegian, skip=8, reverse=Q, choose=J, invisible=3, jokers=wild, sequences=3, snap=yes, "
    'twist="cards=6 called=red pile=chosen"'
)
NO_ENTRY = {"menu", "more", "why", "our-rule", "next", "face", "story", "not-right"}


async def reach(phone, id):
    """Tap a key, by way of More, the menu or “Not right?” if it is not in view."""
    if id not in phone.buttons():
        await phone.tap(next(way for way in ("not-right", "more", "menu") if way in phone.buttons()))
    await phone.tap(id)


def placed(phone):
    """Each button's identifier and box."""
    for control in phone.controls():
        if isinstance(control, ft.Container) and control.left is not None:
            button = next((one for one in walk(control) if getattr(one, "button", False)), None)
            inner = (
                one for one in walk(control) if one is not control and getattr(one, "left", None) is not None
            )
            if button and not any(button in walk(one) for one in inner):
                yield button.identifier, Box(control.left, control.top, control.width, control.height)


def turns_of(phone, id):
    """By how many quarters something is turned, all in all."""
    wanted = phone.named()[id]
    boxes = (one for one in phone.controls() if isinstance(one, ft.RotatedBox))
    return sum(box.quarter_turns for box in boxes if any(one is wanted for one in walk(box))) % 4


@pytest.mark.parametrize("seed", range(6))
@screens
async def test_both_layouts_make_the_same_session_from_the_same_play(tmp_path, seed):
    rng, rules, players = Random(seed), (BUSY, "specials")[seed % 3 == 2], (2, 5, 11)[seed % 3]
    held_game, held = await round_of(tmp_path / "held", rules, players, size=(900, 900))
    flat_game, flat = await round_of(tmp_path / "flat", rules, players, middle=True)
    for _ in range(90):
        model = held.device.navigator.stack[0]._view.model
        offered = [one.id for one in (*model.chips, *model.bottom) if one.press]
        keys = sorted({*held.buttons(), *offered} - NO_ENTRY)
        keys = [id for id in keys if id != "undo" or len(held_game.frames) > 1]
        id = rng.choices(keys, [1 if one.startswith(("key-", "seat-")) else 2.5 for one in keys])[0]
        await reach(held, id)
        await reach(flat, id)
        assert flat_game.session == held_game.session, id
    assert held_game.session.revision > 20


@pytest.mark.parametrize("size", [(360, 510), (390, 750), (844, 340), (820, 1180)])
@pytest.mark.parametrize("players", [2, 4, 7, 11])
@pytest.mark.parametrize("middle", [False, True])
@screens
async def test_every_key_is_large_enough_in_view_and_clear_of_the_others(tmp_path, size, players, middle):
    _, phone = await round_of(tmp_path, BUSY, players, middle=middle, size=size)
    width, height = sorted(size) if middle else size
    for tap in ("key-6", "key-4", "seat-2", "undo", "catch-up", "key-9"):
        await phone.tap(tap)
        keys = dict(placed(phone))
        assert keys.keys() >= {*phone.buttons(), "undo", "catch-up", "menu"}
        for id, box in keys.items():
            assert min(box.width, box.height) >= 47.9, (tap, id)
            assert 0 <= box.x <= width - box.width + 0.2 and 0 <= box.y <= height - box.height + 0.2, (
                tap,
                id,
            )
        for (id, one), (other_id, other) in combinations(keys.items(), 2):
            across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
            down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
            assert min(across, down) < 0.3, (tap, id, other_id)


@screens
async def test_the_ranks_never_move_and_the_words_face_whoever_must_read_them(tmp_path):
    _, phone = await round_of(tmp_path, players=4, middle=True)

    def ranks():
        return [key for key in placed(phone) if key[0].startswith("key-")]

    rim, seen = ranks(), []
    for id in ("key-9", "key-4", "key-K", "times-4"):
        await phone.tap(id)
        seen.append((turns_of(phone, "ruling"), phone.text("turn")))
        assert ranks() == rim
    # Bo, on the left, reads both of his refusals himself.
    assert seen == [(1, "Bo"), (1, "Bo"), (2, "Cy"), (1, "Bo")]
    assert [
        next(one.quarter_turns for one in all_in(drawn_seat(phone, seat)) if isinstance(one, ft.RotatedBox))
        for seat in (1, 2, 3, 4)
    ] == [0, 1, 2, 3]


@screens
async def test_how_many_lie_on_top_is_asked_of_whoever_tapped(tmp_path):
    _, phone = await round_of(tmp_path, players=4, middle=True)
    await phone.tap("key-9", "seat-3", "key-9")
    assert "How many 9s" in phone.text("ruling")
    assert (phone.text("turn"), turns_of(phone, "ruling")) == ("Di", 2)


@screens
async def test_undo_lies_by_whoever_tapped_last_and_stays_under_a_finger_that_repeats_it(tmp_path):
    _, phone = await round_of(tmp_path, players=4, middle=True)
    spots = []
    for id in ("key-4", "key-5", "key-6", "undo", "undo"):
        await phone.tap(id)
        spots.append(dict(placed(phone))["undo"])
    assert spots[0].y > 255 > spots[2].y and spots[2] == spots[3] == spots[4]


@screens
async def test_a_page_faces_whoever_asked_for_it_and_can_be_turned(tmp_path):
    _, phone = await round_of(tmp_path, players=4, middle=True)
    await phone.tap("key-9", "key-4", "why")
    assert (turns_of(phone, "back"), phone.device.width) == (1, 510)
    await phone.tap("back", "key-J", "key-Q", "our-rule")
    assert turns_of(phone, "back") == 2
    await phone.tap("turn-page")
    assert turns_of(phone, "back") == 3
    # The menu's key lies at the other end from the last play.
    await phone.tap("back", "key-K", "menu", "quick-ruling")
    assert turns_of(phone, "turn") == 2


@screens
async def test_the_middle_and_the_chairs_are_remembered_and_reach_the_scoreboard(tmp_path):
    game, phone = await round_of(tmp_path, players=3, middle=True)
    await phone.tap("menu", "move-seats", "turn-clockwise", "back")
    phone = await phone.reloaded()
    await phone.tap("menu", "just-score", "seat-2", "confirm")
    assert [turns_of(phone, f"seat-{seat}") for seat in (1, 2, 3)] == [0, 2, 3]
    await phone.tap("seat-3")
    assert turns_of(phone, "result") == 3
    await phone.tap("far-confirm", "far-undo", "far-next")
    assert turns_of(phone, "scores-only") == 2
    await phone.tap("next", "menu", "middle")
    assert (list(game.standings.points.values()), turns_of(phone, "turn")) == ([0, 1, 0], 0)


def test_a_dragged_seat_arrives_and_nobody_changes_places_in_the_order_of_play():
    for seed in range(200):
        rng = Random(seed)
        players = EVERYONE[: rng.randint(2, 11)]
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


@pytest.mark.parametrize("players", range(2, 12))
def test_each_rotation_shows_and_those_at_one_side_have_equal_room(players):
    chairs = evenly(players)
    for _ in range(12):
        before, chairs = chairs, rotated(chairs)
        seats = in_the_middle(Box(0, 0, 390, 664), chairs, 0, 0, False).seats
        assert seats != in_the_middle(Box(0, 0, 390, 664), before, 0, 0, False).seats
        assert len({(seat.turns, seat.across) for seat in seats}) == len({seat.turns for seat in seats})
