"""Runs in Pyodide under Node: turns /stage and the standard library into bytecode."""

import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

STAGE = Path("/stage")
UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# Tools for developers, and slow twins of modules that are built in.
UNUSED = ("_pyrepl/", "pydoc", "unittest/", "doctest", "pdb", "xmlrpc/", "wsgiref/", "_pydecimal", "_pyio")


def bytecode(source: bytes, name: str) -> bytes:
    return UNCHECKED_HEADER + marshal.dumps(compile(source, name, "exec", dont_inherit=True))


def compile_stage() -> None:
    for file in sorted(STAGE.rglob("*.py")):
        file.with_suffix(".pyc").write_bytes(bytecode(file.read_bytes(), str(file.relative_to(STAGE))))
        file.unlink()


def compile_standard_library() -> None:
    (archive,) = (entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(archive) as source, zipfile.ZipFile(STAGE / "python_stdlib.zip", "w") as output:
        for name in source.namelist():
            if name.startswith(UNUSED):
                continue
            content = source.read(name)
            if name.endswith(".py"):
                name, content = f"{name}c", bytecode(content, name)
            output.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    compile_stage()
    compile_standard_library()
