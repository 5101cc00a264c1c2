"""Starting a session and keeping its score."""

from math import ceil

import pytest

from companion.app.session.starting import rematch, start_session
from companion.referee import PRESETS, Rules, read_rules
from companion.scores import Agreement, Result
from companion.views.screens.session.frame import GAP
from companion.views.screens.session.tiles import best_grid
from tests.support.evening import HOST, lose, open_library
from tests.support.headless import Headless, screens, words
from tests.support.seated import NAMES, at_table, guest, hats


@screens
async def test_typed_names_take_the_places_of_the_stand_ins(tmp_path):
    library = await open_library(tmp_path)
    phone = await Headless().open(library)
    await phone.tap("new-game")
    for name in ("Åse", " åSE", "Bo"):
        await phone.fill("name", name)
        await phone.tap("add-player")
        assert ("message" in phone.named()) == (name == " åSE")
    await phone.fill("name", "Typed but not added")
    await phone.tap("next", "next")
    assert [seat.name for seat in library.open_games()[0].standings.seats] == [
        "Åse",
        "Bo",
        "Typed but not added",
    ]


@screens
async def test_a_scores_only_round_is_two_taps_and_a_rematch_one(tmp_path):
    library = await open_library(tmp_path)
    start_session(library, "game", NAMES, PRESETS["classic"].changed(points_to_lose=2))
    phone = await Headless().open(library, "/session/game")
    await phone.tap("scores-only", "seat-2", "confirm")
    assert "One from losing" in phone.text("seat-2")
    await phone.tap("seat-2", "other-end", "seat-1", "confirm")
    assert phone.text("result") == "Bo lost the session"
    await phone.tap("rematch")
    assert phone.text("dealer") == "Bo deals next."
    await phone.tap("back", "history", "season")
    await phone.until("season-3")
    assert "Bo" in phone.text("season-3") and "100%" in phone.text("season-3")


async def on_the_scoreboard(folder, rules="classic", **options):
    """Ann has lost the first round."""
    library = await open_library(folder)
    game = start_session(library, "game", NAMES, read_rules(rules))
    lose(game, 0)
    return game, await Headless(**options).open(library, "/session/game")


@screens
async def test_a_tap_gives_the_hat_and_no_point_until_it_is_confirmed(tmp_path):
    game, phone = await on_the_scoreboard(tmp_path)
    assert hats(phone) == {1: "dunce"} and "confirm" not in phone.named()
    await phone.tap("next", "seat-2", "seat-3")
    phone = await phone.reloaded()
    assert (hats(phone), phone.text("confirm")) == ({3: "dunce"}, "Cy lost")
    assert len(phone.device.navigator.stack) == len(game.standings.rounds) == 1
    await phone.tap("other-end", "seat-1")
    assert hats(phone) == {1: "👑", 3: "dunce"}
    # Round 1 came from another device a moment ago, so it is asked about.
    await phone.tap("confirm", "confirm")
    ann, _, cy = game.standings.playing
    assert game.standings.rounds[-1].result == Result(loser=cy, winner=ann)
    assert (phone.text("seat-3"), phone.text("dealer")) == ("Cy, 1 point", "Cy deals next.")


@pytest.mark.parametrize("way", ["seat-2", "back", "undo", "U"])
@screens
async def test_the_hat_is_taken_off_again_and_the_round_before_stays(tmp_path, way):
    game, phone = await on_the_scoreboard(tmp_path)
    await phone.tap("seat-2")
    await (phone.press if way == "U" else phone.tap)(way)
    assert (hats(phone), len(game.standings.rounds)) == ({1: "dunce"}, 1)
    assert "confirm" not in phone.named()


@screens
async def test_a_doubled_tap_leaves_the_hat_on_and_a_doubled_undo_only_takes_it_off(tmp_path):
    game, phone = await on_the_scoreboard(tmp_path, web=False)
    await phone.double("seat-2")
    assert hats(phone) == {2: "dunce"}
    await phone.double("undo")
    assert (hats(phone), len(game.standings.rounds)) == ({1: "dunce"}, 1)


@screens
async def test_a_tapped_loser_is_not_taken_for_the_winner_when_the_scoring_changes(tmp_path):
    game, phone = await on_the_scoreboard(tmp_path)
    await phone.tap("seat-2")
    game.submit(HOST, Agreement(rules=read_rules("scoring=wins")))
    await phone.settle()
    assert "confirm" not in phone.named()
    await phone.tap("seat-3")
    assert (hats(phone), phone.text("confirm")) == ({3: "👑"}, "Cy won")


@pytest.mark.parametrize(("limit", "warned"), [(2, 1), (3, 0)])
@screens
async def test_one_from_losing_is_said_once(tmp_path, limit, warned):
    _, phone = await on_the_scoreboard(tmp_path, f"points_to_lose={limit}")
    assert " ".join(words(phone.page.views[0])).count("from losing") == warned


@pytest.mark.parametrize("way", [(), ("deal",), ("menu", "middle")])
@screens
async def test_next_week_whoever_is_absent_sits_out_with_a_tap(tmp_path, way):
    game, phone = await on_the_scoreboard(tmp_path, "points_to_lose=2")
    assert "who-is-here" not in phone.named()
    lose(game, 0)
    next_week = rematch(phone.device.library, game)
    route = f"/session/{next_week.session.id}"
    tall = await Headless().open(phone.device.library, route, (390, 664))
    for playing in (2, 3):
        await tall.tap(*(way if way == ("deal",) and playing == 2 else ()), "here-3")
        assert len(next_week.standings.playing) == playing
    phone = await Headless().open(phone.device.library, route, (360, 510))
    await phone.tap(*way, "who-is-here", "here-1")
    assert phone.named()["here-1"].label == "Ann is sitting out"
    await phone.tap("here-2")
    assert "message" in phone.named() and len(next_week.standings.playing) == 2
    await phone.tap("done")
    assert phone.text("dealer").startswith("Bo deals") and "confirm" not in phone.named()
    await phone.tap("who-is-here", "here-1")
    await phone.fill("name", "Di")
    await phone.tap("done")
    assert (len(next_week.standings.playing), phone.text("dealer")[:9]) == (4, "Ann deals")
    lose(next_week, 3)
    await phone.settle()
    assert "who-is-here" not in phone.named()


@screens
async def test_the_next_deal_offers_to_go_on_without_one_who_left(tmp_path):
    library, phone = await at_table(tmp_path)
    await phone.tap("key-9", "seat-1", "more", "leaves", "seat-2", "out", "next", "next")
    await phone.tap("who-is-here", "here-1", "done", "next")
    assert len(library.games["game"].table.holdings) == 2
    assert phone.text("turn") == "Bo"


@screens
async def test_typed_names_outlive_back_and_a_reload(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game")
    await phone.fill("name", "Åse")
    await phone.tap("add-player", "remove-3", "back", "new-game")
    await phone.fill("name", "Half a na")
    phone = await phone.reloaded()
    assert [phone.text(id) for id in phone.named() if id.startswith("player-")] == ["Åse", "Player 2"]
    await phone.tap("add-player")
    assert phone.text("player-2") == "Half a na"


@screens
async def test_a_player_is_moved_to_any_place_with_the_name_that_was_typed(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game", "player-3")
    await phone.fill("name", "Åse")
    await phone.tap("place-1", "player-2", "place-3")
    assert [phone.text(f"player-{number}") for number in (1, 2, 3)] == ["Åse", "Player 2", "Player 1"]


@screens
async def test_regulars_are_offered_before_a_guest_and_stand_ins_never(tmp_path):
    library = await open_library(tmp_path)
    for number, names in enumerate((["Ann", "Bo"], ["Ann", "Bo"], ["Guest", "Player 1"])):
        start_session(library, f"game{number}", names, Rules())
    phone = await Headless().open(library)
    await phone.tap("new-game", "remove-1", "remove-1")
    assert [phone.text(id) for id in phone.named() if id.startswith("known-")] == ["Bo", "Ann", "Guest"]


async def in_the_lineup(folder):
    """Ann has lost a round tonight, and played Dee on an earlier evening."""
    library = await open_library(folder)
    lose(start_session(library, "earlier", ["Ann", "Dee"], Rules(points_to_lose=1)), 0)
    lose(start_session(library, "game", NAMES, Rules()), 0)
    phone = await Headless().open(library, "/session/game")
    await phone.tap("menu", "lineup")
    return library, phone


async def retype(phone, seat, name):
    await phone.tap(f"player-{seat}", "rename")
    await phone.fill("name", name)
    await phone.tap("confirm")


def names_in(library, id):
    return list(library.register.names(library.games[id].standings.seats).values())


@screens
async def test_a_rename_changes_history_only_as_a_spelling(tmp_path):
    library, phone = await in_the_lineup(tmp_path)
    await retype(phone, 1, "Anne")
    assert names_in(library, "earlier") == ["Ann", "Dee"]
    await phone.tap("spelling")
    assert names_in(library, "earlier") == ["Anne", "Dee"]
    await retype(phone, 1, "Eva")
    await phone.tap("another-person", "confirm", "done")
    assert (names_in(library, "earlier"), names_in(library, "game")) == (
        ["Anne", "Dee"],
        ["Eva", "Bo", "Cy", "Anne"],
    )
    assert "0 points" in phone.text("seat-1") and "1 point" in phone.text("seat-4")


@screens
async def test_retyping_a_seat_to_a_known_player_offers_the_merge(tmp_path):
    library, phone = await in_the_lineup(tmp_path)
    await retype(phone, 2, "dee")
    assert "Merge them" in phone.text("spelling")
    await phone.tap("spelling", "confirm")
    await phone.finish()
    assert names_in(library, "game") == ["Ann", "Dee", "Cy"]


@screens
async def test_a_new_game_offers_the_last_sessions_final_lineup(tmp_path):
    _, phone = await in_the_lineup(tmp_path)
    await phone.fill("name", "Eva")
    await phone.tap(
        "add-player", "confirm", "player-1", "left", "confirm", "player-2", "sitting-out", "confirm"
    )
    await phone.tap("up-4", "done", "back", "new-game")
    assert [phone.text(id) for id in phone.named() if id.startswith("player-")] == ["Bo", "Eva", "Cy"]


@screens
async def test_every_phone_sees_who_deals_and_undoing_the_deal_keeps_it(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", NAMES, Rules())
    phone = await Headless().open(library, "/session/game")
    other = await guest(library, "take-seat-2")
    await other.tap("pass-deal")
    await phone.settle()
    assert phone.text("dealer") == "Ann deals"
    await phone.tap("next", "undo")
    assert phone.text("dealer") == "Ann deals"
    await phone.tap("draw-lots")
    await other.settle()
    drawn = NAMES[game.standings.playing.index(game.standings.chosen_dealer.dealer)]
    assert other.text("dealer") == f"{drawn} deals Picked at random."
    await phone.tap("scores-only", "seat-1", "confirm", "deal", "pass-deal")
    assert phone.text("dealer") == "Bo deals"


@screens
async def test_a_winner_who_is_unticked_has_not_won(tmp_path):
    library, phone = await at_table(tmp_path)
    await phone.tap("key-9", "seat-1", "out", "menu", "just-score")
    choices = [id for id in phone.named() if id.startswith(("seat-", "winner-"))]
    await phone.tap("seat-3")
    assert [id for id in phone.named() if id.startswith(("seat-", "winner-"))] == choices
    await phone.tap("winner-1", "confirm")
    assert library.games["game"].standings.rounds[0].result.winner is None


@pytest.mark.parametrize(
    ("width", "height", "most"),
    [(336, 360, 6), (820, 254, 6), (544, 234, 6), (744, 800, 11), (1000, 560, 11)],
)
def test_the_tiles_fill_their_room_and_keep_every_name_readable(width, height, most):
    names = ["Anne-Katrine Lindqvist", "Christopher", *(f"Player {number}" for number in range(9))]
    for players in range(2, most + 1):
        columns, shape = best_grid(names[:players], width, height)
        assert ceil(players / columns) * (shape.height + GAP) - GAP == pytest.approx(height)
        assert shape.points_size >= 36 and min(map(shape.name_size, names[:players])) >= 13
