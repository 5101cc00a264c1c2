"""The wizard: a starting point with its cards, its other rules, and the agreement to read aloud."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.app.rules.wizard import StartingPoint, WizardAnswers, WizardState
from companion.scores import NamedRules
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import ChooseOne, Offer, chips
from companion.views.screens.rules.card_page import CardPage, ask_to_drop
from companion.views.screens.rules.crib import Crib
from companion.views.screens.rules.drawings import agreement_panel
from companion.views.screens.rules.own_rules import own_rule_rows
from companion.views.screens.rules.questions import QuestionSheet, option_rows, settle_conflict
from companion.views.screens.rules.ranks import what_each_does
from companion.views.screens.rules.saved_sets import Paste, ask_to_save, open_set_menu
from companion.views.screens.rules.sharing import share_rules
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, heading, named, note, tappable
from companion.views.widgets.buttons import button, button_row, choice, icon_button, tile
from companion.views.widgets.felt import LAMP
from companion.views.widgets.pen import Pen
from companion.wording.cards import rules_title
from companion.wording.rules.changes import changed_count, unusual_rules, with_changes
from companion.wording.rules.sharing import SharedRules
from companion.wording.rules.sheet import OWN_RULES

_WIDEST, _BAR_AND_BUTTONS, _ROW = 900, 132, 58


class Wizard(Screen):
    """Draws a `WizardState`. `on_agree` gets the agreed rules, and leads away from here."""

    def __init__(
        self,
        device: Device,
        given: NamedRules,
        players: Sequence[str],
        on_agree: Callable[[NamedRules], None],
        session: str | None = None,
    ) -> None:
        super().__init__(device)
        self._players, self._on_agree = tuple(players), on_agree
        self._state = WizardState(device.library, given, len(players), session)
        self._draft = self._state.draft
        self.form = Form(
            device,
            ("rules", session or "next"),
            {"answers": Attribute(self._state, "answers", WizardAnswers)},
            of_a_session=bool(session),
            quiet=not device.library.register.players,
        )

    def render(self) -> ft.Control:
        t, state = self.t, self._state
        sheet = [icon_button(ft.Icons.MENU_BOOK, t("How to play"), self._show_crib, "rule-sheet")]
        main = button(t("Agree"), self._agree, "next", "main")
        if state.is_editing:
            save = t("Save and use") if state.set_is_in_play else t("Save changes")
            main = button(save, self._save_changes, "next", "main")
        match state.pages[-1]:
            case "cards":
                title = t("Edit the rule set") if state.is_editing else t("House rules")
                more = button(t("More rules"), partial(state.pages.append, "more_rules"), "more-rules")
                ways = button_row(more, main)
                return self.frame(title, self._cards(), [ways], sheet, paper=False, widest=_WIDEST)
            case "more_rules":
                summary = None if state.is_editing else button(t("Summary"), self._read_out, "read-out")
                return self.frame(t("More rules"), self._more_rules(), [button_row(summary, main)], sheet)
            case "summary":
                ask = partial(ask_to_save, self.device, "", self._draft.rules, self._saved_as)
                ways = button_row(button(t("Save as…"), ask, "save-set"), main)
                return self.frame(t("Our rules"), self._agreement(), [ways], sheet, paper=False)

    def _cards(self) -> list[ft.Control]:
        """The first page. The cards get all the room that is left, and stay put whatever is chosen."""
        device, above = self.device, [] if self._state.is_editing else self._starting_points()
        width, row = min(device.width, _WIDEST) - 28, _ROW * max(device.text_scale * 0.8, 1)
        room = device.height - _BAR_AND_BUTTONS - row * (len(above) + 1)
        cards = what_each_does(device, self._draft.rules, self._open_card, width, room)
        # The strut beside them lets enlarged text make the page scroll.
        parts = [ft.Container(height=max(room, 0)), ft.Container(cards, gradient=LAMP, width=width)]
        return [*above, ft.Row([*parts], spacing=0), self._in_brief(width, row - 8)]

    def _starting_points(self) -> list[ft.Control]:
        t, state = self.t, self._state
        presets = [
            Offer(one.source, one.name, partial(self._choose, one), chosen=one.source == state.source)
            for one in state.presets(t)
        ]
        rows = [chips(self.device, presets, len(presets), 14)]
        # One row however many sets there are, so that the cards stay in view.
        if sets := state.own_sets(t):
            row = self._set_row(next((one for one in sets if one.source == state.source), sets[0]))
            if sets[1:]:
                show_all = partial(self.device.open, _SetList(self.device, self._set_rows))
                others = button(t("Other sets"), show_all, "all-sets")
                row.controls.append(ft.Container(others, width=76 * self.device.text_scale))
            rows.append(row)
        return rows

    def _set_rows(self) -> list[ft.Control]:
        return list(map(self._set_row, self._state.own_sets(self.t)))

    def _set_row(self, one: StartingPoint) -> ft.Row:
        id = f"set-{one.number}" if one.number else one.source
        choose = choice(one.name, one.source == self._state.source, partial(self._choose, one), id)
        row = ft.Row([ft.Container(choose, expand=True)], spacing=0, key=one.source)
        if one.number:
            menu = partial(open_set_menu, self.device, one.source, partial(self._choose, one, edit=True))
            label = self.t("Change or share {name}", name=one.name)
            row.controls.append(icon_button(ft.Icons.MORE_VERT, label, menu, f"set-menu-{one.number}"))
        return row

    def _in_brief(self, width: float, height: float) -> ft.Control:
        """The rules' name, and what the cards cannot show. A tap reads out the whole agreement."""
        t, state, draft, pen = self.t, self._state, self._draft, Pen(self.device.text_scale)
        unusual = unusual_rules(t, draft.rules, draft.base)
        if not (unusual or draft.change_count or state.is_editing):
            hint = named("chosen", note(t("Tap a card to change it."), centre=True))
            return ft.Container(hint, height=height, alignment=ft.Alignment.CENTER)
        room, name = width - 44, with_changes(t, state.start_name(t), draft.change_count)
        lines = [named("chosen", pen.write(name, 16 * pen.scale, room, theme.GOLD, theme.DISPLAY), live=True)]
        if unusual:
            lines.append(named("unusual", pen.write(unusual, 13 * pen.scale, room, theme.MUTED, least=11)))
        arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT, size=20, color=theme.MUTED, visible=not state.is_editing)
        return tappable(
            ft.Row([ft.Column([*lines], spacing=0, tight=True, expand=True), arrow], spacing=0),
            None if state.is_editing else self._read_out,
            id="read-out",
            height=height,
            bgcolor=theme.PANEL,
            border_radius=14,
            padding=ft.Padding.only(left=12, right=8),
        )

    def _more_rules(self) -> list[ft.Control]:
        t, device = self.t, self.device
        body = option_rows(t, self._draft, self._open_question)
        body += [heading(t(OWN_RULES)), *own_rule_rows(device, self._draft)]
        if not self._state.is_editing:
            paste, icon = partial(device.open, Paste(device, self._pasted)), ft.Icons.CONTENT_PASTE
            body.append(heading(t("From another table")))
            body.append(tile(t("Paste a rule set"), paste, "paste-set", leading=icon, small=True))
        return body

    def _agreement(self) -> list[ft.Control]:
        t, state, rules = self.t, self._state, self._draft.rules
        title = state.named_rules().title
        name = rules_title(t, rules, title)
        body = [agreement_panel(t, rules, name, self.device.text_scale, "agreement", state.compared_with(t))]
        if self._players:
            body.append(note(t("To be agreed by {names}.", names=t.all_of(self._players)), centre=True))
        if state.chosen_set and state.chosen_set.rules != rules:
            update = t("Save the changes to “{name}”", name=state.chosen_set.name)
            also = t("The next round is played by them.") if state.set_is_in_play else None
            body.append(tile(update, self._save_changes, "update-set", also, leading=ft.Icons.SAVE))
        share = partial(share_rules, self.device, rules, title)
        return [*body, tile(t("Share"), share, "share-rules", leading=ft.Icons.SHARE)]

    def _open_card(self, rank: int) -> None:
        self.device.open(CardPage(self.device, self._draft, rank))

    def _open_question(self, option: str) -> None:
        self.device.open(QuestionSheet(self.device, self._draft, option))

    def _show_crib(self) -> None:
        self.device.open(Crib(self.device, self._draft.rules, self._state.named_rules().title))

    def _read_out(self) -> None:
        self._state.pages.append("summary")

    def _pasted(self, shared: SharedRules) -> None:
        self._choose(self._state.add_pasted(self.t, shared))

    def _choose(self, start: StartingPoint, edit: bool = False) -> None:
        """Start from other rules, after asking about any changes that have been made."""
        t, state, count = self.t, self._state, self._draft.change_count
        if isinstance(top := self.device.navigator.stack[-1], _SetList):
            top.close()
        drop, keep = (partial(state.start_from, start, kept, edit) for kept in (False, True))
        if not count or (edit and start.source == state.source):
            return keep() if count else drop()
        offers = [Offer("drop-answers", t("Drop my changes"), drop, start.name)]
        if (changes := state.changes_kept_on(start)) is not None:
            outcome = with_changes(t, start.name, changes)
            offers.insert(0, Offer("keep-answers", t("Keep my changes"), keep, outcome))
        ask = ChooseOne(self.device, t("Keep your changes?"), offers, changed_count(t, count))
        return self.device.open(ask)

    def step_back(self) -> bool:
        t, state = self.t, self._state
        if state.step_back():
            return True
        if state.is_editing:
            return ask_to_drop(self, t("Leave without saving?"), state.changes_at_risk(), state.drop_the_edit)
        return ask_to_drop(self, t("Leave without agreeing?"), state.changes_at_risk())

    def _once_playable(self, then: Action) -> None:
        """Go on at once, or when the table has agreed to the decks that its players need."""
        settle_conflict(self.device, self._draft, self._draft.shortage(), then)

    def _agree(self) -> None:
        def agree() -> None:
            self._on_agree(self._state.agree(self.t))
            # It stays open beneath a further question, whose answer may be no.
            if self not in self.device.navigator.stack:
                self.form.saved()

        self._once_playable(agree)

    def _save_changes(self) -> None:
        def save() -> None:
            self.device.say(self._state.save_changes(self.t))
            if self._state.set_is_next:
                self.form.saved()

        def save_and_agree() -> None:
            save()
            self._agree()

        return self._once_playable(save_and_agree) if self._state.set_is_in_play else save()

    def _saved_as(self, id: str) -> None:
        self.device.say(self._state.saved_as(self.t, id))


class _SetList(Screen):
    """Every saved set, in the wizard's own rows. Choosing one closes it."""

    def __init__(self, device: Device, rows: Callable[[], list[ft.Control]]) -> None:
        super().__init__(device)
        self._rows = rows

    def render(self) -> ft.Control:
        return self.frame(self.t("Saved rule sets"), self._rows())
