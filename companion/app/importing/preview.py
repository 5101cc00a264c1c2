"""A sheet as it would be imported, for a person to check and correct. It stores nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.app.importing.choices import Choices
from companion.app.importing.columns import Sheet
from companion.app.importing.plan import Plan, make_plan
from companion.app.importing.shapes import read_sheet
from companion.problems import Problem, excerpt
from companion.referee.text.names import person_key
from companion.scores.register import Register
from companion.storage.collector import collector_paused
from companion.storage.schema import Outline
from companion.wording.imports import changes_text, remarks
from companion.wording.translator import Translator, sentence


class NameLine(NamedTuple):
    """One of the sheet's names, with its figures there. What the sheet does not say is None."""

    key: str
    name: str
    played: int
    lost: int | None
    won: int | None


@dataclass(frozen=True)
class Preview:
    plan: Plan
    lines: Sequence[NameLine]

    def summary(self, t: Translator) -> list[str]:
        """What would change, and then what would not be taken in."""
        plan, sheet = self.plan, self.plan.reading.sheet
        corrected, players = len(plan.corrected) + len(plan.absorbed), {key for key, _ in plan.totals}
        columns = zip(sheet.headings, sheet.roles, strict=True)
        left_out = [excerpt(heading) for heading, role in columns if heading and role == "ignored"]
        return [
            sentence(changes_text(t, len(plan.added), corrected, plan.unchanged, len(players))),
            *remarks(t, left_out, plan.reading.rows_without_scores, plan.missing),
        ]


def preview_of(
    sheet: Sheet, choices: Choices, register: Register, history: Sequence[Outline], today: str
) -> Preview:
    """For a group's register and its sessions, the latest first. Raises Problem, which may be a Question."""
    with collector_paused():
        known = {person_key(one.name) for one in register.active_players.values()}
        plan = make_plan(read_sheet(sheet, choices.answers, today, known), register, history, choices)
        _check_people(plan)
        return Preview(plan, _lines(plan))


def _check_people(plan: Plan) -> None:
    names = plan.reading.names
    tables = {round.players for told in plan.reading.sessions for round in told.rounds}
    for table in tables | {told.players for told in plan.reading.sessions if not told.rounds}:
        first: dict[str, str] = {}
        for key in table:
            if first.setdefault(player := plan.person(key), key) != key:
                raise Problem(
                    "{one} and {other} played in the same round, so they are two people.",
                    one=names[first[player]],
                    other=names[key],
                )


def _lines(plan: Plan) -> list[NameLine]:
    played, lost, won = Counter[str](), Counter[str](), Counter[str]()
    for round, count in Counter(round for told in plan.reading.sessions for round in told.rounds).items():
        for key in round.players:
            played[key] += count
        for counts, key_or_none in ((lost, round.loser), (won, round.winner)):
            counts.update({key_or_none: count} if key_or_none else {})
    for (key, _), totals in plan.reading.totals.items():
        played[key] += totals.played
        for counts, got in ((lost, totals.lost), (won, totals.won)):
            counts.update({} if got is None else {key: got})
    return [
        NameLine(
            key, plan.reading.names[key], played[key], lost[key] if lost else None, won[key] if won else None
        )
        for key in plan.names
    ]
