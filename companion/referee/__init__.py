"""The rules of Palace as pure functions: no screen, no files, no clock."""

from companion.referee.cards import Card
from companion.referee.entries import (
    Agreed,
    BackIn,
    Chance,
    Entry,
    Holds,
    Leaves,
    Out,
    PickUp,
    PickUpAnyway,
    Play,
    PlayAnyway,
    SetDirection,
    SetDraw,
    SetPile,
    SetTurn,
    StopCounting,
    ThrowIn,
)
from companion.referee.fit import misfit
from companion.referee.judge import judge
from companion.referee.problems import RecordError, RulesError
from companion.referee.rules import PRESETS, Rules
from companion.referee.rulings import Ruling
from companion.referee.table import Table, new_table
from companion.referee.text.cards import read_cards
from companion.referee.text.record import Record, read_records, write_record
from companion.referee.text.rules_line import read_rules, write_rules
from companion.referee.twists import OwnRule, Twist

# Those that the docs show. The rest may change.
__all__ = ["PRESETS", "Play", "Rules", "judge", "new_table", "read_cards", "read_records", "write_record"]
