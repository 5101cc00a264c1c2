"""What the table is told that it could not see: remarks during a round, and how it went at its end."""

from weakref import WeakKeyDictionary

from companion.app.game import Game
from companion.scores.story import Pile, in_a_row, pile_end, piles, to_beat
from companion.wording.session import SessionWords
from companion.wording.story import in_a_row_words, record_words

# A smaller pile is no record, however early it comes.
_BIG_TONIGHT, _BIG_THIS_ROUND = 8, 12
# Each round's piles by its id. They are not stored, and a tap has no time to referee earlier rounds again.
_stories: WeakKeyDictionary[Game, dict[str, list[Pile]]] = WeakKeyDictionary()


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
