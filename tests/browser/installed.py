"""The offline app as a phone meets it: a static host, and a browser whose profile outlives its process."""

import os
import subprocess
import threading
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest
from playwright.sync_api import Error

from tests.browser.phone import _FLAGS, Phone, find_chromium
from tests.browser.server import PALACE

FOLDER = "/games/palace/"
UNCOVERED = "!document.getElementById('splash') && document.querySelector('[flt-semantics-identifier]')"


def do_without(reason):
    """Skip a test whose browser is absent, except in CI, which installs them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def palace(*arguments):
    """The command, on the computer that the phone's backups go to."""
    subprocess.run([*PALACE, *arguments], check=True)


class _Quiet(SimpleHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        if self.server.failures[name] > 0:
            self.server.failures[name] -= 1
            return self.send_error(503)
        return super().do_GET()

    def log_request(self, code="-", size="-"):
        self.server.answers.append((self.path, int(code)))

    def log_message(self, *_):
        pass


class StaticHost:
    """Serves a folder on loopback. `answers` lists each path that was asked for, with its status.

    `failures` says how many more requests for a file's name are to fail.
    """

    def __init__(self, folder):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder))
        self.answers = self._server.answers = []
        self.failures = self._server.failures = Counter()
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def fetched(self):
        """The names of the files that have been sent."""
        return {path.rpartition("/")[2] for path, status in self.answers if status == 200}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def date_ahead(site):
    """The host dates files to the second, and would call a build unchanged so soon after the last."""
    for file in site.rglob("*"):
        os.utime(file, (time.time() + 60,) * 2)


class _Profile:
    """Gives Phone a new browser process on a kept profile, where it asks for a context."""

    def __init__(self, playwright, folder, flags):
        self.new_context = partial(
            playwright.chromium.launch_persistent_context,
            folder,
            executable_path=find_chromium(playwright),
            args=[*_FLAGS, *flags],
        )


class OwnPhone(Phone):
    """A new browser process, which finds what earlier ones stored in `profile`."""

    def __init__(self, playwright, profile, flags=(), **options):
        before = set(psutil.Process().children(recursive=True))
        super().__init__(_Profile(playwright, profile, flags), **options)
        started = set(psutil.Process().children(recursive=True)) - before
        self._roots = [process for process in started if process.parent() not in started]

    def wake(self):
        """The page must turn the semantics on by itself, and take its loading screen away."""
        self.page.wait_for_function(UNCOVERED, polling=25, timeout=90_000)

    def _processes(self):
        return [one for root in self._roots for one in (root, *root.children(recursive=True))]

    def megabytes(self):
        """What the largest of the browser's processes holds, which is the page's."""
        return max(process.memory_info().rss for process in self._processes()) / 1e6

    def kill(self):
        """As a phone ends a background app: at once, with no goodbye."""
        for process in self._processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        with suppress(Error):
            self.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(Error):
            self.close()
