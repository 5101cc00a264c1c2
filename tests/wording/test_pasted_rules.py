"""Rule sets as they arrive after a chat or a mail has had its way with them."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.referee import Record, RulesError, read_rules, write_record
from companion.referee.rules import OPTIONS
from companion.referee.twists import MAX_OWN_LENGTH, MAX_OWN_RULES, OwnRule
from companion.scores.register import RuleSet
from companion.wording.rules.sharing import SharedRules, already_saved, read_shared, write_shared
from companion.wording.translator import ENGLISH, LANGUAGES, translator

LINE = "rules: classic, low=7, burn_restricted=yes"
RULES = read_rules(LINE.removeprefix("rules:"))
SHARED_BY_1_0 = f"""Palace: Hytta • påske

• A 2 goes on anything, and anything may follow.
• A 10 burns the pile.
• A 10 cannot go on a higher card.
• After a 7, the next play must be a 7 or lower.
• A 10 can go on a 7.
• Four of a kind on top burns the pile.
• Whoever burns the pile plays again.
• The lowest card in hand starts: a 3, or else the next rank up.
• The first to lose 5 rounds loses the session.

{LINE}"""
OWN = (
    OwnRule("First out is crowned 👑"),
    OwnRule('Say "*hi*" to __all__ -- don\'t `wait` :) # ~x~ <b> 100%41...', 7),
    OwnRule("rules: specials, low=8 • Palace: «no» – [20:01] Bo: ok,", 15),
)
ODD = read_rules("norwegian, burn=10+A, blind_order=left_to_right, starter=dealers_left").changed(own=OWN)

BEFORE = [
    *("[25/12/2026, 20:01] Ann: ", "\u200e[25.12.2026, 20:01:33] Ann Li: ", "12/25/26, 8:01\u202fPM - Ann: "),
    *("Ann 14:01\n", "Ann, [25.12.2026 20:01]\n", "Ann — Today at 8:01 PM\n", "Ann: ", "[20:01] <ann> "),
    *("Try these rules: they are fun\n", "Here you go! ", "- ", "1. ", "> > "),
]
AFTER = [
    *("?", ")", " ^^", " 🃏", "\u3164", " Fri 14:01", " 25.12.2026", " 2 min ago", "\n+1", "\n=)"),
    *(" 👍", "👍🏽", " ❤️", " :)", " :thumbsup:", " (edited)", " (redigert)", " <This message was edited>"),
    *(" (redigerad)", " igår 20:15"),
    *(" 14:01", " 14.01 ✓✓", " 2:01 PM", " Edited 14:01", "\u200e", "\u2069", ".", "!!", " # ours", ". 🎉"),
    *("\n[25/12/2026, 20:02] Bo: ok", " [25/12/2026, 20:02] Bo: ok", "\nBo: why not skip=8?"),
    *(
        "\nBo 14:02\nfine rules: I like them",
        "\n\nSent from my phone",
        " Sendt fra min iPhone",
        "\nSeen",
        "\nwhy not skip=8?",
    ),
]


@pytest.mark.parametrize(
    "pasted",
    [
        *(before + LINE + "\nBo: ok" for before in BEFORE),
        *(LINE + after for after in AFTER),
        *(mark + LINE + mark for mark in ("`", "```", "*", "**", "_", "~", "||", '"')),
        *(f"“{LINE}”", f"```\n{LINE}\n```", f"<code>{LINE}</code>", f"*{LINE}* 👍", f"{LINE}\n> {LINE}"),
        *(LINE.replace("rules:", marker) for marker in ("", "*rules:*", "**Rules**:", "RULES :", "rules:\n")),
        *(LINE.replace("_", eaten) for eaten in ("", " ", "\\_", "*", "_\n", "\u200b_")),
        *(
            LINE.replace("7, ", f"7{gap}")
            for gap in (",\n\n", ",\r\n> ", "\n", "\n, ", " and ", " og ", "\n- ")
        ),
        *(LINE.replace("low=7", low) for low in ("low=\n7", "low = sevens", "*low=7*", "low=`7`", "low\n=7")),
        LINE.replace(" ", "\xa0"),
        LINE.replace("rules:", "Ann 14:01\nRegler:"),
        "rules:\n- classic\n- low=7\n- burn_restricted=yes",
    ],
)
def test_the_line_is_read_whatever_surrounds_it(pasted):
    assert read_shared(pasted) == (RULES, None)


def joined(text):
    return " ".join(text.split())


CHATS = {
    "nothing": lambda text: text,
    "joined": joined,
    "joined under a sender": lambda text: "Ann 14:01\n" + text.replace("\n", " "),
    "dashes, joined": lambda text: joined(text.replace("\n•", "\n-")),
    "stars": lambda text: text.replace("\n•", "\n*"),
    "no bullets, joined": lambda text: joined(text.replace("\n•", "\n")),
    "exported": lambda text: f"[25/12/2026, 20:01] Ann: {text}\n[25/12/2026, 20:02] Bo: ok",
    "mailed": lambda text: "\r\n".join(
        textwrap.fill(
            line,
            60,
            initial_indent="> ",
            subsequent_indent="> ",
            break_on_hyphens=False,
            break_long_words=False,
        )
        for line in text.splitlines()
    ),
    "emphasis eaten": lambda text: re.sub("[*_`~]", "", text),
    "typographic": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text).replace("--", "—").replace(":)", "🙂"),
    "bold title": lambda text: "*" + text.replace("\n", "*\n", 1) + " (edited)",
    "twice": lambda text: f"{text}\n\n{text}",
}


@pytest.mark.parametrize("chat", CHATS)
def test_a_whole_message_keeps_its_rules_and_its_name(chat):
    assert read_shared(CHATS[chat](SHARED_BY_1_0)) == (RULES, "Hytta • påske")
    for language in LANGUAGES:
        for name in ("Cabin rules", "Hytta - påske 2026", "Our rules: classic", "Ø" * 40):
            for rules in (RULES, ODD):
                assert read_shared(CHATS[chat](write_shared(translator(language), rules, name))) == (
                    rules,
                    name,
                )


def test_own_rules_can_be_read_in_the_message_and_come_with_its_last_line_or_a_record():
    message = write_shared(ENGLISH, ODD)
    assert all(rule.text in message for rule in OWN)
    assert read_shared(message.splitlines()[-1]).rules == ODD
    assert read_shared(write_record(Record(("Ann", "Bo"), ODD, 0, ()))).rules == ODD


def test_the_longest_own_rules_can_be_shared():
    rules = RULES.changed(own=(OwnRule("“" * MAX_OWN_LENGTH),) * MAX_OWN_RULES)
    assert read_shared(write_shared(ENGLISH, rules)).rules == rules


@pytest.mark.parametrize(
    "count",
    [
        "The last line is for the app, and has 3 parts.",
        "Den siste linjen er for appen og har 3 deler.",
        "Den sista raden är till för appen och har 3 delar.",
    ],
)
def test_a_message_from_an_earlier_release_still_shows_that_it_is_cut(count):
    message = f"Palace: Hytta\n\n{count}\nrules: classic, low=7"
    assert read_shared(f"{message}, swap=no") == (read_rules("low=7, swap=no"), "Hytta")
    with pytest.raises(RulesError, match="cut short"):
        read_shared(message)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_message_that_is_cut_anywhere_is_refused(language):
    message = write_shared(translator(language), ODD, "Hytta")
    for end in range(len(message)):
        with pytest.raises(RulesError):
            read_shared(message[:end])


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        *(
            ("rules: classic, low=7" + end, "cut short")
            for end in (
                ",",
                ", \n",
                ",\nBo: ok",
                ", 14:01",
                ",…",
                "… Read more",
                ", burn_res",
                ", skip=",
                "+",
            )
        ),
        ("`rules: classic, low=7,`", "cut short"),
        ('rules: classic, own="First out is', "cut short"),
        (LINE + "\nBo: or rules: specials", "more than one set"),
        (LINE + " but no twos", "cannot be"),
        ("rules: classic, low=7 or 8", "cannot be"),
        ("rules: classic, low=7 skip: 8", "cannot be"),
        ("rules: classic, ~low=7~, skip=8", "no option"),
        ("rules: classic,\nfly=yes", "no option"),
    ],
)
def test_a_doubtful_paste_says_why(pasted, cause):
    with pytest.raises(RulesError, match=cause):
        read_shared(pasted)


@pytest.mark.parametrize(
    ("saved", "pasted", "same"),
    [
        ("Hytta • påske", "Hytta - Påske", True),
        ("Hytta 2", "Hytta", True),
        ("Hytta", None, True),
        ("Husregler", "Hytta", True),
        ("Hytta", "Pub", False),
    ],
)
def test_a_set_is_known_again_by_its_rules_and_what_is_left_of_its_name(saved, pasted, same):
    sets = {"a": RuleSet(name=saved, rules=ODD), "b": RuleSet(name=saved, rules=RULES)}
    assert already_saved(SharedRules(RULES, pasted), sets) == ("b" if same else None)


SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)
PIECES = st.sampled_from(OPTIONS) | st.sampled_from(
    [*'=,+\n\n "“”*_%#>•.7A\0', "rules:", "classic", "yes", "own=", 'own="x"', "Palace: ", "20:01", "%0A"]
)
TEXTS = st.lists(PIECES | st.text(max_size=3), max_size=10).map("".join)


@SEEDED
@given(st.sampled_from(["", "rules: ", LINE, SHARED_BY_1_0]), TEXTS, st.sampled_from(["", "\n" + LINE]))
def test_any_paste_gives_rules_that_can_be_saved_or_a_clear_error(start, text, end):
    try:
        shared = read_shared(start + text + end)
    except RulesError as error:
        assert ENGLISH.problem(error).endswith(".")
    else:
        assert RuleSet(name=shared.name or "Untitled", rules=shared.rules).rules == shared.rules


@SEEDED
@given(st.lists(TEXTS, min_size=1, max_size=3), st.sampled_from(list(CHATS)))
def test_any_own_rule_survives_any_chat(texts, chat):
    texts = ["x " + re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)[:50] for text in texts]
    rules = RULES.changed(own=tuple(map(OwnRule, texts)))
    assert read_shared(CHATS[chat](write_shared(ENGLISH, rules, "Hytta"))) == (rules, "Hytta")
