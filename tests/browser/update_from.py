"""Update an earlier commit's offline app, which holds sessions, to this one. Needs the git history.

    python -m tests.browser.update_from [COMMIT]

It builds both apps, which takes too long for every run of the tests.
"""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from companion.hosts.web_build import build_web
from companion.storage.migration import FORMAT
from tests.browser.installed import OwnPhone, StaticHost, date_ahead, palace
from tests.browser.phone import THRIFTY, THRIFTY_FLAGS
from tests.browser.playing import start_game
from tests.browser.server import ROOT
from tests.browser.test_offline import play, stored

LAST_RELEASE = "62efa81"
SAMPLE = ROOT / "tests/formats/v3/backup.json"


def build_commit(commit, source, site):
    """With that commit's own code, on the packages that are installed now."""
    archive = source.with_suffix(".zip")
    subprocess.run(["git", "archive", "--output", archive, commit], cwd=ROOT, check=True)
    with zipfile.ZipFile(archive) as files:
        files.extractall(source)
    subprocess.run([sys.executable, "-m", "companion", "build-web", site], cwd=source, check=True)


def back_up(phone, file):
    phone.tap("settings")
    phone.scroll_to("backup")
    with phone.page.expect_download() as download:
        phone.tap("backup")
    download.value.save_as(file)
    phone.tap("back")
    return json.loads(file.read_bytes())


def fill_with_sessions(phone):
    """The format's samples, and one that is played here. Gives its address, and whose turn it is."""
    start_game(phone)
    turn, table = play(phone, "5", "6"), phone.page.url
    phone.tap("menu", "home", "settings")
    phone.scroll_to("restore")
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("restore")
    chooser.value.set_files(SAMPLE)
    phone.expect("restored", "Restored")
    phone.tap("back")
    return table, turn


def as_today(backup):
    """The sessions and the register that today's code reads from a backup."""
    folder, again = backup.with_suffix(""), backup.with_suffix(".again")
    palace("import", backup, "--data", folder)
    palace("export", again, "--data", folder)
    return json.loads(again.read_bytes())


def update(commit, scratch, playwright):
    site, new = scratch / "site", scratch / "new"
    build_commit(commit, scratch / "source", site)
    build_web(new)
    with (
        StaticHost(site) as host,
        OwnPhone(playwright, scratch / "profile", THRIFTY_FLAGS, **THRIFTY) as phone,
    ):
        phone.open(host.url)
        table, turn = fill_with_sessions(phone)
        before = back_up(phone, scratch / "before.json")
        files = stored(phone)

        shutil.rmtree(site)
        date_ahead(shutil.copytree(new, site))
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        phone.expect("update-app")
        host.stop()
        phone.scroll_to("update-app")
        with phone.page.expect_event("load"):
            phone.tap("update-app")
        phone.wake()
        after = back_up(phone, scratch / "after.json")
        assert stored(phone) == files, "The update changed a stored file."
        assert after["format"] == FORMAT, "The old app is still running."
        assert len(after["sessions"]) == len(before["sessions"]) > 2
        assert as_today(scratch / "after.json") == as_today(scratch / "before.json")

        phone.page.goto(table)
        phone.expect("turn", turn)
        turn = play(phone, "7")
        phone.kill()
    with OwnPhone(playwright, scratch / "profile", THRIFTY_FLAGS, **THRIFTY) as phone:
        phone.open(table).expect("turn", turn)
    return f"{len(after['sessions'])} sessions went whole from format {before['format']} to {FORMAT}."


if __name__ == "__main__":
    old = sys.argv[1] if sys.argv[1:] else LAST_RELEASE
    known = ["git", "cat-file", "-e", f"{old}^{{commit}}"]
    if not shutil.which("git") or subprocess.run(known, cwd=ROOT, capture_output=True).returncode:
        print(f"Skipped: this copy has no commit {old}.")
    else:
        with TemporaryDirectory() as folder, sync_playwright() as started:
            print(update(old, Path(folder), started))
