"""The scripts that do for the screens what Flet cannot, as tags for the page's head."""

from html import escape
from pathlib import Path

from companion.wording.translator import Translator


def common_scripts() -> str:
    """For the served page and the offline one alike. They must run before Flutter's client."""
    return ""


def served_scripts(t: Translator) -> str:
    """For a page that has a server, in the language of its browser."""
    return _tag("admission.js", too_large=t("That was too much to send at once, so it was left out."))


def _tag(file: str, **data: object) -> str:
    """The script finds `data` in `document.currentScript.dataset`."""
    code = (Path(__file__).parent / file).read_text(encoding="utf-8")
    attributes = "".join(f' data-{name.replace("_", "-")}="{escape(str(v))}"' for name, v in data.items())
    return f"<script{attributes}>{code}</script>"
