"""The parts of a session's result, drawn for the finale and for its picture."""

import flet as ft

from companion.app.session.finale import Placing, Summary, summary_of
from companion.views.runtime.screen import stacked
from companion.views.screens.picture import WIDTH
from companion.views.screens.session.frame import SessionPart
from companion.views.screens.session.tiles import points_bar
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, unspoken
from companion.views.widgets.boxes import Box, layers, moving, placed, square
from companion.views.widgets.faces import face
from companion.views.widgets.felt import (
    SHADOW,
    SOFT,
    centred,
    confetti,
    fanned_backs,
    in_even_lines,
    tint,
    under_a_hat,
)
from companion.views.widgets.pen import Pen
from companion.wording.session.finale import Award

_CENTRE = ft.Alignment.CENTER


def share_result(screen: SessionPart) -> None:
    """Show the session's picture, as it stands now, to be shared."""
    t = screen.t
    summary, width = summary_of(t, screen.visit.register, screen.game.standings), WIDTH - 16

    def draw(pen: Pen) -> ft.Control:
        parts = [headline(pen, summary, summary.facts, width, 280), standings_table(pen, summary, width, 36)]
        if summary.name:
            name = pen.write(summary.name, 18, width, theme.CARD, theme.DISPLAY, lines=2, centre=True)
            parts.insert(0, name)
        parts += award_rows(pen, summary, width, 0.85)
        return ft.Container(stacked(parts, 6), padding=8, bgcolor=tint(summary.face, 0.4), border_radius=24)

    screen.share_picture(t("Share the result"), draw, summary.words, "palace-result")


def headline(
    pen: Pen, summary: Summary, aside: str, width: float, height: float, revealed: bool = True
) -> ft.Control:
    """The loser's or the champion's face and name. As they are `revealed`, the hat drops in confetti.

    The `aside` has its room also while it is empty.
    """
    zoom = min(max(height / 330, 0.8), width / 280, 1.9)
    small, large = max(14.5 * zoom, 13), 50 * zoom
    write, room = pen.write, width - 16
    name = write(
        summary.large, large, room, theme.GOLD, theme.DISPLAY, height=large * 1.2, lines=2, centre=True
    )
    under = write(summary.under, small * 1.2, room, theme.CARD, theme.STRONG, centre=True)
    result = described(summary.spoken, centred([name, under] if summary.under else [name]), "result")
    result.live_region = True
    words: list[ft.Control] = [result]
    if summary.forfeit:
        words.append(named("forfeit", write(summary.forfeit, small * 1.1, room, theme.GOLD, theme.STRONG)))
    small_lines = len([line for line in (summary.under, summary.forfeit) if line])
    words_height = large * 1.2 + small * 1.5 * small_lines
    stage, beneath, foot = Box(0, 0, width, height).rows(-1, words_height, small * 2.5)
    parts = [placed(centred(words, small * 0.2), beneath)]
    if aside:
        line = in_even_lines(pen, aside, small * 0.9, room, foot.height, SOFT)
        parts.append(placed(named("stakes", line), foot, alignment=_CENTRE))
    if summary.face is None:
        cards = placed(fanned_backs(stage.height * 0.6), stage, alignment=_CENTRE)
        return layers([cards, *parts], width=width, height=height)
    ribbon = small * 1.9
    size = min((stage.height - ribbon * 0.6) / 1.4, width * 0.5)
    head = square((width / 2, stage.height - ribbon * 0.6 - size / 2), size)
    worn = summary.face if revealed else summary.face._replace(hat="")
    drawing = [
        *confetti(head.centre, stage, zoom, revealed),
        placed(
            under_a_hat(worn, summary.face.hat, size, pen.scale, True),
            head,
            scale=1 if revealed else 0.7,
            animate_scale=moving(1000, ft.AnimationCurve.ELASTIC_OUT, True),
        ),
    ]
    title = write(summary.over.upper(), ribbon * 0.58, room * 0.8, theme.CARD_INK, theme.DISPLAY)
    padding = ft.Padding.symmetric(horizontal=ribbon * 0.5, vertical=ribbon * 0.14)
    sash = ft.Container(
        title, bgcolor=theme.CARD, border_radius=ribbon * 0.25, padding=padding, shadow=theme.lip(SHADOW)
    )
    across_the_chin = Box(0, stage.height - ribbon - 2, width, ribbon)
    parts[:0] = [
        # Keyed, or the confetti would fly across the name when the screen changes size.
        placed(unspoken(layers(drawing)), stage, key=f"{width}x{height}"),
        placed(described(summary.over, sash, "loser-title"), across_the_chin, alignment=_CENTRE),
    ]
    return layers(parts, width=width, height=height)


def standings_table(pen: Pen, summary: Summary, width: float, row: float) -> ft.Control:
    """Everyone by place, the best first, in rows `row` high."""
    most = max(1, *(one.tile.limit or one.tile.points for one in summary.placings))
    head = ft.Container(pen.write(summary.counted, row * 0.28, width, SOFT), alignment=ft.Alignment(1, 0))
    rows = [head, *(_row(pen, one, most, width - 20, row) for one in summary.placings)]
    padding = ft.Padding.symmetric(horizontal=10, vertical=6)
    return named(
        "standings", ft.Container(stacked(rows, 0), bgcolor=SHADOW, border_radius=18, padding=padding)
    )


def _row(pen: Pen, placing: Placing, most: int, width: float, height: float) -> ft.Control:
    tile, ink = placing.tile, theme.GOLD if placing.decided else theme.CARD
    whole = Box(0, 0, width, height)
    place, head, middle, figure = whole.columns(
        height * 0.4, height * 0.8, -1, height * 0.9, gap=height * 0.16
    )
    aside = pen.write(placing.aside, height * 0.28, middle.width * 0.36, SOFT)
    room = middle.width * (0.62 if placing.aside else 1)
    name = pen.write(tile.name, height * 0.38, room, ink, theme.STRONG, height=height * 0.7, lines=2)
    words, bar = middle.rows(height * 0.7, height * 0.13)
    number = pen.write(str(placing.place or "–"), height * 0.36, place.width, SOFT, theme.DISPLAY)
    points = pen.write(str(tile.points), height * 0.66, figure.width, ink, theme.DISPLAY)
    parts = [
        placed(number, place, alignment=_CENTRE),
        placed(face(tile.face._replace(hat=""), head.width, pen.scale), head, alignment=_CENTRE),
        placed(name, words, alignment=ft.Alignment(-1, 0.4)),
        placed(aside, words, alignment=ft.Alignment(1, 0.4)),
        placed(points_bar(tile, most, bar.width, bar.height), bar),
        placed(points, figure, alignment=_CENTRE),
    ]
    return described(placing.spoken, layers(parts, width=width, height=height), f"seat-{tile.number}")


def award_rows(pen: Pen, summary: Summary, width: float, zoom: float) -> list[ft.Control]:
    """Two to a row where they fit. An odd one out is the first, and has the top row to itself."""
    awards = summary.awards
    alone = len(awards) if width < 320 * zoom else len(awards) % 2
    rows = [
        *((one,) for one in awards[:alone]),
        *(awards[at : at + 2] for at in range(alone, len(awards), 2)),
    ]
    return [
        ft.Row([_award(pen, one, summary, (width + 8) / len(row) - 8, zoom) for one in row], spacing=8)
        for row in rows
    ]


def _award(pen: Pen, award: Award, summary: Summary, width: float, zoom: float) -> ft.Control:
    """Those who share it lie fanned, like cards."""
    faces = [one.tile.face._replace(hat="") for one in summary.placings if one.tile.player in award.players]
    box, size = 42 * zoom, (42 if len(faces) == 1 else 30) * zoom
    step, room = (box - size) / max(len(faces) - 1, 1), width - box - 24 * zoom
    heads = [
        placed(face(one, size, pen.scale), Box(at * step, at * step, size, size))
        for at, one in enumerate(faces)
    ]
    lines: list[ft.Control] = [
        pen.write(award.title, 12 * zoom, room, SOFT, height=28 * zoom, lines=2),
        pen.write(award.names, 17 * zoom, room, theme.CARD, theme.DISPLAY, height=26 * zoom, lines=3),
        pen.write(award.figure, 12.5 * zoom, room, theme.GOLD, theme.STRONG),
    ]
    words = ft.Column(lines, spacing=1, tight=True)
    row = ft.Row([layers(heads, width=box, height=box), words], spacing=8 * zoom)
    padding = ft.Padding.symmetric(horizontal=8 * zoom)
    card = ft.Container(row, width=width, height=78 * zoom, bgcolor=SHADOW, border_radius=18, padding=padding)
    return described(
        f"{award.title}: {award.names}, {award.figure}", card, f"award-{award.feat.replace('_', '-')}"
    )
