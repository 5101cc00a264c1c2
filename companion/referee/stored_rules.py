"""Rules as they are stored: their line, or with own rules `{"line": …, "own": [{"text": …, "rank": …}]}`."""

import re
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, ValidationError

from companion.referee.own_rules import own_rule
from companion.referee.problems import RulesError
from companion.referee.rules import Rules
from companion.referee.rules_line import UnknownRuleError, read_rules, write_rules

# What any release would write. A line that is unknown and not of this form is damaged.
_WRITTEN = re.compile(r"[a-z][a-z0-9_]*(?:, ?[a-z][a-z0-9_]*=[A-Za-z0-9_+.-]+)*")


class NewerRulesError(RulesError):
    """Stored rules that are well formed, with a preset, option or value that this version lacks."""


def read_stored(value: object) -> object:
    """The rules that a stored value holds. Anything else is left for pydantic to judge."""
    match value:
        case str():
            return _read_line(value)
        case {"line": str(line), "own": list(own), **rest} if not rest:
            return _read_line(line).changed(own=tuple(own_rule(*_read_own(one)) for one in own))
    return value


def _read_line(line: str) -> Rules:
    try:
        return read_rules(line)
    except UnknownRuleError as unknown:
        if _WRITTEN.fullmatch(line):
            raise NewerRulesError(unknown.template, **unknown.facts) from None
        raise


def _read_own(stored: object) -> tuple[str, int | None]:
    match stored:
        case {"text": str(text), "rank": int() | None as rank, **rest} if not rest:
            return text, rank
    raise ValueError("an own rule is a text and a rank")


def write_stored(rules: Rules) -> str | dict[str, object]:
    """What `read_stored` reads back as the same rules."""
    line = write_rules(rules)
    return {"line": line, "own": [one._asdict() for one in rules.own]} if rules.own else line


def needs_newer_version(error: BaseException) -> bool:
    """Whether reading a document failed on rules that a later release wrote."""
    if isinstance(error, ValidationError):
        return any(isinstance(one.get("ctx", {}).get("error"), NewerRulesError) for one in error.errors())
    return isinstance(error, NewerRulesError)


StoredRules = Annotated[Rules, BeforeValidator(read_stored), PlainSerializer(write_stored)]
