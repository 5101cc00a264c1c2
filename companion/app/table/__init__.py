"""The table without Flet: what taps mean, and a model of what the screen shows."""
