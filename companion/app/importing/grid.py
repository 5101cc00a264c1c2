"""A pasted table, a CSV or TSV file, or a workbook, as rows of text."""

import csv
import io
import re
import sys
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from itertools import islice
from typing import NamedTuple

from companion.app.importing.choices import MAX_ROUNDS, Question, check_sheet_size, too_many_rounds
from companion.problems import Problem
from companion.referee.rules import MAX_PLAYERS

MAX_COLUMNS = 1000
# Our own CSV has a row for each player in each round.
_MOST_ROWS = MAX_ROUNDS * MAX_PLAYERS
_MOST_UNPACKED = 200_000_000
# A formatted worksheet can run on to its millionth row with nothing in it.
_LONGEST_GAP = 5000
# Longer than a note, or a full table of names. What is past it would only slow the reading.
_LONGEST_CELL = 600
_SEPARATORS = "\t;,|"
_SAMPLE = 40
_UNSEEN = " \t\r\n\xa0\u202f\ufeff\u200b\u200e\u200f\u2060\x1a"
_RULE = re.compile(r"[-=:+| ]{3,}")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows."""

    number: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_grid(source: bytes | str, worksheet: str | None = None) -> list[Row]:
    """The rows that hold anything. Raises Problem."""
    check_sheet_size(len(source))
    if isinstance(source, bytes) and source.startswith(b"PK"):
        return _kept(_workbook_rows(source, worksheet))
    try:
        return _kept(_text_rows(source if isinstance(source, str) else _decoded(source)))
    except csv.Error:
        raise Problem("A cell is far too long. A quotation mark may have been left open.") from None


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, enable_fallback=False).best()
    if found is None or "\0" in (text := str(found)):
        raise Problem("This is not a table of scores. Save it as CSV or xlsx.")
    return text


def _text_rows(text: str) -> Iterable[Sequence[str]]:
    text = re.sub(r"\A\ufeff?(sep=.(?=[\r\n]))?", "", text)

    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)

    def fit(separator: str) -> tuple[int, int]:
        """How many of the first rows have the same number of cells, and that number."""
        sample = csv.reader(
            io.StringIO(text[:50_000], newline=None), delimiter=separator, skipinitialspace=True
        )
        widths = [len(row) for row in islice(sample, _SAMPLE) if len(row) > 1]
        return len(widths), max(map(widths.count, widths), default=0)

    separator = max(_SEPARATORS, key=fit)
    if fit(separator)[0] < 2 and re.search(r"\S  +\S", text[:50_000]):
        return (re.split(r"  +", line.strip()) for line in text.splitlines())
    return rows(separator)


def _workbook_rows(data: bytes, worksheet: str | None) -> Iterator[list[str]]:
    from openpyxl import load_workbook

    try:
        if sum(one.file_size for one in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MOST_UNPACKED:
            raise too_many_rounds()
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        filled = {
            one.title: one
            for one in book.worksheets
            if one.sheet_state == "visible"
            and any(map(any, one.iter_rows(max_row=_SAMPLE, values_only=True)))
        }
        if worksheet not in filled and (len(filled) > 1 or worksheet):
            raise Question("Which worksheet has the scores?", "worksheet", tuple(filled))
        gap = 0
        for sheet in [filled[worksheet]] if worksheet else filled.values():
            sheet.reset_dimensions()
            for row in sheet.iter_rows(values_only=True):
                gap = 0 if any(value is not None for value in row) else gap + 1
                if gap > _LONGEST_GAP:
                    return
                yield [_as_text(value) for value in row]
    except (Problem, MemoryError):
        raise
    except Exception:  # A damaged workbook raises whatever its first odd part leads to.
        raise Problem("This is not a workbook that can be read. Save it as xlsx or CSV.") from None


def _as_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else value.isoformat() if isinstance(value, date) else str(value)


def _kept(rows: Iterable[Sequence[str]]) -> list[Row]:
    kept = []
    for number, row in enumerate(rows, 1):
        # The same few names and figures fill most cells, and are held once.
        cells = [sys.intern(cell.strip(_UNSEEN)[:_LONGEST_CELL]) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise Problem("Row {row} has more than {most} columns.", row=number, most=MAX_COLUMNS)
        if cells and not (len(cells[-1]) > 2 and all(_RULE.fullmatch(cell) for cell in cells if cell)):
            kept.append(Row(number, tuple(cells)))
        if len(kept) > _MOST_ROWS:
            raise too_many_rounds()
    if not kept:
        raise Problem("The file is empty.")
    return kept
