"""Everything as one JSON file, and back."""

import json
from typing import Any, NamedTuple

from pydantic import ValidationError

from companion.problems import Problem, excerpt
from companion.scores import Session
from companion.scores.groups import Groups
from companion.storage import schema
from companion.storage.atomic import encode_json
from companion.storage.disk import collector_paused
from companion.storage.migration import FORMAT, NewerFormatError, format_of

MAX_BACKUP_BYTES = 100_000_000
_KIND = "palace-backup"
OPENING = encode_json({"kind": _KIND}).removesuffix(b"}")
"""How every backup begins, as Palace writes it."""
# How zip, gzip, 7-Zip, RAR, bzip2 and xz files begin.
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"BZh", b"\xfd7zXZ")


class Backup(NamedTuple):
    """What a backup file holds: some groups, usually all, and their sessions."""

    groups: Groups
    sessions: list[Session]


def encode_backup(backup: Backup) -> bytes:
    """The file. Sessions are encoded one by one, so that other threads get their turn."""
    register = schema.register_document(backup.groups)
    head = encode_json({"kind": _KIND, "format": FORMAT, "register": register}).removesuffix(b"}")
    sessions = b",".join(encode_json(schema.session_document(session)) for session in backup.sessions)
    return b"".join((head, b',"sessions":[', sessions, b"]}\n"))


def check_size(size: int) -> None:
    """Raises Problem for a file that is too large to restore in the app."""
    if size > MAX_BACKUP_BYTES:
        raise Problem(
            "The file is larger than {most} MB. Only “palace import” takes a backup of that size.",
            most=MAX_BACKUP_BYTES // 10**6,
        )


def size_warning(size: int) -> Problem | None:
    """What the maker of a backup must know, if it is too large to restore in the app."""
    if size <= MAX_BACKUP_BYTES:
        return None
    return Problem(
        "The backup is larger than the {most} MB that the app takes. Restore it with “palace import”.",
        most=MAX_BACKUP_BYTES // 10**6,
    )


def is_meant_as_backup(data: bytes) -> bool:
    """Whether a file is a backup or what has become of one, and so no sheet of scores."""
    start = data[:10_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if data.startswith(_PACKED):
        return not any(part in data for part in (b"xl/workbook", b"opendocument"))
    return start.startswith((b"{", b"[")) or _KIND.encode() in start


def read_backup(data: bytes) -> Backup:
    """As `parse_backup`, for a file of a size that the app takes."""
    check_size(len(data))
    return parse_backup(data)


def parse_backup(data: bytes) -> Backup:
    """Check a whole backup. Raises Problem with the cause, from a NewerFormatError if it is that."""
    with collector_paused():
        return _read(_parse(data))


def _read(document: Any) -> Backup:
    if not isinstance(document, dict) or document.get("kind") != _KIND:
        if isinstance(document, dict) and "palace" in document:
            raise Problem("This is one file from a data folder, not a Palace backup.")
        raise Problem("This is not a Palace backup.")
    place = "format"
    try:
        format_of(document)
        place = "register"
        register = schema.read_register(document["register"])
        place, sessions = "sessions", document["sessions"]
        if not isinstance(sessions, list):
            raise TypeError
        for number, session in enumerate(sessions):
            place = f"sessions.{number}"
            # In place, so that a large backup is not held twice.
            sessions[number] = schema.read_session(session)
        if document.keys() - {"kind", "format", "register", "sessions"}:
            raise NewerFormatError
    except NewerFormatError as newer:
        notice = Problem("The backup is from a newer version of Palace. Update Palace to restore it.")
        raise notice from newer
    except (ValueError, TypeError, AttributeError, KeyError) as error:
        if isinstance(error, Problem):
            wrong = Problem("The backup cannot be right, at {place}: {cause}", place=place, cause=error)
            raise wrong from None
        if isinstance(error, ValidationError):
            # Among the keys, pydantic names the members of a union, in brackets.
            keys = (str(key) for key in error.errors()[-1]["loc"])
            place = ".".join([place, *(excerpt(key) for key in keys if "[" not in key)])
        raise Problem("The backup is damaged, at {place}.", place=place) from None
    return Backup(register, sessions)


def _parse(data: bytes) -> Any:
    try:
        # Some Windows tools end a text file with Ctrl+Z. The hook changes nothing, but a call into
        # Python lets other threads run, which would else stand still until the whole file is parsed.
        return json.loads(data.removesuffix(b"\x1a"), object_hook=lambda found: found)
    except (ValueError, RecursionError) as error:
        raise _why_unreadable(data, error) from None


def _why_unreadable(data: bytes, error: Exception) -> Problem:
    if data.startswith(_PACKED):
        return Problem("The file is zipped or packed. Unpack it, and restore the backup inside.")
    if isinstance(error, json.JSONDecodeError):
        if not error.doc.strip():
            return Problem("The file is empty.")
        if _KIND in error.doc:
            return _why_not_json(error)
    elif _KIND.encode() in data[:10_000].replace(b"\0", b""):
        if not isinstance(error, UnicodeDecodeError):
            return Problem("The backup is damaged.")
        if error.end >= len(error.object):
            return Problem("The backup is cut off. Copy or download it again.")
        return Problem(
            "The backup is damaged at byte {place}, or an editor has saved it as something other than UTF-8.",
            place=error.start + 1,
        )
    return Problem("This is not a Palace backup.")


def _why_not_json(error: json.JSONDecodeError) -> Problem:
    text = error.doc.strip()
    if text.startswith(("{\\rtf", "<")) or f"{_KIND}”" in text:
        return Problem("A word processor or a browser has rewritten the backup. Use the original file.")
    if not text.startswith("{") or _KIND not in error.doc[: error.pos + 1000]:
        return Problem("There is other text before the backup. Remove it, or use the original file.")
    if error.msg == "Extra data":
        return Problem(
            "There is other text after the backup, on line {line}, such as a mail signature. "
            "Remove it, or use the original file.",
            line=error.lineno,
        )
    if not text.endswith("}") or error.pos >= len(error.doc.rstrip()) or "Unterminated" in error.msg:
        return Problem("The backup is cut off. Copy or download it again.")
    return Problem(
        "The backup is damaged, on line {line} at character {column}.", line=error.lineno, column=error.colno
    )
