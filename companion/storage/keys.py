"""The owner's key, the invitations and the guests' seats, in a file that no backup includes."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from companion.problems import Problem
from companion.storage.atomic import write_atomically

FORMAT = 1
_Key = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


class _Versioned(BaseModel):
    format: Annotated[int, Field(ge=1)]


class _KeyFile(_Versioned):
    owner: _Key
    invitations: dict[str, _Key]
    seats: dict[_Key, dict[str, str]] = {}


class Keys:
    """A change holds only once it is saved, so a restart never brings back a withdrawn invitation."""

    def __init__(self, folder: Path) -> None:
        self.notice: Problem | None = None
        self._path = folder / "keys.json"
        self._changing = Lock()
        self._seats: dict[str, dict[str, str]] = {}
        if found := self._read():
            self._file, self._seats = found, found.seats
        else:
            self._save(_new_key(), {})

    @property
    def owner(self) -> str:
        return self._file.owner

    @property
    def invitations(self) -> Mapping[str, str]:
        """The key of each session that has an invitation."""
        return self._file.invitations

    def seats(self, key: str) -> dict[str, str]:
        """The player of each phone that came in by this key. Change it in place, and then `save_again`."""
        return self._seats.setdefault(key, {})

    def is_owner(self, key: str) -> bool:
        return _same(key, self.owner)

    def session_opened_by(self, key: str) -> str | None:
        return next((session for session, known in self.invitations.items() if _same(key, known)), None)

    def invite(self, session: str) -> None:
        with self._changing:
            if session not in self.invitations:
                self._save(self.owner, {**self.invitations, session: _new_key()})

    def withdraw(self, session: str) -> None:
        with self._changing:
            if session in self.invitations:
                self._save(
                    self.owner, {kept: key for kept, key in self.invitations.items() if kept != session}
                )

    def move(self, old: str, new: str) -> None:
        """Let the key that opened one session open another in its place."""
        with self._changing:
            if old in self.invitations:
                moved = {new if session == old else session: key for session, key in self.invitations.items()}
                self._save(self.owner, moved)

    def save_again(self) -> None:
        """For when a seat has changed, or the folder has been made anew or replaced by an older copy."""
        with self._changing:
            self._save(self.owner, dict(self.invitations))

    def _read(self) -> _KeyFile | None:
        try:
            data = self._path.read_bytes()
            if _Versioned.model_validate_json(data).format > FORMAT:
                raise Problem(
                    "{file} is from a newer Palace. Update Palace, or delete the file to get new keys.",
                    file=self._path,
                )
            return _KeyFile.model_validate_json(data)
        except FileNotFoundError:
            return None
        except ValidationError:
            self.notice = Problem(
                "{file} was damaged, so the keys are new. Invite your guests again.", file=self._path
            )
            return None

    def _save(self, owner: str, invitations: dict[str, str]) -> None:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        seats = {key: dict(self._seats[key]) for key in invitations.values() if self._seats.get(key)}
        file = _KeyFile(format=FORMAT, owner=owner, invitations=invitations, seats=seats)
        write_atomically(self._path, file.model_dump_json(indent=2).encode(), private=True)
        self._file = file


def _new_key() -> str:
    return secrets.token_hex(16)


def _same(offered: str, known: str) -> bool:
    return offered.isascii() and secrets.compare_digest(offered, known)
