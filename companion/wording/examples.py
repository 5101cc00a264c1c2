"""A small situation for each option. The referee rules on it, so the answer follows the choice."""

from typing import NamedTuple

from companion.referee import Card, Chance, PickUp, Play, Rules, Table, ThrowIn, judge, new_table
from companion.referee.cards import JOKER, Cards
from companion.referee.entries import Move
from companion.referee.table import Holding
from companion.scores.replay import Ruled
from companion.scores.standings import Standings, standings
from companion.scores.steps import Agreement, Result, Score, Seat, Seating
from companion.wording.cards import a_card, what_fits
from companion.wording.narrator import Narrator
from companion.wording.options import rank_for
from companion.wording.refusals import misfit_words
from companion.wording.relevance import POWERS, carriers, contested_tops, plain_ranks, see_through_cards
from companion.wording.translator import Translator

NAMES = ("Ann", "Bo", "Cy")
_ANN, _CY = 0, 2
_EXAMPLE_PLAYERS = 4


class Example(NamedTuple):
    caption: str
    answer: str
    pile: Cards = ()
    laid: Cards = ()
    backs: int = 0
    """How many face-down cards to draw."""
    allowed: bool | None = None


def example(t: Translator, rules: Rules, option: str, players: int = 0) -> Example:
    """For an option that matters under these rules."""
    scene = _Scene(t, rules, option)
    if option in POWERS:
        return scene.power(option)
    return scene.around_the_round(option, players) or scene.special_move(option) or scene.on_the_pile(option)


def middle_card(rules: Rules) -> Card:
    """An ordinary card with ordinary cards above and below it: a 9 where that will do."""
    return Card(min(plain_ranks(rules)[1:-1], key=lambda rank: abs(rank - 9)))


class _Scene:
    """Three players, with Ann to play."""

    def __init__(self, t: Translator, rules: Rules, option: str) -> None:
        self.t, self.rules, self.option, self.narrator = t, rules, option, Narrator(t, NAMES)
        subject = rank_for(rules, option) if option in POWERS else None
        self.plain = [Card(rank) for rank in plain_ranks(rules) if rank != subject]
        self.middle, self.high = middle_card(rules), self.plain[-2]

    def power(self, power: str) -> Example:
        card = Card(rank_for(self.rules, power))
        below = [other for other in self.plain if other < card]
        above = [other for other in self.plain if other > card]
        if power == "low":
            return self._play((card,), (above[0] if above else below[-1],))
        if power in ("skip", "reverse") or (power == "burn" and self.rules.burn_restricted):
            return self._play(tuple(below[-1:]), (card,))
        return self._play((self.high,), (card,), then_what=power != "burn")

    def on_the_pile(self, option: str) -> Example:
        rules, middle = self.rules, self.middle
        three = (middle,) * 3
        match option:
            case "jokers":
                joker = self.high._replace(wild=True) if rules.jokers == "wild" else JOKER
                return self._play((middle,), (joker,), then_what=True)
            case "burn_restricted" | "burn_on_low":
                return self._play(contested_tops(rules, option)[-1:], carriers(rules, "burn")[:1])
            case "after_burn" if burners := carriers(rules, "burn"):
                return self._play((self.plain[0],) if self.plain[0] < burners[0] else (), burners[:1])
            case "four_burns" | "after_burn":
                return self._play(three, (middle,))
            case "four_sees_through":
                return self._play((*three, see_through_cards(rules)[0]), (middle,))
            case "after_reset":
                return self._play((self.high,), carriers(rules, "reset"))
            case "skip_stacks":
                return self._play((), carriers(rules, "skip")[:1] * 2)
            case "sequences":
                run = tuple(Card(4 + step) for step in range(rules.sequences or 3))
                return self._ruled(
                    self._table(()).with_holding(_ANN, Holding(hand=len(run))), Play(_ANN, run)
                )
        raise KeyError(option)

    def special_move(self, option: str) -> Example | None:
        t, middle, low = self.t, self.middle, self.plain[0]
        table, name = self._table((middle,)), NAMES[_ANN]
        match option:
            case "chance":
                return self._ruled(table, Chance(_ANN, (Card(self.plain[-1].rank),)))
            case "throw_in":
                table = judge(self._table(()), Play(_ANN, (middle,))).table
                caption = t("{name} lays {card} and draws another.", name=name, card=a_card(t, middle.rank))
                return self._ruled(table, ThrowIn(_ANN, (middle,)), caption)
            case "snap":
                caption = t("{name} jumps in.", name=NAMES[_CY])
                return self._ruled(self._table((middle,) * 3), Play(_CY, (middle,)), caption)
            case "pickup":
                table = table.with_holding(_ANN, Holding(remembered=(self.high.rank,)))
                caption = t("{name} holds {card}, but picks up.", name=name, card=a_card(t, self.high.rank))
                return self._ruled(table, PickUp(_ANN), caption)
            case "pickup_takes_face_up":
                caption = t(
                    "{name} picks up, with {card} from the table.", name=name, card=a_card(t, low.rank)
                )
                return self._ruled(_late(table, Holding(hand=0)), PickUp(_ANN, (low,)), caption)
            case "hand_with_face_up":
                caption = t("{name} lays a last hand card with a face-up one.", name=name)
                return self._ruled(_late(table, Holding(hand=1)), Play(_ANN, (middle,) * 2), caption)
            case "blind_order":
                hint = self.narrator.hint(_late(table, Holding(hand=0, face_up=0)))
                return Example(t("{name} is on blind cards.", name=name), hint, table.pile, backs=3)
        return None

    def around_the_round(self, option: str, players: int) -> Example | None:
        t, rules, (ann, bo, cy) = self.t, self.rules, NAMES
        match option:
            case "starter":
                opening = Card(rules.opening_rank)
                caption = t(
                    "{dealer} deals. {name} holds {card}.", dealer=cy, name=bo, card=a_card(t, opening.rank)
                )
                turn = new_table(rules, len(NAMES), _CY).turn
                return Example(
                    caption, t("{name} leads.", name=bo if turn is None else NAMES[turn]), (opening,)
                )
            case "decks":
                players = players or _EXAMPLE_PLAYERS
                answer = t("The draw pile has {count}", count=new_table(rules, players).draw)
                return Example(
                    t("{count} players", count=players), f"{answer}.", backs=rules.decks_for(players)
                )
            case "dealer":
                answer = t("{name} deals.", name=_after_cy_loses(rules, 1).next_dealer.title())
                return Example(t("{dealer} dealt, and {name} lost.", dealer=ann, name=cy), answer, backs=1)
            case "points_to_lose":
                lost = rules.points_to_lose or 10
                caption = t.plural(
                    "{name} has lost {count} round.", "{name} has lost {count} rounds.", lost, name=cy
                )
                over = _after_cy_loses(rules, lost).over
                return Example(
                    caption, t("{name} loses the session.", name=cy) if over else t("Play on."), backs=1
                )
        return None

    def _table(self, pile: Cards) -> Table:
        return new_table(self.rules, len(NAMES))._replace(pile=pile, turn=_ANN)

    def _play(self, pile: Cards, cards: Cards, then_what: bool = False) -> Example:
        return self._ruled(self._table(pile), Play(_ANN, cards), then_what=then_what)

    def _ruled(self, table: Table, move: Move, caption: str = "", then_what: bool = False) -> Example:
        t, ruling = self.t, judge(table, move)
        refusal, after = ruling.refusal, ruling.table
        if refusal and refusal.reason in ("too_low", "too_high"):
            said = [misfit_words(t, table, refusal.rank, refusal.reason)]
        elif refusal:
            said = [t("Not allowed.")]
        else:
            events = tuple(event for event in ruling.events if event.kind not in ("three_on_top", "face_up"))
            uneventful = (
                t("No burn.") if self.option in ("four_burns", "four_sees_through") else t("Allowed.")
            )
            said = self.narrator.news(Ruled(table, move, ruling._replace(events=events))) or [uneventful]
            if not any(event.kind in ("burn", "again") for event in events):
                fits = f": {what_fits(t, self.rules, after.pile)}" if then_what else ""
                said.append(f"{self.narrator.standing(after)}{fits}.")
        caption = caption or f"{self.narrator.entry(move)}."
        return Example(caption, " ".join(said), table.pile, move.cards, allowed=not refusal)


def _late(table: Table, holding: Holding) -> Table:
    return table._replace(draw=0).with_holding(_ANN, holding)


def _after_cy_loses(rules: Rules, points: int) -> Standings:
    """A round that Ann dealt, from the last seat, and that brings Cy to so many points."""
    ann, bo, cy = (Seat(player=name.lower(), name=name) for name in NAMES)
    seating = Seating(seats=(bo, cy.model_copy(update={"joined_with": points - 1}), ann))
    return standings([seating, Agreement(rules=rules), Score(round="1", result=Result(loser=cy.player))])
