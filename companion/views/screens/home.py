"""Where the app opens."""

from functools import partial

import flet as ft

from companion.app.game import Game
from companion.referee import read_cards
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked
from companion.views.screens.installation import installation_offers, installation_warnings
from companion.views.widgets import theme
from companion.views.widgets.basics import named, text
from companion.views.widgets.buttons import button, grid, tile
from companion.views.widgets.playing_cards import card_fan
from companion.wording.results import points_line, session_summary

_MOST_OPEN = 5


class Home(Screen):
    def shows(self, game: Game) -> bool:
        return True

    def _new_game(self) -> None:
        from companion.views.screens.new_game import start_new_game

        start_new_game(self.device)

    def render(self) -> ft.Control:
        t, device = self.t, self.device
        go, games = device.navigator.go, device.library.open_games()
        places = (
            ("quick-ruling", t("Quick ruling"), ft.Icons.GAVEL, "/ruling"),
            ("wizard", t("House rules"), ft.Icons.TUNE, "/wizard"),
            ("rule-sheet", t("How to play"), ft.Icons.MENU_BOOK, "/rules"),
            ("history", t("History"), ft.Icons.HISTORY, "/history"),
            ("players", t("Players"), ft.Icons.GROUP, "/players"),
            ("settings", t("Settings"), ft.Icons.SETTINGS, "/settings"),
        )
        tiles = [
            tile(title, partial(go, route), id, leading=icon, small=True) for id, title, icon, route in places
        ]
        parts = [self._masthead(), *notices(self), *installation_warnings(device)]
        if games:
            parts.append(self._game(games[0], "continue", t("Continue")))
        parts += [
            button(t("New game"), self._new_game, "new-game", "plain" if games else "main"),
            grid(tiles, device.columns),
            *(
                self._game(game, f"continue-{number}", None)
                for number, game in enumerate(games[1:_MOST_OPEN], 2)
            ),
            *installation_offers(device),
        ]
        column = ft.Column([ft.Container(stacked(parts), padding=14)], scroll=ft.ScrollMode.AUTO)
        return ft.Container(column, width=min(device.width, READING_WIDTH))

    def _masthead(self) -> ft.Control:
        t, scale = self.t, self.device.text_scale
        tall = self.device.height > 700
        words = [
            ft.Semantics(
                content=text("Palace", (56 if tall else 38) / scale, theme.GOLD, theme.DISPLAY, centre=tall),
                header=True,
                container=True,
            ),
            text(t("Referee and scorekeeper for real cards"), 15 if tall else 13, theme.ON_FELT, centre=tall),
        ]
        fan = ft.Semantics(
            content=card_fan(read_cards("2 7 10 A"), 120 if tall else 70, scale), exclude_semantics=True
        )
        content: ft.Control = ft.Row([ft.Container(stacked(words, 0), expand=True), fan])
        if tall:
            content = stacked([ft.Container(fan, alignment=ft.Alignment.CENTER), *words], 4)
        return ft.Container(
            content,
            bgcolor=theme.FELT,
            border_radius=22,
            padding=ft.Padding.symmetric(horizontal=16, vertical=44 if tall else 16),
        )

    def _game(self, game: Game, id: str, verb: str | None) -> ft.Control:
        t, names = self.t, self.device.library.register.names(game.standings.seats)
        title = session_summary(t, game.standings, names)
        return tile(
            f"{verb} · {title}" if verb else title,
            partial(self.device.navigator.go, session_route(game.session.id)),
            id,
            points_line(game.standings, names),
            leading=ft.Icons.PLAY_CIRCLE,
            main=verb is not None,
        )


def notices(screen: Screen) -> list[ft.Control]:
    """What went wrong with stored files, until it has been read."""
    t, found = screen.t, screen.device.library.store.notices
    if not found:
        return []
    words = named(
        "notice", text("\n".join(t.problem(notice) for notice in found), 14, theme.ON_WARNING), live=True
    )
    panel = ft.Container(words, bgcolor=theme.WARNING, border_radius=14, padding=12)
    return [panel, button(t("Got it"), found.clear, "dismiss")]
