"""The menu shows few things at once, and loses none."""

from itertools import chain

import pytest

from companion.app.groups import add_group
from companion.app.session.commands import Undo
from companion.scores import Ending
from companion.views.screens.session.menu import Item, Menu
from tests.support.evening import HOST, deal, enter, lose
from tests.support.flet_stand_in import walk
from tests.support.headless import screens
from tests.support.starts import start

FRONT = {"quick-ruling", "rule-sheet", "middle", "home", "more"}
RARE = {"invite", "move-seats", "move-session", "delete-session", "settings"}
SCORES = {"progress"}
REPAIRS = {"redo", "log", "card-rules", "direction", "clear-pile", "stop-counting"}
GUESTS = {"quick-ruling", "rule-sheet", "progress", "change-seat", "settings"}


def on_the_sheet(phone):
    key = f"sheet-{phone.device.navigator.stack[-1].number}"
    sheet = next(one for one in phone.controls() if one.key == key)
    return [one.identifier for one in walk(sheet) if getattr(one, "button", False)]


async def open_menu(phone, first):
    phone.device.run(lambda: phone.device.navigator.stack[0].visit.open(Menu, first))
    await phone.settle()
    return on_the_sheet(phone)


@pytest.mark.parametrize(
    ("stage", "guest", "wanted"),
    [
        ("table", False, [FRONT | {"just-score", "fix", "end-session"}, REPAIRS, RARE | SCORES]),
        ("scores", False, [FRONT | {"lineup", "change-rules", "redo", "end-session"}, RARE | SCORES]),
        ("finale", False, [FRONT, RARE]),
        ("table", True, [GUESTS | {"just-score", "fix"}, REPAIRS]),
    ],
)
@screens
async def test_no_page_has_over_nine_controls_and_no_item_is_lost(tmp_path, stage, guest, wanted):
    phone = await start(guest=guest, losers=[1])(tmp_path)
    library = phone.device.library
    game = library.games["game"]
    if guest:
        await phone.tap("take-seat-1")
    deal(game)
    if stage == "table":
        enter(game, "Ann: 5; Bo: 6")
        enter(game, "Cy: 7")
    game.submit(HOST, Undo())
    if stage == "finale":
        lose(game, 0)
        game.submit(HOST, Ending())
    add_group(library, "Family")
    phone.device.change_settings(middle=True)

    for chips in range(3 if stage == "table" else 1):
        first = [Item(f"chip-{number}", "Chip", None, lambda: None) for number in range(chips)]
        front = await open_menu(phone, first)
        assert front[1 : 1 + chips] == [one.id for one in first]
        pages = [front[1 + chips :]]
        for page in (one for one in ("fix", "more") if one in front):
            await open_menu(phone, first)
            await phone.tap(page)
            pages.append(on_the_sheet(phone)[1:])
        assert len(front) <= 9 and max(map(len, pages)) < 9
        assert {*chain(*pages), "more"} == {*chain(*wanted), "more"}
        assert set(pages[0]) >= wanted[0] & {"just-score", "fix", "rule-sheet", "middle", "end-session"}


@screens
async def test_an_item_that_leads_the_menu_closes_it(tmp_path):
    phone, taken = await start(moves="Ann: 5")(tmp_path), []
    await open_menu(phone, [Item("chip", "Chip", None, lambda: taken.append("chip"))])
    await phone.tap("chip")
    assert (taken, len(phone.device.navigator.stack)) == (["chip"], 1)


@pytest.mark.parametrize("size", [(360, 510), (320, 480)])
@screens
async def test_the_first_deal_offers_the_middle_and_starts_in_the_hand(tmp_path, size):
    phone = await start(size=size)(tmp_path)
    assert not phone.buttons()["middle"].selected
    await phone.tap("middle", "next")
    assert phone.device.navigator.stack[0].lies_flat
