"""What follows `rules:` or `agreed:`: the options as people type them, and a table's twists and own rules.

An own rule is written `own="First out is crowned"`, or `own 7="…"` if it is about a rank. Punctuation in it
is written as in a web address, `%2A` for `*`, so that no chat takes it for emphasis, a link or a smiley.
"""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from companion.referee.amending import DropTwist, RuleChange, SetOption
from companion.referee.cards import JOKER_RANK, rank_text
from companion.referee.problems import RulesError
from companion.referee.rules import Rules
from companion.referee.text.cards import read_rank
from companion.referee.text.chat import bare, seen
from companion.referee.text.rules_line import read_changes, read_rules, read_twist, value_text, write_twist
from companion.referee.twists import OwnRule, Twist

_QUOTES = '"“”„«»'
IN_QUOTES_START = r"\b(?:(twist)[\s>]*|own[\s>]*(?:(10|[2-9jqka]|joker)[\s>]*)?)=[\s>]*"
IN_QUOTES = re.compile(
    rf'{IN_QUOTES_START}(?:"([^"]*)"|[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}])', re.IGNORECASE
)
_PUNCTUATION = r"[\"#$%&'()*+/:;<=>@\[\\\]^_`{|}~]|[.!?,](?=\S)|(?<!\w)-|-(?!\w)"
_FOR_A_FILE = re.compile(_PUNCTUATION)
# A chat also changes quotes and dashes, and drops what cannot be seen.
_FOR_A_CHAT = re.compile(rf"{_PUNCTUATION}|[«»\xad\u061c\u200b\u200e-\u206f\ufeff]")
_JOINER = re.compile(r"(?:\s(?:and|og)\s|[&|•·]|\s[-–*/]\s)(?=\s*[\w-]+\s*=)", re.IGNORECASE)


def _write_own(rule: OwnRule, for_a_chat: bool = False) -> str:
    """One own rule, as `read_typed_rules` takes it back. For a file, it fits on a record's line."""
    unsafe = _FOR_A_CHAT if for_a_chat else _FOR_A_FILE
    text = unsafe.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), rule.text)
    return f'own{f" {rank_text(rule.rank)}" if rule.rank else ""}="{text}"'


def parts_in_quotes(rules: Rules, for_a_chat: bool = False) -> list[str]:
    """Each twist and own rule, as it follows the options."""
    return [*map(_write_change, rules.twists), *(_write_own(rule, for_a_chat) for rule in rules.own)]


class InQuotes(NamedTuple):
    """The twists and own rules of a line."""

    twists: tuple[Twist, ...] = ()
    own: tuple[OwnRule, ...] = ()

    def added_to(self, rules: Rules) -> Rules:
        if not any(self):
            return rules
        return rules.changed(twists=rules.twists + self.twists, own=rules.own + self.own)


def split_quoted(text: str) -> tuple[str, InQuotes]:
    """The text without its twists and own rules, and those. Raises RulesError."""
    quoted = list(map(_read_quoted, IN_QUOTES.finditer(text)))
    rest = IN_QUOTES.sub("", text)
    if re.search(IN_QUOTES_START, rest, re.IGNORECASE):
        raise RulesError("A rule of your own lacks its quotes. The text may have been cut short.")
    twists = tuple(one for one in quoted if isinstance(one, Twist))
    return rest, InQuotes(twists, tuple(one for one in quoted if isinstance(one, OwnRule)))


def _read_quoted(found: re.Match[str]) -> Twist | OwnRule:
    # A real “>” is escaped, so this one was put there by mail.
    text = (found[3] or found[4] or "").replace(">", " ")
    if found[1]:
        return read_twist(seen(text))
    rank = found[2] and (read_rank(found[2]) or JOKER_RANK)
    return OwnRule(unquote(text), rank or None)


def _plain(options: str) -> str:
    return re.sub(r"\\|(?<=\w)\*(?=\w)", "", seen(_JOINER.sub(",", bare(options))))


@lru_cache(maxsize=128)
def read_typed_rules(text: str) -> Rules:
    """The options, twists and own rules in a line. Raises RulesError with the cause."""
    options, quoted = split_quoted(text)
    return quoted.added_to(read_rules(_plain(options)))


def read_agreed(text: str) -> tuple[RuleChange, ...]:
    """The changes after `agreed:`, in order. Raises RulesError with the cause."""
    if split_quoted(text)[1].own:
        raise RulesError("A rule in your own words belongs after “rules:”.")
    changes: list[RuleChange] = []
    start = 0
    for found in IN_QUOTES.finditer(text):
        changes += [*read_changes(_plain(text[start : found.start()])), *split_quoted(found[0])[1].twists]
        start = found.end()
    changes += read_changes(_plain(text[start:]))
    if not changes:
        raise RulesError("“agreed:” names no change, such as low=7.")
    return tuple(changes)


def write_agreed(changes: tuple[RuleChange, ...]) -> str:
    """The text that `read_agreed` reads back as the same changes."""
    return ", ".join(map(_write_change, changes))


def _write_change(change: RuleChange) -> str:
    match change:
        case SetOption(option, value):
            return f"{option}={value_text(option, value)}"
        case Twist():
            return f'twist="{write_twist(change)}"'
        case DropTwist(number):
            return f"drop={number}"
