"""The groups that a phone keeps score for: choosing, naming, sending and removing them."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from companion.app.groups import add_group, group_names, move_session, remove_group, rename_group
from companion.app.library.history import read_history
from companion.app.session.game import Game
from companion.views.runtime.device import Device
from companion.views.screens.dialogs import AskName, ChooseOne, Confirm, Offer
from companion.views.screens.exporting import send_group
from companion.views.screens.importing.source import TakesFiles
from companion.views.widgets.basics import heading, note
from companion.views.widgets.buttons import choice, tile


class GroupsScreen(TakesFiles):
    """The groups to choose from, and what can be done to the chosen one."""

    def _add(self) -> None:
        add = partial(add_group, self.device.library)
        self.device.open(AskName(self.device, self.t("New group"), "", add, ("new-group",)))

    def _rename(self) -> None:
        self._ask_name(partial(rename_group, self.device.library))

    def _ask_name(self, accept: Callable[[str], None]) -> None:
        name = self.device.library.register.name or ""
        self.device.open(AskName(self.device, self.t("Name of the group"), name, accept, ("group-name",)))

    def _send(self) -> Awaitable[None] | None:
        """Save the group's file. It needs a name first, so that the other phone can tell it from its own."""
        device = self.device

        def name_and_send(name: str) -> None:
            rename_group(device.library, name)
            device.run(partial(send_group, device))

        if device.library.register.name:
            return send_group(device)
        self._ask_name(name_and_send)
        return None

    async def _ask_to_remove(self, name: str) -> None:
        t, library = self.t, self.device.library
        remove = partial(remove_group, library, library.groups.current)
        detail = t.plural(
            "Its players and {count} session are gone for good, unless a backup or another phone has them.",
            "Its players and {count} sessions are gone for good, unless a backup or another phone has them.",
            len(await read_history(library)),
        )
        self.device.open(Confirm(self.device, t("Remove {name}?", name=name), detail, t("Remove"), remove))

    def render(self) -> ft.Control:
        t, library = self.t, self.device.library
        names, current = group_names(t, library.groups), library.groups.current
        body = [
            note(t("Each group has its own players, rules and season.")),
            *(
                choice(name, id == current, partial(library.show_group, id), f"group-{number}")
                for number, (id, name) in enumerate(names.items(), 1)
            ),
            tile(t("New group"), self._add, "new-group", leading=ft.Icons.GROUP_ADD),
            *self.file_buttons(t("Open a group’s file"), "restore"),
            heading(names[current]),
            tile(t("Rename"), self._rename, "rename-group", leading=ft.Icons.EDIT),
            tile(
                t("Send to another phone"),
                self._send,
                "send-group",
                t("That phone can keep score, and send the file back."),
                leading=ft.Icons.IOS_SHARE,
            ),
        ]
        if len(names) > 1:
            remove = partial(self._ask_to_remove, names[current])
            body.append(tile(t("Remove from this phone"), remove, "remove-group", leading=ft.Icons.DELETE))
        return self.frame(t("Groups"), body)


def ask_where_to_move(device: Device, game: Game) -> None:
    t, groups = device.t, device.library.groups

    async def move(to: str, name: str) -> None:
        await move_session(device.library, game, to)
        device.say(t("Moved to {name}.", name=name))

    offers = [
        Offer(f"to-group-{number}", name, partial(move, id, name), icon=ft.Icons.GROUPS)
        for number, (id, name) in enumerate(group_names(t, groups).items(), 1)
        if id != groups.group_of(game.session.origin)
    ]
    detail = t("Its rounds then count there, for the players of the same names.")
    device.open(ChooseOne(device, t("Move to another group"), offers, detail))
