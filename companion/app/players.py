"""What can be done to the remembered players."""

from companion.app.library import Library
from companion.problems import Problem
from companion.scores import Seat


def seat_for(library: Library, name: str, joined_with: int = 0) -> Seat:
    """A seat for the player of this name, who is remembered from now on."""
    id = library.register.find(name)
    if id is None:
        id = library.stamps.new_id()
        library.set_register(library.register.with_new_player(id, name, library.stamps.now()))
    return Seat(player=id, name=library.register.players[id].name, joined_with=joined_with)


def rename_player(library: Library, player: str, name: str) -> None:
    """In every session. A player whom the register has lost is entered in it again."""
    id = library.register.same_as(player)
    if id in library.register.players:
        _change(library, id, name=name)
    else:
        library.set_register(library.register.with_new_player(id, name, library.stamps.now()))


def recolour_player(library: Library, player: str, colour: int) -> None:
    _change(library, player, colour=colour)


def delete_player(library: Library, player: str) -> None:
    _change(library, player, deleted=True)


async def merge_players(library: Library, mistyped: str, into: str) -> None:
    for outline in await library.history():
        now = outline.standings
        for players in (*(round.players for round in now.rounds), () if now.over else now.playing):
            if {mistyped, into} <= {library.register.same_as(player) for player in players}:
                raise Problem("These two have played in the same round, so they are two people.")
    if library.register.same_as(into) != mistyped:
        _change(library, mistyped, merged_into=into)


def _change(library: Library, player: str, **changes: str | int | bool) -> None:
    library.set_register(library.register.with_player_changed(player, library.stamps.now(), **changes))
