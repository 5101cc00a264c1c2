"""One group's register from two phones as one.

It does not matter which phone merges, in which order, or how often: all end with the same.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, TypeVar

from companion.referee.text.names import person_key
from companion.scores.groups import latest_versions
from companion.scores.register import PERSONAL, Player, Register, RuleSet, Totals, numbered, people_of

T = TypeVar("T", Player, RuleSet)
Removal = tuple[Literal["deleted", "merged", "parted", "changed"], Player | RuleSet | Totals]


def merge_registers(here: Register, incoming: Register) -> Register:
    """The later change to each field wins, and namesakes become one player."""
    sessions, deleted = dict(here.sessions), dict(here.deleted_sessions)
    for origin, listing in incoming.sessions.items():
        sessions[origin] = max(listing, sessions.get(origin, listing))
    for origin, versions in incoming.deleted_sessions.items():
        deleted[origin] = latest_versions([*deleted.get(origin, ()), *versions])
    totals = {
        id: here.totals.get(id, one).joined(one, ["player"], sticky=["deleted"])
        for id, one in incoming.totals.items()
    }
    is_later = incoming.stamp("last") > here.stamp("last") or here.last == Register().last
    joined = here.joined(incoming, ["name", "last"] if is_later else ["name"])
    update = {
        "known_as": tuple(sorted({*here.known_as, *incoming.known_as})),
        "totals": here.totals | totals,
        "last": incoming.last if is_later else here.last,
        "players": _merge_players(here, incoming),
        "rule_sets": _merge_rule_sets(here, incoming),
        "sessions": sessions,
        "deleted_sessions": deleted,
    }
    return joined.model_copy(update=update)


def without_removals(here: Register, merged: Register, at: int) -> tuple[Register, list[Removal]]:
    """The merged register with its removals reversed, as a later change, and a list of those removals."""
    kept, removed, people = merged, list[Removal](), defaultdict[str, list[str]](list)
    for id in here.active_players:
        people[merged.same_as(id)].append(id)
    for person, ids in people.items():
        if merged.is_deleted(person):
            removed += (("deleted", here.players[id]) for id in ids)
            kept = kept.with_player_back(person, at)
        for id in sorted(ids, key=lambda id: id != person)[1:]:
            removed.append(("merged", here.players[id]))
            kept = kept.with_players({id: kept.players[id].edited(at, merged_into=None)})
    for id, one in here.players.items():
        if merged.same_as(id) != merged.same_as(person := here.same_as(id)):
            removed.append(("parted", one))
            kept = kept.with_players({id: kept.players[id].edited(at, merged_into=person)})
    rule_sets, totals = dict(merged.rule_sets), dict(merged.totals)
    for id, own in here.active_rule_sets.items():
        if rule_sets[id].deleted or rule_sets[id].rules != own.rules:
            removed.append(("deleted" if rule_sets[id].deleted else "changed", own))
            rule_sets[id] = rule_sets[id].edited(at, deleted=False, rules=own.rules)
    for id, sums in here.active_totals.items():
        if totals[id].deleted or merged.same_as(totals[id].player) != merged.same_as(sums.player):
            removed.append(("deleted" if totals[id].deleted else "changed", sums))
            totals[id] = totals[id].edited(at, deleted=False, player=sums.player)
    return kept.model_copy(update={"rule_sets": rule_sets, "totals": totals}), removed


def _merge_players(here: Register, incoming: Register) -> dict[str, Player]:
    """Both sides' players. Two with one name become one person, unless a side knows them as two."""
    players = dict(here.players)
    for id, one in incoming.players.items():
        players[id] = players.get(id, one).joined(one, PERSONAL, sticky=("merged_into", "deleted"))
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
    """Give each person the changes made to their merged players by a phone that had not heard of it."""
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
    """Both sides' sets. Two with one name are one if their rules are the same, and else get a number."""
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
