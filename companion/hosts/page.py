"""The web page round the app, for the server and the offline build alike."""

from pathlib import Path
from typing import Any

from companion.hosts.page_scripts import common_scripts
from companion.hosts.workarounds.flet_files import edited

NAME = "Palace"
DESCRIPTION = "Referee, scorekeeper and house-rules wizard for the card game Palace"
FELT = "#0F4A32"
# Flet's client would otherwise fetch a script for animations from a CDN.
POLICY = (
    "default-src 'self' data: blob:; "
    "script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:; "
    "style-src 'self' 'unsafe-inline'; "
    "object-src 'none'"
)


def source(name: str) -> str:
    """A piece of the page, by its path in this package."""
    return (Path(__file__).parent / name).read_text("utf-8")


def index_html(extra_head: str = "", edits: dict[str, str] | None = None) -> str:
    """flet-web's index.html as our own, still ready for Flet's settings. Raises UnexpectedFlet."""
    head = (
        '<meta charset="UTF-8">\n'
        f'  <meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '  <meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '  <meta name="referrer" content="same-origin">\n'
        f'  <meta name="theme-color" content="{FELT}">\n'
        f"  <style>html {{ background: {FELT}; }}</style>"
    )
    body = f"<script>\n{source('workarounds/page.js')}</script>\n{source('splash.html')}"
    ours = {
        '<meta charset="UTF-8">': head,
        'content="Flet application."': f'content="{DESCRIPTION}"',
        'content="Flet"': f'content="{NAME}"',
        "<title>Flet</title>": f"<title>{NAME}</title>",
        "<!-- fletAppConfig -->": "<!-- fletAppConfig -->",
        '<div id="loading".*?</div>': body,
        "</head>": f"{common_scripts()}{extra_head}\n</head>",
    }
    return edited("index.html", ours | (edits or {}))


def manifest() -> dict[str, Any]:
    """What a browser needs to install the app. Every address in it is relative."""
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
