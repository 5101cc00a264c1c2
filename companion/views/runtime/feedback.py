"""What a device tells its user beside the screen: a passing message, a buzz, a sound or speech."""

import asyncio
import logging

from companion.app.session.game import Outcome
from companion.app.table.sounds import sound_of
from companion.problems import Problem
from companion.views.runtime.background import Background
from companion.views.runtime.preferences import Preferences
from companion.views.runtime.services import Cue, Services

_MESSAGE_SECONDS = 6
_log = logging.getLogger(__name__)


class Feedback:
    """Made anew for each connection."""

    def __init__(self, background: Background, preferences: Preferences, services: Services) -> None:
        self.message: str | None = None
        self._background, self._preferences, self._services = background, preferences, services
        self._said_no_voice = False

    def say(self, message: str) -> None:
        async def fade() -> None:
            await asyncio.sleep(_MESSAGE_SECONDS + len(message) / 20)
            if self.message is message:
                self.message = None
                self._background.redraw()

        self.message = message
        self._background.redraw()
        self._background.spawn(fade())

    def report(self, error: Exception) -> None:
        t = self._preferences.t
        if isinstance(error, Problem):
            self.say(t.problem(error))
        elif isinstance(error, OSError):
            self.say(t("That did not work: {cause}.", cause=error.strerror or error))
        else:
            _log.error("A tap failed", exc_info=error)
            self.say(t("Something went wrong. The scores are safe."))

    def vibrate(self, cue: Cue) -> None:
        if self._preferences.settings.haptics:
            self._services.vibrate(cue)

    def sound(self, news: Outcome | None) -> None:
        if self._preferences.settings.sounds and (sound := sound_of(news)):
            self._services.play(sound)

    def speak(self, words: str) -> None:
        """Say it aloud, in place of whatever is still being said. The lack of a voice is told once."""

        async def speak() -> None:
            t = self._preferences.t
            spoken = await self._services.ask_page("speak", {"text": words, "language": t.language})
            if not (spoken or self._said_no_voice):
                self._said_no_voice = True
                self.say(t("This device has no voice for this language."))

        self._background.spawn(speak())
