"""What chats, mail and lists put around a line: marks before it, emphasis about it, and clutter after it."""

import re
from collections.abc import Iterator
from functools import cache

# Marks of direction, zero-width spaces and soft hyphens. The joiner is not here, as emoji are built with it.
INVISIBLE = (
    "\ufeff\u200b\u200e\u200f\u2060\xad\x1a\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)
BULLETS = "•◦‣⁃∙·▪▫■□●○◆►▶▸➤→✓✔☐☑–—−+*-"
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_CLOSERS = {"“": "”", "„": "“", "«": "»", "‘": "’", "(": ")", "[": "]"}

# Emoji, but for those that could be of a card: suits, numbers, question marks and the cards themselves.
_EMOJI = (
    "\u200c\u200d\ufe0f\u231a\u231b\u23e9-\u23ff\u2600-\u265f\u2668-\u2752\u2755-\u2775\u2794-\u27bf"
    "\u2b50\U0001f1e6-\U0001f51e\U0001f520-\U0001faff"
)
_MONTH = r"(?:jan|feb|mar|apr|ma[ijy]|ju[nl]|aug|sep|o[ck]t|nov|de[cs])[a-z]{0,6}\.?"
_DATE = r"\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4}"
_DAY = (
    rf"(?:{_DATE}|\d\d?[./]\d\d?[./]\d\d|today|yesterday|i ?dag|i ?går"
    rf"|(?:\d{{1,2}}\.? {_MONTH}|{_MONTH} \d{{1,2}})(?:,? \d{{4}})?)"
)
_CLOCK = r"(?:[01]?\d|2[0-3])[:.][0-5]\d(?:[:.][0-5]\d)?(?: ?[ap]\.?m\b\.?)?"
_WEEKDAY = (
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun"
    r"|m[aå]n|tir?s?|ons|tors?|fre|l[øö]r|s[øö]n)(?:da[yg]|\.)?"
)
_WHEN = rf"(?:{_WEEKDAY},? )?(?:{_DAY},? )?(?:at |kl\.? )?{_CLOCK}"
STAMP = rf"(?:[\[(][^\[\]()\n]{{0,30}}?{_CLOCK}[^\[\]()\n]{{0,20}}[\])]|{_WHEN}(?!\d))"
_STAMP = rf"{STAMP}:?(?: [-–—|](?= ))?"
_STAMPED_SENDER = rf"^([^:]{{1,40}}?),? (?=[\[(]){STAMP}:"
_SENDER = r"[^:\n]{1,40}:|<[^<>\n]{1,40}>"
_SIGNED = rf"([^:\n]{{0,40}}?)[ ,–—-]*+{STAMP}:?"
_LIST_MARK = (
    rf"\(?(?:\d{{1,5}}|[a-z]|[ivx]{{2,5}})[.)]|\d{{1,5}}[: ]|\[[ x\d]{{0,5}}\]"
    rf"|=>|&gt;|\d\ufe0f?\u20e3|[>|»›@{_EMOJI}{BULLETS}]"
)
_OPENER = r"\*{1,3}(?! )|_{1,3}|`{1,3}|\|\||[\"'“„«‘(\[]"
_EMPHASIS = r"(?<![\w*])([*_]{1,3})(?![\s*_])([^*\n]{1,200}?)(?<!\s)\1(?![\w*])"
_TAGS = r"`|</?(?:b|i|u|p|em|strong|code|pre|br|blockquote) ?/?>"
_EDITED = "edited|redigert|endret|redigera[dt]|ändra[dt]"
_NOTE = f"{_EDITED}|read|lest|läst|seen|sett|sent|sendt|skickat|delivered|levert|levererat"
_CLUTTER = (
    rf"(?:[.!…。！‼{_EMOJI}]|(?<= )(?:[:;]-?[)(DP]|:[a-z_+-][\w+-]{{0,30}}:|<3|[·•|–—-])"
    rf"|[(\[<](?:[^()\[\]<>]{{0,20}} )?(?:{_EDITED})[)\]>]|(?<= )(?:{_NOTE}))$"
)
# After cards, “5.10” is likelier a slip than a time, and “8/9/10” a run than a date.
_LAST_STAMP = rf"(?<= )(?!\d+\.\d+$)(?:{STAMP}|{_DATE}|\d+ ?[a-z]{{1,7}} (?:ago|siden|sedan))$"
_LONGEST_CLUTTER = 64
# So many marks before a line, and so many pieces of clutter after it, are passed over.
_MOST_MARKS, _MOST_CLUTTER = 8, 60


@cache
def _pattern(source: str) -> re.Pattern[str]:
    """A pattern that is compiled when first needed, as the app starts without any of these."""
    return re.compile(source, re.IGNORECASE)


def seen(text: str) -> str:
    """The text without the unseen marks that apps put in it, and with ordinary spaces."""
    return re.sub(r"[^\S\n]", " ", text.translate(_WITHOUT_INVISIBLE))


def readings(line: str) -> Iterator[str]:
    """The line with ever more taken off its start: `> 2. *Bo:* 5`, then `2. *Bo:* 5`, and so on.

    What follows a time may be a sender, as in `[20:01] Ann: Bo: 5`, so the line without it comes first.
    """
    line = _pattern(_STAMPED_SENDER).sub(r"\1:", seen(line).strip())
    for _ in range(_MOST_MARKS):
        yield line
        if stamp := _pattern(_STAMP).match(line):
            line = line[stamp.end() :].lstrip()
            if sender := _pattern(_SENDER).match(line):
                yield from _without_marks(line[sender.end() :].lstrip())
        elif line == (line := _without_a_mark(line)):
            return


def _without_marks(line: str) -> Iterator[str]:
    for _ in range(_MOST_MARKS):
        yield line
        if line == (line := _without_a_mark(line)):
            return


def _without_a_mark(line: str) -> str:
    if opener := _pattern(_OPENER).match(line):
        closer = re.escape(_CLOSERS.get(opener[0], opener[0]))
        inner, closed = re.subn(
            rf"{closer}(?=:|\W{{0,20}}$)|(?<=:){closer}", "", line[opener.end() :], count=1
        )
        if closed or opener[0][0] in "*_`":
            return inner.strip()
    mark = _pattern(_LIST_MARK).match(line) or _pattern(_TAGS).match(line)
    return line[mark.end() :].lstrip() if mark else line


def signer(line: str) -> str | None:
    """The name in a line that only says who wrote and when, such as `Ann 14:01`. It may be empty."""
    signed = _pattern(_SIGNED).fullmatch(seen(line).strip())
    return signed[1] if signed else None


def bare(text: str) -> str:
    """The text without emphasis, quotes around it, or what trails it: stops, emoji, a time, “(edited)”."""
    text = _pattern(_EMPHASIS).sub(r"\2", _pattern(_TAGS).sub("", seen(text))).strip()
    for _ in range(_MOST_CLUTTER):
        start = max(0, len(text) - _LONGEST_CLUTTER)
        clutter = _pattern(_LAST_STAMP).search(text, start) or _pattern(_CLUTTER).search(text, start)
        if clutter and clutter.start():
            text = text[: clutter.start()].rstrip()
        elif text[2:] and text[0] in "\"'“„«‘([" and text[-1] == _CLOSERS.get(text[0], text[0]):
            text = text[1:-1].strip()
        else:
            break
    return text
