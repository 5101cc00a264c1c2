"""The wizard: a starting point with its cards, its other rules, and the agreement to read aloud."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import flet as ft

from companion.app.rules import RulesDraft, changes_from
from companion.referee import PRESETS, Rules, RulesError
from companion.referee.rules import preset_of
from companion.referee.text.stored_rules import StoredRules
from companion.scores import NamedRules
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import ChooseOne, Confirm, Offer
from companion.views.screens.rules.crib import Crib
from companion.views.screens.rules.overview import Overview
from companion.views.screens.rules.questions import Paste, agreement_panel, chip_size, conflict_sheet
from companion.views.screens.rules.saved_sets import SavedSets, SetList
from companion.views.screens.rules.sharing import share_rules
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, heading, named, note, tappable
from companion.views.widgets.buttons import button, chip, choice, grid, icon_button, tile
from companion.views.widgets.pen import Pen
from companion.wording.cards import PRESET_NAMES, rules_title
from companion.wording.rules.sharing import SharedRules

_GIVEN = "given-rules"
_WIDEST, _BAR_AND_BUTTONS, _ROW = 900, 132, 58
_PRESETS = {f"preset-{name}": name for name in PRESETS}
_Answers = tuple[str, StoredRules, StoredRules, StoredRules | None]
"""The source, its rules, the rules as answered, and as they were before a saved set was edited."""


class Wizard(Screen):
    """`on_agree` gets the rules with the saved set that they came from, and leads away from here.

    `session` is the one that is playing by the `given` rules, if any. To change its set is then to agree.
    """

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
        self._saved = SavedSets(device)
        rules, sets, origin = given.rules, self._saved.all, device.library.register.source_of(given)
        presets = [source for source, name in _PRESETS.items() if PRESETS[name] == rules]
        equal = [id for id, one in sets.items() if one.rules == rules]
        self._source = [*filter(None, [origin]), *presets, *equal, _GIVEN][0]
        """What the draft started from: a saved set's id, or the identifier of another choice."""
        self._draft = RulesDraft(sets[origin].rules if origin else rules, len(players), rules)
        self._overview = Overview(device, self._draft)
        self._reading = self._listing = False
        self._before_editing: Rules | None = None
        self._given, self._base_given = given, self._draft.base
        self._origin, self._session, self._in_play = origin, session, origin if session else None
        self.form = Form(
            device,
            ("rules", session or "next"),
            {"answers": Attribute(self, "_answers", _Answers)},
            of_a_session=bool(session),
            quiet=not device.library.register.players,
        )

    @property
    def _answers(self) -> _Answers:
        return self._source, self._draft.base, self._draft.answered, self._before_editing

    @_answers.setter
    def _answers(self, answers: _Answers) -> None:
        """A saved set may have been changed since. The answers are then put on top of it as it is now."""
        source, base, answered, before_editing = answers
        if (saved := self._saved.all.get(source)) and saved.rules != base:
            answered, base = RulesDraft(base, 0, answered).carried_to(saved.rules), saved.rules
            before_editing = before_editing and base
        self._source, self._before_editing = source, before_editing
        self._draft.start_from(base)
        self._draft.answered = answered

    def step_back(self) -> bool:
        draft, before = self._draft, self._before_editing
        if self._reading:
            self._reading = False
        elif self._listing:
            self._listing = False
        elif before == draft.rules:
            self._before_editing = None
        elif before is not None:
            self._ask_to_drop(self.t("Leave without saving?"), before, partial(self._drop_the_edit, before))
        elif self._session and draft.rules != self._given.rules:
            # Keeping them is not enough here, as the table would play on and think them agreed.
            self._ask_to_drop(self.t("Leave without agreeing?"), self._given.rules, self._drop_and_close)
        else:
            return False
        return True

    def _ask_to_drop(self, title: str, since: Rules, drop: Action) -> None:
        t, detail = self.t, self._how_much_changed(since)
        self.device.open(Confirm(self.device, title, detail, t("Drop my changes"), drop))

    def _drop_and_close(self) -> None:
        self.form.start_over()
        self.close()

    def _drop_the_edit(self, before: Rules) -> None:
        self._draft.answered = before
        self._before_editing = None

    def _how_much_changed(self, since: Rules) -> str:
        t, count = self.t, changes_from(since, self._draft.rules)
        return t.plural("You have changed {count} rule.", "You have changed {count} rules.", count)

    def render(self) -> ft.Control:
        t, agree = self.t, button(self.t("Agree"), self._agree, "next", "main", expand=1)
        if self._source not in (*self._saved.all, *_PRESETS, _GIVEN):
            # The chosen set has been deleted; its rules stay on offer until the wizard closes.
            self._source, self._base_given, self._before_editing = _GIVEN, self._draft.base, None
        sheet = [icon_button(ft.Icons.MENU_BOOK, t("How to play"), self._show_sheet, "rule-sheet")]
        if self._reading:
            save_as = partial(self._saved.ask_to_add, "", self._draft.rules, self._was_saved)
            buttons = [button(t("Save as…"), save_as, "save-set", expand=1), agree]
            return self.frame(t("Our rules"), self._agreement(), [ft.Row(buttons)], sheet, paper=False)
        is_editing = self._before_editing is not None
        main = button(self._save_label(), self._update, "next", "main", expand=1) if is_editing else agree
        if self._listing:
            body, buttons = self._overview.rows(), [main]
            if not is_editing:
                paste = partial(self.device.open, Paste(self.device, self._pasted))
                body += [
                    heading(t("From another table")),
                    tile(
                        t("Paste a rule set"), paste, "paste-set", leading=ft.Icons.CONTENT_PASTE, small=True
                    ),
                ]
                buttons.insert(0, button(t("Summary"), self._read_out, "read-out", expand=1))
            return self.frame(t("More rules"), body, [ft.Row(buttons)], sheet)
        more = button(t("More rules"), partial(setattr, self, "_listing", True), "more-rules", expand=1)
        title = t("Edit the rule set") if is_editing else t("House rules")
        body = self._first_page([] if is_editing else self._starting_points())
        return self.frame(title, body, [ft.Row([more, main])], sheet, paper=False, widest=_WIDEST)

    def _first_page(self, above: list[ft.Control]) -> list[ft.Control]:
        """The cards get all the room that is left, and stay where they are whatever is chosen."""
        device = self.device
        width, row = min(device.width, _WIDEST) - 28, _ROW * max(device.text_scale * 0.8, 1)
        room = device.height - _BAR_AND_BUTTONS - row * (len(above) + 1)
        # The strut beside them lets enlarged text make the page scroll.
        cards = [ft.Container(height=max(room, 0)), self._overview.cards(width, room)]
        return [*above, ft.Row(cards, spacing=0), self._summary(width, row - 8)]

    def _summary(self, width: float, height: float) -> ft.Control:
        """What the cards cannot show. A tap reads out the whole agreement."""
        t, unusual, pen = self.t, self._overview.unusual(), Pen(self.device.text_scale)
        is_editing = self._before_editing is not None
        if not (unusual or self._draft.change_count or is_editing):
            hint = named("chosen", note(t("Tap a card to change it."), centre=True))
            return ft.Container(hint, height=height, alignment=ft.Alignment.CENTER)
        room, name = width - 44, self._name()
        lines = [named("chosen", pen.write(name, 16 * pen.scale, room, theme.GOLD, theme.DISPLAY), live=True)]
        if unusual:
            briefer = tuple(
                " · ".join([*unusual[:count], t("and {count} more", count=len(unusual) - count)])
                for count in range(min(len(unusual) - 1, 4), 0, -1)
            )
            said = pen.write((" · ".join(unusual), *briefer), 13 * pen.scale, room, theme.MUTED, least=11)
            lines.append(named("unusual", said))
        arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT, size=20, color=theme.MUTED, visible=not is_editing)
        return tappable(
            ft.Row([ft.Column([*lines], spacing=0, tight=True, expand=True), arrow], spacing=0),
            None if is_editing else self._read_out,
            id="read-out",
            height=height,
            bgcolor=theme.PANEL,
            border_radius=14,
            padding=ft.Padding.only(left=12, right=8),
        )

    def _starting_points(self) -> list[ft.Control]:
        t = self.t
        names = {source: t(PRESET_NAMES[name]) for source, name in _PRESETS.items()}
        size = chip_size(self.device, list(names.values()), len(names), 14)
        presets = [
            chip(
                name,
                source == self._source,
                partial(self._choose, source, PRESETS[_PRESETS[source]]),
                source,
                size,
            )
            for source, name in names.items()
        ]
        rows, others = [grid(presets, len(presets), 6)], self._other_sets()
        # One row however many there are, so that the cards stay in view.
        if shown := self._source if self._source in others else next(iter(others), None):
            row = self._set_row(shown, *others[shown])
            if len(others) > 1:
                all_sets = partial(self.device.open, SetList(self.device, self._all_set_rows))
                row.controls.append(
                    ft.Container(
                        button(t("Other sets"), all_sets, "all-sets"), width=76 * self.device.text_scale
                    )
                )
            rows.append(row)
        return rows

    def _other_sets(self) -> dict[str, tuple[str, Rules]]:
        """The saved sets by id, after the rules that were given if those are no set and no preset."""
        sets = {id: (one.name, one.rules) for id, one in self._saved.all.items()}
        known = (*PRESETS.values(), *(rules for _, rules in sets.values()))
        unsaved = self._source == _GIVEN or self._base_given not in known
        return {_GIVEN: (self.t("Current rules"), self._base_given)} | sets if unsaved else sets

    def _all_set_rows(self, chosen: Action) -> list[ft.Control]:
        return [self._set_row(source, *one, chosen) for source, one in self._other_sets().items()]

    def _set_row(self, source: str, name: str, rules: Rules, first: Action = lambda: None) -> ft.Row:
        """`first` is done before the set is chosen or edited."""
        t, place = self.t, [_GIVEN, *self._saved.all].index(source)

        def after_first(action: Action) -> Action:
            return lambda: (first(), action())

        choose = after_first(partial(self._choose, source, rules))
        row: list[ft.Control] = [
            ft.Container(
                choice(name, source == self._source, choose, f"set-{place}" if place else _GIVEN), expand=True
            )
        ]
        if place:
            menu = partial(self._saved.open_menu, source, after_first(partial(self._edit, source)))
            row.append(
                icon_button(
                    ft.Icons.MORE_VERT, t("Change or share {name}", name=name), menu, f"set-menu-{place}"
                )
            )
        return ft.Row(row, spacing=0, key=source)

    def _name(self) -> str:
        return self._with_changes(self._name_of(self._source, self._draft.base), self._draft.change_count)

    def _name_of(self, source: str, rules: Rules) -> str:
        saved = self._saved.all.get(source)
        return saved.name if saved else rules_title(self.t, rules)

    def _with_changes(self, name: str, count: int) -> str:
        t = self.t
        if not count:
            return name
        return t.plural("{name}, with {count} change", "{name}, with {count} changes", count, name=name)

    def _agreement(self) -> list[ft.Control]:
        t, rules, title = self.t, self._draft.rules, self._named().title
        base = self._draft.base
        start = None if self._source == _GIVEN else (self._name_of(self._source, base), base)
        body = [agreement_panel(self.device, rules, rules_title(t, rules, title), "agreement", start)]
        if self._players:
            body.append(note(t("To be agreed by {names}.", names=t.all_of(self._players)), centre=True))
        if (source := self._saved.all.get(self._source)) and source.rules != rules:
            update = t("Save the changes to “{name}”", name=source.name)
            also = t("The next round is played by them.") if self._source == self._in_play else None
            body.append(tile(update, self._update, "update-set", also, leading=ft.Icons.SAVE))
        share = partial(share_rules, self.device, rules, title)
        return [*body, tile(t("Share"), share, "share-rules", leading=ft.Icons.SHARE)]

    def _named(self) -> NamedRules:
        """Rules that differ from their set keep the way back to it, but not its name."""
        rules, saved = self._draft.rules, self._saved.all
        equal = [id for id, one in saved.items() if one.rules == rules]
        if self._source in equal or (equal and rules not in PRESETS.values()):
            return self.device.library.register.named_set(self._source if self._source in equal else equal[0])
        source = self._source if self._source in saved and rules not in PRESETS.values() else None
        return NamedRules(rules=rules, rule_set=source)

    def _read_out(self) -> None:
        self._reading = True

    def _choose(self, source: str, rules: Rules, then: Action = lambda: None) -> None:
        t, draft = self.t, self._draft

        def start(keep_answers: bool) -> None:
            draft.start_from(rules, keep_answers)
            self._source = source
            then()

        if not draft.change_count:
            return start(False)
        name = self._name_of(source, rules)
        offers = [Offer("drop-answers", t("Drop my changes"), partial(start, False), name)]
        with suppress(RulesError):
            kept = self._with_changes(name, RulesDraft(rules, 0, draft.carried_to(rules)).change_count)
            offers.insert(0, Offer("keep-answers", t("Keep my changes"), partial(start, True), kept))
        return self.device.open(
            ChooseOne(self.device, t("Keep your changes?"), offers, self._how_much_changed(draft.base))
        )

    def _once_playable(self, then: Action) -> None:
        """Go on at once, or when the table has taken the way out of having too few cards."""
        draft = self._draft
        conflict = draft.shortage()

        def go_on() -> None:
            if conflict:
                draft.resolve(conflict.way_out)
            then()

        return (
            self.device.open(conflict_sheet(self.device, draft.rules, conflict, go_on))
            if conflict
            else go_on()
        )

    def _agree(self) -> None:
        def agree() -> None:
            self._on_agree(self._named())
            # It stays open beneath a further question, whose answer may be no.
            if self not in self.device.navigator.stack:
                self.form.saved()

        self._once_playable(agree)

    def _show_sheet(self) -> None:
        self.device.open(Crib(self.device, self._draft.rules, self._named().title))

    def _pasted(self, shared: SharedRules) -> None:
        self._listing = False
        self._choose(self._saved.add_shared(shared) or f"preset-{preset_of(shared.rules)}", shared.rules)

    def _edit(self, id: str) -> None:
        def begin() -> None:
            self._before_editing = self._draft.rules

        return begin() if id == self._source else self._choose(id, self._saved.all[id].rules, begin)

    def _save_label(self) -> str:
        t = self.t
        return t("Save and use") if self._source == self._in_play else t("Save changes")

    def _update(self) -> None:
        def save() -> None:
            self._saved.put(self._source, self._saved.all[self._source].name, self._draft.rules)
            self._was_saved(self._source)

        def save_and_agree() -> None:
            save()
            self._agree()

        return self._once_playable(save_and_agree) if self._source == self._in_play else save()

    def _was_saved(self, id: str) -> None:
        t, one = self.t, self._saved.all[id]
        self._draft.start_from(one.rules)
        if self._source == id:
            self._base_given = one.rules
        self._source, self._before_editing, self._listing = id, None, False
        if id == self._origin and not self._session:
            # The next session follows its set, so this is what the wizard will open with.
            self.form.saved()
        said = t("Saved as “{name}”.", name=one.name)
        if id != self._in_play and self._saved.is_played_otherwise(id):
            said += " " + t("A session in progress keeps the rules that were agreed.")
        self.device.say(said)
