"""Home's felt, for a group that has played: its reigning loser, the stakes and the season."""

from functools import partial

import flet as ft

from companion.app.season import Past
from companion.scores.calendar import ALL_TIME, Period, turning_year
from companion.scores.career import Reign
from companion.scores.season import has_a_title, latest_finished, standouts
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import session_route
from companion.views.screens.season.base import FACE, FELT_GAP, STAKES, STORY, STRIP
from companion.views.screens.season.table import table_strip, title_holder
from companion.views.widgets import theme
from companion.views.widgets.basics import named, tappable
from companion.views.widgets.buttons import tile
from companion.views.widgets.felt import centred, in_even_lines, portrait
from companion.views.widgets.pen import Pen
from companion.wording.calendar import day_of
from companion.wording.session.results import session_summary


class HomeFelt:
    """Draws as much as fits in its size."""

    def __init__(self, device: Device, past: Past, width: float, height: float) -> None:
        self._device, self._past, self._t, self._pen = device, past, device.t, Pen(device.text_scale)
        self._width, self._height = width, height

    def render(self) -> ft.Control | None:
        """None if there is nothing to show yet."""
        t, past, scale = self._t, self._past, self._pen.scale
        lines = past.table(ALL_TIME) if past.is_whole else []
        if not (latest_finished(past.sessions()) or has_a_title(lines)):
            return None
        spare = self._height - FACE * scale

        def take_room(height: float) -> bool:
            nonlocal spare
            needed = (height + FELT_GAP) * scale
            if fits := spare >= needed - 1:
                spare -= needed
            return fits

        stakes = story = season = None
        if (stake := past.stake_at_home()) and take_room(STAKES):
            words = past.stake_words(t, stake)
            said = in_even_lines(self._pen, words, 15 * scale, self._width - 8, STAKES * scale, theme.CARD)
            stakes = ft.Container(named("stakes", said), height=STAKES * scale, alignment=ft.Alignment.CENTER)
        year = turning_year(past.today)
        if year and past.is_whole and standouts(past.table(year)) and take_room(STORY):
            story = self._story(year)
        if any(line.rank for line in lines) and take_room(STRIP):
            season = table_strip(t, self._pen, past, self._width, STRIP * scale, self._open_season, "tally")
        parts = [self._reigning(FACE * scale + spare), stakes, season, story]
        return centred([part for part in parts if part], FELT_GAP * scale, height=self._height)

    def _reigning(self, height: float) -> ft.Control:
        """Whoever lost, or won, the last session that was decided. A tap opens that session."""
        t, past, size = self._t, self._past, (self._width, height)
        reign = past.timeline().reign
        session = reign.latest if reign else latest_finished(past.sessions())
        if not session:
            return title_holder(t, self._pen, past, past.table(ALL_TIME), ALL_TIME, "", size)
        standings = session.standings
        when = " · ".join(filter(None, [standings.about.name, day_of(t, standings.when)]))
        if reign:
            hat = standings.about.hat_for(won=reign.is_won)
            faces, name = [past.register.face(reign.player)._replace(hat=hat)], past.name_of(reign.player)
            verdict = self._verdict(reign)
        else:
            faces, name = [], "Palace"
            verdict = session_summary(t, standings, past.register.names(standings.seats))
        return tappable(
            portrait(self._pen, faces, name, verdict, when, *size),
            partial(self._device.navigator.go, session_route(session.id)),
            id="last-evening",
            label=f"{name} {verdict}. {when}",
            border_radius=18,
        )

    def _verdict(self, reign: Reign) -> str:
        """A title is said only until another round has been played, as it may then be someone else's."""
        t, standings = self._t, reign.latest.standings
        played = (one for one in self._past.sessions() if one.standings.rounds or one.standings.decider)
        title = standings.about.winner_title if reign.is_won else standings.about.loser_title
        if title and next(played) is reign.latest:
            return t("is {title}", title=title)
        if latest_finished(self._past.sessions()) is reign.latest:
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
