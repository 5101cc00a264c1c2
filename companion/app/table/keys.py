"""The model of the keys: the ranks, the chips and the small keys round them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from companion.app.table.chips import chosen_count, forgotten_call, tap_to_rewrite
from companion.app.table.intents import Chip, ChipKind
from companion.app.table.interpret import player, turning_a_card
from companion.app.table.model import Button, ButtonRole, Keypad, Link, RankButton, TableModel
from companion.app.table.pending import CatchingUp, Pending, Position
from companion.referee import PlayAnyway, Rules
from companion.referee.cards import JOKER, RANKS, Card, rank_text
from companion.referee.effects import FOUR
from companion.referee.fit import Facing, facing
from companion.referee.moves import takes_the_pile_away
from companion.wording.cards import call_name, fitting_ranks, rank_name, way_to_fit
from companion.wording.rules.effects import key_captions, power_of
from companion.wording.session.steps import Sitter
from companion.wording.translator import Translator, msgid

_CHIP_WORDS: dict[ChipKind, tuple[str, ...]] = {
    "plus_joker": (msgid("+joker"),),
    "run": (msgid("Run to…"),),
    "allow": (msgid("Allow anyway"),),
    "confirmed": (msgid("Yes, that’s right"), msgid("Yes")),
    "thrown_in": (msgid("It was thrown in"), msgid("Thrown in")),
    "someone_out": (msgid("Someone went out"), msgid("Who is out?")),
    "agree": (msgid("Agree"),),
    "decline": (msgid("Not our rule"), msgid("No")),
    "blind": (msgid("Blind card? Pick up"), msgid("Blind card?")),
    "both": (msgid("Both were {name}’s"), msgid("Same player’s pair")),
    "take_back": (msgid("Out of turn: take it back"), msgid("Take it back")),
    "started": (msgid("Yes, {name} started"), msgid("Yes, they started")),
    "missed": (msgid("No, a turn was missed"), msgid("No, missed")),
    "starts": (msgid("Let {name} start"), msgid("They start")),
    "out": (msgid("Is {name} out?"), msgid("{name} out?"), msgid("Out?")),
    "not_out": (msgid("Yes, so {name} picks up"), msgid("Yes: pick up")),
    "out_anyway": (msgid("Out all the same"),),
    "still_in": (msgid("Is {name} still in?"), msgid("Still in?")),
    "their_turn": (msgid("Their turn"),),
    "same_pile": (msgid("Keep the pile"),),
    "direction": (msgid("Change direction"), msgid("Other way")),
    "picked_up": (msgid("Picked up"),),
    "leaves": (msgid("Leaves the round"), msgid("Leaves")),
    "redo": (msgid("Redo"),),
    "cancel": (msgid("Cancel"),),
}
_ROLES: dict[ChipKind, ButtonRole] = {"plus_joker": "extra", "run": "extra"}
_ASIDES = ("both", "out", "still_in", "take_back")
# The chips in order, the likeliest first. Any other answers a question, and comes before all of these.
_CARDS = ("times", "run", "plus_joker", "plus_one")
_AFTER_A_PLAY = (*_CARDS, *_ASIDES, "our_rule")
_AFTER_A_REPAIR = (*_CARDS, "our_rule", *_ASIDES)
_AFTER_A_REFUSAL = ("our_rule", "allow", "both", *_CARDS)
_AFTER_A_DOUBT = ("allow", "our_rule", "both", *_CARDS)
_FEW = 4
"""So many chips are in view, and one more for each extra."""
_MORE_THAN_BOTH = (msgid("All were {name}’s"), msgid("All one player’s"))


def keypad(t: Translator, pending: Pending, at: Position, corner: Button) -> Keypad:
    """While a rank is being named, and not played, every key is lit."""
    table, naming = at.table, pending.asking not in (None, "chance", "who_plays")
    answering = bool(pending.asking or pending.wild or table.awaits_card)
    if naming:
        return Keypad(tuple(_rank_keys(t, table.rules)[rank, True] for rank in RANKS), corner, False)
    ranks = _ranks(t, facing(table, player(pending, at)), turning_a_card(pending, at))
    return Keypad(ranks, corner, not answering)


@lru_cache(maxsize=16)
def _ranks(t: Translator, faced: Facing, blind: bool) -> tuple[RankButton, ...]:
    lit, keys = fitting_ranks(faced, blind=blind), _rank_keys(t, faced.rules)
    return tuple(
        _fitting_only(t, keys[rank, True], *way)
        if rank not in lit and (way := way_to_fit(faced, rank, blind=blind))
        else keys[rank, rank in lit]
        for rank in RANKS
    )


def _fitting_only(t: Translator, key: RankButton, count: int, word: str) -> RankButton:
    """A rank that fits only as so many cards, or with a call."""
    times, call = f"×{count}" if count > 1 else "", call_name(t, word) if word else ""
    only = f"{times} {call}".strip()
    return key._replace(lit=False, only=only, spoken=f"{key.spoken}, {t('fits only as {way}', way=only)}")


@lru_cache(maxsize=8)
def _rank_keys(t: Translator, rules: Rules) -> dict[tuple[int, bool], RankButton]:
    """By rank, and by whether the key is lit."""
    keys = {}
    for rank in RANKS:
        captions = tuple(key_captions(t, rules, rank))
        spoken = ", ".join((rank_name(t, rank), *captions))
        # A bounce on a card that leaves no pile would leave no trace either.
        repeats = not takes_the_pile_away(rules, (Card(rank),))
        keys[rank, True] = RankButton(rank, True, power_of(rules, rank), captions, spoken, repeats=repeats)
        keys[rank, False] = keys[rank, True]._replace(lit=False, spoken=f"{spoken}, {t('does not fit')}")
    return keys


def chips(
    t: Translator, offered: Sequence[Chip], pending: Pending, at: Position, sitters: Sequence[Sitter] = ()
) -> tuple[Button, ...]:
    count = chosen_count(pending, at) if any(chip.kind == "times" for chip in offered) else 0
    if not pending.half_made:
        offered = _likeliest_first(offered, count, pending, at)
    return tuple(_chip(t, chip, count, pending, at, sitters) for chip in offered)


def _likeliest_first(offered: Sequence[Chip], count: int, pending: Pending, at: Position) -> list[Chip]:
    refused, rules = pending.refused, at.table.rules
    order: tuple[str, ...] = _AFTER_A_REPAIR if PlayAnyway in map(type, at.frame.entries) else _AFTER_A_PLAY
    if refused:
        # A finger that is on the counts finds them where they were, as does a rank that fits as a set.
        about_the_count = len(refused.cards) > 1 or (count and refused.stands(refused.times(FOUR)))
        # Where only the app's counts object, a slip is likelier than a house rule.
        only_a_doubt = refused.before.counting and refused.stands(refused.uncounted())
        order = _AFTER_A_DOUBT if only_a_doubt else _AFTER_A_REFUSAL
        if about_the_count:
            order = (*_CARDS, *order[:3])
    # Where nothing is thrown in, +1 is only for a fifth card.
    adds_a_card = rules.throw_in or at.nameless or count >= FOUR or rules.jokers == "wild"
    wanted = (chip for chip in offered if adds_a_card or chip.kind != "plus_one")
    return sorted(wanted, key=lambda chip: order.index(chip.kind) if chip.kind in order else -1)


def _chip(
    t: Translator, chip: Chip, count: int, pending: Pending, at: Position, sitters: Sequence[Sitter]
) -> Button:
    match chip.kind:
        case "times":
            times, spoken = chip.number, t("It was {count} cards", count=chip.number)
            return Button(f"times-{times}", (f"×{times}",), chip, "count", times == count, spoken)
        case "plus_one":
            return Button("plus-one", ("+1",), chip, "extra", spoken=t("One more card"), repeats=True)
        case "our_rule" if pending.refused:
            return Button("our-rule", (t("That’s our rule"), t("Our rule")), chip, "answer")
        case "our_rule":
            return Button("our-rule", (t("A house rule?"), t("Our rule")), chip, "aside")
        case "called" | "called_earlier":
            return _call(t, chip, pending, at)
        case _:
            pass
    names = (sitters[chip.number].name, sitters[chip.number].short_name) if sitters else ("",)
    templates = _CHIP_WORDS[chip.kind]
    if chip.kind == "both" and _joins_several(pending, at):
        templates = _MORE_THAN_BOTH
    words = tuple(dict.fromkeys(t(template, name=name) for template in templates for name in names))
    role = "aside" if chip.kind in _ASIDES and not pending.half_made else _ROLES.get(chip.kind, "answer")
    is_on = chip.kind == "direction" and isinstance(pending, CatchingUp) and pending.turned_round
    strong = is_on or chip.kind in ("agree", "not_out", "confirmed")
    return Button(chip.kind.replace("_", "-"), words, chip, role, strong, repeats=chip.kind == "redo")


def _call(t: Translator, chip: Chip, pending: Pending, at: Position) -> Button:
    last = tap_to_rewrite(pending, at) if chip.kind == "called" else forgotten_call(pending, at)
    assert last is not None and last.laid is not None
    word, id = call_name(t, last.calls[chip.number]), f"{chip.kind.replace('_', '-')}-{chip.number + 1}"
    if chip.kind == "called":
        said = last.laid.called == last.calls[chip.number]
        return Button(id, (f"✓ {word}" if said else word,), chip, "extra", strong=said)
    card = rank_text(max(last.laid.cards).rank)
    return Button(id, (t("The {card} was {word}", card=card, word=word), f"{card}: {word}"), chip, "answer")


def _joins_several(pending: Pending, at: Position) -> bool:
    last = tap_to_rewrite(pending, at)
    joined = last and at.last_tap(last.reach)
    return bool(joined and len(joined.cards) > 1)


class SharedOut(NamedTuple):
    """The chips in view, and the rest: behind More if that is `shown`, and else at the top of the menu."""

    shown: tuple[Button, ...]
    rest: tuple[Button, ...]


def share_out(model: TableModel, most: int) -> SharedOut:
    """The likeliest chips, and no more than `most`."""
    why = (Button("why", (model.banner.why,), Link("why"), "extra"),) if model.banner.why else ()
    # Neither Quick ruling nor a catch-up has a turn to keep up with.
    is_a_turn = model.seats and all(chip.press != Chip("cancel") for chip in model.chips)
    few = _FEW + sum(chip.role == "extra" for chip in model.chips) if is_a_turn else most
    room = min(few, most) - len(why)
    shown, rest = first_to_fit(model.chips, room)
    suit_the_menu = model.seats and len(rest) <= 2 and all(chip.role == "aside" for chip in rest)
    if rest and model.more and not suit_the_menu:
        shown, rest = first_to_fit(model.chips, room - 1)
        shown += (model.more,)
    return SharedOut((*shown, *why), rest)


def first_to_fit(chips: Sequence[Button], room: int) -> SharedOut:
    """As many chips as there is room for. ×2 to ×4 are shown all or none."""
    shown: list[Button] = []
    for are_counts, some in groupby(chips, lambda chip: chip.role == "count"):
        wanted, left = list(some), room - len(shown)
        if len(wanted) <= left or not are_counts:
            shown += wanted[:left]
    return SharedOut(tuple(shown), tuple(chip for chip in chips if chip not in shown))


def more(t: Translator) -> Button:
    return Button("more", (t("More"),), Link("more"), "extra")


def joker(t: Translator, pending: Pending, at: Position) -> list[Button]:
    rules = at.table.rules
    if not rules.jokers:
        return []
    repeats = rules.jokers != "wild" and not takes_the_pile_away(rules, (JOKER,))
    return [Button("joker", (t("Joker"),), "joker", "card", pending.wild, repeats=repeats)]
