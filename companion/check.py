"""`palace check`: referee written records without a screen."""

import json
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from ftfy import guess_bytes

from companion.referee import Agreed, Record, RecordError, Ruling, judge, read_records, write_rules
from companion.referee.judge import Ruled
from companion.referee.text.notation import write_entry
from companion.wording.rules.changes import change_words
from companion.wording.table.narrator import Narrator
from companion.wording.translator import ENGLISH

MAX_BYTES = 20_000_000
_NOT_TEXT = "This is not plain text. Save the record as UTF-8."
_TOO_LARGE = f"The file is larger than {MAX_BYTES // 1_000_000} MB."


def check(files: Sequence[str], as_json: bool) -> int:
    """Print a ruling for each entry, and return the exit status."""
    status = 0
    for name in files:
        try:
            text = _read(name)
            # A first pass, so that an unreadable file is refused quickly and prints no rulings.
            for _ in read_records(text):
                pass
            label = name if len(files) > 1 else None
            for record in read_records(text):
                status = max(status, _report(record, label, as_json))
        except BrokenPipeError:
            raise
        except (RecordError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            print(f"palace: {'standard input' if name == '-' else name}: {cause}", file=sys.stderr)
            status = 2
    return status


def _read(name: str) -> str:
    """The text of a file, or of standard input. Raises RecordError or OSError."""
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise RecordError(None, _TOO_LARGE)
    try:
        text, _ = guess_bytes(data)
    except UnicodeError:
        raise RecordError(None, _NOT_TEXT) from None
    if "\0" in text:
        raise RecordError(data.partition(b"\0")[0].count(b"\n") + 1, _NOT_TEXT)
    return text


def _report(record: Record, file: str | None, as_json: bool) -> int:
    if not as_json:
        print(f"{file + ': ' if file else ''}{', '.join(record.players)} ({write_rules(record.rules)})")
    table, status = record.table, 0
    for line, entry in zip(record.lines, record.entries, strict=True):
        ruling = judge(table, entry)
        if as_json:
            place = {"file": file, "line": line} if file else {"line": line}
            print(json.dumps(place | ruling_facts(ruling, record.players)))
        else:
            words = Narrator(ENGLISH, record.players).report(Ruled(table, entry, ruling))
            if isinstance(entry, Agreed) and not ruling.refusal:
                words = f"Agreed: {change_words(ENGLISH, table.rules, entry.changes)}"
            print(f"{line:>5}  {write_entry(entry, record.players):<22}  {words}")
        table = ruling.table
        status |= ruling.verdict == "refused"
    return status


def ruling_facts(ruling: Ruling, names: Sequence[str]) -> dict[str, object]:
    """A ruling and the table after it, as `--json` prints them."""
    table = ruling.table
    counts = {name: holding.counts for name, holding in zip(names, table.holdings, strict=True)}
    return {
        "verdict": ruling.verdict,
        "reason": ruling.reason,
        "burn": ruling.burn,
        "next": None if table.next is None else names[table.next],
        "pile": [str(card) for card in table.pile],
        "draw": table.draw if table.counting else None,
        "cards": counts if table.counting else None,
        "out": [names[seat] for seat in table.out],
        "loser": None if table.loser is None else names[table.loser],
    }
