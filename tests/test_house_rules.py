"""The wizard's real screens, tapped without a browser, and the words that describe the rules."""

import asyncio
import random
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import flet as ft
import pytest

from companion.app.access import OWNER
from companion.app.host import Host
from companion.app.library import Library
from companion.app.restore import make_backup, restore
from companion.app.rules_draft import RulesDraft
from companion.app.sessions import start_session
from companion.problems import Problem
from companion.referee import PRESETS, Play, Rules, RulesError, judge, new_table, read_cards, read_rules
from companion.referee.rules import POWERS
from companion.referee.rules_line import choices, value_text
from companion.referee.rulings import Detail, Reason, Refusal
from companion.storage.disk import LocalDisk
from companion.storage.store import Store
from companion.views.runtime.navigator import Navigator
from companion.views.screens.rule_sheet import RuleSheet
from companion.views.screens.wizard import Wizard
from companion.wording.clauses import agreement, clause, is_off
from companion.wording.examples import example
from companion.wording.options import answers
from companion.wording.relevance import matters
from companion.wording.shared_rules import read_shared, write_shared
from companion.wording.sheet import behind, rule_sheet
from companion.wording.translator import ENGLISH

CLASSIC, SPECIALS = PRESETS["classic"], PRESETS["specials"]
OPTIONS = list(Rules.model_fields)


def controls(control):
    yield control
    content = getattr(control, "content", None)
    for child in [*getattr(control, "controls", []), *([content] if isinstance(content, ft.Control) else [])]:
        yield from controls(child)


def words(control):
    return " ".join(one.value for one in controls(control) if isinstance(one, ft.Text))


class Tapper:
    """Stands in for a device: it draws the top screen and runs the handlers that it finds there."""

    t, width, text_scale, access, host = ENGLISH, 360, 1.0, OWNER, Host()

    def __init__(self, library, rules=CLASSIC, title=None, players=("Ann", "Bo", "Cy")):
        self.library, self.agreed = library, None
        self.navigator = Navigator(self, None)
        self.open = self.navigator.open
        self.open(Wizard(self, rules, title, players, lambda *agreed: setattr(self, "agreed", agreed)))

    def run(self, action):
        action()

    def say(self, message):
        self.message = message

    def nodes(self):
        drawn = controls(self.navigator.stack[-1].render())
        found = [one for one in drawn if isinstance(one, ft.Semantics) and one.identifier]
        nodes = {one.identifier: one for one in found}
        assert len(nodes) == len(found), "An identifier is used twice."
        return nodes

    def tap(self, *ids):
        for id in ids:
            self.nodes()[id].content.on_click(SimpleNamespace(page=SimpleNamespace(data=self)))
        return self

    def fill(self, id, text):
        self.nodes()[id].content.on_change(SimpleNamespace(control=SimpleNamespace(value=text)))
        return self

    def text(self, id):
        return words(self.nodes()[id])

    def save_as(self, name):
        return self.tap("save-set").fill("name", name).tap("confirm")

    def to_agreement(self):
        while "agreement" not in (nodes := self.nodes()):
            self.tap("customise" if "customise" in nodes else "next")
        return self

    def answer(self, option, value):
        """Go on to the page that asks about the option, and give the answer as a player would."""
        written = value_text(option, value)
        while f"example-{option}" not in (nodes := self.nodes()):
            assert "agreement" not in nodes, f"The wizard never asks about {option}."
            self.tap(next(id for id in ("customise", "more", "next") if id in nodes))
        if f"{option}-{written}" in nodes:
            return self.tap(f"{option}-{written}")
        return self.tap(f"{option}-other", f"pick-{written}")


def with_library(folder, story):
    async def run():
        library = await Library.open(Store(folder), LocalDisk())
        outcome = story(library)
        outcome = await outcome if asyncio.iscoroutine(outcome) else outcome
        await library.close()
        return outcome

    return asyncio.run(run())


@pytest.fixture
def wizard(tmp_path):
    """For stories that save nothing."""
    library = with_library(tmp_path, lambda library: library)
    return lambda *given, **named: Tapper(library, *given, **named)


def saved(library):
    return {one.name: one.rules for one in library.register.active_rule_sets.values()}


def sheet_text(rules):
    return " ".join(point.text for section in rule_sheet(ENGLISH, rules) for point in section.points)


def random_rules(count):
    chance = random.Random(4)
    for _ in range(count):
        values = {option: chance.choice(choices(option)) for option in OPTIONS}
        ranks = chance.sample(range(2, 15), len(POWERS))
        values |= {
            power: chance.choice([rank, rank, None]) for power, rank in zip(POWERS, ranks, strict=True)
        }
        yield Rules(**values | {"snap": values["snap"] and values["four_burns"]})


def other_values(option):
    """Every other value; of the ranks and the scores, a few."""
    values = [value for value in choices(option) if value != getattr(SPECIALS, option)]
    if option in POWERS:
        return [value for value in values if value in (None, 9, 13)]
    return [value for value in values if value in (None, 1, 10, 99)] if len(values) > 20 else values


@pytest.mark.parametrize("option", OPTIONS)
def test_every_option_is_asked_told_shared_and_restored(option, tmp_path):
    """The list comes from `Rules`, so a new option fails here until it has a question and its sentences."""
    wanted = {f"Set {value}": SPECIALS.changed(**{option: value}) for value in other_values(option)}
    assert wanted

    async def agree_and_save(library):
        for name, rules in wanted.items():
            value, said = getattr(rules, option), clause(ENGLISH, rules, option).text
            phone = Tapper(library, SPECIALS).answer(option, value).to_agreement()
            assert said in phone.text(f"changed-{option}")
            assert phone.save_as(name).tap("next").agreed == (rules, name)

            sheet = words(RuleSheet(phone, rules).render())
            assert (said in sheet) != is_off(rules, option)
            before = clause(ENGLISH, SPECIALS, option).text
            assert before not in sheet
            assert (before in sheet_text(SPECIALS)) != is_off(SPECIALS, option)

            shared = phone.tap("share-rules").text("shared-text")
            assert said in shared
            assert read_rules(shared.splitlines()[-1].removeprefix("rules:")) == rules
            assert read_shared(shared) == (rules, name)
        return await make_backup(library)

    async def restored(library):
        await restore(library, backup)
        return saved(library)

    backup = with_library(tmp_path / "old", agree_and_save)
    assert with_library(tmp_path / "old", saved) == wanted
    assert with_library(tmp_path / "new", restored) == wanted


def test_an_option_without_a_question_or_a_sentence_is_noticed(wizard):
    class WithANewOption(Rules):
        nines_dance: bool = True

    with pytest.raises(AssertionError, match="never asks about nines_dance"):
        wizard().answer("nines_dance", True)
    with pytest.raises(KeyError):
        clause(ENGLISH, WithANewOption(), "nines_dance")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_agreed_in_one_tap(wizard, preset):
    assert wizard(PRESETS[preset]).tap("next").agreed == (PRESETS[preset], None)
    assert wizard().tap(f"preset-{preset}", "next").agreed == (PRESETS[preset], None)


def test_rules_that_are_no_preset_stay_on_offer(wizard):
    odd = read_rules("classic, reverse=9")
    assert wizard(odd).tap("preset-specials", "given-rules", "next").agreed == (odd, None)


def test_combinations_are_asked_only_when_they_matter(wizard):
    combined = {"example-burn_on_low", "example-four_sees_through", "example-skip_stacks"}
    assert not combined & set(wizard().tap("customise", "next").nodes())
    assert combined <= set(wizard(SPECIALS).tap("customise", "next").nodes())
    assert combined & set(wizard().answer("jokers", "skip").nodes()) == combined - {"example-burn_on_low"}


def test_an_answer_that_stops_mattering_is_left_out_but_not_forgotten(wizard):
    phone = wizard().tap("customise", "special-low", "next", "burn_on_low-no", "back", "special-low")
    assert phone.to_agreement().tap("next").agreed == (CLASSIC, None)
    phone.tap("back", "back", "back", "special-low")
    assert phone.to_agreement().tap("next").agreed[0] == read_rules("low=7, burn_on_low=no")


@pytest.mark.parametrize(
    ("way", "outcome"),
    [
        ("way-swap", "specials, low=8, skip=7"),
        ("way-take_over", "specials, low=8, skip=off"),
        ("cancel", "specials"),
    ],
)
def test_two_powers_on_a_rank(wizard, way, outcome):
    phone = wizard(SPECIALS).answer("low", 8)
    assert "An 8 already has a power" in phone.text("why")
    assert phone.tap(way).to_agreement().tap("next").agreed[0] == read_rules(outcome)


def test_a_snap_needs_a_four_that_burns(wizard):
    phone = wizard().answer("four_burns", False).answer("snap", True).tap("way-both_on")
    assert phone.to_agreement().tap("next").agreed[0] == read_rules("snap=yes")
    phone.tap("back").answer("four_burns", False).tap("way-both_off")
    assert phone.to_agreement().tap("next").agreed[0] == read_rules("four_burns=no")


def test_too_few_cards_for_the_table(wizard):
    six = list("ABCDEF")
    assert "6 players" in wizard(players=six).answer("decks", 1).text("why")
    phone = wizard(read_rules("decks=1"), players=six).tap("next")
    assert phone.agreed is None
    assert phone.tap("way-more_decks").agreed == (CLASSIC, None)
    phone = (
        wizard(read_rules("decks=1, jokers=wild"), players=six).answer("jokers", None).tap("way-more_decks")
    )
    assert phone.to_agreement().tap("next").agreed == (CLASSIC, None)


@pytest.mark.parametrize(
    ("taps", "outcome"),
    [("keep-answers", "norwegian, low=7"), ("drop-answers", "norwegian"), ("back", "classic, low=7")],
)
def test_changing_the_preset_asks_about_the_answers(wizard, taps, outcome):
    phone = wizard().tap("customise", "special-low", "back")
    assert "with 1 change" in phone.text("preset-classic")
    assert phone.tap("preset-norwegian", taps, "next").agreed[0] == read_rules(outcome)


def test_leaving_the_wizard_asks_about_the_answers(wizard):
    phone = wizard().tap("customise", "special-low", "back", "back", "cancel", "next")
    assert phone.agreed[0] == read_rules("low=7")
    assert not wizard().navigator.stack[0].step_back()


def test_answers_can_be_carried_to_any_rules():
    for base, answered, other in zip(*[random_rules(300)] * 3, strict=True):
        draft = RulesDraft(base)
        for option, value in answered:
            if conflict := draft.answer(option, value):
                draft.resolve(conflict.ways_out[-1])
        carried = draft.carried_to(other)
        assert {option: getattr(carried, option) for option in draft.changes} == draft.changes


def test_a_set_is_edited_copied_renamed_and_deleted_without_touching_a_session(tmp_path):
    def story(library):
        Tapper(library).answer("low", 7).to_agreement().save_as("Cabin rules")
        cabin, edited = read_rules("low=7"), read_rules("low=7, skip=8")
        game = start_session(library, "s1", ["Ann", "Bo"], cabin, "Cabin rules")
        phone = Tapper(library, cabin, "Cabin rules")
        phone.tap("set-menu-1", "edit-set", "special-skip").to_agreement().tap("next")
        assert (phone.agreed, saved(library)) == (None, {"Cabin rules": edited})
        assert library.register.last.rules == edited

        phone.tap("set-menu-1", "copy-set", "confirm", "set-menu-2", "rename-set")
        with pytest.raises(Problem, match="already a rule set called"):
            phone.fill("name", "cabin RULES").tap("confirm")
        phone.fill("name", "Home {0}").tap("confirm", "set-menu-1", "delete-set", "confirm")
        assert saved(library) == {"Home {0}": edited}
        assert library.register.last.title is None
        assert phone.tap("next").agreed == (edited, "Home {0}")
        assert (game.standings.rules, game.standings.agreement.title) == (cabin, "Cabin rules")

    with_library(tmp_path, story)


def test_pasting(tmp_path):
    def story(library):
        odd = read_rules("norwegian, low=7")
        phone = Tapper(library).tap("paste-set").fill("pasted", "rules: classic, low=17").tap("confirm")
        assert "low cannot be “17”" in phone.text("paste-fault")
        phone.fill("pasted", write_shared(ENGLISH, odd, "Hytta")).tap("confirm")
        phone.tap("paste-set").fill("pasted", write_shared(ENGLISH, odd, "Hytta")).tap("confirm")
        assert phone.tap("next").agreed == (odd, "Hytta")
        phone.tap("paste-set").fill("pasted", write_shared(ENGLISH, SPECIALS, "Hytta")).tap("confirm")
        assert saved(library) == {"Hytta": odd, "Hytta 2": SPECIALS}

    with_library(tmp_path, story)


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " "),
        lambda text: "Try these rules: they are fun\n" + text + "\n\nSent from my phone",
        lambda text: "\n".join(f"> {line}" for line in text.replace(", low", ",\nlow").splitlines()),
    ],
)
def test_a_shared_set_survives_the_post(mangle):
    rules = read_rules("norwegian, low=7, jokers=give")
    assert read_shared(mangle(write_shared(ENGLISH, rules, "Our rules: 2"))) == (rules, "Our rules: 2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "Paste the rules"),
        ("Palace: Cabin\n• A 10 burns the pile.", "No line starts with"),
        ("Palace: Cabin rules: 2\n• A 10 burns the pile.", "No line starts with"),
        ("Palace: Cabin\nrules:", "cut short"),
        ("rules: swedish", "no preset called “swedish”"),
        ("rules: classic, low=10", "cannot be both"),
        ("classic, fly=yes", "no option called “fly”"),
        pytest.param("x" * 30_000, "too long", id="long"),
    ],
)
def test_a_bad_paste_says_what_is_wrong(text, cause):
    with pytest.raises(RulesError, match=cause):
        read_shared(text)


def test_every_example_changes_with_the_answer():
    for rules in [*PRESETS.values(), *random_rules(40)]:
        for option in (option for option in OPTIONS if matters(rules, option)):
            shown = []
            for value in answers(ENGLISH, rules, option):
                draft = RulesDraft(rules)
                if not draft.answer(option, value):
                    shown.append(example(ENGLISH, draft.rules, option))
            if option in ("jokers", "decks", "points_to_lose"):
                assert len({one.answer for one in shown}) > 1
            else:
                assert len({(one.laid, one.answer) for one in shown}) == len(shown) > 0, (option, rules)


@pytest.mark.parametrize(
    "change",
    [
        "sequences=3",
        "sequences=4",
        "chance=yes",
        "throw_in=yes",
        "snap=yes",
        "hand_with_face_up=yes",
        "jokers=wild",
    ],
)
def test_an_example_shows_the_move_that_a_rule_allows(change):
    option = change.partition("=")[0]
    assert example(ENGLISH, read_rules(change), option).allowed is True
    assert example(ENGLISH, CLASSIC, option).allowed is False


def test_any_rules_can_be_told_and_shared():
    for rules in random_rules(100):
        assert read_shared(write_shared(ENGLISH, rules)).rules == rules
        told = sheet_text(rules)
        assert "None" not in told
        assert "  " not in told
        for option in OPTIONS:
            assert (clause(ENGLISH, rules, option).text in told) != is_off(rules, option)


def test_the_sheet_is_silent_on_what_is_off():
    bare = sheet_text(read_rules("reset=off, burn=off, four_burns=no")).lower()
    for word in ("burn", "invisible", "skip", "chance", "throw", "a run", "four of", "a joker", "direction"):
        assert word not in bare


def test_only_differences_from_the_preset_are_marked():
    told = agreement(ENGLISH, read_rules("norwegian, chance=no, low=7"), "norwegian")
    assert [one.text for one in told if one.changed] == [
        "After a 7, the next play must be a 7 or lower.",
        "There is no chance card.",
    ]


@pytest.mark.parametrize(
    ("changes", "pile", "cards", "next_seat", "said"),
    [
        ("", "9 9 9", "3", 1, "Three 9s and a 3 are not four of a kind"),
        ("four_sees_through=yes", "9 9 9", "3", 1, "Three 9s and a 3 are not four of a kind"),
        ("", "8", "3", 1, "A 3 on an 8 skips nobody"),
        ("", "", "8", 0, "an 8 gives you another turn"),
        ("", "", "8 8", 1, "two 8s pass the turn on"),
        ("skip_stacks=no", "", "8 8", 0, "any number of 8s gives you another turn"),
    ],
)
def test_the_sheet_settles_arguments_as_the_referee_does(changes, pile, cards, next_seat, said):
    rules = read_rules(f"specials, {changes}")
    ruling = judge(new_table(rules, 2)._replace(pile=read_cards(pile)), Play(0, read_cards(cards)))
    assert (ruling.burn, ruling.table.next) == (None, next_seat)
    assert said in sheet_text(rules)


def test_every_refusal_has_its_rule():
    refusals = [Refusal(reason) for reason in get_args(Reason) if reason != "not_allowed"]
    refusals += [
        Refusal("not_held" if detail in ("none_left", "hand_known") else "not_allowed", detail)
        for detail in get_args(Detail)
    ]
    for refusal in refusals:
        assert behind(ENGLISH, SPECIALS, refusal)
    assert (
        behind(ENGLISH, SPECIALS, Refusal("too_high"))[0].text
        == "After a 7, the next play must be a 7 or lower."
    )
    assert behind(ENGLISH, CLASSIC, Refusal("not_allowed", "no_chance"))[0].text == "There is no chance card."


def test_the_manual_lists_every_option_with_its_presets():
    manual = (Path(__file__).parents[1] / "docs" / "rules.md").read_text(encoding="utf-8")
    for option in OPTIONS:
        row = next(line for line in manual.splitlines() if line.startswith(f"| `{option}` |"))
        cells = [cell.strip() for cell in row.split("|")[3:6]]
        assert [cell or cells[0] for cell in cells] == [
            value_text(option, getattr(rules, option)) for rules in PRESETS.values()
        ]
