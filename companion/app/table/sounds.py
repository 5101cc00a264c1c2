"""Which sound goes with a ruling."""

from typing import Literal

from companion.app.session.game import Outcome, Refused, Stale
from companion.referee import Out, SetPile
from companion.referee.entries import Laid
from companion.referee.rulings import EventKind

Sound = Literal["card", "pickup", "burn", "skip", "reverse", "out", "refusal"]
# A step has one sound: that of the first of these that it brought about.
_OF_EVENT: dict[EventKind, Sound] = {
    "out": "out",
    "burn": "burn",
    "took_pile": "pickup",
    "reversed": "reverse",
    "skipped": "skip",
}


def sound_of(news: Outcome | None) -> Sound | None:
    """None where no card has just moved, as on Undo or a change of turn."""
    if isinstance(news, Refused | Stale):
        return "refusal"
    if not (news and news.kind == "step" and news.frame and news.frame.ruled):
        return None
    if any(isinstance(entry, Out) for entry in news.frame.entries):
        return "out"
    before, entry, ruling = news.frame.ruled[-1]
    happened = {event.kind for event in ruling.events}
    landed = isinstance(entry, Laid) or (before.awaits_card and isinstance(entry, SetPile))
    return next((sound for kind, sound in _OF_EVENT.items() if kind in happened), "card" if landed else None)
