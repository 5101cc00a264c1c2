"""Making a rule for the referee: a sentence whose words are tapped to change them, with a live example."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import flet as ft

from companion.app.drafts import mark
from companion.app.rules_draft import RulesDraft
from companion.app.twist_draft import starters, with_answer, with_twist_at, without
from companion.referee import RulesError, Twist
from companion.referee.candidates import offering
from companion.referee.cards import RANKS
from companion.referee.effects import KINDS, twist_effects
from companion.referee.text.twist_text import checked_call, write_twist
from companion.referee.twists import ANSWERS, EMPTY, EVERY_RANK, SAME
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import Screen
from companion.views.screens.ask_name import AskName
from companion.views.screens.dialogs import Offer, Offers
from companion.views.screens.rule_drawings import example_panel, felt
from companion.views.screens.wizard.questions import chip
from companion.views.screens.wizard.ranks import rank_picker
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, tappable, text
from companion.views.widgets.buttons import button, grid
from companion.wording.cards import CALLS, a_card, call_name
from companion.wording.dealing import in_words
from companion.wording.effects import only_allowed, say, twist_words
from companion.wording.examples import twist_example
from companion.wording.rule_changes import clashes
from companion.wording.translator import sentence

_COUNTS = range(2, 9)


def make_a_rule(device: Device, draft: RulesDraft, rank: int | None) -> None:
    """Begin with the sentence that is nearest to the table's rule."""
    t, rules = device.t, draft.rules

    def edit(twist: Twist) -> None:
        device.open(TwistEditor(device, draft, len(rules.twists), twist))

    offers = [
        Offer(
            f"start-{id}",
            twist_words(t, rules, one) if one.questions else t("Something else"),
            partial(edit, one),
        )
        for id, one in starters(rank).items()
    ]
    device.open(Offers(device, t("Which is most like yours?"), offers, t("You can then change its words.")))


class TwistEditor(Screen):
    """The draft's twist at `place`, or a new one that begins as `twist`."""

    def __init__(self, device: Device, draft: RulesDraft, place: int, twist: Twist) -> None:
        super().__init__(device)
        self._draft, self._place, self.twist = draft, place, twist
        self.form = Form(device, ("twist", mark(twist)), {"twist": Attribute(self, "twist", Twist)})

    def words(self) -> str:
        return twist_words(self.t, self._draft.rules, self.twist)

    def fill(self, field: str, value: Any) -> None:
        self.twist = self.twist._replace(**{field: value})

    def _take_out(self, field: str) -> None:
        self.twist = without(self.twist, field)

    def _answer(self, answer: Twist) -> None:
        before, self.twist = self.twist, with_answer(self.twist, answer)
        if set(before.questions) - set(self.twist.questions):
            self.device.say(self.t("Those cannot both happen, so the earlier answer was taken out."))

    def _finish(self, action: Action) -> None:
        action()
        self.form.saved()
        self.close()

    def _offer(self, title: str, offers: list[Offer], field: str = "", detail: str = "") -> None:
        if field and getattr(self.twist, field):
            offers.append(
                Offer(
                    "take-out", self.t("Take this out"), partial(self._take_out, field), icon=ft.Icons.CLOSE
                )
            )
        self.device.open(Offers(self.device, title, offers, detail))

    def _values(self, field: str, labels: dict[Any, str]) -> list[Offer]:
        now = getattr(self.twist, field)
        return [
            Offer(
                f"{field}-{value or 'none'}",
                sentence(label),
                partial(self.fill, field, value),
                chosen=value == now,
            )
            for value, label in labels.items()
        ]

    def _ask(self, field: str) -> None:
        t, device = self.t, self.device
        if field in ("cards", "on"):
            device.open(CardsSheet(self, field))
        elif field in ANSWERS:
            self._ask_what_happens([field], field)
        elif field == "called":
            other = AskName(
                device, t("Another word"), "", lambda word: self.fill(field, checked_call(word)), ("call",)
            )
            offers = self._values(field, {word: call_name(t, word) for word in CALLS})
            offers.append(Offer("call-word", t("Another word"), partial(device.open, other)))
            why = t("The app sees no suits. The player taps this word when it applies.")
            self._offer(t("With a colour, suit or call"), offers, field, why)
        elif field == "start":
            starts = {None: t("its own rank"), "beneath": t("the card beneath it")}
            self._offer(
                t("Higher or lower than"),
                self._values(field, starts | {one: a_card(t, one) for one in RANKS}),
            )
        elif field in ("together", "alike"):
            self._offer(
                t("How many?"), self._values(field, {count: in_words(t, count) for count in _COUNTS}), field
            )
        else:
            self._offer(self.words(), [], field)

    def _ask_what_happens(self, questions: Iterable[str], field: str = "") -> None:
        t, offers = self.t, []
        for answer in (one for kind in KINDS for one in offering(kind).answers):
            if answer.questions[0] in questions:
                (effect,) = twist_effects(with_answer(Twist(*self.twist[:7]), answer))
                words = "… " + say(t, self._draft.rules, effect).does
                id = re.sub("[ =]", "-", write_twist(answer).removeprefix("cards=any "))
                offers.append(
                    Offer(
                        id, words, partial(self._answer, answer), chosen=effect in twist_effects(self.twist)
                    )
                )
        self._offer(t("What happens?"), offers, field)

    def _ask_when(self) -> None:
        t = self.t
        ways: dict[str, tuple[str, Action]] = {
            "on": (t("On certain cards"), partial(self._ask, "on")),
            "called": (t("With a colour, suit or call"), partial(self._ask, "called")),
            "together": (t("When several are laid at once"), partial(self.fill, "together", 2)),
            "alike": (t("When it makes several alike"), partial(self.fill, "alike", 3)),
            "last": (t("As your last card"), partial(self.fill, "last", True)),
            "players": (t("With two players left"), partial(self.fill, "players", 2)),
        }
        offers = [
            Offer(f"when-{field}", *way) for field, way in ways.items() if not getattr(self.twist, field)
        ]
        self._offer(t("Only when?"), offers)

    def _sentence(self) -> ft.Control:
        """Each word stands alone, so that a line can break anywhere."""
        marked = twist_words(
            self.t, self._draft.rules, self.twist, lambda field, words: f"\0{field}:{words}\0:"
        )
        parts: list[ft.Control] = []
        for piece in f":{marked}".split("\0"):
            field, _, words = piece.partition(":")
            words = words.strip(" .…") if parts else sentence(words.strip())
            if words and field:
                parts.append(_blank(words, partial(self._ask, field), f"part-{field}"))
            else:
                parts += [text(word, 18, theme.ON_FELT, theme.STRONG) for word in words.split()]
        if not self.twist.questions:
            parts.append(_blank(self.t("does what?"), partial(self._ask_what_happens, ANSWERS), "add-answer"))
        row = ft.Row(
            parts, wrap=True, spacing=6, run_spacing=6, vertical_alignment=ft.CrossAxisAlignment.CENTER
        )
        return ft.Semantics(
            content=felt([row], padding=10), identifier="sentence", label=self.words(), container=True
        )

    def render(self) -> ft.Control:
        t, twist, draft, place = self.t, self.twist, self._draft, self._place
        body = [note(t("Tap the words to change them.")), self._sentence()]
        unanswered = [one for one in ANSWERS if one not in twist.questions]
        more = []
        if twist.questions and unanswered and twist.fits != "no" and twist.pile != "self":
            more.append(
                button(t("And also…"), partial(self._ask_what_happens, unanswered), "add-answer", expand=1)
            )
        if not all(twist[1:7]):
            more.append(button(t("Only when…"), self._ask_when, "add-condition", expand=1))
        shown, can_be_saved = self._outcome()
        save = partial(self._finish, partial(draft.put_twist, place, twist)) if can_be_saved else None
        buttons = [button(t("Save"), save, "confirm", "main", expand=1)]
        if (twists := draft.rules.twists)[place:]:
            delete = partial(self._finish, partial(draft.set_twists, twists[:place] + twists[place + 1 :]))
            buttons.insert(0, button(t("Delete"), delete, "delete-rule", "danger", expand=1))
        return self.frame(t("Make a rule"), [*body, ft.Row([*more]), *shown], [ft.Row(buttons)])

    def _outcome(self) -> tuple[list[ft.Control], bool]:
        """The example and what else there is to say about the rule, and whether it can be played."""
        t, before = self.t, self._draft.rules
        if not self.twist.questions:
            return [], False
        try:
            rules = with_twist_at(before, self._place, self.twist)
        except RulesError as fault:
            return [
                named("clashes", text(t.problem(fault), 15, theme.DANGER, theme.STRONG), live=True)
            ], False
        place = rules.twists.index(self.twist, self._place)
        said, example = clashes(t, rules, place), twist_example(t, rules, place)
        if rules.jokers != before.jokers:
            said.insert(0, t("This brings jokers into the deck."))
        if example is None:
            said.append(t("With your other rules, this seems to change nothing."))
        shown = [example_panel(t, example, self.device.text_scale, "example-rule")] if example else []
        return shown + [named("clashes", text(" ".join(said), 13, theme.MUTED))] * bool(said), True


def _blank(words: str, ask: Callable[[], None], id: str) -> ft.Control:
    return tappable(
        text(words, 18, theme.ON_GOLD, theme.STRONG),
        ask,
        id=id,
        label=words,
        bgcolor=theme.GOLD,
        border_radius=10,
        padding=12,
    )


class CardsSheet(Screen):
    """Cards are ticked one by one. In “Only these can go on…”, those that are ticked are not barred."""

    is_sheet = True

    def __init__(self, editor: TwistEditor, field: str) -> None:
        super().__init__(editor.device)
        self._editor, self._field = editor, field
        only = field == "cards" and any(map(only_allowed, twist_effects(editor.twist)))
        self._flipped = set(EVERY_RANK if only else ())

    def _toggle(self, rank: int) -> None:
        ranks = {*getattr(self._editor.twist, self._field)} ^ {rank}
        # No cards at all would stand for any.
        if ranks or not self._flipped:
            self._editor.fill(self._field, tuple(sorted(ranks)))

    def render(self) -> ft.Control:
        t, field = self.t, self._field
        now = {*getattr(self._editor.twist, field)} ^ self._flipped
        others = [chip(t("Any card"), not now, partial(self._editor.fill, field, ()), "pick-any", 13)]
        if field == "on":
            others.append(chip(t("Empty pile"), EMPTY in now, partial(self._toggle, EMPTY), "pick-empty", 13))
            others.append(
                chip(sentence(t("its own rank")), SAME in now, partial(self._toggle, SAME), "pick-same", 13)
            )
        body = [
            named("filled", text(self._editor.words(), 16, font=theme.STRONG), live=True),
            felt([rank_picker(self.device, EVERY_RANK, now, self._toggle)], padding=6),
        ]
        if not self._flipped:
            body.append(grid(others, len(others), 6))
        title = t("Which cards?") if field == "cards" else t("Laid on")
        return self.frame(title, body, [button(t("Done"), self.close, "done", "main")])
