"""Between rounds: who is here, and who joins, sits out, leaves, changes seats or is renamed."""

from functools import partial
from typing import Any

import flet as ft

from companion.app.players import namesake, rename_player
from companion.app.session.seating import changing_seat, joining, may_have_changed, taking_over
from companion.referee.text.names import check_name
from companion.scores import Seat, Seating
from companion.scores.register import same_name
from companion.views.runtime.form import Form
from companion.views.screens.dialogs import AskName
from companion.views.screens.players import change_face, respell
from companion.views.screens.session.frame import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, tappable, text
from companion.views.widgets.buttons import button, choice, icon_button, stepper, tile
from companion.views.widgets.faces import face
from companion.views.widgets.felt import centred
from companion.views.widgets.keys import Key
from companion.views.widgets.pen import Pen
from companion.views.widgets.roster import PlayerAdder, face_button
from companion.wording.session.results import SEAT_STATES
from companion.wording.session.steps import short_names

_HIGH_ENOUGH = 620


class _BetweenRounds(SessionPart):
    def outdated(self) -> bool:
        return super().outdated() or self.game.standings.in_play is not None or self.game.standings.over


def _seat(visit: Visit, reseat: Seating, player: str) -> None:
    """Seat a player, and ask for their starting points if they are a latecomer."""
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
        self.visit.submit(Seating(seats=tuple(seats)))

    def _done(self) -> None:
        self._adder.add_unfinished()
        if self.device.navigator.stack[-1] is self:
            self.close()

    def _row(self, place: int, seat: Seat) -> ft.Control:
        t, name, number = self.t, self.words.names[seat.player], place + 1
        is_here, new_face = seat.status == "playing", partial(change_face, self.visit, seat.player)
        edit = partial(self.visit.open, _OneSeat, seat.player)
        box = ft.Icons.CHECK_BOX if is_here else ft.Icons.CHECK_BOX_OUTLINE_BLANK
        tick = icon_button(box, *_presence(self.visit, seat), f"here-{number}")
        up = partial(self._move_up, place) if place else None
        parts = [
            face_button(t, name, number, self.words.faces[seat.player], self.device.text_scale, new_face),
            tile(name, edit, f"player-{number}", None if is_here else t(SEAT_STATES[seat.status]), expand=1),
            tick,
            icon_button(ft.Icons.ARROW_UPWARD, t("Move {name} up", name=name), up, f"up-{place + 1}"),
        ]
        return ft.Row(parts, spacing=0)

    def render(self) -> ft.Control:
        t = self.t
        body = [
            note(t("Clockwise round the table. Untick whoever is missing, or tap a player for more.")),
            *(self._row(place, seat) for place, seat in enumerate(self.game.standings.seats)),
            *self._adder.render(t, self.visit.register, self.words.names.values(), self.device.text_scale),
        ]
        return self.frame(t("Players and seats"), body, [button(t("Done"), self._done, "done", "main")])


class _AboutAPlayer(_BetweenRounds):
    is_sheet = True

    def __init__(self, visit: Visit, player: str) -> None:
        super().__init__(visit)
        self._player = player

    def outdated(self) -> bool:
        return super().outdated() or self._player not in self.game.standings.points


class _OneSeat(_AboutAPlayer):
    """One player's starting points, whether they are playing, and their name."""

    def _ask_for_a_name(self) -> None:
        name, about = self.words.names[self._player], ("rename", self._player)
        self.device.open(AskName(self.device, self.t("Rename"), name, self._rename, about))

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
        states = [
            choice(t(words), seat.status == state, partial(change, status=state), state.replace("_", "-"))
            for state, words in SEAT_STATES.items()
        ]
        body = [
            ft.Row([text(t("Starting points"), expand=True), *points]),
            *states,
            tile(t("Rename"), self._ask_for_a_name, "rename", leading=ft.Icons.EDIT),
        ]
        return self.frame(name, body, [button(t("Done"), self.close, "confirm", "main")])


class _WhichPerson(_AboutAPlayer):
    """Asks whether a newly typed name is the same person's."""

    def __init__(self, visit: Visit, player: str, typed: str) -> None:
        super().__init__(visit, player)
        self._name, self._typed = self.words.names[player], typed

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


def who_is_here(visit: Visit) -> Key | None:
    """A way to the seats, for the host of a table that may have changed."""
    if not (visit.device.role.is_host and may_have_changed(visit.game.standings)):
        return None
    return Key(visit.device.t("Anyone missing?"), partial(visit.open, Lineup), "who-is-here", "faint")


def attendance(visit: Visit, width: float) -> ft.Container | None:
    """Last time's faces, each of which sits out with a tap. None where they would crowd the screen."""
    device, words, seats = visit.device, visit.words, visit.game.standings.seats
    t, pen, fits = device.t, Pen(device.text_scale), len(seats) * theme.TARGET <= width
    if visit.game.standings.rounds or not (who_is_here(visit) and fits and device.height >= _HIGH_ENOUGH):
        return None
    across, cells = min(width / len(seats), 76), list[ft.Control]()
    names = short_names([words.names[seat.player] for seat in seats])
    for number, (seat, name) in enumerate(zip(seats, names, strict=True), 1):
        is_here = seat.status == "playing"
        own = face(words.faces[seat.player]._replace(hat=""), 36, pen.scale)
        label, change = _presence(visit, seat)
        drawn = centred([own, pen.write(name, 12, across - 3, theme.CARD, theme.STRONG)], 2)
        looks: dict[str, Any] = {"width": across, "height": 56, "opacity": 1 if is_here else 0.35}
        cells.append(tappable(drawn, change, id=f"here-{number}", label=label, selected=is_here, **looks))
    hint = pen.write(t("Anyone missing? Tap their face."), 13, width, theme.FELT_MUTED)
    strip = centred([hint, ft.Row(cells, spacing=0, tight=True)], 2)
    return ft.Container(strip, width=width, height=84, bgcolor="#33000000", border_radius=18)


def _presence(visit: Visit, seat: Seat) -> tuple[str, Action]:
    """Whether a player is here, in words, and the tap that changes it."""
    t, name = visit.device.t, visit.words.names[seat.player]
    if seat.status == "playing":
        return t("{name} is here", name=name), partial(visit.change_seat, seat.player, status="sitting_out")
    return t("{name} is sitting out", name=name), partial(visit.change_seat, seat.player, status="playing")
