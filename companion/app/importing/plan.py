"""What importing a sheet would do to a group: which sessions are new, corrected, or there already."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from companion.app.importing.choices import Choices, Question
from companion.app.importing.reading import Reading
from companion.referee.text.names import person_key
from companion.scores.calendar import DAY
from companion.scores.register import Register, Totals
from companion.scores.told import Told
from companion.storage.schema import Outline

OWN_CSV = "palace"
# Who played a round, and who lost it or else won it.
Gist = Counter[tuple[frozenset[str], str | None, str | None]]


class Entry(NamedTuple):
    """One of the sheet's sessions. `row` is a digest of it, and `later_by` its place among its day's."""

    told: Told
    row: str
    later_by: int


@dataclass
class Plan:
    """`people` leads from each name's key to its player, or to None for a new one.

    `sheet` is the id that the sheet's sessions share. `absorbed` sessions have had their rounds moved to
    another date, and `missing` ones are no longer in the sheet, and stay.
    """

    reading: Reading
    people: dict[str, str | None]
    spellings: dict[str, str]
    sheet: str
    added: list[Entry] = field(default_factory=list)
    corrected: list[tuple[Entry, Outline]] = field(default_factory=list)
    absorbed: list[Outline] = field(default_factory=list)
    unchanged: int = 0
    missing: int = 0
    totals: dict[tuple[str, str], Totals] = field(default_factory=dict)

    def person(self, key: str) -> str:
        """Who a name is, also if they are no player yet."""
        return self.people[key] or f" {self.spellings.get(key, key)}"

    @property
    def changes_nothing(self) -> bool:
        return not (self.added or self.corrected or self.totals)

    @property
    def names(self) -> list[str]:
        """The keys of those who have a score in the sheet."""
        scored = {key for told in self.reading.sessions for key in told.players}
        scored.update(key for key, _ in self.reading.totals)
        return [key for key in self.reading.names if key in scored]


def digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def make_plan(reading: Reading, register: Register, history: Sequence[Outline], choices: Choices) -> Plan:
    """`history` is the group's, the latest first. Raises a Question."""
    places, entries = Counter[str](), []
    for told in reading.sessions:
        entries.append(Entry(told, digest(_in_any_column_order(told)), places[told.when]))
        places[told.when] += 1
    own = OWN_CSV if reading.sheet.is_own else entries[0].row if entries else ""
    people = _people(reading, register, history) | dict(choices.people)
    spellings = {key: to for key, to in choices.spellings.items() if {key, to} <= people.keys()}
    spellings = {
        key: to for key, to in spellings.items() if to not in spellings and not choices.people.get(key)
    }
    plan = Plan(reading, people | {key: people[to] for key, to in spellings.items()}, spellings, own)
    _Matcher(plan, register, history).match(entries)
    summed = defaultdict[tuple[str, str], Totals](lambda: Totals(0))
    for (key, when), totals in reading.totals.items():
        summed[plan.person(key), when] = totals.plus(summed[plan.person(key), when])
    for (key, when), totals in reading.totals.items():
        player = plan.people[key]
        if not player or register.players[player].totals.get(when) != summed[player, when]:
            plan.totals[key, when] = totals
    return plan


def _in_any_column_order(told: Told) -> Told:
    rounds = [one._replace(players=tuple(sorted(one.players))) for one in told.rounds]
    in_turn = rounds if told.in_order else sorted(rounds, key=lambda one: one.loser or one.winner or "")
    return told._replace(players=tuple(sorted(told.players)), rounds=tuple(in_turn))


def _people(reading: Reading, register: Register, history: Iterable[Outline]) -> dict[str, str | None]:
    """A name is whoever it was in an earlier import, who may have been renamed since."""
    earlier: dict[str, str] = {}
    for standings in (one.standings for one in history if one.standings.opening.row):
        for seat in standings.seats:
            if (player := register.same_as(seat.player)) in register.active_players:
                earlier.setdefault(person_key(seat.name), player)
    if reading.sheet.is_own:
        earlier = {key: id for key, id in earlier.items() if not register.find(key)}
    gone = {f"{person_key(one.name)}\0": id for id, one in register.players.items() if one.deleted}
    return {
        key: gone.get(key) if key in reading.deleted else earlier.get(key) or register.find(name)
        for key, name in reading.names.items()
    }


class _Matcher:
    """Pairs the sheet's sessions with those here, by the surest sign first."""

    def __init__(self, plan: Plan, register: Register, history: Sequence[Outline]) -> None:
        self._plan, self._register = plan, register
        self._by_day = defaultdict[str, dict[str, Outline]](dict)
        for one in history:
            self._by_day[one.standings.when[:DAY]].setdefault(one.origin, one)

    def match(self, entries: Sequence[Entry]) -> None:
        plan, is_own = self._plan, self._plan.reading.sheet.is_own
        rest, same = self._pair(entries, lambda entry, one: one.standings.opening.row == entry.row)
        if same and not is_own:
            plan.sheet = same[0][1].standings.opening.sheet or plan.sheet
        rest, equal = self._pair(
            rest, lambda entry, one: not self._may_correct(one) and self._agree(entry, one)
        )
        rest, plan.corrected = self._pair(
            rest, lambda entry, one: self._may_correct(one) and self._agree(entry, one)
        )
        rest, others = self._pair(
            rest, lambda entry, one: self._may_correct(one) and self._same_table(entry, one)
        )
        plan.corrected += others
        if is_own:
            # It may be older than what is here, so it corrects nothing that came another way.
            rest, kept = self._pair(rest, self._same_start)
        else:
            rest, kept = self._on_days_that_are_taken(rest)
        plan.unchanged = len(same) + len(equal) + len(kept)
        plan.added = self._with_dates_corrected(entries, rest, same) if same and not is_own else rest

    def _pair(
        self, entries: Iterable[Entry], fits: Callable[[Entry, Outline], bool]
    ) -> tuple[list[Entry], list[tuple[Entry, Outline]]]:
        """Those that have no partner on their day, and the pairs. A session is paired once."""
        alone, pairs = [], []
        for entry in entries:
            day = self._by_day[entry.told.when[:DAY]]
            if found := next((one for one in reversed(day.values()) if fits(entry, one)), None):
                pairs.append((entry, day.pop(found.origin)))
            else:
                alone.append(entry)
        return alone, pairs

    def _may_correct(self, one: Outline) -> bool:
        sheet = one.standings.opening.sheet
        return sheet is not None and (sheet == OWN_CSV) == self._plan.reading.sheet.is_own

    def _on_days_that_are_taken(
        self, entries: list[Entry]
    ) -> tuple[list[Entry], list[tuple[Entry, Outline]]]:
        rest, clashing = self._pair(entries, self._same_table)
        if clashing:
            ask = Question(
                "The same players already have a session on {date}, with other scores. Which is right?",
                "same-day",
                date=clashing[0][0].told.when[:DAY] or "–",
            )
            if self._plan.reading.answer("same-day", ask) == "add":
                return entries, []
        return rest, clashing

    def _with_dates_corrected(
        self, entries: Sequence[Entry], new: list[Entry], same: Sequence[tuple[Entry, Outline]]
    ) -> list[Entry]:
        """A session of this sheet that has lost its row may have turned up under another date."""
        plan, first_day = self._plan, min(entry.told.when for entry in entries)
        place = {id(entry): at for at, entry in enumerate(entries)}
        last_known = max(place[id(entry)] for entry, _ in same)
        days = self._by_day.values()
        orphans = [one for day in days for one in day.values() if one.standings.opening.sheet == plan.sheet]
        alike = defaultdict[frozenset[object], list[Entry]](list)
        for entry in new if orphans else ():
            alike[frozenset(self._told_gist(entry.told).items())].append(entry)
        gained: Gist = Counter()
        for entry, old in plan.corrected:
            gained += self._told_gist(entry.told) - self._stored_gist(old)
        moved = set[int]()
        for orphan in orphans:
            gist, within = self._stored_gist(orphan), orphan.standings.when >= first_day
            # Old rows may have been cut off the top, and a new one at the end may happen to equal one.
            found = [one for one in alike[frozenset(gist.items())] if within or place[id(one)] < last_known]
            if found := [one for one in found if id(one) not in moved]:
                moved.add(id(found[0]))
                plan.corrected.append((found[0], orphan))
            elif gist <= gained:
                gained -= gist
                plan.absorbed.append(orphan)
            else:
                plan.missing += within
        return [entry for entry in new if id(entry) not in moved]

    def _agree(self, entry: Entry, one: Outline) -> bool:
        return self._same_table(entry, one) and self._told_gist(entry.told) == self._stored_gist(one)

    def _same_table(self, entry: Entry, one: Outline) -> bool:
        """More than half are the same people, or bear the names that they had then."""
        seats, players = one.standings.seats, entry.told.players
        there = {self._register.same_as(seat.player) for seat in seats}
        names = {person_key(seat.name) for seat in seats}
        return 2 * sum(self._plan.person(key) in there or key in names for key in players) > len(players)

    def _same_start(self, entry: Entry, one: Outline) -> bool:
        """Earlier releases wrote 12:00 for a session without the app."""
        when = one.standings.when
        if entry.told.when == when and len(when) > DAY:
            return True
        return entry.told.when in (when, f"{when} 12:00") and self._same_table(entry, one)

    def _told_gist(self, told: Told) -> Gist:
        gist: Gist = Counter()
        for round, count in Counter(told.rounds).items():
            loser, winner = (self._plan.person(one) if one else None for one in (round.loser, round.winner))
            gist[_gist(frozenset(map(self._plan.person, round.players)), loser, winner)] += count
        return gist

    def _stored_gist(self, one: Outline) -> Gist:
        same_as, gist = self._register.same_as, Gist()
        for round in one.standings.rounds:
            if result := round.result:
                loser, winner = (same_as(id) if id else None for id in (result.loser, result.winner))
                gist[_gist(frozenset(map(same_as, round.players)), loser, winner)] += 1
        return gist


def _gist(
    players: frozenset[str], loser: str | None, winner: str | None
) -> tuple[frozenset[str], str | None, str | None]:
    if loser is None and len(players) == 2:
        loser = next(one for one in players if one != winner)
    return players, loser, None if loser else winner
