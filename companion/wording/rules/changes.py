"""Changes to the rules in words: what they change, how many they are, and what one rule overrules."""

from companion.referee import PRESETS, Rules
from companion.referee.amending import RuleChange, amended
from companion.referee.cards import JOKER_RANK
from companion.referee.effects import effects_of, twist_effects
from companion.referee.rules import RANK_OPTIONS
from companion.wording.cards import several
from companion.wording.options import DESCRIPTIONS
from companion.wording.rules.effects import effect_words, twist_words, without_fours
from companion.wording.rules.sheet import own_points
from companion.wording.translator import Translator


def change_words(t: Translator, before: Rules, changes: tuple[RuleChange, ...]) -> str:
    """What some changes do, which must be possible. What a card starts and stops doing is included."""
    after = amended(before, changes)
    answers = {name: value for name, value in after.differences(before).items() if name not in RANK_OPTIONS}
    answered = before.model_copy(update=answers)
    said = [words for option in answers if (words := _answer_words(t, answered, option))]
    old, new = effects_of(answered).in_force, effects_of(after).in_force
    if gained := [one for one in new if one not in old and not one.when.lower]:
        said.append(effect_words(t, after, *gained))
    # What is said again in the new sentence has not stopped.
    still = {effect_words(t, after, one) for one in new}
    if lost := [one for one in old if effect_words(t, after, one) not in still]:
        said.append(t("No longer: {rule}", rule=effect_words(t, answered, *lost)))
    if not said and after.twists[-1:] != before.twists[-1:] and after.twists:
        said = [twist_words(t, after, after.twists[-1]), *clashes(t, after, len(after.twists) - 1)]
    if fours := [several(t, rank) for rank in without_fours(after) if rank not in without_fours(answered)]:
        said.append(t("Four {cards} do not burn the pile.", cards=t.one_of(fours)))
    idle = (DESCRIPTIONS[option] for option in answers)
    said = said or [f"{t(one.label)}: {one.answer_label(t, one.value(after))}." for one in idle]
    return " ".join(said) or t("Nothing changes.")


def _answer_words(t: Translator, rules: Rules, option: str) -> str:
    """The answer to an option that names no ranks, said for each card that it is about."""
    one = DESCRIPTIONS[option]
    ranks = (JOKER_RANK,) if option == "jokers" else one.follows(rules) if one.follows else (0,)
    return " ".join(one.said(t, rules, rank) for rank in ranks)


def clashes(t: Translator, rules: Rules, place: int) -> list[str]:
    """What the twist at this place overrules, and what overrules it."""
    own = twist_effects(rules.twists[place])
    before = effects_of(rules.model_copy(update={"twists": rules.twists[:place]})).all
    # That a rule is an exception to a four, or to who leads after a burn, goes without saying.
    earlier = (one for one in before if one.source == "twist" or (one.when.cards and not one.when.last))
    later = (one for twist in rules.twists[place + 1 :] for one in twist_effects(twist))
    beaten = effect_words(t, rules, *(one for one in earlier if any(mine.overrules(one) for mine in own)))
    beating = effect_words(t, rules, *(one for one in later if any(map(one.overrules, own))))
    said = [t("Where both apply, it overrules: {rule}", rule=beaten)] if beaten else []
    return [*said, t("It gives way to: {rule}", rule=beating)] if beating else said


def changed_count(t: Translator, count: int) -> str:
    return t.plural("You have changed {count} rule.", "You have changed {count} rules.", count)


def with_changes(t: Translator, name: str, count: int) -> str:
    """As in “Classic, with 2 changes”."""
    if not count:
        return name
    return t.plural("{name}, with {count} change", "{name}, with {count} changes", count, name=name)


def unusual_rules(t: Translator, rules: Rules, base: Rules) -> tuple[str, ...]:
    """One line, ever briefer, of the rules that no card shows and that differ from `base` or from Classic."""
    said = []
    for option in rules.differences(base) | rules.differences(PRESETS["classic"]):
        one = DESCRIPTIONS[option]
        if one.matters(rules) and not one.takes_ranks and option != "jokers":
            label = t(one.label)
            said.append(label if one.value(rules) is True else f"{label}: {one.present_answer(t, rules)}")
    said += [point.text for point in own_points(t, rules)]
    briefer = (
        " · ".join([*said[:count], t("and {count} more", count=len(said) - count)])
        for count in range(min(len(said) - 1, 4), 0, -1)
    )
    return (" · ".join(said), *briefer) if said else ()
