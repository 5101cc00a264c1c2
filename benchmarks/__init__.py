"""Measurements, each beside a baseline from the same run. They are not tests."""
