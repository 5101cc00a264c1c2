"""The table's own rules: in free words, or as a sentence for the referee whose words are tapped."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.app.drafts import mark
from companion.app.rules import RulesDraft, moved_up, starters, with_part, with_twist_at, without
from companion.referee import Card, Rules, RulesError, Twist
from companion.referee.candidates import offering
from companion.referee.cards import ACE, RANKS
from companion.referee.effects import KINDS, twist_effects
from companion.referee.text.rules_line import checked_call, write_twist
from companion.referee.twists import ANSWERS, EMPTY, EVERY_RANK, MAX_OWN_RULES, MAX_TWISTS, SAME, own_rule
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import AskName, ChooseOne, Offer
from companion.views.screens.rules.drawings import drawn_cards, example_panel, felt
from companion.views.screens.rules.ranks import rank_picker
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, tappable, text
from companion.views.widgets.buttons import button, chip, grid, icon_button, tile
from companion.views.widgets.field import Draft
from companion.views.widgets.playing_cards import EMBLEMS
from companion.wording.cards import CALLS, a_card
from companion.wording.rules.changes import clashes
from companion.wording.rules.effects import Power, about, only_allowed, tops_words, twist_words
from companion.wording.rules.examples import twist_example
from companion.wording.translator import sentence

# What each blank can be filled in with, and what a new condition starts as.
_VALUES: dict[str, Sequence[Any]] = {
    **dict.fromkeys(("together", "alike"), range(2, 9)),
    "called": CALLS,
    "start": ("beneath", *RANKS),
}
_CONDITIONS: dict[str, Any] = {
    "on": (ACE,),
    "called": "red",
    "together": 2,
    "alike": 3,
    "last": True,
    "players": 2,
}


def _icon(twist: Twist) -> ft.IconData:
    """The emblem of what it does."""
    fitting: Power = "barred" if twist.fits == "no" else "anyone" if twist.fits == "anyone" else "fits"
    return EMBLEMS[twist.pile or twist.follow or (fitting if twist.fits else "twist")].icon


def make_a_rule(device: Device, draft: RulesDraft, rank: int | None) -> None:
    """Begin with the sentence that is nearest to the table's rule."""
    t, offers = device.t, []
    for id, twist in starters(rank).items():
        editor = TwistEditor(device, draft, len(draft.rules.twists), twist)
        words = editor.words(twist) if twist.questions else t("Something else")
        offers.append(Offer(f"start-{id}", words, partial(device.open, editor), icon=_icon(twist)))
    device.open(
        ChooseOne(device, t("Which is most like yours?"), offers, t("You can then change its words."))
    )


class TwistEditor(Screen):
    """The draft's twist at `place`, or a new one that begins as `twist`."""

    def __init__(self, device: Device, draft: RulesDraft, place: int, twist: Twist) -> None:
        super().__init__(device)
        self.draft, self._place, self.twist = draft, place, twist
        # A joker that is named is brought in, so the sentence must show it.
        self._with_jokers = draft.rules.model_copy(update={"jokers": "high"})
        self.form = Form(device, ("twist", mark(twist)), {"twist": Attribute(self, "twist", Twist)})

    def words(self, twist: Twist) -> str:
        return twist_words(self.t, self._with_jokers, twist)

    @property
    def names_the_others(self) -> bool:
        """Whether it reads “Only these can go on…”."""
        return any(map(only_allowed, twist_effects(self.twist)))

    def _pieces(self, twist: Twist) -> list[list[str]]:
        """The sentence in pieces, each after the field that it says, or after nothing."""
        marked = twist_words(self.t, self._with_jokers, twist, lambda field, words: f"\0{field}:{words}\0:")
        return [piece.split(":", 1) for piece in f":{marked}".split("\0")]

    def fill(self, field: str, value: Any) -> None:
        self.twist = self.twist._replace(**{field: value})

    def _finish(self, action: Action) -> None:
        action()
        self.form.saved()
        self.close()

    def _add(self, part: Twist) -> None:
        before, self.twist = self.twist, with_part(self.twist, part)
        if {*before.questions} - {*self.twist.questions}:
            self.device.say(self.t("Those cannot both happen, so the earlier answer was taken out."))

    def _choose(self, title: str, parts: dict[str, Twist], field: str = "") -> None:
        """Each part is shown alone, as a sentence about these cards or as a word."""
        t, device, offers = self.t, self.device, []
        for id, part in parts.items():
            words, result = self.words(part._replace(cards=self.twist.cards)), with_part(self.twist, part)
            words = sentence(dict(self._pieces(result))[field]) if field in _VALUES else words
            chosen = result == self.twist if field else None
            offers.append(Offer(id, words, partial(self._add, part), chosen=chosen))
        if field == "called":
            ask = AskName(device, title, "", lambda word: self.fill(field, checked_call(word)), ("call",))
            offers.append(Offer("call-word", t("Another word"), partial(device.open, ask)))
        if field:
            take_out = partial(setattr, self, "twist", without(self.twist, field))
            offers.append(Offer("take-out", t("Take this out"), take_out, icon=ft.Icons.CLOSE))
        why = t("The app sees no suits. The player taps this word when it applies.")
        device.open(
            ChooseOne(device, title, offers, why if field == "called" else "", 1 + (field in _VALUES))
        )

    def _ask(self, field: str) -> None:
        if field in ("cards", "on"):
            return self.device.open(CardsSheet(self, field))
        if field in ANSWERS:
            return self._ask_what_happens(field)
        parts = {f"{field}-{value}": Twist(**{field: value}) for value in _VALUES.get(field, ())}
        return self._choose(self.t("Change the words"), parts, field)

    def _ask_what_happens(self, field: str = "") -> None:
        """Another answer to one question, or an answer to one more."""
        wanted = [field] if field else [one for one in ANSWERS if one not in self.twist.questions]
        answers = (one for kind in KINDS for one in offering(kind).answers if one.questions[0] in wanted)
        parts = {re.sub("[ =]", "-", write_twist(one).partition(" ")[2]): one for one in answers}
        self._choose(self.t("What happens?"), parts, field)

    def _ask_when(self) -> None:
        unused = {field: value for field, value in _CONDITIONS.items() if not getattr(self.twist, field)}
        self._choose(self.t("Only when…"), {f"when-{one}": Twist(**{one: unused[one]}) for one in unused})

    def _sentence(self) -> ft.Control:
        parts: list[ft.Control] = []
        for field, words in self._pieces(self.twist):
            words = words.strip(" .,…") if parts else sentence(words.strip())
            if words and field:
                parts.append(_blank(words, partial(self._ask, field), f"part-{field}"))
            else:
                # Each word stands alone, so that a line can break anywhere.
                parts += [text(word, 20, theme.INK, theme.DISPLAY) for word in words.split()]
        if not self.twist.questions:
            parts.append(_blank(self.t("does what?"), self._ask_what_happens, "add-answer"))
        row = ft.Row(parts, wrap=True, spacing=7, run_spacing=9, alignment=ft.MainAxisAlignment.CENTER)
        said = self.words(self.twist)
        return ft.Semantics(
            content=ft.Container(row, padding=ft.Padding.symmetric(vertical=14)),
            identifier="sentence",
            label=said,
            container=True,
        )

    def render(self) -> ft.Control:
        t, twist, draft, place = self.t, self.twist, self.draft, self._place
        is_whole = twist.fits == "no" or twist.pile == "self" or len(twist.questions) in (0, len(ANSWERS))
        more = [] if is_whole else [button(t("And also…"), self._ask_what_happens, "add-answer", expand=1)]
        if not (all(twist[1:7]) or self.names_the_others):
            more.append(button(t("Only when…"), self._ask_when, "add-condition", expand=1))
        body = [note(t("Tap the words to change them."), centre=True), self._sentence(), ft.Row([*more])]
        save: Action | None = None
        try:
            if twist.questions:
                body += self._outcome(with_twist_at(draft.rules, place, twist))
                save = partial(self._finish, partial(draft.put_twist, place, twist))
        except RulesError as fault:
            body.append(named("clashes", text(t.problem(fault), 15, theme.DANGER, theme.STRONG), live=True))
        buttons = [button(t("Save"), save, "confirm", "main", expand=1)]
        if (twists := draft.rules.twists)[place:]:
            delete = partial(self._finish, partial(draft.set_twists, twists[:place] + twists[place + 1 :]))
            buttons.insert(0, button(t("Delete"), delete, "delete-rule", "danger", expand=1))
        return self.frame(t("Make a rule"), body, [ft.Row(buttons)], paper=False)

    def _outcome(self, rules: Rules) -> list[ft.Control]:
        """The example, and what else there is to say about the rule."""
        t, place = self.t, rules.twists.index(self.twist, self._place)
        said, example = clashes(t, rules, place), twist_example(t, rules, place)
        if rules.jokers != self.draft.rules.jokers:
            said.insert(0, t("This brings jokers into the deck."))
        if example is None:
            said.append(t("With your other rules, this seems to change nothing."))
        shown = (
            [example_panel(t, self.draft.rules, example, self.device.text_scale, "example-rule")]
            if example
            else []
        )
        return [*shown, named("clashes", text(" ".join(said), 13, theme.MUTED))] if said else shown


def _blank(words: str, ask: Action, id: str) -> ft.Control:
    shown, lip = text(words, 18, theme.ON_KEY, theme.DISPLAY), theme.lip(theme.CARD_EDGE)
    return tappable(
        shown, ask, id=id, label=words, bgcolor=theme.KEY, shadow=lip, border_radius=12, padding=12
    )


class CardsSheet(Screen):
    """Cards are ticked one by one. In “Only these can go on…”, those that are ticked are not barred."""

    is_sheet = True

    def __init__(self, editor: TwistEditor, field: str) -> None:
        super().__init__(editor.device)
        self._editor, self._field = editor, field
        self._flipped = set(EVERY_RANK if field == "cards" and editor.names_the_others else ())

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
            for top, id in ((EMPTY, "pick-empty"), (SAME, "pick-same")):
                label = sentence(tops_words(t, (top,)))
                others.append(chip(label, top in now, partial(self._toggle, top), id, 13))
        body = [
            named("filled", text(self._editor.words(self._editor.twist), 16, font=theme.STRONG), live=True),
            felt(
                [rank_picker(self.device, self._editor.draft.rules, EVERY_RANK, now, self._toggle)], padding=6
            ),
        ]
        if not self._flipped:
            body.append(grid(others, len(others), 6))
        title = t("Which cards?") if field == "cards" else t("Laid on")
        return self.frame(title, body, [button(t("Done"), self.close, "done", "main")])


def own_rule_rows(device: Device, draft: RulesDraft, rank: int | None = None) -> list[ft.Control]:
    """The twists and own rules, or those about one rank, and the ways to add one."""
    # A record has no entry for free words, so they wait for the end of the round.
    return _twist_rows(device, draft, rank) + (
        [] if draft.in_mid_round else _free_word_rows(device, draft, rank)
    )


def _twist_rows(device: Device, draft: RulesDraft, rank: int | None) -> list[ft.Control]:
    t, rules, twists = device.t, draft.rules, draft.rules.twists

    def edit(place: int, twist: Twist) -> None:
        device.open(TwistEditor(device, draft, place, twist))

    rows: list[ft.Control] = []
    for place, twist in enumerate(twists):
        if rank is not None and rank not in (about(twist_effects(twist)[0]) or EVERY_RANK):
            continue
        words, detail = twist_words(t, rules, twist), "\n".join(clashes(t, rules, place))
        row = [tile(words, partial(edit, place, twist), f"made-{place + 1}", detail, small=True, expand=1)]
        if rank is None and twists[1:]:
            up = partial(draft.set_twists, moved_up(twists, place)) if place else None
            row.append(
                icon_button(ft.Icons.ARROW_UPWARD, t("Move {name} up", name=words), up, f"raise-{place + 1}")
            )
        rows.append(ft.Row(row, spacing=0))
    if len(twists) == MAX_TWISTS:
        return [
            *rows,
            note(t("The referee takes at most {most} rules that you have made.", most=MAX_TWISTS)),
        ]
    label = t("Make a rule about {card}", card=a_card(t, rank)) if rank else t("Make a rule")
    add = partial(make_a_rule, device, draft, rank)
    return [
        *rows,
        tile(label, add, "make-rule", t("The referee checks it."), leading=ft.Icons.ADD, small=True),
    ]


def _free_word_rows(device: Device, draft: RulesDraft, rank: int | None) -> list[ft.Control]:
    t, own = device.t, draft.rules.own
    rows = [
        tile(
            one.text,
            partial(device.open, OwnRuleEditor(device, draft, place)),
            f"own-{place + 1}",
            leading=drawn_cards((Card(one.rank),), device.text_scale, draft.rules)
            if one.rank
            else ft.Icons.EDIT_NOTE,
            small=True,
        )
        for place, one in enumerate(own)
        if rank in (None, one.rank)
    ]
    if len(own) == MAX_OWN_RULES:
        return [*rows, note(t("A table can have at most {most} rules of its own.", most=MAX_OWN_RULES))]
    label, why = t("Write a rule in your own words"), t("For what no referee can check.")
    add = partial(device.open, OwnRuleEditor(device, draft, len(own), rank))
    return [*rows, tile(label, add, "add-own", why, leading=ft.Icons.ADD, small=True)]


class OwnRuleEditor(Screen):
    """The own rule at `place`, or a new one if that is past the last."""

    is_sheet = True

    def __init__(self, device: Device, draft: RulesDraft, place: int, rank: int | None = None) -> None:
        super().__init__(device)
        self._rules, self._place = draft, place
        self._old = next(iter(draft.rules.own[place:]), None)
        self._text = Draft(self._old.text if self._old else "")
        self._rank = self._old.rank if self._old else rank
        about = ("own-rule", self._text.value, self._rank)
        self.form = Form(device, about, {"text": self._text, "rank": Attribute(self, "_rank", int | None)})

    def _pick(self, rank: int) -> None:
        self._rank = None if rank == self._rank else rank

    def _replace(self, keep: bool) -> None:
        own, place = self._rules.rules.own, self._place
        written = (own_rule(self._text.value, self._rank),) if keep else ()
        self._rules.set_own((*own[:place], *written, *own[place + 1 :]))
        self.form.saved()
        self.close()

    def render(self) -> ft.Control:
        t, save = self.t, partial(self._replace, True)
        body = [
            note(t("In your own words, such as “First out is crowned”. The referee will not check it.")),
            self._text.field(t("The rule"), save, "own-text", lines=2, focus=not self._old),
            text(t("Remind us when this card is played (optional)"), 14, font=theme.STRONG),
            felt(
                [rank_picker(self.device, self._rules.rules, EVERY_RANK, [self._rank or 0], self._pick)],
                padding=6,
            ),
        ]
        buttons = [button(t("Save"), save, "confirm", "main", expand=1)]
        if self._old:
            buttons.insert(
                0, button(t("Delete"), partial(self._replace, False), "delete-own", "danger", expand=1)
            )
        return self.frame(t("A rule in your own words"), body, [ft.Row(buttons)])
