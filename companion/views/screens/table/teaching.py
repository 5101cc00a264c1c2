"""That's our rule: a sheet that asks what really happens, and offers the rule or the card's page."""

from functools import partial

import flet as ft

from companion.app.table.teaching import RuleOffer, Teaching, TeachingAnswer
from companion.referee import Rules
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import Offer, chips
from companion.views.screens.rules.card_page import CardInPlay
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, text
from companion.views.widgets.buttons import tile


class OurRule(Screen):
    """Closing it changes nothing. `agreed` is called once a rule has been taken."""

    is_sheet = is_measured = True

    def __init__(self, device: Device, teaching: Teaching, agreed: Action = lambda: None) -> None:
        super().__init__(device)
        self._teaching, self._agreed = teaching, agreed

    def outdated(self) -> bool:
        return self._teaching.outdated

    def _take(self, offer: RuleOffer) -> None:
        self.close()
        self._teaching.take(offer)
        self._agreed()

    def _take_rules(self, rules: Rules) -> None:
        self.close()
        if not self._teaching.take_rules(rules):
            self.device.say(self.t("The last play stays as it was. The rule holds from here on."))
        self._agreed()

    def _answer(self, answer: TeachingAnswer) -> None:
        if isinstance(answer.then, int):
            self.device.open(CardInPlay(self.device, self._teaching.rules, answer.then, self._take_rules))
        else:
            self._teaching.go(answer.then)

    def render(self) -> ft.Control:
        t, teaching, question = self.t, self._teaching, self._teaching.question
        body = [
            tile(offer.words, partial(self._take, offer), f"offer-{number}", small=True)
            for number, offer in enumerate(teaching.offers, 1)
        ]
        if not (body or question):
            body.append(named("no-offers", note(t("The referee can think of no rule that gives this."))))
        for caption, answers in teaching.answers.items():
            if caption and answers:
                body.append(text(caption, 14, theme.MUTED, theme.STRONG))
            if answers:
                body.append(self._chips(answers))
        title = t("Which is your rule?") if self.device.role.is_host else t("Which rule do you propose?")
        return self.frame(question.title if question else title, body)

    def _chips(self, answers: list[TeachingAnswer]) -> ft.Control:
        columns = min(len(answers), 2 if len(answers) == 4 or self.device.text_scale > 1.3 else 3)
        offers = [Offer(one.id, one.words, partial(self._answer, one)) for one in answers]
        return chips(self.device, offers, columns, 14)
