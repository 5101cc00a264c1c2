"""Correcting a player's name, which may show that two players are one."""

import flet as ft

from companion.app.players import merge_players, namesake, rename_player, verify_merge
from companion.problems import Problem
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.ask_name import AskName
from companion.views.widgets.basics import named, text


def ask_spelling(device: Device, player: str, name: str) -> Screen:
    """A sheet for retyping the name that `player` has now."""

    def accept(typed: str) -> None:
        respell(device, player, name, typed, asked_on=sheet)

    sheet = AskName(device, device.t("Rename"), name, accept, ("rename", player))
    return sheet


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
        register = self.device.library.register
        return self._into not in register.active_players or register.same_as(self._player) == self._into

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
