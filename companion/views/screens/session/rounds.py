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
from companion.views.screens.session.ending import naming_tiles
from companion.views.screens.session.frame import SessionPart
from companion.views.screens.session.poster import share_result
from companion.views.screens.session.result import NameResult
from companion.views.screens.session.tiles import tile_grid
from companion.views.screens.session.visit import Visit
from companion.views.screens.table.draw import draw_table
from companion.views.screens.table.story import StoryPage
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, described, heading, note, text
from companion.views.widgets.buttons import Pages, grid, icon_button, tile
from companion.views.widgets.faces import face
from companion.views.widgets.line_chart import Axis, PlayerLine, line_chart, round_ticks
from companion.wording.cards import rules_title
from companion.wording.session.results import round_summary, when
from companion.wording.session.steps import SessionWords
from companion.wording.table.news import frame_words

_SHORTCUTS = {"Arrow Left": Link("previous-move"), "Arrow Right": Link("next-move")}
_NARROWEST, _A_ROW, _FOR_A_HAT = 300, 140, 8


def _share_round(visit: Visit, round: Round) -> None:
    t, device = visit.device.t, visit.device
    names = visit.words.of(round).narrator.names
    record = write_record(record_of(round, frames(round, visit.game.session.done), names))
    device.open(
        ShareSheet(device, t("Round {number}", number=round.number), record, f"round-{round.number}.txt")
    )


class Log(SessionPart):
    """Every move of the round in play, newest first. A tap goes back to that move."""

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
        share = partial(_share_round, self.visit, round) if round else None
        actions = [icon_button(ft.Icons.IOS_SHARE, t("Share the round"), share, "share-round")]
        if any(self._can_go_to(frame) for _, frame in numbered[-self._pages.shown :]):
            rows.insert(0, note(t("Tap a move to go to just after it.")))
        return self.frame(t("Log"), rows, actions=actions)

    def _can_go_to(self, frame: ReplayFrame) -> bool:
        return frame.cursor != self.game.session.cursor and self.visit.may(GoBack(frame.cursor))

    def _frames(self) -> list[ReplayFrame]:
        """Those in force, and then those that are undone."""
        game, round = self.game, self.game.standings.in_play
        every = frames(round, game.session.steps) if round and game.session.can_redo else []
        return game.frames + [frame for frame in every if frame.cursor > game.session.cursor]

    def _row(self, words: SessionWords, number: int, frame: ReplayFrame) -> ft.Control:
        t = self.t
        details = [news for ruled in frame.ruled for news in words.narrator.news(ruled)]
        undone = frame.cursor > self.game.session.cursor
        if undone:
            details = [t("Undone. Tap to bring it back.")]
        elif frame.by:
            details.append(t("By {phone}.", phone=words.phone(frame.by)))
        move = frame_words(words.narrator, frame) or t("This move could not be read.")
        return tile(
            move if number else t("The deal"),
            partial(self.finish, GoBack(frame.cursor)) if self._can_go_to(frame) else None,
            f"move-{number}",
            " ".join(details),
            leading=ft.Icons.REDO if undone else text(str(number), 14, theme.MUTED),
            selected=frame.cursor == self.game.session.cursor,
        )


class Replay(SessionPart):
    """A past round on the table, move by move."""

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
    """A round's result, and all that can be done with it."""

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
        # An imported session says neither who dealt nor what the rules were.
        with_app = not self.game.standings.without_app
        if with_app:
            body.append(note(t("{name} dealt.", name=names[round.dealer])))
        if self.device.role.is_host:
            amend = partial(visit.open, NameResult, amending=round)
            body.append(tile(t("Change the result"), amend, "amend", leading=ft.Icons.EDIT))
        if round.deal:
            replay, share = partial(visit.open, Replay, round), partial(_share_round, visit, round)
            story = partial(visit.open, StoryPage, round)
            body.append(tile(t("How it went"), story, "story", leading=ft.Icons.BAR_CHART))
            body.append(tile(t("Replay"), replay, "replay", leading=ft.Icons.PLAY_ARROW))
            body.append(tile(t("Share the round"), share, "share-round", leading=ft.Icons.IOS_SHARE))
        if with_app:
            title, rules = (
                rules_title(t, agreement.rules, agreement.title),
                partial(self.show_rules, round=round),
            )
            body.append(tile(title, rules, "round-rules", agreed, leading=ft.Icons.MENU_BOOK))
        return self.frame(t("Round {number}", number=round.number), body)


class RoundList:
    """The rounds, newest first. A screen keeps one, as it remembers how many have been shown."""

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
            figure = text(str(round.number), 16, theme.MUTED, theme.DISPLAY)
            marks: list[ft.Control] = [figure]
            if scorer := round.result and standings.scoring.scorer(round.result):
                marks.append(face(faces[scorer]._replace(hat=""), 32, self._visit.device.text_scale))
            number = ft.Row(marks, spacing=8, tight=True)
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


class Progress(SessionPart):
    """What the finale shows, for a session that is not over. It can be opened in mid-round."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._rounds = RoundList(visit)

    def render(self) -> ft.Control:
        t, device, standings = self.t, self.device, self.game.standings
        tiles = score_tiles(t, self.visit.register, standings)
        width, height = self.body_width, ceil(len(tiles) / 2) * _A_ROW
        body = [
            *naming_tiles(self.visit),
            ft.Container(height=_FOR_A_HAT),
            tile_grid(device, tiles, width, height * device.text_scale),
            *chart_section(self.visit, width),
            *self._rounds.render(width),
        ]
        share = icon_button(ft.Icons.SHARE, t("Share"), partial(share_result, self), "share-result")
        return self.frame(t("Scores and chart"), body, actions=[share], paper=False)
