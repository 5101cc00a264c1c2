"""The wizard's side questions: a rank or a number, a way out of a conflict, a pasted set."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.app.rules_draft import Conflict, WayOut
from companion.problems import Problem
from companion.referee import Card, Rules
from companion.referee.cards import RANKS, rank_text
from companion.referee.rules import MAX_POINTS, POWERS, Value
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.wizard.felt import felt
from companion.views.screens.wizard.questions import chip
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, tappable, text
from companion.views.widgets.buttons import button, grid, tile
from companion.views.widgets.field import Draft
from companion.views.widgets.playing_cards import card_face
from companion.wording.cards import POWER_NAMES, a_card, rank_name
from companion.wording.clauses import clause
from companion.wording.shared_rules import Shared, read_shared
from companion.wording.translator import Translator, sentence


class Offer(NamedTuple):
    id: str
    title: str
    action: Action
    detail: str | None = None
    icon: ft.IconData | None = None


class Offers(Screen):
    """A few things to choose from. Closing it chooses none."""

    is_sheet = True

    def __init__(self, device: Device, title: str, detail: str, offers: Sequence[Offer]) -> None:
        super().__init__(device)
        self._title, self._detail, self._offers = title, detail, offers

    def _take(self, offer: Offer) -> object:
        self.close()
        return offer.action()

    def render(self) -> ft.Control:
        tiles = [
            tile(one.title, partial(self._take, one), one.id, one.detail, leading=one.icon)
            for one in self._offers
        ]
        return self.frame(self._title, [named("why", text(self._detail, 15)), *tiles])


def conflict_sheet(
    device: Device, rules: Rules, players: int, conflict: Conflict, resolve: Callable[[WayOut], object]
) -> Screen:
    t = device.t
    labels = {
        "swap": t("Swap the two"),
        "take_over": t("Replace its power"),
        "both_on": t("Turn both on"),
        "both_off": t("Turn both off"),
        "more_decks": t("Use enough decks"),
    }
    offers = []
    for way in conflict.ways_out:
        outcome = " ".join(clause(t, rules.changed(**way.changes), option).text for option in way.changes)
        offers.append(Offer(f"way-{way.kind}", labels[way.kind], partial(resolve, way), outcome))
    offers.append(Offer("cancel", t("Leave it as it was"), lambda: None))
    return Offers(device, t("These don’t go together"), _why(t, rules, players, conflict), offers)


def _why(t: Translator, rules: Rules, players: int, conflict: Conflict) -> str:
    match conflict.kind:
        case "rank_taken":
            card = a_card(t, getattr(rules, conflict.holder))
            taken = sentence(t("{card} already has a power, and a rank can only have one.", card=card))
            return f"{taken} {clause(t, rules, conflict.holder).text}"
        case "snap_needs_four":
            return t("Completing four of a kind out of turn only works if four of a kind burns the pile.")
        case "too_few_cards":
            return t("That leaves too few cards to deal nine each to {count} players.", count=players)


class Picker(Screen):
    """Any rank for a power, or any score to lose at."""

    is_sheet = True

    def __init__(self, device: Device, rules: Rules, option: str, pick: Callable[[Value], object]) -> None:
        super().__init__(device)
        self._rules, self._option, self._pick = rules, option, pick

    def _take(self, value: int) -> object:
        self.close()
        return self._pick(value)

    def render(self) -> ft.Control:
        t = self.t
        if self._option in POWERS:
            ranks = grid([self._rank(rank) for rank in RANKS], 5, 4)
            return self.frame(t("Which rank?"), [felt([ranks], padding=6)])
        scores = [
            chip(str(score), score == self._rules.points_to_lose, partial(self._take, score), f"pick-{score}")
            for score in range(1, MAX_POINTS + 1)
        ]
        return self.frame(t("How many rounds?"), [grid(scores, 5, 6)])

    def _rank(self, rank: int) -> ft.Control:
        t, power = self.t, self._rules.power(rank)
        held, chosen = t(POWER_NAMES[power]) if power else " ", power == self._option
        parts = [card_face(Card(rank), 56, self.device.text_scale), text(held, 11, theme.ON_FELT, lines=1)]
        return tappable(
            ft.Column(parts, spacing=2, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
            partial(self._take, rank),
            id=f"pick-{rank_text(rank)}",
            label=f"{rank_name(t, rank)} {held}".strip(),
            selected=chosen,
            border=ft.Border.all(2, theme.GOLD if chosen else theme.FELT),
            border_radius=9,
            padding=ft.Padding.only(top=4),
        )


class Paste(Screen):
    def __init__(self, device: Device, accept: Callable[[Shared], object]) -> None:
        super().__init__(device)
        self._accept = accept
        self._draft = Draft()
        self._fault: Problem | None = None

    def _read(self) -> object:
        try:
            shared = read_shared(self._draft.value)
        except Problem as fault:
            # It stays in view while the text is put right, which a passing message would not.
            self._fault = fault
            return None
        self.close()
        return self._accept(shared)

    def render(self) -> ft.Control:
        t = self.t
        advice = note(t("Paste the whole message, or only its last line, which starts with “rules:”."))
        fault = self._fault and named(
            "paste-fault", text(t.problem(self._fault), 15, theme.DANGER, theme.STRONG), live=True
        )
        body = [fault or advice, self._draft.field(t("Shared rules"), None, "pasted", lines=6)]
        return self.frame(t("Paste a rule set"), body, [button(t("Save"), self._read, "confirm", "main")])
