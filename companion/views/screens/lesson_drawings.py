"""What the lesson lays on the felt: a player's cards, the order of the ranks, and a question."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.referee import Card, Rules, read_cards
from companion.referee.cards import RANKS, rank_text
from companion.views.runtime.screen import stacked
from companion.views.screens.rule_drawings import card_backs, spoken
from companion.views.widgets import theme
from companion.views.widgets.basics import described, named, tappable, text, unspoken
from companion.views.widgets.playing_cards import ASPECT, card_face, card_fan, card_row, fan_width
from companion.wording.cards import cards_text, rank_name
from companion.wording.effects import power_of
from companion.wording.lesson import Choice, Question, Stage
from companion.wording.translator import Translator

# The smallest card is still a whole target for a finger.
_SMALLEST, _LARGEST = 58, 96
_LIFT, _FRAME, _GAP = 8, 3, 4
_WIDEST_FAN = 116
_CENTRE = ft.MainAxisAlignment.CENTER
_SAMPLES = {"hand": "3 3 4 4 5 5 6 9 J", "face_up": "9 J Q K A"}


class Answer(NamedTuple):
    """The cards that are `picked` so far, and what a tap on one does until they are `marked`."""

    picked: Collection[Card]
    marked: bool
    pick: Callable[[Card], None]


def stages_drawing(stages: Sequence[Stage], height: float, scale: float) -> ft.Control:
    """A player's cards in the order in which they are played, each at most `height` high."""
    most = max(stage.cards for stage in stages)
    height = min(max(height, _SMALLEST), _LARGEST, _WIDEST_FAN / fan_width(1, most))

    def row(stage: Stage) -> ft.Control:
        sample = _SAMPLES.get(stage.zone)
        cards = (
            card_fan(read_cards(sample), height, scale, stage.cards)
            if sample
            else card_backs(stage.cards, height)
        )
        words = [text(stage.title, 16, theme.GOLD, theme.STRONG), text(stage.words, 13, theme.ON_FELT)]
        parts = [unspoken(cards), spoken(stacked(words, 0), expand=True)]
        return ft.Container(ft.Row(parts, spacing=14), bgcolor=theme.SEAT, border_radius=10, padding=10)

    return named("lesson-cards", stacked(list(map(row, stages)), 6))


def rank_ladder(t: Translator, rules: Rules, scale: float) -> ft.Control:
    """The ranks from low to high."""
    cards = ft.Row(card_row(tuple(map(Card, RANKS)), 28, scale, rules).controls, spacing=2, alignment=_CENTRE)
    said = t("From low to high: 2 3 4 5 6 7 8 9 10 J Q K A.")
    return described(said, ft.Container(cards, bgcolor=theme.SEAT, border_radius=10, padding=5))


def question_drawing(
    t: Translator, rules: Rules, question: Question, answer: Answer, room: tuple[float, float], scale: float
) -> ft.Control:
    """The pile above the cards to pick, as at a table. Where `room` lacks the height, it lies beside them."""
    across = (room[0] / len(question.choices) - _GAP - 2 * _FRAME - 2) / ASPECT
    height = min(room[1] / 2, across, _LARGEST)
    above, height = height >= _SMALLEST, max(height, _SMALLEST)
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
    words = spoken(text(question.words, 15, theme.GOLD, theme.STRONG, centre=True))
    if above:
        return stacked([pile, words, hand], height / 16)
    line = ft.Container(width=1, height=height, bgcolor=theme.FELT_MUTED, opacity=0.4)
    return stacked([words, ft.Row([pile, line, hand], spacing=8, alignment=_CENTRE)], 2)


def _choice(
    t: Translator, rules: Rules, choice: Choice, answer: Answer, height: float, scale: float
) -> ft.Control:
    """A picked card is lifted and framed. Once marked, the right ones are ticked and the rest fade."""
    card, picked = choice.card, choice.card in answer.picked
    width = height * ASPECT + 2 * _FRAME + 2
    face = ft.Container(
        card_face(card, height, scale, power_of(rules, card.rank)),
        opacity=0.55 if answer.marked and not choice.right else 1,
    )
    frame = ft.Border.all(_FRAME, theme.GOLD if picked else theme.FELT)
    layers: list[ft.Control] = [
        ft.Container(
            face, top=0 if picked else _LIFT, left=1, border=frame, border_radius=height / 10 + _FRAME
        )
    ]
    label = rank_name(t, card.rank)
    if answer.marked:
        icon = ft.Icon(ft.Icons.CHECK if choice.right else ft.Icons.CLOSE, size=16, color=theme.ON_GOLD)
        fill = theme.GOLD if choice.right else theme.CARD_EDGE
        layers.append(
            ft.Container(icon, bgcolor=fill, border_radius=11, padding=3, left=width / 2 - 11, bottom=0)
        )
        label = f"{label}: {t('Yes') if choice.right else t('No')}"
    return tappable(
        ft.Stack(layers, width=width, height=height + _LIFT + 14),
        None if answer.marked else partial(answer.pick, card),
        id=f"pick-{rank_text(card.rank)}",
        label=label,
        selected=picked,
        border_radius=9,
    )
