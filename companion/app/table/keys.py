"""The model of the keys: the ranks, the chips and the small keys round them."""

from collections.abc import Sequence
from functools import lru_cache

from companion.app.table.intents import Chip, ChipKind, Pending
from companion.app.table.interpret import turning_a_card
from companion.app.table.model import Button, Keypad, Link, RankButton
from companion.app.table.offers import chosen_count, subject
from companion.app.table.position import Position
from companion.referee import Rules
from companion.referee.cards import RANKS, Cards
from companion.wording.cards import fitting_ranks, key_captions, rank_name
from companion.wording.session import Sitter
from companion.wording.translator import Translator, msgid

_CHIP_WORDS: dict[ChipKind, tuple[str, ...]] = {
    "plus_joker": (msgid("+joker"),),
    "run": (msgid("Run to…"),),
    "allow": (msgid("Allow anyway"),),
    "blind": (msgid("Blind card? Pick up"),),
    "both": (msgid("Both were {name}’s"), msgid("One player’s pair")),
    "take_back": (msgid("Out of turn: take it back"), msgid("Take it back")),
    "started": (msgid("Yes, {name} started"), msgid("Yes, they started")),
    "missed": (msgid("No, a turn was missed"), msgid("No, missed")),
    "starts": (msgid("Let {name} start"), msgid("They start")),
    "out": (msgid("Is {name} out?"), msgid("{name} out?")),
    "not_out": (msgid("Yes, so {name} picks up"), msgid("Yes: pick up")),
    "out_anyway": (msgid("Out all the same"),),
    "still_in": (msgid("Still in?"),),
    "their_turn": (msgid("Their turn"),),
    "same_pile": (msgid("Keep the pile"),),
    "direction": (msgid("Change direction"), msgid("Other way")),
    "picked_up": (msgid("Picked up"),),
    "leaves": (msgid("Leaves"),),
    "redo": (msgid("Redo"),),
    "cancel": (msgid("Cancel"),),
}
_MORE_THAN_BOTH = (msgid("All were {name}’s"), msgid("All one player’s"))


def keypad(t: Translator, pending: Pending, at: Position, corner: Button) -> Keypad:
    """While a rank is being named, and not played, every key is lit."""
    table, naming = at.table, pending.asking not in (None, "chance", "who_plays")
    answering = bool(pending.asking or pending.wild or table.awaits_card)
    return Keypad(
        _ranks(t, table.rules, () if naming else table.pile, turning_a_card(pending, at)),
        corner,
        not answering,
    )


@lru_cache(maxsize=16)
def _ranks(t: Translator, rules: Rules, pile: Cards, blind: bool) -> tuple[RankButton, ...]:
    lit = fitting_ranks(rules, pile, blind=blind)
    return tuple(_rank_keys(t, rules)[rank, rank in lit] for rank in RANKS)


@lru_cache(maxsize=8)
def _rank_keys(t: Translator, rules: Rules) -> dict[tuple[int, bool], RankButton]:
    keys = {}
    for rank in RANKS:
        captions = tuple(key_captions(t, rules, rank))
        spoken = ", ".join((rank_name(t, rank), *captions))
        keys[rank, True] = RankButton(rank, True, captions, spoken)
        keys[rank, False] = RankButton(rank, False, captions, f"{spoken}, {t('does not fit')}")
    return keys


def chips(
    t: Translator, offered: Sequence[Chip], pending: Pending, at: Position, sitters: Sequence[Sitter] = ()
) -> tuple[Button, ...]:
    count = chosen_count(pending, at) if any(chip.kind == "times" for chip in offered) else 0
    return tuple(
        _chip(
            t,
            chip,
            sitters[chip.number] if sitters and chip.kind != "times" else None,
            chip == Chip("times", count)
            or chip.kind in ("allow", "not_out")
            or (chip.kind == "direction" and pending.turned_round),
            chip.kind == "both" and _joins_several(pending, at),
        )
        for chip in offered
    )


def _joins_several(pending: Pending, at: Position) -> bool:
    last = subject(pending, at)
    joined = last and at.last_tap(last.replacing)
    return bool(joined and len(joined.cards) > 1)


@lru_cache(maxsize=128)
def _chip(t: Translator, chip: Chip, about: Sitter | None, strong: bool, several: bool) -> Button:
    if chip.kind == "times":
        spoken = t("{count} cards", count=chip.number)
        return Button(f"times-{chip.number}", (f"×{chip.number}",), chip, strong, spoken)
    if chip.kind == "plus_one":
        return Button("plus-one", ("+1",), chip, spoken=t("One more card"), repeats=True)
    names = (about.name, about.short_name) if about else ("",)
    templates = _MORE_THAN_BOTH if several else _CHIP_WORDS[chip.kind]
    words = dict.fromkeys(t(template, name=name) for template in templates for name in names)
    return Button(chip.kind.replace("_", "-"), tuple(words), chip, strong, repeats=chip.kind == "redo")


def more(t: Translator) -> Button:
    return Button("more", (t("More"),), Link("more"))


def joker(t: Translator, pending: Pending, at: Position) -> list[Button]:
    jokers = at.table.rules.jokers
    return [Button("joker", (t("Joker"),), "joker", pending.wild, repeats=jokers != "wild")] if jokers else []
