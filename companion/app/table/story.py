"""The models of a round's story: remarks while it is played, and how it went once it is over."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from companion.app.session.commands import ScoreRound
from companion.app.session.game import Game
from companion.scores import Round
from companion.scores.faces import Face
from companion.scores.replay import frames
from companion.scores.story import PileStory, in_a_row, pile_end, piles, to_beat, turning_point
from companion.wording.session.steps import SessionWords
from companion.wording.table.story import (
    highest_words,
    in_a_row_words,
    record_words,
    stakes_words,
    turning_point_words,
    verdict_words,
)

# A smaller pile is no record, however early it comes.
_BIG_TONIGHT, _BIG_THIS_ROUND = 8, 12
# Each round's piles by its id. They are not stored, and a tap has no time to referee earlier rounds again.
_stories: WeakKeyDictionary[Game, dict[str, list[PileStory]]] = WeakKeyDictionary()
_MOST_PIPS = 10


class Story(NamedTuple):
    """How a round went. `face` is its loser's, or the winner's where that counts, and `faces` are by seat."""

    headline: str
    face: Face | None
    title: str
    piles: tuple[PileStory, ...]
    faces: tuple[Face, ...]
    turning_point: PileStory | None
    sentence: str


class Finisher(NamedTuple):
    """`place` is None for a player who did not go out."""

    face: Face
    name: tuple[str, ...]
    place: int | None


class RoundEnd(NamedTuple):
    """A round that is over and not yet scored. `pips` are the points that it leads to, true for each."""

    story: Story
    name: tuple[str, ...]
    verdict: str
    pips: tuple[bool, ...]
    stakes: str
    others: tuple[Finisher, ...]
    not_right: str
    score: str


def remark(words: SessionWords, game: Game) -> str:
    """A few words about the pile that the latest tap burned or took. Most often there are none."""
    frame, round = game.latest_frame(), game.standings.in_play
    if not (frame and round and frame.ruled and pile_end(frame.ruled[-1])):
        return ""
    stories = _stories.setdefault(game, {})
    story = stories[round.id] = piles(game.frames)
    *earlier, pile = story
    assert pile.fate
    if pile.cards >= _BIG_TONIGHT and pile.cards > (record := to_beat(earlier, pile.fate)):
        past = [stories.get(one.id) for one in game.standings.rounds]
        records = [record, *(to_beat(one, pile.fate) for one in past if one)]
        if None not in past and pile.cards > max(records) > 0:
            return record_words(words.t, pile.fate, tonight=True)
        if pile.cards >= _BIG_THIS_ROUND and record:
            return record_words(words.t, pile.fate, tonight=False)
    if pile.fate == "burn" and pile.cards == 1:
        return ""
    return in_a_row_words(words.t, pile.fate, in_a_row(story))


def story_of(words: SessionWords, game: Game, round: Round) -> Story:
    """Of a refereed round: the one in play, or an earlier one with its result as it now stands."""
    t, words, scoring = words.t, words.of(round), game.standings.scoring
    played = frames(round, game.session.done) if round.score else game.frames
    seen = ScoreRound.as_seen(round.players, played[-1].table)
    result = (round.result or ScoreRound(None)) if round.score else seen
    faces = [words.faces[one]._replace(hat="") for one in round.players]
    loser = round.players.index(result.loser) if result.loser else None
    if loser is not None and not (scoring.points_are_good and result.winner):
        headline = t("{name} lost", name=words.narrator.names[loser])
        face = faces[loser]._replace(hat=words.hat)
    elif result.winner:
        headline = t("{name} won", name=words.names[result.winner])
        face = faces[round.players.index(result.winner)]
    else:
        headline, face = t("Nobody lost"), None
    story = piles(played)
    point = turning_point(story, loser)
    sentence = turning_point_words(t, point, words.brief_narrator.names) if point else highest_words(t, story)
    return Story(headline, face, t("How it went"), tuple(story), tuple(faces), point, sentence)


def ending(words: SessionWords, game: Game) -> RoundEnd:
    """The round in play, which must be over."""
    t, round, table = words.t, game.standings.in_play, game.frames[-1].table
    assert round is not None
    story, then = story_of(words, game, round), game.foresee(ScoreRound.as_seen(round.players, table))
    _recall_stories(game, round)
    lost = table.loser is not None and not then.scoring.points_are_good
    seat = table.loser if lost else next(iter(table.out), None)
    others = tuple(
        Finisher(
            story.faces[one]._replace(hat=words.hat if one == table.loser else ""),
            (words.sitters[one].short_name, *words.sitters[one].stubs),
            table.out.index(one) + 1 if one in table.out else None,
        )
        for one in dict.fromkeys((*table.out, *table.seats))
        if one != seat and one not in table.left
    )
    name: tuple[str, ...] = (story.headline,)
    pips: tuple[bool, ...] = ()
    verdict, stakes = "", t("No point for this round")
    if seat is not None:
        player, sitter, limit = round.players[seat], words.sitters[seat], then.scoring.limit
        name, verdict = (
            (sitter.name, sitter.short_name),
            verdict_words(t, then.about, round.number, lost=lost),
        )
        if then.points != game.standings.points:
            stakes = stakes_words(t, then, player, words.names)
            if limit and 1 < limit <= _MOST_PIPS:
                pips = tuple(point < then.points[player] for point in range(limit))
    score = words.brief_narrator.standing(table)
    return RoundEnd(story, name, verdict, pips, stakes, others, t("Not right?"), score)


def _recall_stories(game: Game, in_play: Round) -> None:
    """Between rounds there is time to referee again those that were played before the app was last opened."""
    stories = _stories.setdefault(game, {})
    stories[in_play.id] = piles(game.frames)
    for round in game.standings.rounds:
        if round.deal and round.id not in stories:
            stories[round.id] = piles(frames(round, game.session.done))
