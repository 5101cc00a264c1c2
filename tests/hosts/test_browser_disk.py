"""The offline app's disk under a real library, on a database that fails as browsers' do."""

import asyncio
import errno
from itertools import count
from random import Random

import pytest

from benchmarks.crash import _command, _state
from companion.app.library.history import read_history
from companion.app.library.opening import load_library
from companion.app.library.writer import Writer
from companion.app.session.commands import ScoreRound
from companion.app.session.permissions import Actor
from companion.app.session.starting import start_session
from companion.hosts import browser_disk
from companion.hosts.browser_disk import BrowserDisk
from companion.hosts.mirror import FOLDER, Mirror, no_answer
from companion.hosts.workarounds.stash import MOST_BYTES, UnsavedChanges, pack, unpack
from companion.problems import Problem
from companion.referee import Rules
from companion.storage.store import Store
from companion.wording.translator import translator

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Database:
    def __init__(self, page, folder):
        folder.mkdir(parents=True)
        self._page, self._folder, self._stored = page, folder, page.browser.databases[folder.name]

    async def load(self):
        await self._page.answer()
        for name, content in sorted(self._stored.items()):
            path = self._folder / name
            path.mkdir() if content == FOLDER else path.write_bytes(content)

    async def store(self, changes):
        await self._page.answer()
        if self._page.trouble == "full":
            raise OSError(errno.ENOSPC, "Full")
        self._stored.update(changes)
        for name in [name for name, content in changes.items() if content is None]:
            del self._stored[name]


class Page:
    """One life of the app. `trouble` is "dead", "hanging", "full" or nothing."""

    def __init__(self, browser):
        self.browser, self.trouble, self.gone = browser, "", False

    async def answer(self):
        await asyncio.sleep(0)
        while self.trouble == "hanging" and not self.gone:
            await asyncio.sleep(0.001)
        if self.trouble == "dead" or self.gone:
            raise no_answer()

    async def keep(self, text):
        if self.browser.has_stash and not self.gone:
            self.browser.stash = text
        return self.browser.has_stash

    async def play(self, rng):
        game = rng.choice(list(self.library.games.values()))
        game.submit(Actor("me"), _command(game, rng))
        return await self.library.writer.drain()


class Browser:
    def __init__(self, folder):
        self.databases, self.stash, self.has_stash = {"root": {}, "done": {}}, "", True
        self._memories, self._page = (folder / str(number) for number in count()), None

    async def open(self, *, with_history=True):
        """The page before goes without warning."""
        if self._page:
            self._page.gone = True
        page, memory = Page(self), next(self._memories)
        root, done = (Mirror(memory / name, Database(page, memory / name)) for name in self.databases)
        disk = BrowserDisk(root, done, page.keep)
        await disk.load(self.stash)
        self._page, page.library = page, await load_library(Store(root.folder, done.folder), disk)
        for outline in await read_history(page.library) if with_history else ():
            await page.library.find(outline.id)
        if not page.library.games:
            start_session(page.library, f"s{memory.name}", ["Ida", "Jon"], Rules(points_to_lose=1))
        assert await page.library.writer.drain() and not page.library.store.notices
        return page


@pytest.fixture
def browser(tmp_path, monkeypatch):
    for name in ("_SLOW_SECONDS", "_LOADING_SECONDS", "_PATIENCE_SECONDS"):
        monkeypatch.setattr(browser_disk, name, 0.02)
    monkeypatch.setattr("os.fsync", lambda _: None)
    return Browser(tmp_path)


@pytest.mark.parametrize("seed", range(6))
async def test_whatever_the_database_does_a_reload_finds_every_play(browser, seed):
    rng, page = Random(seed), await browser.open()
    for _ in range(8):
        for _ in range(rng.randint(1, 10)):
            if rng.random() < 0.4:
                page.trouble = rng.choice(["", "dead", "hanging"])
            assert await page.play(rng)
        before = _state(page.library)
        page = await browser.open()
        assert _state(page.library) == before
    await asyncio.sleep(0.01)
    assert browser.stash == ""


@pytest.mark.parametrize("trouble", ["dead", "hanging"])
async def test_a_session_that_ends_while_the_archive_cannot_be_had_joins_it(browser, trouble):
    def end(game):
        game.submit(Actor("me"), ScoreRound(game.standings.playing[0]))
        assert game.standings.over

    page = await browser.open()
    end(*page.library.games.values())
    await page.library.writer.drain()
    page = await browser.open(with_history=False)
    page.trouble = trouble
    end(*page.library.games.values())
    assert await page.library.writer.drain()
    page = await browser.open()
    assert [game.standings.over for game in page.library.games.values()] == [True, True]


async def test_a_stash_that_comes_back_overwrites_nothing_later(browser):
    rng, page = Random(0), await browser.open()
    page.trouble = "dead"
    await page.play(rng)
    old, then, page.trouble = browser.stash, _state(page.library), ""
    for _ in range(5):
        await page.play(rng)
    await asyncio.sleep(0.01)
    assert old and not browser.stash
    browser.stash, latest = old, _state(page.library)
    assert _state((await browser.open()).library) == latest != then


async def test_a_stash_is_taken_up_by_a_database_that_was_emptied(browser):
    page = await browser.open()
    page.trouble = "dead"
    await page.play(Random(0))
    sessions = [game.session for game in page.library.games.values()]
    browser.databases["root"].clear()
    for _ in range(2):
        assert [game.session for game in (await browser.open()).library.games.values()] == sessions


async def test_a_full_device_is_told_of_though_the_play_is_kept(browser):
    page = await browser.open()
    page.trouble = "full"
    assert not await page.play(Random(0))
    assert page.library.writer.failure == "Full"
    assert _state(page.library) == _state((await browser.open()).library)


@pytest.mark.parametrize("trouble", ["dead", "hanging"])
async def test_without_a_stash_the_player_is_told_in_their_language(browser, trouble):
    page = await browser.open()
    page.trouble, browser.has_stash = trouble, False
    assert not await page.play(Random(0))
    assert "lagring svarer ikke" in translator("nb")("{cause}", cause=page.library.writer.failure)
    page.trouble = ""
    assert await page.library.writer.drain()


@pytest.mark.parametrize("error", [MemoryError(), KeyError("raw"), OSError()])
async def test_no_failure_is_told_by_the_name_of_an_error(error):
    async def fail():
        raise error

    writer = Writer(lambda: None)
    writer.put("job", fail)
    assert not await writer.close()
    assert isinstance(writer.failure, Problem)


def test_a_stash_holds_any_files_up_to_its_limit_and_damage_holds_none():
    kept = UnsavedChanges(
        7, {"a": {"x\n": b"\n\0\xff", "empty": b"", "gone": None}, "b": {"f": FOLDER, "f/y": b"y"}}
    )
    assert unpack(pack(kept)) == kept
    assert pack(UnsavedChanges(1, {"a": {"x": bytes(MOST_BYTES + 1)}})) is None
    for text in ("", "blåbær", pack(kept)[:-8]):
        assert unpack(text) == UnsavedChanges(0, {})
