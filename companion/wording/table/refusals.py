"""Why an entry was refused, and what would be right."""

from collections.abc import Sequence

from companion.referee import Card, Chance, Table, ThrowIn
from companion.referee.cards import Cards
from companion.referee.effects import AnyEffect
from companion.referee.entries import Entry, Laid, Move
from companion.referee.fit import Facing, card_to_beat, facing, is_set
from companion.referee.rulings import Detail, Refusal
from companion.wording.cards import a_card, call_name, fits_at_a_glance, play_words, several, way_to_fit
from companion.wording.rules.effects import effect_words, is_plain, only_allowed
from companion.wording.rules.own_rules import rules_about, your_rules
from companion.wording.translator import Translator, msgid, sentence

_NOT_ALLOWED: dict[Detail, str] = {
    "no_jokers": msgid("These rules have no jokers."),
    "joker_needs_rank": msgid("Say which card the joker stands for."),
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
    "no_such_call": msgid("These rules have no such call for that card."),
    "no_such_taker": msgid("The pile can only be given to another player who is in."),
    "not_agreeable": msgid("The rules cannot be changed in that way during a round."),
    "not_counting": msgid("The cards are no longer being counted."),
}


def _unusual_demand(faced: Facing) -> AnyEffect | None:
    """The effect that says what may follow, if the top card alone would not tell."""
    rank, _, effect = faced.demand
    return effect if effect and not (is_plain(effect) and rank == faced.top) else None


def misfit_words(t: Translator, table: Table, cards: Cards, reason: str) -> str:
    """Why a card, a set or a run does not go on the pile."""
    faced = facing(table, None)
    if effect := _unusual_demand(faced):
        card = play_words(t, cards)
        too = msgid("{card} is too low.") if reason == "too_low" else msgid("{card} is too high.")
        return f"{sentence(t(too, card=card))} {effect_words(t, table.rules, effect)}"
    facts = {"card": play_words(t, cards), "top": a_card(t, faced.top)}
    if min(cards).rank == faced.top:
        return sentence(t("{card} cannot go on {top}.", **facts))
    if reason == "too_high" and not faced.demand.lower:
        return sentence(t("{card} goes on higher cards, not on {top}.", **facts))
    if reason == "too_low":
        return sentence(t("{card} is too low on {top}.", **facts))
    return sentence(t("{card} is too high on {top}.", **facts))


def refusal_words(t: Translator, names: Sequence[str], table: Table, entry: Entry, refusal: Refusal) -> str:
    """Why an entry was refused. It names no card that the referee remembers: the app is no card counter."""
    why = _cause(t, names, table, entry, refusal)
    if own := doubting_rules(table, entry, refusal):
        return t("{rules} Does it apply? If not: {why}", rules=your_rules(t, own), why=why)
    return why


def _cause(t: Translator, names: Sequence[str], table: Table, entry: Entry, refusal: Refusal) -> str:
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
            return t("By the app’s count, {name} is on face-up cards, one at a time. Wrong tap?", name=name)
        case "too_many":
            return _too_many(t, table, entry, name, refusal.limit)
        case "too_low" | "too_high" | "twist":
            assert isinstance(entry, Laid)
            return _does_not_fit(t, table, entry, refusal)
        case "not_held" if refusal.detail == "none_left":
            return t(
                "That makes too many {cards}: there are only {count}. Wrong tap?",
                count=refusal.limit,
                cards=several(t, refusal.rank),
            )
        case "not_held":
            return t("By the taps so far, {name} cannot have that. Wrong tap?", name=name)
        case "must_play":
            return t("If you can play you must, and {name} seems able to.", name=name)


def doubting_rules(table: Table, entry: Entry | Laid, refusal: Refusal) -> list[str]:
    """The table's own rules that may allow what was refused. The referee cannot tell."""
    if refusal.reason not in ("too_low", "too_high", "twist", "not_a_set", "out_of_turn"):
        return []
    beat = card_to_beat(table.rules, table.pile) if refusal.reason != "out_of_turn" else None
    cards = (*entry.cards, *filter(None, [beat])) if isinstance(entry, Laid) else ()
    return rules_about(table.rules, cards)


def _does_not_fit(t: Translator, table: Table, entry: Laid, refusal: Refusal) -> str:
    faced = facing(table, entry.seat)
    if refusal.effect:
        why = effect_words(t, table.rules, refusal.effect)
    else:
        why = misfit_words(t, table, entry.cards, refusal.reason)
    if isinstance(entry, ThrowIn):
        return why
    chance = table.turn in (None, entry.seat) and _may_take_a_chance(table)
    also = f" {t('You may take a chance.')}" if chance else ""
    if doubting_rules(table, entry, refusal):
        return why + also
    one_fits = not faced.refusal((Card(refusal.rank),))
    if is_set(entry.cards) and not one_fits and (way := way_to_fit(faced, refusal.rank)):
        card = play_words(t, (Card(refusal.rank),) * way[0])
        card = t("{cards} announced as {word}", cards=card, word=call_name(t, way[1])) if way[1] else card
        return f"{why} {sentence(t('{card} would fit.', card=card))}{also}"
    if _unusual_demand(faced) or (refusal.effect and only_allowed(refusal.effect)):
        return why + also
    if (cards := fits_at_a_glance(t, faced)) == t("no card"):
        return f"{why} {t('No single card goes on it: pick up.')}{also}"
    if chance:
        return f"{why} {t('Play {cards}, take a chance, or pick up.', cards=cards)}"
    return f"{why} {t('Play {cards}, or pick up.', cards=cards)}"


def _may_take_a_chance(table: Table) -> bool:
    """Without counting, the draw pile is known to be empty only once somebody is out."""
    return table.rules.chance and (table.draw > 0 if table.counting else not table.out)


def what_may_follow(t: Translator, table: Table, seat: int | None) -> str:
    """The cards that fit, or the chance card if none does."""
    cards = fits_at_a_glance(t, facing(table, seat), beside_keys=True)
    return (
        t("no card, so chance or pick up") if _may_take_a_chance(table) and cards == t("no card") else cards
    )


def _not_a_set(t: Translator, table: Table, entry: Entry) -> str:
    if isinstance(entry, ThrowIn):
        return t("A throw-in must match the top card.")
    if table.rules.sequences:
        return t(
            "Lay one rank, or a run of at least {count}. "
            "It goes up from its lowest card, and stops at the ace.",
            count=table.rules.sequences,
        )
    return t("Cards laid together must be of a kind.")


def _too_many(t: Translator, table: Table, entry: Entry, name: str, limit: int) -> str:
    if isinstance(entry, Chance):
        return t("A chance card is one card.")
    if isinstance(entry, ThrowIn):
        return t("By the app’s count, {name} has just drawn only {count}. Wrong tap?", name=name, count=limit)
    if isinstance(entry, Move) and table.zone(entry.seat) == "face_down":
        return t("By the app’s count, {name} is on blind cards, one at a time. Wrong tap?", name=name)
    return t("By the app’s count, {name} has only {count} to lay. Wrong tap?", name=name, count=limit)
