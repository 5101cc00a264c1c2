"""The scores as CSV: one row for each player in each round."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from companion.app.archive import unread_archive
from companion.app.backup_file import unread_files
from companion.app.history import read_history
from companion.app.library import Library
from companion.problems import Problem
from companion.scores import Round, Standings
from companion.scores.register import Register
from companion.scores.season import Evening, with_counted_rounds
from companion.storage.schema import SessionOutline
from companion.wording.calendar import MONTHS
from companion.wording.languages import LANGUAGES
from companion.wording.results import WAY_NAMES
from companion.wording.translator import Translator, in_every_language, msgid

HEADINGS = (
    *(msgid("Session"), msgid("Started"), msgid("Round"), msgid("Player"), msgid("Won"), msgid("Lost")),
    *(msgid("Points"), msgid("Burns"), msgid("Biggest pick-up"), msgid("Lost the session"), msgid("Place")),
    *(msgid("Won the session"), msgid("Scored by")),
)
TOTALS = msgid("Totals")
DELETED = msgid("{name} (deleted)")


@cache
def _not_text() -> re.Pattern[str]:
    """How text begins that a spreadsheet would take for a formula, a number, a truth value or a date."""
    truths = "|".join(word for language in LANGUAGES.values() for word in language.truths)
    months = "|".join(name[:3] for month in MONTHS for name in in_every_language(month))
    return re.compile(
        rf"\s*(?:[=+\-@＝＋－＠#'\d.,$€£(]|(?:{truths})$|(?:{months})[^\W\d_]*[ ./-]*\d+$)", re.IGNORECASE
    )


def as_text(name: str) -> str:
    """The name, with an apostrophe in front if a spreadsheet would convert it."""
    return "'" + name if _not_text().match(name) else name


async def scores_file(library: Library, t: Translator, group: str) -> tuple[bytes, Problem | None]:
    """A group's file, and what is left out of it as it could not be read."""
    try:
        await library.archive.ids()
        gap = None
    except OSError as error:
        gap = unread_archive(error)
    history, register = await read_history(library, group=group), library.groups.registers[group]
    return await library.disk.read(partial(_csv, history, register, t)), gap or unread_files(library)


def _csv(history: Sequence[SessionOutline], register: Register, t: Translator) -> bytes:
    """The sessions are numbered from the oldest."""
    text = io.StringIO()
    rows = csv.writer(text, delimiter=LANGUAGES[t.language].separator, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow([t(heading) for heading in HEADINGS])
    for one in register.active_totals.values():
        if known := register.active_players.get(register.same_as(one.player)):
            rows.writerow(
                [None, one.when, one.played, as_text(known.name), one.won, one.lost, *[None] * 6, t(TOTALS)]
            )
    evenings = [Evening(one.id, one.origin, one.standings) for one in history]
    numbers: dict[str, int] = {}
    for evening, rounds in reversed(list(with_counted_rounds(evenings))):
        now = evening.standings
        number = numbers.setdefault(evening.origin, len(numbers) + 1)
        names = {
            id: as_text(t(DELETED, name=name) if register.is_deleted(id) else name)
            for id, name in register.names(now.seats).items()
        }
        for line in _lines(now, rounds):
            player = line.player
            rows.writerow(
                [
                    *(number, now.when, line.round, names[player], line.won, line.lost, line.points),
                    *(line.burns, line.pickup, int(player == now.loser), line.place),
                    *(int(player == now.champion), t(WAY_NAMES[now.scoring.way])),
                ]
            )
    return text.getvalue().encode("utf-8-sig")


class _CsvRow(NamedTuple):
    """What is not known is None."""

    player: str
    points: int
    won: int | None
    lost: int | None
    round: int | None = None
    place: int | None = None
    burns: int | None = None
    pickup: int | None = None


def _lines(now: Standings, rounds: Sequence[Round]) -> Iterator[_CsvRow]:
    """One for each player in each round, or with their sums where the rounds have no order."""
    if not (now.in_order and rounds):
        winners = Counter(one.result.winner for one in rounds if one.result and one.result.winner)
        losers = Counter(one.result.loser for one in rounds if one.result and one.result.loser)
        has_only_points = now.without_app and not now.rounds
        for player in now.took_part if rounds or now.decider or has_only_points else ():
            won, lost = (counts[player] if counts else None for counts in (winners, losers))
            yield _CsvRow(player, now.points[player], won, lost)
        return
    counted = {round.id for round in rounds}
    for round, points in zip(now.rounds, islice(now.points_by_round(), 1, None), strict=True):
        result, score, places = round.result, round.score, round.places or ()
        for player in round.players if round.id in counted else ():
            assert result is not None and score is not None
            won, lost = (int(player == one) if one else None for one in (result.winner, result.loser))
            place = places.index(player) + 1 if player in places else None
            figures = (score.burns, score.biggest_pickups) if round.has_figures else ()
            yield _CsvRow(
                player,
                points[player],
                won,
                lost,
                round.number,
                place,
                *(one.get(player, 0) for one in figures),
            )
