"""docs/reference/workarounds.md names only what exists, and leaves out no file that holds workarounds."""

import asyncio
import mimetypes
import re

import pytest

from companion.hosts.workarounds.flet_files import flet_folder
from companion.hosts.workarounds.flet_server import static_files
from tests.support.paths import ROOT

PAGE = (ROOT / "docs/reference/workarounds.md").read_text("utf-8")
ROWS = [line.strip("|").split(" | ") for line in PAGE.splitlines() if line.startswith("| `")]


def references(cell, folder):
    """Each `file` or `file::name` in a cell. A file is named from the project's root, or from `folder`."""
    for reference in re.findall(r"`([^`]+)`", cell):
        file, _, name = reference.partition("::")
        yield (ROOT / file if (ROOT / file).is_file() else ROOT / folder / file), name


@pytest.mark.parametrize(("place", "tests"), ROWS, ids=[row[0].strip(" `") for row in ROWS])
def test_the_place_and_the_tests_of_a_workaround_exist(place, tests):
    places, covering = list(references(place, "companion")), list(references(tests, "tests"))
    assert places and covering
    for file, name in [*places, *covering]:
        assert re.search(rf"\b{name}\b", file.read_text("utf-8")), f"{file} has no {name}"


def test_every_file_of_workarounds_is_listed():
    listed = {file for place, *_ in ROWS for file, _ in references(place, "companion")}
    files = [*ROOT.glob("companion/**/workarounds/[!_]*"), *ROOT.glob("companion/**/*workarounds.py")]
    assert files and set(files) - listed == set()


def test_the_clients_files_have_their_types_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".mjs")
    answer = static_files(tmp_path, flet_folder()).get_response(
        "main.dart.mjs", {"method": "GET", "headers": []}
    )
    assert asyncio.run(answer).media_type == "text/javascript"
