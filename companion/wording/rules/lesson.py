"""A first lesson under a table's rules: a few drawn steps, with questions that the referee marks."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from companion.referee import Card, Rules, Ruling, Table
from companion.referee.cards import QUEEN, Cards
from companion.referee.effects import FOUR, PILE, TURN, effects_of
from companion.referee.fit import facing, see_through
from companion.referee.table import Holding, Zone
from companion.wording.cards import a_card
from companion.wording.rules.crib import CribRow, basics, card_rows, crib, general_rows
from companion.wording.rules.effects import effect_words, failure_words
from companion.wording.rules.examples import ANN, BO, after_laying, lay_one, ranks_to_try
from companion.wording.rules.own_rules import own_rule_ranks
from companion.wording.rules.sheet import BURNED, how_a_round_ends
from companion.wording.table.refusals import misfit_words
from companion.wording.translator import Translator, msgid, sentence

LessonTopic = Literal["play", "burn", "turn", "blind", "last"]
_QUESTIONS: dict[LessonTopic, str] = {
    "play": msgid("Which of these can you play?"),
    "burn": msgid("Which of these burn the pile?"),
    "turn": msgid("Which of these change who plays next?"),
    "blind": msgid("Which blind cards would make you pick up?"),
    "last": msgid("Which of these could you go out on?"),
}
_IS_RIGHT: dict[LessonTopic, Callable[[Ruling], bool]] = {
    "play": lambda ruling: ruling.verdict == "ok",
    "burn": lambda ruling: ruling.burn is not None,
    "turn": lambda ruling: ruling.verdict == "ok" and ruling.table.turn != BO,
    "blind": lambda ruling: ruling.verdict == "failed",
    "last": lambda ruling: ANN in ruling.table.out,
}
_TOPICS: dict[LessonTopic, tuple[str, str, str]] = {
    "play": ("special", msgid("Special cards"), msgid("Some cards do something special.")),
    "burn": ("burning", msgid("Burning the pile"), BURNED),
    "turn": ("next", msgid("Who plays next"), msgid("Some cards change who plays next.")),
}
_HOLDINGS: dict[LessonTopic, Holding] = {"blind": Holding(0, 0, 2), "last": Holding(1, 0, 0)}
_CHOICES, _ROWS_A_STEP = 4, 3


class LessonChoice(NamedTuple):
    """A card to pick or leave, and what the referee makes of it."""

    card: Card
    right: bool
    why: str


class LessonQuestion(NamedTuple):
    """A pile and some cards to pick among. At least one of them is right, and at least one is not."""

    ask: LessonTopic
    words: str
    pile: Cards
    choices: tuple[LessonChoice, ...]

    def slips(self, picked: Iterable[Card]) -> list[LessonChoice]:
        """The choices that were picked though wrong, or left though right."""
        chosen = set(picked)
        return [one for one in self.choices if one.right != (one.card in chosen)]


class LessonStep(NamedTuple):
    """One page of the lesson. `rows` are the parts of the crib that it takes to answer its question."""

    id: str
    title: str
    words: str
    rows: tuple[CribRow, ...] = ()
    question: LessonQuestion | None = None


def lesson(t: Translator, rules: Rules) -> list[LessonStep]:
    """The steps of a lesson, which between them teach every card that does something."""
    teacher = _Teacher(t, rules)
    aim = t("Get rid of all your cards by laying them on a pile in the middle.")
    return [LessonStep("aim", t("Your cards"), aim), teacher.turn(), *teacher.cards(), teacher.end()]


class CardStage(NamedTuple):
    """So many of a player's cards, which are played before those of the next stage."""

    zone: Zone
    cards: int
    title: str
    words: str


def stages(t: Translator, rules: Rules) -> list[CardStage]:
    """A player's cards in the order in which they are played, for the first step to draw."""
    draw = t("Draw until you hold {count}, while the draw pile lasts.", count=rules.full_hand)
    hand, table = CardStage("hand", rules.hand, t("First your hand"), draw), rules.table_cards
    face_up = CardStage(
        "face_up", table, t("Then the face-up cards"), t("Once your hand and the draw pile are empty.")
    )
    blind = CardStage("face_down", table, t("Finally the blind cards"), t("Nobody looks at the blind cards."))
    return [hand, face_up, blind] if table else [hand]


class _Teacher:
    """Makes the steps, by trying cards on piles until the referee gives a question worth asking."""

    def __init__(self, t: Translator, rules: Rules) -> None:
        self.t, self.rules = t, rules
        # The referee cannot mark an answer that a rule in free words may overrule.
        unchecked = own_rule_ranks(rules)
        self.ranks = [rank for rank in ranks_to_try(rules) if rank not in unchecked]
        self._special = {card.rank for row in card_rows(t, rules, self.ranks) for card in row.cards}

    def turn(self) -> LessonStep:
        t = self.t
        title, words = t("Your turn"), f"{basics(t, self.rules)} {t('You may lay several of a kind.')}"
        asked = (
            self._ask("play", (Card(top),), [top, *self._near(top - 3)[:1], *self._near(top + 2)[:1]])
            for top in self._near(8)
        )
        return self._with_question(LessonStep("turn", title, words), asked)

    def cards(self) -> Iterator[LessonStep]:
        """Every row of the crib, a few at a time: first by what fits, then by burns, then by the turn."""
        t, rules = self.t, self.rules
        rows = [row for row in crib(t, rules) if row.kinds or row.do]
        for ask, (id, title, words) in _TOPICS.items():
            about = [row for row in rows if _topic(row) == ask]
            for start in range(0, len(about), _ROWS_A_STEP):
                some = about[start : start + _ROWS_A_STEP]
                step = LessonStep(f"{id}-{start}" if start else id, t(title), t(words), tuple(some))
                yield self._with_question(step, self._about(some, ask))

    def end(self) -> LessonStep:
        t, rules = self.t, self.rules
        ask: LessonTopic = "blind" if rules.table_cards else "last"
        said = [how_a_round_ends(t, rules)]
        if rules.table_cards:
            said.insert(0, t("Turn over one blind card each turn. If one doesn’t fit, take it and the pile."))
        asked = (self._ask(ask, (Card(top),), []) for top in self._near(11))
        return self._with_question(LessonStep("end", t("The last cards"), " ".join(said)), asked)

    def _near(self, rank: int) -> list[int]:
        """The ranks that need least explaining first, and of them the nearest."""
        return sorted(self.ranks, key=lambda other: (other in self._special, abs(other - rank)))

    def _about(self, rows: list[CribRow], ask: LessonTopic) -> Iterator[LessonQuestion | None]:
        """Questions to which these rows give another answer than one would guess."""
        ranks = [card.rank for row in rows if not row.together for card in row.cards]
        ranks = [rank for rank in ranks if rank in self.ranks]
        plain, own = [Card(top) for top in self._near(QUEEN if ask == "play" else 6)], [*map(Card, ranks)]
        piles = [(top,) * count for top in plain for count in ((FOUR - 1, 2, 1) if ask == "burn" else (1,))]
        if ask == "play" and plain:
            piles[:0] = [(plain[0], card) if see_through(self.rules, card) else (card,) for card in own]
        for pile in piles:
            if table := after_laying(self.rules, pile):
                tried = [*ranks, *(rank for rank in self._near(pile[-1].rank) if rank not in self._special)]
                guessed = [rank for rank in tried if ask == "play" and rank >= pile[-1].rank]
                odd = [rank for rank in tried if _IS_RIGHT[ask](lay_one(table, rank)) != (rank in guessed)]
                yield self._ask(ask, pile, odd[:2]) if odd else None

    def _ask(self, ask: LessonTopic, pile: Cards, wanted: list[int]) -> LessonQuestion | None:
        """A question of the `wanted` ranks and plain ones, about half of right. None if all are alike."""
        table = after_laying(self.rules, pile)
        if table is None:
            return None
        if holding := _HOLDINGS.get(ask):
            table = table.with_holding(ANN, holding)._replace(draw=0)
        rulings = {rank: lay_one(table, rank) for rank in self._near(pile[-1].rank)}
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
        choices = [
            LessonChoice(Card(n), right[n], self._why(ask, table, n, rulings[n])) for n in sorted(ranks)
        ]
        return LessonQuestion(ask, self.t(_QUESTIONS[ask]), pile, tuple(choices))

    def _why(self, ask: LessonTopic, table: Table, rank: int, ruling: Ruling) -> str:
        t, card = self.t, a_card(self.t, rank)
        if ruling.verdict != "ok":
            if effect := ruling.refusal.effect if ruling.refusal else ruling.effect:
                return failure_words(t, self.rules, effect)
            return misfit_words(t, table, (Card(rank),), ruling.reason or "")
        if ask == "turn":
            if _IS_RIGHT[ask](ruling):
                return sentence(t("{card} changes who plays next.", card=card))
            return sentence(t("After {card}, the turn passes.", card=card))
        if ask != "burn":
            return sentence(t("{card} can go on {top}.", card=card, top=a_card(t, table.pile[-1].rank)))
        if ruling.burn and ruling.effect:
            return effect_words(t, self.rules, ruling.effect)
        return sentence(t("{card} fits, but burns nothing.", card=card))

    def _with_question(self, step: LessonStep, asked: Iterable[LessonQuestion | None]) -> LessonStep:
        """The step with the first of the questions that can be asked, and the rules of the cards in it."""
        t, rules = self.t, self.rules
        question = next(filter(None, asked), None)
        if question is None or (table := after_laying(rules, question.pile)) is None:
            return step
        faced, last = facing(table, ANN), question.ask == "last"
        plays = [faced.describe((one.card,))._replace(last=last) for one in question.choices]
        plays += [play.facts for play in table.plays]
        bearing = [one for one in effects_of(rules).all if any(map(one.holds, plays))]
        taught = {card.rank for row in step.rows if not row.together for card in row.cards}
        rows = card_rows(t, rules, {play.rank for play in plays} - taught) + general_rows(t, rules, bearing)
        return step._replace(rows=tuple(dict.fromkeys((*step.rows, *rows))), question=question)


def _topic(row: CribRow) -> LessonTopic:
    return "burn" if "burns" in row.kinds else "play" if row.kinds.isdisjoint((*TURN, *PILE)) else "turn"
