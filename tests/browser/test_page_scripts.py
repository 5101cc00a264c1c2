"""What the page does for the screens: Back, the connection's state, the clipboard and speech."""

from pathlib import Path

from companion.hosts import workarounds
from tests.browser.installed import FOLDER, StaticHost
from tests.browser.phone import SMALL_PHONE
from tests.browser.playing import add_player, start_game
from tests.browser.relay import Relay
from tests.browser.test_phones import invite

# Headless Chromium has no voices, so these stand in for the device's.
VOICES = """
    window.said = [];
    window.voices = [{ lang: "en-US", localService: true }];
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.cancel = () => said.push("hush");
    speechSynthesis.speak = ({ lang, text }) => said.push(`${lang}: ${text}`);
"""


def test_back_steps_through_the_app_loses_nothing_and_leaves_from_home(phone):
    page = phone.page

    def back_to(identifier, text=""):
        page.go_back()
        phone.expect(identifier, text)

    def at_first_entry():
        return page.evaluate("history.state.depth === 0 && location.pathname === '/'")

    phone.tap("settings", "back", "new-game")
    add_player(phone, 1, "Åse")
    back_to("new-game")
    phone.tap("new-game")
    phone.expect("player-1", "Åse")
    phone.until(lambda: page.evaluate("history.state.depth && location.pathname === '/new'"), "its address")
    phone.reload()
    phone.expect("player-1", "Åse")

    phone.tap("next")
    phone.expect("preset-classic")
    phone.tap("next")
    phone.expect("scores-only")
    phone.tap("menu", "change-rules", "card-8", "power-skip", "back")
    phone.expect("preset-classic")
    page.evaluate("() => { history.back(); setTimeout(() => history.back(), 60); }")
    phone.expect("cancel")
    page.wait_for_timeout(500)
    assert "Leave without agreeing?" in phone.screen()
    phone.tap("cancel", "next")
    phone.expect("scores-only")
    phone.tap("next", "key-7", "menu")
    phone.expect("end-session")
    table = page.url
    back_to("turn", "Player 2")
    assert page.url == table
    back_to("continue")
    phone.until(at_first_entry, "Home's address")
    page.go_forward()
    phone.expect("turn", "Player 2")
    phone.reload()
    phone.tap("menu", "home")
    phone.until(at_first_entry, "Home's address")
    page.go_back()
    assert page.url == "about:blank"


def test_a_guest_is_told_of_a_stalled_and_a_lost_connection(server, phone, new_phone):
    start_game(phone)
    with Relay(server.port) as relay:
        guest = new_phone(size=SMALL_PHONE).open(relay.through(invite(phone)))
        notice = guest.page.locator("#connection")
        guest.tap("take-seat-2", "menu", "settings")
        guest.scroll_to("language-nb")
        guest.tap("language-nb", "back")
        guest.expect("turn", "Player 1")

        relay.hold()
        notice.get_by_text("Forbindelsen står fast").wait_for(timeout=10_000)
        relay.release()
        notice.wait_for(state="detached")

        relay.cut(stay_offline=True)
        notice.get_by_text("samme wifi").wait_for(timeout=10_000)
        assert "Working" not in guest.screen()
        phone.tap("key-7")
        relay.restore()
        guest.expect("your-turn")
        assert not notice.count()
        guest.tap("key-8")
        phone.expect("turn", "Player 3")


def test_speech_and_a_copy_without_a_clipboard(server, new_phone):
    phone = new_phone(size=SMALL_PHONE)
    # As on a plain http page of the home network.
    phone.page.add_init_script(
        VOICES + "window.real = navigator.clipboard; delete Navigator.prototype.clipboard"
    )
    phone.context.grant_permissions(["clipboard-read"])
    start_game(phone.open(server.url))
    phone.tap("menu", "more", "invite", "copy")
    phone.expect("message", "Copied.")
    assert phone.page.evaluate("real.readText()") == phone.text("invite-link")

    phone.tap("back", "menu", "more", "settings")
    phone.scroll_to("speech-events")
    phone.tap("speech-events")
    phone.until(lambda: len(phone.page.evaluate("said")) == 2, "the sample")
    phone.tap("back", "key-9", "key-10")
    burn = "en-US: Burned by a 10! Player 2 plays again."
    phone.until(lambda: burn in phone.page.evaluate("said"), "the burn")
    assert phone.page.evaluate("said") == ["hush", "en-US: This is how I sound.", "hush", burn]

    phone.page.evaluate("voices.pop()")
    phone.tap("key-10")
    phone.expect("message", "no voice")
    assert not [key for key in phone.page.evaluate("Object.keys(localStorage)") if "request" in key]


def test_the_offline_app_has_the_same_scripts(host, new_phone):
    phone = new_phone()
    page = phone.page
    page.add_init_script(VOICES)
    phone.open(host.url + FOLDER).tap("settings")
    phone.expect("haptics")
    phone.scroll_to("speech-turns")
    phone.tap("speech-turns", "back", "new-game")
    phone.double("remove-1", between=lambda: phone.expect("player-1", "Player 2"))
    page.go_back()
    phone.tap("new-game")
    phone.expect("player-2", "Player 3")
    phone.tap("next")
    phone.expect("preset-classic")
    phone.double("next", between=lambda: phone.expect("scores-only"))
    page.wait_for_timeout(500)
    assert phone.has("scores-only")
    phone.tap("next", "key-7")
    phone.until(lambda: "en-US: Player 3’s turn." in page.evaluate("said"), "the turn to be said")

    page.evaluate("location.hash = '#/ruling'")
    phone.expect_gone("seat-1")
    page.go_back()
    phone.expect("continue")
    phone.until(lambda: page.evaluate("history.state.depth === 0 && !location.hash"), "Home's address")
    page.go_back()
    assert page.url == "about:blank"


def test_a_slow_way_back_to_home_does_not_leave_the_app(new_phone, tmp_path):
    """The script alone, in a browser that takes two seconds over each step back."""
    slow = "const go = history.go.bind(history); history.go = (by) => setTimeout(go, 2000, by);"
    script = (Path(workarounds.__file__).with_name("history.js")).read_text("utf-8")
    (tmp_path / "index.html").write_text(
        f"<script>window.palace = {{answers: {{}}}}; {slow}\n{script}</script>", "utf-8"
    )
    with StaticHost(tmp_path) as host:
        phone = new_phone()
        for earlier in ("?one", "?two", ""):
            phone.visit(f"{host.url}/{earlier}")
        phone.page.evaluate("palace.answers.catch_back(true), palace.answers.catch_back(false)")
        phone.page.wait_for_timeout(1200)
        phone.page.evaluate("palace.answers.catch_back(false), history.replaceState({}, '', '#/')")
        phone.page.wait_for_timeout(3000)
        assert (phone.page.url, phone.page.evaluate("history.state.depth")) == (f"{host.url}/#/", 0)
