"""The names on a `players:` line, where `Bo and Cy` is one player or two, as the round shows."""

import re
from collections.abc import Callable, Collection

from companion.referee.text.chat import bare, readings
from companion.referee.text.names import (
    QUOTED,
    check_name,
    check_stored_name,
    is_blank,
    unquote,
    written_keys,
)

_JOINER = r"(?:\b(?:and|og)\b|[&+/|→]|-?>|(?<=\s)[-–—](?=\s))"
_LISTED = re.compile(rf'\s*(?:("(?:[^"]|"")*")\s*{_JOINER}|({QUOTED}|[^,;]*)\s*(?:[,;]|$))', re.IGNORECASE)
_JOINED = re.compile(_JOINER, re.IGNORECASE)

# Of the given names' keys, those that the round's lines use.
Used = Callable[[Collection[str]], Collection[str]]


def listed(text: str) -> list[str]:
    """What stands between the commas, with its quotes."""
    return [name for before, last in _LISTED.findall(text) if (name := (before or last).strip())]


def written_names(text: str, used: Used) -> list[str]:
    """Each player's name as it is written. What stands between two commas is one name, unless the round
    uses a part of it instead: `Cy` in `Bo and Cy`, or in `Cy.` with its full stop.
    """
    items = listed(text)
    if items[1:] and all(item.isalpha() and not is_blank(item) for item in items):
        return items
    words = items[0].split() if len(items) == 1 else []
    pieces = [piece for item in items for piece in _pieces(item)]
    in_use = {*used({*map(_key, (*items, *words, *pieces, *map(_unmarked, pieces)))})}
    if words[1:] and pieces == items and in_use >= {*map(_key, words)}:
        return words
    unlisted = in_use - {*map(_key, items)}
    names = []
    for item in items:
        parts = [piece if _key(piece) in in_use else _unmarked(piece) for piece in _pieces(item)]
        if _key(item) in in_use:
            names.append(item)
        elif len(items) == 1 or unlisted.intersection(map(_key, parts)):
            names += parts
        else:
            # A blank name that nothing uses is a stray character, not a player.
            names.append(check_name(item) if is_blank(item) else item)
    return names


def read_name(written: str) -> str:
    """The name without its quotes. Raises NotationError if it cannot be one."""
    return check_stored_name(unquote(written))


def _pieces(item: str) -> list[str]:
    if re.fullmatch(QUOTED, item):
        return [item]
    return [piece.strip() for piece in _JOINED.split(item) if piece.strip()] or [item]


def _unmarked(piece: str) -> str:
    """`Cy` for `3. Cy` and for `Cy.`, but the initial in `C. Lee` is no mark of a list."""
    if re.fullmatch(QUOTED, piece):
        return piece
    return next((name for name in readings(bare(piece)) if name[:1].isalpha()), piece)


def _key(written: str) -> str:
    return next(written_keys(written))
