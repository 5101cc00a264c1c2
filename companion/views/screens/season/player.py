"""One player's page: their figures, form, streaks and record against each of the others."""

from functools import partial

import flet as ft

from companion.app.season import Past
from companion.scores.calendar import Period
from companion.scores.career import FORM_LENGTH, Career, Rivalry, RoundOutcome
from companion.scores.merged import PlayedSession
from companion.scores.scoring import Way
from companion.scores.season import WAYS, SeasonRow, standouts
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import stacked
from companion.views.screens.season.base import PastScreen
from companion.views.screens.season.table import holders_faces
from companion.views.widgets import theme
from companion.views.widgets.basics import described, heading, named, note, text
from companion.views.widgets.buttons import Pages, card, grid, tappable_card
from companion.views.widgets.faces import face
from companion.views.widgets.felt import centred, portrait
from companion.views.widgets.pen import Pen
from companion.wording.calendar import day_of, period_name
from companion.wording.season import OUTCOMES, PlayerFigure, basis, player_figures, rivalry_words
from companion.wording.session.results import score_words

_SESSIONS_SHOWN = 5
_PADDING, _FACE = 13, 36
_MARKS: dict[RoundOutcome, tuple[ft.IconData, str, str]] = {
    "won": (ft.Icons.EMOJI_EVENTS, theme.ON_GOLD, theme.GOLD),
    "lost": (ft.Icons.CLOSE, theme.ON_FIRE, theme.FIRE),
    "neither": (ft.Icons.CHECK, theme.ACCENT, theme.RAISED),
    "not_won": (ft.Icons.CIRCLE_OUTLINED, theme.MUTED, theme.RAISED),
}


def _mark(outcome: RoundOutcome, size: float) -> ft.Control:
    """One round of a player's form. Its symbol tells the same as its colour."""
    icon, ink, fill = _MARKS[outcome]
    symbol = ft.Icon(icon, color=ink, size=size * 0.68)
    return ft.Container(symbol, width=size, height=size, bgcolor=fill, border_radius=size / 4)


class PlayerPage(PastScreen):
    """One player's page, for the period and the ranking that the table was showing."""

    def __init__(self, device: Device, past: Past, player: str, period: Period, way: Way) -> None:
        super().__init__(device)
        self.past = past
        self._player, self._period, self._way = player, period, way
        self._rivals = Pages(10, 20)

    def _lines(self, way: Way | None = None) -> dict[str, SeasonRow]:
        return {line.player: line for line in self.past.table(self._period, way or self._way)}

    def outdated(self) -> bool:
        return self._player not in self._lines()

    def render(self) -> ft.Control:
        t, lines, width = self.t, self._lines(), self.column_width
        line, career = lines[self._player], self.past.career(self._player, self._period, self._way)
        inner, across = width - 2 * _PADDING, self.device.columns
        by_way = [self._lines(way)[self._player] for way in dict.fromkeys([self._way, *WAYS])]
        cell = (width + 8) / across - 8 - 2 * _PADDING
        figures = [self._figure(one, cell) for one in player_figures(t, by_way)]
        own: list[ft.Control] = [named("figures", grid(figures, across, stretch=True))]
        if career.form:
            own.append(heading(t("Form")))
            if partial_basis := basis(t, career.rounds_in_order, line.figures.played):
                own.append(named("order-known", note(partial_basis + ".")))
            own += [self._form(career, inner), self._streaks(line, career, inner)]
        others = self._rivalries(line, career, lines, inner)
        if career.appearances:
            latest = enumerate(career.appearances[:_SESSIONS_SHOWN], 1)
            others += [heading(t("Latest sessions")), *(self._appearance(*one, inner) for one in latest)]
        title = f"{t('The season')} · {period_name(t, self._period)}"
        hero = self._place(line, [*lines.values()])
        return self.wide_frame(title, self.two_columns(own, others), hero=[hero])

    def _place(self, line: SeasonRow, lines: list[SeasonRow]) -> ft.Control:
        t, faces = self.t, [self.past.register.face(line.player)]
        if line in standouts(lines):
            faces = holders_faces(self.past, [line], is_best=line.way != "losses")
        place = t("Too few rounds for a place")
        if line.rank:
            place = t("Number {rank} of {count}", rank=line.rank, count=sum(bool(one.rank) for one in lines))
        rounds = ""
        if line.figures.played and not line.without_rounds:
            rounds = t.plural("{count} round", "{count} rounds", line.figures.played)
        drawn = portrait(Pen(self.device.text_scale), faces, line.name, place, rounds, *self.hero_size)
        return described(f"{line.name}. {place}. {rounds}", drawn, "player-place")

    def _figure(self, figure: PlayerFigure, width: float) -> ft.Control:
        scale = self.device.text_scale
        lines = [
            text(figure.title, 13, font=theme.STRONG),
            Pen(scale).write(figure.value, 28 * scale, width, font=theme.DISPLAY),
            text(figure.detail, 12, theme.MUTED),
        ]
        return described(f"{figure.title}: {figure.value}, {figure.detail}.", card(stacked(lines, 0)))

    def _form(self, career: Career, width: float) -> ft.Control:
        t, count = self.t, len(career.form)
        title = t.plural("The last round", "The last {count} rounds, the latest on the right", count)
        size = min(width / FORM_LENGTH - 3, 40)
        legend: list[ft.Control] = [
            ft.Row([_mark(outcome, 16), text(t(word), 12, theme.MUTED)], spacing=4, tight=True)
            for outcome, word in OUTCOMES.items()
            if outcome in career.form
        ]
        parts = [
            text(title, 13, theme.MUTED),
            ft.Row([_mark(outcome, size) for outcome in career.form], spacing=3, tight=True),
            ft.Row(legend, spacing=12, wrap=True),
        ]
        return described(", ".join(t(OUTCOMES[one]) for one in career.form), card(stacked(parts)), "form")

    def _streaks(self, line: SeasonRow, career: Career, width: float) -> ft.Control:
        t, scale = self.t, self.device.text_scale
        every = {t("Lost in a row"): career.losing, t("Won in a row"): career.winning}
        if line.knows("losses"):
            every[t("Rounds without losing")] = career.unbeaten
        streaks = {label: ("–" if now is None else now, most) for label, (now, most) in every.items() if most}
        cell = min(64 * scale, width / 4)

        def row(label: str, now: str, longest: str, size: float, font: str, ink: str) -> ft.Control:
            figures = [
                ft.Container(Pen(scale).write(one, size * scale, cell, ink, font, centre=True), width=cell)
                for one in (now, longest)
            ]
            words = Pen(scale).write(label, 15 * scale, width - 2 * cell, lines=2)
            return ft.Row([ft.Container(words, expand=True), *figures], spacing=0)

        rows = [row("", t("Now"), t("Longest"), 12, theme.BODY, theme.MUTED)]
        aloud = []
        for label, (now, most) in streaks.items():
            rows.append(row(label, str(now), str(most), 20, theme.DISPLAY, theme.INK))
            aloud.append(t("{streak}: {now} now, {most} at most.", streak=label, now=now, most=most))
        return described(" ".join(aloud), card(stacked(rows, 6)), "streaks")

    def _rivalries(
        self, line: SeasonRow, career: Career, lines: dict[str, SeasonRow], width: float
    ) -> list[ft.Control]:
        t = self.t
        met = [one for one in career.rivalries if one.other in lines]
        if not met:
            return []
        rows = [
            self._rivalry(number, line, lines[one.other], one, width)
            for number, one in enumerate(met[: self._rivals.shown], 1)
        ]
        about = t("How many each has lost of the rounds that both played.")
        if self._way == "wins":
            about = t("How many each has won of the rounds that both played.")
        return [heading(t("Against the others")), note(about), *rows, *self._rivals.more(t, len(met))]

    def _rivalry(
        self, number: int, own: SeasonRow, other: SeasonRow, record: Rivalry, width: float
    ) -> ft.Control:
        t, scale = self.t, self.device.text_scale
        pen, room = Pen(scale), width - 2 * (_FACE + 8)
        faces = [self.past.register.face(one.player) for one in (own, other)]
        counted = rivalry_words(t, self._way, record.rounds, other.name)
        bar: list[ft.Control] = [
            ft.Container(expand=got, bgcolor=theme.PLAYER_COLOURS[one.colour], border_radius=3)
            for got, one in zip((record.got, record.other_got), faces, strict=True)
            if got
        ]
        middle = [
            pen.write(f"{record.got} – {record.other_got}", 20 * scale, room, font=theme.DISPLAY),
            ft.Row(bar, spacing=2, height=6, width=room),
            pen.write(counted, 13 * scale, room, theme.MUTED, lines=3, centre=True),
        ]
        parts = [face(faces[0], _FACE, scale), centred(middle, 3, width=room), face(faces[1], _FACE, scale)]
        together = t.plural("{count} round", "{count} rounds", record.rounds)
        aloud = f"{own.name} {record.got}, {other.name} {record.other_got}. {together}."
        return tappable_card(ft.Row(parts, spacing=8), partial(self._open, other), f"against-{number}", aloud)

    def _open(self, other: SeasonRow) -> None:
        self.device.open(PlayerPage(self.device, self.past, other.player, self._period, self._way))

    def _appearance(self, number: int, session: PlayedSession, width: float) -> ft.Control:
        t, scale = self.t, self.device.text_scale
        standings, seat = session.standings, session.seats[self._player].player
        points = score_words(t, standings.scoring, standings.points[seat])
        facts = [day_of(t, standings.when)] if standings.about.name else []
        facts += [points] if standings.over else [points, t("still open")]
        title = standings.about.name or day_of(t, standings.when)
        lines: list[ft.Control] = [
            Pen(scale).write(title, 15 * scale, width, font=theme.STRONG, lines=2),
            text(" · ".join(facts), 13, theme.MUTED),
        ]
        if standings.loser == seat:
            lines.append(text(t("Lost the session"), 13, theme.DANGER, theme.STRONG))
        elif standings.champion == seat:
            lines.append(text(t("Won the session"), 13, theme.ACCENT, theme.STRONG))
        show = partial(self.device.navigator.go, session_route(session.id))
        return tappable_card(stacked(lines, 0), show, f"session-{number}")
