"""A chart of everyone's points, round by round."""

from collections.abc import Mapping

import flet as ft

from companion.scores.highlights import point_lines
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import described, heading, text

# Each line has its own dash, as scores often run together and colour alone must not tell them apart.
_DASHES = (None, [8, 4], [2, 3])
_LEGEND_STROKES = ((22,), (9, 9), (3, 3, 3, 3))
_MOST_LABELS = 11


def chart_section(visit: Visit) -> list[ft.Control]:
    """The chart under its heading. Nothing if there are no rounds, or if their order is not known."""
    standings, names = visit.game.standings, visit.words.names
    if not standings.in_order or not standings.rounds:
        return []
    t = visit.device.t
    now = ", ".join(f"{names[player]}: {points}" for player, points in standings.points.items())
    spoken = t("A chart of the points after each round. Now: {points}", points=now)
    drawn = _chart(visit, names)
    title = t("Wins, round by round") if standings.scoring.points_are_good else t("Points, round by round")
    return [heading(title), described(spoken, drawn, "chart")]


def _chart(visit: Visit, names: Mapping[str, str]) -> ft.Control:
    import flet_charts as charts

    device, standings = visit.device, visit.game.standings
    top = max(*standings.points.values(), min(standings.scoring.limit or 1, 10))
    series, faces = point_lines(standings), visit.words.faces
    lines, legend = [], []
    for place, (player, line) in enumerate(series.items()):
        # A little apart, so that equal scores do not hide each other.
        lift = (place - (len(series) - 1) / 2) * top * min(0.01, 0.05 / len(series))
        ink = theme.PLAYER_COLOURS[faces[player].colour]
        lines.append(
            charts.LineChartData(
                points=[charts.LineChartDataPoint(after, points + lift) for after, points in line],
                color=ink,
                stroke_width=5 if player == standings.decider else 2.5,
                dash_pattern=_DASHES[place % len(_DASHES)],
            )
        )
        strokes: list[ft.Control] = [
            ft.Container(width=width, height=3, bgcolor=ink)
            for width in _LEGEND_STROKES[place % len(_DASHES)]
        ]
        name = ft.Container(text(names[player], 13), expand=True, expand_loose=True)
        legend.append(ft.Row([ft.Row(strokes, spacing=3), name], spacing=5, tight=True))

    def axis(most: int, ends_there: bool) -> charts.ChartAxis:
        every = 1 + most // _MOST_LABELS
        labels = [
            charts.ChartAxisLabel(value=at, label=text(str(at), 12, theme.MUTED))
            for at in range(0, most + 1, every)
        ]
        return charts.ChartAxis(
            labels=labels, label_size=24 * device.text_scale, label_spacing=every, show_max=ends_there
        )

    chart = charts.LineChart(
        data_series=lines,
        min_x=0,
        max_x=len(standings.rounds),
        min_y=0,
        max_y=top * 1.15,
        left_axis=axis(top, False),
        bottom_axis=axis(len(standings.rounds), True),
        horizontal_grid_lines=charts.ChartGridLines(
            interval=1 + top // _MOST_LABELS, color=theme.HAIRLINE, width=1
        ),
        interactive=False,
        height=200,
    )
    key = ft.Container(
        ft.Row(list(legend), wrap=True, spacing=14, run_spacing=2), padding=ft.Padding.only(left=8)
    )
    return ft.Container(
        ft.Column([chart, key]),
        bgcolor=theme.PANEL,
        border_radius=14,
        padding=ft.Padding.only(left=6, right=18, top=12, bottom=10),
    )
