"""Cards as text, also as people type them, such as `two kings`, `par i 9` and `5x2`.

A form that can mean two things is refused.
"""

import re
from functools import lru_cache

from companion.problems import excerpt
from companion.referee.cards import JOKER, RANKS, UNSEEN, Card, Cards, rank_text
from companion.referee.problems import NotationError

_RANK_TEXTS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a"]


def _in_order(words: str) -> dict[str, str]:
    """Words for the ranks from 2 up, with `/` between two for the same rank."""
    in_order = zip(_RANK_TEXTS, words.split(), strict=False)
    return {word: rank for rank, some in in_order for word in some.split("/")}


_ENGLISH = _in_order("two three four five six seven eight nine ten")
_NORWEGIAN = _in_order("to tre fire fem seks sju/syv åtte ni ti")
_ENGLISH_COUNTS = {"one": 1} | {word: int(rank) for word, rank in _ENGLISH.items()}
NORWEGIAN_COUNTS = dict.fromkeys(("en", "én", "ei", "et", "ett", "ein"), 1)
NORWEGIAN_COUNTS |= {word: int(rank) for word, rank in _NORWEGIAN.items()}
COUNTS = _ENGLISH_COUNTS | NORWEGIAN_COUNTS
SETS = (
    dict.fromkeys(("pair", "par", "double", "dobbel", "dobbelt", "two of a kind", "to like"), 2)
    | dict.fromkeys(("triple", "trips", "trio", "trippel", "tress", "three of a kind", "tre like"), 3)
    | dict.fromkeys(("quad", "quads", "four of a kind", "fire like"), 4)
)

_ENGLISH_RANKS = _ENGLISH | {"jack": "j", "queen": "q", "king": "k", "ace": "a"}
# “En femmer” is a 5, and “to femmere” are two of them.
_NOUNS = _in_order("toer treer firer femmer sekser sjuer/syver åtter nier tier") | {
    f"{rank}{joint}er": rank for rank in _NORWEGIAN.values() for joint in ("", "-", "'")
}
RANK_WORDS = (
    {rank: rank for rank in _RANK_TEXTS}
    | _ENGLISH_RANKS
    | _NOUNS
    | {"t": "10", "knekt": "j", "dame": "q", "dronning": "q", "konge": "k", "ess": "a", "deuce": "2"}
)
# `5s` is not here: alone, it is the 5 of spades.
PLURALS = (
    {f"{word}{'es' if word == 'six' else 's'}": rank for word, rank in _ENGLISH_RANKS.items()}
    | {f"{word}'s": rank for word, rank in RANK_WORDS.items()}
    | {f"{word}e": rank for word, rank in _NOUNS.items()}
    | {"knekter": "j", "damer": "q", "dronninger": "q", "konger": "k", "esser": "a", "deuces": "2"}
    | {"jokers": "joker", "jokere": "joker"}
)
_SUITS = re.compile(
    r"[♠♡♢♣♤♥♦♧❤\ufe0e\ufe0f]|\bof\s+(?:spades|hearts|diamonds|clubs)\b"
    r"|\b(?:i )?(?:spar(?!e\b)|hjerter|ruter|kløver)"
)


_BY_TEXT = {rank_text(rank).lower(): rank for rank in RANKS}
_BY_WORD = {word: _BY_TEXT.get(text) for word, text in (RANK_WORDS | PLURALS | _NORWEGIAN).items()}


def read_rank(word: str) -> int | None:
    """The rank that a word such as `K♠`, `sevens` or `tier` names, or None."""
    word = _SUITS.sub("", word.lower()).strip()
    if word not in _BY_WORD and re.fullmatch("(10|.)[cdhs]", word):
        word = word[:-1]
    return _BY_WORD.get(word)


def _read_card(word: str) -> Card:
    if word == "?":
        return UNSEEN
    if word in ("joker", "🃏"):
        return JOKER
    rank = read_rank(word.removeprefix("joker="))
    if rank is None:
        raise NotationError(
            "“{word}” is not a card. Cards are 2 to 10, J, Q, K, A and joker.", word=excerpt(word)
        )
    return Card(rank, wild=word.startswith("joker="))


@lru_cache(maxsize=512)
def read_cards(text: str) -> Cards:
    """The cards in a text such as `K♠, 10h joker=9` or `two kings`. Raises a ValueError with the cause."""
    return tuple(map(_read_card, _one_by_one(text)))


def write_cards(cards: Cards) -> str:
    """The text that `read_cards` reads back as the same cards."""
    return " ".join(map(str, cards))


# How many cards of one rank there are in one deck, and in three.
_IN_A_DECK, _MOST_ALIKE = 4, 12
# Every suit becomes a spade, every way to join cards an “and”, and every multiplier `2×`.
_SUIT, _AND, _TIMES = "♠", "and", "×"
_BETWEEN = (",", ";", _SUIT, _AND)
_SYMBOL = "(?:10|[2-9jqkat])"
_SPADE = re.compile(f"{_SYMBOL}s")

_SIDE = (
    r"(?:joker=)?(?:[0-9]+(?:['-]?(?:ere|er|s)|[cdh])?|[jqkat](?:'?s|[cdh])?"
    r"|six(?:es)?|to|ni|ti|[^\W\dx]{3,})"
)
_PRODUCT = rf"(?<![\w='])({_SIDE})([ ♠]*)(\()?x( ?)({_SIDE})(?(3)\))(?![\w='])"
_SET = rf"\b(?:(?:a|one|en|et|ett) )?({'|'.join(SETS)})\b(?: (?:of|i|med)\b|[:,])? ?(?=\w)"
# `5-5` and `5-6-7`, but not `5-8`, which may be a run of four.
_CHAIN = r"(?<![\w–-])(?:(\w+)[-–]\1|\w+(?:[-–]\w+){2,})(?![\w–-])"
_JOINER = r"(?<=[\w♠,]) ?(?:[&+/]|\b(?:and|og)\b)(?= ?\w)"
# “as” is also the ace of spades, so this needs a rank without a suit after it.
_WILD = r"\bjoker (?:(?:as|som) (?:an? |en )?(?!\w{1,2}[cdhs]\b)(\w+)(?![\w♠])|\((\w+)\))"


def is_plain(text: str) -> bool:
    """Whether a text is only ranks as the app writes them, and needs none of the reading below."""
    return all(word in _RANK_TEXTS for word in text.lower().split())


def _one_by_one(text: str) -> list[str]:
    """A word for each card in the text, which may still be no card. Raises NotationError."""
    if is_plain(text):
        return text.lower().split()
    words = _words(text)
    named = [word for word in words if word not in _BETWEEN]
    # “a” is the ace, unless it reads as in “a king” or “a 5 and a 6”.
    spoken = _AND in words or all(word in _ENGLISH_RANKS for word in named[1::2])
    if spoken and re.fullmatch(r"an? \w+(?:(?: ,| and)+ an? \w+)*", " ".join(words)):
        return named[1::2]
    # Among other words, “to” and “fire” may be English, and the first of two may count the second.
    if all(word in _NORWEGIAN for word in named) and not len(words) == len({*named}) == 2:
        return [_NORWEGIAN[word] for word in named]
    return _counted_out(words, suited=_SUITS.search(text) is not None)


def _words(text: str) -> list[str]:
    """The words and separators of a text, with one spelling for each suit, joiner and multiplier."""
    text = _SUITS.sub(_SUIT, " ".join(text.lower().split()))
    text = re.sub("[♠ ]*=[♠ ]*", "=", re.sub("[’´]", "'", text).replace("\u20e3", ""))
    text = re.sub(_WILD, lambda found: f"joker={found[1] or found[2]}", text)
    text = re.sub(r"[×✕✖]♠?|(?<=\S)\*(?=\S)|(?<= )\*(?= )|\b(?:times|ganger)\b", "x", text)
    text = re.sub(_PRODUCT, _count_first, re.sub(r"\btwice\b", "x2", text))
    text = re.sub(_SET, lambda found: f"{SETS[found[1]]}{_TIMES} ", text)
    text = re.sub(_CHAIN, lambda found: re.sub("[-–]", ",", found[0]), text)
    return re.findall(r"[^ ,;♠]+|[,;♠]", re.sub(_JOINER, f" {_AND} ", text).strip(" ,;♠"))


def _count_first(product: re.Match[str]) -> str:
    """`5x2` and `2x5` as a count and then a rank. Raises NotationError if either could be the count."""
    first, before, bracket, after, second = product.groups()
    left, right = (str(COUNTS.get(side, side)) for side in (first, second))
    if not right.isdecimal() or left == "1":
        return f"{left}{_TIMES} {right}" if left.isdecimal() else product[0]
    if left != right and left.isdecimal() and left in RANK_WORDS and right in RANK_WORDS:
        with_right, with_left = (before or bracket) and not after, after and not before
        if int(right) > _IN_A_DECK or with_left or (int(left) <= _IN_A_DECK and not with_right):
            spelled = {str(count): word for word, count in _ENGLISH_COUNTS.items()}
            raise NotationError(
                "“{words}” could be {one} or {other}. Write each card, as in “5 5”.",
                words=product[0],
                one=f"{spelled[left]} {right}s",
                other=f"{spelled[right]} {left}s",
            )
    if product.string[: product.start()].replace(_SUIT, " ").split()[-1:] == [first]:
        raise NotationError(
            "“{words}” could count one card or both. Write each card, as in “5 5”.",
            words=excerpt(f"{first} {product[0]}"),
        )
    return f"{right}{_TIMES} {left}"


def _counted_out(words: list[str], suited: bool) -> list[str]:
    """A word for each card, with the counts among the words multiplied out."""
    cards: list[str] = []
    counts: list[tuple[str, str]] = []
    singles: list[tuple[str, str]] = []
    pairs = zip(words, [*words[1:], ","], strict=False)
    for word, following in pairs:
        if word in _BETWEEN or (word == "a" and words[-3:] == [_AND, word, following]):
            continue
        if following not in _BETWEEN and (count := _count(word, following)):
            cards += [PLURALS.get(following) or _NORWEGIAN.get(following, following)] * count
            counts.append((word, following))
            next(pairs)
        elif run_together := re.fullmatch(rf"({_SYMBOL})\1{{1,3}}", word):
            cards += [run_together[1]] * word.count(run_together[1])
        elif word in _NORWEGIAN:
            raise NotationError("“{word}” may not be meant as a card here. Write it in digits.", word=word)
        elif word in PLURALS:
            raise _uncounted(word)
        else:
            cards.append(word)
            singles.append((word, following))
    if counts or _AND in words:
        _check_one_style(counts, singles, suited)
    return cards


def _count(word: str, following: str) -> int | None:
    """How many of the following card a word stands for, or None if it is no count."""
    if digits := re.fullmatch(f"([0-9]{{1,9}})({_TIMES})?", word):
        if not (digits[2] or following in PLURALS or (word == "1" and following.isalpha() and following[2:])):
            return None
        if not 1 <= int(digits[1]) <= _MOST_ALIKE:
            raise NotationError(
                "A count is from 1 to {most}, not {count}.", most=_MOST_ALIKE, count=digits[1]
            )
        return int(digits[1])
    count = 1 if word in ("an", "the") else COUNTS.get(word)
    if count in (None, 1) or following in PLURALS or _SPADE.fullmatch(following):
        return count
    if word in _ENGLISH_COUNTS:
        return None
    if following == "ess":
        return count
    raise _unclear(word, following)


def _check_one_style(counts: list[tuple[str, str]], singles: list[tuple[str, str]], suited: bool) -> None:
    """Refuse “two 5s” where other cards have suits or are spelled, and “a 5” or “6s” in running words."""
    if suited or any(
        word in _ENGLISH_COUNTS or re.fullmatch(f"{_SYMBOL}[cdhs]", word) for word, _ in singles
    ):
        for word, following in counts:
            if word in _ENGLISH_RANKS and following not in PLURALS:
                raise _unclear(word, following)
    for word, following in singles:
        before_a_spade = word.isdecimal() and _SPADE.fullmatch(following)
        may_count = word == "a" or word in _ENGLISH_COUNTS or before_a_spade
        if may_count and following not in (*_BETWEEN, word):
            raise _unclear(word, following)
        if counts and _SPADE.fullmatch(word):
            raise _uncounted(word)


def _uncounted(word: str) -> NotationError:
    return NotationError("“{word}” does not say how many. Write each card, as in “5 5”.", word=word)


def _unclear(word: str, following: str) -> NotationError:
    return NotationError(
        "“{words}” could be a count and a card, or two cards. Write each card, as in “5 5”.",
        words=excerpt(f"{word} {following}"),
    )
