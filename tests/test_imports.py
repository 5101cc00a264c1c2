"""Imports point one way: hosts, views, app, storage, scores, referee."""

import ast
from pathlib import Path

import pytest

import companion

ROOT = Path(companion.__file__).parent
LAYERS = ["referee", "scores", "storage", "app", "views", "hosts"]
MAY_USE = {layer: {*LAYERS[: place + 1]} for place, layer in enumerate(LAYERS)}
MAY_USE["wording"] = {"referee", "scores", "wording"}
for upper in ("app", "views", "hosts"):
    MAY_USE[upper] |= {"wording", "paths", "__version__"}
for allowed in MAY_USE.values():
    allowed.add("problems")
INPUT_AND_CLOCKS = {
    "os",
    "sys",
    "io",
    "pathlib",
    "time",
    "datetime",
    "random",
    "secrets",
    "asyncio",
    "tinydb",
}


def imports(layer):
    """Each name that a layer imports, anywhere in a file, with that file."""
    for file in (ROOT / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((file.name, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import"
                yield from ((file.name, [*node.module.split("."), alias.name]) for alias in node.names)


def test_every_package_is_a_known_layer():
    assert {file.parent.name for file in ROOT.glob("*/__init__.py")} == set(MAY_USE)


@pytest.mark.parametrize("layer", MAY_USE)
def test_a_layer_imports_only_what_lies_beneath_it(layer):
    own = [(file, name) for file, name in imports(layer) if name[0] == "companion"]
    assert own
    assert [(file, name) for file, name in own if name[1] not in MAY_USE[layer]] == []


@pytest.mark.parametrize("layer", ["referee", "scores", "storage", "wording", "app"])
def test_there_is_no_flet_below_the_views(layer):
    assert [file for file, name in imports(layer) if name[0].startswith("flet")] == []


@pytest.mark.parametrize("layer", ["referee", "scores"])
def test_the_pure_layers_touch_no_file_and_no_clock(layer):
    assert [(file, name) for file, name in imports(layer) if name[0] in INPUT_AND_CLOCKS] == []
