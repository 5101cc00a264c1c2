"""Which rules Home and the next new game start from."""

from companion.app.game import Game
from companion.scores import Agreement
from companion.scores.register import Register
from companion.scores.replay import Change


def following(register: Register, game: Game, change: Change) -> Register:
    """The register after a change to a session: a change of rules is in force until it is undone."""
    changed, standing, last = change.step, game.standings.agreement, register.last
    if not isinstance(changed, Agreement):
        return register
    undone = change.kind in ("undo", "back")
    if undone and (last.rules, last.title) != (changed.rules, changed.title):
        # Other rules have been chosen since, and those were not undone.
        return register
    return register.with_last(rules=standing.rules, title=standing.title)
