"""Back up and Restore, on the real screen: nothing is stored until it has been shown."""

import asyncio
import json
import re
import shutil

from companion.app.host import Host
from companion.app.session.starting import start_session
from companion.hosts.transfers import Uploads
from companion.referee import Rules
from companion.storage import backup
from companion.storage.migration import FORMAT
from tests.app.test_sheets import TWO_SHEETS, workbook
from tests.screens.test_groups import do, figures_of
from tests.support.evening import NAMES, lose, open_library
from tests.support.headless import Headless, screens, words
from tests.support.paths import SAMPLES
from tests.support.sheets import losses

BACKUP = (SAMPLES / "v1/backup.json").read_bytes()


class Upload:
    """A browser's PUT, as the server's handler sees it."""

    def __init__(self, phone, data=BACKUP):
        self.data = data
        (file,) = next(facts for name, facts in reversed(phone.calls) if name == "upload")["files"]
        self.scope = {"path": file.upload_url}

    async def stream(self):
        yield self.data


async def in_settings(folder):
    uploads = Uploads(10**6)
    host = Host(expect_upload=uploads.expect)
    return await Headless().open(await open_library(folder, "z"), "/settings", host=host), uploads


async def choose(phone):
    """Tap Restore. Returns the picker that opens."""
    await phone.tap("restore")
    return phone.device.services.picker


async def pick(phone, picker):
    await phone.event(picker, "result", {"files": [{"id": 0, "name": "backup.json", "size": len(BACKUP)}]})


async def shows(phone, id, text):
    async with asyncio.timeout(20):
        while id not in phone.named() or text not in phone.text(id):
            await phone.settle()
    return True


@screens
async def test_the_picker_waits_however_long_the_window_is_out_of_focus(tmp_path):
    phone, _ = await in_settings(tmp_path)
    assert phone.named()["restore"].content.action.cancel_upload_on_window_blur is False


async def arrive(phone, uploads, data=BACKUP):
    await pick(phone, await choose(phone))
    await uploads.receive(Upload(phone, data))
    await phone.finish()


@screens
async def test_a_file_that_does_not_arrive_says_so_and_one_that_comes_late_changes_nothing(tmp_path):
    phone, uploads = await in_settings(tmp_path)
    await pick(phone, picker := await choose(phone))
    assert phone.text("busy") == "Loading…"
    await phone.event(picker, "upload", {"file_name": "backup.json", "error": "Failed to fetch"})
    assert await shows(phone, "message", "did not arrive") and "busy" not in phone.named()

    picker = await choose(phone)
    await phone.reconnect()
    await pick(phone, picker)
    assert await shows(phone, "message", "Pick the file again")

    await pick(phone, await choose(phone))
    upload = Upload(phone)
    await phone.tap("back")
    await uploads.receive(upload)
    await phone.finish()
    assert "new-game" in phone.named() and not phone.device.library.games


@screens
async def test_a_backup_asks_where_it_goes_is_shown_first_ends_on_the_season_and_is_undone(tmp_path):
    phone, uploads = await in_settings(tmp_path)
    library = phone.device.library
    lose(start_session(library, "own", ["Åse", "Zed"], Rules()), 0)
    await arrive(phone, uploads)
    assert "Where does it go?" in phone.text("why") and "confirm" not in phone.named()
    assert phone.text("details") == "Its players: Åse, Jon, Kaia, Moa"
    await do(phone, "answer-1")
    assert "My group 3 new sessions" in phone.text("changes")
    assert "keeps what has been played since" in phone.text("scope")
    assert figures_of(phone, 3) == "Åse Rounds 1 → 4 · Lost 1 → 2 · Won 0 → 2"
    await do(phone, "topic-group", "answer-2")
    assert "My group 2 (new group)" in phone.text("changes") and len(library.groups.registers) == 1
    await phone.tap("confirm")
    await phone.until("season-1")
    assert "Kaia" in phone.text("season") and "Zed" not in phone.text("season")
    await do(phone, "back", "import", "undo-import")
    assert re.search(r"If you undo it: 3 sessions removed \(.*\d{4}\)", phone.text("changes"))
    assert "only what the last imported file" in phone.text("scope")
    await do(phone, "confirm")
    await phone.until("season-1")
    assert (await losses(library), len(library.groups.registers)) == ({"Åse": 1, "Zed": 0}, 1)


@screens
async def test_what_has_changed_since_the_preview_is_shown_again_before_anything_is_stored(tmp_path):
    phone, uploads = await in_settings(tmp_path)
    await arrive(phone, uploads)
    start_session(phone.device.library, "own", ["Åse", "Zed"], Rules())
    await do(phone, "confirm")
    assert "changed meanwhile" in phone.text("message") and "Where does it go?" in phone.text("why")
    assert list(phone.device.library.games) == ["own"]


@screens
async def test_a_bad_file_names_its_cause_and_a_workbooks_other_sheets_lie_behind_back(tmp_path):
    phone, uploads = await in_settings(tmp_path)
    await arrive(phone, uploads, BACKUP[:-30])
    assert "cut off" in phone.text("why")
    await phone.tap("back")
    await arrive(phone, uploads, TWO_SHEETS)
    await do(phone, "answer-1", "confirm", "worksheet-1", "answer-2", "confirm")
    assert "season" in phone.named() and "worksheet-1" not in phone.named(), "none is left to offer"
    assert await losses(phone.device.library) == {"Ann": 1, "Bo": 2, "Cy": 1, "Di": 0}


@screens
async def test_what_is_said_of_a_column_holds_for_the_next_worksheet(tmp_path):
    phone, uploads = await in_settings(tmp_path)
    first, second = (
        [["Date", "Ann", "Bo", "Beers"], ["2020-01-13", 1, 2, 9]],
        [["Date", "Beers", "Ann", "Bo"], ["2021-01-13", 7, 3, 0]],
    )
    await arrive(phone, uploads, workbook(A=first, B=second))
    await do(phone, "answer-1", "answer-1", "column-D", "role-skip", "confirm", "worksheet-1", "confirm")
    assert await losses(phone.device.library) == {"Ann": 4, "Bo": 2}


@screens
async def test_a_backup_says_what_it_lacks_and_if_it_is_too_large_for_the_app(tmp_path, monkeypatch):
    (tmp_path / "done").mkdir()
    (tmp_path / "done/later.json").write_text(json.dumps({"palace": {"1": {"format": FORMAT + 1}}}))
    monkeypatch.setattr(backup, "MAX_BACKUP_BYTES", 10)
    phone, _ = await in_settings(tmp_path)
    phone.session.apply_page_patch({"web": True})
    await phone.tap("backup")
    assert await shows(phone, "message", "left out: 1. The backup is larger")
    (saved,) = (facts for name, facts in phone.calls if name == "save_file")
    assert json.loads(saved["src_bytes"])["kind"] == "palace-backup"


@screens
async def test_history_is_shown_after_the_folder_is_removed(tmp_path):
    library = await open_library(tmp_path / "data")
    start_session(library, "one", NAMES, Rules())
    await library.writer.flush()
    shutil.rmtree(tmp_path / "data")
    phone = await Headless().open(library, "/history")
    assert await shows(phone, "session-1", "Ida")
    assert "Loading…" not in words(phone.controls()[0])
