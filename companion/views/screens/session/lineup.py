"""Between rounds: players join, sit out, leave, change seats and are renamed."""

from functools import partial

import flet as ft

from companion.app.commands import Reseat
from companion.app.players import rename_player, seat_for
from companion.problems import Problem
from companion.referee.rules import MAX_POINTS
from companion.scores.register import same_name
from companion.views.screens.dialogs import AskName
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import dot, named, note, text
from companion.views.widgets.buttons import button, choice, icon_button, tile
from companion.views.widgets.roster import PlayerAdder


class _BetweenRounds(SessionPart):
    def outdated(self) -> bool:
        return super().outdated() or self.game.standings.in_play is not None or self.game.standings.over


class Lineup(_BetweenRounds):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._adder = PlayerAdder(self._join)

    def _join(self, name: str) -> None:
        standings, names = self.game.standings, self.words.names
        seated = next((seat for seat in standings.seats if same_name(names[seat.player], name)), None)
        if seated and seated.status == "playing":
            raise Problem("{name} is already at the table.", name=names[seated.player])
        if seated:
            return self.visit.change_seat(seated.player, status="playing")
        standings.rules.check_players(len(standings.playing) + 1)
        seat = seat_for(self.device.library, name)
        self.visit.submit(Reseat((*standings.seats, seat)))
        return self.device.open(_OneSeat(self.visit, seat.player)) if standings.rounds else None

    def _move_up(self, place: int) -> None:
        seats = list(self.game.standings.seats)
        seats[place - 1], seats[place] = seats[place], seats[place - 1]
        self.visit.submit(Reseat(tuple(seats)))

    def _done(self) -> None:
        self._adder.add_unfinished()
        if self.device.navigator.stack[-1] is self:
            self.close()

    def render(self) -> ft.Control:
        t, names, register = self.t, self.words.names, self.device.library.register
        status = {"playing": None, "sitting_out": t("Sitting out"), "left": t("Has left")}
        rows: list[ft.Control] = []
        for place, seat in enumerate(self.game.standings.seats):
            name, edit = names[seat.player], partial(self.device.open, _OneSeat(self.visit, seat.player))
            player = tile(
                name,
                edit,
                f"player-{place + 1}",
                status[seat.status],
                leading=dot(register.colour(seat.player)),
                expand=1,
            )
            up = icon_button(
                ft.Icons.ARROW_UPWARD,
                t("Move {name} up", name=name),
                partial(self._move_up, place) if place else None,
                f"up-{place + 1}",
            )
            rows.append(ft.Row([player, up], spacing=2))
        body = [
            note(t("Clockwise round the table. Tap a player to change more.")),
            *rows,
            *self._adder.render(t, register, names.values()),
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
        rename_player(self.device.library, self._player, name)

    def render(self) -> ft.Control:
        t, standings = self.t, self.game.standings
        seat = next(seat for seat in standings.seats if seat.player == self._player)
        name, start = self.words.names[self._player], seat.joined_with
        room = standings.points[self._player] + 1 < (standings.rules.points_to_lose or MAX_POINTS)
        change = partial(self.visit.change_seat, self._player)
        stepper = [
            text(t("Starting points"), expand=True),
            icon_button(
                ft.Icons.REMOVE,
                t("Fewer points"),
                partial(change, joined_with=start - 1) if start else None,
                "fewer",
            ),
            named("starting-points", text(str(start), 22, font=theme.DISPLAY)),
            icon_button(
                ft.Icons.ADD,
                t("More points"),
                partial(change, joined_with=start + 1) if room else None,
                "more",
            ),
        ]
        states = {"playing": t("Playing"), "sitting_out": t("Sitting out"), "left": t("Has left")}
        body = [
            ft.Row(stepper),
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
                lambda: self.device.open(AskName(self.device, t("Rename"), name, self._rename)),
                "rename",
                leading=ft.Icons.EDIT,
            ),
        ]
        return self.frame(name, body, [button(t("Done"), self.close, "confirm", "main")])
