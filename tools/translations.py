"""`python tools/translations.py` brings the Norwegian catalog in line with the code, and compiles it."""

import ast
import io
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

PACKAGE = Path(__file__).parents[1] / "companion"
SOURCE = PACKAGE / "wording/locale/nb/LC_MESSAGES/palace.po"
COMPILED = SOURCE.with_suffix(".mo")
# NotationError is listed because a name that is typed in the app can raise it.
_PROBLEMS = ("Problem", "RulesError", "UnknownRuleError", "ConflictError", "NotationError")
_MARKERS = {"t": 1, "later": 1, "plural": 2} | dict.fromkeys(_PROBLEMS, 1)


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


def read_catalog() -> Catalog:
    with SOURCE.open("rb") as file:
        return pofile.read_po(file, locale="nb")


def compiled(catalog: Catalog) -> bytes:
    output = io.BytesIO()
    mofile.write_mo(output, catalog)
    return output.getvalue()


def main() -> None:
    catalog = read_catalog()
    catalog.update(texts_in_code(), no_fuzzy_matching=True, update_creation_date=False)
    with SOURCE.open("wb") as file:
        pofile.write_po(file, catalog, width=0, no_location=True, ignore_obsolete=True, sort_output=True)
    COMPILED.write_bytes(compiled(read_catalog()))
    missing = [message for message in catalog if message.id and not all(message.string or [""])]
    print(f"{len(catalog)} texts, {len(missing)} to translate in {SOURCE.name}")


if __name__ == "__main__":
    main()
