"""Players' names in a record: which are the same, and how they are quoted."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from companion.problems import excerpt
from companion.referee.problems import NotationError
from companion.referee.text.chat import bare
from companion.referee.twists import is_longer

MAX_NAME = 40
KEYWORDS = frozenset({"players", "rules", "dealer", "pile", "draw", "turn", "direction", "counts", "agreed"})
# Phones turn typed quotes into curly ones, so a name may stand in either kind.
QUOTED = r'"(?:[^"]|"")*"|[“„”«][^“”»]*[“”»]'
_PLAIN = re.compile(r'[^\s,;:：#"“„”«]+(?: [^\s,;:：#"“„”«]+)*')

# Spaces, format characters and marks with no letter to sit on; then letters and symbols that draw nothing.
_INKLESS = ("Zs", "Cf", "Mn", "Me")
_FILLERS = "\u115f\u1160\u2065\u2800\u3164\uffa0\ufffc\U0001d159"
_SELECTOR = re.compile("[\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """What is left of a name when case, spacing and the way it was encoded are set aside."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())


@lru_cache(maxsize=1 << 16)
def person_key(name: str) -> str:
    """A key that is the same for names that people take for one: no case, spaces or invisible marks."""
    seen = "".join(one for one in name if unicodedata.category(one) != "Cf" and not _SELECTOR.match(one))
    key = name_key(unicodedata.normalize("NFKC", seen)).replace(" ", "")
    # Turkish has an i with a dot in both cases, and one without.
    return key.replace("i\u0307", "i").replace("\u0131", "i")


def without_overrides(text: str) -> str:
    """The text without the marks that would turn round the words that follow it."""
    plain = _OVERRIDES.sub("", text)
    return plain if plain.strip() or plain == text else "\u200b"


def gist(text: str) -> str:
    """A text's letters alone, which no chat changes."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFC", text).casefold()))


def is_blank(text: str) -> bool:
    """Whether a text would show as nothing at all."""
    return all(unicodedata.category(letter) in _INKLESS or letter in _FILLERS for letter in text)


def check_name(name: str) -> str:
    """A name that someone has just typed. Raises NotationError if it cannot be one."""
    if is_blank(check_stored_name(name)):
        raise NotationError("A name needs at least one character that can be seen.")
    return without_overrides(name)


def check_stored_name(name: str) -> str:
    """A name that was accepted earlier. It may be blank, as format 1 allows that."""
    if not name.strip():
        raise NotationError("A name cannot be empty.")
    if is_longer(name, MAX_NAME):
        raise NotationError("“{name}” is longer than {most} characters.", name=excerpt(name), most=MAX_NAME)
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise NotationError("“{name}” holds a line break or a control character.", name=excerpt(name))
    return name


def unquote(text: str) -> str:
    """The name that is written here, in quotes or not. Raises NotationError if a quote is left open."""
    text = text.strip()
    if re.fullmatch(QUOTED, text):
        return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]
    if text.startswith('"'):
        raise NotationError("The quotes in {text} do not match.", text=excerpt(text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def quote(name: str) -> str:
    """The name as a record has it: in quotes if it could be read as anything else."""
    plain = _PLAIN.fullmatch(name) and name.isprintable() and unicodedata.is_normalized("NFC", name)
    if plain and KEYWORDS.isdisjoint(re.findall("[a-z]+", name_key(name))) and not is_blank(name):
        return name
    return '"' + name.replace('"', '""') + '"'


def written_keys(written: str) -> Iterator[str]:
    """The key of the name as it is written, and then without the marks that may cling to it."""
    written = written.strip()
    yield name_key(unquote(written) if re.fullmatch(QUOTED, written) else written)
    yield name_key(bare(written))


class Roster:
    """The names of a round's seats."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)
        self._seats: dict[str, int] = {}
        for seat, name in enumerate(names):
            if self._seats.setdefault(name_key(name), seat) != seat:
                raise NotationError("Two players are called “{name}”.", name=name)

    def has(self, written: str) -> bool:
        """Whether what is written here is a player's name."""
        return any(key in self._seats for key in written_keys(written))

    def seat(self, written: str) -> int:
        """The seat of the player whose name is written here. Raises NotationError if there is none."""
        for key in written_keys(written):
            if key in self._seats:
                return self._seats[key]
        raise NotationError(
            "“{name}” is not one of the players ({players}).",
            name=excerpt(unquote(written)),
            players=", ".join(self.names),
        )
