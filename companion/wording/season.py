"""The season's table, and a session as one line of a list, in words."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from companion.scores import Standings
from companion.scores.season import Period, RoundOutcome, SeasonRow, the_worst
from companion.wording.calendar import month_of
from companion.wording.translator import Translator, msgid

PERIODS: dict[Period, str] = {
    "month": msgid("This month"),
    "year": msgid("This year"),
    "all": msgid("All time"),
}
OUTCOMES: dict[RoundOutcome, str] = {"won": msgid("Won"), "lost": msgid("Lost"), "neither": msgid("Got out")}
RANKED_BY = msgid("Ranked by losses over par, the worst first.")
PAR = msgid(
    "Par is a fair share of the losses: one round in two at a table of two, one in five at a table of five."
)


def decimal(t: Translator, number: Fraction) -> str:
    """With one decimal, and no sign. Halves go to the even, so that par and what is over it add up."""
    whole, tenth = divmod(round(abs(number) * 10), 10)
    return t("{whole}.{tenth}", whole=whole, tenth=tenth)


def signed(t: Translator, number: Fraction) -> str:
    """Such as “+1.5” and “−0.3”."""
    return ("+" if number > 0 else "−") + decimal(t, number) if number else "0"


def _percent(t: Translator, share: Fraction) -> str:
    return t("{percent}%", percent=round(100 * share))


class Column(NamedTuple):
    """A figure of the table. `heading` is yet to be translated."""

    id: str
    heading: str
    value: Callable[[SeasonRow], Fraction | int]
    spelling: Callable[[Translator, Fraction], str] = lambda t, number: str(number)

    def of(self, t: Translator, line: SeasonRow) -> str:
        """The figure as it is shown."""
        return self.spelling(t, Fraction(self.value(line)))


OVER_PAR = Column("par", msgid("Over par"), lambda line: line.over_par, signed)
COLUMNS = (
    Column("rounds", msgid("Rounds"), lambda line: line.figures.played),
    Column("won", msgid("Won"), lambda line: line.figures.won),
    Column("lost", msgid("Lost"), lambda line: line.figures.lost),
    Column(
        "rate",
        msgid("Loss rate"),
        lambda line: Fraction(line.figures.lost, line.figures.played or 1),
        _percent,
    ),
    Column("sessions-lost", msgid("Sessions lost"), lambda line: line.figures.sessions_lost),
    Column("sessions", msgid("Sessions"), lambda line: line.sessions),
    Column("burns", msgid("Burns"), lambda line: line.figures.burns),
    Column("pickup", msgid("Biggest pick-up"), lambda line: line.figures.biggest_pickup),
    OVER_PAR,
)


def line_aloud(t: Translator, line: SeasonRow) -> str:
    """Every figure of a player, for a screen reader."""
    figures = ", ".join(f"{t(column.heading)} {column.of(t, line)}" for column in COLUMNS)
    return f"{line.rank}. {line.name}. {figures}"


def period_name(t: Translator, period: Period, now: int) -> str:
    """The month or the year itself, for what will be read on another day."""
    if period == "all":
        return t("All time")
    return month_of(t, now) if period == "month" else str(datetime.fromtimestamp(now).year)


def worst_of(t: Translator, period: Period) -> str:
    """What the player in first place is called."""
    return {"month": t("Worst this month"), "year": t("Worst this year"), "all": t("Worst of all time")}[
        period
    ]


def worst_names(t: Translator, lines: Sequence[SeasonRow]) -> str:
    """Who is in first place, in few words however many they are."""
    worst = [line.name for line in the_worst(lines)]
    if len(worst) > 2:
        return t("{count} players are level", count=len(worst))
    return t.all_of(worst) or t("Nobody is over par")


def against_par(t: Translator, line: SeasonRow) -> str:
    """The sum behind a player's place."""
    return t.plural(
        "Lost {lost} of {count} round. Par is {par}.",
        "Lost {lost} of {count} rounds. Par is {par}.",
        line.figures.played,
        lost=line.figures.lost,
        par=decimal(t, line.par),
    )


def shared_season(t: Translator, lines: Sequence[SeasonRow], period: Period, now: int) -> str:
    """The table as plain text."""
    rows = [
        f"{line.rank}. {line.name}: {signed(t, line.over_par)}. {against_par(t, line)} "
        f"{t('Sessions lost')}: {line.figures.sessions_lost}."
        for line in lines
    ]
    title = f"Palace · {t('The season')} · {period_name(t, period, now)}"
    return "\n".join([title, t(RANKED_BY), "", *rows, "", t(PAR), ""])


def records(t: Translator, lines: Sequence[SeasonRow]) -> list[tuple[str, str, str]]:
    """What is remarkable, its figure, and whose it is. A record that more than two share is none."""
    columns = {column.id: column for column in COLUMNS}
    found = []
    for id, title, sign in (
        ("par", t("Furthest under par"), -1),
        ("won", t("Most rounds won"), 1),
        ("sessions-lost", t("Most sessions lost"), 1),
        ("burns", t("Most burns"), 1),
        ("pickup", t("Biggest pick-up"), 1),
    ):
        column = columns[id]
        most = max(sign * column.value(line) for line in lines)
        holders = [line for line in lines if sign * column.value(line) == most]
        if most > 0 and len(holders) <= 2:
            found.append((title, column.of(t, holders[0]), t.all_of([line.name for line in holders])))
    return found


def points_in_words(t: Translator, standings: Standings, names: Mapping[str, str], most: int) -> list[str]:
    """Such as “Anna: 2 points”, “Bo: 1 point” and “3 more players”, for the `most` nearest to losing.

    Before the first point, it is the names alone.
    """
    points = standings.points
    worst_first = sorted(points, key=lambda player: (player != standings.loser, -points[player]))
    parts = [
        f"{names[player]}: {t.plural('{count} point', '{count} points', points[player])}"
        if any(points.values())
        else names[player]
        for player in worst_first[:most]
    ]
    if len(points) > most:
        parts.append(t.plural("{count} more player", "{count} more players", len(points) - most))
    return parts
