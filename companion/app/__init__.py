"""Applies a command, saves it and tells the screens. No Flet."""
