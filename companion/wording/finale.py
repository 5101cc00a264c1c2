"""A session's end in words: the loser's title, the highlights, and the result as a message."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.scores import Standings
from companion.scores.highlights import Feat, Highlight, highlights, seconds_played
from companion.wording.calendar import day_of
from companion.wording.results import final_title, forfeit_due, score_words, session_summary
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


def duration(t: Translator, seconds: int) -> str:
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
        facts.append(duration(t, seconds_played(standings)))
    return " · ".join(facts)


def shared_result(t: Translator, standings: Standings, names: Mapping[str, str]) -> str:
    """A few lines for a chat, where the picture cannot go."""
    summary = session_summary(t, standings, names)
    lines = [
        f"{standings.about.name or 'Palace'} · {session_facts(t, standings)}",
        f"{final_title(t, standings)}: {summary}" if standings.decider else summary,
        *filter(None, [forfeit_due(standings, names)]),
    ]
    for place, player in standings.ranked():
        points = score_words(t, standings.scoring, standings.points[player])
        lines.append(f"{place}. {names[player]}: {points}")
    lines += [f"{one.title}: {one.names} ({one.figure})" for one in awards(t, standings, names)]
    return "\n".join(lines) + "\n"
