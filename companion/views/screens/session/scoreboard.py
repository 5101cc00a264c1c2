"""The points between rounds, to be read from across the table. A tap gives a player the hat."""

from functools import partial
from math import ceil

import flet as ft

from companion.app.session.acts import winner_is_evident
from companion.app.session.commands import ScoreRound, Undo
from companion.app.session.scoreboard import score_tiles
from companion.scores import Score
from companion.views.runtime.screen import stacked
from companion.views.screens.session.frame import GAP, SessionPart, StakesLine, WideFrame
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.round_the_phone import draw_scores
from companion.views.screens.session.rounds import RoundList
from companion.views.screens.session.seating import asks_who_is_here, attendance, attendance_key
from companion.views.screens.session.tiles import tile_grid
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named
from companion.views.widgets.boxes import Box
from companion.views.widgets.felt import centred, in_even_lines
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen
from companion.wording.session.results import (
    forfeit_due,
    other_question,
    result_question,
    round_headline,
    verdict,
)

# So much of the rounds shows beneath the tiles, where there is room, to tell that they are there.
_GLIMPSE, _ROOMY = 44, 520


class Scoreboard(SessionPart):
    """The tiles fill what is in view, and the rounds lie beneath them."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._rounds, self._stakes = RoundList(visit), StakesLine(visit)
        self._asked_at: tuple[int, tuple[str, ...]] | None = None

    @property
    def lies_flat(self) -> bool:
        return self.in_the_middle

    @property
    def _moment(self) -> tuple[int, tuple[str, ...]]:
        return self.game.session.revision, self.visit.draft.tapped

    @property
    def _is_asking(self) -> bool:
        """Whether a key has asked for a tap on a tile. Any change answers it."""
        return self._asked_at == self._moment

    @property
    def _asks_for_the_other(self) -> bool:
        return self._is_asking and self.visit.draft.scorer is not None

    def _ask(self) -> None:
        self._asked_at = self._moment

    def _tap(self, player: str) -> None:
        draft = self.visit.draft
        draft = draft.with_other(player) if self._asks_for_the_other else draft.after_tap(player)
        self._asked_at = None
        self.visit.keep_tapped(draft.tapped)

    def step_back(self) -> bool:
        """Takes back the last tap, or the question."""
        tapped, was_asking = self.visit.draft.tapped, self._is_asking
        self._asked_at = None
        if tapped and not was_asking:
            self.visit.keep_tapped(tapped[:-1])
        return bool(tapped) or was_asking

    def shortcut(self, key: str) -> Action | None:
        return self.step_back if key in ("U", "Backspace") and self.visit.draft.tapped else None

    def _keys(self) -> tuple[Key, Key | None, Key]:
        """Undo, the other way on, and the main key, which offers the next round as the last was kept."""
        t, visit, standings, draft = self.t, self.visit, self.game.standings, self.visit.draft
        number, last, deal = len(standings.rounds) + 1, standings.last_round, partial(visit.want, "deal")
        undo = partial(visit.submit, Undo()) if self.game.session.can_undo and visit.may(Undo()) else None
        undone = self.words.undo_wordings()[-1]
        # The headline already names the last round.
        is_brief = self.in_the_middle or isinstance(self.game.session.done[-1], Score)
        back = Key(t("Undo") if is_brief else undone, undo, "undo", "bare", repeats=True, spoken=undone)
        if draft.tapped:
            # It does not repeat, so that a doubled tap cannot go on to take back the round before.
            back = Key(t("Undo"), self.step_back, "undo", "bare")
        if result := draft.result:
            score = ScoreRound(result.loser, result.winner, result.winner is None, result.order)
            said = verdict(t, draft.scoring, result, self.words.names)
            is_known = draft.order or winner_is_evident(draft.players)
            other = (
                None if is_known else Key(other_question(t, draft.scoring), self._ask, "other-end", "bare")
            )
            return back, other, Key(said, partial(visit.submit, score), "confirm", "gold")
        if last and last.deal and not draft.tapped and visit.wanted != "scores":
            return back, None, Key(t("Deal round {number}", number=number), deal, "next", "gold")
        question = result_question(t, draft.scoring, number)[0]
        return (
            back,
            Key(t("Deal and referee"), deal, "deal", "bare"),
            Key(question, self._ask, "next", "gold"),
        )

    def render(self) -> ft.Control:
        t, device, visit, standings = self.t, self.device, self.visit, self.game.standings
        tiles = score_tiles(t, visit.register, standings, visit.draft, self.guest)
        (undo, other, main), menu = self._keys(), partial(visit.open, Menu)
        if self.in_the_middle:
            keys = undo, other, main, Key(t("Menu"), menu, "menu", "bare", face=ft.Icons.MORE_HORIZ)
            playing = [tile for tile in tiles if tile.player in standings.playing]
            return draw_scores(device, playing, self.chairs, self._centre, keys, self._tap, self._is_asking)
        ruling = Key(t("Quick ruling"), self.quick_ruling, "quick-ruling", "bare")
        frame = WideFrame(device, (undo, other, ruling), (main,)) if visit.takes_part else WideFrame(device)
        pen, zoom, width = frame.pen, frame.zoom, frame.width
        lines = partial(self._lines, pen, size=14.5 * zoom, rows=1 if frame.wide else 2)
        above = [attendance(visit, width, zoom)] if asks_who_is_here(visit) else []
        if above and (above[0].height or 0) > frame.height / 4:
            key = draw_key(pen, attendance_key(visit), 88 * zoom, theme.TARGET, size=13.5 * zoom)
            beside = lines(width - 88 * zoom - GAP)
            row = ft.Row([ft.Container(centred(beside), expand=True), key], spacing=GAP)
            above = [ft.Container(row, height=max(sum(one.height or 0 for one in beside), theme.TARGET))]
        else:
            above += lines(width)
        glimpse = _GLIMPSE if frame.height > _ROOMY and standings.rounds else 0
        height = frame.height - sum(one.height or 0 for one in above) - GAP - glimpse
        on_tap = self._tap if visit.takes_part else None
        grid = tile_grid(device, tiles, width, height, on_tap, self._is_asking)
        title = stacked(self._headline(pen, frame.title_width, 22 * zoom, 1), 0)
        return frame.around(title, [stacked(above, 0), grid, *self._rounds.render(width, titled=False)], menu)

    def _centre(self, box: Box) -> ft.Control:
        """What the tiles lie round, on a phone in the middle."""
        pen, width, unit = Pen(self.device.text_scale), box.across, min(box.width / 7, box.down / 8)
        title, dealer = self._headline(pen, width, unit * 1.05, 2)
        lines = self._lines(pen, width, unit * 0.56, 4)
        if not asks_who_is_here(self.visit):
            return centred([title, dealer, *lines], 4, width=width)
        here = attendance(self.visit, width, min(max(unit / 30, 1), 1.4))
        whole = centred([here, dealer, *lines], 4, width=width)
        fits = sum(one.height or 0 for one in (here, *lines)) + unit * 2 <= box.down
        return whole if fits else ft.Column([whole], height=box.down, scroll=ft.ScrollMode.AUTO)

    def _headline(self, pen: Pen, width: float, size: float, lines: int) -> list[ft.Control]:
        """The last round, and who deals. With room for several `lines`, they stand in the middle."""
        t, standings, names = self.t, self.game.standings, self.words.names
        last, write = standings.last_round, partial(pen.write, width=width, lines=3, centre=lines > 1)
        said = round_headline(t, last, names, standings.scoring) if last else t("Round {number}", number=1)
        title = write(said, size, color=theme.CARD, font=theme.DISPLAY, height=size * 1.2 * lines)
        deals = t("{name} deals next.", name=names[standings.next_dealer])
        dealer = write(deals, size * 0.6, color=theme.FELT_MUTED, height=size * 0.75 * lines)
        return [named("result", title, live=True), named("dealer", dealer)]

    def _lines(self, pen: Pen, width: float, size: float, rows: int) -> list[ft.Container]:
        """Any forfeit, and what is at stake or else what to tap: both before the first round.

        Their room is kept, so no tile moves.
        """
        t, draft, standings = self.t, self.visit.draft, self.game.standings

        def line(id: str, words: str, ink: str, height: float) -> ft.Container:
            drawn = named(id, in_even_lines(pen, words, size, width, height, ink), live=self._is_asking)
            return ft.Container(drawn if words else None, height=height, alignment=ft.Alignment.CENTER)

        stakes, is_first = self._stakes.words, not standings.rounds
        id, words, ink = "stakes", "" if is_first else stakes, theme.GOLD
        if self._is_asking or (not words and self.visit.takes_part and not draft.result):
            id, words = "hint", result_question(t, draft.scoring, 0)[1]
            ink = theme.CARD if self._is_asking else theme.FELT_MUTED
        if self._asks_for_the_other:
            words = t("Tap whoever lost.") if draft.scoring.points_are_good else t("Tap whoever won.")
        height, more = size * (1.2 * rows + 0.2), size * 1.2 * ceil(rows / 2) if is_first else 0
        lines = [line(id, words, ink, height + more)]
        if is_first and stakes:
            lines = [line("stakes", stakes, theme.GOLD, height), line(id, words, ink, more)]
        if standings.about.forfeit and standings.about.forfeit_after == "round":
            height = size * (1.2 * ceil(rows / 2) + 0.2)
            lines.insert(0, line("forfeit", forfeit_due(standings, self.words.names), theme.CARD, height))
        return lines
