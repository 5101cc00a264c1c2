"""What a form holds but has not saved, as text for a device to keep. It is in no backup."""

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from companion.scores.groups import Groups

MOST_DRAFTS = 24
# In characters. A browser gives a site about 5 million, which the settings and unsaved plays need too.
LONGEST_DRAFT = 100_000
ALL_DRAFTS = 250_000
A_MONTH = 31 * 24 * 3600
_ONLY_GROUP = "0"


class KeptPart(NamedTuple):
    """One part of a form. `over` marks what it was a change to, or is None if that does not matter."""

    over: int | None
    value: Any


class KeptDraft(NamedTuple):
    at: int = 0
    parts: dict[str, KeptPart] = {}  # noqa: RUF012


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def mark(value: object) -> int:
    """A short stand-in for a value, the same in every run."""
    return zlib.crc32(value if isinstance(value, bytes) else ascii(value).encode())


def to_plain(kind: Any, value: object) -> object:
    return value if kind is str else _adapter(kind).dump_python(value, mode="json")


def from_plain(kind: Any, plain: object) -> object:
    """Raises ValueError if it is not of that kind."""
    return _adapter(kind).validate_python(plain)


def write_draft(draft: KeptDraft) -> str:
    return json.dumps(draft, separators=(",", ":"))


def read_draft(text: str | None) -> KeptDraft:
    """One that cannot be read is empty."""
    with suppress(ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        at, parts = json.loads(text or "")
        return KeptDraft(int(at), {name: KeptPart(*part) for name, part in parts.items()})
    return KeptDraft()


def draft_key(group: str, about: tuple[object, ...]) -> str:
    return "/".join(map(str, (group, *about)))


def group_key(groups: Groups, group: str) -> str:
    """A new phone's group gets another id at each start until it is stored, so drafts do not go by that."""
    return _ONLY_GROUP if group and groups.is_one_unnamed else group


def regrouped(drafts: Mapping[str, str], groups: Groups) -> dict[str, str]:
    """The new key of each draft that was made before its group had a name, or others beside it."""
    old = [] if groups.is_one_unnamed else [key for key in drafts if key.startswith(f"{_ONLY_GROUP}/")]
    return {key: groups.first + key.removeprefix(_ONLY_GROUP) for key in old}


def surplus(drafts: Mapping[str, str], newest: str) -> list[str]:
    """The keys of the oldest drafts, which must go for the rest to stay within the bounds."""
    sizes = {key: len(text) if len(text) <= LONGEST_DRAFT else 0 for key, text in drafts.items()}
    count, size, gone = len(sizes), sum(sizes.values()), list[str]()
    if count <= MOST_DRAFTS and size <= ALL_DRAFTS:
        return gone
    for key in sorted((key for key in drafts if key != newest), key=lambda key: read_draft(drafts[key]).at):
        if count > MOST_DRAFTS or size > ALL_DRAFTS:
            count, size = count - 1, size - sizes[key]
            gone.append(key)
    return gone
