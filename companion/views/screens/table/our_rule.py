"""That's our rule: a sheet that asks what really happens, and offers the rule or the card's page."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.app.table.teaching import Answer, RuleOffer, Teaching
from companion.referee import Rules
from companion.referee.cards import rank_text
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.wizard.card_page import CardInPlay
from companion.views.screens.wizard.questions import chip, chip_size
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, text
from companion.views.widgets.buttons import grid, tile
from companion.wording.cards import a_card
from companion.wording.translator import sentence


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

    def _open_card(self, rank: int) -> None:
        self.device.open(CardInPlay(self.device, self._teaching.rules, rank, self._take_rules))

    def render(self) -> ft.Control:
        t, teaching, question = self.t, self._teaching, self._teaching.question
        cards = [
            (
                f"about-{rank_text(rank)}",
                sentence(t("{card}…", card=a_card(t, rank))),
                partial(self._open_card, rank),
            )
            for rank in teaching.cards
        ]
        if question:
            body = [
                part
                for caption, some in question.groups.items()
                for part in self._chips(caption, self._ways(some))
            ]
            return self.frame(question.title, [*body, *self._chips(t("Or say all that a card does"), cards)])
        body = [
            tile(offer.words, partial(self._take, offer), f"offer-{number}", small=True)
            for number, offer in enumerate(teaching.offers, 1)
        ] or [named("no-offers", note(t("The referee can think of no rule that gives this.")))]
        body += self._chips(t("Or say all that a card does"), cards)
        body += self._chips("", self._ways(teaching.other_moves))
        title = t("Which is your rule?") if self.device.access.owner else t("Which rule do you propose?")
        return self.frame(title, body)

    def _ways(self, answers: list[Answer]) -> list[tuple[str, str, Action]]:
        return [(one.id, one.words, partial(self._teaching.go, one.then)) for one in answers]

    def _chips(self, caption: str, ways: Sequence[tuple[str, str, Action]]) -> list[ft.Control]:
        if not ways:
            return []
        columns = min(len(ways), 2 if len(ways) == 4 or self.device.text_scale > 1.3 else 3)
        size = chip_size(self.device, [words for _, words, _ in ways], columns, 14)
        chips = grid([chip(words, None, action, id, size) for id, words, action in ways], columns, 6)
        return [text(caption, 14, theme.MUTED, theme.STRONG), chips] if caption else [chips]
