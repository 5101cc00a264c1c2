"""A twist among the other rules: an example on which the referee rules, and what it overrules."""

from collections.abc import Iterator

from companion.referee import Card, Play, Rules, Twist
from companion.referee.cards import JOKER_RANK, KING
from companion.referee.effects import effects_of, twist_effects
from companion.referee.table import Holding
from companion.referee.twists import SAME
from companion.wording.effects import effect_words
from companion.wording.examples import ANN, BO, Example, Situation, outcome, plainest, told
from companion.wording.translator import Translator, msgid


def twist_example(t: Translator, rules: Rules, place: int) -> Example | None:
    """A play that goes otherwise without the twist at this place. None if none that is tried does."""
    twist, twists = rules.twists[place], rules.twists
    without = rules.model_copy(update={"twists": twists[:place] + twists[place + 1 :]})
    shown = (one for one in _situations(rules, twist) if outcome(rules, one) != outcome(without, one))
    situation = next((one for one in shown if not _needs_only_its_call(rules, without, one)), None)
    return situation and told(t, rules, situation)


def clashes(t: Translator, rules: Rules, place: int) -> list[str]:
    """What the twist at this place overrules, and what overrules it."""
    own, before = (
        twist_effects(rules.twists[place]),
        rules.model_copy(update={"twists": rules.twists[:place]}),
    )
    # That a rule is an exception to a four, or to who leads after a burn, goes without saying.
    earlier = (
        one
        for one in effects_of(before).all
        if one.source == "twist" or (one.when.cards and not one.when.last)
    )
    later = (one for twist in rules.twists[place + 1 :] for one in twist_effects(twist))
    beaten = effect_words(t, rules, *(one for one in earlier if any(mine.overrules(one) for mine in own)))
    beating = effect_words(t, rules, *(one for one in later if any(map(one.overrules, own))))
    said = [t("Where both apply, it overrules: {rule}", rule=beaten)] if beaten else []
    return [*said, t("It gives way to: {rule}", rule=beating)] if beating else said


def _needs_only_its_call(rules: Rules, without: Rules, situation: Situation) -> bool:
    """Whether the twist does no more than make a word one that can be called."""
    move = situation.move
    assert isinstance(move, Play)
    silent = situation._replace(move=Play(move.seat, move.cards))
    return bool(move.called) and outcome(rules, situation) == outcome(without, silent)


def _situations(rules: Rules, twist: Twist) -> Iterator[Situation]:
    ranks = twist.cards or tuple(card.rank for card in plainest(rules)[:2])
    for rank in (rank for rank in ranks if rank != JOKER_RANK or rules.jokers not in (None, "wild")):
        near = KING if twist.fits in ("yes", "anyone") else rank - 2
        others = [card.rank for card in plainest(rules, near, but=rank)]
        tops = [rank if top == SAME else top for top in twist.on]
        for top in tops or (*[rank] * bool(twist.alike), *others, 0):
            count = max(twist.together, 1 if top == rank else twist.alike, 1)
            pile = (Card(top),) * (max(twist.alike - count, 1) if top == rank else bool(top))
            out_of_turn = twist.fits == "anyone" and not twist.last
            caption = msgid("{move} It was not his turn.") if out_of_turn else ""
            caption = msgid("{move} That was all she had.") if twist.last else caption
            caption = msgid("Only two are left. {move}") if twist.players and not caption else caption
            move = Play(BO if out_of_turn else ANN, (Card(rank),) * count, twist.called)
            holding = Holding(count, 0, 0) if twist.last else None
            yield Situation(
                pile, move, holding, None, caption, then_what=bool(twist.follow), players=twist.players or 3
            )
