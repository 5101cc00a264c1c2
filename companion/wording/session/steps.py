"""A session's players and steps, as one device puts them into words."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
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
    Learning,
    Moves,
    Round,
    Score,
    Seating,
    Session,
    Standings,
    Step,
    standings,
)
from companion.scores.faces import Face
from companion.scores.merged import one_seat_each
from companion.scores.register import Register
from companion.scores.replay import Change, ReplayFrame, is_catch_up
from companion.scores.scoring import Scoring
from companion.wording.cards import rules_title
from companion.wording.session.results import round_headline, score_words, titles_worn
from companion.wording.table.narrator import Narrator
from companion.wording.table.news import BannerLine, announcement, main_entries, phone_of
from companion.wording.translator import Translator


def step_words(t: Translator, step: Step, scoring: Scoring, names: Mapping[str, str]) -> str:
    """The step as it stands in “Undo …” and “Entered: …”."""
    match step:
        case Deal():
            return t("the deal")
        case Score(result=result) if (
            result and scoring.way != "places" and (scorer := scoring.scorer(result))
        ):
            name = names[scorer]
            said = t("{name} won", name=name) if scoring.points_are_good else t("{name} lost", name=name)
            return t("“{what}”", what=said)
        case Score(result=result) if result:
            return t("the result")
        case Score():
            return t("the round without points")
        case Amendment():
            return t("the changed result")
        case Seating():
            return t("the change of players")
        case Agreement() | Learning():
            return t("the change of rules")
        case DealerChoice():
            return t("the choice of dealer")
        case Description():
            return t("the change of details")
        case Moves():
            return t("the last move")
        case _:
            return t("ending the session")


# Names that part sooner than this are told apart by what is left when they are cut.
_ALIKE_ENOUGH = 4


class Sitter(NamedTuple):
    """`short_name` is the first name, if nobody else at the table has it. `score` is empty without points."""

    name: str
    short_name: str
    face: Face
    points: int
    score: str
    title: str = ""
    stubs: tuple[str, ...] = ()


def short_names(names: Sequence[str]) -> list[str]:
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
    """`latest` is the last step's frame, if that step is moves. `past` is an earlier round to speak of."""

    t: Translator
    register: Register
    session: Session
    standings: Standings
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
        return one_seat_each(standings(self.session.done[: self.past.first_step]), self.register.same_as)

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

    def step(self, step: Step, frame: ReplayFrame | None) -> str:
        t = self.t
        if isinstance(step, Learning):
            return t("the new rule")
        if frame and is_catch_up(frame.entries):
            return t("the catch-up")
        if frame and frame.ruled:
            return self.narrator.brief(main_entries(frame)[-1])
        return step_words(t, step, self.standings.scoring, self.names)

    def undo(self) -> str:
        t, session = self.t, self.session
        if not session.can_undo:
            return t("Undo")
        return t("Undo {what}", what=self.step(session.steps[session.cursor - 1], self.latest))

    def undo_wordings(self) -> tuple[str, ...]:
        """In full, and then with a short name."""
        t, frame, session = self.t, self.latest, self.session
        if not session.can_undo or (frame and not frame.ruled) or isinstance(session.done[-1], Learning):
            return (self.undo(),)
        if not frame:
            short = dict(zip(self.names, short_names(list(self.names.values())), strict=True))
            return self.undo(), t(
                "Undo {what}", what=step_words(t, session.done[-1], self.standings.scoring, short)
            )
        entry = main_entries(frame)[-1]
        what = self.step(session.done[-1], frame), self.brief_narrator.brief(entry)
        return tuple(t("Undo {what}", what=one) for one in what[: 1 if is_catch_up(frame.entries) else 2])

    def phone(self, player: str | None) -> str:
        return phone_of(self.t, player, self.names)

    def just_scored(self, change: Change) -> str:
        said = round_headline(self.t, self.standings.rounds[-1], self.names, self.standings.scoring)
        return self.t("A moment ago, {phone} entered: {what}.", phone=self.phone(change.by), what=said)

    def beaten_by(self, first: Change) -> str:
        t = self.t
        what = self.step(first.step, first.frame) if first.kind == "step" else self._change(first).text
        return t(
            "Not entered: {phone} was first ({what}).",
            phone=self.phone(first.by),
            what=what.rstrip("."),
        )

    def change(self, change: Change, *, own: bool) -> BannerLine:
        """Undo and corrections from another phone say whose they were."""
        line = self._change(change)
        plain_move = (
            change.kind == "step" and change.frame and all(isinstance(e, Move) for e in change.frame.entries)
        )
        if own or plain_move:
            return line
        t = self.t
        signed = t("{news} By {phone}.", news=line.text, phone=self.phone(change.by))
        return BannerLine(signed, "event" if line.tone == "quiet" else line.tone)

    def _change(self, change: Change) -> BannerLine:
        t = self.t
        if change.kind == "step" and change.frame:
            return announcement(self.narrator, change.frame)
        what = self.step(change.step, change.frame)
        if change.kind == "step":
            return BannerLine(t("Entered: {what}.", what=what))
        if change.kind == "back":
            return BannerLine(t("Went back to an earlier move."), "event")
        return BannerLine(
            t("Undone: {what}.", what=what) if change.kind == "undo" else t("Redone: {what}.", what=what),
            "event",
        )
