"""Releases up to 1.1 kept a key in a cookie, which a browser sends to every port of an address."""

import re
from collections.abc import Callable

from starlette.requests import HTTPConnection

_NAME = re.compile(r"palace-(?:owner|guest)-(\d+)")


def old_cookies(visitor: HTTPConnection, port: int, is_ours: Callable[[str], object]) -> dict[str, str]:
    """This server's, by name. It may have run on another port, where another Palace may also be running."""
    return {
        name: key
        for name, key in visitor.cookies.items()
        if (found := _NAME.fullmatch(name)) and (found[1] == str(port) or is_ours(key))
    }


def removal(name: str) -> str:
    """The Set-Cookie header that takes one away."""
    return f"{name}=; Max-Age=0; Path=/; HttpOnly; SameSite=lax"
