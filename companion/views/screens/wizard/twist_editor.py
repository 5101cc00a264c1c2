"""Making a rule for the referee: a sentence that is built by tapping, with a live example."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import flet as ft

from companion.app.drafts import mark
from companion.app.twist_draft import with_part, with_twist_at
from companion.referee import Rules, RulesError, Twist
from companion.referee.cards import JOKER_RANK
from companion.referee.text.twist_text import checked_call
from companion.referee.twists import EMPTY, EVERY_RANK
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import Screen
from companion.views.screens.rule_drawings import example_panel, felt
from companion.views.screens.wizard.questions import answer_row, answer_rows, chip, chip_size
from companion.views.screens.wizard.ranks import rank_picker
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, heading, named, note, text
from companion.views.widgets.buttons import button, grid
from companion.views.widgets.field import Draft
from companion.wording.examples import Example
from companion.wording.twist_examples import twist_example
from companion.wording.twist_parts import (
    CALLED,
    CARDS,
    CONDITIONS,
    EFFECTS,
    ON,
    START,
    Part,
    answer_words,
    clashes,
    suggested_calls,
)
from companion.wording.twists import twist_words

_ROOM_FOR_THE_EXAMPLE = 480


class TwistEditor(Screen):
    """The twist at `place` among those of `rules`, or a new one that begins as `twist`."""

    def __init__(
        self,
        device: Device,
        rules: Rules,
        place: int,
        twist: Twist,
        save: Callable[[Twist], None],
        delete: Action | None = None,
    ) -> None:
        super().__init__(device)
        self._rules, self._place, self._save, self._delete = rules, place, save, delete
        self.twist, self.word = twist, Draft(twist.called, self._typed)
        self.form = Form(
            device, ("twist", mark(twist)), {"word": self.word, "twist": Attribute(self, "twist", Twist)}
        )

    def _typed(self, word: str) -> None:
        with suppress(RulesError):
            self.set(CALLED, checked_call(word))

    def set(self, part: Part, value: object) -> None:
        before, self.twist = self.twist, with_part(self.twist, part.name, value)
        if set(before.questions) - {*self.twist.questions, part.name}:
            self.device.say(self.t("Those cannot both happen, so the earlier answer was taken out."))

    @property
    def _words(self) -> str:
        return twist_words(self.t, self._rules, self.twist)

    def _finish(self, action: Action) -> None:
        action()
        self.form.saved()
        self.close()

    def _ask(self, part: Part) -> None:
        if len(part.answers) == 2:
            return self.set(part, next(one for one in part.answers if one != getattr(self.twist, part.name)))
        return self.device.open(PartSheet(self, part))

    def _rows(self, parts: tuple[Part, ...]) -> ft.Control:
        t, asked = self.t, [one for one in parts if one is not START or self.twist.follow in ("up", "down")]
        rows: list[ft.Control] = []
        for part in asked:
            value = getattr(self.twist, part.name)
            words, id = answer_words(t, part, value), f"part-{part.name}"
            rows.append(answer_row(t(part.label), words, partial(self._ask, part), id, bool(value), not rows))
        return answer_rows(rows, parts[0].name)

    def render(self) -> ft.Control:
        t, twist = self.t, self.twist
        example, remarks = self._example()
        body = [self._rows((CARDS, *EFFECTS)), heading(t("Only sometimes?")), self._rows(CONDITIONS)]
        shown = self.sentence()
        if example:
            panel = example_panel(t, example, self.device.text_scale, "example-rule", self._words)
            # It stays in view while the rows scroll, if that leaves them room.
            if self.device.height >= _ROOM_FOR_THE_EXAMPLE * self.device.text_scale:
                shown = panel
            else:
                body.append(panel)
        said = [named("clashes", text(" ".join(remarks), 13, theme.MUTED, lines=3))] if remarks else []
        save = partial(self._finish, partial(self._save, twist)) if twist.questions else None
        buttons = [button(t("Save"), save, "confirm", "main", expand=1)]
        if self._delete:
            buttons.insert(
                0, button(t("Delete"), partial(self._finish, self._delete), "delete-rule", "danger", expand=1)
            )
        return self.frame(t("Make a rule"), body, [*said, shown, ft.Row(buttons)])

    def sentence(self) -> ft.Control:
        return felt(
            [named("sentence", text(self._words, 16, theme.GOLD, theme.STRONG), live=True)], padding=8
        )

    def _example(self) -> tuple[Example | None, list[str]]:
        """The example, and what else there is to say about the rule."""
        t, twist = self.t, self.twist
        if not twist.questions:
            return None, [t("Tap a row to say what happens.")]
        rules = with_twist_at(self._rules, self._place, twist)
        said = clashes(t, rules, self._place)
        example = twist_example(t, rules, self._place)
        if JOKER_RANK in twist.cards and rules.jokers in (None, "wild"):
            said.append(t("This needs jokers that are not wild. Choose them on the joker’s card."))
        elif example is None:
            said.append(t("With your other rules, this seems to change nothing."))
        return example, said


class PartSheet(Screen):
    """The answers to one part. Cards are ticked one by one, and any other answer closes it."""

    is_sheet = True

    def __init__(self, editor: TwistEditor, part: Part) -> None:
        super().__init__(editor.device)
        self._editor, self._part = editor, part
        self._word = editor.word

    def _take(self, value: object) -> None:
        self._editor.set(self._part, value)
        if self._part is CALLED:
            self._word.reset(self._editor.twist.called)
        self.close()

    def _take_word(self) -> None:
        self._take(checked_call(self._word.value))

    def _toggle(self, rank: int) -> None:
        ranks = {*getattr(self._editor.twist, self._part.name)} ^ {rank}
        self._editor.set(self._part, tuple(sorted(ranks)))

    def _chips(self, values: list[object], columns: int) -> ft.Control:
        part, now = self._part, getattr(self._editor.twist, self._part.name)
        labels = [answer_words(self.t, part, value) for value in values]
        size = chip_size(self.device, labels, columns, 14)
        chips = [
            chip(label, value == now, partial(self._take, value), f"{part.name}-{value or 'none'}", size)
            for value, label in zip(values, labels, strict=True)
        ]
        return grid(chips, columns, 6)

    def render(self) -> ft.Control:
        t, part, done = self.t, self._part, self.close
        if part in (CARDS, ON):
            now = getattr(self._editor.twist, part.name)
            other = chip(t("Any"), not now, partial(self._editor.set, part, ()), "pick-any", 13)
            if part is ON:
                other = chip(t("Empty"), EMPTY in now, partial(self._toggle, EMPTY), "pick-empty", 13)
            body = [
                self._editor.sentence(),
                felt([rank_picker(self.device, EVERY_RANK, now, self._toggle, other)], padding=6),
            ]
        elif part is CALLED:
            done = self._take_word
            body = [
                note(t("The app sees no suits. The player taps this word when it applies.")),
                self._chips(["", *suggested_calls(t)], 3),
                self._word.field(t("Another word"), done, "call-word"),
            ]
        else:
            return self.frame(
                t(part.label), [self._chips(list(part.answers), 2 if len(part.answers) <= 6 else 4)]
            )
        return self.frame(t(part.label), body, [button(t("Done"), done, "done", "main")])
