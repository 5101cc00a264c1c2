"""A screen that is opened on top of a session."""

from typing import TYPE_CHECKING

from companion.app.commands import Command
from companion.app.game import Game
from companion.views.runtime.screen import Screen
from companion.views.screens.session.words import Words

if TYPE_CHECKING:
    from companion.views.screens.session.screen import SessionScreen


class SessionPart(Screen):
    def __init__(self, session: "SessionScreen") -> None:
        super().__init__(session.device)
        self.session = session

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def words(self) -> Words:
        return Words(self.device, self.game)

    def outdated(self) -> bool:
        return self.session.showing == "nothing"

    def finish(self, command: Command) -> None:
        self.session.submit(command)
        self.close()
