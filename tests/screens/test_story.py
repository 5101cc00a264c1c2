"""The end of a round, and its story on a page."""

import pytest

from companion.app.session.commands import ScoreRound
from companion.app.table.story import ending
from companion.referee import Rules
from companion.scores import Amendment, Description, Result
from companion.scores.register import Register
from companion.scores.steps import About
from companion.views.screens.table.story import draw_ending
from companion.wording.translator import ENGLISH
from tests.support.evening import HOST, deal, enter, lose, new_game
from tests.support.headless import screens
from tests.support.seated import at_table

KAI_LOSES = "Ida: 5 5; Jon: K; Kai: pickup; Jon: out; Ida: out"


def ended(game, moves=KAI_LOSES):
    deal(game, counting=False)
    enter(game, moves)
    return ending(game.words(ENGLISH, Register()), game)


@pytest.mark.parametrize(
    ("rules", "moves", "said"),
    [
        (Rules(), KAI_LOSES, "Kai | lost round 1 | 1 point so far | Kai lost"),
        (Rules(points_to_lose=2), KAI_LOSES, "Kai | lost round 1 | One more loses the session | Kai lost"),
        (Rules(points_to_lose=1), KAI_LOSES, "Kai | lost round 1 | That loses the session | Kai lost"),
        (Rules(scoring="places"), KAI_LOSES, "Kai | lost round 1 | 2 points so far | Kai lost"),
        (
            Rules(scoring="wins", points_to_lose=2),
            KAI_LOSES,
            "Jon | won round 1 | One more wins the session | Jon won",
        ),
        (Rules(scoring="wins", round_ends="first"), "Jon: out", "Jon | won round 1 | 1 win so far | Jon won"),
        (Rules(), "Ida: leaves; Jon: leaves", "Nobody lost |  | No point for this round | Nobody lost"),
    ],
)
def test_every_way_of_scoring_reads_rightly(rules, moves, said):
    model = ended(new_game(rules), moves)
    assert " | ".join((model.name[0], model.verdict, model.stakes, model.score)) == said


def test_the_hat_and_the_title_pass_to_the_new_loser():
    game = new_game()
    game.submit(HOST, Description(about=About(loser_title="The Idiot")))
    lose(game, 2, 0)
    model = ended(game)
    assert (model.verdict, model.pips) == ("is The Idiot", (True, True, False, False, False))
    assert model.story.face.hat
    assert [(one.name[0], one.place, one.face.hat) for one in model.others] == [
        ("Jon", 1, ""),
        ("Ida", 2, ""),
    ]


def buttons(control):
    own = [control.identifier] if getattr(control, "button", None) else []
    parts = filter(None, (getattr(control, "content", None), *getattr(control, "controls", ())))
    return own + [id for part in parts for id in buttons(part)]


@pytest.mark.parametrize("moves", [KAI_LOSES, "Ida: leaves; Jon: leaves"])
def test_the_end_has_three_controls_and_a_watchers_has_one(moves):
    model = ended(new_game(), moves)
    assert buttons(draw_ending(model, 360, 510, 1, answers=True)) == ["story", "not-right", "next"]
    assert buttons(draw_ending(model, 740, 360, 1, answers=False)) == ["story"]


@screens
async def test_a_past_round_has_its_story_with_the_result_as_it_now_stands(tmp_path):
    library, phone = await at_table(tmp_path)
    game = library.games["game"]
    ann, _, cy = game.standings.playing
    enter(game, "Ann: 5 5; Bo: K; Cy: pickup")
    game.submit(HOST, ScoreRound(ann))
    game.submit(HOST, Amendment(round=game.standings.rounds[0].id, result=Result(loser=cy)))
    await phone.settle()
    await phone.tap("round-1", "story")
    assert phone.text("told") == "Round 1: Cy lost. Bo’s king left Cy with a pile of 3."
    await phone.tap("share-story")
    assert phone.text("picture").startswith("Round 1: Cy lost.")
