"""The top of Home: the app's name, or a group's reigning loser, its stakes and its season."""

from functools import partial

import flet as ft

from companion.app.past import Past
from companion.referee import PRESETS, read_cards
from companion.scores.calendar import ALL_TIME, Period
from companion.scores.career import Reign
from companion.scores.faces import CROWN
from companion.scores.season import latest_finished, standouts
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import session_route
from companion.views.screens.season.table import STRIP, table_strip, title_holder
from companion.views.screens.session.spotlight import in_even_lines
from companion.views.widgets import theme
from companion.views.widgets.basics import named, tappable, unspoken
from companion.views.widgets.buttons import tile
from companion.views.widgets.felt import LAMP, centred, portrait
from companion.views.widgets.fitting import LEADING
from companion.views.widgets.pen import Pen
from companion.views.widgets.playing_cards import card_fan, fan_width
from companion.wording.calendar import day_of
from companion.wording.results import session_summary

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
