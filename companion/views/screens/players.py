"""The remembered players: rename, change a face, merge and delete."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import flet as ft

from companion.app.groups import group_title
from companion.app.players import (
    are_merged,
    bring_player_back,
    choose_face,
    delete_player,
    hide_player,
    merge_players,
    namesake,
    rename_player,
    verify_merge,
)
from companion.problems import Problem
from companion.scores.faces import ANIMALS, COLOURS
from companion.scores.register import Register
from companion.views.runtime.device import Device
from companion.views.runtime.screen import READING_WIDTH, Screen
from companion.views.screens.dialogs import AskName, ChooseOne, Confirm, Offer
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, tappable, text
from companion.views.widgets.buttons import Pages, grid, tile, toggle
from companion.views.widgets.faces import emblem_choice, face
from companion.views.widgets.felt import centred, empty_state
from companion.views.widgets.roster import face_button, name_button, name_size
from companion.wording.translator import msgid

_COLOUR_NAMES = (
    *(msgid("Red"), msgid("Blue"), msgid("Yellow"), msgid("Purple"), msgid("Turquoise"), msgid("Pink")),
    *(msgid("Green"), msgid("Brown"), msgid("Indigo"), msgid("Orange"), msgid("Grey")),
)


class ChooseFace(Screen):
    """A sheet of the animals and colours that the `others` lack. A tap gives `choose` one of either."""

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
        taken = {one.animal for one in faces.values()} | {one.colour for one in faces.values()}
        self._animals = [one for one in ANIMALS if one not in taken]
        self._colours = [one for one in range(COLOURS) if one not in taken]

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
        animals = []
        for one in self._animals:
            take, id = partial(self._take_animal, one), f"animal-{ANIMALS.index(one) + 1}"
            animals.append(emblem_choice(one, one == self._face.animal, take, id, scale))
        body = [grid(animals, columns, 6), grid([self._swatch(one) for one in self._colours], columns, 6)]
        shown = ft.Container(face(self._face, 64, scale), padding=ft.Padding.only(top=6, right=10, bottom=4))
        return self.frame(self._name, body, actions=[shown])


def change_face(visit: Visit, player: str) -> None:
    """Open the sheet for someone in a session. Only the host can, as a face is the group's."""
    device, standings, name = visit.device, visit.game.standings, visit.words.names[player]
    if not device.role.is_host:
        return
    group = device.library.groups.group_of(visit.game.session.origin)
    seated = [seat.player for seat in standings.seats]
    others = seated if len(seated) <= COLOURS else standings.playing
    choose = partial(choose_face, device.library, player, group=group, name=name)
    device.open(ChooseFace(device, visit.register, player, others, name, choose))


def respell(device: Device, player: str, name: str, typed: str, asked_on: Screen) -> None:
    """Rename a player in every session, or offer the merge if the typed name is another player's.

    `asked_on` is closed, unless the name is refused with a Problem.
    """
    other = namesake(device.library, player, typed)
    if other is None:
        rename_player(device.library, player, typed)
    asked_on.close()
    if other:
        device.open(AskToMerge(device, player, name, other))


class AskToMerge(Screen):
    """Asks before a merge, or says why these two cannot be one."""

    is_sheet = True

    def __init__(self, device: Device, player: str, name: str, into: str) -> None:
        super().__init__(device)
        self._player, self._into = player, into
        self._names = {"name": name, "other": device.library.register.players[into].name}
        self._obstacle: Problem | None = None

    async def load(self) -> None:
        try:
            await verify_merge(self.device.library, self._player, self._into)
        except Problem as problem:
            self._obstacle = problem

    def outdated(self) -> bool:
        library = self.device.library
        return self._into not in library.register.active_players or are_merged(
            library, self._player, self._into
        )

    async def _merge(self) -> None:
        self.close()
        await merge_players(self.device.library, self._player, self._into)

    def render(self) -> ft.Control:
        t, names = self.t, self._names
        detail = t("All of {name}’s rounds become {other}’s. This cannot be undone.", **names)
        return self.frame(
            t("Merge {name} into {other}?", **names),
            [named("merge-detail", text(t.problem(self._obstacle) if self._obstacle else detail), live=True)],
            [self.cancel_or(t("Merge"), None if self._obstacle else self._merge)],
        )


def _by_name(device: Device) -> list[str]:
    players = device.library.register.active_players
    return sorted(players, key=lambda id: players[id].name.casefold())


class Players(Screen):
    """Everyone whom the group remembers, by name."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._pages = Pages(60, 120)

    def _change_face(self, id: str) -> None:
        device, library = self.device, self.device.library
        name = library.register.players[id].name
        choose = partial(choose_face, library, id, group=library.groups.current, name=name)
        device.open(ChooseFace(device, library.register, id, (), name, choose))

    def _gallery(self, ids: Sequence[str], first: int) -> ft.Control:
        device, register, scale = self.device, self.device.library.register, self.device.text_scale
        across = min(device.width, READING_WIDTH) - 28
        width = across // max(across // (108 * scale), 2)
        size = name_size((register.players[id].name for id in ids), width, scale)
        cells: list[ft.Control] = []
        for number, id in enumerate(ids, first):
            name, change = register.players[id].name, partial(self._change_face, id)
            show = partial(device.open, _OnePlayer(device, id))
            own = face_button(self.t, name, number, register.face(id), scale, change, 84)
            both = centred([own, name_button(name, show, f"player-{number}", width, size, scale, theme.INK)])
            cells.append(ft.Semantics(content=both, container=True))
        return ft.Row(cells, wrap=True, spacing=0, run_spacing=10, alignment=ft.MainAxisAlignment.CENTER)

    def render(self) -> ft.Control:
        t, device = self.t, self.device
        players = device.library.register.players
        ids = sorted(_by_name(device), key=lambda id: players[id].hidden)
        rows: list[ft.Control] = []
        shown = ids[: self._pages.shown]
        coming = [id for id in shown if not players[id].hidden]
        if coming:
            rows += [note(t("Tap a face or a name to change it."), centre=True), self._gallery(coming, 1)]
        if hidden := shown[len(coming) :]:
            rows += [heading(t("Hidden")), self._gallery(hidden, len(coming) + 1)]
        rows += self._pages.more(t, len(ids))
        deleted = [id for id, one in players.items() if one.deleted and not one.merged_into]
        rows += [heading(t("Deleted"))] if deleted else []
        for number, id in enumerate(deleted[: self._pages.shown], 1):
            title = t("Bring {name} back", name=players[id].name)
            back = partial(bring_player_back, device.library, id)
            rows.append(tile(title, back, f"bring-back-{number}", leading=ft.Icons.RESTORE_FROM_TRASH))
        if not rows:
            nobody = t("Players are remembered here once they have played.")
            rows.append(empty_state(nobody, "empty", device.text_scale))
        return self.frame(group_title(t, device.library.groups, t("Players")), rows, paper=False)


class _OnePlayer(Screen):
    """A sheet with all that can be done to one player."""

    is_sheet = True

    def __init__(self, device: Device, id: str) -> None:
        super().__init__(device)
        self._id = id

    def outdated(self) -> bool:
        return self._id not in self.device.library.register.active_players

    def _ask_name(self, name: str) -> None:
        def accept(typed: str) -> None:
            respell(self.device, self._id, name, typed, asked_on=sheet)

        sheet = AskName(self.device, self.t("Rename"), name, accept, ("rename", self._id))
        self.device.open(sheet)

    def _ask_whom_to_merge_into(self, name: str) -> None:
        t, device, register = self.t, self.device, self.device.library.register
        offers = []
        for number, id in enumerate(_by_name(device), 1):
            if id != self._id:
                ask = partial(device.open, AskToMerge(device, self._id, name, id))
                own = face(register.face(id), 32, device.text_scale)
                offers.append(Offer(f"into-{number}", register.players[id].name, ask, icon=own))
        detail = "" if offers else t("There is no other player.")
        device.open(ChooseOne(device, t("Who is {name} really?", name=name), offers, detail))

    def _ask_to_delete(self, name: str) -> None:
        t, delete = self.t, partial(delete_player, self.device.library, self._id)
        detail = t(
            "They are left out of the season until you bring them back. "
            "Past sessions keep their name and points."
        )
        self.device.open(Confirm(self.device, t("Delete {name}?", name=name), detail, t("Delete"), delete))

    def render(self) -> ft.Control:
        t, library = self.t, self.device.library
        player = library.register.players[self._id]
        name, hide = player.name, partial(hide_player, library, self._id, hidden=not player.hidden)
        merge = partial(self._ask_whom_to_merge_into, name)
        why_hide = t("For someone who has stopped coming. Their scores stay.")
        body = [
            tile(t("Rename"), partial(self._ask_name, name), "rename", leading=ft.Icons.EDIT),
            tile(t("Merge into another player"), merge, "merge", leading=ft.Icons.MERGE),
            toggle(t("Hidden"), player.hidden, hide, "hide", why_hide),
            tile(t("Delete"), partial(self._ask_to_delete, name), "delete", leading=ft.Icons.DELETE),
        ]
        own = face(library.register.face(self._id), theme.TARGET, self.device.text_scale)
        return self.frame(name, body, actions=[ft.Container(own, padding=ft.Padding(0, 4, 10, 4))])
