"""The addresses that a release showed still lead to their screens."""

import pytest

from companion.app.session.starting import start_session
from companion.referee import Rules
from tests.support.evening import open_library
from tests.support.headless import Headless, screens


@pytest.mark.parametrize(
    ("route", "landmark"),
    [
        ("/", "new-game"),
        ("/?key=abc", "new-game"),
        ("/session/game", "dealer"),
        ("/ruling", "key-K"),
        ("/rules", "sheet-name"),
        ("/wizard", "preset-classic"),
        ("/history", "session-1"),
        ("/players", "player-1"),
        ("/settings", "backup"),
    ],
)
@screens
async def test_a_released_route_leads_to_its_screen(tmp_path, route, landmark):
    library = await open_library(tmp_path)
    start_session(library, "game", ["Ann", "Bo"], Rules())
    phone = await Headless().open(library, route)
    await phone.until(landmark)
    assert phone.device.navigator.route == route
    await library.close()
