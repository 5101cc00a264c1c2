"""The wizard: a starting point with all its rules on one page, and the agreement to read aloud."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import flet as ft

from companion.app.rules_draft import RulesDraft
from companion.referee import PRESETS, Rules, RulesError
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import Confirm, Offer, Offers
from companion.views.screens.rule_sheet import RuleSheet
from companion.views.screens.wizard.agreement import agreement_panel
from companion.views.screens.wizard.overview import Overview
from companion.views.screens.wizard.questions import chip, chip_size
from companion.views.screens.wizard.saved_sets import SavedSets
from companion.views.screens.wizard.sheets import Paste, conflict_sheet
from companion.views.widgets.basics import Action, heading, note
from companion.views.widgets.buttons import button, choice, grid, icon_button, tile
from companion.wording.cards import PRESET_NAMES, rules_title
from companion.wording.clauses import summary
from companion.wording.shared_rules import Shared

_GIVEN = "given-rules"
_PRESETS = {f"preset-{name}": name for name in PRESETS}


class Wizard(Screen):
    """`on_agree` gets the rules and the name of the saved set that they are, and leads away from here.

    `in_session` says that a session is playing by `rules`, so that to change its saved set is to agree.
    """

    def __init__(
        self,
        device: Device,
        rules: Rules,
        title: str | None,
        players: Sequence[str],
        on_agree: Callable[[Rules, str | None], None],
        in_session: bool = False,
    ) -> None:
        super().__init__(device)
        self._players, self._on_agree = tuple(players), on_agree
        self._saved = SavedSets(device)
        self._draft = RulesDraft(rules, len(players))
        self._overview = Overview(device, self._draft)
        self._reading = self._editing = False
        sets = self._saved.all
        named = [id for id, one in sets.items() if one.name == title]
        presets = [source for source, name in _PRESETS.items() if PRESETS[name] == rules]
        equal = [id for id, one in sets.items() if one.rules == rules]
        self._source = [*(id for id in named if id in equal), *presets, *equal, _GIVEN][0]
        """What the draft started from: a saved set's id, or the identifier of another choice."""
        self._given = rules
        self._in_play = named[0] if in_session and named else None

    def step_back(self) -> bool:
        t = self.t
        if self._reading or self._editing:
            self._reading = self._editing = False
            return True
        if self._draft.change_count:
            title, verb = t("Leave without agreeing?"), t("Drop my changes")
            self.device.open(Confirm(self.device, title, self._how_much_changed(), verb, self.close))
        return bool(self._draft.change_count)

    def _how_much_changed(self) -> str:
        t, count = self.t, self._draft.change_count
        return t.plural("You have changed {count} rule.", "You have changed {count} rules.", count)

    def render(self) -> ft.Control:
        t, agree = self.t, button(self.t("Agree"), self._agree, "next", "main", expand=1)
        if self._source not in (*self._saved.all, *_PRESETS, _GIVEN):
            # The chosen set has been deleted; its rules stay on offer until the wizard closes.
            self._source, self._given, self._editing = _GIVEN, self._draft.base, False
        if self._reading:
            title, body = t("The agreement"), self._agreement()
            save_as = partial(self._saved.ask_to_add, "", self._draft.rules, self._was_saved)
            buttons = [button(t("Save as…"), save_as, "save-set", expand=1), agree]
        elif self._editing:
            title, body = t("Edit the rule set"), self._overview.parts(self._name())
            buttons = [button(self._save_label(), self._update, "next", "main", expand=1)]
        else:
            paste = partial(self.device.open, Paste(self.device, self._pasted))
            title = t("House rules")
            body = [
                *self._starting_points(),
                *self._overview.parts(self._name()),
                heading(t("From another table")),
                tile(t("Paste a rule set"), paste, "paste-set", leading=ft.Icons.CONTENT_PASTE, small=True),
            ]
            buttons = [button(t("Read out or save"), self._read_out, "read-out", expand=1), agree]
        sheet = icon_button(ft.Icons.MENU_BOOK, t("How to play"), self._show_sheet, "rule-sheet")
        return self.frame(title, body, [ft.Row(buttons)], [sheet])

    def _starting_points(self) -> list[ft.Control]:
        t, saved = self.t, self._saved.all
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
        rows = [grid(presets, len(presets), 6)]
        if self._source == _GIVEN or self._given not in (
            *PRESETS.values(),
            *(one.rules for one in saved.values()),
        ):
            rows.append(self._choice(_GIVEN, t("Current rules"), self._given, _GIVEN))
        for place, (id, one) in enumerate(saved.items(), 1):
            menu = partial(self._saved.open_menu, id, partial(self._edit, id))
            more = icon_button(
                ft.Icons.MORE_VERT, t("Change or share {name}", name=one.name), menu, f"set-menu-{place}"
            )
            chosen = ft.Container(self._choice(id, one.name, one.rules, f"set-{place}"), expand=True)
            rows.append(ft.Row([chosen, more], spacing=0, key=id))
        return rows

    def _choice(self, source: str, name: str, rules: Rules, id: str) -> ft.Control:
        return choice(
            name, source == self._source, partial(self._choose, source, rules), id, summary(self.t, rules)
        )

    def _name(self) -> str:
        t, saved, count = self.t, self._saved.all.get(self._source), self._draft.change_count
        name = saved.name if saved else rules_title(t, self._draft.base)
        if not count:
            return name
        return t.plural("{name}, with {count} change", "{name}, with {count} changes", count, name=name)

    def _agreement(self) -> list[ft.Control]:
        t, rules, title = self.t, self._draft.rules, self._title()
        body = [
            agreement_panel(self.device, rules, rules_title(t, rules, title), self._draft.preset, "agreement")
        ]
        if self._players:
            body.append(note(t("To be agreed by {names}.", names=t.all_of(self._players)), centre=True))
        if (source := self._saved.all.get(self._source)) and source.rules != rules:
            update = t("Save the changes to “{name}”", name=source.name)
            also = t("The next round is played by them.") if self._source == self._in_play else None
            body.append(tile(update, self._update, "update-set", also, leading=ft.Icons.SAVE))
        share = partial(self._saved.share, rules, title)
        return [*body, tile(t("Share"), share, "share-rules", leading=ft.Icons.SHARE)]

    def _title(self) -> str | None:
        rules, saved = self._draft.rules, self._saved.all
        if self._source in saved and saved[self._source].rules == rules:
            return saved[self._source].name
        if rules in PRESETS.values():
            return None
        return next((one.name for one in saved.values() if one.rules == rules), None)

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
        offers = [Offer("drop-answers", t("Drop my changes"), partial(start, False), summary(t, rules))]
        with suppress(RulesError):
            kept = summary(t, draft.carried_to(rules))
            offers.insert(0, Offer("keep-answers", t("Keep my changes"), partial(start, True), kept))
        return self.device.open(
            Offers(self.device, t("Keep your changes?"), offers, self._how_much_changed())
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
        self._once_playable(lambda: self._on_agree(self._draft.rules, self._title()))

    def _show_sheet(self) -> None:
        self.device.open(RuleSheet(self.device, self._draft.rules, self._title()))

    def _pasted(self, shared: Shared) -> None:
        self._choose(self._saved.add_pasted(shared), shared.rules)

    def _edit(self, id: str) -> None:
        def begin() -> None:
            self._editing = True

        return begin() if id == self._source else self._choose(id, self._saved.all[id].rules, begin)

    def _save_label(self) -> str:
        t = self.t
        return t("Save and play by them") if self._source == self._in_play else t("Save changes")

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
        self._source, self._editing = id, False
        said = t("Saved as “{name}”.", name=one.name)
        if id != self._in_play and self._saved.is_played_otherwise(id):
            said += " " + t("A session in progress keeps the rules that it agreed.")
        self.device.say(said)
