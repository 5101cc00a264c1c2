"""Entering a session that was played without the app: its date, its players and their points."""

from datetime import date, timedelta
from functools import partial

import flet as ft

from companion.app.dates import read_date
from companion.app.library.history import read_history
from companion.app.session.game import Game
from companion.app.session.past_sessions import PastResult, correct_past_session, enter_past_session
from companion.app.session.starting import last_table, still_at_table, typed_about
from companion.problems import Problem, excerpt
from companion.referee.rules import MAX_PLAYERS, MAX_POINTS
from companion.scores import About
from companion.scores.faces import Face
from companion.scores.register import Register, same_name
from companion.scores.scoring import Way, leaders
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked
from companion.views.screens.dialogs import Offer, chips
from companion.views.screens.session.frame import Pick, form_column, form_frame, pick_grid
from companion.views.widgets import theme
from companion.views.widgets.basics import heading
from companion.views.widgets.buttons import button, button_row, choice, icon_button, stepper
from companion.views.widgets.faces import face
from companion.views.widgets.felt import portrait
from companion.views.widgets.field import Draft
from companion.views.widgets.pen import Pen
from companion.views.widgets.roster import PlayerAdder
from companion.wording.calendar import day_of
from companion.wording.session.results import WAY_NAMES

_RECENT = 12
_POINTS, _FACE = 44, 32
_BESIDE_THE_NAME = 3 * theme.TARGET + _POINTS + _FACE + 18


class PastSession(Screen):
    """The form. It starts from yesterday and the last table, or from the session that it is `correcting`."""

    def __init__(self, device: Device, correcting: Game | None = None) -> None:
        super().__init__(device)
        self._correcting = correcting
        self._adder = PlayerAdder(self._add)
        self._points: dict[str, Draft] = {}
        self._offered: dict[str, str] = {}
        self._decider: str | None = None
        self._undecided = self._saving = False
        self._customs = About()
        self._usual_way: Way = "losses"
        self._chosen_way: Way | None = None
        yesterday = date.fromtimestamp(device.library.stamps.now()) - timedelta(days=1)
        self._day, self._name, self._note = Draft(yesterday.isoformat()), Draft(), Draft()
        if correcting:
            old = correcting.standings
            names = self._register.names(old.seats)
            self._offered = {names[player]: str(points or "") for player, points in old.points.items()}
            self._decider, self._undecided = old.decider and names[old.decider], not old.decider
            self._customs, self._usual_way, self._day = old.about, old.scoring.way, Draft(old.when)
            self._name, self._note = Draft(old.about.name or ""), Draft(old.about.note)
        self._typed_points = None
        self.form = Form(
            device,
            ("past-session", correcting.session.id if correcting else ""),
            {
                "day": self._day,
                "points": Attribute(self, "_typed_points", tuple[tuple[str, str], ...] | None),
                "way": Attribute(self, "_chosen_way", Way | None),
                "player": self._adder.draft,
                "decider": Attribute(self, "_decider", str | None),
                "undecided": Attribute(self, "_undecided", bool),
                "name": self._name,
                "note": self._note,
            },
            over=(self._offered, self._usual_way),
            new=not correcting,
        )

    @property
    def _register(self) -> Register:
        library = self.device.library
        return library.register_of(self._correcting.session) if self._correcting else library.register

    @property
    def _way(self) -> Way:
        return self._chosen_way or self._usual_way

    @property
    def _typed_points(self) -> tuple[tuple[str, str], ...] | None:
        """The points by name, as the draft keeps them. None while they are as offered."""
        typed = tuple((name, draft.value) for name, draft in self._points.items())
        return None if typed == tuple(self._offered.items()) else typed

    @_typed_points.setter
    def _typed_points(self, typed: tuple[tuple[str, str], ...] | None) -> None:
        rows = self._offered.items() if typed is None else typed
        self._points = {name: self._points.get(name) or self._figure() for name, _ in rows}
        for name, points in rows:
            self._points[name].reset(points)

    async def load(self) -> None:
        library = self.device.library
        history = await read_history(library, glimpse=_RECENT)
        last = await last_table(library) or next((one.standings for one in history), None)
        if last and not self._correcting:
            names = library.register.names(still_at_table(library.register, last)[:MAX_PLAYERS])
            typed, self._offered = self._typed_points, dict.fromkeys(names.values(), "")
            if typed is None:
                self._typed_points = None
            self._customs, self._usual_way = last.about.customs, last.scoring.way

    def _figure(self) -> Draft:
        """A field for points. Typing in it redraws the form, as it may make or break a tie."""
        return Draft(changed=lambda typed: self.device.redraw())

    def _number(self, name: str) -> int | None:
        typed = self._points[name].value.strip() or "0"
        return int(typed) if typed.isdecimal() and len(typed) < 10 else None

    @property
    def _most(self) -> list[str]:
        return leaders({name: self._number(name) or 0 for name in self._points})

    def _add(self, name: str) -> None:
        if any(same_name(name, other) for other in self._points):
            raise Problem("{name} is already at the table.", name=name)
        if len(self._points) == MAX_PLAYERS:
            raise Problem("Palace takes at most {most} players.", most=MAX_PLAYERS)
        self._points[name] = self._figure()

    def _count(self, name: str, more: int) -> None:
        if name in self._points:
            points = min(max((self._number(name) or 0) + more, 0), MAX_POINTS)
            self._points[name].reset(str(points or ""))

    def _choose_way(self, way: Way) -> None:
        self._chosen_way = None if way == self._usual_way else way

    def _settle(self, decider: str | None) -> None:
        self._decider, self._undecided = decider, decider is None

    def _result(self) -> PastResult:
        self._adder.add_unfinished()
        points, old = dict[str, int](), self._correcting.standings.when if self._correcting else None
        for name, draft in self._points.items():
            if (number := self._number(name)) is None:
                raise Problem("“{text}” is not a number of points.", text=excerpt(draft.value))
            points[name] = number
        when = old if old is not None and self._day.value == old else read_date(self._day.value)
        about = typed_about(self._customs, name=self._name.value, note=self._note.value)
        return PastResult(when, points, about, self._decider, self._undecided, self._way)

    async def _save(self, *, another: bool = False) -> None:
        if self._saving:
            return None
        t, library, result = self.t, self.device.library, self._result()
        self._saving = True
        try:
            if self._correcting:
                game = await correct_past_session(library, self._correcting, result)
            else:
                game = await enter_past_session(library, result)
        finally:
            self._saving = False
        if not another:
            self._saving = True
            self.form.saved()
            return self.device.navigator.go(session_route(game.session.id))
        for draft in (*self._points.values(), self._name, self._note):
            draft.reset()
        self._decider, self._undecided = None, False
        self._offered = dict.fromkeys(self._points, "")
        self.form.saved()
        return self.device.say(t("Saved for {date}.", date=day_of(t, result.when)))

    def render(self) -> ft.Control:
        t, scale, faces = self.t, self.device.text_scale, self._faces()
        question = t("Who won the session?") if self._way == "wins" else t("Who lost the session?")
        first = [self._day.field(t("Date"), None, "date"), self._ways()]
        body = [
            *(self._row(number, name, faces[name]) for number, name in enumerate(self._points, 1)),
            *self._adder.render(t, self._register, self._points, scale),
        ]
        tie: list[ft.Control] = []
        if len(most := self._most) > 1:
            picks = [
                Pick(name, faces[name], partial(self._settle, name), f"loser-{number}", name == self._decider)
                for number, name in enumerate(self._points, 1)
                if name in most
            ]
            undecided = choice(t("It was a tie"), self._undecided, partial(self._settle, None), "tie")
            tie = [heading(question), pick_grid(Pen(scale), picks, self._width), undecided]
        body += [
            stacked(tie),
            heading(t("Name and note")),
            self._name.field(t("Name of the session"), None, "session-name"),
            self._note.field(t("Note"), None, "session-note", lines=3),
        ]
        another = button(t("Save and add another"), partial(self._save, another=True), "save-another")
        ways = button_row(
            None if self._correcting else another, button(t("Save"), self._save, "confirm", "main")
        )
        return form_frame(self, t("A past session"), self._outcome(faces), first, body, ways)

    @property
    def _width(self) -> float:
        return form_column(self.device) or min(self.device.width, READING_WIDTH) - 28

    def _ways(self) -> ft.Control:
        ways = [
            Offer(f"by-{way}", self.t(word), partial(self._choose_way, way), chosen=way == self._way)
            for way, word in WAY_NAMES.items()
        ]
        return chips(self.device, ways, len(ways))

    def _faces(self) -> dict[str, Face]:
        """By name. Someone who is new has a temporary id until the session is saved."""
        ids = {name: self._register.find(name) or str(place) for place, name in enumerate(self._points)}
        faces = self._register.faces(ids.values())
        return {name: faces[id] for name, id in ids.items()}

    def _outcome(self, faces: dict[str, Face]) -> ft.Control:
        """What the points come to. It is always as high, so that no stepper moves under a finger."""
        t, most, pen = self.t, self._most, Pen(self.device.text_scale)
        name = most[0] if len(most) == 1 and self._number(most[0]) else self._decider
        aside = t("For a session that was played without the app. It counts in the season.")
        if self._way == "places":
            aside = t("Enter points, not places. The season counts only who lost the session.")
        box = self._width - 16, 76 * pen.scale
        if name is None or name not in most:
            return portrait(pen, [], t("A tie") if self._undecided else t("How did it go?"), "", aside, *box)
        if self._way == "wins":
            return portrait(pen, [faces[name]], name, t("won the session"), "", *box)
        hatted = faces[name]._replace(hat=self._customs.worn_hat)
        return portrait(
            pen, [hatted], name, t("lost the session"), aside if self._way == "places" else "", *box
        )

    def _row(self, number: int, name: str, own: Face) -> ft.Control:
        t, pen = self.t, Pen(self.device.text_scale)
        room = self._width - _BESIDE_THE_NAME
        fewer, more = partial(self._count, name, -1), partial(self._count, name, 1)
        figure = self._points[name].number(t("Points for {name}", name=name), f"points-{number}")
        remove = partial(self._points.pop, name, None)
        parts = [
            ft.Container(face(own, _FACE, pen.scale), width=_FACE + 8, alignment=ft.Alignment.CENTER_LEFT),
            ft.Container(pen.write(name, 16 * pen.scale, room, font=theme.STRONG, lines=3), expand=True),
            *stepper(
                ft.Container(figure, width=_POINTS),
                (t("Fewer points for {name}", name=name), fewer if self._number(name) else None),
                (t("More points for {name}", name=name), more),
                f"-{number}",
            ),
            icon_button(ft.Icons.CLOSE, t("Remove {name}", name=name), remove, f"remove-{number}"),
        ]
        return ft.Container(
            ft.Row(parts, spacing=0), bgcolor=theme.PANEL, border_radius=14, padding=ft.Padding.only(left=8)
        )
