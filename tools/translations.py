"""`python tools/translations.py` brings every catalog in line with the code, and compiles it."""

import ast
import io
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from companion.wording.translator import LANGUAGES

PACKAGE = Path(__file__).parents[1] / "companion"
TRANSLATED = [code for code in LANGUAGES if code != "en"]
# NotationError is listed because a name that is typed in the app can raise it.
_PROBLEMS = ("Problem", "RulesError", "UnknownRuleError", "ConflictError", "NotationError", "Outdated")
_MARKERS = {"t": 1, "msgid": 1, "plural": 2} | dict.fromkeys(_PROBLEMS, 1)


def texts_in_code() -> Catalog:
    """Read from the syntax tree, as Babel's own reader misses calls inside f-strings."""
    found = Catalog()
    trees = (ast.parse(file.read_text("utf-8")) for file in sorted(PACKAGE.rglob("*.py")))
    for call in (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)):
        forms = _MARKERS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""), 0)
        texts = [str(text.value) for text in call.args[:forms] if isinstance(text, ast.Constant)]
        if texts:
            found.add(tuple(texts) if forms > 1 else texts[0])
    return found


def source(language: str) -> Path:
    return PACKAGE / "wording/locale" / language / "LC_MESSAGES/palace.po"


def read_catalog(language: str) -> Catalog:
    if not source(language).exists():
        return Catalog(language, project="Palace", fuzzy=False, header_comment="")
    with source(language).open("rb") as file:
        return pofile.read_po(file, locale=language)


def compiled(catalog: Catalog) -> bytes:
    output = io.BytesIO()
    mofile.write_mo(output, catalog)
    return output.getvalue()


def update(language: str) -> None:
    catalog, path = read_catalog(language), source(language)
    catalog.update(texts_in_code(), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=0, no_location=True, ignore_obsolete=True, sort_output=True)
    path.with_suffix(".mo").write_bytes(compiled(read_catalog(language)))
    missing = [message for message in catalog if message.id and not all(message.string or [""])]
    print(f"{len(catalog)} texts, {len(missing)} to translate in {path.relative_to(PACKAGE.parent)}")


if __name__ == "__main__":
    for language in TRANSLATED:
        update(language)
