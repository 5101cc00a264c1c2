"""Imports point one way: hosts, views, app, storage, scores, referee."""

import ast
from graphlib import TopologicalSorter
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


def imported_by(file):
    """Each name that is imported, anywhere in the file."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def imports(layer):
    return [(file.name, name) for file in (ROOT / layer).rglob("*.py") for name in imported_by(file)]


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
    found = {(file, name[0]) for file, name in imports(layer) if name[0] in INPUT_AND_CLOCKS}
    # The calendar reckons with dates, and is told what time it is.
    assert found <= {("calendar.py", "datetime")}


def module_name(file):
    return ".".join(file.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__")


def import_graph():
    """Imports inside functions and under TYPE_CHECKING count like any other."""
    files = {module_name(file): file for file in ROOT.rglob("*.py")}
    graph = {}
    for module, file in files.items():
        named = (".".join(name) for name in imported_by(file))
        graph[module] = {name if name in files else name.rpartition(".")[0] for name in named} & set(files)
    return graph


def test_no_modules_import_each_other_in_a_circle():
    graph = import_graph()
    assert "companion.views.screens.home" in graph["companion.views.attach"], "a late import counts"
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


@pytest.mark.parametrize(
    ("folder", "above"), [("widgets", ("runtime", "screens")), ("runtime", ("screens",))]
)
def test_the_widgets_know_no_runtime_and_the_runtime_no_screen(folder, above):
    own = [(file, name) for file, name in imports(f"views/{folder}") if name[:2] == ["companion", "views"]]
    assert own
    assert [(file, name) for file, name in own if name[2] in above] == []


def test_no_view_writes_the_register():
    writing = [file.name for file in ROOT.glob("views/**/*.py") if "set_register" in file.read_text("utf-8")]
    assert writing == []


def test_the_game_knows_nothing_of_typed_text():
    game = [file for file in ROOT.glob("referee/*.py") if file.name != "__init__.py"]
    assert [
        file.name for file in game for name in imported_by(file) if name[1:3] == ["referee", "text"]
    ] == []
