"""app.zip: the Python that the browser runs, with the packages it needs."""

import shutil
import subprocess
import sys
from importlib import metadata, util
from pathlib import Path

from companion.hosts.page import font_licences, source
from companion.hosts.web_build.client import TEMPLATES
from companion.hosts.web_build.folder import BuildError, write_zip
from companion.hosts.workarounds.flet_client import Runtime
from companion.paths import PACKAGE

# Pure Python, so the installed copies serve. Each is given with its module.
PURE = {
    "annotated-types": "annotated_types",
    "et-xmlfile": "et_xmlfile",
    "flet": "flet",
    "flet-audio": "flet_audio",
    "ftfy": "ftfy",
    "openpyxl": "openpyxl",
    "pydantic": "pydantic",
    "python-dateutil": "dateutil",
    "repath": "repath",
    "segno": "segno",
    "six": "six",
    "tinydb": "tinydb",
    "typing-extensions": "typing_extensions",
    "typing-inspection": "typing_inspection",
}
UNUSED = shutil.ignore_patterns(
    *("__pycache__", "*.pyi", "py.typed", "*.po", "*.pot"),
    *("v1", "mypy.py", "testing"),  # of pydantic and Flet
    *("*.so", "*.pyd", "cli.py", "zoneinfo"),  # speed-ups, commands, and dateutil's zones
    *("web_build", "assets", "*.js", "*.html"),  # ours, for the build and the page
)
# Flet's worker puts this name on sys.path, where a zip file does as well as a folder.
LIBRARIES = "__pypackages__"
# These are inflated when they are imported. The rest pack better together, and are inflated at each start.
_NEEDED_LATER = (
    *("openpyxl", "et_xmlfile", "dateutil", "ftfy", "segno"),
    *("companion/views/screens/", "companion/app/importing/"),
)
_PYTHON_RAISED = 86  # the exit status of precompile.mjs


def gather(stage: Path, script: str, runtime: Runtime) -> None:
    """Put the entry script, the app and its packages in `stage`, as source."""
    fetch_compiled_packages(stage, runtime)
    (stage / "main.py").write_text(f"import compile_cache\n{script}", "utf-8")
    shutil.copyfile(PACKAGE / "hosts/workarounds/compile_cache.py", stage / "compile_cache.py")
    if "companion" in script:  # a benchmark's baseline must not pay for unpacking the app
        shutil.copytree(PACKAGE, stage / "companion", ignore=UNUSED, copy_function=shutil.copyfile)
    (stage / LIBRARIES).mkdir()
    # ftfy imports these for aligning text in a terminal, which the app never asks of it. They take 6 MB.
    (stage / LIBRARIES / "wcwidth.py").write_text("wcswidth = wcwidth = None\n", "utf-8")
    for package, module in PURE.items():
        spec = util.find_spec(module)
        if spec is None or spec.origin is None:
            raise BuildError(f"The package {package} is not installed, and the app needs it.")
        origin = Path(spec.origin)
        if spec.submodule_search_locations:
            shutil.copytree(
                origin.parent, stage / LIBRARIES / module, ignore=UNUSED, copy_function=shutil.copyfile
            )
        else:
            shutil.copyfile(origin, stage / LIBRARIES / origin.name)


def fetch_compiled_packages(stage: Path, runtime: Runtime) -> None:
    """Install the WebAssembly builds of the packages that are not pure Python."""
    wanted = [
        f"pydantic-core=={metadata.version('pydantic-core')}",
        f"msgpack<={metadata.version('msgpack')}",
    ]
    options = [
        "--no-deps",
        "--no-compile",
        "--only-binary=:all:",
        "--disable-pip-version-check",
        "--retries=2",
    ]
    browser = ["--python-version", runtime.python, "--platform", runtime.platform]
    python = python_with_pip(stage.with_name("pip"))
    if problem := run(python, "-m", "pip", "install", *options, *browser, "--target", stage, *wanted):
        raise BuildError(
            f"Could not get {' and '.join(wanted)} for the browser from the package index: {problem}"
        )
    for record in stage.glob("*.dist-info"):
        shutil.rmtree(record)


def python_with_pip(scratch: Path) -> Path:
    """Installers such as uv and pipx make environments that have no pip."""
    if util.find_spec("pip"):
        return Path(sys.executable)
    if problem := run(sys.executable, "-m", "venv", scratch):
        raise BuildError(f"The build needs pip, which this Python neither has nor can set up: {problem}")
    return scratch / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def precompile(node: str, stage: Path, pyodide: Path) -> str | None:
    """Swap all source for bytecode, made by the Python that will run it. Gives the problem if Node fails.

    Raises BuildError if that Python cannot import the app, as no phone could then.
    """
    compiled = stage.with_name("compiled")
    shutil.copytree(stage, compiled)
    done = _finished(node, TEMPLATES / "precompile.mjs", pyodide, compiled, TEMPLATES / "precompile.py")
    if done.returncode == _PYTHON_RAISED:
        raise BuildError(f"The app would not start in a browser: {_complaint(done)}")
    if done.returncode:
        return _complaint(done)
    (compiled / "python_stdlib.zip").replace(pyodide / "python_stdlib.zip")
    # Bytecode is imported straight from an archive, which saves unpacking hundreds of files at each start.
    libraries = (compiled / LIBRARIES).rename(stage.with_name("libraries"))
    for package in compiled.glob("companion"):
        package.rename(libraries / package.name)
    write_zip(libraries, compiled / LIBRARIES, _NEEDED_LATER)
    shutil.rmtree(stage)
    compiled.rename(stage)
    return None


def pack(stage: Path, site: Path) -> None:
    """Write app.zip, and the licences of all that the site holds."""
    write_zip(stage, site / "app.zip")
    licences = [
        font_licences(),
        "== Pyodide ==",
        "Its source is at https://github.com/pyodide/pyodide, under this licence:",
        source("web_build/licences/MPL-2.0.txt"),
        "== Python ==",
        "Its standard library is compiled to bytecode here, and some modules are left out.",
        source("web_build/licences/python.txt"),
        *map(licence, [*PURE, "pydantic-core", "msgpack"]),
    ]
    # With a byte order mark, as a static host may not name the encoding.
    (site / "licenses.txt").write_text("\n\n".join(licences), "utf-8-sig")


def licence(package: str) -> str:
    """The name and text of an installed package's licence."""
    found = metadata.distribution(package)
    name = found.metadata.get_all("License-Expression") or found.metadata.get_all("License") or []
    files = [file for file in found.files or [] if file.name.startswith(("LICEN", "COPYING"))]
    return "\n\n".join([f"== {package} ==", *name, *(file.read_text("utf-8") for file in files)])


def run(*command: str | Path) -> str | None:
    """Run a program, and give its last complaint if it fails."""
    done = _finished(*command)
    return _complaint(done) if done.returncode else None


def _finished(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", stdin=subprocess.DEVNULL)


def _complaint(done: subprocess.CompletedProcess[str]) -> str:
    lines = [line.strip() for line in (done.stdout + done.stderr).splitlines() if line.strip()]
    complaints = [line for line in lines if "error" in line.lower()] or lines
    return complaints[-1][:300] if complaints else f"exit status {done.returncode}"
