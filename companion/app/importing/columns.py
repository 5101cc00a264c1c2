"""What each column of a sheet holds, by its heading and its cells."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.app.importing.cells import TRUTHS, is_date, is_nothing, score_in
from companion.app.importing.grid import SheetRow
from companion.app.importing.headings import (
    FIGURES,
    ColumnRole,
    place_called,
    role_called,
    says_sum,
    whose_figure,
)
from companion.app.spreadsheet import HEADINGS
from companion.referee.text.names import gist
from companion.wording.languages import LANGUAGES
from companion.wording.translator import translator

_SAMPLE = 200
_NUMBERED_SEAT = re.compile(r"(player|p|spiller|spelare) ?\d+", re.IGNORECASE)
_OWN_ROLES: tuple[ColumnRole, ...] = (
    *("session", "date", "round", "name", "won", "lost", "points", "burns", "pickup", "lost_session"),
    *("place", "won_session", "way"),
)
_OF_NAMES: dict[ColumnRole, ColumnRole] = {"lost": "loser", "won": "winner", "played": "players"}
_OF_NUMBERS: dict[ColumnRole, ColumnRole] = {"loser": "lost", "winner": "won", "order": "place"}
_OF_NUMBERS |= {"players": "skip", "name": "skip"}


@dataclass
class Column:
    """`label` is the letter that a spreadsheet shows, or its row's number if the sheet is turned.

    Its role `is_said` by a person, or else guessed.
    """

    at: int
    label: str
    heading: str
    role: ColumnRole
    is_said: bool = False

    @property
    def owner(self) -> str:
        """The player whose scores it has, in a sheet with a column for each."""
        return (whose_figure(self.heading) or [self.heading or self.label])[0]


def own_roles(headings: Sequence[str]) -> list[ColumnRole]:
    """For Palace's own CSV, in any language. Earlier releases wrote only the first ten columns."""
    found = list(map(gist, headings))
    for language in LANGUAGES:
        own = [gist(translator(language)(one)) for one in HEADINGS]
        if set(own[:10]) <= set(found):
            return [_OWN_ROLES[own.index(one)] if one in own else "skip" for one in found]
    return []


def assign_roles(columns: Sequence[Column], rows: Sequence[SheetRow]) -> Column | None:
    """Those that the sheet's shape has no use for are left out. Returns where a second log begins, if any."""

    def filled(at: int, among: Sequence[SheetRow]) -> list[str]:
        return [cell for row in among if not (is_nothing(cell := row.cell(at)) or says_sum(cell))]

    def having(*roles: ColumnRole) -> list[Column]:
        return [one for one in columns if one.role in roles]

    sample, second_log = rows[:: max(len(rows) // _SAMPLE, 1)], None
    # A guest's few cells may all lie outside the sample.
    values = [filled(one.at, sample) or filled(one.at, rows)[:_SAMPLE] for one in columns]
    for one in columns:
        one.role = _role(one.heading, values[one.at])
    scores = having("player", "loser", "winner", "order", *FIGURES)
    for gap in (
        one.at for one in columns if scores and one.at > scores[0].at and not (one.heading or values[one.at])
    ):
        # Past an empty column, more dates or names begin another table.
        if beside := next((one for one in having("date", "name") if one.at > gap), None):
            second_log = beside if beside.role == "date" and having("date")[0] is not beside else None
            _strike(columns[gap:] if second_log or beside.role == "name" else ())
            break
    headed = [one for one in having(*FIGURES) if whose_figure(one.heading) and not having("name")]
    owned = having("player") + (headed if len({one.owner for one in headed}) > 1 else [])
    figures = [one for one in having(*FIGURES) if one not in owned]
    unnamed = [one for one in having("skip") if values[one.at] and not role_called(one.heading)]
    ticked = [one for one in unnamed if _are_truths(values[one.at])]
    has_names = any(len(values[one.at]) > 0.8 * len(sample) for one in having("name"))
    if having("order") or (
        having("players", "name") and having("loser", "winner") and not (has_names and figures)
    ):
        _strike([*owned, *figures, *(having("name") if having("players", "order") else ())])
        for one in having("name"):
            one.role = "players"
    elif figures and (having("name") or (unnamed and len(owned) < 2 and not having("loser", "winner"))):
        # The names' column is often the one with no heading.
        (having("name") or unnamed)[0].role = "name"
        is_a_table = having("played") or (having("lost", "won") and not having("date", "round"))
        _strike([*owned, *having("players"), *(having("place") if is_a_table else ())])
        _strike(having("points") if having("lost", "won", "place") else ())
    else:
        _strike([*figures, *having("name", "players"), *(owned if len(owned) < 2 else ())])
        for one in ticked if len(ticked) > 1 and len(owned) < 2 else ():
            one.role = "player"
    if not having("date", "month") and having("year"):
        having("year")[0].role = "date"
    if dates := sorted(having("date"), key=lambda one: values[one.at][0].isdecimal()):
        _strike([*dates[1:], *having("year", "month", "day")])
    return second_log


def _strike(columns: Iterable[Column]) -> None:
    for one in columns:
        one.role = "skip"


def _are_truths(values: Sequence[str]) -> bool:
    return all(cell.casefold() in TRUTHS for cell in values)


def _role(heading: str, values: Sequence[str]) -> ColumnRole:
    named = role_called(heading)
    if not values or "%" in heading:
        return "skip"
    dates = sum(map(is_date, values[:20]))
    are_dates = dates if named == "day" else 2 * dates > len(values[:20])
    if named == "date" or (are_dates and named not in ("year", *FIGURES)):
        return "date"
    scores = [
        cell for cell in values if score_in(cell) is not None or re.fullmatch(r"-?\d[\d.,]*\??|=.*", cell)
    ]
    has_digits = 2 * sum(cell[0].isdigit() for cell in values) > len(values)
    if named in FIGURES and _are_truths(values):
        return named
    if named in ("loser", "winner", "name") and not has_digits:
        # An initial may also be a mark.
        is_ticked = _are_truths(values) or {*map(score_in, values)} == {"cross"}
        return _OF_NUMBERS.get(named, named) if is_ticked else named
    # A few are enough under a name, so that a word for being away is asked about and hides no player.
    if (2 if named or place_called(heading) else 5) * len(scores) < len(values):
        if place_called(heading) or _NUMBERED_SEAT.fullmatch(heading):
            return "order" if place_called(heading) else "players"
        if named is None or named in ("place", "points", "day"):
            return "skip"
        return named if has_digits else _OF_NAMES.get(named, named)
    if figure := whose_figure(heading):
        return figure[1]
    # Dag is a day, and also a name. A player may be called Player 2, as in the app.
    if named is None or heading.casefold() == "dag" or _NUMBERED_SEAT.fullmatch(heading):
        return "player" if any(map(str.isalnum, heading)) and not says_sum(heading) else "skip"
    return _OF_NUMBERS.get(named, named)
