"""Fingers bounce: a quick second tap on the same spot does nothing, whatever lies there by then.

This is the phone package's guard. In a browser hosts/scripts/taps.js does the same, as Python hears of a
tap there late and without its position.
"""

import time
from collections.abc import Callable
from math import dist
from typing import NamedTuple

BOUNCE_SECONDS = 0.4
"""From the lift of the tap that counted to the next touch."""
SPOT_RADIUS = 20
"""Less than half a key, so that the middle of the next key is another spot."""


class _Touch(NamedTuple):
    spot: tuple[float, float]
    time: float
    key: str | None = None


class BounceGuard:
    """Told of each touch, and then asked about the tap that it became."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._touch: _Touch | None = None
        self._last_tap: _Touch | None = None

    def touched(self, x: float, y: float) -> None:
        """A finger has come down."""
        self._touch = _Touch((x, y), self.clock())

    def counts(self, key: str | None) -> bool:
        """`key` names a key that repeats. A tap without a touch, as from a keyboard, always counts."""
        touch, last, self._touch = self._touch, self._last_tap, None
        if touch is None:
            return True
        bounced = (
            last and touch.time - last.time < BOUNCE_SECONDS and dist(touch.spot, last.spot) <= SPOT_RADIUS
        )
        if last and bounced and (key is None or key != last.key):
            return False
        self._last_tap = _Touch(touch.spot, self.clock(), key)
        return True
