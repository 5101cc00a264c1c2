"""When a draft comes back, and when it must not. test_every_form.py holds that every form has one."""

import pytest

from companion.app import drafts
from companion.app.groups import add_group
from companion.app.rules.saved_sets import save_rule_set
from companion.referee import PRESETS, read_rules
from companion.scores import About, Description
from companion.views.runtime.preferences import DRAFT_PREFIX
from tests.support.evening import HOST, open_library
from tests.support.headless import Headless, screens, words
from tests.support.sheets import ROUNDS
from tests.support.starts import start, with_a_sheet

NAME_AND_NOTE = ("menu", "progress", "name-session")


def typed(phone, id):
    return phone.named()[id].content.value


def kept(phone):
    return {key: text for key, text in phone.stored.items() if key.startswith(DRAFT_PREFIX)}


async def after_a_reload(phone, *taps):
    phone = await phone.reloaded()
    for id in taps:
        await phone.finish()
        await phone.tap(id)
    await phone.finish()
    return phone


@screens
async def test_a_newcomers_preset_is_kept_without_a_word_and_no_draft_outlives_the_start(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game")
    await phone.fill("name", "Åse")
    await phone.tap("next", "preset-norwegian")
    first_time = list(words(phone.page.views[0]))
    await phone.tap("back", "back", "new-game", "next")
    assert list(words(phone.page.views[0])) == first_time and len(kept(phone)) == 2
    await phone.tap("next")
    assert phone.device.library.register.last.rules == PRESETS["norwegian"] and not kept(phone)


@screens
async def test_a_draft_says_so_and_goes_when_it_is_dropped_or_saved(tmp_path):
    phone = await start("/session/game", *NAME_AND_NOTE)(tmp_path)
    for way_out, then in (("drop-draft", ""), ("confirm", "Cabin")):
        assert "drop-draft" not in phone.buttons()
        await phone.fill("session-name", "Cabin")
        await phone.tap("back", "name-session")
        assert phone.text("draft") == "As you left it."
        await phone.tap(way_out)
        assert not kept(phone)
        phone = await after_a_reload(phone, *NAME_AND_NOTE)
        assert typed(phone, "session-name") == then


@screens
async def test_what_another_phone_has_changed_wins_and_the_rest_comes_back(tmp_path):
    phone = await start("/session/game", *NAME_AND_NOTE)(tmp_path)
    await phone.fill("session-name", "Cabin")
    await phone.fill("session-note", "It snowed")
    phone.device.library.games["game"].submit(HOST, Description(about=About(name="Easter")))
    phone = await after_a_reload(phone, *NAME_AND_NOTE)
    assert (typed(phone, "session-name"), typed(phone, "session-note")) == ("Easter", "It snowed")


@screens
async def test_the_wizards_answers_go_on_top_of_a_set_that_has_changed_since(tmp_path):
    phone = await start("/wizard", "all-sets", "set-1", "card-8", "power-skip", sets=("Hut",))(tmp_path)
    library = phone.device.library
    save_rule_set(library, "hut", "Hut", read_rules("low=7, reverse=9"))
    await after_a_reload(phone, "next")
    assert library.register.last.rules == read_rules("low=7, reverse=9, skip=8")


@screens
async def test_rules_that_are_dropped_in_a_session_stay_dropped(tmp_path):
    phone = await start("/session/game", "menu", "change-rules", "card-9", "power-skip", "back")(tmp_path)
    await phone.tap("back", "cancel")
    assert kept(phone)
    await phone.tap("back", "confirm")
    assert not kept(phone)


@screens
async def test_a_draft_stays_in_its_group_also_when_that_gets_its_id(tmp_path):
    phone = await start("/history", "add-past-session")(tmp_path)
    library = phone.device.library
    await phone.fill("session-note", "At the club")
    await phone.tap("back")
    phone.device.run(lambda: add_group(library, "Family"))
    phone = await after_a_reload(phone, "add-past-session")
    assert typed(phone, "session-note") == ""
    library.show_group(library.groups.first)
    phone = await after_a_reload(phone, "add-past-session")
    assert typed(phone, "session-note") == "At the club"


@screens
async def test_an_imports_corrections_outlive_a_mended_row_and_can_be_dropped(tmp_path):
    phone = await with_a_sheet(ROUNDS, "name-1", "into-4")(tmp_path)
    matched = phone.text("name-1")
    await phone.tap("back")
    await phone.fill("pasted-table", f"{ROUNDS}\n")
    phone = await after_a_reload(phone, "import", "next")
    assert "Ann is Dee" in matched and phone.text("name-1") == matched
    await phone.tap("drop-draft")
    await phone.finish()
    assert "Ann is Dee" not in phone.text("name-1")


@screens
async def test_an_old_draft_is_gone(tmp_path):
    phone = await start("/history", "search")(tmp_path)
    await phone.fill("query", "Dee")
    (key, text), *_ = kept(phone).items()
    draft = drafts.read_draft(text)
    phone.stored[key] = drafts.write_draft(draft._replace(at=draft.at - 3601))
    phone = await after_a_reload(phone)
    assert "query" not in phone.named() and not kept(phone)


@pytest.mark.parametrize(
    "damaged",
    ["", "[1e999,{}]", "[" * 5000, 7, '[9999999999,{"answers":[null,["x","no such rules",1,null]]}]'],
    ids=["empty", "no time", "nested", "no text", "no rules"],
)
@screens
async def test_a_damaged_draft_costs_only_itself(tmp_path, damaged):
    phone = await start("/wizard")(tmp_path)
    phone.device.change_settings(theme="dark")
    await phone.tap("preset-specials")
    (key,) = kept(phone)
    phone.stored[key] = damaged
    phone = await after_a_reload(phone)
    assert phone.buttons()["given-rules"].selected and phone.device.settings.theme == "dark"


@screens
async def test_typing_costs_no_redraw_and_a_long_text_is_not_written_for_each_key(tmp_path):
    phone = await start("/history", "import")(tmp_path)
    await phone.finish()
    drawn = []
    phone.on_patch = drawn.append
    phone.calls.clear()
    for length in range(20_000, 20_010):
        await phone.fill("pasted-table", "x" * length)
    assert not drawn and [name for name, _ in phone.calls].count("set") <= 2


@screens
async def test_what_is_too_long_to_store_says_so_and_outlives_back(tmp_path):
    phone = await start("/history", "import")(tmp_path)
    await phone.fill("pasted-table", "x")
    await phone.fill("pasted-table", table := "x" * drafts.LONGEST_DRAFT)
    assert "too long" in phone.text("message") and not kept(phone)
    await phone.tap("back", "import")
    assert typed(phone, "pasted-table") == table


@pytest.mark.parametrize(("count", "size"), [(drafts.MOST_DRAFTS, 1), (3, drafts.ALL_DRAFTS // 3 - 40)])
@screens
async def test_the_oldest_draft_makes_room(tmp_path, count, size):
    phone = await start("/history")(tmp_path)
    for age in range(count):
        draft = drafts.KeptDraft(1000 - age, {"text": drafts.KeptPart(None, "x" * size)})
        phone.stored[f"{DRAFT_PREFIX}/old/{age}"] = drafts.write_draft(draft)
    before = set(kept(phone))
    phone = await after_a_reload(phone, "import")
    await phone.fill("pasted-table", "x" * 200)
    assert before - set(kept(phone)) == {f"{DRAFT_PREFIX}/old/{count - 1}"} and len(kept(phone)) == count


@screens
async def test_what_a_lost_connection_left_unwritten_is_written_on_the_next(tmp_path):
    phone = await start("/history", "import")(tmp_path)
    phone.holding = True
    await phone.fill("pasted-table", "Ann")
    await phone.disconnect()
    phone.holding = False
    await phone.reconnect()
    assert typed(await after_a_reload(phone, "import"), "pasted-table") == "Ann"


@pytest.mark.parametrize("keys", [["AnnB", "AnnBo"], ["An", "A", "", "B", "Bo"], ["B", "Bo"]])
@screens
async def test_the_next_name_may_be_begun_before_the_field_is_seen_to_empty(tmp_path, keys):
    phone = await Headless().open(await open_library(tmp_path), "/new")
    await phone.fill("name", "Ann")
    await phone.event(phone.named()["name"].content, "submit")
    for text in keys:
        await phone.fill("name", text)
    assert "Ann" in phone.text("player-1") and typed(phone, "name") == "Bo"
    await phone.event(phone.named()["name"].content, "submit")
    await phone.fill("name", f"{keys[-1]}Cy")
    assert phone.text("player-2") == "Bo" and typed(phone, "name") == "Cy"


@pytest.mark.parametrize(
    ("before", "names", "seated"),
    [
        ("", "Ann", ["Ann", "Player 2", "Player 3"]),
        ("", "Ann Bo", ["Ann", "Bo"]),
        ("", "Ann Bo Cy", ["Ann", "Bo", "Cy"]),
        ("face-3 animal-13 back", "Ann Bo", ["Ann", "Bo", "Player 3"]),
    ],
)
@screens
async def test_an_untouched_stand_in_does_not_play_with_two_who_are_named(tmp_path, before, names, seated):
    library = await open_library(tmp_path)
    phone = await Headless().open(library, "/new")
    await phone.tap(*before.split())
    for name in names.split():
        await phone.fill("name", name)
        await phone.tap("add-player")
    await phone.tap("next", "next")
    assert [one.name for one in library.register.players.values()] == seated
