"""No text below a limit hangs a parser."""

import subprocess
import sys
from pathlib import Path

import pytest

from companion.referee import RulesError
from companion.referee.text.pasted import find_rules


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no timer of processor time")
@pytest.mark.parametrize("kind", ["paste", "record", "stored", "sheet"])
def test_long_runs_stay_within_time_and_memory(kind):
    command = [sys.executable, "-m", "tests.support.long_runs", kind]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@pytest.mark.parametrize("end", ["…", "... 👍!", "… Read more", "…les mer »", "…" * 19_000], ids=len)
def test_a_chats_ellipsis_shows_that_a_line_is_cut(end):
    with pytest.raises(RulesError, match="cut short"):
        find_rules(f"rules: classic, low=7{end}")
