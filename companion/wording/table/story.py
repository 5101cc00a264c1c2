"""A round's story and the remarks along the way, in words."""

from collections.abc import Mapping, Sequence

from companion.scores import Standings
from companion.scores.steps import About
from companion.scores.story import WORTH_TELLING, Fate, PileStory
from companion.wording.cards import rank_name
from companion.wording.session.results import score_words
from companion.wording.translator import Translator, msgid

_IN_A_ROW: dict[tuple[Fate, int], str] = {
    ("took_pile", 3): msgid("Three pick-ups in a row"),
    ("took_pile", 5): msgid("Five pick-ups in a row"),
    ("burn", 3): msgid("A hat-trick of fires"),
}


def turning_point_words(t: Translator, pile: PileStory, names: Sequence[str]) -> str:
    """It counts the pile, as a blind card may have gone with it unseen. Nothing is said of a hand."""
    name, count = names[pile.seat], pile.cards
    size = t("a pile of {count}", count=count) if pile.sure else t("a pile of at least {count}", count=count)
    if pile.fate == "burn":
        return t("{name} burned {pile}.", name=name, pile=size)
    if pile.after is None:
        return t("{name} picked up {pile}.", name=name, pile=size)
    other, card = names[pile.after.seat], rank_name(t, max(pile.after.cards).rank)
    return t("{other}’s {card} left {name} with {pile}.", other=other, card=card, name=name, pile=size)


def highest_words(t: Translator, story: Sequence[PileStory]) -> str:
    """For a round in which no big pile was seen to go."""
    highest = max((pile.cards for pile in story), default=0)
    if highest < WORTH_TELLING:
        return t("No big pile was seen.")
    return t("The pile grew to at least {count}.", count=highest)


def record_words(t: Translator, fate: Fate, *, tonight: bool) -> str:
    if fate == "burn":
        return t("The biggest fire tonight") if tonight else t("The biggest fire this round")
    return t("The biggest pick-up tonight") if tonight else t("The biggest pick-up this round")


def in_a_row_words(t: Translator, fate: Fate, count: int) -> str:
    """Nothing for most counts, so that a long run is not remarked on at every turn."""
    return t(_IN_A_ROW[fate, count]) if (fate, count) in _IN_A_ROW else ""


def verdict_words(t: Translator, about: About, number: int, *, lost: bool) -> str:
    """What follows a name at the end of a round: “is The Shithead”, or “lost round 3”."""
    if title := about.loser_title if lost else about.winner_title:
        return t("is {title}", title=title)
    return t("lost round {number}", number=number) if lost else t("won round {number}", number=number)


def stakes_words(t: Translator, then: Standings, player: str, names: Mapping[str, str]) -> str:
    """What a round means for the player whom it ends on. `then` is the standings once it is scored."""
    winning = then.scoring.points_are_good
    if then.decider == player:
        return t("That wins the session") if winning else t("That loses the session")
    if then.loser:
        return t("{name} loses the session", name=names[then.loser])
    if then.one_from_the_end(player):
        return t("One more wins the session") if winning else t("One more loses the session")
    return t("{points} so far", points=score_words(t, then.scoring, then.points[player]))
