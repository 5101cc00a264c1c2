"""Rules as one line of text: a preset, then changes, as in `norwegian, low=7`."""

import re
from functools import cache, lru_cache
from typing import Literal, get_args, get_origin

from companion.problems import excerpt
from companion.referee.cards import RANKS, rank_text, read_rank
from companion.referee.problems import RulesError
from companion.referee.rules import MAX_POINTS, POWERS, PRESETS, Rules, Value, nearest_preset

_PRESET_ALIASES = {"idiot": "norwegian", "norwegian_(idiot)": "norwegian", "all_specials": "specials"}
_YES, _NO = ("yes", "true", "on"), ("no", "false", "off", "none")


@cache
def choices(option: str) -> tuple[Value, ...]:
    """Every value that an option can take."""
    if option in POWERS:
        return (None, *RANKS)
    if option == "points_to_lose":
        return (None, *range(1, MAX_POINTS + 1))
    kind = Rules.model_fields[option].annotation
    if kind is bool:
        return (True, False)
    if get_origin(kind) is Literal:
        return get_args(kind)
    return (None, *get_args(get_args(kind)[0]))


def value_text(option: str, value: Value) -> str:
    if value is None:
        return "auto" if option == "decks" else "off"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return rank_text(value) if option in POWERS and isinstance(value, int) else str(value)


def _word(text: str) -> str:
    return re.sub(r"[\s-]+", "_", re.sub("['’\"“”]", "", text).strip().lower())


def _read_value(option: str, text: str) -> Value:
    word = _word(text)
    if option in POWERS and (rank := read_rank(word)):
        return rank
    for value in choices(option):
        written = value_text(option, value)
        if word in {"yes": _YES, "no": _NO, "off": _NO}.get(written, (written,)):
            return value
    allowed = [value_text(option, value) for value in choices(option)]
    raise RulesError(
        "{option} cannot be “{value}”. It can be: {allowed}.",
        option=option,
        value=excerpt(text.strip()),
        allowed=", ".join(allowed) if len(allowed) < 10 else f"{allowed[1]}…{allowed[-1]}, {allowed[0]}",
    )


def _parts(line: str) -> list[str]:
    """The preset and each change, also where a comma between them was left out."""
    parts = []
    for part in re.split("[,;]", re.sub(r"\s*=\s*", "=", line.strip().rstrip("."))):
        spaced_name = part.count("=") == 1 and _word(part.partition("=")[0]) in Rules.model_fields
        parts += [part] if spaced_name else re.split(r"\s+(?=[^\s=]+=)", part)
    return [part.strip() for part in parts if part.strip()]


@lru_cache(maxsize=128)
def read_rules(line: str) -> Rules:
    """The rules that a line names. Raises RulesError with the cause."""
    preset = None
    changes: dict[str, Value] = {}
    for part in _parts(line):
        name, is_change, text = part.partition("=")
        word = _word(name)
        if word in Rules.model_fields:
            value = _read_value(word, text)
            if changes.setdefault(word, value) != value:
                raise RulesError("{option} is given twice, with different values.", option=word)
        elif is_change:
            raise RulesError("There is no option called “{option}”.", option=excerpt(name))
        elif preset:
            raise RulesError("“{part}” is not a change such as low=7.", part=excerpt(part))
        elif (preset := _PRESET_ALIASES.get(word, word)) not in PRESETS:
            raise RulesError(
                "There is no preset called “{name}”. The presets are: {presets}.",
                name=excerpt(name),
                presets=", ".join(PRESETS),
            )
    return PRESETS[preset or "classic"].changed(**changes)


@lru_cache(maxsize=128)
def write_rules(rules: Rules) -> str:
    preset = nearest_preset(rules)
    changes = rules.differences(PRESETS[preset])
    return ", ".join([preset, *(f"{name}={value_text(name, value)}" for name, value in changes.items())])
