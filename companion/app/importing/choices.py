"""What a person can say about a sheet, and what they are asked when it could mean two things."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from companion.problems import Problem
from companion.wording.translator import msgid

MAX_ROUNDS = 100_000
MAX_SHEET_BYTES = 40_000_000

Role = (
    Literal["ignored", "date", "note", "player", "players", "order", "loser", "winner"]
    | Literal["name", "played", "lost", "won", "place", "points", "session", "round"]
    | Literal["burns", "pickup", "lost_session", "won_session", "way", "year", "month", "day"]
)
Topic = Literal["cells", "dates", "players", "same-day", "worksheet"]
ANSWERS: dict[Topic, dict[str, str]] = {
    "cells": {
        "losses": msgid("Rounds lost"),
        "wins": msgid("Rounds won"),
        "places": msgid("Places, with 1 for the first out"),
    },
    "dates": {"dmy": msgid("The day comes first"), "mdy": msgid("The month comes first")},
    "players": {
        "all": msgid("Everyone in the sheet played every round"),
        "day": msgid("Those who are named on that day"),
    },
    "same-day": {"keep": msgid("Keep what is here"), "add": msgid("Add the sheet’s as another session")},
}
TOPICS: dict[Topic, str] = {
    "cells": msgid("The numbers"),
    "dates": msgid("The dates"),
    "players": msgid("Who played"),
    "same-day": msgid("Days that are here already"),
}
ROLES: dict[Role, str] = {
    "ignored": msgid("Left out"),
    "date": msgid("Date"),
    "note": msgid("Note"),
    "player": msgid("One player’s scores"),
    "players": msgid("Who played"),
    "loser": msgid("Who lost"),
    "winner": msgid("Who won"),
    "order": msgid("Who went out, in order"),
    "name": msgid("The row’s player"),
    "played": msgid("Rounds played"),
    "lost": msgid("Rounds lost"),
    "won": msgid("Rounds won"),
    "place": msgid("Place"),
    "round": msgid("Round"),
    "session": msgid("Session"),
    "points": msgid("Points"),
    "burns": msgid("Burns"),
    "pickup": msgid("Biggest pick-up"),
    "lost_session": msgid("Lost the session"),
    "won_session": msgid("Won the session"),
    "way": msgid("Scored by"),
    "year": msgid("Date"),
    "month": msgid("Date"),
    "day": msgid("Date"),
}
CHOOSABLE = tuple(takewhile(lambda role: role != "session", ROLES))
"""The rest are known by their headings alone."""


@dataclass(frozen=True)
class Choices:
    """`roles` are by column number. `people` lead from a name's key to a player, or to None for a new one.

    `spellings` lead from a mistyped name's key to that of another name in the sheet.
    """

    answers: Mapping[Topic, str] = field(default_factory=dict)
    roles: Mapping[int, Role] = field(default_factory=dict)
    people: Mapping[str, str | None] = field(default_factory=dict)
    spellings: Mapping[str, str] = field(default_factory=dict)


class Question(Problem):
    """The sheet cannot be read until this is answered. `options` are the answers, unless they are fixed."""

    def __init__(
        self, template: str, /, topic: Topic, options: tuple[str, ...] = (), **facts: object
    ) -> None:
        super().__init__(template, **facts)
        self.topic, self.options = topic, options or tuple(ANSWERS[topic])


def too_many_rounds() -> Problem:
    return Problem(
        "One import takes at most {most} rounds. Split the sheet.", most=f"{MAX_ROUNDS:_}".replace("_", " ")
    )


def check_sheet_size(size: int) -> None:
    if size > MAX_SHEET_BYTES:
        raise Problem("The sheet is larger than {most} MB. Split it.", most=MAX_SHEET_BYTES // 10**6)
