"""Where the app opens: the way to a session, under the app's name or a group's reigning loser."""

import asyncio
from functools import partial
from weakref import WeakSet

import flet as ft

from companion.app.groups import group_names
from companion.app.library.library import Library
from companion.app.season import Past
from companion.app.session.game import Game
from companion.app.session.starting import offers_again, play_again
from companion.referee import PRESETS, read_cards
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.career import Reign
from companion.scores.faces import CROWN
from companion.scores.season import latest_finished, standouts
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import stacked
from companion.views.screens.dialogs import notices
from companion.views.screens.installation import installation_offers, installation_warnings
from companion.views.screens.season.base import PastReader
from companion.views.screens.season.table import STRIP, table_strip, title_holder
from companion.views.widgets import theme
from companion.views.widgets.basics import named, tappable, unspoken
from companion.views.widgets.buttons import button, grid, icon_button, tile
from companion.views.widgets.felt import LAMP, centred, in_even_lines, on_felt, portrait
from companion.views.widgets.figures import points_lines, tab
from companion.views.widgets.pen import LEADING, Pen, fitted_size
from companion.views.widgets.playing_cards import card_fan, fan_width
from companion.wording.calendar import day_of
from companion.wording.session.results import session_summary

# The least height of each part, at the usual text size.
_FACE, _STAKES, _STORY, _FELT_GAP = 76, 36, 52, 6
ROOMY = _FACE + _STAKES + STRIP + 2 * _FELT_GAP
"""A height that holds the face, the stakes and the season."""


def least_height(past: Past, scale: float, *, crowded: bool) -> float:
    """Room for the face and, unless Home is `crowded`, for the stakes and a year's story."""
    story = _STORY + _FELT_GAP if past.year_at_its_turn and past.register.players else 0
    return (_FACE + (0 if crowded else _STAKES + _FELT_GAP + story)) * scale


class Felt:
    """Draws as much as fits in its size."""

    def __init__(self, device: Device, past: Past, width: float, height: float) -> None:
        self._device, self._past, self._t, self._pen = device, past, device.t, Pen(device.text_scale)
        self._width, self._height = width, height

    def render(self) -> ft.Control:
        """Until a group's past has been read, there is only the app's name, faintly."""
        t, past, scale = self._t, self._past, self._pen.scale
        lines = past.table(ALL_TIME) if past.is_whole else []
        if not (latest_finished(past.evenings()) or standouts(lines)):
            if past.is_whole or not past.register.players:
                return self._welcome()
            name = self._pen.write("Palace", 32, self._width, theme.RAISED, theme.DISPLAY)
            return centred([name], height=self._height)
        spare, parts = self._height - _FACE * scale, dict[str, ft.Control]()

        def has_room(height: float) -> bool:
            nonlocal spare
            if fits := spare >= (height + _FELT_GAP) * scale - 1:
                spare -= (height + _FELT_GAP) * scale
            return fits

        if (stake := past.stake_at_home()) and has_room(_STAKES):
            words = past.stake_words(t, stake)
            said = in_even_lines(self._pen, words, 15 * scale, self._width - 8, _STAKES * scale, theme.CARD)
            parts["stakes"] = ft.Container(
                named("stakes", said), height=_STAKES * scale, alignment=ft.Alignment.CENTER
            )
        year = past.year_at_its_turn
        if year and past.is_whole and standouts(past.table(year)) and has_room(_STORY):
            parts["story"] = self._story(year)
        if any(line.rank for line in lines) and has_room(STRIP):
            parts["season"] = table_strip(
                t, self._pen, past, self._width, STRIP * scale, self._open_season, "tally"
            )
        below = [parts[name] for name in ("stakes", "season", "story") if name in parts]
        return centred(
            [self._reigning(_FACE * scale + spare), *below], _FELT_GAP * scale, height=self._height
        )

    def _welcome(self) -> ft.Control:
        t, pen, height, tall = self._t, self._pen, self._height, self._height > 200
        fan = min(height * 0.42, 170, self._width / 1.8) if tall else min(height - 8, 76)
        width = self._width - 16 if tall else min(self._width - fan_width(fan, 4) - 16, 220 * pen.scale)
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
            return ft.Container(centred([cards, *words], 6), height=height, gradient=LAMP)
        return ft.Row([centred(words), cards], height=height, alignment=ft.MainAxisAlignment.CENTER)

    def _reigning(self, height: float) -> ft.Control:
        """Whoever lost, or won, the last session that was decided. A tap opens that session."""
        t, past, size = self._t, self._past, (self._width, height)
        reign = past.timeline().reign
        evening = reign.latest if reign else latest_finished(past.evenings())
        if not evening:
            return title_holder(t, self._pen, past, past.table(ALL_TIME), ALL_TIME, "", size)
        standings = evening.standings
        when = " · ".join(filter(None, [standings.about.name, day_of(t, standings.when)]))
        faces, name, verdict = (
            [],
            "Palace",
            session_summary(t, standings, past.register.names(standings.seats)),
        )
        if reign:
            hat = CROWN if reign.is_won else standings.about.worn_hat
            faces, name = [past.register.face(reign.player)._replace(hat=hat)], past.name_of(reign.player)
            verdict = self._verdict(reign)
        return tappable(
            portrait(self._pen, faces, name, verdict, when, *size),
            partial(self._device.navigator.go, session_route(evening.id)),
            id="last-evening",
            label=f"{name} {verdict}. {when}",
            border_radius=18,
        )

    def _verdict(self, reign: Reign) -> str:
        """A title is said only until another round has been played, as it may then be someone else's."""
        t, standings = self._t, reign.latest.standings
        played = (one for one in self._past.evenings() if one.standings.rounds or one.standings.decider)
        title = standings.about.winner_title if reign.is_won else standings.about.loser_title
        if title and next(played) is reign.latest:
            return t("is {title}", title=title)
        if latest_finished(self._past.evenings()) is reign.latest:
            return t("won the last session") if reign.is_won else t("lost the last session")
        return t("was the last to win a session") if reign.is_won else t("was the last to lose a session")

    def _story(self, year: Period) -> ft.Control:
        def open_story() -> None:
            from companion.views.screens.season.year import YearStory

            self._device.open(YearStory(self._device, self._past, year))

        t, star = self._t, ft.Icon(ft.Icons.AUTO_AWESOME, color=theme.GOLD)
        arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED)
        return tile(
            t("The story of {year}", year=year.first), open_story, "year-story", leading=star, trailing=arrow
        )

    def _open_season(self) -> None:
        from companion.views.screens.season.screen import Season

        self._device.open(Season(self._device, self._past))


# Where the app opens.
#
# The felt takes whatever height the buttons leave. Its size never depends on what is read from the
# disk, so no button moves when the last session arrives.

_MOST_OPEN = 5
_GLIMPSE = 5
_NARROWEST_TAB = 66
_USUAL_OFFERS = 2.5
_SIDES, _ENDS, _GAP = 14, 10, 8
_ONE_COLUMN, _TWO_COLUMNS, _TALLEST_FELT = 680, 1040, 640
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
        """In a browser, where the whole history takes a while, a glimpse comes first."""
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
        felt = self._felt(
            width, self._felt_height(height - len(groups) * (theme.TARGET + _GAP), len(games), len(warnings))
        )
        column = stacked([*groups, felt, *warnings, *buttons, *below], _GAP)
        return on_felt(self._scrolling(column, ends=_ENDS), width=width)

    def _felt_height(self, height: float, games: int, warnings: int) -> float:
        device, scale = self.device, self.device.text_scale
        detailed = (_DETAILED_ROW + _GAP) * scale
        height -= 3 * (_ROW * scale + _GAP) + bool(games) * detailed
        # What lies below the buttons gets its room only once the felt has enough.
        below = max(min(games, _MOST_OPEN) - 1, 0) + _USUAL_OFFERS * bool(device.host.installation)
        height -= min(below * detailed, max(height - 1.5 * ROOMY * scale, 0)) + warnings * detailed
        crowded = bool(warnings and not device.library.store.notices)
        return min(max(height, least_height(self.past, scale, crowded=crowded)), _TALLEST_FELT)

    def _scrolling(self, content: ft.Control, ends: float) -> ft.Control:
        """In the middle of the screen's height, if it needs less."""
        padded = ft.Container(content, padding=ft.Padding.symmetric(vertical=ends))
        middle = ft.MainAxisAlignment.CENTER
        return ft.Column([padded], scroll=ft.ScrollMode.AUTO, alignment=middle, height=self.device.height)

    def _felt(self, width: float, height: float) -> ft.Control:
        """A notice takes the felt's place, as reading the archive can bring one at any moment."""
        if found := notices(self):
            words, dismiss = found
            scroller = ft.Column([stacked([words])], scroll=ft.ScrollMode.AUTO, expand=True)
            return ft.Container(stacked([scroller, dismiss], tight=False), height=height)
        return Felt(self.device, self.past, width, height).render()

    def _groups(self, width: float) -> list[ft.Control]:
        """A tab for each group, if there is more than one."""
        t, library, scale = self.t, self.device.library, self.device.text_scale
        names = group_names(t, library.groups)
        if len(names) == 1:
            return []
        each = max((width - theme.TARGET) / len(names), _NARROWEST_TAB)
        tabs = [
            tab(
                name,
                id == library.groups.current,
                partial(library.show_group, id),
                f"group-{number}",
                each,
                scale,
            )
            for number, (id, name) in enumerate(names.items(), 1)
        ]
        row = ft.Row(tabs, spacing=0, scroll=ft.ScrollMode.HIDDEN)
        bar = ft.Container(row, bgcolor=theme.RAISED, border_radius=14, expand=True)
        more = icon_button(
            ft.Icons.MORE_VERT, t("Groups"), partial(self.device.navigator.go, "/groups"), "groups"
        )
        return [ft.Row([bar, more], spacing=0)]

    def _buttons(self, games: list[Game], width: float) -> list[ft.Control]:
        t, device = self.t, self.device
        new_game, again = partial(device.navigator.go, "/new"), offers_again(device.library)
        starts = [
            button(t("New session"), new_game, "new-game", "plain" if games or again else "main", expand=2)
        ]
        if again:
            starts.insert(
                0, button(t("Same table again"), self._again, "again", "plain" if games else "main", expand=3)
            )
        return [
            *(self._game(game, 1, width) for game in games[:1]),
            ft.Row(starts, spacing=_GAP),
            self._places(width),
        ]

    async def _again(self) -> None:
        """If the last table has gone or has too few left, the players are asked for."""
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
        return tile(
            title,
            partial(self.device.navigator.go, session_route(game.session.id)),
            "continue" if number == 1 else f"continue-{number}",
            points_lines(t, standings, names, room, 2),
            leading=ft.Icons.PLAY_CIRCLE,
            main=number == 1,
        )
