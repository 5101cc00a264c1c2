"""The stored sessions as Home, History and the season show them, and the search among them."""

import asyncio
import unicodedata
from collections.abc import Callable, Sequence
from operator import is_
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from companion.app.library.archive import MOST_KEPT
from companion.app.library.history import latest_first, read_outlines
from companion.app.library.library import Library
from companion.app.session.game import Game
from companion.app.session.starting import still_at_table
from companion.scores import About, one_seat_each
from companion.scores.calendar import ALL_TIME, DAY, Period, local_time
from companion.scores.career import Career, Timeline, career
from companion.scores.register import Register
from companion.scores.scoring import Way
from companion.scores.season import Evening, Milestone, SeasonRow, race, ranked_table, with_counted_rounds
from companion.scores.stakes import Stake, stakes
from companion.scores.year import Exploit, Year, fires, year_of
from companion.storage.disk import collector_paused
from companion.storage.schema import SessionOutline, outline_of
from companion.wording.calendar import day_of
from companion.wording.season import stake_words
from companion.wording.translator import Translator

T = TypeVar("T")
_MOST_MILESTONES = 24
_Figures = dict[tuple[object, ...], Any]
_latest: WeakKeyDictionary[Library, tuple[list[object], _Figures]] = WeakKeyDictionary()
"""What was last read, and its figures. The next screen takes them over if it reads the very same."""


class Past:
    """What has been read so far. Its figures are worked out once, and again when the groups change."""

    def __init__(self, library: Library) -> None:
        self.is_whole = False
        """False until every session has been read."""
        self._library = library
        self._groups = library.groups
        self._outlines: Sequence[SessionOutline] = ()
        self._figures: _Figures = {}

    async def read(self, glimpse: int | None = None) -> None:
        """Read every session, or a `glimpse` of so many that are likely to be the latest."""
        library = self._library
        # Once all have been read, they are in memory, and a glimpse would save nothing.
        glimpse = None if library in _latest else glimpse
        outlines = latest_first(await read_outlines(library, glimpse))
        if glimpse and self.is_whole:
            return
        self._outlines, self.is_whole, self._groups, self._figures = outlines, not glimpse, library.groups, {}
        if glimpse or len(outlines) > MOST_KEPT:
            return
        reading = [library.groups, *(one.standings for one in outlines)]
        before, figures = _latest.get(library, ([], {}))
        if len(before) == len(reading) and all(map(is_, before, reading)):
            self._figures = figures
        _latest[library] = reading, self._figures

    def follow(self, game: Game) -> None:
        """Take in a session as it stands now, without reading the others again."""
        now = outline_of(game.session, game.standings)
        if not any(one.standings is now.standings for one in self._outlines):
            self._outlines = latest_first([now, *(one for one in self._outlines if one.id != now.id)])
            self._figures = {}

    @property
    def register(self) -> Register:
        return self._library.register

    @property
    def today(self) -> str:
        return local_time(self._library.stamps.now())

    def evenings(self, period: Period = ALL_TIME) -> list[Evening]:
        """The shown group's, the latest first, with a merged player as one person."""

        def find() -> list[Evening]:
            if period != ALL_TIME:
                return [one for one in self.evenings() if period.holds(one.standings.when)]
            groups, same_as = self._groups, self.register.same_as
            shown = (one for one in self._outlines if groups.shows(one, groups.current))
            return [Evening(one.id, one.origin, one_seat_each(one.standings, same_as)) for one in shown]

        return self._once(("evenings", period), find)

    def timeline(self, period: Period = ALL_TIME) -> Timeline:
        return self._once(("timeline", period), lambda: Timeline(self.evenings(period), self.register))

    def name_of(self, player: str) -> str:
        """Today's name, or for someone whom the register lacks, the one that they last played under."""
        if known := self.register.players.get(player):
            return known.name
        return next((line.name for line in self.table(ALL_TIME) if line.player == player), "")

    def put_away(self) -> list[SessionOutline]:
        """The shown group's sessions that an import has deleted, replaced or moved."""
        groups = self._library.groups
        own = (one for one in self._outlines if groups.group_of(one.origin) == groups.current)
        return [one for one in own if groups.has_put_away(one)]

    def years(self) -> list[Period]:
        """Those in which anything was played, the latest first."""
        dates = {one.standings.when[:4] for one in self.evenings() if one.standings.rounds}
        dates.update(one.when for one in self.register.active_totals.values())
        return sorted({Period.around(when, "year") for when in dates if when}, reverse=True)

    def table(self, period: Period, way: Way | None = None) -> list[SeasonRow]:
        """The ranked players, the best first."""
        by = way or self.usual_way
        return self._once(
            ("table", period, by), lambda: ranked_table(self.evenings(period), self.register, by, period)
        )

    @property
    def usual_way(self) -> Way:
        """How the latest session with a round was scored."""
        played = (one.standings for one in self.evenings() if one.standings.rounds)
        return next((standings.scoring.way for standings in played), "losses")

    @property
    def customs(self) -> About:
        """The titles and the hat of the latest session that was played with the app."""
        played = (one.standings for one in self.evenings() if not one.standings.without_app)
        return self._once(("customs",), lambda: next((standings.about for standings in played), About()))

    def race(self, period: Period, way: Way = "losses") -> list[Milestone]:
        """How each player of a table that is not empty has stood over time."""
        evenings, lines = self.evenings(period), self.table(period, way)
        return self._once(
            ("race", period, way), lambda: race(evenings, lines, self.register.same_as, _MOST_MILESTONES)
        )

    def career(self, player: str, period: Period, way: Way = "losses") -> Career:
        """For a player of the table."""
        return self._once(
            ("career", player, period, way),
            lambda: career(player, self.timeline(period), of_wins=way == "wins"),
        )

    def stake(self, table: Sequence[str], session: str | None = None) -> Stake | None:
        """What matters most tonight to the players of a `table`, and in their `session` if it has begun."""
        tonight = next((one for one in self.evenings() if one.id == session), None)
        if not self.is_whole or (session and not tonight):
            return None
        # Tonight's way of scoring becomes the group's with its first round.
        way = tonight.standings.scoring.way if tonight else self.register.last.rules.scoring
        return self._once(
            ("stake", *table, session, self.today[:10]),
            lambda: next(stakes(self.timeline(), way, table, self.today, tonight), None),
        )

    def stake_at_home(self) -> Stake | None:
        """For the latest session if it is open, and else for the same table again."""
        for evening in self.evenings()[:1]:
            if not evening.standings.over:
                return self.stake(evening.standings.playing, evening.id)
        last = min((one.standings for one in self.evenings()), key=lambda one: one.without_app, default=None)
        return self.stake([seat.player for seat in still_at_table(self.register, last)] if last else [])

    def stake_words(self, t: Translator, stake: Stake) -> str:
        return stake_words(t, stake, self.name_of(stake.player), self.customs)

    def year(self, year: Period) -> Year:
        return self._once(("year", year), lambda: year_of(self.timeline(year), self.table(year)))

    async def biggest_fire(self, year: Period) -> Exploit | None:
        """Read and worked out a session at a time, so that no tap waits for it."""
        biggest, register = None, self.register
        for evening, rounds in list(with_counted_rounds(self.evenings(year))):
            if burned := {round.id for round in rounds if round.deal and round.score and round.score.burns}:
                for session in (await self._library.sessions([evening.id])).values():
                    for fire in fires(session, burned):
                        if fire.figure > (biggest.figure if biggest else 0) and not register.is_deleted(
                            fire.player
                        ):
                            biggest = fire._replace(player=register.same_as(fire.player))
                await asyncio.sleep(0)
        return biggest

    def _once(self, key: tuple[object, ...], work_out: Callable[[], T]) -> T:
        if self._groups is not self._library.groups:
            self._groups, self._figures = self._library.groups, {}
        if key not in self._figures:
            with collector_paused():
                self._figures[key] = work_out()
        found: T = self._figures[key]
        return found


_MOST_WORDS = 12


def _plain(text: str) -> str:
    """Without case and accents, so that “ase” finds Åse."""
    return "".join(
        one for one in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(one)
    )


def matching(t: Translator, register: Register, evenings: Sequence[Evening], query: str) -> list[Evening]:
    """Those that have every word of the query in their name, note, players or date."""
    words = _plain(query).split()[:_MOST_WORDS]

    def matches(evening: Evening) -> bool:
        standings, day = evening.standings, evening.standings.when[:DAY]
        year, month, date = (*day.split("-"), "", "")[:3]
        dates = [day, day_of(t, day), *(mark.join((date, month, year)) for mark in "./")]
        about = [standings.about.name or "", standings.about.note, *register.names(standings.seats).values()]
        text = _plain(" ".join([*about, *dates]))
        return all(word in text for word in words)

    return list(filter(matches, evenings)) if words else list(evenings)
