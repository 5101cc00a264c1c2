from tests.browser.monkey import let_loose
from tests.browser.phone import SMALL_PHONE


def test_a_short_monkey_run_breaks_nothing(server, new_phone):
    assert len(let_loose(server, new_phone(size=SMALL_PHONE), 100)) > 20
