"""Reading and editing flet-web's files. Each edit checks that it found what it was written for."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import flet_web

FALLBACK_FONT = re.compile(r"/assets/fonts/[a-z0-9]+/v\d+/[^/]+")
"""For a letter that no bundled font has, Flutter asks for one of these again and again, until it gets any."""
ANY_FONT = "/assets/fonts/roboto.woff2"


class UnexpectedFlet(Exception):
    """One of flet-web's files is not as in the version that this was written for."""


def flet_folder() -> Path:
    """Where flet-web keeps its client, its page and Pyodide."""
    return Path(flet_web.get_package_web_dir())


@contextmanager
def expecting(name: str) -> Iterator[None]:
    """Turn a failure to make sense of one of flet-web's files into UnexpectedFlet."""
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise UnexpectedFlet(f"flet-web's {name} is not as expected ({error!r})") from error


def edited(name: str, edits: dict[str, str]) -> str:
    """One of flet-web's files, with each pattern replaced at the one place where it must stand."""
    text = (flet_folder() / name).read_text("utf-8")
    for pattern, replacement in edits.items():
        found = list(re.finditer(pattern, text, re.DOTALL))
        if len(found) != 1:
            raise UnexpectedFlet(
                f"flet-web's {name} has {len(found)} matches for {pattern!r}, where one was expected"
            )
        text = text[: found[0].start()] + replacement + text[found[0].end() :]
    return text


def configured(html: str, **settings: Any) -> str:
    """A page with Flet's settings written into it, which Flet can do only to a file."""
    with TemporaryDirectory() as folder:
        page = Path(folder, "index.html")
        page.write_text(html, "utf-8")
        flet_web.patch_index_html(str(page), no_cdn=True, **settings)
        return page.read_text("utf-8")


def font_list(own: dict[str, str], keeps: Callable[[str], bool]) -> list[dict[str, Any]]:
    """FontManifest.json, with our `own` files by family, and those of Flet's files that `keeps` accepts.

    Flutter loads every font on this list before it draws. Flet's has twenty for mathematics, and lacks
    Roboto, which is then asked of Google. Fonts that come by `page.fonts` alone miss the first screen.
    """
    name = "assets/FontManifest.json"
    with expecting(name):
        listed = json.loads((flet_folder() / name).read_bytes())
        kept = [family for family in listed if keeps(f"assets/{family['fonts'][0]['asset']}")]
    added = {"Roboto": "fonts/roboto.woff2"} | {family: f"../{file}" for family, file in own.items()}
    return [*kept, *({"family": family, "fonts": [{"asset": file}]} for family, file in added.items())]
