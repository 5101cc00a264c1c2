"""What can be done to the remembered players."""

from companion.app.library.history import read_history
from companion.app.library.library import Library
from companion.problems import Problem
from companion.scores import Seat


def seat_for(library: Library, name: str, joined_with: int = 0) -> Seat:
    """A seat for the player of this name, who is remembered from now on."""
    id = library.register.find(name)
    if id is None:
        id = library.stamps.new_id()
        library.set_register(library.register.with_new_player(id, name, library.stamps.now()))
    elif library.register.players[id].hidden:
        hide_player(library, id, hidden=False)
    return Seat(player=id, name=library.register.players[id].name, joined_with=joined_with)


def rename_player(library: Library, player: str, name: str) -> None:
    """Rename a player in every session."""
    _change(library, player, None, name, name=name)


def choose_face(
    library: Library, player: str, *, group: str | None = None, name: str = "", **choice: str | int
) -> None:
    """Give a player an `animal` or a `colour`, in the group that is shown or in another."""
    _change(library, player, group, name, **choice)


def hide_player(library: Library, player: str, *, hidden: bool) -> None:
    """Offer a player for no table. They stay in the season."""
    _change(library, player, hidden=hidden)


def delete_player(library: Library, player: str) -> None:
    """Take a player off the lists and out of the season. Their sessions stay as they are."""
    _change(library, player, deleted=True)


def bring_player_back(library: Library, player: str) -> None:
    """Take a deletion back."""
    library.set_register(library.register.with_player_back(player, library.stamps.now()))


def namesake(library: Library, player: str, name: str) -> str | None:
    """The other player who already has this name, if there is one."""
    other = library.register.find(name)
    return None if other and are_merged(library, player, other) else other


def are_merged(library: Library, one: str, other: str) -> bool:
    return library.register.same_as(one) == library.register.same_as(other)


async def verify_merge(library: Library, one: str, other: str) -> None:
    """Raises Problem if the two cannot be the same person."""
    history, register = await read_history(library), library.register
    pair = {register.same_as(one), register.same_as(other)}
    for outline in history:
        now = outline.standings
        tables = [round.players for round in (*now.rounds, now.in_play) if round]
        for players in tables if now.over else [*tables, now.playing]:
            if pair <= set(map(register.same_as, players)):
                raise Problem("These two have played in the same round, so they are two people.")


async def merge_players(library: Library, mistyped: str, into: str) -> None:
    """Make two players one, who has the name and face of `into`. Merging them again does nothing."""
    if not are_merged(library, mistyped, into):
        await verify_merge(library, mistyped, into)
    # Another phone may have merged either of them while the history was read.
    mistyped, into = library.register.same_as(mistyped), library.register.same_as(into)
    if mistyped != into:
        register = library.register.with_merge(mistyped, into, library.stamps.now())
        library.set_register(register)


def _change(
    library: Library, player: str, group: str | None = None, called: str = "", **changes: object
) -> None:
    """Change a player. One whom the register has lost is first entered in it again, as they are `called`."""
    register, now = library.groups.registers[group or library.groups.current], library.stamps.now()
    id = register.same_as(player)
    if id not in register.players:
        register = register.with_new_player(id, called, now)
    library.set_register(register.with_player_changed(id, now, **changes), group)
