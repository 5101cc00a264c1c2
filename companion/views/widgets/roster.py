"""Adding a player to a table: by typing a name, or from those who are remembered."""

from collections.abc import Callable, Collection
from functools import partial

import flet as ft

from companion.referee.text.names import check_name, person_key
from companion.scores.faces import Face
from companion.scores.register import Register
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable
from companion.views.widgets.buttons import grid, icon_button, tile
from companion.views.widgets.faces import face
from companion.views.widgets.field import RefilledDraft
from companion.wording.translator import Translator

_MOST_SUGGESTED = 12


class PlayerAdder:
    """`add` may raise Problem, and then what was typed stays."""

    def __init__(self, add: Callable[[str], None]) -> None:
        self._add = add
        self.draft = RefilledDraft()
        self._typing = False

    def add_typed(self) -> None:
        self._add(check_name(self.draft.value.strip()))
        self.draft.entered()
        self._typing = True

    def add_unfinished(self) -> None:
        """A name that was typed but not added was surely meant."""
        if self.draft.value.strip():
            self.add_typed()

    def render(
        self, t: Translator, register: Register, seated: Collection[str], scale: float
    ) -> list[ft.Control]:
        field = self.draft.field(t("Add a player"), self.add_typed, "name", focus=self._typing)
        row = ft.Row(
            [
                ft.Container(field, expand=True),
                icon_button(ft.Icons.ADD, t("Add"), self.add_typed, "add-player"),
            ],
            spacing=2,
            key="adder",
        )
        taken = set(map(person_key, seated))
        coming = {id: one.name for id, one in register.active_players.items() if not one.hidden}
        others = [(id, name) for id, name in reversed(coming.items()) if person_key(name) not in taken]
        known = [
            tile(
                name,
                partial(self._add, name),
                f"known-{number}",
                leading=face(register.face(id), 28, scale),
                small=True,
            )
            for number, (id, name) in enumerate(others[:_MOST_SUGGESTED], 1)
        ]
        return [row, grid(known, 2, 6)]


def face_button(t: Translator, name: str, number: int, own: Face, scale: float, change: Action) -> ft.Control:
    return tappable(
        face(own, 42, scale),
        change,
        id=f"face-{number}",
        label=t("Change {name}’s face", name=name),
        width=theme.TARGET + 2,
        height=theme.TARGET,
        alignment=ft.Alignment.CENTER_LEFT,
    )


def move_up_button(t: Translator, name: str, place: int, move_up: Callable[[int], None]) -> ft.Control:
    action = partial(move_up, place) if place else None
    return icon_button(ft.Icons.ARROW_UPWARD, t("Move {name} up", name=name), action, f"up-{place + 1}")


def remove_button(t: Translator, name: str, number: int, remove: Callable[[str], object]) -> ft.Control:
    return icon_button(
        ft.Icons.CLOSE, t("Remove {name}", name=name), partial(remove, name), f"remove-{number}"
    )
