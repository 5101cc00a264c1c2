"""Firefox and WebKit, the engine of every browser on an iPhone, driven through Selenium."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.browser.installed import UNCOVERED, do_without
from tests.browser.phone import _WORDS, PATIENCE_SECONDS

# With no names looked up, Firefox can reach only the test's own server.
_FIREFOX_SETTINGS = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5}
_SEEN = "return document.body.innerText.trim() || document.body.innerHTML"
_FIND = """const found = [...document.querySelectorAll(`[flt-semantics-identifier="${arguments[0]}"]`)];"""


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or do_without(
        f"There is no {names[0]} on PATH. docs/reference/code.md says what these tests need."
    )


def _environment(home):
    return os.environ | {"HOME": str(home), "LIBGL_ALWAYS_SOFTWARE": "1", "NO_AT_BRIDGE": "1"}


@contextmanager
def _firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox", "firefox-esr")
    options.add_argument("-headless")
    for name, value in _FIREFOX_SETTINGS.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(_program("geckodriver"), env=_environment(home))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _webkit(home):
    """Has no headless mode, so it gets a screen of its own. Its language is "C", which is no language tag."""
    web_driver = _program("WebKitWebDriver")
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "600x1000x24"]
    with ExitStack() as running:
        screen = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        running.callback(screen.terminate)
        settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "LC_ALL": "C.UTF-8"}
        service = webdriver.WebKitGTKService(web_driver, env=_environment(home) | settings)
        yield running.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))


ENGINES = {"firefox": _firefox, "webkit": _webkit}


class SeleniumPhone:
    """Answers to the same words as Phone, as far as these tests need them."""

    def __init__(self, driver):
        driver.set_window_rect(0, 0, 500, 900)
        self.driver = driver
        self.run = driver.execute_script

    def open(self, url):
        # By way of a blank page, as Firefox's driver would reload past the service worker.
        self.driver.get("about:blank")
        self.driver.get(url)
        self.until(lambda: self.run(f"return {UNCOVERED}"), "the app", 6 * PATIENCE_SECONDS)
        return self

    def reload(self):
        self.open(self.driver.current_url)

    def until(self, condition, what, seconds=PATIENCE_SECONDS):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, (
                f"Waited in vain for {what}, at {self.driver.current_url}:\n{self.run(_SEEN)}"
            )
            time.sleep(0.1)

    def text(self, identifier):
        """None if it is not on the screen."""
        return self.run(f"{_FIND} return ({_WORDS})(found)", identifier)

    def expect(self, identifier, text=""):
        def holds():
            return (words := self.text(identifier)) is not None and text in words

        self.until(holds, f"{identifier!r} with {text!r}")

    def tap(self, *identifiers):
        """With the pointer, as WebKit grants the clipboard and the wake lock to no script's click."""
        for identifier in identifiers:
            self.expect(identifier)
            # Sooner, the app may take it for a bounce of the last tap.
            time.sleep(0.5)
            box = self.run(f"{_FIND} return found[0].getBoundingClientRect().toJSON()", identifier)
            actions = ActionBuilder(self.driver, duration=0)
            actions.pointer_action.move_to_location(
                round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
            ).click()
            actions.perform()

    def type(self, identifier, *keys):
        self.tap(identifier)
        self.until(lambda: self.driver.switch_to.active_element.tag_name in ("input", "textarea"), "a field")
        # Flutter drops what is typed before it has taken over the field.
        time.sleep(0.5)
        self.driver.switch_to.active_element.send_keys(*keys)

    fill = type
