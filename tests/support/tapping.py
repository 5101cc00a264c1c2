"""A clerk at a table, tapped by the labels of its keys, with no screen."""

from companion.app.session.commands import Enter
from companion.app.table.build import table_model
from companion.app.table.chips import offers
from companion.app.table.clerk import Clerk
from companion.app.table.intents import RankKey, SeatKey
from companion.referee import read_rules
from companion.referee.text.cards import read_rank
from companion.referee.text.notation import write_entry
from companion.scores.register import Register
from companion.wording.translator import ENGLISH
from tests.support.evening import HOST, NAMES, deal, entries, new_game

KEYS = ("pickup", "chance", "joker", "undo", "not_over", "catch_up", "next_seat", "score")


def at_table(rules="classic", position="", names=NAMES):
    game = new_game(read_rules(rules) if isinstance(rules, str) else rules, names)
    deal(game)
    if position:
        game.submit(HOST, Enter(entries(game, position)))
    clerk = Clerk(game, lambda: HOST)
    clerk.first_frame = len(game.frames)
    return clerk


def chips(clerk):
    found = offers(clerk.pending, clerk.at)
    return {f"x{chip.number}" if chip.kind == "times" else chip.kind: chip for chip in found}


def intent(clerk, label):
    """A rank, a name, `x2`, a chip's kind or one of KEYS."""
    if label in KEYS:
        return label
    if label in NAMES:
        return SeatKey(NAMES.index(label))
    return RankKey(rank) if (rank := read_rank(label)) else chips(clerk)[label]


def tap(clerk, labels):
    for label in labels.split():
        clerk.take(intent(clerk, label))
    return clerk


def log(clerk):
    """Steps with `|` between them."""
    frames = clerk.game.frames[clerk.first_frame :]
    return " | ".join("; ".join(write_entry(entry, NAMES) for entry in frame.entries) for frame in frames)


def model(clerk, t=ENGLISH):
    return table_model(clerk.game.words(t, Register()), clerk.pending, clerk.news, clerk.at)


def shown_cards(shown, clear=False):
    """The cards on top of a model's pile: the solid ones, or those that are seen through."""
    return tuple(one.card for one in shown.pile.top if one.clear == clear)
