"""What a person is asked when a file could mean two things, and what they have answered."""

from collections.abc import Mapping, Sequence

from companion.problems import Problem
from companion.wording.translator import ENGLISH, Translator, msgid

OPTIONS = {
    "cells": {"losses": msgid("Rounds lost"), "wins": msgid("Rounds won"), "places": msgid("Places")},
    "cross": {"absent": msgid("Absent"), "played": msgid("Played, with no point"), "one": msgid("One point")},
    "running": {"no": msgid("Each row stands alone"), "yes": msgid("They are running totals")},
    "turn": {"yes": msgid("Yes"), "no": msgid("No")},
    "mark": {
        "absent": msgid("Absent"),
        "played": msgid("Played, with no point"),
        "lost": msgid("Lost"),
        "won": msgid("Won"),
    },
    "twice": {"two": msgid("They are two people")},
    "players": {
        "all": msgid("Everyone in the sheet played every round"),
        "day": msgid("Those who are named on that day"),
        "row": msgid("Only those who are named in its row"),
    },
    "row": {"skip": msgid("Leave the row out"), "count": msgid("Count it")},
    "column": {"skip": msgid("Leave the column out"), "player": msgid("Count it")},
    "bring-back": {"no": msgid("Leave them out"), "yes": msgid("Bring them back")},
    "removals": {"accept": msgid("Do the same here"), "keep": msgid("Keep what is here")},
    "overlap": {
        "replace": msgid("Replace what is here"),
        "add": msgid("Add them, so both count"),
        "skip": msgid("Skip these, and take the rest"),
    },
}
"""The answers to each topic. A topic is also the command's flag, and "row=7" is `--row 7=…`."""


class ImportQuestion(Problem):
    """Raised until it is answered. `options` has each answer's words, and `details` what it is about."""

    def __init__(
        self, topic: str, text: str, options: Mapping[str, str], details: Sequence[str] = ()
    ) -> None:
        super().__init__("{text}", text=text)
        self.topic, self.options, self.details = topic, options, details


class Answers:
    """What has been `said`, by topic. `settled` gathers the questions that the result rests on."""

    def __init__(self, said: Mapping[str, str], t: Translator = ENGLISH) -> None:
        self.t, self.said = t, dict(said)
        self.settled: list[tuple[ImportQuestion, str]] = []

    def question(
        self, topic: str, text: str, details: Sequence[str] = (), without: str = ""
    ) -> ImportQuestion:
        """A question with the answers that OPTIONS has for its topic, `without` one of them."""
        own = OPTIONS[topic.partition("=")[0]]
        return ImportQuestion(topic, text, {one: self.t(own[one]) for one in own if one != without}, details)

    def ask(self, topic: str, text: str, details: Sequence[str] = (), without: str = "") -> str:
        return self.to(self.question(topic, text, details, without))

    def to(self, question: ImportQuestion, otherwise: str | None = None) -> str:
        """The answer to a question, or else `otherwise`. With neither, the question is raised."""
        said = self.said.get(question.topic)
        if (said := said if said in question.options else otherwise) is None:
            raise question
        if all(one.topic != question.topic for one, _ in self.settled):
            self.settled.append((question, said))
        return said
