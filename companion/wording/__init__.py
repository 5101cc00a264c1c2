"""Rulings, options and the rule sheet in words. No Flet."""
