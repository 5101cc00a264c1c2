"""The story of a year, in words."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from companion.scores import About
from companion.scores.calendar import DAY, Period
from companion.scores.season import SeasonRow
from companion.scores.year import Exploit, Year
from companion.wording.calendar import day_of
from companion.wording.season import (
    RANKED_BY,
    basis,
    counted,
    figure_of,
    holders_names,
    said_if_evened,
    standout_title,
)
from companion.wording.translator import Translator

Subject = Literal["worst", "best", "reign", "evening", "rivalry", "fire", "pickup"]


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
    """Nothing for a year of which only totals are known."""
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
    """Those that the year has. It opens on its worst, or on its best if the group plays for wins."""

    def holding(subject: Subject, holders: Sequence[SeasonRow]) -> Chapter:
        one, players = holders[0], tuple(line.player for line in holders)
        title = standout_title(t, period, customs, is_best=subject == "best", today=today)
        units = {
            "losses": t("of rounds lost"),
            "wins": t("of rounds won"),
            "places": t(RANKED_BY["places"]).lower(),
        }
        detail = basis(t, one.share.rounds, one.figures.played) or ("" if holders[1:] else counted(t, one))
        unit = said_if_evened(t, units[one.way], holders)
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
        found.append(Chapter("reign", t("The longest reign"), *who, str(reign.sessions), unit, until))
    if evening := year.worst_evening:
        lost = t("{count} of {most}", count=evening.figure, most=evening.rounds)
        found.append(exploit("evening", t("The worst evening"), evening, lost, t("rounds lost")))
    if rivalry := year.rivalry:
        pair = rivalry.player, rivalry.other
        score, unit = f"{rivalry.got}–{rivalry.other_got}", t("rounds won") if for_wins else t("rounds lost")
        names, met = (
            t.all_of([name(one) for one in pair]),
            t("in {count} rounds together", count=rivalry.rounds),
        )
        found.append(Chapter("rivalry", t("The closest rivalry"), pair, names, score, unit, met))
    refereed = t.plural("in {count} refereed round", "in {count} refereed rounds", year.refereed)
    if pickup := year.pickup:
        found.append(
            exploit("pickup", t("The biggest pick-up"), pickup, str(pickup.figure), t("cards"), refereed)
        )
    if fire:
        found.append(exploit("fire", t("The biggest fire"), fire, str(fire.figure), t("cards"), refereed))
    return found
