"""The scripts that do for the screens what Flet cannot, as tags for the page's head."""

import json
from html import escape
from pathlib import Path

from companion.views.runtime.bounce import BOUNCE_SECONDS, SPOT_RADIUS
from companion.views.runtime.shell import SCREEN_TURNED
from companion.views.runtime.workarounds import REQUEST_KEY
from companion.views.widgets.basics import REPEATS
from companion.wording.languages import LANGUAGES, SPOKEN_AS
from companion.wording.page import page_words
from companion.wording.translator import translator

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
    code = (Path(__file__).parent / file).read_text(encoding="utf-8")
    attributes = "".join(f' data-{name}="{escape(str(value))}"' for name, value in data.items())
    return f"<script{attributes}>{code}</script>"
