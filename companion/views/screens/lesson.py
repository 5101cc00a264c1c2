"""The lesson, a step at a time. Cards are picked, and then marked."""

from functools import partial

import flet as ft

from companion.referee import Card, Rules
from companion.referee.cards import rank_text
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.crib_drawing import CribDrawing
from companion.views.screens.rule_drawings import dealt_cards, example_panel, felt, spoken
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, tappable, text
from companion.views.widgets.buttons import button
from companion.views.widgets.playing_cards import card_face, card_fan
from companion.wording.cards import cards_text, rank_name
from companion.wording.lesson import Choice, Question, lesson

_CARD, _LIFT = 58, 8
_ROOMY = 640


class Lesson(Screen):
    def __init__(self, device: Device, rules: Rules) -> None:
        super().__init__(device)
        self._rules, self._steps = rules, lesson(device.t, rules)
        self._at = 0
        self._picked: list[set[Card]] = [set() for _ in self._steps]
        self._marked: set[int] = set()

    def step_back(self) -> bool:
        if not self._at:
            return False
        self._at -= 1
        return True

    def _go_on(self) -> None:
        if self._at + 1 == len(self._steps):
            return self.close()
        self._at += 1
        return None

    def _pick(self, card: Card) -> None:
        self._picked[self._at] ^= {card}

    def render(self) -> ft.Control:
        t, step, scale = self.t, self._steps[self._at], self.device.text_scale
        roomy = self.device.height >= _ROOMY
        body: list[ft.Control] = [named(f"lesson-{step.id}", text(step.words, 17 if roomy else 14))]
        rows = CribDrawing(t, scale, 44 if roomy else 30).rows(step.rows, step.words)
        taught = [rows] if step.rows else []
        if step.id == "aim":
            body.append(dealt_cards(t, self._rules, scale))
        elif taught or step.question:
            asked = [self._question(step.question)] if step.question else []
            body.append(felt([*taught, *asked], 12 if roomy else 6, 8))
        if step.example:
            body.append(example_panel(t, step.example, scale, "lesson-example"))
        return self.frame(step.title, body, self._footer(step.question), [self._progress()])

    def _footer(self, question: Question | None) -> list[ft.Control]:
        t, at = self.t, self._at
        if question and at not in self._marked:
            if not self._picked[at]:
                return [button(t("Tap every card that you think is right"), None, "next")]
            return [button(t("Check"), partial(self._marked.add, at), "next", "main")]
        on = button(t("Next") if at + 1 < len(self._steps) else t("Done"), self._go_on, "next", "main")
        return [self._verdict(question), on] if question else [on]

    def _progress(self) -> ft.Control:
        count = len(self._steps)
        dots: list[ft.Control] = [
            ft.Container(
                width=16 if place == self._at else 7,
                height=7,
                border_radius=4,
                bgcolor=theme.ACCENT if place <= self._at else theme.HAIRLINE,
            )
            for place in range(count)
        ]
        said = self.t("Step {number} of {count}", number=self._at + 1, count=count)
        return described(said, ft.Container(ft.Row(dots, spacing=4), padding=10), "lesson-step")

    def _question(self, question: Question) -> ft.Control:
        t, scale = self.t, self.device.text_scale
        pile = ft.Column(
            [
                card_fan(question.pile, _CARD * 0.8, scale, 3),
                text(t("The pile"), 12 / scale, theme.FELT_MUTED),
            ],
            spacing=0,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        )
        parts = [
            described(t("The pile is {cards}", cards=cards_text(question.pile)), pile, "lesson-pile"),
            ft.Container(width=1, height=_CARD, bgcolor=theme.FELT_MUTED, opacity=0.4),
            ft.Row([self._choice(one) for one in question.choices], spacing=4, tight=True),
        ]
        words = spoken(text(question.words, 15, theme.GOLD, theme.STRONG, centre=True))
        return stacked([words, ft.Row(parts, spacing=8, alignment=ft.MainAxisAlignment.CENTER)], 2)

    def _choice(self, choice: Choice) -> ft.Control:
        """A picked card is lifted and framed. Once marked, the right ones are ticked and the rest fade."""
        t, card = self.t, choice.card
        picked, marked = card in self._picked[self._at], self._at in self._marked
        face = ft.Container(
            card_face(card, _CARD, self.device.text_scale),
            top=0 if picked else _LIFT,
            left=1,
            border=ft.Border.all(3, theme.GOLD if picked else theme.FELT),
            border_radius=9,
            opacity=0.55 if marked and not choice.right else 1,
        )
        layers: list[ft.Control] = [face]
        label = rank_name(t, card.rank)
        if marked:
            icon = ft.Icon(ft.Icons.CHECK if choice.right else ft.Icons.CLOSE, size=16, color=theme.ON_GOLD)
            fill = theme.GOLD if choice.right else theme.CARD_EDGE
            layers.append(ft.Container(icon, bgcolor=fill, border_radius=11, padding=3, left=14, bottom=0))
            label = f"{label}: {t('Yes') if choice.right else t('No')}"
        return tappable(
            ft.Stack(layers, width=theme.TARGET + 2, height=_CARD + _LIFT + 12),
            None if marked else partial(self._pick, card),
            id=f"pick-{rank_text(card.rank)}",
            label=label,
            selected=picked,
            border_radius=9,
        )

    def _verdict(self, question: Question) -> ft.Control:
        t, slips = self.t, question.slips(self._picked[self._at])
        icon, ink = (
            (ft.Icons.LIGHTBULB_OUTLINE, theme.DANGER) if slips else (ft.Icons.CHECK_CIRCLE, theme.ACCENT)
        )
        why = " ".join(dict.fromkeys(one.why for one in slips))
        words = text(f"{t('Not quite.')} {why}" if slips else t("Right!"), 14, ink, theme.STRONG, expand=True)
        return named("ruling", ft.Row([ft.Icon(icon, color=ink, size=22), words]), live=True)
