"""What moves on the felt, and how few controls stand round it."""

from math import dist

import flet as ft
import pytest

from companion.paths import ASSETS
from companion.referee.effects import KINDS
from companion.views.runtime.in_place_workarounds import InPlace
from companion.views.widgets.pen import Pen
from companion.views.widgets.playing_cards import EMBLEMS
from companion.wording.session.steps import short_names
from tests.support.headless import screens
from tests.support.seated import all_in, at_table, drawn_seat, guest, round_of

BOTH = pytest.mark.parametrize("middle", [False, True])


def drawn(phone):
    table = next(one for one in phone.controls() if isinstance(one, InPlace))
    if table._motion:
        table._motion()
    return list(all_in(table))


def words(control):
    return [one.value for one in all_in(control) if isinstance(one, ft.Text)]


def keyed(control, key):
    return next(one for one in all_in(control) if one.key == key)


def piles(phone):
    return [one for one in drawn(phone) if str(one.key).startswith("pile-")]


def centre(box, within=None):
    x, y = (within.left, within.top) if within else (0, 0)
    return x + box.left + box.width / 2, y + box.top + box.height / 2


def seat_centre(phone, number):
    return centre(drawn_seat(phone, number))


def pictures(phone, name):
    """The boxes that show such a picture, but for the speck that preloads it."""
    shown = (one for one in drawn(phone) if getattr(one, "image", None) and name in one.image.src)
    return [one for one in shown if one.width != 0.1]


def icons(control):
    return [one.icon for one in all_in(control) if isinstance(one, ft.Icon)]


@BOTH
@screens
async def test_a_card_flies_from_its_player(tmp_path, middle):
    _, phone = await round_of(tmp_path, middle=middle)
    await phone.tap("key-4")
    (pile,) = piles(phone)
    waiting = keyed(pile, "card-1-1")
    assert waiting.content is None and dist(centre(waiting, pile), seat_centre(phone, 2)) < 1
    await phone.tap("key-9")
    # Only the very same control can be seen to move.
    assert keyed(piles(phone)[0], "card-1-1") is waiting and waiting.animate_position
    assert "9" in words(waiting) and dist(centre(waiting, pile), centre(pile)) < pile.width / 2
    # The second of a pair does not come from the next player.
    waiting = keyed(pile, "card-2-2")
    await phone.tap("times-2")
    assert keyed(piles(phone)[0], "card-2-1") is not waiting


@BOTH
@screens
async def test_the_pile_is_swept_to_whoever_takes_it(tmp_path, middle):
    _, phone = await round_of(tmp_path, middle=middle)
    await phone.tap("key-4", "key-9")
    (pile,) = piles(phone)
    await phone.tap("pickup")
    assert piles(phone)[0] is pile and pile.scale == 0
    assert dist(centre(pile), seat_centre(phone, 3)) < 1 and "+2" in words(drawn_seat(phone, 3))


@screens
async def test_a_fire_and_a_pile_are_as_large_as_their_cards(tmp_path):
    _, phone = await round_of(tmp_path)
    fires, heaps = [], []
    for ranks in ("", "456669", "445599JJQQKKA"):
        await phone.tap(*(f"key-{rank}" for rank in ranks))
        assert not pictures(phone, "fire") or not ranks
        heaps.append([one.image.src for one in pictures(phone, "heap")])
        await phone.tap("key-10")
        fires.append(pictures(phone, "fire")[0].width)
    assert fires[0] < fires[1] < fires[2] and "14 cards" in words(drawn(phone)[0])
    assert heaps == [[], ["art/heap-1.webp"], ["art/heap-7.webp"]]


@screens
async def test_a_skip_a_reversal_and_going_out_show_without_words(tmp_path):
    _, phone = await round_of(tmp_path, "skip=8, reverse=Q")
    await phone.tap("key-8")
    assert [EMBLEMS["skip"].icon in icons(drawn_seat(phone, n)) for n in (1, 2, 3)] == [
        False,
        True,
        False,
    ]
    assert not pictures(phone, "ring") and ft.Icons.CHEVRON_LEFT not in icons(drawn(phone)[0])
    await phone.tap("key-Q")
    assert pictures(phone, "ring") and icons(drawn(phone)[0]).count(ft.Icons.CHEVRON_LEFT) == 3
    await phone.tap("seat-4", "out")
    assert "👑" in words(drawn_seat(phone, 4)) and not pictures(phone, "ring")


@screens
async def test_a_power_has_the_same_emblem_on_its_key_the_pile_and_the_crib(tmp_path):
    _, phone = await round_of(tmp_path, "low=7")
    await phone.tap("key-7")
    low = EMBLEMS["down"].icon
    assert icons(phone.named()["key-7"]) == [low] and low in icons(piles(phone)[0])
    await phone.tap("menu", "rule-sheet")
    assert low in icons(phone.named()["crib"])


@screens
async def test_quick_ruling_has_the_show_too(tmp_path):
    _, phone = await round_of(tmp_path)
    await phone.tap("menu", "quick-ruling", "key-5")
    assert keyed(piles(phone)[0], "card-1-None").content is None
    await phone.tap("key-10")
    assert pictures(phone, "fire")


@screens
async def test_with_less_motion_nothing_is_animated_and_a_burn_still_shows(tmp_path):
    _, phone = await round_of(tmp_path)
    phone.device.preferences.less_motion = True
    await phone.tap("key-8", "key-10")
    kinds = ("animate_position", "animate_scale", "animate_rotation", "animate_opacity")
    assert not [one for one in drawn(phone) if any(getattr(one, kind, None) for kind in kinds)]
    assert pictures(phone, "fire") and not any(words(piles(phone)[0]))


@screens
async def test_every_picture_that_is_preloaded_exists(tmp_path):
    _, phone = await round_of(tmp_path)
    sources = {one.image.src for one in drawn(phone) if getattr(one, "image", None)}
    assert len(sources) > 10 and all((ASSETS / source).is_file() for source in sources)


def beside_the_ranks(phone):
    return [id for id in phone.buttons() if not id.startswith(("key-", "seat-", "pickup"))]


@BOTH
@pytest.mark.parametrize("players", [2, 4, 11])
@screens
async def test_a_classic_turn_shows_at_most_seven_controls(tmp_path, middle, players):
    _, phone = await round_of(tmp_path, "classic", players, middle=middle)
    for taps in (
        "key-5",
        "key-5",
        "times-2",
        "key-3",
        "pickup",
        "undo",
        "seat-2",
        "undo",
        "menu stop-counting",
        "key-9",
        "key-9",
        "key-4",
    ):
        await phone.tap(*taps.split())
        assert len(beside_the_ranks(phone)) <= 7, taps
    assert "blind" in phone.buttons() and "times-4" not in phone.buttons()


@BOTH
@screens
async def test_both_answers_about_who_started_are_in_view(tmp_path, middle):
    _, phone = await round_of(tmp_path, "classic", middle=middle)
    await phone.tap("seat-3", "key-4")
    assert {"started", "missed"} <= phone.buttons().keys()


@screens
async def test_a_round_ends_on_three_controls_with_every_repair_one_tap_behind(tmp_path):
    game, phone = await round_of(tmp_path, "classic", 2)
    await phone.tap("menu", "stop-counting", "key-9", "out")
    assert (list(phone.buttons()), phone.text("turn")) == (["story", "not-right", "next"], "Bo lost")
    await phone.tap("not-right")
    assert {"undo", "someone-else", "not-over", "catch-up", "menu"} <= phone.buttons().keys()
    await phone.tap("back", "next")
    assert list(game.standings.points.values()) == [0, 1]


@screens
async def test_a_guest_sees_which_seat_is_theirs_whoever_is_up(tmp_path):
    library, host = await at_table(tmp_path)
    cy = await guest(library, "take-seat-3")
    for _ in range(3):
        assert ["You" in words(drawn_seat(cy, n)) for n in (1, 2, 3)] == [False, False, True]
        await host.tap("key-2")


@screens
async def test_a_face_is_changed_from_its_seat(tmp_path):
    _, phone = await round_of(tmp_path)

    def animal():
        return [
            one.value for one in all_in(drawn_seat(phone, 1)) if getattr(one, "font_family", "") == "Emoji"
        ]

    before = animal()
    await phone.tap("seat-1", "face")
    await phone.tap([id for id in phone.buttons() if id.startswith("animal-")][-1])
    await phone.tap("back")
    assert animal() != before and len(before) == 1


@screens
async def test_back_drops_a_refusal_before_it_leaves_the_table(tmp_path):
    game, phone = await round_of(tmp_path, "classic")
    await phone.tap("key-9", "key-4")
    assert "too low" in phone.text("ruling")
    await phone.press("Escape")
    assert ("allow" in phone.buttons(), phone.text("turn"), len(game.table.pile)) == (False, "Bo", 1)


@screens
async def test_a_doubt_about_the_count_offers_to_allow_before_it_offers_a_new_rule(tmp_path):
    _, phone = await round_of(tmp_path, "classic")
    await phone.tap("key-5", "times-4")
    assert "By the app’s count" in phone.text("ruling")
    chips = phone.device.navigator.stack[0]._view.model.chips
    assert [one.id for one in chips if one.id in ("allow", "our-rule")] == ["allow", "our-rule"]


def test_words_that_need_a_second_line_are_held_to_their_width_even_in_a_row():
    def written(words):
        return Pen(1).write(words, 32, 200, height=48, lines=2)

    assert (written("Christopher Andersen lost").width, written("Bo lost").width) == (200, None)


@BOTH
@screens
async def test_whoever_goes_out_springs_up_over_the_pile_once(tmp_path, middle):
    _, phone = await round_of(tmp_path, "classic", middle=middle)

    def shown():
        return words(next(one for one in drawn(phone) if one.key == "going-out"))

    await phone.tap("key-5", "seat-1", "out")
    assert shown() == ["🦊", "👑"]
    await phone.tap("key-6")
    assert shown() == []


@pytest.mark.parametrize("way", ["", "menu quick-ruling"])
@screens
async def test_a_refused_card_lies_crossed_beside_the_pile_until_the_next_tap(tmp_path, way):
    _, phone = await round_of(tmp_path, "classic")
    await phone.tap(*way.split(), "key-K", "key-5")
    refused = keyed(drawn(phone)[0], "refused")
    assert "5" in words(refused) and ft.Icons.CLOSE in icons(refused)
    await phone.tap("key-A")
    assert ft.Icons.CLOSE not in icons(drawn(phone)[0])


def test_a_number_stays_with_its_name():
    assert short_names(["Ann Lee", "Player 3"]) == ["Ann", "Player 3"]


@screens
async def test_a_guest_sees_who_they_are_between_rounds_too(tmp_path):
    library, host = await at_table(tmp_path)
    cy = await guest(library, "take-seat-3")
    await host.tap("menu", "just-score", "seat-1", "confirm")
    await cy.settle()
    assert ["You" in cy.text(f"seat-{n}") for n in (1, 2, 3)] == [False, False, True]
    assert "You" not in host.text("seat-3")
    await cy.tap("next")
    assert cy.text("you") == "You are Cy."


@screens
async def test_a_big_pile_whose_end_is_in_doubt_is_not_denied(tmp_path):
    _, phone = await round_of(tmp_path, "classic", 2)
    await phone.tap(
        "key-4", "key-5", "key-6", "key-7", "key-10", "catch-up", "key-8", "seat-1", "key-9", "out"
    )
    assert "The pile grew to at least 5." in phone.text("story")


@screens
async def test_the_table_fits_a_small_phone_that_lies_sideways(tmp_path):
    _, phone = await round_of(tmp_path, size=(510, 360))
    assert not [one for one in drawn(phone) if getattr(one, "scroll", None)]


def test_every_kind_of_effect_has_an_emblem():
    assert set(EMBLEMS) == {*KINDS, "ordinary", "twist"}
