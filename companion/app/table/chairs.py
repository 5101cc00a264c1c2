"""Where people sit round a phone that lies flat.

There are 48 places, counted clockwise from the bottom of the screen. Players keep their order of play.
"""

from collections.abc import Mapping, Sequence

PLACES = 48
APART = 4
"""Neighbours are at least so many places apart."""


def side_of(chair: int) -> int:
    """The nearest side of the phone: 0 for the bottom, and on clockwise."""
    return (chair + PLACES // 8) * 4 // PLACES % 4


def evenly(players: int) -> tuple[int, ...]:
    return tuple(round(seat * PLACES / players) % PLACES for seat in range(players))


def chairs_of(players: Sequence[str], known: Mapping[str, int]) -> tuple[int, ...]:
    """The places that are `known`, if they are everybody's and still go round in this order."""
    chairs = tuple(known.get(player, -1) for player in players)
    steps = [(after - one) % PLACES for one, after in zip(chairs, (*chairs[1:], chairs[0]), strict=True)]
    sound = all(0 <= chair < PLACES for chair in chairs) and min(steps) >= APART and sum(steps) == PLACES
    return chairs if sound else evenly(len(players))


def turned(chairs: tuple[int, ...], places: int) -> tuple[int, ...]:
    return tuple((chair + places) % PLACES for chair in chairs)


def rotated(chairs: tuple[int, ...]) -> tuple[int, ...]:
    """Everyone moves clockwise, until someone has come to the next side."""
    onwards = (turned(chairs, places) for places in range(APART, PLACES, APART))
    return next(one for one in onwards if list(map(side_of, one)) != list(map(side_of, chairs)))


def dragged(chairs: tuple[int, ...], seat: int, to: int) -> tuple[int, ...]:
    """The seat goes there the shorter way round, and pushes along those that it meets."""
    moved, distance = list(chairs), (to - chairs[seat]) % PLACES
    step = 1 if distance <= PLACES // 2 else -1
    while moved[seat] != to:
        pushing = seat
        moved[pushing] = (moved[pushing] + step) % PLACES
        while (moved[ahead := (pushing + step) % len(moved)] - moved[pushing]) * step % PLACES < APART:
            pushing, moved[ahead] = ahead, (moved[ahead] + step) % PLACES
    return tuple(moved)
