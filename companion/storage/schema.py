"""Format 1: how sessions and the register are written, and the checks on reading them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from companion.scores import Moves, Session, Standings, standings
from companion.scores.register import Register
from companion.scores.session import OPENING_STEPS
from companion.scores.steps import ID_PATTERN, Count, Frozen, Id, SessionAct, Time

FORMAT = 1
Document = dict[str, Any]
_MovesText = Annotated[str, Field(pattern=rf"^[0-9]{{1,10}} (-|{ID_PATTERN}) [ -~]+$")]
_Act = Annotated[SessionAct, Field(discriminator="kind")]


class NewerFormatError(Exception):
    """Written by a later release, so this one must neither read nor change it."""


class Outline(NamedTuple):
    """A session without its moves: all that Home and History need."""

    id: str
    origin: str
    revision: int
    changed_at: int
    standings: Standings


class _Stored(Frozen):
    format: Literal[1]
    id: Id
    origin: Id
    edits: dict[Id, Count]
    changed_at: Time
    cursor: Annotated[int, Field(ge=OPENING_STEPS)]


class _StoredSession(_Stored):
    steps: list[Annotated[_MovesText | _Act, Field(union_mode="left_to_right")]]


class _StoredOutline(_Stored):
    steps: list[_Act]


def check_format(document: Mapping[str, Any]) -> None:
    version = document.get("format")
    if type(version) is int and version > FORMAT:
        raise NewerFormatError
    if version != FORMAT:
        raise ValueError("it has no format version")


def session_document(session: Session) -> Document:
    return {
        "format": FORMAT,
        "id": session.id,
        "origin": session.origin,
        "edits": dict(session.edits),
        "changed_at": session.changed_at,
        "cursor": session.cursor,
        "steps": [
            step.text if isinstance(step, Moves) else step.model_dump(mode="json") for step in session.steps
        ],
    }


def read_session(document: Document) -> Session:
    """Raises ValueError if the document is not a sound session."""
    check_format(document)
    stored = _StoredSession.model_validate(document)
    if stored.cursor > len(stored.steps):
        raise ValueError("its cursor is beyond its steps")
    steps = tuple(Moves(step) if isinstance(step, str) else step for step in stored.steps)
    standings(steps)
    return Session(stored.id, stored.origin, steps, stored.cursor, stored.edits, stored.changed_at)


def read_outline(document: Document) -> Outline:
    check_format(document)
    steps, cursor = document.get("steps"), document.get("cursor")
    if not (isinstance(steps, list) and isinstance(cursor, int) and cursor <= len(steps)):
        raise ValueError("it has no steps")
    stored = _StoredOutline.model_validate(
        document | {"steps": [step for step in steps[:cursor] if type(step) is not str]}
    )
    revision = sum(stored.edits.values())
    return Outline(stored.id, stored.origin, revision, stored.changed_at, standings(stored.steps))


def register_document(register: Register) -> Document:
    return {"format": FORMAT} | register.model_dump(mode="json")


def read_register(document: Document) -> Register:
    check_format(document)
    return Register.model_validate({key: value for key, value in document.items() if key != "format"})
