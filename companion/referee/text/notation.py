"""One entry as one line of text, such as `Ann: 7 7`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import cast

from companion.problems import excerpt
from companion.referee import entries
from companion.referee.cards import Cards
from companion.referee.entries import Entry
from companion.referee.problems import NotationError
from companion.referee.rules import MAX_TABLE_CARDS
from companion.referee.text.cards import COUNTS, is_plain, read_cards, write_cards
from companion.referee.text.chat import bare
from companion.referee.text.names import MAX_NAME, QUOTED, Roster, name_key, quote
from companion.referee.text.rules_line import call_word
from companion.referee.text.typed_rules import read_agreed, write_agreed

LABELLED = re.compile(rf"\s*+({QUOTED}|[^:：]*[^:：\s]|)\s*[:：](.*)", re.DOTALL)
# Other ways to say each verb. Laying cards needs none.
_SAYINGS = {
    "pickup": r"(?:pick(?:s|ed)?[ -]*up|plukke[rt]? opp|(?:tar?|tok) (?:inn|opp))(?: the pile| bunken)?"
    r"|(?:takes?|took) the pile|(?:tar?|tok) bunken",
    "chance": r"chance[sd]|(?:tar |tok )?sjanse[nr]?",
    "add": r"add(?:s|ed)|(?:throws?|threw)[ -]in",
    "holds": r"hold|holder",
    "out": r"(?:is|goes|went) out|(?:er )?ute",
    "in": r"(?:is )?back in",
    "leaves": r"leave",
    "": r"(?:plays?|played|lays?|laid)(?: a(?= \w+$))?|spiller|spilte|legger|la",
}
_VERB = re.compile(r"(anyway[ ,;]+pickup|pickup|anyway|chance|add|holds|out|in|leaves)\b(.*)")
# A player may be called Agreed, and no entry of theirs starts with a change.
_A_CHANGE = re.compile(r"\W*(?!joker ?=)[a-z_-]+(?: [a-z]{2,}){0,3}(?<!joker) ?=", re.IGNORECASE)
# The call is passed over, as it may itself be “to”.
_TAKER = re.compile(r"(?<=[\s,;])(?:called \w+ )?(to)\s", re.IGNORECASE)
# A name can hold the word only so many times.
_MOST_TAKERS = MAX_NAME // len("to ") + 1
_CALLED = re.compile(r"(?<=[\s,;])called\b", re.IGNORECASE)
_DIRECTIONS = dict.fromkeys(("clockwise", "medklokka", "medklokken"), True) | dict.fromkeys(
    ("anticlockwise", "counterclockwise", "motklokka", "motklokken"), False
)
_NOTHING = ("empty", "none", "tom", "ingen", "zero", "null")
_COUNTS = COUNTS | dict.fromkeys(_NOTHING, 0)
# The verb of each entry that takes nothing more, and of each that takes cards.
_BARE = {
    "anyway pickup": entries.PickUpAnyway,
    "out": entries.Out,
    "in": entries.BackIn,
    "leaves": entries.Leaves,
}
_LAID = {"": entries.Play, "chance": entries.Chance, "add": entries.ThrowIn, "anyway": entries.PlayAnyway}
_VERBS = {kind: verb for verb, kind in (_BARE | _LAID).items()}


def split_label(line: str) -> tuple[str, str]:
    """What stands before and after a line's colon."""
    found = LABELLED.fullmatch(line)
    if not found:
        raise NotationError("“{line}” has no colon. An entry looks like “Ann: 7”.", line=excerpt(line))
    return found[1], found[2].strip()


def read_entry(line: str, roster: Roster, cards_in_game: int, table_cards: int = MAX_TABLE_CARDS) -> Entry:
    """The entry on a line, whose counts must be within the two limits. Raises NotationError."""
    label, text = split_label(line)
    words = _words(text)
    match name_key(label):
        case "pile":
            return entries.SetPile(() if words in _NOTHING else read_cards(words))
        case "draw":
            return entries.SetDraw(_count(words, cards_in_game))
        case "turn":
            return entries.SetTurn(roster.seat(text.rstrip(",;")))
        case "direction":
            clockwise = _DIRECTIONS.get(re.sub("[ -]", "", words))
            if clockwise is None:
                raise NotationError("The direction is clockwise or anticlockwise.")
            return entries.SetDirection(clockwise)
        case "counts":
            if words != "off":
                raise NotationError("Counting can only be stopped, with “counts: off”.")
            return entries.StopCounting()
        case "agreed" if _A_CHANGE.match(text) or not roster.has(label):
            return entries.Agreed(read_agreed(text))
        case _:
            seat, (text, called, to) = roster.seat(label), _split_words(text, roster)
            entry = _read_act(seat, _words(text), cards_in_game, table_cards)
    if not called and to is None:
        return entry
    if not isinstance(entry, entries.Laid):
        raise NotationError("“called” and “to” come only after cards that are laid.")
    return replace(entry, called=called, to=to)


def _split_words(text: str, roster: Roster) -> tuple[str, str, int | None]:
    """An act without its call and its taker, and those two. “To” is also Norwegian for two."""
    to = None
    for found in list(_TAKER.finditer(text))[-_MOST_TAKERS:]:
        if roster.has(name := text[found.end() :].rstrip(",;")):
            text, to = text[: found.start(1)], roster.seat(name)
            break
    text, *call = _CALLED.split(text, maxsplit=1)
    word = call_word(bare(call[0].strip(",;: ")).strip('"“”«»')) if call else ""
    if call and not word.isalpha():
        raise NotationError("“called” takes one word, as in “6 called red”.")
    return text, word, to


@lru_cache(maxsize=512)
def _words(text: str) -> str:
    if is_plain(text) or text in _SAYINGS:
        return " ".join(text.lower().split())
    words = " ".join(bare(text.strip(",; ")).lower().split()).strip(",; ")
    for verb, sayings in _SAYINGS.items():
        words = re.sub(rf"\b(?:{sayings})\b", verb, words)
    return words.strip()


def _read_act(seat: int, words: str, cards_in_game: int, table_cards: int) -> Entry:
    found = _VERB.fullmatch(words)
    verb, rest = (re.sub("[^a-z]+", " ", found[1]), found[2].strip(":,; ")) if found else ("", words)
    if verb == "pickup":
        return entries.PickUp(seat, read_cards(rest))
    if verb == "holds":
        counts = re.findall(r"[^\s,;/+]+", re.sub(r"(?<=\d)-(?=\d)|\b(?:and|og)\b", " ", rest))
        if len(counts) != 3:
            raise NotationError("“holds” takes three counts: hand, face-up and face-down.")
        limits = (cards_in_game, table_cards, table_cards)
        return entries.Holds(seat, *map(_count, counts, limits))
    if verb in _BARE:
        if rest:
            raise NotationError("“{words}” is more than this entry takes.", words=excerpt(rest))
        return cast(Entry, _BARE[verb](seat))
    cards = read_cards(rest)
    if not cards:
        raise NotationError("The entry names no card.")
    return cast(Entry, _LAID[verb](seat, cards))


def _count(word: str, most: int) -> int:
    count = int(word) if re.fullmatch("[0-9]{1,9}", word) else _COUNTS.get(word)
    if count is None or count > most:
        raise NotationError("“{word}” is not a whole number from 0 to {most}.", word=excerpt(word), most=most)
    return count


def write_entry(entry: Entry, names: Sequence[str]) -> str:
    """The line that `read_entry` reads back as the same entry."""

    def act(seat: int, verb: str, cards: Cards = ()) -> str:
        return f"{quote(names[seat])}: " + f"{verb} {write_cards(cards)}".strip()

    match entry:
        case entries.Play() | entries.Chance() | entries.ThrowIn() | entries.PlayAnyway():
            called = f" called {entry.called}" if entry.called else ""
            taker = "" if entry.to is None else f" to {quote(names[entry.to])}"
            return act(entry.seat, _VERBS[type(entry)], entry.cards) + called + taker
        case entries.PickUpAnyway() | entries.Out() | entries.BackIn() | entries.Leaves():
            return act(entry.seat, _VERBS[type(entry)])
        case entries.PickUp(seat, cards):
            return act(seat, "pickup", cards)
        case entries.Agreed(changes):
            return f"agreed: {write_agreed(changes)}"
        case entries.Holds(seat, hand, face_up, face_down):
            return act(seat, f"holds {hand} {face_up} {face_down}")
        case entries.SetTurn(seat):
            return f"turn: {quote(names[seat])}"
        case entries.SetDirection(clockwise):
            return "direction: clockwise" if clockwise else "direction: anticlockwise"
        case entries.SetPile(cards):
            return f"pile: {write_cards(cards)}".strip()
        case entries.SetDraw(size):
            return f"draw: {size}"
        case entries.StopCounting():
            return "counts: off"
