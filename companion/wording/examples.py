"""Small situations that the referee rules on, so that an example's answer follows the choice."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.referee import Card, Play, Rules, Ruling, Table, judge
from companion.referee.cards import JOKER, Cards
from companion.referee.entries import Move
from companion.referee.fit import facing
from companion.referee.judge import Ruled
from companion.referee.table import Holding
from companion.wording.cards import a_card, carriers, fits_at_a_glance, fitting_ranks
from companion.wording.narrator import Narrator
from companion.wording.refusals import misfit_words
from companion.wording.translator import Translator, msgid
from companion.wording.trials import ranks_to_try

NAMES = ("Ann", "Bo", "Cy")
ANN, BO, CY = range(3)
_UNTOLD = ("three_on_top", "face_up", "face_down")


class Example(NamedTuple):
    """What is drawn and said. `backs` is how many face-down cards to draw."""

    caption: str
    answer: str
    pile: Cards = ()
    laid: Cards = ()
    backs: int = 0
    allowed: bool | None = None


class Situation(NamedTuple):
    """A move among three players with Ann on turn, after the move `first` if there is one.

    With `holding`, Ann has those cards and the draw pile is gone. `caption` may name the mover as
    `{name}`, and as `{card}` the move's card or else the one that Ann is known to hold,
    and as `{move}` the usual caption.
    """

    pile: Cards
    move: Move
    holding: Holding | None = None
    first: Move | None = None
    caption: str = ""
    uneventful: str = msgid("Allowed.")
    then_what: bool = False
    players: int = len(NAMES)


def play(pile: Iterable[Card], *cards: Card) -> Situation:
    """Ann lays cards on a pile."""
    return Situation(tuple(pile), Play(ANN, cards))


def cards_in_play(rules: Rules) -> Cards:
    """One of each card that can lie on the pile as itself, lowest first."""
    gone = [*carriers(rules, "burns"), *carriers(rules, "next")]
    return tuple(Card(rank) for rank in ranks_to_try(rules) if rank not in gone)


def plainest(rules: Rules, near: int = 9, but: int = 0) -> list[Card]:
    """The cards to build an example of: those with fewest powers first, and of them the nearest."""
    cards = (card for card in cards_in_play(rules) if card.rank != but)
    return sorted(
        cards, key=lambda card: (card == JOKER, len(rules.powers(card.rank)), abs(card.rank - near))
    )


def table_for(rules: Rules, situation: Situation) -> Table:
    """The position in which the situation's move is made."""
    enough = Holding(hand=max(rules.full_hand, len(situation.move.cards)))
    # Three decks, so that no example is refused for a card too many.
    table = Table(
        rules.model_copy(update={"decks": 3}),
        holdings=(situation.holding or enough, enough, Holding())[: situation.players],
        draw=0 if situation.holding else 20,
        turn=ANN,
        pile=situation.pile,
    )
    return judge(table, situation.first).table if situation.first else table


def outcome(rules: Rules, situation: Situation) -> object:
    """All that a player would notice of the ruling."""
    ruling = judge(table_for(rules, situation), situation.move)
    after = ruling.table
    then = tuple(fitting_ranks(facing(after, None))) if situation.then_what and not ruling.refusal else ()
    return ruling.verdict, ruling.burn, after.next, after.clockwise, after.pile, then


def told(t: Translator, rules: Rules, situation: Situation) -> Example:
    """The situation with the referee's ruling on it."""
    table, move = table_for(rules, situation), situation.move
    ruling = judge(table, move)
    caption = f"{Narrator(t, NAMES).entry(move)}."
    if situation.caption:
        rank = move.cards[0].rank if move.cards else table.holdings[ANN].remembered[0]
        caption = t(situation.caption, name=NAMES[move.seat], card=a_card(t, rank), move=caption)
    answer = " ".join(_answer(t, table, situation, ruling))
    return Example(caption, answer, table.pile, move.cards, allowed=ruling.verdict == "ok")


def _answer(t: Translator, table: Table, situation: Situation, ruling: Ruling) -> list[str]:
    if refusal := ruling.refusal:
        misfits = refusal.reason in ("too_low", "too_high")
        return [
            misfit_words(t, table, situation.move.cards, refusal.reason) if misfits else t("Not allowed.")
        ]
    narrator, after = Narrator(t, NAMES), ruling.table
    events = tuple(event for event in ruling.events if event.kind not in _UNTOLD)
    said = narrator.news(Ruled(table, situation.move, ruling._replace(events=events)))
    # The rule that made a move fail stands above its example already.
    said = said[1:] if ruling.misfit == "twist" else said
    said = said or [t(situation.uneventful)]
    fits = fits_at_a_glance(t, facing(after, None)) if situation.then_what else ""
    if not any(event.kind in ("burn", "again", "choose") for event in events):
        said.append(f"{narrator.standing(after)}: {fits}." if fits else f"{narrator.standing(after)}.")
    elif fits and after.pile:
        said.append(t("Next: {cards}", cards=fits) + ".")
    return said
