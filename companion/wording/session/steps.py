"""A session's players and steps, as one device puts them into words."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from companion.referee.entries import Move
from companion.scores import (
    Agreement,
    Amendment,
    Deal,
    DealerChoice,
    Description,
    Ending,
    Learning,
    Moves,
    Round,
    Score,
    Seating,
    Session,
    Standings,
    Step,
)
from companion.scores.faces import Face
from companion.scores.register import Register
from companion.scores.replay import Change, ReplayFrame, is_catch_up
from companion.wording.cards import rules_title
from companion.wording.session.results import score_words, titles_worn, verdict
from companion.wording.table.narrator import Narrator
from companion.wording.table.news import BannerLine, announcement, main_entries
from companion.wording.translator import Translator, msgid, sentence

_STEP_NAMES: dict[type, str] = {
    Deal: msgid("the deal"),
    Moves: msgid("the last move"),
    Amendment: msgid("the changed result"),
    Seating: msgid("the change of players"),
    Agreement: msgid("the change of rules"),
    DealerChoice: msgid("the choice of dealer"),
    Description: msgid("the change of details"),
    Ending: msgid("ending the session"),
}
_OWN = {
    "step": msgid("Entered: {what}."),
    "undo": msgid("Undone: {what}."),
    "redo": msgid("Redone: {what}."),
    "back": msgid("Went back to an earlier move."),
}
_BY_ANOTHER = {
    "step": msgid("{phone} entered {what}."),
    "undo": msgid("{phone} undid {what}."),
    "redo": msgid("{phone} redid {what}."),
    "back": msgid("{phone} went back to an earlier move."),
}
# Names that differ within so many letters can be told apart even when they are cut.
_ALIKE_ENOUGH = 4


class Sitter(NamedTuple):
    """A player in a round. `score` is empty without points, and `stubs` are shorter than `short_name`."""

    name: str
    short_name: str
    face: Face
    points: int
    score: str
    title: str = ""
    stubs: tuple[str, ...] = ()


def short_names(names: Sequence[str]) -> list[str]:
    """First names, for those whose first name nobody else has."""
    # The number in “Player 3” is all that tells who it is.
    firsts = [name if name[-1:].isdigit() else next(iter(name.split()), name) for name in names]
    taken = Counter(first.casefold() for first in firsts)
    # A particle, as in “van Dijk”, or a lone initial is not what anyone is called.
    return [
        first
        if taken[first.casefold()] == 1 and len(first) > 1 and first.islower() == name.islower()
        else name
        for name, first in zip(names, firsts, strict=True)
    ]


def _start_in_common(one: str, other: str) -> int:
    return len([*takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))])


def stubs(name: str, names: Sequence[str]) -> tuple[str, ...]:
    """Ever shorter forms of a name. If it begins like another, they keep the part that tells them apart."""
    alike = max(
        (_start_in_common(name.casefold(), one.casefold()) for one in names if one != name), default=0
    )
    if alike < _ALIKE_ENOUGH:
        initialled = re.sub(r"(?<=-\w)\w{2,}", ".", name)  # Anne-K.
        return () if initialled == name else (initialled,)
    ending = name[alike:][:3].strip() or name[-2:]
    return tuple(f"{name[:kept].rstrip()}…{ending}" for kept in range(min(alike, 12) - 1, 0, -2))


@dataclass(frozen=True)
class SessionWords:
    """A session's names, faces and steps in one language.

    `latest` is the last step's frame, if that step is moves. `past` is an earlier round to speak of.
    """

    t: Translator
    register: Register
    session: Session
    standings: Standings
    standings_of: Callable[[Sequence[Step]], Standings]
    latest: ReplayFrame | None
    past: Round | None = None

    @property
    def round(self) -> Round | None:
        return self.past or self.standings.in_play

    @cached_property
    def names(self) -> dict[str, str]:
        names = self.register.names(self.standings.seats)
        # A stored step may name a seat that has since been merged away.
        return names | {gone: names[kept] for gone, kept in self.standings.aliases.items()}

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.t, [self.names[player] for player in self.round.players] if self.round else [])

    def of(self, round: Round) -> "SessionWords":
        return replace(self, past=round)

    @cached_property
    def brief_narrator(self) -> Narrator:
        return Narrator(self.t, short_names(self.narrator.names))

    @cached_property
    def _then(self) -> Standings:
        """The standings at the deal of a past round, or else today's."""
        if self.past is None or self.past is self.standings.in_play:
            return self.standings
        return self.standings_of(self.session.done[: self.past.first_step])

    @property
    def hat(self) -> str:
        """The one that this table's last loser wears."""
        return self.standings.about.worn_hat

    @cached_property
    def faces(self) -> dict[str, Face]:
        """By player, with the hat on whoever lost last."""
        return self.register.faces_in(self.standings, self._then)

    @cached_property
    def sitters(self) -> list[Sitter]:
        """The round's players, with the points that they had at its deal."""
        assert self.round is not None
        then = self._then
        titles, points = titles_worn(then), then.points
        return [
            Sitter(
                name,
                short,
                self.faces[player],
                points[player],
                score_words(self.t, then.scoring, points[player]) if points[player] else "",
                titles.get(player, ""),
                stubs(short, self.brief_narrator.names),
            )
            for name, short, player in zip(
                self.narrator.names, self.brief_narrator.names, then.playing, strict=True
            )
        ]

    def caption(self, clockwise: bool, own_seat: int | None = None) -> str:
        assert self.round is not None
        t, agreement = self.t, (self.past or self.standings).agreement
        parts = [
            t("Round {number}", number=self.round.number),
            rules_title(t, agreement.rules, agreement.title),
        ]
        if own_seat is not None:
            parts.insert(0, t("You are {name}", name=self.narrator.names[own_seat]))
        return " · ".join(parts if clockwise else [*parts, "↺ " + t("anticlockwise")])

    def step(self, step: Step, frame: ReplayFrame | None, *, short: bool = False) -> str:
        """A step as it stands in “Undo …”, with full or `short` names. Moves come with their `frame`."""
        t = self.t
        if isinstance(step, Learning):
            return t("the new rule")
        if frame and is_catch_up(frame.entries):
            return t("the catch-up")
        if frame and frame.ruled:
            return (self.brief_narrator if short else self.narrator).brief(main_entries(frame)[-1])
        if not isinstance(step, Score):
            return t(_STEP_NAMES[type(step)])
        if step.result is None:
            return t("the round without points")
        scoring, names = self.standings.scoring, self.names
        if scoring.way == "places" or not scoring.scorer(step.result):
            return t("the result")
        if short:
            names = dict(zip(names, short_names(list(names.values())), strict=True))
        return t("“{what}”", what=verdict(t, scoring, step.result, names))

    def undo_wordings(self) -> tuple[str, ...]:
        """What Undo would take back: in full, and then with a short name."""
        t = self.t
        if not self.session.can_undo:
            return (t("Undo"),)
        ways = (self.step(self.session.done[-1], self.latest, short=short) for short in (False, True))
        return tuple(t("Undo {what}", what=what) for what in dict.fromkeys(ways))

    def phone(self, player: str | None) -> str:
        t = self.t
        return (
            t("{name}’s phone", name=self.names[player])
            if player and player in self.names
            else t("the host’s phone")
        )

    def whose_change(self, change: Change) -> str:
        """As in “Ann’s phone undid Bo’s 7.”"""
        what, phone = self.step(change.step, change.frame), self.phone(change.by)
        return sentence(self.t(_BY_ANOTHER[change.kind], phone=phone, what=what))

    def change(self, change: Change, *, own: bool) -> BannerLine:
        """The latest change, for the banner. Another phone's says whose it was, unless it is a plain move."""
        t, frame = self.t, change.frame
        if change.kind == "step" and frame:
            line = announcement(self.narrator, frame)
            if own or all(isinstance(entry, Move) for entry in frame.entries):
                return line
            return line.as_event(t("{news} By {phone}.", news=line.text, phone=self.phone(change.by)))
        if own:
            return BannerLine(t(_OWN[change.kind], what=self.step(change.step, frame)), "event")
        return BannerLine(self.whose_change(change), "event")
