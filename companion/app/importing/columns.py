"""Where a sheet's headings are, and what each column holds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import zip_longest

from companion.app.dates import date_in
from companion.app.importing.cells import TRUTHS, is_nothing, score_in
from companion.app.importing.choices import MAX_ROUNDS, Role, too_many_rounds
from companion.app.importing.grid import Row
from companion.app.spreadsheet import HEADINGS
from companion.problems import Problem
from companion.referee.text.names import gist
from companion.wording.languages import LANGUAGES
from companion.wording.translator import in_every_language, msgid, translator

_TOP, _SAMPLE = 30, 200
_OWN_ROLES: tuple[Role, ...] = (
    *("session", "date", "round", "name", "won", "lost", "points", "burns", "pickup", "lost_session"),
    *("place", "won_session", "way"),
)
_LONGEST_WORD = 60
_SUM_WORDS = "sum sums total totals totalt totalsum subtotal summa sammenlagt average avg snitt"
_SUMS = frozenset(_SUM_WORDS.split())
_WORDS: dict[Role, str] = {
    "date": "date dato datum when når started played_on timestamp datetime tidspunkt",
    "year": "year år season sesong säsong",
    "month": "month måned månad",
    "day": "day dag",
    "note": "note notes comment comments remark remarks notat notater kommentar merknad anteckning",
    "players": "players who participants spillere deltakere spelare deltagare lineup present",
    "order": "order finishingorder rekkefølge ordning",
    "loser": "loser looser shithead idiot idioten taper taperen förlorare last sist lostby wholost",
    "winner": "winner vinner vinneren vinnare firstout wonby whowon",
    "name": "name names player playername navn spiller namn",
    "played": "played games totalgames gamesplayed roundsplayed rounds spilt runder spelade omgångar",
    "lost": "lost losses loss roundslost gameslost tap tapt tapte förluster förlorade",
    "won": "won wins win roundswon gameswon seire seier vunnet vant vinster vunna",
    "place": "place position rank plass plassering placering plats",
    "points": "points score poeng poäng",
    "session": "session evening kveld",
    "round": "round game hand runde spill omgång roundno gameno",
    "ignored": f"{_SUM_WORDS} id no nr number index row week uke vecka time tid klokka weekday "
    "ukedag veckodag location venue where sted host dealer duration minutes count antall antal rate percent",
}
# A language needs no words of its own above: what the app calls a column is understood in each.
_CALLED: dict[str, Role] = {
    msgid("Date"): "date",
    msgid("Note"): "note",
    msgid("Round"): "round",
    msgid("Place"): "place",
    msgid("Points"): "points",
    msgid("Who lost"): "loser",
    msgid("Who won"): "winner",
    msgid("Rounds played"): "played",
    msgid("Rounds lost"): "lost",
    msgid("Rounds won"): "won",
    msgid("Players"): "players",
    msgid("Name"): "name",
    msgid("Year"): "year",
    msgid("Month"): "month",
    msgid("Rounds"): "played",
    msgid("Losses"): "lost",
    msgid("Wins"): "won",
    msgid("The loser"): "loser",
    msgid("The winner"): "winner",
}
_ROLE_OF = {gist(word): role for name, role in _CALLED.items() for word in in_every_language(name)} | {
    gist(word): role for role, words in _WORDS.items() for word in words.split()
}
_ORDINAL = re.compile(
    r"\d{1,2}(st|nd|rd|th|\.|:[ae])?( ?(place|plass|plats))?|first|second|third|fourth|fifth"
)
_NUMBERED_SEAT = re.compile(r"(player|p|spiller|spelare) ?\d+")
_HOW_MANY = frozenset(
    {"times", "rounds", "games", "number", "no", "of", "total", "antall", "antal", "ganger"}
)
_COUNTED: frozenset[Role] = frozenset({"played", "lost", "won", "loser", "winner"})
_ONLY_BY_NAME: frozenset[Role] = frozenset({"played", "lost", "won", "place", "points"})


@dataclass(frozen=True)
class Sheet:
    """The rows under the headings, without sums. It `is_own` if Palace exported it."""

    title: str
    headings: Sequence[str]
    roles: Sequence[Role]
    rows: Sequence[Row]
    is_own: bool = False

    @cached_property
    def _columns(self) -> dict[Role, list[int]]:
        return {role: [at for at, own in enumerate(self.roles) if own == role] for role in set(self.roles)}

    def columns(self, role: Role) -> list[int]:
        return self._columns.get(role, [])

    def column(self, role: Role) -> int | None:
        return next(iter(self.columns(role)), None)


@cache
def _own_headings() -> list[list[str]]:
    return [[gist(translator(language)(one)) for one in HEADINGS] for language in LANGUAGES]


def lay_out(grid: Sequence[Row], said: Mapping[int, Role]) -> Sheet:
    """`said` has the roles that a person has corrected. Raises Problem."""
    grid = _dates_downwards(grid)
    top = max(range(min(len(grid), _TOP)), key=lambda at: (_likeness_to_headings(grid[at]), -at))
    headings = list(grid[top].cells)
    rows = [row for row in grid[top + 1 :] if row.cells != grid[top].cells]
    if not rows:
        raise Problem("This is not a Palace backup, nor a table with scores under its headings.")
    headings += [""] * (max(len(row.cells) for row in rows) - len(headings))
    roles = own = _own_roles(headings)
    if not roles:
        sample = [row for row in rows[:: max(len(rows) // _SAMPLE, 1)] if not any(map(_says_sum, row.cells))]
        roles = _guessed_roles(headings, sample, rows)
    roles = [said.get(at, role) for at, role in enumerate(roles)]
    rows = rows if own else _without_sums(rows, roles)
    if "name" not in roles and len(rows) > MAX_ROUNDS:
        raise too_many_rounds()
    title = " ".join(cell for row in grid[:top] for cell in row.cells)
    return Sheet(title, headings, roles, rows, is_own=bool(own))


def _own_roles(headings: Sequence[str]) -> list[Role] | None:
    """Earlier releases wrote only the first ten columns."""
    found = list(map(gist, headings))
    for own in _own_headings():
        if set(own[:10]) <= set(found):
            return [_OWN_ROLES[own.index(one)] if one in own else "ignored" for one in found]
    return None


def _dates_downwards(grid: Sequence[Row]) -> Sequence[Row]:
    """A sheet with a column for each date is turned, to have a row for each."""
    start = next((at for at, row in enumerate(grid[:_TOP]) if sum(map(bool, row.cells[1:])) > 1), None)
    dates = [cell for cell in grid[start].cells[1:] if cell] if start is not None else []
    if start is None or sum(map(_is_date, dates)) <= max(len(dates) / 2, 1):
        return grid
    below = grid[start + 1 : start + _TOP]
    if not any(score_in(cell) is not None for row in below for cell in row.cells[1:]):
        return grid
    lines = (("Date", *grid[start].cells[1:]), *(row.cells for row in grid[start + 1 :]))
    return [Row(number, cells) for number, cells in enumerate(zip_longest(*lines, fillvalue=""), 1)]


def _is_date(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and bool(date_in(cell) or date_in(cell, "mdy"))


def _likeness_to_headings(row: Row) -> int:
    words = {gist(cell[:_LONGEST_WORD]) for cell in row.cells if score_in(cell) is None} - {""}
    known = len(words & _ROLE_OF.keys())
    is_of_scores = sum(map(bool, row.cells)) < 2 or any(map(_is_date, row.cells[:3]))
    return 0 if is_of_scores else len(words) + 2 * known


@lru_cache(maxsize=1024)
def _says_sum(cell: str) -> bool:
    return cell[:1].isalpha() and gist(cell[:_LONGEST_WORD].split()[0]) in _SUMS and cell.count(" ") < 3


def _without_sums(rows: Sequence[Row], roles: Sequence[Role]) -> list[Row]:
    """A sum is labelled where the other rows have their date or name, or else in its first cell."""
    labels = [at for at, role in enumerate(roles) if role in ("date", "year", "name", "round", "session")]

    def is_sum(row: Row) -> bool:
        first = next((at for at, cell in enumerate(row.cells) if cell), 0)
        is_bare = roles[first] != "note" and not any(map(row.cell, labels))
        return any(_says_sum(row.cell(at)) for at in (*labels, *[first] * is_bare))

    return [row for row in rows if not is_sum(row)]


def _guessed_roles(headings: Sequence[str], sample: Sequence[Row], rows: Sequence[Row]) -> list[Role]:
    def filled(at: int, among: Sequence[Row]) -> list[str]:
        return [cell for row in among if not (is_nothing(cell := row.cell(at)) or _says_sum(cell))]

    # A guest's few cells may all lie outside the sample.
    values = [filled(at, sample) or filled(at, rows)[:_SAMPLE] for at in range(len(headings))]
    roles = [_role(heading, own) for heading, own in zip(headings, values, strict=True)]
    roles = _with_attendance(headings, roles, values)
    has_figures = not _ONLY_BY_NAME.isdisjoint(roles)
    if "name" not in roles and has_figures and not {"players", "loser", "player"} & set(roles):
        # The names' column is often the one with no heading.
        texts = (
            at for at, own in enumerate(values) if roles[at] == "ignored" and own and not _are_scores(own)
        )
        roles = _with_role(roles, next(texts, None), "name")
    if "name" in roles and has_figures:
        roles = ["ignored" if role == "player" else role for role in roles]
    else:
        roles = [
            "ignored" if role in _ONLY_BY_NAME else "players" if role == "name" else role for role in roles
        ]
        roles = _with_role(roles, _counter_or_sum(roles, rows[:_SAMPLE]), "ignored")
    if "date" not in roles and not {"year", "month", "day"} <= set(roles):
        roles = _with_role(roles, roles.index("year") if "year" in roles else None, "date")
    if "date" in roles:
        first = roles.index("date")
        parts = ("date", "year", "month", "day")
        roles = ["ignored" if role in parts and at != first else role for at, role in enumerate(roles)]
    return roles


def _with_attendance(
    headings: Sequence[str], roles: list[Role], values: Sequence[Sequence[str]]
) -> list[Role]:
    """Columns of yes and no say who played, if a round's loser is the heading of one."""
    ticked = [
        at for at, own in enumerate(values) if own and {cell.casefold() for cell in own} <= TRUTHS.keys()
    ]
    losers = {gist(cell) for role, own in zip(roles, values, strict=True) if role == "loser" for cell in own}
    if "players" in roles or losers.isdisjoint(gist(headings[at]) for at in ticked):
        return roles
    return ["player" if at in ticked else role for at, role in enumerate(roles)]


def _with_role(roles: list[Role], column: int | None, role: Role) -> list[Role]:
    return [role if at == column else own for at, own in enumerate(roles)]


def _are_scores(values: Sequence[str]) -> bool:
    """Half is enough, so that a mistyped cell is pointed out and does not hide a player."""
    figures = sum(
        score_in(cell) is not None or bool(re.fullmatch(r"-?\d+[.,]?\d*\??", cell)) for cell in values
    )
    return 2 * figures >= len(values)


def _role_called(heading: str) -> Role | None:
    """Also for such as “Times lost” and “Shitheads”."""
    words = [gist(word) for word in re.sub(r"\(.{0,40}\)", "", heading).split()]
    core = "".join(word for word in words if word not in _HOW_MANY)
    counted = _ROLE_OF.get(core) or _ROLE_OF.get(core.removesuffix("s"))
    return _ROLE_OF.get("".join(words)) or (counted if counted in _COUNTED else None)


def _role(heading: str, values: Sequence[str]) -> Role:
    named, plain = _role_called(heading), heading.casefold()
    if not values or "%" in heading:
        return "ignored"
    dates = sum(map(_is_date, values[:20]))
    if named == "date" or (named == "day" and dates) or (named != "year" and 2 * dates > len(values[:20])):
        return named if named in _ONLY_BY_NAME and _are_scores(values) else "date"
    if not _are_scores(values):
        if _ORDINAL.fullmatch(plain) or _NUMBERED_SEAT.fullmatch(plain):
            return "order" if _ORDINAL.fullmatch(plain) else "players"
        by_name: dict[Role | None, Role] = {"lost": "loser", "won": "winner", "played": "players"}
        says_yes = {cell.casefold() for cell in values} <= TRUTHS.keys()
        if named in by_name and not says_yes and not any(cell[0].isdigit() for cell in values):
            return by_name[named]
        return "ignored" if named in (None, "place", "points", "day") else named
    figures: dict[Role | None, Role] = {"loser": "lost", "winner": "won", "players": "ignored"}
    # Dag is a day, and also a name. A player may be called Player 2, as in the app.
    if named is None or plain == "dag" or _NUMBERED_SEAT.fullmatch(plain):
        is_sum = bool(heading) and gist(heading.split()[0]) in _SUMS
        is_ours = any(gist(heading) in own for own in _own_headings()) and not _NUMBERED_SEAT.fullmatch(plain)
        return "player" if any(map(str.isalnum, heading)) and not (is_sum or is_ours) else "ignored"
    return figures.get(named, named)


def _counter_or_sum(roles: Sequence[Role], rows: Sequence[Row]) -> int | None:
    """An outer column that numbers the rows or adds each up, whatever it is called."""
    players = [at for at, role in enumerate(roles) if role == "player"]
    if len(players) < 3 or len(rows) < 4:
        return None
    table = [[n if isinstance(n := score_in(row.cell(at)), int) else 0 for at in players] for row in rows]
    if all(row[0] == number for number, row in enumerate(table, 1)):
        return players[0]
    return players[-1] if len(players) > 3 and all(row[-1] == sum(row[:-1]) > 0 for row in table) else None
