"""The table's own words for a session: its name, a note, titles, a hat and a forfeit."""

from functools import partial

import flet as ft

from companion.app.commands import Describe
from companion.app.sessions import typed_about
from companion.scores import About
from companion.scores.faces import DUNCE, HATS
from companion.scores.steps import Emoji
from companion.views.runtime.form import Attribute
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.screens.session.wide import form_frame
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, note, text
from companion.views.widgets.buttons import button, choice, grid
from companion.views.widgets.faces import emblem_choice, face
from companion.views.widgets.field import Draft
from companion.wording.finale import suggested_titles


class _Describing(SessionPart):
    is_sheet = True

    def describe(self, about: About) -> None:
        if about != self.game.standings.about:
            return self.finish(Describe(about))
        self.form.saved()
        return self.close()


class NameAndNote(_Describing):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        about = self.game.standings.about
        self._name, self._note = Draft(about.name or ""), Draft(about.note)
        self.keep("name-and-note", {"name": self._name, "note": self._note})

    def _save(self) -> None:
        self.describe(typed_about(self.game.standings.about, name=self._name.value, note=self._note.value))

    def render(self) -> ft.Control:
        t = self.t
        body = [
            note(t("Such as “Cabin 2026”. It is shown in History and on the picture.")),
            self._name.field(t("Name of the session"), self._save, "session-name"),
            self._note.field(t("Note"), None, "session-note", lines=3),
        ]
        return self.frame(t("Name and note"), body, [button(t("Save"), self._save, "confirm", "main")])


class Titles(_Describing):
    """An empty field is no title, and the finale then uses the language's own."""

    is_sheet = False

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        about = self.game.standings.about
        self._first, self._last = Draft(about.winner_title or ""), Draft(about.loser_title or "")
        self._forfeit, self._after = Draft(about.forfeit or ""), about.forfeit_after
        self._hat = about.hat
        after = Attribute(self, "_after", About.model_fields["forfeit_after"].annotation)
        self.keep(
            "titles",
            {
                "first": self._first,
                "last": self._last,
                "forfeit": self._forfeit,
                "after": after,
                "hat": Attribute(self, "_hat", Emoji | None),
            },
        )

    def _save(self) -> None:
        typed = {
            "winner_title": self._first.value,
            "loser_title": self._last.value,
            "forfeit": self._forfeit.value,
        }
        about = self.game.standings.about.model_copy(update={"forfeit_after": self._after, "hat": self._hat})
        self.describe(typed_about(about, **typed))

    def render(self) -> ft.Control:
        t, columns = self.t, self.device.columns
        ideas = [
            button(title, partial(self._last.reset, title), f"title-{place}")
            for place, title in enumerate(suggested_titles(t), 1)
        ]
        hats = [
            emblem_choice(
                hat,
                hat == (self._hat or DUNCE),
                partial(setattr, self, "_hat", hat),
                f"hat-{number}",
                self.device.text_scale,
                t("Dunce’s cap") if hat == DUNCE else "",
            )
            for number, hat in enumerate(HATS, 1)
        ]
        due = [
            choice(words, after == self._after, partial(setattr, self, "_after", after), f"forfeit-{after}")
            for after, words in (("session", t("After the session")), ("round", t("After each round")))
        ]
        faces = self.words.faces
        wearer = next((one for one in faces.values() if one.hat), next(iter(faces.values())))
        head = face(wearer._replace(hat=About(hat=self._hat).worn_hat), 64, self.device.text_scale)
        why = text(
            t("A title is worn at the table until someone takes it over."), 14, theme.MUTED, expand=True
        )
        hero = ft.Row([ft.Container(head, padding=ft.Padding.only(top=22)), why], spacing=14)
        body = [
            heading(t("Titles")),
            self._last.field(t("The loser’s title"), self._save, "own-title"),
            grid(ideas, columns, 6),
            self._first.field(t("The winner’s title"), self._save, "first-title"),
            heading(t("Forfeit")),
            self._forfeit.field(t("The loser… (makes the tea)"), self._save, "forfeit-text"),
            grid(due, columns, 6),
        ]
        save = button(t("Save"), self._save, "confirm", "main")
        return form_frame(self, t("Titles and forfeit"), hero, [grid(hats, len(hats), 4)], body, save)
