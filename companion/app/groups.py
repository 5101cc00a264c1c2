"""What can be done to the groups."""

from dataclasses import replace

from companion.app.library.history import read_history, read_outlines
from companion.app.library.library import Library
from companion.app.session.game import Game
from companion.problems import Problem
from companion.scores import Standings
from companion.scores.groups import Groups
from companion.scores.register import LastTable, Register, told_apart
from companion.wording.translator import Translator


def group_names(t: Translator, groups: Groups) -> dict[str, str]:
    """What each group is called, no two the same."""
    return told_apart({id: one.name or t("My group") for id, one in groups.registers.items()})


def group_title(t: Translator, groups: Groups, title: str) -> str:
    """A title that also names the group, where there is more than one."""
    return f"{title} · {group_names(t, groups)[groups.current]}" if len(groups.registers) > 1 else title


def rename_group(library: Library, name: str) -> None:
    """Rename the group that is shown."""
    library.set_groups(library.groups.with_name(library.groups.current, name, library.stamps.now()))


def with_new_group(library: Library, name: str) -> Groups:
    """The groups with one more, which is shown. On a phone that holds nothing yet, it is the only one."""
    groups = library.groups
    unused = groups.is_one_unnamed and not library.register.players
    id = groups.current if unused else library.stamps.new_id()
    return replace(groups.with_name(id, name, library.stamps.now()), current=id)


def add_group(library: Library, name: str) -> None:
    library.set_groups(with_new_group(library, name))


async def remove_group(library: Library, group: str) -> None:
    """Take a group and its sessions off this phone. Other phones keep theirs."""
    turnover = None
    # An import may bring the group more sessions while this waits.
    while turnover != library.turnover:
        outlines, groups = await read_outlines(library), library.groups
        if group not in groups.registers or len(groups.registers) == 1:
            return
        # The sessions go first, as they would else be taken for the first group's.
        library.remove([one.id for one in outlines if groups.group_of(one.origin) == group])
        turnover = library.turnover
        is_saved = await library.writer.drain()
        # The record of the last import holds the group's players too.
        library.writer.put("the way back", lambda: library.disk.run(library.store.journal.forget_undo))
        if not (is_saved and await library.writer.drain()):
            raise Problem("The group could not be removed: {cause}.", cause=library.writer.failure)
    groups = library.groups
    rest = {id: one for id, one in groups.registers.items() if id != group}
    library.set_groups(Groups.showing(rest, groups.current))


async def move_session(library: Library, game: Game, to: str) -> None:
    """Put a session in another group, and leave the one that it was in as if it had not been played."""
    origin = game.session.origin
    start = library.groups.group_of(origin)
    left_behind, there = await read_history(library, group=start), await read_history(library, group=to)
    groups, now = library.groups, library.stamps.now()
    if start == to or to not in groups.registers:
        return
    copies = (one.standings for one in left_behind if one.origin == origin)
    seated = {seat.player: seat.name for copy in copies for seat in copy.seats} | game.session.seated
    source = groups.registers[start]
    target = groups.registers[to].with_players_from(source, seated)
    for id in {target.same_as(id) for id in seated} & target.players.keys():
        target = target.with_player_changed(id, now, hidden=False)
    if not there or there[0].standings.played_at < game.standings.played_at:
        target = _following(target, game.standings, now)

    others = [one.standings for one in left_behind if one.origin != origin]
    regulars = {source.same_as(seat.player) for standings in others for seat in standings.seats}
    for id in set(map(source.same_as, seated)) - regulars:
        if id in source.players and id not in source.people_with_totals:
            source = source.with_player_changed(id, now, hidden=True)
    if source.last.rules == game.standings.rules and left_behind and left_behind[0].origin == origin:
        before = next((standings for standings in others if not standings.without_app), None)
        source = _following(source, before, now) if before else source.with_last(now, **dict(LastTable()))
    moved = groups.with_register(start, source).with_register(to, target).with_moved(origin, to)
    library.set_groups(replace(moved, current=to))


def _following(register: Register, standings: Standings, at: int) -> Register:
    """The register with its next session filled in from this one."""
    if standings.without_app:
        return register
    named = standings.agreement.named
    own_set = named.rule_set if named.rule_set in register.rule_sets else None
    return register.with_last(at, players=standings.playing, **dict(named) | {"rule_set": own_set})
