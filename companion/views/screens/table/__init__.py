"""The table screen: one tap a turn."""
