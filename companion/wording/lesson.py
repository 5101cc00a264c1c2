"""A first lesson under a table's rules: a few drawn steps, with questions that the referee marks."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from companion.referee import Card, Rules, Ruling, Table
from companion.referee.cards import KING, QUEEN, Cards
from companion.referee.effects import FOUR, effects_of
from companion.referee.fit import facing, see_through
from companion.referee.table import Holding, Zone
from companion.referee.twists import EVERY_RANK
from companion.wording.cards import a_card
from companion.wording.crib import Row, basics, card_rows, four_row, general_rows
from companion.wording.effects import effect_words
from companion.wording.own_rules import ranks_in
from companion.wording.refusals import misfit_words
from companion.wording.translator import Translator, msgid, sentence
from companion.wording.trials import YOU, facing_you, laid, ranks_to_try

Ask = Literal["play", "burn", "turn", "blind", "last"]
_QUESTIONS: dict[Ask, str] = {
    "play": msgid("Which of these can you play?"),
    "burn": msgid("Which of these burn the pile?"),
    "turn": msgid("Which of these change who plays next?"),
    "blind": msgid("Which blind cards would make you pick up?"),
    "last": msgid("Which of these could you go out on?"),
}
_IS_RIGHT: dict[Ask, Callable[[Ruling], bool]] = {
    "play": lambda ruling: ruling.verdict == "ok",
    "burn": lambda ruling: ruling.burn is not None,
    "turn": lambda ruling: ruling.verdict == "ok" and ruling.table.turn != YOU + 1,
    "blind": lambda ruling: ruling.verdict == "failed",
    "last": lambda ruling: YOU in ruling.table.out,
}
_HOLDINGS: dict[Ask, Holding] = {"blind": Holding(0, 0, 2), "last": Holding(1, 0, 0)}
_CHOICES, _ROWS_A_STEP = 4, 3


class Choice(NamedTuple):
    """A card to pick or leave, and what the referee makes of it."""

    card: Card
    right: bool
    why: str


class Question(NamedTuple):
    """At least one of the choices is right, and at least one is not."""

    ask: Ask
    words: str
    pile: Cards
    choices: tuple[Choice, ...]

    def slips(self, picked: Iterable[Card]) -> list[Choice]:
        """The choices that were picked though wrong, or left though right."""
        chosen = set(picked)
        return [one for one in self.choices if one.right != (one.card in chosen)]


class Step(NamedTuple):
    """`rows` are the parts of the crib that it takes to answer the question."""

    id: str
    title: str
    words: str
    rows: tuple[Row, ...] = ()
    question: Question | None = None


def lesson(t: Translator, rules: Rules) -> list[Step]:
    """Every card that does something is taught. A step that these rules leave nothing to ask is left out."""
    teacher = _Teacher(t, rules)
    steps = [
        step for make in (teacher.aim, teacher.turn, teacher.special, teacher.burning) if (step := make())
    ]
    return [*steps, *teacher.the_rest(steps), *filter(None, [teacher.end()])]


class Stage(NamedTuple):
    """So many of a player's cards, which are played before those of the next stage."""

    zone: Zone
    cards: int
    title: str
    words: str


def stages(t: Translator, rules: Rules) -> list[Stage]:
    """What the first step draws."""
    draw = t("Draw up to {count} while the draw pile lasts.", count=rules.full_hand)
    hand, table = Stage("hand", rules.hand, t("First your hand"), draw), rules.table_cards
    face_up = Stage(
        "face_up", table, t("Then the face-up cards"), t("Once your hand and the draw pile are empty.")
    )
    blind = Stage("face_down", table, t("Last the blind cards"), t("Nobody looks at the blind cards."))
    return [hand, face_up, blind] if table else [hand]


class _Teacher:
    def __init__(self, t: Translator, rules: Rules) -> None:
        self.t, self.rules = t, rules
        # The referee cannot mark an answer that a rule in free words may overrule.
        unchecked = {rank for rule in rules.own for rank in ranks_in(rule)}
        self.ranks = [rank for rank in ranks_to_try(rules) if rank not in unchecked]
        self._special = {card.rank for row in card_rows(t, rules, self.ranks) for card in row.cards}

    def aim(self) -> Step:
        t = self.t
        return Step(
            "aim", t("Your cards"), t("Get rid of all your cards by laying them on a pile in the middle.")
        )

    def turn(self) -> Step:
        t = self.t
        title, words = t("Your turn"), f"{basics(t, self.rules)} {t('You may lay several of one rank.')}"
        asked = (
            self._ask("play", (Card(top),), [top, *self._near(top - 3)[:1], *self._near(top + 2)[:1]])
            for top in self._near(8)
        )
        return self._step("turn", title, words, asked) or Step("turn", title, words)

    def special(self) -> Step | None:
        t, rules = self.t, self.rules
        # Burn cards have a step of their own.
        special = [rank for rank in self.ranks if rank in self._special and "burn" not in rules.powers(rank)]
        special.sort(key=lambda rank: set(rules.powers(rank)).isdisjoint(("reset", "invisible", "anytime")))
        lows = [rank for rank in special if rules.has("low", rank)]
        on_low = (
            self._ask(
                "play", (Card(low),), [*[one for one in special if one != low][:1], self._near(low - 2)[0]]
            )
            for low in lows
        )
        on_high = (self._ask("play", (Card(top),), special[:2]) for top in self._near(KING - 1))
        asked = chain(on_low, on_high)
        words = t("Some cards do something special.")
        return self._step("special", t("Special cards"), words, asked) if special else None

    def burning(self) -> Step | None:
        t, rules = self.t, self.rules
        burners = [rank for rank in self.ranks if "burn" in rules.powers(rank)][:1]
        most = FOUR - 1 if rules.four_burns and rules.four_across_turns else 1
        # Under a twist, fewer than four may burn.
        piles = ((Card(top),) * lying for lying in range(most, 0, -1) for top in self._near(6))
        asked = (self._ask("burn", pile, [*burners, pile[0].rank]) for pile in piles)
        words = t("A burned pile is put aside for the rest of the round.")
        step = self._step("burning", t("Burning the pile"), words, asked)
        if step and step.question:
            return step._replace(rows=(*step.rows, *four_row(t, rules, step.question.pile[0])))
        return None

    def the_rest(self, steps: list[Step]) -> Iterator[Step]:
        """What the crib says and those steps have not, a few rows at a time."""
        t, rules = self.t, self.rules
        taught = {said for step in steps for row in step.rows for said in _sayings(row)}
        rows = [*card_rows(t, rules, EVERY_RANK), *general_rows(t, rules)]
        while rows := [row for row in rows if not taught.issuperset(_sayings(row))]:
            id, some = f"more-{len(rows)}", rows[:_ROWS_A_STEP]
            title, words = t("More to know"), t("These do something special too.")
            step = self._step(id, title, words, self._about(some)) or Step(id, title, words)
            step = step._replace(
                rows=tuple(dict.fromkeys((*some, *(row for row in step.rows if row not in some))))
            )
            taught.update(said for row in step.rows for said in _sayings(row))
            yield step

    def end(self) -> Step | None:
        t, rules = self.t, self.rules
        ask: Ask = "blind" if rules.table_cards else "last"
        said = [t("The first player out wins the round, and the last one holding cards loses it.")]
        if rules.round_ends == "first":
            said = [t("The first player out wins the round.")]
        if rules.table_cards:
            said.insert(0, t("Turn over one blind card each turn. If one doesn’t fit, take it and the pile."))
        asked = (self._ask(ask, (Card(top),), []) for top in self._near(11))
        return self._step("end", t("The last cards"), " ".join(said), asked)

    def _near(self, rank: int) -> list[int]:
        """The ranks that need least explaining first, and of them the nearest."""

        def order(other: int) -> tuple[int, int]:
            return other in self._special, abs(other - rank)

        return sorted(self.ranks, key=order)

    def _about(self, rows: list[Row]) -> Iterator[Question | None]:
        """Questions to which these rows give another answer than one would guess."""
        ranks = [card.rank for row in rows for card in row.cards if card.rank in self.ranks]
        high = [
            (Card(top), Card(rank))
            for rank in ranks
            for top in self._near(QUEEN)[:1]
            if see_through(self.rules, Card(rank))
        ]
        piles = [*high, *((Card(top),) for top in (*self._near(4)[:1], *ranks, *self._near(9)))]
        asks: tuple[Ask, ...] = ("turn", "play", "burn")
        for pile, ask in ((pile, ask) for pile in piles for ask in asks):
            table, top = facing_you(self.rules, pile), pile[-1].rank
            involved = self._near(top) if top in ranks or not all(row.cards for row in rows) else ranks
            rulings = {rank: laid(table, rank) for rank in involved} if table else {}
            odd = [
                rank
                for rank, ruling in rulings.items()
                if _IS_RIGHT[ask](ruling) != (ask == "play" and rank >= top)
                and (rank in ranks or rank not in self._special)
            ]
            yield self._ask(ask, pile, sorted(odd, key=lambda rank: rank not in ranks)[:2]) if odd else None

    def _ask(self, ask: Ask, pile: Cards, wanted: list[int]) -> Question | None:
        """The `wanted` ranks and some plain ones, of which about half are right. None if all are alike."""
        table = facing_you(self.rules, pile)
        if table is None:
            return None
        if holding := _HOLDINGS.get(ask):
            table = table.with_holding(YOU, holding)._replace(draw=0)
        rulings = {rank: laid(table, rank) for rank in self._near(pile[-1].rank)}
        right = {rank: _IS_RIGHT[ask](ruling) for rank, ruling in rulings.items()}
        ranks = list(dict.fromkeys(wanted))
        while len(ranks) < _CHOICES and (left := [rank for rank in right if rank not in ranks]):
            have = [right[rank] for rank in ranks]
            lacking = have.count(True) < have.count(False)
            # One more special card is worth it only if all the answers would otherwise be alike.
            among = left if lacking not in have else [one for one in left if one not in self._special] or left
            ranks.append(next((rank for rank in among if right[rank] == lacking), among[0]))
        if len({right[rank] for rank in ranks}) < 2:
            return None
        choices = (Choice(Card(n), right[n], self._why(ask, table, n, rulings[n])) for n in sorted(ranks))
        return Question(ask, self.t(_QUESTIONS[ask]), pile, tuple(choices))

    def _why(self, ask: Ask, table: Table, rank: int, ruling: Ruling) -> str:
        t, card = self.t, a_card(self.t, rank)
        if ruling.no_finish:
            return sentence(t("{card} can’t be your last card.", card=card))
        if ruling.verdict != "ok":
            if effect := ruling.refusal.effect if ruling.refusal else ruling.effect:
                return effect_words(t, self.rules, effect)
            return misfit_words(t, table, (Card(rank),), ruling.reason or "")
        if ask == "turn":
            changes = t("{card} changes who plays next.", card=card)
            return sentence(
                changes if _IS_RIGHT[ask](ruling) else t("After {card}, the turn passes.", card=card)
            )
        if ask != "burn":
            return sentence(t("{card} can go on {top}.", card=card, top=a_card(t, table.pile[-1].rank)))
        if ruling.burn == "four":
            return sentence(t("{card} makes four of a kind, which burns the pile.", card=card))
        if ruling.burn:
            return sentence(t("{card} burns the pile.", card=card))
        return sentence(t("{card} fits, but burns nothing.", card=card))

    def _step(self, id: str, title: str, words: str, asked: Iterable[Question | None]) -> Step | None:
        """With the first of the questions that can be asked, and the rules of the cards in it."""
        t, rules = self.t, self.rules
        question = next(filter(None, asked), None)
        if question is None:
            return None
        table = facing_you(rules, question.pile)
        assert table is not None
        faced, last = facing(table, YOU), question.ask == "last"
        plays = [faced.describe((one.card,))._replace(last=last) for one in question.choices]
        plays += [play.facts for play in table.plays]
        bearing = [one for one in effects_of(rules).all if any(map(one.holds, plays))]
        rows = [*card_rows(t, rules, [play.rank for play in plays]), *general_rows(t, rules, bearing)]
        return Step(id, title, words, tuple(rows), question)


def _sayings(row: Row) -> list[object]:
    """Cards that do the same may share a row in one place, and have one each in another."""
    return [(card, row.said) for card in row.cards] or [row.said]
