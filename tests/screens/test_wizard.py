"""The wizard's real screens, tapped without a browser."""

from contextlib import asynccontextmanager
from random import Random

import pytest

from companion.app.rules.draft import RulesDraft
from companion.app.rules.saved_sets import save_rule_set
from companion.app.session.commands import Redo, Undo
from companion.app.session.starting import start_session
from companion.referee import PRESETS, OwnRule, RulesError, read_rules
from companion.referee.cards import rank_text
from companion.referee.rules import OPTIONS, choices
from companion.referee.text.rules_line import value_text
from companion.scores import Agreement, NamedRules
from companion.views.screens.rules.wizard import Wizard
from companion.wording.options import DESCRIPTIONS
from companion.wording.rules.sharing import read_shared, write_link, write_shared
from companion.wording.rules.sheet import clauses
from companion.wording.translator import ENGLISH
from tests.support.evening import HOST, open_library
from tests.support.headless import Headless, screens
from tests.support.random_rules import random_rules

CLASSIC, SPECIALS = PRESETS["classic"], PRESETS["specials"]


@asynccontextmanager
async def at_home(folder):
    library = await open_library(folder)
    yield await Headless().open(library)
    await library.close()


async def open_wizard(phone, rules=CLASSIC, title=None, players=("Ann", "Bo", "Cy"), session=None):
    """Returns the list to which each agreement is added."""
    agreed, device = [], phone.device
    for screen in device.navigator.stack[1:]:
        screen.form.saved()
    del device.navigator.stack[1:]
    given = NamedRules(rules=rules, title=title)
    wizard = Wizard(device, given, players, lambda one: agreed.append((one.rules, one.title)), session)
    device.run(lambda: device.open(wizard))
    await phone.settle()
    return agreed


async def agreed_after(folder, taps, rules=CLASSIC, **table):
    async with at_home(folder) as phone:
        agreed = await open_wizard(phone, rules, **table)
        await phone.tap(*taps.split())
    return [rules for rules, _ in agreed]


def saved(phone):
    return {one.name: one.rules for one in phone.device.library.register.active_rule_sets.values()}


async def save_as(phone, name):
    await phone.tap("save-set")
    await phone.fill("name", name)
    await phone.tap("confirm")


async def write_own(phone, text, *taps):
    await phone.tap("add-own")
    await phone.fill("own-text", text)
    await phone.tap(*taps, "confirm")


def taps_for(rules, option, value):
    """From the first page, as a player would answer."""
    one, written = DESCRIPTIONS[option], value_text(option, value)
    if one.takes_ranks:
        return [f"card-{written}", f"power-{option}", "next"]
    if one.follows:
        return [f"card-{rank_text(one.ranks(rules)[0])}", f"{option}-{written}", "next"]
    answer = (
        [f"{option}-{written}"] if value in one.offered(rules) else [f"{option}-other", f"pick-{written}"]
    )
    return ["more-rules", f"row-{option}", *answer, "done"]


@screens
async def test_every_option_is_asked_agreed_told_and_shared(tmp_path):
    """The list comes from `Rules`, so a new option fails here until it has a description."""
    base = SPECIALS.changed(invisible=5, scoring="wins")
    async with at_home(tmp_path) as phone:
        save_rule_set(phone.device.library, "ours", "Ours", base)
        for option in OPTIONS:
            others = [value for value in choices(option) if value != getattr(base, option)]
            value = 9 if DESCRIPTIONS[option].takes_ranks else others[-1]
            wanted = (*base.ranks(option), value) if DESCRIPTIONS[option].takes_ranks else value
            rules = base.changed(**{option: wanted})
            agreed = await open_wizard(phone, base, "Ours")
            await phone.tap(*taps_for(base, option, value), "read-out")
            said = phone.text(f"changed-{option}").removeprefix("Changed: ")
            assert said in [one.text for one in clauses(ENGLISH, rules, option)]
            await phone.tap("next")
            assert agreed == [(rules, None)], option
            shared = write_shared(ENGLISH, rules)
            assert said in shared
            assert read_shared(shared).rules == rules


@pytest.mark.parametrize(
    ("start", "taps", "outcome"),
    [
        *((preset, "next", preset) for preset in PRESETS),
        *(("classic", f"preset-{preset} next", preset) for preset in PRESETS),
        ("reverse=9", "preset-specials given-rules next", "reverse=9"),
        ("classic", "card-7 power-low card-3 power-invisible card-8 power-skip next next", "specials"),
        ("classic", "more-rules row-no_finish pick-2 pick-9 pick-A pick-9 done next", "no_finish=2+A"),
        # A power takes the place of those that it cannot go with, and joins the rest.
        ("specials", "card-8 power-low power-anytime next next", "specials, low=7+8, anytime=8"),
        ("specials", "card-8 power-again card-7 power-invisible next next", "invisible=3+7, again=8"),
        ("low=7, skip=7, anytime=7, no_finish=7", "card-7 power-burn next next", "burn=7+10, no_finish=7"),
        ("classic", "card-2 power-from_above next next", "reset=off, from_above=2"),
        # An answer that stops mattering is left out, but not forgotten.
        ("classic", "card-7 power-low burn_on_low-no power-low next next", "classic"),
        ("classic", "card-7 power-low burn_on_low-no power-low power-low next next", "low=7, burn_on_low=no"),
        ("four_burns=no", "more-rules row-snap snap-yes way-both_on done next", "snap=yes"),
        ("snap=yes", "more-rules row-four_burns four_burns-no way-both_off done next", "four_burns=no"),
        ("snap=yes", "more-rules row-four_across_turns four_across_turns-no cancel done next", "snap=yes"),
        (
            "face_up_sets=no",
            "more-rules row-hand_with_face_up hand_with_face_up-yes way-both_on done next",
            "hand_with_face_up=yes",
        ),
        ("classic", "card-7 power-low next preset-norwegian keep-answers next", "norwegian, low=7"),
        ("classic", "card-7 power-low next preset-norwegian drop-answers next", "norwegian"),
        ("classic", "card-7 power-low next preset-norwegian back next", "low=7"),
    ],
)
@screens
async def test_taps_lead_to_rules(tmp_path, start, taps, outcome):
    assert await agreed_after(tmp_path, taps, read_rules(start)) == [read_rules(outcome)]


@screens
async def test_the_first_page_says_what_the_cards_cannot_show(tmp_path):
    async with at_home(tmp_path) as phone:
        await open_wizard(phone)
        assert not [id for id in phone.named() if id.startswith(("row-", "unusual"))]
        await phone.tap("preset-vandtia")
        assert (phone.text("chosen"), phone.text("unusual")) == ("Vändtia", "Chance card")
        await phone.tap("more-rules", "row-hand", "hand-4", "done", "back")
        assert phone.text("chosen") == "Vändtia, with 1 change"
        assert phone.text("unusual") == "Cards in hand: 4 · Chance card"


@screens
async def test_every_answer_is_shown_and_only_what_matters_is_asked(tmp_path):
    async with at_home(tmp_path) as phone:
        await open_wizard(phone, read_rules("skip=7, no_finish=7+A, table_cards=0"))
        assert [phone.named()[id].label for id in ("card-7", "card-9")] == [
            "7: skip, not last",
            "9: ordinary",
        ]
        await phone.tap("more-rules")
        assert phone.named()["row-four_burns"].label == "Four of a kind burns: Yes"
        assert not {"row-four_sees_through", "row-blind_order"} & set(phone.named())
        await open_wizard(phone, read_rules("low=7, anytime=7"))
        await phone.tap("card-7")
        assert "example-low_equal" not in phone.named()
        await phone.tap("power-anytime", "low_equal-no")
        assert "A 7 cannot go on a 7." in phone.text("example-low_equal")
        await phone.tap("card-joker")
        assert "example-skip_stacks" not in phone.named()
        await phone.tap("jokers-skip", "skip_stacks-no", "next")
        assert phone.text("chosen") == "House rules, with 4 changes"
        await phone.tap("more-rules")
        assert "row-four_sees_through" in phone.named()


@screens
async def test_too_few_cards_for_the_table(tmp_path):
    six = list("ABCDEF")
    async with at_home(tmp_path) as phone:
        await open_wizard(phone, players=six)
        await phone.tap("more-rules", "row-decks", "decks-1")
        assert "6 players" in phone.text("why")

        agreed = await open_wizard(phone, read_rules("decks=1"), players=six)
        await phone.tap("next")
        assert agreed == []
        await phone.tap("way-more_decks")
        assert agreed == [(CLASSIC, None)]

        agreed = await open_wizard(phone, read_rules("decks=1, jokers=wild"), players=six)
        await phone.tap("card-joker", "jokers-off", "way-more_decks", "next", "next")
        assert agreed == [(CLASSIC, None)]

        agreed = await open_wizard(phone, players=list("ABCDEFGHIJK"))
        await phone.tap("more-rules", "row-hand", "hand-9")
        assert "Even three decks are too few" in phone.text("message")
        await phone.tap("done", "next")
        assert agreed == [(CLASSIC, None)]


def test_answers_can_be_carried_to_any_rules():
    carried = 0
    for seed in range(25):
        rng = Random(seed)
        base, answered, other = (random_rules(rng)[0] for _ in range(3))
        draft = RulesDraft(base)
        try:
            for option in OPTIONS:
                if conflict := draft.answer(option, getattr(answered, option)):
                    draft.resolve(conflict)
            rules, changes = draft.carried_to(other), draft.changes
        except RulesError as error:
            assert "Not every rank" in str(error)
            continue
        carried += 1
        assert {option: getattr(rules, option) for option in changes} == changes
    assert carried > 15


@screens
async def test_own_rules_are_written_changed_saved_and_shown(tmp_path):
    async with at_home(tmp_path) as phone:
        agreed = await open_wizard(phone)
        await phone.tap("more-rules")
        await write_own(phone, "  ")
        assert phone.text("message") == "Write the rule first."
        await phone.tap("back")
        await write_own(phone, "First out is {crowned}")
        await write_own(phone, "A slip", "pick-4")
        await phone.tap("back", "card-Q")
        await write_own(phone, "Bow")
        await phone.tap("next", "more-rules", "own-2", "delete-own", "own-2", "pick-K", "confirm", "read-out")
        rules = CLASSIC.changed(own=(OwnRule("First out is {crowned}"), OwnRule("Bow", 13)))
        assert "The referee does not check these. First out is {crowned} Bow" in phone.text("agreement")
        await save_as(phone, "Court")
        await phone.tap("next", "rule-sheet")
        assert (agreed, saved(phone)) == ([(rules, "Court")], {"Court": rules})
        assert "King: Bow" in phone.text("crib")
        await phone.tap("all-rules")
        assert "overrule" in phone.text("sheet-own")
        await phone.tap("back", "back", "share-rules", "as-text")
        assert read_shared(phone.text("shared-text")) == (rules, "Court")

        await open_wizard(
            phone, CLASSIC.changed(own=tuple(OwnRule(f"Rule {n}") for n in range(20))), session="game"
        )
        await phone.tap("more-rules")
        assert {"own-20", "add-own"} & set(phone.buttons()) == {"own-20"}
        await phone.tap("own-20", "delete-own", "back", "back")
        assert "confirm" in phone.buttons(), "Leaving must ask about a change to the own rules too."
    async with at_home(tmp_path) as phone:
        assert saved(phone) == {"Court": rules}


@screens
async def test_a_set_is_edited_copied_renamed_and_deleted_without_touching_a_session(tmp_path):
    cabin, edited = read_rules("low=7"), read_rules("low=7, skip=8")
    async with at_home(tmp_path) as phone:
        library = phone.device.library
        save_rule_set(library, "cabin", "Cabin rules", cabin)
        game = start_session(library, "s1", ["Ann", "Bo"], cabin, "Cabin rules")
        agreed = await open_wizard(phone, cabin, "Cabin rules")
        await phone.tap("set-menu-1", "edit-set", "card-8", "power-skip", "next", "next")
        assert (agreed, saved(phone)) == ([], {"Cabin rules": edited})
        assert "A session in progress keeps the rules that were agreed." in phone.text("message")
        assert library.register.last.rules == edited

        await phone.tap("set-menu-1", "copy-set", "confirm", "all-sets", "set-menu-2", "rename-set")
        await phone.fill("name", "cabin RULES")
        await phone.tap("confirm")
        assert "already a rule set called" in phone.text("message")
        await phone.fill("name", "Home {0}")
        await phone.tap("confirm", "set-menu-1", "delete-set", "confirm", "back", "next")
        assert saved(phone) == {"Home {0}": edited}
        assert library.register.last.title is None
        assert agreed == [(edited, "Home {0}")]
        assert (game.standings.rules, game.standings.agreement.title) == (cabin, "Cabin rules")


@pytest.mark.parametrize(
    "taps", ["set-menu-1 edit-set card-8 power-skip next next", "card-8 power-skip next read-out update-set"]
)
@screens
async def test_saving_a_change_to_the_session_s_own_set_agrees_it(tmp_path, taps):
    cabin, edited = read_rules("low=7"), read_rules("low=7, skip=8")
    library = await open_library(tmp_path)
    save_rule_set(library, "cabin", "Cabin rules", cabin)
    game = start_session(library, "s1", ["Ann", "Bo"], cabin, "Cabin rules")
    phone = await Headless().open(library, "/session/s1")
    await phone.tap("menu", "change-rules", *taps.split())
    assert (game.standings.rules, game.standings.agreement.title) == (edited, "Cabin rules")
    assert saved(phone) == {"Cabin rules": edited}
    await library.close()


@screens
async def test_a_rule_change_is_in_force_until_it_is_undone(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "s1", ["Ann", "Bo"], CLASSIC, "Ours")

    def in_force(*commands):
        for command in commands:
            game.submit(HOST, command)
        return library.register.last.rules, library.register.last.title

    assert in_force(Agreement(rules=SPECIALS, title=None)) == (SPECIALS, None)
    assert in_force(Undo()) == (CLASSIC, "Ours")
    assert in_force(Redo()) == (SPECIALS, None)
    library.remember(rules=PRESETS["norwegian"], title=None)
    assert in_force(Undo()) == (PRESETS["norwegian"], None)
    await library.close()


@screens
async def test_a_pasted_set_is_shown_before_it_is_saved(tmp_path):
    odd = read_rules("norwegian, low=7").changed(own=(OwnRule("No talking"),))

    async def paste(text):
        await phone.tap("more-rules", "paste-set")
        await phone.fill("pasted", text)
        await phone.tap("confirm")

    async with at_home(tmp_path) as phone:
        agreed = await open_wizard(phone)
        await paste("rules: classic, low=17")
        assert "low cannot be “17”" in phone.text("paste-fault")
        await phone.fill("pasted", write_shared(ENGLISH, odd, "Hytta"))
        assert all(words in phone.text("paste-read") for words in ("Hytta", "7 or lower", "No talking"))
        assert saved(phone) == {}
        await phone.tap("confirm")
        await paste(write_shared(ENGLISH, odd, "Hytta"))
        await phone.tap("next")
        assert agreed == [(odd, "Hytta")]
        await paste(write_shared(ENGLISH, SPECIALS, "Hytta"))
        assert saved(phone) == {"Hytta": odd, "Hytta 2": SPECIALS}


@screens
async def test_a_power_that_takes_the_place_of_another_says_so(tmp_path):
    phone = await Headless().open(await open_library(tmp_path), "/wizard")
    await phone.tap("card-8", "power-skip", "power-invisible")
    assert "message" not in phone.named()
    await phone.tap("power-reverse")
    assert phone.text("message") == "A card cannot do both, so “Changes direction” replaces “Skips a player”."


@pytest.mark.parametrize(
    ("route", "taps", "kept"),
    [
        ("/wizard", "preset-classic next", True),
        ("/wizard", "card-9 power-again next preset-norwegian keep-answers next", True),
        ("/session/s1", "menu change-rules preset-classic next", True),
        (write_link("", SPECIALS).lstrip("#"), "confirm", True),
        ("/wizard", "preset-classic given-rules next", False),
        ("/wizard", "card-9 power-again next next", False),
    ],
)
@screens
async def test_unsaved_rules_that_are_left_for_others_stay_a_choice(tmp_path, route, taps, kept):
    taught = read_rules("low=7, skip=8, reverse=J")
    library = await open_library(tmp_path)
    start_session(library, "s1", ["Ann", "Bo"], taught)
    phone = await Headless().open(library, route)
    await phone.tap(*taps.split())
    assert saved(phone) == ({"Our earlier rules": taught} if kept else {})
    await library.close()


@screens
async def test_a_deleted_set_is_on_offer_until_the_wizard_closes_and_does_not_come_back(tmp_path):
    async with at_home(tmp_path) as phone:
        save_rule_set(phone.device.library, "cabin", "Cabin", cabin := read_rules("low=7"))
        agreed = await open_wizard(phone, cabin, "Cabin")
        await phone.tap("set-menu-1", "delete-set", "confirm", "preset-classic", "given-rules", "next")
        await phone.tap("preset-classic", "next")
        assert (agreed, saved(phone)) == ([(cabin, None), (CLASSIC, None)], {})


@pytest.mark.parametrize(
    "detour",
    [
        "all-sets set-menu-1 edit-set card-9 power-again next next",
        "all-sets set-1 set-menu-1 delete-set confirm",
        "all-sets set-1 set-menu-1 delete-set confirm preset-classic",
    ],
)
@screens
async def test_unsaved_rules_outlive_a_change_to_another_set(tmp_path, detour):
    async with at_home(tmp_path) as phone:
        save_rule_set(phone.device.library, "cabin", "Cabin", read_rules("low=7"))
        await open_wizard(phone, taught := read_rules("skip=8"))
        await phone.tap(*detour.split(), "next")
        assert saved(phone)["Our earlier rules"] == taught


@screens
async def test_a_link_with_a_break_in_it_opens(tmp_path):
    link = write_link("", SPECIALS, "Hut").lstrip("#")
    phone = await Headless().open(await open_library(tmp_path), f"{link[:20]}.-{link[20:]}")
    assert "Hut" in phone.text("paste-read")
