"""Which format a document has, and how an older one becomes today's.

A document is migrated in memory, each time it is read. Its file stays as it is until its content changes,
so an upgrade has no step that a crash or a full disk could cut short.
"""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from companion.referee.text.stored_rules import needs_newer_version

FORMAT = 3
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


_STEPS: dict[int, Callable[[Document], Document]] = {1: _format_1_to_2, 2: _format_2_to_3}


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
