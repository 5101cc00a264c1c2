"""The groups and the sessions in memory, shared by all of a host's devices and saved as they change."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from companion.app.library.archive import Archive
from companion.app.library.writer import Writer
from companion.app.session.game import ClockAndIds, Game
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import Agreement, NamedRules, Session
from companion.scores.groups import Groups, SessionCopy
from companion.scores.register import Register, with_change
from companion.scores.replay import Change
from companion.storage.disk import Disk
from companion.storage.store import Store, Write

Listener = Callable[[Game | None, Change | None], None]

_CLOCKS_DIFFER = 300


def recency(at: int, now: int) -> tuple[bool, int]:
    """Sorts the latest last. A time in the future came from a wrong clock, and gives way to any other."""
    return at <= now + _CLOCKS_DIFFER, at


class Library:
    """Open sessions are all in memory; a finished one is loaded when it is asked for.

    What is in memory is the truth, and the writer brings the disk up to it.
    """

    def __init__(self, store: Store, disk: Disk, stamps: ClockAndIds, groups: Groups) -> None:
        self.store = store
        self.disk = disk
        self.stamps = stamps
        self.archive = Archive(store, disk)
        self.groups = groups
        self.games: dict[str, Game] = {}
        self.writer = Writer(self.changed)
        self.listeners: set[Listener] = set()
        self.turnover = 0
        """Rises whenever sessions come, go or are replaced."""
        self.unwritten: dict[str, Session] = {}
        """Sessions of an import that are not written yet."""
        self.deleted: set[str] = set()
        """Their files may still be there, or be in the middle of a read."""
        self._before_learning: dict[tuple[str, Rules], Rules] = {}
        """What a saved set or a group's last table had when a table with these rules learned something."""

    @property
    def register(self) -> Register:
        """That of the group which is shown."""
        return self.groups.registers[self.groups.current]

    def register_of(self, session: SessionCopy) -> Register:
        """A guest's session goes on while the owner looks at another group."""
        return self.groups.registers[self.groups.group_of(session.origin)]

    async def close(self) -> bool:
        """Save what waits. False if something could not be saved."""
        return await self.writer.close()

    def changed(self, game: Game | None = None, change: Change | None = None) -> None:
        """Tell every listener."""
        for listener in list(self.listeners):
            listener(game, change)

    def open_games(self) -> list[Game]:
        """Those of the group that is shown, the latest first."""
        groups, now = self.groups, self.stamps.now()
        games = [
            game
            for game in reversed(self.games.values())
            if not game.standings.over and groups.shows(game.session, groups.current)
        ]
        return sorted(games, key=lambda game: recency(game.session.changed_at, now), reverse=True)

    async def find(self, id: str) -> Game | None:
        """A session, open or finished."""
        if id not in self.games:
            found = [self.unwritten[id]] if id in self.unwritten else await self.archive.sessions([id])
            if found and id not in self.deleted:
                self.adopt(self.unwritten.get(id, found[0]))
            await self.mend()
        return self.games.get(id)

    async def sessions(self, ids: Sequence[str]) -> dict[str, Session]:
        """Those of these that there are, open or finished. They are not kept in memory."""
        found = self.in_memory(await self.archive.sessions(ids))
        return {id: found[id] for id in ids if id in found}

    def in_memory(self, stored: Iterable[Session] = ()) -> dict[str, Session]:
        """The sessions in memory by id, and those of `stored` that are neither among them nor deleted."""
        kept = {session.id: session for session in stored if session.id not in self.deleted}
        return kept | self.unwritten | {id: game.session for id, game in self.games.items()}

    def set_groups(self, groups: Groups) -> None:
        """Show and save changed groups."""
        if groups != self.groups:
            self.use_groups(groups)
            self.writer.put("the register", self.write_register)
            self.changed()

    def set_register(self, register: Register, group: str | None = None) -> None:
        """Show and save a changed register, of the group that is shown or of another."""
        self.set_groups(self.groups.with_register(group or self.groups.current, register))

    def show_group(self, group: str) -> None:
        if group in self.groups.registers:
            self.set_groups(replace(self.groups, current=group))

    def remember(self, **for_the_next_session: object) -> None:
        self.set_register(self.register.with_last(self.stamps.now(), **for_the_next_session))

    def learn(self, group: str, before: NamedRules, after: Rules) -> str | None:
        """Make a table's change of rules in its saved set, and in the next session's unless that has another.

        Gives the set's name if it changed.
        """

        def changed(id: str, rules: Rules) -> Rules:
            if had := self._before_learning.pop((id, after), None):
                # Taking a rule back removes only what learning it added.
                return with_change(rules, with_change(had, after, before.rules), had)
            self._before_learning[id, before.rules] = rules
            return with_change(rules, before.rules, after)

        register, now, name = self.groups.registers[group], self.stamps.now(), None
        source = register.source_of(before)
        if register.source_of(register.last) == source:
            register = register.with_last(now, rules=changed(group, register.last.rules))
        if source and (rules := changed(source, (saved := register.rule_sets[source]).rules)) != saved.rules:
            register, name = register.with_rule_set(source, saved.name, rules, now), saved.name
        self.set_register(register, group)
        return name

    def add(self, session: Session) -> Game:
        """Take in a new session of the group that is shown, and save it."""
        self.set_groups(self.groups.with_listed([session.origin], self.groups.current))
        self.deleted.discard(session.id)
        return self.rewrite(session)

    def rewrite(self, session: Session) -> Game:
        """Put a later version of a session in its place, and save it."""
        game = self.adopt(session)
        if game.session is not session:
            game.load(session)
        self.save(game)
        self.turnover += 1
        self.changed()
        return game

    def delete(self, id: str) -> None:
        """Remove a session for good. An older copy of it is not restored unasked."""
        if session := self.in_memory().get(id):
            self.set_groups(self.groups.with_deleted([session]))
        self.remove([id])

    def remove(self, ids: Sequence[str]) -> None:
        """Take sessions off this phone, and leave no word of it for others."""
        self.forget(ids)
        self.writer.put(f"deleting {' '.join(ids)}", partial(self.remove_files, ids))
        self.turnover += 1
        self.changed()

    def forget(self, ids: Iterable[str]) -> None:
        """Take sessions out of memory, and pass over their files from now on."""
        for id in ids:
            if game := self.games.pop(id, None):
                game.closed = Problem("This session has been deleted.")
            self.unwritten.pop(id, None)
            self.deleted.add(id)

    async def remove_files(self, ids: Iterable[str]) -> None:
        # One of them may have been brought back while this waited for the disk.
        await self.write(self.store.deleting(*(id for id in ids if id in self.deleted)))

    def use_groups(self, groups: Groups) -> None:
        self.groups = groups
        for game in self.games.values():
            game.follow_merges()

    def notice(self, notice: Problem) -> None:
        if str(notice) not in map(str, self.store.notices):
            self.store.notices.append(notice)

    def adopt(self, session: Session) -> Game:
        def same_as(player: str) -> str:
            return self.register_of(session).same_as(player)

        if session.id not in self.games:
            self.games[session.id] = Game(session, self.stamps, self._on_change, same_as)
        return self.games[session.id]

    def _on_change(self, game: Game, change: Change | None) -> Change | None:
        if change is None:
            self.changed()
            return None
        try:
            if change.replaced:
                change = change._replace(changed_set=self._follow_rules(game, change, change.replaced))
            self.changed(game, change)
        finally:
            self.save(game)
        return change

    def _follow_rules(self, game: Game, change: Change, replaced: Agreement) -> str | None:
        group, agreed = self.groups.group_of(game.session.origin), game.standings.agreement
        if not isinstance(change.step, Agreement):
            return self.learn(group, replaced, agreed.rules)
        register = self.groups.registers[group]
        # Rules that have been chosen since are not undone.
        if change.kind in ("step", "redo") or register.last.rules == replaced.rules:
            self.set_register(register.with_last(game.session.changed_at, **dict(agreed.named)), group)
        return None

    def save(self, game: Game) -> None:
        async def write_session() -> None:
            # The game is looked at when its turn comes, as it may have been replaced or deleted by then.
            if self.games.get(game.session.id) is game:
                await self.write(self.store.placing([(game.session, game.standings.over)]))

        self.writer.put(game.session.id, write_session)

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
            await self.disk.run(partial(self.store.write_register, self.groups))
