"""The groups that a phone keeps score for, and which of them each session belongs to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from companion.problems import Problem
from companion.referee.text.names import check_name
from companion.scores.register import Listing, Register, same_name
from companion.scores.session import covers


class SessionCopy(Protocol):
    """What tells one copy of a session from another. A session has it, and so has its outline."""

    @property
    def origin(self) -> str: ...

    @property
    def edits(self) -> Mapping[str, int]: ...


@dataclass(frozen=True)
class Groups:
    """All of a phone's groups by id, each with its `Register`. `current` is the one that the app shows.

    Nothing that is done in one group changes another. A session belongs where it was last listed, and to the
    first group if no group lists it.
    """

    registers: Mapping[str, Register]
    current: str

    @classmethod
    def blank(cls, id: str) -> "Groups":
        """A new phone's: one group, with nothing in it."""
        return cls({id: Register()}, id)

    @classmethod
    def showing(cls, registers: Mapping[str, Register], group: str | None) -> "Groups":
        """With that group as the current one, if it is among them."""
        return cls(registers, group if group and group in registers else next(iter(registers)))

    @property
    def first(self) -> str:
        return next(iter(self.registers))

    @property
    def is_one_unnamed(self) -> bool:
        """Whether there is one group with no name, as on a phone that has never used groups."""
        return len(self.registers) == 1 and not self.registers[self.first].name

    @property
    def is_blank(self) -> bool:
        return self.is_one_unnamed and self.registers[self.first].is_blank

    def last_listed(self, origin: str) -> tuple[Listing, str]:
        """A session's latest listing, and the group that has it."""
        listed = ((one.sessions[origin], id) for id, one in self.registers.items() if origin in one.sessions)
        return max(listed, default=(Listing(0, here=True), self.first))

    def group_of(self, origin: str) -> str:
        """A session's group. If it was moved to a group that is unknown here, the one that it left."""
        return self.last_listed(origin)[1]

    def is_deleted(self, session: SessionCopy) -> bool:
        """Whether all that this copy holds has been deleted, here or on another phone."""
        deleted = (one.deleted_sessions.get(session.origin, ()) for one in self.registers.values())
        return any(covers(edits, session.edits) for versions in deleted for edits in versions)

    def has_put_away(self, session: SessionCopy) -> bool:
        """Whether an import has deleted, replaced or moved a session. It stays stored, and counts nowhere."""
        return not self.last_listed(session.origin)[0].here or self.is_deleted(session)

    def counts_in(self, session: SessionCopy) -> str | None:
        """The group whose season has this session, if any."""
        return None if self.has_put_away(session) else self.group_of(session.origin)

    def shows(self, session: SessionCopy, group: str) -> bool:
        """Whether a session counts in this group's season."""
        return self.counts_in(session) == group

    def find(self, name: str) -> str | None:
        named = (id for id, one in self.registers.items() if one.name and same_name(one.name, name))
        return next(named, None)

    def alone(self, group: str, seated: Iterable[str]) -> "Groups":
        """One group, to send to another phone. `seated` are the players of its sessions."""
        register = self.registers[group]
        # A session that was moved to another group leaves its players here, hidden.
        guests = {id for id, one in register.players.items() if one.hidden}
        guests -= {*map(register.same_as, seated), *register.people_with_totals}
        players = {id: one for id, one in register.players.items() if register.same_as(id) not in guests}
        return Groups({group: register.model_copy(update={"players": players})}, group)

    def with_register(self, id: str, register: Register) -> "Groups":
        return replace(self, registers={**self.registers, id: register})

    def with_name(self, id: str, name: str, at: int) -> "Groups":
        """With a group renamed, or added."""
        name = check_name(name.strip())
        if self.find(name) not in (None, id):
            raise Problem("There is already a group called “{name}”.", name=name)
        return self.with_register(id, self.registers.get(id, Register()).edited(at, name=name))

    def with_listed(self, origins: Iterable[str], group: str) -> "Groups":
        """With new sessions in a group."""
        if group == self.first:
            return self
        return self._listing(group, dict.fromkeys(origins, Listing(0, here=True)))

    def with_moved(self, origin: str, to: str) -> "Groups":
        """With a session in another group. The one that it leaves notes that too, for its own file."""
        listing, left = self.last_listed(origin)
        moved = self._listing(left, {origin: Listing(listing.moves + 1, here=False)})
        return moved._listing(to, {origin: Listing(listing.moves + 1, here=True)})

    def with_players_of(self, origin: str, seated: Mapping[str, str]) -> "Groups":
        """With the players of a session in its group, which may lack them if it was moved during play."""
        group = self.group_of(origin)
        register = self.registers[group]
        if seated.keys() <= register.players.keys():
            return self
        for source in self.registers.values():
            known_there = {id: name for id, name in seated.items() if id in source.players}
            register = register.with_players_from(source, known_there)
        return self.with_register(group, register)

    def with_deleted(self, sessions: Iterable[SessionCopy]) -> "Groups":
        """With these copies noted as deleted, so that no file brings them back unasked."""
        deleted = {id: dict(one.deleted_sessions) for id, one in self.registers.items()}
        for session in sessions:
            own = deleted[self.group_of(session.origin)]
            own[session.origin] = latest_versions([*own.get(session.origin, ()), session.edits])
        registers = {
            id: one.model_copy(update={"deleted_sessions": deleted[id]}) for id, one in self.registers.items()
        }
        return replace(self, registers=registers)

    def _listing(self, group: str, listings: dict[str, Listing]) -> "Groups":
        sessions = self.registers[group].sessions | listings
        return self.with_register(group, self.registers[group].model_copy(update={"sessions": sessions}))


def latest_versions(versions: Iterable[Mapping[str, int]]) -> tuple[dict[str, int], ...]:
    """Those of a session's versions that no other covers, in an order that every phone agrees on."""
    distinct = [dict(one) for one in sorted({tuple(sorted(edits.items())) for edits in versions})]
    return tuple(one for one in distinct if not any(covers(other, one) for other in distinct if other != one))
