"""Scores from a sheet. They pass grid → columns → reading → plan, and nothing is stored before apply."""
