"""The season's table, a player's figures, and a session as one line of a list, in words."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from companion.scores import About, Standings
from companion.scores.calendar import Period
from companion.scores.career import RoundOutcome
from companion.scores.scoring import Way
from companion.scores.season import SeasonRow, standouts
from companion.wording.calendar import period_name
from companion.wording.results import score_words
from companion.wording.translator import Translator, msgid

OUTCOMES: dict[RoundOutcome, str] = {
    "won": msgid("Won"),
    "lost": msgid("Lost"),
    "neither": msgid("Didn’t lose"),
    "not_won": msgid("Didn’t win"),
}
RANKED_BY: dict[Way, str] = {
    "losses": msgid("Rounds lost"),
    "wins": msgid("Rounds won"),
    "places": msgid("Average place"),
}


def figure_words(t: Translator, way: Way, figure: Fraction, more_digits: int = 0) -> str:
    """Such as “14%”, or “2.3” for a place. A half is rounded up, as people do."""
    number, digits = (figure, 1 + more_digits) if way == "places" else (100 * figure, more_digits)
    whole, rest = divmod(floor(10**digits * number + Fraction(1, 2)), 10**digits)
    written = t("{whole}.{tenth}", whole=whole, tenth=f"{rest:0{digits}}") if digits else str(whole)
    return written if way == "places" else t("{percent}%", percent=written)


def figure_of(t: Translator, line: SeasonRow) -> str:
    """With a digit more where it would look the same as the next. Without a place, it is not evened out."""
    if not line.rank:
        return _plain_figure(t, line) if line.share.rounds else "–"
    return figure_words(t, line.way, line.figure, _more_digits(t, line))


def _more_digits(t: Translator, line: SeasonRow) -> int:
    own = figure_words(t, line.way, line.figure)
    return int(any(figure_words(t, line.way, other) == own for other in line.neighbours))


def _plain_figure(t: Translator, line: SeasonRow) -> str:
    return figure_words(t, line.way, Fraction(line.share.got, line.share.rounds), _more_digits(t, line))


def is_evened(t: Translator, lines: Sequence[SeasonRow]) -> bool:
    """Whether one of these figures is not what plain division gives."""
    return any(figure_of(t, line) != _plain_figure(t, line) for line in lines if line.rank)


def said_if_evened(t: Translator, words: str, lines: Sequence[SeasonRow]) -> str:
    return t("{what}, evened out", what=words) if words and is_evened(t, lines) else words


def table_heading(t: Translator, lines: Sequence[SeasonRow]) -> str:
    return said_if_evened(t, t(RANKED_BY[lines[0].way]), lines)


def counted(t: Translator, line: SeasonRow) -> str:
    """What a player's figure comes from, such as “34 of 243”."""
    rounds, got, _ = line.share
    if rounds and line.way != "places":
        return t("{count} of {most}", count=got, most=rounds)
    if rounds:
        return t.plural("{count} round", "{count} rounds", rounds)
    if line.way in line.without_rounds:
        return t("{count} in all", count=line.figures.won if line.way == "wins" else line.figures.lost)
    return t("not known")


def basis(t: Translator, known: int, played: int) -> str:
    """For a figure that rests on only some of the rounds."""
    return t("Known for {known} of {played} rounds", known=known, played=played) if known < played else ""


def table_basis(t: Translator, lines: Sequence[SeasonRow]) -> str:
    """On how many of their rounds the title's holder, or else the best, is ranked."""
    return next((basis(t, one.share.rounds, one.figures.played) for one in standouts(lines) or lines), "")


def rank_text(line: SeasonRow) -> str:
    return str(line.rank or "–")


def line_words(t: Translator, line: SeasonRow) -> str:
    """A row of the table, for a screen reader or a chat."""
    return f"{rank_text(line)}. {line.name}: {figure_of(t, line)} ({counted(t, line)})"


def table_notes(t: Translator, lines: Sequence[SeasonRow]) -> list[str]:
    """Only what this table needs to have explained."""
    notes, needed = [], ceil(max(line.figures.played for line in lines) / 5)
    if is_evened(t, lines):
        notes.append(
            t("Evened out: the odds differ at big and small tables, and these figures allow for that.")
        )
    unplaced = [line.figures.played for line in lines if line.share.rounds and not line.rank]
    if unplaced and max(unplaced) < needed:
        notes.append(t("It takes {count} rounds to get a place.", count=needed))
    elif unplaced:
        notes.append(t("Too few rounds are known to give everyone a place."))
    if any(line.share.rounds < line.figures.played for line in lines):
        notes.append(t("Only the rounds in which this is known count."))
    return notes


def standout_title(t: Translator, period: Period, customs: About, *, is_best: bool, today: str = "") -> str:
    """What the best or the worst of a period is called. A year or month that holds `today` is “so far”."""
    own = customs.winner_title if is_best else customs.loser_title
    title = own or (t("The best") if is_best else t("The worst"))
    if period.span == "all":
        return t("{title} of all time", title=title)
    if period.span == "range":
        return t("{title} in this period", title=title)
    if today and period.holds(today):
        return t("{title} of {period}, so far", title=title, period=period_name(t, period))
    return t("{title} of {period}", title=title, period=period_name(t, period))


def holders_names(t: Translator, holders: Sequence[SeasonRow]) -> str:
    """In few words, however many they are."""
    if len(holders) > 2:
        return t("{count} players are tied", count=len(holders))
    return t.all_of([line.name for line in holders]) or t("Nobody stands out")


def shared_season(t: Translator, lines: Sequence[SeasonRow], title: str) -> str:
    """The table as plain text."""
    rows = [line_words(t, line) for line in lines]
    return "\n".join([f"Palace · {title}", table_heading(t, lines), *rows, *table_notes(t, lines), ""])


def plain_counts(t: Translator, line: SeasonRow) -> dict[str, str]:
    """What an import may change, by its heading. What is not known is a dash."""
    figures = line.figures
    # Some totals do not say of how many rounds they are.
    rounds = f"{figures.played}+" if line.without_rounds else str(figures.played)
    return {
        t("Rounds"): "–" if line.without_rounds and not figures.played else rounds,
        t("Lost"): str(figures.lost) if line.knows("losses") else "–",
        t("Won"): str(figures.won) if line.knows("wins") else "–",
        t("Sessions lost"): str(figures.sessions_lost),
    }


class PlayerFigure(NamedTuple):
    """`detail` says what it is out of, and so on how many rounds it rests."""

    title: str
    value: str
    detail: str


def player_figures(t: Translator, by_way: Sequence[SeasonRow]) -> list[PlayerFigure]:
    """From a player's line in each way's table. What is not known is left out."""
    line, figures, found = by_way[0], by_way[0].figures, []
    for one in (one for one in by_way if one.knows(one.way)):
        detail = counted(t, one)
        if one.way == "places":
            detail = basis(t, one.share.rounds, figures.played) or detail
        elif 0 < one.share.rounds < figures.played:
            detail = t("{count} of the {most} where it is known", count=one.share.got, most=one.share.rounds)
        found.append(PlayerFigure(table_heading(t, [one]), figure_of(t, one), detail))
    sessions = t("of {count} played", count=line.sessions)
    if line.sessions and (figures.sessions_lost or line.way != "wins"):
        found.append(PlayerFigure(t("Sessions lost"), str(figures.sessions_lost), sessions))
    if line.sessions and (figures.sessions_won or line.way == "wins"):
        found.append(PlayerFigure(t("Sessions won"), str(figures.sessions_won), sessions))
    refereed = t.plural("in {count} refereed round", "in {count} refereed rounds", line.refereed)
    if line.refereed:
        found.append(PlayerFigure(t("Burns"), str(figures.burns), refereed))
    if figures.biggest_pickup:
        found.append(PlayerFigure(t("Biggest pick-up"), str(figures.biggest_pickup), refereed))
    return found


def most_points_first(standings: Standings) -> list[str]:
    """Without those who were never there."""
    points, there = standings.points, {*standings.playing, *(standings.took_part if standings.rounds else ())}
    named = (one for one in points if one in there or points[one])
    return sorted(named, key=lambda player: (player != standings.decider, -points[player]))


def points_in_words(t: Translator, standings: Standings, names: Mapping[str, str], most: int) -> list[str]:
    """Such as “Anna: 2 points”, “Bo: 1 point” and “3 more players”, for the `most` with most points.

    Before the first point, it is the names alone.
    """
    points = standings.points
    most_first = most_points_first(standings)
    parts = [
        f"{names[player]}: {score_words(t, standings.scoring, points[player])}"
        if any(points.values())
        else names[player]
        for player in most_first[:most]
    ]
    if len(most_first) > most:
        parts.append(t.plural("{count} more player", "{count} more players", len(most_first) - most))
    return parts
