"""What a benchmark reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    baseline: float
    """The same measure of something plainer, taken in the same run."""
    unit: str
    reach: str = ""
    """The aim, in words, such as "≤ 1.5×"."""

    @property
    def ratio(self) -> float:
        return self.value / self.baseline
