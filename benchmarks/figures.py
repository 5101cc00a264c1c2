"""What a benchmark reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
_WARM_UP = 2


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    baseline: float
    """The same measure of something plainer, taken in the same run."""
    unit: str
    limit: str = ""
    """What it should stay within, such as "≤ 1.5×"."""

    @property
    def ratio(self) -> float:
        return self.value / self.baseline


def in_turns(one: Iterator[T], other: Iterator[T], times: int) -> tuple[list[T], list[T]]:
    """They alternate, so that other load on the machine falls on both."""
    pairs = [(next(one), next(other)) for _ in range(_WARM_UP + times)][_WARM_UP:]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
