"""That's our rule: a sheet that asks what really happens, and offers the rule."""

from functools import partial

import flet as ft

from companion.app.table.teaching import Ask, RuleOffer, Search, Teaching
from companion.referee import Twist
from companion.referee.twists import MAX_TWISTS
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.wizard.questions import chip, chip_size
from companion.views.screens.wizard.twist_editor import TwistEditor
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, text
from companion.views.widgets.buttons import button, grid, tile

_ROOM_FOR_OFFERS = 440


class OurRule(Screen):
    """Closing it changes nothing. `agreed` is called once a rule has been taken."""

    is_sheet = True

    def __init__(self, device: Device, teaching: Teaching, agreed: Action = lambda: None) -> None:
        super().__init__(device)
        self._teaching, self._agreed = teaching, agreed

    @property
    def is_measured(self) -> bool:
        return (
            isinstance(self._teaching.step, Ask)
            or self.device.height < _ROOM_FOR_OFFERS * self.device.text_scale
        )

    def outdated(self) -> bool:
        return self._teaching.outdated

    def _take(self, offer: RuleOffer) -> None:
        self.close()
        self._teaching.take(offer)
        self._agreed()

    def _take_twist(self, twist: Twist) -> None:
        self.close()
        self._teaching.take_twist(twist)
        self._agreed()

    def _make(self) -> None:
        rules, draft = self._teaching.rules, self._teaching.first_draft()
        self.device.open(TwistEditor(self.device, rules, len(rules.twists), draft, self._take_twist))

    def render(self) -> ft.Control:
        step = self._teaching.step
        return self._asking(step) if isinstance(step, Ask) else self._offering(step)

    def _asking(self, ask: Ask) -> ft.Control:
        body: list[ft.Control] = []
        for caption, answers in ask.groups.items():
            columns = 2 if len(answers) in (2, 4) or self.device.text_scale > 1.3 else 3
            size = chip_size(self.device, [one.words for one in answers], columns, 14)
            chips = [
                chip(one.words, None, partial(self._teaching.go, one.then), one.id, size) for one in answers
            ]
            body += [text(caption, 14, theme.MUTED, theme.STRONG)] * bool(caption) + [grid(chips, columns, 6)]
        return self.frame(ask.title, body)

    def _offering(self, search: Search) -> ft.Control:
        t, teaching = self.t, self._teaching
        body = [
            tile(offer.words, partial(self._take, offer), f"offer-{number}")
            for number, offer in enumerate(teaching.offers, 1)
        ] or [named("no-offers", note(t("The referee can think of no other rule that gives this.")))]
        ways = []
        if teaching.offers or search.about is None:
            label = t("None of these") if teaching.offers else t("Something else")
            ways.append(button(label, teaching.none_of_these, "none-of-these", expand=1))
        if len(teaching.rules.twists) < MAX_TWISTS:
            ways.append(button(t("Make a rule"), self._make, "make-rule", expand=1))
        title = t("Which is your rule?") if self.device.access.owner else t("Which rule do you propose?")
        return self.frame(title, body, [ft.Row(ways)])
