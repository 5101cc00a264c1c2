"""A round in words: what was played, why it was refused, and how it went."""
