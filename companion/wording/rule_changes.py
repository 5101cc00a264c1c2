"""A change of the rules in mid-round, as what then holds."""

from companion.referee import Rules, Twist
from companion.referee.amending import DropTwist, RuleChange, SetOption, amended, updates
from companion.referee.cards import JOKER_RANK
from companion.wording.cards import a_card
from companion.wording.options import DESCRIPTIONS
from companion.wording.translator import Translator, sentence
from companion.wording.twists import twist_words


def change_words(t: Translator, before: Rules, changes: tuple[RuleChange, ...]) -> str:
    """A sentence for each change, which must be one that can be made."""
    after, said = amended(before, changes), list[str]()
    for place, change in enumerate(changes):
        match change:
            case Twist():
                said.append(twist_words(t, after, change))
            case DropTwist(number):
                twist = before.model_copy(update=updates(before, changes[:place])).twists[number - 1]
                said.append(t("No longer: {rule}", rule=twist_words(t, before, twist)))
            case SetOption(option):
                said += _option_words(t, before, after, option)
    return " ".join(dict.fromkeys(said)) or t("Nothing changes.")


def _option_words(t: Translator, before: Rules, after: Rules, option: str) -> list[str]:
    one = DESCRIPTIONS[option]
    if not one.takes_ranks:
        ranks = (JOKER_RANK,) if option == "jokers" else tuple(one.follows(after)) if one.follows else (0,)
        idle = f"{t(one.label)}: {one.answer_label(t, one.value(after))}."
        return [one.said(t, after, rank) for rank in ranks[:1]] or [idle]
    said = [one.said(t, after, rank) for rank in after.ranks(option) if not before.has(option, rank)]
    for rank in (rank for rank in before.ranks(option) if not after.has(option, rank)):
        if option == "no_finish":
            said.append(t("You may go out on {card}.", card=a_card(t, rank)))
        elif not after.powers(rank):
            said.append(sentence(t("{card} is an ordinary card.", card=a_card(t, rank))))
        elif set(after.powers(rank)) <= set(before.powers(rank)):
            said.append(t("No longer: {rule}", rule=one.said(t, before, rank)))
    return said
