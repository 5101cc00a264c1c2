"""What the command prints where the locale names no encoding."""

import os
import subprocess
import sys

import pytest

from tests.browser.server import PALACE, ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no C locale")


def palace(*arguments, **settings):
    """Without the UTF-8 mode that Python would turn on by itself."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    env = inherited | {"LC_ALL": "C", "PYTHONUTF8": "0"} | settings
    return subprocess.run([*PALACE, *arguments], cwd=ROOT, env=env, capture_output=True)


def test_names_and_paths_are_printed_as_they_are(tmp_path):
    (tmp_path / "før").write_text("players: Åse, 小明\nÅse: 5\n", "utf-8")
    (tmp_path / "feil").write_text("players: Åse, Bo\nØrn: 5\n", "utf-8")
    done = palace("check", tmp_path / "før", tmp_path / "feil")
    assert "før: Åse, 小明 (classic)" in done.stdout.decode()
    assert "Åse played 5. 小明’s turn." in done.stdout.decode()
    assert "“Ørn” is not one of the players (Åse, Bo)" in done.stderr.decode()
    assert "blåbær.json" in palace("import", tmp_path / "blåbær.json", "--data", tmp_path).stderr.decode()


def test_an_encoding_that_was_asked_for_is_kept(tmp_path):
    (tmp_path / "round").write_text("players: Åse, 小明\n", "utf-8")
    done = palace("check", tmp_path / "round", PYTHONIOENCODING="latin-1")
    assert done.stdout == "Åse, ?? (classic)\n".encode("latin-1")
