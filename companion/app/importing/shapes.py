"""The shapes in which groups keep their scores, each read into sessions and totals."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import cast

from companion.app.importing.cells import TRUTHS, Mark, is_list, is_nothing, names_in, score_in
from companion.app.importing.choices import Question, Topic
from companion.app.importing.columns import Sheet
from companion.app.importing.grid import Row
from companion.app.importing.reading import Reading, round_by_places
from companion.app.importing.row_a_player import read_row_a_player
from companion.problems import Problem, excerpt
from companion.referee.text.names import person_key
from companion.scores.calendar import DAY
from companion.scores.scoring import Way, leaders
from companion.scores.told import ToldRound

Scores = dict[str, int | Mark]
_OF_WINS = re.compile(
    r"\b(wins?|won|winners?|seire|seier|vunne[tn]|vinster|places?|plass\w*)\b", re.IGNORECASE
)


def read_sheet(
    sheet: Sheet, answers: Mapping[Topic, str], today: str, known: Collection[str] = ()
) -> Reading:
    """`known` are the keys of the group's names. Raises Problem, which may be a Question."""
    reading = Reading(sheet, answers, today)
    if sheet.columns("name"):
        read_row_a_player(reading)
    elif sheet.columns("player") and not (sheet.columns("players") or sheet.columns("order")):
        _read_column_a_player(reading)
    elif sheet.columns("loser") or sheet.columns("winner") or sheet.columns("order"):
        _read_row_a_round(reading, known)
    else:
        raise Problem(
            "No scores were found under “{headings}”. The headings should be the players’ names, "
            "or such as Date, Players and Loser.",
            headings=excerpt(", ".join(filter(None, sheet.headings))),
        )
    reading.check_limit()
    if not (reading.sessions or reading.totals):
        raise Problem("No row has a score.")
    return reading


def _named(reading: Reading, row: Row, column: int | None) -> str | None:
    return None if is_nothing(row.cell(column)) else reading.player(row.cell(column))


def _who_played(reading: Reading, named: Iterable[tuple[str, Iterable[str]]]) -> dict[str, tuple[str, ...]]:
    """For each day, where the rows say only who lost or won."""
    by_day = defaultdict[str, dict[str, None]](dict)
    for when, players in named:
        by_day[when[:DAY]].update(dict.fromkeys(players))
    ask = Question("The sheet does not say who played each round. Who did?", "players")
    everyone = reading.answer("players", ask) == "all"
    return {day: tuple(reading.names if everyone else players) for day, players in by_day.items()}


def _read_row_a_round(reading: Reading, known: Collection[str]) -> None:
    sheet = reading.sheet
    loser, winner = sheet.column("loser"), sheet.column("winner")
    results = [loser, winner, *sheet.columns("order")]
    dated = reading.dated(
        {row.number for row in sheet.rows if not all(is_nothing(row.cell(at)) for at in results)}
    )
    listed = sheet.columns("order") if len(sheet.columns("order")) > 1 or not sheet.columns("players") else []
    listed = listed or sheet.columns("players")
    lists = {row.cell(at) for row, _ in dated for at in listed}
    whole = [row.cell(at) for row, _ in dated for at in (loser, winner)]
    whole += [name for cell in lists if is_list(cell) for name in names_in(cell, ())]
    keys = {*known, *map(person_key, set(whole))}

    rounds = []
    for row, when in dated:
        with reading.at(row):
            cells = [cell for at in listed if not is_nothing(cell := row.cell(at))]
            names = names_in(cells[0], keys) if len(listed) == 1 and cells else cells
            players = tuple(map(reading.player, names))
            round = ToldRound(players, _named(reading, row, loser), _named(reading, row, winner))
            if players and sheet.roles[listed[0]] == "order":
                finished = [*filter(None, [round.winner]), *players, *filter(None, [round.loser])]
                reading.check_table(players if len(players) > 1 else finished)
                round = round_by_places({one: place for place, one in enumerate(dict.fromkeys(finished), 1)})
            rounds.append((row, when, round))
    named = ((when, filter(None, (one.loser, one.winner))) for _, when, one in rounds)
    tables, above = {} if listed else _who_played(reading, named), tuple[str, ...]()
    for row, when, round in rounds:
        with reading.at(row):
            # As with dates, a line-up that is left blank is the one above.
            above = round.players or tables.get(when[:DAY], above)
            reading.add_round(when, round._replace(players=above), reading.note(row))
    reading.close_days()


def _read_column_a_player(reading: Reading) -> None:
    sheet, scores = reading.sheet, dict[int, Scores]()
    columns = {at: reading.player(sheet.headings[at]) for at in sheet.columns("player")}
    if len(set(columns.values())) < len(columns):
        reading.check_table(list(columns.values()))
    for row in sheet.rows:
        filled = [at for at in columns if not is_nothing(row.cell(at))]
        found = {columns[at]: score for at in filled if (score := _score_or_truth(row.cell(at))) is not None}
        is_remark = not found and sum(map(bool, row.cells)) == 1
        if len(found) < len(filled) and not is_remark:
            with reading.at(row):
                raise reading.not_a_score(row, next(at for at in filled if columns[at] not in found))
        if found:
            scores[row.number] = found
    if _ends_in_a_sum(sheet, list(scores.values())):
        scores.popitem()
    rows = [(row, when, scores[row.number]) for row, when in reading.dated(set(scores))]
    loser, winner = sheet.column("loser"), sheet.column("winner")
    every = [score for one in scores.values() for score in one.values()]
    named_apart = (loser is not None or winner is not None) and set(every) <= {"cross", 0, 1}
    if named_apart and any(sum(map(bool, own.values())) > 1 for own in scores.values()):
        # The result has a column of its own, so these say who played.
        return _read_marks(
            reading, [(row, when, {one: 1 for one in own if own[one]}) for row, when, own in rows]
        )
    if "lost" in every or "won" in every:
        return _read_marks(reading, rows)
    numbers = [
        (row, when, {one: n if isinstance(n, int) else 1 for one, n in own.items()})
        for row, when, own in rows
    ]
    way = cast(Way, reading.answer("cells", _meaning_of(sheet, [own for _, _, own in numbers])))
    if way != "places" and any(len(own) < 2 for _, _, own in numbers):
        tables = _who_played(reading, ((when, own) for _, when, own in numbers))
        numbers = [(row, when, dict.fromkeys(tables[when[:DAY]], 0) | own) for row, when, own in numbers]
    are_rounds = all(sum(own.values()) <= 1 for _, _, own in numbers)
    for row, when, own in numbers:
        with reading.at(row):
            if way == "places":
                reading.add_round(when, round_by_places(own), reading.note(row))
            elif not any(own.values()):
                reading.rows_without_scores.append(row.number)
            elif are_rounds:
                scorer = {"winner" if way == "wins" else "loser": leaders(own)[0]}
                reading.add_round(when, ToldRound(tuple(own))._replace(**scorer), reading.note(row))  # type: ignore[arg-type]
            else:
                decider, level = _named(reading, row, winner if way == "wins" else loser), leaders(own)
                decider = decider if decider in level and len(level) > 1 else None
                reading.add_points(when, own, way, reading.note(row), decider=decider)
        reading.check_limit()
    # A sheet of places does not say how its table scored, and the usual way is by losses.
    return reading.close_days()


def _score_or_truth(cell: str) -> int | Mark | None:
    return TRUTHS.get(cell.casefold(), score_in(cell))


def _ends_in_a_sum(sheet: Sheet, scores: Sequence[Scores]) -> bool:
    """A last row with no date, which adds up those above it."""
    if len(scores) < 3 or sheet.rows[-1].cell(sheet.column("date")):
        return False
    sums = defaultdict[str, int](int)
    for own in scores[:-1]:
        for player, score in own.items():
            sums[player] += score if isinstance(score, int) else 1
    return sums == scores[-1]


def _meaning_of(sheet: Sheet, rows: Sequence[Mapping[str, int]]) -> str | Question:
    like_places = sum(len(own) > 1 and sorted(own.values()) == [*range(1, len(own) + 1)] for own in rows)
    if 2 * like_places >= len(rows) or _OF_WINS.search(sheet.title):
        return Question("What do the numbers under the names stand for?", "cells")
    return "losses"


def _read_marks(reading: Reading, rows: Sequence[tuple[Row, str, Scores]]) -> None:
    """A round a row, with L and W. Anything else under a name says that they played."""
    sheet = reading.sheet
    shows_presence = any(score not in ("lost", "won") for _, _, own in rows for score in own.values())
    tables = {} if shows_presence else _who_played(reading, ((when, own) for _, when, own in rows))
    for row, when, own in rows:
        with reading.at(row):
            losers, winners = ([one for one in own if own[one] == mark] for mark in ("lost", "won"))
            if len(losers) > 1 and len(winners) != 1:
                raise Problem("A round has only one loser.")
            # Where all the others are marked alike, only the odd one out is known.
            loser = losers[0] if len(losers) == 1 else _named(reading, row, sheet.column("loser"))
            winner = winners[0] if len(winners) == 1 else _named(reading, row, sheet.column("winner"))
            if loser or winner:
                players = tables.get(when[:DAY], tuple(own))
                reading.add_round(when, ToldRound(players, loser, winner), reading.note(row))
            else:
                reading.rows_without_scores.append(row.number)
    reading.close_days()
