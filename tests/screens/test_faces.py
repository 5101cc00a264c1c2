"""Choosing a face and a hat, and where they show."""

import flet as ft

from companion.app.players import choose_face
from companion.app.session.starting import rematch, start_session
from companion.referee import Rules
from companion.scores import Ending
from companion.scores.faces import Face
from companion.wording.translator import ENGLISH
from tests.support.evening import HOST, deal, lose, make_backup, open_library
from tests.support.flet_stand_in import walk
from tests.support.headless import Headless, screens
from tests.support.seated import NAMES, hats
from tests.support.sheets import restore


def faces(game, library):
    return list(game.words(ENGLISH, library.register).faces.values())


def drawn_in(phone, id):
    return [one.value for one in walk(phone.named()[id]) if isinstance(one, ft.Text)]


@screens
async def test_a_newcomers_face_outlives_a_new_name_and_a_reload_and_is_stored_at_the_start(tmp_path):
    library = await open_library(tmp_path)
    phone = await Headless().open(library)
    await phone.tap("new-game", "face-1")
    assert not {"animal-2", "animal-3", "colour-2", "colour-3"} & phone.buttons().keys()
    await phone.tap("animal-13", "colour-5", "back")
    await phone.fill("name", "Ann")
    await phone.tap("add-player")
    phone = await phone.reloaded()
    assert drawn_in(phone, "face-1") == ["🦉"] and not library.register.players
    shown = [drawn_in(phone, f"face-{number}")[0] for number in (1, 2, 3)]
    await phone.tap("next", "next")
    given = faces(library.open_games()[0], library)
    assert given[0] == Face("🦉", 4) and [one.animal for one in given] == shown


@screens
async def test_a_face_that_is_changed_in_a_session_reaches_another_phone_with_its_own_changes(tmp_path):
    library, other = await open_library(tmp_path / "here"), await open_library(tmp_path / "there", "z")
    start_session(library, "game", NAMES, Rules())
    await restore(other, await make_backup(library))
    bo = other.register.find("Bo")
    choose_face(other, bo, colour=9)
    phone = await Headless().open(library, "/session/game")
    await phone.tap("menu", "lineup", "face-2", "animal-13")
    await restore(other, await make_backup(library))
    assert other.register.face(bo) == Face("🦉", 9)


@screens
async def test_the_last_loser_wears_the_tables_hat_into_the_rematch(tmp_path):
    library = await open_library(tmp_path)
    game = start_session(library, "game", NAMES, Rules())
    lose(game, 1)
    deal(game)
    lose(game, 2)
    assert [one.hat for one in faces(game, library)] == ["", "", "dunce"]
    earlier = game.words(ENGLISH, library.register).of(game.standings.rounds[1])
    assert [one.face.hat for one in earlier.sitters] == ["", "dunce", ""]

    phone = await Headless().open(library, "/session/game")
    await phone.tap("menu", "progress", "choose-title", "hat-2", "confirm")
    assert hats(phone) == {3: "💩"}
    game.submit(HOST, Ending())
    assert [one.hat for one in faces(rematch(library, game), library)] == ["", "", "💩"]
