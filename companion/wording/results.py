"""Rounds and sessions in words."""

from collections.abc import Mapping
from datetime import datetime

from companion.scores import Round, Standings, highlights
from companion.wording.translator import Translator


def when(t: Translator, at: int) -> str:
    moment = datetime.fromtimestamp(at)
    return t(
        "{year}-{month}-{day} {time}",
        year=moment.year,
        month=f"{moment:%m}",
        day=f"{moment:%d}",
        time=f"{moment:%H:%M}",
    )


def round_summary(t: Translator, round: Round, names: Mapping[str, str]) -> tuple[str, str]:
    """Who lost, and what is known of the rest."""
    result = round.result
    if result is None:
        return t("No point"), ""
    detail = t("{name} won.", name=names[result.winner]) if result.winner else ""
    if len(result.order) > 1:
        detail += " " + t("Then {names}.", names=", ".join(names[player] for player in result.order[1:]))
    return t("{name} lost", name=names[result.loser or ""]), detail


def session_summary(t: Translator, standings: Standings, names: Mapping[str, str]) -> str:
    if standings.loser:
        return t("{name} lost the session", name=names[standings.loser])
    if standings.over:
        return t("Ended with no loser")
    return t("Round {number}", number=len(standings.rounds) + 1)


def loser_title(t: Translator, standings: Standings) -> str:
    """What this table calls whoever loses its session."""
    return standings.about.loser_title or t("The Loser")


def fewest_points(t: Translator, standings: Standings, names: Mapping[str, str]) -> str:
    best = [names[player] for player in highlights.fewest_points(standings)]
    return t("Fewest points: {names}.", names=t.all_of(best)) if best else ""


def close_to_losing(t: Translator, standings: Standings, names: Mapping[str, str]) -> str:
    """Names nobody without a point, as in a game to one point that would be the whole table."""
    close = [
        names[one] for one in standings.playing if standings.points[one] and standings.one_from_the_end(one)
    ]
    return t("One from losing: {names}.", names=t.all_of(close)) if close else ""
