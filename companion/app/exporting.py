"""The files that leave the app: a backup, and the scores as CSV."""

import csv
import io
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from companion.app.library.archive import unread_archive
from companion.app.library.history import read_history
from companion.app.library.library import Library
from companion.problems import Problem
from companion.scores import Round, Session, Standings
from companion.scores.groups import Groups
from companion.scores.merged import by_person
from companion.scores.register import Register
from companion.scores.season import with_counted_rounds
from companion.storage.atomic import encode_json
from companion.storage.backup import Backup, encode_backup
from companion.storage.schema import SessionOutline, session_document
from companion.wording.calendar import MONTHS
from companion.wording.session.results import WAY_NAMES
from companion.wording.translator import LANGUAGES, Translator, in_every_language, msgid

_BATCH = 25
_END = b"]}\n"


class _Part(NamedTuple):
    """One session of a backup, compressed until the file is put together. The oldest sorts first."""

    began_at: int
    id: str
    size: int
    packed: bytes
    origin: str
    seated: tuple[str, ...]


async def backup_file(library: Library, group: str | None = None) -> tuple[bytes, Problem | None]:
    """A backup of everything or of one group, and what is left out of it as it could not be read."""
    parts: dict[str, _Part] = {}

    async def take(sessions: Iterable[Session]) -> None:
        parts.update(await library.disk.read(partial(_parts, list(sessions))))

    # An import's sessions leave memory as they are written, perhaps after the archive was listed.
    held, gap = library.memory.sessions(), None
    try:
        ids = await library.archive.ids()
        for start in range(0, len(ids), _BATCH):
            await take(await library.archive.sessions(ids[start : start + _BATCH]))
    except OSError as error:
        gap = unread_archive(error)
    await take(library.memory.sessions(held.values()).values())
    kept = sorted(part for part in parts.values() if part.id not in library.memory.deleted)
    groups = library.groups
    if group:
        kept = [part for part in kept if groups.group_of(part.origin) == group]
        groups = groups.alone(group, {player for part in kept for player in part.seated})
    return await library.disk.read(partial(_joined, groups, kept)), gap or _unread_files(library)


def _unread_files(library: Library) -> Problem | None:
    """What to say of the files that reading has passed over."""
    count = library.store.unreadable_files
    return Problem("Files that cannot be read here are left out: {count}.", count=count) if count else None


def _parts(sessions: list[Session]) -> dict[str, _Part]:
    def part(session: Session) -> _Part:
        text = encode_json(session_document(session))
        packed, seated = zlib.compress(text, 1), tuple(session.seated)
        return _Part(session.steps[0].at, session.id, len(text), packed, session.origin, seated)

    return {one.id: part(one) for one in sessions}


def _joined(groups: Groups, parts: list[_Part]) -> bytes:
    """The backup file of these groups and sessions."""
    head = encode_backup(Backup(groups, [])).removesuffix(_END)
    commas = max(len(parts) - 1, 0)
    # Of its full size from the start, as growing would copy it.
    file = BytesIO(bytes(len(head) + sum(part.size for part in parts) + commas + len(_END)))
    file.write(head)
    for place, part in enumerate(parts):
        if place:
            file.write(b",")
        file.write(zlib.decompress(part.packed))
    file.write(_END)
    return file.getvalue()


HEADINGS = (
    *(msgid("Session"), msgid("Started"), msgid("Round"), msgid("Player"), msgid("Won"), msgid("Lost")),
    *(msgid("Points"), msgid("Burns"), msgid("Biggest pick-up"), msgid("Lost the session"), msgid("Place")),
    *(msgid("Won the session"), msgid("Scored by")),
)
_TOTALS = msgid("Totals")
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
    """A group's scores as CSV, and what is left out as it could not be read."""
    try:
        await library.archive.ids()
        gap = None
    except OSError as error:
        gap = unread_archive(error)
    history, register = await read_history(library, group=group), library.groups.registers[group]
    return await library.disk.read(partial(_csv, history, register, t)), gap or _unread_files(library)


def _csv(history: Sequence[SessionOutline], register: Register, t: Translator) -> bytes:
    """The totals first, and then the sessions, numbered from the oldest."""
    text = io.StringIO()
    rows = csv.writer(text, delimiter=LANGUAGES[t.language].separator, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow([t(heading) for heading in HEADINGS])
    for one in register.totals_by_person:
        if known := register.active_players.get(one.player):
            rows.writerow(
                [None, one.when, one.played, as_text(known.name), one.won, one.lost, *[None] * 6, t(_TOTALS)]
            )
    sessions = [by_person(one.id, one.origin, one.standings, register) for one in history]
    numbers: dict[str, int] = {}
    for session, rounds in reversed(list(with_counted_rounds(sessions))):
        now = session.standings
        number = numbers.setdefault(session.origin, len(numbers) + 1)
        names = {
            id: as_text(t(DELETED, name=name) if register.is_deleted(id) else name)
            for id, name in register.names(now.seats).items()
        }
        counted = {round.id for round in rounds}
        for line in _lines(now, [round for round in now.rounds if round.id in counted]):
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
    """One player's figures in a round or a session. What is not known is None."""

    player: str
    points: int
    won: int | None
    lost: int | None
    round: int | None = None
    place: int | None = None
    burns: int | None = None
    pickup: int | None = None


def _lines(now: Standings, rounds: Sequence[Round]) -> Iterator[_CsvRow]:
    """A row for each player in each round, or with their sums where the rounds have no order."""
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
            burns_and_pickup = (one.get(player, 0) for one in figures)
            yield _CsvRow(player, points[player], won, lost, round.number, place, *burns_and_pickup)
