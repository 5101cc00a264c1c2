import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import Phone, find_chromium, launch
from tests.browser.server import Server


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker(pytest.mark.browser)


# Playwright keeps an event loop running, which must be gone before other tests call asyncio.run.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("No Chromium. Install it, set PALACE_CHROMIUM, or run `playwright install chromium`.")
        with launch(playwright) as chromium:
            yield chromium


@pytest.fixture
def server(tmp_path):
    """Gives invitations as it would on a home network, but listens on loopback."""
    with Server(tmp_path / "data", "--lan") as running:
        yield running


@pytest.fixture
def new_phone(browser):
    """Makes a phone with nothing open: `new_phone(size=(360, 510), dark=True).open(url)`."""
    with ExitStack() as phones:

        def make(**options):
            made = Phone(browser, **options)
            phones.callback(made.close)
            return made

        yield make


@pytest.fixture
def phone(server, new_phone):
    """The owner's phone, at Home."""
    return new_phone().open(server.url)
