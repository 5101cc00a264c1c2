"""Rules as text: options, as in `norwegian, low=7`, and a twist, as in `cards=7 fits=no`."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from companion.problems import excerpt
from companion.referee.amending import DropTwist, SetOption
from companion.referee.cards import JOKER_RANK, rank_text
from companion.referee.problems import RulesError
from companion.referee.rules import (
    OPTIONS,
    PRESETS,
    RANK_OPTIONS,
    Rules,
    Value,
    choices,
    nearest_preset,
    plainest_ranks,
)
from companion.referee.text.cards import COUNTS, PLURALS, SETS, read_rank
from companion.referee.twists import (
    ANSWERS,
    EMPTY,
    MAX_OWN_LENGTH,
    MOST_ALIKE,
    SAME,
    Twist,
    checked_twist,
    is_longer,
)

_PRESET_ALIASES = {"idiot": "norwegian", "norwegian_(idiot)": "norwegian", "all_specials": "specials"}
_YES, _NO = ("yes", "true", "on"), ("no", "false", "off", "none")
_AUTO = ("decks", "draw_to")
# A chat may eat an underscore as the start of italics.
_OPTION_NAMES = {option.replace("_", ""): option for option in OPTIONS}


class UnknownRuleError(RulesError):
    """A preset, an option or a value that this version does not have."""


def value_text(option: str, value: Value) -> str:
    """A value as the line has it."""
    if value is None:
        return "auto" if option in _AUTO else "off"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "+".join(map(rank_text, value))
    return rank_text(value) if option in RANK_OPTIONS and isinstance(value, int) else str(value)


def _word(text: str) -> str:
    return re.sub(r"[\s-]+", "_", re.sub("['’\"“”]", "", text).strip().lower())


def _option(name: str) -> str | None:
    return _OPTION_NAMES.get(_word(name).replace("_", ""))


def _read_value(option: str, text: str) -> Value:
    if option in RANK_OPTIONS:
        ranks = {read_rank(_word(one)) or 0 for one in text.split("+")}
        if all(ranks):
            return tuple(sorted(ranks))
    word = _word(text).replace("_", "")
    for value in choices(option):
        written = value_text(option, value).replace("_", "")
        if word in {"yes": _YES, "no": _NO, "off": _NO}.get(written, (written,)):
            return value
    allowed = [value_text(option, value) for value in choices(option)]
    raise UnknownRuleError(
        "{option} cannot be “{value}”. It can be: {allowed}.",
        option=option,
        value=excerpt(text.strip()),
        allowed=", ".join(allowed) if len(allowed) < 10 else f"{allowed[1]}…{allowed[-1]}, {allowed[0]}",
    )


def _parts(line: str) -> list[str]:
    """The preset and each change, also where a comma between them was left out."""
    parts = []
    for part in re.split("[,;]", re.sub(r"(?:(?<!\s)\s+)?=\s*", "=", line.strip().rstrip("."))):
        spaced_name = part.count("=") == 1 and _option(part.partition("=")[0])
        parts += [part] if spaced_name else re.split(r"(?<!\s)\s+(?=[^\s=]+=)", part)
    return [part.strip() for part in parts if part.strip()]


@lru_cache(maxsize=128)
def read_rules(line: str) -> Rules:
    """The rules that a line names. Raises RulesError with the cause."""
    preset = None
    changes: dict[str, Value] = {}
    for part in _parts(line):
        name, is_change, text = part.partition("=")
        word = _word(name)
        if option := _option(name):
            value = _read_value(option, text)
            if changes.setdefault(option, value) != value:
                raise RulesError("{option} is given twice, with different values.", option=option)
        elif is_change:
            raise UnknownRuleError("There is no option called “{option}”.", option=excerpt(name))
        elif preset:
            raise RulesError("“{part}” is not a change such as low=7.", part=excerpt(part))
        elif (preset := _PRESET_ALIASES.get(word, word)) not in PRESETS:
            raise UnknownRuleError(
                "There is no preset called “{name}”. The presets are: {presets}.",
                name=excerpt(name),
                presets=", ".join(PRESETS),
            )
    return PRESETS[preset or "classic"].changed(**changes)


def read_changes(line: str) -> list[SetOption | DropTwist]:
    """Changes to rules that are in force, in order. Raises RulesError with the cause."""
    changes: list[SetOption | DropTwist] = []
    for part in _parts(line):
        name, is_change, text = part.partition("=")
        if not is_change:
            raise RulesError("“{part}” is not a change such as low=7.", part=excerpt(part))
        if option := _option(name):
            value = _read_value(option, text)
            changes.append(SetOption(option, plainest_ranks(value) if isinstance(value, tuple) else value))
        elif _word(name) != "drop":
            raise UnknownRuleError("There is no option called “{option}”.", option=excerpt(name))
        elif re.fullmatch("[0-9]{1,9}", text):
            changes.append(DropTwist(int(text)))
        else:
            raise RulesError("{option} cannot be “{value}”.", option="drop", value=excerpt(text))
    return changes


@lru_cache(maxsize=128)
def write_rules(rules: Rules) -> str:
    """The line that `read_rules` reads back as the same options. Twists and own rules are not in it."""
    preset = nearest_preset(rules)
    changes = rules.differences(PRESETS[preset])
    return ", ".join([preset, *(f"{name}={value_text(name, value)}" for name, value in changes.items())])


_NO_CALLS = {"joker", *PLURALS, *COUNTS, *SETS}


def call_word(typed: str) -> str:
    """A call as it is kept and compared."""
    word = typed.strip()
    return (word if is_longer(word, MAX_OWN_LENGTH) else unicodedata.normalize("NFC", word)).lower()


def checked_call(typed: str) -> str:
    """A word that can be called. Raises RulesError."""
    word = call_word(typed)
    if word in _NO_CALLS or read_rank(word):
        raise RulesError(
            "“{word}” reads as a card or a count. Choose another word to call.", word=excerpt(word)
        )
    return checked_twist(Twist(called=word, fits="yes")).called


def _ranks(text: str, **others: int) -> tuple[int, ...] | None:
    ranks = [others[word] if word in others else read_rank(word) for word in text.split("+")]
    return None if None in ranks else tuple(rank for rank in ranks if rank is not None)


def _count(text: str) -> int | None:
    return int(text) if text in map(str, range(2, MOST_ALIKE + 1)) else None


# Each gives None for a value that its key cannot have.
_READERS: dict[str, Callable[[str], object]] = {
    "cards": lambda text: () if text == "any" else _ranks(text, joker=JOKER_RANK),
    "together": _count,
    "alike": _count,
    "on": lambda text: _ranks(text, joker=JOKER_RANK, empty=EMPTY, same=SAME),
    "last": {"yes": True}.get,
    "players": {"2": 2}.get,
    "gift": {"all": "all"}.get,
    "called": lambda text: checked_call(text) or None,
    "from": lambda text: text if text == "beneath" else read_rank(text),
    **{question: dict(zip(answers, answers, strict=True)).get for question, answers in ANSWERS.items()},
}


@lru_cache(maxsize=128)
def read_twist(text: str) -> Twist:
    """The twist in a text such as `cards=7 fits=no`. Raises RulesError with the cause."""
    values: dict[str, object] = {}
    spaced = " ".join(text.lower().replace(",", " ").split())
    for part in re.sub(" ?([=+]) ?", r"\1", spaced).split():
        key, _, written = part.partition("=")
        if key not in _READERS:
            raise UnknownRuleError("A twist has no part called “{key}”.", key=excerpt(key))
        if key in values:
            raise RulesError("A twist has “{key}” twice.", key=key)
        values[key] = _READERS[key](written)
        if values[key] is None:
            raise UnknownRuleError("{option} cannot be “{value}”.", option=key, value=excerpt(written))
    if "cards" not in values:
        raise RulesError("A twist must name its cards, as in cards=7 or cards=any.")
    values["start"] = values.pop("from", None)
    return checked_twist(Twist._make((Twist._field_defaults | values).values()))


@lru_cache(maxsize=256)
def write_twist(twist: Twist) -> str:
    """The text that `read_twist` reads back as the same twist."""

    def ranks(some: tuple[int, ...]) -> str:
        return "+".join({EMPTY: "empty", SAME: "same"}.get(rank) or rank_text(rank) for rank in some)

    written = twist._asdict() | {
        "cards": ranks(twist.cards) or "any",
        "on": ranks(twist.on),
        "last": twist.last and "yes",
        "start": rank_text(twist.start) if isinstance(twist.start, int) else twist.start,
    }
    return " ".join(f"{key.replace('start', 'from')}={value}" for key, value in written.items() if value)
