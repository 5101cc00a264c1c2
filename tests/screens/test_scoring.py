"""Keeping score by losses, wins and places, on the real screens."""

import re

from companion.app.session.commands import ScoreRound
from companion.app.session.starting import start_session
from companion.referee import read_cards, read_rules
from companion.scores import About, Description
from tests.support.evening import HOST, lose, open_library
from tests.support.headless import Headless, screens, words
from tests.support.invited import Invited

NAMES = ["Ann", "Bo", "Cy", "Di"]


async def keeping_score(folder, rules, host=False):
    library = await open_library(folder)
    game, server = start_session(library, "game", NAMES, read_rules(rules)), Invited(library)
    phone = await Headless().open(library, "/session/game", host=server.host)
    return (game, phone, server) if host else (game, phone)


def shown(phone):
    return " ".join(words(phone.page.views[0]))


@screens
async def test_a_session_by_wins_has_a_champion_and_speaks_of_no_loser(tmp_path):
    game, phone = await keeping_score(tmp_path, "scoring=wins, points_to_lose=2")
    await phone.tap("scores-only", "seat-2", "confirm")
    assert (phone.text("result"), phone.text("seat-2")) == (
        "Bo won round 1",
        "Bo, 1 win, One from winning!",
    )
    await phone.tap("seat-2", "confirm")
    assert (phone.text("result"), phone.text("loser-title")) == ("Bo won the session", "The Champion")
    assert (game.standings.loser, re.search("(?i)los[et]", shown(phone))) == (None, None)
    await phone.tap("back")
    await phone.until("last-evening")
    assert phone.text("last-evening").startswith("Bo won the last session")
    await phone.tap("history")
    await phone.until("session-1")
    assert "Bo won the session" in phone.text("session-1") and "Bo: 2 wins" in phone.text("session-1")
    await phone.tap("season")
    assert phone.text("ranked-by") == "Rounds won"
    await phone.tap("ranked-by", "way-losses")
    assert phone.text("season-1").startswith("–. ")


@screens
async def test_places_are_tapped_as_people_go_out_and_outlast_a_reload(tmp_path):
    game, phone = await keeping_score(tmp_path, "scoring=places, points_to_lose=20")
    await phone.tap("scores-only", "seat-3", "seat-2", "undo", "seat-1")
    phone = await phone.reloaded()
    assert [phone.text(f"seat-{seat}").partition("points, ")[2] for seat in (3, 1, 2)] == [
        "Out, no. 1",
        "Out, no. 2",
        "",
    ]
    await phone.tap("seat-4", "confirm")
    assert list(game.standings.points.values()) == [1, 3, 0, 2]
    assert phone.text("result") == "Bo lost round 1"
    await phone.tap("round-1", "amend", "seat-3", "seat-2", "confirm")
    assert list(game.standings.points.values()) == [0, 2, 3, 1]


@screens
async def test_a_change_of_scoring_asks_first_and_says_what_it_comes_to(tmp_path):
    game, phone = await keeping_score(tmp_path, "classic")
    lose(game, 0)
    game.submit(HOST, ScoreRound(game.standings.playing[0], game.standings.playing[1]))
    await phone.settle()
    await phone.tap("menu", "change-rules", "more-rules", "row-scoring", "scoring-wins", "done", "next")
    assert "scored again: Bo 1, Ann 0" in shown(phone) and "The result of 1 round is incomplete" in shown(
        phone
    )
    assert game.standings.scoring.way == "losses"
    await phone.tap("confirm")
    assert list(game.standings.points.values()) == [0, 1, 0, 0]


@screens
async def test_the_main_button_offers_what_was_used_last_and_the_rest_is_one_tap_away(tmp_path):
    game, phone = await keeping_score(tmp_path, "classic")
    await phone.tap("scores-only", "seat-1", "confirm")
    assert phone.text("next") == "Who lost round 2?"
    await phone.tap("quick-ruling", "back", "deal", "join-round")
    assert phone.text("turn") == "Top card?"
    await phone.tap("key-9", "seat-3")
    assert (game.table.pile, game.table.next, game.table.counting) == (read_cards("9"), 2, False)
    await phone.tap("menu", "just-score", "seat-2", "confirm", "seat-1", "undo")
    assert phone.text("next") == "Deal round 3" and "deal" not in phone.named()
    await phone.tap("next", "scores-only", "next", "seat-4", "confirm")
    assert phone.text("result") == "Di lost round 3"


@screens
async def test_titles_are_worn_at_the_table_into_the_rematch_and_the_forfeit_shows_when_due(tmp_path):
    _, phone = await keeping_score(tmp_path, "points_to_lose=2")
    await phone.tap("menu", "progress", "choose-title")
    for field, text in (
        ("first-title", "President"),
        ("own-title", "Peasant"),
        ("forfeit-text", "makes the tea"),
    ):
        await phone.fill(field, text)
    await phone.tap("confirm", "back", "scores-only", "seat-1", "other-end", "seat-3", "confirm")
    assert "Peasant" in phone.text("seat-1") and "forfeit" not in phone.named()
    await phone.tap("seat-1", "confirm")
    assert phone.text("forfeit") == "Ann makes the tea"
    await phone.tap("rematch")
    await phone.finish()
    await phone.tap("deal", "next")
    assert phone.text("seat-1").startswith("Ann, Peasant") and phone.text("seat-3").startswith(
        "Cy, President"
    )


@screens
async def test_a_score_and_the_end_are_said_aloud_without_emoji(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", ["Ann 🦊", "Bo"], read_rules("points_to_lose=2"))
    game.submit(HOST, Description(about=About(forfeit="makes the tea")))
    phone = await Headless().open(library, "/session/game")
    phone.device.change_settings(speech="events")
    await phone.tap("scores-only", "seat-1", "confirm", "seat-1", "confirm")
    assert [said["text"] for job, said in phone.requests if job == "speak"] == [
        "Ann lost round 1. One from losing: Ann.",
        "Ann lost round 2. Ann lost the session. Ann makes the tea.",
    ]


@screens
async def test_a_session_has_one_rematch_and_its_guests_keep_their_seats_both_ways(tmp_path):
    game, host, server = await keeping_score(tmp_path, "points_to_lose=1", host=True)
    bo = await server.guest("take-seat-2")
    server.keys.withdraw("game")
    bo = await server.guest(stored=bo.stored)
    lose(game, 0)
    await host.settle()
    for _ in range(2):
        await host.tap("rematch")
        await host.finish()
        (rematch,) = server.library.open_games()
        assert host.device.navigator.route == f"/session/{rematch.session.id}"
        await host.browse("/session/game")
    await bo.settle()
    assert bo.device.settings.seat == (rematch.session.id, rematch.standings.playing[1])

    await host.tap("rematch")
    await host.finish()
    await host.tap("menu", "delete-session", "confirm")
    await host.finish()
    await bo.settle()
    assert (bo.text("result"), bo.device.settings.seat[0]) == ("Ann lost the session", "game")
