"""Between rounds: who is here, and who joins, sits out, leaves, changes seats or is renamed."""

from functools import partial
from math import ceil

import flet as ft

from companion.app.players import namesake, rename_player
from companion.app.session.commands import Reseat
from companion.app.session.seating import changing_seat, joining, taking_over
from companion.referee.text.names import check_name
from companion.scores.register import same_name
from companion.views.runtime.form import Form
from companion.views.screens.dialogs import AskName
from companion.views.screens.players import change_face, respell
from companion.views.screens.session.frame import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, tappable, text
from companion.views.widgets.boxes import Box, layers, placed
from companion.views.widgets.buttons import button, choice, stepper, tile
from companion.views.widgets.faces import face
from companion.views.widgets.felt import centred
from companion.views.widgets.keys import Key
from companion.views.widgets.pen import Pen
from companion.views.widgets.roster import PlayerAdder, face_button, move_up_button
from companion.wording.session.steps import short_names


class _BetweenRounds(SessionPart):
    def outdated(self) -> bool:
        return super().outdated() or self.game.standings.in_play is not None or self.game.standings.over


def _seat(visit: Visit, reseat: Reseat, player: str) -> None:
    """A latecomer's starting points are asked for."""
    before = visit.game.standings
    visit.submit(reseat)
    if before.rounds and player not in before.points:
        visit.device.open(_OneSeat(visit, player))


class Lineup(_BetweenRounds):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._adder = PlayerAdder(self._join)
        self.keep("lineup", {"name": self._adder.draft})

    def _join(self, name: str) -> None:
        _seat(self.visit, *joining(self.device.library, self.game.standings, name))

    def _move_up(self, place: int) -> None:
        seats = list(self.game.standings.seats)
        seats[place - 1], seats[place] = seats[place], seats[place - 1]
        self.visit.submit(Reseat(tuple(seats)))

    def _done(self) -> None:
        self._adder.add_unfinished()
        if self.device.navigator.stack[-1] is self:
            self.close()

    def render(self) -> ft.Control:
        t, names, register = self.t, self.words.names, self.visit.register
        faces, scale = self.words.faces, self.device.text_scale
        status = {"playing": None, "sitting_out": t("Sitting out"), "left": t("Has left")}
        rows: list[ft.Control] = []
        for place, seat in enumerate(self.game.standings.seats):
            name, edit = names[seat.player], partial(self.device.open, _OneSeat(self.visit, seat.player))
            change = partial(change_face, self.visit, seat.player)
            own = face_button(t, name, place + 1, faces[seat.player], scale, change)
            player = tile(name, edit, f"player-{place + 1}", status[seat.status], expand=1)
            rows.append(ft.Row([own, player, move_up_button(t, name, place, self._move_up)], spacing=0))
        body = [
            note(t("Clockwise round the table. Tap a player for more.")),
            *rows,
            *self._adder.render(t, register, names.values(), scale),
        ]
        return self.frame(t("Players and seats"), body, [button(t("Done"), self._done, "done", "main")])


class _OneSeat(_BetweenRounds):
    is_sheet = True

    def __init__(self, visit: Visit, player: str) -> None:
        super().__init__(visit)
        self._player = player

    def outdated(self) -> bool:
        return super().outdated() or self._player not in self.game.standings.points

    def _rename(self, name: str) -> None:
        """Unless only case or spacing differs, the new name may be someone else's."""
        old, typed = self.words.names[self._player], check_name(name.strip())
        self.close()
        if same_name(old, typed):
            rename_player(self.device.library, self._player, typed)
        else:
            self.visit.open(_WhichPerson, self._player, typed)

    def render(self) -> ft.Control:
        t, standings = self.t, self.game.standings
        seat = next(seat for seat in standings.seats if seat.player == self._player)
        name, start = self.words.names[self._player], seat.joined_with
        room = self.game.can(changing_seat(standings, self._player, joined_with=start + 1))
        change = partial(self.visit.change_seat, self._player)
        points = stepper(
            named("starting-points", text(str(start), 22, font=theme.DISPLAY)),
            (t("Fewer points"), partial(change, joined_with=start - 1) if start else None),
            (t("More points"), partial(change, joined_with=start + 1) if room else None),
        )
        about = ("rename", self._player)
        states = {"playing": t("Playing"), "sitting_out": t("Sitting out"), "left": t("Has left")}
        body = [
            ft.Row([text(t("Starting points"), expand=True), *points]),
            *(
                choice(
                    label,
                    seat.status == state,
                    partial(change, status=state),
                    state.replace("_", "-"),
                )
                for state, label in states.items()
            ),
            tile(
                t("Rename"),
                lambda: self.device.open(AskName(self.device, t("Rename"), name, self._rename, about)),
                "rename",
                leading=ft.Icons.EDIT,
            ),
        ]
        return self.frame(name, body, [button(t("Done"), self.close, "confirm", "main")])


class _WhichPerson(_BetweenRounds):
    is_sheet = True

    def __init__(self, visit: Visit, player: str, typed: str) -> None:
        super().__init__(visit)
        self._player, self._name, self._typed = player, self.words.names[player], typed

    def outdated(self) -> bool:
        return super().outdated() or self._player not in self.game.standings.points

    def _another_person(self) -> None:
        reseat, player = taking_over(self.device.library, self.game.standings, self._player, self._typed)
        Form(self.device, ("rename", self._player), {}).forget()
        self.close()
        _seat(self.visit, reseat, player)

    def render(self) -> ft.Control:
        t, names = self.t, {"old": self._name, "new": self._typed}
        spelling = partial(respell, self.device, self._player, self._name, self._typed, self)
        if namesake(self.device.library, self._player, self._typed):
            same = t("Merge them"), t("They are one person. All of {old}’s rounds become {new}’s.", **names)
        else:
            same = t("A new spelling"), t("{old} is called {new} in every session, past ones too.", **names)
        another = t("{new} takes the seat from now on. {old} leaves, and keeps the rounds so far.", **names)
        body = [
            tile(same[0], spelling, "spelling", same[1], leading=ft.Icons.SPELLCHECK),
            tile(
                t("Another person"),
                self._another_person,
                "another-person",
                another,
                leading=ft.Icons.PERSON_ADD,
            ),
        ]
        return self.frame(t("Is {new} the same person as {old}?", **names), body)


_FACE, _CELL, _HINT, _WIDEST, _PADDING = 34, 54, 22, 76, 4


def asks_who_is_here(visit: Visit) -> bool:
    standings = visit.game.standings
    return bool(standings.opening.rematch_of) and not standings.rounds and visit.device.role.is_host


class WhoIsHere(SessionPart):
    is_sheet = True

    def outdated(self) -> bool:
        return super().outdated() or not asks_who_is_here(self.visit)

    def render(self) -> ft.Control:
        faces = ft.Container(
            attendance(self.visit, self.body_width, 1.2), bgcolor=theme.CLOTH, border_radius=18
        )
        return self.frame(self.t("Players"), [faces], [button(self.t("Done"), self.close, "done", "main")])


def attendance_key(visit: Visit) -> Key:
    """In place of the faces, on a screen that has no room for them."""
    return Key(visit.device.t("Anyone missing?"), partial(visit.open, WhoIsHere), "who-is-here", "glass")


def attendance(visit: Visit, width: float, zoom: float = 1) -> ft.Container:
    """The table's faces, each of which sits out or comes back with a tap. The container has its height."""
    t, pen, words = visit.device.t, Pen(visit.device.text_scale), visit.words
    seats, room, size = visit.game.standings.seats, width - 2 * _PADDING, _FACE * zoom
    rows = ceil((len(seats) + 1) / max(room // theme.TARGET, 1))
    columns = ceil((len(seats) + 1) / rows)
    across, down = min(room / columns, _WIDEST * zoom), _CELL * zoom

    def cell(
        mark: ft.Control, name: str, action: Action, id: str, label: str, here: bool | None
    ) -> ft.Control:
        under = pen.write(
            name, 12 * zoom, across - 3, theme.FELT_MUTED if here is False else theme.CARD, theme.STRONG
        )
        drawn = centred([mark, under], 2)
        return tappable(
            drawn, action, id=id, label=label, selected=here, width=across, height=down, border_radius=12
        )

    cells, names = [], [words.names[seat.player] for seat in seats]
    for number, (seat, name, short) in enumerate(zip(seats, names, short_names(names), strict=True), 1):
        here = seat.status == "playing"
        sign = ft.Icon(
            ft.Icons.CHECK if here else ft.Icons.CLOSE,
            color=theme.CARD_INK if here else theme.CARD,
            size=size * 0.34,
        )
        badge = Box(size * 0.68, size * 0.58, size * 0.44, size * 0.44)
        own = face(words.faces[seat.player]._replace(hat=""), size, pen.scale)
        mark = layers(
            [
                ft.Container(own, opacity=1 if here else 0.25),
                placed(sign, badge, bgcolor="#7BE0A4" if here else "#56665E", border_radius=size),
            ]
        )
        change = partial(visit.change_seat, seat.player, status="sitting_out" if here else "playing")
        label = t("{name} is here", name=name) if here else t("{name} is sitting out", name=name)
        cells.append(cell(mark, short, change, f"here-{number}", label, here))
    plus = ft.Container(
        ft.Icon(ft.Icons.ADD, color=theme.CARD, size=size * 0.6),
        width=size,
        height=size,
        bgcolor="#29FFFFFF",
        border_radius=size,
    )
    cells.append(cell(plus, t("Add"), partial(visit.open, Lineup), "add-someone", t("Add a player"), None))
    hint = pen.write(t("Anyone missing? Tap their face."), 13 * zoom, room, theme.FELT_MUTED)
    lines: list[ft.Control] = [
        ft.Container(hint, height=_HINT * zoom, alignment=ft.Alignment.CENTER),
        *(ft.Row(cells[at : at + columns], spacing=0, tight=True) for at in range(0, len(cells), columns)),
    ]
    height = _HINT * zoom + rows * down + 2 * _PADDING
    return ft.Container(centred(lines), width=width, height=height, bgcolor="#33000000", border_radius=18)
