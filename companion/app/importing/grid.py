"""A pasted table, a CSV or TSV file, or a workbook, as rows of text."""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from companion.app.importing.questions import Answers, ImportQuestion
from companion.problems import Problem
from companion.referee.rules import MAX_PLAYERS

MAX_ROUNDS = 100_000
_MOST_BYTES = 40_000_000
_MOST_COLUMNS = 1000
# Our own CSV has a row for each player in each round.
_MOST_ROWS = MAX_ROUNDS * MAX_PLAYERS
# Longer than a note, or a full table of names. What is past it would only slow the reading.
_LONGEST_CELL = 600
_SEPARATORS = "\t;,|"
_UNSEEN = " \t\r\n\xa0\u202f\ufeff\u200b\u200e\u200f\u2060\x1a"
_RULE = re.compile(r"[-=:+| ]{3,}")


class SheetRow(NamedTuple):
    """One row. `label` is its number in a spreadsheet, or its column's letter if the sheet is turned."""

    label: str
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    """The rows that hold anything, and the question of which worksheet with its answer."""

    rows: list[SheetRow]
    worksheet: tuple[ImportQuestion, str] | None = None


def too_many_rounds() -> Problem:
    return Problem(
        "One import takes at most {most} rounds. Split the sheet.", most=f"{MAX_ROUNDS:_}".replace("_", " ")
    )


def read_grid(source: bytes | str, answers: Answers) -> Grid:
    """The rows of a file or a pasted table. Raises Problem, which may be an ImportQuestion."""
    if len(source) > _MOST_BYTES:
        raise Problem("The sheet is larger than {most} MB. Split it.", most=_MOST_BYTES // 10**6)
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        from companion.app.importing.workbook_workarounds import worksheets

        t, sheets = answers.t, worksheets(source, MAX_ROUNDS)
        names = {one: one for one in sheets}
        question = ImportQuestion("worksheet", t("Which worksheet has the scores?"), names)
        must_ask = len(sheets) > 1 or "worksheet" in answers.said
        name = answers.to(question, None if must_ask else next(iter(sheets)))
        return Grid(_kept(sheets[name]), answers.settled.pop())
    if isinstance(source, bytes):
        from ftfy import guess_bytes

        try:
            source = guess_bytes(source)[0]
        except UnicodeError:
            source = "\0"
    if "\0" in source:
        raise Problem("This is not a table of scores. Save it as CSV or xlsx.")
    return Grid(_kept(_text_rows(re.sub(r"\A\ufeff?(sep=.(?=[\r\n]))?", "", source))))


def _text_rows(text: str) -> Iterator[tuple[int, Sequence[str]]]:
    """The numbered rows of a text, parted by whichever separator fits best, or else by wide spaces."""

    def rows(text: str, separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)

    def fit(separator: str) -> tuple[int, int, int]:
        """How many of the first rows it parts, how many of them into equally many cells, and that number."""
        widths = Counter(islice((len(row) for row in rows(sample, separator) if len(row) > 1), 40))
        width, count = max(widths.items(), key=lambda one: one[::-1], default=(0, 0))
        return widths.total(), count, width

    sample, number = text.lstrip()[:50_000], 0
    separator = max(_SEPARATORS, key=fit)
    parted, _, width = fit(separator)
    if parted < 2 and re.search(r"\S  +\S", sample):
        yield from enumerate((re.split(r"  +", line.strip()) for line in text.splitlines()), 1)
        return
    try:
        for number, row in enumerate(rows(text, separator), 1):
            # The library takes all that follows an unclosed quotation mark for one cell.
            later_lines = (line for cell in row if "\n" in cell for line in cell.split("\n")[1:])
            like_rows = (line for line in later_lines if line.count(separator) >= max(width - 2, 1))
            if any(re.search(r"\d", line) for line in like_rows):
                raise Problem("Row {row}: A quotation mark has been left open.", row=number)
            yield number, row
    except csv.Error:
        raise Problem("Row {row}: A quotation mark has been left open.", row=number + 1) from None


def _kept(rows: Iterable[tuple[int, Sequence[str]]]) -> list[SheetRow]:
    """The rows that hold anything, trimmed."""
    kept = []
    for number, row in rows:
        # The same few names and figures fill most cells, and are held once.
        cells = [sys.intern(cell.strip(_UNSEEN)[:_LONGEST_CELL]) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > _MOST_COLUMNS:
            raise Problem("Row {row} has more than {most} columns.", row=number, most=_MOST_COLUMNS)
        if cells and not (len(cells[-1]) > 2 and all(_RULE.fullmatch(cell) for cell in cells if cell)):
            kept.append(SheetRow(str(number), tuple(cells)))
        if len(kept) > _MOST_ROWS:
            raise too_many_rounds()
    if not kept:
        raise Problem("The file is empty.")
    return kept
