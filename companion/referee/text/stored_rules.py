"""Rules as they are stored: their line, or `{"line": …, "own": [{"text": …, "rank": …}], "twists": […]}`."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import PlainSerializer, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from companion.problems import excerpt
from companion.referee.problems import RulesError
from companion.referee.rules import Rules
from companion.referee.text.rules_line import (
    UnknownRuleError,
    read_rules,
    read_twist,
    write_rules,
    write_twist,
)
from companion.referee.twists import Twist, own_rule

MAX_STORED_LINE = 10_000
# What any release would write. A line that is unknown and not of this form is damaged.
_WRITTEN = re.compile(r"[a-z][a-z0-9_]*(?:, ?[a-z][a-z0-9_]*=[A-Za-z0-9_+.-]+)*")


class NewerRulesError(RulesError):
    """Stored rules that are well formed, with a preset, option or value that this version lacks."""


def read_stored(value: object) -> object:
    """The rules that a stored value holds. Anything else is left for pydantic to judge."""
    match value:
        case str():
            return _read_line(value)
        case {"line": str(line), "own": list(own), **rest}:
            twists = _read_twists(rest.pop("twists", []))
            _check_known(rest)
            return _read_line(line).changed(
                own=tuple(own_rule(*_read_own(one)) for one in own), twists=twists
            )
        case _:
            return value


def _within_reason(text: str) -> str:
    if len(text) > MAX_STORED_LINE:
        raise ValueError("a line of rules is far longer than any release writes")
    return text


def _read_line(line: str) -> Rules:
    try:
        return read_rules(_within_reason(line))
    except UnknownRuleError as unknown:
        if _WRITTEN.fullmatch(line):
            raise NewerRulesError(unknown.template, **unknown.facts) from None
        raise


def _read_twists(stored: object) -> tuple[Twist, ...]:
    if not (isinstance(stored, list) and all(isinstance(one, str) for one in stored)):
        raise ValueError("the twists are a list of texts")
    try:
        return tuple(read_twist(_within_reason(one)) for one in stored)
    except UnknownRuleError as unknown:
        raise NewerRulesError(unknown.template, **unknown.facts) from None


def _read_own(stored: object) -> tuple[str, int | None]:
    match stored:
        case {"text": str(text), "rank": int() | None as rank, **rest}:
            _check_known(rest)
            return text, rank
        case _:
            raise ValueError("an own rule is a text and a rank")


def _check_known(other_keys: Iterable[object]) -> None:
    for key in other_keys:
        raise NewerRulesError("There is no option called “{option}”.", option=excerpt(str(key)))


def _validated(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    """Pydantic's way in. What `read_stored` gives is valid, and a second check would slow a long history."""
    rules = read_stored(value)
    return rules if isinstance(rules, Rules) else validate(rules)


def write_stored(rules: Rules) -> str | dict[str, object]:
    """What `read_stored` reads back as the same rules."""
    line = write_rules(rules)
    whole: dict[str, object] = {"line": line, "own": [one._asdict() for one in rules.own]}
    if rules.twists:
        return whole | {"twists": list(map(write_twist, rules.twists))}
    return whole if rules.own else line


def needs_newer_version(error: BaseException) -> bool:
    """Whether reading a document failed on rules that a later release wrote."""
    if isinstance(error, ValidationError):
        return any(isinstance(one.get("ctx", {}).get("error"), NewerRulesError) for one in error.errors())
    return isinstance(error, NewerRulesError)


StoredRules = Annotated[Rules, WrapValidator(_validated), PlainSerializer(write_stored)]
