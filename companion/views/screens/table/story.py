"""The end of a round, on its loser's face, and the page that tells how it went."""

from itertools import accumulate

import flet as ft

from companion.app.table.model import Link
from companion.app.table.story import Finisher, RoundEnd, Story, story_of
from companion.scores import Round
from companion.scores.story import PileStory
from companion.views.screens.picture import WIDTH
from companion.views.screens.session.frame import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import KeyMeaning, described, tappable
from companion.views.widgets.boxes import Box, layers, placed
from companion.views.widgets.buttons import button
from companion.views.widgets.faces import face
from companion.views.widgets.felt import SHADOW, SOFT, centred, glow, in_even_lines, portrait, tint
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen

# Each bar of a fire runs from charcoal to a white heat, so that no player's flat colour looks like it.
_FIRE = (
    '<linearGradient id="fire" x1="0" y1="1" x2="0" y2="0"><stop offset="0" stop-color="#3A1410"/>'
    '<stop offset="0.45" stop-color="#D92B0B"/><stop offset="0.8" stop-color="#FFB020"/>'
    '<stop offset="1" stop-color="#FFF7CF"/></linearGradient>'
)
# A round of small piles is not stretched to look like one of large ones.
_LEAST_TOP, _LEAST_BARS = 8, 24
_WIDEST_PAGE = 900


def _is_clear(mark: Box, others: list[Box]) -> bool:
    """Whether a mark covers none of the others. It is round, so its box may overlap them a little."""
    rim = mark.height * 0.16
    return not any(
        -mark.width + rim < mark.x - other.x < other.width - rim
        and -mark.height + rim < mark.y - other.y < other.height - rim
        for other in others
    )


def _pile_chart(pen: Pen, story: Story, width: float, height: float) -> ft.Control:
    """A bar for the pile after each play. One whose size is in doubt is faint, and its number has a plus."""
    mark = max(min(height * 0.2, width / max(len(story.piles) * 0.7, 12), 44), 18)
    starts = [0, *accumulate(len(pile.sizes) + 1 for pile in story.piles)]
    step = (width - mark * 0.6) / max(starts[-1], _LEAST_BARS)
    card = (height - mark * 1.45) / max([_LEAST_TOP, *(max(pile.sizes) for pile in story.piles)])
    laid_out = list(zip(story.piles, starts, strict=False))
    bars = "".join(_bars(story, pile, start * step, step, card, height - 1) for pile, start in laid_out)
    floor = f'<rect y="{height - 1}" width="{width}" height="1" fill="#FFFFFF" opacity="0.25"/>'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
    svg = f"{head}<defs>{_FIRE}</defs>{floor}{bars}</svg>"
    parts: list[ft.Control] = [ft.Image(svg, width=width, height=height, exclude_from_semantics=True)]

    # Where marks would cover each other or a taller pile, those that matter most get the room.
    taken = [
        Box((start + place) * step, height - size * card, step, size * card)
        for pile, start in laid_out
        for place, size in enumerate(pile.sizes)
        if pile.fate
    ]
    for pile, start in sorted(laid_out, key=lambda one: (one[0] is not story.turning_point, -one[0].cards)):
        turns, tall = pile is story.turning_point, pile.cards * card
        size = mark * (1.3 if turns else 1 if tall > height / 3 else 0.8)
        middle, top = (start + len(pile.sizes) - 0.6) * step, height - tall - size - 2
        spots = [
            Box(min(max(middle - size * shift, 0), width - size), top, size, size)
            for shift in (0.5, 0.2, 0.8, 1.1, -0.1)
        ]
        spot = next((one for one in spots if _is_clear(one, taken)), spots[0] if turns else None)
        if not (pile.fate and spot):
            continue
        sign = face(story.faces[pile.seat], size, pen.scale)
        if pile.fate == "burn":
            sign = pen.write("🔥", size * 0.9, size * 1.2, font="Emoji")
        parts.append(placed(sign, spot, alignment=ft.Alignment.CENTER))
        taken.append(spot)
        label = f"{pile.cards}{'' if pile.sure else '+'}"
        across = size * (0.36 * len(label) + 0.15)
        beside = Box(spot.x - across, top, across, size)
        if (turns or tall > height / 3 or not pile.sure) and beside.x > 0 and _is_clear(beside, taken):
            ink = theme.GOLD if turns else theme.CARD
            number = pen.write(label, size * 0.58, across, ink, theme.DISPLAY)
            parts.append(placed(number, beside, alignment=ft.Alignment.CENTER))
            taken.append(beside)
    return layers(parts, width=width, height=height)


def _bars(story: Story, pile: PileStory, left: float, step: float, card: float, floor: float) -> str:
    fill, opacity = "#FFFFFF", 0.2
    if pile.fate:
        fill = "url(#fire)" if pile.fate == "burn" else theme.PLAYER_COLOURS[story.faces[pile.seat].colour]
        opacity = 1 if pile.sure else 0.5
    # Bars too thin to tell apart run together.
    across = step * 0.76 if step > 2.4 else step + 0.3
    return "".join(
        f'<rect x="{left + place * step:.2f}" y="{floor - size * card:.1f}" width="{across:.2f}" '
        f'height="{size * card:.1f}" rx="{min(across / 2, 3):.1f}" fill="{fill}" fill-opacity="{opacity}"/>'
        for place, size in enumerate(pile.sizes)
        if size
    )


def draw_ending(model: RoundEnd, width: float, height: float, scale: float, answers: bool) -> ft.Control:
    """A round that is over and not yet scored. It fills `width` by `height`, or with enlarged text scrolls.

    Without `answers`, as for a watcher, the story is its only control.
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
        not_right = Key(model.not_right, KeyMeaning(Link("not-right")), "not-right", "faint")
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
    """The loser. The words take what they need to be read, and the face has the rest."""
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
    """The other players, in the order in which they went out. A crowd has room only for their places."""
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
        _pile_chart(pen, story, room, height - 1.5 * pad - title_height - said_height - 4),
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
    faces = [story.face] if story.face else []
    parts = [
        portrait(pen, faces, story.headline, "", caption, width - 32, 84 * zoom),
        _panel(pen, story, width - 16, chart_height, zoom),
    ]
    return ft.Container(
        centred(parts, 12), width=width, padding=8, bgcolor=tint(story.face, 0.4), border_radius=24
    )


class StoryPage(SessionPart):
    """How a round went, enlarged and to be shared."""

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
        def draw(pen: Pen) -> ft.Control:
            return _poster(pen, self._story, self._caption, WIDTH, 230)

        self.share_picture(self.t("Share the story"), draw, self._words, "palace-story")
