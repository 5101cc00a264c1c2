"""Players on a form: adding one by name or from those who are remembered, and the buttons beside each."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial

import flet as ft

from companion.referee.rules import MAX_PLAYERS
from companion.referee.text.names import check_name, person_key
from companion.scores.faces import Face
from companion.scores.register import Register
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable
from companion.views.widgets.buttons import grid, icon_button, tile
from companion.views.widgets.faces import face
from companion.views.widgets.field import RefilledDraft
from companion.views.widgets.pen import Pen, fitted_size
from companion.wording.translator import Translator

_MOST_SUGGESTED = 12


def stand_ins(t: Translator, count: int) -> list[str]:
    return [t("Player {number}", number=n + 1) for n in range(count)]


class PlayerAdder:
    """A field for a new player's name, and a tile for each remembered player.

    `add` may raise Problem, and then what was typed stays. `evenings` counts who has come lately.
    """

    def __init__(self, add: Callable[[str], None]) -> None:
        self._add = add
        self.draft = RefilledDraft()
        self._takes_focus = False
        self.evenings = Counter[str]()

    def _add_typed(self) -> None:
        self._add(check_name(self.draft.value.strip()))
        self.draft.entered()

    def _add_by_button(self) -> None:
        """A field that has lost the focus would still read out the old name, so a new one takes its place."""
        self._add_typed()
        self.draft.reset()
        self._takes_focus = True

    def add_unfinished(self) -> None:
        """Add a name that was typed and left in the field, as it was surely meant."""
        if self.draft.value.strip():
            self._add_typed()

    def field(self, t: Translator) -> ft.Control:
        field = self.draft.field(t("Add a player"), self._add_typed, "name", focus=self._takes_focus)
        add = icon_button(ft.Icons.ADD, t("Add"), self._add_by_button, "add-player")
        filled = ft.Container(add, bgcolor=theme.RAISED, border_radius=14)
        return ft.Row([ft.Container(field, expand=True), filled], spacing=6, key="adder")

    def known(self, t: Translator, register: Register, seated: Collection[str], scale: float) -> ft.Control:
        """Those whom the group remembers and who are not at the table: regulars first, and no stand-ins."""
        taken = set(map(person_key, [*seated, *stand_ins(t, MAX_PLAYERS)]))
        coming = {id: one.name for id, one in register.active_players.items() if not one.hidden}
        others = [(id, name) for id, name in reversed(coming.items()) if person_key(name) not in taken]
        others.sort(key=lambda one: -self.evenings[one[0]])
        tiles = []
        for number, (id, name) in enumerate(others[:_MOST_SUGGESTED], 1):
            own = face(register.face(id), 32, scale)
            tiles.append(tile(name, partial(self._add, name), f"known-{number}", leading=own, small=True))
        return grid(tiles, 2, 6)

    def render(
        self, t: Translator, register: Register, seated: Collection[str], scale: float
    ) -> list[ft.Control]:
        return [self.field(t), self.known(t, register, seated, scale)]


def face_button(
    t: Translator,
    name: str,
    number: int,
    own: Face,
    scale: float,
    change: Action,
    size: float = 42,
    width: float = 0,
) -> ft.Control:
    return tappable(
        face(own, size, scale),
        change,
        id=f"face-{number}",
        label=t("Change {name}’s face", name=name),
        width=max(size, width, theme.TARGET + 2),
        height=max(size, theme.TARGET),
        border_radius=size,
        alignment=ft.Alignment.CENTER if width else ft.Alignment.CENTER_LEFT,
    )


def name_size(names: Iterable[str], width: float, scale: float) -> float:
    """One size for names that stand side by side. Only a very long one is set smaller still."""
    room = (width - 8, theme.TARGET * max(scale * 0.8, 1) - 8)
    sizes = (fitted_size(one, theme.DISPLAY, 21 * scale, *room, lines=2, least=14 * scale) for one in names)
    return min(sizes, default=0)


def name_button(
    name: str, on_tap: Action, id: str, width: float, size: float, scale: float, ink: str
) -> ft.Control:
    """A name to stand under a large face."""
    height = theme.TARGET * max(scale * 0.8, 1)
    written = Pen(scale).write(name, size, width - 8, ink, theme.DISPLAY, height=height, lines=2, centre=True)
    return tappable(
        written,
        on_tap,
        id=id,
        label=None if written.value == name else name,
        width=width,
        height=height,
        alignment=ft.Alignment(0, -0.7),
        border_radius=14,
    )
