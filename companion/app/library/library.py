"""The one way to the groups and the sessions, which all of a host's devices share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.app.library.archive import Archive
from companion.app.library.memory import Memory
from companion.app.library.writer import Saver
from companion.app.session.game import ClockAndIds, Game
from companion.problems import Problem
from companion.referee import Rules
from companion.scores import Agreement, NamedRules, Session
from companion.scores.groups import Groups, SessionCopy
from companion.scores.register import Register
from companion.scores.replay import Change
from companion.scores.rule_changes import RuleLearner
from companion.storage.disk import Disk
from companion.storage.store import Store

Listener = Callable[[Game | None, Change | None], None]

_CLOCKS_DIFFER = 300


def recency(at: int, now: int) -> tuple[bool, int]:
    """A sort key for a time. One in the future came from a wrong clock, and sorts before any other."""
    return at <= now + _CLOCKS_DIFFER, at


class Library:
    """Changes the groups and the sessions in `memory`, tells the `listeners`, and has the `writer` save.

    What is in memory is the truth. Finished sessions are read from the `archive` when they are asked for.
    """

    def __init__(self, store: Store, disk: Disk, stamps: ClockAndIds, groups: Groups) -> None:
        self.store = store
        self.disk = disk
        self.stamps = stamps
        self.archive = Archive(store, disk)
        self.groups = groups
        self.memory = Memory()
        self.games = self.memory.games
        self.writer = Saver(store, disk, self.memory, self.changed)
        self.listeners: set[Listener] = set()
        self.turnover = 0
        """Rises whenever sessions come, go or are replaced."""
        self._learner = RuleLearner()

    @property
    def register(self) -> Register:
        """The register of the group that is shown."""
        return self.groups.registers[self.groups.current]

    def register_of(self, session: SessionCopy) -> Register:
        """The register of a session's own group, which need not be the one that is shown."""
        return self.groups.registers[self.groups.group_of(session.origin)]

    async def close(self) -> bool:
        """Save what waits. False if something could not be saved."""
        return await self.writer.close()

    def changed(self, game: Game | None = None, change: Change | None = None) -> None:
        """Tell every listener."""
        for listener in list(self.listeners):
            listener(game, change)

    def open_games(self) -> list[Game]:
        """The shown group's unfinished sessions, the latest first."""
        groups, now = self.groups, self.stamps.now()
        games = [
            game
            for game in reversed(self.games.values())
            if not game.standings.over and groups.shows(game.session, groups.current)
        ]
        return sorted(games, key=lambda game: recency(game.session.changed_at, now), reverse=True)

    async def find(self, id: str) -> Game | None:
        """A session, open or finished. It stays in memory from now on."""
        if id not in self.games:
            stored = [] if id in self.memory.unwritten else await self.archive.sessions([id])
            if session := self.memory.sessions(stored).get(id):
                self.adopt(session)
            await self.writer.mend()
        return self.games.get(id)

    async def sessions(self, ids: Sequence[str]) -> dict[str, Session]:
        """These sessions, open or finished, as far as they exist. They are not kept in memory."""
        found = self.memory.sessions(await self.archive.sessions(ids))
        return {id: found[id] for id in ids if id in found}

    def set_groups(self, groups: Groups) -> None:
        """Show and save changed groups."""
        if groups != self.groups:
            self.use_groups(groups)
            self.writer.put("the register", lambda: self.writer.write_groups(self.groups))
            self.changed()

    def set_register(self, register: Register, group: str | None = None) -> None:
        """Show and save a changed register, of the group that is shown or of another."""
        self.set_groups(self.groups.with_register(group or self.groups.current, register))

    def show_group(self, group: str) -> None:
        if group in self.groups.registers:
            self.set_groups(replace(self.groups, current=group))

    def remember(self, **for_the_next_session: object) -> None:
        """Change what the shown group's next session is filled in with."""
        self.set_register(self.register.with_last(self.stamps.now(), **for_the_next_session))

    def learn(self, group: str, before: NamedRules, after: Rules) -> str | None:
        """Make a table's change of rules in its group's saved rules. Gives the set's name if it changed."""
        register, now = self.groups.registers[group], self.stamps.now()
        register, name = self._learner.learn(group, register, before, after, now)
        self.set_register(register, group)
        return name

    def add(self, session: Session) -> Game:
        """Take in a new session of the group that is shown, and save it."""
        self.set_groups(self.groups.with_listed([session.origin], self.groups.current))
        self.memory.deleted.discard(session.id)
        return self.rewrite(session)

    def rewrite(self, session: Session) -> Game:
        """Put a later version of a session in its place, and save it."""
        game = self.adopt(session)
        if game.session is not session:
            game.load(session)
        self.writer.save_game(game)
        self.turnover += 1
        self.changed()
        return game

    def delete(self, id: str) -> None:
        """Remove a session for good. An older copy of it is not restored unasked."""
        if session := self.memory.sessions().get(id):
            self.set_groups(self.groups.with_deleted([session]))
        self.remove([id])

    def remove(self, ids: Sequence[str]) -> None:
        """Take sessions off this phone, without telling other phones that they are deleted."""
        self.memory.forget(ids)
        self.writer.put(f"deleting {' '.join(ids)}", partial(self.writer.remove_files, ids))
        self.turnover += 1
        self.changed()

    def use_groups(self, groups: Groups) -> None:
        """Take other groups without saving them."""
        self.groups = groups
        for game in self.games.values():
            game.follow_merges()

    def notice(self, notice: Problem) -> None:
        """Tell the user of trouble with the files, once."""
        if str(notice) not in map(str, self.store.notices):
            self.store.notices.append(notice)

    def adopt(self, session: Session) -> Game:
        """The session's game, which is made unless it is in memory."""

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
            self.writer.save_game(game)
        return change

    def _follow_rules(self, game: Game, change: Change, replaced: Agreement) -> str | None:
        """Pass a session's new rules on to its group. Gives the name of the saved set that changed."""
        group, agreed = self.groups.group_of(game.session.origin), game.standings.agreement
        if not isinstance(change.step, Agreement):
            return self.learn(group, replaced, agreed.rules)
        register = self.groups.registers[group]
        # Rules that have been chosen since are not undone.
        if change.kind in ("step", "redo") or register.last.rules == replaced.rules:
            self.set_register(register.with_last(game.session.changed_at, **dict(agreed.named)), group)
        return None
