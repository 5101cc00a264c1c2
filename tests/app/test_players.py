"""The remembered players."""

import pytest

from companion.app.players import merge_players, rename_player
from companion.app.session.starting import start_session
from companion.problems import Problem
from companion.referee import Rules
from companion.scores.register import Register
from tests.support.evening import in_loop, lose, open_library
from tests.support.headless import Headless, screens

SHORT = Rules(points_to_lose=1)


@in_loop
async def test_players_who_sat_at_one_table_cannot_be_merged(tmp_path):
    library = await open_library(tmp_path)
    lose(start_session(library, "one", ["Ida", "Jon"], SHORT), 0)
    start_session(library, "two", ["Idda", "Kai"], SHORT)
    ida, jon, idda, kai = map(library.register.find, ["Ida", "Jon", "Idda", "Kai"])
    for pair in ((ida, jon), (idda, kai)):
        with pytest.raises(Problem, match="two people"):
            await merge_players(library, *pair)
    await merge_players(library, idda, ida)
    assert (library.register.same_as(idda), library.register.find("Idda")) == (ida, None)


@in_loop
async def test_a_merge_follows_earlier_merges_and_never_makes_a_circle(tmp_path):
    library = await open_library(tmp_path)
    for number, name in enumerate(["Dann", "Dan", "Daniel"]):
        lose(start_session(library, f"s{number}", [name, f"Other {number}"], SHORT), 0)
    dann, dan, daniel, other = map(library.register.find, ["Dann", "Dan", "Daniel", "Other 0"])
    for pair in ((dann, dan), (dan, dann), (dann, daniel)):
        await merge_players(library, *pair)
    assert {library.register.same_as(one) for one in (dann, dan, daniel)} == {daniel}
    with pytest.raises(Problem, match="two people"):
        await merge_players(library, other, daniel)


async def retyping(tmp_path, name):
    """Dann is given another name on the Players screen."""
    library = await open_library(tmp_path)
    lose(start_session(library, "one", ["Dann", "Ida"], SHORT), 0)
    lose(start_session(library, "two", ["Dan", "Ida"], SHORT), 0)
    phone = await Headless().open(library, "/players")
    await phone.tap("player-2", "rename")
    await phone.fill("name", name)
    await phone.tap("confirm")
    return library, phone


def names(library):
    return sorted(player.name for player in library.register.active_players.values())


@pytest.mark.parametrize(
    ("answer", "left"), [("confirm", ["Dan", "Ida"]), ("cancel", ["Dan", "Dann", "Ida"])]
)
@screens
async def test_retyping_a_name_to_another_players_offers_the_merge(tmp_path, answer, left):
    library, phone = await retyping(tmp_path, " dan ")
    assert phone.text("merge-detail") == "All of Dann’s rounds become Dan’s. This cannot be undone."
    await phone.tap(answer)
    assert names(library) == left and "merge-detail" not in phone.named()


@screens
async def test_the_offer_says_when_the_two_have_played_each_other(tmp_path):
    _, phone = await retyping(tmp_path, "Ida")
    assert "two people" in phone.text("merge-detail") and "confirm" not in phone.buttons()


@pytest.mark.parametrize("name", ["DANN", "Daniel"])
@screens
async def test_any_other_spelling_is_a_plain_rename(tmp_path, name):
    library, phone = await retyping(tmp_path, name)
    assert names(library) == sorted(["Dan", "Ida", name]) and "name" not in phone.named()


def test_stored_values_beyond_the_range_are_brought_into_it():
    register = Register.model_validate(
        {"players": {"a": {"name": "Ida", "colour": 12, "changed_at": 10**10}}}
    )
    changed = register.with_player_changed("a", 0, name="Idun")
    assert Register.model_validate_json(changed.model_dump_json()) == changed
    assert (changed.players["a"].colour, changed.players["a"].changed_at) == (1, 10**10 - 1)


@in_loop
async def test_a_seat_that_the_register_has_lost_can_be_merged(tmp_path):
    library = await open_library(tmp_path)
    lose(start_session(library, "one", ["Dann", "Ida"], SHORT), 0)
    dann = library.register.find("Dann")
    library.set_register(Register().with_new_player("dan", "Dan", 0))
    await merge_players(library, dann, "dan")
    assert library.register.same_as(dann) == "dan" and names(library) == ["Dan"]


@in_loop
async def test_a_seat_that_the_register_has_lost_can_be_renamed(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "one", ["Dann", "Ida"], SHORT)
    library.set_register(Register())
    rename_player(library, game.standings.playing[0], "Dan")
    assert [*library.register.names(game.standings.seats).values()] == ["Dan", "Ida"]


def test_a_rule_set_that_is_stored_under_an_invisible_name_can_be_deleted():
    name = "\N{ZERO WIDTH SPACE}"
    register = Register.model_validate({"rule_sets": {"a": {"name": name, "rules": "classic"}}})
    assert not register.with_rule_set("a", name, Rules(), 1, deleted=True).active_rule_sets
    with pytest.raises(Problem):
        Register().with_rule_set("b", name, Rules(), 1)
