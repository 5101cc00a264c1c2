"""The players with their points, and the rounds so far, as rows."""

from functools import partial

import flet as ft

from companion.app.words import Words
from companion.scores import Round, Seat, Standings
from companion.views.screens.session.loser import NameLoser
from companion.views.screens.session.part import SessionPart
from companion.views.widgets import theme
from companion.views.widgets.basics import described, dot, heading, named, note, text
from companion.views.widgets.buttons import button, tile
from companion.wording.results import round_summary
from companion.wording.translator import Translator

_MOST_PIPS = 7
_ROUNDS_AT_FIRST = 20


class ScoreRows(SessionPart):
    _rounds_shown = _ROUNDS_AT_FIRST

    def rows(self, words: Words, *, tappable: bool) -> list[ft.Control]:
        standings, colour = self.game.standings, self.device.library.register.colour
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
        t, rounds = words.t, self.game.standings.rounds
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
        self.device.open(NameLoser(self.visit, player))

    def _open_round(self, round: Round) -> None:
        from companion.views.screens.session.past_round import PastRound

        self.device.open(PastRound(self.visit, round.id))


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
