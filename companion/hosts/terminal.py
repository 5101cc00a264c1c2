"""What the server prints when it is ready."""

import io
import sys
from pathlib import Path

import segno

from companion.hosts.address import Address


def announce(address: Address, key: str, folder: Path) -> None:
    here = address.here(key)
    print(f"Palace keeps its data in {folder}. Open this address, and stop with Ctrl+C:\n{here}")
    if address.reaches_phones:
        _for_phones(here, address.for_phones(key))
    sys.stdout.flush()


def _for_phones(here: str, links: list[str]) -> None:
    if not links:
        print("\nThis computer is on no network, so phones cannot reach it yet.")
        return
    print(f"\nOn your own phone, scan this:\n{qr_code(links[0], sys.stdout.encoding)}", end="")
    for link in links:
        if link != here:
            print(link)
    print("That is the host's key, and opens everything. For guests, tap Invite in the table's menu.")


def qr_code(link: str, encoding: str) -> str:
    """In block characters where the terminal has them, else in reversed spaces."""
    code, out = segno.make(link), io.StringIO()
    try:
        "█▀▄".encode(encoding)
    except UnicodeEncodeError:
        code.save(out, kind="ans", border=2)
    else:
        code.terminal(out, border=2, compact=True)
    return out.getvalue()
