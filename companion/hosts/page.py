"""The web page round the app and its scripts, for the server and the offline build alike."""

import json
from html import escape
from pathlib import Path
from typing import Any

from companion.hosts.workarounds.flet_files import edited
from companion.paths import ASSETS
from companion.views.runtime.bounce import BOUNCE_SECONDS, SPOT_RADIUS
from companion.views.runtime.shell import SCREEN_TURNED
from companion.views.runtime.workarounds import REQUEST_KEY
from companion.views.widgets.basics import REPEATS
from companion.wording.page import page_words
from companion.wording.translator import LANGUAGES, SPOKEN_AS, translator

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
PING = "still there?"
"""What the page sends on a silent socket, and the server sends back."""
PROTOCOL = "palace"
"""The websocket's subprotocol. A page offers its keys as further ones."""
_STORED_KEYS = "palace.keys"


def common_scripts() -> str:
    """For the served page and the offline one alike. They must run before Flutter's client."""
    languages = {
        code: {"voice": language.voice, "words": page_words(translator(code))}
        for code, language in LANGUAGES.items()
    }
    return "\n".join(
        [
            _tag("workarounds/requests.js", key=REQUEST_KEY),
            _tag("scripts/languages.js", languages=json.dumps(languages), spoken=json.dumps(SPOKEN_AS)),
            _tag("scripts/restart.js"),
            _tag("workarounds/webgl.js"),
            _tag("workarounds/slow_press.js"),
            _tag("workarounds/slow_frames.js"),
            _tag("workarounds/save_file.js"),
            _tag("workarounds/history.js"),
            _tag("workarounds/clipboard.js"),
            _tag("scripts/flat.js", key=SCREEN_TURNED),
            _tag("scripts/taps.js", seconds=BOUNCE_SECONDS, radius=SPOT_RADIUS, repeats=REPEATS),
            _tag("scripts/speech.js"),
        ]
    )


def served_scripts() -> str:
    """For a page that has a server."""
    keys = _tag("scripts/keys.js", stored=_STORED_KEYS, protocol=PROTOCOL)
    return f"{keys}\n{_tag('workarounds/connection.js', ping=PING)}"


def refusal_script() -> str:
    """For the page of a visitor who is not let in."""
    return _tag("scripts/refused.js", stored=_STORED_KEYS)


def _tag(file: str, **data: object) -> str:
    """The script finds `data` in `document.currentScript.dataset`."""
    code = source(file)
    attributes = "".join(f' data-{name}="{escape(str(value))}"' for name, value in data.items())
    return f"<script{attributes}>{code}</script>"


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


def is_a_page(path: str) -> bool:
    """Whether a server's path is one of the app's routes, which all get the same page, and not a file."""
    return "." not in path or path == "/index.html"


def font_licences() -> str:
    """The start of licenses.txt, to which Settings leads."""
    parts = ["The licences of Flet's client, of Flutter and of their parts are in assets/NOTICES."]
    for file in sorted(ASSETS.glob("fonts/**/LICENSE-*.txt")):
        parts += [f"== {file.stem.removeprefix('LICENSE-')} ==", file.read_text("utf-8")]
    return "\n\n".join(parts)
