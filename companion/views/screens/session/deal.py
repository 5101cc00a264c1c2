"""Before a round: who deals, how, and who starts."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.commands import ChooseDealer, StartRound
from companion.app.seating import drawing_lots, passing_the_deal
from companion.referee.table import dealers_left, first_turn
from companion.scores import Standings
from companion.scores.replay import frames
from companion.views.runtime.screen import felt_panel
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.picks import Pick, pick_grid
from companion.views.screens.session.result import NameResult
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, text
from companion.views.widgets.buttons import button, icon_button, tile, toggle
from companion.views.widgets.faces import face
from companion.views.widgets.pen import Pen
from companion.wording.dealing import how_to_deal, how_to_open

_FACE = 28
_TOGGLE, _WIDE_ENOUGH = 138, 360


class DealView(SessionPart):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._quitters: list[str] | None = None

    def _left_last_round(self) -> list[str]:
        if self._quitters is None:
            game = self.game
            last = game.standings.rounds[-1] if game.standings.rounds else None
            left = frames(last, game.session.done)[-1].table.left if last and last.deal else ()
            self._quitters = [last.players[seat] for seat in sorted(left)] if last else []
        return [player for player in self._quitters if player in self.game.standings.playing]

    def _set_status(self, player: str, status: str) -> None:
        self.visit.change_seat(player, status=status)
        self.visit.want("deal")

    def _choose_dealer(self, way: Callable[[Standings], ChooseDealer]) -> None:
        """It is said too, as a small phone may have scrolled the dealer out of view."""
        self.visit.submit(way(self.game.standings))
        self.device.say(self.t("{name} deals", name=self.words.names[self.game.standings.next_dealer]))

    def _scores_only(self) -> None:
        self.visit.want("scores")
        # Places are tapped on the scoreboard, as people go out.
        if self.game.standings.scoring.way != "places":
            self.visit.open(NameResult)

    def _start(self, starter: str) -> None:
        counting = self.visit.register.last.counting
        self.visit.submit(StartRound(self.game.standings.next_dealer, starter, counting))

    def step_back(self) -> bool:
        if self.game.standings.rounds:
            self.visit.want(None)
        return bool(self.game.standings.rounds)

    def render(self) -> ft.Control:
        t, device, standings = self.t, self.device, self.game.standings
        names, playing = self.words.names, standings.playing
        dealer = playing.index(standings.next_dealer)
        ruled = first_turn(standings.rules, len(playing), dealer)
        first = playing[dealers_left(len(playing), dealer) if ruled is None else ruled]
        pass_on, draw = (partial(self._choose_dealer, way) for way in (passing_the_deal, drawing_lots))
        dealers = [button(t("Someone else deals"), pass_on, "pass-deal", expand=1, repeats=True)]
        if not standings.rounds:
            dealers.append(button(t("Draw lots"), draw, "draw-lots", expand=1))
        starting = [text(t("{name}, on the dealer’s left, starts.", name=names[first]))]
        body = [
            *(self._absences(names) if device.access.owner else ()),
            self._dealing(names[standings.next_dealer]),
            *(self._asking_who_starts(names) if ruled is None else starting),
            ft.Row(dealers),
        ]
        if self.guest:
            body.insert(0, named("you", note(t("You are {name}.", name=names[self.guest]))))
        actions = [icon_button(ft.Icons.MORE_HORIZ, t("Menu"), partial(self.visit.open, Menu), "menu")]
        if device.access.owner:
            counting, why = (
                self.visit.register.last.counting,
                t("The app then knows who is out."),
            )
            switch = partial(device.library.remember, counting=not counting)
            body.append(toggle(t("Count the cards"), counting, switch, "counting", why))
            # Beside the title it is in view on the smallest phone, where the body scrolls.
            if device.width >= _WIDE_ENOUGH * device.text_scale:
                actions.insert(0, ft.Container(self._middle_toggle(), width=_TOGGLE * device.text_scale))
            else:
                body.append(self._middle_toggle())
        start = t("Let {name} start", name=names[first])
        ways = [
            button(t("Scores only"), self._scores_only, "scores-only", expand=2),
            button(start, partial(self._start, first), "next", "main", expand=3),
        ]
        title = t("Round {number}", number=len(standings.rounds) + 1)
        return self.frame(
            title, body, [ft.Row(ways)], actions, back=device.access.owner or bool(standings.rounds)
        )

    def _middle_toggle(self) -> ft.Control:
        return toggle(
            self.t("Lay it in the middle"), self.in_the_middle, self.switch_layout, "middle", small=True
        )

    def _absences(self, names: dict[str, str]) -> list[ft.Control]:
        """Offers to go on without those who left the last round, and to start with those who sit out."""
        t, standings = self.t, self.game.standings
        resting = [seat.player for seat in standings.seats if seat.status == "sitting_out"]
        leaving = [
            tile(
                t("{name} left the last round", name=names[one]),
                partial(self._set_status, one, "left"),
                f"leave-out-{number}",
                t("Tap to play on without them."),
                leading=ft.Icons.LOGOUT,
            )
            for number, one in enumerate(self._left_last_round(), 1)
        ]
        returning = [
            tile(
                t("{name} is sitting out", name=names[one]),
                partial(self._set_status, one, "playing"),
                f"deal-in-{number}",
                t("Tap to deal them in."),
                leading=ft.Icons.LOGIN,
            )
            for number, one in enumerate([] if standings.rounds else resting, 1)
        ]
        return leaving + returning

    def _dealing(self, dealer: str) -> ft.Control:
        t, standings, pen = self.t, self.game.standings, Pen(self.device.text_scale)
        # One line's height whatever the name, so that passing the deal does not move its own button.
        height, width = 32 * pen.scale, self.body_width - 28 - _FACE - 8
        dealers_face = face(self.words.faces[standings.next_dealer], _FACE, pen.scale)
        who = t("{name} deals", name=dealer)
        words = pen.write(who, 24 * pen.scale, width, theme.GOLD, theme.DISPLAY, height=height, lines=2)
        lines: list[ft.Control] = [
            ft.Row([dealers_face, named("dealer", words, live=True)], spacing=8, height=height),
            text(how_to_deal(t, standings.rules, len(standings.playing)), 13.5, theme.ON_FELT),
        ]
        if (chosen := standings.chosen_dealer) and chosen.by_lot and chosen.dealer == standings.next_dealer:
            lines.insert(1, named("by-lot", text(t("Drawn by lot."), 13.5, theme.GOLD, theme.STRONG)))
        return felt_panel(lines)

    def _asking_who_starts(self, names: dict[str, str]) -> list[ft.Control]:
        t, standings, faces = self.t, self.game.standings, self.words.faces
        picks = [
            Pick(names[player], faces[player], partial(self._start, player), f"seat-{seat}")
            for seat, player in enumerate(standings.playing, 1)
        ]
        question = [heading(t("Who has the lowest card?")), note(how_to_open(t, standings.rules))]
        if standings.rules.starter == "other":
            question = [heading(t("Who starts?"))]
        return [*question, pick_grid(Pen(self.device.text_scale), picks, self.body_width)]
