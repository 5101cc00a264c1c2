"""Runs in Pyodide under Node: turns /stage and the standard library into bytecode."""

import ast
import marshal
import re
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

STAGE = Path("/stage")
UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
UNUSED = {
    *("_pyrepl", "pydoc", "pydoc_data", "unittest", "doctest", "pdb", "bdb", "trace", "tabnanny", "pyclbr"),
    *("cProfile", "profile", "pstats", "timeit", "modulefinder", "pickletools", "compileall", "zipapp"),
    *("xmlrpc", "wsgiref", "ftplib", "imaplib", "poplib", "smtplib", "mailbox", "socketserver"),
    *("multiprocessing", "dbm", "shelve", "optparse", "plistlib", "wave"),
    *("argparse", "configparser", "tomllib", "tarfile"),
    *("_pydecimal", "_pyio", "_pydatetime"),  # slow twins of modules that are built in
}
"""Of the standard library: tools for developers, and what no browser can do."""
UNUSED_ENCODINGS = re.compile(
    r"encodings/(cp(?!125|437|874)|mac_(?!roman)|iso2022|koi8|euc|ptcp|kz|hp_|palm)"
)
"""Those of old mainframes and systems. A sheet is read as Unicode or in one of Windows's."""


def drop_docstrings(node: ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef) -> None:
    """Python's own -OO would drop the asserts too, and leave each dataclass to write itself a docstring."""
    match node.body:
        case [ast.Expr(ast.Constant(str()) as docstring), *_]:
            docstring.value = node.name if isinstance(node, ast.ClassDef) else ""
        case _:
            pass
    for child in node.body:
        if isinstance(child, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            drop_docstrings(child)


def bytecode(source: bytes | ast.Module, name: str, optimize: int = 0) -> bytes:
    """A .pyc file that is never held against its source."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return UNCHECKED_HEADER + marshal.dumps(code)


def fill_compile_cache() -> None:
    """Define every dataclass and pattern that the screens use, and keep the code that this compiles."""
    sys.dont_write_bytecode = True
    sys.path[:0] = [str(STAGE), str(STAGE / "__pypackages__")]
    cache, flet = import_module("compile_cache"), import_module("flet")
    for file in [STAGE / "main.py", *sorted(STAGE.glob("companion/views/**/*.py"))]:
        for name in re.findall(r"\bft\.(\w+)", file.read_text("utf-8")):
            getattr(flet, name, None)
        if file.stem not in ("main", "__init__"):
            import_module(".".join(file.relative_to(STAGE).with_suffix("").parts))
    cache.FILE.write_bytes(marshal.dumps(cache.compiled))


def import_the_rest() -> None:
    """Whatever the app imports only when it is needed must not first fail on a phone."""
    for package in sorted((STAGE / "__pypackages__").iterdir()):
        import_module(package.stem)
    for file in sorted(STAGE.glob("companion/*/**/[!_]*.py")):
        parts = file.relative_to(STAGE).with_suffix("").parts
        for_a_computer = parts[1] == "hosts" or parts[1:] == ("storage", "lock")
        if file.stem == "browser" or not for_a_computer:
            import_module(".".join(parts))


def compile_stage() -> None:
    """Replace each source file with its bytecode."""
    for file in sorted(STAGE.rglob("*.py")):
        tree = ast.parse(file.read_bytes())
        drop_docstrings(tree)
        file.with_suffix(".pyc").write_bytes(bytecode(tree, str(file.relative_to(STAGE))))
        file.unlink()


def compile_standard_library() -> None:
    """Write a python_stdlib.zip of bytecode, to stand in for Pyodide's of source."""
    (archive,) = (entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(archive) as source, zipfile.ZipFile(STAGE / "python_stdlib.zip", "w") as output:
        for name in source.namelist():
            if re.split(r"[./]", name)[0] in UNUSED or UNUSED_ENCODINGS.match(name):
                continue
            content = source.read(name)
            if name.endswith(".py"):
                name, content = f"{name}c", bytecode(content, name, optimize=2)
            output.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    # Importing one of these now fails here, as it would on a phone.
    sys.modules.update(dict.fromkeys(UNUSED))  # type: ignore[arg-type]
    fill_compile_cache()
    import_the_rest()
    compile_stage()
    compile_standard_library()
