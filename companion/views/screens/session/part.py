"""A screen that belongs to a session."""

from companion.app.commands import Command
from companion.app.game import Game
from companion.app.table.chairs import chairs_of
from companion.referee.rulings import Refusal
from companion.scores import Round
from companion.views.runtime.form import Form, Part
from companion.views.runtime.screen import READING_WIDTH, Screen
from companion.views.screens.session.visit import Visit
from companion.wording.session import SessionWords

_SIDES = 28


class SessionPart(Screen):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.device)
        self.visit = visit

    @property
    def game(self) -> Game:
        return self.visit.game

    @property
    def words(self) -> SessionWords:
        return self.visit.words

    @property
    def body_width(self) -> float:
        """The room across the body of the usual frame."""
        return min(self.device.width, READING_WIDTH) - _SIDES

    def outdated(self) -> bool:
        return self.visit.stage == "nothing"

    def keep(self, name: str, parts: dict[str, Part], over: object = None, *, quiet: bool = False) -> None:
        """Make this screen a form about its session."""
        about = (name, self.game.session.id)
        self.form = Form(self.device, about, parts, over=over, of_a_session=True, quiet=quiet)

    def finish(self, command: Command) -> None:
        self.visit.submit(command)
        self.form.saved()
        self.close()

    @property
    def guest(self) -> str | None:
        """The player whose phone this is, unless it is the host's or a watcher's."""
        return None if self.device.access.owner else self.device.actor(self.game).player

    @property
    def in_the_middle(self) -> bool:
        """A guest's phone is always their own."""
        return self.device.settings.middle and self.device.access.owner

    @property
    def chairs(self) -> tuple[int, ...]:
        return chairs_of(self.game.standings.playing, self.device.settings.chairs)

    def switch_layout(self) -> None:
        t = self.t
        self.device.change_settings(middle=not self.device.settings.middle)
        if self.device.settings.middle:
            self.device.say(t("Wrong seats? See More in the menu."))

    def quick_ruling(self) -> None:
        from companion.views.screens.quick_ruling import QuickRuling

        self.device.open(QuickRuling(self.device, self.visit))

    def show_rules(self, about: Refusal | None = None, round: Round | None = None) -> None:
        from companion.views.screens.crib import how_to_play

        agreement = (round or self.game.standings).agreement
        self.device.open(how_to_play(self.device, agreement.rules, agreement.title, about))
