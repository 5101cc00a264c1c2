"""Why an entry was refused, and what would be right."""

from collections.abc import Sequence

from companion.referee import Chance, Table, ThrowIn
from companion.referee.entries import Entry, Move
from companion.referee.fit import card_to_beat
from companion.referee.rulings import Detail, Refusal
from companion.wording.cards import a_card, fitting_ranks, several, what_fits
from companion.wording.translator import Translator, msgid, sentence

_NOT_ALLOWED: dict[Detail, str] = {
    "no_jokers": msgid("These rules have no jokers."),
    "joker_needs_rank": msgid("A wild joker needs a rank. Say what it stands for."),
    "joker_not_wild": msgid("Jokers are not wild under these rules."),
    "no_chance": msgid("These rules have no chance card."),
    "no_draw_pile": msgid("The draw pile is empty, so there is no chance card."),
    "no_throw_in": msgid("These rules have no throw-in."),
    "nothing_to_add_to": msgid("Only a card just drawn can be thrown in, on the player’s own play."),
    "empty_pile": msgid("The pile is empty. Any card goes, and there is nothing to pick up."),
    "not_blind": msgid("Only a single blind or chance card can go unseen."),
    "name_face_up": msgid("Face-up cards go with the pile. Say which."),
    "no_face_up_pickup": msgid("No face-up cards go with this pick-up."),
    "turn_a_card": msgid("First turn up the top card of the draw pile, and say what it is."),
    "not_counting": msgid("The cards are no longer being counted."),
}


def misfit_words(t: Translator, table: Table, rank: int, reason: str) -> str:
    """Why a card of this rank does not go on the pile."""
    beat = card_to_beat(table.rules, table.pile)
    assert beat is not None
    facts = {"card": a_card(t, rank), "top": a_card(t, beat.rank)}
    if rank == beat.rank:
        return sentence(t("{card} cannot go on {top}.", **facts))
    if reason == "too_high" and not table.rules.has("low", beat.rank):
        return sentence(t("{card} goes on higher cards, not on {top}.", **facts))
    if reason == "too_low":
        return sentence(t("{card} is too low on {top}.", **facts))
    return sentence(t("{card} is too high on {top}.", **facts))


def refusal_words(t: Translator, names: Sequence[str], table: Table, entry: Entry, refusal: Refusal) -> str:
    """No wording names a card that the referee remembers: the app is not a card counter."""
    name = names[entry.seat] if isinstance(entry, Move) else ""
    match refusal.reason:
        case "round_over":
            return t("The round is over.")
        case "out_of_turn" if isinstance(entry, ThrowIn) and table.open_play:
            return t("Only {name} can add to that play.", name=names[table.open_play.seat])
        case "out_of_turn" if table.turn is None:
            return t("{name} is not in the round.", name=name)
        case "out_of_turn":
            return t("It is {next}’s turn, not {name}’s.", next=names[table.turn or 0], name=name)
        case "not_allowed":
            assert refusal.detail is not None
            return t(_NOT_ALLOWED[refusal.detail])
        case "not_a_set":
            return _not_a_set(t, table, entry)
        case "too_many" if refusal.detail == "one_face_up":
            return t("By the count, {name} is on face-up cards, one at a time. Mis-tap?", name=name)
        case "too_many":
            return _too_many(t, table, entry, name, refusal.limit)
        case "too_low" | "too_high":
            return f"{misfit_words(t, table, refusal.rank, refusal.reason)} {_advice(t, table)}"
        case "not_held" if refusal.detail == "none_left":
            return t(
                "That makes too many {cards}: the game has {count}. Mis-tap?",
                count=refusal.limit,
                cards=several(t, refusal.rank),
            )
        case "not_held":
            return t("By the taps so far, {name} cannot have that. Mis-tap?", name=name)
        case "must_play":
            return t("Who can play must play, and {name} seems able to.", name=name)


def _advice(t: Translator, table: Table) -> str:
    if not fitting_ranks(table.rules, table.pile):
        return t("No card goes on it: pick up.")
    return t("Play {cards}, or pick up.", cards=what_fits(t, table.rules, table.pile, alone=False))


def _not_a_set(t: Translator, table: Table, entry: Entry) -> str:
    if isinstance(entry, ThrowIn):
        return t("A throw-in must match the top card.")
    if table.rules.sequences:
        return t("Lay one rank, or a run of at least {count}.", count=table.rules.sequences)
    return t("Cards laid together must be of one rank.")


def _too_many(t: Translator, table: Table, entry: Entry, name: str, limit: int) -> str:
    if isinstance(entry, Chance):
        return t("A chance card is one card.")
    if isinstance(entry, ThrowIn):
        return t("By the count, {name} has just drawn only {count}. Mis-tap?", name=name, count=limit)
    if isinstance(entry, Move) and table.zone(entry.seat) == "face_down":
        return t("By the count, {name} is on blind cards, one at a time. Mis-tap?", name=name)
    return t("By the count, {name} has only {count} to lay. Mis-tap?", name=name, count=limit)
