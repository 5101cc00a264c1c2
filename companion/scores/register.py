"""What a group remembers from one session to the next: its players, its rule sets and its last table."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, Field

from companion.problems import Problem
from companion.referee import Rules
from companion.referee.text.names import MAX_NAME, check_name, person_key
from companion.referee.text.stored_rules import StoredRules
from companion.scores.calendar import PlayedOn
from companion.scores.faces import ANIMALS, COLOURS, Face, share_out
from companion.scores.standings import Standings
from companion.scores.steps import Count, Emoji, Frozen, Id, Name, NamedRules, Seat, Tally

_LATEST = 10**10 - 1
# Release 1.0.0 could store a later time, so it is brought into range and not refused.
ChangedAt = Annotated[Count, AfterValidator(lambda at: min(at, _LATEST))]
Stamp = tuple[Count, ChangedAt]


class Mergeable(Frozen):
    """A record that two phones can change apart, and that is then joined field by field.

    `edits` says how many times a field has been changed, and when last. The count decides, so a change always
    wins over those that its phone knew of, whatever the clocks say. The time only settles a tie.
    """

    edits: dict[str, Stamp] = Field(default_factory=dict)

    def stamp(self, field: str) -> Stamp:
        return self.edits.get(field, (0, 0))

    def edited(self, at: int, **changes: object) -> Self:
        """With these values, as a change made here."""
        new = {field: value for field, value in changes.items() if value != getattr(self, field)}
        edits = {field: (self.stamp(field)[0] + 1, min(at, _LATEST)) for field in new}
        return self.model_copy(update={**new, "edits": self.edits | edits}) if new else self

    def joined(self, other: Self, fields: Iterable[str], *, sticky: Iterable[str] = ()) -> Self:
        """With the later value of each field. A `sticky` one is unset only by a phone that knew of it."""
        if self == other:
            return self
        update, edits, final = dict[str, object](), dict(self.edits), set(sticky)
        for field in (*fields, *final):
            if other._weight(field, field in final) > self._weight(field, field in final):
                update[field] = getattr(other, field)
                edits.pop(field, None)
                if field in other.edits:
                    edits[field] = other.edits[field]
        return self.model_copy(update={**update, "edits": edits})

    def _weight(self, field: str, sticky: bool) -> tuple[int, bool, int, str]:
        """What decides between two values of a field. The value itself settles a tie alike on both phones."""
        value, (count, at) = getattr(self, field), self.stamp(field)
        return count, sticky and bool(value), at, repr(value)


class Dated(Mergeable):
    """A record from before `edits` existed. `changed_at` dates the fields that have no count yet."""

    changed_at: ChangedAt = 0

    def stamp(self, field: str) -> Stamp:
        return self.edits.get(field, (0, self.changed_at))

    def joined(self, other: Self, fields: Iterable[str], *, sticky: Iterable[str] = ()) -> Self:
        joined = super().joined(other, fields, sticky=sticky)
        return joined.model_copy(update={"changed_at": max(self.changed_at, other.changed_at)})


# Release 1.0.0 could store a colour beyond the palette, so it is brought into range and not refused.
Colour = Annotated[Count, AfterValidator(lambda colour: colour % COLOURS)]
PERSONAL = ("name", "colour", "animal", "hidden")
"""The fields that belong to a person, however many players have been merged to make them."""


class Totals(Mergeable):
    """One player's rounds in a period, of which only the sums are known. A sum that nobody kept is None.

    `name` is how the sheet spelled them. Totals that others have replaced stay, as `deleted`.
    """

    player: Id
    name: Name
    when: PlayedOn = ""
    played: Tally | None = None
    lost: Tally | None = None
    won: Tally | None = None
    deleted: bool = False


class Player(Dated):
    """Someone whom a group remembers. A merged or deleted one stays, so that old sessions make sense.

    A `hidden` one has stopped coming. `animal` is None until one is chosen.
    """

    name: Name
    colour: Colour = 0
    animal: Emoji | None = None
    merged_into: Id | None = None
    deleted: bool = False
    hidden: bool = False


class RuleSet(Dated):
    """A saved set of house rules. A deleted one stays, so that an old backup does not bring it back."""

    name: Name
    rules: StoredRules
    deleted: bool = False


class LastTable(NamedRules):
    """What a new session is filled in with."""

    players: tuple[Id, ...] = ()
    rules: StoredRules = Rules()
    counting: bool = True


class Listing(NamedTuple):
    """That a session is in a group, or has left it, after being moved so many times."""

    moves: Count
    here: bool


def same_name(one: str, other: str) -> bool:
    """Whether two names differ only in case, spacing, encoding or what cannot be seen."""
    return person_key(one) == person_key(other)


def numbered(name: str, taken: Container[str]) -> str:
    """The name, with a number after it if its `person_key` is taken."""
    candidate, number = name, 1
    while person_key(candidate) in taken:
        number += 1
        candidate = f"{name[: MAX_NAME - 1 - max(len(str(number)), 3)]} {number}"
    return candidate


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """The same names, with a number after each that an earlier one has."""
    apart, taken = {}, set[str]()
    for id, name in names.items():
        apart[id] = numbered(name, taken)
        taken.add(person_key(apart[id]))
    return apart


def people_of(players: Mapping[str, Player]) -> dict[str, str]:
    """For each player, the one that all merges lead to.

    Two phones can merge a pair in opposite ways. Both then take the lowest id in the circle.
    """
    people: dict[str, str] = {}
    for start in players:
        at, passed = start, dict[str, int]()
        while at not in people and at not in passed and at in players and (into := players[at].merged_into):
            passed[at], at = len(passed), into
        end = min(list(passed)[passed[at] :]) if at in passed else people.get(at, at)
        people |= dict.fromkeys((start, *passed), end)
    return people


class Register(Mergeable):
    """One group's own data: its name, players, saved rule sets, totals and last table.

    Each `with_` method gives a changed copy, dated `at`, or raises Problem. `sessions` lists sessions by
    their origin; see Groups. `deleted_sessions` has the `edits` of each deleted one, so that a copy which
    holds nothing more is not taken in again. `known_as` are the ids that other phones have for this group.
    """

    name: Name | None = None
    known_as: tuple[Id, ...] = ()
    players: dict[Id, Player] = Field(default_factory=dict)
    rule_sets: dict[Id, RuleSet] = Field(default_factory=dict)
    totals: dict[Id, Totals] = Field(default_factory=dict)
    last: LastTable = LastTable()
    sessions: dict[Id, Listing] = Field(default_factory=dict)
    deleted_sessions: dict[Id, tuple[dict[Id, Count], ...]] = Field(default_factory=dict)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy without the cached indexes, which pydantic would copy along."""
        return self.model_construct(**{**dict(self), **(update or {})})

    @cached_property
    def _people(self) -> dict[str, str]:
        return people_of(self.players)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for id, one in self.active_players.items():
            found[person_key(one.name)].append(id)
        return dict(found)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {id: place for place, id in enumerate(self.players)}

    @cached_property
    def _active(self) -> dict[str, Player]:
        return {id: one for id, one in self.players.items() if self._people[id] == id and not one.deleted}

    @property
    def active_players(self) -> Mapping[str, Player]:
        """The players who are neither deleted nor merged into another."""
        return self._active

    @property
    def active_rule_sets(self) -> dict[str, RuleSet]:
        return {id: one for id, one in self.rule_sets.items() if not one.deleted}

    @property
    def active_totals(self) -> dict[str, Totals]:
        return {id: one for id, one in self.totals.items() if not one.deleted}

    @property
    def totals_by_person(self) -> list[Totals]:
        """The totals that count, each under the player that its own was merged into."""
        active = self.active_totals.values()
        return [one.model_copy(update={"player": self.same_as(one.player)}) for one in active]

    @property
    def people_with_totals(self) -> set[str]:
        return {self.same_as(one.player) for one in self.totals.values()}

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been kept in it yet."""
        return not (self.name or self.players or self.rule_sets)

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
        return self._people.get(player, player)

    def person(self, player: str) -> Player | None:
        """Who a player is today, or None for someone whom the register lacks."""
        return self.players.get(self.same_as(player))

    def is_deleted(self, player: str) -> bool:
        """Whether this player, or the one that they were merged into, has been deleted."""
        known = self.person(player)
        return known is not None and known.deleted

    def still_comes(self, player: str) -> bool:
        """Whether a player is neither deleted nor hidden."""
        known = self.person(player)
        return known is None or not (known.deleted or known.hidden)

    def find(self, name: str) -> str | None:
        """The id of the active player with this name. Of namesakes, it is the one who is spelled so."""
        ids = self._by_name.get(person_key(name), [])
        return min(ids, key=lambda id: self.players[id].name != name, default=None)

    def names(self, seats: Iterable[Seat]) -> dict[str, str]:
        """Today's name for each of a session's players, no two the same."""
        return told_apart({one.player: (self.person(one.player) or one).name for one in seats})

    def colour(self, player: str) -> int:
        """A place in the palette, also for a player whom the register lacks."""
        known = self.person(player)
        return (known.colour if known else int(player, 36)) % COLOURS

    def face(self, player: str) -> Face:
        """A player's own face. Until they choose an animal, it goes by the order in which they came."""
        id = self.same_as(player)
        known = self.players.get(id)
        if known and known.animal in ANIMALS:
            return Face(known.animal, self.colour(id))
        return Face(ANIMALS[self._places.get(id, int(id, 36)) % len(ANIMALS)], self.colour(id))

    def faces(self, players: Iterable[str]) -> dict[str, Face]:
        """The faces at one table, where no two share an animal or a colour while there are enough.

        Of two with the same, whoever chose it keeps it, or else whoever came to the group first.
        So a change of seats changes no face.
        """
        own = {id: self.face(id) for id in players}

        def by_claim(field: str) -> list[str]:
            def claim(id: str) -> tuple[bool, int, str]:
                known = self.players.get(person := self.same_as(id))
                return not (known and field in known.edits), self._places.get(person, len(self.players)), id

            return sorted(own, key=claim)

        animals = share_out({id: own[id].animal for id in by_claim("animal")}, ANIMALS)
        colours = share_out({id: own[id].colour for id in by_claim("colour")}, range(COLOURS))
        return {id: Face(animals[id], colours[id]) for id in own}

    def faces_in(self, standings: Standings, earlier: Standings | None = None) -> dict[str, Face]:
        """A session's faces, with the hat on whoever lost last, or had done so at an `earlier` point."""
        aliases, then = standings.aliases, earlier or standings
        faces = self.faces(seat.player for seat in standings.seats)
        if len(faces) > COLOURS:
            # There are too few colours for all who have come and gone, so those who play go first.
            faces |= self.faces(aliases.get(one, one) for one in then.playing)
        if loser := then.title_holders[1]:
            loser = aliases.get(loser, loser)
            if loser in faces:
                faces[loser] = faces[loser]._replace(hat=standings.about.worn_hat)
        return faces | {gone: faces[kept] for gone, kept in aliases.items()}

    def with_players(self, players: Mapping[str, Player]) -> "Register":
        return self.model_copy(update={"players": {**self.players, **players}})

    def with_totals(self, totals: Mapping[str, Totals]) -> "Register":
        """With these totals in place of those that it has."""
        return self.model_copy(update={"totals": totals})

    def with_new_player(self, id: str, name: str, at: int) -> "Register":
        """They get the colour that is least used."""
        used = Counter(one.colour for one in self.active_players.values())
        colour = min(range(COLOURS), key=used.__getitem__)
        return self.with_players({id: Player(name=self._free_name(name, id), colour=colour, changed_at=at)})

    def with_players_from(self, source: "Register", seated: Mapping[str, str]) -> "Register":
        """With those who sat in another group's session. Each is the one of their name here, or else new."""
        register = self
        for id in sorted(seated.keys() - self.players.keys()):
            known = source.person(id) or Player(name=seated[id])
            namesake = None if known.deleted else register.find(known.name)
            carried_over = known.model_dump(include={"name", "colour", "animal", "deleted"})
            player = Player(**carried_over, merged_into=namesake)
            register = register.with_players({id: player})
        return register

    def with_player_changed(self, id: str, at: int, **changes: object) -> "Register":
        """Raises Problem if a new name is another player's."""
        if isinstance(name := changes.get("name"), str):
            changes["name"] = self._free_name(name, id)
        return self.with_players({id: self.players[id].edited(at, **changes)})

    def with_player_back(self, id: str, at: int) -> "Register":
        """With a deleted player active again. They get a number if someone has taken their name."""
        name = numbered(self.players[id].name, self._by_name)
        return self.with_players({id: self.players[id].edited(at, deleted=False, name=name)})

    def with_merge(self, mistyped: str, into: str, at: int) -> "Register":
        """With two players made one. `mistyped` may be someone whom it lacks, from a restored session."""
        kept = self.players[into]
        gone = self.players.get(mistyped, Player(name=kept.name))
        # A restore gives a person the latest change to any of their players, and that must be this one.
        edits = {field: (max(kept.stamp(field), gone.stamp(field))[0] + 1, at) for field in PERSONAL}
        update = {"hidden": kept.hidden and gone.hidden, "edits": kept.edits | edits}
        return self.with_players(
            {mistyped: gone.edited(at, merged_into=into), into: kept.model_copy(update=update)}
        )

    def with_rule_set(self, id: str, name: str, rules: Rules, at: int, deleted: bool = False) -> "Register":
        """With a set added, changed or deleted."""
        # A stored name that could not be typed today must not stop its set from being changed.
        if id not in self.active_rule_sets or name != self.rule_sets[id].name:
            name = check_name(name.strip())
            if any(same_name(one.name, name) for other, one in self.active_rule_sets.items() if other != id):
                raise Problem("There is already a rule set called “{name}”.", name=name)
        old = self.rule_sets.get(id, RuleSet(name=name, rules=rules, changed_at=at))
        rule_set = old.edited(at, name=name, rules=rules, deleted=deleted)
        return self.model_copy(update={"rule_sets": self.rule_sets | {id: rule_set}})

    def with_last(self, at: int, **changes: object) -> "Register":
        """With other defaults for the next session. Only new rules are a change that other phones take."""
        last = self.last.model_copy(update=changes)
        if last.named == self.last.named:
            return self.model_copy(update={"last": last})
        return self.edited(at, last=last)

    def _free_name(self, name: str, id: str) -> str:
        name = check_name(name.strip())
        if self.find(name) not in (None, id):
            raise Problem("There is already a player called “{name}”.", name=name)
        return name
