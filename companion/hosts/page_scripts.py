"""The scripts that do for the screens what Flet cannot, as tags for the page's head."""

import json
from html import escape
from pathlib import Path

from companion.views.runtime.bounce import BOUNCE_SECONDS, SPOT_RADIUS
from companion.views.runtime.workarounds import REQUEST_KEY
from companion.views.widgets.basics import REPEATS
from companion.wording.translator import LANGUAGES, Translator, translator

PING = "still there?"
"""What the page sends on a silent socket, and the server sends back."""


def common_scripts() -> str:
    """For the served page and the offline one alike. They must run before Flutter's client."""
    return "\n".join(
        [
            _tag("workarounds/requests.js", key=REQUEST_KEY),
            _tag("workarounds/history.js"),
            _tag("workarounds/clipboard.js"),
            _tag("scripts/taps.js", seconds=BOUNCE_SECONDS, radius=SPOT_RADIUS, repeats=REPEATS),
            _tag("scripts/speech.js"),
        ]
    )


def served_scripts() -> str:
    """For a page that has a server. It carries every language, as Python is out of reach when it speaks."""
    words = {language: _connection_words(translator(language)) for language in LANGUAGES}
    return _tag("workarounds/connection.js", words=json.dumps(words), ping=PING)


def _connection_words(t: Translator) -> dict[str, list[str]]:
    check = t("Check that this phone is on the same Wi-Fi, and that the computer running Palace is awake.")
    return {
        "lost": [t("The connection is lost"), check, t("The game is safe, and comes back by itself.")],
        "stalled": [t("The connection has stalled"), check],
        "too_large": [t("That was too much to send at once, so it was left out.")],
    }


def _tag(file: str, **data: object) -> str:
    """The script finds `data` in `document.currentScript.dataset`."""
    code = (Path(__file__).parent / file).read_text(encoding="utf-8")
    attributes = "".join(f' data-{name}="{escape(str(value))}"' for name, value in data.items())
    return f"<script{attributes}>{code}</script>"
