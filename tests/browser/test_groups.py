"""A club moves in with two years of scores, and the family plays on the same phone."""

from datetime import date

from tests.support.sheets import notebook


def test_two_years_come_in_once_and_a_second_group_changes_nothing_in_the_first(phone, tmp_path):
    (file := tmp_path / "club.csv").write_text(notebook(936, 9, date(2023, 1, 5), days_apart=7), "cp1252")
    phone.tap("history", "import")
    phone.choose("choose-file", file)
    phone.expect("changes", "104 new sessions")
    phone.tap("confirm")
    phone.expect("season-1")
    phone.tap("back", "import")
    phone.choose("choose-file", file)
    phone.expect("remarks", "104 sessions are here already")
    for beneath in ("choose-file", "season", "tally"):
        phone.tap("back")
        phone.expect(beneath)
    club = [phone.text(part) for part in ("tally", "last-evening")]
    assert "Åse" in club[0]

    phone.tap("settings", "groups", "new-group")
    phone.fill("name", "Family")
    phone.tap("confirm")
    phone.expect("group-2", "Family")
    phone.expect_gone("name")
    phone.tap("back", "new-game")
    phone.expect("player-1", "Player 1")
    phone.fill("name", "Åse")
    phone.tap("add-player")
    phone.expect("player-1", "Åse")
    phone.tap("next", "preset-norwegian", "next", "scores-only")
    phone.expect("deal")
    phone.tap("seat-1", "confirm")
    phone.expect("seat-1", "1 point")
    phone.tap("menu", "home")
    phone.expect("continue", "Åse: 1 point")
    phone.expect_gone("tally")

    phone.tap("group-1")
    phone.expect_gone("continue")
    assert [phone.text(part) for part in ("tally", "last-evening")] == club
    phone.tap("last-evening", "rematch")
    phone.expect("scores-only")
