from tests.browser.monkey import let_loose


def test_a_short_monkey_run_breaks_nothing(server, new_phone):
    assert len(let_loose(server, new_phone(size=(360, 510)), 100)) > 20
