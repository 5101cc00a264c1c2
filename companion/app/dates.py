"""Dates as people write them, in a form or in a sheet."""

import re
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from companion.problems import Problem, excerpt
from companion.scores.calendar import DAY
from companion.wording.calendar import MONTHS
from companion.wording.translator import LANGUAGES, in_every_language

if TYPE_CHECKING:
    from dateutil.parser import parser

DateOrder = Literal["dmy", "mdy", "ymd"]
_LONGEST = 60
_ALL_DIGITS = re.compile(
    r"(?<![\d:./-])(\d{1,2})(?: ?[./-] ?| )(\d{1,2})(?: ?[./-] ?| )(\d{4}|\d{2})(?![\d:])"
)
_TIME_WITH_A_DOT = re.compile(r"(?<=\s)([01]?\d|2[0-3])\.([0-5]\d)(\.[0-5]\d)?$")
_YEAR = re.compile(r"(19|20)\d\d")
# How a spreadsheet shows a date whose format is lost: days since its year 1900.
_SERIAL, _SERIAL_ZERO = re.compile(r"([3-6]\d{4})([.,]\d+)?"), date(1899, 12, 30)
_DAY_NAMES = [day for language in LANGUAGES.values() for day in language.weekdays.split()]
_WEEKDAY = re.compile(
    rf"^({'|'.join(day[:end] for day in _DAY_NAMES for end in (3, 4, None))})\b\.?,?", re.IGNORECASE
)


@cache
def _parser() -> "parser":
    """A parser of dates that knows the months in every language of the app."""
    from dateutil.parser import parser, parserinfo

    def spellings(place: int) -> tuple[str, ...]:
        names = in_every_language(MONTHS[place])
        return (*parserinfo.MONTHS[place], *names, *(name[:3] for name in names))

    class Words(parserinfo):
        MONTHS = [spellings(place) for place in range(12)]  # type: ignore[misc]  # noqa: RUF012
        JUMP = parserinfo.JUMP + [word for one in LANGUAGES.values() for word in one.in_dates.split()]

    return parser(Words())


def has_an_order(text: str) -> bool:
    """Whether it is a date in digits, whose day, month and year could be meant in several orders."""
    return bool(_ALL_DIGITS.search(text[:_LONGEST]))


@lru_cache(maxsize=16_384)
def date_in(text: str, order: DateOrder = "dmy") -> str | None:
    """As much of a date and a time as the text gives, or None if it gives no year."""
    text = _WEEKDAY.sub("", text.lstrip("'")).strip()
    if _YEAR.fullmatch(text):
        return text
    if serial := _SERIAL.fullmatch(text):
        return (_SERIAL_ZERO + timedelta(int(serial[1]))).isoformat()
    if len(text) > _LONGEST or (text.isdecimal() and len(text) != len("20261224")):
        return None
    if re.search(r"\d{4}|\d[./-]\d+[./-]\d", _TIME_WITH_A_DOT.sub("", text)):
        text = _TIME_WITH_A_DOT.sub(r"\1:\2", text)
    if digits := _ALL_DIGITS.search(text):
        # The library would swap day and month where the stated order gives no date.
        day, month, written = (digits[1 + order.index(part)] for part in "dmy")
        year = int(written) + (0 if len(written) == 4 else 1900 if int(written) > 70 else 2000)
        # No language of the app has dots in a date that begins with a short year.
        if int(month) > 12 or len(day) > 2 or (order == "ymd" and (len(written) < 2 or "." in digits[0])):
            return None
        text = f"{text[: digits.start()]}{year}-{month:0>2}-{day:0>2}{text[digits.end() :]}"
    try:
        # What the text leaves out shows as a difference between the two.
        one, other = (
            _parser().parse(text, default=default, ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3, 3))
        )
    except (ValueError, ArithmeticError):
        return None
    if one.year != other.year or one.month != other.month:
        return None
    written = one.isoformat(" ", "minutes")
    if one.day != other.day:
        return written[: len("2026-12")]
    return written if one.hour == other.hour and not written.endswith("00:00") else written[:DAY]


def lacks_its_year(text: str) -> bool:
    """Whether a text is a date without a year, such as “3 Jan”."""
    alone, with_one = (date_in(one) or date_in(one, "mdy") or "" for one in (text, f"{text} 2000"))
    return not alone and len(with_one) == DAY


def read_date(typed: str) -> str:
    """One typed date. With dots the day is first, as everywhere that dots are used. Raises Problem."""
    text = " ".join(typed.split())
    day_first, month_first = date_in(text), date_in(text, "mdy")
    if day_first and month_first and day_first != month_first and "." not in typed:
        raise Problem(
            "“{text}” could have its day or its month first. Write it as 2026-12-24 or 24 Dec 2026.",
            text=excerpt(typed),
        )
    if when := day_first or month_first:
        return when
    raise Problem("“{text}” is not a date. Write it as 2026-12-24 or 24 Dec 2026.", text=excerpt(typed))
