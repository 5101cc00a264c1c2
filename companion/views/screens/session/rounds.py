"""A session's rounds so far: their list and chart, and each one's result, log and replay."""

from functools import partial
from math import ceil

import flet as ft

from companion.app.session.commands import GoBack
from companion.app.session.scoreboard import score_tiles
from companion.app.table.build import replay_model
from companion.app.table.model import Link, Press
from companion.referee import write_record
from companion.scores import Round
from companion.scores.highlights import point_lines
from companion.scores.replay import ReplayFrame, frames, record_of
from companion.views.screens.dialogs import ShareSheet
from companion.views.screens.session.frame import SessionPart
from companion.views.screens.session.result import NameResult
from companion.views.screens.session.tiles import tile_grid
from companion.views.screens.session.visit import Visit
from companion.views.screens.table.draw import draw_table
from companion.views.screens.table.story import show_story
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, described, heading, note, text
from companion.views.widgets.buttons import Pages, grid, icon_button, tile
from companion.views.widgets.faces import face
from companion.views.widgets.line_chart import Axis, PlayerLine, line_chart, round_ticks
from companion.wording.cards import rules_title
from companion.wording.session.results import round_summary, when
from companion.wording.session.steps import SessionWords
from companion.wording.table.news import frame_words

# Every move of the round in play, newest first. A tap goes back to that move.


def share_round(visit: Visit, round: Round) -> None:
    t, device = visit.device.t, visit.device
    names = visit.words.of(round).narrator.names
    record = write_record(record_of(round, frames(round, visit.game.session.done), names))
    device.open(
        ShareSheet(device, t("Round {number}", number=round.number), record, f"round-{round.number}.txt")
    )


class Log(SessionPart):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._pages = Pages(30, 90)

    def outdated(self) -> bool:
        return super().outdated() or self.game.table is None

    def render(self) -> ft.Control:
        t, words = self.t, self.words
        numbered = list(enumerate(self._frames()))
        rows = [self._row(words, number, frame) for number, frame in reversed(numbered[-self._pages.shown :])]
        rows += self._pages.more(t, len(numbered), "more-moves")
        round = self.game.standings.in_play
        share = partial(share_round, self.visit, round) if round else None
        actions = [icon_button(ft.Icons.IOS_SHARE, t("Share the round"), share, "share-round")]
        return self.frame(t("Log"), [note(t("Tap a move to go to just after it.")), *rows], actions=actions)

    def _frames(self) -> list[ReplayFrame]:
        """Those in force, and then those that are undone."""
        game, round = self.game, self.game.standings.in_play
        every = frames(round, game.session.steps) if round and game.session.can_redo else []
        return game.frames + [frame for frame in every if frame.cursor > game.session.cursor]

    def _row(self, words: SessionWords, number: int, frame: ReplayFrame) -> ft.Control:
        t, command = self.t, GoBack(frame.cursor)
        details = [news for ruled in frame.ruled for news in words.narrator.news(ruled)]
        undone = frame.cursor > self.game.session.cursor
        if undone:
            details = [t("Undone. Tap to bring it back.")]
        elif frame.by:
            details.append(t("By {phone}.", phone=words.phone(frame.by)))
        back = frame.cursor != self.game.session.cursor and self.visit.may(command)
        return tile(
            frame_words(words.narrator, frame) or t("This move could not be read.")
            if number
            else t("The deal"),
            partial(self.finish, command) if back else None,
            f"move-{number}",
            " ".join(details),
            leading=ft.Icons.REDO if undone else text(str(number), 14, theme.MUTED),
            selected=frame.cursor == self.game.session.cursor,
        )


_SHORTCUTS = {"Arrow Left": Link("previous-move"), "Arrow Right": Link("next-move")}


class Replay(SessionPart):
    def __init__(self, visit: Visit, round: Round) -> None:
        super().__init__(visit)
        self._round, self._frames = round, frames(round, self.game.session.done)
        self._words = self.words.of(round)
        self._at = 0

    def outdated(self) -> bool:
        return super().outdated() or all(round.id != self._round.id for round in self.game.standings.rounds)

    def shortcut(self, key: str) -> Action | None:
        return partial(self._press, _SHORTCUTS[key]) if key in _SHORTCUTS else None

    def _press(self, press: Press) -> None:
        last = len(self._frames) - 1
        moves = {"first-move": 0, "previous-move": self._at - 1, "next-move": self._at + 1, "last-move": last}
        if isinstance(press, Link) and press.to in moves:
            self._at = min(max(moves[press.to], 0), last)
        else:
            self.close()

    def render(self) -> ft.Control:
        model = replay_model(self._words, self._frames, self._at)
        return draw_table(self.device, model, self._press)


class PastRound(SessionPart):
    is_sheet = is_doorway = True

    def __init__(self, visit: Visit, id: str) -> None:
        super().__init__(visit)
        self._id = id

    @property
    def _round(self) -> Round | None:
        return next((round for round in self.game.standings.rounds if round.id == self._id), None)

    def outdated(self) -> bool:
        return super().outdated() or self._round is None

    def render(self) -> ft.Control:
        t, round, names, visit = self.t, self._round, self.words.names, self.visit
        assert round is not None
        agreement = round.agreement
        agreed = t(
            "Agreed by {names}, {when}",
            names=t.all_of([names.get(one, "?") for one in agreement.agreed_by or round.players]),
            when=when(t, agreement.at),
        )
        body: list[ft.Control] = [
            text(". ".join(round_summary(t, round, names, self.game.standings.scoring))),
        ]
        # A sheet says neither who dealt nor what the rules were.
        with_app = not self.game.standings.without_app
        body += [note(t("{name} dealt.", name=names[round.dealer]))] * with_app
        if self.device.role.is_host:
            amend = partial(visit.open, NameResult, amending=round)
            body.append(tile(t("Change or remove the result"), amend, "amend", leading=ft.Icons.EDIT))
        if round.deal:
            replay, share = partial(visit.open, Replay, round), partial(share_round, visit, round)
            story = partial(show_story, visit, round)
            body.append(tile(t("How it went"), story, "story", leading=ft.Icons.BAR_CHART))
            body.append(tile(t("Replay"), replay, "replay", leading=ft.Icons.PLAY_ARROW))
            body.append(tile(t("Share the round"), share, "share-round", leading=ft.Icons.IOS_SHARE))
        title = rules_title(t, agreement.rules, agreement.title)
        rules = partial(self.show_rules, round=round)
        body += [tile(title, rules, "round-rules", agreed, leading=ft.Icons.MENU_BOOK)] * with_app
        return self.frame(t("Round {number}", number=round.number), body)


_NARROWEST = 300


class RoundList:
    """Keep one on the screen, as it remembers how far it has been opened."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._pages = Pages(20, 20)

    def render(self, width: float, *, titled: bool = True) -> list[ft.Control]:
        """Nothing if there are no rounds, or if their order is not known."""
        standings, t, names = self._visit.game.standings, self._visit.device.t, self._visit.words.names
        if not standings.in_order or not standings.rounds:
            return []
        rows, faces = [], self._visit.words.faces
        for round in reversed(standings.rounds[-self._pages.shown :]):
            title, detail = round_summary(t, round, names, standings.scoring)
            marks: list[ft.Control] = [
                ft.Container(
                    text(str(round.number), 16, theme.MUTED, theme.DISPLAY), padding=ft.Padding.only(right=8)
                )
            ]
            if scorer := round.result and standings.scoring.scorer(round.result):
                marks.append(face(faces[scorer]._replace(hat=""), 32, self._visit.device.text_scale))
            number = ft.Row(marks, spacing=0, tight=True)
            arrow = ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED)
            show = partial(self._visit.open, PastRound, round.id)
            rows.append(tile(title, show, f"round-{round.number}", detail, leading=number, trailing=arrow))
        listed = [grid(rows, max(1, int(width // _NARROWEST)))]
        if titled:
            listed.insert(0, heading(t("Rounds")))
        return listed + self._pages.more(t, len(standings.rounds), "more-rounds")


def chart_section(visit: Visit, width: float) -> list[ft.Control]:
    """The chart under its heading. Nothing if there are no rounds, or if their order is not known."""
    standings, words, t = visit.game.standings, visit.words, visit.device.t
    if not standings.last_round:
        return []
    lines = [
        PlayerLine(words.names[one], words.faces[one], line) for one, line in point_lines(standings).items()
    ]
    rounds, good = len(standings.rounds), standings.scoring.points_are_good
    # The axis ends at the last round, where the faces stand.
    steps = round_ticks(0, rounds)
    after = (*range(0, rounds - steps.step // 2, steps.step), rounds)
    across = Axis(t("Rounds"), {one: str(one) for one in after})
    heights = round_ticks(0, max(standings.points.values()))
    up = Axis(t("Wins") if good else t("Points"), {one: str(one) for one in heights})
    now = ", ".join(f"{words.names[one]}: {standings.points[one]}" for one in standings.took_part)
    spoken = t("A chart of the points after each round. Now: {points}", points=now)
    drawn = line_chart(lines, across, up, width, visit.device.text_scale)
    return [heading(t("How it went")), described(spoken, drawn, "chart")]


# The scores with their chart. It can be opened in mid-round.

_A_ROW, _FOR_A_HAT = 140, 8


class Progress(SessionPart):
    """Only for looking: no point is given from here."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._rounds = RoundList(visit)

    def render(self) -> ft.Control:
        t, device, standings = self.t, self.device, self.game.standings
        tiles = score_tiles(t, self.visit.register, standings)
        width, height = self.body_width, ceil(len(tiles) / 2) * _A_ROW
        body = [
            ft.Container(height=_FOR_A_HAT),
            tile_grid(device, tiles, width, height * device.text_scale),
            *chart_section(self.visit, width),
            *self._rounds.render(width),
        ]
        return self.frame(t("Scores and chart"), body, paper=False)
