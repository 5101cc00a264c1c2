"""Changes to who sits at a session's table, and who deals, as the commands that make them."""

import secrets

from companion.app.library.library import Library
from companion.app.players import seat_for
from companion.problems import Problem
from companion.referee.table import dealers_left
from companion.scores import DealerChoice, Seat, Seating, Standings
from companion.scores.register import same_name


def seat_named(library: Library, standings: Standings, name: str) -> Seat | None:
    """The seat that the player of this name already has in the session."""
    names = library.register.names(standings.seats)
    return next((seat for seat in standings.seats if same_name(names[seat.player], name)), None)


def joining(library: Library, standings: Standings, name: str) -> tuple[Seating, str]:
    """The player of this name sits down, in their old seat or after the last. Also gives their id."""
    seat = _arriving(library, standings, name, standings.playing)
    seats = {one.player: one for one in standings.seats} | {seat.player: seat}
    return Seating(seats=tuple(seats.values())), seat.player


def taking_over(library: Library, standings: Standings, player: str, name: str) -> tuple[Seating, str]:
    """The player of this name takes the place of `player`, who leaves with their rounds and points."""
    arriving = _arriving(library, standings, name, tuple(one for one in standings.playing if one != player))
    seats = []
    for seat in standings.seats:
        if seat.player == player:
            seats.append(arriving)
        elif seat.player != arriving.player:
            seats.append(seat)
    leaving = next(seat for seat in standings.seats if seat.player == player)
    return Seating(seats=(*seats, leaving.model_copy(update={"status": "left"}))), arriving.player


def _arriving(library: Library, standings: Standings, name: str, others: tuple[str, ...]) -> Seat:
    seated = seat_named(library, standings, name)
    if seated and seated.status == "playing":
        raise Problem("{name} is already at the table.", name=library.register.names([seated])[seated.player])
    standings.rules.check_players(len(others) + 1)
    return seated.model_copy(update={"status": "playing"}) if seated else seat_for(library, name)


def passing_the_deal(standings: Standings) -> DealerChoice:
    """The deal goes one seat on."""
    playing = standings.playing
    return DealerChoice(dealer=playing[dealers_left(len(playing), playing.index(standings.next_dealer))])


def drawing_lots(standings: Standings) -> DealerChoice:
    """Everyone who is playing has the same chance to deal."""
    return DealerChoice(dealer=secrets.choice(standings.playing), by_lot=True)


def changing_seat(standings: Standings, player: str, **changes: object) -> Seating:
    """One player's status or starting points change."""
    return Seating(
        seats=tuple(
            one.model_copy(update=changes) if one.player == player else one for one in standings.seats
        )
    )


def may_have_changed(standings: Standings) -> bool:
    """Whether to ask who is here: the seats are last time's, or someone walked out of the last round."""
    if not standings.rounds:
        return standings.opening.rematch_of is not None
    result = standings.rounds[-1].result
    return result is not None and any(one in standings.playing for one in result.left)
