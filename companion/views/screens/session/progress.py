"""The scores with a chart of points round by round. It can be opened in mid-round."""

import flet as ft

from companion.views.screens.session.score_rows import ScoreRows
from companion.views.widgets import theme
from companion.views.widgets.basics import described, heading, text
from companion.wording.results import points_line


class Progress(ScoreRows):
    def render(self) -> ft.Control:
        t, words = self.t, self.words
        body = self.rows(words, tappable=False)
        if self.game.standings.rounds:
            spoken = t(
                "A chart of the points after each round. Now: {points}",
                points=points_line(self.game.standings, words.names),
            )
            body += [heading(t("Points, round by round")), described(spoken, self._chart(), "chart")]
        return self.frame(t("Scores and chart"), [*body, *self.rounds(words)])

    def _chart(self) -> ft.Control:
        import flet_charts as charts

        standings, names, colour = self.game.standings, self.words.names, self.device.library.register.colour
        by_round = list(standings.points_by_round())
        top = max(*standings.points.values(), min(standings.rules.points_to_lose or 1, 10))
        lines, legend = [], []
        for place, player in enumerate(standings.points):
            # Each line is lifted a little and has its own dash, as scores often run together.
            lift, dash = place * top * 0.012, (None, [8, 4], [2, 3])[place % 3]
            ink = theme.PLAYER_COLOURS[colour(player)]
            points = [
                charts.LineChartDataPoint(number, then[player] + lift) for number, then in enumerate(by_round)
            ]
            lines.append(charts.LineChartData(points=points, color=ink, stroke_width=3, dash_pattern=dash))
            stroke = [
                ft.Container(width=width, height=3, bgcolor=ink)
                for width in ((22,), (9, 9), (3, 3, 3, 3))[place % 3]
            ]
            legend.append(
                ft.Row(
                    [ft.Row(list(stroke), spacing=3), text(names[player], 13, lines=1)], spacing=5, tight=True
                )
            )

        def axis(most: int, ends_there: bool) -> charts.ChartAxis:
            every = 1 + most // 11
            labels = [
                charts.ChartAxisLabel(value=at, label=text(str(at), 12, theme.MUTED))
                for at in range(0, most + 1, every)
            ]
            return charts.ChartAxis(
                labels=labels,
                label_size=24 * self.device.text_scale,
                label_spacing=every,
                show_max=ends_there,
            )

        chart = charts.LineChart(
            data_series=lines,
            min_x=0,
            max_x=len(by_round) - 1,
            min_y=0,
            max_y=top * 1.15,
            left_axis=axis(top, False),
            bottom_axis=axis(len(by_round) - 1, True),
            horizontal_grid_lines=charts.ChartGridLines(
                interval=1 + top // 11, color=theme.HAIRLINE, width=1
            ),
            interactive=False,
            height=200,
        )
        parts: list[ft.Control] = [chart, ft.Row(list(legend), wrap=True, spacing=14, run_spacing=2)]
        return ft.Container(
            ft.Column(parts),
            bgcolor=theme.PANEL,
            border_radius=14,
            padding=ft.Padding.only(left=6, right=18, top=12, bottom=10),
        )
