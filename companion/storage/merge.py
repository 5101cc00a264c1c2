"""What an import would make of the data that is here. Merging twice is the same as once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import TypeVar

from companion.scores import Session
from companion.scores.register import Player, Register, RuleSet, numbered, same_name

T = TypeVar("T", Player, RuleSet)


@dataclass
class Imported:
    """Counts of sessions. `copies` had diverged from the one here, so both are kept."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    copies: int = 0
    written: list[Session] = field(default_factory=list, repr=False)


def merge_sessions(
    here: Iterable[Session], incoming: Iterable[Session], taken: Callable[[str], bool]
) -> Imported:
    """Which sessions to write, and under which ids. `taken` says whether an id is in use."""
    families: defaultdict[str, dict[str, Session]] = defaultdict(dict)
    for session in here:
        families[session.origin][session.id] = session
    outcome = Imported()
    fresh: set[str] = set()
    for session in incoming:
        family = families[session.origin]
        if any(own.includes(session) for own in family.values()):
            outcome.unchanged += 1
            continue
        id = next((own.id for own in family.values() if session.includes(own)), None)
        if id:
            outcome.updated += 1
        else:
            id = session.id
            while taken(id) or id in fresh:
                id = sha256(id.encode()).hexdigest()[:12]
            fresh.add(id)
            outcome.copies += bool(family)
            outcome.added += not family
        family[id] = replace(session, id=id)
        outcome.written.append(family[id])
    return outcome


def merge_registers(here: Register, incoming: Register) -> Register:
    """The later change of each player and rule set wins, and namesakes become one player."""
    last = here.last if here.last.players else incoming.last
    players, rule_sets = _merge_players(here, incoming), _merge_rule_sets(here, incoming)
    return here.model_copy(update={"players": players, "rule_sets": rule_sets, "last": last})


def _newer(here: Mapping[str, T], incoming: Mapping[str, T]) -> dict[str, T]:
    return {id: one for id, one in incoming.items() if id not in here or one.changed_at > here[id].changed_at}


def _merge_players(here: Register, incoming: Register) -> dict[str, Player]:
    newer = _newer(here.players, incoming.players)
    players = here.players | newer
    active: list[str] = []
    # Those who were here come first, so that a namesake from the backup is merged into them.
    for id in sorted(players, key=lambda id: id in newer):
        player = players[id]
        if player.merged_into and _merges_lead_back(players, id):
            player = player.model_copy(update={"merged_into": None})
        if not (player.deleted or player.merged_into):
            namesake = next((other for other in active if same_name(players[other].name, player.name)), None)
            if namesake and id in here.active_players and namesake in here.active_players:
                # Known here as two people, and one of them was renamed elsewhere.
                name = numbered(player.name, (one.name for one in players.values()))
                player, namesake = player.model_copy(update={"name": name}), None
            player = player.model_copy(update={"merged_into": namesake})
            active += [] if namesake else [id]
        players[id] = player
    return players


def _merges_lead_back(players: Mapping[str, Player], id: str) -> bool:
    """Two devices can each have merged the same pair, the opposite way."""
    at: str | None = id
    for _ in players:
        at = players[at].merged_into if at and at in players else None
        if at in (None, id):
            break
    return at == id


def _merge_rule_sets(here: Register, incoming: Register) -> dict[str, RuleSet]:
    rule_sets = dict(here.rule_sets)
    for id, one in _newer(here.rule_sets, incoming.rule_sets).items():
        others = [other for key, other in rule_sets.items() if key != id and not other.deleted]
        if id not in rule_sets and any(same_name(o.name, one.name) and o.rules == one.rules for o in others):
            continue
        name = one.name if one.deleted else numbered(one.name, (other.name for other in others))
        rule_sets[id] = one.model_copy(update={"name": name})
    return rule_sets
