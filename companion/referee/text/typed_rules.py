"""What follows `rules:` in a record or a message: the options as people leave them, and a table's own rules.

An own rule is written `own="First out is crowned"`, or `own 7="…"` if it is about a rank. Punctuation in it
is written as in a web address, `%2A` for `*`, so that no chat takes it for emphasis, a link or a smiley.
"""

import re
from functools import lru_cache
from urllib.parse import unquote

from companion.referee.cards import JOKER_RANK, rank_text
from companion.referee.own_rules import OwnRule
from companion.referee.problems import RulesError
from companion.referee.rules import Rules
from companion.referee.text.cards import read_rank
from companion.referee.text.chat import bare, seen
from companion.referee.text.rules_line import read_rules

_QUOTES = '"“”„«»'
OWN_START = r"\bown[\s>]*(10|[2-9jqka]|joker)?[\s>]*=[\s>]*"
OWN = re.compile(rf'{OWN_START}(?:"([^"]*)"|[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}])', re.IGNORECASE)
_PUNCTUATION = r"[\"#$%&'()*+/:;<=>@\[\\\]^_`{|}~]|[.!?,](?=\S)|(?<!\w)-|-(?!\w)"
_FOR_A_FILE = re.compile(_PUNCTUATION)
# A chat also changes quotes and dashes, and drops what cannot be seen.
_FOR_A_CHAT = re.compile(rf"{_PUNCTUATION}|[«»\xad\u061c\u200b\u200e-\u206f\ufeff]")
_JOINER = re.compile(r"(?:\s(?:and|og)\s|[&|•·]|\s[-–*/]\s)(?=\s*[\w-]+\s*=)", re.IGNORECASE)


def write_own(rule: OwnRule, for_a_chat: bool = False) -> str:
    """One own rule, as `read_typed_rules` takes it back. For a file, it fits on a record's line."""
    unsafe = _FOR_A_CHAT if for_a_chat else _FOR_A_FILE
    text = unsafe.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), rule.text)
    return f'own{f" {rank_text(rule.rank)}" if rule.rank else ""}="{text}"'


def split_own(text: str) -> tuple[str, tuple[OwnRule, ...]]:
    """The text without its own rules, and those rules. Raises RulesError if one is left open."""
    own = tuple(map(_read_own, OWN.finditer(text)))
    rest = OWN.sub("", text)
    if re.search(OWN_START, rest, re.IGNORECASE):
        raise RulesError("A rule of your own lacks its quotes. The text may have been cut short.")
    return rest, own


def _read_own(found: re.Match[str]) -> OwnRule:
    rank = found[1] and (read_rank(found[1]) or JOKER_RANK)
    # A real “>” is escaped, so this one was put there by mail.
    return OwnRule(unquote((found[2] or found[3] or "").replace(">", " ")), rank or None)


@lru_cache(maxsize=128)
def read_typed_rules(text: str) -> Rules:
    """The options and own rules in a line. Raises RulesError with the cause."""
    options, own = split_own(text)
    options = _JOINER.sub(",", bare(options))
    rules = read_rules(re.sub(r"\\|(?<=\w)\*(?=\w)", "", seen(options)))
    return rules.changed(own=own) if own else rules
