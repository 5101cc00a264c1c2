"""A session's points as a few short lines of a list's row."""

from collections.abc import Mapping, Sequence

from companion.scores import Standings
from companion.views.widgets import theme
from companion.views.widgets.fitting import ems, shortened
from companion.wording.season import points_in_words
from companion.wording.translator import Translator

SIZE = 13
_BETWEEN = " · "


def points_lines(
    t: Translator, standings: Standings, names: Mapping[str, str], width: float, most: int
) -> str:
    """As many players as fit on `most` lines of text of `SIZE`. A line ends between two players."""
    room = width - ems(": " + t.plural("{count} point", "{count} points", 88), theme.BODY) * SIZE
    names = {player: shortened(name, theme.BODY, SIZE, room) for player, name in names.items()}
    for named in range(len(names), 0, -1):
        lines = _packed(points_in_words(t, standings, names, named), width)
        if len(lines) <= most:
            break
    return "\n".join(lines)


def _packed(parts: Sequence[str], width: float) -> list[str]:
    lines = [parts[0]]
    for part in parts[1:]:
        if ems(lines[-1] + _BETWEEN + part, theme.BODY) * SIZE <= width:
            lines[-1] += _BETWEEN + part
        else:
            lines.append(part)
    return lines
