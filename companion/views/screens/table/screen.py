"""A round in play. It hands taps to the clerk, and draws the model of what follows."""

from functools import partial

import flet as ft

from companion.app.session.game import Refused
from companion.app.table.build import table_model
from companion.app.table.chairs import side_of
from companion.app.table.chips import offers
from companion.app.table.intents import Chip, RankKey, SeatKey
from companion.app.table.interpret import intent_of
from companion.app.table.model import Button, Link, Press, TableModel
from companion.app.table.pending import CatchingUp
from companion.app.table.story import ending
from companion.views.runtime.in_place_workarounds import InPlace
from companion.views.screens.players import change_face
from companion.views.screens.session.frame import SessionPart
from companion.views.screens.session.menu import Item, Menu
from companion.views.screens.session.result import NameResult
from companion.views.screens.table.draw import Chairs, draw_table, layout_of
from companion.views.screens.table.keys import offer_buttons, shared_out
from companion.views.screens.table.layout import end_of
from companion.views.widgets.basics import Action


class TableView(SessionPart):
    @property
    def _has_ended(self) -> bool:
        clerk = self.visit.clerk
        return clerk.at.table.over and not clerk.pending.half_made

    @property
    def lies_flat(self) -> bool:
        return self.in_the_middle and not self._has_ended

    @property
    def _chairs(self) -> Chairs:
        return self.chairs if self.in_the_middle else None

    @property
    def model(self) -> TableModel:
        clerk = self.visit.clerk
        return table_model(self.words, clerk.pending, clerk.news, clerk.at)

    def render(self) -> ft.Control:
        device = self.device
        if not self._has_ended:
            return draw_table(device, self.model, self._touched, self._chairs)
        from companion.views.screens.table.story import draw_ending

        model, plays = ending(self.words, self.game), self.visit.clerk.at.plays
        drawing = draw_ending(model, device.width, device.height, device.text_scale, plays)
        return InPlace(drawing=drawing, data=self.press, key="round-over")

    def _touched(self, press: Press) -> None:
        if self.lies_flat and self.visit.stage == "table":
            self.device.side = self._side_that_tapped(press)
        self.press(press)

    def _side_that_tapped(self, press: Press) -> int:
        """A card is tapped by its player, and a key at the other end by someone who sits there."""
        side, pending, at = self.device.side, self.visit.clerk.pending, self.visit.clerk.at
        if pending.find(CatchingUp):
            return side
        if press in ("catch_up", Link("menu")) and not self.model.banner.wants_an_answer:
            return 2 - end_of(side)
        seat = None
        if isinstance(press, SeatKey) and at.table.turn is not None and not at.open_gift():
            seat = press.seat
        elif not pending.half_made and (isinstance(press, RankKey) or press in ("pickup", "joker", "chance")):
            seat = at.up
        return side if seat is None else side_of(self.chairs[seat])

    def press(self, press: Press) -> None:
        # A tap can arrive just after another phone has ended the round.
        if self.visit.stage != "table":
            return
        if isinstance(press, Link):
            self._follow(press.to)
        elif press == Chip("our_rule"):
            self._teach()
        elif command := self.visit.clerk.read(press):
            self.visit.submit(command)

    def shortcut(self, key: str) -> Action | None:
        if key == "M":
            return partial(self.press, Link("menu"))
        intent = intent_of(key, self.visit.clerk.pending, self.visit.clerk.at)
        return partial(self.press, intent) if intent else None

    def step_back(self) -> bool:
        clerk = self.visit.clerk
        if clerk.pending.half_made:
            self.press("undo")
        elif clerk.pending.refused:
            clerk.forget()
        else:
            return False
        return True

    def _teach(self) -> None:
        from companion.app.table.teaching import Teaching
        from companion.views.screens.table.teaching import OurRule

        clerk = self.visit.clerk
        # Another phone may have played since this key was drawn.
        if Chip("our_rule") in offers(clerk.pending, clerk.at):
            names = [sitter.short_name for sitter in self.words.sitters]
            self.device.open(OurRule(self.device, Teaching(self.t, clerk, names)))

    def _follow(self, link: str) -> None:
        t, news, model = self.t, self.visit.clerk.news, self.model
        shown, rest = shared_out(model, layout_of(self.device, model, self._chairs))
        round, seat = self.game.standings.in_play, self.visit.clerk.pending.chosen_seat
        match link:
            case "menu":
                asides = () if model.more in shown else rest
                first = [
                    Item(one.id, one.spoken or one.words[0], None, partial(self.press, one.press))
                    for one in asides
                    if one.press
                ]
                self.visit.open(Menu, first)
            case "more":
                offer_buttons(self.device, t("What happened?"), rest, self.press)
            case "not-right":
                other = Button("someone-else", (t("Someone else lost"),), Link("someone-else"), "answer")
                undo, *ways = model.bottom
                offer_buttons(self.device, t("Not right?"), (undo, other, *model.chips, *ways), self.press)
            case "story" if round:
                from companion.views.screens.table.story import StoryPage

                self.visit.open(StoryPage, round)
            case "face" if round and seat is not None:
                self.press("undo")
                change_face(self.visit, round.players[seat])
            case "someone-else":
                self.visit.open(NameResult)
            case "why" if isinstance(news, Refused):
                self.show_rules(news.ruled.ruling.refusal)
            case _:
                self.show_rules()
