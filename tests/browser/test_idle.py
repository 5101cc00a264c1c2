"""A phone lies on the table all evening."""

import pytest

from tests.browser.phone import Phone
from tests.browser.playing import start_game

COUNT_FRAMES = """() => {
    const ask = requestAnimationFrame;
    window.asked = 0;
    window.requestAnimationFrame = (draw) => (window.asked++, ask(draw));
}"""


@pytest.mark.parametrize("way", [(), ("menu", "middle")])
def test_a_burn_is_drawn_in_motion_and_then_nothing_is(browser, server, way):
    phone, pictures = Phone(browser, size=(360, 510), device_scale_factor=0.5), []
    phone.page.on("response", lambda answer: "/art/" in answer.url and pictures.append(answer.status))
    start_game(phone.open(server.url))
    phone.tap(*way, "key-5")
    phone.expect_gone("message")
    phone.page.evaluate(COUNT_FRAMES)
    phone.tap("key-10")
    phone.expect("ruling", "Burned")
    phone.page.wait_for_timeout(3000)
    in_motion = phone.page.evaluate("asked")
    phone.page.wait_for_timeout(2000)
    assert phone.page.evaluate("asked") == in_motion > 2
    assert len(pictures) > 10 and set(pictures) <= {200, 304}
    phone.close()
