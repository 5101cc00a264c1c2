"""Where writing a file has to get round Windows. docs/reference/workarounds.md lists each with its test."""

import time
from collections.abc import Callable

_ACCESS_DENIED, _SHARING_VIOLATION = 5, 32
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def once_let_go(change: Callable[[], object]) -> None:
    """Replace or remove a file, waiting briefly for whoever reads it.

    Symptom: Windows refuses both while the file is open, as in a virus scanner or in History's reader.
    """
    for pause in _PAUSES:
        try:
            change()
        except OSError as error:
            if getattr(error, "winerror", None) not in (_ACCESS_DENIED, _SHARING_VIOLATION):
                raise
            time.sleep(pause)
        else:
            return
    change()
