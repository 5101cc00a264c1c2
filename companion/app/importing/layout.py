"""Where a sheet's headings are, and which rows are no scores. It is a guess, shown to be overruled."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from companion.app.importing.columns import (
    FIGURES,
    INITIALS,
    ROLES,
    Column,
    ColumnRole,
    assign_roles,
    is_date,
    own_roles,
    role_called,
    score_in,
    whose_figure,
)
from companion.app.importing.grid import MAX_ROUNDS, Grid, SheetRow, too_many_rounds
from companion.app.importing.questions import Answers, ImportQuestion
from companion.app.importing.sums import sum_column, sum_rows
from companion.problems import Problem
from companion.referee.text.names import person_key
from companion.wording.translator import msgid

TITLE, HEADING, SUM = msgid("Above the headings"), msgid("Headings"), msgid("A sum")
STRUCK, NO_SCORE = msgid("Left out"), msgid("No score")
_TOP = 100
_ORDINALS = ("st", "nd", "rd", "th")


@dataclass
class Sheet:
    """A grid with its layout. `left_out` has the reason for each row that is no score, by its label.

    It `is_own` if Palace exported it.
    """

    rows: Sequence[SheetRow]
    columns: Sequence[Column]
    left_out: dict[str, str]
    title: str
    is_own: bool
    doubts: list[ImportQuestion] = field(default_factory=list)
    """They must be answered before it is read."""

    def having(self, *roles: ColumnRole) -> list[Column]:
        return [one for role in roles for one in self.columns if one.role == role]

    def counted(self) -> list[SheetRow]:
        return [row for row in self.rows if row.label not in self.left_out]

    def topics(self, column: Column) -> list[str]:
        """The topics of the answers about a column: its heading, if that is unique, and its label."""
        key, others = person_key(column.heading), [one for one in self.columns if one is not column]
        is_its_own = key.islower() and all(person_key(one.heading) != key for one in others)
        initial = [] if any(one.label == column.heading for one in others) else [column.heading]
        return [f"column={one}" for one in ([key, column.label, *initial] if is_its_own else [column.label])]


def lay_out(grid: Grid, answers: Answers) -> Sheet:
    """Guess the layout, as far as the answers do not say. Raises Problem."""
    answers.settled += [grid.worksheet] if grid.worksheet else []
    rows, labels = _turned(grid.rows, answers) or (grid.rows, [])
    row_answers = {row.label: said for row in rows if (said := answers.said.get(f"row={row.label}"))}
    top = _heading_row(rows, row_answers)
    headings, start = _headings(rows, top)
    left_out = {row.label: TITLE if at < top else HEADING for at, row in enumerate(rows[:start])}
    left_out |= {label: STRUCK for label, answer in row_answers.items() if answer == "skip"}
    if not (own := own_roles(headings)):
        headings = _with_later_headings(headings, rows, left_out)
    columns = []
    for at in range(max(len(row.cells) for row in rows)):
        label, heading = labels[at] if labels else _letter(at), "".join(headings[at : at + 1])
        columns.append(Column(at, label, heading, own[at] if at < len(own) else "skip"))
    title = "\n".join([*(grid.worksheet or ())[1:], *(cell for row in rows[:top] for cell in row.cells)])
    sheet = Sheet(rows, columns, left_out, title, bool(own))
    _settle_columns(sheet, answers)
    if len(rows) - len(left_out) > MAX_ROUNDS and not sheet.having("name"):
        raise too_many_rounds()
    if not own:
        _settle_rows(sheet, answers, row_answers)
    return sheet


def _settle_columns(sheet: Sheet, answers: Answers) -> None:
    """Give each column its role, and note the doubts."""
    t, rows, doubted = answers.t, sheet.counted(), dict[str, ImportQuestion]()
    if not sheet.is_own and (beside := assign_roles(sheet.columns, rows)):
        text = t("Another table begins at column {column}. One is read at a time.", column=beside.label)
        doubted[beside.label] = answers.question(f"column={beside.label}", text, without="player")
    if found := sum_column(sheet.having("player"), rows):
        column, is_sure = found
        column.role = "skip"
        text = t("Is “{heading}” a player? It looks like a sum or an amount.", heading=column.heading)
        if not is_sure:
            doubted[column.label] = answers.question(f"column={column.label}", text)
    for column in sheet.columns:
        if (role := next(filter(None, map(answers.said.get, sheet.topics(column))), None)) in ROLES:
            column.role, column.is_said = role, True
        elif column.label in doubted:
            sheet.doubts.append(doubted[column.label])


def _settle_rows(sheet: Sheet, answers: Answers, row_answers: Mapping[str, str]) -> None:
    """Leave out the rows that are sums, and note the doubts."""
    t, rows = answers.t, sheet.counted()
    for row in (row for row in sheet.rows[:_TOP] if sheet.left_out.get(row.label) == TITLE):
        if any(map(is_date, row.cells)) and sum(cell.isdecimal() for cell in row.cells) > 1:
            text = t("Row {row} has scores, but stands above the headings.", row=row.label)
            sheet.doubts.append(answers.question(f"row={row.label}", text, without="count"))
    sums = {row.label: is_sure for row, is_sure in sum_rows(rows, sheet.columns, row_answers)}
    # One undated row of bare figures after an empty one is more likely a footer than more of the day above.
    dates, labels = sheet.having("date"), {row.label for row in sheet.rows}
    apart = [row for row in rows[1:] if row.label.isdecimal() and str(int(row.label) - 1) not in labels]
    apart = [row for row in apart if dates and not row.cell(dates[0].at) and sum(map(bool, row.cells)) > 1]
    if len(apart) == 1 and apart[0].label not in row_answers and sheet.having("player"):
        sums.setdefault(apart[0].label, False)
    for row in (row for row in rows if row.label in sums):
        sheet.left_out[row.label], cells = SUM, " · ".join(filter(None, row.cells))
        if not sums[row.label]:
            text = t("Is row {row} a sum of other rows?", row=row.label)
            sheet.doubts.append(answers.question(f"row={row.label}", text, [cells]))


def _letter(column: int) -> str:
    return (_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _turned(rows: Sequence[SheetRow], answers: Answers) -> tuple[list[SheetRow], list[str]] | None:
    """A sheet on its side, turned to have a row for each date, round or player. With its columns' labels."""
    for start, top in enumerate(rows[: min(_TOP, len(rows) - 2)]):
        below = rows[start + 1 : start + _TOP]
        # It has words down the side, numbers after them, and no dates there.
        numbers = (at for at, cell in enumerate(below[0].cells) if cell[:1].isdigit() and top.cell(at))
        side = next(numbers, 0) - 1
        is_words = side >= 0 and all(row.cell(side)[:1].isalpha() for row in below[:2])
        left_cells = (cell for row in below for cell in row.cells[: side + 2])
        if is_words and sum(map(bool, top.cells[1:])) > 1 and not any(map(is_date, left_cells)):
            if not (corner := _across(top, side, [row.cell(side) for row in below], answers)):
                return None
            cells = [*top.cells[:side], corner, *top.cells[side + 1 :]]
            every = (cells if row is top else row.cells for row in rows)
            turned = enumerate(zip_longest(*every, fillvalue=""))
            return [SheetRow(_letter(at), one) for at, one in turned if any(one)], [row.label for row in rows]
        if _likeness(top) > 4:
            break
    return None


def _across(top: SheetRow, side: int, down: Sequence[str], answers: Answers) -> str | None:
    """A heading for what stands across the top, if those are not headings themselves."""
    t, across, corner = answers.t, [*filter(None, top.cells[side + 1 :])], role_called(top.cell(side))
    numbered = [re.sub(r" ?#?\d{1,3}$", "", cell) for cell in across if cell[-1].isdigit()]
    if 2 * sum(map(is_date, across)) > len(across):
        return "Date"
    if any(role_called(cell) in FIGURES for cell in down):
        return "Name"
    if 2 * sum(role_called(cell) in ("round", "session") for cell in numbered) > len(across):
        return "Round"
    known = {role_called(INITIALS.get(cell.casefold(), cell)) for cell in top.cells}
    are_headings = known - {None, "skip", "note", "name"} or any(map(whose_figure, across))
    if are_headings or corner not in (None, "name"):
        return None
    text = t("Are “{one}” and “{other}” players?", one=down[0], other=down[1])
    return "Round" if corner or answers.ask("turn", text) == "yes" else None


def _words(row: SheetRow) -> set[str]:
    """A row's cells that could be headings. A capital may be an initial, and “1st” a heading."""
    cells = (cell for cell in row.cells if cell and not cell.startswith("="))
    words = (cell for cell in cells if score_in(cell) is None or cell.istitle() or cell.endswith(_ORDINALS))
    return set(map(str.casefold, words))


def _likeness(row: SheetRow) -> int:
    """How much a row looks like headings."""
    is_of_scores = sum(map(bool, row.cells)) < 2 or any(map(is_date, (*row.cells[:3], row.cells[-1])))
    return 0 if is_of_scores else sum(3 if role_called(word) else 1 for word in _words(row))


def _heading_row(rows: Sequence[SheetRow], row_answers: Mapping[str, str]) -> int:
    """The place of the headings: the likeliest, unless an earlier row is much the same or said to count."""
    places = [at for at, row in enumerate(rows[:_TOP]) if row_answers.get(row.label) != "skip"] or [0]
    best = max(places, key=lambda at: (_likeness(rows[at]), -at))
    for at in places[: places.index(best)]:
        words = _words(rows[at])
        is_alike = _likeness(rows[at]) and 2 * len(words & _words(rows[best])) > len(words)
        if is_alike or rows[at].label in row_answers:
            return at
    return best


def _headings(rows: Sequence[SheetRow], top: int) -> tuple[list[str], int]:
    """The headings, and where the scores begin. They may take two rows, as names over “Won” and “Lost”."""
    blank = SheetRow("", ())
    above, own, below, beneath = [blank, *rows[: top + 3], blank, blank][top : top + 4]
    over_scores = [
        cell for at, cell in enumerate(below.cells) if beneath.cell(at).isdigit() and not own.cell(at)
    ]
    goes_on = _likeness(below) and any(score_in(cell) is None for cell in filter(None, over_scores))
    upper, lower = (own, below) if goes_on else (above, own)
    headings, spanning = [], ""
    for over, under in zip_longest(upper.cells, lower.cells, fillvalue=""):
        spanning = over or spanning
        repeats = lower.cells.count(under) > 1
        if repeats or "name" in map(role_called, lower.cells):
            under = INITIALS.get(under.casefold(), under)
        is_figure = role_called(under) in FIGURES and repeats
        is_name = under and not role_called(under) and role_called(spanning) in ("lost", "won", "place")
        alone = under or (over if goes_on or role_called(over) else "")
        headings.append(f"{spanning} {under}" if is_figure or is_name else alone)
    return headings, top + (2 if goes_on else 1)


def _with_later_headings(
    headings: list[str], rows: Sequence[SheetRow], left_out: dict[str, str]
) -> list[str]:
    """The headings, with any that a repeat further down adds. Raises Problem if one is changed there."""
    top = [row for row in rows[:_TOP] if left_out.get(row.label) == HEADING]
    first = {cell.casefold() for row in top for cell in row.cells if cell}
    for row in (row for row in rows if row.label not in left_out):
        if not (repeats := first.intersection(map(str.casefold, row.cells))):
            continue
        is_words = all(cell.casefold() in first or not cell[:1].isdigit() for cell in row.cells)
        if is_words and (len(repeats) > 1 or role_called(*repeats) == "date"):
            pairs = list(zip_longest(headings, row.cells, fillvalue=""))
            both = ((old, new) for old, new in pairs if old and new)
            if any(person_key(new) not in map(person_key, (old, *old.split())) for old, new in both):
                raise Problem("Row {row} has other headings. Import the parts one at a time.", row=row.label)
            headings, left_out[row.label] = [old or new for old, new in pairs], HEADING
    return headings
