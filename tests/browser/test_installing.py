"""Getting the offline app onto a phone and keeping it there, in Chromium."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from companion.hosts.workarounds.flet_client import CLIENTS
from tests.browser.installed import FOLDER, date_ahead, palace

SAMPLES = Path(__file__).parents[1] / "formats" / "v1"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
)
OFFER_TO_INSTALL = """() => {
    const prompt = () => { window.asked = navigator.userActivation.isActive; };
    dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
}"""
WITHOUT_WEBGL = """const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
};"""
SLOW_PYTHON = """const frame = requestAnimationFrame, post = Worker.prototype.postMessage;
let frames = 0;
window.requestAnimationFrame = draw => { frames++; return frame(draw); };
Worker.prototype.postMessage = function (...orders) {
    Worker.prototype.postMessage = post;
    addEventListener("flutter-first-frame", () => setTimeout(() => {
        const before = frames;
        this.addEventListener("message", () => { window.framesMeanwhile = frames - before; }, { once: true });
        post.apply(this, orders);
    }));
};"""
KEPT_CLIENTS = """async () => {
    const held = async name => await caches.match(name, { ignoreSearch: true }) ? [name] : [];
    return [...await held("main.dart.js"), ...await held("main.dart.wasm")];
}"""


def test_one_build_runs_offline_from_two_paths(host, site, new_process, tmp_path):
    shutil.copytree(site, tmp_path / "www", dirs_exist_ok=True)
    site.rename(site.with_name("vår app.v2"))
    addresses = [f"{host.url}/games/v%C3%A5r%20app.v2/", f"{host.url}/"]
    # A download that fails once is simply tried again.
    host.failures["app.zip"] = 1
    with new_process() as phone:
        for address in addresses:
            phone.open(address + "index.html").expect("ready-offline")
            assert phone.page.url == address
        host.stop()
        for address in addresses:
            phone.open(address).expect("ready-offline")
            phone.scroll_to("share-app")
            phone.tap("share-app")
            phone.expect("qr-code")
            assert phone.text("app-link") == address
    assert [status for _, status in host.answers if status >= 400] == [503]


def test_an_app_that_is_not_saved_says_so_until_it_is(host, new_process):
    host.failures["licenses.txt"] = 1000
    with new_process() as phone:
        # Such a browser also shows that the JavaScript client is the only one fetched where it must be.
        phone.context.add_init_script(WITHOUT_WEBGL)
        phone.visit(host.url + FOLDER)
        expect(phone.page.get_by_role("status")).to_contain_text("A download failed", timeout=60_000)
        phone.wake()
        phone.expect("not-offline", "Not saved for offline use yet")
        assert not phone.has("ready-offline")
        host.failures.clear()
        phone.expect("ready-offline")
        assert not phone.has("not-offline")
        assert phone.page.evaluate(KEPT_CLIENTS) == ["main.dart.js"]
        assert "main.dart.wasm" not in host.fetched()

        # Another app on the same host empties the caches.
        host.failures["licenses.txt"] = 1000
        phone.page.evaluate(
            "caches.keys().then(names => Promise.all(names.map(name => caches.delete(name))))"
        )
        phone.page.evaluate("dispatchEvent(new Event('online'))")
        phone.expect("not-offline")
        host.failures.clear()
        phone.expect("ready-offline")

        host.stop()
        phone.reload()
        phone.expect("ready-offline")
        phone.page.evaluate(OFFER_TO_INSTALL)
        phone.page.wait_for_timeout(1000)
        phone.scroll_to("install-app")
        phone.tap("install-app")
        phone.until(lambda: phone.page.evaluate("window.asked"), "the browser's own question")
        phone.page.evaluate("dispatchEvent(new Event('appinstalled'))")
        phone.expect_gone("install-app")


def test_a_build_that_holds_format_1_games_is_updated_with_nothing_lost(
    built, host, site, new_process, tmp_path
):
    shutil.copytree(Path(__file__).with_name("format_1_site"), site, dirs_exist_ok=True)
    digests = {
        name: hashlib.sha256((site / name).read_bytes()).digest() for name in ["index.html", *CLIENTS["js"]]
    }
    files = {name: f"sha256-{base64.b64encode(digest).decode()}" for name, digest in digests.items()}
    (site / "sw.js").write_text(f"const FILES = {json.dumps(files)};\n{(site / 'sw.js').read_text()}")
    games = {
        file.relative_to(SAMPLES / "data").as_posix(): file.read_text("utf-8")
        for file in SAMPLES.glob("data/**/*.json")
    }
    finished = {Path(name).name: games.pop(name) for name in list(games) if name.startswith("done/")}

    with new_process(user_agent=IPHONE) as phone:
        page = phone.page
        phone.visit(host.url + FOLDER)
        page.evaluate("files => store('/palace', files)", {"open": None, **games})
        page.evaluate("files => store('/palace-done', files)", finished)
        page.evaluate("install()")
        page.reload()
        page.evaluate("install()")

        shutil.copytree(built, site, dirs_exist_ok=True)
        date_ahead(site)
        host.answers.clear()
        page.evaluate("fetchUpdate()")
        assert "app.zip" in host.fetched() and not {"main.dart.js", "main.dart.wasm"} & host.fetched()
        page.evaluate("takeUpdate()")
        phone.context.set_offline(True)
        host.failures["main.dart.wasm"] = 1000
        phone.reload()

        phone.expect("ready-offline")
        phone.expect("install-app", "deleted after a week")
        phone.expect("continue", "Moa: 2 points")
        phone.scroll_to("backup-reminder")
        with page.expect_download() as download:
            phone.tap("backup-reminder")
        computer = shutil.copytree(SAMPLES, tmp_path / "computer") / "data"
        palace("export", tmp_path / "expected.json", "--data", computer)
        kept = json.loads(download.value.path().read_bytes())
        assert {session["id"] for session in kept["sessions"]} == {"going", "ended", "stopped"}
        assert kept == json.loads((tmp_path / "expected.json").read_bytes())

        # With a signal again, the quicker client takes the other's place.
        phone.context.set_offline(False)
        host.failures.clear()
        page.evaluate("dispatchEvent(new Event('online'))")
        phone.until(lambda: page.evaluate(KEPT_CLIENTS) == ["main.dart.wasm"], "the WebAssembly client alone")
        assert len(page.evaluate("caches.keys()")) == 1


def test_nothing_is_drawn_while_python_starts(host, new_process):
    with new_process() as phone:
        phone.context.add_init_script(SLOW_PYTHON)
        phone.open(host.url + FOLDER).expect("ready-offline")
        # One may have been held back, and is let go as Python's first message arrives.
        assert phone.page.evaluate("framesMeanwhile") <= 1


def test_a_browser_that_is_too_old_is_told_so(host, new_process):
    with new_process() as phone:
        phone.context.add_init_script("delete window.BroadcastChannel")
        phone.visit(host.url + FOLDER)
        expect(phone.page.get_by_role("status")).to_contain_text("too old for Palace. It needs Safari 16.4")
        assert "app.zip" not in host.fetched()
