"""Every parser of text, fed long runs of one thing up to its limit: python -m tests.support.long_runs KIND

Prints each input that takes more processor time than the cap, or fails in a way that nobody should see.
"""

import resource
import signal
import sys
from contextlib import suppress

from companion.app.dates import read_date
from companion.problems import Problem
from companion.referee import RecordError, read_records
from companion.referee.text.names import check_name
from companion.referee.text.pasted import MAX_LENGTH
from companion.referee.text.record import MAX_LINE
from companion.referee.text.rules_line import checked_call
from companion.referee.text.stored_rules import MAX_STORED_LINE, read_stored
from companion.referee.twists import own_rule
from companion.wording.rules.sharing import read_link, read_shared
from tests.support.sheets import read as read_sheet

LONG_CELL = 30_000
MOST_BYTES = 300_000_000
ACCENTS = "\u0301\u0316"
RUNS = [
    *' …,.=+*_>\na1"“([-:#`\\&♠😀ﷺ\u200b',
    *("> ", "a ", "a-", "a:", " -", "5 ", "5x", "to ", ", and", "• ", "12:00 ", "\n>", ACCENTS),
    *("rules:", "rules: classic\n", "low=7,", "own=", 'own="a"', "Palace:"),
]
PLAYERS = "players: A, B\n"


def stored(line="classic", own="a", twist="cards=7 fits=no"):
    with suppress(ValueError):
        read_stored({"line": line, "own": [{"text": own, "rank": None}], "twists": [twist]})


def record(text):
    list(read_records(text))


def sheet(text):
    read_sheet(text)


def cases(kind):
    """A parser, a text with @ where the run goes, the length of the whole, and the runs."""
    if kind == "paste":
        for text in (
            *("@", "rules: @x", "rules: classic, @x", "rules: classic, low=@x", "rules: classic\n@x"),
            *("@\nrules: classic", "Palace: a@x\nrules: classic", "rules: classic, own@x"),
            *('rules: classic, own="@x"', 'rules: classic, twist="cards=@x"'),
        ):
            yield read_shared, text, MAX_LENGTH, RUNS
        # The limit is on the text without its escapes.
        escaped = "%F0%9F%98%80" * (MAX_LENGTH // 2)
        yield read_shared, f"😀{escaped}\n@", len(escaped) + MAX_LENGTH // 2 - 9, [" rules:"]
    elif kind == "record":
        for line in ("A: 5@x", "A@x: 5", "@A: 5", "A: 5@x#", "A: holds 1@x", "players@x", "dealer: A@x"):
            yield record, PLAYERS + line, MAX_LINE, RUNS
        for line in ("rules: classic@x", "rules: own@x", "agreed: low=@x"):
            yield record, PLAYERS + line, MAX_LINE, RUNS
        for text in ("players: A@x\nA: 5", "players: A, @x, B\nA: 5", f"A: 5@x\n{PLAYERS}"):
            yield record, text, MAX_LINE, RUNS
        for run in (" ", ",", "to "):
            line = f"A: 5{run * (900 // len(run))}x"
            yield record, f"@{PLAYERS}", 200 * MAX_LINE, [f"{line}\n", f"{line.replace(':', '')}\n"]
    elif kind == "sheet":
        for text in (
            *("@", "Date,Ann,Bo\n@x,1,2", "Date,Ann,Bo\n2020-01-01,@x,2", "Date,@x,Bo\n2020-01-01,1,2"),
            *(
                "Players,Loser\n@x,Ann",
                'Players,Loser\n"@x",Ann',
                "Name,Lost,Note\nAnn,1,@x",
                "Name,Lost\n@x,1",
            ),
        ):
            yield sheet, text, LONG_CELL, RUNS
        for read in (read_date, read_link):
            yield read, "@x", MAX_LENGTH, RUNS
    else:
        # A backup or a text field holds these, and has only the limit of its own size.
        for length, runs in ((MAX_STORED_LINE, RUNS), (1_000_000, [" ", ACCENTS])):
            yield stored, "classic, @x", length, runs
            yield (lambda text: stored(twist=text)), "cards=7 called=@x", length, runs
            yield (lambda text: stored(own=text)), "a@x", length, runs
            for read in (check_name, own_rule, checked_call):
                yield read, "a@x", length, runs


def out_of_time(*_):
    raise TimeoutError


def main(kind, seconds=2.0):
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGVTALRM, out_of_time)
    for read, text, length, runs in cases(kind):
        for run in runs:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
            try:
                with suppress(Problem, RecordError):
                    read(text.replace("@", run * ((length - len(text)) // len(run))))
            except Exception as error:
                print(f"{text[:40]!a} with {run[:20]!a}: {error!a}"[:200])
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)


if __name__ == "__main__":
    main(sys.argv[1])
