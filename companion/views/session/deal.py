"""Before a round: who deals, how, and who starts."""

from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from companion.app.commands import StartRound
from companion.views import theme
from companion.views.screen import stacked
from companion.views.session.words import Words
from companion.views.widgets.basics import dot, heading, named, note, text
from companion.views.widgets.buttons import button, grid, icon_button, tile, toggle
from companion.wording.cards import a_card

if TYPE_CHECKING:
    from companion.views.session.screen import SessionScreen


class DealView:
    def __init__(self, screen: "SessionScreen") -> None:
        self._screen = screen
        self.reset()

    def reset(self) -> None:
        self._passed_on = 0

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
        library.set_register(library.register.with_last(counting=not library.register.last.counting))

    def _start(self, starter: str) -> None:
        self._screen.submit(
            StartRound(self._dealer, starter, self._screen.device.library.register.last.counting)
        )

    def render(self) -> ft.Control:
        screen = self._screen
        t, device, standings = screen.t, screen.device, screen.game.standings
        rules, playing, register = standings.rules, standings.playing, device.library.register
        names, first = Words(device, screen.game).names, self._seat_after(self._dealer)
        decks = t.plural("{count} deck", "{count} decks", rules.decks_for(len(playing)))
        how = [
            named(
                "dealer",
                text(t("{name} deals", name=names[self._dealer]), 26, theme.GOLD, theme.DISPLAY, lines=2),
            ),
            text(
                t("{decks}, with jokers.", decks=decks)
                if rules.jokers
                else t("{decks}, no jokers.", decks=decks),
                15,
                theme.ON_FELT,
                theme.STRONG,
            ),
            text(
                t(
                    "Each gets three face down, three face up and three in hand. "
                    "Anyone may swap hand cards with their own face-up cards."
                ),
                14,
                theme.ON_FELT,
            ),
        ]
        body: list[ft.Control] = [
            ft.Container(stacked(how, 2), bgcolor=theme.FELT, border_radius=18, padding=14)
        ]
        if rules.starter == "lowest":
            seats = [
                tile(
                    names[player],
                    partial(self._start, player),
                    f"seat-{seat}",
                    leading=dot(register.colour(player)),
                )
                for seat, player in enumerate(playing, 1)
            ]
            lowest = a_card(t, rules.opening_rank)
            body += [
                heading(t("Who has the lowest card?")),
                note(
                    t(
                        "That is {card}, or the next up. They open with it. "
                        "A tie goes to the nearest on the dealer’s left.",
                        card=lowest,
                    )
                ),
                grid(seats, 2 if len(seats) != 3 or max(map(len, names.values())) > 8 else 3, 6),
            ]
        else:
            body.append(text(t("{name}, on the dealer’s left, starts.", name=names[first])))
        body.append(
            tile(t("Someone else deals"), self._pass_the_deal, "pass-deal", leading=ft.Icons.SWAP_HORIZ)
        )
        if device.access.owner:
            why = t("The app then knows who is out and who lost.")
            body.append(
                toggle(t("Count the cards"), register.last.counting, self._toggle_counting, "counting", why)
            )
        ways = [
            button(t("Scores only"), partial(screen.want, "scores"), "scores-only", expand=2),
            button(
                t("{name} starts", name=names[first]), partial(self._start, first), "next", "main", expand=3
            ),
        ]
        menu = icon_button(ft.Icons.MORE_HORIZ, t("Menu"), screen.show_menu, "menu")
        title = t("Round {number}", number=len(standings.rounds) + 1)
        return screen.frame(
            title, body, [ft.Row(ways)], [menu], back=device.access.owner or bool(standings.rounds)
        )
