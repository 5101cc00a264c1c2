"""The table's own rules: in free words, or as a sentence for the referee whose words are tapped."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.app.drafts import mark
from companion.app.rules.draft import RulesDraft, moved_up, starters, with_part, with_twist_at, without
from companion.referee import Card, Rules, RulesError, Twist
from companion.referee.candidates import offering
from companion.referee.cards import ACE, RANKS
from companion.referee.effects import KINDS, twist_effects
from companion.referee.text.rules_line import checked_call, write_twist
from companion.referee.twists import ANSWERS, EMPTY, EVERY_RANK, MAX_OWN_RULES, MAX_TWISTS, SAME, own_rule
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import AskName, ChooseOne, Offer, chips
from companion.views.screens.rules.drawings import drawn_cards, example_panel
from companion.views.screens.rules.ranks import rank_picker
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, fault, named, note, tappable, text
from companion.views.widgets.buttons import button, button_row, icon_button, tile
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
_CONDITIONS = {
    "on": Twist(on=(ACE,)),
    "called": Twist(called="red"),
    "together": Twist(together=2),
    "alike": Twist(alike=3),
    "last": Twist(last=True),
    "players": Twist(players=2),
}


def _icon(twist: Twist) -> ft.IconData:
    """The emblem of what a twist does."""
    fitting: Power = "barred" if twist.fits == "no" else "anyone" if twist.fits == "anyone" else "fits"
    return EMBLEMS[twist.pile or twist.follow or (fitting if twist.fits else "twist")].icon


def _make_a_rule(device: Device, draft: RulesDraft, rank: int | None) -> None:
    """Offer some twists, of which the table picks the nearest to its own."""
    t, offers = device.t, []
    for id, twist in starters(rank).items():
        editor = TwistEditor(device, draft, len(draft.rules.twists), twist)
        words = editor.words(twist) if twist.questions else t("Something else")
        offers.append(Offer(f"start-{id}", words, partial(device.open, editor), icon=_icon(twist)))
    hint = t("You can then change its words.")
    device.open(ChooseOne(device, t("Which is most like yours?"), offers, hint))


class TwistEditor(Screen):
    """A twist as a sentence whose words are tapped. It is saved at `place`, which is last for a new one."""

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
        """The sentence cut into pairs: a field of the twist, or "" between fields, and its words."""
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
        """Offer parts to add to the twist, or to put in place of its `field`."""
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
        why = (
            t("The app sees no suits. The player taps this word when it applies.")
            if field == "called"
            else ""
        )
        device.open(ChooseOne(device, title, offers, why, columns=2 if field in _VALUES else 1))

    def _ask(self, field: str) -> None:
        if field in ("cards", "on"):
            return self.device.open(CardsSheet(self, field))
        if field in ANSWERS:
            return self._ask_what_happens(field)
        parts = {f"{field}-{value}": Twist(**{field: value}) for value in _VALUES.get(field, ())}
        return self._choose(self.t("Change the words"), parts, field)

    def _ask_what_happens(self, field: str = "") -> None:
        """Offer other answers in place of `field`, or else answers to the questions that are left."""
        wanted = [field] if field else [one for one in ANSWERS if one not in self.twist.questions]
        answers = (one for kind in KINDS for one in offering(kind).answers if one.questions[0] in wanted)
        parts = {re.sub("[ =]", "-", write_twist(one).partition(" ")[2]): one for one in answers}
        self._choose(self.t("What happens?"), parts, field)

    def _ask_when(self) -> None:
        unused = {f"when-{name}": part for name, part in _CONDITIONS.items() if not getattr(self.twist, name)}
        self._choose(self.t("Only when…"), unused)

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
        box = ft.Container(row, padding=ft.Padding.symmetric(vertical=14))
        return ft.Semantics(content=box, identifier="sentence", label=self.words(self.twist), container=True)

    def render(self) -> ft.Control:
        t, twist, draft, place = self.t, self.twist, self.draft, self._place
        also = when = delete = None
        if twist.fits != "no" and twist.pile != "self" and 0 < len(twist.questions) < len(ANSWERS):
            also = button(t("And also…"), self._ask_what_happens, "add-answer")
        if not (all(getattr(twist, field) for field in _CONDITIONS) or self.names_the_others):
            when = button(t("Only when…"), self._ask_when, "add-condition")
        body = [
            note(t("Tap the words to change them."), centre=True),
            self._sentence(),
            button_row(also, when),
        ]
        save: Action | None = None
        try:
            if twist.questions:
                body += self._outcome(with_twist_at(draft.rules, place, twist))
                save = partial(self._finish, partial(draft.put_twist, place, twist))
        except RulesError as error:
            body.append(fault("clashes", t.problem(error)))
        if (twists := draft.rules.twists)[place:]:
            drop = partial(draft.set_twists, twists[:place] + twists[place + 1 :])
            delete = button(t("Delete"), partial(self._finish, drop), "delete-rule", "danger")
        ways = button_row(delete, button(t("Save"), save, "confirm", "main"))
        return self.frame(t("Make a rule"), body, [ways], paper=False)

    def _outcome(self, rules: Rules) -> list[ft.Control]:
        """The example, and what else there is to say about the rule."""
        t, place = self.t, rules.twists.index(self.twist, self._place)
        said, example = clashes(t, rules, place), twist_example(t, rules, place)
        if rules.jokers != self.draft.rules.jokers:
            said.insert(0, t("This brings jokers into the deck."))
        shown = []
        if example:
            shown.append(example_panel(t, self.draft.rules, example, self.device.text_scale, "example-rule"))
        else:
            said.append(t("With your other rules, this seems to change nothing."))
        if said:
            shown.append(named("clashes", text(" ".join(said), 13, theme.MUTED)))
        return shown


def _blank(words: str, ask: Action, id: str) -> ft.Control:
    shown, lip = text(words, 18, theme.ON_KEY, theme.DISPLAY), theme.lip(theme.CARD_EDGE)
    return tappable(
        shown, ask, id=id, label=words, bgcolor=theme.KEY, shadow=lip, border_radius=12, padding=12
    )


class CardsSheet(Screen):
    """Ticks the cards of a twist. In “Only these can go on…”, the twist names the unticked ones."""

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
        t, field, editor = self.t, self._field, self._editor
        now = {*getattr(editor.twist, field)} ^ self._flipped
        others = [Offer("pick-any", t("Any card"), partial(editor.fill, field, ()), chosen=not now)]
        if field == "on":
            for top, id in ((EMPTY, "pick-empty"), (SAME, "pick-same")):
                label = sentence(tops_words(t, (top,)))
                others.append(Offer(id, label, partial(self._toggle, top), chosen=top in now))
        body = [
            named("filled", text(editor.words(editor.twist), 16, font=theme.STRONG), live=True),
            rank_picker(self.device, editor.draft.rules, EVERY_RANK, now, self._toggle),
        ]
        if not self._flipped:
            body.append(chips(self.device, others, len(others), 13))
        title = t("Which cards?") if field == "cards" else t("Laid on")
        return self.frame(title, body, [button(t("Done"), self.close, "done", "main")])


def own_rule_rows(device: Device, draft: RulesDraft, rank: int | None = None) -> list[ft.Control]:
    """The twists and own rules, or those about one rank, and the ways to add one."""
    rows = _twist_rows(device, draft, rank)
    # A record has no entry for free words, so they wait for the end of the round.
    return rows if draft.in_mid_round else rows + _free_word_rows(device, draft, rank)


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
            label = t("Move {name} up", name=words)
            row.append(icon_button(ft.Icons.ARROW_UPWARD, label, up, f"raise-{place + 1}"))
        rows.append(ft.Row(row, spacing=0))
    if len(twists) == MAX_TWISTS:
        full = t("The referee takes at most {most} rules that you have made.", most=MAX_TWISTS)
        return [*rows, note(full)]
    label = t("Make a rule about {card}", card=a_card(t, rank)) if rank else t("Make a rule")
    add, why = partial(_make_a_rule, device, draft, rank), t("The referee checks it.")
    return [*rows, tile(label, add, "make-rule", why, leading=ft.Icons.ADD, small=True)]


def _free_word_rows(device: Device, draft: RulesDraft, rank: int | None) -> list[ft.Control]:
    t, own = device.t, draft.rules.own
    rows = []
    for place, one in enumerate(own):
        if rank in (None, one.rank):
            card = drawn_cards((Card(one.rank),), device.text_scale, draft.rules) if one.rank else None
            edit = partial(device.open, OwnRuleEditor(device, draft, place))
            rows.append(
                tile(one.text, edit, f"own-{place + 1}", leading=card or ft.Icons.EDIT_NOTE, small=True)
            )
    if len(own) == MAX_OWN_RULES:
        return [*rows, note(t("A table can have at most {most} rules of its own.", most=MAX_OWN_RULES))]
    label, why = t("Write a rule in your own words"), t("For what no referee can check.")
    add = partial(device.open, OwnRuleEditor(device, draft, len(own), rank))
    return [*rows, tile(label, add, "add-own", why, leading=ft.Icons.ADD, small=True)]


class OwnRuleEditor(Screen):
    """A sheet for the own rule at `place`, or for a new one if that is past the last."""

    is_sheet = True

    def __init__(self, device: Device, draft: RulesDraft, place: int, rank: int | None = None) -> None:
        super().__init__(device)
        self._draft, self._place = draft, place
        self._old = next(iter(draft.rules.own[place:]), None)
        self._text = Draft(self._old.text if self._old else "")
        self._rank = self._old.rank if self._old else rank
        about = ("own-rule", self._text.value, self._rank)
        self.form = Form(device, about, {"text": self._text, "rank": Attribute(self, "_rank", int | None)})

    def _pick(self, rank: int) -> None:
        self._rank = None if rank == self._rank else rank

    def _replace(self, keep: bool) -> None:
        own, place = self._draft.rules.own, self._place
        written = (own_rule(self._text.value, self._rank),) if keep else ()
        self._draft.set_own((*own[:place], *written, *own[place + 1 :]))
        self.form.saved()
        self.close()

    def render(self) -> ft.Control:
        t, save = self.t, partial(self._replace, True)
        body = [
            note(t("In your own words, such as “First out is crowned”. The referee will not check it.")),
            self._text.field(t("The rule"), save, "own-text", lines=2, focus=not self._old),
            text(t("Remind us when this card is played (optional)"), 14, font=theme.STRONG),
            rank_picker(self.device, self._draft.rules, EVERY_RANK, [self._rank or 0], self._pick),
        ]
        delete = button(t("Delete"), partial(self._replace, False), "delete-own", "danger")
        ways = button_row(delete if self._old else None, button(t("Save"), save, "confirm", "main"))
        return self.frame(t("A rule in your own words"), body, [ways])
