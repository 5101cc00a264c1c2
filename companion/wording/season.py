"""The season in words: its table, a player's figures, what is at stake and the story of a year."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from companion.scores import About
from companion.scores.calendar import DAY, Period
from companion.scores.career import RoundOutcome
from companion.scores.scoring import Way
from companion.scores.season import SeasonRow, rounded, standouts
from companion.scores.stakes import Stake
from companion.scores.year import Exploit, Year
from companion.wording.calendar import day_of, period_name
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
    """Such as “14%”, or “2.3” for a place."""
    digits = more_digits + 1 if way == "places" else more_digits
    whole, rest = divmod(rounded(way, figure, more_digits), 10**digits)
    written = t("{whole}.{tenth}", whole=whole, tenth=f"{rest:0{digits}}") if digits else str(whole)
    return written if way == "places" else t("{percent}%", percent=written)


def figure_of(t: Translator, line: SeasonRow) -> str:
    """A row's figure. That of a player with no rank is not evened out."""
    if not line.rank:
        return _plain_figure(t, line) if line.share.rounds else "–"
    return figure_words(t, line.way, line.figure, line.more_digits)


def _plain_figure(t: Translator, line: SeasonRow) -> str:
    return figure_words(t, line.way, Fraction(line.share.got, line.share.rounds), line.more_digits)


def _is_evened(t: Translator, lines: Sequence[SeasonRow]) -> bool:
    """Whether one of these figures is not what plain division gives."""
    return any(figure_of(t, line) != _plain_figure(t, line) for line in lines if line.rank)


def _said_if_evened(t: Translator, words: str, lines: Sequence[SeasonRow]) -> str:
    return t("{what}, evened out", what=words) if words and _is_evened(t, lines) else words


def table_heading(t: Translator, lines: Sequence[SeasonRow]) -> str:
    return _said_if_evened(t, t(RANKED_BY[lines[0].way]), lines)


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
    """Such as “Known for 12 of 40 rounds”, or nothing if a figure rests on them all."""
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
    """The footnotes that this table needs."""
    notes, needed = [], ceil(max(line.figures.played for line in lines) / 5)
    if _is_evened(t, lines):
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
    """The names of those who share a title, or their number if they are many."""
    if len(holders) > 2:
        return t("{count} players are tied", count=len(holders))
    return t.all_of([line.name for line in holders]) or t("Nobody stands out")


def shared_season(t: Translator, lines: Sequence[SeasonRow], title: str) -> str:
    """The table as plain text."""
    rows = [line_words(t, line) for line in lines]
    return "\n".join([f"Palace · {title}", table_heading(t, lines), *rows, *table_notes(t, lines), ""])


def plain_counts(t: Translator, line: SeasonRow) -> dict[str, str]:
    """A row's counts by their headings, for an import to compare. What is not known is a dash."""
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
    """One figure on a player's page. `detail` says what it is out of."""

    title: str
    value: str
    detail: str


def player_figures(t: Translator, by_way: Sequence[SeasonRow]) -> list[PlayerFigure]:
    """The figures on a player's page, from their row in each way's table. What is not known is left out."""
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


def rivalry_words(t: Translator, way: Way, rounds: int, name: str) -> str:
    """What the score against another player counts."""
    if way == "wins":
        return t.plural(
            "won in {count} round with {name}", "won in {count} rounds with {name}", rounds, name=name
        )
    return t.plural(
        "lost in {count} round with {name}", "lost in {count} rounds with {name}", rounds, name=name
    )


def stake_words(t: Translator, stake: Stake, name: str, customs: About) -> str:
    count, year, wins = stake.length, stake.when, stake.of_wins
    own_title = customs.winner_title if wins else customs.loser_title
    plain = t("The best") if wins else t("The worst")
    facts = {"name": name, "title": own_title or plain.lower(), "year": year}
    match stake.kind:
        case "took_over":
            return t("{name} has taken over as {title} of {year}.", **facts)
        case "could_take_over" if wins:
            return t.plural(
                "Winning the next round makes {name} {title} of {year}.",
                "Winning the next {count} rounds makes {name} {title} of {year}.",
                count,
                **facts,
            )
        case "could_take_over":
            return t.plural(
                "Losing the next round makes {name} {title} of {year}.",
                "Losing the next {count} rounds makes {name} {title} of {year}.",
                count,
                **facts,
            )
        case "reign_in_reach" if wins:
            return t("One more win, and {name} has won {count} sessions in a row.", name=name, count=count)
        case "reign_in_reach":
            return t("One more loss, and {name} has lost {count} sessions in a row.", name=name, count=count)
        case "record_set" if wins:
            return t("A record: {name} has won {count} sessions in a row.", name=name, count=count)
        case "record_set":
            return t("A record: {name} has lost {count} sessions in a row.", name=name, count=count)
        case "record_in_reach" if wins:
            return t("Winning again gives {name} a record {count} sessions in a row.", name=name, count=count)
        case "record_in_reach":
            return t("Losing again gives {name} a record {count} sessions in a row.", name=name, count=count)
        case "reign" if wins:
            return t("{name} has won {count} sessions in a row.", name=name, count=count)
        case "reign":
            return t("{name} has lost {count} sessions in a row.", name=name, count=count)
        case "reign_over" if wins:
            return t("{name} is beaten, after winning {count} sessions in a row.", name=name, count=count)
        case "reign_over":
            return t("{name} is free, after losing {count} sessions in a row.", name=name, count=count)
        case "no_loss_since":
            return t("{name} has not lost a session since {date}.", name=name, date=day_of(t, stake.when))
        case "first_loss_since":
            return t("{name} had not lost a session since {date}.", name=name, date=day_of(t, stake.when))
        case "run":
            return t("{name} has gone {count} rounds without losing.", name=name, count=count)
        case "run_over":
            return t("{name} lost for the first time in {count} rounds.", name=name, count=count + 1)
        case "new_year":
            return t("No rounds yet in {year}: everyone starts level.", year=year)


Subject = Literal["worst", "best", "reign", "session", "rivalry", "fire", "pickup"]


class Chapter(NamedTuple):
    """One thing that the year is remembered for. `figure` is shown large, over its `unit`."""

    subject: Subject
    title: str
    players: tuple[str, ...]
    names: str
    figure: str
    unit: str
    detail: str = ""

    @property
    def words(self) -> str:
        details = [f"{self.figure} {self.unit}", *self.detail.splitlines()]
        return f"{self.title}: {self.names} ({', '.join(details)})"


def year_facts(t: Translator, year: Year) -> str:
    """Such as “12 sessions · 80 rounds”, or nothing for a year of which only totals are known."""
    sessions = t.plural("{count} session", "{count} sessions", year.sessions)
    return f"{sessions} · {t.plural('{count} round', '{count} rounds', year.rounds)}" if year.rounds else ""


def chapters(
    t: Translator,
    year: Year,
    fire: Exploit | None,
    period: Period,
    customs: About,
    today: str,
    name: Callable[[str], str],
) -> list[Chapter]:
    """The story of a year. It opens on its worst player, or on its best if the group plays for wins."""

    def holding(subject: Subject, holders: Sequence[SeasonRow]) -> Chapter:
        one, players = holders[0], tuple(line.player for line in holders)
        title = standout_title(t, period, customs, is_best=subject == "best", today=today)
        units = {"losses": t("of rounds lost"), "wins": t("of rounds won")}
        detail = basis(t, one.share.rounds, one.figures.played) or ("" if holders[1:] else counted(t, one))
        unit = _said_if_evened(t, units.get(one.way) or t(RANKED_BY[one.way]).lower(), holders)
        return Chapter(subject, title, players, holders_names(t, holders), figure_of(t, one), unit, detail)

    def exploit(
        subject: Subject, title: str, one: Exploit, figure: str, unit: str, basis: str = ""
    ) -> Chapter:
        detail = "\n".join(filter(None, [day_of(t, one.when[:DAY]), basis]))
        return Chapter(subject, title, (one.player,), name(one.player), figure, unit, detail)

    found = [holding("worst", year.worst), holding("best", year.best)] if year.best else []
    if for_wins := year.way == "wins":
        found.reverse()
    if reign := year.reign:
        unit = t("sessions won in a row") if reign.is_won else t("sessions lost in a row")
        until = t("up to {date}", date=day_of(t, reign.latest.standings.when[:DAY]))
        who = (reign.player,), name(reign.player)
        title = t("The longest winning run") if reign.is_won else t("The longest losing run")
        found.append(Chapter("reign", title, *who, str(reign.sessions), unit, until))
    if worst := year.worst_session:
        lost = t("{count} of {most}", count=worst.figure, most=worst.rounds)
        found.append(exploit("session", t("The worst session"), worst, lost, t("rounds lost")))
    if rivalry := year.rivalry:
        pair = rivalry.player, rivalry.other
        score, unit = f"{rivalry.got}–{rivalry.other_got}", t("rounds won") if for_wins else t("rounds lost")
        names = t.all_of([name(one) for one in pair])
        met = t("in {count} rounds together", count=rivalry.rounds)
        found.append(Chapter("rivalry", t("The closest rivalry"), pair, names, score, unit, met))
    refereed = t.plural("in {count} refereed round", "in {count} refereed rounds", year.refereed)
    if pickup := year.pickup:
        found.append(
            exploit("pickup", t("The biggest pick-up"), pickup, str(pickup.figure), t("cards"), refereed)
        )
    if fire:
        found.append(exploit("fire", t("The biggest fire"), fire, str(fire.figure), t("cards"), refereed))
    return found
