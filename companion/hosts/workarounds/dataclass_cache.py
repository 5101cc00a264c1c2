"""Imported before anything else in the browser, to spare `dataclasses` its compiling.

Every Flet control is a dataclass, whose methods Python writes as text and compiles on import: about a
third of Python's share of a start. The build compiles those texts once. Any other is compiled as usual.
"""

import dataclasses
import marshal
from hashlib import blake2b
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_name("dataclass_cache.bin")
compiled: dict[bytes, bytes] = marshal.loads(FILE.read_bytes()) if FILE.exists() else {}


def _exec(source: str, *namespaces: dict[str, Any]) -> None:
    key = blake2b(source.encode(), digest_size=16).digest()
    if key not in compiled:
        compiled[key] = marshal.dumps(compile(source, "<string>", "exec", dont_inherit=True))
    exec(marshal.loads(compiled[key]), *namespaces)


vars(dataclasses)["exec"] = _exec
