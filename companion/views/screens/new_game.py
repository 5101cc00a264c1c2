"""A new session: the players, then the house rules."""

from functools import partial

import flet as ft

from companion.app.players import choose_face, seat_for
from companion.app.sessions import last_table, start_session, still_at_table
from companion.problems import Problem
from companion.referee import Rules
from companion.referee.rules import MAX_PLAYERS
from companion.referee.text.names import check_name
from companion.scores import NamedRules, Standings
from companion.scores.register import Register, same_name
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.navigator import HOME, session_route
from companion.views.runtime.screen import Screen
from companion.views.screens.ask_name import AskName
from companion.views.screens.faces import ChooseFace
from companion.views.widgets.basics import note
from companion.views.widgets.buttons import button, tile
from companion.views.widgets.roster import PlayerAdder, face_button, move_up_button, remove_button

_DEFAULT_PLAYERS = 3
_Chosen = dict[str, dict[str, str | int]]
"""By name, the animal and the colour chosen for someone whom the group does not know yet."""


def rules_for_next_game(device: Device) -> Screen:
    from companion.views.screens.wizard import Wizard

    def agreed(named: NamedRules) -> None:
        t = device.t
        device.library.remember(**dict(named))
        device.navigator.go(HOME)
        device.say(t("The next session starts from these rules."))

    return Wizard(device, device.library.register.last, (), agreed)


class NewGame(Screen):
    """Starts from the last table's final line-up."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        register = device.library.register
        self._id = device.library.stamps.new_id()
        self._stand_ins = [self.t("Player {number}", number=n + 1) for n in range(_DEFAULT_PLAYERS)]
        self._before: Standings | None = None
        last = dict.fromkeys(map(register.same_as, register.last.players))
        self._offered = [
            register.players[one].name
            for one in last
            if one in register.active_players and register.still_comes(one)
        ]
        self._adder = PlayerAdder(self._add)
        self._typed: tuple[str, ...] | None = None
        self._chosen: _Chosen = {}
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

    @property
    def _names(self) -> list[str]:
        return list((self._offered or self._stand_ins) if self._typed is None else self._typed)

    def _keep(self, names: list[str]) -> None:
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
        self._keep([*self._names[:place], name, *self._names[place + 1 :]])

    def _rename(self, place: int) -> None:
        t, name = self.t, self._names[place]
        title = t("Player {number}", number=place + 1)
        shown = "" if name in self._stand_ins else name
        self.device.open(AskName(self.device, title, shown, partial(self._put, place), ("new-seat", name)))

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
        else:
            self._chosen = self._chosen | {name: self._chosen.get(name, {}) | choice}

    def _change_face(self, place: int) -> None:
        (register, ids), name = self._as_seated(), self._names[place]
        self.device.open(
            ChooseFace(self.device, register, ids[place], ids, name, partial(self._choose_face, name))
        )

    def _move_up(self, place: int) -> None:
        names = self._names
        names.insert(place - 1, names.pop(place))
        self._keep(names)

    def _remove(self, name: str) -> None:
        self._keep([other for other in self._names if other != name])

    def _choose_rules(self) -> None:
        from companion.views.screens.wizard import Wizard

        self._adder.add_unfinished()
        Rules().check_players(len(self._names))
        last = self.device.library.register.last
        self.device.open(Wizard(self.device, last, self._names, self._start))

    def _remember_newcomers(self) -> None:
        library = self.device.library
        for name in self._names:
            if library.register.find(name) is None:
                seat_for(library, name)
                self._choose_face(name, **self._chosen.get(name, {}))

    def _start(self, named: NamedRules) -> None:
        if self._id not in self.device.library.games:
            self._remember_newcomers()
            start_session(
                self.device.library,
                self._id,
                self._names,
                named.rules,
                named.title,
                named.rule_set,
                self._before,
            )
            self.form.saved()
        self.device.navigator.go(session_route(self._id))

    def render(self) -> ft.Control:
        t, scale, (register, ids) = self.t, self.device.text_scale, self._as_seated()
        faces = register.faces(ids)
        rows: list[ft.Control] = []
        for place, name in enumerate(self._names):
            number = place + 1
            own = face_button(t, name, number, faces[ids[place]], scale, partial(self._change_face, place))
            player = tile(name, partial(self._rename, place), f"player-{number}", expand=1)
            up, remove = (
                move_up_button(t, name, place, self._move_up),
                remove_button(t, name, number, self._remove),
            )
            rows.append(ft.Row([own, player, up, remove], spacing=0))
        adder = self._adder.render(t, self.device.library.register, self._names, scale)
        body = [note(t("In order of play. Tap a name to change it.")), *rows, *adder]
        return self.frame(
            t("Who is playing?"), body, [button(t("Next: house rules"), self._choose_rules, "next", "main")]
        )
