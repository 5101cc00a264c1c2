"""What ending a session now would come to. `then` is the standings as they would be."""

from collections.abc import Mapping

from companion.scores import Standings
from companion.wording.results import round_summary, score_words
from companion.wording.translator import Translator


def round_left_open(t: Translator, now: Standings, then: Standings, names: Mapping[str, str]) -> str:
    """What becomes of the round in play, if there is one."""
    if now.in_play is None:
        return ""
    number = now.in_play.number
    if then.in_play is None and then.rounds[-1].result:
        said = round_summary(t, then.rounds[-1], names, then.scoring)[0]
        return t("Round {number} is finished, and counts: {result}.", number=number, result=said)
    return t("Round {number} is not finished, and gives no point.", number=number)


def who_decides(t: Translator, then: Standings, names: Mapping[str, str]) -> str:
    """The session's loser or champion with their points, or that there is none."""
    if then.decider is None and then.scoring.points_are_good:
        return t("Nobody has more wins than all the others, so nobody wins.")
    if then.decider is None:
        return t("Nobody has more points than all the others, so nobody loses.")
    name, points = names[then.decider], score_words(t, then.scoring, then.points[then.decider])
    if then.champion:
        return t("{name} wins the session, with {points}.", name=name, points=points)
    return t("{name} loses the session, with {points}.", name=name, points=points)


def scored_afresh(t: Translator, then: Standings, names: Mapping[str, str]) -> str:
    """What another way of scoring makes of the rounds so far."""
    points = [f"{names[player]} {then.points[player]}" for _, player in then.ranked()]
    said = t("The rounds so far are scored again: {points}.", points=", ".join(points))
    unknown = sum(bool(one.result) and not then.scoring.award(one.result, one.places) for one in then.rounds)
    if not unknown:
        return said
    lacking = t.plural(
        "The result of {count} round is incomplete. It gives no points until it is filled in.",
        "The results of {count} rounds are incomplete. They give no points until they are filled in.",
        unknown,
    )
    return f"{said} {lacking}"
