"""Errors that a person will read."""


class Problem(ValueError):
    """Bad input. The template stays apart from its facts, so that a screen can translate it."""

    def __init__(self, template: str, /, **facts: object) -> None:
        super().__init__(template.format(**facts))
        self.template = template
        self.facts = facts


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


def excerpt(text: str) -> str:
    """Enough of someone's text to recognise it in a message, safe to print."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:40])
    return shown + "…" if len(text) > 40 else shown
