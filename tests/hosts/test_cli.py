import asyncio
import errno
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion import __version__
from companion.app.library.opening import load_library
from companion.app.session.starting import start_session
from companion.cli import main
from companion.hosts.address import qr_code
from companion.hosts.workarounds import flet_server
from companion.referee import Rules
from companion.storage import backup, schema
from companion.storage.disk import LocalDisk
from companion.storage.keys import Keys
from companion.storage.lock import sole_use
from companion.storage.store import Store
from tests.browser.server import PALACE, ROOT, Server
from tests.support.evening import files, in_loop, stored_sessions
from tests.support.sheets import PLACES, SESSIONS
from tests.support.wire import Wire, key_in


@pytest.fixture
def palace(capsys):
    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def refusal(palace):
    """The one line with which a command fails."""

    def run(*arguments):
        status, out, err = palace(*arguments)
        assert (status, out, err.count("\n")) == (2, "", 1), err
        return err

    return run


@pytest.fixture
def data(tmp_path):
    async def fill():
        library = await load_library(Store(tmp_path / "data"), LocalDisk())
        start_session(library, "0123456789ab", ["Åse", "Bo"], Rules())
        await library.close()

    asyncio.run(fill())
    return tmp_path / "data"


def test_version_and_help(palace):
    assert palace("--version") == (0, f"palace {__version__}\n", "")
    status, text, _ = palace("--help")
    assert status == 0
    for word in (
        "--host",
        "--port",
        "--data",
        "--no-browser",
        "--lan",
        "check",
        "export",
        "import",
        "build-web",
    ):
        assert word in text
    assert palace("check", "--help")[1].startswith("usage: palace check")


@pytest.mark.parametrize("port", ["-1", "65536", "http", "²"])
def test_a_bad_port_is_named(palace, port):
    status, _, err = palace(f"--port={port}")
    assert status == 2
    assert "0 to 65535" in err


def test_a_port_in_use(refusal, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--port", port, "--data", tmp_path)


@pytest.mark.parametrize("inside", ["", "below"])
def test_a_folder_that_cannot_be_written(refusal, tmp_path, inside):
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in refusal("--data", tmp_path / "file" / inside)


def test_a_folder_in_use_is_refused_by_every_command(palace, refusal, data, tmp_path):
    backup = tmp_path / "backup.json"
    palace("export", backup, "--data", data)
    with sole_use(data):
        for command in ([], ["export", backup], ["import", backup]):
            assert "Another palace is using" in refusal(*command, "--data", data)


def test_a_backup_moves_sessions_but_no_keys(palace, data, tmp_path):
    keys = Keys(data)
    keys.invite("0123456789ab")
    backup, other = tmp_path / "backup.json", tmp_path / "other"
    assert palace("--data", data, "export", backup)[0] == 0
    for key in (keys.owner, *keys.invitations.values()):
        assert key.encode() not in backup.read_bytes()
    assert "1 new session" in palace("import", backup, "--data", other)[1]
    assert "1 session is here already" in palace("import", backup, "--data", other)[1]
    assert stored_sessions(Store(other)) == stored_sessions(Store(data))


def test_export_as_a_spreadsheet(palace, data, tmp_path):
    assert palace("export", "--csv", tmp_path / "scores.csv", "--data", data)[0] == 0
    assert (tmp_path / "scores.csv").read_text(encoding="utf-8-sig").startswith('"Session",')


def test_a_sheet_is_imported_into_a_group_and_a_question_names_its_flag(palace, refusal, data, tmp_path):
    (sheet := tmp_path / "places.tsv").write_text(PLACES)
    before, club = files(data), ("--group", "Club", "--data", data)
    assert "--cells losses or --cells wins or --cells places" in refusal("import", sheet, *club)
    assert files(data).items() - before.items() <= {("lock", files(data).get("lock"))}
    sheet_into_club = ("import", sheet, "--cells", "places", *club)
    said = palace(*sheet_into_club, "--dry-run")[1]
    assert "Club (new group): 2 new sessions" in said and "  Ann: Rounds 0 → 3, Lost 0 → 1, Won 0 → 1" in said
    assert said == f"Nothing is stored, as this is a dry run.\n{palace(*sheet_into_club)[1]}"
    assert "Nothing new" in palace(*sheet_into_club)[1]
    assert "--group: My group, Club" in refusal("import", sheet, "--data", data)
    assert palace("export", tmp_path / "club.json", *club)[0] == 0
    assert "2 new sessions" in palace("import", tmp_path / "club.json", "--data", tmp_path / "other")[1]
    assert "Club: 2 sessions removed" in palace("import", "--undo", "--data", data)[1]
    assert len(stored_sessions(Store(data))) == 1
    assert "no import to undo" in refusal("import", "--undo", "--data", data)


def test_a_file_of_an_unknown_group_asks_where_it_goes_unless_the_only_one_is_unnamed(
    palace, refusal, data, tmp_path
):
    (sheet := tmp_path / "sheet.csv").write_text(SESSIONS, "utf-8")
    laptop, file = ("--data", tmp_path / "laptop"), tmp_path / "phone.json"
    palace("import", sheet, "--cells", "losses", "--group", "Club", *laptop)
    palace("export", file, "--data", data)
    assert "with --group: Club, or a new name" in refusal("import", file, *laptop)
    assert "Cabin (new group): 1 new session" in palace("import", file, "--group", "Cabin", *laptop)[1]
    assert "none is “Club”" in refusal("import", file, "--group", "Club", *laptop)
    palace("export", tmp_path / "laptop.json", *laptop)
    assert "Club (new group): 3 new sessions" in palace("import", tmp_path / "laptop.json", "--data", data)[1]


def test_rows_columns_and_names_are_corrected_by_flags_and_all_that_is_left_out_is_said(
    palace, refusal, tmp_path
):
    (sheet := tmp_path / "sheet.csv").write_text(SESSIONS, "utf-8")
    command = ("import", sheet, "--cells", "losses", "--dates", "dmy", "--data", tmp_path / "data")
    assert "no row 77" in refusal(*command, "--row", "77=skip")
    assert "--column takes one of" in refusal(*command, "--column", "Bo=beers")
    said = palace(*command, "--row", "4=skip", "--column", "bo=skip")[1].splitlines()
    assert said[1:] == [
        "  Ann: Rounds 0 → 13, Lost 0 → 6, Won 0 → 7, Sessions lost 0 → 1",
        "  Åse: Rounds 0 → 13, Lost 0 → 7, Won 0 → 6, Sessions lost 0 → 1",
        "Not counted: row 1 (above the headings); row 4 (left out); row 8 (a sum).",
        "Columns left out: Bo, Sum.",
    ]
    sheet.write_text("Date,Annie,Åse\n2022-01-02,4,3", "utf-8")
    status, _, asked = palace(*command, "--name", "Annie=Ann")
    assert status == 2 and "--overlap replace" in asked and "2 January 2022: Ann 5 → 4" in asked
    assert "Nothing new" in palace(*command, "--same-day", "keep")[1]
    assert "Ann: Rounds 13 → 12" in palace(*command, "--name", "Annie=Ann", "--overlap", "replace")[1]


def test_export_overwrites_no_data_and_invents_none(refusal, data, tmp_path):
    before = (data / "register.json").read_bytes()
    assert "outside the data folder" in refusal("export", data / "register.json", "--data", data)
    assert (data / "register.json").read_bytes() == before
    assert "no data folder" in refusal("export", tmp_path / "out", "--data", tmp_path / "mistyped")
    assert "no folder" in refusal("export", tmp_path / "missing" / "out", "--data", data)
    assert "not an ordinary file" in refusal("export", tmp_path, "--data", data)


def test_a_bad_backup_is_named_and_changes_nothing(refusal, tmp_path):
    (tmp_path / "notes.txt").write_text("Ann owes Bo a beer")
    for name, cause in [("notes.txt", "No scores were found"), ("missing", "No such file")]:
        line = refusal("import", tmp_path / name, "--data", tmp_path / "data")
        assert name in line
        assert cause in line
    assert not (tmp_path / "data").exists()


def test_check_loads_neither_flet_nor_the_server(tmp_path):
    (tmp_path / "round").write_text("players: Ann, Bo\nAnn: 5\n")
    command = [sys.executable, "-X", "importtime", "-m", "companion", "check", tmp_path / "round"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "companion.check" in loaded
    assert not loaded & {"flet", "uvicorn", "tinydb"}


def test_a_terminal_without_unicode_still_gets_its_rulings():
    record, plain = "players: Åse, 小明\nÅse: 5\n".encode(), os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*PALACE, "check", "-"], cwd=ROOT, input=record, capture_output=True, env=plain)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"?se" in done.stdout


def test_a_reader_that_leaves_early_causes_no_complaint(tmp_path):
    (tmp_path / "rounds").write_text("players: Ann, Bo\nAnn: 5\n" * 2000)
    command = [*PALACE, "check", "--json", tmp_path / "rounds"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_qr_code_suits_the_terminal():
    assert "▀" in qr_code("http://127.0.0.1/", "utf-8")
    assert qr_code("http://127.0.0.1/", "cp1252").isascii()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process")
def test_serving_prints_the_key_once_and_stops_quietly(tmp_path):
    with Server(tmp_path, "--lan") as server:
        assert Keys(tmp_path).owner in key_in(server.url)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
    assert server.output.count(Keys(tmp_path).owner) == 1
    assert "▀" in server.output


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_stopping_with_unsaved_changes_rescues_them_and_fails(palace, data, tmp_path, monkeypatch, stop):
    monkeypatch.setenv("HOME", str(tmp_path))

    @in_loop
    async def deal(server):
        async with Wire(server.url, key_in(server.url), route="/session/0123456789ab") as phone:
            await phone.tap("next")

    with Server(data) as server:
        data.rename(tmp_path / "moved")
        data.touch()
        deal(server)
        server.process.send_signal(getattr(signal, stop))
        assert server.process.wait(20) != 0
    (file,) = tmp_path.glob("palace-rescue-*.json")
    assert f"rescued in {file}" in server.output
    assert "1 session changed" in palace("import", file, "--data", tmp_path / "moved")[1]


def test_export_takes_a_folder_that_cannot_be_written_with_its_unfinished_restore(
    palace, data, tmp_path, monkeypatch
):
    shutil.copy(ROOT / "tests/formats/v1/backup.json", data / "import.pending")
    (data / "open/0123456789ab.json").write_text("damaged")
    (data / "done").rmdir()
    stored = files(data)

    def read_only(real):
        def call(path, *rest, **named):
            if Path(path).is_relative_to(data):
                raise OSError(errno.EROFS, "Read-only file system")
            return real(path, *rest, **named)

        return call

    for name in ("open", "mkdir", "rename", "replace", "unlink"):
        monkeypatch.setattr(os, name, read_only(getattr(os, name)))
    assert palace("export", tmp_path / "backup.json", "--data", data)[0] == 0
    sessions = backup.read_backup((tmp_path / "backup.json").read_bytes()).sessions
    assert sorted(one.id for one in sessions) == ["0123456789ab", "ended", "going", "stopped"]
    assert files(data) == stored


def test_import_takes_whatever_export_wrote_and_no_other_large_file(
    palace, refusal, data, tmp_path, monkeypatch
):
    monkeypatch.setattr(backup, "MAX_BACKUP_BYTES", 100)
    file = tmp_path / "backup.json"
    assert "Restore it with “palace import”" in palace("export", file, "--data", data)[1]
    assert "1 new session" in palace("import", file, "--data", tmp_path / "other")[1]
    file.write_bytes(bytes(1000))
    assert "larger than" in refusal("import", file, "--data", data)


def test_running_out_of_memory_is_said_in_a_line(refusal, data, monkeypatch):
    def exhausted(document):
        raise MemoryError

    monkeypatch.setattr(schema, "read_session", exhausted)
    assert "not enough memory" in refusal("import", ROOT / "tests/formats/v1/backup.json", "--data", data)


def test_the_server_avoids_the_loop_that_stops_listening_on_windows(monkeypatch):
    monkeypatch.setattr(asyncio, "new_event_loop", lambda: pytest.fail("the system's default loop"))
    monkeypatch.setattr(flet_server, "sys", SimpleNamespace(platform="win32"))
    with closing(flet_server.new_event_loop()) as loop:
        assert isinstance(loop, asyncio.SelectorEventLoop)


@in_loop
async def test_flet_expires_its_sessions_while_the_server_runs(monkeypatch):
    # A manager starts only once, and another test may have served the app.
    monkeypatch.setattr(flet_server, "app_manager", type(flet_server.app_manager)())
    before = asyncio.all_tasks()
    async with flet_server.flet_sessions():
        started = asyncio.all_tasks() - before
        assert any("evict_expired_sessions" in repr(task) for task in started)
    assert all(task.cancelling() for task in started)
