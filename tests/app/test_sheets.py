"""Sheets as people keep them: each gives the right scores, a question, or its cause."""

import io
import re
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from companion.app.dates import read_date
from companion.app.importing.choices import MAX_ROUNDS, Choices, Question
from companion.app.importing.columns import lay_out
from companion.app.importing.grid import read_grid
from companion.app.importing.preview import preview_of
from companion.problems import Problem
from companion.scores.register import Register
from companion.wording.languages import LANGUAGES
from companion.wording.translator import translator
from tests.support.sheets import PLACES, ROUNDS, SESSIONS, TOTALS


def look(source, **answers):
    sheet = lay_out(read_grid(source, answers.get("worksheet")), {})
    return preview_of(sheet, Choices(answers), Register(), [], "2026-12-30")


def figures(source, **answers):
    """Each name's rounds played and lost."""
    return {line.name: (line.played, line.lost) for line in look(source, **answers).lines}


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", ";,\t|")
def test_a_row_a_session_has_blank_for_absent_and_leaves_out_titles_and_sums(encoding, separator):
    data = SESSIONS.replace(";", separator).replace("\n", "\r\n").encode(encoding)
    assert figures(data) == {"Ann": (21, 8), "Bo": (13, 6), "Åse": (21, 7)}
    sessions = look(data).plan.reading.sessions
    assert [(one.when, one.note) for one in sessions] == [
        ("2021-12-24", "Jul"),
        ("2022-01-02", ""),
        ("2022-01-09", ""),
    ]


def test_a_row_a_round_takes_a_blank_date_from_above_and_the_order_from_the_column():
    assert figures(ROUNDS) == {"Ann": (2, 1), "Bo": (3, 0), "Cy": (3, 2), "Di": (1, 0)}
    assert [one.when for one in look(ROUNDS).plan.reading.sessions] == ["2013-03-19", "2013-04-02"]


THREE_ROUNDS = {"Ann": (3, 1), "Bo": (3, 2), "Cy": (2, 0)}


@pytest.mark.parametrize(
    ("sheet", "answers"),
    [
        ("When;Who;Shithead\n2020/12/24;Ann Bo Cy;bo\n;Ann Bo Cy;BO\u200b\n;Bo Ann;Ann", {}),
        ('Date,Players,Loser\n24-12-2020 21:30,Ann; Bo; Cy,Bo\n,,Bo\n,"Ann and Bo",Ann', {}),
        ("Date,Player 1,Player 2,Player 3,Loser\n2020,Ann,Bo,Cy,Bo\n2020,Ann,Bo,Cy,Bo\n2020,Ann,Bo,,Ann", {}),
        ("Date,1st,2nd,3rd\n24 Dec 2020,Ann,Cy,Bo\n,Cy,Ann,Bo\n,Bo,Ann,", {}),
        (
            "Date,Ann,Day,Bo,Home,Cy,Note\n24.12.20,0,Thu,x,TRUE,0,Ha\n,0,Th,X,FALSE,0\n,x,Th,0,TRUE",
            {},
        ),
        ("Date,Ann,Bo,Cy\n24. des. 2020,W,L,x\n,x,L,W\n,L,W,-", {}),
        ("Date,Ann,Bo,Cy,Loser\n44189,x,x,x,Bo\n44189,x,x,x,Bo\n44189,x,x,,Ann", {}),
        ("Round,Ann,Bo,Cy\n1,1st,3rd,2nd\n2,2,3,1\n3,2,1,", {"cells": "places"}),
        ("Date,Ann,Bo,Cy\n1/2/2020,0,2.0,0\n3/2/2020,1,0,n/a\n,1,2,0", {"dates": "dmy"}),
        ("Name,24.12.2020,25.12.2020,Total\nAnn,0,1,1\nBo,2,0,2\nCy,0,,0", {}),
        ("Date,Name,Lost\n2020-12-24,Ann,0\n,Bo,2\n,Cy,0\n2020-12-25,Ann,1\n,Bo,0", {}),
        (
            "| Date | Ann | Bo | Cy |\n|---|---|---|---|\n| 2020-12-24 | 0 | 2 | 0 |\n| 2020-12-25 |1|0||",
            {},
        ),
        ("Year,Month,Day,Ann,Bo,Cy\n2020,12,24,0,2,0\n2020,12,25,1,0,", {}),
        ("Note,Ann,Bo,Cy,Date\nTotal rout,0,2,0,2020-12-24\n,1,0,,2020-12-25\n,1,2,0,Sum", {}),
        ("Ann,Bo,Cy,Loser\n1,1,1,Bo\n1,1,1,Bo\n1,1,0,Ann", {}),
        ("Ann,Bo,Cy,Loser\nTRUE,TRUE,TRUE,Bo\nTRUE,TRUE,TRUE,Bo\nTRUE,TRUE,FALSE,Ann", {}),
        ("Player,Games played,Times lost\nAnn,3,1\nBo,3,2\nCy,2,0", {}),
        ("Player,Total games,Shitheads,Loss %\nAnn,3,1,33%\nBo,3,2,67%\nCy,2,0,0%", {}),
        ("Year,Ann,Bo,Cy\n2019,0,2,0\n2020,1,0,", {}),
        ("Name,Games,Losses\nAnn,3,1\nBo,3,2\nCy,2,0\nTotal,8,3", {}),
        (
            workbook(
                Scores=[
                    ["Date", "Ann", "Bo", "Cy"],
                    [datetime(2020, 12, 24), 0, 2.0, 0],
                    ["25/12/2020", 1, 0],
                ]
            ),
            {},
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_other_shapes_of_the_same_three_rounds(sheet, answers):
    assert figures(sheet, **answers) == THREE_ROUNDS


def test_a_name_of_two_words_holds_together_where_only_spaces_part_the_players():
    assert figures("Players,Loser\nAnn Marie Bo,Ann Marie") == {"Ann Marie": (1, 1), "Bo": (1, 0)}


@pytest.mark.parametrize("written", ['"1,200"', "1 200", "1200.0", "1.200E+03", "１２００"])
def test_totals_are_not_held_to_99_and_may_be_written_in_any_way(written):
    assert figures(TOTALS.replace("1200", written)) == {"Ann": (1200, 310), "Bo": (950, 201)}


TWO_SHEETS = workbook(A=[["Name", "Lost"], ["Ann", 1], ["Bo", 2]], B=[["Name", "Lost"], ["Cy", 1], ["Di", 0]])


@pytest.mark.parametrize(
    ("sheet", "topic", "answer", "lost"),
    [
        (PLACES, "cells", "places", {"Ann": 1, "Bo": 1, "Cy": 1, "Di": 0}),
        (PLACES, "cells", "losses", {"Ann": 6, "Bo": 4, "Cy": 7, "Di": 5}),
        ("Wins,,\nDate,Ann,Bo\n2020-01-01,4,0", "cells", "wins", {"Ann": None, "Bo": None}),
        ("Name,Points\nAnn,4\nBo,2", "cells", "losses", {"Ann": 4, "Bo": 2}),
        ("Date,Ann,Bo\n10/8/2023,4,0", "dates", "mdy", {"Ann": 4, "Bo": 0}),
        ("Date,Loser\n2020-01-01,Ann\n2020-01-02,Bo", "players", "all", {"Ann": 1, "Bo": 1}),
        ("Date,Ann,Bo\n2020-01-01,x,\n,,x", "players", "day", {"Ann": 1, "Bo": 1}),
    ],
)
def test_what_could_mean_two_things_is_asked(sheet, topic, answer, lost):
    with pytest.raises(Question) as asked:
        look(sheet)
    assert asked.value.topic == topic
    assert {name: own[1] for name, own in figures(sheet, **{topic: answer}).items()} == lost


def test_a_workbook_with_two_sheets_of_scores_asks_which():
    with pytest.raises(Question) as asked:
        look(TWO_SHEETS)
    assert (asked.value.options, [*figures(TWO_SHEETS, worksheet="B")]) == (("A", "B"), ["Cy", "Di"])


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (SESSIONS.replace(";5;;3", ";5?;;3"), "Row 5: “5?” under “Ann” is not a plain whole number"),
        (SESSIONS.replace(";5;;3", ";-5;;3"), "Row 5: “-5” under “Ann”"),
        (SESSIONS.replace("02.01.2022", "30.02.2022"), "Row 5: “30.02.2022” is not a date"),
        (SESSIONS.replace("02.01.2022", "2 Jan"), "not a date with a year"),
        (SESSIONS.replace("02.01.2022", "01.13.2022"), "has its day first, and “01.13.2022” its month"),
        (SESSIONS.replace("02.01.2022", "02.01.2062"), "Row 5: The date must lie between"),
        (SESSIONS.replace("Bo", "ANN"), "Ann is there twice"),
        (ROUNDS.replace(",Cy,Di\n", ",Ann,Di\n"), "Row 4: Ann is not among the round’s players"),
        (TOTALS.replace("1200", "1.000"), "“1.000” under “Played”"),
        (TOTALS.replace("1200", "n/a"), "Row 2: The rounds that Ann played are missing"),
        (PLACES.replace("5 Jan 2020\t1", "Cabin\t1").replace("12 Jan", "Hut"), "“Cabin” is not a date"),
        (TOTALS.replace("1200", "12"), "more rounds than were played"),
        ("Fruit,Colour\nApple,Red", "No scores were found under “Fruit, Colour”"),
        ("Date,Ann,Bo\n" + "2020-01-01,99,99\n" * 600, "at most 100 000 rounds"),
        ("Players,Loser\n" + "A B,A\n" * (MAX_ROUNDS + 1), "at most 100 000 rounds"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x81", "not a table of scores"),
        (TWO_SHEETS[:-99], "not a workbook that can be read"),
        (b" \r\n", "is empty"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_sheet_says_where_and_why(sheet, cause):
    with pytest.raises(Problem, match=re.escape(cause)) as refused:
        look(sheet)
    assert [one for one in LANGUAGES if cause in translator(one).problem(refused.value)] == ["en"]


CELLS = st.sampled_from(
    [
        *("", "", "0", "1", "2", "3", "x", "L", "W", "Ann", "Bo", "Ann Bo", "Ann;Bo;Cy", "2020", "1/2/2020"),
        *("2020-12-24", "Date", "Name", "Lost", "Won", "Played", "Loser", "Winner", "Players", "Place"),
        *("Round", "Points", "1st", "2nd", "Sum", "TRUE", "\u200b", "9" * 50, '"', "Note", "Year", "Order"),
    ]
)


@settings(max_examples=1500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=5), min_size=2, max_size=5), st.integers(0, 5))
def test_any_table_gives_scores_or_a_clear_cause(rows, way):
    answers = {
        "cells": ("losses", "wins", "places")[way % 3],
        "players": ("all", "day")[way % 2],
        "dates": "dmy",
    }
    with suppress(Problem):
        assert look("\n".join(map(",".join, rows)), **answers).lines


@pytest.mark.parametrize(
    "typed",
    [
        "2025-12-24",
        "24.12.2025",
        "24/12/2025",
        "12/24/2025",
        "24 Dec 2025",
        "24. desember 2025",
        "24. 12. 25",
    ],
)
def test_a_typed_date_is_read_as_it_is_written(typed):
    assert read_date(typed) == "2025-12-24"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3/4/2026", "day or its month"),
        ("2026-02-30", "not a date"),
        ("", "not a date"),
        ("24 Dec", "not a date"),
    ],
)
def test_a_typed_date_in_doubt_is_refused(typed, cause):
    with pytest.raises(Problem, match=cause):
        read_date(typed)


def test_places_with_a_gap_are_refused_as_a_player_is_missing():
    with pytest.raises(Problem, match="Row 2: The places must run from 1 to 2"):
        look(PLACES.replace("\t1\t3\t2", "\t\t3\t2"), cells="places")
