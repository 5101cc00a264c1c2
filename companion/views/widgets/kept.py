"""A drawing depends on its arguments alone, so one is kept for the next tap and for the other phones."""

from functools import lru_cache

keep_many = lru_cache(maxsize=512)
"""For a small part, whose looks come round again."""
keep_few = lru_cache(maxsize=48)
"""For a part that is new at most taps."""
