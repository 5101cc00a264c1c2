"""Before a round: who deals, how, and who starts."""

from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from companion.app.commands import StartRound
from companion.app.sessions import choose_counting
from companion.scores.replay import frames
from companion.views.runtime.screen import felt_panel
from companion.views.screens.session.words import Words
from companion.views.widgets import theme
from companion.views.widgets.basics import dot, heading, named, note, text
from companion.views.widgets.buttons import button, grid, icon_button, tile, toggle
from companion.wording.cards import a_card

if TYPE_CHECKING:
    from companion.views.screens.session.screen import SessionScreen


class DealView:
    def __init__(self, screen: "SessionScreen") -> None:
        self._screen = screen
        self.reset()

    def reset(self) -> None:
        self._passed_on = 0
        self._quitters: list[str] | None = None

    def _left_last_round(self) -> list[str]:
        if self._quitters is None:
            game = self._screen.game
            last = game.standings.rounds[-1] if game.standings.rounds else None
            left = frames(last, game.session.done)[-1].table.left if last and last.deal else ()
            self._quitters = [last.players[seat] for seat in sorted(left)] if last else []
        return [player for player in self._quitters if player in self._screen.game.standings.playing]

    def _leave_out(self, player: str) -> None:
        self._screen.change_seat(player, status="left")
        self._screen.want("deal")

    def _seat_after(self, player: str, places: int = 1) -> str:
        playing = self._screen.game.standings.playing
        return playing[(playing.index(player) + places) % len(playing)]

    @property
    def _dealer(self) -> str:
        return self._seat_after(self._screen.game.standings.next_dealer, self._passed_on)

    def _pass_the_deal(self) -> None:
        self._passed_on += 1

    def _toggle_counting(self) -> None:
        library = self._screen.device.library
        choose_counting(library, not library.register.last.counting)

    def _scores_only(self) -> None:
        self._screen.want("scores")
        self._screen.just_score()

    def _start(self, starter: str) -> None:
        self._screen.submit(
            StartRound(self._dealer, starter, self._screen.device.library.register.last.counting)
        )

    def render(self) -> ft.Control:
        screen = self._screen
        t, device, standings = screen.t, screen.device, screen.game.standings
        names, first = Words(device, screen.game).names, self._seat_after(self._dealer)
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
        menu = icon_button(ft.Icons.MORE_HORIZ, t("Menu"), screen.show_menu, "menu")
        title = t("Round {number}", number=len(standings.rounds) + 1)
        return screen.frame(
            title, body, [ft.Row(ways)], [menu], back=device.access.owner or bool(standings.rounds)
        )

    def _dealing(self, dealer: str) -> ft.Control:
        t, standings = self._screen.t, self._screen.game.standings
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
        t, device, standings = self._screen.t, self._screen.device, self._screen.game.standings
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
