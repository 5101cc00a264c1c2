"""Every single change of the rules that could bear on a play, each with how unlikely it is to be meant."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from companion.referee.amending import FIXED_AT_THE_DEAL, DropTwist, RuleChange, SetOption
from companion.referee.cards import ACE, JACK, JOKER_RANK, KING, QUEEN
from companion.referee.conflicts import POWERS, ConflictError, check_powers
from companion.referee.rules import OPTIONS, RANK_OPTIONS, Rules, choices, plainest_ranks
from companion.referee.twists import EMPTY, Occasion, Twist


class Candidate(NamedTuple):
    """`about` is the rank that a player would say the rule is about, or 0. The least `cost` is likeliest."""

    cost: float
    about: int
    changes: tuple[RuleChange, ...]


class CallWords(NamedTuple):
    """The calls to suggest, in the table's language. `kinds` are colours and suits, the likeliest first."""

    kinds: tuple[str, ...] = ("red", "black", "spade", "heart", "diamond", "club")
    lower: str = "lower"
    higher: str = "higher"


# What each power costs, and the ranks that published rules most often give it.
_POWERS = {
    "low": (1.2, (7, 9, 5)),
    "invisible": (1.2, (3, 8, 7, 5)),
    "skip": (1.2, (8, 4, JACK)),
    "reverse": (1.3, (JACK, 9, 8, 4, 7, QUEEN)),
    "burn": (1.6, (10, 8, ACE)),
    "reset": (1.6, (2, 5)),
    "anytime": (1.5, (7, 8, 3, ACE)),
    "again": (1.6, (2, 5, KING)),
    "choose": (2.0, (ACE,)),
    "from_above": (2.4, (7,)),
    "no_finish": (1.2, (2, 10, ACE)),
}
_USUAL_RANK = 0.9
_TAKING_A_POWER = 1.8
_OPTION = 1.0
_TAKING_BACK = 2.0
_TWIST = 2.2
_USUAL_TWIST = 1.4
_CONDITIONS = {"on": 0.9, "together": 0.5, "alike": 0.9, "last": 0.4, "players": 0.4, "called": 1.0}
_USUAL_TWISTS = (
    *(Twist(alike=3, pile="burns"), Twist(together=4, fits="yes"), Twist(together=3, pile="burns")),
    Twist(cards=(7,), follow="down", start="beneath"),
)
_CALLING_LOWER = {7: 1.1, 9: 1.1}
_CALLING_LOWER_ON_ANOTHER = 2.3
_UNSEEN_IN_PLAY = ("dealer", "points_to_lose", "swap", "blind_order")
_LEARNABLE = tuple(one for one in OPTIONS if one not in (*RANK_OPTIONS, *FIXED_AT_THE_DEAL, *_UNSEEN_IN_PLAY))
_ABOUT_LOW_CARDS = ("low_equal", "burn_on_low")


def option_changes(rules: Rules) -> Iterator[Candidate]:
    """Each other answer to each option that is not about ranks, and each twist taken back."""
    for option in _LEARNABLE:
        if rules.low or option not in _ABOUT_LOW_CARDS:
            others = (value for value in choices(option) if value != getattr(rules, option))
            about = JOKER_RANK if option == "jokers" else 0
            yield from (Candidate(_OPTION, about, (SetOption(option, value),)) for value in others)
    for number, twist in enumerate(rules.twists, 1):
        yield Candidate(_TAKING_BACK, twist.cards[0] if twist.cards else 0, (DropTwist(number),))


def power_changes(rules: Rules, rank: int) -> Iterator[Candidate]:
    """The rank with each power that it lacks, in place of those that cannot go with it, and without each."""
    for power, (cost, usual) in _POWERS.items() if rank != JOKER_RANK else ():
        if rules.has(power, rank):
            yield Candidate(_TAKING_A_POWER, rank, (_toggled(rules, power, rank),))
            continue
        ousted = [_toggled(rules, held, rank) for held in rules.powers(rank) if _clash(rank, held, power)]
        cost += 0.5 * len(ousted) - (_USUAL_RANK - 0.15 * usual.index(rank) if rank in usual else 0)
        yield Candidate(cost, rank, (_toggled(rules, power, rank), *ousted))


def _toggled(rules: Rules, power: str, rank: int) -> SetOption:
    return SetOption(power, plainest_ranks(tuple({*rules.ranks(power)} ^ {rank})))


def _clash(rank: int, held: str, wanted: str) -> bool:
    try:
        check_powers(rank, tuple(power for power in POWERS if power in (held, wanted)))
    except ConflictError:
        return True
    return False


def twists_for(occasion: Occasion, effects: Sequence[Twist]) -> Iterator[Candidate]:
    """Each effect, on each simple set of conditions that this play meets."""
    rank = occasion.rank
    met: list[dict[str, Any]] = [{"on": (occasion.on,)}]
    met += [{"together": count} for count in dict.fromkeys((occasion.together, 2)) if occasion.together > 1]
    met += [{"alike": occasion.alike}] * (occasion.alike > 1)
    met += [{"last": True}] * occasion.last + [{"players": 2}] * (occasion.players == 2)
    met += [{"called": occasion.called}] * bool(occasion.called)
    whens = [{"cards": (rank,)} | one for one in ({}, *met)] + met
    whens += [{"alike": occasion.alike, "last": True}] * (occasion.last and occasion.alike > 1)
    for effect in effects:
        for when in whens:
            twist = effect._replace(**when)
            yield Candidate(_cost(twist), rank if twist.cards else 0, (twist,))


def twists_with_a_call(rank: int, effects: Sequence[Twist], words: CallWords) -> Iterator[Candidate]:
    """Each effect, if the player had called something."""
    for effect in effects:
        choice = {"down": (words.lower,), "up": (words.higher,)}.get(effect.follow or "", ())
        for place, word in enumerate((*choice, *words.kinds)):
            twist = effect._replace(cards=(rank,), called=word)
            cost = _cost(twist) + 0.6 * place
            if word == words.lower and not effect.start:
                cost = _CALLING_LOWER.get(rank, _CALLING_LOWER_ON_ANOTHER)
            yield Candidate(cost, rank, (twist,))


def _cost(twist: Twist) -> float:
    if twist in _USUAL_TWISTS:
        return _USUAL_TWIST
    cost = _TWIST + sum(_CONDITIONS[name] for name in twist.conditions)
    # Few rules are about every card, unless they count cards alike.
    cost += 1.5 * (not (twist.cards or twist.together or twist.alike)) + 0.5 * (twist.on == (EMPTY,))
    return cost + 0.3 * (twist.start is not None) + 0.3 * (twist.turn == "chosen")
