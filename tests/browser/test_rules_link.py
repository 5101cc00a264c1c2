"""A friend scans a table's code, on a phone that has never seen Palace."""

from companion.referee.text.typed_rules import read_typed_rules
from companion.wording.rules.sharing import write_link
from tests.browser.installed import FOLDER

HUT = read_typed_rules('specials, twist="cards=7 on=A fits=no", own="Taperen lager té"')


def test_a_link_opens_on_an_empty_install_with_its_rules_and_can_be_passed_on(host, new_process):
    link = write_link(host.url + FOLDER, HUT, "Hytta")
    with new_process() as phone:
        phone.open(link)
        phone.expect("paste-read", "Hytta")
        phone.expect("agreed-made-1", "A 7 cannot go on an ace.")
        phone.tap("confirm")
        phone.expect("new-game")
        phone.tap("rule-sheet")
        phone.expect("crib", "Taperen lager té")
        phone.tap("share-rules", "as-link")
        assert phone.text("rules-link") == link
    assert not [path for path, _ in host.answers if link.rpartition("/")[2] in path]
