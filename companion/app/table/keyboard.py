"""A laptop's keys, as the same intents that touch gives."""

from companion.app.table.intents import Chip, ChipKind, Intent, Key, Pending, RankKey
from companion.app.table.offers import chosen_count, offers
from companion.app.table.position import Position
from companion.referee.cards import RANKS, rank_text

_RANKS = {rank_text(rank): rank for rank in RANKS} | {"T": 10, "0": 10}
_KEYS: dict[str, Key] = {
    "P": "pickup",
    "C": "chance",
    "W": "joker",
    "L": "catch_up",
    "S": "next_seat",
    "U": "undo",
    "Backspace": "undo",
    "N": "score",
}
# No two on one key are offered together, or else the first is the likelier.
_CHIPS: dict[str, tuple[ChipKind, ...]] = {
    **dict.fromkeys(("=", "+", "Add"), ("plus_one", "thrown_in")),
    "R": ("run",),
    "F": ("plus_joker",),
    "V": ("allow", "out_anyway", "confirmed"),
    "B": ("both",),
    "O": ("out", "someone_out"),
    "I": ("still_in", "not_out"),
    "G": ("starts", "started", "their_turn", "same_pile", "picked_up"),
    "H": ("blind", "missed"),
    "D": ("direction",),
    "E": ("leaves",),
    **dict.fromkeys(("?", "/"), ("our_rule",)),
    "Z": ("called", "called_earlier"),
}


def intent_of(key: str, pending: Pending, at: Position) -> Intent | None:
    offered = offers(pending, at)
    if chip := next((chip for chip in offered if chip.kind in _CHIPS.get(key, ())), None):
        return chip
    if key == "X" and (counts := [chip.number for chip in offered if chip.kind == "times"]):
        return Chip("times", min(chosen_count(pending, at) + 1, counts[-1]))
    if at.table.over and not pending.catching_up and (key in _RANKS or key in ("P", "C", "W")):
        return None
    return RankKey(_RANKS[key]) if key in _RANKS else _KEYS.get(key)
