"""Past sessions, and each player's figures."""

import asyncio
from functools import partial

import flet as ft

from companion.scores import PlayerStatistics, statistics
from companion.storage.schema import Outline
from companion.views.runtime.device import HEAD_START, Device
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.home import notices
from companion.views.widgets import theme
from companion.views.widgets.basics import described, dot, note, text
from companion.views.widgets.buttons import button, grid, tile
from companion.wording.results import points_line, session_summary, when

_PAGE = 20


class History(Screen):
    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._sessions: list[Outline] | None = None
        self._figures: dict[str, PlayerStatistics] | None = None
        self._of_players = False
        self._shown = _PAGE

    async def load(self) -> None:
        """The first page is drawn before the rest is read, which takes a while in a long history."""
        library = self.device.library
        self._sessions = await library.history(glimpse=_PAGE) or None
        self.device.redraw()
        await asyncio.sleep(HEAD_START)
        self._sessions = await library.history()
        self._figures = statistics((one.standings for one in self._sessions), library.register.same_as)

    def _switch(self, of_players: bool) -> None:
        self._of_players, self._shown = of_players, _PAGE

    def _show_more(self) -> None:
        self._shown += 2 * _PAGE

    def render(self) -> ft.Control:
        t, sessions = self.t, self._sessions
        if not sessions:
            waiting = t("Loading…") if sessions is None else t("No sessions yet. They will be kept here.")
            return self.frame(t("History"), [*notices(self), note(waiting)])
        tabs = [
            tile(
                title,
                partial(self._switch, of_players),
                id,
                selected=self._of_players == of_players,
                small=True,
                leading=icon,
            )
            for id, title, icon, of_players in (
                ("sessions-tab", t("Sessions"), ft.Icons.HISTORY, False),
                ("players-tab", t("Players"), ft.Icons.GROUP, True),
            )
        ]
        if self._of_players:
            players = self._players(sessions, self._figures or {})
            total, rows = len(players), [self._player(*player) for player in players[: self._shown]]
        else:
            total, rows = (
                len(sessions),
                [self._session(*one) for one in enumerate(sessions[: self._shown], 1)],
            )
        if self._figures is None:
            rows.append(note(t("Loading…")))
        elif total > self._shown:
            rows.append(button(t("Show more"), self._show_more, "show-more", "quiet"))
        return self.frame(t("History"), [*notices(self), grid(tabs, 2), *rows])

    def _session(self, number: int, outline: Outline) -> ft.Control:
        t, standings = self.t, outline.standings
        names = self.device.library.register.names(standings.seats)
        facts = [when(t, standings.started_at)]
        facts += [] if standings.over else [t("still open")]
        facts += [] if outline.id == outline.origin else [t("a second copy")]
        return tile(
            session_summary(t, standings, names),
            partial(self.device.navigator.go, session_route(outline.id)),
            f"session-{number}",
            " · ".join(facts) + "\n" + points_line(standings, names),
            trailing=ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED),
        )

    def _players(
        self, sessions: list[Outline], figures: dict[str, PlayerStatistics]
    ) -> list[tuple[str, str, PlayerStatistics]]:
        """Each player who has not been deleted, with a name, those with most rounds first."""
        register = self.device.library.register
        names = {register.same_as(seat.player): seat.name for one in sessions for seat in one.standings.seats}
        names |= {id: player.name for id, player in register.players.items()}
        kept = [id for id in figures if id in register.active_players or id not in register.players]
        return [(id, names[id], figures[id]) for id in sorted(kept, key=lambda id: -figures[id].played)]

    def _player(self, id: str, name: str, own: PlayerStatistics) -> ft.Control:
        t = self.t
        figures = (
            (t("Rounds"), own.played),
            (t("Won"), own.won),
            (t("Lost"), own.lost),
            (t("Loss rate"), t("{percent}%", percent=round(100 * own.loss_rate))),
            (t("Sessions lost"), own.sessions_lost),
            (t("Burns"), own.burns),
            (t("Biggest pick-up"), own.biggest_pickup),
        )
        cells: list[ft.Control] = [
            stacked([text(str(value), 20, font=theme.DISPLAY), text(label, 11, theme.MUTED, lines=1)], 0)
            for label, value in figures
        ]
        title = ft.Row(
            [dot(self.device.library.register.colour(id)), text(name, 17, font=theme.STRONG, expand=True)]
        )
        columns = (4, 3) if self.device.text_scale < 1.3 else (2, 2)
        content = stacked([title, grid(cells[:4], columns[0], 4), grid(cells[4:], columns[1], 4)], 6)
        card = ft.Container(
            content,
            bgcolor=theme.PANEL,
            border=ft.Border.all(1, theme.HAIRLINE),
            border_radius=14,
            padding=12,
        )
        return described(
            f"{name}. " + ", ".join(f"{label} {value}" for label, value in figures), card, "figures"
        )
