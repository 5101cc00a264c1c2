"""A round in play. It hands taps to the clerk, and draws the model of what follows."""

from functools import partial

import flet as ft

from companion.app.game import Refused
from companion.app.table.build import table_model
from companion.app.table.intents import Chip, RankKey, SeatKey
from companion.app.table.interpret import intent_of
from companion.app.table.model import FromAfar, Link, Press, TableModel
from companion.app.table.offers import offers
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.result import NameResult
from companion.views.screens.session.visit import Visit
from companion.views.screens.table.chips import show_all_chips
from companion.views.screens.table.draw import draw_table
from companion.views.widgets.basics import Action


class TableView(SessionPart):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._flipped_at: object = None
        """What the table stood at when its hub was tapped. Any change turns it back."""

    @property
    def lies_flat(self) -> bool:
        return self.in_the_middle

    @property
    def _moment(self) -> object:
        return self.game.session.revision, self.visit.clerk.pending

    @property
    def model(self) -> TableModel:
        clerk = self.visit.clerk
        return table_model(self.words, clerk.pending, clerk.news, clerk.at)

    def render(self) -> ft.Control:
        if not self.in_the_middle:
            return draw_table(self.device, self.model, self.press)
        from companion.views.screens.middle.draw import draw_middle

        flipped, from_afar = self._flipped_at == self._moment, self.visit.from_afar
        return draw_middle(
            self.device, self.model, self.chairs, self._press_flat, flipped=flipped, from_afar=from_afar
        )

    def _press_flat(self, press: Press | FromAfar) -> None:
        if isinstance(press, FromAfar):
            self.visit.from_afar = True
            return self.press(press.press)
        if press == Link("seats"):
            self._flipped_at = None if self._flipped_at == self._moment else self._moment
            return None
        if not (isinstance(press, RankKey | SeatKey) or press == "pickup"):
            self.visit.from_afar = False
        return self.press(press)

    def _show_more(self) -> None:
        model = self.model
        if not self.in_the_middle:
            return show_all_chips(self.device, model.chips, self.press)
        from companion.views.screens.middle.bars import arranged
        from companion.views.screens.middle.draw import glass_of

        hidden = arranged(model, glass_of(self.device)).hidden
        return show_all_chips(self.device, hidden, self.press, self.t("More"))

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
        intent = intent_of(key, self.visit.clerk.pending, self.visit.clerk.at)
        return partial(self.press, intent) if intent else None

    def step_back(self) -> bool:
        half_made = self.visit.clerk.pending.half_made
        if half_made:
            self.press("undo")
        return half_made

    def _teach(self) -> None:
        from companion.app.table.teaching import Teaching
        from companion.views.screens.table.our_rule import OurRule

        clerk = self.visit.clerk
        # Another phone may have played since this key was drawn.
        if Chip("our_rule") in offers(clerk.pending, clerk.at):
            names = [sitter.short_name for sitter in self.words.sitters]
            self.device.open(OurRule(self.device, Teaching(self.t, clerk, names)))

    def _follow(self, link: str) -> None:
        news = self.visit.clerk.news
        match link:
            case "menu":
                self.visit.open(Menu)
            case "more":
                self._show_more()
            case "someone-else":
                self.visit.open(NameResult)
            case "why" if isinstance(news, Refused):
                self.show_rules(news.ruled.ruling.refusal)
            case _:
                self.show_rules()
