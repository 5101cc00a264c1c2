"""Rounds and sessions in words."""

from collections.abc import Mapping
from datetime import datetime

from companion.scores import Result, Round, Standings
from companion.scores.scoring import Scoring, Way, leaders
from companion.wording.translator import Translator, msgid

WAY_NAMES: dict[Way, str] = {"losses": msgid("Losses"), "wins": msgid("Wins"), "places": msgid("Places")}
SEAT_STATES = {"playing": msgid("Playing"), "sitting_out": msgid("Sitting out"), "left": msgid("Has left")}


def when(t: Translator, at: int) -> str:
    moment = datetime.fromtimestamp(at)
    return t(
        "{year}-{month}-{day} {time}",
        year=moment.year,
        month=f"{moment:%m}",
        day=f"{moment:%d}",
        time=f"{moment:%H:%M}",
    )


def round_summary(t: Translator, round: Round, names: Mapping[str, str], scoring: Scoring) -> tuple[str, str]:
    """Who lost, or who won if that is what counts, and what is known of the rest."""
    result = round.result
    if result is None:
        return t("No point"), ""
    said = [t("{name} won", name=names[result.winner])] if result.winner else []
    if result.loser:
        said.insert(len(said) if scoring.points_are_good else 0, t("{name} lost", name=names[result.loser]))
    rest = [f"{one}." for one in said[1:]]
    if len(result.order) > 1:
        then = t("Then {names}.", names=", ".join(names[player] for player in result.order[1:]))
        rest.insert(0 if scoring.points_are_good else len(rest), then)
    if not scoring.award(result, round.places):
        rest.append(t("No points until the result is filled in."))
    return said[0], " ".join(rest)


def round_headline(t: Translator, round: Round, names: Mapping[str, str], scoring: Scoring) -> str:
    """As in “Tom lost round 3”."""
    scorer = round.result and scoring.scorer(round.result)
    if not scorer:
        return round_summary(t, round, names, scoring)[0]
    if scoring.points_are_good:
        return t("{name} won round {number}", name=names[scorer], number=round.number)
    return t("{name} lost round {number}", name=names[scorer], number=round.number)


def level_at_the_end(standings: Standings) -> list[str]:
    """Those who share most points in a session without the app, of which nobody has said how it ended."""
    unsaid = standings.without_app and standings.ending and not standings.ending.no_loser
    return leaders(standings.points) if unsaid and not standings.decider else []


def result_question(t: Translator, scoring: Scoring, number: int) -> tuple[str, str]:
    """What is asked of a round that has no referee, and how it is answered."""
    return {
        "losses": (t("Who lost round {number}?", number=number), t("Tap whoever loses.")),
        "wins": (t("Who won round {number}?", number=number), t("Tap whoever wins.")),
        "places": (t("Who went out?"), t("Tap each player as they go out.")),
    }[scoring.way]


def other_question(t: Translator, scoring: Scoring) -> str:
    return t("Who lost? (optional)") if scoring.points_are_good else t("Who won? (optional)")


def verdict(t: Translator, scoring: Scoring, result: Result, names: Mapping[str, str]) -> str:
    """As in “Tom lost”, for the button that confirms it."""
    name = names[scoring.scorer(result) or ""]
    return t("{name} won", name=name) if scoring.points_are_good else t("{name} lost", name=name)


def session_summary(t: Translator, standings: Standings, names: Mapping[str, str]) -> str:
    if standings.loser:
        return t("{name} lost the session", name=names[standings.loser])
    if standings.champion:
        return t("{name} won the session", name=names[standings.champion])
    if level := level_at_the_end(standings):
        return t("{names} tied", names=t.all_of([names[one] for one in level]))
    if standings.over:
        return t("Ended with no winner") if standings.scoring.points_are_good else t("Ended with no loser")
    return t("Round {number}", number=len(standings.rounds) + 1)


def score_words(t: Translator, scoring: Scoring, points: int) -> str:
    """As in “2 points”, or “2 wins” where those are the points."""
    if scoring.points_are_good:
        return t.plural("{count} win", "{count} wins", points)
    return t.plural("{count} point", "{count} points", points)


def most_points_first(standings: Standings) -> list[str]:
    """A session's players, without those who were never there. Whoever lost or won it comes first."""
    points, there = standings.points, {*standings.playing, *(standings.took_part if standings.rounds else ())}
    named = (one for one in points if one in there or points[one])
    return sorted(named, key=lambda player: (player != standings.decider, -points[player]))


def points_in_words(t: Translator, standings: Standings, names: Mapping[str, str], most: int) -> list[str]:
    """The first `most` players, such as “Anna: 2 points”, “Bo” if he has none, and then “3 more”."""
    players, parts = most_points_first(standings), []
    for player in players[:most]:
        name, points = names[player], standings.points[player]
        parts.append(f"{name}: {score_words(t, standings.scoring, points)}" if points else name)
    if len(players) > most:
        parts.append(t("{count} more", count=len(players) - most))
    return parts


def final_title(t: Translator, standings: Standings) -> str:
    """What this table calls whoever loses its session, or wins one that is played for wins."""
    if standings.scoring.points_are_good:
        return standings.about.winner_title or t("The Champion")
    return standings.about.loser_title or t("The Loser")


def titles_worn(standings: Standings) -> dict[str, str]:
    """The titles that the table has chosen, by the player who holds each now."""
    titles = standings.about.winner_title, standings.about.loser_title
    return {one: title for one, title in zip(standings.title_holders, titles, strict=True) if one and title}


def forfeit_due(standings: Standings, names: Mapping[str, str]) -> str:
    """As in “Tom makes the tea”, or nothing."""
    player, forfeit = standings.owes_the_forfeit, standings.about.forfeit
    return f"{names[player]} {forfeit}" if player and forfeit else ""


def close_to_the_end(t: Translator, standings: Standings, names: Mapping[str, str]) -> str:
    """Who is one point from the end. In a game to one point that is everybody, so nobody is named."""
    close = [one for one in standings.playing if standings.points[one] and standings.one_from_the_end(one)]
    who = t.all_of([names[one] for one in close])
    if standings.scoring.points_are_good:
        return t("One from winning: {names}.", names=who) if close else ""
    return t("One from losing: {names}.", names=who) if close else ""
