"""What the runtime asks of a screen on the stack."""

from functools import cached_property
from itertools import count

import flet as ft

from companion.app.game import Game
from companion.scores.replay import Change
from companion.views.widgets.basics import Action

_numbers = count()


class NoForm:
    """What the runtime asks of a screen's form, for a screen that has none. See form.py."""

    has_come_back = False
    """Whether the screen should say that it shows a draft, and offer to drop it."""

    def open(self) -> None:
        """Put back what was left unsaved."""

    def note(self) -> None:
        """Keep whatever has changed."""

    def saved(self) -> None:
        """What the form holds has been put to use, and is a draft no longer."""

    def start_over(self) -> None:
        """Drop the draft, and show what the form would have opened with."""


class Layer:
    form = NoForm()
    is_sheet = False
    """A sheet slides over the screen beneath; any other screen replaces it."""
    is_doorway = False
    """Closes when it has led to another screen, as a menu does."""
    body_height: int | None = None
    """A sheet's content, once measured. A column that scrolls would otherwise fill the screen."""

    @property
    def is_measured(self) -> bool:
        """False for a sheet that is sure to fit, which then shows a round trip sooner."""
        return self.is_sheet

    @cached_property
    def number(self) -> int:
        """Keys its drawing. `id` would not do: a new screen often gets the address of one just closed."""
        return next(_numbers)

    def render(self) -> ft.Control:
        raise NotImplementedError

    def opened(self) -> None:
        """It has been put on the stack, and is not drawn yet."""
        self.form.open()

    async def load(self) -> None:
        """Fetch what the screen needs from the disk. It is drawn before this, and again after."""

    def step_back(self) -> bool:
        """Handle Back within the screen. False lets it close."""
        return False

    def shortcut(self, key: str) -> Action | None:
        """What a key on a laptop does, while this screen is on top."""
        return None

    def shows(self, game: Game) -> bool:
        """Whether a change to this game must redraw the screen."""
        return False

    def heard(self, game: Game, change: Change) -> None:
        """Another device has changed a game."""

    def library_changed(self, change: Change | None) -> None:
        """Anything stored has changed, on any device. Without `change` it was not by a game's command."""

    def drawn(self) -> None:
        """The latest render has been sent to the device."""

    def reconnected(self) -> None:
        """The device is back, and whatever was announced while it was away is old news."""

    @property
    def keeps_awake(self) -> bool:
        return False

    @property
    def lies_flat(self) -> bool:
        """Whether the phone is on the table, where many hands reach for it and it may be turned."""
        return False

    @property
    def in_the_middle(self) -> bool:
        """Whether it and the pages over it are read from any side, and so turn to whoever asked."""
        return False

    def outdated(self) -> bool:
        """Whether what this screen is about has gone, so that it must close."""
        return False
