"""A session's end: the loser or the champion, the standings and the highlights, with Share and Rematch."""

from functools import partial

import flet as ft

from companion.app.commands import Undo
from companion.app.finale import Summary, summary_of
from companion.app.sessions import rematch_once
from companion.views.runtime.navigator import session_route
from companion.views.runtime.screen import stacked
from companion.views.screens.installation import backup_offer
from companion.views.screens.past_session import PastSession
from companion.views.screens.session.chart import chart_section
from companion.views.screens.session.ending import undo_from_the_end
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.naming import NameAndNote, Titles
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.poster import (
    ON_PAPER,
    award_grid,
    headline,
    share_result,
    standings_table,
)
from companion.views.screens.session.rounds import RoundList
from companion.views.screens.session.visit import Visit
from companion.views.screens.session.wide import GAP, WideFrame
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named, note, text
from companion.views.widgets.buttons import grid, tile
from companion.views.widgets.keys import Key

_TWO_COLUMNS = 640
_PADDING = 14
_LIT_FELT: list[ft.ColorValue] = ["#23795A", "#0C3524"]


class Finale(SessionPart):
    """Shown for as long as a session is over, so History opens on it too."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._rounds = RoundList(visit)

    def shortcut(self, key: str) -> Action | None:
        return partial(undo_from_the_end, self.visit) if key in ("U", "Backspace") else None

    async def _rematch(self) -> None:
        """The invitation moves to the new session, and its guests go with it."""
        device, invitations = self.device, self.device.host.invitations
        new = await rematch_once(device.library, self.game, just_played=self.visit.just_played)
        device.navigator.go(session_route(new))
        if invitations and not invitations.link(new):
            await invitations.move(self.game.session.id, new)

    def _keys(self) -> list[Key]:
        t, visit, owner = self.t, self.visit, self.device.access.owner
        share = Key(t("Share"), partial(share_result, visit), "share-result")
        rematch = Key(t("Rematch"), self._rematch, "rematch", "main")
        if self.game.standings.without_app:
            correct = Key(
                t("Correct it"), lambda: self.device.open(PastSession(self.device, self.game)), "correct"
            )
            # Rounds that are listed are corrected one by one.
            corrections = [] if self.game.standings.in_order else [correct]
            return [*corrections, share, rematch] if owner else [share._replace(look="main")]
        undone = self.words.undo_wordings()[-1]
        undo = [Key(undone, partial(undo_from_the_end, visit), "undo")] if visit.may(Undo()) else []
        if not owner:
            return [*undo, share._replace(look="main")]
        return [*undo, share, rematch]

    def render(self) -> ft.Control:
        t, device, standings = self.t, self.device, self.game.standings
        summary, frame = summary_of(t, self.visit.register, standings), WideFrame(device, self._keys())
        two_columns = frame.width >= _TWO_COLUMNS
        column = (frame.width - 2 * GAP) / 2 if two_columns else frame.width
        if frame.wide:
            hero = self._hero(frame, summary, column, min(frame.height - GAP, column * 0.72))
        else:
            hero = self._hero(frame, summary, frame.width, min(max(frame.height * 0.42, 230), 420))
        in_view = frame.height - (0 if frame.wide else hero.height or 0)
        row = min(max((in_view / frame.zoom - 44) / len(summary.placings), 32), 40)
        ranks = [
            *backup_offer(device),
            standings_table(t, frame.pen, summary, ON_PAPER, column, row * frame.zoom),
        ]
        if summary.fewest:
            ranks.append(named("fewest", note(summary.fewest, centre=True)))
        feats = (
            [award_grid(frame.pen, summary.awards, ON_PAPER, column, frame.zoom)] if summary.awards else []
        )
        chart, keepsakes = chart_section(self.visit), self._keepsakes()
        if not two_columns:
            body = [hero, *ranks, *feats, *keepsakes, *chart]
        elif frame.wide:
            body = [_side_by_side([hero, *feats, *keepsakes], [*ranks, *chart])]
        else:
            body = [hero, _side_by_side(ranks, [*feats, *keepsakes]), *chart]
        title = summary.name or t("The session is over")
        bar = frame.pen.write(
            title,
            20 * frame.zoom,
            frame.title_width,
            font=theme.DISPLAY,
            height=frame.bar_height - GAP,
            lines=2,
        )
        header = ft.Semantics(content=bar, header=True, container=True, identifier="session-title")
        body += self._rounds.render(frame.width)
        return named("finale", frame.around(header, body, partial(self.visit.open, Menu)))

    @staticmethod
    def _hero(frame: WideFrame, summary: Summary, width: float, height: float) -> ft.Container:
        lamplight = ft.RadialGradient(colors=_LIT_FELT, center=ft.Alignment(0, -0.7), radius=1.25)
        lines = headline(frame.pen, summary, width - 2 * _PADDING, height - 2 * GAP)
        padding = ft.Padding.symmetric(horizontal=_PADDING, vertical=GAP)
        return ft.Container(lines, height=height, gradient=lamplight, border_radius=22, padding=padding)

    def _keepsakes(self) -> list[ft.Control]:
        """The table's note, and the ways to its own words."""
        t, standings, parts = self.t, self.game.standings, list[ft.Control]()
        if standings.about.note:
            written = named("note", text(standings.about.note, 15))
            parts.append(ft.Container(written, bgcolor=theme.PANEL, border_radius=14, padding=12))
        if self.device.access.owner:
            name, title = partial(self.visit.open, NameAndNote), partial(self.visit.open, Titles)
            ways = [tile(t("Name and note"), name, "name-session", leading=ft.Icons.EDIT_NOTE, small=True)]
            if standings.decider:
                medal = ft.Icons.MILITARY_TECH
                ways.append(tile(t("Titles and forfeit"), title, "choose-title", leading=medal, small=True))
            parts.append(grid(ways, min(len(ways), self.device.columns), 6))
        return parts


def _side_by_side(left: list[ft.Control], right: list[ft.Control]) -> ft.Control:
    columns: list[ft.Control] = [ft.Container(stacked(side), expand=1) for side in (left, right)]
    return ft.Row(columns, spacing=2 * GAP, vertical_alignment=ft.CrossAxisAlignment.START)
