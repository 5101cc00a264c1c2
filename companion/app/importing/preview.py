"""A sheet, a backup or an undo as the change that it would make, shown before it is stored."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.app.groups import group_names
from companion.app.importing.layout import HEADING, Sheet
from companion.app.importing.merging import Merge
from companion.app.importing.questions import Answers
from companion.app.importing.reading import Reading
from companion.app.importing.rows import SheetAsBackup
from companion.app.importing.storing import still_to_do, store_import
from companion.app.library.history import latest_first, read_outlines
from companion.app.library.library import Library
from companion.problems import Problem, excerpt
from companion.scores.calendar import DAY, local_time
from companion.scores.groups import Groups
from companion.scores.merged import by_person
from companion.scores.register import Register, Totals
from companion.scores.season import SeasonRow, ranked_table
from companion.storage.backup import Backup
from companion.storage.disk import collector_paused
from companion.storage.journal import Import
from companion.storage.merge import merge_registers
from companion.storage.migration import Document, totals_of_format_3
from companion.storage.schema import SessionOutline, outline_of, read_session
from companion.wording.importing import changes_text, figures_change, scores_line, some_of
from companion.wording.translator import Translator

# Taking the last import back. What has been changed since then stays as it is now.


def undoing(
    kept: Import | Document | None, now: Groups, here: Mapping[str, SessionOutline]
) -> tuple[Import, list[SessionOutline], list[SessionOutline]]:
    """From what the journal has `kept`: the change, all sessions after it, and those that it leaves alone."""
    if not (reverse := _from_format_3(kept, now, here) if isinstance(kept, dict) else kept):
        raise Problem("There is no import to undo.")
    imported, original = reverse.before, reverse.after.registers
    # A group that the import made is emptied first, as something may have been played in it since.
    goal = {id: original.get(id) or Register(name=one.name) for id, one in imported.registers.items()}
    moved = {
        id for id, one in here.items() if now.last_listed(one.origin) != imported.last_listed(one.origin)
    }
    edits = {id: {} if id in moved else one.edits for id, one in here.items()}
    change = still_to_do(reverse._replace(after=Groups(goal, imported.current)), now, edits)
    staying = [here[id] for id in reverse.versions if id in here and id not in change.versions]
    outlines = [one for id, one in here.items() if id not in change.versions] + [
        *map(outline_of, change.sessions)
    ]
    # A session that stays keeps its group, and what it replaced does not count beside it.
    groups, days = change.after, {one.standings.when[:DAY] for one in staying}
    for one in (one for one in staying if groups.group_of(one.origin) != now.group_of(one.origin)):
        groups = groups.with_moved(one.origin, now.group_of(one.origin))
    groups = groups.with_deleted(
        one for one in outlines if now.is_deleted(one) and one.standings.when[:DAY] in days
    )
    registers = {}
    for id, register in groups.registers.items():
        own = [one for one in outlines if groups.group_of(one.origin) == id]
        if own or register.players or register.rule_sets or id in original or id not in goal:
            registers[id] = with_players_needed(register, now.registers[id], own)
    return change._replace(after=Groups.showing(registers or original, groups.current)), outlines, staying


def with_players_needed(register: Register, source: Register, sessions: Iterable[SessionOutline]) -> Register:
    """With those of the source's players whom these sessions, or the register itself, cannot do without."""
    wanted: set[str | None] = {seat.player for one in sessions for seat in one.standings.seats}
    wanted.update(one.player for one in register.totals.values())
    wanted.update(one.merged_into for one in register.players.values())
    players = dict(register.players)
    while missing := {id: one for id, one in source.players.items() if id in wanted and id not in players}:
        players, wanted = players | missing, {one.merged_into for one in missing.values()}
    added = {id: one for id, one in players.items() if id not in register.players}
    return merge_registers(register, Register(players=added)) if added else register


def _from_format_3(noted: Document, groups: Groups, here: Mapping[str, SessionOutline]) -> Import | None:
    """It noted the sessions and players that a sheet added, and the totals and sessions from before."""
    group = groups.first if noted["group"] == "0" else noted["group"]
    if (register := groups.registers.get(group)) is None:
        return None
    totals = {id: one for id, one in register.totals.items() if one.player not in noted["totals"]}
    for player in noted["totals"].keys() & register.players.keys():
        earlier = totals_of_format_3(player, register.players[player].name, noted["totals"][player])
        totals |= {id: Totals(**one) for id, one in earlier.items()}
    players = {id: one for id, one in register.players.items() if id not in noted["players"]}
    after = groups.with_register(group, register.model_copy(update={"totals": totals, "players": players}))
    before = list(map(read_session, noted["before"]))
    revisions = dict.fromkeys(noted["added"], 1) | {one.id: one.revision + 1 for one in before}
    versions = {id: here[id].edits for id in revisions if id in here and here[id].revision == revisions[id]}
    return Import(groups, after, versions, before)


class PlayerChange(NamedTuple):
    """`figures` are such as “Lost 4 → 9”. `in_sheet` is the name that a sheet has for them."""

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
    """`groups` has those that change, or else the one that the file is for. Raises Problem throughout."""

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
        """For the current one of `groups`, which may be new."""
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
        """The group that it changed is then the one that is shown."""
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
        t, before, after = self._t, self.change.before, self.change.after
        names = group_names(t, before) | group_names(t, after)
        for group in dict.fromkeys([after.current, *names]):
            was, now = (one.registers.get(group, Register()) for one in (before, after))
            old = {one.id: one for one in stored if before.shows(one, group)}
            new = {one.id: one for one in outlines if after.shows(one, group)}
            changed = len(old.keys() & new.keys() & self.change.versions.keys())
            if changed or old.keys() != new.keys() or (was != now and not (was.is_blank and now.is_blank)):
                added = [new[id].standings for id in new.keys() - old.keys()]
                summary = changes_text(t, added, changed, len(old.keys() - new.keys()), was, now)
                with collector_paused():
                    tables = [
                        await self._library.disk.read(partial(_table, *one))
                        for one in ((old, was), (new, now))
                    ]
                name = (
                    names[group] if group in before.registers else t("{name} (new group)", name=names[group])
                )
                if back := [now.players[id].name for id in now.active_players if was.is_deleted(id)]:
                    self.remarks.append(t("Deleted here, and brought back: {names}", names=t.all_of(back)))
                self.groups.append(GroupChange(group, name, summary, _players(t, was, now, *tables)))
        shown = next((one.id for one in self.groups if one.id in after.registers), after.current)
        self.groups = self.groups or [GroupChange(shown, names[shown], t("Nothing new."), [])]
        self.change = self.change._replace(after=replace(after, current=shown))
        return self


def _left_out(t: Translator, sheet: Sheet) -> Iterator[str]:
    rows, counted = defaultdict[str, list[str]](list), sheet.counted()
    for row in (row for row in sheet.rows if sheet.left_out.get(row.label, HEADING) != HEADING):
        rows[t(sheet.left_out[row.label]).lower()].append(row.label)
    if rows:
        yield t(
            "Rows left out: {rows}.", rows="; ".join(f"{some_of(own)} ({why})" for why, own in rows.items())
        )
    filled = [one for one in sheet.having("skip") if any(row.cell(one.at) for row in counted)]
    if filled:
        yield t(
            "Columns left out: {headings}.",
            headings=some_of([excerpt(one.heading) or one.label for one in filled]),
        )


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
