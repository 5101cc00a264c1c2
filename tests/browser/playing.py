"""Starting a game and entering a real round by touch, as the clerk at a table would."""

from itertools import count
from random import Random

from companion.referee import Chance, PickUp, Play, ThrowIn
from companion.referee.cards import rank_text
from tests.support.real_table import RealTable


def taps_for(made):
    entry = made.entry
    if isinstance(entry, ThrowIn):
        return ["plus-one"] * len(entry.cards)
    taps = ["chance"] if isinstance(entry, Chance) else []
    if isinstance(entry, PickUp) or not entry.cards[0].rank:
        return [*taps, "pickup"]
    taps.append(f"key-{rank_text(entry.cards[0].rank)}")
    return [*taps, f"times-{len(entry.cards)}"] if len(entry.cards) > 1 else taps


def short_round(rules, players, wanted=lambda moves: True, most=60, first_seed=0):
    """A finished round with what is wanted in it. `first_seed` spares a long search for a very short one."""
    for seed in count(first_seed):
        real = RealTable(rules, players, Random(seed))
        moves = list(real.moves(most))
        if real.over and wanted(moves):
            return RealTable(rules, players, Random(seed))
    raise AssertionError


def failed_blind(made):
    return made.failed and isinstance(made.entry, Play)


def enter(phone, real, made, names):
    """Tap a move in, and wait until the screen agrees with the real table."""
    phone.tap(*taps_for(made))
    agree(phone, real, names)


def agree(phone, real, names):
    counts = f"pile {len(real.pile)} · draw pile {len(real.stock)}"
    if real.over:
        return phone.expect("turn", f"{names[real.seated[0]]} lost")
    turn = names[real.turn]
    return phone.until(
        lambda: phone.text("pile").endswith(counts) and phone.text("turn") == turn, f"{turn}, {counts}"
    )


def turn_pages(phone, *steps):
    """Each page has a `next`, so wait for the page before tapping it."""
    for landmark, tap in steps:
        phone.expect(landmark)
        phone.tap(tap)


def start_game(phone, starter="Player 1"):
    phone.tap("new-game")
    turn_pages(phone, ("player-1", "next"), ("preset-classic", "next"), ("scores-only", "next"))
    phone.expect("turn", starter)


def add_player(phone, number, name):
    """Waits for the name to be listed, as that empties the field."""
    phone.fill("name", name)
    phone.tap("add-player")
    phone.expect(f"player-{number}", name)


def name_players(phone, names):
    phone.tap("new-game")
    for number, name in enumerate(names, 1):
        add_player(phone, number, name)
    phone.tap("next")
    phone.expect("preset-classic")
