"""The stored sessions as Home, History and the season show them."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from companion.app.history import read_history
from companion.app.library import Library
from companion.scores import one_seat_each
from companion.scores.career import Career, career
from companion.scores.scoring import Way
from companion.scores.season import Evening, Period, SeasonRow, race, ranked, ranked_table
from companion.storage.schema import Outline

_MOST_STAGES = 24


def _within(period: Period, now: int, evenings: Iterable[Evening]) -> list[Evening]:
    """Those that began in the month or the year of `now`, by the local calendar."""
    today = datetime.fromtimestamp(now)
    dated = ((datetime.fromtimestamp(one.standings.started_at), one) for one in evenings)
    return [
        one for day, one in dated if day.year == today.year and (period == "year" or day.month == today.month)
    ]


class Past:
    """What has been read so far. Its figures are worked out once, and again when the players change."""

    def __init__(self, library: Library) -> None:
        self.is_whole = False
        """False until every session has been read."""
        self._library = library
        self._register = library.register
        self._outlines: Sequence[Outline] = ()
        self._forget_figures()

    async def read(self, glimpse: int | None = None) -> None:
        """Read every session, or a `glimpse` of so many that are likely to be the latest."""
        outlines = await read_history(self._library, glimpse)
        if not (glimpse and self.is_whole):
            self._outlines, self.is_whole = outlines, not glimpse
            self._forget_figures()

    def evenings(self, period: Period = "all") -> list[Evening]:
        """The latest first, with a merged player as one person."""
        self._follow_register()
        if period not in self._evenings:
            if period == "all":
                same_as = self._register.same_as
                found = [
                    Evening(one.id, one.origin, one_seat_each(one.standings, same_as))
                    for one in self._outlines
                ]
            else:
                found = _within(period, self._library.stamps.now(), self.evenings())
            self._evenings[period] = found
        return self._evenings[period]

    def table(self, period: Period, way: Way | None = None) -> list[SeasonRow]:
        """The ranked players, the best first."""
        evenings = self.evenings(period)
        if period not in self._tables:
            self._tables[period] = ranked_table(evenings, self._register)
        return ranked(self._tables[period], way or self.usual_way)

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

    def _follow_register(self) -> None:
        if self._register is not self._library.register:
            self._register = self._library.register
            self._forget_figures()

    def _forget_figures(self) -> None:
        self._evenings: dict[Period, list[Evening]] = {}
        self._tables: dict[Period, list[SeasonRow]] = {}
        self._races: dict[tuple[Period, Way], list[dict[str, float]]] = {}
        self._careers: dict[tuple[str, Period], Career] = {}
