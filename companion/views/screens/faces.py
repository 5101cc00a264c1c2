"""The sheet in which a player's animal and colour are chosen."""

from collections.abc import Callable, Iterable
from functools import partial

import flet as ft

from companion.app.players import choose_face
from companion.scores.faces import ANIMALS, COLOURS
from companion.scores.register import Register
from companion.views.runtime.device import Device
from companion.views.runtime.screen import READING_WIDTH, Screen
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import tappable
from companion.views.widgets.buttons import grid
from companion.views.widgets.faces import emblem_choice, face
from companion.wording.translator import msgid

_COLOUR_NAMES = (
    *(msgid("Red"), msgid("Blue"), msgid("Yellow"), msgid("Purple"), msgid("Turquoise"), msgid("Pink")),
    *(msgid("Green"), msgid("Brown"), msgid("Indigo"), msgid("Orange"), msgid("Grey")),
)


class ChooseFace(Screen):
    """What the `others` at the table have is not offered. A tap gives `choose` an `animal` or a `colour`."""

    is_sheet = True

    def __init__(
        self,
        device: Device,
        register: Register,
        player: str,
        others: Iterable[str],
        name: str,
        choose: Callable[..., None],
    ) -> None:
        super().__init__(device)
        self._name, self._choose = name, choose
        faces = register.faces([player, *others])
        self._face = faces.pop(player)
        self._animals = [one for one in ANIMALS if all(one != other.animal for other in faces.values())]
        self._colours = [
            one for one in range(COLOURS) if all(one != other.colour for other in faces.values())
        ]

    def _take_animal(self, animal: str) -> None:
        self._choose(animal=animal)
        self._face = self._face._replace(animal=animal)

    def _take_colour(self, colour: int) -> None:
        self._choose(colour=colour)
        self._face = self._face._replace(colour=colour)

    def _swatch(self, colour: int) -> ft.Control:
        chosen = colour == self._face.colour
        return tappable(
            ft.Icon(ft.Icons.CHECK, color=theme.ON_COLOUR, visible=chosen),
            partial(self._take_colour, colour),
            id=f"colour-{colour + 1}",
            label=self.t(_COLOUR_NAMES[colour]),
            selected=chosen,
            height=theme.TARGET,
            border_radius=14,
            bgcolor=theme.PLAYER_COLOURS[colour],
        )

    def render(self) -> ft.Control:
        scale, columns = self.device.text_scale, int(min(self.device.width, READING_WIDTH) - 22) // 54
        animals = [
            emblem_choice(
                one,
                one == self._face.animal,
                partial(self._take_animal, one),
                f"animal-{ANIMALS.index(one) + 1}",
                scale,
            )
            for one in self._animals
        ]
        body = [grid(animals, columns, 6), grid([self._swatch(one) for one in self._colours], columns, 6)]
        shown = ft.Container(face(self._face, 64, scale), padding=ft.Padding.only(top=6, right=10, bottom=4))
        return self.frame(self._name, body, actions=[shown])


def change_face(visit: Visit, player: str) -> None:
    """Open the sheet for someone in a session. Only the host can, as a face is the group's."""
    device, standings, name = visit.device, visit.game.standings, visit.words.names[player]
    if not device.access.owner:
        return
    group = device.library.groups.group_of(visit.game.session.origin)
    seated = [seat.player for seat in standings.seats]
    others = seated if len(seated) <= COLOURS else standings.playing
    choose = partial(choose_face, device.library, player, group=group, name=name)
    device.open(ChooseFace(device, visit.register, player, others, name, choose))
