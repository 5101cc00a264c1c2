"""Bringing in old scores from a sheet."""
