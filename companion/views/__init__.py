"""The screens, in declarative Flet. No rule is decided here."""
