"""What one card does at this table: its powers, their examples and follow-up questions, and own rules."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.rules.draft import RulesDraft
from companion.referee import PRESETS, Rules
from companion.referee.cards import JOKER_RANK
from companion.referee.text.stored_rules import StoredRules
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked
from companion.views.screens.dialogs import Confirm, Offer, chips
from companion.views.screens.rules.own_rules import own_rule_rows
from companion.views.screens.rules.questions import answer_chips, follow_up, live_example
from companion.views.screens.rules.ranks import labelled_card, look_of, rank_strip
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, unspoken
from companion.views.widgets.buttons import button
from companion.views.widgets.felt import LAMP
from companion.views.widgets.playing_cards import EMBLEMS
from companion.wording.cards import a_card
from companion.wording.options import DESCRIPTIONS, follow_ups
from companion.wording.rules.changes import changed_count
from companion.wording.rules.effects import power_of
from companion.wording.rules.sheet import captions
from companion.wording.translator import Translator

_ORDINARY = 5
_AROUND_THE_CARD, _LARGEST = 530, 170


def _label(t: Translator, option: str) -> str:
    return t(DESCRIPTIONS[option].on_a_card or DESCRIPTIONS[option].label)


def _emblem(option: str, lit: bool) -> ft.Icon:
    """The emblem that an ordinary card gets with this power. “Can’t be your last” gives none of its own."""
    power = power_of(PRESETS["classic"].changed(**{option: (_ORDINARY,)}), _ORDINARY)
    emblem = EMBLEMS["barred" if power == "ordinary" else power]
    return ft.Icon(emblem.icon, size=20, color=emblem.colour if lit else theme.MUTED)


class CardPage(Screen):
    """One card's page. The strip beneath it turns to any other card."""

    def __init__(self, device: Device, draft: RulesDraft, rank: int) -> None:
        super().__init__(device)
        self._draft, self._rank = draft, rank

    def _turn_to(self, rank: int) -> None:
        self._rank = rank

    def _done(self) -> None:
        self.close()

    def _toggle(self, option: str) -> None:
        t, draft, rank = self.t, self._draft, self._rank
        before = draft.rules.powers(rank)
        draft.toggle(option, rank)
        if lost := [power for power in before if power not in (option, *draft.rules.powers(rank))]:
            old = t.all_of([t("“{what}”", what=_label(t, power)) for power in lost])
            said = t("A card cannot do both, so “{new}” replaces {old}.", new=_label(t, option), old=old)
            self.device.say(said)

    def _title(self) -> str:
        t = self.t
        return t("What does {card} do?", card=a_card(t, self._rank))

    def render(self) -> ft.Control:
        t, device, draft, rank = self.t, self.device, self._draft, self._rank
        asked = follow_ups(draft.rules, rank)
        if rank == JOKER_RANK:
            kinds, *asked = asked
            body = [
                answer_chips(device, draft, kinds),
                live_example(device, draft, kinds, rank, with_rule=True),
            ]
        else:
            body = self._powers()
        body += [follow_up(device, draft, one, rank) for one in asked]
        body += own_rule_rows(device, draft, rank)
        done = ft.Container(
            button(t("Done"), self._done, "next", "main"),
            width=84 * device.text_scale,
            margin=ft.Margin.only(right=10, top=2, bottom=2),
        )
        hero = self._card(device.height - _AROUND_THE_CARD * device.text_scale)
        beside = [] if hero else self._card(device.width - READING_WIDTH - 10)
        widest = READING_WIDTH
        if beside:
            rest = ft.Container(stacked(body), expand=True)
            body = [ft.Row([*beside, rest], vertical_alignment=ft.CrossAxisAlignment.START)]
            widest += _LARGEST + 10
        page = self.frame(self._title(), body, actions=[done], hero=hero, paper=False, widest=widest)
        return ft.Column(
            [ft.Container(page, expand=True), rank_strip(device, draft.rules, rank, self._turn_to)],
            spacing=0,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        )

    def _card(self, room: float) -> list[ft.Control]:
        """The card as it now is, if there is `room` for it."""
        height = min(room, _LARGEST)
        if height < 80:
            return []
        look = look_of(self.t, self._draft.rules, self._rank)._replace(in_deck=True)
        card = labelled_card(look, height, height, self.device.text_scale)
        return [ft.Container(unspoken(card), alignment=ft.Alignment.CENTER, gradient=LAMP)]

    def _powers(self) -> list[ft.Control]:
        """A chip for each power, and the examples of those that the card has."""
        t, device, draft, rank, rules = self.t, self.device, self._draft, self._rank, self._draft.rules
        offers, icons, examples = [], [], []
        for option, one in DESCRIPTIONS.items():
            if one.takes_ranks:
                toggle, held = partial(self._toggle, option), rules.has(option, rank)
                offers.append(Offer(f"power-{option}", _label(t, option), toggle, chosen=held))
                icons.append(_emblem(option, held))
                if held:
                    examples.append(live_example(device, draft, one, rank, with_rule=True))
        # Each row of four is one kind of power, of which a rank has at most one.
        shown = chips(device, offers, 4 if device.text_scale < 1.3 else 2, 12.5, icons)
        group = ft.Semantics(content=shown, identifier="card-page", label=self._title(), container=True)
        if captions(t, rules, rank):
            return [group, *examples]
        ordinary = note(t("Nothing special so far. Tap all that it does at your table."), centre=True)
        return [group, named("ordinary", ordinary)]


class CardInPlay(CardPage):
    """The same page in mid-round. Done gives the changed rules to `agree`."""

    def __init__(self, device: Device, rules: Rules, rank: int, agree: Callable[[Rules], None]) -> None:
        super().__init__(device, RulesDraft(rules), rank)
        self._agree, self._draft.in_mid_round = agree, True
        self.form = Form(
            device, ("card-in-play",), {"rules": Attribute(self._draft, "answered", StoredRules)}
        )

    def _done(self) -> None:
        self.form.saved()
        self.close()
        if self._draft.change_count:
            self._agree(self._draft.rules)

    def step_back(self) -> bool:
        """The table would otherwise play on, and think that its changes were agreed."""
        return ask_to_drop(self, self.t("Leave without agreeing?"), self._draft.change_count)


def ask_to_drop(screen: Screen, title: str, changes: int, drop: Action | None = None) -> bool:
    """Ask before so many changes are dropped, which by default closes the screen. False if there are none."""

    def leave() -> None:
        screen.form.start_over()
        screen.close()

    t, device = screen.t, screen.device
    if changes:
        device.open(Confirm(device, title, changed_count(t, changes), t("Drop my changes"), drop or leave))
    return bool(changes)
