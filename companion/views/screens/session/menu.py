"""Everything about a session that is not needed on every turn."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

import flet as ft

from companion.app.session.commands import Enter, Redo
from companion.app.table.last_tap import doubt
from companion.referee import Entry, SetDirection, SetPile
from companion.referee.cards import JOKER_RANK
from companion.views.runtime.navigator import HOME
from companion.views.runtime.screen import READING_WIDTH
from companion.views.screens.dialogs import Confirm
from companion.views.screens.groups import ask_where_to_move
from companion.views.screens.session.ending import AskToEnd, NameAndNote, Titles, change_rules
from companion.views.screens.session.frame import SessionPart
from companion.views.screens.session.guests import Invite
from companion.views.screens.session.poster import share_result
from companion.views.screens.session.result import NameResult
from companion.views.screens.session.round_the_phone import MoveSeats
from companion.views.screens.session.rounds import Log, Progress
from companion.views.screens.session.seating import Lineup
from companion.views.screens.session.visit import Visit
from companion.views.widgets.basics import Action, named, note
from companion.views.widgets.buttons import button, grid, tile

_MOST = 8
"""Items on a page. Close makes nine."""
_ALWAYS_IN_FRONT = ("fix", "this-session", "rule-sheet", "middle", "end-session")
# Deleting is a plain item, so that it never lies where a finger is used to ending.
_DRASTIC = ("end-session",)

Page = Literal["front", "fix", "this-session", "more"]


class Item(NamedTuple):
    id: str
    title: str
    icon: ft.IconData | None
    action: Action


class Menu(SessionPart):
    """The likeliest items are in front, and the rest one tap behind.

    Up to two `first` items lead, and push the least likely ones on to More. A tap on one closes the menu.
    """

    is_sheet = is_doorway = True

    def __init__(self, visit: Visit, first: Sequence[Item] = (), page: Page = "front") -> None:
        super().__init__(visit)
        self._first, self._page = first, page

    def outdated(self) -> bool:
        return super().outdated() or not self.pages()[self._page]

    def render(self) -> ft.Control:
        t, items = self.t, self.pages()[self._page]
        first = self._first if self._page == "front" else ()
        body = [tile(one.title, partial(self._take, one), one.id, leading=one.icon) for one in first]
        columns = self.device.columns
        if self.device.width > max(self.device.height, READING_WIDTH):
            body, columns = [grid(body, len(body), 6)] if body else [], columns + 1
        cells = [
            tile(one.title, one.action, one.id, leading=one.icon, small=True)
            for one in items
            if one.id not in _DRASTIC
        ]
        body.append(grid(cells, columns, 6))
        body += [button(one.title, one.action, one.id, "danger") for one in items if one.id in _DRASTIC]
        if self._page == "front" and not self.device.services.wake_lock.granted:
            body.append(
                named("may-sleep", note(t("This browser will not keep the screen awake."), centre=True))
            )
        return self.frame(self._title(self._page), body)

    def _title(self, page: Page) -> str:
        t = self.t
        titles = {
            "front": t("Menu"),
            "fix": t("Fix a mistake"),
            "this-session": t("This session"),
            "more": t("More"),
        }
        return titles[page]

    def _way_to(self, page: Page, icon: ft.IconData, items: list[Item]) -> list[Item]:
        """The item that opens a page. A lone item needs no page."""
        if len(items) < 2:
            return items
        return [Item(page, self._title(page), icon, partial(self.visit.open, Menu, self._first, page))]

    def pages(self) -> dict[Page, list[Item]]:
        repairs = self._repairs() if self.game.table else []
        session = [] if self.game.table else self._about_the_session()
        likely = [
            *self._next_steps(),
            *self._way_to("fix", ft.Icons.BUILD, repairs),
            *self._way_to("this-session", ft.Icons.EDIT_NOTE, session),
            *self._always_at_hand(),
        ]
        rare = self._rarely_needed()
        room = _MOST - len(self._first)
        if rare or len(likely) > room:
            may_go = [one for one in likely if one.id not in _ALWAYS_IN_FRONT]
            while len(likely) >= room:
                rare.insert(0, may_go.pop())
                likely.remove(rare[0])
            likely += self._way_to("more", ft.Icons.MORE_HORIZ, rare)
        return {"front": likely, "fix": repairs, "this-session": session, "more": rare}

    def _next_steps(self) -> list[Item]:
        t, visit, standings = self.t, self.visit, self.game.standings
        if self.game.table:
            result = Item("just-score", t("Go to the result"), ft.Icons.FLAG, partial(visit.open, NameResult))
            return [result] if visit.takes_part else []
        items = self._redo()
        if self.device.role.is_host and not (standings.in_play or standings.over):
            items += [
                Item("lineup", t("Players and seats"), ft.Icons.GROUP, partial(visit.open, Lineup)),
                Item("change-rules", t("Change the rules"), ft.Icons.TUNE, partial(change_rules, visit)),
            ]
        return items

    def _repairs(self) -> list[Item]:
        t, table = self.t, self.game.table
        items = [*self._redo(), Item("log", t("Log"), ft.Icons.LIST, partial(self.visit.open, Log))]
        if not (table and self.visit.takes_part):
            return items
        items.append(Item("card-rules", t("Change the rules"), ft.Icons.TUNE, self._open_a_card))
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

    def _redo(self) -> list[Item]:
        if self.game.session.can_redo and self.visit.may(Redo()):
            return [Item("redo", self.t("Redo"), ft.Icons.REDO, partial(self.finish, Redo()))]
        return []

    def _about_the_session(self) -> list[Item]:
        t, visit = self.t, self.visit
        items = [
            self._progress(),
            Item("share-result", t("Share the result"), ft.Icons.IOS_SHARE, partial(share_result, visit)),
        ]
        if self.device.role.is_host:
            items += [
                Item("titles", t("Titles and forfeit"), ft.Icons.MILITARY_TECH, partial(visit.open, Titles)),
                Item(
                    "name-session", t("Name and note"), ft.Icons.EDIT_NOTE, partial(visit.open, NameAndNote)
                ),
                *self._move_session(),
            ]
        return items

    def _progress(self) -> Item:
        return Item(
            "progress", self.t("Scores and chart"), ft.Icons.SHOW_CHART, partial(self.visit.open, Progress)
        )

    def _move_session(self) -> list[Item]:
        if len(self.device.library.groups.registers) < 2:
            return []
        move = partial(ask_where_to_move, self.device, self.game)
        return [Item("move-session", self.t("Move to another group"), ft.Icons.DRIVE_FILE_MOVE, move)]

    def _always_at_hand(self) -> list[Item]:
        t, device, table = self.t, self.device, self.game.table
        ruling = Item("quick-ruling", t("Quick ruling"), ft.Icons.GAVEL, self.quick_ruling)
        rules = Item("rule-sheet", t("How to play"), ft.Icons.MENU_BOOK, self.show_rules)
        if not device.role.is_host:
            seat = Item("change-seat", t("Change seat"), ft.Icons.CHAIR, self._change_seat)
            return [ruling, rules, *([self._progress()] if table else []), seat, self._settings()]
        lay = t("Phone in a hand") if device.settings.middle else t("Phone in the middle")
        middle = Item("middle", lay, ft.Icons.SCREEN_ROTATION_ALT, self._switch_layout)
        home = Item("home", t("Home"), ft.Icons.HOME, partial(device.navigator.go, HOME))
        # In a hand, the scoreboard has a Quick ruling key of its own.
        items = (
            [ruling, rules, middle, home] if table or self.in_the_middle else [rules, middle, home, ruling]
        )
        if not self.game.standings.over:
            items.append(Item("end-session", t("End the session"), None, partial(self.visit.open, AskToEnd)))
        return items

    def _rarely_needed(self) -> list[Item]:
        t, visit = self.t, self.visit
        if not self.device.role.is_host:
            return []
        items = [Item("invite", t("Invite phones"), ft.Icons.QR_CODE, partial(visit.open, Invite))]
        if self.in_the_middle:
            items.append(
                Item("move-seats", t("Move the seats"), ft.Icons.CHAIR, partial(visit.open, MoveSeats))
            )
        if self.game.table:
            items += [self._progress(), *self._move_session()]
        delete = Item("delete-session", t("Delete the session"), ft.Icons.DELETE, self._ask_to_delete)
        return [*items[:1], delete, *items[1:], self._settings()]

    def _settings(self) -> Item:
        return Item("settings", self.t("Settings"), ft.Icons.SETTINGS, self._open_settings)

    def _take(self, item: Item) -> object:
        self.close()
        return item.action()

    def _open_a_card(self) -> None:
        from companion.views.screens.rules.card_page import CardInPlay

        rules, pile = self.game.standings.rules, self.game.table.pile if self.game.table else ()
        rank = pile[-1].rank if pile else JOKER_RANK
        self.device.open(CardInPlay(self.device, rules, rank, partial(self.visit.adopt, rules)))

    def _repair(self, *entries: Entry) -> None:
        if table := self.game.table:
            self.finish(Enter((*doubt(table), *entries)))

    def _switch_layout(self) -> None:
        self.close()
        self.switch_layout()

    def _open_settings(self) -> None:
        from companion.views.screens.settings import SettingsScreen

        self.device.open(SettingsScreen(self.device))

    def _change_seat(self) -> None:
        self.close()
        self.device.role.leave_seat()

    def _ask_to_delete(self) -> None:
        t, delete = self.t, partial(self.device.role.delete_session, self.game)
        detail = t("Its rounds and points are gone for good.")
        self.device.open(Confirm(self.device, t("Delete this session?"), detail, t("Delete"), delete))
