"""The season's table, and a session as one line of a list, in words."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from companion.scores import Standings
from companion.scores.calendar import Period
from companion.scores.scoring import Way
from companion.scores.season import RoundOutcome, SeasonRow, standouts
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
    "losses": msgid("Ranked by fewest losses"),
    "wins": msgid("Ranked by most wins"),
    "places": msgid("Ranked by average place"),
}
FAIR_SHARE: dict[Way, str] = {
    "losses": msgid(
        "At a table of four, it is only fair to lose one round in four. Extra losses are those beyond that."
    ),
    "wins": msgid(
        "At a table of four, it is only fair to win one round in four. Extra wins are those beyond that."
    ),
    "places": msgid(
        "At a table of four, the middle place is 2.5. Places ahead says how much better you average."
    ),
}
_BEYOND_A_SHARE: dict[Way, str] = {
    "losses": msgid("Extra losses"),
    "wins": msgid("Extra wins"),
    "places": msgid("Places ahead"),
}


def decimal(t: Translator, number: Fraction) -> str:
    """With one decimal, and no sign. Halves go to the even, so that a share and what is beyond it add up."""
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

    known: Callable[[SeasonRow], object] = lambda line: True

    def of(self, t: Translator, line: SeasonRow) -> str:
        """The figure as it is shown."""
        if not self.known(line):
            return "–"
        # Some totals do not say of how many rounds they are.
        at_least = "+" if self.id == "rounds" and line.without_rounds else ""
        return self.spelling(t, Fraction(self.value(line))) + at_least


def _average(line: SeasonRow, way: Way) -> Fraction:
    return Fraction(line.shares[way].got, line.shares[way].rounds or 1)


RANKING = {
    way: Column("share", heading, lambda line: line.figure, signed, lambda line: line.share.rounds)
    for way, heading in _BEYOND_A_SHARE.items()
}
"""The figure that a table is ranked by."""
COLUMNS = (
    Column(
        "rounds",
        msgid("Rounds"),
        lambda line: line.figures.played,
        known=lambda line: line.figures.played or not line.without_rounds,
    ),
    Column("won", msgid("Won"), lambda line: line.figures.won, known=lambda line: line.knows("wins")),
    Column("lost", msgid("Lost"), lambda line: line.figures.lost, known=lambda line: line.knows("losses")),
    Column(
        "rate",
        msgid("Loss rate"),
        lambda line: _average(line, "losses"),
        _percent,
        lambda line: line.shares["losses"].rounds,
    ),
    Column(
        "place",
        msgid("Average place"),
        lambda line: _average(line, "places"),
        decimal,
        lambda line: line.shares["places"].rounds,
    ),
    Column("sessions-lost", msgid("Sessions lost"), lambda line: line.figures.sessions_lost),
    Column("sessions-won", msgid("Sessions won"), lambda line: line.figures.sessions_won),
    Column("sessions", msgid("Sessions"), lambda line: line.sessions),
    Column("burns", msgid("Burns"), lambda line: line.figures.burns, known=lambda line: line.refereed),
    Column(
        "pickup",
        msgid("Biggest pick-up"),
        lambda line: line.figures.biggest_pickup,
        known=lambda line: line.refereed,
    ),
)
MOST_WANTED: dict[Way, tuple[str, ...]] = {
    "losses": ("share", "lost", "rounds", "sessions-lost", "won", "rate", "place"),
    "wins": ("share", "won", "rounds", "sessions-won", "lost", "place"),
    "places": ("share", "place", "rounds", "sessions-lost", "won", "lost"),
}
"""The figures that a narrow table shows first."""


def columns_of(lines: Sequence[SeasonRow]) -> list[Column]:
    """The figures of a table, without the sessions won if nobody has played for them."""
    way = lines[0].way
    for_wins = way == "wins" or any(line.figures.sessions_won for line in lines)
    return [*(one for one in COLUMNS if for_wins or one.id != "sessions-won"), RANKING[way]]


def rank_text(line: SeasonRow) -> str:
    return str(line.rank or "–")


def line_aloud(t: Translator, line: SeasonRow) -> str:
    """Every figure of a player, for a screen reader."""
    figures = ", ".join(f"{t(column.heading)} {column.of(t, line)}" for column in columns_of([line]))
    return f"{rank_text(line)}. {line.name}. {figures}"


def standout_title(t: Translator, period: Period, way: Way) -> str:
    """What the player is called who stands out."""
    if period.span == "all":
        return t("Worst of all time") if way == "losses" else t("Best of all time")
    if period.span == "range":
        return t("Worst in this period") if way == "losses" else t("Best in this period")
    name = period_name(t, period)
    return t("Worst of {period}", period=name) if way == "losses" else t("Best of {period}", period=name)


def standout_names(t: Translator, lines: Sequence[SeasonRow]) -> str:
    """Who stands out, in few words however many they are."""
    names = [line.name for line in standouts(lines)]
    if len(names) > 2:
        return t("{count} players are level", count=len(names))
    return t.all_of(names) or t("Nobody stands out")


def against_a_share(t: Translator, line: SeasonRow) -> str:
    """The sum behind a player's place."""
    rounds, got, fair = line.share
    if not rounds:
        return t("Too little is known of their rounds to rank them this way.")
    match line.way:
        case "losses":
            return t.plural(
                "Lost {got} of {count} round. A fair share is {fair}.",
                "Lost {got} of {count} rounds. A fair share is {fair}.",
                rounds,
                got=got,
                fair=decimal(t, fair),
            )
        case "wins":
            return t.plural(
                "Won {got} of {count} round. A fair share is {fair}.",
                "Won {got} of {count} rounds. A fair share is {fair}.",
                rounds,
                got=got,
                fair=decimal(t, fair),
            )
        case "places":
            return t.plural(
                "Average place {got} in {count} round. The middle is {fair}.",
                "Average place {got} in {count} rounds. The middle is {fair}.",
                rounds,
                got=decimal(t, Fraction(got, rounds)),
                fair=decimal(t, fair / rounds),
            )


def shared_season(t: Translator, lines: Sequence[SeasonRow], title: str) -> str:
    """The table as plain text."""
    way = lines[0].way
    sessions = next(one for one in COLUMNS if one.id == MOST_WANTED[way][3])
    rows = [
        f"{rank_text(line)}. {line.name}: {RANKING[way].of(t, line)}. {against_a_share(t, line)} "
        f"{t(sessions.heading)}: {sessions.of(t, line)}."
        for line in lines
    ]
    return "\n".join([f"Palace · {title}", t(RANKED_BY[way]), "", *rows, "", t(FAIR_SHARE[way]), ""])


def records(t: Translator, lines: Sequence[SeasonRow]) -> list[tuple[str, str, str]]:
    """What is remarkable, its figure, and whose it is. One of a kind, or one that three share, is none."""
    columns = {column.id: column for column in COLUMNS}
    found = []
    for id, title in (
        ("won", t("Most rounds won")),
        ("sessions-won", t("Most sessions won")),
        ("sessions-lost", t("Most sessions lost")),
        ("burns", t("Most burns")),
        ("pickup", t("Biggest pick-up")),
    ):
        column = columns[id]
        most = max(column.value(line) for line in lines)
        holders = [line for line in lines if column.value(line) == most]
        if most > 1 and len(holders) <= 2:
            found.append((title, column.of(t, holders[0]), t.all_of([line.name for line in holders])))
    return found


def points_in_words(t: Translator, standings: Standings, names: Mapping[str, str], most: int) -> list[str]:
    """Such as “Anna: 2 points”, “Bo: 1 point” and “3 more players”, for the `most` with most points.

    Before the first point, it is the names alone.
    """
    points = standings.points
    most_first = sorted(points, key=lambda player: (player != standings.decider, -points[player]))
    parts = [
        f"{names[player]}: {score_words(t, standings.scoring, points[player])}"
        if any(points.values())
        else names[player]
        for player in most_first[:most]
    ]
    if len(points) > most:
        parts.append(t.plural("{count} more player", "{count} more players", len(points) - most))
    return parts
