"""Points at a glance, the rounds so far, and the session's end."""

from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from companion.app.commands import Undo
from companion.app.sessions import start_session
from companion.scores import Round, Seat, Standings
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import felt_panel
from companion.views.screens.session.loser import NameLoser
from companion.views.screens.session.words import Words
from companion.views.widgets import theme
from companion.views.widgets.basics import described, dot, heading, named, note, text
from companion.views.widgets.buttons import button, icon_button, tile
from companion.wording.results import close_to_losing, fewest_points, round_summary, session_summary
from companion.wording.translator import Translator

if TYPE_CHECKING:
    from companion.views.screens.session.screen import SessionScreen

_MOST_PIPS = 7
_ROUNDS_AT_FIRST = 20


class Scoreboard:
    def __init__(self, screen: "SessionScreen") -> None:
        self._screen = screen
        self.reset()

    def reset(self) -> None:
        self._rounds_shown = _ROUNDS_AT_FIRST

    def render(self) -> ft.Control:
        screen = self._screen
        t, device, standings = screen.t, screen.device, screen.game.standings
        words = Words(device, screen.game)
        body = [self._headline(words), *self.rows(words, tappable=screen.takes_part and not standings.over)]
        if screen.takes_part and not standings.over:
            body.append(note(t("Played without the referee? Tap the loser."), centre=True))
        body += self.rounds(words)
        ways = []
        if screen.game.session.can_undo and screen.clerk.may(Undo()):
            ways.append(button(words.undo(), partial(screen.submit, Undo()), "undo", expand=1))
        if standings.over and device.access.owner:
            ways.append(button(t("Rematch"), self._rematch, "rematch", "main", expand=1))
        elif screen.takes_part and not standings.over:
            deal = t("Deal round {number}", number=len(standings.rounds) + 1)
            ways.append(button(deal, partial(screen.want, "deal"), "next", "main", expand=1))
        menu = icon_button(ft.Icons.MORE_HORIZ, t("Menu"), screen.show_menu, "menu")
        return screen.frame(
            t("Scores"), body, [ft.Row(ways)] if ways else [], [menu], back=device.access.owner
        )

    def _headline(self, words: Words) -> ft.Control:
        t, standings = words.t, self._screen.game.standings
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

    def rows(self, words: Words, *, tappable: bool) -> list[ft.Control]:
        screen = self._screen
        standings, colour = screen.game.standings, screen.device.library.register.colour
        return [
            tile(
                words.names[seat.player],
                partial(self._name_loser, seat.player) if tappable and seat.status == "playing" else None,
                f"seat-{number}",
                _status(words.t, standings, seat),
                leading=dot(colour(seat.player)),
                trailing=_points(words.t, standings, seat.player, number),
            )
            for number, seat in enumerate(standings.seats, 1)
        ]

    def rounds(self, words: Words) -> list[ft.Control]:
        t, rounds = words.t, self._screen.game.standings.rounds
        listed = [heading(t("Rounds"))] if rounds else []
        for round in reversed(rounds[-self._rounds_shown :]):
            title, detail = round_summary(t, round, words.names)
            number = text(str(round.number), 18, theme.MUTED, theme.DISPLAY)
            arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED)
            listed.append(
                tile(
                    title,
                    partial(self._open_round, round),
                    f"round-{round.number}",
                    detail,
                    leading=number,
                    trailing=arrow,
                )
            )
        if len(rounds) > self._rounds_shown:
            listed.append(button(t("Show more"), self._show_more, "more-rounds", "quiet"))
        return listed

    def _show_more(self) -> None:
        self._rounds_shown += _ROUNDS_AT_FIRST

    def _name_loser(self, player: str) -> None:
        self._screen.device.open(NameLoser(self._screen, player))

    def _open_round(self, round: Round) -> None:
        from companion.views.screens.session.past_round import PastRound

        self._screen.device.open(PastRound(self._screen, round.id))

    def _rematch(self) -> None:
        device, standings = self._screen.device, self._screen.game.standings
        names = Words(device, self._screen.game).names
        id, agreement = device.library.stamps.new_id(), standings.agreement
        start_session(
            device.library,
            id,
            [names[player] for player in standings.playing],
            agreement.rules,
            agreement.title,
        )
        device.navigator.go(session_route(id))


def _status(t: Translator, standings: Standings, seat: Seat) -> str | None:
    if seat.player == standings.loser:
        return t("Lost the session")
    if seat.status != "playing":
        return t("Has left") if seat.status == "left" else t("Sitting out")
    return t("One from losing!") if standings.one_from_losing(seat.player) else None


def _points(t: Translator, standings: Standings, player: str, number: int) -> ft.Control:
    points, limit = standings.points[player], standings.rules.points_to_lose
    ink = theme.DANGER if standings.one_from_losing(player) or player == standings.loser else theme.INK
    parts: list[ft.Control] = [named(f"points-{number}", text(str(points), 24, ink, theme.DISPLAY))]
    if limit and limit <= _MOST_PIPS:
        pips = [
            ft.Container(
                width=12,
                height=12,
                border_radius=6,
                bgcolor=ink if pip < points else None,
                border=ft.Border.all(1.5, ink if pip < points else theme.LINE),
            )
            for pip in range(limit)
        ]
        parts.insert(
            0, described(t("{count} of {most}", count=points, most=limit), ft.Row(list(pips), spacing=3))
        )
    elif limit:
        parts.append(note(f"/ {limit}"))
    return ft.Row(list(parts), spacing=10, tight=True)
