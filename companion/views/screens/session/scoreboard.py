"""The points between rounds, to be read from across the table."""

import asyncio
from functools import partial

import flet as ft

from companion.app.board import score_tiles
from companion.app.commands import Enter, StartRound, Undo
from companion.app.result_draft import ResultDraft
from companion.referee import Out
from companion.referee.table import dealers_left
from companion.scores import Score
from companion.scores.replay import Change
from companion.views.runtime.screen import stacked
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.result import NameResult
from companion.views.screens.session.rounds import RoundList
from companion.views.screens.session.tiles import tile_grid
from companion.views.screens.session.visit import Visit
from companion.views.screens.session.wide import GAP, WideFrame
from companion.views.widgets import theme
from companion.views.widgets.basics import named
from companion.views.widgets.keys import Key, draw_key
from companion.wording.results import close_to_the_end, forfeit_due, round_headline

_CAPTION = 22
# So much of the rounds shows beneath the tiles, where there is room, to tell that they are there.
_GLIMPSE = 44
_ROOMY = 520
# In seconds: a point waits for the sheet to close, swells, and settles.
_BEFORE_LANDING, _LANDING = 0.25, 0.9


class Scoreboard(SessionPart):
    """The tiles fill what is in view, and the rounds lie beneath them."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._rounds = RoundList(visit)
        self._landed: object = None
        self._landing = False

    @property
    def _gone_out(self) -> tuple[str, ...]:
        """Who has been tapped as out of the round that is being played without the referee."""
        standings, kept = self.game.standings, self.device.settings.tapped
        now = kept and kept[:2] == (self.game.session.id, len(standings.rounds))
        return tuple(one for one in kept[2] if one in standings.playing) if kept and now else ()

    def _tapped(self, player: str) -> None:
        standings, session = self.game.standings, self.game.session
        if standings.scoring.way != "places":
            return self.visit.open(NameResult, [player])
        draft = ResultDraft(standings.scoring, standings.playing, order=self._gone_out).with_scorer(player)
        self.device.change_settings(tapped=(session.id, len(standings.rounds), draft.order))
        return self.visit.open(NameResult, draft.order) if draft.result else None

    def _join_the_round(self) -> None:
        """The referee comes in on a round that is under way, and first asks how it stands."""
        playing, dealer = self.game.standings.playing, self.game.standings.next_dealer
        starter = playing[dealers_left(len(playing), playing.index(dealer))]
        gone = tuple(Out(playing.index(one)) for one in self._gone_out[: len(playing) - 2])
        self.visit.submit(StartRound(dealer, starter, counting=False))
        if gone:
            self.visit.submit(Enter(gone))
        self.visit.clerk.take("catch_up")

    def _let_points_land(self) -> None:
        news = self.visit.clerk.news
        scored = isinstance(news, Change) and news.kind == "step" and isinstance(news.step, Score)
        if not scored or news is self._landed or self.device.preferences.less_motion:
            return
        self._landed = news

        async def land() -> None:
            for wait, landing in ((_BEFORE_LANDING, True), (_LANDING, False)):
                await asyncio.sleep(wait)
                self._landing = landing
                self.device.redraw()

        self.device.spawn(land())

    @property
    def lies_flat(self) -> bool:
        return self.in_the_middle

    def _for_the_middle(self) -> ft.Control:
        from companion.views.screens.session.round_the_phone import draw_scores

        t, standings = self.t, self.game.standings
        tiles = score_tiles(t, self.visit.register, standings, self._gone_out)
        title, detail = self._said()
        return draw_scores(
            self.device,
            [tile for tile in tiles if tile.player in standings.playing],
            self.chairs,
            (title, forfeit_due(standings, self.words.names) or detail),
            [*self._keys(), *self._ways(), Key(t("Menu"), partial(self.visit.open, Menu), "menu")],
            self._tapped,
            self._landing,
        )

    def render(self) -> ft.Control:
        t, device, takes_part = self.t, self.device, self.visit.takes_part
        self._let_points_land()
        if self.in_the_middle:
            return self._for_the_middle()
        frame = WideFrame(device, self._keys())
        ways = [self._other_ways(frame)] if takes_part else []
        below = _CAPTION * frame.zoom + GAP + (theme.TARGET * frame.zoom + GAP / 2) * takes_part
        tiles = tile_grid(
            t,
            frame.pen,
            score_tiles(t, self.visit.register, self.game.standings, self._gone_out, self.guest),
            frame.width,
            frame.height - below - _GLIMPSE * (frame.height > _ROOMY),
            self._tapped if takes_part else None,
            self._landing,
        )
        body = [stacked([tiles, self._caption(frame), *ways], GAP / 2), *self._rounds.render(frame.width)]
        return frame.around(self._headline(frame), body, partial(self.visit.open, Menu))

    @property
    def _refereed_last(self) -> bool:
        rounds = self.game.standings.rounds
        return bool(rounds and rounds[-1].deal)

    def _keys(self) -> list[Key]:
        """The main one offers the next round as the last was kept."""
        t, visit, number = self.t, self.visit, len(self.game.standings.rounds) + 1
        if not visit.takes_part:
            return []
        undo = partial(visit.submit, Undo()) if self.game.session.can_undo and visit.may(Undo()) else None
        undone = Key(self.words.undo_wordings()[-1], undo, "undo", repeats=True)
        if gone := self._gone_out:
            label = t("Undo {what}", what=self.words.names[gone[-1]])
            undone = Key(label, partial(self._tapped, gone[-1]), "undo", repeats=True)
        main = Key(
            t("Score round {number}", number=number), partial(visit.open, NameResult, gone), "next", "main"
        )
        if self._refereed_last and not gone:
            main = Key(t("Deal round {number}", number=number), partial(visit.want, "deal"), "next", "main")
        return [undone, main]

    def _ways(self) -> list[Key]:
        t = self.t
        keys = [
            Key(t("Quick ruling"), self.quick_ruling, "quick-ruling"),
            Key(t("Referee from here"), self._join_the_round, "join-round"),
        ]
        if not self._refereed_last:
            keys.append(Key(t("Deal and referee"), partial(self.visit.want, "deal"), "deal"))
        return keys

    def _other_ways(self, frame: WideFrame) -> ft.Control:
        keys = self._ways()
        width = min((frame.width + GAP) / len(keys) - GAP, 220 * frame.zoom)
        drawn = [
            draw_key(frame.pen, key, width, theme.TARGET * frame.zoom, size=14 * frame.zoom) for key in keys
        ]
        return ft.Row(drawn, spacing=GAP, alignment=ft.MainAxisAlignment.CENTER)

    def _said(self) -> tuple[str, str]:
        t, standings, names = self.t, self.game.standings, self.words.names
        last = standings.rounds[-1] if standings.rounds else None
        title = round_headline(t, last, names, standings.scoring) if last else t("No rounds yet")
        winner = last and last.result and not standings.scoring.points_are_good and last.result.winner
        detail = t("{name} deals next.", name=names[standings.next_dealer])
        if winner:
            detail = f"{t('{name} won.', name=names[winner])} {detail}"
        return title, detail

    def _headline(self, frame: WideFrame) -> ft.Control:
        title, detail = self._said()
        write, width, zoom = frame.pen.write, frame.title_width, frame.zoom
        below = write(detail, 13 * zoom, width, theme.MUTED, height=26 * zoom, lines=2)
        above = write(title, 22 * zoom, width, font=theme.DISPLAY, height=26 * zoom, lines=2)
        return stacked([named("result", above, live=True), below], 0)

    def _caption(self, frame: WideFrame) -> ft.Control:
        """One line that is always there, so that the tiles keep their size."""
        t, standings, height = self.t, self.game.standings, _CAPTION * frame.zoom
        write = partial(frame.pen.write, largest=14 * frame.zoom, width=frame.width, centre=True)
        if forfeit := forfeit_due(standings, self.words.names):
            line: ft.Control = named("forfeit", write(forfeit, font=theme.STRONG, height=height, lines=2))
        elif warning := close_to_the_end(t, standings, self.words.names):
            words = write(warning, color=theme.DANGER, font=theme.STRONG, height=height, lines=2)
            line = named("close-to-the-end", words)
        else:
            hints = {
                "losses": t("Tap whoever loses."),
                "wins": t("Tap whoever wins."),
                "places": t("Tap each player as they go out."),
            }
            hint = hints[standings.scoring.way] if self.visit.takes_part else None
            line = write(
                " · ".join(filter(None, (standings.about.name if frame.wide else None, hint))),
                color=theme.MUTED,
            )
        return ft.Container(line, height=height, alignment=ft.Alignment.CENTER)
