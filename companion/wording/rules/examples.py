"""Small situations that the referee rules on, so that an example's answer follows the choice."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from companion.referee import Card, Play, Rules, Ruling, Table, judge
from companion.referee.cards import JOKER, JOKER_RANK, KING, RANKS, Cards
from companion.referee.effects import FIT, FOLLOW, Conditions, EffectKind, twist_effects
from companion.referee.entries import Move
from companion.referee.fit import facing
from companion.referee.judge import Ruled
from companion.referee.table import Holding
from companion.referee.twists import EMPTY, SAME
from companion.wording.cards import a_card, carriers, fits_at_a_glance, fitting_ranks
from companion.wording.table.narrator import Narrator
from companion.wording.table.refusals import misfit_words
from companion.wording.translator import Translator, msgid

NAMES = ("Ann", "Bo", "Cy")
ANN, BO, CY = range(3)
_LEFT_OUT = ("three_on_top", "face_up", "face_down")


class Example(NamedTuple):
    """An example as it is drawn and said. `backs` is how many face-down cards to draw."""

    caption: str
    answer: str
    pile: Cards = ()
    laid: Cards = ()
    backs: int = 0
    allowed: bool | None = None


class Situation(NamedTuple):
    """A move among three players with Ann on turn, after the move `first` if there is one.

    With `holding`, Ann has those cards and the draw pile is gone. `caption` may name the mover as
    `{name}`, the move's card or the one that Ann holds as `{card}`, and the usual caption as `{move}`.
    `uneventful` is the answer if nothing happens, and `then_what` adds which cards may follow.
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


def as_last_card(card: Card) -> Situation:
    caption = msgid("{name} lays {card} as a last card.")
    return Situation((), Play(ANN, (card,)), Holding(1, 0, 0), caption=caption)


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
    of_the_pile = ruling.burn, ruling.gift, after.burned, after.pile
    return ruling.verdict, of_the_pile, after.next, after.clockwise, then


def example_of(t: Translator, rules: Rules, situation: Situation) -> Example:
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
        cards = situation.move.cards
        return [misfit_words(t, table, cards, refusal.reason) if misfits else t("Not allowed.")]
    narrator, after = Narrator(t, NAMES), ruling.table
    events = tuple(event for event in ruling.events if event.kind not in _LEFT_OUT)
    said = narrator.news(Ruled(table, situation.move, ruling._replace(events=events)))
    # The rule that made a move fail stands above its example already.
    said = said[1:] if ruling.failure == "twist" else said
    said = said or [t(situation.uneventful)]
    fits = fits_at_a_glance(t, facing(after, None)) if situation.then_what else ""
    if not any(event.kind in ("burn", "again", "choose") for event in events):
        said.append(f"{narrator.standing(after)}: {fits}." if fits else f"{narrator.standing(after)}.")
    elif fits and after.pile:
        said.append(t("Next: {cards}", cards=fits) + ".")
    return said


def twist_example(t: Translator, rules: Rules, place: int) -> Example | None:
    """A play that goes otherwise without the twist at this place. None if none that is tried does."""
    twist, twists = rules.twists[place], rules.twists
    without = rules.model_copy(update={"twists": twists[:place] + twists[place + 1 :]})
    effects = twist_effects(twist)
    kind = next((one.kind for one in effects if one.kind in FIT + FOLLOW), effects[0].kind)
    for one in situations_for(rules, effects[0].when, kind):
        # Without the twist its call would be refused, which shows nothing.
        usual = one._replace(move=Play(one.move.seat, one.move.cards))
        if outcome(rules, one) != outcome(without, usual):
            return example_of(t, rules, one)
    return None


def situations_for(rules: Rules, when: Conditions, kind: EffectKind) -> Iterator[Situation]:
    """Plays that meet these conditions, and on which an effect of this kind may show."""
    ranks = when.cards or tuple(card.rank for card in plainest(rules)[:2])
    out_of_turn = kind == "anyone" and not when.last
    caption = msgid("Only two are left. {move}") if when.players else ""
    caption = msgid("{move} It was not his turn.") if out_of_turn else caption
    caption = msgid("{move} That was all she had.") if when.last else caption
    for rank in (rank for rank in ranks if rank in ranks_to_try(rules)):
        high = kind in ("fits", "anyone", "from_above", "any", "through")
        others = [card.rank for card in plainest(rules, KING if high else rank - 2, but=rank)]
        tops = [rank if top == SAME else top for top in when.on]
        if not tops:
            tops = [rank, *others, EMPTY] if when.alike else [*others, EMPTY]
        for top in tops:
            count = max(when.together, 1 if top == rank else when.alike, 1)
            beneath = max(when.alike - count, 1) if top == rank else 1
            pile = () if top == EMPTY else (Card(top),) * beneath
            move = Play(BO if out_of_turn else ANN, (Card(rank),) * count, when.called)
            shown = Situation(pile, move, Holding(count, 0, 0) if when.last else None, caption=caption)
            yield shown._replace(then_what=high or kind in FOLLOW, players=when.players or 3)


def ranks_to_try(rules: Rules) -> tuple[int, ...]:
    """Every rank in the deck that can be laid as itself, which a wild joker cannot."""
    return (*RANKS, JOKER_RANK) if rules.jokers not in (None, "wild") else tuple(RANKS)


def after_laying(rules: Rules, pile: Cards) -> Table | None:
    """Ann's turn, after Cy has laid these cards on an empty pile. None if they would not stay."""
    table = table_for(rules, play([], *pile)).with_holding(CY, Holding(hand=9))
    for _, alike in groupby(pile):
        table = judge(table._replace(turn=CY), Play(CY, tuple(alike))).table
    ready = table._replace(turn=ANN, clockwise=True, chooser=None, open_play=None)
    return ready if table.pile == pile else None


def lay_one(table: Table, rank: int) -> Ruling:
    """The ruling when Ann lays one card."""
    return judge(table, Play(ANN, (Card(rank),)))
