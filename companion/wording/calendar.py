"""Days and months in words, by the local calendar."""

from datetime import datetime

from companion.wording.translator import Translator, msgid, sentence

_MONTHS = (
    *(msgid("January"), msgid("February"), msgid("March"), msgid("April"), msgid("May"), msgid("June")),
    *(msgid("July"), msgid("August"), msgid("September"), msgid("October"), msgid("November")),
    msgid("December"),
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
