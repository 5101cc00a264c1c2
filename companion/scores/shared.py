"""A record that several phones change, each without knowing of the others, and that can be joined again."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from companion.scores.steps import Count, Frozen

_LATEST = 10**10 - 1
# Release 1.0.0 could store a later time, so it is brought into range and not refused.
ChangedAt = Annotated[Count, AfterValidator(lambda at: min(at, _LATEST))]
Stamp = tuple[Count, ChangedAt]


class Mergeable(Frozen):
    """Each field is joined by itself, so a new colour on one phone leaves a new name on another alone.

    `edits` says how many times a field has been changed, and when last. The count decides, so a change
    always wins over those that its phone knew of, whatever the clocks say. The time only settles a tie.
    """

    edits: dict[str, Stamp] = Field(default_factory=dict)

    def stamp(self, field: str) -> Stamp:
        return self.edits.get(field, (0, 0))

    def edited(self, at: int, **changes: object) -> Self:
        """With these values, as a change made here."""
        new = {field: value for field, value in changes.items() if value != getattr(self, field)}
        edits = {field: (self.stamp(field)[0] + 1, min(at, _LATEST)) for field in new}
        return self.model_copy(update={**new, "edits": self.edits | edits}) if new else self

    def joined(self, other: Self, fields: Iterable[str], *, sticky: Iterable[str] = ()) -> Self:
        """With the later value of each field. A `sticky` one is unset only by a phone that knew of it."""
        if self == other:
            return self
        update, edits, final = dict[str, object](), dict(self.edits), set(sticky)
        for field in (*fields, *final):
            if other._weight(field, field in final) > self._weight(field, field in final):
                update[field] = getattr(other, field)
                edits.pop(field, None)
                edits |= {field: other.edits[field]} if field in other.edits else {}
        return self.model_copy(update={**update, "edits": edits})

    def _weight(self, field: str, sticky: bool) -> tuple[int, bool, int, str]:
        """The value comes last, so that both phones settle a dead heat alike."""
        value, (count, at) = getattr(self, field), self.stamp(field)
        return count, sticky and bool(value), at, repr(value)


class Dated(Mergeable):
    """`changed_at` dates the fields that have no count: it is when they were made, or changed in format 2."""

    changed_at: ChangedAt = 0

    def stamp(self, field: str) -> Stamp:
        return self.edits.get(field, (0, self.changed_at))

    def joined(self, other: Self, fields: Iterable[str], *, sticky: Iterable[str] = ()) -> Self:
        joined = super().joined(other, fields, sticky=sticky)
        return joined.model_copy(update={"changed_at": max(self.changed_at, other.changed_at)})
