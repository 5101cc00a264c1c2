"""The lesson, a step at a time. Cards are picked, and then marked."""

from functools import partial

import flet as ft

from companion.referee import Card, Rules
from companion.views.runtime.device import Device
from companion.views.runtime.screen import READING_WIDTH, Screen
from companion.views.screens.crib_drawing import CribDrawing
from companion.views.screens.lesson_drawings import Answer, question_drawing, rank_ladder, stages_drawing
from companion.views.screens.rule_drawings import felt
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, text
from companion.views.widgets.buttons import button
from companion.views.widgets.fitting import broken
from companion.wording.lesson import Question, lesson, stages
from companion.wording.own_rules import STAR

# The bar, the question, the verdict and the button.
_AROUND_THE_CARDS = 300
_MARGINS, _LADDER, _LEADING = 44, 44, 1.45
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
        t, device, step = self.t, self.device, self._steps[self._at]
        scale, roomy = device.text_scale, device.height >= _ROOMY
        row_card, size = (44, 17) if roomy else (32, 14)
        width = min(device.width, READING_WIDTH) - _MARGINS
        lines = len(broken(step.words, theme.BODY, size * scale, width))
        room = (
            device.height
            - (_AROUND_THE_CARDS + (lines * size + len(step.rows) * row_card) * _LEADING) * scale
        )
        drawn: list[ft.Control] = []
        if step.id == "aim":
            drawn.append(stages_drawing(stages(t, self._rules), room / 2.5, scale))
        elif step.id == "turn":
            drawn.append(rank_ladder(t, self._rules, scale))
            room -= _LADDER
        if step.rows or STAR in step.words:
            drawn.append(CribDrawing(t, self._rules, scale, row_card).rows(step.rows, step.words))
        if step.question:
            answer = Answer(self._picked[self._at], self._at in self._marked, self._pick)
            drawn.append(question_drawing(t, self._rules, step.question, answer, (width, room), scale))
        words = named(f"lesson-{step.id}", text(step.words, size))
        body = [words, felt(drawn, 14 if roomy else 6, 8)]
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

    def _verdict(self, question: Question) -> ft.Control:
        """By the button, so that it is in view however long the step is."""
        t, slips = self.t, question.slips(self._picked[self._at])
        lines = [text(t("Not quite.") if slips else t("Right!"), 16, font=theme.DISPLAY)]
        if slips:
            lines.append(text(" ".join(dict.fromkeys(one.why for one in slips)), 13))
        icon = ft.Icon(
            ft.Icons.LIGHTBULB_OUTLINE if slips else ft.Icons.CHECK_CIRCLE, color=theme.ACCENT, size=26
        )
        panel = ft.Container(
            ft.Row([icon, ft.Column([*lines], spacing=0, expand=True)]),
            bgcolor=theme.RAISED,
            border_radius=12,
            padding=ft.Padding.symmetric(horizontal=10, vertical=5),
        )
        return named("ruling", panel, live=True)
