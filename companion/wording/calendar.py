"""Days and months in words, by the local calendar."""

from datetime import datetime

from companion.wording.translator import Translator, later, sentence

_MONTHS = (
    *(later("January"), later("February"), later("March"), later("April"), later("May"), later("June")),
    *(later("July"), later("August"), later("September"), later("October"), later("November")),
    later("December"),
)


def month_of(t: Translator, at: int) -> str:
    """Such as “December 2026”."""
    moment = datetime.fromtimestamp(at)
    return sentence(f"{t(_MONTHS[moment.month - 1])} {moment.year}")


def day_of(t: Translator, at: int) -> str:
    """Such as “25 December 2026”."""
    moment = datetime.fromtimestamp(at)
    return t("{day} {month} {year}", day=moment.day, month=t(_MONTHS[moment.month - 1]), year=moment.year)


def time_of(at: int) -> str:
    """Such as “21:05”."""
    return f"{datetime.fromtimestamp(at):%H:%M}"
