"""Everything about a session that is not needed on every turn."""

from functools import partial

import flet as ft

from companion.app.commands import Enter, Redo
from companion.app.table.last_tap import doubt
from companion.referee import Entry, SetDirection, SetPile
from companion.referee.cards import JOKER_RANK
from companion.views.runtime.navigator import HOME
from companion.views.screens.dialogs import Confirm
from companion.views.screens.groups import ask_where_to_move
from companion.views.screens.session.ending import AskToEnd, change_rules
from companion.views.screens.session.invite import Invite
from companion.views.screens.session.lineup import Lineup
from companion.views.screens.session.log import Log
from companion.views.screens.session.move_seats import MoveSeats
from companion.views.screens.session.naming import NameAndNote, Titles
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.poster import share_result
from companion.views.screens.session.progress import Progress
from companion.views.screens.session.result import NameResult
from companion.views.widgets.basics import named, note
from companion.views.widgets.menu_groups import Item, group, set_apart


class Menu(SessionPart):
    is_sheet = is_doorway = True

    def render(self) -> ft.Control:
        t, device = self.t, self.device
        repairs = self._repair_items()
        # Between rounds Redo is the only repair, and a group of its own would make a small phone scroll.
        at_table, between_rounds = (repairs, []) if self.game.table else ([], repairs)
        groups = {
            t("This round"): self._round_items(),
            t("Fix a mistake"): at_table,
            t("This session"): [*self._session_items(), *between_rounds],
            t("Look up"): self._look_up_items(),
            t("The app"): self._phone_items(),
        }
        width = self.body_width
        body = [
            part
            for caption, items in groups.items()
            for part in group(caption, items, width, device.text_scale)
        ]
        if not device.services.wake_lock.granted:
            body.append(
                named("may-sleep", note(t("This browser will not keep the screen awake."), centre=True))
            )
        return self.frame(t("Menu"), [*body, *set_apart(self._final_items())])

    def _round_items(self) -> list[Item]:
        t, visit, round = self.t, self.visit, self.game.standings.in_play
        if not (self.game.table and round):
            return []
        items = [
            Item("just-score", t("Skip to the result"), ft.Icons.FLAG, partial(self.visit.open, NameResult)),
            Item("log", t("Log"), ft.Icons.LIST, partial(self.visit.open, Log)),
            Item("card-rules", t("Change the rules"), ft.Icons.TUNE, self._open_a_card),
        ]
        return items if visit.takes_part else items[1:-1]

    def _open_a_card(self) -> None:
        from companion.views.screens.wizard.card_page import CardInPlay

        rules, pile = self.game.standings.rules, self.game.table.pile if self.game.table else ()
        rank = pile[-1].rank if pile else JOKER_RANK
        self.device.open(CardInPlay(self.device, rules, rank, partial(self.visit.adopt, rules)))

    def _repair_items(self) -> list[Item]:
        t, table, items = self.t, self.game.table, []
        if table and self.visit.takes_part:
            turned, cleared = SetDirection(not table.clockwise), SetPile(())
            # Either would stop the counting, so neither is offered where it would change nothing.
            if table.still_in > 2:
                items.append(
                    Item("direction", t("Change direction"), ft.Icons.SYNC, partial(self._repair, turned))
                )
            if table.pile:
                clear = partial(self._repair, cleared)
                items.append(Item("clear-pile", t("Clear the pile"), ft.Icons.LAYERS_CLEAR, clear))
            if table.counting:
                items.append(Item("stop-counting", t("Stop counting"), ft.Icons.TIMER_OFF, self._repair))
        if self.game.session.can_redo and self.visit.may(Redo()):
            items.append(Item("redo", t("Redo"), ft.Icons.REDO, partial(self.finish, Redo())))
        return items

    def _session_items(self) -> list[Item]:
        t, visit, standings, items = self.t, self.visit, self.game.standings, []
        if self.device.access.owner and not (standings.in_play or standings.over):
            items += [
                Item("lineup", t("Players and seats"), ft.Icons.GROUP, partial(self.visit.open, Lineup)),
                Item("change-rules", t("Change the rules"), ft.Icons.TUNE, partial(change_rules, visit)),
            ]
        if self.device.access.owner and not self.game.table:
            items += [
                Item(
                    "name-session", t("Name and note"), ft.Icons.EDIT_NOTE, partial(visit.open, NameAndNote)
                ),
                Item("titles", t("Titles and forfeit"), ft.Icons.MILITARY_TECH, partial(visit.open, Titles)),
            ]
        if self.device.access.owner and len(self.device.library.groups.registers) > 1:
            move = partial(ask_where_to_move, self.device, self.game)
            items.append(Item("move-session", t("Move to another group"), ft.Icons.DRIVE_FILE_MOVE, move))
        if not self.game.table:
            items.append(
                Item("share-result", t("Share the result"), ft.Icons.IOS_SHARE, partial(share_result, visit))
            )
        return items

    def _look_up_items(self) -> list[Item]:
        t = self.t
        return [
            Item("quick-ruling", t("Quick ruling"), ft.Icons.GAVEL, self.quick_ruling),
            Item("rule-sheet", t("How to play"), ft.Icons.MENU_BOOK, self.show_rules),
            Item("progress", t("Scores and chart"), ft.Icons.SHOW_CHART, partial(self.visit.open, Progress)),
        ]

    def _phone_items(self) -> list[Item]:
        t, device = self.t, self.device
        settings = Item("settings", t("Settings"), ft.Icons.SETTINGS, self._settings)
        if not device.access.owner:
            return [Item("change-seat", t("Change seat"), ft.Icons.CHAIR, self._change_seat), settings]
        middle = device.settings.middle
        lay = t("Hold it in a hand") if middle else t("Lay it in the middle")
        seats = Item("move-seats", t("Move the seats"), ft.Icons.CHAIR, partial(self.visit.open, MoveSeats))
        return [
            Item("middle", lay, ft.Icons.SCREEN_ROTATION_ALT, self._switch_layout),
            *[seats] * middle,
            Item("invite", t("Invite phones"), ft.Icons.QR_CODE, partial(self.visit.open, Invite)),
            settings,
            Item("home", t("Home"), ft.Icons.HOME, partial(device.navigator.go, HOME)),
        ]

    def _final_items(self) -> list[Item]:
        t = self.t
        end = Item(
            "end-session", t("End the session"), ft.Icons.STOP_CIRCLE, partial(self.visit.open, AskToEnd)
        )
        delete = Item("delete-session", t("Delete the session"), ft.Icons.DELETE, self._ask_to_delete)
        return [] if not self.device.access.owner else [delete] if self.game.standings.over else [end, delete]

    def _repair(self, *entries: Entry) -> None:
        if table := self.game.table:
            self.finish(Enter((*doubt(table), *entries)))

    def _switch_layout(self) -> None:
        self.close()
        self.switch_layout()

    def _settings(self) -> None:
        from companion.views.screens.settings import SettingsScreen

        self.device.open(SettingsScreen(self.device))

    def _change_seat(self) -> None:
        self.close()
        self.device.change_settings(seat=None)

    def _ask_to_delete(self) -> None:
        t, device, id = self.t, self.device, self.game.session.id

        async def delete() -> None:
            invitations, before = device.host.invitations, self.game.standings.opening.rematch_of
            # The guests of a mistaken rematch go back to the session that they came from.
            if invitations and before and not invitations.link(before) and await device.library.find(before):
                await invitations.move(id, before)
            device.library.delete(id)
            device.navigator.close(device.navigator.stack[0])
            if invitations:
                await invitations.withdraw(id)

        detail = t("Its rounds and points are gone for good.")
        device.open(Confirm(device, t("Delete this session?"), detail, t("Delete"), delete))
