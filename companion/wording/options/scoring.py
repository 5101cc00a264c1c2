"""The options about the end of a round, and the score."""

from companion.referee import Rules
from companion.scores.standings import Standings, standings
from companion.scores.steps import Agreement, Result, Score, Seat, Seating
from companion.wording.options.description import OTHER, OptionAnswer, OptionText
from companion.wording.rules.examples import ANN, BO, CY, NAMES, Example, as_last_card, plainest
from companion.wording.translator import Translator, msgid


def _after_a_round(rules: Rules, head_start: int = 0) -> Standings:
    """The standings after a round that Ann dealt, Bo won and Cy lost. Who scored most had a head start."""
    ann, bo, cy = (Seat(player=name.lower(), name=name) for name in NAMES)
    if rules.scoring == "wins":
        bo = bo.model_copy(update={"joined_with": head_start})
    else:
        cy = cy.model_copy(update={"joined_with": head_start})
    # Bo does not sit next to the dealer, so that his dealing is not mistaken for the deal moving on.
    seating = Seating(seats=(Seat(player="di", name="Di"), bo, cy, ann))
    result = Result(loser="cy", winner="bo", order=("bo", "ann", "di"))
    return standings([seating, Agreement(rules=rules.changed(decks=None)), Score(round="1", result=result)])


def _points(t: Translator, rules: Rules, players: int) -> Example:
    points = _after_a_round(rules).points
    got = [f"{name} +{points[name.lower()]}" for name in ("Bo", "Ann", "Di", "Cy") if points[name.lower()]]
    return Example(t("Bo goes out, then Ann, then Di. Cy is last."), ", ".join(got), backs=1)


def _next_dealer(t: Translator, rules: Rules, players: int) -> Example:
    caption = t(
        "{dealer} dealt, {winner} won and {name} lost.", dealer=NAMES[ANN], winner=NAMES[BO], name=NAMES[CY]
    )
    return Example(caption, t("{name} deals.", name=_after_a_round(rules).next_dealer.title()), backs=1)


def _end_score(t: Translator, rules: Rules, players: int) -> Example:
    points, by_wins = rules.points_to_lose or 10, rules.scoring == "wins"
    name, then = NAMES[BO if by_wins else CY], _after_a_round(rules, points - 1)
    caption = t.plural("{name} reaches {count} point.", "{name} reaches {count} points.", points, name=name)
    ending = t("{name} loses the session.", name=name)
    if by_wins:
        ending = t("{name} wins the session.", name=name)
    return Example(caption, ending if then.over else t("Play on."), backs=1)


def _ends_the_session(t: Translator, rules: Rules, rank: int) -> str:
    count = rules.points_to_lose or 0
    match rules.scoring:
        case "losses":
            return t.plural(
                "The first to lose a round loses the session.",
                "The first to lose {count} rounds loses the session.",
                count,
            )
        case "wins":
            return t.plural(
                "The first to win a round wins the session.",
                "The first to win {count} rounds wins the session.",
                count,
            )
        case "places":
            return t.plural(
                "When someone reaches {count} point, whoever has most loses the session.",
                "When someone reaches {count} points, whoever has most loses the session.",
                count,
            )


def _loser_deals(t: Translator, rules: Rules, rank: int) -> str:
    if rules.scoring == "wins":
        return t("The loser deals the next round. If there is none, the deal moves one seat to the left.")
    return t("The loser deals the next round.")


SCORING = (
    OptionText(
        "scoring",
        msgid("What is counted"),
        msgid("What do you keep score of?"),
        {
            "losses": OptionAnswer(
                msgid("Losses"), msgid("The loser of a round gets a point. Points are bad."), "sheet"
            ),
            "wins": OptionAnswer(
                msgid("Wins"), msgid("The winner of a round gets a point. Points are good.")
            ),
            "places": OptionAnswer(
                msgid("Places"),
                msgid("You get a point for each player who went out before you. Points are bad."),
            ),
        },
        example=_points,
    ),
    OptionText(
        "points_to_lose",
        msgid("Points that end the session"),
        msgid("How many points end the session?"),
        {
            OTHER: OptionAnswer(None, _ends_the_session),
            None: OptionAnswer(msgid("No end"), msgid("The session goes on until you stop.")),
        },
        example=_end_score,
        usual=(3, 5, 10, None),
    ),
    OptionText(
        "round_ends",
        msgid("A round ends"),
        msgid("When does a round end?"),
        {
            "last": OptionAnswer(
                msgid("When one player is left"),
                msgid("A round goes on until one player is left with cards."),
                "neither",
            ),
            "first": OptionAnswer(
                msgid("When one player is out"), msgid("A round ends as soon as one player is out.")
            ),
        },
        lambda rules, rank: map(as_last_card, plainest(rules)),
        only_if=lambda rules: rules.scoring == "wins",
        explains=("round_over",),
    ),
    OptionText(
        "dealer",
        msgid("Next dealer"),
        msgid("Who deals the next round?"),
        {
            "loser": OptionAnswer(msgid("The loser"), _loser_deals, "sheet"),
            "winner": OptionAnswer(msgid("The winner"), msgid("The winner deals the next round.")),
            "rotate": OptionAnswer(
                msgid("The next player"), msgid("The deal moves one seat to the left each round.")
            ),
        },
        example=_next_dealer,
    ),
)
