"""What Undo calls a step that is not a move on the table."""

from collections.abc import Mapping

from companion.scores import (
    Agreement,
    Amendment,
    Deal,
    DealerChoice,
    Description,
    Learning,
    Moves,
    Score,
    Seating,
    Step,
)
from companion.scores.scoring import Scoring
from companion.wording.translator import Translator


def step_words(t: Translator, step: Step, scoring: Scoring, names: Mapping[str, str]) -> str:
    """The step as it stands in “Undo …” and “Entered: …”."""
    match step:
        case Deal():
            return t("the deal")
        case Score(result=result) if (
            result and scoring.way != "places" and (scorer := scoring.scorer(result))
        ):
            name = names[scorer]
            said = t("{name} won", name=name) if scoring.points_are_good else t("{name} lost", name=name)
            return t("“{what}”", what=said)
        case Score(result=result) if result:
            return t("the result")
        case Score():
            return t("the round without points")
        case Amendment():
            return t("the changed result")
        case Seating():
            return t("the change of players")
        case Agreement() | Learning():
            return t("the change of rules")
        case DealerChoice():
            return t("the choice of dealer")
        case Description():
            return t("the change of details")
        case Moves():
            return t("the last move")
        case _:
            return t("ending the session")
