"""An import or its undo that is stopped at any of its writes happens whole or not at all."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from signal import SIGINT, raise_signal

import pytest

from companion.app.session.commands import Undo
from companion.app.session.starting import start_session
from companion.cli import main
from companion.problems import Problem
from companion.referee import Rules
from companion.storage.journal import Journal
from tests.storage.test_backup import both
from tests.support.evening import HOST, in_loop, lose, make_backup, open_library
from tests.support.sheets import ROUNDS, SESSIONS, import_sheet, losses, restore, undo_import

NEWER = SESSIONS.replace(";5;;3", ";4;;3").replace("Bo", "Bob") + "2019;140;120;90"


class Killed(BaseException):
    pass


def fail_at(patch, moment, error):
    """Stop every change to the disk, from the one with this number on."""
    calls = count()

    def failing(real):
        def call(*arguments, **named):
            if next(calls) >= moment:
                raise error
            return real(*arguments, **named)

        return call

    for name in ("replace", "unlink"):
        patch.setattr(os, name, failing(getattr(os, name)))


async def state_of(folder):
    """All that a start finds, and what is left if the last import is then undone."""
    library = await open_library(folder, "d")
    found = await make_backup(library), sorted(game.session.id for game in library.open_games())
    assert await library.close() and not library.store.notices and not (folder / "import.pending").exists()
    copy = await open_library(shutil.copytree(folder, folder.with_suffix(".undone")), "e")
    assert await make_backup(copy) == found[0]
    with suppress(Problem):
        await undo_import(copy)
    return found, await make_backup(copy)


@pytest.mark.parametrize(
    "error", [Killed(), OSError(errno.EIO, "Input/output error")], ids=["killed", "failed"]
)
@pytest.mark.parametrize("is_undo", [False, True], ids=["import", "undo"])
@pytest.mark.parametrize("kind", ["backup", "sheet"])
@in_loop
async def test_at_any_moment_it_is_all_or_nothing_and_undo_takes_back_what_came_last(
    tmp_path, monkeypatch, kind, is_undo, error
):
    laptop, phone = await both(tmp_path)
    lose(phone.games["going"], 1, 1)
    (await phone.find("ended")).submit(HOST, Undo())
    start_session(phone, "new", ["Liv", "Moa"], Rules())
    data = await make_backup(phone)
    await import_sheet(laptop, SESSIONS)

    def importing(library):
        if kind == "backup":
            return restore(library, data, removals="accept")
        return import_sheet(library, NEWER, {"row=9": "count"}, overlap="replace")

    if is_undo:
        await importing(laptop)
    assert await laptop.close()
    outcomes = []
    for moment in range(200):
        folder = shutil.copytree(tmp_path / "laptop", tmp_path / str(moment))
        library, is_done = await open_library(folder, "c"), False
        with monkeypatch.context() as patch, suppress(Killed):
            fail_at(patch, moment, error)
            with suppress(Killed, Problem):
                await (undo_import(library) if is_undo else importing(library))
                is_done = True
            await library.close()
        outcomes.append(await state_of(folder))
        if is_done:
            break
    nothing, everything = await state_of(tmp_path / "laptop"), outcomes[-1]
    order = [[nothing, everything].index(one) for one in outcomes]
    assert order == sorted(order) and (order[0], order[-1]) == (0, 1) and len(order) > 10
    assert everything[1] == (everything if is_undo else nothing)[0][0]


@pytest.mark.parametrize("kind", ["backup", "sheet"])
@in_loop
async def test_a_new_phones_first_import_is_all_or_nothing_too(tmp_path, monkeypatch, kind):
    await import_sheet(other := await open_library(tmp_path / "other", "b"), NEWER, {"row=9": "count"})
    data, whole, outcomes = await make_backup(other), await losses(other), []
    for moment in range(40):
        library = await open_library(tmp_path / str(moment), "c")
        with monkeypatch.context() as patch, suppress(Killed):
            fail_at(patch, moment, Killed())
            with suppress(Killed):
                await (
                    restore(library, data)
                    if kind == "backup"
                    else import_sheet(library, NEWER, {"row=9": "count"})
                )
            await library.close()
        again = await open_library(tmp_path / str(moment), "d")
        outcomes.append([({}, 0), (whole, 3)].index((await losses(again), len(again.register.players))))
        assert len(again.groups.registers) == 1 and await again.close()
    assert outcomes == sorted(outcomes) and (outcomes[0], outcomes[-1]) == (0, 1)


@pytest.mark.parametrize(
    ("stopped_in", "said", "undone"),
    [("promise", "It is stored whole", "2 sessions"), ("has_pending", "Nothing was changed", "3 sessions")],
)
def test_ctrl_c_says_whether_the_import_is_stored_and_undo_takes_back_that_one(
    tmp_path, monkeypatch, capsys, stopped_in, said, undone
):
    def run(*words):
        return main(["import", *map(str, words), "--data", str(tmp_path / "data")])

    for name, sheet in (("a.csv", SESSIONS), ("b.csv", ROUNDS)):
        (tmp_path / name).write_text(sheet, "utf-8")
    assert run(tmp_path / "a.csv", "--cells", "losses") == 0
    real, presses = getattr(Journal, stopped_in), [SIGINT]

    def interrupted(*arguments):
        if presses:
            raise_signal(presses.pop())
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Journal, stopped_in, interrupted)
        assert run(tmp_path / "b.csv") == 130
    assert said in capsys.readouterr().err
    assert run("--undo") == 0
    assert f"{undone} removed" in capsys.readouterr().out
