"""A chart of everyone's points, round by round."""

import flet as ft

from companion.scores.highlights import point_lines
from companion.views.screens.session.visit import Visit
from companion.views.widgets.basics import described, heading
from companion.views.widgets.line_chart import Axis, PlayerLine, line_chart, round_ticks


def chart_section(visit: Visit, width: float) -> list[ft.Control]:
    """The chart under its heading. Nothing if there are no rounds, or if their order is not known."""
    standings, words, t = visit.game.standings, visit.words, visit.device.t
    if not standings.last_round:
        return []
    lines = [
        PlayerLine(words.names[one], words.faces[one], line) for one, line in point_lines(standings).items()
    ]
    rounds, good = len(standings.rounds), standings.scoring.points_are_good
    # The axis ends at the last round, where the faces stand.
    steps = round_ticks(0, rounds)
    after = (*range(0, rounds - steps.step // 2, steps.step), rounds)
    across = Axis(t("Rounds"), {one: str(one) for one in after})
    heights = round_ticks(0, max(standings.points.values()))
    up = Axis(t("Wins") if good else t("Points"), {one: str(one) for one in heights})
    now = ", ".join(f"{words.names[one]}: {standings.points[one]}" for one in standings.took_part)
    spoken = t("A chart of the points after each round. Now: {points}", points=now)
    drawn = line_chart(lines, across, up, width, visit.device.text_scale)
    return [heading(t("How it went")), described(spoken, drawn, "chart")]
