"""The words for ranks, counts and suits, in English and Norwegian. A rank is given as its text."""

import re

RANK_TEXTS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a"]


def _in_order(words: str) -> dict[str, str]:
    """Words for the ranks from 2 up, with `/` between two for the same rank."""
    return {
        word: rank for rank, some in zip(RANK_TEXTS, words.split(), strict=False) for word in some.split("/")
    }


_ENGLISH = _in_order("two three four five six seven eight nine ten")
_NORWEGIAN = _in_order("to tre fire fem seks sju/syv åtte ni ti")
ENGLISH_COUNTS = {"one": 1} | {word: int(rank) for word, rank in _ENGLISH.items()}
NORWEGIAN_COUNTS = dict.fromkeys(("en", "én", "ei", "et", "ett", "ein"), 1) | {
    word: int(rank) for word, rank in _NORWEGIAN.items()
}
SETS = (
    dict.fromkeys(("pair", "par", "double", "dobbel", "dobbelt", "two of a kind", "to like"), 2)
    | dict.fromkeys(("triple", "trips", "trio", "trippel", "tress", "three of a kind", "tre like"), 3)
    | dict.fromkeys(("quad", "quads", "four of a kind", "fire like"), 4)
)

ENGLISH_RANKS = _ENGLISH | {"jack": "j", "queen": "q", "king": "k", "ace": "a"}
NORWEGIAN_NUMBERS = _NORWEGIAN
# “En femmer” is a 5, and “to femmere” are two of them.
_NOUNS = _in_order("toer treer firer femmer sekser sjuer/syver åtter nier tier") | {
    f"{rank}{joint}er": rank for rank in _NORWEGIAN.values() for joint in ("", "-", "'")
}
RANK_WORDS = (
    {rank: rank for rank in RANK_TEXTS}
    | ENGLISH_RANKS
    | _NOUNS
    | {"t": "10", "knekt": "j", "dame": "q", "dronning": "q", "konge": "k", "ess": "a", "deuce": "2"}
)
# `5s` is not here: alone, it is the 5 of spades.
PLURALS = (
    {f"{word}{'es' if word == 'six' else 's'}": rank for word, rank in ENGLISH_RANKS.items()}
    | {f"{word}'s": rank for word, rank in RANK_WORDS.items()}
    | {f"{word}e": rank for word, rank in _NOUNS.items()}
    | {"knekter": "j", "damer": "q", "dronninger": "q", "konger": "k", "esser": "a", "deuces": "2"}
    | {"jokers": "joker", "jokere": "joker"}
)
SUITS = re.compile(
    r"[♠♡♢♣♤♥♦♧❤\ufe0e\ufe0f]|\bof\s+(?:spades|hearts|diamonds|clubs)\b"
    r"|\b(?:i )?(?:spar(?!e\b)|hjerter|ruter|kløver)"
)
