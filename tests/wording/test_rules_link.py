"""A link carries a set of rules, and whatever else it is made to carry is refused at once."""

import re
import time
import zlib
from base64 import urlsafe_b64encode
from contextlib import suppress
from random import Random
from string import ascii_letters
from urllib.parse import quote

import pytest

from companion.referee import PRESETS, OwnRule, RulesError
from companion.referee.text.pasted import MAX_LENGTH
from companion.wording.rules.sharing import read_link, read_pasted, write_link, write_shared
from companion.wording.translator import ENGLISH
from tests.support.random_rules import random_rules, twisted

SITE = "https://example.org/palace/"


def code_of(link):
    return link.rpartition("/")[2]


def packed(content):
    return urlsafe_b64encode(
        zlib.compress(content if isinstance(content, bytes) else content.encode())
    ).decode()


def test_any_rules_and_name_come_back_from_after_the_hash():
    own = (OwnRule('rules: "100%" #/rules/x, low=7 小明'), OwnRule("Bow", 13))
    for seed, name in enumerate([None, "Hytta på fjellet", "rules: low=7", "小明 🎉"] * 10):
        rng = Random(seed)
        rules = twisted(random_rules(rng)[0], rng).changed(own=own[: seed % 3])
        link = write_link(SITE, rules, name)
        assert link.partition("#")[0] == SITE
        assert read_link(code_of(link)) == read_pasted(f"Ours: {link}.\nSee you!") == (rules, name)


def test_the_most_that_a_table_can_write_fits_in_a_link():
    rng = Random(1)
    own = tuple(OwnRule("".join(chr(rng.randint(0x4E00, 0x9FA5)) for _ in range(200))) for _ in range(20))
    rules = twisted(PRESETS["classic"], rng).changed(own=own)
    assert read_link(code_of(write_link(SITE, rules))).rules == rules


def test_a_link_holds_no_key():
    assert write_link(f"{SITE}?key=secret#/session/x", PRESETS["classic"]) == write_link(
        SITE, PRESETS["classic"]
    )


def test_a_message_that_mentions_a_link_is_read_as_a_message():
    other = write_link(SITE, PRESETS["norwegian"])
    assert read_pasted(f"{other}\n{write_shared(ENGLISH, PRESETS['specials'])}").rules == PRESETS["specials"]


@pytest.mark.parametrize(
    "chat",
    [
        "Our house rules: {link}",
        "Our rules: Norwegian\n{link}",
        "Palace: our rules: {link}",
        "Husreglene våre: {link}. Ses!",
        "[20:01] Åsa: våra regler: <{link}> 🎉\n[20:02] Bo: rules: ok",
        "_{link}_",
        "[{link:.50}…]({link})",
        "https://mail.example/?to={wrapped}&from=Ann",
    ],
)
def test_a_link_is_read_amid_any_text(chat):
    for name in ("Hut", "Hut 2", "Hut 33"):
        link = write_link(SITE, PRESETS["specials"], name)
        pasted = chat.format(link=link, wrapped=quote(link, safe=""))
        assert read_pasted(pasted) == (PRESETS["specials"], name)


def test_two_links_are_a_question():
    with pytest.raises(RulesError, match="more than one set"):
        read_pasted(" or ".join(write_link(SITE, PRESETS[name]) for name in ("classic", "specials")))


def test_a_link_ends_on_a_letter_and_has_no_long_run_and_those_that_were_sent_still_open():
    old_faults = set()
    for seed in range(300):
        rng = Random(seed)
        own = tuple(OwnRule("".join(rng.choices(ascii_letters, k=150))) for _ in range(4))
        rules = PRESETS["classic"].changed(own=own)
        link = write_link(SITE, rules)
        assert link[-1].isalpha() and max(map(len, link.split("-"))) <= 300
        line = ", ".join(["\nclassic", *(f'own="{rule.text}"' for rule in own)])
        sent = packed(line).rstrip("=")
        if faults := {*re.findall("-$", sent), *map(len, re.findall("[^-]{301}", sent))}:
            old_faults |= faults
            assert read_pasted(link).rules == read_pasted(f"{SITE}#/rules/{sent}").rules == rules
    assert old_faults == {"-", 301}


def test_a_link_that_is_cut_anywhere_is_refused_and_never_read_as_fewer_rules():
    code = packed("Hut\nspecials, snap=yes, hand=4").rstrip("=")
    for damaged in (*(code[:end] for end in range(len(code))), "æøå", packed(b"\n\xff")):
        with pytest.raises(RulesError, match="damaged or cut short"):
            read_link(damaged)


@pytest.mark.parametrize(
    "code",
    ["A" * 100_000, packed("\n" + " " * 10_000_000), packed("\nclassic" + " " * MAX_LENGTH)],
    ids=["long", "unpacks to megabytes", "just over a paste"],
)
def test_a_link_has_the_limit_of_a_paste(code):
    with pytest.raises(RulesError, match="too long"):
        read_link(code)


@pytest.mark.parametrize(
    "run",
    [
        " ",
        "a",
        ",",
        "=",
        "\n",
        "*",
        ">",
        "+2",
        '"',
        "own ",
        'own="',
        "rules:",
        "a ",
        "%41",
        "Palace:",
        "\u0301",
    ],
)
def test_a_long_run_up_to_the_limit_is_answered_at_once(run):
    filler = run * ((MAX_LENGTH - 40) // len(run))
    for content in (
        f"{filler}\nclassic",
        f"\n{filler}x",
        f"\nclassic, low={filler}x",
        f'\ntwist="{filler}x"',
    ):
        start = time.process_time()
        with suppress(RulesError):
            read_link(packed(content))
        assert time.process_time() - start < 1, content[:20]
