"""Finding a set of rules in a pasted text, after a chat or a mail has had its way with it."""

import re
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from companion.referee.problems import RulesError
from companion.referee.rules import OPTIONS, PRESETS, Rules
from companion.referee.text.chat import BULLETS, INVISIBLE, STAMP, bare, readings, seen
from companion.referee.text.names import gist
from companion.referee.text.typed_rules import IN_QUOTES, IN_QUOTES_START, read_typed_rules

MAX_LENGTH = 20_000
_LONGEST_ESCAPE, _LONGEST_PART, _LONGEST_LEAD = 12, 50, 200
_MARKER = re.compile(r"(?<![^\W_])rules[*_` ]{0,4}[:：]", re.IGNORECASE)
_MORE_OWN = re.compile(rf"\s[>* \t]{{0,8}}rules: *(?={IN_QUOTES_START})", re.IGNORECASE)
# An own rule as it is read out, and the name of the set, may say anything.
_READ_OUT = re.compile(rf'^[> ]*[{BULLETS}] (?:\w+: )?[“"].*', re.MULTILINE)
_TITLE = re.compile(rf"Palace:.{{0,41}}(?=\n[\s>]*[{BULLETS}] )")
_PRESET = re.compile(rf"[\W_]{{0,20}}(?:{'|'.join(PRESETS)}|idiot|all specials)", re.IGNORECASE)
_UNLABELLED = re.compile(rf"\b(?:{'|'.join(PRESETS)}),\s*\w+=", re.IGNORECASE)
# No change starts or ends with a sign, so the signs around a line are the chat's.
_OF_THE_LINE = re.compile(r"[^\W_\u1160]|[,=+\0]|(?<=\(idiot)\)", re.IGNORECASE)
_CHANGE = re.compile(r"[^\w\n]{0,20}([\w\\ -]{1,40}?) ?=")
# Where something else begins on the same line: a comment, a time, a signature or another speaker.
_OTHER_TEXT = re.compile(
    rf"#|\s{STAMP}|\s(?:--\s|sent from\b|sendt fra\b|https?:)|\s([^\W\d]\w{{0,40}}):(?!\S)", re.IGNORECASE
)
_READ_MORE = re.compile(r"(?:…|\.\.\.) ?(?:read|see|show|les|se|vis)? ?(?:more|mer)$", re.IGNORECASE)
# Longer than any rule or name. Normalising a run of accents takes the square of its length.
_OVERLONG_RUN = re.compile(r"(?<![^\0-\x7f])([^\0-\x7f]{500})[^\0-\x7f]+([^\0-\x7f]{500})")
_OPTION_GISTS = frozenset(map(gist, OPTIONS))
_SET_ASIDE = "\0"


class Pasted(NamedTuple):
    """The rules, and all that stood before their line."""

    rules: Rules
    before: str


class _Place(NamedTuple):
    """Where one “rules:” starts, and the text from there to the next."""

    start: int
    rest: str


def find_rules(text: str) -> Pasted:
    """The rules in a chat, a whole message, a round's record or just the line. Raises RulesError."""
    if len(text) > MAX_LENGTH * _LONGEST_ESCAPE or len(unquote(text)) > MAX_LENGTH:
        raise RulesError("That text is too long. Paste only the rules.")
    text = re.sub(r"<br ?/?>", "\n", "\n".join(text.splitlines())).replace(_SET_ASIDE, "")
    text = _OVERLONG_RUN.sub(r"\1\2", text)
    text = _MORE_OWN.sub(", ", re.sub(r"[^\S\n]", " ", text)).strip(f"{INVISIBLE} \n")
    if not text.strip("> \n"):
        raise RulesError("Paste the rules into the box first.")
    places = _places(text)
    likely = [place for place in places if _PRESET.match(place.rest) or _CHANGE.match(place.rest.lstrip())]
    if likely:
        return _the_one_set(text, likely)
    for start, rest in reversed(places):
        lead = text[text.rfind("\n", 0, start) + 1 : start]
        if "\n" not in text or (len(lead) <= _LONGEST_LEAD and "" in readings(lead)):
            return Pasted(_read(rest), text[:start])
    if "Palace:" not in text and (unlabelled := _UNLABELLED.search(text)):
        return Pasted(_read(text[unlabelled.start() :]), text[: unlabelled.start()])
    if "\n" in text or ": " in text:
        raise RulesError("No line starts with “rules:”. It is the last line of a shared set.")
    return Pasted(_read(text), "")


def cut_short() -> RulesError:
    """What to say of a message that lacks its end."""
    return RulesError("The text looks cut short, so some rules would be missing. Copy the whole message.")


def _places(text: str) -> list[_Place]:
    searched = text
    for free_text in (_READ_OUT, _TITLE) if "Palace:" in text else ():
        searched = free_text.sub(lambda found: " " * len(found[0]), searched)
    markers = list(_MARKER.finditer(searched))
    ends = [marker.start() for marker in markers[1:]] + [len(text)]
    return [_Place(one.start(), text[one.end() : end]) for one, end in zip(markers, ends, strict=False)]


def _the_one_set(text: str, places: list[_Place]) -> Pasted:
    """The set that these places hold. Talk of “rules:” is passed over, and two different sets are refused."""
    found: Pasted | None = None
    fault: RulesError | None = None
    for start, rest in reversed(places):
        before = text[:start]
        if found and _is_part_of(found, before, rest):
            continue
        try:
            rules = _read(rest)
        except RulesError as error:
            if "=" in rest.partition("\n")[0] or error.template == cut_short().template:
                raise
            fault = fault or error
            continue
        if found and found.rules != rules:
            raise RulesError("That text holds more than one set of rules. Paste only the one you want.")
        found = found or Pasted(rules, before)
    if found is None:
        raise fault or cut_short()
    return found


def _is_part_of(found: Pasted, before: str, rest: str) -> bool:
    """Whether an earlier “rules:” is only part of the set's name, or of one of its own rules."""
    words = gist("rules" + rest.split()[0])
    in_the_name = re.search("Palace:.{0,35}$", before[-50:])
    return bool(in_the_name) or any(words in gist(rule.text) for rule in found.rules.own)


def _read(rest: str) -> Rules:
    """The rules that start a text."""
    # Twists and own rules are set aside, so that nothing in them is taken for the end of the line.
    own = [" ".join(found[0].split()) for found in IN_QUOTES.finditer(rest)]
    line = _joined(normalize("NFKC", seen(IN_QUOTES.sub(_SET_ASIDE, rest))).split("\n"))
    if not _trimmed(line).strip(", "):
        raise RulesError("Nothing follows “rules:”. The text may have been cut short.")
    if _is_cut(line) or line.count(_SET_ASIDE) < len(own):
        raise cut_short()
    return read_typed_rules(", ".join([_trimmed(line).replace(_SET_ASIDE, ""), *own]))


def _trimmed(line: str) -> str:
    kept = list(_OF_THE_LINE.finditer(line := bare(line)))
    return line[kept[0].start() : kept[-1].end()] if kept else ""


def _joined(lines: list[str]) -> str:
    """The first line, and those that a mail or a chat has broken off it."""
    line = ""
    for written in lines:
        more = written.lstrip(">| ").rstrip()
        if not more.strip("`"):
            continue
        if (joint := _joint(line[-_LONGEST_PART:], more)) is None:
            break
        more = joint + (more.lstrip(f"{BULLETS} ") if joint == ", " else more)
        for other in _OTHER_TEXT.finditer(more):
            if gist(other[1] or "") not in _OPTION_GISTS:
                return line + more[: other.start()]
        line += more
    return line


def _joint(end: str, more: str) -> str | None:
    """What belongs between a line's end and the next line, or None if that is about something else."""
    change, last_word = _CHANGE.match(more), re.split("[ ,;]", end)[-1]
    if change and gist(last_word) and gist(last_word + change[1]) in _OPTION_GISTS:
        return ""
    goes_on = re.match(r"[,;].*=|= ?\w|\+ ?(?:10|[2-9JQKA])\b", more)
    if goes_on or not end.strip("*_` ") or end.endswith(("=", "+")):
        return " "
    if change and (end.endswith(",") or " " not in change[1].strip() or gist(change[1]) in _OPTION_GISTS):
        return ", "
    return ", " if more.startswith(_SET_ASIDE) else None


def _is_cut(line: str) -> bool:
    """Whether a line stops after a comma, in the middle of a change, or at a chat's “… Read more”."""
    # Backwards, as a search for the signs that end a line would start afresh at each of them.
    signs = re.split(r"\w", line[::-1], maxsplit=1)[0]
    if "…" in signs or "..." in signs or _READ_MORE.search(line[: len(line) - len(signs)][-_LONGEST_PART:]):
        return True
    line = _trimmed(line)
    _, comma, last = line.rpartition(",")
    if comma and "=" not in last and (stub := gist(last)):
        return any(name.startswith(stub) for name in (*_OPTION_GISTS, "own", "twist"))
    return line.endswith((",", "=", "+"))
