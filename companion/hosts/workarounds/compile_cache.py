"""Imported before anything else in the browser, to spare Python the compiling that it does at each start.

Every Flet control is a dataclass, whose methods Python writes as text and compiles on import: about a
third of Python's share of a start. Regular expressions take a tenth. The build compiles both once, and
any other is compiled as usual.
"""

import _sre
import dataclasses
import marshal
import re
from hashlib import blake2b
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_name("compile_cache.bin")
compiled: dict[bytes, bytes] = marshal.loads(FILE.read_bytes()) if FILE.exists() else {}
_compiler = vars(re)["_compiler"]


def _key(source: str) -> bytes:
    return blake2b(source.encode(), digest_size=16).digest()


def _exec(source: str, *namespaces: dict[str, Any]) -> None:
    if (key := _key(source)) not in compiled:
        compiled[key] = marshal.dumps(compile(source, "<string>", "exec", dont_inherit=True))
    exec(marshal.loads(compiled[key]), *namespaces)


def _compile_pattern(pattern: str | bytes, flags: int = 0) -> re.Pattern[Any]:
    """`re._compiler.compile`, with all but its last step taken from the cache."""
    if (key := _key(ascii((pattern, flags)))) not in compiled:
        parsed = _compiler._parser.parse(pattern, flags)
        code, state = [int(word) for word in _compiler._code(parsed, flags)], parsed.state
        names = {number: name for name, number in state.groupdict.items()}
        by_number = tuple(names.get(number) for number in range(state.groups))
        compiled[key] = marshal.dumps(
            (flags | state.flags, code, state.groups - 1, state.groupdict, by_number)
        )
    ready: re.Pattern[Any] = vars(_sre)["compile"](pattern, *marshal.loads(compiled[key]))
    return ready


vars(dataclasses)["exec"] = _exec
_compiler.compile = _compile_pattern
