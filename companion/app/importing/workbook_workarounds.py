"""An xlsx workbook's cells as text. openpyxl reads it, with some mends."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.datetime import MAC_EPOCH, from_excel

from companion.problems import Problem

MOST_CELLS = 600_000
_MOST_UNPACKED = 80_000_000
_BLANK_CELL = re.compile(rb'<c r="[^"]*"[^>/]*(?:/>|></c>)')
_BLANK_ROW = re.compile(rb'<row r="[^"]*"[^>/]*(?:/>|></row>)')
_UNSAVED_FORMULA = re.compile(
    rb'<c((?: [rs]="[^"]*")*)(?: t="n")?><f(?: [^>]*)?(?:/>|>([^<]*)</f>)(?:<v ?/>|<v></v>)?</c>'
)
_SERIAL_DATES = range(30_000, 70_000)


def worksheets(data: bytes, most_rows: int) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """The numbered rows of each visible worksheet that holds anything. Raises Problem."""
    with _as_problem():
        book = load_workbook(_trimmed(data, most_rows), read_only=True, data_only=True)
        visible = (one for one in book.worksheets if one.sheet_state == "visible")
        filled = {one.title: _rows(one) for one in visible if next(_rows(one), None)}
    if not filled:
        raise Problem("The file is empty.")
    return filled


@contextmanager
def _as_problem() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            yield
    except (Problem, MemoryError):
        raise
    except Exception:  # A damaged workbook raises whatever its first odd part leads to.
        raise Problem("This is not a workbook that can be read. Save it as xlsx or CSV.") from None


def _trimmed(data: bytes, most_rows: int) -> io.BytesIO:
    """Without the cells that have only a format, and with each formula that has no saved value as text.

    openpyxl takes seconds to count what is too large, pads rows to a formatted last column, and gives such
    a formula as an empty cell.
    """
    too_large = Problem(
        "A worksheet can have at most {rows} rows and {cells} cells. Split it, or save it as CSV.",
        rows=f"{most_rows:_}".replace("_", " "),
        cells=f"{MOST_CELLS:_}".replace("_", " "),
    )
    source, result = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    parts = [one for one in source.infolist() if one.filename.endswith((".xml", ".rels"))]
    if sum(one.file_size for one in parts) > _MOST_UNPACKED:
        raise too_large
    with zipfile.ZipFile(result, "w") as trimmed:
        for part in parts:
            xml = source.read(part)
            if b"purl.oclc.org/ooxml/spreadsheetml" in xml[:2000]:
                raise Problem("The workbook is saved as Strict Open XML. Save it as an ordinary xlsx.")
            if xml.count(b"</v>") + xml.count(b"</t>") > MOST_CELLS:
                raise too_large
            xml = _BLANK_ROW.sub(b"", _BLANK_CELL.sub(b"", xml))
            # The allowance is for a title, the headings and sums.
            if xml.count(b"<row") > most_rows + 100 or xml.count(b"</") + xml.count(b"/>") > 4 * MOST_CELLS:
                raise too_large
            as_text = rb'<c\1 t="inlineStr"><is><t>=\2</t></is></c>'
            trimmed.writestr(part.filename, _UNSAVED_FORMULA.sub(as_text, xml) if b"<f" in xml else xml)
    return result


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()
    with _as_problem():
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            if row.count(None) < len(row):
                yield number, [_as_text(value, sheet.parent.epoch) for value in row]


def _as_text(value: object, epoch: datetime) -> str:
    if epoch == MAC_EPOCH and isinstance(value, int | float) and int(value) in _SERIAL_DATES:
        # A date that has lost its format counts its days from the workbook's own beginning.
        value = from_excel(value, epoch)
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else value.isoformat() if isinstance(value, date) else str(value)
