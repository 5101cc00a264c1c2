"""The built app in Chromium, under a sub-path, with its host gone and its process killed."""

import json
import marshal
import zipfile

from playwright.sync_api import expect

from companion.hosts.web_build.build import download_sizes
from companion.hosts.web_build.client import page_for, write_service_worker
from companion.storage.store import Store
from tests.browser.installed import FOLDER, date_ahead, palace
from tests.browser.playing import start_game
from tests.support.evening import new_game

STORED_OPEN_SESSIONS = """async () => {
    const result = request => new Promise(done => request.onsuccess = () => done(request.result));
    const database = await result(indexedDB.open("/palace"));
    const files = database.transaction("FILE_DATA").objectStore("FILE_DATA");
    const [paths, stored] = await Promise.all([result(files.getAllKeys()), result(files.getAll())]);
    database.close();
    const sessions = stored.filter((_, index) => /open.\\w+[.]json$/.test(paths[index]));
    return sessions.map(file => new TextDecoder().decode(file.contents));
}"""
PART_OF_A_SOUND = """fetch("sounds/burn.wav", {headers: {Range: "bytes=8-11"}})
    .then(async answer => [answer.status, await answer.text()])"""
FILL_DISK = """() => {
    const put = IDBObjectStore.prototype.put;
    self.makeRoom = () => { IDBObjectStore.prototype.put = put; };
    IDBObjectStore.prototype.put = () => { throw new DOMException("No room.", "QuotaExceededError"); };
}"""
BLOCK_STORAGE = """() => new Promise(blocking => {
    self.blocked = true;
    indexedDB.open("/palace").onsuccess = ({ target }) => {
        const files = target.result.transaction("FILE_DATA", "readwrite").objectStore("FILE_DATA");
        const again = () => { if (self.blocked) files.count().onsuccess = () => blocking(again()); };
        again();
    };
})"""
IN_STASH = "localStorage.getItem('palace.unsaved')"


def stored(phone):
    return phone.page.evaluate(STORED_OPEN_SESSIONS)


def play(phone, *ranks):
    """Each card must pass the turn on, and reach IndexedDB with no further tap. Gives whose turn it is."""
    for rank in ranks:
        turn, before = phone.text("turn"), stored(phone)
        phone.tap(f"key-{rank}")
        phone.until(lambda turn=turn: phone.text("turn") != turn, "the next turn")
        phone.until(lambda before=before: stored(phone) != before, "the entry to be stored")
    return phone.text("turn")


def back_up(phone, file):
    with phone.page.expect_download() as download:
        phone.tap("backup")
    download.value.save_as(file)
    return sessions_in(file)


def sessions_in(backup):
    return {session["id"]: session["steps"] for session in json.loads(backup.read_bytes())["sessions"]}


def test_the_build_is_small_and_leaves_no_source_to_compile(built):
    sizes = download_sizes(built)
    assert max(sizes.values()) <= 17_000_000
    with zipfile.ZipFile(built / "app.zip") as app:
        assert [name for name in app.namelist() if name.endswith(".py")] == []
        with zipfile.ZipFile(app.open("__pypackages__")) as packages:
            assert [name for name in packages.namelist() if name.endswith(".py")] == []
            assert b"with its files on IndexedDB" not in packages.read("companion/hosts/browser.pyc")
        assert len(marshal.loads(app.read("compile_cache.bin"))) > 50


def test_a_round_is_refereed_offline_and_outlasts_a_kill(host, new_process, tmp_path):
    url = host.url + FOLDER
    with new_process() as phone:
        phone.open(url)
        phone.expect("ready-offline")
        assert phone.page.title() == "Palace"
    host.stop()
    assert [answer for answer in host.answers if answer[1] >= 400] == []
    assert "main.dart.wasm" in host.fetched() and not {"main.dart.js", "canvaskit.wasm"} & host.fetched()

    with new_process() as phone:
        phone.open(url)
        start_game(phone)
        turn = play(phone, "5", "6")
        phone.kill()

    with new_process() as phone:
        failed = []
        phone.context.on("requestfailed", lambda request: failed.append(request.url))
        phone.open(url)
        phone.tap("continue")
        assert phone.text("turn") == turn
        phone.tap("key-4")
        phone.expect("ruling", "too low")
        phone.tap("menu", "just-score")
        phone.expect_gone("key-4")
        phone.tap("seat-2", "confirm")
        phone.expect("result", "Player 2")
        phone.expect("seat-2", "1 point")
        phone.tap("menu", "more", "progress")
        phone.expect("chart")
        phone.tap("back")
        assert phone.page.evaluate(PART_OF_A_SOUND) == [206, "WAVE"]
        phone.tap("menu", "end-session", "confirm")
        phone.until(lambda: stored(phone) == [], "the session to move to the archive")

        # A start does not load the archive, and must not empty it either.
        phone.page.goto("about:blank")
        phone.open(url)
        phone.tap("wizard")
        phone.expect_gone("new-game")
        phone.tap("back", "history")
        phone.expect("session-1", "Player 2")
        phone.tap("season")
        phone.expect("season-3", "100% (1 of 1)")
        phone.tap("back")
        phone.expect("session-1")
        phone.tap("back", "settings")
        from_phone = back_up(phone, tmp_path / "from-phone.json")

        computer = tmp_path / "computer"
        palace("import", tmp_path / "from-phone.json", "--data", computer)
        Store(computer).write_session(new_game().session, finished=False)
        palace("export", tmp_path / "from-computer.json", "--data", computer)
        both = sessions_in(tmp_path / "from-computer.json")
        assert len(from_phone) == 1 and both == from_phone | {"evening": both["evening"]}

        phone.restore(tmp_path / "from-computer.json")
        phone.expect("message", "1 new session")
        phone.tap("back")
        phone.expect("import")
        phone.tap("back", "settings")
        assert back_up(phone, tmp_path / "again.json") == both
        phone.tap("back")
        phone.expect("continue", "Ida")
        assert failed == []


def test_a_new_build_is_offered_and_keeps_the_data(host, site, new_process):
    with new_process() as phone:
        page = phone.open(host.url + FOLDER).page
        start_game(phone)
        play(phone, "5")

        index = site / "index.html"
        index.write_text(index.read_text("utf-8").replace("<html>", '<html data-build="second">'), "utf-8")
        with zipfile.ZipFile(site / "app.zip", "a") as app:
            app.writestr("news.txt", "second")
        write_service_worker(site)
        date_ahead(site)
        host.answers.clear()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        waiting = "navigator.serviceWorker.getRegistration().then(found => found.waiting !== null)"
        phone.until(lambda: page.evaluate(waiting), "the new build")
        assert {path.removeprefix(FOLDER) for path, _ in host.answers} == {"sw.js", "index.html", "app.zip"}

        turn = play(phone, "6")
        phone.tap("menu", "home")
        phone.expect("update-app")
        assert page.locator("html").get_attribute("data-build") is None
        host.stop()
        with page.expect_event("load"):
            phone.tap("update-app")
        phone.wake()
        assert page.locator("html").get_attribute("data-build") == "second"
        assert len(page.evaluate("caches.keys()")) == 1
        phone.expect("ready-offline")
        assert not phone.has("update-app")
        phone.tap("continue")
        assert phone.text("turn") == turn


def test_one_tab_owns_the_data_and_hands_it_over_only_once_it_is_saved(host, site, new_process):
    # This one runs on a build made with --base.
    (site / "index.html").write_text(page_for(FOLDER), "utf-8")
    write_service_worker(site)
    with new_process(locale="nb-NO") as phone:
        first = phone.open(host.url + FOLDER).page
        start_game(phone, "Spiller 1")
        (python,) = first.workers
        play(phone, "5")
        python.evaluate(FILL_DISK)
        phone.tap("key-6")
        phone.expect("not-saved", "Ikke lagret: Nettleserens lagring er full. ")
        turn = phone.text("turn")

        second = phone.page = phone.context.new_page()
        phone.visit(host.url + FOLDER)
        expect(second.get_by_role("status")).to_contain_text("åpen i en annen fane", timeout=30_000)
        assert second.workers == []
        second.get_by_role("button", name="Bruk den her").click()
        # Longer than a tab that gives no answer is waited for.
        second.wait_for_timeout(3500)
        assert first.workers == [python] and second.workers == []
        python.evaluate("makeRoom()")
        phone.wake()
        expect(first.get_by_role("status")).to_contain_text("åpen i en annen fane", timeout=30_000)
        # Chromium promises nothing to a site that is neither installed nor much used.
        phone.expect("backup-reminder")
        phone.tap("continue")
        assert phone.text("turn") == turn


def test_storage_that_hangs_loses_nothing_and_is_told_of_in_a_start(host, new_process):
    with new_process() as phone:
        start_game(phone.open(host.url + FOLDER))
        play(phone, "5")
        other = phone.context.new_page()
        other.goto(f"{host.url}{FOLDER}licenses.txt")
        other.evaluate(BLOCK_STORAGE)
        phone.page.bring_to_front()
        phone.tap("key-6")
        phone.until(lambda: phone.page.evaluate(IN_STASH), "the play to be kept by the page")
        phone.page.reload()
        expect(phone.page.get_by_role("status")).to_contain_text("storage does not answer", timeout=60_000)
        other.evaluate("self.blocked = false")
        phone.expect("pile", "6")


def test_a_build_that_is_only_partly_there_is_not_kept(host, site, new_process):
    (site / "app.zip").write_bytes(b"half an upload")
    with new_process() as phone:
        phone.visit(host.url + FOLDER)
        expect(phone.page.get_by_role("status")).to_contain_text("could not start", timeout=60_000)
        expect(phone.page.get_by_role("button", name="Try again")).to_be_visible()
        assert phone.page.evaluate("navigator.serviceWorker.controller") is None
