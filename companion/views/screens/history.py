"""Past sessions, month by month, and the way to the season."""

import asyncio
from functools import partial
from itertools import groupby

import flet as ft

from companion.scores.season import Evening, standouts
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import stacked
from companion.views.screens.notices import notices
from companion.views.screens.past_screen import PastReader
from companion.views.screens.past_session import PastSession
from companion.views.screens.season.screen import Season
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, tappable, text, unspoken
from companion.views.widgets.buttons import Pages
from companion.views.widgets.figures import disc, fitted, side_by_side, tappable_card
from companion.views.widgets.points_lines import points_lines
from companion.wording.calendar import day_of, month_of, time_of
from companion.wording.results import session_summary
from companion.wording.season import standout_names, standout_title

_PAGE = 20
_BADGE = 36
_TIME_TO_DRAW = 0.001


class History(PastReader):
    """Every session, the latest first."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._pages = Pages(_PAGE, 2 * _PAGE)

    async def load(self) -> None:
        """The first page is drawn before the rest is read, which takes a while in a long history."""
        await self.read(glimpse=_PAGE)
        await asyncio.sleep(_TIME_TO_DRAW)
        await self.past.read()

    def render(self) -> ft.Control:
        t, evenings = self.t, self.past.evenings()
        columns = 2 if self.is_wide else 1
        width = (self.width - 8 * (columns - 1)) / columns
        body = [*notices(self), *side_by_side([self._season(width), self._past_evening()], columns)]
        numbered = enumerate(evenings[: self._pages.shown], 1)
        for month, sessions in groupby(numbered, lambda one: month_of(t, one[1].standings.started_at)):
            rows = [self._session(number, evening, width) for number, evening in sessions]
            body += [heading(month), *side_by_side(rows, columns)]
        if not self.past.is_whole:
            body.append(note(t("Loading…")))
        elif evenings:
            body += self._pages.more(t, len(evenings))
        elif not self.device.library.store.notices:
            body.append(named("no-sessions", note(t("No sessions yet. They will be kept here."))))
        return self.wide_frame(t("History"), body)

    def _season(self, width: float) -> ft.Control:
        t, scale = self.t, self.device.text_scale
        lines = self.past.table("all") if self.past.is_whole else []
        detail = t("The players, ranked")
        if standouts(lines):
            detail = f"{standout_title(t, 'all', lines[0].way)}: {standout_names(t, lines)}"
        words = [
            text(t("The season"), 22, theme.GOLD, theme.DISPLAY),
            ft.Container(
                fitted(detail, 14, width - 104, scale, theme.ON_FELT, theme.BODY, lines=2, height=26 * scale),
                height=26 * scale,
                alignment=ft.Alignment.CENTER_LEFT,
            ),
        ]
        parts: list[ft.Control] = [
            ft.Icon(ft.Icons.LEADERBOARD, color=theme.GOLD, size=32),
            ft.Container(stacked(words, 0), expand=True),
            ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.ON_FELT),
        ]
        return tappable(
            ft.Row(parts),
            lambda: self.device.open(Season(self.device, self.past)),
            id="season",
            bgcolor=theme.FELT,
            border_radius=18,
            padding=ft.Padding.symmetric(horizontal=14, vertical=8),
        )

    def _past_evening(self) -> ft.Control:
        t = self.t
        parts: list[ft.Control] = [
            ft.Icon(ft.Icons.EDIT_CALENDAR, color=theme.ACCENT, size=32),
            text(t("Add an evening played without the app"), 14, font=theme.STRONG, expand=True),
        ]
        return tappable_card(
            ft.Row(parts), lambda: self.device.open(PastSession(self.device)), "add-past-session"
        )

    def _session(self, number: int, evening: Evening, width: float) -> ft.Control:
        t, scale, register = self.t, self.device.text_scale, self.device.library.register
        standings, room = evening.standings, width - 26 - _BADGE - 10
        names, about = register.names(standings.seats), standings.about
        summary = session_summary(t, standings, names)
        lines: list[ft.Control] = [fitted(about.name or summary, 16, room, scale, lines=3)]
        if about.name:
            lines.append(fitted(summary, 14, room, scale, font=theme.BODY, lines=3))
        facts = [day_of(t, standings.started_at)]
        facts += [t("played without the app")] if standings.without_app else [time_of(standings.started_at)]
        facts += [] if standings.over else [t("still open")]
        facts += [] if evening.id == evening.origin else [t("a second copy")]
        lines.append(text(" · ".join(facts), 13, theme.MUTED))
        lines.append(text(points_lines(t, standings, names, room / scale, 3), 13, theme.MUTED))
        if about.note:
            lines.append(text(f"“{' '.join(about.note.split())}”", 13, lines=3))
        if decider := standings.decider:
            badge = disc(names[decider][:1].upper(), register.colour(decider), _BADGE, scale)
        else:
            icon = ft.Icons.HANDSHAKE_OUTLINED if standings.over else ft.Icons.PLAY_CIRCLE_OUTLINE
            badge = ft.Icon(icon, color=theme.MUTED, size=_BADGE)
        parts: list[ft.Control] = [
            unspoken(badge),
            ft.Container(stacked(lines, 2), expand=True),
        ]
        show = partial(self.device.navigator.go, session_route(evening.id))
        return tappable_card(ft.Row(parts), show, f"session-{number}")
