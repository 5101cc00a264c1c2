"""An earlier round: its result, and what can be done with it."""

from functools import partial

import flet as ft

from companion.scores import Round
from companion.views.screens.session.log import share_round
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.replay import Replay
from companion.views.screens.session.result import NameResult
from companion.views.screens.session.story import show_story
from companion.views.screens.session.visit import Visit
from companion.views.widgets.basics import note, text
from companion.views.widgets.buttons import tile
from companion.wording.cards import rules_title
from companion.wording.results import round_summary, when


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
        if self.device.access.owner:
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
