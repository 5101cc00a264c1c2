"""Before a round: who deals, how, and who starts."""

from functools import partial

import flet as ft

from companion.app.commands import StartRound
from companion.app.sessions import choose_counting
from companion.scores.replay import frames
from companion.views.runtime.screen import felt_panel
from companion.views.screens.session.loser import NameLoser
from companion.views.screens.session.menu import open_menu
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import dot, heading, named, note, text
from companion.views.widgets.buttons import button, grid, icon_button, tile, toggle
from companion.wording.cards import a_card


class DealView(SessionPart):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._passed_on = 0
        self._quitters: list[str] | None = None

    def _left_last_round(self) -> list[str]:
        if self._quitters is None:
            game = self.game
            last = game.standings.rounds[-1] if game.standings.rounds else None
            left = frames(last, game.session.done)[-1].table.left if last and last.deal else ()
            self._quitters = [last.players[seat] for seat in sorted(left)] if last else []
        return [player for player in self._quitters if player in self.game.standings.playing]

    def _leave_out(self, player: str) -> None:
        self.visit.change_seat(player, status="left")
        self.visit.want("deal")

    def _seat_after(self, player: str, places: int = 1) -> str:
        playing = self.game.standings.playing
        return playing[(playing.index(player) + places) % len(playing)]

    @property
    def _dealer(self) -> str:
        return self._seat_after(self.game.standings.next_dealer, self._passed_on)

    def _pass_the_deal(self) -> None:
        self._passed_on += 1

    def _toggle_counting(self) -> None:
        library = self.device.library
        choose_counting(library, not library.register.last.counting)

    def _scores_only(self) -> None:
        self.visit.want("scores")
        self.device.open(NameLoser(self.visit))

    def _start(self, starter: str) -> None:
        self.visit.submit(StartRound(self._dealer, starter, self.device.library.register.last.counting))

    def step_back(self) -> bool:
        if self.game.standings.rounds:
            self.visit.want(None)
        return bool(self.game.standings.rounds)

    def render(self) -> ft.Control:
        t, device, standings = self.t, self.device, self.game.standings
        names, first = self.words.names, self._seat_after(self._dealer)
        body = [
            *(
                tile(
                    t("{name} left the last round", name=names[one]),
                    partial(self._leave_out, one),
                    f"leave-out-{number}",
                    t("Tap to play on without them."),
                    leading=ft.Icons.LOGOUT,
                )
                for number, one in enumerate(self._left_last_round() if device.access.owner else (), 1)
            ),
            self._dealing(names[self._dealer]),
            *self._starting(names, first),
            tile(t("Someone else deals"), self._pass_the_deal, "pass-deal", leading=ft.Icons.SWAP_HORIZ),
        ]
        if device.access.owner:
            counting, why = (
                device.library.register.last.counting,
                t("The app then knows who is out and who lost."),
            )
            body.append(toggle(t("Count the cards"), counting, self._toggle_counting, "counting", why))
        ways = [
            button(t("Scores only"), self._scores_only, "scores-only", expand=2),
            button(
                t("{name} starts", name=names[first]), partial(self._start, first), "next", "main", expand=3
            ),
        ]
        menu = icon_button(ft.Icons.MORE_HORIZ, t("Menu"), partial(open_menu, self.visit), "menu")
        title = t("Round {number}", number=len(standings.rounds) + 1)
        return self.frame(
            title, body, [ft.Row(ways)], [menu], back=device.access.owner or bool(standings.rounds)
        )

    def _dealing(self, dealer: str) -> ft.Control:
        t, standings = self.t, self.game.standings
        decks = t.plural("{count} deck", "{count} decks", standings.rules.decks_for(len(standings.playing)))
        cards = (
            t("{decks}, with jokers.", decks=decks)
            if standings.rules.jokers
            else t("{decks}, no jokers.", decks=decks)
        )
        how = t(
            "Three face down, three face up and three in hand. "
            "Swap between hand and face-up cards as you like."
        )
        lines = [
            named("dealer", text(t("{name} deals", name=dealer), 24, theme.GOLD, theme.DISPLAY, lines=2)),
            text(f"{cards} {how}", 13.5, theme.ON_FELT),
        ]
        return felt_panel(lines)

    def _starting(self, names: dict[str, str], first: str) -> list[ft.Control]:
        t, device, standings = self.t, self.device, self.game.standings
        if standings.rules.starter != "lowest":
            return [text(t("{name}, on the dealer’s left, starts.", name=names[first]))]
        colour = device.library.register.colour
        seats = [
            tile(
                names[player],
                partial(self._start, player),
                f"seat-{seat}",
                leading=dot(colour(player)),
                small=True,
            )
            for seat, player in enumerate(standings.playing, 1)
        ]
        narrow = len(seats) > 4 and max(map(len, names.values())) * device.text_scale <= 6
        lowest = a_card(t, standings.rules.opening_rank)
        return [
            heading(t("Who has the lowest card?")),
            note(
                t(
                    "They open with it: {card}, or the next up. "
                    "A tie goes to the nearest on the dealer’s left.",
                    card=lowest,
                )
            ),
            grid(seats, 3 if narrow else 2, 6),
        ]
