"""The stored sessions as Home, History and the season show them."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.app.history import latest_first, read_outlines
from companion.app.library import Library
from companion.scores import one_seat_each
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.career import Career, career
from companion.scores.register import Register
from companion.scores.scoring import Way
from companion.scores.season import Evening, SeasonRow, race, ranked, ranked_table
from companion.storage.schema import Outline

_MOST_STAGES = 24


class Tally(NamedTuple):
    """The rounds that each has lost, or won where that is how the group scores, the most first."""

    of_wins: bool
    rounds: list[tuple[SeasonRow, int]]


class Past:
    """What has been read so far. Its figures are worked out once, and again when the groups change."""

    def __init__(self, library: Library) -> None:
        self.is_whole = False
        """False until every session has been read."""
        self._library = library
        self._groups = library.groups
        self._outlines: Sequence[Outline] = ()
        self._forget_figures()

    async def read(self, glimpse: int | None = None) -> None:
        """Read every session, or a `glimpse` of so many that are likely to be the latest."""
        outlines = latest_first(await read_outlines(self._library, glimpse))
        if not (glimpse and self.is_whole):
            self._outlines, self.is_whole = outlines, not glimpse
            self._forget_figures()

    def evenings(self, period: Period = ALL_TIME) -> list[Evening]:
        """The shown group's, the latest first, with a merged player as one person."""
        self._follow_groups()
        if period not in self._evenings:
            if period == ALL_TIME:
                groups, same_as = self._groups, self._register.same_as
                found = [
                    Evening(one.id, one.origin, one_seat_each(one.standings, same_as))
                    for one in self._outlines
                    if groups.shows(one, groups.current)
                ]
            else:
                found = [one for one in self.evenings() if period.holds(one.standings.when)]
            self._evenings[period] = found
        return self._evenings[period]

    def put_away(self) -> list[Outline]:
        """The shown group's sessions that an import has deleted, replaced or moved."""
        groups = self._library.groups
        own = (one for one in self._outlines if groups.group_of(one.origin) == groups.current)
        return [one for one in own if groups.has_put_away(one)]

    def years(self) -> list[Period]:
        """Those in which anything was played, the latest first."""
        dates = {one.standings.when for one in self.evenings() if one.standings.rounds}
        dates.update(one.when for one in self._register.active_totals.values())
        return sorted({Period.around(when, "year") for when in dates if when}, reverse=True)

    def table(self, period: Period, way: Way | None = None) -> list[SeasonRow]:
        """The ranked players, the best first."""
        evenings = self.evenings(period)
        if period not in self._tables:
            self._tables[period] = ranked_table(evenings, self._register, period=period)
        return ranked(self._tables[period], way or self.usual_way)

    def tally(self) -> Tally | None:
        """Of all time, for those who still come. None until all is read, or if nobody has a point."""
        lines, of_wins = self.table(ALL_TIME) if self.is_whole else [], self.usual_way == "wins"
        coming = (one for one in lines if self._register.still_comes(one.player))
        rounds = [(one, one.figures.won if of_wins else one.figures.lost) for one in coming]
        rounds.sort(key=lambda one: (-one[1], one[0].name.casefold()))
        return Tally(of_wins, rounds) if rounds and rounds[0][1] else None

    @property
    def usual_way(self) -> Way:
        """How the latest session with a round was scored."""
        played = (one.standings for one in self.evenings() if one.standings.rounds)
        return next((standings.scoring.way for standings in played), "losses")

    def race(self, period: Period, way: Way = "losses") -> list[dict[str, float]]:
        """How each player has stood over time."""
        evenings = self.evenings(period)
        if (period, way) not in self._races:
            self._races[period, way] = race(evenings, self._register.same_as, _MOST_STAGES, way)
        return self._races[period, way]

    def career(self, player: str, period: Period) -> Career:
        """For a player of the table."""
        evenings = self.evenings(period)
        if (player, period) not in self._careers:
            self._careers[player, period] = career(player, evenings, self._register.same_as)
        return self._careers[player, period]

    @property
    def _register(self) -> Register:
        return self._groups.registers[self._groups.current]

    def _follow_groups(self) -> None:
        if self._groups is not self._library.groups:
            self._groups = self._library.groups
            self._forget_figures()

    def _forget_figures(self) -> None:
        self._evenings: dict[Period, list[Evening]] = {}
        self._tables: dict[Period, list[SeasonRow]] = {}
        self._races: dict[tuple[Period, Way], list[dict[str, float]]] = {}
        self._careers: dict[tuple[str, Period], Career] = {}
