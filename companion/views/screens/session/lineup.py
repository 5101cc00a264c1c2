"""Between rounds: players join, sit out, leave, change seats and are renamed."""

from functools import partial

import flet as ft

from companion.app.commands import Reseat
from companion.app.players import namesake, rename_player
from companion.app.seating import changing_seat, joining, taking_over
from companion.referee.text.names import check_name
from companion.scores.register import same_name
from companion.views.runtime.form import Form
from companion.views.screens.ask_name import AskName
from companion.views.screens.faces import change_face
from companion.views.screens.merging import respell
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import named, note, text
from companion.views.widgets.buttons import button, choice, stepper, tile
from companion.views.widgets.roster import PlayerAdder, face_button, move_up_button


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
