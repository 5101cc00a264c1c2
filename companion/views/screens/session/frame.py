"""What a session's screens are made of: their base, a frame that knows its size, picks and the stakes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import flet as ft

from companion.app.season import Past
from companion.app.session.commands import Command
from companion.app.session.game import Game
from companion.app.table.chairs import chairs_of
from companion.referee.rulings import Refusal
from companion.scores import Round
from companion.scores.faces import Face
from companion.views.runtime.device import Device
from companion.views.runtime.form import Form, Part
from companion.views.runtime.screen import READING_WIDTH, Screen, stacked
from companion.views.screens.dialogs import ShareSheet
from companion.views.screens.picture import PictureSheet
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import Action, tappable
from companion.views.widgets.buttons import grid, icon_button
from companion.views.widgets.faces import face
from companion.views.widgets.felt import SHADOW, SOFT, on_felt
from companion.views.widgets.keys import Key, draw_key
from companion.views.widgets.pen import Pen, fitted_size
from companion.wording.session.steps import SessionWords, short_names

_SIDES = 28


class SessionPart(Screen):
    """A screen or a sheet about one session."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.device)
        self.visit = visit

    @property
    def game(self) -> Game:
        return self.visit.game

    @property
    def words(self) -> SessionWords:
        return self.visit.words

    @property
    def body_width(self) -> float:
        """The room across the body of the usual frame."""
        return min(self.device.width, READING_WIDTH) - _SIDES

    def outdated(self) -> bool:
        return self.visit.stage == "nothing"

    def keep(self, name: str, parts: dict[str, Part], over: object = None) -> None:
        """Make this screen a form about its session."""
        about = (name, self.game.session.id)
        self.form = Form(self.device, about, parts, over=over, of_a_session=True)

    def finish(self, command: Command) -> None:
        self.visit.submit(command)
        self.form.saved()
        self.close()

    @property
    def in_the_middle(self) -> bool:
        """A guest's phone is always their own."""
        return self.device.settings.middle and self.device.role.is_host

    @property
    def chairs(self) -> tuple[int, ...]:
        return chairs_of(self.game.standings.playing, self.device.settings.chairs)

    def switch_layout(self) -> None:
        self.device.change_settings(middle=not self.device.settings.middle)

    def share_picture(self, title: str, draw: Callable[[Pen], ft.Control], words: str, name: str) -> None:
        """A guest shares only the words, as the server takes no message as large as a picture from one."""
        if self.device.role.is_host:
            self.device.open(PictureSheet(self.device, title, draw, words, name))
        else:
            self.device.open(ShareSheet(self.device, title, words, f"{name}.txt"))

    def quick_ruling(self) -> None:
        from companion.views.screens.table.quick import QuickRuling

        self.device.open(QuickRuling(self.device, self.visit))

    def show_rules(self, about: Refusal | None = None, round: Round | None = None) -> None:
        from companion.views.screens.rules.crib import how_to_play

        agreement = (round or self.game.standings).agreement
        self.device.open(how_to_play(self.device, agreement.rules, agreement.title, about))


GAP = 8
_MARGIN = 12
_WIDEST_KEY, _MAIN = 120, 1.9
_TWO_COLUMNS, _WIDEST_FORM = 720, 900
_ON_ANY_GROUND = theme.theme(
    theme.FELT_SCHEME
    | {"surface_container": SHADOW, "outline_variant": "#1FFFFFFF", "on_surface_variant": SOFT}
)

KeyRow = Sequence[Key | None]
"""None keeps a place free, so that the keys beside it stay where they are."""


def side_by_side(*sides: Sequence[ft.Control]) -> ft.Control:
    columns: list[ft.Control] = [ft.Container(stacked(side), expand=1) for side in sides]
    return ft.Row(columns, spacing=2 * GAP, vertical_alignment=ft.CrossAxisAlignment.START)


def form_column(device: Device) -> float | None:
    """The width of each of a form's two columns, if there is room for two."""
    fits = device.width >= _TWO_COLUMNS * device.text_scale
    return (min(device.width, _WIDEST_FORM) - 28) / 2 - GAP if fits else None


def form_frame(
    screen: Screen,
    title: str,
    hero: ft.Control,
    first: list[ft.Control],
    rest: list[ft.Control],
    foot: ft.Control,
) -> ft.Control:
    """Where there is room, the `rest` stands beside the hero and what comes `first`."""
    if not form_column(screen.device):
        return screen.frame(title, [*first, *rest], [foot], hero=[hero])
    panel = on_felt(hero, bgcolor=theme.CLOTH, border_radius=14, padding=ft.Padding(8, 4, 8, 4))
    return screen.frame(title, [side_by_side([panel, *first], rest)], [foot], widest=_WIDEST_FORM)


class WideFrame:
    """The frame of the scoreboard and the finale, which fill the screen and so must know its size.

    It has a bar, a body that scrolls, and rows of keys: below, or in the bar of a wide screen.
    The last key is the main one, and is wider.
    """

    def __init__(self, device: Device, *rows: KeyRow) -> None:
        self._device = device
        self.pen = Pen(device.text_scale)
        self.wide = device.width >= 560 and device.width > device.height
        self.zoom = min(max(1.0, min(device.width, device.height) / 560), 1.4) * min(device.text_scale, 1.5)
        """How much larger than on a phone the small print is."""
        self._key_height = theme.TARGET * self.zoom
        self.bar_height = self._key_height + GAP
        self.width = device.width - 2 * _MARGIN
        """The room across the body."""
        self._rows = [[key for row in rows for key in row]] if self.wide and rows else list(rows)
        self.title_width = device.width - 2 * (theme.TARGET + GAP)
        self.height = device.height - self.bar_height - GAP
        """As much of the body as is in view."""
        self._keys_width = self.width
        if self._rows and self.wide:
            wanted = (len(self._rows[0]) + _MAIN - 1) * _WIDEST_KEY * self.zoom
            self._keys_width = min(wanted, self.title_width * 0.7)
            self.title_width -= self._keys_width + GAP
        elif self._rows:
            self.height -= len(rows) * self._key_height + _MARGIN

    def around(
        self,
        title: ft.Control,
        body: Sequence[ft.Control],
        open_menu: Action,
        ground: ft.Gradient | None = None,
    ) -> ft.Control:
        """The whole screen. `title` has `title_width` and `bar_height` to itself."""
        device, t = self._device, self._device.t
        keys = [self._row(row) for row in self._rows]
        leave = (
            icon_button(ft.Icons.ARROW_BACK, t("Back"), device.navigator.back, "back")
            if device.role.is_host
            else ft.Container(width=_MARGIN - 6)
        )
        bar = [
            leave,
            ft.Container(title, expand=True),
            *(keys if self.wide else []),
            icon_button(ft.Icons.MORE_HORIZ, t("Menu"), open_menu, "menu"),
        ]
        content = ft.Container(
            stacked(body), padding=ft.Padding.only(left=_MARGIN, right=_MARGIN, bottom=GAP)
        )
        parts: list[ft.Control] = [
            ft.Container(
                ft.Row(bar, spacing=2), height=self.bar_height, padding=ft.Padding.symmetric(horizontal=4)
            ),
            ft.Column([content], scroll=ft.ScrollMode.AUTO, expand=True),
        ]
        if keys and not self.wide:
            padding = ft.Padding.only(left=_MARGIN, right=_MARGIN, top=4, bottom=_MARGIN)
            parts.append(ft.Container(stacked(keys, 0), padding=padding))
        whole = stacked(parts, 0, tight=False)
        return ft.Container(
            whole, width=device.width, gradient=ground, theme=_ON_ANY_GROUND, dark_theme=_ON_ANY_GROUND
        )

    def _row(self, row: KeyRow) -> ft.Control:
        shares = [_MAIN if key is self._rows[-1][-1] else 1 for key in row]
        gap = GAP if _MAIN in shares else 0
        unit, drawn = (self._keys_width - gap * (len(row) - 1)) / sum(shares), list[ft.Control]()
        for key, share in zip(row, shares, strict=True):
            width, size = unit * share, (13.5 if share == 1 else 16 if self.wide else 18) * self.zoom
            drawn.append(
                draw_key(self.pen, key, width, self._key_height, size=size)
                if key
                else ft.Container(width=width)
            )
        return ft.Row(drawn, spacing=gap)


_GAP = 6
_MARK = 32
_BESIDE_THE_NAME = _MARK + 16
_READABLE = 13


class Pick(NamedTuple):
    """A player's button in a `pick_grid`. It keeps its size and place, whoever is chosen.

    Without an `action` it is disabled. `chosen` is None where a tap acts at once. A chosen one shows its
    `place` if it has one, and else a tick. The screen's main button takes the `suggested` one.
    """

    name: str
    face: Face
    action: Action | None
    id: str
    chosen: bool | None = None
    place: int = 0
    suggested: bool = False


def pick_grid(pen: Pen, picks: Sequence[Pick], width: float) -> ft.Control:
    """In the fewest rows at which every name can be read. First names stand in where full ones cost a row."""
    height = theme.TARGET * pen.scale

    def room(columns: int) -> float:
        return (width + _GAP) / columns - _GAP - _BESIDE_THE_NAME

    def readable(columns: int) -> bool:
        sizes = (
            fitted_size(one.name, theme.STRONG, height, room(columns), height - 4, lines=3) for one in picks
        )
        return min(sizes) >= _READABLE * pen.scale

    most = 2 if len(picks) in (2, 4) else min(len(picks), int(width // 104))
    if not readable(max(most, 1)):
        names = short_names([one.name for one in picks])
        picks = [one._replace(name=name) for one, name in zip(picks, names, strict=True)]
    columns = next((columns for columns in range(most, 1, -1) if readable(columns)), 1)
    return grid([_pick(pen, one, room(columns), height) for one in picks], columns, _GAP)


def _pick(pen: Pen, pick: Pick, room: float, height: float) -> ft.Control:
    fill, ink = (theme.ACCENT, theme.ON_ACCENT) if pick.chosen else (theme.RAISED, theme.INK)
    if not pick.action:
        fill, ink = theme.PAPER, theme.LINE
    mark: ft.Control
    if pick.place:
        mark = pen.write(f"{pick.place}.", 18, _MARK, ink, theme.DISPLAY)
    elif pick.chosen:
        mark = ft.Icon(ft.Icons.CHECK_CIRCLE, color=ink, size=24)
    else:
        mark = face(pick.face._replace(hat=""), _MARK, pen.scale)
    parts: list[ft.Control] = [
        ft.Container(mark, width=_MARK, alignment=ft.Alignment.CENTER),
        ft.Container(
            pen.write(pick.name, height / 3, room, ink, theme.STRONG, height=height - 4, lines=3), expand=True
        ),
    ]
    return tappable(
        ft.Row(parts, spacing=4),
        pick.action,
        id=pick.id,
        selected=pick.chosen,
        height=height,
        bgcolor=fill,
        border=ft.Border.all(2, theme.GOLD if pick.suggested else fill),
        border_radius=14,
        padding=ft.Padding.symmetric(horizontal=3),
    )


class StakesLine:
    """What the next round could change for the group. It reads the history in the background."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._past = visit, Past(visit.device.library)
        self._read_at: int | None = None

    @property
    def words(self) -> str:
        """Empty while nothing is known. A guest is told nothing of the group's other sessions."""
        device, game = self._visit.device, self._visit.game
        if not device.role.is_host:
            return ""
        if self._read_at != device.library.turnover:
            self._read_at = device.library.turnover
            self._past = Past(device.library)
            device.spawn(self._read(), lasting=True)
        self._past.follow(game)
        if stake := self._past.stake(game.session.id):
            return self._past.stake_words(device.t, stake)
        return ""

    async def _read(self) -> None:
        await self._past.read()
        self._visit.device.redraw()
