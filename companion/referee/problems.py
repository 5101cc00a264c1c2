"""Rules and records that cannot be read or played."""

from companion.problems import Problem


class RulesError(Problem):
    """Rules that cannot be read, or cannot be played."""


class NotationError(Problem):
    """A card, a name or an entry that cannot be read."""


class RecordError(ValueError):
    """A record that cannot be read. `line` counts from 1, and is None if the whole file is at fault."""

    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.line = line
        self.cause = cause
