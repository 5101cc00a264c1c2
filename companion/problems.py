"""Errors that a person will read, from any layer."""


class Problem(ValueError):
    """Bad input. The template stays apart from its facts, so that a screen can translate it."""

    def __init__(self, template: str, /, **facts: object) -> None:
        super().__init__(template.format(**facts))
        self.template = template
        self.facts = facts


def excerpt(text: str) -> str:
    """Enough of someone's text to recognise it in a message, safe to print."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:40])
    return shown + "…" if len(text) > 40 else shown
