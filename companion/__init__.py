"""A referee, scorekeeper and house-rules wizard for the card game Palace."""

__version__ = "1.3.0"
