"""What ending a session now would come to. `then` is the standings as they would be."""

from collections.abc import Mapping

from companion.scores import Standings
from companion.wording.translator import Translator


def round_left_open(t: Translator, now: Standings, then: Standings, names: Mapping[str, str]) -> str:
    """What becomes of the round in play, if there is one."""
    if now.in_play is None:
        return ""
    number = now.in_play.number
    if then.in_play is None and (result := then.rounds[-1].result):
        return t(
            "Round {number} is finished, so {name} gets its point.",
            number=number,
            name=names[then.scoring.scorer(result) or ""],
        )
    return t("Round {number} has no loser yet, and gives no point.", number=number)


def who_loses(t: Translator, then: Standings, names: Mapping[str, str]) -> str:
    """The session's loser with their points, or that there is none."""
    if then.loser is None:
        return t("Nobody has more points than all the others, so nobody loses.")
    return t.plural(
        "{name} loses the session, on {count} point.",
        "{name} loses the session, on {count} points.",
        then.points[then.loser],
        name=names[then.loser],
    )
