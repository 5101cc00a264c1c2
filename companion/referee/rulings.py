"""What the referee answers: codes and facts, never sentences."""

from typing import Literal, NamedTuple

from companion.referee.effects import AnyEffect, Burn
from companion.referee.table import Table

Verdict = Literal["ok", "failed", "refused"]
Misfit = Literal["too_low", "too_high", "twist"]
Reason = Literal[
    "round_over", "out_of_turn", "not_allowed", "not_a_set", "too_many", Misfit, "not_held", "must_play"
]
Detail = Literal[
    "no_jokers",
    "joker_needs_rank",
    "joker_not_wild",
    "no_chance",
    "no_draw_pile",
    "no_throw_in",
    "nothing_to_add_to",
    "empty_pile",
    "not_blind",
    "name_face_up",
    "no_face_up_pickup",
    "not_counting",
    "none_left",
    "hand_known",
    "turn_a_card",
    "one_face_up",
    "no_such_call",
    "no_such_taker",
    "not_agreeable",
]
EventKind = Literal[
    "burn",
    "took_pile",
    "skipped",
    "reversed",
    "again",
    "choose",
    "three_on_top",
    "draw_empty",
    "face_up",
    "face_down",
    "out",
]


class Event(NamedTuple):
    """Something worth announcing, and to whom it happened. `cards` is how many were burned or taken."""

    kind: EventKind
    seat: int
    cards: int = 0


class Refusal(NamedTuple):
    """Why an entry cannot stand. `rank` is the card at fault, `limit` how many there can be, and `effect`
    the one that forbids it.
    """

    reason: Reason
    detail: Detail | None = None
    rank: int = 0
    limit: int = 0
    effect: AnyEffect | None = None


class Ruling(NamedTuple):
    """The answer to one entry. `table` is the position after it: the same one, if it was refused.

    `effect` is the one that made the move fail or decided about the pile. `gift` says how a taker was found.
    """

    table: Table
    verdict: Verdict = "ok"
    refusal: Refusal | None = None
    failure: Misfit | Literal["no_finish"] | None = None
    burn: Burn | None = None
    events: tuple[Event, ...] = ()
    effect: AnyEffect | None = None
    gift: Literal["next", "chosen"] | None = None

    @property
    def reason(self) -> Reason | Literal["no_finish"] | None:
        """Why the entry was refused, or why it failed."""
        return self.refusal.reason if self.refusal else self.failure
