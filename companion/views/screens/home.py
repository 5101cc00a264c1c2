"""Where the app opens: the way to a session, under the app's name or a group's reigning loser.

The felt takes whatever height the buttons leave. Its size never depends on what is read from the disk, so no
button moves when the last session arrives. The season's modules are imported only after the first drawing.
"""

import asyncio
from functools import partial
from weakref import WeakSet

import flet as ft

from companion.app.groups import group_names
from companion.app.library.library import Library
from companion.app.session.game import Game
from companion.app.session.starting import offers_again, play_again
from companion.referee import PRESETS, read_cards
from companion.scores.calendar import local_time, turning_year
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import stacked
from companion.views.screens.dialogs import notices
from companion.views.screens.installation import installation_offers, installation_warnings
from companion.views.screens.season.base import FACE, FELT_GAP, STAKES, STORY, STRIP, PastReader
from companion.views.widgets import theme
from companion.views.widgets.basics import tappable, unspoken
from companion.views.widgets.buttons import ButtonKind, button, grid, icon_button, tab, tile
from companion.views.widgets.felt import centred, on_felt
from companion.views.widgets.pen import LEADING, Pen, fitted_size, packed
from companion.views.widgets.playing_cards import card_fan, fan_width
from companion.wording.session.results import points_in_words, session_summary

_MOST_OPEN = 5
_GLIMPSE = 5
_NARROWEST_TAB = 66
_USUAL_OFFERS = 2.5
_SIDES, _ENDS, _GAP = 14, 10, 8
_ONE_COLUMN, _TWO_COLUMNS, _TALLEST_FELT = 680, 1040, 640
_ROOMY_FELT = 1.5 * (FACE + STAKES + STRIP + 2 * FELT_GAP)
# About how high a row is at the usual text size: a plain one, and one with two lines of detail.
_ROW, _DETAILED_ROW = 52, 72
# In a browser, Python has one thread, which the first screen and the first tap should have to themselves.
_BROWSER_PAUSE = 1.0
_paused_for: WeakSet[Library] = WeakSet()


class Home(PastReader):
    """The reigning loser, the stakes, the season, the open sessions, and the way to everything else."""

    _has_begun_reading = False

    def drawn(self) -> None:
        if not self._has_begun_reading:
            self._has_begun_reading = True
            self.device.spawn(self._read())

    async def _read(self) -> None:
        """Read the past. In a browser, where all of it takes a while, the latest few sessions come first."""
        device = self.device
        if device.host.installation and device.library not in _paused_for:
            await asyncio.sleep(_BROWSER_PAUSE)
        for glimpse in (_GLIMPSE, None) if device.host.installation else (None,):
            if self in device.navigator.stack and not self.past.is_whole:
                _paused_for.add(device.library)
                await self.read(glimpse)

    def render(self) -> ft.Control:
        device, scale = self.device, self.device.text_scale
        games, height = device.library.open_games(), device.height - 2 * _ENDS
        beside = device.width > max(device.height, _ONE_COLUMN * scale)
        whole = min(device.width, _TWO_COLUMNS if beside else _ONE_COLUMN)
        width = (whole - 3 * _SIDES) / 2 if beside else whole - 2 * _SIDES
        warnings, buttons = installation_warnings(device), self._buttons(games, width)
        others = [self._game(game, number, width) for number, game in enumerate(games[1:_MOST_OPEN], 2)]
        below = [*others, *installation_offers(device)]
        groups = self._groups(width)
        if beside:
            felt = self._felt(width, min(height, _TALLEST_FELT))
            menu = self._scrolling(stacked([*groups, *warnings, *buttons, *below], _GAP), ends=4)
            parts: list[ft.Control] = [ft.Container(felt, width=width), ft.Container(menu, width=width)]
            return on_felt(ft.Row(parts, spacing=_SIDES, width=whole - 2 * _SIDES, height=device.height))
        height -= len(groups) * (theme.TARGET + _GAP)
        felt = self._felt(width, self._felt_height(height, len(games), len(warnings)))
        column = stacked([*groups, felt, *warnings, *buttons, *below], _GAP)
        return on_felt(self._scrolling(column, ends=_ENDS), width=width)

    def _felt_height(self, height: float, games: int, warnings: int) -> float:
        device, scale = self.device, self.device.text_scale
        detailed = (_DETAILED_ROW + _GAP) * scale
        height -= 3 * (_ROW * scale + _GAP) + min(games, 1) * detailed
        rows_below: float = max(min(games, _MOST_OPEN) - 1, 0)
        if device.host.installation:
            rows_below += _USUAL_OFFERS
        # What lies below the buttons gets its room only once the felt has enough.
        height -= min(rows_below * detailed, max(height - _ROOMY_FELT * scale, 0)) + warnings * detailed
        library, least = device.library, FACE
        # Under a warning the felt shrinks to the face, unless a notice needs the room.
        if library.store.notices or not warnings:
            least += STAKES + FELT_GAP
            if library.register.players and turning_year(local_time(library.stamps.now())):
                least += STORY + FELT_GAP
        return min(max(height, least * scale), _TALLEST_FELT)

    def _scrolling(self, content: ft.Control, ends: float) -> ft.Control:
        """A column that scrolls, in the middle of the screen if it needs less than its height."""
        padded = ft.Container(content, padding=ft.Padding.symmetric(vertical=ends))
        middle = ft.MainAxisAlignment.CENTER
        return ft.Column([padded], scroll=ft.ScrollMode.AUTO, alignment=middle, height=self.device.height)

    def _felt(self, width: float, height: float) -> ft.Control:
        """The top of the screen. A notice takes its place, as reading the archive can always bring one."""
        if found := notices(self):
            words, dismiss = found
            scroller = ft.Column([stacked([words])], scroll=ft.ScrollMode.AUTO, expand=True)
            return ft.Container(stacked([scroller, dismiss], tight=False), height=height)
        if self.has_read:
            from companion.views.screens.season.home_felt import HomeFelt

            if felt := HomeFelt(self.device, self.past, width, height).render():
                return felt
        if self.device.library.register.players and not (self.has_read and self.past.is_whole):
            # Until a group's past has been read, there is only the app's name, faintly.
            name = Pen(self.device.text_scale).write("Palace", 32, width, theme.RAISED, theme.DISPLAY)
            return centred([name], height=height)
        return self._welcome(width, height)

    def _welcome(self, whole_width: float, height: float) -> ft.Control:
        """The app's name and a fan of cards: under each other if the felt is tall, else side by side."""
        t, pen, tall = self.t, Pen(self.device.text_scale), height > 200
        fan = min(height * 0.42, 170, whole_width / 1.8) if tall else min(height - 8, 76)
        width = whole_width - 16 if tall else min(whole_width - fan_width(fan, 4) - 16, 220 * pen.scale)
        size = min(height * 0.2, 76) if tall else min(height * 0.5, 44)
        left = height - size * LEADING - (fan + 12 if tall else 0)
        name = pen.write("Palace", size, width, theme.GOLD, theme.DISPLAY)
        about = t("Referee and scorekeeper for real cards")
        words = [
            ft.Semantics(content=name, header=True, container=True),
            pen.write(about, (15 if tall else 13) * pen.scale, width, lines=3, height=left, centre=True),
        ]
        cards = unspoken(card_fan(read_cards("2 7 10 A"), fan, pen.scale, rules=PRESETS["specials"]))
        if tall:
            # A picture, as preparing a gradient holds up the first frame.
            light = ft.DecorationImage("art/glow.webp", fit=ft.BoxFit.CONTAIN, opacity=0.14)
            return ft.Container(centred([cards, *words], 6), height=height, image=light)
        return ft.Row([centred(words), cards], height=height, alignment=ft.MainAxisAlignment.CENTER)

    def _groups(self, width: float) -> list[ft.Control]:
        """A tab for each group, if there is more than one."""
        t, library, scale = self.t, self.device.library, self.device.text_scale
        names = group_names(t, library.groups)
        if len(names) == 1:
            return []
        each = max((width - theme.TARGET) / len(names), _NARROWEST_TAB)
        tabs = []
        for number, (id, name) in enumerate(names.items(), 1):
            show = partial(library.show_group, id)
            tabs.append(tab(name, id == library.groups.current, show, f"group-{number}", each, scale))
        row = ft.Row(tabs, spacing=0, scroll=ft.ScrollMode.HIDDEN)
        bar = ft.Container(row, bgcolor=theme.RAISED, border_radius=14, expand=True)
        manage = partial(self.device.navigator.go, "/groups")
        return [ft.Row([bar, icon_button(ft.Icons.MORE_VERT, t("Groups"), manage, "groups")], spacing=0)]

    def _buttons(self, games: list[Game], width: float) -> list[ft.Control]:
        t, device = self.t, self.device
        new_game, again = partial(device.navigator.go, "/new"), offers_again(device.library)
        kind: ButtonKind = "plain" if games else "main"
        starts = [button(t("Same table again"), self._again, "again", kind, expand=3)] if again else []
        starts.append(button(t("New session"), new_game, "new-game", "plain" if again else kind, expand=2))
        latest = [self._game(games[0], 1, width)] if games else []
        return [*latest, ft.Row(starts, spacing=_GAP), self._places(width)]

    async def _again(self) -> None:
        """Start next week's session. If too few of the last table are left, the players are asked for."""
        id = await play_again(self.device.library)
        self.device.navigator.go(session_route(id) if id else "/new")

    def _places(self, width: float) -> ft.Control:
        t, device, scale = self.t, self.device, self.device.text_scale
        places = (
            ("quick-ruling", t("Quick ruling"), ft.Icons.GAVEL, "/ruling"),
            ("wizard", t("House rules"), ft.Icons.TUNE, "/wizard"),
            ("rule-sheet", t("How to play"), ft.Icons.MENU_BOOK, "/rules"),
            ("history", t("History"), ft.Icons.HISTORY, "/history"),
            ("players", t("Players"), ft.Icons.GROUP, "/players"),
            ("settings", t("Settings"), ft.Icons.SETTINGS, "/settings"),
        )
        keys: list[ft.Control] = []
        for id, title, icon, route in places:
            words = Pen(scale).write(title, 13 * scale, width / 3 - 16, font=theme.STRONG)
            content = centred([ft.Icon(icon, color=theme.MUTED, size=22), words], 2)
            go = partial(device.navigator.go, route)
            keys.append(
                tappable(content, go, id=id, height=_ROW * scale, bgcolor=theme.PANEL, border_radius=14)
            )
        return grid(keys, 3, _GAP)

    def _game(self, game: Game, number: int, width: float) -> ft.Control:
        t, standings = self.t, game.standings
        names = self.device.library.register.names(standings.seats)
        room = (width - 60) / self.device.text_scale
        title = session_summary(t, standings, names)
        title = f"{t('Continue')} · {title}" if number == 1 else title
        if (name := standings.about.name) and fitted_size(f"{title} · {name}", theme.STRONG, 16, room) == 16:
            title = f"{title} · {name}"
        # As many players as fit on two lines.
        for count in range(len(names), 0, -1):
            points = packed(points_in_words(t, standings, names, count), theme.BODY, 13, room)
            if len(points) <= 2:
                break
        return tile(
            title,
            partial(self.device.navigator.go, session_route(game.session.id)),
            "continue" if number == 1 else f"continue-{number}",
            "\n".join(points),
            leading=ft.Icons.PLAY_CIRCLE,
            main=number == 1,
        )
