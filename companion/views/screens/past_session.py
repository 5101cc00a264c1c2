"""Entering an evening that was played without the app: its date, its players and their points."""

from datetime import date, timedelta
from functools import partial

import flet as ft

from companion.app.game import Game
from companion.app.sessions import enter_past_session, last_table, read_day, still_at_table, typed_about
from companion.problems import Problem
from companion.referee.rules import MAX_PLAYERS, MAX_POINTS
from companion.scores import About
from companion.scores.register import same_name
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import READING_WIDTH, Screen
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note
from companion.views.widgets.buttons import button, choice, stepper
from companion.views.widgets.field import Draft
from companion.views.widgets.pen import Pen
from companion.views.widgets.roster import PlayerAdder, remove_button

_BESIDE_THE_NAME = 3 * theme.TARGET + 36 + 44


class PastSession(Screen):
    """It starts from yesterday and the last table's players, or from the evening that it is `correcting`."""

    def __init__(self, device: Device, correcting: Game | None = None) -> None:
        super().__init__(device)
        self._correcting = correcting
        self._adder = PlayerAdder(self._add)
        self._points: dict[str, int] = {}
        self._loser: str | None = None
        self._customs = About()
        self._saved = False
        yesterday = date.fromtimestamp(device.library.stamps.now()) - timedelta(days=1)
        self._day, self._name, self._note = Draft(yesterday.isoformat()), Draft(), Draft()
        if correcting:
            old = correcting.standings
            names = device.library.register.names(old.seats)
            self._points = {names[player]: points for player, points in old.points.items()}
            self._loser, self._customs = old.loser and names[old.loser], old.about
            self._day = Draft(date.fromtimestamp(old.started_at).isoformat())
            self._name, self._note = Draft(old.about.name or ""), Draft(old.about.note)

    async def load(self) -> None:
        register = self.device.library.register
        if (last := await last_table(self.device.library)) and not self._points:
            self._points = dict.fromkeys(register.names(still_at_table(register, last)).values(), 0)
            self._customs = About(loser_title=last.about.loser_title)

    @property
    def _most(self) -> list[str]:
        return [name for name, points in self._points.items() if points == max(self._points.values())]

    def _add(self, name: str) -> None:
        if any(same_name(name, other) for other in self._points):
            raise Problem("{name} is already at the table.", name=name)
        if len(self._points) == MAX_PLAYERS:
            raise Problem("Palace takes at most {most} players.", most=MAX_PLAYERS)
        self._points[name] = 0

    def _count(self, name: str, more: int) -> None:
        if name in self._points:
            self._points[name] = min(max(self._points[name] + more, 0), MAX_POINTS)

    def _pick_loser(self, name: str) -> None:
        self._loser = None if self._loser == name else name

    def _save(self) -> None:
        if self._saved:
            return
        self._adder.add_unfinished()
        library = self.device.library
        about = typed_about(self._customs, name=self._name.value, note=self._note.value)
        loser = self._loser if self._loser in self._most else None
        game = enter_past_session(
            library, read_day(self._day.value), list(self._points.items()), about, loser
        )
        self._saved = True
        if self._correcting:
            library.delete(self._correcting.session.id)
        self.device.navigator.go(session_route(game.session.id))

    def render(self) -> ft.Control:
        t = self.t
        body = [
            note(t("For an evening that was played without the app. It counts in the season.")),
            self._day.field(t("Date (year-month-day)"), None, "date"),
            heading(t("Rounds lost")),
            *(self._row(number, name) for number, name in enumerate(self._points, 1)),
            *self._adder.render(t, self.device.library.register, self._points),
        ]
        if len(self._most) > 1:
            body.append(heading(t("Who lost the session?")))
            body += [
                choice(name, name == self._loser, partial(self._pick_loser, name), f"loser-{number}")
                for number, name in enumerate(self._points, 1)
                if name in self._most
            ]
        body += [
            heading(t("Name and note")),
            self._name.field(t("Name of the session"), None, "session-name"),
            self._note.field(t("Note"), None, "session-note", lines=3),
        ]
        return self.frame(t("A past evening"), body, [button(t("Save"), self._save, "confirm", "main")])

    def _row(self, number: int, name: str) -> ft.Control:
        t, pen, points = self.t, Pen(self.device.text_scale), self._points[name]
        room = min(self.device.width, READING_WIDTH) - _BESIDE_THE_NAME
        fewer, more = partial(self._count, name, -1), partial(self._count, name, 1)
        figure = pen.write(str(points), 24, 36, font=theme.DISPLAY, centre=True)
        parts = [
            ft.Container(pen.write(name, 16 * pen.scale, room, font=theme.STRONG, lines=3), expand=True),
            *stepper(
                named(f"points-{number}", ft.Container(figure, width=36)),
                (t("Fewer points for {name}", name=name), fewer if points else None),
                (t("More points for {name}", name=name), more),
                f"-{number}",
            ),
            remove_button(t, name, number, lambda gone: self._points.pop(gone, 0)),
        ]
        return ft.Container(
            ft.Row(parts, spacing=0), bgcolor=theme.PANEL, border_radius=14, padding=ft.Padding.only(left=12)
        )
