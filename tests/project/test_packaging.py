"""What goes into a phone's package, and what it may count on there. `flet build` itself is not run."""

import asyncio
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from companion.hosts import phone
from companion.hosts.web_build.bundle import PURE
from companion.views.widgets.fonts import FONTS
from tests.support.paths import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def installed_on(system):
    """`flet build` fakes the system's name, and leaves sys.platform as the computer's own."""
    wanted = map(Requirement, PROJECT["dependencies"])
    machine = {"platform_system": system, "sys_platform": "linux"}
    return {one.name: one.specifier for one in wanted if not one.marker or one.marker.evaluate(machine)}


@pytest.mark.parametrize("system", ["Android", "iOS", "Emscripten"])
def test_a_phone_gets_what_the_offline_app_holds_and_nothing_of_the_server(system):
    assert set(installed_on(system)) == set(installed_on("Linux")) & set(PURE)
    assert ("2.13.4" in installed_on(system)["pydantic"]) == (system != "Emscripten")


@pytest.mark.parametrize("system", ["Darwin", "Windows"])
def test_every_computer_gets_the_same(system):
    assert installed_on(system) == installed_on("Linux")
    assert "flet-web" in installed_on(system)


def test_the_phone_and_its_screens_import_none_of_the_servers_packages():
    absent = [name.replace("-", "_") for name in installed_on("Linux").keys() - installed_on("Android")]
    code = f"""if True:
        import importlib, pkgutil, sys
        sys.modules.update(dict.fromkeys({absent}))
        import companion.hosts.phone, companion.views as views
        for module in pkgutil.walk_packages(views.__path__, "companion.views."):
            importlib.import_module(module.name)
    """
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_no_module_of_the_offline_app_reads_a_file_by_its_own_path():
    """It is imported from a zip, where a path finds nothing. A tool writes these two."""
    sources = [
        file for layer in ROOT.glob("companion/*/") if layer.name != "hosts" for file in layer.rglob("*.py")
    ]
    lines = [line for file in sources for line in file.read_text("utf-8").splitlines() if "__file__" in line]
    assert [line.split()[0] for line in lines] == ["WIDTHS", "LATE_WIDTHS"]


def test_the_phone_package_names_its_fonts_as_it_has_no_page_to_list_them(tmp_path, monkeypatch):
    page = SimpleNamespace()
    monkeypatch.setenv("FLET_APP_STORAGE_DATA", str(tmp_path))
    monkeypatch.setattr(phone, "attach", lambda page, library, *_: library.close())
    monkeypatch.setattr(phone.ft, "run", lambda main, assets_dir: asyncio.run(main(page)))
    phone.run()
    assert page.fonts == FONTS
