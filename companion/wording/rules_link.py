"""A rule set as a link to the offline app. The rules follow the `#`, which a browser sends to no site.

They are the set's name and its `rules:` line, packed with zlib, whose checksum tells a link that was cut.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from companion.referee import Rules, RulesError
from companion.referee.text.names import MAX_NAME
from companion.referee.text.pasted_rules import MAX_LENGTH, find_rules
from companion.wording.shared_rules import Shared, last_line, name_in, read_shared

_ROUTE = "#/rules/"
_IN_A_TEXT = re.compile(rf"{_ROUTE}([\w-]*)", re.ASCII)
_BYTES_A_LETTER = 4


def write_link(address: str, rules: Rules, title: str | None = None) -> str:
    """Nothing after the path of `address` is passed on, as that is where a key would be."""
    packed = zlib.compress(f"{title or ''}\n{last_line(rules)}".encode(), 9)
    return re.split("[?#]", address)[0] + _ROUTE + urlsafe_b64encode(packed).decode().rstrip("=")


def read_link(code: str) -> Shared:
    """From the last part of a link. Raises RulesError with the cause."""
    too_long = RulesError("That link is too long to hold a set of rules.")
    damaged = RulesError("That link is damaged or cut short. Ask for it again.")
    if len(code) > MAX_LENGTH * _BYTES_A_LETTER:
        raise too_long
    unpacker = zlib.decompressobj()
    try:
        # A short link can unpack to a great deal.
        packed = unpacker.decompress(urlsafe_b64decode(code + "=="), MAX_LENGTH * _BYTES_A_LETTER)
        if not unpacker.eof:
            raise too_long if unpacker.unconsumed_tail else damaged
        name, _, line = packed.decode().partition("\n")
    except RulesError:
        raise
    except (ValueError, zlib.error):
        raise damaged from None
    rules = find_rules(f"rules: {line}").rules
    return Shared(rules, name_in(f"Palace: {name[:MAX_NAME]}", rules))


def read_pasted(text: str) -> Shared:
    """A message or a link. An iPhone opens links in its browser, so its installed app needs them pasted."""
    link = _IN_A_TEXT.search(text)
    return read_link(link[1]) if link and "rules:" not in text else read_shared(text)
