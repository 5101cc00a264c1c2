"""Everything about a session that is not needed on every turn."""

from functools import partial

import flet as ft

from companion.app.commands import Agree, EndSession, Enter, Redo
from companion.app.rewrites import doubt
from companion.app.rule_sets import choose_next_rules
from companion.referee import Entry, Rules, SetDirection, SetPile
from companion.views.runtime.navigator import HOME
from companion.views.screens.dialogs import Confirm, ShareSheet
from companion.views.screens.session.invite import Invite
from companion.views.screens.session.lineup import Lineup
from companion.views.screens.session.log import Log, share_round
from companion.views.screens.session.loser import NameLoser
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.progress import Progress
from companion.views.screens.session.visit import Visit
from companion.views.widgets.basics import Action, named, note
from companion.views.widgets.buttons import grid, tile
from companion.wording.results import shared_result

Item = tuple[str, str, ft.IconData, Action]


class Menu(SessionPart):
    is_sheet = is_doorway = True

    def render(self) -> ft.Control:
        items = [*self._round_items(), *self._session_items(), *self._device_items()]
        tiles = [tile(title, action, id, leading=icon, small=True) for id, title, icon, action in items]
        t = self.t
        body = [grid(tiles, self.device.columns, 6)]
        if not self.device.services.can_keep_awake:
            body.append(
                named("may-sleep", note(t("This browser will not keep the screen awake."), centre=True))
            )
        return self.frame(t("Menu"), body)

    def _round_items(self) -> list[Item]:
        t, visit, device = self.t, self.visit, self.device
        items: list[Item] = [("quick-ruling", t("Quick ruling"), ft.Icons.GAVEL, self._quick_ruling)]
        if self.game.session.can_redo and visit.may(Redo()):
            items.append(("redo", t("Redo"), ft.Icons.REDO, partial(self.finish, Redo())))
        table, round = self.game.table, self.game.standings.in_play
        if not (table and round):
            return [*items, ("rule-sheet", t("How to play"), ft.Icons.MENU_BOOK, self.show_rules)]
        items += [
            ("log", t("Log"), ft.Icons.LIST, lambda: device.open(Log(visit))),
            ("share-round", t("Share the round"), ft.Icons.IOS_SHARE, partial(share_round, visit, round)),
        ]
        if visit.takes_part:
            turned = partial(self._repair, SetDirection(not table.clockwise))
            items += [
                ("just-score", t("Just score it"), ft.Icons.FLAG, lambda: device.open(NameLoser(visit))),
                ("direction", t("Change direction"), ft.Icons.SYNC, turned),
                (
                    "clear-pile",
                    t("Clear the pile"),
                    ft.Icons.LAYERS_CLEAR,
                    partial(self._repair, SetPile(())),
                ),
            ]
            if table.counting:
                items.append(("stop-counting", t("Stop counting"), ft.Icons.TIMER_OFF, self._repair))
        return items

    def _session_items(self) -> list[Item]:
        t, visit, device, standings = self.t, self.visit, self.device, self.game.standings
        items: list[Item] = [
            ("progress", t("Scores and chart"), ft.Icons.SHOW_CHART, lambda: device.open(Progress(visit)))
        ]
        if not self.game.table:
            items.append(("share-result", t("Share the result"), ft.Icons.IOS_SHARE, self._share_result))
        if not device.access.owner:
            return items
        if not (standings.in_play or standings.over):
            items += [
                ("lineup", t("Players and seats"), ft.Icons.GROUP, lambda: device.open(Lineup(visit))),
                ("change-rules", t("Change the rules"), ft.Icons.TUNE, self._change_rules),
            ]
        items.append(("invite", t("Invite phones"), ft.Icons.QR_CODE, lambda: device.open(Invite(visit))))
        if not standings.over:
            items.append(("end-session", t("End the session"), ft.Icons.STOP_CIRCLE, self._ask_to_end))
        return [*items, ("delete-session", t("Delete the session"), ft.Icons.DELETE, self._ask_to_delete)]

    def _device_items(self) -> list[Item]:
        t, device = self.t, self.device
        if not device.access.owner:
            return [("change-seat", t("Change seat"), ft.Icons.CHAIR, self._change_seat)]
        return [
            ("settings", t("Settings"), ft.Icons.SETTINGS, self._settings),
            ("home", t("Home"), ft.Icons.HOME, lambda: device.navigator.go(HOME)),
        ]

    def _repair(self, *entries: Entry) -> None:
        if table := self.game.table:
            self.finish(Enter((*doubt(table), *entries)))

    def _quick_ruling(self) -> None:
        from companion.views.screens.quick_ruling import QuickRuling

        agreement = self.game.standings.agreement
        self.device.open(QuickRuling(self.device, agreement.rules, agreement.title))

    def _settings(self) -> None:
        from companion.views.screens.settings import SettingsScreen

        self.device.open(SettingsScreen(self.device))

    def _share_result(self) -> None:
        t = self.t
        result = shared_result(t, self.game.standings, self.words.names)
        self.device.open(ShareSheet(self.device, t("Share the result"), result, "palace-result.txt"))

    def _change_rules(self) -> None:
        from companion.views.screens.wizard import Wizard

        device, standings, names = self.device, self.game.standings, self.words.names

        def agreed(rules: Rules, title: str | None) -> None:
            self.visit.submit(Agree(rules, title))
            choose_next_rules(device.library, rules, title)
            device.navigator.uncover(device.navigator.stack[0])

        players = [names[player] for player in standings.playing]
        device.open(Wizard(device, standings.rules, standings.agreement.title, players, agreed))

    def _change_seat(self) -> None:
        self.close()
        self.device.change_settings(seat=None)

    def _ask_to_end(self) -> None:
        t = self.t
        detail = t("Whoever has most points loses. You can undo this.")
        end = partial(self.visit.submit, EndSession())
        self.device.open(Confirm(self.device, t("End the session now?"), detail, t("End it"), end))

    def _ask_to_delete(self) -> None:
        t, device, id = self.t, self.device, self.game.session.id

        async def delete() -> None:
            device.library.delete(id)
            device.navigator.close(device.navigator.stack[0])
            if device.host.invitations:
                await device.host.invitations.withdraw(id)

        detail = t("Its rounds and points are gone for good.")
        device.open(Confirm(device, t("Delete this session?"), detail, t("Delete"), delete))


def open_menu(visit: Visit) -> None:
    visit.device.open(Menu(visit))
