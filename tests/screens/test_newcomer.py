"""The crib, the lesson, and passing the rules to a friend."""

from types import SimpleNamespace

import pytest

from companion.app.host import Host, InstallState
from companion.app.session.permissions import Access
from companion.referee import PRESETS, OwnRule, read_rules
from companion.wording.rules.sharing import read_shared, write_link
from tests.support.evening import open_library
from tests.support.headless import Headless, screens, words
from tests.support.invited import Invited
from tests.support.seated import at_table

SITE = "https://example.org/palace/"
OFFLINE = Host(installation=SimpleNamespace(state=InstallState(SITE, "saved"), watch=lambda changed: None))
HUT = read_rules("specials, reverse=J")


async def at_the_crib(folder, rules=HUT, host=None):
    library = await open_library(folder)
    library.remember(rules=rules, title="Hut")
    return await Headless().open(library, "/rules", host=host)


async def following(link, folder):
    return await Headless().open(await open_library(folder), link.partition("#")[2], host=OFFLINE)


def saved(phone):
    return {one.name: one.rules for one in phone.device.library.register.active_rule_sets.values()}


@screens
async def test_how_to_play_opens_on_the_crib_with_all_the_rules_behind_it(tmp_path):
    phone = await at_the_crib(tmp_path)
    assert phone.text("sheet-name") == "Hut"
    assert "Jack: Changes direction." in phone.text("crib")
    await phone.tap("all-rules")
    assert "Put your strong cards face up" in phone.text("sheet-tips")


@screens
async def test_the_lesson_marks_answers_keeps_them_on_back_and_ends_on_the_score(tmp_path):
    phone = await at_the_crib(tmp_path, PRESETS["classic"])
    await phone.tap("lesson", "next")
    assert phone.text("lesson-pile").startswith("The pile is 8") and "next" not in phone.buttons()
    await phone.tap("pick-5", "pick-7", "pick-7", "pick-9", "next")
    assert phone.text("ruling") == "Not quite. A 5 is too low on an 8. An 8 can go on an 8."
    assert "pick-8" not in phone.buttons()
    await phone.tap("next", "pick-2", "back")
    assert phone.text("ruling").startswith("Not quite.")
    await phone.tap("next", "pick-Q", "next")
    assert phone.text("ruling") == "Right!"
    for right in (("pick-6", "pick-10"), ("pick-8", "pick-9")):
        await phone.tap("next", *right, "next")
        assert phone.text("ruling") == "Right!"
    await phone.tap("next")
    assert phone.text("lesson-score") == "You are ready to play! 3 of 4 right"
    await phone.tap("next")
    assert "crib" in phone.named()


@screens
async def test_a_failed_lesson_is_not_celebrated_and_can_be_tried_again(tmp_path):
    phone = await at_the_crib(tmp_path, PRESETS["classic"])
    await phone.tap("lesson", "next", "pick-8", "next")
    assert [getattr(one, "value", None) for one in phone.controls()].count("Missed") == 1
    await phone.tap("next", "pick-Q", "next", "next", "pick-6", "next", "next", "pick-8", "next", "next")
    assert phone.text("lesson-score") == "Not quite there yet 0 of 4 right"
    assert all(one.opacity for one in phone.controls() if getattr(one, "animate_opacity", None))
    await phone.tap("again", "next", "pick-8", "pick-9", "next")
    assert phone.text("ruling") == "Right!"


@pytest.mark.parametrize(
    ("picks", "less_motion", "bursts"), [("8 9", False, 1), ("8", False, 0), ("8 9", True, 0)]
)
@screens
async def test_only_a_right_answer_throws_confetti(tmp_path, picks, less_motion, bursts):
    phone = await at_the_crib(tmp_path, PRESETS["classic"])
    phone.device.preferences.less_motion = less_motion
    await phone.tap("lesson", "next", *(f"pick-{one}" for one in picks.split()), "next")
    fading = [one for one in phone.controls() if getattr(one, "animate_opacity", None) and not one.opacity]
    assert len(fading) == bursts and all(one.ignore_interactions for one in fading)


@screens
async def test_a_link_shows_its_rules_on_an_empty_install_and_saves_them_once_when_asked(tmp_path):
    phone = await at_the_crib(tmp_path / "ours", host=OFFLINE)
    await phone.tap("share-rules", "as-link")
    assert "qr-code" in phone.named()
    link = phone.text("rules-link")

    friend = await following(link, tmp_path / "theirs")
    library = friend.device.library
    untouched = library.register
    assert "A jack changes the direction." in friend.text("paste-read")
    await friend.tap("rule-sheet")
    assert "Jack: Changes direction." in friend.text("crib") and friend.text("sheet-name") == "Hut"
    await friend.tap("back", "back")
    assert "new-game" in friend.named() and library.register == untouched
    for _ in range(2):
        await friend.browse(link.partition("#")[2])
        await friend.tap("confirm")
        assert (saved(friend), library.register.last.rules, friend.page.route) == ({"Hut": HUT}, HUT, "/")


@screens
async def test_a_link_opens_over_what_is_half_done_and_never_for_a_guest(tmp_path):
    route = write_link(SITE, HUT).partition("#")[2]
    library, phone = await at_table(tmp_path)
    await phone.tap("menu", "rule-sheet", "lesson")
    await phone.browse(route)
    assert "paste-read" in phone.named()
    await phone.tap("back")
    assert "lesson-aim" in phone.named()
    guest = await Headless().open(library, route, access=Access("game"))
    await guest.browse(route)
    assert "paste-read" not in guest.named()


@screens
async def test_a_link_to_a_preset_chooses_it_and_saves_no_set(tmp_path):
    friend = await following(write_link(SITE, PRESETS["vandtia"]), tmp_path)
    assert friend.text("paste-read").startswith("Vändtia")
    await friend.tap("confirm")
    assert (saved(friend), friend.device.library.register.last.rules) == ({}, PRESETS["vandtia"])


@screens
async def test_a_link_that_was_cut_says_so_and_offers_nothing_to_save(tmp_path):
    friend = await following(write_link(SITE, HUT)[:-3], tmp_path)
    assert "cut short" in friend.text("link-fault") and "confirm" not in friend.named()
    await friend.tap("cancel")
    assert "new-game" in friend.named()


@screens
async def test_a_link_can_be_pasted(tmp_path):
    phone = await Headless().open(await open_library(tmp_path), "/wizard")
    await phone.tap("more-rules", "paste-set")
    await phone.fill("pasted", write_link(SITE, HUT, "Hut"))
    await phone.tap("confirm")
    assert saved(phone) == {"Hut": HUT}


@screens
async def test_rules_too_long_to_scan_still_have_a_link(tmp_path):
    own = tuple(OwnRule("".join(chr(0x4E00 + 200 * n + k) for k in range(200))) for n in range(20))
    phone = await at_the_crib(tmp_path, HUT.changed(own=own), OFFLINE)
    await phone.tap("share-rules", "as-link")
    assert "qr-code" not in phone.named() and phone.text("rules-link").startswith(SITE)


@screens
async def test_a_server_shares_a_picture_or_text_and_no_address(tmp_path):
    library = await open_library(tmp_path)
    library.remember(rules=HUT, title="Hut")
    phone = await Headless().open(library, "/rules", host=Invited(library).host)
    await phone.tap("share-rules")
    assert [id for id in phone.buttons() if id.startswith("as-")] == ["as-picture", "as-text"]
    await phone.tap("as-picture")
    drawn = " ".join(words(phone.named()["picture"].content))
    assert "Changes direction" in drawn and "http" not in drawn and "qr-code" not in phone.named()
    await phone.tap("back", "share-rules", "as-text")
    assert read_shared(phone.text("shared-text")) == (HUT, "Hut")
