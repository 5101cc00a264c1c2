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
from companion.scores import About
from companion.scores.calendar import ALL_TIME, DAY, Period, local_time
from companion.scores.career import Career, Timeline, career
from companion.scores.merged import PlayedSession, by_person
from companion.scores.register import Register
from companion.scores.scoring import Way
from companion.scores.season import Milestone, SeasonRow, race, ranked_table, with_counted_rounds
from companion.scores.stakes import Stake, stakes
from companion.scores.year import Exploit, Year, fires, year_of
from companion.storage.disk import collector_paused
from companion.storage.schema import SessionOutline, outline_of
from companion.wording.calendar import day_of
from companion.wording.season import stake_words
from companion.wording.translator import Translator

T = TypeVar("T")
_MOST_MILESTONES = 24
_MOST_WORDS = 12
_Figures = dict[tuple[object, ...], Any]
_latest: WeakKeyDictionary[Library, tuple[list[object], _Figures]] = WeakKeyDictionary()
"""What was last read, and its figures. The next screen takes them over if it reads the very same."""


class Past:
    """The shown group's sessions, as far as they have been read, and the figures that screens ask of them.

    Each figure is worked out once, and again when the groups change.
    """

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

    def sessions(self, period: Period = ALL_TIME) -> list[PlayedSession]:
        """Those of a period, the latest first."""

        def find() -> list[PlayedSession]:
            if period != ALL_TIME:
                return [one for one in self.sessions() if period.holds(one.standings.when)]
            shown = (one for one in self._outlines if self._groups.shows(one, self._groups.current))
            return [by_person(one.id, one.origin, one.standings, self.register) for one in shown]

        return self._once(("sessions", period), find)

    def timeline(self, period: Period = ALL_TIME) -> Timeline:
        return self._once(("timeline", period), lambda: Timeline(self.sessions(period), self.register))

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
        """The years in which anything was played, the latest first."""
        dates = {one.standings.when[:4] for one in self.sessions() if one.standings.rounds}
        dates.update(one.when for one in self.register.active_totals.values())
        return sorted({Period.around(when, "year") for when in dates if when}, reverse=True)

    def table(self, period: Period, way: Way | None = None) -> list[SeasonRow]:
        """The ranked players, the best first."""
        by = way or self.usual_way
        return self._once(
            ("table", period, by), lambda: ranked_table(self.sessions(period), self.register, by, period)
        )

    @property
    def usual_way(self) -> Way:
        """How the latest session with a round was scored."""
        played = (one.standings for one in self.sessions() if one.standings.rounds)
        return next((standings.scoring.way for standings in played), "losses")

    @property
    def customs(self) -> About:
        """The titles and the hat of the latest session that was played with the app."""
        played = (one.standings for one in self.sessions() if not one.standings.without_app)
        return self._once(("customs",), lambda: next((standings.about for standings in played), About()))

    def race(self, period: Period, way: Way = "losses") -> list[Milestone]:
        """How each player of a table that is not empty has stood over time."""
        sessions, rows = self.sessions(period), self.table(period, way)
        return self._once(("race", period, way), lambda: race(sessions, rows, _MOST_MILESTONES))

    def career(self, player: str, period: Period, way: Way = "losses") -> Career:
        return self._once(
            ("career", player, period, way),
            lambda: career(player, self.timeline(period), of_wins=way == "wins"),
        )

    def stake(self, id: str) -> Stake | None:
        """What matters most to the players of a session."""
        tonight = next((one for one in self.sessions() if one.id == id), None)
        return self._stake(tonight.playing, tonight) if tonight else None

    def stake_at_home(self) -> Stake | None:
        """What matters most in the latest session if it is open, and else to the same table next time."""
        sessions = self.sessions()
        if sessions and not sessions[0].standings.over:
            return self._stake(sessions[0].playing, sessions[0])
        last = min(sessions, key=lambda one: one.standings.without_app, default=None)
        stayed = [player for player, seat in last.seats.items() if seat.status != "left"] if last else []
        return self._stake([*filter(self.register.still_comes, stayed)], None)

    def _stake(self, table: Sequence[str], tonight: PlayedSession | None) -> Stake | None:
        if not self.is_whole:
            return None
        # Tonight's way of scoring becomes the group's with its first round.
        way = tonight.standings.scoring.way if tonight else self.register.last.rules.scoring
        return self._once(
            ("stake", *table, tonight and tonight.id, self.today[:DAY]),
            lambda: next(stakes(self.timeline(), way, table, self.today, tonight), None),
        )

    def stake_words(self, t: Translator, stake: Stake) -> str:
        return stake_words(t, stake, self.name_of(stake.player), self.customs)

    def year(self, year: Period) -> Year:
        return self._once(("year", year), lambda: year_of(self.timeline(year), self.table(year)))

    async def biggest_fire(self, year: Period) -> Exploit | None:
        """The year's largest burned pile. It is found a session at a time, so that no tap waits for it."""
        found: list[Exploit] = []
        for played, rounds in list(with_counted_rounds(self.sessions(year))):
            if burned := [round for round in rounds if round.deal and round.score and round.score.burns]:
                for session in (await self._library.sessions([played.id])).values():
                    found += fires(session, burned)
                await asyncio.sleep(0)
        shown = (one for one in found if not self.register.is_deleted(one.player))
        return max(shown, key=lambda one: one.figure, default=None)

    def _once(self, key: tuple[object, ...], work_out: Callable[[], T]) -> T:
        """A figure that is kept under `key`."""
        if self._groups is not self._library.groups:
            self._groups, self._figures = self._library.groups, {}
        if key not in self._figures:
            with collector_paused():
                self._figures[key] = work_out()
        found: T = self._figures[key]
        return found


def _plain(text: str) -> str:
    """Without case and accents, so that “ase” finds Åse."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(one for one in letters if not unicodedata.combining(one))


def matching(
    t: Translator, register: Register, sessions: Sequence[PlayedSession], query: str
) -> list[PlayedSession]:
    """The sessions that have every word of the query in their name, note, players or date."""
    words = _plain(query).split()[:_MOST_WORDS]

    def matches(session: PlayedSession) -> bool:
        standings, day = session.standings, session.standings.when[:DAY]
        year, month, date = (*day.split("-"), "", "")[:3]
        dates = [day, day_of(t, day), *(mark.join((date, month, year)) for mark in "./")]
        about = [standings.about.name or "", standings.about.note, *register.names(standings.seats).values()]
        text = _plain(" ".join([*about, *dates]))
        return all(word in text for word in words)

    return list(filter(matches, sessions)) if words else list(sessions)
