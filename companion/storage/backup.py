"""Everything as one JSON file, and back."""

import codecs
import json
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import ValidationError

from companion.problems import Problem, excerpt
from companion.scores import Session, standings
from companion.scores.register import Register
from companion.storage import schema
from companion.storage.atomic import write_atomically
from companion.storage.merge import Imported, merge_registers, merge_sessions
from companion.storage.store import Store

MAX_BACKUP_BYTES = 100_000_000
_KIND = "palace-backup"


class Backup(NamedTuple):
    register: Register
    sessions: list[Session]


def export_backup(store: Store) -> bytes:
    return encode_backup(Backup(store.read_register(), store.all_sessions()))


def encode_backup(backup: Backup) -> bytes:
    document = {
        "kind": _KIND,
        "format": schema.FORMAT,
        "register": schema.register_document(backup.register),
        "sessions": [schema.session_document(session) for session in backup.sessions],
    }
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def check_size(size: int) -> None:
    if size > MAX_BACKUP_BYTES:
        raise Problem("The file is larger than a backup can be, {most} MB.", most=MAX_BACKUP_BYTES // 10**6)


def read_backup(data: bytes) -> Backup:
    """Check a whole backup. Raises Problem with the cause."""
    check_size(len(data))
    document = _parse(data)
    if not isinstance(document, dict) or document.get("kind") != _KIND:
        raise Problem("This is not a Palace backup.")
    place = "format"
    try:
        schema.check_format(document)
        place = "register"
        register = schema.read_register(document["register"])
        place, sessions = "sessions", []
        if not isinstance(document["sessions"], list):
            raise TypeError
        for number, session in enumerate(document["sessions"]):
            place = f"sessions.{number}"
            sessions.append(schema.read_session(session))
    except schema.NewerFormatError:
        raise Problem("The backup is from a newer version of Palace. Update Palace to restore it.") from None
    except (ValueError, TypeError, AttributeError, KeyError) as error:
        if isinstance(error, ValidationError):
            # Among the keys, pydantic names the members of a union, in brackets.
            keys = (str(key) for key in error.errors()[-1]["loc"])
            place = ".".join([place, *(excerpt(key) for key in keys if "[" not in key)])
        raise Problem("The backup is damaged, at {place}.", place=place) from None
    return Backup(register, sessions)


def _parse(data: bytes) -> Any:
    text = _decode(data).strip().removesuffix("\x1a")
    if not text:
        raise Problem("The file is empty.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        if _KIND in text[:200]:
            raise Problem("The backup is cut off or damaged.") from None
        raise Problem("This is not a Palace backup.") from None


def _decode(data: bytes) -> str:
    """Also a backup that has been through an editor or a shell's redirection."""
    with suppress(UnicodeDecodeError):
        return data.decode(json.detect_encoding(data))
    return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def begin_import(store: Store, backup: Backup) -> None:
    """From here on the import will happen whole: now, or at the next start."""
    store.read_register()
    if not store.register_is_writable:
        raise Problem("Nothing was restored, as the register of players here cannot be read.")
    write_atomically(store.pending_import, encode_backup(backup))


def apply_import(store: Store, backup: Backup) -> Imported:
    store.write_register(merge_registers(store.read_register(), backup.register))
    outcome = merge_sessions(store.all_sessions(), backup.sessions, store.holds)
    for session in outcome.written:
        store.place_session(session, standings(session.done).over)
    return outcome


def end_import(store: Store) -> None:
    store.pending_import.unlink(missing_ok=True)


def unfinished_import(store: Store) -> Backup | None:
    """The import that was cut short, if any."""
    try:
        return read_backup(store.pending_import.read_bytes())
    except FileNotFoundError:
        return None
    except Problem as problem:
        store.pending_import.replace(store.pending_import.with_suffix(".damaged"))
        store.notices.append(problem)
        return None


def finish_import(store: Store) -> None:
    if backup := unfinished_import(store):
        apply_import(store, backup)
        end_import(store)


def import_backup(store: Store, backup: Backup) -> Imported:
    finish_import(store)
    begin_import(store, backup)
    outcome = apply_import(store, backup)
    end_import(store)
    return outcome
