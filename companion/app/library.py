"""The register and the sessions in memory, shared by all of a host's devices and saved as they change."""

from collections.abc import Callable, Iterable
from functools import partial

from companion.app.archive import Archive
from companion.app.game import Game, Stamps
from companion.app.writer import Writer
from companion.problems import Problem
from companion.scores import Session
from companion.scores.register import Register
from companion.scores.replay import Change
from companion.storage.disk import Disk
from companion.storage.store import Store, Write

Listener = Callable[[Game | None, Change | None], None]


class Library:
    """Open sessions are all in memory; a finished one is loaded when it is asked for.

    What is in memory is the truth, and the writer brings the disk up to it.
    """

    def __init__(self, store: Store, disk: Disk, stamps: Stamps) -> None:
        self.store = store
        self.disk = disk
        self.stamps = stamps
        self.archive = Archive(store, disk)
        self.register = Register()
        self.games: dict[str, Game] = {}
        self.writer = Writer(self.changed)
        self.listeners: set[Listener] = set()
        self.restoring = False
        self.writes_pending_import = False
        """Whether the store's pending import has been taken in, and so ends once that is written."""
        self.imported: dict[str, Session] = {}
        """Sessions of an import that are not written yet."""
        self.deleted: set[str] = set()
        """Their files may still be there, or be in the middle of a read."""

    async def close(self) -> bool:
        """Save what waits. False if something could not be saved."""
        return await self.writer.close()

    def changed(self, game: Game | None = None, change: Change | None = None) -> None:
        """Tell every listener."""
        for listener in list(self.listeners):
            listener(game, change)

    def open_games(self) -> list[Game]:
        """The latest first."""
        games = [game for game in reversed(self.games.values()) if not game.standings.over]
        return sorted(games, key=lambda game: -game.session.changed_at)

    async def find(self, id: str) -> Game | None:
        """A session, open or finished."""
        if id not in self.games:
            found = [self.imported[id]] if id in self.imported else await self.archive.sessions([id])
            if found and id not in self.deleted:
                self.adopt(self.imported.get(id, found[0]))
            await self.mend()
        return self.games.get(id)

    def in_memory(self, stored: Iterable[Session] = ()) -> dict[str, Session]:
        """The sessions in memory by id, and those of `stored` that are neither among them nor deleted."""
        kept = {session.id: session for session in stored if session.id not in self.deleted}
        return kept | self.imported | {id: game.session for id, game in self.games.items()}

    def set_register(self, register: Register) -> None:
        """Show and save a changed register."""
        if register is not self.register and register != self.register:
            self.use_register(register)
            self.writer.put("the register", self.write_register)
            self.changed()

    def remember(self, **for_the_next_game: object) -> None:
        self.set_register(self.register.with_last(**for_the_next_game))

    def add(self, session: Session) -> Game:
        """Take in a new session, and save it."""
        self.deleted.discard(session.id)
        game = self.adopt(session)
        self.save(game)
        self.changed()
        return game

    def delete(self, id: str) -> None:
        """Remove a session for good."""
        self.refuse_while_restoring()
        if game := self.games.pop(id, None):
            game.closed = Problem("This session has been deleted.")
        self.imported.pop(id, None)
        self.deleted.add(id)
        self.writer.put(id, partial(self.write, self.store.deleting(id)))
        self.changed()

    def refuse_while_restoring(self) -> None:
        """Raises Problem during a restore, for what would cross it."""
        if self.restoring:
            raise Problem("A backup is being restored. Try again in a moment.")

    def use_register(self, register: Register) -> None:
        self.register = register
        for game in self.games.values():
            game.follow_merges()

    def _same_as(self, player: str) -> str:
        return self.register.same_as(player)

    def notice(self, notice: Problem) -> None:
        if str(notice) not in map(str, self.store.notices):
            self.store.notices.append(notice)

    def adopt(self, session: Session) -> Game:
        if session.id not in self.games:
            self.games[session.id] = Game(session, self.stamps, self._on_change, self._same_as)
        return self.games[session.id]

    def _on_change(self, game: Game, change: Change | None) -> None:
        if change is None:
            return self.changed()
        try:
            self.set_register(_following(self.register, game, change))
            self.changed(game, change)
        finally:
            self.save(game)
        return None

    def save(self, game: Game) -> None:
        # The game is looked at when its turn comes, as an import may have changed it by then.
        self.writer.put(
            game.session.id, lambda: self.write(self.store.placing([(game.session, game.standings.over)]))
        )

    async def mend(self) -> None:
        if writes := self.store.mending():
            self.writer.put("the repairs", partial(self.write, writes))
            await self.writer.flush()

    async def write(self, writes: Iterable[Write]) -> None:
        for write in writes:
            await self.disk.run(write.job, archive=write.archive)

    async def write_register(self) -> None:
        # A register from a newer release is left alone; sessions carry their own names.
        if self.store.register_is_writable:
            await self.disk.run(partial(self.store.write_register, self.register))


def _following(register: Register, game: Game, change: Change) -> Register:
    """The register after a change to a session: a change of rules is in force until it is undone."""
    if change.replaced is None:
        return register
    if change.kind in ("undo", "back") and register.last.rules != change.replaced.rules:
        # Other rules have been chosen since, and those were not undone.
        return register
    return register.with_last(**dict(game.standings.agreement.named))
