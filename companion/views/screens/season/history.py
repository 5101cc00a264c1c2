"""Past sessions, month by month, and the way to the season."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import groupby

import flet as ft

from companion.app.groups import group_title
from companion.app.importing.storing import put_away_as_backup
from companion.app.season import matching
from companion.scores.calendar import DAY
from companion.scores.faces import CROWN
from companion.scores.merged import PlayedSession
from companion.storage.schema import SessionOutline
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form, Part
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import stacked
from companion.views.screens.dialogs import ChooseOne, Offer, notices
from companion.views.screens.importing.source import ImportScores, open_preview
from companion.views.screens.season.base import STRIP, PastReader
from companion.views.screens.season.screen import Season
from companion.views.screens.season.table import table_strip
from companion.views.screens.session.past_sessions import PastSession
from companion.views.widgets import theme
from companion.views.widgets.basics import described, heading, note, text, unspoken
from companion.views.widgets.buttons import Pages, grid, icon_button, tappable_card, tile
from companion.views.widgets.faces import face
from companion.views.widgets.felt import empty_state
from companion.views.widgets.field import Draft
from companion.views.widgets.pen import Pen
from companion.wording.calendar import day_of, month_of, time_of
from companion.wording.session.results import most_points_first, score_words, session_summary

_PAGE = 20
_BADGE = 42
_AN_HOUR = 3600
_TIME_TO_DRAW = 0.001


class History(PastReader):
    """Every session, the latest first."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._pages = Pages(_PAGE, 2 * _PAGE)
        self._query = Draft(changed=lambda typed: device.redraw())
        self._searching = self._typing = False
        # Long enough to look at what was found, and come back for the next.
        parts: dict[str, Part] = {"query": self._query, "searching": Attribute(self, "_searching", bool)}
        self.form = Form(device, ("search",), parts, quiet=True, lasts=_AN_HOUR)

    async def load(self) -> None:
        """The first page is drawn before the rest is read, which takes a while in a long history."""
        await self.read(glimpse=_PAGE)
        if not self.past.is_whole:
            await asyncio.sleep(_TIME_TO_DRAW)
            await self.past.read()

    def _toggle_search(self) -> None:
        self._searching = self._typing = not self._searching
        if not self._searching:
            self._query.reset()

    def step_back(self) -> bool:
        """Back puts the search away, and only its own button empties it."""
        was_searching, self._searching = self._searching, False
        return was_searching

    def render(self) -> ft.Control:
        t, library, every = self.t, self.device.library, self.past.sessions()
        found = matching(t, library.register, every, self._query.value if self._searching else "")
        # A session stands under the day when it began, also if it was finished after a later one.
        found.sort(key=lambda one: one.standings.when[:DAY], reverse=True)
        columns = 2 if self.is_wide else 1
        width, scale, hero = (self.width - 8 * (columns - 1)) / columns, self.device.text_scale, []
        if self._searching:
            query = self._query.field(t("A name, a date or a word"), None, "query", focus=self._typing)
            body: list[ft.Control] = [ft.Container(query, padding=ft.Padding.only(top=6))]
        else:
            body, season = notices(self), partial(self.device.open, Season(self.device, self.past))
            strip = table_strip(t, Pen(scale), self.past, width, STRIP * scale, season, "season")
            hero = [grid([strip, self._old_scores(1 if self.is_wide else self.device.columns)], columns)]
        numbered = enumerate(found[: self._pages.shown], 1)
        for month, of_month in groupby(numbered, lambda one: month_of(t, one[1].standings.when)):
            rows = [self._session(number, session, width) for number, session in of_month]
            body += [heading(month), grid(rows, columns, stretch=True)]
        if not self.past.is_whole:
            body.append(note(t("Loading…")) if every else empty_state(t("Loading…"), "loading", scale))
        elif found:
            body += self._pages.more(t, len(found))
        elif every:
            body.append(empty_state(t("No session matches."), "no-match", scale))
        elif not library.store.notices:
            body.append(empty_state(t("No sessions yet. They will be kept here."), "no-sessions", scale))
        if put_away := self.past.put_away():
            title = t("Deleted, replaced or moved by an import: {count}", count=len(put_away))
            body.append(tile(title, self._ask_to_bring_back, "put-away", leading=ft.Icons.RESTORE_FROM_TRASH))
        icon, label = (ft.Icons.SEARCH_OFF, t("Close")) if self._searching else (ft.Icons.SEARCH, t("Search"))
        search = [icon_button(icon, label, self._toggle_search, "search")] if every else []
        return self.wide_frame(group_title(t, library.groups, t("History")), body, search, hero=hero)

    def _ask_to_bring_back(self) -> None:
        t, register, sessions = self.t, self.device.library.register, self.past.put_away()
        offers = []
        if len(sessions) > 1:
            offers.append(Offer("bring-all", t("All of them"), partial(self._bring_back, sessions)))
        for number, one in enumerate(sessions[:_PAGE], 1):
            summary = session_summary(t, one.standings, register.names(one.standings.seats))
            title = one.standings.about.name or day_of(t, one.standings.when)
            offers.append(Offer(f"bring-{number}", title, partial(self._bring_back, [one]), summary))
        detail = t("They don’t count until you bring them back.")
        self.device.open(ChooseOne(self.device, t("Bring back"), offers, detail))

    async def _bring_back(self, outlines: Sequence[SessionOutline]) -> None:
        open_preview(self.device, await put_away_as_backup(self.device.library, [one.id for one in outlines]))

    def _old_scores(self, columns: int) -> ft.Control:
        t, device, row = self.t, self.device, partial(tile, small=True)
        add, bring_in = lambda: device.open(PastSession(device)), lambda: device.open(ImportScores(device))
        typed = row(t("Add a past session"), add, "add-past-session", leading=ft.Icons.EDIT_CALENDAR)
        imported = row(t("Import scores"), bring_in, "import", leading=ft.Icons.TABLE_CHART)
        return grid([typed, imported], columns, 4 if columns == 1 else 8)

    def _session(self, number: int, session: PlayedSession, width: float) -> ft.Control:
        t, scale, register = self.t, self.device.text_scale, self.device.library.register
        standings, room, pen = session.standings, width - 26 - _BADGE - 10, Pen(scale)
        names, about = register.names(standings.seats), standings.about
        summary = session_summary(t, standings, names)
        title = pen.write(about.name or summary, 16 * scale, room, font=theme.STRONG, lines=3)
        lines: list[ft.Control] = [title]
        if about.name:
            lines.append(pen.write(summary, 14 * scale, room, lines=3))
        lines.append(text(self._facts(session), 13, theme.MUTED))
        shown, spoken = [], []
        for player in most_points_first(standings):
            name, points = names[player], standings.points[player]
            # Faces as letters: drawn in full, a page of them would take much longer to show.
            shown.append(f"{register.face(player).animal} {name}: {points}".replace(" ", "\xa0"))
            spoken.append(f"{name}: {score_words(t, standings.scoring, points)}")
        lines.append(described(" · ".join(spoken), text("   ".join(shown), 13)))
        if about.note:
            lines.append(text(f"“{' '.join(about.note.split())}”", 13, lines=3))
        row = ft.Row([unspoken(self._badge(session)), ft.Container(stacked(lines, 2), expand=True)])
        show = partial(self.device.navigator.go, session_route(session.id))
        return tappable_card(row, show, f"session-{number}")

    def _facts(self, session: PlayedSession) -> str:
        t, standings = self.t, session.standings
        facts = [day_of(t, session.when), time_of(session.when)]
        if standings.without_app:
            facts.append(t("without the app"))
        if not standings.over:
            facts.append(t("still open"))
        if session is not next(one for one in self.past.sessions() if one.origin == session.origin):
            facts.append(t("a second copy"))
        return " · ".join(filter(None, facts))

    def _badge(self, session: PlayedSession) -> ft.Control:
        """Whoever lost or won it, or else a sign that it was drawn or is still open."""
        standings = session.standings
        if not session.decider:
            icon = ft.Icons.HANDSHAKE_OUTLINED if standings.over else ft.Icons.PLAY_CIRCLE_OUTLINE
            return ft.Icon(icon, color=theme.MUTED, size=_BADGE)
        hat = CROWN if standings.champion else standings.about.worn_hat
        own = face(self.past.register.face(session.decider)._replace(hat=hat), _BADGE, self.device.text_scale)
        return ft.Container(own, padding=ft.Padding.only(top=_BADGE / 3))
