"""A session's points as a few short lines of a list's row."""

from collections.abc import Mapping, Sequence

from companion.scores import Standings
from companion.views.widgets import theme
from companion.views.widgets.fitting import broken, ems, shortened
from companion.wording.season import points_in_words
from companion.wording.translator import Translator

SIZE = 13
_BETWEEN = " · "


def points_lines(
    t: Translator, standings: Standings, names: Mapping[str, str], width: float, most: int
) -> str:
    """As many players as fit on `most` lines of text of `SIZE`. A line ends between two players if it can."""
    names = {player: _within(name, width - SIZE) for player, name in names.items()}
    for named in range(len(names), 0, -1):
        lines = _packed(points_in_words(t, standings, names, named), width)
        if len(lines) <= most:
            break
    return "\n".join(lines)


def _within(name: str, width: float) -> str:
    """Only a word that is wider than a whole line is shortened."""
    is_whole = all(ems(line, theme.BODY) * SIZE <= width for line in broken(name, theme.BODY, SIZE, width))
    return name if is_whole else shortened(name, theme.BODY, SIZE, width)


def _packed(parts: Sequence[str], width: float) -> list[str]:
    lines: list[str] = []
    for part in parts:
        if lines and ems(lines[-1] + _BETWEEN + part, theme.BODY) * SIZE <= width:
            lines[-1] += _BETWEEN + part
        else:
            name, colon, points = part.rpartition(": ")
            is_whole = not colon or ems(part, theme.BODY) * SIZE <= width
            lines += broken(part if is_whole else f"{name}:\n{points}", theme.BODY, SIZE, width)
    return lines
