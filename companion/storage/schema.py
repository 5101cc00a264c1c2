"""How sessions and the register are written, and the checks on reading them."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple, TypeVar

from pydantic import BaseModel, Field, ValidationError

from companion.scores import Moves, Session, Standings, Step, standings
from companion.scores.groups import Groups
from companion.scores.register import Register
from companion.scores.session import OPENING_STEPS
from companion.scores.steps import Count, Frozen, Id, MovesText, SessionAct, Time
from companion.storage.migration import (
    FORMAT,
    Document,
    UnknownContentError,
    migrated,
    tells_of_newer_release,
)

M = TypeVar("M", bound=BaseModel)
_Act = Annotated[SessionAct, Field(discriminator="kind")]


class SessionOutline(NamedTuple):
    """A session without its moves: all that Home and History need."""

    id: str
    origin: str
    edits: Mapping[str, int]
    changed_at: int
    standings: Standings

    @property
    def revision(self) -> int:
        return sum(self.edits.values())


class _Stored(Frozen):
    id: Id
    origin: Id
    edits: dict[Id, Annotated[Count, Field(le=10**15)]]
    changed_at: Time
    cursor: Annotated[int, Field(ge=OPENING_STEPS)]


class _StoredSession(_Stored):
    steps: list[Annotated[MovesText | _Act, Field(union_mode="left_to_right")]]


class _StoredOutline(_Stored):
    steps: list[_Act]


class _StoredGroups(Register):
    """The register file. The first group lies at the top, where formats 1 and 2 have their only one."""

    id: Id
    current: Id | None = None
    other_groups: dict[Id, Register] = Field(default_factory=dict)


def _content(document: Document) -> Document:
    return {key: value for key, value in migrated(document).items() if key != "format"}


def _validated(model: type[M], content: Document) -> M:
    try:
        return model.model_validate(content)
    except ValidationError as invalid:
        if tells_of_newer_release(invalid):
            raise UnknownContentError from invalid
        raise


def session_document(session: Session) -> Document:
    """A session as it is stored."""
    steps = [step.text if isinstance(step, Moves) else step.model_dump(mode="json") for step in session.steps]
    return {
        "format": FORMAT,
        "id": session.id,
        "origin": session.origin,
        "edits": dict(session.edits),
        "changed_at": session.changed_at,
        "cursor": session.cursor,
        "steps": steps,
    }


def read_session(document: Document) -> Session:
    """Raises ValueError if the document is not a sound session, and NewerFormatError."""
    stored = _validated(_StoredSession, _content(document))
    if stored.cursor > len(stored.steps):
        raise ValueError("its cursor is beyond its steps")
    steps = tuple(Moves(step) if isinstance(step, str) else step for step in stored.steps)
    standings(_without_moves(steps))
    return Session(stored.id, stored.origin, steps, stored.cursor, stored.edits, stored.changed_at)


def outline_of(session: Session, known: Standings | None = None) -> SessionOutline:
    """The outline of a session in memory. Its standings are worked out unless they are `known`."""
    now = known or standings(_without_moves(session.done))
    return SessionOutline(session.id, session.origin, session.edits, session.changed_at, now)


def _without_moves(steps: tuple[Step, ...]) -> list[Step]:
    """The steps that the standings depend on. Moves are nearly all of a session, and count for nothing."""
    return [*steps[:OPENING_STEPS], *(step for step in steps[OPENING_STEPS:] if type(step) is not Moves)]


def read_outline(document: Document) -> SessionOutline:
    """As `read_session`, but it passes over the moves and what is undone."""
    content = _content(document)
    steps, cursor = content.get("steps"), content.get("cursor")
    if not (isinstance(steps, list) and isinstance(cursor, int) and cursor <= len(steps)):
        raise ValueError("it has no steps")
    acts = [step for step in steps[:cursor] if type(step) is not str]
    stored = _validated(_StoredOutline, content | {"steps": acts})
    return SessionOutline(stored.id, stored.origin, stored.edits, stored.changed_at, standings(stored.steps))


def register_document(groups: Groups) -> Document:
    """The groups' registers as they are stored."""
    others = {id: one.model_dump(mode="json") for id, one in groups.registers.items()}
    first = others.pop(groups.first)
    return {"format": FORMAT, **first, "id": groups.first, "current": groups.current, "other_groups": others}


def read_register(document: Document) -> Groups:
    """Raises ValueError if the document is not a sound register, and NewerFormatError."""
    stored = _validated(_StoredGroups, _content(document))
    if stored.id in stored.other_groups:
        raise ValueError("a group has no id of its own")
    first = Register.model_construct(**{field: getattr(stored, field) for field in Register.model_fields})
    registers = {stored.id: first, **stored.other_groups}
    return Groups.showing(registers, stored.current)
