"""All that the app says about one option, and what follows from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from companion.referee import Rules
from companion.referee.cards import rank_text
from companion.referee.rules import RANK_OPTIONS, Value, choices
from companion.referee.rulings import Detail, Reason
from companion.wording.cards import a_card, several
from companion.wording.rules.examples import Example, Situation, example_of, outcome
from companion.wording.translator import Translator, msgid, sentence

Phrase = str | Callable[[Translator, Rules, int], str]
"""A template, which may name `{card}`, `{cards}` and `{count}`, or a function of the rules and the rank."""
ShownOn = Literal["both", "sheet", "neither"]
OTHER = "other"
"""Among the answers, this stands for any rank or number that is not listed."""


class OptionAnswer(NamedTuple):
    """One value as a button and as a sentence. Without a label, the button shows the number.

    The agreement tells every answer that differs from the preset. Beyond that, an answer is `shown_on`
    both the agreement and the rule sheet, on the sheet alone, or on neither.
    """

    label: str | None
    said: Phrase
    shown_on: ShownOn = "both"


def yes(said: Phrase, shown_on: ShownOn = "both", value: Value = True) -> dict[Value, OptionAnswer]:
    """The answer Yes and the option's value for it. Join the two answers as `yes(…) | no(…)`."""
    return {value: OptionAnswer(msgid("Yes"), said, shown_on)}


def no(said: Phrase, shown_on: ShownOn = "both", value: Value = False) -> dict[Value, OptionAnswer]:
    return {value: OptionAnswer(msgid("No"), said, shown_on)}


@dataclass(frozen=True, eq=False)
class OptionText:
    """An option in a player's words. The wizard, agreement and rule sheet are built from these."""

    option: str
    label: str
    """A few words for its row or its button."""
    question: Phrase
    answers: Mapping[Value, OptionAnswer]
    situations: Callable[[Rules, int], Iterable[Situation]] | None = None
    """Moves to try, with the rank in question. The example is the first on which the answer decides."""
    example: Callable[[Translator, Rules, int], Example] | None = None
    """In place of `situations`, where no move shows the option. It is given the number of players."""
    follows: Callable[[Rules], Iterable[int]] | None = None
    """For a follow-up question: the ranks that raise it."""
    only_if: Callable[[Rules], object] = lambda rules: True
    only_if_it_decides: bool = False
    """It is asked and told only if the answer decides one of its situations."""
    explains: tuple[Reason | Detail, ...] = ()
    """The refusals that it is a rule behind, the one that it is most to blame for first."""
    on_a_card: str = ""
    """Its button on a card's page, if that is not `label`."""
    usual: tuple[Value, ...] = ()
    """The values to offer at once, where there are too many for a button each."""

    @property
    def takes_ranks(self) -> bool:
        """Whether its value is a set of ranks."""
        return self.option in RANK_OPTIONS

    def value(self, rules: Rules) -> Value:
        """Its value under these rules."""
        value: Value = getattr(rules, self.option)
        return value

    def answer(self, value: Value) -> OptionAnswer:
        """The words for a value."""
        return self.answers.get(value) or self.answers[OTHER]

    def offered(self, rules: Rules) -> tuple[Value, ...]:
        """The values that get a button."""
        if self.usual:
            return tuple(dict.fromkeys((*self.usual, self.value(rules))))
        return choices(self.option) if OTHER in self.answers else tuple(self.answers)

    def answer_label(self, t: Translator, value: Value) -> str:
        """A value as its button has it."""
        label = self.answer(value).label
        return t(label) if label else str(value)

    def present_answer(self, t: Translator, rules: Rules) -> str:
        """Its value in a word or two."""
        if self.takes_ranks:
            return " ".join(map(rank_text, self.ranks(rules))) or t("None")
        return self.answer_label(t, self.value(rules))

    def ranks(self, rules: Rules) -> tuple[int, ...]:
        """The ranks that it says something about."""
        if self.takes_ranks:
            return rules.ranks(self.option)
        raised_by = self.follows(rules) if self.follows else ()
        return tuple(rank for rank in raised_by if self._is_asked(rules, rank))

    def matters(self, rules: Rules) -> bool:
        """Whether the answer makes any difference under these rules."""
        return bool(self.ranks(rules)) if self.follows else self._is_asked(rules, 0)

    def asked(self, t: Translator, rules: Rules, rank: int = 0) -> str:
        """The question."""
        return self._filled(t, self.question, rules, rank)

    def said(self, t: Translator, rules: Rules, rank: int = 0) -> str:
        """The rule in force."""
        return self._filled(t, self.answer(self.value(rules)).said, rules, rank)

    def shown(self, t: Translator, rules: Rules, rank: int = 0, players: int = 0) -> Example:
        """The example, as these rules have it."""
        if self.example:
            return self.example(t, rules, players)
        assert self.situations is not None
        situation = _deciding_situation(self, rules, rank) or next(iter(self.situations(rules, rank)))
        return example_of(t, rules, situation)

    def _is_asked(self, rules: Rules, rank: int) -> bool:
        if not self.only_if(rules):
            return False
        return not self.only_if_it_decides or _deciding_situation(self, rules, rank) is not None

    def _filled(self, t: Translator, words: Phrase, rules: Rules, rank: int) -> str:
        if not isinstance(words, str):
            return sentence(words(t, rules, rank))
        card, cards = (a_card(t, rank), several(t, rank)) if rank else ("", "")
        return sentence(t(words, card=card, cards=cards, count=self.value(rules)))


@lru_cache(maxsize=256)
def _deciding_situation(description: OptionText, rules: Rules, rank: int) -> Situation | None:
    """The first of the situations that another answer would rule differently."""
    option = description.option
    values = choices(option)
    if description.takes_ranks:
        others = tuple(other for other in rules.ranks(option) if other != rank)
        values = (others, (*others, rank))
    # Not validated: an answer may be compared before its conflicts have been settled.
    variants = [rules.model_copy(update={option: value, "twists": ()}) for value in values]
    situations = description.situations(rules, rank) if description.situations else ()
    return next((one for one in situations if len({outcome(variant, one) for variant in variants}) > 1), None)
