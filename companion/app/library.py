"""Everything that is stored, as the screens use it. Shared by all of a host's devices."""

import asyncio
import secrets
import time
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import islice

from companion.app.archive import Archive, unread_archive
from companion.app.game import Change, Game, Stamps
from companion.app.rules_in_force import following
from companion.app.writer import Writer
from companion.problems import Problem
from companion.scores import Session, one_seat_each
from companion.scores.register import Register
from companion.storage.backup import Backup
from companion.storage.disk import Disk
from companion.storage.merge import merge_registers, merge_sessions
from companion.storage.schema import Outline, outline_of
from companion.storage.store import Store, Write

Listener = Callable[[Game | None, Change | None], None]
# A tap's save waits for at most so many sessions of an import.
_WRITTEN_TOGETHER = 16


def real_stamps() -> Stamps:
    """The clock, and random ids."""
    new_id = partial(secrets.token_hex, 6)
    return Stamps(now=lambda: int(time.time()), new_id=new_id, editor=new_id())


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
        self.writer = Writer(self.changed, self._keep_folder)
        self.listeners: set[Listener] = set()
        self.restoring = False
        self.writes_pending_import = False
        """Whether the store's pending import has been taken in, and so ends once that is written."""
        self._imported: dict[str, Session] = {}
        """Sessions of an import that are not written yet."""
        self._deleted: set[str] = set()
        """Their files may still be there, or be in the middle of a read."""
        self._displaced = False

    @classmethod
    async def open(cls, store: Store, disk: Disk, stamps: Stamps | None = None) -> "Library":
        """Read the register and the open sessions, and take up what a crash left unfinished."""
        library = cls(store, disk, stamps or real_stamps())
        library.register = await disk.read(store.read_register)
        for session in await disk.read(store.open_sessions):
            if (game := library._adopt(session)).standings.over:
                library._save(game)
        await library._resume_import()
        await library._mend()
        return library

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
            found = [self._imported[id]] if id in self._imported else await self.archive.sessions([id])
            if found and id not in self._deleted:
                self._adopt(self._imported.get(id, found[0]))
            await self._mend()
        return self.games.get(id)

    async def history(self, glimpse: int | None = None) -> list[Outline]:
        """Every session, the latest first. A `glimpse` reads only so many from the archive.

        If the archive cannot be read, this gives what is in memory, and the store's notices say why.
        """
        imported = dict(self._imported)  # Each may be written, and leave memory, during the read.
        try:
            found = {one.id: one for one in await self.archive.outlines(glimpse)}
        except OSError as error:
            found = {}
            self._notice(unread_archive(error))
        await self._mend()
        found |= {id: outline_of(one) for id, one in (imported | self._imported).items()}
        for id, one in found.items():
            if (joined := one_seat_each(one.standings, self.register.same_as)) is not one.standings:
                found[id] = one._replace(standings=joined)
        found |= {id: outline_of(game.session, game.standings) for id, game in self.games.items()}
        kept = (one for one in found.values() if one.id not in self._deleted)
        return sorted(kept, key=lambda one: (-one.standings.started_at, -one.changed_at, one.id))

    def in_memory(self, stored: Iterable[Session] = ()) -> dict[str, Session]:
        """The sessions in memory by id, and those of `stored` that are neither among them nor deleted."""
        kept = {session.id: session for session in stored if session.id not in self._deleted}
        return kept | self._imported | {id: game.session for id, game in self.games.items()}

    def set_register(self, register: Register) -> None:
        """Show and save a changed register."""
        if register is not self.register and register != self.register:
            self._use_register(register)
            self.writer.put("the register", self._write_register)
            self.changed()

    def add(self, session: Session) -> Game:
        """Take in a new session, and save it."""
        self._deleted.discard(session.id)
        game = self._adopt(session)
        self._save(game)
        self.changed()
        return game

    def delete(self, id: str) -> None:
        """Remove a session for good."""
        self.refuse_while_restoring()
        if game := self.games.pop(id, None):
            game.closed = Problem("This session has been deleted.")
        self._imported.pop(id, None)
        self._deleted.add(id)
        self.writer.put(id, partial(self._write, self.store.deleting(id)))
        self.changed()

    def refuse_while_restoring(self) -> None:
        """Raises Problem during a restore, for what would cross it."""
        if self.restoring:
            raise Problem("A backup is being restored. Try again in a moment.")

    async def take_in(self, backup: Backup, stored: Iterable[Session], taken: Collection[str]) -> None:
        """Merge a backup in, given its relatives. It shows at once, and the writer saves it in parts."""
        here = self.in_memory(stored)
        merged = merge_sessions(here.values(), backup.sessions, lambda id: id in here or id in taken)
        self._use_register(merge_registers(self.register, backup.register))
        for session in merged.written:
            self._deleted.discard(session.id)
            self._imported[session.id] = session
            if game := self.games.get(session.id):
                game.load(session)
        for session in {one.id: one for one in merged.written}.values():
            if session.id in self._imported and not self._is_over(session):
                self._adopt(session)
            await asyncio.sleep(0)  # Taps come between.
        self.writer.put("the import", self._write_import)
        self.changed()

    async def _resume_import(self) -> None:
        if pending := await self.disk.read(self.store.pending_import.read):
            try:
                await self.take_in(pending, *await self.archive.relatives(pending.sessions))
            except OSError as error:
                self._notice(unread_archive(error))
            else:
                self.writes_pending_import = True

    async def _keep_folder(self) -> None:
        """If the folder was removed or replaced, join what is there now with what is in memory."""
        self._displaced = self._displaced or not await self.disk.read(self.store.is_in_place)
        if not self._displaced:
            return
        await self.disk.run(self.store.reclaim)
        register = await self.disk.read(self.store.read_register)
        found = await self.archive.sessions(list(self.games)) + await self.disk.read(self.store.open_sessions)
        there = {session.id: session for session in found if session.id not in self._deleted}
        taken = set(await self.archive.ids()) - there.keys()
        await self.take_in(Backup(register, list(there.values())), (), taken)
        await self._resume_import()
        for game in self.games.values():
            self._save(game)
        self._displaced = False
        self._notice(
            Problem("The data folder was removed or replaced. The sessions in use are saved there again.")
        )

    def _use_register(self, register: Register) -> None:
        self.register = register
        for game in self.games.values():
            game.follow_merges()

    def _same_as(self, player: str) -> str:
        return self.register.same_as(player)

    def _is_over(self, session: Session) -> bool:
        return one_seat_each(outline_of(session).standings, self._same_as).over

    def _notice(self, notice: Problem) -> None:
        if str(notice) not in map(str, self.store.notices):
            self.store.notices.append(notice)

    def _adopt(self, session: Session) -> Game:
        if session.id not in self.games:
            self.games[session.id] = Game(session, self.stamps, self._on_change, self._same_as)
        return self.games[session.id]

    def _on_change(self, game: Game, change: Change) -> None:
        try:
            self.set_register(following(self.register, game, change))
            self.changed(game, change)
        finally:
            self._save(game)

    def _save(self, game: Game) -> None:
        # The game is looked at when its turn comes, as an import may have changed it by then.
        self.writer.put(
            game.session.id, lambda: self._write(self.store.placing([(game.session, game.standings.over)]))
        )

    async def _mend(self) -> None:
        if writes := self.store.mending():
            self.writer.put("the repairs", partial(self._write, writes))
            await self.writer.flush()

    async def _write(self, writes: Iterable[Write]) -> None:
        for write in writes:
            await self.disk.run(write.job, archive=write.archive)

    async def _write_register(self) -> None:
        # A register from a newer release is left alone; sessions carry their own names.
        if self.store.register_is_writable:
            await self.disk.run(partial(self.store.write_register, self.register))

    async def _write_import(self) -> None:
        part = dict(islice(self._imported.items(), _WRITTEN_TOGETHER))
        sessions = [self.games[id].session if id in self.games else one for id, one in part.items()]
        await self._write(self.store.placing([(one, self._is_over(one)) for one in sessions]))
        self._imported = {id: one for id, one in self._imported.items() if part.get(id) is not one}
        if self._imported:
            self.writer.put("the import", self._write_import)
            return
        await self._write_register()
        if self.writes_pending_import:
            await self.disk.run(self.store.pending_import.end)
            self.writes_pending_import = False
