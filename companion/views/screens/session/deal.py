"""Before a round: who deals, how, and who starts."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.session.commands import Enter, StartRound
from companion.app.session.seating import drawing_lots, passing_the_deal
from companion.referee import Out
from companion.referee.table import dealers_left, first_turn
from companion.scores import DealerChoice, Standings
from companion.views.runtime.screen import READING_WIDTH, stacked
from companion.views.screens.session.frame import Pick, SessionPart, pick_grid
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.seating import attendance, who_is_here
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, text
from companion.views.widgets.buttons import button, icon_button, toggle
from companion.views.widgets.felt import portrait
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen
from companion.wording.rules.dealing import how_to_deal, how_to_open

_TWO_COLUMNS, _WIDEST, _BETWEEN = 640, 960, 20
_TOGGLE, _WIDE_ENOUGH, _HIGH_ENOUGH = 138, 360, 600


class DealView(SessionPart):
    def _choose_dealer(self, way: Callable[[Standings], DealerChoice]) -> None:
        self.visit.submit(way(self.game.standings))

    def _scores_only(self) -> None:
        self.visit.entry.begin()
        self.visit.want("scores")

    def _start(self, starter: str) -> None:
        counting = self.visit.register.last.counting
        self.visit.submit(StartRound(self.game.standings.next_dealer, starter, counting))

    def _join_the_round(self, starter: str) -> None:
        """The referee comes in on a round that is under way, and first asks how it stands."""
        standings = self.game.standings
        gone = self.visit.entry.draft.order[: len(standings.playing) - 2]
        self.visit.submit(StartRound(standings.next_dealer, starter, counting=False))
        if gone:
            self.visit.submit(Enter(tuple(Out(standings.playing.index(one)) for one in gone)))
        self.visit.clerk.take("catch_up")

    def step_back(self) -> bool:
        self.visit.want(None)
        return self.visit.has_a_scoreboard

    def render(self) -> ft.Control:
        t, device, standings = self.t, self.device, self.game.standings
        names, playing = self.words.names, standings.playing
        dealer = playing.index(standings.next_dealer)
        ruled = first_turn(standings.rules, len(playing), dealer)
        first = playing[dealers_left(len(playing), dealer) if ruled is None else ruled]
        pass_on, draw = (partial(self._choose_dealer, way) for way in (passing_the_deal, drawing_lots))
        is_low = device.height < _HIGH_ENOUGH
        wide = is_low and device.width >= _TWO_COLUMNS * device.text_scale
        width = (min(device.width, _WIDEST) - 28 - _BETWEEN) / 2 if wide else self.body_width
        dealers = [Key(t("Someone else deals"), pass_on, "pass-deal", "bare", repeats=True)]
        if not standings.rounds:
            dealers.append(Key(t("Pick at random"), draw, "draw-lots", "bare"))
        faces = attendance(self.visit, width)
        if not faces and (who := who_is_here(self.visit)):
            dealers.append(who)
        dealing = [stacked([*self._dealing(width, wide), self._keys(dealers, width)], 0 if is_low else 8)]
        starting: list[ft.Control] = [
            text(t("{name}, on the dealer’s left, starts.", name=names[first]), centre=True)
        ]
        if ruled is None:
            starting = self._asking_who_starts(width, first)
        above: list[ft.Control] = [faces] if faces else []
        if own := device.role.player(self.game):
            above.append(named("you", note(t("You are {name}.", name=names[own]), centre=True)))
        if self.visit.has_a_scoreboard:
            join = partial(self._join_the_round, first)
            starting.append(
                self._keys([Key(t("Already playing? Referee from here"), join, "join-round", "bare")], width)
            )
        actions = [icon_button(ft.Icons.MORE_HORIZ, t("Menu"), partial(self.visit.open, Menu), "menu")]
        if device.role.is_host:
            counting, why = self.visit.register.last.counting, t("The app then knows who is out.")
            switch = partial(device.library.remember, counting=not counting)
            starting.append(toggle(t("Count the cards"), counting, switch, "counting", why))
            middle = toggle(
                t("Phone in the middle"), self.in_the_middle, self.switch_layout, "middle", small=True
            )
            # Beside the title it is in view on the smallest phone, where the body scrolls.
            if device.width >= _WIDE_ENOUGH * device.text_scale:
                actions.insert(0, ft.Container(middle, width=_TOGGLE * device.text_scale))
            else:
                starting.append(middle)
        body = [*above, *dealing, *starting]
        if wide:
            sides: list[ft.Control] = [
                ft.Container(stacked(side), width=width) for side in (dealing, above + starting)
            ]
            body = [ft.Row(sides, spacing=_BETWEEN, vertical_alignment=ft.CrossAxisAlignment.START)]
        start = t("Let {name} start", name=names[first])
        ways = [
            button(t("Scores only"), self._scores_only, "scores-only", expand=2),
            button(start, partial(self._start, first), "next", "main", expand=3),
        ]
        title = t("Round {number}", number=len(standings.rounds) + 1)
        back, widest = device.role.is_host or self.visit.has_a_scoreboard, _WIDEST if wide else READING_WIDTH
        return self.frame(title, body, [ft.Row(ways)], actions, paper=False, back=back, widest=widest)

    def _keys(self, keys: list[Key], width: float) -> ft.Control:
        pen = Pen(self.device.text_scale)
        drawn = [draw_key(pen, key, width / len(keys), theme.TARGET, size=14 * pen.scale) for key in keys]
        return ft.Row(drawn, spacing=0)

    def _dealing(self, width: float, wide: bool) -> list[ft.Control]:
        """Who deals, and how. It is as high whatever the name, so that passing the deal moves no button."""
        t, standings, pen = self.t, self.game.standings, Pen(self.device.text_scale)
        dealer, chosen = standings.next_dealer, standings.chosen_dealer
        # The dealer has the height that the rest of the screen leaves.
        rest = 230 if wide else 540
        height = min(max(self.device.height - rest * pen.scale, 64), 240)
        who = t("{name} deals", name=self.words.names[dealer])
        by_lot = t("Picked at random.") if chosen and chosen.by_lot and chosen.dealer == dealer else ""
        shown = portrait(pen, [self.words.faces[dealer]], who, "", by_lot, width, height)
        how = text(how_to_deal(t, standings.rules, len(standings.playing)), 14, centre=True)
        return [named("dealer", shown, live=True), how]

    def _asking_who_starts(self, width: float, first: str) -> list[ft.Control]:
        t, standings, words = self.t, self.game.standings, self.words
        picks = [
            Pick(
                words.names[one],
                words.faces[one],
                partial(self._start, one),
                f"seat-{seat}",
                suggested=one == first,
            )
            for seat, one in enumerate(standings.playing, 1)
        ]
        question = [heading(t("Who has the lowest card?")), note(how_to_open(t, standings.rules))]
        if standings.rules.starter == "other":
            question = [heading(t("Who starts?"))]
        whole = stacked([*question, pick_grid(Pen(self.device.text_scale), picks, width - 20)], 6)
        padding = ft.Padding.only(left=10, right=10, bottom=10, top=2)
        return [ft.Container(whole, bgcolor=theme.TRAY, border_radius=18, padding=padding)]
