"""A chart with a line for each player, which ends at its last value beside their face."""

from collections.abc import Mapping, Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

import flet as ft
from flet import canvas

from companion.scores.faces import Face
from companion.views.widgets import theme
from companion.views.widgets.basics import text
from companion.views.widgets.boxes import Box, layers, placed, square
from companion.views.widgets.buttons import card
from companion.views.widgets.faces import face
from companion.views.widgets.pen import Pen, ems

_PADDING, _FACE, _SMALL = 12, 22, 12
_MOST_TICKS = 5


class PlayerLine(NamedTuple):
    """One player's line. `points` are (across, up), from left to right."""

    name: str
    face: Face
    points: Sequence[tuple[float, float]]


class Axis(NamedTuple):
    """An axis, from the least of its labelled `ticks` to the greatest. `title` says what they count."""

    title: str
    ticks: Mapping[float, str]

    def part(self, value: float) -> float:
        """How far along it a value lies, from 0 to 1."""
        least, most = min(self.ticks), max(self.ticks)
        return (value - least) / (most - least or 1)


def round_ticks(least: float, most: float) -> range:
    """A few round numbers that take in both."""
    steps = (step * 10**power for power in count() for step in (1, 2, 5))
    step = next(one for one in steps if ceil(most / one) - floor(least / one) <= _MOST_TICKS)
    first = floor(least / step)
    return range(first * step, max(ceil(most / step), first + 1) * step + 1, step)


def line_chart(lines: Sequence[PlayerLine], across: Axis, up: Axis, width: float, scale: float) -> ft.Control:
    """A panel that is `width` wide. Wrap it in `described`, as it says nothing to a screen reader."""
    pen, size, width = Pen(scale), _SMALL * min(scale, 1.5), width - 2 * _PADDING - 2
    high, row = min(max(width * 0.52, 150), 260), size * 1.5
    levels = [(1 - up.part(line.points[-1][1])) * high for line in lines]
    columns = _columns(levels)
    step = min(_FACE, width * 0.2 / max(*columns, 1))
    left = max(ems(label, theme.BODY) for label in up.ticks.values()) * size + 8
    plot = Box(left, row + _FACE / 2, width - left - _FACE - 6 - step * max(columns), high)

    def spot(along: float, value: float) -> ft.Offset:
        x, y = plot.x + across.part(along) * plot.width, plot.y + (1 - up.part(value)) * high
        return ft.Offset(round(x, 1), round(y, 1))

    def label(words: str, box: Box, side: float = 0, font: str = theme.BODY) -> ft.Control:
        drawn = pen.write(words, size, box.width, theme.MUTED, font)
        return placed(drawn, box, alignment=ft.Alignment(side, 0))

    rule, shapes = ft.Paint(color=theme.HAIRLINE, stroke_width=1), list[canvas.Shape]()
    below = plot.y + high + 6
    parts = [
        label(up.title, Box(0, 0, width, row), -1, theme.STRONG),
        label(across.title, Box(plot.x, below + row, plot.width, row), 0, theme.STRONG),
    ]
    for value, words in up.ticks.items():
        y = spot(0, value).y
        shapes.append(canvas.Line(plot.x, y, plot.x + plot.width, y, rule))
        parts.append(label(words, Box(0, y - row / 2, left - 6, row), 1))
    room = plot.width / max(len(across.ticks) - 1, 2) - 4
    for value, words in across.ticks.items():
        x, own = spot(value, 0).x, min(ems(words, theme.BODY) * size + 1, room)
        shapes.append(canvas.Line(x, below - 6, x, below - 1, rule))
        parts.append(label(words, Box(min(max(x - own / 2, 0), width - own), below, own, row)))
    for number, (line, level, column) in enumerate(zip(lines, levels, columns, strict=True)):
        # Ever thinner, so that lines which run together can all be seen.
        thickness = 4.5 - 2.5 * number / max(len(lines) - 1, 1)
        colour = theme.PLAYER_COLOURS[line.face.colour]
        ink = ft.Paint(color=colour, stroke_width=thickness, stroke_cap=ft.StrokeCap.ROUND)
        corners = [spot(*point) for point in (*line.points, line.points[-1])]
        shapes.append(canvas.Points([*corners], canvas.PointMode.POLYGON, ink))
        end = plot.x + plot.width + 6 + _FACE / 2 + step * column, plot.y + level
        parts.append(placed(face(line.face._replace(hat=""), _FACE, scale), square(end, _FACE)))
    height = below + 2 * row
    drawing = layers([canvas.Canvas(shapes, width=width, height=height), *parts], width=width, height=height)
    return card(ft.Column([drawing, _legend(lines, scale)], spacing=8), _PADDING)


def _columns(levels: Sequence[float]) -> list[int]:
    """How many steps right each face moves, so that it keeps its true height and covers no other."""
    columns: list[int] = []
    for level in levels:
        placed_so_far = zip(columns, levels, strict=False)
        taken = {column for column, other in placed_so_far if abs(level - other) < _FACE * 0.8}
        columns.append(next(column for column in count() if column not in taken))
    return columns


def _legend(lines: Sequence[PlayerLine], scale: float) -> ft.Control:
    entries: list[ft.Control] = []
    for line in lines:
        name = ft.Container(text(line.name, 13), expand=True, expand_loose=True)
        entries.append(ft.Row([face(line.face._replace(hat=""), 18, scale), name], spacing=5, tight=True))
    return ft.Row(entries, wrap=True, spacing=12, run_spacing=4)
