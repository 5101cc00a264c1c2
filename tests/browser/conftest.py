import shutil
from contextlib import ExitStack

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from companion.hosts.web_build import build_web
from tests.browser.installed import FOLDER, OwnPhone, StaticHost, do_without
from tests.browser.phone import THRIFTY, THRIFTY_FLAGS, Phone, find_chromium, launch
from tests.browser.server import Server


def pytest_itemcollected(item):
    if {"browser", "built", "new_process"} & set(item.fixturenames):
        item.add_marker(pytest.mark.browser)


# Playwright keeps an event loop running, which must be gone before other tests call asyncio.run.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        if not find_chromium(started):
            do_without("No Chromium. Install it, set PALACE_CHROMIUM, or run `playwright install chromium`.")
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    with launch(playwright, THRIFTY_FLAGS) as chromium:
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
            made = Phone(browser, **THRIFTY | options)
            phones.callback(made.close)
            return made

        yield make


@pytest.fixture
def phone(server, new_phone):
    """The owner's phone, at Home."""
    return new_phone().open(server.url)


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """The offline app, built once by whichever of pytest's workers needs it first. Leave it unchanged."""
    own = tmp_path_factory.getbasetemp()
    site = (own if worker_id == "master" else own.parent) / "built"
    with FileLock(site.with_suffix(".lock")):
        if not site.exists():
            build_web(site)
    return site


@pytest.fixture
def site(built, tmp_path):
    """A copy of the offline app, in a folder of `host`."""
    return shutil.copytree(built, tmp_path / "www" / FOLDER.strip("/"))


@pytest.fixture
def host(site, tmp_path):
    with StaticHost(tmp_path / "www") as serving:
        yield serving


@pytest.fixture
def new_process(playwright, tmp_path):
    """Starts Chromium afresh, on one profile for the whole test."""
    return lambda **options: OwnPhone(playwright, tmp_path / "profile", THRIFTY_FLAGS, **THRIFTY | options)
