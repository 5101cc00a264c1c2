"""What one cell says: a count, a mark, a date or some names."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from typing import Literal, get_args

from companion.app.dates import DateOrder, date_in
from companion.app.spreadsheet import as_text
from companion.referee.text.names import person_key
from companion.wording.languages import LANGUAGES
from companion.wording.translator import in_every_language, msgid

CellMark = Literal["lost", "won", "cross"]
_NOTHING = frozenset({"", "-", "--", "–", "—", "−", ".", "n/a", "#n/a", "null", "none", "\\n"})
_DRAWS = frozenset(
    {"draw", "drawn", "tie", "tied", "nobody", "no one", "uavgjort", "oavgjort", "ingen"}
    | {"", "unknown", "ukjent", "okänd", "cancelled", "no game", "avlyst", "inställd"}
)
_MARKS: dict[str, CellMark] = {
    **dict.fromkeys(("l", "lost", "loser", "loss", "tap", "tapte", "taper", "💩"), "lost"),
    **dict.fromkeys(map(str.casefold, in_every_language(msgid("Lost"))), "lost"),
    **dict.fromkeys(map(str.casefold, in_every_language(msgid("Won"))), "won"),
    **dict.fromkeys(("w", "won", "win", "winner", "vant", "vinner", "vann", "🏆"), "won"),
    **dict.fromkeys(("x", "×", "*", "✓", "✔", "✗", "✘", "❌"), "cross"),
}
TRUTHS = {
    word.casefold(): truth
    for truth, (answer, letter) in {1: (msgid("Yes"), "y"), 0: (msgid("No"), "n")}.items()
    for word in (letter, *in_every_language(answer), *(one.truths[not truth] for one in LANGUAGES.values()))
}
_WHOLE = re.compile(r"\+?(\d{1,9})(?:[.,]0{0,2}|[.,]0{4,}|st|nd|rd|th)?|(0)[.,]000")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[ '’]\d{3}){1,2}|[1-9]\d{0,2}[.,](?!000)\d{3}")
_EXPONENT = re.compile(r"\d([.,]\d+)?e\+?0?\d")
_TALLY = re.compile(r"x{2,99}|[|i]{1,99}")
_ANDS = map(re.escape, in_every_language(msgid("{some} and {last}"), some="", last=""))
_BETWEEN_NAMES = re.compile("|".join([r"[,;|/&+]", *_ANDS]))
_MOST_WORDS_IN_A_NAME = 4


def is_nothing(cell: str) -> bool:
    """Nan and Na are names, but not as programs write them."""
    return cell.casefold() in _NOTHING or cell in ("NaN", "nan", "NA", "na")


def is_draw(cell: str) -> bool:
    return cell.casefold().strip("!?.()") in _DRAWS


def is_date(cell: str) -> bool:
    return (
        len(cell) > 3
        and any(map(str.isdigit, cell))
        and any(date_in(cell, order) for order in get_args(DateOrder))
    )


@lru_cache(maxsize=4096)
def score_in(cell: str) -> int | CellMark | None:
    """None if it is neither a whole number nor a mark. “2.000” is none, as it could be two numbers."""
    plain = unicodedata.normalize("NFKC", cell[:120]).casefold().removeprefix("'").rstrip("\ufe0f")
    if whole := _WHOLE.fullmatch(plain):
        return int(whole[1] or 0)
    if _THOUSANDS.fullmatch(plain):
        return int(re.sub(r"\D", "", plain))
    if _EXPONENT.fullmatch(plain) and (number := float(plain.replace(",", "."))).is_integer():
        return int(number)
    return len(plain) if _TALLY.fullmatch(plain) else _MARKS.get(plain)


def name_in(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from converting it."""
    name = " ".join(unicodedata.normalize("NFC", cell).split())
    return name[1:] if name and as_text(name[1:]) == name else name


def is_list(cell: str) -> bool:
    return bool(_BETWEEN_NAMES.search(cell))


def names_in(cell: str, known: Container[str]) -> list[str]:
    """Where only spaces part them, several words are one name if that is `known` by its key."""
    if is_list(cell):
        return [name for part in _BETWEEN_NAMES.split(cell) if (name := name_in(part))]
    if "\n" in cell:
        return [name for line in cell.splitlines() if (name := name_in(line))]
    words, names, at = cell.split(), [], 0
    while at < len(words):
        longer = range(min(_MOST_WORDS_IN_A_NAME, len(words) - at), 1, -1)
        length = next((n for n in longer if person_key(" ".join(words[at : at + n])) in known), 1)
        names.append(name_in(" ".join(words[at : at + length])))
        at += length
    return names
