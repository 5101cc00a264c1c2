"""Naming the result of the round in play by hand, and changing an earlier one."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.app.session.acts import winner_is_evident
from companion.app.session.commands import ScoreRound
from companion.app.session.scoreboard import ResultDraft
from companion.scores import Amendment, Result, Round
from companion.scores.replay import result_of
from companion.views.runtime.form import Attribute
from companion.views.screens.session.frame import GAP, Pick, SessionPart, pick_grid
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen
from companion.wording.session.results import other_question, result_question, verdict


class NameResult(SessionPart):
    """For the round in play, or, with `amending`, for an earlier one.

    Every choice is there from the start and keeps its size, so that none moves under the finger.
    """

    is_sheet = True

    def __init__(self, visit: Visit, amending: Round | None = None) -> None:
        super().__init__(visit)
        standings, table, round = (
            self.game.standings,
            self.game.table,
            amending or self.game.standings.in_play,
        )
        assert round is not None
        self._round, self._is_amending, self._rounds_then = round, amending is not None, len(standings.rounds)
        known, left = round.result, round.result.left if round.result else ()
        if table and not amending:
            known = result_of(round, table, None) if table.out else None
            left = tuple(round.players[seat] for seat in table.left)
        players = tuple(one for one in round.players if standings.scoring.way != "places" or one not in left)
        self._draft = ResultDraft(standings.scoring, players)
        if known:
            self._draft = self._draft.with_result(known)
        self.keep(
            f"result-{amending.id}" if amending else "result",
            {"named": Attribute(self, "_named", tuple[str | None, ...])},
            (round.id, self._rounds_then, players, standings.scoring.way),
        )

    @property
    def _named(self) -> tuple[str | None, ...]:
        return self._draft.order or (self._draft.scorer, self._draft.other)

    @_named.setter
    def _named(self, named: tuple[str | None, ...]) -> None:
        self._draft = self._draft.with_tapped(named)

    def outdated(self) -> bool:
        standings = self.game.standings
        return (
            super().outdated()
            or standings.scoring.way != self._draft.scoring.way
            or len(standings.rounds) != self._rounds_then
            or not set(self._round.players) <= set(standings.points)
            or (not self._is_amending and (standings.over or standings.in_play != self._round))
        )

    def _answer(self, way: Callable[[ResultDraft, str], ResultDraft], player: str) -> None:
        self._draft = way(self._draft, player)

    def _confirm(self, result: Result | None) -> None:
        if self._is_amending:
            self.finish(Amendment(round=self._round.id, result=result))
        else:
            self.finish(ScoreRound.as_named(result) if result else ScoreRound(None))

    def render(self) -> ft.Control:
        t, draft, pen, width = self.t, self._draft, Pen(self.device.text_scale), self.body_width
        title, prompt = result_question(t, draft.scoring, self._round.number)
        body = [pick_grid(pen, self._picks("seat", ResultDraft.with_scorer, draft.scorer), width)]
        if not draft.by_places and not winner_is_evident(self._round.players):
            id = "loser" if draft.scoring.points_are_good else "winner"
            others = self._picks(id, ResultDraft.with_other, draft.other, barred=draft.scorer)
            body += [heading(other_question(t, draft.scoring)), pick_grid(pen, others, width)]
        if self._is_amending and self.game.standings.over and not self.game.standings.ending:
            warning = t("This session is over. It goes on if nobody has enough points after the change.")
            body.insert(0, named("may-reopen", note(warning)))

        result = draft.result
        said = verdict(t, draft.scoring, result, self.words.names) if result else prompt.removesuffix(".")
        confirm = Key(said, partial(self._confirm, result) if result else None, "confirm", "main")
        no_point = Key(t("No point"), partial(self._confirm, None), "no-point")
        height = theme.TARGET * pen.scale
        ways = [
            draw_key(pen, no_point, width * 0.4 - GAP, height),
            draw_key(pen, confirm, width * 0.6, height),
        ]
        return self.frame(title, body, [ft.Row(ways, spacing=GAP)])

    def _picks(
        self,
        id: str,
        way: Callable[[ResultDraft, str], ResultDraft],
        chosen: str | None,
        barred: str | None = None,
    ) -> list[Pick]:
        names, faces, draft = self.words.names, self.words.faces, self._draft
        return [
            Pick(
                names[one],
                faces[one],
                None if one == barred or one not in draft.players else partial(self._answer, way, one),
                f"{id}-{seat}",
                chosen=one == chosen or one in draft.order,
                place=draft.order.index(one) + 1 if one in draft.order else 0,
            )
            for seat, one in enumerate(self._round.players, 1)
        ]
