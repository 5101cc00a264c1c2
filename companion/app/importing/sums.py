"""Finding the rows and columns that add up their neighbours, whatever they are called."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from operator import add, sub
from statistics import mode
from typing import Literal, NamedTuple

from companion.app.dates import date_in
from companion.app.importing.columns import Column, is_nothing, says_sum, score_in
from companion.app.importing.grid import SheetRow
from companion.scores.calendar import DAY

Numbers = tuple[int, ...]
# So many figures do not add up by chance.
_BEYOND_CHANCE = 8


class _Line(NamedTuple):
    """A row's numbers. Its label is the `usual` kind, `blank`, of some `other` kind, or says `sum`."""

    row: SheetRow
    label: Literal["usual", "blank", "other", "sum"]
    numbers: Numbers
    may_be_sum: bool = False


def _numbers(row: SheetRow, columns: Sequence[Column]) -> Numbers:
    scores = (score_in(row.cell(one.at)) for one in columns)
    return tuple(one if isinstance(one, int) else int(one in ("cross", "lost")) for one in scores)


@lru_cache(maxsize=4096)
def _kind(label: str) -> int:
    """How much a label says, from 0 to 3: nothing, a word, something with a number, or a day."""
    if not any(map(str.isdigit, label)):
        return int(not is_nothing(label))
    return 3 if len(date_in(label) or date_in(label, "mdy") or "") >= DAY else 2


def _are_places(numbers: Numbers) -> bool:
    places = sorted(filter(None, numbers))
    return len(places) > 1 and places == [*range(1, len(places) + 1)]


def sum_rows(
    rows: Sequence[SheetRow], columns: Sequence[Column], counted: Container[str]
) -> Iterator[tuple[SheetRow, bool]]:
    """Each row that looks like a sum, and whether that is sure. Rows said to be `counted` are none."""
    names = [one for one in columns if one.role == "name"]
    labels = names or [one for one in columns if one.role in ("date", "year", "round", "session")]
    figures = [one for one in columns if one.role in ("player", "played", "lost", "won", "points")]
    # Where a column names the result, ones only say who played.
    least = 2 if any(one.role in ("loser", "winner") for one in columns) else 1
    kinds = [max((_kind(row.cell(one.at)) for one in labels), default=1) for row in rows]
    usual, lines, previous = mode([*filter(None, kinds[:200])] or [1]), list[_Line](), Numbers()
    for row, kind in zip(rows, kinds, strict=True):
        numbers, is_free = _numbers(row, figures), row.label not in counted
        words = (row.cell(one.at) for one in (labels if labels and kind else columns) if one.role != "note")
        if is_free and any(map(says_sum, words)):
            yield row, True
            lines.append(_Line(row, "sum", numbers))
        elif any(numbers):
            kind = kind if labels or row is not rows[-1] else 0
            is_outer = not (names and kind) or row is rows[0] or row is rows[-1]
            is_small = max(numbers) < least or sum(numbers) < 2
            is_a_round = is_small or (_are_places(numbers) and _are_places(previous))
            may_be_sum, previous = is_free and is_outer and not is_a_round, numbers
            is_usual = kind >= usual or (names and kind)
            lines.append(
                _Line(row, "usual" if is_usual else "other" if kind else "blank", numbers, may_be_sum)
            )
    for in_order in (True, False):
        for at, is_sure in _sums_of_those_before(lines, in_order=in_order):
            yield lines[at].row, is_sure
            lines[at] = lines[at]._replace(label="sum")
        lines.reverse()


def _sums_of_those_before(lines: Sequence[_Line], *, in_order: bool) -> Iterator[tuple[int, bool]]:
    """The place of each line that adds up a run of lines before it, and whether that is sure.

    A run is whole if it begins at the top or after a sum.
    """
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
            is_sum = True
            is_sure = is_sure or label == "other" or (is_whole and lines[at - 1].label != "blank")
        else:
            # It may be the sum of one row, a sum that was not kept up to date, or more of a footer.
            next_is_usual = all(one.label == "usual" for one in lines[at + 1 : at + 2])
            repeats = run and is_whole and in_order and next_is_usual
            since_start = sum(so_far) - sum(at_start)
            is_large = count - start > 2 and max(numbers) > 1 and 2 * sum(numbers) > since_start
            is_footer = in_order and count and lines[at - 1].label == "sum"
            is_sum, is_sure = bool(repeats or is_large or is_footer), False
        if is_sum := is_sum and may_be_sum and label != "sum":
            yield at, is_sure
        elif label != "sum":
            so_far = tuple(map(add, so_far, numbers))
            count += 1
            figures += sum(map(bool, numbers))
            earlier[so_far] = count, figures
        if is_sum or label == "sum" or (at == 0 and label != "usual"):
            starts.add(start := count)
            at_start = so_far


def sum_column(players: Sequence[Column], rows: Sequence[SheetRow]) -> tuple[Column, bool] | None:
    """A column that is no player, and whether that is sure: it numbers, adds up or dwarfs the others."""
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
