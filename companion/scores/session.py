"""A session is a list of steps and a cursor."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.scores.steps import Agreement, Seating, Step

OPENING_STEPS = 2
AS_IMPORTED = {"sheet": 1}
"""The `edits` of a session that is still as a sheet had it."""


def covers(edits: Mapping[str, int], others: Mapping[str, int]) -> bool:
    """Whether the copy with these `edits` has had every change that the other has."""
    return all(edits.get(editor, 0) >= count for editor, count in others.items())


def edits_of_both(edits: Mapping[str, int], others: Mapping[str, int]) -> dict[str, int]:
    """The `edits` of a copy that has had every change of these two."""
    return {editor: max(edits.get(editor, 0), others.get(editor, 0)) for editor in {**edits, **others}}


@dataclass(frozen=True)
class Session:
    """The steps of one session. Those beyond `cursor` are undone, and can be redone.

    `edits` counts the changes that each run of the app has made. Two copies of a session share their
    `origin`, and their `edits` tell whether one follows from the other or they have diverged.
    """

    id: str
    origin: str
    steps: tuple[Step, ...]
    cursor: int
    edits: Mapping[str, int]
    changed_at: int

    @classmethod
    def start(cls, id: str, seating: Seating, agreement: Agreement, editor: str = "0") -> "Session":
        """A new session, of its two opening steps."""
        return cls(id, id, (seating, agreement), OPENING_STEPS, {editor: 1}, agreement.at)

    @property
    def revision(self) -> int:
        """A number that rises on every change, undo included."""
        return sum(self.edits.values())

    @property
    def done(self) -> tuple[Step, ...]:
        """The steps that are in force."""
        return self.steps[: self.cursor]

    @property
    def can_undo(self) -> bool:
        """Whether any step but the opening ones is in force."""
        return self.cursor > OPENING_STEPS

    @property
    def can_redo(self) -> bool:
        """Whether any step is undone."""
        return self.cursor < len(self.steps)

    @property
    def seated(self) -> dict[str, str]:
        """Everyone who has had a seat, also in what is undone, with their name at the time."""
        seatings = (step for step in self.steps if isinstance(step, Seating))
        return {seat.player: seat.name for step in seatings for seat in step.seats}

    def with_step(self, step: Step, *, replacing: int = 0, editor: str = "0") -> "Session":
        """With one more step, in place of the last `replacing`. What was undone is dropped."""
        steps = (*self.steps[: self.cursor - replacing], step)
        return replace(self, steps=steps).moved_to(len(steps), step.at, editor=editor)

    def moved_to(self, cursor: int, at: int, *, editor: str = "0") -> "Session":
        """With so many steps in force. Raises ValueError if there are not."""
        if not OPENING_STEPS <= cursor <= len(self.steps):
            raise ValueError(f"There is no step {cursor} to go to.")
        edits = {**self.edits, editor: self.edits.get(editor, 0) + 1}
        return replace(self, cursor=cursor, edits=edits, changed_at=at)

    def rewritten(self, steps: Sequence[Step], at: int, editor: str) -> "Session":
        """With other steps altogether, as a later version of the same session."""
        return replace(self, steps=tuple(steps)).moved_to(len(steps), at, editor=editor)

    def touched(self, editor: str) -> "Session":
        """The same session as a newer version, which an earlier deletion does not cover."""
        return self.moved_to(self.cursor, self.changed_at, editor=editor)
