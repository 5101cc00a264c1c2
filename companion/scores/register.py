"""The players and the rule sets that are remembered from one session to the next."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, Field

from companion.problems import Problem
from companion.referee import Rules
from companion.referee.text.names import MAX_NAME, check_name, name_key
from companion.referee.text.stored_rules import StoredRules
from companion.scores.steps import Count, Frozen, Id, Name, NamedRules, Seat

COLOURS = 11
_LATEST = 10**10 - 1
# Release 1.0.0 could store values beyond these ranges, so they are brought into range and not refused.
Colour = Annotated[Count, AfterValidator(lambda colour: colour % COLOURS)]
ChangedAt = Annotated[Count, AfterValidator(lambda at: min(at, _LATEST))]


class Player(Frozen):
    """A merged or deleted player stays, so that old sessions and old backups still make sense."""

    name: Name
    colour: Colour = 0
    changed_at: ChangedAt = 0
    merged_into: Id | None = None
    deleted: bool = False


class RuleSet(Frozen):
    """A saved set of house rules. A deleted one stays, so that an old backup does not bring it back."""

    name: Name
    rules: StoredRules
    changed_at: ChangedAt = 0
    deleted: bool = False


class LastTable(NamedRules):
    """What a new game is filled in with."""

    players: tuple[Id, ...] = ()
    rules: StoredRules = Rules()
    counting: bool = True


def _after(earlier: int, at: int) -> int:
    """A change is dated after the one before it, even by a clock that is behind."""
    return min(max(at, earlier + 1), _LATEST)


def same_name(one: str, other: str) -> bool:
    """Whether two names differ only in case, spacing or encoding."""
    return name_key(one).replace(" ", "") == name_key(other).replace(" ", "")


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it is taken."""
    others, candidate, number = list(taken), name, 1
    while any(same_name(candidate, other) for other in others):
        number += 1
        candidate = f"{name[: MAX_NAME - 4]} {number}"
    return candidate


class Register(Frozen):
    """Each `with_` method gives a changed copy, dated `at`, or raises Problem."""

    players: dict[Id, Player] = Field(default_factory=dict)
    rule_sets: dict[Id, RuleSet] = Field(default_factory=dict)
    last: LastTable = LastTable()

    @property
    def active_players(self) -> dict[str, Player]:
        """Those who are neither deleted nor merged into another."""
        return {id: one for id, one in self.players.items() if not (one.deleted or one.merged_into)}

    @property
    def active_rule_sets(self) -> dict[str, RuleSet]:
        """Those that are not deleted."""
        return {id: one for id, one in self.rule_sets.items() if not one.deleted}

    def source_of(self, named: NamedRules) -> str | None:
        """The id of the saved set that these rules came from. Before format 3 only its name was kept."""
        sets = self.active_rule_sets
        if named.rule_set:
            return named.rule_set if named.rule_set in sets else None
        return next((id for id, one in sets.items() if one.name == named.title), None)

    def named_set(self, id: str) -> NamedRules:
        one = self.rule_sets[id]
        return NamedRules(rules=one.rules, title=one.name, rule_set=id)

    def same_as(self, player: str) -> str:
        """The player that this one was merged into, or the same one."""
        passed = {player}
        while (known := self.players.get(player)) and known.merged_into and known.merged_into not in passed:
            player = known.merged_into
            passed.add(player)
        return player

    def is_deleted(self, player: str) -> bool:
        """Whether this player, or the one that they were merged into, has been deleted."""
        known = self.players.get(self.same_as(player))
        return known is not None and known.deleted

    def find(self, name: str) -> str | None:
        """The id of the active player with this name."""
        return next((id for id, one in self.active_players.items() if same_name(one.name, name)), None)

    def names(self, seats: Iterable[Seat]) -> dict[str, str]:
        """Today's name for each of a session's players, no two the same."""
        names: dict[str, str] = {}
        for seat in seats:
            known = self.players.get(self.same_as(seat.player))
            names[seat.player] = numbered(known.name if known else seat.name, names.values())
        return names

    def colour(self, player: str) -> int:
        """A place in the palette, also for a player whom the register lacks."""
        known = self.players.get(self.same_as(player))
        return (known.colour if known else int(player, 36)) % COLOURS

    def with_new_player(self, id: str, name: str, at: int) -> "Register":
        """They get the colour that is least used."""
        used = Counter(one.colour for one in self.active_players.values())
        colour = min(range(COLOURS), key=lambda colour: used[colour])
        player = Player(name=self._free_name(name, id), colour=colour, changed_at=at)
        return self.model_copy(update={"players": self.players | {id: player}})

    def with_player_changed(self, id: str, at: int, **changes: str | int | bool) -> "Register":
        """A new name must be no other player's."""
        if isinstance(name := changes.get("name"), str):
            changes["name"] = self._free_name(name, id)
        old = self.players[id]
        player = old.model_copy(update={**changes, "changed_at": _after(old.changed_at, at)})
        return self.model_copy(update={"players": self.players | {id: player}})

    def with_merge(self, mistyped: str, into: str, at: int) -> "Register":
        """A restored session may seat someone whom the register lacks, and they can be merged too."""
        players = self.players | {mistyped: self.players.get(mistyped, self.players[into])}
        return self.model_copy(update={"players": players}).with_player_changed(
            mistyped, at, merged_into=into
        )

    def with_rule_set(self, id: str, name: str, rules: Rules, at: int, deleted: bool = False) -> "Register":
        """With a set added, changed or deleted."""
        # A stored name that could not be typed today must not stop its set from being changed.
        if id not in self.rule_sets or name != self.rule_sets[id].name:
            name = check_name(name.strip())
        if any(same_name(one.name, name) for other, one in self.active_rule_sets.items() if other != id):
            raise Problem("There is already a rule set called “{name}”.", name=name)
        if id in self.rule_sets:
            at = _after(self.rule_sets[id].changed_at, at)
        rule_set = RuleSet(name=name, rules=rules, changed_at=at, deleted=deleted)
        return self.model_copy(update={"rule_sets": self.rule_sets | {id: rule_set}})

    def with_last(self, **changes: object) -> "Register":
        """With other defaults for the next game."""
        return self.model_copy(update={"last": self.last.model_copy(update=changes)})

    def _free_name(self, name: str, id: str) -> str:
        name = check_name(name.strip())
        if self.find(name) not in (None, id):
            raise Problem("There is already a player called “{name}”.", name=name)
        return name
