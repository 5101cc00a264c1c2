"""What one card does at this table: its powers, their examples and follow-up questions, and own rules."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.rules import RulesDraft
from companion.referee import PRESETS, Rules
from companion.referee.cards import JOKER_RANK
from companion.referee.text.stored_rules import StoredRules
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked
from companion.views.screens.dialogs import Confirm
from companion.views.screens.rules.own_rules import own_rule_rows
from companion.views.screens.rules.questions import answer_chips, chip_size, follow_up, live_example
from companion.views.screens.rules.ranks import labelled_card, rank_strip
from companion.views.widgets import theme
from companion.views.widgets.basics import named, note, unspoken
from companion.views.widgets.buttons import button, chip, grid
from companion.views.widgets.felt import LAMP
from companion.views.widgets.playing_cards import EMBLEMS
from companion.wording.cards import a_card
from companion.wording.options import DESCRIPTIONS, follow_ups
from companion.wording.options.description import OptionText
from companion.wording.rules.effects import power_of
from companion.wording.rules.sheet import captions
from companion.wording.translator import Translator

_ORDINARY = 5
_AROUND_THE_CARD, _LARGEST = 530, 170


def _label(t: Translator, power: OptionText) -> str:
    return t(power.on_a_card or power.label)


def _emblem(option: str, lit: bool) -> ft.Icon:
    """The one that an ordinary card gets with this power. Being barred as a last card brings none."""
    power = power_of(PRESETS["classic"].changed(**{option: (_ORDINARY,)}), _ORDINARY)
    emblem = EMBLEMS["barred" if power == "ordinary" else power]
    return ft.Icon(emblem.icon, size=20, color=emblem.colour if lit else theme.MUTED)


class CardPage(Screen):
    """The strip beneath it turns to any other card."""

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
            old = [t("“{what}”", what=_label(t, DESCRIPTIONS[power])) for power in lost]
            new = _label(t, DESCRIPTIONS[option])
            self.device.say(
                t("A card cannot do both, so “{new}” replaces {old}.", new=new, old=t.all_of(old))
            )

    def render(self) -> ft.Control:
        t, device, draft, rank = self.t, self.device, self._draft, self._rank
        asked = follow_ups(draft.rules, rank)
        if rank == JOKER_RANK:
            kinds, *asked = asked
            body = [answer_chips(device, draft, kinds), live_example(device, draft, kinds, rank, said=True)]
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
        if beside:
            body = [
                ft.Row(
                    [*beside, ft.Container(stacked(body), expand=True)],
                    vertical_alignment=ft.CrossAxisAlignment.START,
                )
            ]
        title, widest = (
            t("What does {card} do?", card=a_card(t, rank)),
            READING_WIDTH + (_LARGEST + 10) * len(beside),
        )
        page = self.frame(title, body, actions=[done], hero=hero, paper=False, widest=widest)
        return ft.Column(
            [ft.Container(page, expand=True), rank_strip(device, draft.rules, rank, self._turn_to)],
            spacing=0,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        )

    def _card(self, room: float) -> list[ft.Control]:
        """The card as it now is, if there is `room` for it."""
        rules, rank, scale = self._draft.rules, self._rank, self.device.text_scale
        height = min(room, _LARGEST)
        if height < 80:
            return []
        words = captions(self.t, rules, rank)
        card = labelled_card(rank, power_of(rules, rank), words, True, (height, height), scale)
        return [ft.Container(unspoken(card), alignment=ft.Alignment.CENTER, gradient=LAMP)]

    def _powers(self) -> list[ft.Control]:
        """Each row of four is one kind of power, of which a rank has at most one."""
        t, device, draft, rank, rules = self.t, self.device, self._draft, self._rank, self._draft.rules
        powers = [one for one in DESCRIPTIONS.values() if one.takes_ranks]
        held = [one for one in powers if rules.has(one.option, rank)]
        labels = [_label(t, one) for one in powers]
        columns = 4 if device.text_scale < 1.3 else 2
        size = chip_size(device, labels, columns, 12.5)
        chips = [
            chip(
                label,
                one in held,
                partial(self._toggle, one.option),
                f"power-{one.option}",
                size,
                _emblem(one.option, one in held),
            )
            for one, label in zip(powers, labels, strict=True)
        ]
        shown = [live_example(device, draft, one, rank, said=True) for one in held]
        ordinary = named(
            "ordinary", note(t("Nothing special so far. Tap all that it does at your table."), centre=True)
        )
        group = ft.Semantics(
            content=grid(chips, columns, 6),
            identifier="card-page",
            label=t("What does {card} do?", card=a_card(t, rank)),
            container=True,
        )
        return [group, *(shown if captions(t, rules, rank) else [ordinary])]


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

    def _drop(self) -> None:
        self.form.start_over()
        self.close()

    def step_back(self) -> bool:
        """The table would otherwise play on, and think that its changes were agreed."""
        t, count = self.t, self._draft.change_count
        if count:
            detail = t.plural("You have changed {count} rule.", "You have changed {count} rules.", count)
            ask = Confirm(self.device, t("Leave without agreeing?"), detail, t("Drop my changes"), self._drop)
            self.device.open(ask)
        return bool(count)
