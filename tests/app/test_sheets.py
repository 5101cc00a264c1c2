"""Sheets as people keep them: each gives the right scores, a question, or its cause."""

import io
import zipfile
from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.utils.datetime import MAC_EPOCH

from companion.app.dates import read_date
from companion.app.importing.grid import MAX_ROUNDS
from companion.app.importing.questions import ImportQuestion
from companion.problems import Problem
from companion.wording.translator import LANGUAGES, translator
from tests.support import sheets
from tests.support.sheets import PLACES, ROUNDS, SESSIONS, TOTALS, read


def figures(source, said=None, **answers):
    """Each name's rounds played and lost."""
    return {name: own[:2] for name, own in sheets.figures(source, said, **answers).items()}


def lost(source, said=None, **answers):
    return {name: own[1] for name, own in figures(source, said, **answers).items()}


def workbook(**worksheets):
    book, file = Workbook(), io.BytesIO()
    for name, rows in worksheets.items():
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
    sessions = read(data).sessions
    assert [(one.when, one.note) for one in sessions] == [
        ("2021-12-24", "Jul"),
        ("2022-01-02", ""),
        ("2022-01-09", ""),
    ]


def test_a_row_a_round_takes_a_blank_date_from_above_and_the_order_from_the_column():
    assert figures(ROUNDS) == {"Ann": (2, 1), "Bo": (3, 0), "Cy": (3, 2), "Di": (1, 0)}
    assert [one.when for one in read(ROUNDS).sessions] == ["2013-03-19", "2013-04-02"]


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
        ("Round,Name,Lost\n1,Ann,\n1,Bo,x\n1,Cy,\n2,Ann.,\n2,Bo,x\n2,Cy,\n3,Ann,x\n3,Bo,", {}),
        ("3rd,2nd,1st,Date\nBo,Cy,Ann,2020-12-24\nBo,Ann,Cy,2020-12-24\n,Ann,Bo,2020-12-24", {}),
        ("DATE,Ann,Bo\n2020-12-25,1,0\nDate,Ann,Bo,Cy\n2020-12-24,0,2,0", {}),
        ("Game,Name,Result\n1,Ann,Won\n1,Bo,Lost\n1,Cy,\n2,Ann,\n2,Bo,L\n2,Cy,W\n3,Ann,L\n3,Bo,W", {}),
        ("Ann,Bo,Cy,Loser\n1,1,1,Bo\n1,1,1,Bo\n1,1,0,Ann", {}),
        ("Ann,Bo,Cy,Loser\nTRUE,TRUE,TRUE,Bo\nTRUE,TRUE,TRUE,Bo\nTRUE,TRUE,FALSE,Ann", {}),
        ("Player,Games played,Times lost\nAnn,3,1\nBo,3,2\nCy,2,0", {}),
        ("Player,Total games,Shitheads,Loss %\nAnn,3,1,33%\nBo,3,2,67%\nCy,2,0,0%", {}),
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
D1, D2, D3, D4 = "2024-03-14", "2024-03-21", "2025-03-14", "2025-03-21"
TWO_EVENINGS = f"Date,Ann,Bo\n{D1},2,5\n{D2},5,1\n"


@pytest.mark.parametrize(
    ("sheet", "topic", "answer", "right"),
    [
        (PLACES, "cells", "places", {"Ann": 1, "Bo": 1, "Cy": 1, "Di": 0}),
        (PLACES, "cells", "losses", {"Ann": 6, "Bo": 4, "Cy": 7, "Di": 5}),
        (TWO_EVENINGS, "cells", "losses", {"Ann": 7, "Bo": 6}),
        (f"Date,Ann,Bo,Cy\n{D1},1,0,0\n{D1},0,1,0", "cells", "wins", {"Ann": None, "Bo": None, "Cy": None}),
        ("Name,Points\nAnn,4\nBo,2", "cells", "losses", {"Ann": 4, "Bo": 2}),
        ("Date,Ann,Bo\n10/8/2023,4,0", "dates", "mdy", {"Ann": 4, "Bo": 0}),
        ("Date,Ann,Bo\n24-12-13,2,5\n25-01-14,5,1", "dates", "ymd", {"Ann": 7, "Bo": 6}),
        ("Date,Loser\n2020-01-01,Ann\n2020-01-02,Bo", "players", "all", {"Ann": 1, "Bo": 1}),
        ("Date,Ann,Bo\n2020-01-01,x,\n,,x", "players", "day", {"Ann": 1, "Bo": 1}),
        ("Date,1st,2nd,3rd\n,Ann,Bo,Cy\n,Di,Cy,Ann", "players", "all", {"Ann": 0, "Bo": 1, "Cy": 0, "Di": 1}),
        ("Date,1st,2nd,3rd\n,Ann,Bo,Cy\n,Di,Cy,Ann", "players", "row", {"Ann": 1, "Bo": 0, "Cy": 1, "Di": 0}),
        (f"Date,Ann,Bo,Cy\n{D1},2,x,5\n{D2},5,3,1", "cross", "absent", {"Ann": 7, "Bo": 3, "Cy": 6}),
        (f"Date,Ann,Bo\n{D1},2,5\n{D2},7,6\n{D3},8,12", "running", "yes", {"Ann": 8, "Bo": 12}),
        (f"Date,Ann,Bo\n{D1},1,0\n,2,0\n,2,1\n{D2},0,1\n,0,2", "running", "yes", {"Ann": 2, "Bo": 3}),
        (f"Date,Ann,Guest,Guest\n{D1},2,5,1", "twice", "two", {"Ann": 2, "Guest": 5, "Guest 2": 1}),
        (f"{TWO_EVENINGS}{D3},7,6", "row=4", "count", {"Ann": 14, "Bo": 12}),
        (f"{TWO_EVENINGS}{D3},7,6", "row=4", "skip", {"Ann": 7, "Bo": 6}),
        (f"Date,Ann,Bo\n{D1},2,5\n,2,5\n{D3},5,0", "row=3", "skip", {"Ann": 7, "Bo": 5}),
        (f"{TWO_EVENINGS}{D3},0,5\n,7,9", "row=5", "skip", {"Ann": 7, "Bo": 11}),
        (f"{TWO_EVENINGS}2024,40,3", "row=4", "skip", {"Ann": 7, "Bo": 6}),
        (f"Date,Ann,Bo,Alle\n{D1},2,5,7\n{D2},5,1,6", "column=D", "skip", {"Ann": 7, "Bo": 6}),
        (f"Date,Ann,Bo,,Date,Ann,Bo\n{D1},2,5,,{D3},1,5", "column=E", "skip", {"Ann": 2, "Bo": 5}),
        (f"Date,Ann,Bo\n{D1},1,0\n,1,1\n,2,1", "row=4", "skip", {"Ann": 2, "Bo": 1}),
        ("Name,2023 losses,2024 losses\nAnn,4,1\nBo,2,5", "column=C", "skip", {"Ann": 4, "Bo": 2}),
        (f"{D3},4,4\n{TWO_EVENINGS}", "row=1", "skip", {"Ann": 7, "Bo": 6}),
        (",Spring,Autumn\nAnn,2,5\nBo,5,1", "turn", "yes", {"Ann": 7, "Bo": 6}),
        (",Ann,Bo\nEaster,2,5\nSummer,5,1", "turn", "no", {"Ann": 7, "Bo": 6}),
        (
            f"Date,Ann,Bo,Cy\n{D1},1,2,DNP\n{D2},3,0,dnp\n{D3},0,2,2",
            "mark=dnp",
            "absent",
            {"Ann": 4, "Bo": 4, "Cy": 2},
        ),
        ("1st,2nd,Poohead\nAnn,Bo,Cy\nBo,Cy,Ann", "column=C", "loser", {"Ann": 1, "Bo": 0, "Cy": 1}),
        (
            f"Date,Name,Lost\n{D1},Ann,1\n,Bo,2\n{D2},Ann,4\n,Bo,3\n{D3},Ann,6\n,Bo,6",
            "running",
            "yes",
            {"Ann": 6, "Bo": 6},
        ),
        (
            f"Date,Ann,Bo\n{D1},1,2\n{D1},4,2\n{D2},6,5\n{D3},1,0\n{D4},2,2",
            "running",
            "yes",
            {"Ann": 8, "Bo": 7},
        ),
        (
            "Year,A,B,C,D\n2021,3,2,4,1\n2022,2,5,1,3\n2023,5,7,5,4\n2024,4,1,6,2",
            "row=4",
            "count",
            {"A": 14, "B": 15, "C": 16, "D": 10},
        ),
        (f"{TWO_EVENINGS}Total,7,6\n,2,1", "row=5", "skip", {"Ann": 7, "Bo": 6}),
        ("Palace 2025\nDate,Ann,Bo\n3 Jan,2,5\n24/1,5,1", "year", "2025", {"Ann": 7, "Bo": 6}),
        (f"Date,Ann,Bo,Kitty\n{D1},2,5,50\n{D2},5,1,150", "column=D", "skip", {"Ann": 7, "Bo": 6}),
        (f"Date,Ann,Bo,Pot\n{D1},2,5,30\n{D2},5,1,40", "column=D", "skip", {"Ann": 7, "Bo": 6}),
        (f"{TWO_EVENINGS}\n,2,1", "row=5", "skip", {"Ann": 7, "Bo": 6}),
        (
            f"Date,Ann,Bo,Ann pts,Bo pts\n{D1},2,5,1,0",
            "twice",
            "two",
            {"Ann": 2, "Bo": 5, "Ann 2": 1, "Bo 2": 0},
        ),
        (TWO_SHEETS, "worksheet", "B", {"Cy": 1, "Di": 0}),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_could_mean_two_things_is_asked(sheet, topic, answer, right):
    with pytest.raises(ImportQuestion) as asked:
        read(sheet, {topic: None})
    assert asked.value.topic == topic and answer in asked.value.options
    assert lost(sheet, {topic: answer}) == right


@pytest.mark.parametrize(
    "sheet",
    [
        f"{TWO_EVENINGS},7,6\n{D3},1,5\n{D4},2,5\n,3,10",
        f"{TWO_EVENINGS}2024,7,6\n{D3},1,5\n{D4},2,5\n2025,3,10\nAlt i alt,10,16",
        f"Date,Ann,Bo\n,10,16\n{D1},2,5\n{D2},5,1\n,7,6\n{D3},1,5\n{D4},2,5\n,3,10",
        f"Date,Ann,Bo\n2024,7,6\n{D1},2,5\n{D2},5,1\n2025,3,10\n{D3},1,5\n{D4},2,5",
        f"{TWO_EVENINGS}{D3},1,5\n{D4},2,5\n2025-12-31,10,16\nAverage,2.5,4",
        f"Date,Ann,Bo,Alle\n{D1},2,5,7\n{D2},5,1,6\n{D3},1,5,6\n{D4},2,5,7",
        "Ann,Bo\n2,5\n5,1\n1,5\n2,5\n10,16",
        f"Name,{D1},{D2},{D3},Season\nAnn,2,5,3,10\nBo,5,1,10,16\n,7,6,13,26",
        f"Date,Name,Lost\n{D1},Ann,7\n,Bo,6\n,,13\n{D3},Ann,3\n,Bo,10\n,,13",
        f"{TWO_EVENINGS}Date,Ann,Bo,Note\n{D3},3,10,Fun",
        f",Ann,,Bo,\nDate,Won,Lost,Won,Lost\n{D1},16,10,10,16",
        f",Ann,,Bo,\nDate,W,L,W,L\n{D1},16,10,10,16",
        "Navn;Januar;Februar;Sum\nAnn;7;3;10\nBo;6;10;16",
        "Stat,Ann,Bo\nPlayed,30,26\nLost,10,16\nWon,9,6",
        "Name,P,W,L\nAnn,30,9,10\nBo,26,6,16",
        "Navn;Antall spill;Antall tap\nAnn;30;10\nBo;26;16",
        f"Date,player_id,player,lost\n{D1},1,Ann,10\n{D1},2,Bo,16",
        f"Date,Ann pts,Bo pts\n{D1},10,16",
        f"Date,Losses,\n,Ann,Bo\n{D1},10,16",
        f"Date,Ann losses,Lost (Bo),,Name,Lost\n{D1},10,16,,Ann,10",
        "\n" * 44 + f",,Date,Ann,Bo\n,,{D1},7,6" + "\n" * 6000 + f",,{D2},3,10",
    ],
    ids=lambda sheet: sheet.strip()[:40],
)
def test_sums_and_further_headings_are_no_scores_wherever_they_stand(sheet):
    assert lost(sheet) == {"Ann": 10, "Bo": 16}


@pytest.mark.parametrize(
    ("sheet", "said", "rounds"),
    [
        ('Players,1st,2nd,Loser\n"A,B,C,D,E",A,B,E', {}, [("e", "a", ("a", "b"))]),
        ('Players,Winner,2nd\n"A,B,C",A,B', {}, [("c", "a", ("a", "b"))]),
        (
            "A,B,C,D\n1,2,2,4\n1,1,2,3\n1,2,3,3\n2,1,0,3",
            {"cells": "places"},
            [("d", "a", ("a",)), ("d", None, ()), (None, "a", ("a", "b")), ("d", "b", ("b", "a"))],
        ),
        (
            f"Date,Game ID,Name,Place\n{D1},2,B,1\n{D1},1,A,1\n{D1},2,A,2\n{D1},2,C,3\n{D1},1,B,2",
            {},
            [("b", "a", ("a",)), ("c", "b", ("b", "a"))],
        ),
        (
            f"Date,Time,Name,Place\n{D1},21.30,C,1\n{D1},21.30,A,2\n{D1},20:00,A,1\n{D1},20:00,B,2",
            {},
            [("b", "a", ("a",)), ("a", "c", ("c",))],
        ),
        (
            f"Date,Players,Loser\n{D2},A B C,A\n{D1},A B C,B\n{D1},A B C,C",
            {},
            [("c", None, ()), ("b", None, ()), ("a", None, ())],
        ),
        ("Winner\nAnn\nDraw\nAnn & Bo\nNan", {"players": "all"}, [(None, "ann", ()), (None, "nan", ())]),
        ("Name,Game 1,Game 2\nA,1,2\nB,2,1", {"cells": "places"}, [("b", "a", ("a",)), ("a", "b", ("b",))]),
        ("Players,Loser\nL W X,L\n,X", {}, [("l", None, ()), ("x", None, ())]),
    ],
)
def test_an_order_may_be_partial_or_tied_and_rounds_go_by_id_or_time(sheet, said, rounds):
    assert [one[1:4] for told in read(sheet, said).sessions for one in told.rounds] == rounds


def test_a_count_that_is_not_given_is_unknown():
    assert sheets.figures("Name,Lost\nAnn,4\nBo,2") == {"Ann": (None, 4, None), "Bo": (None, 2, None)}
    assert sheets.figures("Year,Ann,Bo\n2019,0,2\n2020,7,", cells="wins")["Ann"] == (None, None, 7)


@pytest.mark.parametrize(
    ("sheet", "said", "cause"),
    [
        (f"Date,Ann,Bo,Cy,Winner\n{D1},1,0,0,Ann", {}, "Ann would have both lost and won"),
        (f"Date,Ann,Bo,Cy,Winner\n{D1},5,2,0,Ann", {}, "Ann would have both lost and won"),
        (f"Date,Ann,Bo,Cy,Loser\n{D1},5,2,0,Cy", {}, "One cell says Cy, and another Ann"),
        (f"Date,Ann,Bo,Cy,Loser\n{D1},1,2,3,Bo", {"cells": "places"}, "One cell says Bo, and another Cy"),
        (TWO_EVENINGS, {"cells": "places"}, "not places from 1 to 2"),
        (f"Date,Ann wins,Bo wins\n{D1},5,2", {}, "“Ann wins” says otherwise"),
        (ROUNDS, {"dates": "dmy"}, "“3/19/2013” cannot be read"),
    ],
)
def test_an_answer_that_the_sheet_contradicts_is_refused(sheet, said, cause):
    with pytest.raises(Problem, match=cause):
        read(sheet, said)


def test_a_round_that_names_its_loser_is_no_footer_though_an_empty_row_is_above_it():
    assert lost(f'Date,Players,Loser\n{D1},"Ann, Bo",Bo\n\n,"Ann, Bo",Ann') == {"Ann": 1, "Bo": 1}


def test_any_row_or_column_can_be_counted_or_left_out():
    sheet = f"Date,Ann,Bo,Beers,Total\n{D1},2,5,9,1\n{D2},5,1,3,0\n,7,6,12,1"
    said = {"column=beers": "skip", "column=E": "player", "row=2": "skip", "row=4": "count"}
    assert lost(sheet, said) == {"Ann": 12, "Bo": 7, "Total": 1}
    assert read(SESSIONS).sheet.left_out == {"1": "Above the headings", "3": "Headings", "8": "A sum"}


def changed_workbook(change, rows=(["Date", "Ann", "Bo"], [datetime(2020, 12, 24), 1, 2])):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(file)
    return file.getvalue()


def test_a_workbook_is_read_whole_however_far_apart_its_cells_lie():
    def spread(book):
        book.active.insert_rows(1, 44)
        for column, value in enumerate(["2020-12-25", 3, 0], 1):
            book.active.cell(9000, column, value)
        book.active.cell(46, 16384).number_format = "0.00"

    assert lost(changed_workbook(spread)) == {"Ann": 4, "Bo": 2}


def test_a_formula_with_no_saved_value_is_named_unless_it_is_left_out():
    data = changed_workbook(lambda book: book.active.append(["2020-12-25", "=B2+1", 1]))
    with pytest.raises(Problem, match=r"Row 3: “=B2\+1” is a formula with no saved value"):
        read(data)
    assert lost(changed_workbook(lambda book: book.active.append([None, "=SUM(B2:B2)", "=SUM(C2:C2)"]))) == {
        "Ann": 1,
        "Bo": 2,
    }


def test_a_date_that_has_lost_its_format_counts_from_the_workbooks_own_epoch():
    data = changed_workbook(
        lambda book: setattr(book, "epoch", MAC_EPOCH), [["Date", "Ann", "Bo"], [42727, 1, 2]]
    )
    assert read(data).sessions[0].when == "2020-12-24"


def rewritten(data, old, new):
    source, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as result:
        for name in source.namelist():
            result.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"</sheetData>", b"<row><c><v>1</v></c></row>" * 110_000 + b"</sheetData>", "at most 100 000 rows"),
        (b"</row>", b"<c><v>1</v></c>" * 400_000 + b"</row>", "600 000 cells"),
        (
            b"schemas.openxmlformats.org/spreadsheetml/2006",
            b"purl.oclc.org/ooxml/spreadsheetml",
            "Strict Open XML",
        ),
    ],
    ids=["rows", "cells", "strict"],
)
def test_a_workbook_that_cannot_be_taken_is_refused_before_it_is_parsed(monkeypatch, old, new, cause):
    monkeypatch.setattr("companion.app.importing.workbook_workarounds.load_workbook", None)
    with pytest.raises(Problem, match=cause):
        read(rewritten(changed_workbook(lambda book: None), old, new))


def test_utf_8_is_read_as_such_however_few_its_letters():
    assert [*lost("Dato,Ola,Kåre,Notat\n13.01.2025 kl. 20.30,2,5,✓\n".encode())] == ["Ola", "Kåre"]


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
        (
            f'Date,Ann,Bo,Note\n{D1},2,5,"good night\n{D2},5,1,\n',
            "Row 2: A quotation mark has been left open",
        ),
        (f"{TWO_EVENINGS}Date,Bo,Ann\n{D3},10,3", "Row 4 has other headings"),
        (f"Date,Loser,Winner\n{D1},Ann,Bo\n{D1},Bo,Ann\n,Ann,1", "Row 4: “1” is not a name"),
        (f"Date,Ann,Bo\n{D1},2,5\n{D2},L,W", "numbers in some rows"),
        (f"Date,Name,Place\n{D1},A,1\n,B,2\n,C,1\n,A,2\n,B,3", "Row 5: A is there twice"),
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
    for language in ("en", *(LANGUAGES if len(sheet) < 1000 else ())):
        with pytest.raises(Problem) as refused:
            read(sheet, t=(t := translator(language)))
        assert (cause in t.problem(refused.value)) == (language == "en")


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
        assert read("\n".join(map(",".join, rows)), **answers).names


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
    with pytest.raises(Problem, match="Row 2: These are not places from 1 to 2"):
        read(PLACES.replace("\t1\t3\t2", "\t\t3\t2"), cells="places")
