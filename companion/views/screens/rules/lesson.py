"""The lesson, a step at a time. Cards are picked, and then marked."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.referee import Card, Rules, read_cards
from companion.referee.cards import RANKS, rank_text
from companion.views.runtime.device import Device
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked
from companion.views.screens.rules.drawings import RIGHT, WRONG, CribDrawing, card_backs
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, panel, spoken, tappable, text, unspoken
from companion.views.widgets.boxes import Box, layers, moving, placed
from companion.views.widgets.buttons import button, button_row, grid
from companion.views.widgets.felt import LAMP, centred, confetti
from companion.views.widgets.pen import broken
from companion.views.widgets.playing_cards import ASPECT, card_face, card_fan, card_row, fan_width, spread
from companion.wording.cards import cards_text, rank_name
from companion.wording.rules.effects import power_of
from companion.wording.rules.lesson import CardStage, LessonChoice, LessonQuestion, LessonStep, lesson, stages
from companion.wording.rules.own_rules import STAR
from companion.wording.translator import Translator

# The smallest card is still a whole target for a finger.
_SMALLEST, _LARGEST = 58, 120
_LIFT, _FRAME, _GAP = 8, 3, 4
_WIDEST_FAN = 136
# The bar, the question, the verdict and the button.
_AROUND_THE_CARDS = 285
_MARGINS, _LADDER, _LEADING = 28, 44, 1.45
_ROOMY, _BAR, _WIDEST = 640, 96, 860
_CENTRE = ft.MainAxisAlignment.CENTER
_SAMPLES = {"hand": "3 3 4 4 5 5 6 9 J", "face_up": "9 J Q K A"}


class Lesson(Screen):
    """A page for each step, and then one with the score."""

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
        """Whether the answer was right, for each step that has been marked."""
        asked = {at: step.question for at, step in enumerate(self._steps) if at in self._marked}
        return {at: not question.slips(self._picked[at]) for at, question in asked.items() if question}

    def _has_passed(self) -> bool:
        marks = list(self._was_right().values())
        return not marks or marks.count(True) > marks.count(False)

    def render(self) -> ft.Control:
        device, is_over = self.device, self._at == len(self._steps)
        page = self._score() if is_over else self._step(self._steps[self._at])
        # Each waits from the start, as only what is already there can be set moving.
        size, moments = Box(0, 0, device.width, device.height), {"end": is_over and self._has_passed()}
        moments[f"step-{self._at}"] = self._was_right().get(self._at, False)
        bursts = [] if device.preferences.less_motion else [_burst(*one, size) for one in moments.items()]
        return ft.Stack([page, *bursts], alignment=ft.Alignment.TOP_CENTER, expand=True)

    def _score(self) -> ft.Control:
        t, device, marks = self.t, self.device, list(self._was_right().values())
        room, passed = device.height - 140, self._has_passed()
        verdict = t("You are ready to play!") if passed else t("Not quite there yet")
        said = [text(verdict, 28, theme.GOLD, theme.DISPLAY, centre=True)]
        if marks:
            score = t("{right} of {count} right", right=sum(marks), count=len(marks))
            said.append(text(score, 18, font=theme.STRONG, centre=True))
        ticks = ft.Row(list(map(_verdict_mark, marks)), spacing=6, wrap=True, alignment=_CENTRE)
        parts = [named("lesson-score", centred(said, 2), live=True), ticks]
        if room > 260:
            parts.insert(0, _winning_hand(self._rules, min(room * 0.3, 130), device.text_scale))
        shown = _in_the_middle(centred(parts, 16), room)
        done = button(t("Done"), self.close, "next", "main" if passed else "plain")
        again = button(t("Try again"), self._start_again, "again", "plain" if passed else "main")
        body, ways = [ft.Container(shown, gradient=LAMP)], button_row(None if all(marks) else again, done)
        return self.frame(t("Learn in a minute"), body, [ways], [self._progress()], paper=False)

    def _step(self, step: LessonStep) -> ft.Control:
        t, device = self.t, self.device
        scale, roomy = device.text_scale, device.height >= _ROOMY
        row_card, size = (44, 17) if roomy else (32, 14)
        # On a phone that lies on its side, the question stands beside what it takes to answer it.
        is_wide = device.width > max(device.height * 1.5, _ROOMY) and not roomy
        widest = _WIDEST if is_wide else READING_WIDTH
        width = (min(device.width, widest) - _MARGINS) / (2 if is_wide else 1)
        lines = len(broken(step.words, theme.BODY, size * scale, width))
        above = (lines * size + len(step.rows) * row_card) * _LEADING
        room = device.height - (_AROUND_THE_CARDS + above) * scale
        drawn: list[ft.Control] = [named(f"lesson-{step.id}", text(step.words, size, centre=True))]
        if step.id == "aim":
            height = device.height / 4.5 if is_wide else room / 2.3
            drawn.append(_stages_drawing(stages(t, self._rules), height, scale, is_wide))
        elif step.id == "turn":
            drawn.append(_rank_ladder(t, self._rules, scale))
            room -= _LADDER
        if step.rows or STAR in step.words:
            drawn.append(CribDrawing(t, self._rules, scale, row_card).rows(step.rows, step.words))
        if step.question:
            room = device.height - 240 * scale if is_wide else room
            asked = self._question(step.question, width, room)
            drawn.append(ft.Container(asked, gradient=LAMP, key=step.id))
            if is_wide:
                drawn = [grid([stacked(drawn[:-1], 6), drawn[-1]], 2, 0)]
        body = [_in_the_middle(stacked(drawn, 18 if roomy else 6), device.height - (160 if is_wide else 230))]
        footer = self._footer(step.question)
        if is_wide:
            halves: list[ft.Control] = [ft.Container(one, expand=1) for one in footer]
            footer = [ft.Row(halves, vertical_alignment=ft.CrossAxisAlignment.END)]
        return self.frame(step.title, body, footer, [self._progress()], paper=False, widest=widest)

    def _question(self, question: LessonQuestion, width: float, room: float) -> ft.Control:
        """The pile above the cards to pick. With too little `room`, it lies beside them."""
        t, rules, scale = self.t, self._rules, self.device.text_scale
        across = (width / len(question.choices) - _GAP - 2 * _FRAME - 2) / ASPECT
        height = min(room / 2, across, _LARGEST)
        above = height >= _SMALLEST
        height = height if above else max(min(room, across * 0.6), _SMALLEST)
        fan = card_fan(question.pile, height * (0.9 if above else 0.8), scale, len(question.pile), rules)
        labelled = centred([fan, text(t("The pile"), 12 / scale, theme.FELT_MUTED)])
        pile = described(t("The pile is {cards}", cards=cards_text(question.pile)), labelled, "lesson-pile")
        choices = [self._choice(one, height) for one in question.choices]
        hand = ft.Row(choices, spacing=_GAP, alignment=_CENTRE, tight=not above)
        words = spoken(text(question.words, 18 if above else 16, theme.GOLD, theme.DISPLAY, centre=True))
        if above:
            return stacked([pile, words, hand], height / 16)
        line = ft.Container(width=1, height=height, bgcolor=theme.FELT_MUTED, opacity=0.4)
        return stacked([words, ft.Row([pile, line, hand], spacing=8, alignment=_CENTRE)], 2)

    def _choice(self, choice: LessonChoice, height: float) -> ft.Control:
        """A picked card is lifted and framed. Once marked, it is ticked or crossed."""
        t, card, scale = self.t, choice.card, self.device.text_scale
        picked, marked = card in self._picked[self._at], self._at in self._marked
        width = height * ASPECT + 2 * _FRAME + 2
        face = card_face(card, height, scale, power_of(self._rules, card.rank))
        face.opacity = 0.55 if marked and not choice.right else 1
        colour = theme.CARD
        if marked:
            colour = RIGHT if choice.right else WRONG
        framed = ft.Container(
            face,
            top=0 if picked else _LIFT,
            left=1,
            border=ft.Border.all(_FRAME, colour if picked else ft.Colors.TRANSPARENT),
            border_radius=height / 10 + _FRAME,
            animate_position=self._moving(160, ft.AnimationCurve.EASE_OUT_BACK),
        )
        parts, label = [framed], rank_name(t, card.rank)
        if marked:
            if picked:
                parts.append(ft.Container(_verdict_mark(choice.right, 16), left=width / 2 - 12, bottom=0))
            elif choice.right:
                missed = text(t("Missed"), 11 / scale, theme.TRAY, theme.STRONG, centre=True)
                parts.append(ft.Container(missed, bgcolor=WRONG, border_radius=9, left=0, right=0, bottom=2))
            label = f"{label}: {t('Yes') if choice.right else t('No')}"
        return tappable(
            layers(parts, width=width, height=height + _LIFT + 14),
            None if marked else partial(self._pick, card),
            id=f"pick-{rank_text(card.rank)}",
            label=label,
            selected=picked,
            border_radius=9,
        )

    def _moving(self, milliseconds: int, curve: ft.AnimationCurve) -> ft.Animation | None:
        return moving(milliseconds, curve, not self.device.preferences.less_motion)

    def _footer(self, question: LessonQuestion | None) -> list[ft.Control]:
        t, at = self.t, self._at
        on = button(t("Next"), self._go_on, "next", "main")
        if question and at not in self._marked:
            on = button(t("Tap every card that you think is right"), None, "next")
            if self._picked[at]:
                on = button(t("Check"), partial(self._marked.add, at), "next", "main")
        verdict = self._verdict(question) if question and at in self._marked else None
        pop = self._moving(600 if verdict else 1, ft.AnimationCurve.ELASTIC_OUT)
        return [ft.Container(verdict, scale=1 if verdict else 0.6, animate_scale=pop), on]

    def _progress(self) -> ft.Control:
        count = len(self._steps)
        done = self._at + 1 if self._at in self._marked else self._at
        width, filling = 12 + (_BAR - 12) * done / count, self._moving(500, ft.AnimationCurve.EASE_OUT_BACK)
        filled = ft.Container(width=width, height=12, bgcolor=RIGHT, border_radius=6, animate=filling)
        track = ft.Container(ft.Row([filled]), width=_BAR, bgcolor=theme.TRAY, border_radius=6, margin=10)
        said = self.t("Step {number} of {count}", number=min(self._at + 1, count), count=count)
        return described(said, track, "lesson-step")

    def _verdict(self, question: LessonQuestion) -> ft.Control:
        """Whether the answer was right, and why not. It stands by the button, so that it is in view."""
        t, slips = self.t, question.slips(self._picked[self._at])
        if not slips:
            cheer = [_verdict_mark(right=True), text(t("Right!"), 32, RIGHT, theme.DISPLAY)]
            return named("ruling", ft.Row(cheer, alignment=_CENTRE), live=True)
        why = " ".join(dict.fromkeys(one.why for one in slips))
        lines = stacked([text(t("Not quite."), 16, WRONG, theme.DISPLAY), text(why, 13)], 0)
        padding = ft.Padding.symmetric(horizontal=12, vertical=6)
        return named("ruling", panel(lines, theme.TRAY, padding), live=True)


def _in_the_middle(column: ft.Column, height: float) -> ft.Control:
    """A column in the middle of that height, or of more if it needs it."""
    return ft.Row([ft.Container(height=max(height, 0)), ft.Container(column, expand=True)], spacing=0)


def _stages_drawing(stages: Sequence[CardStage], height: float, scale: float, across: bool) -> ft.Control:
    """A player's cards in the order in which they are played, each at most `height` high."""
    most = max(stage.cards for stage in stages)
    height = min(max(height, _SMALLEST), _LARGEST, _WIDEST_FAN / fan_width(1, most))

    def row(stage: CardStage) -> ft.Control:
        if sample := _SAMPLES.get(stage.zone):
            cards = card_fan(read_cards(sample), height, scale, stage.cards)
        else:
            cards = card_backs(stage.cards, height)
        words = [text(stage.title, 18, theme.GOLD, theme.DISPLAY), text(stage.words, 14)]
        parts = [unspoken(cards), spoken(stacked(words, 0), expand=not across)]
        content = ft.Column(parts) if across else ft.Row(parts, spacing=16)
        return ft.Container(content, padding=8, expand=across)

    drawn, top = list(map(row, stages)), ft.CrossAxisAlignment.START
    return named("lesson-cards", ft.Row(drawn, vertical_alignment=top) if across else stacked(drawn, 6))


def _rank_ladder(t: Translator, rules: Rules, scale: float) -> ft.Control:
    """The ranks from low to high."""
    cards = ft.Row(card_row(tuple(map(Card, RANKS)), 28, scale, rules).controls, spacing=2, alignment=_CENTRE)
    said = t("From low to high: 2 3 4 5 6 7 8 9 10 J Q K A.")
    return described(said, ft.Container(cards, padding=5))


def _verdict_mark(right: bool, size: float = 22) -> ft.Control:
    icon = ft.Icon(ft.Icons.CHECK if right else ft.Icons.CLOSE, size=size, color=theme.TRAY)
    return ft.Container(icon, bgcolor=RIGHT if right else WRONG, border_radius=size, padding=size / 4)


def _winning_hand(rules: Rules, height: float, scale: float) -> ft.Control:
    """Five cards, spread as in a hand."""
    hand = read_cards("2 Q K A 10")
    cards = [
        card_face(one, height, scale, power_of(rules, one.rank), covered=one != hand[-1]) for one in hand
    ]
    return unspoken(spread(cards, height, 0.2))


def _burst(key: str, thrown: bool, screen: Box) -> ft.Control:
    """Confetti over the page. It waits unseen until it is `thrown`, then fades, and lets taps through."""
    pieces = ft.Stack(confetti(screen.centre, screen, 1.2, thrown), opacity=1 if thrown else 0)
    fading = moving(1300 if thrown else 1, ft.AnimationCurve.EASE_IN_EXPO, True)
    opacity = 0 if thrown else 1
    return placed(pieces, screen, key=key, opacity=opacity, animate_opacity=fading, ignore_interactions=True)
