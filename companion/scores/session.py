"""A session is a list of steps and a cursor."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.scores.steps import Agreement, Seating, Step

OPENING_STEPS = 2


@dataclass(frozen=True)
class Session:
    """The steps beyond `cursor` are undone, and can be redone.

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
        """Rises on every change, undo included."""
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

    def includes(self, other: "Session") -> bool:
        """Whether every change that made `other` has been made to this copy too."""
        if self.edits == other.edits:
            return self.done == other.done
        return all(self.edits.get(editor, 0) >= count for editor, count in other.edits.items())
