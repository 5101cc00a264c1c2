"""The render guard: one exception in a render would freeze Flet for good."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar, cast

import flet as ft

P = ParamSpec("P")
Drawn = TypeVar("Drawn")
_log = logging.getLogger(__name__)


def guarded(draw: Callable[[], Drawn], recovery: Callable[[], Drawn]) -> Drawn:
    try:
        return draw()
    except Exception:
        _log.exception("A screen could not be drawn")
        return recovery()


def _broken_part() -> ft.Control:
    return ft.Icon(ft.Icons.ERROR_OUTLINE)


def cached_part(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """A part of a screen that is drawn again only when its arguments change.

    Flet draws it after the screen's own render has returned, so it needs a guard of its own.
    """

    @wraps(draw)
    def safely(*args: P.args, **kwargs: P.kwargs) -> ft.Control:
        return guarded(lambda: draw(*args, **kwargs), _broken_part)

    return cast(Callable[P, ft.Control], ft.memo(ft.component(safely)))  # type: ignore[no-untyped-call]
