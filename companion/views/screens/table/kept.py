"""A drawing depends on its arguments alone, so one is kept for the next tap and for the other phones."""

from functools import lru_cache

# Enough for every look of every key, on a table of phones that all differ in size.
recurring = lru_cache(maxsize=512)
"""For a key or a seat, whose few looks come round again."""
passing = lru_cache(maxsize=48)
"""For a part that is new at most taps."""
