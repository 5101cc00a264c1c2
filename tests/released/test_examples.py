"""The examples in today's docs and each release's: Python is run, records refereed, commands parsed."""

import re
import shlex
from pathlib import Path

import pytest

from companion.cli import command_line
from companion.referee import read_records
from companion.referee.judge import rule_on
from tests.support.paths import ROOT

RELEASES = sorted(Path(__file__).parent.glob("*.md"))


def examples(language):
    found = []
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md")), *RELEASES]:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
            line = text.count("\n", 0, block.start()) + 1
            found.append(pytest.param(block[1], id=f"{page.name}:{line}"))
    assert found, f"The docs have no {language} examples."
    return found


@pytest.mark.parametrize("code", examples("python"))
def test_a_python_example_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {"__name__": "example"})


@pytest.mark.parametrize("text", examples("record"))
def test_a_record_is_refused_only_where_its_comment_says_so(text):
    lines = text.splitlines()
    for record in read_records(text):
        for number, ruled in zip(record.lines, rule_on(record.table, record.entries), strict=True):
            line = lines[number - 1]
            assert bool(ruled.ruling.refusal) == ("refused" in line.partition("#")[2].lower()), line


@pytest.mark.parametrize("lines", examples("sh"))
def test_a_command_is_understood_with_and_without_its_optional_parts(lines):
    for line in re.findall(r"^palace (.*)", lines.replace(" N]", " 1]"), re.MULTILINE):
        for form in (re.sub(r"\[.*?\]", "", line), re.sub(r"[][]", "", line)):
            assert command_line().parse_args(shlex.split(form, comments=True)).run
