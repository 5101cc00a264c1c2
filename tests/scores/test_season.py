"""The season's figures, against those worked out in three_evenings.py."""

from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from random import Random

import pytest

from companion.app.players import delete_player, merge_players, seat_for
from companion.app.season import Past
from companion.app.session.past_sessions import PastResult, enter_past_session
from companion.scores import Amendment, Ending, Result, Seating
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.season import latest_finished, race, standouts
from companion.scores.stakes import stakes
from companion.wording.season import figure_of, figure_words, table_basis
from companion.wording.translator import ENGLISH, translator
from tests.support.evening import HOST, in_loop, lose, open_library
from tests.support.sheets import import_sheet
from tests.support.three_evenings import TODAY, play, score, set_clock, three_evenings


async def read(library):
    past = Past(library)
    await past.read()
    return past


def places(past, period=ALL_TIME):
    return [(line.rank, line.name, round(100 * line.figure)) for line in past.table(period)]


def line_of(past, name):
    return next(line for line in past.table(ALL_TIME) if line.name == name)


def record(library, past, name):
    rivalries = past.career(library.register.find(name), ALL_TIME).rivalries
    return {library.register.players[one.other].name: one[2:] for one in rivalries}


@in_loop
async def test_the_table_for_each_period(tmp_path):
    past = await read(await three_evenings(tmp_path))
    # Ten losses in 31 seats. Jon lost 1 where 2.5 is fair: 0.4 times 10/31.
    assert places(past) == [(1, "Jon", 13), (2, "Ida", 28), (3, "Liv", 32), (4, "Kai", 65)]
    assert places(past, Period("2026", "2026")) == [
        (1, "Jon", 0),
        (2, "Ida", 14),
        (3, "Liv", 28),
        (4, "Kai", 56),
    ]
    assert places(past, Period("2026-12", "2026-12")) == [(1, "Ida", 0), (2, "Kai", 33), (3, "Liv", 67)]
    ida = line_of(past, "Ida")
    figures = ida.figures
    assert (figures.played, figures.won, figures.lost, figures.sessions_lost, ida.sessions) == (
        10,
        3,
        3,
        1,
        3,
    )


@in_loop
async def test_the_chart_adds_up_to_the_table_in_any_number_of_stages(tmp_path):
    library = await three_evenings(tmp_path)
    past, ida = await read(library), library.register.find("Ida")
    assert [(one.when[:7], one.figures[ida] * 31 / 10) for one in past.race(ALL_TIME)] == [
        ("2025-12", Fraction(4, 3)),
        ("2026-03", Fraction(6, 5)),
        ("2026-12", Fraction(6, 7)),
    ]
    first, last = race(past.sessions(), past.table(ALL_TIME), 2)
    assert first.when < last.when and last.figures == {
        line.player: line.figure for line in past.table(ALL_TIME)
    }


@in_loop
async def test_form_streaks_and_the_record_against_each_other(tmp_path):
    library = await three_evenings(tmp_path)
    past = await read(library)
    assert past.career(library.register.find("Kai"), ALL_TIME).form == [
        "lost",
        "lost",
        "neither",
        "lost",
        "lost",
        "neither",
        "won",
    ]
    kai, liv, jon = (past.career(library.register.find(name), ALL_TIME) for name in ("Kai", "Liv", "Jon"))
    assert (kai.losing, kai.winning, kai.unbeaten) == ((0, 2), (1, 1), (2, 2))
    assert (liv.losing, liv.winning, liv.unbeaten) == ((2, 2), (0, 1), (0, 5))
    assert jon.winning == (0, 3), "a streak runs on into the next session"
    assert record(library, past, "Ida") == {"Jon": (7, 3, 1), "Kai": (7, 1, 4), "Liv": (7, 1, 2)}
    assert [one.id for one in jon.appearances] == ["march", "eve"]


@in_loop
async def test_neither_a_small_table_nor_one_unlucky_round_makes_the_worst(tmp_path):
    library = await open_library(tmp_path)
    play(library, "pair", TODAY, "Ada Bo", "Ada, Bo, Ada, Bo")
    play(library, "five", TODAY, "Cy Di Ed Flo Gus", "Cy, Di, Cy, Ed, Flo")
    play(library, "more", TODAY, "Di Ed Flo", "Di, Ed, Flo")
    play(library, "once", TODAY, "Guest Di Ed", "Guest")
    past = await read(library)
    figures = [line_of(past, name).figures for name in ("Guest", "Ada", "Cy")]
    assert [one.lost / one.played for one in figures] == [1, 0.5, 0.4]
    assert [line.name for line in standouts(past.table(ALL_TIME))] == ["Cy"]
    assert (line_of(past, "Guest").rank, line_of(past, "Cy").figure) == (0, 2 * line_of(past, "Ada").figure)


@in_loop
async def test_nobody_is_worst_when_all_have_lost_their_share(tmp_path):
    library = await open_library(tmp_path)
    play(library, "even", TODAY, "Ida Jon Kai", "Ida, Jon, Kai")
    play(library, "unplayed", TODAY, "Ida Liv", "")
    past = await read(library)
    assert places(past) == [(1, "Ida", 33), (1, "Jon", 33), (1, "Kai", 33)]
    assert not standouts(past.table(ALL_TIME)) and line_of(past, "Ida").sessions == 1


@in_loop
async def test_a_merged_player_with_two_seats_in_one_session_is_one_person(tmp_path):
    library = await open_library(tmp_path)
    game = play(library, "one", TODAY, "Dann Ida Jon", "Dann, Dann")
    dann, *others = game.standings.seats
    game.submit(
        HOST, Seating(seats=(dann.model_copy(update={"status": "left"}), *others, seat_for(library, "Dan")))
    )
    score(library, game, "Dan, Ida Dan, Ida")
    game.submit(HOST, Ending())
    await library.close()
    library = await open_library(tmp_path, "b")
    past, find = await read(library), library.register.find
    assert past.timeline().reign is None, "Dann and Ida have two points each"

    await merge_players(library, find("Dann"), find("Dan"))
    assert [line.name for line in past.table(ALL_TIME)] == ["Jon", "Ida", "Dan"]
    dan = line_of(past, "Dan")
    assert (dan.figures.played, dan.figures.lost, dan.figures.sessions_lost, dan.sessions) == (5, 3, 1, 1)
    assert past.career(find("Dan"), ALL_TIME).losing.longest == 3
    assert record(library, past, "Ida") == {"Dan": (5, 2, 3), "Jon": (5, 2, 0)}
    assert past.timeline().reign.player == find("Dan")


@in_loop
async def test_what_two_copies_of_a_session_share_counts_once(tmp_path):
    library = await open_library(tmp_path)
    game = play(library, "one", TODAY, "Ida Jon Kai", "Ida", 2)
    copy = library.add(replace(game.session, id="two"))
    score(library, game, "Ida")
    score(library, copy, "Jon, Ida")
    past = await read(library)
    ida = line_of(past, "Ida")
    assert (ida.figures.played, ida.share.fair, ida.sessions, ida.figures.sessions_lost) == (
        4,
        Fraction(4, 3),
        1,
        1,
    )
    assert len(past.career(ida.player, ALL_TIME).form) == 4 and record(library, past, "Ida")["Jon"] == (
        4,
        3,
        1,
    )
    assert past.timeline().reign.sessions == 1


@in_loop
async def test_an_evening_without_the_app_counts_but_has_no_order_of_rounds(tmp_path):
    library = await three_evenings(tmp_path)
    await enter_past_session(library, PastResult("2026-12-20", {"Liv": 0, "Jon": 4}))
    await enter_past_session(library, PastResult("2026-12-21", {"Jon": 0, "Mo": 0}, decider="Jon"))
    past = await read(library)
    assert [line.name for line in standouts(past.table(Period("2026-12", "2026-12")))] == ["Jon"]
    jon = line_of(past, "Jon")
    assert (jon.figures.lost, jon.sessions, jon.figures.sessions_lost) == (5, 4, 2)
    assert past.career(jon.player, ALL_TIME).rounds_in_order == 7
    assert past.career(library.register.find("Liv"), ALL_TIME).losing == (None, 2)
    assert (line_of(past, "Mo").sessions, line_of(past, "Mo").rank) == (1, 0)
    assert past.timeline().reign[:2] == (jon.player, 2)


@in_loop
async def test_evenings_with_a_loser_and_no_points_each_count(tmp_path):
    library = await three_evenings(tmp_path)
    for day in (20, 21):
        await enter_past_session(library, PastResult(f"2026-12-{day}", {"Jon": 0, "Mo": 0}, decider="Jon"))
    past = await read(library)
    assert line_of(past, "Jon").figures.sessions_lost == 2


@in_loop
async def test_a_reign_outlasts_open_sessions_and_those_with_no_loser(tmp_path):
    library = await three_evenings(tmp_path)
    play(library, "drawn", "2026-12-10 20:00", "Ida Jon", "Ida").submit(HOST, Ending(no_loser=True))
    play(library, "empty", "2026-12-11 20:00", "Ida Jon", "").submit(HOST, Ending(no_loser=True))
    play(library, "open", "2026-12-12 20:00", "Ida Jon", "Jon")
    past = await read(library)
    assert latest_finished(past.sessions()).id == "drawn"
    assert past.timeline().reign[:2] == (library.register.find("Liv"), 1)


@in_loop
async def test_a_deleted_player_leaves_the_table_and_changes_nobodys_share(tmp_path):
    library = await three_evenings(tmp_path)
    past = await read(library)
    delete_player(library, library.register.find("Liv"))
    assert places(past) == [(1, "Jon", 13), (2, "Ida", 28), (3, "Kai", 65)]
    assert past.timeline().reign.latest.id == "march"


@pytest.mark.parametrize("seed", range(3))
@in_loop
async def test_the_table_adds_up_whoever_sits_out(tmp_path, seed):
    rng, library = Random(seed), await open_library(tmp_path)
    for number in range(6):
        names = rng.sample("ABCDEFGHIJK", rng.randint(3, 11))
        game = play(library, f"s{number}", TODAY, " ".join(names), "", None)
        for _ in range(8):
            seats, away = game.standings.seats, rng.randrange(len(names))
            statuses = ["sitting_out" if place == away else "playing" for place in range(len(names))]
            seats = [
                seat.model_copy(update={"status": one}) for seat, one in zip(seats, statuses, strict=True)
            ]
            game.submit(HOST, Seating(seats=tuple(seats)))
            lose(game, rng.choice([place for place in range(len(names)) if place != away]))
        first, second = game.standings.rounds[:2]
        game.submit(HOST, Amendment(round=first.id, result=None))
        game.submit(HOST, Amendment(round=second.id, result=Result(loser=second.players[0])))
    past = await read(library)
    lines = past.table(ALL_TIME)
    assert (
        sum(line.share.fair for line in lines) == 6 * 7 and sum(line.figures.lost for line in lines) == 6 * 7
    )
    for line in lines:
        for other, (rounds, lost, other_lost) in record(library, past, line.name).items():
            assert record(library, past, other)[line.name] == (rounds, other_lost, lost)


@pytest.mark.parametrize(
    ("way", "figure", "english", "norwegian"),
    [("losses", "1/8", "13%", "13 %"), ("wins", "1", "100%", "100 %"), ("places", "9/4", "2.3", "2,3")],
)
def test_a_figure_is_rounded_as_people_do(way, figure, english, norwegian):
    said = (figure_words(t, way, Fraction(figure)) for t in (ENGLISH, translator("nb")))
    assert [" ".join(one.split()) for one in said] == [english, norwegian]


@in_loop
async def test_a_guest_who_won_his_only_round_has_no_place_even_where_few_places_are_known(tmp_path):
    library = await open_library(tmp_path)
    play(library, "plain", TODAY, "Ida Jon Kai", "Ida, Jon, Kai, " * 7 + "Ida", None)
    play(library, "placed", TODAY, "Ida Jon Kai", "Ida Jon")
    play(library, "guest", TODAY, "Guest Jon Kai", "Kai Guest")
    lines = (await read(library)).table(ALL_TIME, "places")
    assert [(one.rank, one.name) for one in lines] == [(1, "Jon"), (2, "Kai"), (3, "Ida"), (0, "Guest")]
    assert table_basis(ENGLISH, lines) == "Known for 2 of 24 rounds"


async def weekly(folder, losers):
    """Each of these loses a session of one round, a week apart from 2 October 2026."""
    library = await open_library(folder)
    for week, loser in enumerate(losers.split()):
        play(library, f"s{week}", f"{date(2026, 10, 2) + timedelta(7 * week)} 20:00", "Ida Jon Kai", loser, 1)
    return library


async def all_stakes(library):
    past = await read(library)
    found = stakes(past.timeline(), "losses", library.register.last.players, past.today)
    return [past.stake_words(ENGLISH, one) for one in found]


@in_loop
async def test_the_stakes_of_a_table_that_has_played_for_a_while(tmp_path):
    library = await weekly(tmp_path, "Kai Jon Jon Ida Jon Ida Ida")
    runs = [
        "Losing again gives Ida a record 3 sessions in a row.",
        "Ida has lost 2 sessions in a row.",
        "Kai has not lost a session since 2 October 2026.",
    ]
    assert await all_stakes(library) == ["Losing the next round makes Ida the worst of 2026.", *runs]
    set_clock(library, "2027-01-01 20:00")
    assert await all_stakes(library) == [*runs, "No rounds yet in 2027: everyone starts level."]


@pytest.mark.parametrize(
    ("sheet", "still_said"),
    [
        ("Name,Played,Lost\nIda,3,1\nJon,3,1\nKai,3,1", ["in a row.", "October 2026."]),
        ("Date,Ida,Jon,Kai\nOctober 2026,0,0,1", ["in a row."]),
        ("Date,Ida,Jon,Kai\nNovember 2026,0,0,1", []),
    ],
)
@in_loop
async def test_no_run_or_record_is_claimed_over_scores_whose_day_is_not_known(tmp_path, sheet, still_said):
    library = await weekly(tmp_path, "Kai Jon Jon Ida Jon Ida Ida")
    await import_sheet(library, sheet, overlap="add")
    said = [one for one in await all_stakes(library) if "worst" not in one]
    assert len(said) == len(still_said) and all(map(str.endswith, said, still_said))
    assert not any("record" in one for one in said)


@in_loop
async def test_a_first_session_and_an_old_one_have_no_stakes(tmp_path):
    library = await open_library(tmp_path)
    play(library, "first", "2026-12-01 20:00", "Ida Jon Kai", "Ida, Jon, Jon" + ", Ida, Jon" * 6, 8)
    assert (await read(library)).stake("first") is None
    play(library, "second", TODAY, "Ida Jon Kai", "")
    past = await read(library)
    assert past.stake("second") and not past.stake("first")


@in_loop
async def test_a_second_lost_session_in_a_row_is_told_when_it_is_one_round_away(tmp_path):
    library = await weekly(tmp_path, "Ida")
    game, said = play(library, "now", TODAY, "Ida Jon Kai", "", 3), []
    for _ in range(3):
        score(library, game, "Ida")
        past = await read(library)
        stake = past.stake("now")
        said.append(past.stake_words(ENGLISH, stake) if stake else "")
    assert "in a row" not in said[0] and said[1:] == [
        "One more loss, and Ida has lost 2 sessions in a row.",
        "Ida has lost 2 sessions in a row.",
    ]


@in_loop
async def test_a_table_in_which_places_would_look_level_gets_a_digit_and_a_guest_the_plain_figure(tmp_path):
    library = await open_library(tmp_path)
    await import_sheet(library, "Date,Ida,Jon,Kai,Liv,Guest\n2021-01-01,99,98,50,53,\n2021-01-02,,,1,1,0")
    await import_sheet(library, "Date,Kai,Guest\n2021-01-03,0,2")
    shown = [(one.name, figure_of(ENGLISH, one)) for one in (await read(library)).table(ALL_TIME)]
    assert shown == [
        ("Kai", "16.7%"),
        ("Liv", "17.9%"),
        ("Jon", "32.8%"),
        ("Ida", "33.2%"),
        ("Guest", "50.0%"),
    ]


@in_loop
async def test_a_title_on_a_few_rounds_is_not_brought_up(tmp_path):
    assert not any("worst" in one for one in await all_stakes(await weekly(tmp_path, "Kai Jon Jon")))


@in_loop
async def test_two_who_met_and_were_merged_on_another_phone_count_as_one_person(tmp_path):
    library = await open_library(tmp_path)
    play(library, "one", TODAY, "Ida Idda Kai", "Ida, Idda, Kai", 5)
    register = library.register
    library.set_register(register.with_merge(register.find("Idda"), register.find("Ida"), 1))
    rows = (await read(library)).table(ALL_TIME)
    assert {row.name: (row.figures.lost, row.sessions) for row in rows} == {"Ida": (2, 1), "Kai": (1, 1)}
