"""How long someone's text is, however its accents were typed."""

import unicodedata

# No character is composed of more.
_MOST_PARTS = 4


def is_longer(text: str, most: int) -> bool:
    """What is far too long is not normalised, which for a run of accents takes the square of its length."""
    return len(text) > most * _MOST_PARTS or len(unicodedata.normalize("NFC", text)) > most
