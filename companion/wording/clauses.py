"""The rules in force as sentences, for the agreement, the shared text and the rule sheet."""

from typing import NamedTuple

from companion.referee import PRESETS, Card, Rules
from companion.referee.cards import JOKER_RANK, rank_text
from companion.referee.effects import effects_of
from companion.wording.effects import is_last_card_rule, key_captions, say
from companion.wording.exceptions import EXCEPTION, has_exception
from companion.wording.options import DESCRIPTIONS
from companion.wording.options.description import OptionText
from companion.wording.translator import Translator


class Clause(NamedTuple):
    """One sentence about an option. `card` is the special card that it is about."""

    option: str
    text: str
    card: Card | None
    changed: bool = False


def clauses(t: Translator, rules: Rules, option: str) -> list[Clause]:
    """What there is to say about an option: once, or once for each of its cards."""
    one = DESCRIPTIONS[option]
    if one.place == "cards" and one.value(rules) is not None:
        said = {rank: one.said(t, rules, rank) for rank in one.ranks(rules)}
        return [Clause(option, words, Card(rank)) for rank, words in said.items() if words]
    return [Clause(option, one.said(t, rules), None)]


def on_the_sheet(rules: Rules, option: str) -> bool:
    """Whether the rule sheet tells this option. It is silent on what the table does not play."""
    one = DESCRIPTIONS[option]
    return one.matters(rules) and one.answer(one.value(rules)).told != "neither"


def agreement(t: Translator, rules: Rules, base: Rules) -> list[Clause]:
    """What a table needs to hear, the special cards first, marked where it differs from `base`."""
    unusual = rules.differences(base) | rules.differences(PRESETS["classic"])
    return by_card(
        [
            _qualified(t, rules, clause)._replace(changed=_differs(one, clause, rules, base))
            for option, one in DESCRIPTIONS.items()
            if one.matters(rules) and (option in unusual or one.answer(one.value(rules)).told == "both")
            for clause in clauses(t, rules, option)
        ]
    )


def _qualified(t: Translator, rules: Rules, clause: Clause) -> Clause:
    bent = has_exception(rules, clause.option, [clause.card.rank] if clause.card else [])
    return clause._replace(text=f"{clause.text} {t(EXCEPTION)}") if bent else clause


def _differs(one: OptionText, clause: Clause, rules: Rules, base: Rules) -> bool:
    if one.takes_ranks and clause.card:
        return not base.has(one.option, clause.card.rank)
    return one.value(rules) != one.value(base)


def by_card(told: list[Clause]) -> list[Clause]:
    """All that is said about a card together, its powers first; the lowest card first, and then the rest."""

    def place(one: Clause) -> tuple[int, bool]:
        return (
            (one.card.rank, not DESCRIPTIONS[one.option].takes_ranks) if one.card else (JOKER_RANK + 1, False)
        )

    return sorted(told, key=place)


def present_answer(t: Translator, rules: Rules, option: str) -> str:
    """An option's value in a word or two."""
    one = DESCRIPTIONS[option]
    if one.takes_ranks:
        return " ".join(map(rank_text, rules.ranks(option))) or t("None")
    return one.answer_label(t, one.value(rules))


def captions(t: Translator, rules: Rules, rank: int) -> list[str]:
    """A short word for each thing that a card does, and nothing for an ordinary card."""
    words = key_captions(t, rules, rank)
    if rank == JOKER_RANK and rules.jokers in (None, "wild", "high"):
        words.insert(
            0, t("wild") if rules.jokers == "wild" else t("highest") if rules.jokers else t("not used")
        )
    words += [say(t, rules, one).caption for one in effects_of(rules).of(rank) if is_last_card_rule(one)]
    return list(dict.fromkeys(words + [t("our rule")] * bool(rules.own_for(rank))))
