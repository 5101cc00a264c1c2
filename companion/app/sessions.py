"""Starting a session."""

from collections.abc import Sequence

from companion.app.game import Game
from companion.app.library import Library
from companion.app.players import seat_for
from companion.problems import Problem
from companion.referee import Rules
from companion.referee.names import check_name
from companion.scores import Agreement, Seating, Session
from companion.scores.register import same_name


def start_session(
    library: Library, id: str, names: Sequence[str], rules: Rules, title: str | None = None
) -> Game:
    rules.check_players(len(names))
    for place, name in enumerate(names):
        if any(same_name(check_name(name.strip()), other) for other in names[:place]):
            raise Problem("Two players have the same name.")
    seats = tuple(seat_for(library, name) for name in names)
    players, now = tuple(seat.player for seat in seats), library.stamps.now()
    library.set_register(library.register.with_last(players=players, rules=rules, title=title))
    agreement = Agreement(rules=rules, title=title, agreed_by=players, at=now)
    return library.add(Session.start(id, Seating(seats=seats, at=now), agreement, library.stamps.editor))


def choose_counting(library: Library, counting: bool) -> None:
    """Whether the next rounds start with the cards counted."""
    library.set_register(library.register.with_last(counting=counting))
