"""The web page round the app, for the server and the offline build alike."""

import re
from pathlib import Path
from typing import Any

from companion.views.widgets.glyphs import FONTS

NAME = "Palace"
DESCRIPTION = "Referee, scorekeeper and house-rules wizard for the card game Palace"
FELT = "#14513A"
# Flet's client would otherwise fetch a script for animations from a CDN.
POLICY = (
    "default-src 'self' data: blob:; "
    "script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:; "
    "style-src 'self' 'unsafe-inline'; "
    "object-src 'none'"
)


class UnexpectedFlet(Exception):
    """One of flet-web's files is not as in the version that this was written for."""


def replace_once(text: str, pattern: str, replacement: str, file: str) -> str:
    changed, count = re.subn(pattern, lambda _: replacement, text, flags=re.DOTALL)
    if count != 1:
        raise UnexpectedFlet(f"flet-web's {file} has {count} matches for {pattern!r}, where one was expected")
    return changed


def index_html(extra_head: str = "") -> str:
    """flet-web's index.html as our own, still ready for Flet to patch. Raises UnexpectedFlet."""
    from flet_web import get_package_web_dir

    html = Path(get_package_web_dir(), "index.html").read_text(encoding="utf-8")
    splash = Path(__file__).with_name("splash.html").read_text(encoding="utf-8")
    head = (
        '<meta charset="UTF-8">\n'
        f'  <meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '  <meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '  <meta name="referrer" content="same-origin">\n'
        f'  <meta name="theme-color" content="{FELT}">'
    )
    for pattern, replacement in [
        ('<meta charset="UTF-8">', head),
        ('content="Flet application."', f'content="{DESCRIPTION}"'),
        ('content="Flet"', f'content="{NAME}"'),
        ("<title>Flet</title>", f"<title>{NAME}</title>"),
        ("<!-- fletAppConfig -->", "<!-- fletAppConfig -->"),
        ('<div id="loading".*?</div>', splash),
        ("</head>", f"{extra_head}\n</head>"),
    ]:
        html = replace_once(html, pattern, replacement, "index.html")
    return html


def bundled_fonts() -> list[dict[str, Any]]:
    """For Flutter's font list, which it loads before it draws: so no screen is drawn without them."""
    return [{"family": family, "fonts": [{"asset": f"../{file}"}]} for family, file in FONTS.items()]


def manifest() -> dict[str, Any]:
    return {
        "name": NAME,
        "short_name": NAME,
        "description": DESCRIPTION,
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "categories": ["games", "utilities"],
        "icons": [
            {
                "src": f"icons/{name}-{side}.png",
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": use,
            }
            for name, use in [("icon", "any"), ("icon-maskable", "maskable")]
            for side in (192, 512)
        ],
    }
