"""What a restore would make of the sessions that are here. Merging twice is the same as once."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from hashlib import sha256

from companion.scores import Session


@dataclass
class Imported:
    """Counts of sessions. `copies` had diverged from the one here, so both are kept.

    `left_out` had been deleted here, and `put_away` were deleted or moved on the other phone.
    """

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    copies: int = 0
    put_away: int = 0
    left_out: list[Session] = field(default_factory=list, repr=False)
    written: list[Session] = field(default_factory=list, repr=False)


def merge_sessions(
    here: Iterable[Session], incoming: Iterable[Session], taken: Callable[[str], bool]
) -> Imported:
    """Which sessions to write, and under which ids. `taken` says whether an id is in use."""
    families: defaultdict[str, dict[str, Session]] = defaultdict(dict)
    for session in here:
        families[session.origin][session.id] = session
    outcome = Imported()
    fresh: set[str] = set()
    for session in incoming:
        family = families[session.origin]
        if any(own.includes(session) for own in family.values()):
            outcome.unchanged += 1
            continue
        id = next((own.id for own in family.values() if session.includes(own)), None)
        if id:
            outcome.updated += 1
        else:
            id = session.id
            while taken(id) or id in fresh:
                id = sha256(id.encode()).hexdigest()[:12]
            fresh.add(id)
            outcome.copies += bool(family)
            outcome.added += not family
        family[id] = replace(session, id=id)
        outcome.written.append(family[id])
    return outcome
