"""What happened in which order: reigns and streaks. Also a player's record against each of the others."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, permutations
from typing import Literal, NamedTuple

from companion.scores.calendar import DAY
from companion.scores.merged import PlayedSession
from companion.scores.register import Register
from companion.scores.season import with_counted_rounds
from companion.scores.standings import Round

RoundOutcome = Literal["won", "lost", "neither", "not_won"]
FORM_LENGTH = 10


class Reign(NamedTuple):
    """A run of `sessions` in a row that one player lost, or won. Undecided sessions do not break it."""

    player: str
    sessions: int
    latest: PlayedSession

    @property
    def is_won(self) -> bool:
        return bool(self.latest.standings.champion)


class Timeline:
    """A group's `sessions`, the latest first, for finding runs.

    Totals, and sessions with no exact day, hide what came when. No run is counted through such a time.
    """

    def __init__(self, sessions: Sequence[PlayedSession], register: Register) -> None:
        self.sessions, self.register = sessions, register
        dates = {one.when for one in sessions if len(one.when) < DAY}
        self._vague = dates | {one.when for one in register.active_totals.values()}

    @property
    def is_exact(self) -> bool:
        """Whether every session is there, with its day. Only then can a run be called a record."""
        return not self._vague

    def is_unbroken(self, first: str, last: str) -> bool:
        """Whether nothing can have been played unseen between two dates. What has no date came first."""
        hidden = (first[: len(one)] <= one <= last[: len(one)] for one in self._vague if one)
        return bool(first) and not any(hidden)

    @cached_property
    def decided(self) -> list[PlayedSession]:
        """The sessions that somebody lost or won, and of two copies the first."""
        found: dict[str, PlayedSession] = {}
        for session in self.sessions:
            if session.decider:
                found.setdefault(session.origin, session)
        return list(found.values())

    @cached_property
    def reigns(self) -> list[Reign]:
        """Every run, the latest first."""
        found: list[Reign] = []
        later = ""
        for session in self.decided:
            when, reign = session.when, Reign(session.decider or "", 1, session)
            same = found and (found[-1].player, found[-1].is_won) == (reign.player, reign.is_won)
            if same and self.is_unbroken(when, later):
                reign = found.pop()
                reign = reign._replace(sessions=reign.sessions + 1)
            found.append(reign)
            later = when
        return found

    @property
    def reign(self) -> Reign | None:
        """The latest run of a player who is not deleted."""
        return next((one for one in self.reigns if not self.register.is_deleted(one.player)), None)

    @cached_property
    def _rounds(self) -> list[tuple[Round, PlayedSession]]:
        """Every counted round, the latest first, also where two sessions were open at once."""
        counted = with_counted_rounds(self.sessions)
        rounds = [(round, session) for session, own in counted for round in reversed(own)]
        return sorted(rounds, key=lambda one: -one[0].score.at if one[0].score else 0)

    def outcomes(self, player: str) -> Iterator[RoundOutcome | None]:
        """How each of a player's rounds went, the latest first. None stands where the order is not known."""
        later = None
        for round, session in self._rounds:
            if player not in round.players or not (result := round.result):
                continue
            if later and later is not session and not self.is_unbroken(session.when, later.when):
                yield None
            later = session
            if not session.standings.in_order:
                yield None
            elif result.loser == player:
                yield "lost"
            elif result.winner == player:
                yield "won"
            else:
                yield "neither" if result.loser else "not_won"


class Streak(NamedTuple):
    """Rounds in a row: the run that is still going, or None if that is not known, and the longest."""

    current: int | None
    longest: int


class Rivalry(NamedTuple):
    """The rounds that `player` and `other` both played, and how many of them each lost, or won."""

    player: str
    other: str
    rounds: int
    got: int
    other_got: int


@dataclass(frozen=True)
class Career:
    """One player's runs, opponents and sessions.

    `form` is the latest rounds, the oldest first. It and the streaks rest on the `rounds_in_order`.
    `rivalries` has the most frequent opponent first, and `appearances` the latest session.
    """

    rounds_in_order: int
    form: list[RoundOutcome]
    losing: Streak
    winning: Streak
    unbeaten: Streak
    rivalries: list[Rivalry]
    appearances: list[PlayedSession]


def career(player: str, timeline: Timeline, *, of_wins: bool = False) -> Career:
    """A player's career. The rivalries count losses, unless they are to be `of_wins`."""
    appearances, played = dict[str, PlayedSession](), list[Round]()
    for session, rounds in with_counted_rounds(timeline.sessions):
        if player in session.took_part and (rounds or session.decider):
            appearances.setdefault(session.origin, session)
        played += rounds
    outcomes = list(timeline.outcomes(player))
    known = [one for one in outcomes if one]
    own = (one for one in rivalries(played, of_wins=of_wins) if one.player == player)
    return Career(
        rounds_in_order=len(known),
        form=known[:FORM_LENGTH][::-1],
        losing=_streak(outcomes, {"lost"}),
        winning=_streak(outcomes, {"won"}),
        unbeaten=_streak(outcomes, {"won", "neither"}),
        rivalries=sorted(own, key=lambda one: (-one.rounds, one.other_got - one.got)),
        appearances=list(appearances.values()),
    )


def _streak(latest_first: Sequence[RoundOutcome | None], wanted: Collection[RoundOutcome]) -> Streak:
    runs = [len(list(run)) if kept else 0 for kept, run in groupby(latest_first, wanted.__contains__)]
    return Streak(runs[0] if runs and latest_first[0] else None, max(runs, default=0))


def rivalries(rounds: Iterable[Round], *, of_wins: bool) -> list[Rivalry]:
    """Each pair that has met, both ways round, in the rounds whose loser, or winner, is known."""
    results = ((round.players, round.result) for round in rounds if round.result)
    scored = Counter((frozenset(players), one.winner if of_wins else one.loser) for players, one in results)
    met, got = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for (players, scorer), count in scored.items():
        for pair in permutations(sorted(players), 2) if scorer else ():
            met[pair] += count
            if pair[0] == scorer:
                got[pair] += count
    return [Rivalry(one, other, met[one, other], got[one, other], got[other, one]) for one, other in met]
