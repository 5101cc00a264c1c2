"""The points between rounds, to be read from across the table. A tap gives a player the hat."""

from functools import partial
from math import ceil

import flet as ft

from companion.app.session.commands import ScoreRound, Undo
from companion.app.session.scoreboard import Board, BoardAction, BoardKey, board_of, score_tiles
from companion.views.runtime.screen import stacked
from companion.views.screens.dialogs import Confirm
from companion.views.screens.session.frame import GAP, SessionPart, StakesLine, WideFrame
from companion.views.screens.session.menu import Menu
from companion.views.screens.session.round_the_phone import draw_scores
from companion.views.screens.session.rounds import RoundList
from companion.views.screens.session.seating import attendance, who_is_here
from companion.views.screens.session.tiles import tile_grid
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, named
from companion.views.widgets.boxes import Box
from companion.views.widgets.felt import centred, in_even_lines
from companion.views.widgets.keys import Key, Look, draw_key
from companion.views.widgets.pen import Pen

# So much of the rounds shows beneath the tiles, where there is room, to tell that they are there.
_GLIMPSE, _ROOMY = 44, 520


class Scoreboard(SessionPart):
    """The tiles fill what is in view, and the rounds lie beneath them."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._entry, self._rounds, self._stakes = visit.entry, RoundList(visit), StakesLine(visit)

    @property
    def lies_flat(self) -> bool:
        return self.in_the_middle

    def step_back(self) -> bool:
        return self._entry.take_back()

    def shortcut(self, key: str) -> Action | None:
        return self.step_back if key in ("U", "Backspace") and self._entry.draft.tapped else None

    def _score(self) -> None:
        if result := self._entry.draft.result:
            self.visit.submit(ScoreRound.as_named(result))

    def _score_or_ask(self) -> None:
        """If another phone has just scored a round, that is most likely this one."""
        t, first = self.t, self.game.just_scored_by_another(self.visit.actor())
        if first is None:
            return self._score()
        title, detail = t("A round was just scored. Is this another?"), self.words.whose_change(first)
        return self.device.open(Confirm(self.device, title, detail, t("Score it"), self._score))

    def _key(self, key: BoardKey, look: Look = "bare") -> Key:
        actions: dict[BoardAction, Action] = {
            "undo": partial(self.visit.submit, Undo()),
            "take_back": self._entry.take_back,
            "ask": self._entry.ask,
            "deal": partial(self.visit.want, "deal"),
            "score": self._score_or_ask,
        }
        # Taking back a tap does not repeat, so that a doubled tap cannot go on to the round before.
        repeats = key.action == "undo"
        return Key(key.words, key.action and actions[key.action], key.id, look, repeats, spoken=key.spoken)

    def render(self) -> ft.Control:
        t, device, visit, standings = self.t, self.device, self.visit, self.game.standings
        board = board_of(self.words, self._entry, visit.actor(), by_hand=visit.wanted == "scores")
        tiles = score_tiles(t, visit.register, standings, self._entry.draft, visit.actor().player)
        undo, main, menu = self._key(board.undo), self._key(board.main, "gold"), partial(visit.open, Menu)
        other_way = self._key(board.other_way) if board.other_way else None
        if self.in_the_middle:
            menu_key = Key(t("Menu"), menu, "menu", "bare", face=ft.Icons.MORE_HORIZ)
            keys = undo._replace(words=t("Undo")), other_way, main, menu_key
            playing = [tile for tile in tiles if tile.player in standings.playing]
            centre = partial(self._centre, board)
            return draw_scores(device, playing, self.chairs, centre, keys, self._entry.tap, board.asks)
        ruling = Key(t("Quick ruling"), self.quick_ruling, "quick-ruling", "bare")
        frame = (
            WideFrame(device, (undo, other_way, ruling), (main,)) if visit.takes_part else WideFrame(device)
        )
        pen, zoom, width = frame.pen, frame.zoom, frame.width
        lines = partial(self._lines, board, pen, size=14.5 * zoom, rows=1 if frame.wide else 2)
        if faces := attendance(visit, width):
            above = [faces, *lines(width)]
        elif who := who_is_here(visit):
            beside = lines(width - 88 * zoom - GAP)
            key = draw_key(pen, who, 88 * zoom, theme.TARGET, size=13.5 * zoom)
            row = ft.Row([ft.Container(centred(beside), expand=True), key], spacing=GAP)
            above = [ft.Container(row, height=max(_height(beside), theme.TARGET))]
        else:
            above = lines(width)
        glimpse = _GLIMPSE if frame.height > _ROOMY and standings.rounds else 0
        height = frame.height - _height(above) - GAP - glimpse
        on_tap = self._entry.tap if visit.takes_part else None
        grid = tile_grid(device, tiles, width, height, on_tap, board.asks)
        title = stacked(_headline(board, pen, frame.title_width, 22 * zoom, 1), 0)
        return frame.around(title, [stacked(above, 0), grid, *self._rounds.render(width, titled=False)], menu)

    def _centre(self, board: Board, box: Box) -> ft.Control:
        """What the tiles lie round, on a phone in the middle."""
        pen, width, unit = Pen(self.device.text_scale), box.across, min(box.width / 7, box.down / 8)
        title, dealer = _headline(board, pen, width, unit * 1.05, 2)
        lines = self._lines(board, pen, width, unit * 0.56, 4)
        if who := who_is_here(self.visit):
            title = draw_key(pen, who, min(width, 160), theme.TARGET)
        return centred([title, dealer, *lines], 4, width=width)

    def _lines(self, board: Board, pen: Pen, width: float, size: float, rows: int) -> list[ft.Container]:
        """Any forfeit, and what is at stake or else what to tap: both before the first round.

        Their room is kept while they are empty, so that no tile moves.
        """

        def line(id: str, words: str, ink: str, height: float) -> ft.Container:
            drawn = named(id, in_even_lines(pen, words, size, width, height, ink), live=board.asks)
            return ft.Container(drawn if words else None, height=height, alignment=ft.Alignment.CENTER)

        whole, half = size * (1.2 * rows + 0.2), size * 1.2 * ceil(rows / 2)
        stakes, ink = self._stakes.words, theme.CARD if board.asks else theme.FELT_MUTED
        hint = partial(line, "hint", board.hint, ink)
        lines = (
            [] if board.forfeit is None else [line("forfeit", board.forfeit, theme.CARD, half + size * 0.2)]
        )
        if stakes and not self.game.standings.rounds:
            return [*lines, line("stakes", stakes, theme.GOLD, whole), hint(half)]
        if stakes and not board.asks:
            return [*lines, line("stakes", stakes, theme.GOLD, whole)]
        return [*lines, hint(whole if self.game.standings.rounds else whole + half)]


def _height(parts: list[ft.Container]) -> float:
    return sum(one.height or 0 for one in parts)


def _headline(board: Board, pen: Pen, width: float, size: float, lines: int) -> list[ft.Control]:
    """The last round, and who deals. With room for several `lines`, they are centred."""
    write = partial(pen.write, width=width, lines=3, centre=lines > 1)
    title = write(board.headline, size, color=theme.CARD, font=theme.DISPLAY, height=size * 1.2 * lines)
    dealer = write(board.dealer, size * 0.6, color=theme.FELT_MUTED, height=size * 0.75 * lines)
    return [named("result", title, live=True), named("dealer", dealer)]
