"""The lesson, a step at a time. Cards are picked, and then marked."""

from functools import partial

import flet as ft

from companion.referee import Card, Rules
from companion.views.runtime.device import Device
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked
from companion.views.screens.crib_drawing import CribDrawing
from companion.views.screens.lesson_drawings import (
    PickedCards,
    confetti,
    question_drawing,
    rank_ladder,
    stages_drawing,
    verdict_mark,
    winning_hand,
)
from companion.views.screens.rule_drawings import RIGHT, WRONG
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, text
from companion.views.widgets.boxes import moving
from companion.views.widgets.buttons import button, grid
from companion.views.widgets.felt import LAMP, centred
from companion.views.widgets.fitting import broken
from companion.wording.lesson import LessonQuestion, LessonStep, lesson, stages
from companion.wording.own_rules import STAR

# The bar, the question, the verdict and the button.
_AROUND_THE_CARDS = 285
_MARGINS, _LADDER, _LEADING = 28, 44, 1.45
_ROOMY, _BAR, _WIDEST = 640, 96, 860


def _in_the_middle(column: ft.Column, height: float) -> ft.Control:
    """Of that height, unless it needs more."""
    return ft.Row([ft.Container(height=max(height, 0)), ft.Container(column, expand=True)], spacing=0)


class Lesson(Screen):
    """The page after the last step gives the score."""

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
        self._at += 1

    def _start_again(self) -> None:
        self._at, self._picked, self._marked = 0, [set() for _ in self._steps], set()

    def _pick(self, card: Card) -> None:
        self._picked[self._at] ^= {card}

    def _was_right(self) -> dict[int, bool]:
        """For each step whose answer has been marked."""
        asked = {at: step.question for at, step in enumerate(self._steps) if at in self._marked}
        return {at: not question.slips(self._picked[at]) for at, question in asked.items() if question}

    def _has_passed(self) -> bool:
        marks = list(self._was_right().values())
        return not marks or marks.count(True) > marks.count(False)

    def render(self) -> ft.Control:
        device, is_over = self.device, self._at == len(self._steps)
        page = self._score() if is_over else self._step(self._steps[self._at])
        # Each waits from the start, as only what is already there can be set moving.
        size, moments = (device.width, device.height), {"end": is_over and self._has_passed()}
        moments[f"step-{self._at}"] = self._was_right().get(self._at, False)
        bursts = [] if device.preferences.less_motion else [confetti(*one, size) for one in moments.items()]
        return ft.Stack([page, *bursts], alignment=ft.Alignment.TOP_CENTER, expand=True)

    def _score(self) -> ft.Control:
        t, device, marks = self.t, self.device, list(self._was_right().values())
        room, passed = device.height - 140, self._has_passed()
        verdict = t("You are ready to play!") if passed else t("Not quite there yet")
        said = [text(verdict, 28, theme.GOLD, theme.DISPLAY, centre=True)]
        if marks:
            score = t("{right} of {count} right", right=sum(marks), count=len(marks))
            said.append(text(score, 18, font=theme.STRONG, centre=True))
        parts = [
            *([winning_hand(self._rules, min(room * 0.3, 130), device.text_scale)] if room > 260 else []),
            named("lesson-score", centred(said, 2), live=True),
            ft.Row(
                list(map(verdict_mark, marks)), spacing=6, wrap=True, alignment=ft.MainAxisAlignment.CENTER
            ),
        ]
        shown = _in_the_middle(centred(parts, 16), room)
        ways = [button(t("Done"), self.close, "next", "main" if passed else "plain")]
        if not all(marks):
            ways.insert(0, button(t("Try again"), self._start_again, "again", "plain" if passed else "main"))
        body = [ft.Container(shown, gradient=LAMP)]
        return self.frame(
            t("Learn in a minute"), body, [grid(ways, len(ways))], [self._progress()], paper=False
        )

    def _step(self, step: LessonStep) -> ft.Control:
        t, device = self.t, self.device
        scale, roomy = device.text_scale, device.height >= _ROOMY
        row_card, size = (44, 17) if roomy else (32, 14)
        # On a phone that lies on its side, the question stands beside what it takes to answer it.
        is_wide = device.width > max(device.height * 1.5, _ROOMY) and not roomy
        widest = _WIDEST if is_wide else READING_WIDTH
        width = (min(device.width, widest) - _MARGINS) / (1 + is_wide)
        lines = len(broken(step.words, theme.BODY, size * scale, width))
        room = (
            device.height
            - (_AROUND_THE_CARDS + (lines * size + len(step.rows) * row_card) * _LEADING) * scale
        )
        drawn: list[ft.Control] = [named(f"lesson-{step.id}", text(step.words, size, centre=True))]
        if step.id == "aim":
            drawn.append(
                stages_drawing(
                    stages(t, self._rules), device.height / 4.5 if is_wide else room / 2.3, scale, is_wide
                )
            )
        elif step.id == "turn":
            drawn.append(rank_ladder(t, self._rules, scale))
            room -= _LADDER
        if step.rows or STAR in step.words:
            drawn.append(CribDrawing(t, self._rules, scale, row_card).rows(step.rows, step.words))
        if step.question:
            motion = not device.preferences.less_motion
            answer = PickedCards(self._picked[self._at], self._at in self._marked, self._pick, motion)
            room = device.height - 240 * scale if is_wide else room
            asked = question_drawing(t, self._rules, step.question, answer, (width, room), scale)
            drawn.append(ft.Container(asked, gradient=LAMP, key=step.id))
            if is_wide:
                drawn = [grid([stacked(drawn[:-1], 6), drawn[-1]], 2, 0)]
        body = [_in_the_middle(stacked(drawn, 18 if roomy else 6), device.height - (160 if is_wide else 230))]
        footer = self._footer(step.question)
        if is_wide:
            halves: list[ft.Control] = [ft.Container(one, expand=1) for one in footer]
            footer = [ft.Row(halves, vertical_alignment=ft.CrossAxisAlignment.END)]
        return self.frame(step.title, body, footer, [self._progress()], paper=False, widest=widest)

    def _footer(self, question: LessonQuestion | None) -> list[ft.Control]:
        t, at = self.t, self._at
        on = button(t("Next"), self._go_on, "next", "main")
        if question and at not in self._marked:
            on = button(t("Tap every card that you think is right"), None, "next")
            if self._picked[at]:
                on = button(t("Check"), partial(self._marked.add, at), "next", "main")
        verdict = self._verdict(question) if question and at in self._marked else None
        pop = moving(
            600 if verdict else 1, ft.AnimationCurve.ELASTIC_OUT, not self.device.preferences.less_motion
        )
        return [ft.Container(verdict, scale=1 if verdict else 0.6, animate_scale=pop), on]

    def _progress(self) -> ft.Control:
        count = len(self._steps)
        done = self._at + (self._at in self._marked)
        filling = moving(500, ft.AnimationCurve.EASE_OUT_BACK, not self.device.preferences.less_motion)
        filled = ft.Container(
            width=12 + (_BAR - 12) * done / count, height=12, bgcolor=RIGHT, border_radius=6, animate=filling
        )
        track = ft.Container(ft.Row([filled]), width=_BAR, bgcolor=theme.TRAY, border_radius=6, margin=10)
        said = self.t("Step {number} of {count}", number=min(self._at + 1, count), count=count)
        return described(said, track, "lesson-step")

    def _verdict(self, question: LessonQuestion) -> ft.Control:
        """By the button, so that it is in view however long the step is."""
        t, slips = self.t, question.slips(self._picked[self._at])
        if not slips:
            cheer = [verdict_mark(right=True), text(t("Right!"), 32, RIGHT, theme.DISPLAY)]
            return named("ruling", ft.Row(cheer, alignment=ft.MainAxisAlignment.CENTER), live=True)
        why = " ".join(dict.fromkeys(one.why for one in slips))
        lines = stacked([text(t("Not quite."), 16, WRONG, theme.DISPLAY), text(why, 13)], 0)
        padding = ft.Padding.symmetric(horizontal=12, vertical=6)
        return named(
            "ruling", ft.Container(lines, bgcolor=theme.TRAY, border_radius=14, padding=padding), live=True
        )
