"""Which format a document has, and how an older one becomes today's.

A document is migrated in memory, each time it is read. Its file stays as it is until its content changes,
so an upgrade has no step that a crash or a full disk could cut short.
"""

import secrets
from hashlib import sha256
from typing import Any

from pydantic import ValidationError

from companion.referee.text.stored_rules import needs_newer_version

FORMAT = 4
Document = dict[str, Any]


class NewerFormatError(Exception):
    """Written by a later release, so this one must neither read nor change it."""


class UnknownContentError(NewerFormatError):
    """Of a known format, but with an option, a field or a kind of step that this release lacks."""


def _register_of_format_4(document: Document) -> Document:
    """Totals move from each player to their group, and a group with the id "0" gets one of its own."""
    others = {id: _with_totals_apart(one) for id, one in document.get("other_groups", {}).items()}
    document = _with_totals_apart(document) | {"other_groups": others}
    if document.get("id", "0") == "0":
        # The first player stays first, so a folder and its earlier backups get the same id.
        id = next(iter(document["players"] or document.get("rule_sets", ())), None) or secrets.token_hex(6)
        document |= {"id": id, "current": id}
    return document


def _with_totals_apart(register: Document) -> Document:
    """A register with its players' totals taken out of them, and kept beside them."""
    players, totals = {}, Document()
    for id, player in register.get("players", {}).items():
        edits = {field: stamp for field, stamp in player.get("edits", {}).items() if field != "totals"}
        players[id] = player | {"edits": edits}
        players[id].pop("totals", None)
        # A merge added a player's totals to those of whom they turned out to be.
        if not player.get("merged_into"):
            totals |= totals_of_format_3(id, player.get("name"), player.get("totals", {}))
    return register | {"players": players, "totals": totals}


def totals_of_format_3(player: str, name: str, by_date: Document) -> Document:
    """One player's totals as a group keeps them today. Every phone gives them the same ids."""
    totals = {}
    for when, sums in by_date.items():
        id = sha256(ascii((player, when, *sums)).encode()).hexdigest()[:16]
        figures = dict(zip(("played", "lost", "won"), sums, strict=False))
        totals[id] = figures | {"player": player, "name": name, "when": when}
    return totals


def format_of(document: Document) -> int:
    """Raises NewerFormatError, or ValueError if the document names no format."""
    version = document.get("format")
    if type(version) is int and version > FORMAT:
        raise NewerFormatError
    if version is None or version is True or version not in range(1, FORMAT + 1):
        raise ValueError("it has no format version")
    return int(version)


def migrated(document: Document) -> Document:
    """A register or a session in today's format.

    Formats 2 and 3 only added options, fields and kinds of step, whose defaults are what the older meant.
    Format 4 changed only the register.
    """
    if format_of(document) < 4 and "steps" not in document:
        document = _register_of_format_4(document)
    return document | {"format": FORMAT}


def tells_of_newer_release(invalid: ValidationError) -> bool:
    """Whether a document failed for holding more than is known. One that lacks a key is damaged."""
    errors = invalid.errors(include_url=False)
    if any(error["type"] == "missing" for error in errors):
        return False
    return needs_newer_version(invalid) or any(
        error["type"] == "extra_forbidden"
        or (error["type"] == "union_tag_invalid" and error["ctx"]["tag"].replace("_", "").islower())
        for error in errors
    )
