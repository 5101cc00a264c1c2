"""Adding a player to a table: by typing a name, or from those who are remembered."""

from collections.abc import Callable, Collection
from functools import partial

import flet as ft

from companion.referee.text.names import check_name, person_key
from companion.scores.register import Register
from companion.views.widgets.basics import dot
from companion.views.widgets.buttons import grid, icon_button, tile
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

    def render(self, t: Translator, register: Register, seated: Collection[str]) -> list[ft.Control]:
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
        coming = [one for one in register.active_players.values() if not one.hidden]
        others = [one for one in reversed(coming) if person_key(one.name) not in taken]
        known = [
            tile(
                one.name, partial(self._add, one.name), f"known-{number}", leading=dot(one.colour), small=True
            )
            for number, one in enumerate(others[:_MOST_SUGGESTED], 1)
        ]
        return [row, grid(known, 2, 6)]


def move_up_button(t: Translator, name: str, place: int, move_up: Callable[[int], None]) -> ft.Control:
    action = partial(move_up, place) if place else None
    return icon_button(ft.Icons.ARROW_UPWARD, t("Move {name} up", name=name), action, f"up-{place + 1}")


def remove_button(t: Translator, name: str, number: int, remove: Callable[[str], object]) -> ft.Control:
    return icon_button(
        ft.Icons.CLOSE, t("Remove {name}", name=name), partial(remove, name), f"remove-{number}"
    )
