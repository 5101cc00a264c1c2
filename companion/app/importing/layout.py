"""Where a sheet's headings are, and which rows are no scores. It is a guess, shown to be overruled."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from operator import add, sub
from statistics import mode
from typing import Literal, NamedTuple

from companion.app.dates import date_in
from companion.app.importing.columns import (
    FIGURES,
    INITIALS,
    ROLES,
    Column,
    ColumnRole,
    assign_roles,
    is_date,
    is_nothing,
    own_roles,
    role_called,
    says_sum,
    score_in,
    whose_figure,
)
from companion.app.importing.grid import MAX_ROUNDS, Grid, SheetRow, too_many_rounds
from companion.app.importing.questions import Answers, ImportQuestion
from companion.problems import Problem
from companion.referee.text.names import person_key
from companion.scores.calendar import DAY
from companion.wording.translator import msgid

# Rows and columns that add up their neighbours, whatever they are called. A few may do so by chance.

Numbers = tuple[int, ...]
# So many figures do not add up by chance.
_BEYOND_CHANCE = 8


class _RowOrColumn(NamedTuple):
    """A row is labelled as `usual`, not at all, in some `other` way, or as a `sum`."""

    row: SheetRow
    label: Literal["usual", "blank", "other", "sum"]
    numbers: Numbers
    may_be_sum: bool = False


def _numbers(row: SheetRow, columns: Sequence[Column]) -> Numbers:
    scores = (score_in(row.cell(one.at)) for one in columns)
    return tuple(one if isinstance(one, int) else int(one in ("cross", "lost")) for one in scores)


@lru_cache(maxsize=4096)
def _kind(label: str) -> int:
    """How much it says: nothing, a word, something with a number, or a day."""
    if not any(map(str.isdigit, label)):
        return int(not is_nothing(label))
    return 3 if len(date_in(label) or date_in(label, "mdy") or "") >= DAY else 2


def _are_places(numbers: Numbers) -> bool:
    places = sorted(filter(None, numbers))
    return len(places) > 1 and places == [*range(1, len(places) + 1)]


def sum_rows(
    rows: Sequence[SheetRow], columns: Sequence[Column], counted: Container[str]
) -> Iterator[tuple[SheetRow, bool]]:
    """Each, and whether that is sure. Those whose labels are `counted` are none."""
    names = [one for one in columns if one.role == "name"]
    labels = names or [one for one in columns if one.role in ("date", "year", "round", "session")]
    figures = [one for one in columns if one.role in ("player", "played", "lost", "won", "points")]
    # Where a column names the result, ones only say who played.
    least = 2 if any(one.role in ("loser", "winner") for one in columns) else 1
    kinds = [max((_kind(row.cell(one.at)) for one in labels), default=1) for row in rows]
    usual, lines, previous = mode([*filter(None, kinds[:200])] or [1]), list[_RowOrColumn](), Numbers()
    for row, kind in zip(rows, kinds, strict=True):
        numbers, is_free = _numbers(row, figures), row.label not in counted
        words = (row.cell(one.at) for one in (labels if labels and kind else columns) if one.role != "note")
        if is_free and any(map(says_sum, words)):
            yield row, True
            lines.append(_RowOrColumn(row, "sum", numbers))
        elif any(numbers):
            kind = kind if labels or row is not rows[-1] else 0
            is_outer = not (names and kind) or row is rows[0] or row is rows[-1]
            is_a_round = (
                max(numbers) < least or sum(numbers) < 2 or all(map(_are_places, (numbers, previous)))
            )
            may_be_sum, previous = is_free and is_outer and not is_a_round, numbers
            is_usual = kind >= usual or (names and kind)
            lines.append(
                _RowOrColumn(row, "usual" if is_usual else "other" if kind else "blank", numbers, may_be_sum)
            )
    for in_order in (True, False):
        for at, is_sure in _sums_of_those_before(lines, in_order=in_order):
            yield lines[at].row, is_sure
            lines[at] = lines[at]._replace(label="sum")
        lines.reverse()


def _sums_of_those_before(lines: Sequence[_RowOrColumn], *, in_order: bool) -> Iterator[tuple[int, bool]]:
    """A run of rows is whole if it begins at the top or after a sum."""
    so_far = at_start = (0,) * len(lines[0].numbers) if lines else Numbers()
    count = figures = start = 0
    # For the sums after each row: how many rows and figures there had been by then.
    earlier, starts = {so_far: (0, 0)}, {0}
    for at, (_, label, numbers, may_be_sum) in enumerate(lines):
        first, figures_then = earlier.get(tuple(map(sub, so_far, numbers)), (count, figures))
        run, is_whole, is_sure = count - first, first in starts, figures - figures_then >= _BEYOND_CHANCE
        if label == "usual":
            is_sum, is_sure = run > 1 and is_whole, is_sure and run > 2
        elif run > 1 or (run and is_whole and label == "other"):
            is_sum, is_sure = (
                True,
                is_sure or label == "other" or (is_whole and lines[at - 1].label != "blank"),
            )
        else:
            # It may be the sum of one row, a sum that was not kept up to date, or more of a footer.
            repeats = (
                run and is_whole and in_order and all(one.label == "usual" for one in lines[at + 1 : at + 2])
            )
            is_large = (
                count - start > 2 and max(numbers) > 1 and 2 * sum(numbers) > sum(so_far) - sum(at_start)
            )
            is_footer = in_order and count and lines[at - 1].label == "sum"
            is_sum, is_sure = bool(repeats or is_large or is_footer), False
        if is_sum := is_sum and may_be_sum and label != "sum":
            yield at, is_sure
        elif label != "sum":
            so_far, count, figures = (
                tuple(map(add, so_far, numbers)),
                count + 1,
                figures + sum(map(bool, numbers)),
            )
            earlier[so_far] = count, figures
        if is_sum or label == "sum" or (at == 0 and label != "usual"):
            starts.add(start := count)
            at_start = so_far


def sum_column(players: Sequence[Column], rows: Sequence[SheetRow]) -> tuple[Column, bool] | None:
    """The one of these that numbers the rows, adds each up or dwarfs the rest, and whether that is sure."""
    table = [numbers for row in rows[:200] if any(numbers := _numbers(row, players))]
    if len(players) < 3 or len(table) < 2:
        return None
    if len(table) > 3 and all(numbers[0] == count for count, numbers in enumerate(table, 1)):
        return players[0], True
    figures = sum(sum(map(bool, numbers)) - 1 for numbers in table)
    for at, column in enumerate(() if all(map(_are_places, table)) else players):
        if all(2 * numbers[at] == sum(numbers) for numbers in table):
            return column, figures >= _BEYOND_CHANCE
        if all(numbers[at] >= max(10, 3 * (sum(numbers) - numbers[at])) for numbers in table):
            return column, False
    return None


# Where a sheet's headings are, and which rows are no scores. It is a guess, shown to be overruled.

TITLE, HEADING, SUM = msgid("Above the headings"), msgid("Headings"), msgid("A sum")
STRUCK, NO_SCORE = msgid("Left out"), msgid("No score")
_TOP = 100
_ORDINALS = ("st", "nd", "rd", "th")


@dataclass
class Sheet:
    """`left_out` says why, by a row's label. It `is_own` if Palace exported it."""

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
        """What an answer calls a column: its heading, which holds for another worksheet too, or its label."""
        key, others = person_key(column.heading), [one for one in self.columns if one is not column]
        is_its_own = key.islower() and all(person_key(one.heading) != key for one in others)
        initial = [] if any(one.label == column.heading for one in others) else [column.heading]
        return [f"column={one}" for one in ([key, column.label, *initial] if is_its_own else [column.label])]


def lay_out(grid: Grid, answers: Answers) -> Sheet:
    """Raises Problem."""
    answers.settled += [grid.worksheet] if grid.worksheet else []
    rows, labels = _turned(grid.rows, answers) or (grid.rows, [])
    told = {row.label: said for row in rows if (said := answers.said.get(f"row={row.label}"))}
    top = _heading_row(rows, told)
    headings, start = _headings(rows, top)
    left_out = {row.label: TITLE if at < top else HEADING for at, row in enumerate(rows[:start])}
    left_out |= {label: STRUCK for label, answer in told.items() if answer == "skip"}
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
        _settle_rows(sheet, answers, told)
    return sheet


def _settle_columns(sheet: Sheet, answers: Answers) -> None:
    t, rows, doubted = answers.t, sheet.counted(), dict[str, ImportQuestion]()
    if not sheet.is_own and (beside := assign_roles(sheet.columns, rows)):
        text = t("Another table begins at column {column}. One is read at a time.", column=beside.label)
        doubted[beside.label] = answers.question(f"column={beside.label}", text, without="player")
    if found := sum_column(sheet.having("player"), rows):
        (column, is_sure), found[0].role = found, "skip"
        text = t("Is “{heading}” a player? It looks like a sum or an amount.", heading=column.heading)
        doubted |= {} if is_sure else {column.label: answers.question(f"column={column.label}", text)}
    for column in sheet.columns:
        if (role := next(filter(None, map(answers.said.get, sheet.topics(column))), None)) in ROLES:
            column.role, column.is_said = role, True
        elif column.label in doubted:
            sheet.doubts.append(doubted[column.label])


def _settle_rows(sheet: Sheet, answers: Answers, told: Mapping[str, str]) -> None:
    t, rows = answers.t, sheet.counted()
    for row in (row for row in sheet.rows[:_TOP] if sheet.left_out.get(row.label) == TITLE):
        if any(map(is_date, row.cells)) and sum(cell.isdecimal() for cell in row.cells) > 1:
            text = t("Row {row} has scores, but stands above the headings.", row=row.label)
            sheet.doubts.append(answers.question(f"row={row.label}", text, without="count"))
    sums = {row.label: is_sure for row, is_sure in sum_rows(rows, sheet.columns, told)}
    # One undated row of bare figures after an empty one is more likely a footer than more of the day above.
    dates, labels = sheet.having("date"), {row.label for row in sheet.rows}
    apart = [row for row in rows[1:] if row.label.isdecimal() and str(int(row.label) - 1) not in labels]
    apart = [row for row in apart if dates and not row.cell(dates[0].at) and sum(map(bool, row.cells)) > 1]
    if len(apart) == 1 and apart[0].label not in told and sheet.having("player"):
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
        side = (
            next((at for at, cell in enumerate(below[0].cells) if cell[:1].isdigit() and top.cell(at)), 0) - 1
        )
        is_words = side >= 0 and all(row.cell(side)[:1].isalpha() for row in below[:2])
        if (
            is_words
            and sum(map(bool, top.cells[1:])) > 1
            and not any(is_date(cell) for row in below for cell in row.cells[: side + 2])
        ):
            if not (corner := _across(top, side, [row.cell(side) for row in below], answers)):
                return None
            cells = [*top.cells[:side], corner, *top.cells[side + 1 :]]
            turned = enumerate(
                zip_longest(*(cells if row is top else row.cells for row in rows), fillvalue="")
            )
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
    if (
        known - {None, "skip", "note", "name"}
        or any(map(whose_figure, across))
        or corner not in (None, "name")
    ):
        return None
    text = t("Are “{one}” and “{other}” players?", one=down[0], other=down[1])
    return "Round" if corner or answers.ask("turn", text) == "yes" else None


def _words(row: SheetRow) -> set[str]:
    """A capital may be an initial, and so no mark, and “1st” may be a heading."""
    cells = (cell for cell in row.cells if cell and not cell.startswith("="))
    words = (cell for cell in cells if score_in(cell) is None or cell.istitle() or cell.endswith(_ORDINALS))
    return set(map(str.casefold, words))


def _likeness(row: SheetRow) -> int:
    """How much like headings it is."""
    is_of_scores = sum(map(bool, row.cells)) < 2 or any(map(is_date, (*row.cells[:3], row.cells[-1])))
    return 0 if is_of_scores else sum(3 if role_called(word) else 1 for word in _words(row))


def _heading_row(rows: Sequence[SheetRow], told: Mapping[str, str]) -> int:
    """The likeliest, unless an earlier row has much the same words or is said to count."""
    places = [at for at, row in enumerate(rows[:_TOP]) if told.get(row.label) != "skip"] or [0]
    best = max(places, key=lambda at: (_likeness(rows[at]), -at))
    for at in places[: places.index(best)]:
        words = _words(rows[at])
        if rows[at].label in told or (
            _likeness(rows[at]) and 2 * len(words & _words(rows[best])) > len(words)
        ):
            return at
    return best


def _headings(rows: Sequence[SheetRow], top: int) -> tuple[list[str], int]:
    """With the place of the row beneath them. They may take two rows, as names over “Won” and “Lost”."""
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
    """They may come again further down, with more columns. Raises Problem if a column changes hands."""
    top = [row for row in rows[:_TOP] if left_out.get(row.label) == HEADING]
    first = {cell.casefold() for row in top for cell in row.cells if cell}
    for row in (row for row in rows if row.label not in left_out):
        if not (repeats := first.intersection(map(str.casefold, row.cells))):
            continue
        is_words = all(cell.casefold() in first or not cell[:1].isdigit() for cell in row.cells)
        if is_words and (len(repeats) > 1 or role_called(*repeats) == "date"):
            pairs = list(zip_longest(headings, row.cells, fillvalue=""))
            if any(
                old and new and person_key(new) not in map(person_key, (old, *old.split()))
                for old, new in pairs
            ):
                raise Problem("Row {row} has other headings. Import the parts one at a time.", row=row.label)
            headings, left_out[row.label] = [old or new for old, new in pairs], HEADING
    return headings
