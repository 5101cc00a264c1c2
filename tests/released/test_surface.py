"""A program written against a release keeps working. The pinned files are never made again."""

import ast
import inspect
import json
import textwrap
from importlib import import_module
from pathlib import Path

import pytest

from companion.app.sessions import start_session
from companion.referee import Rules
from tests.evening import open_library
from tests.headless import Headless, screens
from tests.released.surface import PACKAGES, surface

RELEASED = {file.stem: json.loads(file.read_text()) for file in sorted(Path(__file__).parent.glob("*.json"))}
TODAY = surface()


def released(kind):
    return [(release, name) for release, pinned in RELEASED.items() for name in pinned[kind]]


def assert_takes_the_same_calls(then, now):
    by_name = {name: (kind, optional) for name, kind, optional in now}
    in_order = [name for name, kind, _ in then if kind.startswith("POSITIONAL")]
    assert [name for name, _, _ in now[: len(in_order)]] == in_order
    for name, kind, optional in then:
        assert by_name[name][0] in (kind, "POSITIONAL_OR_KEYWORD"), name
        assert by_name.pop(name)[1] >= optional, name
    assert [name for name, (kind, optional) in by_name.items() if not (optional or "VAR" in kind)] == []


@pytest.mark.parametrize(("release", "name"), released("names"))
def test_a_released_name_keeps_its_parameters_and_attributes(release, name):
    then, now = RELEASED[release]["names"][name], TODAY["names"][name]
    assert_takes_the_same_calls(then.get("parameters", []), now.get("parameters", []))
    assert set(then.get("members", ())) <= set(now.get("members", ()))
    for attribute, parameters in then.get("attributes", {}).items():
        assert (now["attributes"][attribute] is None) == (parameters is None), attribute
        assert_takes_the_same_calls(parameters or [], now["attributes"][attribute] or [])


@pytest.mark.parametrize(("release", "command"), released("commands"))
def test_a_released_command_keeps_its_flags(release, command):
    then, now = RELEASED[release]["commands"][command], TODAY["commands"][command]
    assert set(then["flags"]) <= set(now["flags"])
    assert now["needs"] <= then["needs"]


@pytest.mark.parametrize(
    ("route", "landmark"),
    [
        ("/", "new-game"),
        ("/?key=abc", "new-game"),
        ("/session/game", "dealer"),
        ("/ruling", "key-K"),
        ("/rules", "sheet-name"),
        ("/wizard", "preset-classic"),
        ("/history", "session-1"),
        ("/players", "player-1"),
        ("/settings", "backup"),
    ],
)
@screens
async def test_a_released_route_leads_to_its_screen(tmp_path, route, landmark):
    library = await open_library(tmp_path)
    start_session(library, "game", ["Ann", "Bo"], Rules())
    phone = await Headless().open(library, route)
    await phone.until(landmark)
    assert phone.device.navigator.route == route
    await library.close()


def written_docstring(value):
    """Dataclasses and named tuples make one up, and a subclass would inherit one."""
    return ast.get_docstring(ast.parse(textwrap.dedent(inspect.getsource(value))).body[0])


@pytest.mark.parametrize("package", PACKAGES)
def test_each_public_class_function_and_method_has_a_docstring(package):
    module, bare = import_module(package), []
    for name in module.__all__:
        value = getattr(module, name)
        members = vars(value).items() if inspect.isclass(value) else ()
        for label, member in [
            (name, value),
            *((f"{name}.{key}", one) for key, one in members if key[0] != "_"),
        ]:
            code = next(
                (getattr(member, at) for at in ("fget", "func", "__func__") if hasattr(member, at)), member
            )
            own = getattr(code, "__module__", "").startswith("companion") and callable(code)
            if own and not written_docstring(code):
                bare.append(label)
    assert not bare, " ".join(bare)
