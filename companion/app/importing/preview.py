"""A sheet, a backup or an undo as the change that it would make, shown before it is stored."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.app.groups import group_names
from companion.app.importing.layout import HEADING, Sheet
from companion.app.importing.merging import Merge
from companion.app.importing.questions import Answers
from companion.app.importing.reading import Reading
from companion.app.importing.rows import SheetAsBackup
from companion.app.importing.storing import store_import, undoing, with_players_needed
from companion.app.library.history import latest_first, read_outlines
from companion.app.library.library import Library
from companion.problems import excerpt
from companion.scores.calendar import local_time
from companion.scores.groups import Groups
from companion.scores.merged import by_person
from companion.scores.register import Register
from companion.scores.season import SeasonRow, ranked_table
from companion.storage.backup import Backup
from companion.storage.disk import collector_paused
from companion.storage.journal import Import
from companion.storage.schema import SessionOutline
from companion.wording.importing import changes_text, figures_change, scores_line, some_of
from companion.wording.translator import Translator


class PlayerChange(NamedTuple):
    """What happens to one player.

    `figures` are such as “Lost 4 → 9”, and `in_sheet` is a sheet's name for them.
    """

    id: str
    name: str
    is_new: bool
    figures: list[str]
    in_sheet: str = ""


class GroupChange(NamedTuple):
    id: str
    name: str
    summary: str
    players: list[PlayerChange]


class Preview:
    """What an import would change. `groups` has those that change, or else the one that the file is for.

    It is filled in by one of the `of_` methods, which raise Problem.
    """

    def __init__(self, library: Library, t: Translator) -> None:
        self._library, self._t, self._turnover = library, t, library.turnover
        self.change = Import(library.groups, library.groups, {}, [])
        self.groups: list[GroupChange] = []
        self.remarks: list[str] = []
        self.is_undo = False

    async def of_backup(self, backup: Backup, answers: Answers) -> "Preview":
        stored = await read_outlines(self._library)
        with collector_paused():
            await (merge := Merge(self._library, stored, answers)).take(backup)
        return await self._of_merge(merge, stored)

    async def of_sheet(self, sheet: Sheet, answers: Answers, groups: Groups | None = None) -> "Preview":
        """A sheet goes into the current one of `groups`, which may be new."""
        library, stored = self._library, latest_first(await read_outlines(self._library))
        groups, now, merge = groups or library.groups, library.stamps.now(), Merge(library, stored, answers)
        group, register = groups.current, groups.registers[groups.current]
        names = [one.name for one in register.active_players.values()]
        with collector_paused():
            reading = await library.disk.read(partial(Reading, sheet, answers, local_time(now), names))
            file = await library.disk.read(partial(SheetAsBackup, reading, groups, stored, now))
            await merge.take(file.backup, file.known, groups)
        # Nobody is remembered for rows that were skipped.
        merged, added = merge.groups.registers[group], map(merge.outlines.__getitem__, merge.written)
        bare = merged.model_copy(update={"players": register.players})
        merge.groups = merge.groups.with_register(group, with_players_needed(bare, merged, added))
        await self._of_merge(merge, stored)
        players = {one.id: one for one in self.groups[0].players}
        listed = []
        for name, id in sorted((name, file.people[key]) for key, name in reading.names.items()):
            unchanged = PlayerChange(id, merged.players[id].name, False, [])
            listed.append(players.get(id, unchanged)._replace(in_sheet=name))
        listed += (one for id, one in players.items() if id not in file.people.values())
        self.groups[0] = self.groups[0]._replace(players=listed)
        self.remarks += _left_out(self._t, sheet)
        return self

    async def of_undo(self) -> "Preview":
        library, t = self._library, self._t
        await library.writer.drain()
        stored, self.is_undo = await read_outlines(library), True
        kept = await library.disk.read(library.store.journal.read_undo)
        self.change, outlines, staying = undoing(kept, library.groups, {one.id: one for one in stored})
        lines = (scores_line(t, [one.standings], library.register_of(one)) for one in staying)
        self.remarks = [t("Changed since, so it stays: {what}", what=line) for line in lines]
        return await self._compared(stored, outlines)

    @property
    def changes_nothing(self) -> bool:
        change = self.change
        return not (self.is_undo or change.versions) and change.before.registers == change.after.registers

    async def store(self) -> None:
        """Make the change. The group that it changed is then the one that is shown."""
        if not self.changes_nothing:
            await store_import(self._library, self.change, self._turnover, is_undo=self.is_undo)

    async def _of_merge(self, merge: Merge, stored: Sequence[SessionOutline]) -> "Preview":
        t, self.change = self._t, merge.change()
        if count := merge.unchanged:
            self.remarks = [
                t.plural("{count} session is here already.", "{count} sessions are here already.", count)
            ]
        if names := t.all_of(merge.kept_players):
            self.remarks.append(
                t("Deleted on the other phone, but kept for rounds played here: {names}", names=names)
            )
        return await self._compared(stored, merge.outlines.values())

    async def _compared(
        self, stored: Sequence[SessionOutline], outlines: Collection[SessionOutline]
    ) -> "Preview":
        """Fill in `groups`, by comparing the seasons of the `stored` sessions and of those afterwards."""
        t, before, after = self._t, self.change.before, self.change.after
        names = group_names(t, before) | group_names(t, after)
        for group in dict.fromkeys([after.current, *names]):
            was, now = (one.registers.get(group, Register()) for one in (before, after))
            old = {one.id: one for one in stored if before.shows(one, group)}
            new = {one.id: one for one in outlines if after.shows(one, group)}
            changed = len(old.keys() & new.keys() & self.change.versions.keys())
            if changed or old.keys() != new.keys() or (was != now and not (was.is_blank and now.is_blank)):
                added = [new[id].standings for id in new.keys() - old.keys()]
                removed = [old[id].standings for id in old.keys() - new.keys()]
                summary = changes_text(t, added, changed, removed, was, now)
                with collector_paused():
                    old_table = await self._library.disk.read(partial(_table, old, was))
                    new_table = await self._library.disk.read(partial(_table, new, now))
                name = names[group]
                if group not in before.registers:
                    name = t("{name} (new group)", name=name)
                if back := [now.players[id].name for id in now.active_players if was.is_deleted(id)]:
                    self.remarks.append(t("Deleted here, and brought back: {names}", names=t.all_of(back)))
                players = _players(t, was, now, old_table, new_table)
                self.groups.append(GroupChange(group, name, summary, players))
        shown = next((one.id for one in self.groups if one.id in after.registers), after.current)
        self.groups = self.groups or [GroupChange(shown, names[shown], t("Nothing new."), [])]
        self.change = self.change._replace(after=replace(after, current=shown))
        return self


def _left_out(t: Translator, sheet: Sheet) -> Iterator[str]:
    rows, counted = defaultdict[str, list[str]](list), sheet.counted()
    for row in (row for row in sheet.rows if sheet.left_out.get(row.label, HEADING) != HEADING):
        rows[t(sheet.left_out[row.label]).lower()].append(row.label)
    if rows:
        parts = (
            t.plural("row {rows} ({why})", "rows {rows} ({why})", len(own), rows=some_of(own), why=why)
            for why, own in rows.items()
        )
        yield t("Not counted: {rows}.", rows="; ".join(parts))
    if filled := [one for one in sheet.having("skip") if any(row.cell(one.at) for row in counted)]:
        headings = some_of([excerpt(one.heading) or one.label for one in filled])
        yield t("Columns left out: {headings}.", headings=headings)


def _table(sessions: Mapping[str, SessionOutline], register: Register) -> dict[str, SeasonRow]:
    outlines = latest_first(sessions.values())
    played = [by_person(one.id, one.origin, one.standings, register) for one in outlines]
    return {row.player: row for row in ranked_table(played, register)}


def _players(
    t: Translator, was: Register, now: Register, old: Mapping[str, SeasonRow], new: Mapping[str, SeasonRow]
) -> list[PlayerChange]:
    """Everyone whose figures or name would change. Two phones may know one person by two ids."""
    earlier = {now.same_as(id): id for id in old} | {id: id for id in old if id in new}
    pairs: list[tuple[str, SeasonRow | None, SeasonRow | None]] = []
    pairs += ((id, old.get(earlier.get(id, "")), line) for id, line in new.items())
    pairs += ((id, old[id], None) for id in old.keys() - {earlier.get(id) for id in new})
    known, changes = set(map(now.same_as, was.players)), []
    for id, before, after in pairs:
        names = [*dict.fromkeys(line.name for line in (before, after) if line)]
        if (figures := figures_change(t, before, after)) or len(names) > 1:
            changes.append(PlayerChange(id, " → ".join(names), not before and id not in known, figures))
    return sorted(changes, key=lambda one: one.name.casefold())
