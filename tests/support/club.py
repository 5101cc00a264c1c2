"""A club's random weeks, kept twice: in a library, and in a notebook of plain lists."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from fractions import Fraction
from itertools import groupby

from companion.app.players import merge_players
from companion.app.session.commands import ScoreRound
from companion.app.session.past_sessions import PastResult, correct_past_session, enter_past_session
from companion.app.session.starting import start_session
from companion.referee import Rules
from companion.scores import Amendment, Ending, Result
from tests.support.evening import HOST
from tests.support.sheets import import_sheet
from tests.support.three_evenings import set_clock


@dataclass
class Night:
    """`orders` has each round's players, first out first. With only `points`, they are made up."""

    day: str
    players: list
    orders: list = field(default_factory=list)
    only_points: bool = False
    is_over: bool = True
    game: object = None

    def got(self, name, way):
        """The rounds lost or won, or the places added up."""
        if way == "places":
            return sum(order.index(name) + 1 for order in self.orders)
        return sum(order[-(way == "losses")] == name for order in self.orders)

    def decider(self, way):
        """Whoever alone has most points at the end."""
        points = {name: self.got(name, "losses" if self.only_points else way) for name in self.players}
        most = [name for name in points if points[name] == max(points.values())]
        return most[0] if self.is_over and self.orders and len(most) == 1 else None


def table(nights, way):
    """By name: the place or 0, the figure, the rounds that it rests on, and what was got in them."""
    played, sums = {}, {}
    for night in nights:
        size, rounds = len(night.players), len(night.orders)
        for name in night.players if rounds else ():
            played[name] = played.get(name, 0) + rounds
            if way == "losses" or not night.only_points or (way == "wins" and size == 2):
                fair = rounds * (Fraction(size + 1, 2) if way == "places" else Fraction(1, size))
                had = sums.get(name, (0, 0, 0))
                sums[name] = had[0] + rounds, had[1] + night.got(name, way), had[2] + fair
    if not sums:
        return {}
    first = way == "places"
    usual = sum(one[2] for one in sums.values()) / sum(one[0] for one in sums.values()) - first
    figures = {
        name: first + (got - first * rounds) / (fair - first * rounds) * usual
        for name, (rounds, got, fair) in sums.items()
    }
    most_known = max(one[0] for one in sums.values())
    placed = [
        one for one in sums if played[one] >= max(played.values()) / 5 and sums[one][0] >= most_known / 5
    ]
    sign = -1 if way == "wins" else 1

    def place(name):
        return 1 + sum(sign * figures[one] < sign * figures[name] for one in placed) if name in placed else 0

    return {
        name: (place(name), figure if first else min(figure, 1), *sums[name][:2])
        for name, figure in figures.items()
    }


def ends_of(nights, way):
    """The best and the worst."""
    places = {name: line[0] for name, line in table(nights, way).items() if line[0]}
    if len(set(places.values())) < 2:
        return set(), set()
    return tuple({name for name in places if places[name] == end(places.values())} for end in (min, max))


def holders(nights, way):
    return ends_of(nights, way)[way == "losses"]


def reigns(nights, way):
    """Who, whether they won, how many sessions in a row, and the last day. The earliest first."""
    decided = [one for one in nights if one.decider(way)]
    runs = groupby(decided, lambda one: (one.decider(way), way == "wins" and not one.only_points))
    return [(*who, len(run), run[-1].day) for who, run in ((who, list(run)) for who, run in runs)]


class Club:
    """Every session is scored one `way`, but those that are typed in or imported are by losses."""

    def __init__(self, library, rng, way, size=None):
        self.library, self.rng, self.way, self.size = library, rng, way, size
        self.names, self.nights, self.day = ["Ann", "Bo", "Cy", "Di", "Ed"], [], date(2025, 10, 3)
        self.clumsy, self._minute = "Ann", 0

    def id_of(self, name):
        return self.library.register.find(name)

    def name_of(self, player):
        return self.library.register.players[player].name

    def new_night(self):
        self.day, self._minute = self.day + timedelta(7), 0
        self._tick()
        players = self.rng.sample(self.names, self.size or self.rng.randint(3, 5))
        if self.rng.random() < 0.1:
            players[0] = f"Guest{chr(65 + len(self.nights) % 26)}{chr(97 + len(self.nights) // 26)}"
        if self.rng.random() < 0.25:
            self.clumsy = self.rng.choice(self.names)
        self.nights.append(Night(str(self.day), players))
        return self.nights[-1]

    def begin(self):
        """A session in the app. Now and then Bo is typed as someone else, and merged afterwards."""
        night = self.new_night()
        mistyped = f"Bob{len(self.nights)}" if self.id_of("Bo") and self.rng.random() < 0.2 else "Bo"
        typed = [mistyped if name == "Bo" else name for name in night.players]
        rules = Rules(scoring=self.way, points_to_lose=None)
        night.game, night.is_over = start_session(self.library, f"s{len(self.nights)}", typed, rules), False
        return night, mistyped if mistyped in typed and mistyped != "Bo" else None

    async def merge(self, mistyped):
        await merge_players(self.library, self.id_of(mistyped), self.id_of("Bo"))

    def play_round(self, night):
        self._tick()
        night.orders.append(self._order(night))
        result = self._result(night, night.orders[-1])
        night.game.submit(HOST, ScoreRound(result.loser, result.winner, order=result.order))

    def end(self, night):
        night.game.submit(HOST, Ending())
        night.is_over = True

    async def type_in(self):
        night = self.new_night()
        night.game = await enter_past_session(self.library, self._points(night))

    async def import_row(self):
        points = self._points(night := self.new_night()).points
        await import_sheet(
            self.library, f"Date,{','.join(points)}\n{night.day},{','.join(map(str, points.values()))}"
        )

    async def correct(self):
        """One round of an earlier session, or all the points of one that was typed in."""
        night = self.rng.choice(self.nights)
        game = night.game and await self.library.find(night.game.session.id)
        if game and night.only_points:
            night.game = await correct_past_session(self.library, game, self._points(night))
        elif game:
            at, night.game = self.rng.randrange(len(night.orders)), game
            night.orders[at] = self._order(night)
            game.submit(
                HOST,
                Amendment(round=game.standings.rounds[at].id, result=self._result(night, night.orders[at])),
            )

    def _order(self, night):
        order = self.rng.sample(night.players, len(night.players))
        if self.clumsy in order and self.rng.random() < 0.35:
            order.remove(self.clumsy)
            order.insert(0 if self.way == "wins" else len(order), self.clumsy)
        return order

    def _result(self, night, order):
        seats = [night.game.standings.playing[night.players.index(name)] for name in order]
        return Result(loser=seats[-1], winner=seats[0], order=tuple(seats[:-1]))

    def _points(self, night):
        night.only_points, night.orders = True, [self._order(night) for _ in range(self.rng.randint(2, 6))]
        return PastResult(night.day, {one: night.got(one, "losses") for one in night.players}, undecided=True)

    def _tick(self):
        self._minute += 1
        set_clock(self.library, f"{self.day} 20:{self._minute:02}")
