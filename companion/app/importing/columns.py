"""What each column of a sheet holds, by its heading and its cells."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from companion.app.dates import DateOrder, date_in
from companion.app.exporting import HEADINGS, as_text
from companion.app.importing.grid import SheetRow
from companion.referee.text.names import gist, person_key
from companion.wording.translator import LANGUAGES, in_every_language, msgid, translator

ColumnRole = (
    Literal["skip", "date", "time", "note", "player", "players", "order", "loser", "winner"]
    | Literal["name", "played", "lost", "won", "place", "points", "round", "session"]
    | Literal["burns", "pickup", "lost_session", "won_session", "way", "year", "month", "day"]
)
ROLES: dict[ColumnRole, str] = {
    "skip": msgid("Left out"),
    "player": msgid("One player’s scores"),
    "date": msgid("Date"),
    "time": msgid("Time"),
    "round": msgid("Round"),
    "session": msgid("Session"),
    "note": msgid("Note"),
    "players": msgid("Who played"),
    "loser": msgid("Who lost"),
    "winner": msgid("Who won"),
    "order": msgid("Who went out, in order"),
    "name": msgid("The row’s player"),
    "played": msgid("Rounds played"),
    "lost": msgid("Rounds lost"),
    "won": msgid("Rounds won"),
    "place": msgid("Place"),
    "points": msgid("Points"),
}
"""Those that a person can choose. The rest are known by their headings alone."""
FIGURES: tuple[ColumnRole, ...] = ("played", "lost", "won", "place", "points")
_SUM_WORDS = "sum sums total totals totalt totalsum subtotal summa sammenlagt average avg snitt"
_WORDS: dict[ColumnRole, str] = {
    "date": "date dato datum when når started played_on timestamp datetime tidspunkt",
    "time": "time tid klokka klokkeslett kl",
    "year": "year år season sesong säsong",
    "month": "month måned månad",
    "day": "day dag",
    "note": "note notes comment comments remark remarks notat notater kommentar merknad anteckning",
    "players": "players who participants spillere deltakere spelare deltagare lineup present",
    "order": "order finishingorder rekkefølge ordning",
    "loser": "loser looser shithead idiot idioten taper taperen förlorare last sist lostby wholost "
    "lastplace sisteplass sistaplats skitgubbe",
    "winner": "winner vinner vinneren vinnare firstout wonby whowon",
    "name": "name names player playername navn spiller namn",
    "played": "played games rounds spilt runder spelade omgångar",
    "lost": "lost losses loss tap tapt tapte förluster förlorade",
    "won": "won wins win seire seier vunnet vant vinster vunna",
    "place": "place position rank finish plass plassering placering plats",
    "points": "points pts score result poeng resultat poäng",
    "session": "session evening night kveld kväll",
    "round": "round game hand match runde spill omgång spel",
    "skip": f"{_SUM_WORDS} id no nr number index row week uke vecka weekday ukedag veckodag location venue "
    "where sted host dealer duration minutes count antall antal rate percent burns",
}
# A language needs no words of its own above: what the app calls a column is understood in each.
_CALLED: dict[str, ColumnRole] = {
    **{words: role for role, words in ROLES.items() if role not in ("skip", "player", "name")},
    **{msgid("Players"): "players", msgid("Name"): "name", msgid("Year"): "year", msgid("Month"): "month"},
    **{msgid("Rounds"): "played", msgid("Losses"): "lost", msgid("Wins"): "won"},
    **{msgid("The loser"): "loser", msgid("The winner"): "winner"},
}
_ROLE_OF = {gist(word): role for name, role in _CALLED.items() for word in in_every_language(name)} | {
    gist(word): role for role, words in _WORDS.items() for word in words.split()
}
# Words that leave a heading's meaning as it is: “Times lost”, “Total games”, “Game ID”.
_FILLING = re.compile(
    r"\(.{0,40}\)|\b(times|number|no|nr|id|of|total|antall|antal|ganger)\b|^(rounds|games) "
)
INITIALS = {"p": "Played", "gp": "Played", "w": "Won", "v": "Won", "l": "Lost", "t": "Lost"}
"""What they are short for, where they cannot be players."""
_ORDINAL = re.compile(r"(\d{1,2})(?:st|nd|rd|th|\.|:[ae])?(?: ?(?:place|plass|plats))?")
_ORDINAL_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth")


@lru_cache(maxsize=1024)
def role_called(heading: str) -> ColumnRole | None:
    """The role that a heading names, in any language, or None."""
    plain = heading[:60].casefold().replace("_", " ")
    core = gist(_FILLING.sub("", re.sub("(?<=game)id|(?<=round)id", "", plain)))
    role, plural = _ROLE_OF.get(gist(plain)) or _ROLE_OF.get(core), _ROLE_OF.get(core.removesuffix("s"))
    if role == "round" and re.match(r"antal|number of|no\.? of|total", plain):
        return "played"
    return role or (plural if plural in ("loser", "winner") else None)


def whose_figure(heading: str) -> tuple[str, ColumnRole] | None:
    """The name and the figure in such as “Ann wins” or “Lost (Ann)”."""
    words = [word for part in heading.split() if (word := part.strip("():-–,"))]
    for name, figure in ((words[:-1], words[-1:]), (words[1:], words[:1])) if len(words) > 1 else ():
        if (role := role_called(*figure)) in FIGURES and role and not role_called(" ".join(name)):
            return re.sub("['’]s$", "", " ".join(name)), role
    return None


def place_called(heading: str) -> int | None:
    """2 for “2nd” or “Second place”."""
    plain = heading.casefold()
    if found := _ORDINAL.fullmatch(plain):
        return int(found[1])
    word = plain.removesuffix(" place").removesuffix(" out")
    return _ORDINAL_WORDS.index(word) + 1 if word in _ORDINAL_WORDS else None


@lru_cache(maxsize=1024)
def says_sum(cell: str) -> bool:
    """Whether a cell is a word for a sum, or a formula for one whose value was not saved."""
    words = re.findall(r"[^\W\d]+", cell[:60].casefold())
    return (len(words) < 4 and any(word in _SUM_WORDS.split() for word in words)) or cell.startswith("=SUM(")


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
    """Whether a cell is empty or says so. Nan and Na are names, unless spelled as programs write them."""
    return cell.casefold() in _NOTHING or cell in ("NaN", "nan", "NA", "na")


def is_draw(cell: str) -> bool:
    """Whether a cell says that nobody lost."""
    return cell.casefold().strip("!?.()") in _DRAWS


def is_date(cell: str) -> bool:
    could_be = len(cell) > 3 and any(map(str.isdigit, cell))
    return could_be and any(date_in(cell, order) for order in get_args(DateOrder))


@lru_cache(maxsize=4096)
def score_in(cell: str) -> int | CellMark | None:
    """The whole number or the mark in a cell, or None. “2.000” is none, as it could be two numbers."""
    plain = unicodedata.normalize("NFKC", cell[:120]).casefold().removeprefix("'").rstrip("\ufe0f")
    if whole := _WHOLE.fullmatch(plain):
        return int(whole[1] or 0)
    if _THOUSANDS.fullmatch(plain):
        return int(re.sub(r"\D", "", plain))
    if _EXPONENT.fullmatch(plain) and (number := float(plain.replace(",", "."))).is_integer():
        return int(number)
    return len(plain) if _TALLY.fullmatch(plain) else _MARKS.get(plain)


def name_in(cell: str) -> str:
    """The name in a cell, without the apostrophe that keeps a spreadsheet from converting it."""
    name = " ".join(unicodedata.normalize("NFC", cell).split())
    return name[1:] if name and as_text(name[1:]) == name else name


def is_list(cell: str) -> bool:
    return bool(_BETWEEN_NAMES.search(cell))


def names_in(cell: str, known: Container[str]) -> list[str]:
    """The names in a cell. Where only spaces part them, several words are one name if it is `known`."""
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
    """One column of a sheet. Its role `is_said` by a person, or else guessed.

    `label` is the letter that a spreadsheet shows, or its row's number if the sheet is turned.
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
    """The roles if this is Palace's own CSV, in any language. Older ones have only the first ten columns."""
    found = list(map(gist, headings))
    for language in LANGUAGES:
        own = [gist(translator(language)(one)) for one in HEADINGS]
        if set(own[:10]) <= set(found):
            return [_OWN_ROLES[own.index(one)] if one in own else "skip" for one in found]
    return []


def assign_roles(columns: Sequence[Column], rows: Sequence[SheetRow]) -> Column | None:
    """Guess each column's role. Returns the column at which a second table of dates begins, if any."""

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
    gaps = (one.at for one in columns if not (one.heading or values[one.at]))
    for gap in (at for at in gaps if scores and at > scores[0].at):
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
    names_the_result = having("players", "name") and having("loser", "winner")
    if having("order") or (names_the_result and not (has_names and figures)):
        # A row for each round, which names its players.
        _strike([*owned, *figures, *(having("name") if having("players", "order") else ())])
        for one in having("name"):
            one.role = "players"
    elif figures and (having("name") or (unnamed and len(owned) < 2 and not having("loser", "winner"))):
        # A row for each player. The names' column is often the one with no heading.
        (having("name") or unnamed)[0].role = "name"
        is_a_table = having("played") or (having("lost", "won") and not having("date", "round"))
        _strike([*owned, *having("players"), *(having("place") if is_a_table else ())])
        _strike(having("points") if having("lost", "won", "place") else ())
    else:
        # A column for each player.
        _strike([*figures, *having("name", "players"), *(owned if len(owned) < 2 else ())])
        for one in ticked if len(ticked) > 1 and len(owned) < 2 else ():
            one.role = "player"
    if not having("date", "month") and having("year"):
        having("year")[0].role = "date"
    if dates := sorted(having("date"), key=lambda one: values[one.at][0].isdecimal()):
        _strike([*dates[1:], *having("year", "month", "day")])
    return second_log


def _strike(columns: Iterable[Column]) -> None:
    """Leave these columns out."""
    for one in columns:
        one.role = "skip"


def _are_truths(values: Sequence[str]) -> bool:
    return all(cell.casefold() in TRUTHS for cell in values)


def _role(heading: str, values: Sequence[str]) -> ColumnRole:
    """One column's role, by its own heading and cells alone."""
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
