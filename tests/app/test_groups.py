"""Groups keep to themselves, and one can be passed between phones."""

from companion.app.exporting import backup_file
from companion.app.groups import add_group, move_session, remove_group, rename_group
from companion.app.library.history import read_history
from companion.app.players import delete_player, hide_player, rename_player
from companion.app.rules.saved_sets import save_rule_set
from companion.app.session.starting import last_table, rematch, start_session, still_at_table
from companion.referee import Rules
from companion.scores import About, Agreement, Description
from tests.support.evening import HOST, files, in_loop, lose, make_backup, open_library
from tests.support.sheets import SESSIONS, import_sheet, losses, past_of, restore, season

CLUB, FAMILY = ["Ann", "Bo", "Cy"], ["Ann", "Mum", "Dad"]
SHORT = Rules(points_to_lose=2, low=7)


async def club(folder, editor="a"):
    library = await open_library(folder, editor)
    lose(game := start_session(library, "club", CLUB, SHORT), 1, 1)
    game.submit(HOST, Description(about=About(loser_title="The Idiot")))
    return library


async def group_file(library):
    return (await backup_file(library, library.groups.current))[0]


async def next_week(library):
    last, register = await last_table(library), library.register
    return (
        [*register.names(still_at_table(register, last)).values()],
        register.last.rules,
        last.about.loser_title,
    )


async def all_that_shows(library):
    stake = (await past_of(library)).stake_at_home()
    offered = [one.name for one in library.register.active_players.values() if not one.hidden]
    return await season(library), await next_week(library), stake, offered, library.open_games()


@in_loop
async def test_a_session_with_the_family_changes_nothing_in_the_club(tmp_path):
    library = await club(tmp_path)
    before = await all_that_shows(library)
    add_group(library, "Family")
    lose(game := start_session(library, "family", FAMILY, Rules()), 0)
    rename_player(library, library.register.find("Ann"), "Aunt Ann")
    assert await losses(library) == {"Aunt Ann": 1, "Mum": 0, "Dad": 0}
    library.show_group(library.groups.first)
    game.submit(HOST, Agreement(rules=Rules(low=9)))
    assert await library.close()
    assert await all_that_shows(await open_library(tmp_path, "b")) == before


@in_loop
async def test_a_session_in_the_wrong_group_is_moved_and_leaves_no_trace(tmp_path):
    rename_group(library := await club(tmp_path), "Club")
    before = await all_that_shows(library)
    add_group(library, "Family")
    lose(start_session(library, "first", FAMILY[:2], Rules(points_to_lose=1)), 0)
    library.show_group(library.groups.first)
    lose(game := start_session(library, "wrong", FAMILY, Rules(points_to_lose=1, low=9)), 0)
    await move_session(library, game, library.groups.find("Family"))
    assert await losses(library) == {"Ann": 2, "Mum": 0, "Dad": 0}
    assert (await next_week(library))[:2] == (FAMILY, game.standings.rules)
    library.show_group(library.groups.first)
    assert await all_that_shows(library) == before
    assert b"Mum" not in await group_file(library)
    await move_session(library, game, library.groups.first)
    assert await losses(library) == {"Ann": 1, "Bo": 2, "Cy": 0, "Mum": 0, "Dad": 0}


@in_loop
async def test_a_hidden_player_keeps_their_scores_and_comes_back_by_playing(tmp_path):
    library = await club(tmp_path)
    hide_player(library, library.register.find("Bo"), hidden=True)
    assert ((await next_week(library))[0], (await losses(library))["Bo"]) == (["Ann", "Cy"], 2)
    start_session(library, "again", CLUB, SHORT)
    assert (await next_week(library))[0] == CLUB


@in_loop
async def test_a_group_passed_between_two_phones_for_three_weeks_has_one_season(tmp_path):
    mine, friends = await club(tmp_path / "a"), await open_library(tmp_path / "b", "b")
    rename_group(mine, "Club")
    add_group(mine, "Family")
    lose(start_session(mine, "family", FAMILY, Rules()), 1)
    save_rule_set(mine, "secret", "Secret", Rules(low=9))
    mine.show_group(mine.groups.first)
    lose(start_session(friends, "own", ["Ann", "Zed"], Rules()), 0)
    here, away = mine, friends
    for week in range(3):
        data = await group_file(here)
        assert not any(word in data for word in (b"Family", b"Mum", b"Secret", b"Zed"))
        await restore(away, data)
        game = rematch(away, await away.find((await read_history(away))[0].id))
        game.submit(HOST, Agreement(rules=Rules(points_to_lose=2, hand=2 + week)))
        lose(game, week, week)
        here, away = away, here
    await restore(away, await group_file(here))
    assert await all_that_shows(mine) == await all_that_shows(friends)
    assert (await losses(mine), mine.register.last.rules.hand) == ({"Ann": 2, "Bo": 4, "Cy": 2}, 4)
    friends.show_group(friends.groups.first)
    assert await losses(friends) == {"Ann": 1, "Zed": 0}


@in_loop
async def test_a_backup_from_before_the_group_was_named_is_still_that_group(tmp_path):
    library, other = await club(tmp_path / "a"), await open_library(tmp_path / "b", "b")
    await restore(other, await make_backup(library))
    lose(start_session(other, "later", CLUB, SHORT), 0)
    rename_group(library, "Club")
    add_group(library, "Family")
    await restore(library, await make_backup(other))
    await restore(other, await make_backup(library))
    for phone in (library, other):
        phone.show_group(phone.groups.find("Club"))
        assert (len(phone.groups.registers), await losses(phone)) == (2, {"Ann": 1, "Bo": 2, "Cy": 0})


@in_loop
async def test_removing_the_first_group_gives_its_sessions_to_no_other(tmp_path):
    library = await club(tmp_path)
    for sheet in (SESSIONS, SESSIONS.replace(";5;;3", ";4;;3")):
        await import_sheet(library, sheet, overlap="replace")
    add_group(library, "Family")
    lose(start_session(library, "family", FAMILY, Rules()), 0)
    delete_player(library, library.register.find("Dad"))
    await remove_group(library, library.groups.first)
    assert await library.close()
    assert await losses(await open_library(tmp_path, "b")) == {"Ann": 1, "Mum": 0}
    assert not any(b"Bo" in data for data in files(tmp_path).values())
