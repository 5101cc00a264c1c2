"""The sessions that are in memory, and so newer than their files or as new."""

from collections.abc import Iterable

from companion.app.session.game import Game
from companion.problems import Problem
from companion.scores import Session


class Memory:
    def __init__(self) -> None:
        self.games: dict[str, Game] = {}
        """Every open session, and the finished ones that have been asked for."""
        self.unwritten: dict[str, Session] = {}
        """Sessions of an import that are not written yet."""
        self.deleted: set[str] = set()
        """Deleted sessions. Their files may still be there, or be in the middle of a read."""

    def sessions(self, stored: Iterable[Session] = ()) -> dict[str, Session]:
        """The sessions in memory by id, and those of `stored` that are neither among them nor deleted."""
        kept = {session.id: session for session in stored if session.id not in self.deleted}
        return kept | self.unwritten | {id: game.session for id, game in self.games.items()}

    def forget(self, ids: Iterable[str]) -> None:
        """Take sessions out of memory, and pass over their files from now on."""
        for id in ids:
            if game := self.games.pop(id, None):
                game.closed = Problem("This session has been deleted.")
            self.unwritten.pop(id, None)
            self.deleted.add(id)
