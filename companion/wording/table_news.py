"""What the table screen says about the latest change, and on its chips."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from companion.referee import Entry, Leaves, Out, PickUp, PickUpAnyway, SetTurn, StopCounting
from companion.referee.entries import Move
from companion.scores import Agreement, Amendment, Deal, Moves, Score, Seating, Step
from companion.scores.replay import Frame
from companion.wording.narrator import Narrator
from companion.wording.translator import Translator

Tone = Literal["quiet", "event", "burn", "refusal"]


class Line(NamedTuple):
    text: str
    tone: Tone = "quiet"


def main_entries(frame: Frame) -> list[Entry]:
    """A step's entries without those that only prepare for them. Counting stops quietly."""
    entries: list[Entry] = [entry for entry in frame.entries if not isinstance(entry, StopCounting)]
    main: list[Entry] = [entry for entry in entries if not isinstance(entry, SetTurn)]
    return main or entries or list(frame.entries)


def frame_words(narrator: Narrator, frame: Frame) -> str:
    return " ".join(f"{narrator.entry(entry)}." for entry in main_entries(frame))


def announcement(narrator: Narrator, frame: Frame) -> Line:
    """What a step brought about; if nothing, what it was."""
    if not frame.ruled:
        return Line("")
    earlier = [
        event for ruled in frame.ruled[:-1] for event in ruled.ruling.events if event.kind == "draw_empty"
    ]
    last = frame.ruled[-1]
    last = last._replace(ruling=last.ruling._replace(events=(*last.ruling.events, *earlier)))
    news = " ".join(narrator.news(last))
    if last.ruling.burn:
        return Line(news, "burn")
    if isinstance(last.entry, PickUp | PickUpAnyway):
        return Line(news or frame_words(narrator, frame))
    if news and isinstance(last.entry, Move):
        return Line(news, "event")
    loud = news or isinstance(last.entry, Out | Leaves)
    return Line(f"{frame_words(narrator, frame)} {news}".strip(), "event" if loud else "quiet")


def step_words(t: Translator, step: Step, names: Mapping[str, str]) -> str:
    """What Undo would undo, for a step that is not a move on the table."""
    match step:
        case Deal():
            return t("the deal")
        case Score(result=result) if result:
            return t("{name}’s point", name=names[result.loser])
        case Score():
            return t("dropping the round")
        case Amendment():
            return t("the changed result")
        case Seating():
            return t("the change of players")
        case Agreement():
            return t("the change of rules")
        case Moves():
            return t("the last move")
    return t("ending the session")


def phone_of(t: Translator, player: str | None, names: Mapping[str, str]) -> str:
    return t("{name}’s phone", name=names[player]) if player and player in names else t("the host’s phone")
