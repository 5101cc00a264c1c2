"""A rule set as a message that ends in a record's `rules:` line, or as a link to the offline app.

In a link the rules follow the `#`, which a browser sends to no site. They are the set's name and that line,
packed with zlib, whose checksum tells a link that was cut.
"""

import re
import unicodedata
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from companion.referee import PRESETS, Rules, RulesError, write_rules
from companion.referee.rules import nearest_preset
from companion.referee.text.chat import BULLETS, seen
from companion.referee.text.names import MAX_NAME, gist, is_blank
from companion.referee.text.pasted import MAX_LENGTH, cut_short, find_rules
from companion.referee.text.typed_rules import parts_in_quotes
from companion.scores.register import RuleSet
from companion.wording.cards import rank_name, rules_title
from companion.wording.rules.effects import twist_words
from companion.wording.rules.sheet import agreement
from companion.wording.translator import LANGUAGES, Translator, in_every_language, msgid, sentence, translator

# By this count a message shows that it has lost its end, even where what is left could be read.
_PARTS = msgid("To play by these rules, paste this whole message into Palace (check number {count}).")
# Messages from earlier releases are still in people's chats.
_PARTS_BEFORE = (
    "The last line is for the app, and has parts.",
    "Den siste linjen er for appen og har deler.",
    "Den sista raden är till för appen och har delar.",
)
_TITLE = re.compile(r"([*_`~]{0,3})(?<![^\W_])Palace[*_`]{0,3}:[*_`]{0,3} (.+)")
_BULLET = rf"(?:^| )(?:[>o?{BULLETS}]|1[.)])"
_A_SENTENCE = re.compile(rf"{_BULLET} (?=[^{BULLETS}]{{15,120}}\.(?: |$))")

_ROUTE = "#/rules/"
# iMessage is reported to split a link that has over 300 characters without a hyphen. The full stop, which
# base64 lacks, tells a hyphen that was put in from one that is part of the code.
_BREAK, _LONG_RUN = ".-", re.compile("[^-]{200}(?=.)")
_IN_A_TEXT = re.compile(rf"{_ROUTE}((?:[\w-]|\.-)*)", re.ASCII)
_BYTES_A_LETTER = 4


class SharedRules(NamedTuple):
    """Another table's rules. They have no name if only their last line was pasted."""

    rules: Rules
    name: str | None


def write_shared(t: Translator, rules: Rules, title: str | None = None) -> str:
    """The message that `read_shared` reads back as the same rules and name."""
    lines = [f"Palace: {rules_title(t, rules, title)}", "", *(f"• {one}" for one in _clauses(t, rules)), ""]
    if rules.own:
        lines.append(t("Our own rules, which the referee does not check:"))
        for rule in rules.own:
            about = f"{sentence(rank_name(t, rule.rank))}: " if rule.rank else ""
            lines.append(f"• {about}“{rule.text}”")
        lines.append("")
    if (parts := _parts(rules)) > 1:
        lines.append(t(_PARTS, count=parts))
    return "\n".join([*lines, f"rules: {_last_line(rules)}"])


def read_shared(text: str) -> SharedRules:
    """The set in a whole message, a round's record or just the line. Raises RulesError with the cause."""
    rules, before = find_rules(text)
    if _parts(rules) < _parts_announced(before):
        raise cut_short()
    return SharedRules(rules, _name_in(seen(before), rules))


def already_saved(shared: SharedRules, saved: Mapping[str, RuleSet]) -> str | None:
    """The id of the saved set that this one is: the same rules, under what may be left of the same name."""
    untitled = {gist(rules_title(t, shared.rules)) for t in map(translator, LANGUAGES)} | {""}
    name = gist(shared.name or "")
    alike = {id: one.name for id, one in saved.items() if one.rules == shared.rules}
    for id in sorted(alike, key=lambda id: alike[id] != shared.name):
        known = gist(alike[id])
        if {name, known} & untitled or name.startswith(known) or known.startswith(name):
            return id
    return None


def _clauses(t: Translator, rules: Rules) -> list[str]:
    usual = [one.text for one in agreement(t, rules, PRESETS[nearest_preset(rules)])]
    return usual + [twist_words(t, rules, twist) for twist in rules.twists]


def _last_line(rules: Rules) -> str:
    """What follows “rules:”."""
    return ", ".join([write_rules(rules), *parts_in_quotes(rules, for_a_chat=True)])


def _parts(rules: Rules) -> int:
    return len(re.split("[,+]", write_rules(rules))) + len(rules.twists) + len(rules.own)


def _parts_announced(before: str) -> int:
    """How many parts the line above “rules:” says that there are, if it does."""
    count = re.search(r"(\d{1,3})(?:\)|[\s>]+\w+)\.[\W_]*$", before[-40:])
    wordings = (*in_every_language(_PARTS, count=""), *_PARTS_BEFORE)
    return int(count[1]) if count and gist(before[-200:]).endswith(tuple(map(gist, wordings))) else 0


def _name_in(before: str, rules: Rules) -> str | None:
    """The set's name, from the “Palace:” line of what stood before its rules."""
    title = _TITLE.search(before)
    if not title:
        return None
    name = title[2].strip()
    if len(name.removesuffix(title[1][::-1])) > MAX_NAME:
        name = _before_the_clauses(name[: 10 * MAX_NAME], rules)
    name = "".join(one for one in name if one.isprintable() or unicodedata.category(one) in ("Cf", "Cn"))
    name = name.removesuffix(title[1][::-1])[:MAX_NAME].strip()
    return None if is_blank(name) else name


def _before_the_clauses(line: str, rules: Rules) -> str:
    """The name at the start of a message whose lines were joined, with or without their bullets."""
    openings = {" ".join(one.split()[:4]) for t in map(translator, LANGUAGES) for one in _clauses(t, rules)}
    starts = [start for words in openings if (start := line.find(words, 1)) > 0]
    name = re.sub(rf"(?: +>)*{_BULLET}$", "", line[: min(starts, default=None)].rstrip()).rstrip()
    # Another version may have worded its first clause differently.
    if len(name) > MAX_NAME and (first := _A_SENTENCE.search(name, 1)):
        return name[: first.start()].rstrip(" >")
    return name


def write_link(address: str, rules: Rules, title: str | None = None) -> str:
    """A link to these rules. Nothing after the path of `address` is kept, as that is where a key would be."""
    packed = zlib.compress(f"{title or ''}\n{_last_line(rules)}".encode(), 9)
    code = urlsafe_b64encode(packed).decode().rstrip("=")
    if not code[-1].isalpha():
        # Android leaves a last hyphen out of a link. Whatever follows the packed rules is ignored.
        code += "AAAA"
    return re.split("[?#]", address)[0] + _ROUTE + _LONG_RUN.sub(rf"\g<0>{_BREAK}", code)


def read_link(code: str) -> SharedRules:
    """The set in the last part of a link. Raises RulesError with the cause."""
    too_long = RulesError("That link is too long to hold a set of rules.")
    damaged = RulesError("That link is damaged or cut short. Ask for it again.")
    if len(code) > MAX_LENGTH * _BYTES_A_LETTER:
        raise too_long
    code, unpacker = code.replace(_BREAK, ""), zlib.decompressobj()
    # A chat's own mark may cling to the end, and base64 never ends in a lone character.
    if len(code) % 4 == 1:
        code = code[:-1]
    try:
        # A short link can unpack to a great deal.
        packed = unpacker.decompress(urlsafe_b64decode(code + "=="), MAX_LENGTH * _BYTES_A_LETTER)
        if not unpacker.eof:
            raise too_long if unpacker.unconsumed_tail else damaged
        name, _, line = packed.decode().partition("\n")
    except RulesError:
        raise
    except (ValueError, zlib.error):
        raise damaged from None
    rules = find_rules(f"rules: {line}").rules
    return SharedRules(rules, _name_in(f"Palace: {name[:MAX_NAME]}", rules))


def read_pasted(text: str) -> SharedRules:
    """A shared message, or a link amid any text. Raises RulesError with the cause.

    An iPhone opens links in its browser, so its installed app needs them pasted.
    """
    # Mail and chats may wrap a link in one of their own.
    codes = set(_IN_A_TEXT.findall(seen(unquote(text))))
    if not codes:
        return read_shared(text)
    # Only a whole message, which has a title, counts for more than a link in it.
    with suppress(RulesError):
        if (message := read_shared(text)).name:
            return message
    # A chat's preview repeats the start of a link.
    longest = max(codes, key=len)
    if not all(map(longest.startswith, codes)):
        raise RulesError("That text holds more than one set of rules. Paste only the one you want.")
    return read_link(longest)
