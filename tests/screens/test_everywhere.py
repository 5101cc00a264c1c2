"""What holds on every screen."""

import flet as ft
import pytest

from companion.storage.store import Store
from companion.views.widgets import theme
from tests.support.evening import stored_sessions
from tests.support.headless import screens, words
from tests.support.monkey import let_loose


@screens
async def test_a_monkey_breaks_nothing_and_finds_every_button_labelled(tmp_path):
    def labelled(phone):
        for id, button in phone.buttons().items():
            assert "".join(words(button)).strip(), id
        for field in (one for one in phone.controls() if isinstance(one, ft.TextField)):
            # Without a colour of its own, what is typed on the felt is dark on dark.
            assert field.text_style.color == theme.INK

    library, visits = await let_loose(tmp_path, 1, 500, labelled)
    store = Store(tmp_path)
    assert {one.id: one for one in stored_sessions(store)} == {
        id: g.session for id, g in library.games.items()
    }
    assert store.read_register() == library.groups
    assert not store.notices
    assert len(visits) > 80


def contrast(one, other):
    def luminance(colour):
        channels = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize(
    "scheme", [theme.LIGHT, theme.DARK, theme.FELT_SCHEME], ids=["light", "dark", "felt"]
)
def test_text_meets_wcag_aa(scheme):
    slots = {slot.replace("_", ""): colour for slot, colour in scheme.items()}
    on = {
        (theme.PAPER, theme.PANEL, theme.RAISED): (theme.INK, theme.MUTED, theme.ACCENT, theme.DANGER),
        (theme.FELT, theme.BURNT_FELT, theme.TRAY): (theme.ON_FELT, theme.FELT_MUTED, theme.GOLD),
        (theme.KEY, theme.CARD): (theme.ON_KEY, theme.CARD_INK, theme.CARD_RED),
        (theme.ACCENT,): (theme.ON_ACCENT,),
        (theme.WARNING,): (theme.ON_WARNING,),
        (theme.GOLD, theme.CARD): (theme.ON_GOLD,),
        (theme.FIRE,): (theme.ON_FIRE,),
    }
    for ground, ink in ((ground, ink) for grounds, inks in on.items() for ground in grounds for ink in inks):
        assert contrast(slots.get(ground, ground), slots.get(ink, ink)) >= 4.5, (ground, ink)
