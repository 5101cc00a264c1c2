"""Points at a glance, the rounds so far, and the session's end."""

from functools import partial

import flet as ft

from companion.app.commands import Undo
from companion.app.sessions import rematch
from companion.app.words import Words
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import felt_panel
from companion.views.screens.session.menu import open_menu
from companion.views.screens.session.score_rows import ScoreRows
from companion.views.widgets import theme
from companion.views.widgets.basics import named, note, text
from companion.views.widgets.buttons import button, icon_button
from companion.wording.results import close_to_losing, fewest_points, round_summary, session_summary


class Scoreboard(ScoreRows):
    def render(self) -> ft.Control:
        t, device, standings = self.t, self.device, self.game.standings
        words = self.words
        body = [
            self._headline(words),
            *self.rows(words, tappable=self.visit.takes_part and not standings.over),
        ]
        if self.visit.takes_part and not standings.over:
            body.append(note(t("Played without the referee? Tap the loser."), centre=True))
        body += self.rounds(words)
        ways = []
        if self.game.session.can_undo and self.visit.may(Undo()):
            ways.append(button(words.undo(), partial(self.visit.submit, Undo()), "undo", expand=1))
        if standings.over and device.access.owner:
            ways.append(button(t("Rematch"), self._rematch, "rematch", "main", expand=1))
        elif self.visit.takes_part and not standings.over:
            deal = t("Deal round {number}", number=len(standings.rounds) + 1)
            ways.append(button(deal, partial(self.visit.want, "deal"), "next", "main", expand=1))
        menu = icon_button(ft.Icons.MORE_HORIZ, t("Menu"), partial(open_menu, self.visit), "menu")
        return self.frame(t("Scores"), body, [ft.Row(ways)] if ways else [], [menu], back=device.access.owner)

    def _headline(self, words: Words) -> ft.Control:
        t, standings = words.t, self.game.standings
        last = standings.rounds[-1] if standings.rounds else None
        if standings.over:
            title = session_summary(t, standings, words.names)
            detail = t.plural("After {count} round.", "After {count} rounds.", len(standings.rounds))
            if standings.loser:
                detail += " " + fewest_points(t, standings, words.names)
        else:
            title, detail = round_summary(t, last, words.names) if last else (t("No rounds yet"), "")
            detail = f"{detail} {t('{name} deals next.', name=words.names[standings.next_dealer])}".strip()
        lines = [
            named("result", text(title, 26, theme.GOLD, theme.DISPLAY), live=True),
            text(detail, 14, theme.ON_FELT),
        ]
        # On a small phone their own rows may lie out of sight.
        if warning := close_to_losing(t, standings, words.names):
            lines.append(named("close-to-losing", text(warning, 14, theme.GOLD, theme.STRONG)))
        return felt_panel(lines)

    def _rematch(self) -> None:
        again = rematch(self.device.library, self.game)
        self.device.navigator.go(session_route(again.session.id))
