"""The workflow that publishes the offline app installs only versions that are pinned."""

import tomllib
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.paths import ROOT

PINS = ".github/constraints.txt"
RUNNER = {"platform_system": "Linux", "sys_platform": "linux", "os_name": "posix", "python_version": "3.11"}


def on_the_runner(lines, extras=()):
    wanted = map(Requirement, lines)
    settings = [RUNNER | {"extra": extra} for extra in ("", *extras)]
    return [one for one in wanted if not one.marker or any(map(one.marker.evaluate, settings))]


def test_the_workflow_pins_every_package_to_a_version_that_the_project_allows():
    assert f"pip install --constraint {PINS} ." in (ROOT / ".github/workflows/pages.yml").read_text()
    lines = [line for line in (ROOT / PINS).read_text().splitlines() if not line.startswith("#")]
    pins = {canonicalize_name(name): version for name, version in (line.split("==") for line in lines)}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    waiting = on_the_runner(project["dependencies"])
    while waiting:
        wanted = waiting.pop()
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier, wanted
        # Only the installed version's needs can be looked up.
        found = next(iter(metadata.distributions(name=wanted.name)), None)
        if found and found.version == pins[canonicalize_name(wanted.name)]:
            waiting += on_the_runner(found.requires or [], wanted.extras)
