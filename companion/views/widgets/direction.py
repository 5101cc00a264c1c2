"""Keeps Arabic and Hebrew from reordering the sentence round them.

Left alone, `דוד, משה and Bo` swaps its first two names, and `דוד: 7` puts the 7 first. This works on the
finished text, on its way to the screen, so no mark can reach what is stored or exported.
"""

import re

_RIGHT_TO_LEFT, _END = "\u2067", "\u2069"
_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_NAME = rf"[{_LETTER}](?:(?:[ '’\"….\u200c\u200d-]{{1,2}}|\d{{1,4}})?[{_LETTER}])*\d*"
_ANY = re.compile(f"[{_LETTER}]")
_QUOTED_OR_NAME = re.compile(rf"([“”«])([^“”«»]+)([”»])|{_NAME}")
# A word that is no card, or one of the signs with which the app joins its parts.
_OURS = re.compile(rf"[^\W\d{_LETTER}](?<!\b[JQKA])|[·→“”«]| – |: (?![{_LETTER}])|  ")
# Before a line's own words may stand an emoji, a bullet or a place.
_LEAD = re.compile(r"\W*(?:\d+\. )?")
_SENTENCE = re.compile(r"^\w+ (?<=[\dJQKA] )|[.!?]$")


def isolated(text: str) -> str:
    """The text with each right-to-left name, quotation or line of prose marked as a whole of its own."""
    return "\n".join(map(_line, text.split("\n"))) if _ANY.search(text) else text


def _line(line: str) -> str:
    words = _LEAD.sub("", line, count=1)
    names = _QUOTED_OR_NAME.findall(words)
    if names and not _OURS.search(line) and (names[1:] or _SENTENCE.search(words)):
        return f"{line.removesuffix(words)}{_RIGHT_TO_LEFT}{words}{_END}"
    return _QUOTED_OR_NAME.sub(_marked, line)


def _marked(found: re.Match[str]) -> str:
    opening, quoted, closing = found.groups()
    if not quoted:
        return f"{_RIGHT_TO_LEFT}{found[0]}{_END}"
    # The app quotes its own words too, with one name in them: Undo “דוד lost”.
    names = re.findall(_NAME, quoted)
    if names and (not _OURS.search(quoted) or (names[1:] and quoted.startswith(names[0]))):
        return f"{opening}{_RIGHT_TO_LEFT}{quoted}{_END}{closing}"
    return opening + _QUOTED_OR_NAME.sub(_marked, quoted) + closing
