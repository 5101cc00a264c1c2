"""Taking the last import back. What has been changed since then stays as it is now."""

from collections.abc import Iterable, Mapping

from companion.app.imports import still_to_do
from companion.problems import Problem
from companion.scores.calendar import DAY
from companion.scores.groups import Groups
from companion.scores.register import Register, Totals
from companion.storage.journal import Import
from companion.storage.merge import merge_registers
from companion.storage.migration import Document, totals_of_format_3
from companion.storage.schema import SessionOutline, outline_of, read_session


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
