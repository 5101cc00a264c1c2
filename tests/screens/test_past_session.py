"""The form for a session that was played without the app."""

from companion.app.session.starting import start_session
from companion.referee import Rules
from companion.scores import About, Description
from tests.support.evening import HOST, NAMES, open_library
from tests.support.headless import Headless, screens


def entered(library):
    (now,) = [one.standings for one in library.games.values() if one.standings.without_app]
    names = library.register.names(now.seats)
    return now.scoring.way, [*now.points.values()], names[now.decider], names.get(now.owes_the_forfeit)


async def form_after_a_session(folder, way):
    library = await open_library(folder)
    game = start_session(library, "game", NAMES, Rules(scoring=way))
    game.submit(HOST, Description(about=About(forfeit="makes the tea")))
    phone = await Headless().open(library, "/history")
    await phone.tap("add-past-session")
    await phone.until("more-1")
    return library, phone


@screens
async def test_it_starts_with_the_way_that_the_group_last_scored(tmp_path):
    library, phone = await form_after_a_session(tmp_path, "wins")
    await phone.tap("more-1", "more-1", "more-3", "confirm")
    assert entered(library) == ("wins", [2, 0, 1], "Ida", "Jon")


@screens
async def test_another_way_can_be_picked_and_a_correction_keeps_it(tmp_path):
    library, phone = await form_after_a_session(tmp_path, "wins")
    await phone.tap("by-places", "more-1", "more-1", "more-3", "confirm")
    assert entered(library) == ("places", [2, 0, 1], "Ida", "Ida")
    await phone.tap("correct", "more-3", "more-3", "confirm")
    assert entered(library) == ("places", [2, 0, 3], "Kai", "Kai")
