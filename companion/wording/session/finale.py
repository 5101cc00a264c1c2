"""A session's end in words: what ending it now would come to, the loser's title and the highlights."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.scores import Standings
from companion.scores.highlights import Feat, Highlight, highlights, seconds_played
from companion.wording.calendar import day_of
from companion.wording.session.results import (
    final_title,
    forfeit_due,
    round_summary,
    score_words,
    session_summary,
)
from companion.wording.translator import Translator


class Award(NamedTuple):
    """A highlight as it is shown: “Most burns”, “Ann and Bo”, “4 burns”."""

    feat: Feat
    title: str
    players: tuple[str, ...]
    names: str
    figure: str


def suggested_titles(t: Translator) -> list[str]:
    """Titles for the last player."""
    titles = (t("The Idiot"), t("The Shithead"), t("The Jester"), t("The Dishwasher"))
    return list(dict.fromkeys(titles))


def how_decided(t: Translator, standings: Standings, decider: str) -> str:
    """The decider's points, and beneath a title of the table's own, whether they won or lost."""
    about, said = standings.about, []
    if standings.champion and about.winner_title:
        said.append(t("won the session"))
    elif standings.loser and about.loser_title:
        said.append(t("lost the session"))
    if points := standings.points[decider]:
        said.append(score_words(t, standings.scoring, points))
    return " · ".join(said)


def awards(t: Translator, standings: Standings, names: Mapping[str, str]) -> list[Award]:
    """The session's highlights, the most rounds won first."""
    return [_award(t, highlight, names) for highlight in highlights(standings)]


def _award(t: Translator, highlight: Highlight, names: Mapping[str, str]) -> Award:
    feat, players, count = highlight
    in_a_row = t("{count} in a row", count=count)
    title, figure = {
        "wins": (t("Won most rounds"), t.plural("{count} round", "{count} rounds", count)),
        "burns": (t("Most burns"), t.plural("{count} burn", "{count} burns", count)),
        "pickup": (t("Biggest pick-up"), t.plural("{count} card", "{count} cards", count)),
        "losing_streak": (t("Longest losing streak"), in_a_row),
        "winning_streak": (t("Longest winning streak"), in_a_row),
    }[feat]
    return Award(feat, title, players, t.all_of([names[player] for player in players]), figure)


def _duration(t: Translator, seconds: int) -> str:
    """To the nearest minute, and at least one."""
    hours, minutes = divmod(max(1, round(seconds / 60)), 60)
    if not hours:
        return t("{minutes} min", minutes=minutes)
    return t("{hours} h {minutes} min", hours=hours, minutes=minutes)


def session_facts(t: Translator, standings: Standings) -> str:
    """The date, the rounds and the time played, as far as they are known."""
    facts = [day_of(t, standings.when)]
    if rounds := sum(round.result is not None for round in standings.rounds):
        facts.append(t.plural("{count} round", "{count} rounds", rounds))
    if rounds and not standings.without_app:
        facts.append(_duration(t, seconds_played(standings)))
    return " · ".join(facts)


def shared_result(t: Translator, standings: Standings, names: Mapping[str, str]) -> str:
    """A few lines for a chat, where the picture cannot go."""
    decider = standings.decider
    lines = [
        f"{standings.about.name or 'Palace'} · {session_facts(t, standings)}",
        f"{final_title(t, standings)}: {names[decider]}" if decider else session_summary(t, standings, names),
        *filter(None, [forfeit_due(standings, names)]),
    ]
    for place, player in standings.ranked():
        points = score_words(t, standings.scoring, standings.points[player])
        lines.append(f"{place}. {names[player]}: {points}")
    lines += [f"{one.title}: {one.names} ({one.figure})" for one in awards(t, standings, names)]
    return "\n".join(lines) + "\n"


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
