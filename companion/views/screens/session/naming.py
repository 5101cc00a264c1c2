"""The table's own words for a session: its name, a note, and what its loser is called."""

from functools import partial

import flet as ft

from companion.app.commands import Describe
from companion.app.sessions import typed_about
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets.basics import note
from companion.views.widgets.buttons import button, choice, grid
from companion.views.widgets.field import Draft
from companion.wording.finale import suggested_titles
from companion.wording.results import loser_title


class _Describing(SessionPart):
    is_sheet = True

    def describe(self, name: str, note: str, title: str | None) -> None:
        about = typed_about(name, note, title)
        return self.close() if about == self.game.standings.about else self.finish(Describe(about))


class NameAndNote(_Describing):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        about = self.game.standings.about
        self._name, self._note = Draft(about.name or ""), Draft(about.note)

    def _save(self) -> None:
        self.describe(self._name.value, self._note.value, self.game.standings.about.loser_title)

    def render(self) -> ft.Control:
        t = self.t
        body = [
            note(t("Such as “Cabin 2026”. It is shown in History and on the picture.")),
            self._name.field(t("Name of the session"), self._save, "session-name"),
            self._note.field(t("Note"), None, "session-note", lines=3),
        ]
        return self.frame(t("Name and note"), body, [button(t("Save"), self._save, "confirm", "main")])


class LoserTitle(_Describing):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        now = loser_title(self.t, self.game.standings)
        self._own = Draft("" if now in suggested_titles(self.t) else now)

    def _choose(self, title: str | None) -> None:
        about = self.game.standings.about
        self.describe(about.name or "", about.note, title)

    def _save(self) -> None:
        return self._choose(self._own.value) if self._own.value.strip() else self.close()

    def render(self) -> ft.Control:
        t, now = self.t, loser_title(self.t, self.game.standings)
        # The default is stored as no title, so that each phone shows it in its own language.
        titles = [
            choice(title, title == now, partial(self._choose, title if place else None), f"title-{place + 1}")
            for place, title in enumerate(suggested_titles(t))
        ]
        body = [
            grid(titles, 1 if self.device.width < 480 else self.device.columns, 6),
            self._own.field(t("A title of your own"), self._save, "own-title"),
        ]
        return self.frame(
            t("What is the loser called?"), body, [button(t("Save"), self._save, "confirm", "main")]
        )
