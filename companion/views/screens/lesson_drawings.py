"""What the lesson lays on the felt: a player's cards, the order of the ranks, and a question."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import cos, sin
from typing import NamedTuple

import flet as ft

from companion.referee import Card, Rules, read_cards
from companion.referee.cards import RANKS, rank_text
from companion.views.runtime.screen import stacked
from companion.views.screens.rule_drawings import RIGHT, WRONG, card_backs, spoken
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, tappable, text, unspoken
from companion.views.widgets.boxes import layers, moving
from companion.views.widgets.playing_cards import ASPECT, card_face, card_fan, card_row, fan_width
from companion.wording.cards import cards_text, rank_name
from companion.wording.effects import power_of
from companion.wording.lesson import CardStage, LessonChoice, LessonQuestion
from companion.wording.translator import Translator

# The smallest card is still a whole target for a finger.
_SMALLEST, _LARGEST = 58, 120
_LIFT, _FRAME, _GAP = 8, 3, 4
_WIDEST_FAN, _CONFETTI = 136, 28
_CENTRE = ft.MainAxisAlignment.CENTER
_SAMPLES = {"hand": "3 3 4 4 5 5 6 9 J", "face_up": "9 J Q K A"}


class PickedCards(NamedTuple):
    """The cards that are `picked` so far, and what a tap on one does until they are `marked`."""

    picked: Collection[Card]
    marked: bool
    pick: Callable[[Card], None]
    motion: bool


def stages_drawing(stages: Sequence[CardStage], height: float, scale: float, across: bool) -> ft.Control:
    """A player's cards in the order in which they are played, each at most `height` high."""
    most = max(stage.cards for stage in stages)
    height = min(max(height, _SMALLEST), _LARGEST, _WIDEST_FAN / fan_width(1, most))

    def row(stage: CardStage) -> ft.Control:
        sample = _SAMPLES.get(stage.zone)
        cards = (
            card_fan(read_cards(sample), height, scale, stage.cards)
            if sample
            else card_backs(stage.cards, height)
        )
        words = [text(stage.title, 18, theme.GOLD, theme.DISPLAY), text(stage.words, 14)]
        parts = [unspoken(cards), spoken(stacked(words, 0), expand=not across)]
        return ft.Container(
            ft.Column(parts) if across else ft.Row(parts, spacing=16), padding=8, expand=across
        )

    drawn, top = list(map(row, stages)), ft.CrossAxisAlignment.START
    return named("lesson-cards", ft.Row(drawn, vertical_alignment=top) if across else stacked(drawn, 6))


def rank_ladder(t: Translator, rules: Rules, scale: float) -> ft.Control:
    """The ranks from low to high."""
    cards = ft.Row(card_row(tuple(map(Card, RANKS)), 28, scale, rules).controls, spacing=2, alignment=_CENTRE)
    said = t("From low to high: 2 3 4 5 6 7 8 9 10 J Q K A.")
    return described(said, ft.Container(cards, padding=5))


def question_drawing(
    t: Translator,
    rules: Rules,
    question: LessonQuestion,
    answer: PickedCards,
    room: tuple[float, float],
    scale: float,
) -> ft.Control:
    """The pile above the cards to pick, as at a table. Where `room` lacks the height, it lies beside them."""
    across = (room[0] / len(question.choices) - _GAP - 2 * _FRAME - 2) / ASPECT
    height = min(room[1] / 2, across, _LARGEST)
    above = height >= _SMALLEST
    height = height if above else max(min(room[1], across * 0.6), _SMALLEST)
    fan = card_fan(question.pile, height * (0.9 if above else 0.8), scale, len(question.pile), rules)
    pile = described(
        t("The pile is {cards}", cards=cards_text(question.pile)),
        ft.Column(
            [fan, text(t("The pile"), 12 / scale, theme.FELT_MUTED)],
            spacing=0,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        ),
        "lesson-pile",
    )
    choices = [_choice(t, rules, one, answer, height, scale) for one in question.choices]
    hand = ft.Row(choices, spacing=_GAP, alignment=_CENTRE, tight=not above)
    words = spoken(text(question.words, 18 if above else 16, theme.GOLD, theme.DISPLAY, centre=True))
    if above:
        return stacked([pile, words, hand], height / 16)
    line = ft.Container(width=1, height=height, bgcolor=theme.FELT_MUTED, opacity=0.4)
    return stacked([words, ft.Row([pile, line, hand], spacing=8, alignment=_CENTRE)], 2)


def _choice(
    t: Translator, rules: Rules, choice: LessonChoice, answer: PickedCards, height: float, scale: float
) -> ft.Control:
    """A picked card is lifted and framed. Once marked, it is ticked or crossed, and the wrong ones fade."""
    card, picked = choice.card, choice.card in answer.picked
    width = height * ASPECT + 2 * _FRAME + 2
    face = ft.Container(
        card_face(card, height, scale, power_of(rules, card.rank)),
        opacity=0.55 if answer.marked and not choice.right else 1,
    )
    colour = theme.CARD if not answer.marked else RIGHT if choice.right else WRONG
    parts: list[ft.Control] = [
        ft.Container(
            face,
            top=0 if picked else _LIFT,
            left=1,
            border=ft.Border.all(_FRAME, colour if picked else ft.Colors.TRANSPARENT),
            border_radius=height / 10 + _FRAME,
            animate_position=moving(160, ft.AnimationCurve.EASE_OUT_BACK, answer.motion),
        )
    ]
    label = rank_name(t, card.rank)
    if answer.marked:
        if picked:
            parts.append(ft.Container(verdict_mark(choice.right, 16), left=width / 2 - 12, bottom=0))
        elif choice.right:
            missed = text(t("Missed"), 11 / scale, theme.TRAY, theme.STRONG, centre=True)
            parts.append(ft.Container(missed, bgcolor=WRONG, border_radius=9, left=0, right=0, bottom=2))
        label = f"{label}: {t('Yes') if choice.right else t('No')}"
    return tappable(
        layers(parts, width=width, height=height + _LIFT + 14),
        None if answer.marked else partial(answer.pick, card),
        id=f"pick-{rank_text(card.rank)}",
        label=label,
        selected=picked,
        border_radius=9,
    )


def verdict_mark(right: bool, size: float = 22) -> ft.Control:
    icon = ft.Icon(ft.Icons.CHECK if right else ft.Icons.CLOSE, size=size, color=theme.TRAY)
    return ft.Container(icon, bgcolor=RIGHT if right else WRONG, border_radius=size, padding=size / 4)


def winning_hand(rules: Rules, height: float, scale: float) -> ft.Control:
    """Five cards, spread as in a hand."""
    hand = read_cards("2 Q K A 10")
    cards = [
        card_face(one, height, scale, power_of(rules, one.rank), covered=one != hand[-1]) for one in hand
    ]
    for side, card in enumerate(cards, -2):
        card.rotate, card.offset = side * 0.2, ft.Offset(side * 0.4, side**2 * 0.03)
    return unspoken(layers(cards, width=height * 2.4, height=height * 1.2, alignment=ft.Alignment.TOP_CENTER))


def confetti(key: str, thrown: bool, screen: tuple[float, float]) -> ft.Control:
    """For a stack. It waits unseen in the middle until it is `thrown`, and lets taps through."""
    flight = moving(1100 if thrown else 1, ft.AnimationCurve.EASE_OUT_CUBIC, True)
    bits: list[ft.Control] = []
    for number in range(_CONFETTI):
        # The golden angle scatters them evenly.
        angle, reach = number * 2.4, thrown * min(*screen, 560) * (0.2 + 0.45 * number / _CONFETTI)
        bits.append(
            ft.Container(
                bgcolor=theme.PLAYER_COLOURS[number % 7],
                width=14,
                height=8,
                left=screen[0] / 2 + reach * cos(angle),
                top=screen[1] / 2 + reach * sin(angle),
                rotate=angle * thrown,
                scale=int(thrown),
                animate_position=flight,
                animate_rotation=flight,
                animate_scale=flight,
            )
        )
    fading = moving(1300 if thrown else 1, ft.AnimationCurve.EASE_IN_EXPO, True)
    return ft.Container(
        ft.Stack(bits),
        key=key,
        left=0,
        top=0,
        right=0,
        bottom=0,
        opacity=int(not thrown),
        animate_opacity=fading,
        ignore_interactions=True,
    )
