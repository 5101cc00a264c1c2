"""The story of a year: a page, and the same as a picture for the group's chat."""

from collections.abc import Sequence

import flet as ft

from companion.app.season import Past
from companion.scores.calendar import Period
from companion.scores.faces import CROWN, Face
from companion.scores.year import Exploit
from companion.views.runtime.device import Device
from companion.views.runtime.screen import stacked
from companion.views.screens.picture import WIDTH, PictureSheet
from companion.views.screens.season.base import PastScreen
from companion.views.widgets import theme
from companion.views.widgets.basics import described, note
from companion.views.widgets.boxes import layers
from companion.views.widgets.buttons import button, grid
from companion.views.widgets.faces import face
from companion.views.widgets.felt import SOFT, centred, empty_state, on_felt, portrait, tint
from companion.views.widgets.pen import Pen
from companion.wording.season import Chapter, chapters, year_facts


class YearStory(PastScreen):
    """A year's story. The biggest fire takes a while to find, and joins the page at its end."""

    def __init__(self, device: Device, past: Past, year: Period) -> None:
        super().__init__(device)
        self.past = past
        self._year, self._has_loaded = year, False
        self._fire: Exploit | None = None

    async def load(self) -> None:
        self._fire, self._has_loaded = await self.past.biggest_fire(self._year), True

    @property
    def _title(self) -> str:
        return self.t("The story of {year}", year=self._year.first)

    def _chapters(self) -> tuple[list[Chapter], str]:
        """The chapters, and the group's name with how much was played."""
        t, past, year = self.t, self.past, self.past.year(self._year)
        found = chapters(t, year, self._fire, self._year, past.customs, past.today, past.name_of)
        return found, " · ".join(filter(None, [past.register.name, year_facts(t, year)]))

    def render(self) -> ft.Control:
        t, (found, facts), pen = self.t, self._chapters(), Pen(self.device.text_scale)
        if not found:
            nothing = empty_state(t("No rounds have been played in this period."), "no-story", pen.scale)
            return self.wide_frame(self._title, [nothing], paper=False)
        first, *rest = found
        height = (96 if self.column_width > 440 else 84) * min(pen.scale, 1.5)
        cards = [self._card(pen, one, self.column_width, height) for one in rest]
        opening = self._opening(pen, first, *self.hero_size)
        body = [note(facts, centre=True), opening, grid(cards, 2 if self.is_wide else 1)]
        share = button(t("Share the story"), self._share, "share-story", "main")
        return self.wide_frame(self._title, body, footer=[share], paper=False)

    def _faces(self, chapter: Chapter) -> Sequence[Face]:
        hat = {"worst": self.past.customs.worn_hat, "best": CROWN}.get(chapter.subject, "")
        return [self.past.register.face(player)._replace(hat=hat) for player in chapter.players[:2]]

    def _opening(
        self, pen: Pen, chapter: Chapter, width: float, height: float, *, lit: bool = True
    ) -> ft.Control:
        aside = " · ".join(filter(None, [f"{chapter.figure} {chapter.unit}", chapter.detail]))
        drawn = portrait(pen, self._faces(chapter), chapter.names, chapter.title, aside, width, height)
        drawn.gradient = drawn.gradient if lit else None
        return described(chapter.words, drawn, f"story-{chapter.subject}")

    def _card(self, pen: Pen, chapter: Chapter, width: float, height: float) -> ft.Control:
        """One chapter, in the colour of whoever it is about."""
        faces, unit = self._faces(chapter), min(height, width / 3.8) / 84
        size, figure, gap = 54 * unit, 84 * unit, 9 * unit
        room, each = width - size - figure - 4 * gap - 2, size * (0.68 if faces[1:] else 1)
        heads: list[ft.Control] = [
            ft.Container(face(one, each, pen.scale), left=number * (size - each), top=number * (size - each))
            for number, one in enumerate(faces)
        ]
        if chapter.subject == "fire":
            heads.append(ft.Container(pen.write("🔥", size * 0.45, size), right=-gap / 2, bottom=-gap / 2))
        words: list[ft.Control] = [
            pen.write(chapter.title, height * 0.15, room, SOFT, theme.STRONG, height=height * 0.26, lines=2),
            pen.write(
                chapter.names, height * 0.26, room, theme.CARD, theme.DISPLAY, height=height * 0.34, lines=2
            ),
            pen.write(chapter.detail, height * 0.14, room, SOFT, height=height * 0.32, lines=2),
        ]
        figures = [
            pen.write(chapter.figure, 30 * unit, figure, theme.GOLD, theme.DISPLAY),
            pen.write(chapter.unit, height * 0.13, figure, SOFT, height=height * 0.42, lines=3, centre=True),
        ]
        for_the_hat = ft.Padding.only(top=gap * 1.6 if faces[0].hat else 0)
        parts: list[ft.Control] = [
            ft.Container(layers(heads, width=size, height=size), padding=for_the_hat),
            ft.Column(words, spacing=1, tight=True, width=room),
            centred(figures, width=figure),
        ]
        card = ft.Container(
            ft.Row(parts, spacing=gap),
            height=height,
            bgcolor=tint(faces[0], 0.42),
            border=ft.Border.all(1, tint(faces[0], 0.8)),
            border_radius=18 * unit,
            padding=ft.Padding.symmetric(horizontal=gap),
        )
        return described(chapter.words, card, f"story-{chapter.subject}")

    async def _share(self) -> None:
        if not self._has_loaded:
            await self.load()
        t, ((first, *rest), facts) = self.t, self._chapters()

        def draw(pen: Pen) -> ft.Control:
            parts = [
                pen.write(self._title, 22, WIDTH, font=theme.DISPLAY, centre=True),
                pen.write(facts, 12, WIDTH, theme.MUTED, lines=3, centre=True),
                self._opening(pen, first, WIDTH, 230, lit=False),
                *(self._card(pen, one, WIDTH, 68) for one in rest),
            ]
            return on_felt(stacked(parts, 5))

        words = "\n".join([f"Palace · {self._title}", facts, *(one.words for one in (first, *rest)), ""])
        if self.device.navigator.stack[-1] is self:
            file_name = f"palace-{self._year.first}"
            self.device.open(PictureSheet(self.device, t("Share the story"), draw, words, file_name))
