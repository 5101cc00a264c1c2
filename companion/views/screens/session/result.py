"""Naming the result of the round in play by hand, and changing an earlier one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from companion.app.session.acts import winner_is_evident
from companion.app.session.commands import Amend, ScoreRound
from companion.app.session.scoreboard import ResultDraft
from companion.scores import Result, Round
from companion.scores.replay import result_of
from companion.views.runtime.form import Attribute
from companion.views.screens.session.frame import GAP, Pick, SessionPart, pick_grid
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen
from companion.wording.session.results import other_question, result_question, verdict

_Named = tuple[str | None, str | None, tuple[str, ...]]
"""The loser, the winner, and the order of going out."""


class NameResult(SessionPart):
    """For the round in play, or, with `amending`, for an earlier one.

    Every choice is there from the start and keeps its size, so that none moves under the finger.
    """

    is_sheet = True

    def __init__(self, visit: Visit, amending: Round | None = None) -> None:
        super().__init__(visit)
        standings, table = self.game.standings, self.game.table
        self._amending = amending
        round = amending or standings.in_play
        assert round is not None
        self._round, self._players = round, round.players
        self._rounds_then = len(standings.rounds)
        known = amending.result if amending else None
        if table and not amending and table.out:
            known = result_of(self._round, table, None)
        left = (
            [self._players[seat] for seat in table.left]
            if table and not amending
            else known.left
            if known
            else ()
        )
        placed = tuple(one for one in self._players if standings.scoring.way != "places" or one not in left)
        self._draft = ResultDraft(standings.scoring, placed)
        if known:
            order = known.order or tuple(filter(None, [known.winner]))
            self._draft = replace(self._draft, loser=known.loser, winner=known.winner, order=order)
        self.keep(
            f"result-{amending.id}" if amending else "result",
            {"named": Attribute(self, "_named", _Named)},
            (round.id, self._rounds_then, placed, standings.scoring.way),
        )

    @property
    def _named(self) -> _Named:
        return self._draft.loser, self._draft.winner, self._draft.order

    @_named.setter
    def _named(self, named: _Named) -> None:
        self._draft = replace(self._draft, loser=named[0], winner=named[1], order=named[2])

    def outdated(self) -> bool:
        standings = self.game.standings
        moved_on = len(standings.rounds) != self._rounds_then or not set(self._players) <= set(
            standings.points
        )
        same_round = self._amending or (standings.in_play == self._round and not standings.over)
        rescored = standings.scoring.way != self._draft.scoring.way
        return super().outdated() or rescored or moved_on or not same_round

    def _answer(self, way: Callable[[ResultDraft, str], ResultDraft], player: str) -> None:
        self._draft = way(self._draft, player)

    def _confirm(self, result: Result | None) -> None:
        if self._amending:
            return self.finish(Amend(self._amending.id, result))
        if result is None:
            return self.finish(ScoreRound(None))
        return self.finish(ScoreRound(result.loser, result.winner, result.winner is None, result.order))

    def render(self) -> ft.Control:
        t, draft, pen, width = self.t, self._draft, Pen(self.device.text_scale), self.body_width
        title, prompt = result_question(t, draft.scoring, self._round.number)
        body = [pick_grid(pen, self._picks("seat", ResultDraft.with_scorer, draft.scorer), width)]
        if draft.scoring.way != "places" and not winner_is_evident(self._players):
            id = "loser" if draft.scoring.points_are_good else "winner"
            others = self._picks(id, ResultDraft.with_other, draft.other, barred=draft.scorer)
            body += [heading(other_question(t, draft.scoring)), pick_grid(pen, others, width)]
        if self._amending and self.game.standings.over and not self.game.standings.ending:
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
        places = (
            {one: place for place, one in enumerate(draft.order, 1)}
            if draft.scoring.way == "places"
            else None
        )
        return [
            Pick(
                names[one],
                faces[one],
                None if one == barred or one not in draft.players else partial(self._answer, way, one),
                f"{id}-{seat}",
                one == chosen if places is None else one in places,
                places.get(one, 0) if places else 0,
            )
            for seat, one in enumerate(self._players, 1)
        ]
