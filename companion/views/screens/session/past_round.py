"""An earlier round: its result, and its replay move by move."""

from functools import partial

import flet as ft

from companion.scores import Round, standings
from companion.scores.replay import frames
from companion.views.screens.session.log import share_round
from companion.views.screens.session.loser import NameLoser
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.screens.table.banner import Banner, banner_part
from companion.views.screens.table.felt import arranged, felt
from companion.views.screens.table.keypad import small_key
from companion.views.screens.table.layout import GAP, layout
from companion.views.screens.table.seats import seat_rows
from companion.views.widgets.basics import Action, note, text
from companion.views.widgets.buttons import tile
from companion.wording.cards import rules_title
from companion.wording.results import round_summary, when
from companion.wording.table_news import Line, announcement, frame_words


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

    def _amend(self, round: Round) -> None:
        self.device.open(NameLoser(self.visit, amending=round))

    def _show_rules(self, round: Round) -> None:
        from companion.views.screens.rule_sheet import RuleSheet

        self.device.open(RuleSheet(self.device, round.agreement.rules, round.agreement.title))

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
            text(". ".join(round_summary(t, round, names))),
            note(t("{name} dealt.", name=names[round.dealer])),
        ]
        if self.device.access.owner:
            body.append(
                tile(
                    t("Change or remove the result"),
                    partial(self._amend, round),
                    "amend",
                    leading=ft.Icons.EDIT,
                )
            )
        if round.deal:
            body += [
                tile(
                    t("Replay"),
                    lambda: self.device.open(Replay(visit, round)),
                    "replay",
                    leading=ft.Icons.PLAY_ARROW,
                ),
                tile(
                    t("Share the round"),
                    partial(share_round, visit, round),
                    "share-round",
                    leading=ft.Icons.IOS_SHARE,
                ),
            ]
        title = rules_title(t, agreement.rules, agreement.title)
        body.append(
            tile(title, partial(self._show_rules, round), "round-rules", agreed, leading=ft.Icons.MENU_BOOK)
        )
        return self.frame(t("Round {number}", number=round.number), body)


class Replay(SessionPart):
    def __init__(self, visit: Visit, round: Round) -> None:
        super().__init__(visit)
        done = self.game.session.done
        self._round, self._frames = round, frames(round, done)
        self._standings_then = standings(done[: round.first_step])
        self._at = 0

    def outdated(self) -> bool:
        return super().outdated() or all(round.id != self._round.id for round in self.game.standings.rounds)

    def _go(self, to: int) -> None:
        self._at = min(max(to, 0), len(self._frames) - 1)

    def shortcut(self, key: str) -> Action | None:
        step = {"Arrow Left": -1, "Arrow Right": 1}.get(key)
        return partial(self._go, self._at + step) if step else None

    def render(self) -> ft.Control:
        t, device, frame, last = self.t, self.device, self._frames[self._at], len(self._frames) - 1
        words, table = self.words.of(self._round), frame.table
        sizes = layout(device.width, device.height, len(table.holdings), device.text_scale, keypad=False)
        line = Line(t("The deal"))
        if self._at:
            line, move = announcement(words.narrator, frame), frame_words(words.narrator, frame)
            line = line if line.text.startswith(move) else line._replace(text=f"{move} {line.text}")
        name = words.narrator.standing(table) if table.next is None else words.seat_names[table.next]
        banner = Banner(name, t("Move {number} of {count}", number=self._at, count=last), line, motion=False)
        rows = seat_rows(t, table, words.sitters(self._standings_then), None, None, sizes)
        controls = (
            ("back", t("Back"), ft.Icons.ARROW_BACK, self.close),
            ("first-move", t("First move"), ft.Icons.FIRST_PAGE, partial(self._go, 0)),
            ("previous-move", t("Previous move"), ft.Icons.CHEVRON_LEFT, partial(self._go, self._at - 1)),
            ("next-move", t("Next move"), ft.Icons.CHEVRON_RIGHT, partial(self._go, self._at + 1)),
            ("last-move", t("Last move"), ft.Icons.LAST_PAGE, partial(self._go, last)),
        )
        width = (sizes.keypad_width - 4 * GAP) / 5
        keys = [
            small_key(id, label, action, width, sizes.row_height, 0, icon=icon, strong=id == "next-move")
            for id, label, icon, action in controls
        ]
        return arranged(
            felt(words.caption(table.clockwise), rows, banner_part(t, table, banner, sizes), line, sizes),
            [ft.Row(keys, spacing=GAP)],
            sizes,
        )
