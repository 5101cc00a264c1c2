"""What a restore would make of the groups that are here.

It does not matter which phone restores, in which order, or how often: all end with the same.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import TypeVar

from companion.referee.text.names import person_key
from companion.scores.groups import UNNAMED, Groups, latest_versions
from companion.scores.register import PERSONAL, Player, Register, RuleSet, numbered, people_of
from companion.storage.collector import collector_paused

T = TypeVar("T", Player, RuleSet)


def merge_groups(here: Groups, incoming: Groups, origins: Iterable[str] = ()) -> Groups:
    """`origins` are those of the sessions that come with the incoming groups."""
    here, incoming = _recognised(here, incoming)
    registers = dict(here.registers)
    for id, register in incoming.registers.items():
        with collector_paused():
            registers[id] = merge_registers(registers[id], register) if id in registers else register
    listed = {origin for one in registers.values() for origin in one.sessions}
    unlisted = (origin for origin in origins if origin not in listed)
    return Groups(registers, here.current).with_listed(unlisted, incoming.first)


def _recognised(here: Groups, incoming: Groups) -> tuple[Groups, Groups]:
    """An unnamed group is the one on the other side that has its players.

    With none, an incoming one joins the first group here, and the one here stays apart unless it is empty.
    """
    if incoming.first == UNNAMED:
        return here, incoming.with_id(UNNAMED, _sharing_players(incoming, here) or here.first)
    if here.first != UNNAMED:
        return here, incoming
    if not here.registers[UNNAMED].players:
        return Groups({incoming.first: here.registers[UNNAMED]}, incoming.current), incoming
    same = _sharing_players(here, incoming)
    apart = sha256(incoming.first.encode()).hexdigest()[:12]
    return here.with_id(UNNAMED, same) if same else here.identified(apart), incoming


def _sharing_players(unnamed: Groups, named: Groups) -> str | None:
    own = unnamed.registers[UNNAMED].players.keys()
    shared = {id: len(own & one.players.keys()) for id, one in named.registers.items()}
    return max(shared, key=shared.__getitem__) if any(shared.values()) else None


def merge_registers(here: Register, incoming: Register) -> Register:
    """The later change to each field wins, a merge or a deletion stays, and namesakes become one player."""
    sessions, deleted = dict(here.sessions), dict(here.deleted_sessions)
    for origin, listing in incoming.sessions.items():
        sessions[origin] = max(listing, sessions.get(origin, listing))
    for origin, versions in incoming.deleted_sessions.items():
        deleted[origin] = latest_versions([*deleted.get(origin, ()), *versions])
    is_later = incoming.stamp("last") > here.stamp("last") or here.last == Register().last
    joined = here.joined(incoming, ["name", "last"] if is_later else ["name"])
    update = {
        "last": incoming.last if is_later else here.last,
        "players": _merge_players(here, incoming),
        "rule_sets": _merge_rule_sets(here, incoming),
        "sessions": sessions,
        "deleted_sessions": deleted,
    }
    return joined.model_copy(update=update)


def _merge_players(here: Register, incoming: Register) -> dict[str, Player]:
    players = dict(here.players)
    for id, one in incoming.players.items():
        players[id] = players.get(id, one).joined(one, PERSONAL, one_way=("merged_into", "deleted"))
    people = _pass_changes_on(players)
    members = defaultdict[str, list[str]](list)
    for id, person in people.items():
        members[person].append(id)
    active = {id: one for id, one in players.items() if people[id] == id and not one.deleted}
    taken = {person_key(one.name) for one in active.values()}

    def known_in(side: Register, person: str) -> dict[str, str]:
        ids = (side.same_as(id) for id in members[person])
        return {id: person_key(side.players[id].name) for id in ids if id in side.active_players}

    for first, *others in _namesakes(active):
        for id in others:
            pairs = [(known_in(side, first), known_in(side, id)) for side in (here, incoming)]
            apart = [(one, other) for one, other in pairs if one and other]
            if not apart:
                players[id] = players[id].edited(players[id].changed_at, merged_into=first)
                members[first] += members[id]
            elif not any(set(one.values()) & set(other.values()) for one, other in apart):
                # A phone knows them as two people, and one was renamed elsewhere.
                players[id] = _with_number(players[id], taken)
    _pass_changes_on(players)
    return players


def _pass_changes_on(players: dict[str, Player]) -> dict[str, str]:
    """A phone that has not heard of a merge changes the merged player, and means the person."""
    people = people_of(players)
    for id, person in people.items():
        if person != id and person in players:
            own, changed = players[person], players[id]
            fields = [field for field in PERSONAL if field in changed.edits]
            players[person] = own.joined(changed.model_copy(update={"changed_at": own.changed_at}), fields)
    return people


def _namesakes(named: Mapping[str, T]) -> list[list[str]]:
    """The ids that share a name, with the one that has had it longest first."""
    by_name = defaultdict[str, list[str]](list)
    for id in sorted(named, key=lambda id: (named[id].stamp("name"), id)):
        by_name[person_key(named[id].name)].append(id)
    return [ids for ids in by_name.values() if len(ids) > 1]


def _with_number(one: T, taken: set[str]) -> T:
    name = numbered(one.name, taken)
    taken.add(person_key(name))
    return one.edited(one.stamp("name")[1], name=name)


def _merge_rule_sets(here: Register, incoming: Register) -> dict[str, RuleSet]:
    rule_sets = dict(here.rule_sets)
    own = {(person_key(one.name), one.rules) for one in here.active_rule_sets.values()}
    for id, one in incoming.rule_sets.items():
        if id in rule_sets or (person_key(one.name), one.rules) not in own:
            rule_sets[id] = rule_sets.get(id, one).joined(one, ("name", "rules", "deleted"))
    active = {id: one for id, one in rule_sets.items() if not one.deleted}
    taken = {person_key(one.name) for one in active.values()}
    for _, *others in _namesakes(active):
        rule_sets |= {id: _with_number(rule_sets[id], taken) for id in others}
    return rule_sets
