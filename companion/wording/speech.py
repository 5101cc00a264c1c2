"""What is said aloud at the table: less than the banner shows, as the next card does not wait."""

from companion.referee.judge import Ruled
from companion.scores.replay import Frame
from companion.wording.narrator import Narrator
from companion.wording.table_news import agreed_words

_WORTH_SAYING = {"burn", "skipped", "reversed", "again", "choose", "out"}


def spoken_refusal(narrator: Narrator, refused: Ruled) -> str:
    """Why an entry was refused, and whose turn it still is."""
    why = narrator.news(refused)[0]
    return why if refused.ruling.reason == "out_of_turn" else f"{why} {narrator.standing(refused.before)}."


def spoken_step(narrator: Narrator, frame: Frame, *, every_turn: bool) -> str:
    """A step's events and whose turn it then is. Without events it is empty, unless `every_turn`."""
    table, turn = frame.table, f"{narrator.standing(frame.table)}."
    ruled = frame.ruled[-1] if frame.ruled else None
    worth = _WORTH_SAYING | ({"took_pile"} if ruled and ruled.ruling.gift else set())
    events = tuple(event for event in ruled.ruling.events if event.kind in worth) if ruled else ()
    news = list(filter(None, [agreed_words(narrator.t, frame)]))
    if ruled and (events or ruled.ruling.verdict == "failed"):
        news += narrator.news(ruled._replace(ruling=ruled.ruling._replace(events=events)))
    if not news:
        return turn if every_turn or table.over else ""
    names_who_is_up = not table.over and any(event.kind in ("burn", "again", "choose") for event in events)
    return " ".join(news if names_who_is_up else [*news, turn])
