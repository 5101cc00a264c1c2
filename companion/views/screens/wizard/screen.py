"""The wizard: a starting point, a few pages of questions, and the agreement."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.app.rules_draft import Conflict, RulesDraft, WayOut
from companion.referee import PRESETS, Rules
from companion.referee.rules import Value
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import Confirm
from companion.views.screens.wizard import pages
from companion.views.screens.wizard.agreement import agreement_panel
from companion.views.screens.wizard.pages import Page
from companion.views.screens.wizard.questions import question_card, special_cards
from companion.views.screens.wizard.saved_sets import SavedSets
from companion.views.screens.wizard.sheets import Offer, Offers, Paste, Picker, conflict_sheet
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, described, heading, note, text
from companion.views.widgets.buttons import button, choice, icon_button, tile
from companion.wording.cards import PRESET_NAMES, rules_title
from companion.wording.clauses import summary
from companion.wording.shared_rules import Shared

_GIVEN = "given-rules"


class Wizard(Screen):
    """`on_agree` gets the rules and the name of the saved set that they are, and leads away from here."""

    def __init__(
        self,
        device: Device,
        rules: Rules,
        title: str | None,
        players: Sequence[str],
        on_agree: Callable[[Rules, str | None], None],
    ) -> None:
        super().__init__(device)
        self._players, self._on_agree = tuple(players), on_agree
        self._saved = SavedSets(device)
        self._draft = RulesDraft(rules, len(players))
        self._path: list[Page] = ["start"]
        self._on_arrival = rules
        self._latest: str | None = None
        self._editing: str | None = None
        named = [id for id, one in self._saved.all.items() if (one.name, one.rules) == (title, rules)]
        presets = [f"preset-{name}" for name, preset in PRESETS.items() if preset == rules]
        equal = [id for id, one in self._saved.all.items() if one.rules == rules]
        self._source = [*named, *presets, *equal, _GIVEN][0]
        """What the draft started from: a saved set's id, or the identifier of another choice."""
        self._given = rules

    def step_back(self) -> bool:
        if len(self._path) == 1:
            return self._ask_before_leaving()
        self._path.pop()
        self._on_arrival = self._draft.rules
        if len(self._path) == 1:
            self._editing = None
        return True

    def _ask_before_leaving(self) -> bool:
        t = self.t
        if self._draft.changes:
            self.device.open(
                Confirm(
                    self.device,
                    t("Leave without agreeing?"),
                    self._how_much_changed(),
                    t("Drop my changes"),
                    self.close,
                )
            )
        return bool(self._draft.changes)

    def _how_much_changed(self) -> str:
        t = self.t
        return t.plural(
            "You have changed {count} rule.", "You have changed {count} rules.", len(self._draft.changes)
        )

    def render(self) -> ft.Control:
        t, page = self.t, self._path[-1]
        body, buttons = (
            self._start()
            if page == "start"
            else self._agreement()
            if page == "agreement"
            else self._questions(page)
        )
        return self.frame(t(pages.TITLES[page]), body, [ft.Row(buttons)], [self._corner(page)])

    def _corner(self, page: Page) -> ft.Control:
        t = self.t
        if page in ("start", "agreement"):
            return icon_button(ft.Icons.MENU_BOOK, t("How to play"), self._show_sheet, "rule-sheet")
        steps = len(pages.SHORT_PATH)
        step = steps - 1 if page == "more" else pages.SHORT_PATH.index(page) + 1
        count = ft.Container(text(f"{step}/{steps}", 14, theme.MUTED), padding=10)
        return described(t("Step {step} of {steps}", step=step, steps=steps), count, "step")

    def _start(self) -> tuple[list[ft.Control], list[ft.Control]]:
        t, saved = self.t, self._saved.all
        if not (self._source in saved or self._source.startswith("preset-") or self._source == _GIVEN):
            # The chosen set has been deleted; its rules stay on offer until the wizard closes.
            self._source, self._given = _GIVEN, self._draft.base
        body = [
            self._choice(f"preset-{name}", t(PRESET_NAMES[name]), rules) for name, rules in PRESETS.items()
        ]
        known = [*PRESETS.values(), *(one.rules for one in saved.values())]
        if self._source == _GIVEN or self._given not in known:
            body.insert(0, self._choice(_GIVEN, t("Current rules"), self._given))
        if saved:
            body.append(heading(t("Saved rule sets")))
        for place, (id, one) in enumerate(saved.items(), 1):
            menu = partial(self._saved.open_menu, id, partial(self._edit, id))
            more = icon_button(
                ft.Icons.MORE_VERT, t("Change or share {name}", name=one.name), menu, f"set-menu-{place}"
            )
            chosen = ft.Container(self._choice(id, one.name, one.rules, f"set-{place}"), expand=True)
            body.append(ft.Row([chosen, more], spacing=0, key=id))
        paste = partial(self.device.open, Paste(self.device, self._pasted))
        body.append(button(t("Paste a rule set"), paste, "paste-set", "quiet"))
        rules = self._draft.rules
        body.append(
            agreement_panel(
                self.device, rules, rules_title(t, rules, self._title()), self._draft.preset, "preview"
            )
        )
        return body, [
            button(t("Go through them"), partial(self._turn_to, "specials"), "customise", expand=1),
            button(t("Agree"), self._agree, "next", "main", expand=1),
        ]

    def _choice(self, source: str, name: str, rules: Rules, id: str | None = None) -> ft.Control:
        t, draft, chosen = self.t, self._draft, source == self._source
        if chosen and (count := len(draft.changes)):
            name = t.plural("{name}, with {count} change", "{name}, with {count} changes", count, name=name)
        detail = summary(t, draft.rules if chosen else rules)
        return choice(name, chosen, partial(self._choose, source, rules), id or source, detail)

    def _questions(self, page: Page) -> tuple[list[ft.Control], list[ft.Control]]:
        t, device, rules = self.t, self.device, self._draft.rules
        body = [
            question_card(device, self._draft, option, self._answer, self._pick_other)
            for option in pages.asked_on(page, rules, self._on_arrival)
        ]
        if page == "specials":
            body.insert(0, special_cards(device, rules, self._answer, self._latest))
        else:
            body.insert(0, note(t.plural("{count} question", "{count} questions", len(body))))
        buttons = [button(t("Next"), partial(self._turn_to, pages.after(page)), "next", "main", expand=1)]
        if page == "extras":
            buttons.insert(0, button(t("More"), partial(self._turn_to, "more"), "more", expand=1))
        return body, buttons

    def _agreement(self) -> tuple[list[ft.Control], list[ft.Control]]:
        t, draft, rules, title = self.t, self._draft, self._draft.rules, self._title()
        source = self._saved.all.get(self._source)
        editing = source if self._editing == self._source else None
        name = editing.name if editing else rules_title(t, rules, title)
        body = [agreement_panel(self.device, rules, name, draft.preset, "agreement")]
        if self._players and not editing:
            body.append(note(t("To be agreed by {names}.", names=t.all_of(self._players)), centre=True))
        if source and source.rules != rules and not editing:
            update = t("Save the changes to “{name}”", name=source.name)
            body.append(tile(update, self._update, "update-set", leading=ft.Icons.SAVE))
        body.append(
            tile(t("Share"), partial(self._saved.share, rules, title), "share-rules", leading=ft.Icons.SHARE)
        )
        main = (t("Save changes"), self._finish_editing) if editing else (t("Agree"), self._agree)
        save_as = partial(self._saved.ask_to_add, "", rules, self._was_saved)
        return body, [
            button(t("Save as…"), save_as, "save-set", expand=1),
            button(*main, "next", "main", expand=1),
        ]

    def _title(self) -> str | None:
        rules, saved = self._draft.rules, self._saved.all
        if self._source in saved and saved[self._source].rules == rules:
            return saved[self._source].name
        if rules in PRESETS.values():
            return None
        return next((one.name for one in saved.values() if one.rules == rules), None)

    def _turn_to(self, page: Page) -> None:
        if page not in self._path:
            self._path.append(page)
            self._on_arrival, self._latest = self._draft.rules, None

    def _choose(self, source: str, rules: Rules, then: Action = lambda: None) -> None:
        t, draft = self.t, self._draft

        def start(keep_answers: bool) -> None:
            draft.start_from(rules, keep_answers)
            self._source = source
            then()

        if not draft.changes:
            return start(False)
        offers = [
            Offer(
                "keep-answers",
                t("Keep my changes"),
                partial(start, True),
                summary(t, draft.carried_to(rules)),
            ),
            Offer("drop-answers", t("Drop my changes"), partial(start, False), summary(t, rules)),
        ]
        return self.device.open(
            Offers(self.device, t("Keep your changes?"), self._how_much_changed(), offers)
        )

    def _answer(self, option: str, value: Value) -> None:
        self._latest = option
        if conflict := self._draft.answer(option, value):
            self._explain(conflict)

    def _explain(self, conflict: Conflict, then: Action = lambda: None) -> None:
        def resolve(way: WayOut) -> None:
            self._draft.resolve(way)
            then()

        self.device.open(
            conflict_sheet(self.device, self._draft.rules, len(self._players), conflict, resolve)
        )

    def _pick_other(self, option: str) -> None:
        self.device.open(Picker(self.device, self._draft.rules, option, partial(self._answer, option)))

    def _agree(self) -> None:
        if conflict := self._draft.shortage():
            return self._explain(conflict, self._agree)
        if self._players:
            self._draft.rules.check_players(len(self._players))
        return self._on_agree(self._draft.rules, self._title())

    def _show_sheet(self) -> None:
        from companion.views.screens.rule_sheet import RuleSheet

        self.device.open(RuleSheet(self.device, self._draft.rules, self._title()))

    def _pasted(self, shared: Shared) -> None:
        self._choose(self._saved.add_pasted(shared), shared.rules)

    def _edit(self, id: str) -> None:
        def begin() -> None:
            self._editing = id
            self._turn_to("specials")

        if id == self._source:
            return begin()
        return self._choose(id, self.device.library.register.rule_sets[id].rules, begin)

    def _update(self) -> None:
        name = self.device.library.register.rule_sets[self._source].name
        self._saved.put(self._source, name, self._draft.rules)
        self._was_saved(self._source)

    def _finish_editing(self) -> None:
        self._update()
        self._path = ["start"]

    def _was_saved(self, id: str) -> None:
        t, one = self.t, self._saved.all[id]
        self._draft.start_from(one.rules)
        self._source, self._editing = id, None
        self.device.say(t("Saved as “{name}”.", name=one.name))
