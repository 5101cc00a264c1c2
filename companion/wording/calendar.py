"""Days, months and periods in words."""

from companion.scores.calendar import DAY, Period
from companion.wording.translator import Translator, msgid, sentence

MONTHS = (
    *(msgid("January"), msgid("February"), msgid("March"), msgid("April"), msgid("May"), msgid("June")),
    *(msgid("July"), msgid("August"), msgid("September"), msgid("October"), msgid("November")),
    msgid("December"),
)


def month_of(t: Translator, when: str) -> str:
    """Such as “December 2026”, or as much as is known."""
    if len(when) < len("2026-12"):
        return when or t("No date")
    return sentence(f"{t(MONTHS[int(when[5:7]) - 1])} {when[:4]}")


def day_of(t: Translator, when: str) -> str:
    """Such as “25 December 2026”, or as much as is known."""
    if len(when) < DAY:
        return month_of(t, when)
    return t("{day} {month} {year}", day=int(when[8:DAY]), month=t(MONTHS[int(when[5:7]) - 1]), year=when[:4])


def short_date(t: Translator, when: str, *, by_day: bool) -> str:
    """For an axis: “25 Dec” if it is `by_day`, else “Dec 2026”, or as much as is known."""
    if len(when) < len("2026-12"):
        return month_of(t, when)
    month = t(MONTHS[int(when[5:7]) - 1])[:3]
    return f"{int(when[8:DAY])} {month}" if by_day and len(when) >= DAY else f"{month} {when[:4]}"


def time_of(when: str) -> str:
    """Such as “21:05”, or nothing."""
    return when[DAY + 1 :]


def period_name(t: Translator, period: Period) -> str:
    first, last = (day_of(t, end) for end in period)
    if period.first == period.last:
        return first if period.first else t("All time")
    if not period.last:
        return t("From {date}", date=first)
    return f"{first} – {last}" if period.first else t("Until {date}", date=last)
