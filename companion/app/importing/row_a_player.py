"""Sheets with a name in each row: totals, a session's points, or a round's places, as in our own CSV."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, cast

from companion.app.importing.cells import is_nothing
from companion.app.importing.choices import Question, Role
from companion.app.importing.grid import Row
from companion.app.importing.reading import Reading, round_by_places
from companion.app.spreadsheet import DELETED
from companion.problems import Problem
from companion.referee.rules import MAX_POINTS
from companion.scores.calendar import DAY
from companion.scores.register import Totals
from companion.scores.scoring import Way, leaders
from companion.scores.told import Figures, Told, ToldRound
from companion.wording.languages import LANGUAGES
from companion.wording.results import WAY_NAMES
from companion.wording.translator import translator

_FIGURES: tuple[Role, ...] = (
    *("played", "lost", "won", "place", "points", "burns", "pickup", "lost_session", "won_session"),
)


class _Line(NamedTuple):
    row: Row
    when: str
    player: str
    session: str
    round: str
    played: int | None
    lost: int | None
    won: int | None
    place: int | None
    points: int | None
    burns: int | None
    pickup: int | None
    lost_session: int | None
    won_session: int | None


@cache
def _ways() -> dict[str, Way]:
    return {translator(language)(name): way for language in LANGUAGES for way, name in WAY_NAMES.items()}


def read_row_a_player(reading: Reading) -> None:
    sheet, lines = reading.sheet, _lines(reading)
    if sheet.is_own:
        sessions: dict[tuple[str, str], list[_Line]] = {}
        for line in lines:
            if line.session:
                sessions.setdefault((line.session, line.when), []).append(line)
            else:
                with reading.at(line.row):
                    played = reading.count(line.row, sheet.column("round")) or 0
                    reading.add_totals(line.player, line.when, Totals(played, line.lost, line.won))
        for own in sessions.values():
            _own_session(reading, own)
            reading.check_limit()
        return None
    lines = _with_points_explained(reading, lines)
    if sheet.columns("played") or not (sheet.columns("round") or any(len(one.when) >= DAY for one in lines)):
        return _totals(reading, lines)
    way: Way = "losses" if any(line.lost is not None for line in lines) else "wins"
    as_rounds = all(line.lost is None and line.won is None for line in lines) or sheet.columns("round")
    for table in _tables(lines):
        with reading.at(table[0].row):
            if as_rounds:
                reading.add_round(table[0].when, _round(table), reading.note(table[0].row))
            elif any(points := {one.player: (one.won if way == "wins" else one.lost) or 0 for one in table}):
                reading.add_points(table[0].when, points, way, reading.note(table[0].row))
        reading.check_limit()
    return reading.close_days()


def _lines(reading: Reading) -> list[_Line]:
    sheet = reading.sheet
    name, figures = sheet.column("name"), [sheet.column(role) for role in _FIGURES]
    scored = {row.number for row in sheet.rows if row.cell(name) and any(map(row.cell, figures))}
    scored |= {row.number for row in sheet.rows if sheet.is_own and row.cell(name)}
    endings = [translator(language)(DELETED, name="\0").partition("\0")[2] for language in LANGUAGES]
    lines = []
    for row, when in reading.dated(scored):
        with reading.at(row):
            written = row.cell(name)
            ending = next((one for one in endings if sheet.is_own and written.endswith(one)), "")
            player = reading.player(written.removesuffix(ending))
            if ending:
                # They are someone else than a later player of the same name.
                reading.names[f"{player}\0"], player = reading.names[player], f"{player}\0"
                reading.deleted.add(player)
            session, round = (row.cell(sheet.column(role)) for role in cast(list[Role], ["session", "round"]))
            counts = (reading.count(row, column) for column in figures)
            lines.append(_Line(row, when, player, session, "" if is_nothing(round) else round, *counts))
    return lines


def _with_points_explained(reading: Reading, lines: list[_Line]) -> list[_Line]:
    """Points with nothing beside them may be good or bad."""
    if any(line.lost is not None or line.won is not None or line.place is not None for line in lines):
        return lines
    if not reading.sheet.columns("points"):
        raise Problem("Totals need the rounds that were lost or won.")
    way = reading.answer("cells", Question("What do the points stand for?", "cells"))
    field = {"losses": "lost", "wins": "won", "places": "place"}[way]
    return [line._replace(**{field: line.points}) for line in lines]  # type: ignore[arg-type]


def _totals(reading: Reading, lines: Sequence[_Line]) -> None:
    """Without a column of rounds played, everybody is taken to have played them all."""
    lost, won = Counter[str](), Counter[str]()
    for line in lines:
        lost[line.when] += line.lost or 0
        won[line.when] += line.won or 0
    for line in lines:
        with reading.at(line.row):
            if line.lost is None and line.won is None and line.played is None:
                raise Problem("Totals need the rounds that were lost or won.")
            if line.played is None and reading.sheet.columns("played"):
                raise Problem("The rounds that {name} played are missing.", name=reading.names[line.player])
            if (line.player, line.when) in reading.totals:
                raise Problem("{name} is there twice.", name=reading.names[line.player])
            played = max(lost[line.when], won[line.when]) if line.played is None else line.played
            reading.add_totals(line.player, line.when, Totals(played, line.lost, line.won))


def _tables(lines: Sequence[_Line]) -> Iterator[list[_Line]]:
    """The lines of each round or session, however the sheet is sorted. A name that comes again begins one."""
    tables: dict[tuple[str, str, str, int], list[_Line]] = {}
    seen = Counter[tuple[str, str, str, str]]()
    for line in lines:
        key = line.when[:DAY], line.session, line.round
        again = seen[*key, line.player]
        seen[*key, line.player] += 1
        tables.setdefault((*key, again), []).append(line)
    yield from tables.values()


def _round(table: Sequence[_Line]) -> ToldRound:
    players, places = (
        tuple(one.player for one in table),
        {one.player: one.place for one in table if one.place},
    )
    losers, winners = [one.player for one in table if one.lost], [one.player for one in table if one.won]
    if len(losers) > 1 or len(winners) > 1:
        raise Problem("A round has only one loser.")
    round = round_by_places(places) if len(places) > 1 else ToldRound(players)
    burns = tuple((one.player, one.burns) for one in table if one.burns is not None)
    pickups = tuple((one.player, one.pickup) for one in table if one.pickup is not None)
    loser, winner = next(iter(losers), round.loser), next(iter(winners), round.winner)
    return ToldRound(players, loser, winner, round.order, burns, pickups)


def _own_session(reading: Reading, lines: Sequence[_Line]) -> None:
    first = lines[0]
    way = _ways().get(first.row.cell(reading.sheet.column("way")), "losses")
    decider = next((one.player for one in lines if one.lost_session or one.won_session), None)
    with reading.at(first.row):
        if not any(one.round for one in lines):
            points = {one.player: (one.won if way == "wins" else one.lost) or 0 for one in lines}
            undecided = decider is None and len(leaders(points)) == 1
            return reading.add_points(first.when, points, way, decider=decider, undecided=undecided)
    numbered = sorted((one for one in lines if one.round), key=lambda one: (len(one.round), one.round))
    rounds, joined_with = [], dict[str, int]()
    for table in _tables(numbered):
        with reading.at(table[0].row):
            rounds.append(round := reading.checked(_round(table)))
        for line in table:
            joined_with.setdefault(line.player, (line.points or 0) - _award(round, line.player, way))
    starts: Figures = tuple((one, min(n, MAX_POINTS)) for one, n in joined_with.items() if n > 0)
    players = tuple(dict.fromkeys(one.player for one in lines))
    return reading.add_session(
        Told(first.when, players, tuple(rounds), way, True, decider, not decider, "", starts)
    )


def _award(round: ToldRound, player: str, way: Way) -> int:
    if way == "places":
        places = (*round.order, round.loser) if round.order else ()
        return places.index(player) if player in places else 0
    return int(player == (round.winner if way == "wins" else round.loser))
