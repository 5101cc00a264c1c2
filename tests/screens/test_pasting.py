"""Pasting a rule set into the wizard."""

from companion.referee import read_rules
from companion.referee.twists import OwnRule
from companion.wording.rules.sharing import write_shared
from companion.wording.translator import ENGLISH
from tests.support.evening import open_library
from tests.support.headless import Headless, screens
from tests.wording.test_pasted_rules import CHATS

RULES = read_rules("classic, low=7, burn_restricted=yes").changed(own=(OwnRule("Say *hi*, always", 7),))
MESSAGE = write_shared(ENGLISH, RULES, "Hytta • påske")


def saved(library):
    return [(one.name, one.rules) for one in library.register.active_rule_sets.values()]


@screens
async def test_what_was_read_is_shown_before_saving_and_saved_once(tmp_path):
    library = await open_library(tmp_path)
    phone = await Headless().open(library, "/wizard")
    await phone.tap("more-rules", "paste-set")
    await phone.fill("pasted", MESSAGE.partition(" burn_restricted")[0])
    await phone.tap("confirm")
    assert "cut short" in phone.text("paste-fault")

    await phone.fill("pasted", MESSAGE)
    for shown in ("Hytta • påske", "7 or lower", "cannot go on a higher card", "Say *hi*, always"):
        assert shown in phone.text("paste-read")
    assert saved(library) == []
    await phone.tap("confirm")

    for again in (CHATS["dashes, joined"](MESSAGE), MESSAGE.replace("•", "-"), MESSAGE.splitlines()[-1]):
        await phone.tap("more-rules", "paste-set")
        await phone.fill("pasted", again)
        await phone.tap("confirm")
    assert "pasted" not in phone.named()
    assert saved(library) == [("Hytta • påske", RULES)]
