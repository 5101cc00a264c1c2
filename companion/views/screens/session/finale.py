"""A session's end: the loser or the champion, the standings and the highlights, with Share and Rematch."""

import asyncio
from functools import partial

import flet as ft

from companion.app.session.commands import Undo
from companion.app.session.scoreboard import summary_of
from companion.app.session.starting import rematch_once
from companion.scores import About
from companion.scores.faces import CROWN
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import stacked
from companion.views.screens.installation import backup_offer
from companion.views.screens.session.ending import NameAndNote, Titles, undo_from_the_end
from companion.views.screens.session.frame import GAP, SessionPart, StakesLine, WideFrame, side_by_side
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.past_sessions import PastSession
from companion.views.screens.session.poster import award_rows, headline, share_result, standings_table
from companion.views.screens.session.rounds import RoundList, chart_section
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, text
from companion.views.widgets.buttons import grid, tile
from companion.views.widgets.felt import SHADOW, glow
from companion.views.widgets.keys import Key, draw_key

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
        t, visit, owner = self.t, self.visit, self.device.role.is_host
        share = Key(t("Share"), partial(share_result, visit), "share-result", "glass")
        rematch = Key(t("Rematch"), self._rematch, "rematch", "gold")
        if self.game.standings.without_app:
            correct = Key(
                t("Correct it"),
                lambda: self.device.open(PastSession(self.device, self.game)),
                "correct",
                "bare",
            )
            # Rounds that are listed are corrected one by one.
            corrections = [] if self.game.standings.in_order else [correct]
            return [*corrections, share, rematch] if owner else [share._replace(look="gold")]
        undone = self.words.undo_wordings()[-1]
        undo = (
            [Key(t("Undo"), partial(undo_from_the_end, visit), "undo", "bare", spoken=undone)]
            if visit.may(Undo())
            else []
        )
        if not owner:
            return [*undo, share._replace(look="gold")]
        return [*undo, share, rematch]

    def render(self) -> ft.Control:
        t, device, standings = self.t, self.device, self.game.standings
        summary, frame = summary_of(t, self.visit.register, standings), WideFrame(device, self._keys())
        pen, zoom, two_columns = frame.pen, frame.zoom, frame.wide or frame.width >= _TWO_COLUMNS
        column = (frame.width - 2 * GAP) / 2 if two_columns else frame.width
        if frame.wide:
            hero = headline(
                pen, summary, self._stakes.words, column, min(frame.height, column * 1.1), self._revealed
            )
        else:
            height = min(max(frame.height * 0.54, 260), 480)
            hero = headline(pen, summary, self._stakes.words, frame.width, height, self._revealed)
        ranks = [
            *self._offer(frame, column),
            standings_table(pen, summary, column, (46 if frame.height > 500 else 40) * zoom),
            *backup_offer(device),
        ]
        feats = [*award_rows(pen, summary, column, zoom), *self._keepsakes()]
        if not two_columns:
            body = [hero, *ranks, *feats, *chart_section(self.visit, column)]
        elif frame.wide:
            body = [side_by_side([hero, *chart_section(self.visit, column)], [*ranks, *feats])]
        else:
            body = [hero, side_by_side(ranks, feats), *chart_section(self.visit, frame.width)]
        title = summary.name or t("The session is over")
        bar = pen.write(title, 20 * zoom, frame.title_width, font=theme.DISPLAY, height=30 * zoom, lines=2)
        header = ft.Semantics(content=bar, header=True, container=True, identifier="session-title")
        facts = named("facts", pen.write(summary.facts, 13 * zoom, frame.title_width, theme.MUTED))
        body += self._rounds.render(frame.width)
        menu = partial(self.visit.open, Menu)
        return named(
            "finale", frame.around(stacked([header, facts], 0), body, menu, glow(summary.face, frame.wide))
        )

    @property
    def _has_customs(self) -> bool:
        return self.game.standings.about.customs != About()

    def _offer(self, frame: WideFrame, width: float) -> list[ft.Control]:
        """Right under the loser, until the table has chosen any of it."""
        if self._has_customs or not (self.device.role.is_host and self.game.standings.decider):
            return []
        words = f"{CROWN} {self.t('Pick a title, hat and forfeit')}"
        key = Key(words, partial(self.visit.open, Titles), "choose-title", "glass")
        return [draw_key(frame.pen, key, width, theme.TARGET * frame.zoom, size=15 * frame.zoom)]

    def _keepsakes(self) -> list[ft.Control]:
        """The table's note, and the ways to its own words."""
        t, standings, parts = self.t, self.game.standings, list[ft.Control]()
        if standings.about.note:
            written = named("note", text(standings.about.note, 15))
            parts.append(ft.Container(written, bgcolor=SHADOW, border_radius=14, padding=12))
        if self.device.role.is_host:
            name, title = partial(self.visit.open, NameAndNote), partial(self.visit.open, Titles)
            ways = [tile(t("Name and note"), name, "name-session", leading=ft.Icons.EDIT_NOTE, small=True)]
            if self._has_customs:
                medal = ft.Icons.MILITARY_TECH
                ways.append(tile(t("Titles and forfeit"), title, "choose-title", leading=medal, small=True))
            parts.append(grid(ways, min(len(ways), self.device.columns)))
        return parts
