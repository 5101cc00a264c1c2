"""The pages for a visitor who is not let in. They hold no names and no data."""

from html import escape

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from companion.hosts.page import FELT, refusal_script
from companion.wording.translator import Translator, best_language, translator

_PAGE = """<!DOCTYPE html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="theme-color" content="{felt}">
<title>Palace</title>
<link rel="icon" href="/favicon.png">
<style>
  body {{ margin: 0; background: {felt}; color: #FFFDF6; font: 1rem/1.4 system-ui, sans-serif; }}
  main {{ max-width: 26rem; margin: 3vh auto 0; padding: 0 1.5rem; text-align: center; }}
  h1 {{ margin: 0; color: #F2C14E; font: bold 1.5rem/1.2 system-ui, sans-serif; }}
  input, button {{ box-sizing: border-box; width: 100%; min-height: 48px; margin-top: .5rem; padding: 0 1rem;
    border: 0; border-radius: 14px; font: inherit; color: #1B1B1B; background: #FFFDF6; }}
  button {{ margin-bottom: 1.5rem; background: #F2C14E; font-weight: bold; }}
</style>
<main><img src="/icons/loading-animation.png" alt="" width="88"><h1>{title}</h1>{paragraphs}{form}</main>
{script}
</html>
"""
# An iPhone's icon has storage of its own and no address bar, so it can only get its key by a paste.
_FORM = """<form>
<label>{label}<input name="link" required pattern=".*key=[0-9a-f]{{32}}.*" title="{hint}" autocomplete="off"
  autocapitalize="off"></label>
<button>{open}</button>
</form>"""


def language_of(visitor: HTTPConnection) -> Translator:
    return translator(best_language(visitor.headers.get("accept-language", "").split(",")))


def not_admitted(t: Translator, *, had_key: bool) -> HTMLResponse:
    form = _FORM.format(
        label=escape(t("Or paste the link here")),
        hint=escape(t("Paste the whole link, with its key.")),
        open=escape(t("Open")),
    )
    return _page(
        t,
        403,
        t("This link no longer works") if had_key else t("This table is private"),
        *([t("Its session has been deleted, or its invitation withdrawn.")] if had_key else []),
        t("To join a session, ask the host to tap Invite in the table’s menu, and scan the code."),
        t("If you are the host, open the whole address that palace printed when it started."),
        form=form,
    )


def full(t: Translator) -> HTMLResponse:
    return _page(
        t,
        429,
        t("This table is full"),
        t("Too many screens are connected. Close one that nobody is using, and reload this page."),
    )


def _page(t: Translator, status: int, title: str, *paragraphs: str, form: str = "") -> HTMLResponse:
    text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    page = _PAGE.format(
        felt=FELT,
        language=t.language,
        title=escape(title),
        paragraphs=text,
        form=form,
        script=refusal_script(),
    )
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})
