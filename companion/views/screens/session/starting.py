"""A new session: the players, then the house rules."""

from collections.abc import Callable
from functools import partial
from math import ceil

import flet as ft

from companion.app.players import choose_face, seat_for
from companion.app.session.starting import (
    last_names,
    last_table,
    recent_attendance,
    start_session,
    still_at_table,
)
from companion.problems import Problem
from companion.referee import Rules
from companion.referee.rules import MAX_PLAYERS, MIN_PLAYERS
from companion.referee.text.names import check_name
from companion.scores import NamedRules, Standings
from companion.scores.faces import Face
from companion.scores.register import Register, same_name
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.navigator import HOME, session_route
from companion.views.runtime.screen import READING_WIDTH, Screen
from companion.views.screens.dialogs import AskName
from companion.views.screens.players import ChooseFace
from companion.views.widgets import theme
from companion.views.widgets.basics import note, tappable
from companion.views.widgets.boxes import layers
from companion.views.widgets.buttons import button, chip, grid
from companion.views.widgets.felt import LAMP, centred
from companion.views.widgets.roster import PlayerAdder, face_button, name_button, name_size, stand_ins

_DEFAULT_PLAYERS = 3
_WIDEST, _NARROWEST_SEAT = 860, 104
_Chosen = dict[str, dict[str, str | int]]
"""By name, the animal and the colour chosen for a seat. A stand-in who is here is meant to play."""


def rules_for_next_game(device: Device) -> Screen:
    from companion.views.screens.rules.wizard import Wizard

    def agreed(named: NamedRules) -> None:
        t = device.t
        device.library.remember(**dict(named))
        device.navigator.go(HOME)
        device.say(t("The next session starts from these rules."))

    return Wizard(device, device.library.register.last, (), agreed)


class _SeatSheet(AskName):
    """Changes a player's name, and their place among so many `seats`."""

    def __init__(
        self,
        device: Device,
        name: str,
        place: int,
        seats: int,
        put: Callable[[int, str], None],
        move: Callable[[int, int], None],
    ) -> None:
        title = device.t("Player {number}", number=place + 1)
        super().__init__(device, title, name, partial(put, place), ("new-seat", name or place))
        self._place, self._seats, self._move = place, seats, move

    def _move_to(self, place: int) -> None:
        if self._draft.value.strip():
            self._save()
        else:
            self.close()
        self._move(self._place, place)

    def _below(self) -> list[ft.Control]:
        places = [
            chip(str(at + 1), at == self._place, partial(self._move_to, at), f"place-{at + 1}")
            for at in range(self._seats)
        ]
        return [note(self.t("Place in the order of play")), grid(places, min(self._seats, 6), 6)]


class NewGame(Screen):
    """Who is playing. It starts from the last table's final line-up."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        register = device.library.register
        self._id = device.library.stamps.new_id()
        self._stand_ins = stand_ins(self.t, _DEFAULT_PLAYERS)
        self._before: Standings | None = None
        self._offered = last_names(register)
        self._adder = PlayerAdder(self._add)
        self._typed: tuple[str, ...] | None = None
        self._chosen: _Chosen = {}
        self._has_grown = False
        self.form = Form(
            device,
            ("new-game",),
            {
                "players": Attribute(self, "_typed", tuple[str, ...] | None),
                "faces": Attribute(self, "_chosen", _Chosen),
                "name": self._adder.draft,
            },
            over=tuple(self._offered),
            quiet=not register.players,
        )

    async def load(self) -> None:
        if last := await last_table(self.device.library):
            register = self.device.library.register
            self._offered = list(register.names(still_at_table(register, last)).values())[:MAX_PLAYERS]
            self._before = last
            self._adder.evenings = await recent_attendance(self.device.library)

    @property
    def _names(self) -> list[str]:
        return list((self._offered or self._stand_ins) if self._typed is None else self._typed)

    @property
    def _players(self) -> list[str]:
        """Once two people have been named, a stand-in whom nobody has touched is only an empty seat."""
        named = [name for name in self._names if name not in self._stand_ins]
        played_so = sum(name not in self._stand_ins for name in self._offered) >= MIN_PLAYERS
        if len(named) < MIN_PLAYERS or played_so:
            return self._names
        return [name for name in self._names if name in named or name in self._chosen]

    def _keep(self, names: list[str]) -> None:
        self._has_grown = len(names) > len(self._names)
        self._typed = tuple(names)

    def _add(self, name: str) -> None:
        """A real name takes the place of the first stand-in."""
        stand_in = next((place for place, old in enumerate(self._names) if old in self._stand_ins), None)
        if stand_in is None and len(self._names) == MAX_PLAYERS:
            raise Problem("Palace takes at most {most} players.", most=MAX_PLAYERS)
        self._put(len(self._names) if stand_in is None else stand_in, name)

    def _put(self, place: int, name: str) -> None:
        name = check_name(name.strip())
        if any(same_name(name, other) for at, other in enumerate(self._names) if at != place):
            raise Problem("{name} is already at the table.", name=name)
        if place < len(self._names):
            old = self._names[place]
            self._chosen = {name if one == old else one: choice for one, choice in self._chosen.items()}
        if name in self._stand_ins:
            self._chosen = {name: {}} | self._chosen
        self._keep([*self._names[:place], name, *self._names[place + 1 :]])

    def _rename(self, place: int) -> None:
        name = "" if self._names[place] in self._stand_ins else self._names[place]
        self.device.open(_SeatSheet(self.device, name, place, len(self._names), self._put, self._move))

    def _as_seated(self) -> tuple[Register, list[str]]:
        """The register as starting would leave it, and the players' ids. Nobody is remembered before that."""
        register, now, ids = self.device.library.register, self.device.library.stamps.now(), []
        for place, name in enumerate(self._names):
            id = register.find(name)
            if id is None:
                id = f"{self._id}{place}"
                register = register.with_new_player(id, id, now)
                register = register.with_player_changed(id, now, **self._chosen.get(name, {}))
            ids.append(id)
        return register, ids

    def _choose_face(self, name: str, **choice: str | int) -> None:
        if id := self.device.library.register.find(name):
            choose_face(self.device.library, id, group=None, name=name, **choice)
        if not id or name in self._stand_ins:
            self._chosen = self._chosen | {name: self._chosen.get(name, {}) | choice}

    def _change_face(self, place: int) -> None:
        (register, ids), name = self._as_seated(), self._names[place]
        self.device.open(
            ChooseFace(self.device, register, ids[place], ids, name, partial(self._choose_face, name))
        )

    def _move(self, place: int, to: int) -> None:
        names = self._names
        names.insert(to, names.pop(place))
        self._keep(names)

    def _remove(self, name: str) -> None:
        self._keep([other for other in self._names if other != name])

    def _choose_rules(self) -> None:
        from companion.views.screens.rules.wizard import Wizard

        self._adder.add_unfinished()
        Rules().check_players(len(self._players))
        last = self.device.library.register.last
        self.device.open(Wizard(self.device, last, self._players, self._start))

    def _remember_newcomers(self) -> None:
        library = self.device.library
        for name in self._players:
            if library.register.find(name) is None:
                seat_for(library, name)
                self._choose_face(name, **self._chosen.get(name, {}))

    def _start(self, named: NamedRules) -> None:
        if self._id not in self.device.library.games:
            self._remember_newcomers()
            start_session(
                self.device.library,
                self._id,
                self._players,
                named.rules,
                named.title,
                named.rule_set,
                self._before,
            )
            self.form.saved()
        self.device.navigator.go(session_route(self._id))

    def _seat(self, place: int, own: Face, width: float, size: float, lettering: float) -> ft.Control:
        t, scale, name, number = self.t, self.device.text_scale, self._names[place], place + 1
        is_empty = name not in self._players
        rename = partial(self._rename, place)
        # Wide enough to leave a whole target beside the cross.
        head = face_button(
            t, name, number, own, scale, partial(self._change_face, place), size, _NARROWEST_SEAT - 8
        )
        if is_empty:
            outline = ft.Border.all(2, theme.LINE)
            nobody = ft.Icon(ft.Icons.PERSON_ADD_ALT, size=size * 0.4, color=theme.LINE)
            head = tappable(
                nobody,
                rename,
                label=t("Add a player"),
                width=size,
                height=size,
                border=outline,
                border_radius=size,
            )
        ink = theme.MUTED if name in self._stand_ins else theme.INK
        said = name_button(
            t("Empty seat") if is_empty else name, rename, f"player-{number}", width, lettering, scale, ink
        )
        cross = ft.Icon(ft.Icons.CLOSE, size=16, color=theme.MUTED)
        out = tappable(
            ft.Container(cross, bgcolor=theme.TRAY, border_radius=14, padding=5),
            partial(self._remove, name),
            id=f"remove-{number}",
            label=t("Remove {name}", name=name),
            width=theme.TARGET,
            height=theme.TARGET,
            border_radius=theme.TARGET,
            alignment=ft.Alignment(0, -0.6),
        )
        aside = max((width - max(size * 0.8 - 20, theme.TARGET)) / 2 - theme.TARGET, 0)
        parts = [centred([head, said], width=width), ft.Container(out, right=aside, top=0)]
        return ft.Semantics(content=layers(parts), container=True)

    def render(self) -> ft.Control:
        t, device, (register, ids) = self.t, self.device, self._as_seated()
        scale, faces, across = device.text_scale, register.faces(ids), min(device.width, _WIDEST) - 28
        is_wide = across > READING_WIDTH
        room = max(device.height - (134 if is_wide else 190) * scale**0.5, 100)
        # The first row of those who could join stays in view.
        others_could_join = len(device.library.register.active_players) > len(self._offered)
        free = room - 40 * scale - (66 if others_could_join else 0)

        def face_size(columns: int) -> float:
            return min(free / max(ceil(len(ids) / columns), 1) - theme.TARGET, across / columns - 40, 130)

        columns = max(range(1, max(int(across // (_NARROWEST_SEAT * scale**0.5)), 1) + 1), key=face_size)
        width, size = across // columns, max(face_size(columns), theme.TARGET)
        lettering = name_size(self._names, width, scale)
        seats = [self._seat(place, faces[id], width, size, lettering) for place, id in enumerate(ids)]
        table = ft.Row(seats, wrap=True, spacing=0, run_spacing=0, alignment=ft.MainAxisAlignment.CENTER)
        parts = [
            note(t("In order of play. Tap to rename or move."), centre=True),
            ft.Container(table, gradient=LAMP if len(ids) > columns else None),
            self._adder.known(t, device.library.register, self._names, scale),
        ]
        # The field stays in reach beneath the seats, which scroll to whoever has just sat down.
        scroller = ft.Column(
            parts,
            height=room,
            spacing=8,
            scroll=ft.ScrollMode.AUTO,
            auto_scroll=self._has_grown and size > face_size(columns),
            alignment=ft.MainAxisAlignment.CENTER,
            horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
        )
        footer = [self._adder.field(t), button(t("Next: house rules"), self._choose_rules, "next", "main")]
        return self.frame(
            t("Who is playing?"), [scroller], [grid(footer, 2 if is_wide else 1)], paper=False, widest=_WIDEST
        )
