"""Which format a document has, and how an older one becomes today's.

A document is migrated in memory, each time it is read. Its file stays as it is until its content changes,
so an upgrade has no step that a crash or a full disk could cut short.
"""

import secrets
from collections.abc import Callable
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


def _format_1_to_2(document: Document) -> Document:
    """Format 2 only adds options, fields and kinds of step, and each default is what format 1 meant."""
    return document | {"format": 2}


def _format_2_to_3(document: Document) -> Document:
    """Format 3 also only adds. A result may lack its loser, and every result of format 2 has one."""
    return document | {"format": 3}


def _format_3_to_4(document: Document) -> Document:
    """Totals move from each player to their group, and a group with the id "0" gets one of its own."""
    if "steps" in document:
        return document | {"format": 4}
    others = {id: _with_totals_apart(one) for id, one in document.get("other_groups", {}).items()}
    document = _with_totals_apart(document) | {"format": 4, "other_groups": others}
    if document.get("id", "0") == "0":
        # The first player stays first, so a folder and its earlier backups get the same id.
        id = next(iter(document["players"] or document.get("rule_sets", ())), None) or secrets.token_hex(6)
        document |= {"id": id, "current": id}
    return document


def _with_totals_apart(register: Document) -> Document:
    players, totals = {}, Document()
    for id, player in register.get("players", {}).items():
        edits = {field: stamp for field, stamp in player.get("edits", {}).items() if field != "totals"}
        players[id] = {field: value for field, value in player.items() if field != "totals"} | {
            "edits": edits
        }
        # A merge added a player's totals to those of whom they turned out to be.
        if not player.get("merged_into"):
            totals |= totals_of_format_3(id, player.get("name"), player.get("totals", {}))
    return register | {"players": players, "totals": totals}


def totals_of_format_3(player: str, name: str, by_date: Document) -> Document:
    """One player's totals as a group keeps them today. Every phone gives them the same ids."""
    totals = {}
    for when, sums in by_date.items():
        id = sha256(ascii((player, when, *sums)).encode()).hexdigest()[:16]
        totals[id] = dict(
            zip(("played", "lost", "won"), sums, strict=False), player=player, name=name, when=when
        )
    return totals


_STEPS: dict[int, Callable[[Document], Document]] = {1: _format_1_to_2, 2: _format_2_to_3, 3: _format_3_to_4}


def format_of(document: Document) -> int:
    """Raises NewerFormatError, or ValueError if the document names no format."""
    version = document.get("format")
    if type(version) is int and version > FORMAT:
        raise NewerFormatError
    if version is None or version is True or version not in range(1, FORMAT + 1):
        raise ValueError("it has no format version")
    return int(version)


def migrated(document: Document) -> Document:
    """A register or a session in today's format."""
    for version in range(format_of(document), FORMAT):
        document = _STEPS[version](document)
    return document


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
