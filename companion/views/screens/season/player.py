"""One player's page: their figures, form, streaks and record against each of the others."""

from functools import partial

import flet as ft

from companion.app.past import Past
from companion.scores.calendar import Period
from companion.scores.career import Appearance, Career, Rivalry
from companion.scores.scoring import Way
from companion.scores.season import FORM_LENGTH, SeasonRow
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import felt_panel, stacked
from companion.views.screens.past_screen import PastScreen
from companion.views.screens.season import form
from companion.views.widgets import theme
from companion.views.widgets.basics import described, heading, named, note, text, unspoken
from companion.views.widgets.buttons import Pages
from companion.views.widgets.figures import card, disc, side_by_side, tappable_card
from companion.views.widgets.fitting import ems
from companion.views.widgets.pen import Pen
from companion.wording.calendar import day_of, period_name
from companion.wording.results import score_words
from companion.wording.season import OUTCOMES, RANKING, against_a_share, columns_of, rank_text

_SESSIONS_SHOWN = 5
_GUTTER, _PADDING = 16, 13


class PlayerPage(PastScreen):
    """For the period that the table was showing."""

    def __init__(self, device: Device, past: Past, player: str, period: Period, way: Way) -> None:
        super().__init__(device, past)
        self._player, self._period, self._way = player, period, way
        self._rivals = Pages(10, 20)

    def _lines(self) -> dict[str, SeasonRow]:
        return {line.player: line for line in self.past.table(self._period, self._way)}

    def outdated(self) -> bool:
        return self._player not in self._lines()

    def render(self) -> ft.Control:
        t, lines = self.t, self._lines()
        line, career = lines[self._player], self.past.career(self._player, self._period)
        width = (self.width - _GUTTER) / 2 if self.is_wide else self.width
        inner = width - 2 * _PADDING
        own = [self._place(line, len(lines), width), self._figures(line, inner)]
        if line.form:
            own += [heading(t("Form")), self._form(line, inner), heading(t("Streaks"))]
            own.append(self._streaks(career, inner))
        others = self._rivalries(line, career, lines, inner)
        latest = enumerate(career.appearances[:_SESSIONS_SHOWN], 1)
        shorter = own if self.is_wide and len(others) > len(own) + 2 else others
        if career.appearances:
            shorter += [heading(t("Latest sessions")), *(self._appearance(*one, inner) for one in latest)]
        title = f"{t('The season')} · {period_name(t, self._period)}"
        if not self.is_wide:
            return self.wide_frame(title, [*own, *others])
        columns: list[ft.Control] = [ft.Container(stacked(parts), expand=1) for parts in (own, others)]
        both = ft.Row(columns, spacing=_GUTTER, vertical_alignment=ft.CrossAxisAlignment.START)
        return self.wide_frame(title, [both])

    def _place(self, line: SeasonRow, players: int, width: float) -> ft.Control:
        t, scale = self.t, self.device.text_scale
        ranking = RANKING[line.way]
        place = t("Number {rank} of {count}", rank=line.rank, count=players) if line.rank else t("Not ranked")
        place += f" · {t(ranking.heading)} {ranking.of(t, line)}"
        name = Pen(scale).write(line.name, 28 * scale, width - 28 - 50, theme.GOLD, theme.DISPLAY, lines=2)
        badge = disc(rank_text(line), self.device.library.register.colour(line.player), 40, scale)
        words = [text(place, 14, theme.ON_FELT), text(against_a_share(t, line), 14, theme.FELT_MUTED)]
        title = ft.Row([unspoken(badge), ft.Container(name, expand=True)])
        return named("player-place", felt_panel([title, *words]))

    def _figure(self, value: str, label: str, width: float) -> ft.Control:
        scale = self.device.text_scale
        words = Pen(scale).write(
            label.replace("-", "\N{NON-BREAKING HYPHEN}"), 12 * scale, width, theme.MUTED, lines=2
        )
        return stacked([Pen(scale).write(value, 22 * scale, width, font=theme.DISPLAY), words], 0)

    def _figures(self, line: SeasonRow, width: float) -> ft.Control:
        t = self.t
        figures = [(column.of(t, line), t(column.heading)) for column in columns_of([line])[:-1]]
        across = 4 if width > 270 * self.device.text_scale else 2
        cells = [self._figure(value, label, width / across - 6) for value, label in figures]
        rows = side_by_side(cells, across, 6)
        return described(
            ", ".join(f"{label} {value}" for value, label in figures), card(stacked(rows)), "figures"
        )

    def _form(self, line: SeasonRow, width: float) -> ft.Control:
        t = self.t
        title = t.plural("The last round", "The last {count} rounds, the latest on the right", len(line.form))
        size = min(width / FORM_LENGTH - form.GAP, 40)
        legend: list[ft.Control] = [
            ft.Row([form.mark(outcome, 16), text(t(word), 12, theme.MUTED)], spacing=4, tight=True)
            for outcome, word in OUTCOMES.items()
            if outcome != "not_won" or outcome in line.form
        ]
        parts = [
            text(title, 13, theme.MUTED),
            form.marks(line.form, size),
            ft.Row(legend, spacing=12, wrap=True),
        ]
        return described(", ".join(t(OUTCOMES[one]) for one in line.form), card(stacked(parts)), "form")

    def _streaks(self, career: Career, width: float) -> ft.Control:
        t, scale = self.t, self.device.text_scale
        streaks = {
            t("Lost in a row"): career.losing,
            t("Won in a row"): career.winning,
            t("Rounds without losing"): career.unbeaten,
        }
        cell = min(64 * scale, width / 4)

        def row(label: str, now: str, longest: str, size: float, font: str, ink: str) -> ft.Control:
            figures = [
                ft.Container(Pen(scale).write(one, size * scale, cell, ink, font, centre=True), width=cell)
                for one in (now, longest)
            ]
            words = Pen(scale).write(label, 15 * scale, width - 2 * cell, lines=2)
            return ft.Row([ft.Container(words, expand=True), *figures], spacing=0)

        rows = [row("", t("Now"), t("Longest"), 12, theme.BODY, theme.MUTED)]
        rows += [
            row(label, str(now), str(most), 20, theme.DISPLAY, theme.INK)
            for label, (now, most) in streaks.items()
        ]
        aloud = " ".join(
            t("{streak}: {now} now, {most} at most.", streak=label, now=now, most=most)
            for label, (now, most) in streaks.items()
        )
        return described(aloud, card(stacked(rows, 6)), "streaks")

    def _rivalries(
        self, line: SeasonRow, career: Career, lines: dict[str, SeasonRow], width: float
    ) -> list[ft.Control]:
        t = self.t
        met = [one for one in career.rivalries if one.other in lines]
        rows = [
            self._rivalry(number, line, lines[one.other], one, width)
            for number, one in enumerate(met[: self._rivals.shown], 1)
        ]
        about = note(t("How many each has lost of the rounds that both played."))
        return (
            [heading(t("Against the others")), about, *rows, *self._rivals.more(t, len(met))] if rows else []
        )

    def _rivalry(
        self, number: int, own: SeasonRow, other: SeasonRow, record: Rivalry, width: float
    ) -> ft.Control:
        t, scale, colour = self.t, self.device.text_scale, self.device.library.register.colour
        score = 84 * scale
        # The score stays in the middle, unless the other's name needs room that this one can spare.
        needs = [ems(one.name, theme.STRONG) * 15 * scale + 1 for one in (own, other)]
        left = min(max(needs[0], width - score - needs[1]), (width - score) / 2)
        names = [
            Pen(scale).write(own.name, 15 * scale, left, font=theme.STRONG, lines=3),
            Pen(scale).write(other.name, 15 * scale, width - score - left, font=theme.STRONG, lines=3),
        ]
        names[1].text_align = ft.TextAlign.END
        together = t.plural("{count} round", "{count} rounds", record.rounds)
        middle = [
            Pen(scale).write(
                f"{record.lost} – {record.other_lost}", 20 * scale, score - 8, font=theme.DISPLAY, centre=True
            ),
            Pen(scale).write(together, 12 * scale, score - 8, theme.MUTED, centre=True),
        ]
        shares = ((record.lost, own), (record.other_lost, other))
        bar: list[ft.Control] = [
            ft.Container(expand=lost, bgcolor=theme.PLAYER_COLOURS[colour(one.player)], border_radius=3)
            for lost, one in shares
            if lost
        ]
        words: list[ft.Control] = [
            ft.Container(names[0], width=left),
            ft.Container(stacked(middle, 0), width=score),
            ft.Container(names[1], expand=1),
        ]
        track = bar or [ft.Container(expand=1, bgcolor=theme.RAISED, border_radius=3)]
        aloud = t(
            "{together} with {other}: {name} lost {lost}, and {other} {other_lost}.",
            together=together,
            name=own.name,
            other=other.name,
            lost=record.lost,
            other_lost=record.other_lost,
        )
        content = stacked([ft.Row(words, spacing=0), ft.Row(track, spacing=2, height=6)], 6)
        page = partial(
            self.device.open, PlayerPage(self.device, self.past, other.player, self._period, self._way)
        )
        return tappable_card(content, page, f"against-{number}", aloud)

    def _appearance(self, number: int, appearance: Appearance, width: float) -> ft.Control:
        t, scale = self.t, self.device.text_scale
        evening, seat = appearance
        standings = evening.standings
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
        show = partial(self.device.navigator.go, session_route(evening.id))
        return tappable_card(stacked(lines, 0), show, f"session-{number}")
