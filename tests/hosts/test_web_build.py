"""What a build refuses, and what it leaves alone. tests/browser/test_offline.py runs a whole one."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import flet_web
import pytest
from PIL import Image

from companion.hosts.page import index_html, manifest
from companion.hosts.web_build import BuildError, build, build_web, bundle, folder
from companion.hosts.workarounds.flet_client import NEEDED
from companion.paths import ASSETS, PACKAGE


def tree(root):
    return {name: (root / name).read_text() for name in folder.files_in(root)}


def plant(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def refusal(target, base="/"):
    with pytest.raises(BuildError) as raised:
        build_web(target, base, report=lambda _: None)
    assert "\n" not in str(raised.value)
    return str(raised.value)


@pytest.fixture
def flet_files(tmp_path, monkeypatch):
    """A copy of flet-web's files to damage."""
    copy = tmp_path / "flet"
    for name in NEEDED:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(Path(flet_web.get_package_web_dir(), name), copy / name)
    monkeypatch.setenv("FLET_WEB_PATH", str(copy))
    return copy


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    plant(tmp_path, {"index.html": "mine", "photos/cabin.jpg": "snow"})
    assert "did not write" in refusal(tmp_path)
    assert "is a file" in refusal(tmp_path / "index.html")
    assert tree(tmp_path) == {"index.html": "mine", "photos/cabin.jpg": "snow"}


def test_a_second_build_removes_only_what_the_first_wrote(tmp_path):
    target = tmp_path / "site"
    folder.replace(target, plant(tmp_path / "one", {"index.html": "1", "fonts/old.ttf": "1"}))
    plant(target, {"CNAME": "mine", "fonts/mine.ttf": "mine"})
    folder.replace(target, plant(tmp_path / "two", {"index.html": "2"}))
    assert tree(target) == {
        folder.RECEIPT: "index.html",
        "CNAME": "mine",
        "fonts/mine.ttf": "mine",
        "index.html": "2",
    }


def test_a_zip_holds_the_site_at_its_top_and_replaces_only_an_earlier_build(tmp_path):
    target = tmp_path / "new" / "Palace.ZIP"
    for number in "12":
        folder.replace(target, plant(tmp_path / number, {"index.html": number, f"fonts/{number}.ttf": ""}))
    with zipfile.ZipFile(target) as archive:
        assert all(entry.external_attr >> 16 & 0o004 for entry in archive.infolist()), (
            "unreadable to a server"
        )
        archive.extractall(tmp_path / "unpacked")
    assert tree(tmp_path / "unpacked") == {
        folder.RECEIPT: "fonts/2.ttf\nindex.html",
        "fonts/2.ttf": "",
        "index.html": "2",
    }
    assert list(target.parent.iterdir()) == [target]

    photos = shutil.make_archive(tmp_path / "photos", "zip", plant(tmp_path / "cabin", {"cabin.jpg": "snow"}))
    assert "did not write" in refusal(Path(photos))
    assert "did not write" in refusal(plant(tmp_path, {"text.zip": "mine"}) / "text.zip")


def test_a_receipt_cannot_name_a_file_outside_the_folder(tmp_path):
    plant(tmp_path, {"diary": "mine", f"site/{folder.RECEIPT}": f"../diary\n{tmp_path / 'diary'}"})
    folder.replace(tmp_path / "site", plant(tmp_path / "new", {"index.html": "2"}))
    assert (tmp_path / "diary").read_text() == "mine"


@pytest.mark.parametrize(
    ("base", "path"), [("/", "/"), ("", "/"), ("palace", "/palace/"), ("/a/b.c", "/a/b.c/"), ("/x//", "/x/")]
)
def test_the_base_is_tidied(base, path):
    assert build.url_path(base) == path


@pytest.mark.parametrize("base", ["https://example.org/", "/a b/", '/"/', "/../", "./", "/a?b", "C:\\x"])
def test_a_base_that_is_no_url_path_is_refused(tmp_path, base):
    assert repr(base) in refusal(tmp_path / "site", base)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("canvaskit/canvaskit.wasm", None),
        ("pyodide/pyodide.asm.wasm", ""),
        ("index.html", "<html></html>"),
        ("flutter_bootstrap.js", "start()"),
        ("python-worker.js", "start()"),
        ("main.dart.js", "start()"),
        ("main.dart.mjs", "start()"),
        ("canvaskit/skwasm.wasm", None),
        ("pyodide/pyodide-lock.json", "{}"),
        ("assets/FontManifest.json", "nonsense"),
    ],
)
def test_unexpected_flet_files_stop_the_build_and_keep_the_last(tmp_path, flet_files, name, content):
    target = tmp_path / "site"
    folder.replace(target, plant(tmp_path / "last", {"index.html": "the last build"}))
    before = tree(target)
    if content is None:
        (flet_files / name).unlink()
    else:
        (flet_files / name).write_text(content)
    assert f"flet-web's {name}" in refusal(target)
    assert tree(target) == before


def test_an_index_without_the_wheels_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    message = refusal(tmp_path / "site")
    assert "package index" in message and "pydantic-core" in message
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(("node", "said"), [(None, "Node was not found"), ("python", "Node failed")])
def test_without_a_working_node_the_source_is_shipped(tmp_path, monkeypatch, node, said):
    monkeypatch.setattr(bundle, "fetch_compiled_packages", lambda stage, _: stage.mkdir())
    monkeypatch.setattr(build, "download_sizes", lambda _: {"js": 0})
    monkeypatch.setattr(shutil, "which", lambda _: node and sys.executable)
    lines = []
    build_web(tmp_path / "site", report=lines.append)
    assert any(said in line for line in lines)
    licences = (tmp_path / "site/licenses.txt").read_text("utf-8")
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Twemoji", "== tinydb =="):
        assert words in licences
    with zipfile.ZipFile(tmp_path / "site/app.zip") as app:
        assert {"main.py", "companion/hosts/browser.py", "__pypackages__/flet/app.py"} <= set(app.namelist())


@pytest.mark.skipif(not shutil.which("node"), reason="There is no Node to run Pyodide.")
def test_a_package_that_the_browser_cannot_import_stops_the_build(tmp_path, monkeypatch):
    def gather(stage, *_):
        files = {"main.py": "", "__pypackages__/flet.py": "", "__pypackages__/late.py": "import winreg"}
        plant(stage, files)
        shutil.copy(PACKAGE / "hosts/workarounds/compile_cache.py", stage)

    monkeypatch.setattr(bundle, "gather", gather)
    message = refusal(tmp_path / "site")
    assert "would not start in a browser" in message and "winreg" in message
    assert not (tmp_path / "site").exists()


def test_the_page_is_ours_and_flet_can_still_patch_it(tmp_path):
    page = tmp_path / "index.html"
    page.write_text(index_html('<meta name="extra" content="\\1">'), "utf-8")
    flet_web.patch_index_html(str(page), base_href="/cards/", no_cdn=True)
    head = page.read_text("utf-8").partition("</head>")[0]
    assert "<title>Palace</title>" in head and '<meta name="extra" content="\\1">' in head
    assert '<base href="/cards/">' in head and "flet.noCdn=true" in head
    assert head.index("Content-Security-Policy") < head.index("<script")


def test_the_icons_are_what_the_manifest_says():
    icons = manifest()["icons"]
    assert len(icons) == 4
    for icon in icons:
        with Image.open(ASSETS / icon["src"]) as picture:
            assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_a_pattern_from_the_cache_is_the_pattern_that_python_compiles():
    code = r"""if True:
        import re
        cases = [(r"(?i)(?P<who>[^\W\d]+)(: (\d))?", 0), (rb"a.(b)", re.DOTALL), ("[\u3000-\u9fff]{2}", 0)]
        usual = [re.compile(*case) for case in cases]
        from companion.hosts.workarounds import compile_cache
        for _ in ("filling", "using"):
            re.purge()
            cached = [re.compile(*case) for case in cases]
            assert cached == usual and cached[0] is not usual[0] and len(compile_cache.compiled) == 3
            assert cached[0].match("Åse: 7").group("who", 3) == ("Åse", "7")
    """
    subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent, check=True)
