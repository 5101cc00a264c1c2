"""The remembered players: rename, change a face, merge and delete."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.app.groups import group_title
from companion.app.players import bring_player_back, choose_face, delete_player, hide_player
from companion.views.runtime.device import Device
from companion.views.runtime.screen import READING_WIDTH, Screen
from companion.views.screens.dialogs import Confirm
from companion.views.screens.faces import ChooseFace
from companion.views.screens.merging import AskToMerge, ask_spelling
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, note
from companion.views.widgets.buttons import Pages, tile, toggle
from companion.views.widgets.empty import empty_state
from companion.views.widgets.faces import face
from companion.views.widgets.felt import centred
from companion.views.widgets.roster import face_button, name_button, name_size


def _by_name(device: Device) -> list[str]:
    players = device.library.register.active_players
    return sorted(players, key=lambda id: players[id].name.casefold())


class Players(Screen):
    """Everyone whom the group remembers, by name."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._pages = Pages(60, 120)

    def _twins(self, number: int, ids: Sequence[str]) -> ft.Control:
        device, name = self.device, self.device.library.register.players[ids[1]].name
        return tile(
            self.t("Two players are called “{name}”.", name=name),
            lambda: device.open(AskToMerge(device, ids[1], name, ids[0])),
            f"twins-{number}",
            self.t("Merge them, if they are one person."),
            leading=ft.Icons.MERGE,
        )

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
        rows = [self._twins(number, ids) for number, ids in enumerate(device.library.register.namesakes, 1)]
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
            title, back = (
                t("Bring {name} back", name=players[id].name),
                partial(bring_player_back, device.library, id),
            )
            rows.append(tile(title, back, f"bring-back-{number}", leading=ft.Icons.RESTORE_FROM_TRASH))
        return self.frame(
            group_title(t, device.library.groups, t("Players")),
            rows
            or [
                empty_state(
                    t("Players are remembered here once they have played."), "empty", device.text_scale
                )
            ],
            paper=False,
        )


class _AboutPlayer(Screen):
    is_sheet = True

    def __init__(self, device: Device, id: str) -> None:
        super().__init__(device)
        self.id = id

    @property
    def name(self) -> str:
        return self.device.library.register.players[self.id].name

    def outdated(self) -> bool:
        return self.id not in self.device.library.register.active_players


class _OnePlayer(_AboutPlayer):
    def render(self) -> ft.Control:
        t, device = self.t, self.device
        player = device.library.register.players[self.id]
        rename = ask_spelling(device, self.id, self.name)
        detail = t(
            "They are left out of the season until you bring them back. "
            "Past sessions keep their name and points."
        )
        delete = Confirm(
            device,
            t("Delete {name}?", name=self.name),
            detail,
            t("Delete"),
            partial(delete_player, device.library, self.id),
        )
        body = [
            tile(t("Rename"), partial(device.open, rename), "rename", leading=ft.Icons.EDIT),
            tile(
                t("Merge into another player"),
                partial(device.open, _Merge(device, self.id)),
                "merge",
                leading=ft.Icons.MERGE,
            ),
            toggle(
                t("Hidden"),
                player.hidden,
                partial(hide_player, device.library, self.id, hidden=not player.hidden),
                "hide",
                t("For someone who has stopped coming. Their scores stay."),
            ),
            tile(t("Delete"), partial(device.open, delete), "delete", leading=ft.Icons.DELETE),
        ]
        own = face(device.library.register.face(self.id), theme.TARGET, device.text_scale)
        return self.frame(self.name, body, actions=[ft.Container(own, padding=ft.Padding(0, 4, 10, 4))])


class _Merge(_AboutPlayer):
    def _ask(self, into: str) -> None:
        self.device.open(AskToMerge(self.device, self.id, self.name, into))

    def render(self) -> ft.Control:
        t, register, scale = self.t, self.device.library.register, self.device.text_scale
        rows = [
            tile(
                register.players[id].name,
                partial(self._ask, id),
                f"into-{number}",
                leading=face(register.face(id), 32, scale),
            )
            for number, id in enumerate(_by_name(self.device), 1)
            if id != self.id
        ]
        title = t("Who is {name} really?", name=self.name)
        return self.frame(title, rows or [note(t("There is no other player."))])
