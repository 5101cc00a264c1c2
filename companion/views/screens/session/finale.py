"""A session's end: the loser or the champion, the standings and the highlights, with Share and Rematch."""

import asyncio
from functools import partial

import flet as ft

from companion.app.session.commands import Undo
from companion.app.session.finale import summary_of
from companion.app.session.starting import rematch_once
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import stacked
from companion.views.screens.installation import backup_offer
from companion.views.screens.session.ending import naming_tiles, undo_from_the_end
from companion.views.screens.session.frame import GAP, SessionPart, StakesLine, WideFrame, side_by_side
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.past_sessions import PastSession
from companion.views.screens.session.poster import award_rows, headline, share_result, standings_table
from companion.views.screens.session.rounds import RoundList, chart_section
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, panel, text
from companion.views.widgets.felt import SHADOW, glow
from companion.views.widgets.keys import Key

_TWO_COLUMNS = 640
_BEFORE_THE_HAT = 0.25
"""In seconds. The face must have been drawn bare for the hat to have somewhere to drop from."""


class Finale(SessionPart):
    """Shown for as long as a session is over, so History opens on it too."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._rounds, self._stakes = RoundList(visit), StakesLine(visit)
        self._revealed = not visit.just_played or self.device.preferences.less_motion
        if not self._revealed:
            self.device.spawn(self._reveal())

    async def _reveal(self) -> None:
        await asyncio.sleep(_BEFORE_THE_HAT)
        self._revealed = True
        self.device.redraw()

    def reconnected(self) -> None:
        self._revealed = True

    def shortcut(self, key: str) -> Action | None:
        return partial(undo_from_the_end, self.visit) if key in ("U", "Backspace") else None

    async def _rematch(self) -> None:
        """The invitation moves to the new session, and its guests go with it."""
        device = self.device
        new = await rematch_once(device.library, self.game, just_played=self.visit.just_played)
        device.navigator.go(session_route(new))
        await device.role.bring_guests(self.game.session.id, new)

    def _keys(self) -> list[Key]:
        t, visit, standings, is_host = self.t, self.visit, self.game.standings, self.device.role.is_host
        keys = []
        if not standings.without_app and visit.may(Undo()):
            undone = self.words.undo_wordings()[-1]
            keys.append(Key(t("Undo"), partial(undo_from_the_end, visit), "undo", "bare", spoken=undone))
        elif is_host and not standings.in_order:
            # Where the rounds are listed, they are corrected one by one instead.
            keys.append(Key(t("Correct it"), self._correct, "correct", "bare"))
        keys.append(
            Key(t("Share"), partial(share_result, self), "share-result", "faint" if is_host else "gold")
        )
        if is_host:
            keys.append(Key(t("Rematch"), self._rematch, "rematch", "gold"))
        return keys

    def _correct(self) -> None:
        self.device.open(PastSession(self.device, self.game))

    def render(self) -> ft.Control:
        t, device, standings = self.t, self.device, self.game.standings
        summary, frame = summary_of(t, self.visit.register, standings), WideFrame(device, self._keys())
        pen, zoom, two_columns = frame.pen, frame.zoom, frame.wide or frame.width >= _TWO_COLUMNS
        column = (frame.width - 2 * GAP) / 2 if two_columns else frame.width
        players = len(summary.placings)
        row = (46 if frame.height > 500 and players < 5 else 36) * zoom
        if frame.wide:
            width, height = column, min(frame.height, column * 1.1)
        else:
            # The loser leaves room for the standings, as far as the face stays large.
            width, height = frame.width, min(max(frame.height - (players + 1) * row, 230), 480)
        hero = headline(pen, summary, self._stakes.words, width, height, self._revealed)
        ranks = [standings_table(pen, summary, column, row), *self._own_words(), *backup_offer(device)]
        feats = award_rows(pen, summary, column, zoom)
        chart = chart_section(self.visit, column if frame.wide else frame.width)
        if not two_columns:
            body = [hero, *ranks, *feats, *chart]
        elif frame.wide:
            body = [side_by_side([hero, *chart], [*ranks, *feats])]
        else:
            body = [hero, side_by_side(ranks, feats), *chart]
        title = summary.name or t("The session is over")
        bar = pen.write(title, 20 * zoom, frame.title_width, font=theme.DISPLAY, height=30 * zoom, lines=2)
        header = ft.Semantics(content=bar, header=True, container=True, identifier="session-title")
        facts = named("facts", pen.write(summary.facts, 13 * zoom, frame.title_width, theme.MUTED))
        body += self._rounds.render(frame.width)
        menu = partial(self.visit.open, Menu)
        return named(
            "finale", frame.around(stacked([header, facts], 0), body, menu, glow(summary.face, frame.wide))
        )

    def _own_words(self) -> list[ft.Control]:
        """The table's note and the ways to change it, or for a guest how to get into the next session."""
        t, about, parts = self.t, self.game.standings.about, list[ft.Control]()
        if about.note:
            parts.append(panel(named("note", text(about.note, 15)), SHADOW))
        if not self.device.role.is_host:
            onwards = t("A rematch takes you along. For any other session, scan a new code.")
            return [*parts, named("onwards", note(onwards, centre=True))]
        return [*parts, *naming_tiles(self.visit)]
