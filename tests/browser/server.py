"""A real `palace` process on a loopback port."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit

PALACE = (sys.executable, "-m", "companion")
ROOT = Path(__file__).parents[2]
START_SECONDS = 60


class Server:
    """Starts at once. Use it in a `with`, or call `stop()`, which fails on any traceback in the output."""

    def __init__(self, data_dir, *options, command=PALACE, cwd=ROOT):
        self.data_dir = Path(data_dir)
        self.port = 0
        self.url = ""
        self._command = [*command, "--no-browser", "--host", "127.0.0.1", "--data", str(data_dir), *options]
        self._cwd = cwd
        self._lines = []
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    @property
    def origin(self):
        """The address without the owner's key."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return "".join(self._lines)

    def start(self):
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            cwd=self._cwd,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.url = ""
        settled = threading.Event()
        self._reader = threading.Thread(target=self._read, args=(settled,), daemon=True)
        self._reader.start()
        settled.wait(START_SECONDS)
        if not self.url:
            self.kill()
            raise AssertionError(f"The server printed no address:\n{self.output}")
        self.port = urlsplit(self.url).port

    def kill(self):
        """End it without warning, as a power cut would."""
        self.process.kill()
        self.process.wait()
        self._reader.join()

    def restart(self):
        """Kill it, and start it again on the same port and folder."""
        self.kill()
        self.start()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(15)
        finally:
            self.kill()
        assert "Traceback" not in self.output, self.output

    def _read(self, settled):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.append(line)
                if not self.url and re.fullmatch(r"http://\S+\n", line):
                    self.url = line.strip()
                    settled.set()
        settled.set()
