"""The end of a round, on its loser's face, and the page that tells how it went."""

import flet as ft

from companion.app.table.model import Link
from companion.app.table.story import Finisher, RoundEnd, Story, story_of
from companion.scores import Round
from companion.views.screens.dialogs import ShareSheet
from companion.views.screens.picture import WIDTH, PictureSheet
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.spotlight import SHADOW, SOFT, glow, in_even_lines, tint
from companion.views.screens.session.story_chart import pile_chart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import KeyMeaning, described, tappable
from companion.views.widgets.boxes import layers
from companion.views.widgets.buttons import button
from companion.views.widgets.faces import face
from companion.views.widgets.felt import centred
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen

_WIDEST_PAGE = 900


def draw_ending(model: RoundEnd, width: float, height: float, scale: float, answers: bool) -> ft.Control:
    """Fills `width` by `height`. Without `answers`, as for a watcher, the story is its only control.

    With enlarged text it scrolls.
    """
    pen, beside = Pen(scale), width > height * 1.15
    grown, seen = min(max(scale, 1), 1.5), height
    zoom = max(min(min(width, height) / 480, 1.5), grown)
    if grown > 1:
        height = max(height, (330 if beside else 490) * grown)
    gap = 10 * zoom
    across, down = width - 2 * gap, height - 2 * gap
    key_height = 52 * zoom if answers else 0
    rest = down - key_height - (gap if answers else 0)
    if beside:
        hero = _hero(pen, model, across * 0.42 - gap, down)
        across, panel_height = across * 0.58, min(rest, across * 0.45)
    else:
        panel_height = rest * 0.36
        hero = _hero(pen, model, across, rest - panel_height - gap)
    story = model.story
    panel = _panel(pen, story, across, panel_height, zoom, opens=True)
    spoken = f"{story.title}. {story.sentence}"
    parts: list[ft.Control] = [
        tappable(panel, KeyMeaning(Link("story")), id="story", label=spoken, border_radius=18)
    ]
    if answers:
        not_right = Key(model.not_right, KeyMeaning(Link("not-right")), "not-right", "glass")
        score = Key(model.score, KeyMeaning("score"), "next", "gold")
        keys = [
            draw_key(pen, not_right, across * 0.34 - gap, key_height, size=15 * zoom),
            draw_key(pen, score, across * 0.66, key_height, size=19 * zoom),
        ]
        parts.append(ft.Row(keys, spacing=gap))
    below = ft.Column(parts, spacing=gap, tight=True)
    whole = ft.Row([hero, below], spacing=gap) if beside else ft.Column([hero, below], spacing=gap)
    page = ft.Container(whole, width=width, height=height, padding=gap, gradient=glow(story.face, beside))
    return ft.Column([page], scroll=ft.ScrollMode.AUTO) if height > seen else page


def _hero(pen: Pen, model: RoundEnd, width: float, height: float) -> ft.Control:
    """The words take what they need to be read, and the face has the rest."""
    zoom = min(max(height / 380, 0.85), width / 290, 1.9)
    name = pen.write(model.name, 50 * zoom, width - 16, theme.GOLD, theme.DISPLAY, enough=32 * zoom)
    pips: list[ft.Control] = [
        ft.Container(
            width=11 * zoom, height=11 * zoom, border_radius=20, bgcolor=theme.GOLD if lit else "#40FFFFFF"
        )
        for lit in model.pips
    ]
    stakes = pen.write(model.stakes, 14.5 * zoom, width - 14 * zoom * len(pips) - 16, SOFT)
    line = ft.Row(
        [*pips, ft.Container(stakes, padding=ft.Padding.only(left=4))], spacing=3 * zoom, tight=True
    )
    verdict = pen.write(model.verdict, 19 * zoom, width - 16, theme.CARD, theme.STRONG)
    spoken = f"{model.name[0]} {model.verdict}. {model.stakes}" if model.verdict else model.stakes
    said = [
        described(model.story.headline, name, "turn"),
        described(spoken, centred([verdict, line], 6 * zoom), "ruling"),
    ]
    for one in said:
        one.live_region = True
    parts: list[ft.Control] = [centred([*said], 0)]
    if model.others:
        parts.append(
            ft.Container(_others(pen, model.others, width, zoom), padding=ft.Padding.only(top=8 * zoom))
        )
    if model.story.face:
        size = min((height - 196 * zoom) / 1.4, width * 0.48)
        above = ft.Padding.only(top=size * (0.4 if model.story.face.hat else 0.1))
        parts.insert(0, ft.Container(face(model.story.face, size, pen.scale), padding=above))
    column = centred(parts, 0)
    column.width, column.height, column.alignment = width, height, ft.MainAxisAlignment.SPACE_EVENLY
    return column


def _others(pen: Pen, others: tuple[Finisher, ...], width: float, zoom: float) -> ft.Control:
    """In the order in which they went out. In a crowd there is room only for their places."""
    cell = min(width / len(others), 96 * zoom)
    size = min(cell * 0.86, 38 * zoom)
    named = cell >= theme.TARGET
    cells: list[ft.Control] = []
    for one in others:
        marks = [face(one.face, size, pen.scale)]
        if one.place and named:
            side, sign = max(size * 0.44, 15), "👑" if one.place == 1 else str(one.place)
            number = pen.write(sign, side * 0.7, side - 2, theme.ON_GOLD, theme.STRONG)
            badge = ft.Container(number, width=side, height=side, bgcolor=theme.CARD, border_radius=side)
            badge.left, badge.bottom, badge.alignment = -side * 0.2, -side * 0.1, ft.Alignment.CENTER
            marks.append(badge)
        parts: list[ft.Control] = [layers(marks)]
        under = one.name if named else str(one.place or "")
        parts.append(pen.write(under, 12.5 * zoom, cell - 4, SOFT, theme.STRONG, least=10))
        cells.append(ft.Container(centred(parts, 3), width=cell))
    spoken = ", ".join(f"{one.place}. {one.name[0]}" if one.place else one.name[0] for one in others)
    return described(
        spoken, ft.Row(cells, spacing=0, tight=True, vertical_alignment=ft.CrossAxisAlignment.START), "order"
    )


def _panel(
    pen: Pen, story: Story, width: float, height: float, zoom: float, *, opens: bool = False
) -> ft.Control:
    pad, title_height, said_height = 11 * zoom, 17 * zoom, min(max(height * 0.18, 31), 40 * zoom)
    room = width - 2 * pad
    title: list[ft.Control] = [pen.write(story.title, 13 * zoom, room - 24, SOFT, theme.STRONG)]
    if opens:
        title.append(ft.Icon(ft.Icons.CHEVRON_RIGHT, color=SOFT, size=title_height))
    said = in_even_lines(pen, story.sentence, 15 * zoom, room, said_height, theme.CARD)
    parts = [
        ft.Row(title, height=title_height, alignment=ft.MainAxisAlignment.SPACE_BETWEEN),
        pile_chart(pen, story, room, height - 1.5 * pad - title_height - said_height - 4),
        ft.Container(said, height=said_height + 4, alignment=ft.Alignment.CENTER),
    ]
    padding = ft.Padding.only(left=pad, right=pad, top=pad)
    return ft.Container(
        centred(parts, 0),
        width=width,
        height=height,
        padding=padding,
        bgcolor=SHADOW,
        border_radius=18,
        alignment=ft.Alignment.TOP_CENTER,
    )


def _poster(pen: Pen, story: Story, caption: str, width: float, chart_height: float) -> ft.Control:
    zoom = min(max(width / 420, 1), chart_height / 170, 1.5)
    size, room = 58 * zoom, width - 100 * zoom
    lines: list[ft.Control] = [
        pen.write(story.headline, 32 * zoom, room, theme.GOLD, theme.DISPLAY, height=48 * zoom, lines=2),
        pen.write(caption, 13 * zoom, room, SOFT),
    ]
    head: list[ft.Control] = [ft.Column(lines, spacing=0, tight=True)]
    if story.face:
        head.insert(
            0, ft.Container(face(story.face, size, pen.scale), padding=ft.Padding.only(top=size * 0.3))
        )
    top = ft.Row(head, spacing=12 * zoom, tight=True, vertical_alignment=ft.CrossAxisAlignment.END)
    parts = [
        ft.Container(top, padding=ft.Padding.only(top=8)),
        _panel(pen, story, width - 16, chart_height, zoom),
    ]
    return ft.Container(
        centred(parts, 12), width=width, padding=8, bgcolor=tint(story.face, 0.4), border_radius=24
    )


def show_story(visit: Visit, round: Round) -> None:
    visit.open(StoryPage, round)


class StoryPage(SessionPart):
    def __init__(self, visit: Visit, round: Round) -> None:
        super().__init__(visit)
        self._round, self._story = round, story_of(self.words, self.game, round)
        self._title = self.t("Round {number}", number=round.number)
        self._caption = self.words.of(round).caption(clockwise=True)
        self._words = f"{self._title}: {self._story.headline}. {self._story.sentence}"

    def outdated(self) -> bool:
        """Another phone may take the round back, or find that it was not over after all."""
        over = [round.id for round in self.game.standings.rounds]
        if (in_play := self.game.standings.in_play) and self.game.frames[-1].table.over:
            over.append(in_play.id)
        return super().outdated() or self._round.id not in over

    def render(self) -> ft.Control:
        device = self.device
        width = min(device.width, _WIDEST_PAGE) - 28
        height = max(min(device.height - 250, width * 1.25), 220)
        poster = _poster(Pen(device.text_scale), self._story, self._caption, width, height)
        share = button(self.t("Share the story"), self._share, "share-story", "main")
        return self.frame(self._title, [described(self._words, poster, "told")], [share], widest=_WIDEST_PAGE)

    def _share(self) -> None:
        device, title = self.device, self.t("Share the story")

        def draw(pen: Pen) -> ft.Control:
            return _poster(pen, self._story, self._caption, WIDTH, 230)

        if device.access.owner:
            device.open(PictureSheet(device, title, draw, self._words, "palace-story"))
        else:
            # The server takes only small messages from a guest, and a picture would have to pass through it.
            device.open(ShareSheet(device, title, self._words, "palace-story.txt"))
