"""A chart of how the players have stood over time. Each line ends in its player's name."""

from collections.abc import Callable, Mapping, Sequence

import flet as ft
from flet import canvas

from companion.referee.rules import MAX_PLAYERS
from companion.scores.season import SeasonRow
from companion.views.widgets import theme
from companion.views.widgets.basics import described, dot, text
from companion.views.widgets.figures import card
from companion.views.widgets.fitting import ems
from companion.views.widgets.pen import Pen
from companion.wording.translator import Translator

_PADDING, _SIZE = 12, 12


def race_chart(
    t: Translator,
    lines: Sequence[SeasonRow],
    stages: Sequence[Mapping[str, float]],
    colour: Callable[[str], int],
    width: float,
    scale: float,
) -> ft.Control:
    """For as many of the regulars as fit round a table."""
    regulars = sorted(lines, key=lambda line: -line.figures.played)[:MAX_PLAYERS]
    shown = sorted(regulars, key=lambda line: -line.merit)
    width, pitch = width - 2 * _PADDING - 2, 24 * scale
    room = min(max(ems(line.name, theme.BODY) for line in shown) * _SIZE * scale + 1, width * 0.34)
    plot, height = width - room - 18, max(min(width * 0.6, 240), (len(shown) + 1) * pitch)
    values = [stage.get(line.player, 0) for line in shown for stage in stages]
    top, span = max(values), max(values) - min(values) or 1

    def level(value: float) -> float:
        return round(pitch / 2 + (top - value) / span * (height - pitch), 1)

    fair = ft.Paint(color=theme.LINE, stroke_width=1, stroke_dash_pattern=[4, 4])
    shapes: list[canvas.Shape] = [canvas.Line(0, level(0), plot, level(0), fair)]
    labels: list[ft.Control] = []
    ends = _apart([level(stages[-1].get(line.player, 0)) for line in shown], pitch, height - pitch / 2)
    for line, end in zip(shown, ends, strict=True):
        corners = [
            ft.Offset(round((plot - 8) * number / (len(stages) - 1), 1), level(stage.get(line.player, 0)))
            for number, stage in enumerate(stages)
        ]
        ink = theme.PLAYER_COLOURS[colour(line.player)]
        pen = ft.Paint(color=ink, stroke_width=2.5, stroke_cap=ft.StrokeCap.ROUND)
        shapes.append(canvas.Points([*corners, ft.Offset(plot + 4, end)], canvas.PointMode.POLYGON, pen))
        name = Pen(scale).write(line.name, _SIZE * scale, room, lines=2, height=pitch)
        label = ft.Row(
            [dot(colour(line.player), 10), ft.Container(name, width=room)], spacing=6, height=pitch
        )
        labels.append(ft.Container(label, left=plot, top=end - pitch / 2))
    drawing = ft.Stack(
        [canvas.Canvas(shapes, width=width, height=height), *labels], width=width, height=height
    )
    about = t("The dashed line is a fair share. Above it, a player is doing better than that.")
    return described(
        t("A chart of how each player has stood, which ends in the table’s order."),
        card(ft.Column([drawing, text(about, _SIZE, theme.MUTED)], spacing=6), _PADDING),
        "race",
    )


def _apart(levels: Sequence[float], pitch: float, lowest: float) -> list[float]:
    """Rising levels, moved until they are `pitch` apart and none is beyond `lowest`."""
    moved: list[float] = []
    for level in levels:
        moved.append(max(level, moved[-1] + pitch) if moved else level)
    return [min(level, lowest - pitch * (len(moved) - place)) for place, level in enumerate(moved, 1)]
