"""The table: the felt above, and the keys below or beside it."""

from functools import partial

import flet as ft

from companion.app.commands import ScoreRound, Undo
from companion.app.game import Refused
from companion.app.words import Words
from companion.referee import Table
from companion.views.runtime.guard import early_part
from companion.views.runtime.screen import stacked
from companion.views.screens.session.loser import NameLoser
from companion.views.screens.session.menu import open_menu
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.screens.table.banner import Banner, banner_part
from companion.views.screens.table.chips import AllChips, chip_row
from companion.views.screens.table.felt import arranged, felt
from companion.views.screens.table.keypad import RANK_SHORTCUTS, corner_width, keypad, lit_ranks, small_key
from companion.views.screens.table.layout import GAP, Layout, layout
from companion.views.screens.table.seats import seat_rows
from companion.views.widgets.basics import Action, named, text
from companion.views.widgets.theme import DISPLAY, MUTED, TARGET
from companion.wording.table_news import Line

_CHIP_SHORTCUTS = {
    "=": "plus_one",
    "+": "plus_one",
    "Add": "plus_one",
    "R": "run",
    "V": "allow",
    "B": "both",
    "O": "out",
    "I": "still_in",
    "G": "their_turn",
    "E": "leaves",
    "F": "plus_joker",
}


class TableView(SessionPart):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._device, self._clerk = visit.device, visit.clerk

    def step_back(self) -> bool:
        clerk = self._clerk
        half_made = bool(clerk.waiting or clerk.wild or clerk.seat is not None)
        clerk.cancel()
        return half_made

    def render(self) -> ft.Control:
        device, clerk = self._device, self._clerk
        t, table, words = device.t, clerk.table, self.words
        plays = device.access.owner or clerk.own_seat is not None
        sizes = layout(device.width, device.height, len(table.holdings), device.text_scale, plays)
        rows = seat_rows(
            t,
            table,
            words.sitters(clerk.game.standings),
            clerk.seat,
            clerk.tap_seat if plays else None,
            sizes,
        )
        banner = early_part(partial(self._banner_part, table, sizes), device.early_redraws)
        caption = words.caption(table.clockwise, clerk.own_seat)
        cloth = felt(caption, rows, banner, self._line(words), sizes)
        keys = [self._bottom_row(words, sizes, plays)]
        if plays:
            chips = chip_row(
                t, list(clerk.offers()), words.seat_names, clerk.tap_chip, self._show_all_chips, sizes
            )
            keys[:0] = [chips, self._round_over(words, sizes) if table.over else self._keypad(sizes)]
        return arranged(cloth, keys, sizes)

    def _banner_part(self, drawn: Table, sizes: Layout) -> ft.Control | None:
        """The latest words, beside the pile as it was last drawn."""
        device = self._device
        if self.visit.stage != "table" or not device.access.holds():
            return None
        return banner_part(device.t, drawn, self._banner(self.words), sizes)

    def _banner(self, words: Words) -> Banner:
        device, clerk = self._device, self._clerk
        t, table = device.t, clerk.table
        own_turn = table.next is not None and table.next == clerk.own_seat
        if table.next is None:
            name, hint = words.narrator.standing(table), t("The round is over") if table.over else ""
        else:
            name, hint = words.seat_names[table.next], words.narrator.hint(table)
        return Banner(
            name=name,
            hint=t("Your turn! {hint}", hint=hint) if own_turn else hint,
            line=self._line(words),
            on_line=self._show_rule if isinstance(clerk.news, Refused) and not self._prompt(words) else None,
            own_turn=own_turn,
            mirror=device.settings.mirror,
            motion=not device.less_motion,
        )

    def _line(self, words: Words) -> Line:
        prompt = self._prompt(words)
        return Line(prompt, "event") if prompt else words.news(self._clerk)

    def _prompt(self, words: Words) -> str | None:
        t, clerk = words.t, self._clerk
        if clerk.wild:
            return t("Which rank is the joker?")
        match clerk.waiting:
            case "chance":
                return t("Which rank was the chance card?")
            case "face_up":
                return t("Which face-up rank goes with the pile?")
            case "run":
                return t("Tap the run’s highest card.")
            case "joker_in_run":
                return t("Which rank in the run was the joker?")
        if clerk.seat is None:
            return None
        name = words.seat_names[clerk.seat]
        if clerk.table.over:
            return t("What about {name}?", name=name)
        return t("Tap the rank {name} played, or choose below.", name=name)

    def _keypad(self, sizes: Layout) -> ft.Control:
        clerk = self._clerk
        t, table = self._device.t, clerk.table
        words = t("Pick up {count}", count=len(table.pile)) if table.pile else t("Pick up")
        if clerk.turning_a_card:
            words = t("Didn’t fit")

        def pick_up(width: float) -> ft.Control:
            size = sizes.type.size(17)
            return small_key(
                "pickup", words, clerk.tap_pick_up, width, sizes.key_height, size, strong=bool(table.pile)
            )

        naming = clerk.waiting in ("face_up", "run", "joker_in_run")
        lit = lit_ranks(table.rules, () if naming else table.pile)
        return keypad(
            t, table.rules, lit, clerk.tap_rank, pick_up, sizes.keypad_width, sizes.key_height, sizes.type
        )

    def _round_over(self, words: Words, sizes: Layout) -> ft.Control:
        """No point is given unasked. Score it lies where Pick up was, out of reach of a doubled last card."""
        t, table = words.t, self._clerk.table
        width, height, size = sizes.keypad_width, sizes.key_height, sizes.type.size(16)
        corner = corner_width(width)
        order = "   ".join(
            f"{place}.\N{NO-BREAK SPACE}{words.seat_names[seat]}" for place, seat in enumerate(table.out, 1)
        )
        question = (
            t("No point for this round")
            if table.loser is None
            else t("A point to {name}", name=words.seat_names[table.loser])
        )
        lines = [
            text(question, size * 1.2, font=DISPLAY, lines=1, centre=True),
            text(order, size * 0.85, MUTED, lines=3, centre=True),
        ]
        summary = ft.Container(
            named("finish", stacked(lines, 2)), height=2 * height + GAP, alignment=ft.Alignment.CENTER
        )
        answers = [
            small_key(
                "someone-else",
                t("Someone else"),
                lambda: self.device.open(NameLoser(self.visit)),
                width - corner - GAP,
                height,
                size,
            ),
            small_key("next", t("Score it"), self._score_it, corner, height, size, strong=True),
        ]
        return ft.Column([summary, ft.Row(answers, spacing=GAP)], spacing=GAP, key="round-over")

    def _bottom_row(self, words: Words, sizes: Layout, plays: bool) -> ft.Control:
        t, clerk = words.t, self._clerk
        height, size = sizes.row_height, 13 / sizes.type.scale
        rules, live = clerk.table.rules, plays and not clerk.table.over
        keys: list[tuple[float, ft.Control]] = []
        if plays and not live:
            keys.append(
                (112, small_key("not-over", t("Not over yet"), clerk.not_over_yet, 112, height, size))
            )
        if live and rules.chance:
            waiting = clerk.waiting == "chance"
            keys.append(
                (62, small_key("chance", t("Chance"), clerk.tap_chance, 62, height, size, strong=waiting))
            )
        if live and rules.jokers:
            keys.append(
                (54, small_key("joker", t("Joker"), clerk.tap_joker, 54, height, size, strong=clerk.wild))
            )
        for id, label, icon, action in (
            ("rule-sheet", t("How to play"), ft.Icons.MENU_BOOK, self.show_rules),
            ("menu", t("Menu"), ft.Icons.MORE_HORIZ, partial(open_menu, self.visit)),
        ):
            keys.append((TARGET, small_key(id, label, action, TARGET, height, size, icon=icon)))
        rest = sizes.keypad_width - sum(width + GAP for width, _ in keys)
        undo = clerk.undo if clerk.game.session.can_undo and clerk.may(Undo()) else None
        first = [small_key("undo", words.undo(), undo, rest, height, size)] if plays else []
        return ft.Row([*first, *(key for _, key in keys)], spacing=GAP, alignment=ft.MainAxisAlignment.CENTER)

    def _score_it(self) -> None:
        round, table = self._clerk.game.standings.in_play, self._clerk.game.table
        if round and table and table.over:
            self.visit.submit(ScoreRound(None if table.loser is None else round.players[table.loser]))

    def _show_all_chips(self) -> None:
        clerk = self._clerk
        names = self.words.seat_names
        self._device.open(AllChips(self._device, list(clerk.offers()), names, clerk.tap_chip))

    def _show_rule(self) -> None:
        news = self._clerk.news
        self.show_rules(news.ruled.ruling.refusal if isinstance(news, Refused) else None)

    def shortcut(self, key: str) -> Action | None:
        clerk = self._clerk
        chips = list(clerk.offers())
        if chip := next((chip for chip in chips if chip.kind == _CHIP_SHORTCUTS.get(key)), None):
            return partial(clerk.tap_chip, chip)
        if key == "X" and (counts := [chip for chip in chips if chip.kind == "times"]):
            chosen = next((place for place, chip in enumerate(counts) if chip.chosen), -1)
            return partial(clerk.tap_chip, counts[min(chosen + 1, len(counts) - 1)])
        if key == "S":
            after = clerk.table.turn or 0 if clerk.seat is None else clerk.seat
            return partial(clerk.tap_seat, (after + 1) % len(clerk.table.holdings))
        if clerk.table.over:
            return self._score_it if key == "N" else None
        if key in RANK_SHORTCUTS:
            return partial(clerk.tap_rank, RANK_SHORTCUTS[key])
        return {"P": clerk.tap_pick_up, "C": clerk.tap_chance, "W": clerk.tap_joker}.get(key)
