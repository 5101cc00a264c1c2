"""Back up and Restore, on the real screen: each attempt shows its own outcome."""

import asyncio
import json
import shutil

from companion.app.host import Host
from companion.app.sessions import start_session
from companion.hosts.uploads import Uploads
from companion.referee import Rules
from companion.storage import backup
from tests.support.evening import NAMES, open_library
from tests.support.headless import Headless, screens, words
from tests.support.paths import SAMPLES

BACKUP = (SAMPLES / "v1/backup.json").read_bytes()


class Upload:
    """A browser's PUT, as the server's handler sees it."""

    def __init__(self, phone):
        (file,) = next(facts for name, facts in reversed(phone.calls) if name == "upload")["files"]
        self.scope = {"path": file.upload_url}

    async def stream(self):
        yield BACKUP


async def in_settings(folder):
    uploads = Uploads(10**6)
    host = Host(expect_upload=uploads.expect)
    return await Headless().open(await open_library(folder), "/settings", host=host), uploads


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


@screens
async def test_each_restore_shows_its_own_outcome(tmp_path):
    phone, uploads = await in_settings(tmp_path)
    await pick(phone, await choose(phone))
    assert phone.text("restored") == "Restoring…"
    await uploads.receive(Upload(phone))
    assert await shows(phone, "restored", "Sessions added: 3")

    picker = await choose(phone)
    assert "restored" not in phone.named()
    await pick(phone, picker)
    await phone.event(picker, "upload", {"file_name": "backup.json", "error": "Failed to fetch"})
    assert await shows(phone, "restored", "did not arrive")

    picker = await choose(phone)
    await phone.reconnect()
    await pick(phone, picker)
    assert await shows(phone, "restored", "Pick the file again")

    await pick(phone, await choose(phone))
    upload = Upload(phone)
    await phone.tap("back")
    await uploads.receive(upload)
    assert await shows(phone, "message", "Already here: 3")


@screens
async def test_a_backup_says_what_it_lacks_and_if_it_is_too_large_for_the_app(tmp_path, monkeypatch):
    (tmp_path / "done").mkdir()
    (tmp_path / "done/later.json").write_text('{"palace": {"1": {"format": 4}}}')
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
