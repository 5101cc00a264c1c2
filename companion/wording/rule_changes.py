"""All that a change of the rules changes, in words."""

from companion.referee import Rules
from companion.referee.amending import RuleChange, amended
from companion.referee.cards import JOKER_RANK
from companion.referee.effects import AnyEffect, effects_of
from companion.referee.rules import RANK_OPTIONS
from companion.referee.twists import EVERY_RANK
from companion.wording.effects import effect_words, twist_words
from companion.wording.options import DESCRIPTIONS
from companion.wording.translator import Translator
from companion.wording.twist_examples import clashes


def change_words(t: Translator, before: Rules, changes: tuple[RuleChange, ...]) -> str:
    """The changes must be possible. What a card starts and stops doing is read off the effects."""
    after = amended(before, changes)
    answers = {name: value for name, value in after.differences(before).items() if name not in RANK_OPTIONS}
    answered = before.model_copy(update=answers)
    said = [words for option in answers if (words := _answer_words(t, answered, option))]
    old, new = _in_force(answered), _in_force(after)
    if gained := [one for one in new if one not in old]:
        said.append(effect_words(t, after, *gained))
    # What is said again in the new sentence has not stopped.
    still = {effect_words(t, after, one) for one in new}
    if lost := [one for one in old if effect_words(t, after, one) not in still]:
        said.append(t("No longer: {rule}", rule=effect_words(t, answered, *lost)))
    if not said and after.twists[-1:] != before.twists[-1:] and after.twists:
        said = [twist_words(t, after, after.twists[-1]), *clashes(t, after, len(after.twists) - 1)]
    idle = (DESCRIPTIONS[option] for option in answers)
    said = said or [f"{t(one.label)}: {one.answer_label(t, one.value(after))}." for one in idle]
    return " ".join(said) or t("Nothing changes.")


def _in_force(rules: Rules) -> dict[AnyEffect, None]:
    return dict.fromkeys(one for rank in EVERY_RANK for one in effects_of(rules).of(rank))


def _answer_words(t: Translator, rules: Rules, option: str) -> str:
    """Of an option that names no ranks, for each card that it is about."""
    one = DESCRIPTIONS[option]
    ranks = (JOKER_RANK,) if option == "jokers" else one.follows(rules) if one.follows else (0,)
    return " ".join(one.said(t, rules, rank) for rank in ranks)
