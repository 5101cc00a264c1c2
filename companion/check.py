"""`palace check`: referee written records without a screen."""

import codecs
import io
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, TextIO

from companion.referee import Record, RecordError, Ruling, judge, read_records, write_rules
from companion.referee.notation import write_entry
from companion.referee.record import MAX_LINE
from companion.scores.replay import Ruled
from companion.wording.narrator import Narrator
from companion.wording.translator import ENGLISH

MAX_BYTES = 20_000_000
_CHUNK = 1 << 18
_TOO_LARGE = f"The file is larger than {MAX_BYTES // 1_000_000} MB."


def check(files: Sequence[str], as_json: bool) -> int:
    """Print a ruling for each entry, and return the exit status."""
    status = 0
    for name in files:
        try:
            with _opened(name) as text:
                # A first pass, so that an unreadable file is refused quickly and prints no rulings.
                for _ in read_records(_lines(text)):
                    pass
                label = name if len(files) > 1 else None
                for record in read_records(_lines(text)):
                    status = max(status, _report(record, label, as_json))
        except BrokenPipeError:
            raise
        except (RecordError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            print(f"palace: {'standard input' if name == '-' else name}: {cause}", file=sys.stderr)
            status = 2
    return status


@contextmanager
def _opened(name: str) -> Iterator[TextIO]:
    """The file as text that can be read twice, also from a pipe, without holding it in memory."""
    source = nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")  # noqa: SIM115
    with source as original, SpooledTemporaryFile(_CHUNK) as copy:
        while chunk := original.read(_CHUNK):
            copy.write(chunk)
            if copy.tell() > MAX_BYTES:
                raise RecordError(None, _TOO_LARGE)
        yield io.TextIOWrapper(copy, encoding=_encoding(copy), errors="replace")


def _encoding(file: IO[bytes]) -> str:
    file.seek(0)
    start = file.read(3)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    file.seek(0)
    try:
        for _ in codecs.iterdecode(iter(lambda: file.read(_CHUNK), b""), "utf-8"):
            pass
    except UnicodeDecodeError:
        if start != codecs.BOM_UTF8:
            return "cp1252"
    return "utf-8-sig"


def _lines(text: TextIO) -> Iterator[str]:
    text.seek(0)
    for number, line in enumerate(iter(lambda: text.readline(_CHUNK), ""), 1):
        if "\0" in line[:MAX_LINE]:
            raise RecordError(number, "This is not plain text. Save the record as UTF-8.")
        yield line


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
            print(f"{line:>5}  {write_entry(entry, record.players):<22}  {words}")
        table = ruling.table
        status |= ruling.verdict == "refused"
    return status


def ruling_facts(ruling: Ruling, names: Sequence[str]) -> dict[str, object]:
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
