"""A session in words: its steps, its results and its end."""
