"""Tests that drive the app in Chromium, and their kit."""
