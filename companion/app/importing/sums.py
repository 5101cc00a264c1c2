"""Rows and columns that add up their neighbours, whatever they are called. A few may do so by chance."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from operator import add, sub
from typing import Literal, NamedTuple

from companion.app.dates import date_in
from companion.app.importing.cells import is_nothing, score_in
from companion.app.importing.columns import Column
from companion.app.importing.grid import Row
from companion.app.importing.headings import says_sum
from companion.scores.calendar import DAY

Numbers = tuple[int, ...]
# So many figures do not add up by chance.
_BEYOND_CHANCE = 8


class _Line(NamedTuple):
    """A row is labelled as `usual`, not at all, in some `other` way, or as a `sum`."""

    row: Row
    label: Literal["usual", "blank", "other", "sum"]
    numbers: Numbers
    may_be_sum: bool = False


def _numbers(row: Row, columns: Sequence[Column]) -> Numbers:
    scores = (score_in(row.cell(one.at)) for one in columns)
    return tuple(one if isinstance(one, int) else int(one in ("cross", "lost")) for one in scores)


def _are_places(numbers: Numbers) -> bool:
    places = sorted(filter(None, numbers))
    return len(places) > 1 and places == [*range(1, len(places) + 1)]


def sum_rows(
    rows: Sequence[Row], columns: Sequence[Column], counted: Container[str]
) -> Iterator[tuple[Row, bool]]:
    """Each, and whether that is sure. Those whose labels are `counted` are none."""
    names = [one for one in columns if one.role == "name"]
    labels = names or [one for one in columns if one.role in ("date", "year", "round", "session")]
    figures = [one for one in columns if one.role in ("player", "played", "lost", "won", "points")]
    has_day = cache(lambda cell: len(date_in(cell) or date_in(cell, "mdy") or "") >= DAY)
    days = [
        one for one in labels if one.role == "date" and any(has_day(row.cell(one.at)) for row in rows[:50])
    ]
    # Where a column names the result, ones only say who played.
    least = 2 if any(one.role in ("loser", "winner") for one in columns) else 1
    lines, previous = list[_Line](), Numbers()
    for row in rows:
        cells, numbers = (
            [(one, cell) for one in labels if not is_nothing(cell := row.cell(one.at))],
            _numbers(row, figures),
        )
        words = [cell for _, cell in cells] or [row.cell(one.at) for one in columns if one.role != "note"]
        if row.label not in counted and any(map(says_sum, words)):
            yield row, True
            lines.append(_Line(row, "sum", numbers))
        elif any(numbers):
            usual = (
                has_day(cell) if one in days else names or any(map(str.isdigit, cell)) for one, cell in cells
            )
            is_usual = any(usual) or not (labels or row is rows[-1])
            is_outer = not (names and cells) or row is rows[0] or row is rows[-1]
            is_a_round = (
                max(numbers) < least or sum(numbers) < 2 or all(map(_are_places, (numbers, previous)))
            )
            may_be_sum, previous = is_outer and not is_a_round and row.label not in counted, numbers
            lines.append(
                _Line(row, "usual" if is_usual else "other" if cells else "blank", numbers, may_be_sum)
            )
    for in_order in (True, False):
        for at, is_sure in list(_sums_of_those_before(lines, in_order=in_order)):
            yield lines[at].row, is_sure
            lines[at] = lines[at]._replace(label="sum")
        lines.reverse()


def _sums_of_those_before(lines: Sequence[_Line], *, in_order: bool) -> Iterator[tuple[int, bool]]:
    """A run of rows is whole if it begins at the top or after a sum."""
    so_far = at_start = (0,) * len(lines[0].numbers) if lines else Numbers()
    count = figures = start = 0
    # For the sums after each row: how many rows and figures there had been by then.
    earlier, starts = {so_far: (0, 0)}, {0}
    for at, (_, label, numbers, may_be_sum) in enumerate(lines):
        first, figures_then = earlier.get(tuple(map(sub, so_far, numbers)), (count, figures))
        run, is_whole, is_sure = count - first, first in starts, figures - figures_then >= _BEYOND_CHANCE
        if label == "usual":
            is_sum = run > 1 and is_whole
        elif run > 1 or (run and is_whole and label == "other"):
            is_sum, is_sure = (
                True,
                is_sure or label == "other" or (is_whole and lines[at - 1].label != "blank"),
            )
        else:
            # It may be the sum of one row, or a sum that was not kept up to date.
            repeats = (
                run and is_whole and in_order and all(one.label == "usual" for one in lines[at + 1 : at + 2])
            )
            is_large = (
                count - start > 2 and max(numbers) > 1 and 2 * sum(numbers) > sum(so_far) - sum(at_start)
            )
            is_sum, is_sure = bool(repeats or is_large), False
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


def sum_column(players: Sequence[Column], rows: Sequence[Row]) -> tuple[Column, bool] | None:
    """The one of these that numbers the rows or adds each up, and whether that is sure."""
    table = [numbers for row in rows[:200] if any(numbers := _numbers(row, players))]
    if len(players) < 3 or len(table) < 2:
        return None
    if len(table) > 3 and all(numbers[0] == count for count, numbers in enumerate(table, 1)):
        return players[0], True
    figures = sum(sum(map(bool, numbers)) - 1 for numbers in table)
    for at, column in enumerate(() if all(map(_are_places, table)) else players):
        if all(2 * numbers[at] == sum(numbers) for numbers in table):
            return column, figures >= _BEYOND_CHANCE
    return None
