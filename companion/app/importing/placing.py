"""Where a file's groups go, and which of its imported sessions this phone has imported too."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from hashlib import sha256
from itertools import product

from companion.app.groups import group_names
from companion.app.importing.questions import Answers, ImportQuestion
from companion.scores.groups import Groups
from companion.scores.register import Listing, Register
from companion.storage.backup import Backup
from companion.storage.schema import SessionOutline
from companion.wording.importing import some_of

NEW_GROUP = "new"
_ROW = 16
"""An imported session's origin begins with so many characters for its row. No other origin is as long."""


def digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:_ROW]


def origin_of_row(row: str, group: str) -> str:
    """The origin of a row's session. It ends on a mark of the group, as one sheet can go into two."""
    return row[:_ROW] + digest(group)[:8]


def rows_known(groups: Groups, group: str, origins: Collection[str]) -> dict[str, str]:
    """The origin of each row that a group has had, also if its session was deleted or moved away."""
    register = groups.registers[group]
    moved = (origin for origin, listing in register.sessions.items() if listing.moves)
    own = (origin for origin in origins if groups.group_of(origin) == group)
    return {one[:_ROW]: one for one in (*moved, *register.deleted_sessions, *own) if len(one) >= _ROW}


def known_places(here: Groups, file: Groups) -> dict[str, str]:
    """The group here for each of the file's that has its id, or was once said to be the same."""
    places = {id: id for id in file.registers if id in here.registers}
    for (id, theirs), (own, ours) in product(file.registers.items(), here.registers.items()):
        if {id, *theirs.known_as} & {own, *ours.known_as} and own not in places.values():
            places.setdefault(id, own)
    return places


def usual_places(here: Groups, file: Groups) -> dict[str, str]:
    """Where the file's groups go when nobody is asked. Only an unnamed group here takes one in."""
    said, own = {f"group={id}": NEW_GROUP for id in file.registers}, here.registers[here.first]
    for id, theirs in file.registers.items() if here.is_one_unnamed else ():
        # Before format 4, a group's id was that of one of its players.
        if file.is_one_unnamed or own.is_blank or id in own.players or here.first in theirs.players:
            return said | {f"group={id}": here.first}
    return said


def placed(
    file: Backup, here: Groups, stored: Mapping[str, SessionOutline], answers: Answers
) -> tuple[Groups, Backup]:
    """The groups here with room for the file's, and the file by this phone's ids. May raise a question."""
    groups, registers = file.groups, dict[str, Register]()
    # Sessions whose register has been lost are in no group.
    origins = set() if here.is_blank else {one.origin for one in stored.values()}
    if is_new_phone := here.is_blank and not stored:
        here = Groups({groups.first: here.registers[here.first]}, groups.first)
    places = known_places(here, groups)
    # The file's first group has the sessions that none lists, and need not be the first here.
    unlisted = {one.origin for one in file.sessions}.difference(
        *(one.sessions for one in groups.registers.values())
    )
    for id, theirs in groups.registers.items():
        if id not in places:
            places[id] = id if is_new_phone else _ask(here, id, theirs, places.values(), answers)
        place = places[id]
        listed = dict.fromkeys(sorted(unlisted) if id == groups.first else (), Listing(0, here=True))
        theirs = theirs.model_copy(update={"sessions": theirs.sessions | listed})
        if place != id:
            # Two groups that were named apart keep their names.
            own = here.registers[place] if here.registers[place].name else theirs
            name = {"name": own.name, "edits": theirs.edits | {"name": own.stamp("name")}}
            theirs = theirs.model_copy(update=name | {"known_as": tuple({id, *theirs.known_as} - {place})})
        registers[place] = theirs
    added = {id: Register() for id in registers if id not in here.registers}
    here = replace(here, registers={**here.registers, **added})
    renamed = _own_origins(registers, here, origins)
    for id, theirs in registers.items():
        listed = {renamed.get(origin, origin): one for origin, one in theirs.sessions.items()}
        # Only a move takes a session from the group that it is in here.
        listed = {
            key: one for key, one in listed.items() if one.moves or (id != here.first and key not in origins)
        }
        deleted = {renamed.get(origin, origin): one for origin, one in theirs.deleted_sessions.items()}
        registers[id] = theirs.model_copy(update={"sessions": listed, "deleted_sessions": deleted})
    sessions = [
        replace(one, id=new, origin=new) if (new := renamed.get(one.origin)) else one for one in file.sessions
    ]
    return here, Backup(Groups(registers, places[groups.current]), sessions)


def _own_origins(file: Mapping[str, Register], here: Groups, origins: Collection[str]) -> dict[str, str]:
    """This phone's origin for each of the file's imported sessions, where the two differ."""
    renamed = {}
    for id, theirs in file.items():
        known = rows_known(here, id, origins)
        known = {row: own for row, own in known.items() if own not in theirs.sessions}
        for origin in (one for one in (*theirs.sessions, *theirs.deleted_sessions) if len(one) >= _ROW):
            moves = max(here.last_listed(origin)[0], theirs.sessions.get(origin, Listing(0, True))).moves
            if origin not in origins and origin[:_ROW] in known:
                renamed[origin] = known[origin[:_ROW]]
            elif origin in origins and not moves and here.group_of(origin) != id:
                # Format 3 gave a row the same origin in whichever group it was imported.
                renamed[origin] = known.get(origin[:_ROW], origin_of_row(origin, id))
    return renamed


def _ask(here: Groups, id: str, theirs: Register, taken: Collection[str], answers: Answers) -> str:
    """Ask where one of the file's groups goes. It cannot go into one that is `taken` by another."""
    t, players = answers.t, some_of([one.name for one in theirs.active_players.values()])
    options = {
        own: t("Into {name}", name=name) for own, name in group_names(t, here).items() if own not in taken
    }
    options[NEW_GROUP] = t("Into a new group")
    text = t(
        "The file’s group, “{name}”, is not known here. Where does it go?", name=theirs.name or t("My group")
    )
    details = [t("Its players: {names}", names=players or "–")]
    said = answers.to(ImportQuestion(f"group={id}", text, options, details))
    return id if said == NEW_GROUP else said
