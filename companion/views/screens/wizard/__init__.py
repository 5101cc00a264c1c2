"""Agreeing the house rules, and the saved rule sets."""

from companion.views.screens.wizard.screen import Wizard

__all__ = ["Wizard"]
