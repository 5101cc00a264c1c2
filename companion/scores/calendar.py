"""When a session was played, by the table's own calendar, and the periods that a season covers.

A date is text, and says only as much as is known: `2026-12-24 21:05`, `2026-12-24`, `2026-12`, `2026`
or nothing. It means the same in every time zone, and sorts as it is.
"""

from datetime import UTC, datetime
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

FIRST_YEAR = 1971
DAY = len("2026-12-24")
_MONTH, _YEAR = len("2026-12"), len("2026")
_FILLING = "1971-01-01 12:00"


def moment_of(when: str) -> datetime:
    """A moment within the date. Raises ValueError if there is no such date."""
    return datetime.fromisoformat(when + _FILLING[len(when) :])


def _real(when: str) -> str:
    moment_of(when)
    return when


PlayedOn = Annotated[
    str,
    Field(pattern=r"^([0-9]{4}(-[0-9]{2}(-[0-9]{2}( [0-9]{2}:[0-9]{2})?)?)?)?$"),
    AfterValidator(_real),
]


def local_time(at: int) -> str:
    """What this device's calendar and clock show at an instant."""
    return datetime.fromtimestamp(at).isoformat(" ", "minutes")


def sorting_instant(when: str) -> int:
    """An instant for a session that has only a date. Every phone gives the same one."""
    return int(moment_of(when).replace(tzinfo=UTC).timestamp())


def _first_day(when: str) -> str:
    return (when + "0000-01-01"[len(when) :])[:DAY]


def _last_day(when: str) -> str:
    return (when + "9999-12-31"[len(when) :])[:DAY]


class Period(NamedTuple):
    """From one year, month or day to another, both included. An empty end is open."""

    first: str = ""
    last: str = ""

    @classmethod
    def around(cls, when: str, span: Literal["year", "month"]) -> "Period":
        whole = when[: _YEAR if span == "year" else _MONTH]
        return cls(whole, whole)

    @property
    def span(self) -> Literal["all", "year", "month", "range"]:
        if self.first != self.last or len(self.first) > _MONTH:
            return "range"
        return "month" if len(self.first) == _MONTH else "year" if self.first else "all"

    @property
    def is_backwards(self) -> bool:
        return _first_day(self.first) > _last_day(self.last)

    def holds(self, when: str) -> bool:
        """Whether a date lies wholly within. What has no date counts in all time only."""
        if not when:
            return self == ALL_TIME
        return _first_day(self.first) <= _first_day(when) and _last_day(when) <= _last_day(self.last)

    def moved(self, steps: int) -> "Period":
        """A later or earlier year or month."""
        if self.span == "year":
            return Period.around(str(int(self.first) + steps), "year")
        year, month = divmod(int(self.first[:_YEAR]) * 12 + int(self.first[-2:]) - 1 + steps, 12)
        return Period.around(f"{year}-{month + 1:02}", "month")


ALL_TIME = Period()


def turning_year(today: str) -> Period | None:
    """From mid-December to the end of January, the year that is ending or has just ended."""
    year, day = Period.around(today, "year"), today[len("2026-") : DAY]
    if day >= "12-15":
        return year
    return year.moved(-1) if day <= "01-31" else None
