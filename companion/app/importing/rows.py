"""A sheet's sessions and totals as a backup of one group, without the rows that have come in before."""

from collections import Counter, namedtuple
from collections.abc import Collection, Iterator, Sequence

from companion.app.importing.placing import digest, origin_of_row, rows_known
from companion.app.importing.reading import Reading
from companion.app.importing.records import GONE
from companion.problems import Problem
from companion.referee.text.names import person_key
from companion.scores import About, Seat, Session
from companion.scores.groups import Groups
from companion.scores.past_sessions import ReportedSession, steps_of
from companion.scores.register import Register, Totals, numbered
from companion.scores.session import AS_IMPORTED
from companion.storage.backup import Backup
from companion.storage.schema import SessionOutline

NEW_PLAYER = "new"
# A day that has grown is known again by its first rounds. Beyond so many, only the lengths here are tried.
_SHORT_DAY = 40
# A stored row is known by a digest of how these two print, so their names and fields must never change.
Told = namedtuple("Told", "when players rounds way in_order decider undecided note joined_with")
ToldRound = namedtuple("ToldRound", "players loser winner order burns pickups")


class SheetAsBackup:
    """What a sheet adds to the current one of `groups`, as a `backup` to merge. Raises Problem.

    `known` are the ids of the sessions here that the sheet has rows of. `people` has the player for each
    name's key.
    """

    def __init__(self, reading: Reading, groups: Groups, stored: Sequence[SessionOutline], now: int) -> None:
        group, self._reading, self._now = groups.current, reading, now
        self._register = register = groups.registers[group]
        here = {one.origin: one for one in stored if groups.shows(one, group)}
        self.people, self._earlier = dict[str, str](), self._earlier_spellings(here.values())
        seats = {key: Seat(player=self._player(key), name=name) for key, name in reading.names.items()}
        known = rows_known(groups, group, [one.origin for one in stored])
        lengths = {(one.standings.when, len(one.standings.rounds)) for one in stored}
        rows = list(_with_ids(reading.sessions, known, lengths))
        undated = [id in known for id, _, session in rows if not (session.when or session.in_order)]
        if 0 < 2 * sum(undated) < min(len(undated), sum(not one.standings.when for one in here.values())):
            # With no date to go by, the few that are known are only like another sheet's.
            rows = [
                (digest((id, rows[0][1])) if id in known and not session.when else id, row, session)
                for id, row, session in rows
            ]
        again = [here[known[id]] for id, _, _ in rows if known.get(id) in here]
        sheet = next((one.standings.opening.sheet for one in again), rows[0][1] if rows else None)
        self.known, sessions, places = [one.id for one in again], [], Counter[str]()
        for id, row, session in rows:
            origin, later_by = known.get(id, origin_of_row(id, group)), places[session.when]
            places[session.when] += 1
            # One that was deleted goes along, so that it is offered back.
            if id not in known or (origin in register.deleted_sessions and origin not in here):
                self._check_people(session)
                steps = steps_of(
                    session, seats, origin, About(note=session.note), later_by=later_by, source=(sheet, row)
                )
                sessions.append(Session(origin, origin, tuple(steps), len(steps), AS_IMPORTED, steps[0].at))
        totals, seen = dict[str, Totals](), Counter[object]()
        for sums in reading.totals:
            seen[sums] += 1
            id = digest((*sums, seen[sums]))
            player = register.totals[id].player if id in register.totals else self.people[sums.player]
            totals[id] = Totals(name=reading.names[sums.player], **sums._replace(player=player)._asdict())
        players = {id: one for id, one in self._register.players.items() if id not in register.players}
        self.backup = Backup(Groups({group: Register(players=players, totals=totals)}, group), sessions)

    def _earlier_spellings(self, history: Collection[SessionOutline]) -> dict[str, str]:
        """The player for each name that an earlier sheet has had, or that nobody has now but someone once
        had.
        """
        register, earlier = self._register, dict[str, str]()
        in_sheets = [seat for one in history if one.standings.opening.row for seat in one.standings.seats]
        spelled = [(one.name, one.player) for one in in_sheets]
        spelled += ((one.name, one.player) for one in register.totals.values())
        seated = {(seat.name, seat.player): None for one in history for seat in one.standings.seats}
        # Our own CSV has the names as they are now.
        for name, player in dict.fromkeys(() if self._reading.sheet.is_own else spelled):
            earlier.setdefault(person_key(name), register.same_as(player))
        for name, player in (one for one in seated if not register.find(one[0])):
            earlier.setdefault(person_key(name), register.same_as(player))
        gone = {person_key(one.name) + GONE: id for id, one in register.players.items() if one.deleted}
        return {key: id for key, id in earlier.items() if id in register.active_players} | gone

    def _player(self, key: str, *, may_be_misspelled: bool = True) -> str:
        """The id of the player that a name stands for. Someone new is entered in the register."""
        names, said = self._reading.names, self._reading.answers.said.get(f"name={key}")
        if key in self.people:
            return self.people[key]
        if said is None:
            found = self._earlier.get(key)
            if not (found or key.endswith(GONE)):
                found = self._register.find(names[key])
        elif said == NEW_PLAYER:
            found = None
        elif self._register.find(said):
            found = self._register.find(said)
        elif person_key(said) in names:
            found = self._player(person_key(said), may_be_misspelled=False) if may_be_misspelled else None
        else:
            raise Problem("There is no player called “{name}”.", name=said)
        return self.people.setdefault(key, found or self._new_player(key))

    def _new_player(self, key: str) -> str:
        """Enter a player, with an id made from the name, so that two phones give one sheet the same ids."""
        register, id, name = self._register, digest(key), self._reading.names[key]
        while id in register.players:
            id = digest(id)
        taken = {person_key(one.name) for one in register.active_players.values()}
        self._register = register = register.with_new_player(id, numbered(name, taken), self._now)
        if key.endswith(GONE):
            deleted = register.players[id].edited(0, name=name, deleted=True)
            self._register = register.with_players({id: deleted})
        return id

    def _check_people(self, session: ReportedSession) -> None:
        """Raises Problem if two names that played each other are said to be one player."""
        for table in {round.players for round in session.rounds} or {session.players}:
            first: dict[str, str] = {}
            for key in table:
                if (other := first.setdefault(self.people[key], key)) != key:
                    names = {"one": self._reading.names[other], "other": self._reading.names[key]}
                    raise Problem(
                        "{one} and {other} played in the same round, so they are two people.", **names
                    )


def _with_ids(
    sessions: Sequence[ReportedSession], known: Collection[str], lengths: Collection[tuple[str, int]]
) -> Iterator[tuple[str, str, ReportedSession]]:
    """Each session with its id and its digest. Rounds added to a known day are a session of their own."""
    seen, waiting = Counter[str](), list(reversed(sessions))

    def ids(session: ReportedSession) -> tuple[str, str]:
        # Stored ids rest on exactly this, in whichever order a sheet has its columns.
        rounds = [ToldRound(*one)._replace(players=tuple(sorted(one.players))) for one in session.rounds]
        in_turn = (
            rounds if session.in_order else sorted(rounds, key=lambda one: one.loser or one.winner or "")
        )
        row = digest(Told(*session)._replace(players=tuple(sorted(session.players)), rounds=tuple(in_turn)))
        return digest((row, seen[row])), row

    while waiting:
        id, row = ids(session := waiting.pop())
        may_have_grown = known and session.in_order and id not in known
        for length in range(len(session.rounds) - 1, 0, -1) if may_have_grown else ():
            if length >= _SHORT_DAY and (session.when, length) not in lengths:
                continue
            if ids(head := session.part(0, length))[0] in known:
                waiting.append(session.part(length, len(session.rounds)))
                id, row = ids(session := head)
                break
        seen[row] += 1
        yield id, row, session
