"""Everything about a session that is not needed on every turn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

import flet as ft

from companion.app.session.commands import Enter, Redo
from companion.app.table.last_tap import stop_counting
from companion.referee import Entry, SetDirection, SetPile
from companion.referee.cards import JOKER_RANK
from companion.views.runtime.navigator import HOME
from companion.views.runtime.screen import READING_WIDTH
from companion.views.screens.dialogs import Confirm
from companion.views.screens.groups import ask_where_to_move
from companion.views.screens.session.ending import AskToEnd, change_rules
from companion.views.screens.session.frame import SessionPart
from companion.views.screens.session.guests import Invite
from companion.views.screens.session.result import NameResult
from companion.views.screens.session.round_the_phone import MoveSeats
from companion.views.screens.session.rounds import Log, Progress
from companion.views.screens.session.seating import Lineup
from companion.views.screens.session.visit import Visit
from companion.views.widgets.basics import Action, named, note
from companion.views.widgets.buttons import button, grid, tile
from companion.wording.translator import msgid

Page = Literal["front", "fix", "more"]
_TITLES: dict[Page, str] = {"front": msgid("Menu"), "fix": msgid("Fix a mistake"), "more": msgid("More")}
_MOST = 8
"""Items on a page. With Close they make nine."""
_GIVE_WAY = ("home", "quick-ruling")


class Item(NamedTuple):
    id: str
    title: str
    icon: ft.IconData | None
    action: Action


class Menu(SessionPart):
    """`first` are the chips that found no room at the table. They lead, and may push an item on to More."""

    is_sheet = is_doorway = True

    def __init__(self, visit: Visit, first: Sequence[Item] = (), page: Page = "front") -> None:
        super().__init__(visit)
        self._first, self._page = first, page

    def outdated(self) -> bool:
        return super().outdated() or (self._page == "fix" and self.game.table is None)

    def render(self) -> ft.Control:
        t, device = self.t, self.device
        chips = self._first if self._page == "front" else ()
        first = [one._replace(action=partial(self._close_and, one.action)) for one in chips]
        tiles = [
            tile(one.title, one.action, one.id, leading=one.icon, small=True)
            for one in (*first, *self.pages()[self._page])
        ]
        is_wide = device.width > max(device.height, READING_WIDTH)
        body = [grid(tiles, device.columns + 1 if is_wide else device.columns, 6)]
        if self._page == "front" and device.role.is_host and not self.game.standings.over:
            body.append(button(t("End the session"), self._opens(AskToEnd), "end-session", "danger"))
        if self._page == "front" and not device.services.wake_lock.granted:
            may_sleep = note(t("This browser will not keep the screen awake."), centre=True)
            body.append(named("may-sleep", may_sleep))
        return self.frame(t(_TITLES[self._page]), body)

    def pages(self) -> dict[Page, list[Item]]:
        t, device = self.t, self.device
        front = [
            *self._next_steps(),
            Item("quick-ruling", t("Quick ruling"), ft.Icons.GAVEL, self.quick_ruling),
            Item("rule-sheet", t("How to play"), ft.Icons.MENU_BOOK, self.show_rules),
        ]
        settings = Item("settings", t("Settings"), ft.Icons.SETTINGS, self._open_settings)
        if not device.role.is_host:
            leave = partial(self._close_and, device.role.leave_seat)
            more = [*self._scores(), Item("change-seat", t("Change seat"), ft.Icons.CHAIR, leave), settings]
            fits = len(self._first) + len(front) + len(more) <= _MOST
            front += more if fits else [self._way_to("more", ft.Icons.MORE_HORIZ)]
            return {"front": front, "fix": self._repairs(), "more": more}
        layout = t("Phone in a hand") if self.in_the_middle else t("Phone in the middle")
        front += [
            Item(
                "middle", layout, ft.Icons.SCREEN_ROTATION_ALT, partial(self._close_and, self.switch_layout)
            ),
            Item("home", t("Home"), ft.Icons.HOME, partial(device.navigator.go, HOME)),
            self._way_to("more", ft.Icons.MORE_HORIZ),
        ]
        over = len(self._first) + len(front) + 1 - _MOST  # The one is End the session.
        moved = [one for one in front if one.id in _GIVE_WAY[: max(over, 0)]]
        more = [*moved, *self._scores(), *self._rare(), settings]
        return {"front": [one for one in front if one not in moved], "fix": self._repairs(), "more": more}

    def _opens(self, screen: Callable[[Visit], SessionPart]) -> Action:
        return partial(self.visit.open, screen)

    def _way_to(self, page: Page, icon: ft.IconData) -> Item:
        return Item(page, self.t(_TITLES[page]), icon, partial(self.visit.open, Menu, self._first, page))

    def _next_steps(self) -> list[Item]:
        t, standings = self.t, self.game.standings
        if self.game.table and self.visit.takes_part:
            result = Item("just-score", t("Go to the result"), ft.Icons.FLAG, self._opens(NameResult))
            return [result, self._way_to("fix", ft.Icons.BUILD)]
        if self.game.table:
            return [self._log()]
        if standings.over or not self.device.role.is_host:
            return self._redo()
        return [
            Item("lineup", t("Players and seats"), ft.Icons.GROUP, self._opens(Lineup)),
            Item("change-rules", t("Change the rules"), ft.Icons.TUNE, partial(change_rules, self.visit)),
            *self._redo(),
        ]

    def _repairs(self) -> list[Item]:
        t, table = self.t, self.game.table
        if table is None:
            return []
        rules = Item("card-rules", t("Change the rules"), ft.Icons.TUNE, self._open_a_card)
        items = [*self._redo(), self._log(), rules]
        # Either would stop the counting, so neither is offered where it would change nothing.
        if table.still_in > 2:
            turn = partial(self._repair, SetDirection(not table.clockwise))
            items.append(Item("direction", t("Change direction"), ft.Icons.SYNC, turn))
        if table.pile:
            clear = partial(self._repair, SetPile(()))
            items.append(Item("clear-pile", t("Clear the pile"), ft.Icons.LAYERS_CLEAR, clear))
        if table.counting:
            items.append(Item("stop-counting", t("Stop counting cards"), ft.Icons.TIMER_OFF, self._repair))
        return items

    def _log(self) -> Item:
        return Item("log", self.t("Log"), ft.Icons.LIST, self._opens(Log))

    def _redo(self) -> list[Item]:
        if self.game.session.can_redo and self.visit.may(Redo()):
            return [Item("redo", self.t("Redo"), ft.Icons.REDO, partial(self.finish, Redo()))]
        return []

    def _scores(self) -> list[Item]:
        """The finale shows the same by itself, once the session is over."""
        if self.game.standings.over:
            return []
        return [Item("progress", self.t("Scores and chart"), ft.Icons.SHOW_CHART, self._opens(Progress))]

    def _rare(self) -> list[Item]:
        """Deleting is a plain item here, so that it never lies where a finger is used to ending."""
        t = self.t
        items = [
            Item("invite", t("Invite phones"), ft.Icons.QR_CODE, self._opens(Invite)),
            Item("delete-session", t("Delete the session"), ft.Icons.DELETE, self._ask_to_delete),
        ]
        if self.in_the_middle:
            items.append(Item("move-seats", t("Move the seats"), ft.Icons.CHAIR, self._opens(MoveSeats)))
        if len(self.device.library.groups.registers) > 1:
            move = partial(ask_where_to_move, self.device, self.game)
            items.append(Item("move-session", t("Move to another group"), ft.Icons.DRIVE_FILE_MOVE, move))
        return items

    def _close_and(self, action: Action) -> object:
        self.close()
        return action()

    def _open_a_card(self) -> None:
        from companion.views.screens.rules.card_page import CardInPlay

        rules, pile = self.game.standings.rules, self.game.table.pile if self.game.table else ()
        rank = pile[-1].rank if pile else JOKER_RANK
        self.device.open(CardInPlay(self.device, rules, rank, partial(self.visit.adopt, rules)))

    def _repair(self, *entries: Entry) -> None:
        if table := self.game.table:
            self.finish(Enter((*stop_counting(table), *entries)))

    def _open_settings(self) -> None:
        from companion.views.screens.settings import SettingsScreen

        self.device.open(SettingsScreen(self.device))

    def _ask_to_delete(self) -> None:
        t, device = self.t, self.device
        leave = partial(device.navigator.close, device.navigator.stack[0])
        delete = partial(device.role.delete_session, self.game, leave)
        detail = t("Its rounds and points are gone for good.")
        device.open(Confirm(device, t("Delete this session?"), detail, t("Delete"), delete))
