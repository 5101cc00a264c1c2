"""The encoding of all that the command prints."""

import codecs
import io
import os
import sys

_FORGIVING = "palace.forgiving"


def prepare_output() -> None:
    """Print every name as it is wherever that can be done, and never fail on one.

    The C locale claims ASCII only because it names no encoding, and a pipe on Windows gets an old code page.
    Both get UTF-8, as records are written in. An encoding that the user has asked for is kept.
    """
    codecs.register_error(_FORGIVING, _forgive)
    asked = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            unnamed = os.name == "nt" or codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding="utf-8" if unnamed and not asked else None, errors=_FORGIVING)


def _forgive(error: UnicodeError) -> tuple[str | bytes, int]:
    """A file's name that the locale could not read is printed as the bytes that it came as."""
    assert isinstance(error, UnicodeEncodeError)
    try:
        return codecs.lookup_error("surrogateescape")(error)
    except UnicodeError:
        return codecs.replace_errors(error)
