"""What is said aloud: less than the banner shows, as the next card does not wait."""

import re
import unicodedata
from collections.abc import Mapping

from companion.referee import Leaves, Out
from companion.referee.judge import Ruled
from companion.scores import Agreement, Ending, Score, Standings, Step
from companion.scores.replay import ReplayFrame
from companion.wording.session.results import close_to_the_end, forfeit_due, round_headline, session_summary
from companion.wording.table.narrator import Narrator
from companion.wording.table.news import agreed_words
from companion.wording.translator import Translator

# Symbols, skin tones, the joiner between them, and the frame of a keycap.
_UNSPOKEN = ("So", "Sk", "Cf", "Me", "Cn")
_WORTH_SAYING = {"burn", "skipped", "reversed", "again", "choose", "out"}


def spoken_refusal(narrator: Narrator, refused: Ruled) -> str:
    """Why an entry was refused, and whose turn it still is."""
    why = narrator.news(refused)[0]
    return why if refused.ruling.reason == "out_of_turn" else f"{why} {narrator.standing(refused.before)}."


def spoken_step(narrator: Narrator, frame: ReplayFrame, *, every_turn: bool) -> str:
    """A step's events and whose turn it then is. Without events it is empty, unless `every_turn`."""
    table, turn = frame.table, f"{narrator.standing(frame.table)}."
    ruled = frame.ruled[-1] if frame.ruled else None
    worth = _WORTH_SAYING | ({"took_pile"} if ruled and ruled.ruling.gift else set())
    events = tuple(event for event in ruled.ruling.events if event.kind in worth) if ruled else ()
    news = list(filter(None, [agreed_words(narrator.t, frame)]))
    if ruled and (events or ruled.ruling.verdict == "failed"):
        news += narrator.news(ruled._replace(ruling=ruled.ruling._replace(events=events)))
    # Without counting, it is the table that says who is out.
    for gone in (one for one in frame.ruled if isinstance(one.entry, Out | Leaves)):
        news += narrator.news(gone) or [f"{narrator.entry(gone.entry)}."]
    if not news:
        return turn if every_turn or table.over else ""
    names_who_is_up = not table.over and any(event.kind in ("burn", "again", "choose") for event in events)
    return " ".join(news if names_who_is_up else [*news, turn])


def spoken_score(t: Translator, standings: Standings, names: Mapping[str, str], step: Step) -> str:
    """What a step between rounds has brought about: a round's result, the session's end, a forfeit."""
    said = []
    if isinstance(step, Score):
        said = [round_headline(t, standings.rounds[-1], names, standings.scoring)]
        said.append(close_to_the_end(t, standings, names).removesuffix("."))
    if standings.over and isinstance(step, Score | Ending | Agreement):
        said.append(session_summary(t, standings, names))
    if said:
        said.append(forfeit_due(standings, names))
    return " ".join(f"{one}." for one in said if one)


def for_a_voice(words: str) -> str:
    """Without the emoji of a name, which a voice would read out as “smiling face”."""
    spoken = "".join(letter for letter in words if unicodedata.category(letter) not in _UNSPOKEN)
    return re.sub(r" +(?=[ .,!’])", "", spoken.replace("\ufe0f", "")).strip()
