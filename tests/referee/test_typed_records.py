"""Entries, lists of players and whole records as people type them, and the forms that must be refused."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.referee import Record, RecordError, read_records, read_rules, write_record
from companion.referee.text.cards import NORWEGIAN_COUNTS, PLURALS, RANK_WORDS, SETS
from companion.referee.text.notation import write_entry
from companion.referee.twists import MAX_OWN_LENGTH, MAX_OWN_RULES, OwnRule
from tests.support.paths import ROOT

START = "players: Ann, Bo, Cy\nAnn: 2\n"


def read_back(line):
    (record,) = read_records(START + line)
    assert record.lines == (2, 3)
    return write_entry(record.entries[1], record.players)


def each(forms):
    return [(typed, meant) for meant, some in forms.items() for typed in some.split(" | ")]


MEANT = {
    "3 3 3": "three 3s | Three 3's | 3 3’s | three threes | 3 threes | tre treere | 3 treere | tre 3-ere"
    " | 3x3 | 3 x3 | triple 3 | trips 3s | three of a kind, 3s | tre like i 3 | 333 | 3-3-3 | 3, 3 and 3",
    "5 5": "two 5s | two fives | to femmere | to 5ere | to 5'ere | 2 fives | 5x2 | 5 ×2 | 5 X 2 | 5*2"
    " | 5♠ x2 | 5 twice | 2x5s | 2 x fives | a pair of 5s | pair 5 | par i 5 | et par femmere | double five"
    " | 5 5. | 5 5! | 5 5… | 5 5 👍 | 5 5 :) | 5 5 (edited) | 5 5 14:01 | 5 5\u200e | 5 5,. | 5 & 5"
    " | 5 og 5 | 5+5 | 5 (x2)"
    " | 5/5 | 5-5 | 55 | 5 and a 5 | fem fem | **5 5** | *5* *5* | `5 5` | “5 5” | (5 5) | plays 5 5"
    " | legger to femmere | spar 5, hjerter 5 | 5\ufe0f\u20e3 5\ufe0f\u20e3",
    "K K": "two kings | two Ks | 2 kings | to konger | 2xK | Kx2 | K x 2 | king x2 | KK | pair of kings.",
    "K Q": "a king and a queen | a king, a queen | a K and a Q",
    "5": "plays a 5 | a five | one 5s | 5。",
    "7 7": "7 x two | seven x2 | sju ganger to",
    "9 9": "pair of 9s | pair of nines | par niere",
    "A A": "two aces | two As | to ess | par i ess",
    "6 6 6 6": "four sixes | fire seksere | 6x4 | six x4 | quad 6s",
    "10 10": "two tens | two 10s | 10x2 | 1010 | to tiere",
    "joker joker": "two jokers | to jokere | joker x2",
    "joker=9": "joker as 9 | joker som nier | joker (9)",
    "K": "a king | one king | 1 king | en konge | the K | 1xK | sparkonge",
    "8": "an 8 | en åtter | åtte | 8x1",
    "5 5 6": "two 5s and a 6 | 5x2 6 | to femmere og en sekser",
    "3 4 5": "tre fire fem | 3-4-5",
    "add 7 7": "add two 7s | adds 7x2 | throws in 7 7.",
    "chance Q": "chance a queen | chances Q! | sjanse dame",
    "chance ?": "chance ?.",
    "pickup": "picks up. | picks up the pile | takes the pile | tar inn | plukker opp 😭",
    "pickup 5 5": "pickup two 5s",
    "anyway K K": "anyway two kings",
    "out": "out! | is out | er ute 🎉",
    "holds 0 2 3": "holds zero two three | holds 0/2/3 | holds 0-2-3 | holds 0, 2 and 3.",
}
# As 1.0.0 reads them.
UNCHANGED = {
    "3 3": "3 3s | three 3 | three three | three, 3s | 3s 3s | three♠ 3s | three of clubs 3s",
    "2 5": "2 5s | two 5 | two five | two 5h",
    "A 5": "a 5 | A 5s",
    "A K": "a k | A, king | ace king",
    "2 A": "2 ess | two ess",
    "A joker": "a joker",
    "joker A 9": "joker as 9h | joker, as, 9",
    "2 3 4": "two three four",
    "A": "as | ess",
}


@pytest.mark.parametrize(("typed", "meant"), each(MEANT) + each(UNCHANGED))
def test_what_a_player_did_is_read_as_it_was_meant(typed, meant):
    assert read_back(f"Bo: {typed}") == f"Bo: {meant}"


LINES = {
    "Bo: 5": "2. Bo: 5 | 2) Bo: 5 | (2) Bo: 5 | 2.Bo: 5 | 2 Bo: 5 | 2: Bo: 5 | b) Bo: 5 | > Bo: 5 | >> Bo: 5"
    " | - Bo: 5 | -Bo: 5 | – Bo: 5 | * Bo: 5 | • Bo: 5 | > - 2. Bo: 5 | - [x] Bo: 5 | **Bo:** 5 | **Bo**: 5"
    ' | *Bo: 5* | _Bo: 5_ | `Bo: 5` | “Bo: 5” | "Bo: 5" | @Bo: 5 | Bo\u200e: 5 | \u202aBo: 5\u202c'
    " | [20:01] Bo: 5 | [25/12/2026, 20:01:33] Ann: Bo: 5 | 25.12.2026, 20:01 - Eva Li: Bo: 5"
    " | 12/25/26, 8:01\u202fPM - Bo: 5 | 20.01 Bo: 5 | fre. 20:01 Bo: 5 | Bo (20:01): 5 | 👉 Bo: 5",
    "turn: Bo": "turn: Bo. | - turn: *Bo* | turn: Bo 👈",
    "pile: 4 5 5": "pile: 4, two 5s. | 3. pile: 4 5x2",
    "pile: 2 8 9 10": "pile: 2 8-9-10 | *pile*: 2 8/9/10",
    "pile:": "pile: empty | **pile:**",
    "draw: 0": "draw: 0. | draw: none",
    "direction: anticlockwise": "direction: anticlockwise. | direction: mot klokka",
    "counts: off": "> counts: off!",
}


@pytest.mark.parametrize(("typed", "meant"), each(LINES))
def test_marks_around_a_line_are_passed_over(typed, meant):
    assert read_back(typed) == meant


REFUSED = {
    "two 5s or five 2s": "Bo: 2x5 | Bo: 2 × 5 | Bo: 2*5 | Bo: 2x 5 | Bo: two x 5",
    "three 2s or two 3s": "Bo: 3x2",
    "could count one card or both": "Bo: 5 5 x2",
    "a count and a card, or two cards": "Bo: to 5 | Bo: tre fem | Bo: five 6s 7s | Bo: four five 6s"
    " | pile: two kings a 5 | Bo: five to eight | Bo: 5 to 8 | Bo: 2 5s and 3 6s | Bo: a 5 and 5"
    " | Bo: four 5s 6♠",
    "does not say how many": "Bo: kings | Bo: 5's | Bo: femmere | Bo: pair of 5s and 6s",
    "may not be meant as a card": "Bo: 10 fire",
    "from 1 to 12": "Bo: Kx99 | Bo: 0 kings",
    "is not a card": "Bo: 5-8 | Bo: 5? | Bo: 5.5 | Bo: 1 | Bo: 56 | Bo: pair | Bo: 5 or 6 | Bo: ~5~ 6"
    " | pile: 👍 | Bo: 5 🔟 | Bo: 5 5.10 | Bo: not 5",
    "not one of the players": "~~Bo: 5~~ | 2. Di: 5 | Bo 5 14:01",
}


@pytest.mark.parametrize(("typed", "cause"), each(REFUSED))
def test_a_form_that_could_mean_two_things_is_refused(typed, cause):
    with pytest.raises(RecordError, match=f"line 3: .*{cause}"):
        read_back(typed)


@pytest.mark.parametrize(
    ("listed", "lines", "players"),
    [
        *(
            (f"Ann, Bo{joiner}Cy", "Cy: 4", "Ann|Bo|Cy")
            for joiner in (" and ", ", and ", " AND ", " og ", " & ", "&", " + ", " / ")
        ),
        ("Ann and Bo and Cy", "", "Ann|Bo|Cy"),
        ("Ann, Bo and Cy", "dealer: Bo", "Ann|Bo|Cy"),
        ("Ann, Bo and Cy.", "1. turn: cy", "Ann|Bo|Cy"),
        ('Ann, "Bo, Jr" and "Cy"', "Cy: 4", "Ann|Bo, Jr|Cy"),
        ("Ann, Bo, Cy.", "Cy: 4", "Ann|Bo|Cy"),
        ("A. Lee and Bo Jr. and Cy", "Bo Jr.: 4", "A. Lee|Bo Jr.|Cy"),
        ("1. Ann, 2. Bo", "Ann: 4\nBo: 5", "Ann|Bo"),
        ("Ann Bo Cy", "Ann: 4\nBo: 5\nCy: 6", "Ann|Bo|Cy"),
        ("Mum and Dad, Bo and Cy", "Mum and Dad: 4\nBo: 5", "Mum and Dad|Bo|Cy"),
        ("Ann, Bo and Cy", "Bo and Cy: 4", "Ann|Bo and Cy"),
        ("Ann, Bo and Cy", "Ann: 4", "Ann|Bo and Cy"),
        ("Bo, Bo and Cy", "Bo: 4", "Bo|Bo and Cy"),
        ("Ann, Bo Jr.", "Ann: 4", "Ann|Bo Jr."),
        ("Sandy, Roger", "Roger: 4", "Sandy|Roger"),
        ("Ann, \u3164", "\u3164: 4", "Ann|\u3164"),
    ],
)
def test_the_round_shows_who_the_players_are(listed, lines, players):
    (record,) = read_records(f"players: {listed}\n{lines}")
    assert record.players == tuple(players.split("|"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("players: Ann, Bo and Cy\nBo and Cy: 4\nCy: 5", "line 3: “Cy” is not one of"),
        ('players: Ann, "Bo and Cy"\nCy: 5', "line 2: “Cy” is not one of"),
        ("players: Ann, \u2800, Bo", "line 1: .* can be seen"),
        ("players: Ann, Bo\n" + "---\n" * 30_001, "more than 30,000 lines"),
        ("players: Ann, Bo\nrules: table_cards=2\nAnn: holds 3 3 2", "from 0 to 2"),
        ("players: Ann, Bo\nrules: decks=2\ndraw: 105", "from 0 to 104"),
        ('players: Ann, Bo\nrules: own="never closed', "lacks its quotes"),
    ],
    ids=range(7),
)
def test_a_doubtful_round_is_refused(text, cause):
    with pytest.raises(RecordError, match=cause):
        list(read_records(text))


def test_counts_may_be_as_large_as_the_deal():
    (record,) = read_records("players: Ann, Bo\nrules: table_cards=5\nAnn: holds 9 5 5")
    assert write_entry(record.entries[0], record.players) == "Ann: holds 9 5 5"


def test_a_name_that_looks_like_a_mark_is_still_that_player():
    (record,) = read_records(
        "players: Bo, 2. Bo, - Bo, Bo!, - players\n2. Bo: 5\n- Bo: 5\nBo!: 5\n- players: 5"
    )
    assert [entry.seat for entry in record.entries] == [1, 2, 3, 4]


PLAIN = "players: Ann, Bo, Cy\nrules: norwegian, low=7\ndealer: Bo\nCy: 4 4\nAnn: pickup\nturn: Bo"


@pytest.mark.parametrize(
    "mangle",
    [
        lambda lines: [f"> {line}\n>" for line in lines],
        lambda lines: [f"{number}. {line}." for number, line in enumerate(lines, 1)],
        lambda lines: [f"**{line}**" for line in lines],
        lambda lines: ["__" + line.replace(":", "__:") for line in lines],
        lambda lines: [f"[25/12/2026, 20:0{at}] Eva: {line}" for at, line in enumerate(lines)],
        lambda lines: [f"Ann, [25.12.2026 20:01]\n{line}" for line in lines],
        lambda lines: ["```text", *lines, "```"],
        lambda lines: ["- players: four tonight", "1. Ann: 3", *lines],
    ],
)
def test_a_whole_record_survives_a_chat_or_a_list(mangle):
    assert list(read_records("\n".join(mangle(PLAIN.splitlines())))) == list(read_records(PLAIN))


def test_own_rules_of_any_kind_and_length_read_back():
    texts = [
        'say "hi" # or, rules: low=7',
        "100% %41",
        *(letter * MAX_OWN_LENGTH for letter in '"#“👑\u200b'),
    ]
    own = [OwnRule(texts[at % len(texts)], at if 2 <= at <= 15 else None) for at in range(MAX_OWN_RULES)]
    record = Record(("Ann", "Bo"), read_rules("specials, burn=10+A").changed(own=tuple(own)), 0, ())
    assert list(read_records(write_record(record))) == [record]


PIECES = st.sampled_from([*RANK_WORDS, *PLURALS, *SETS, *NORWEGIAN_COUNTS]) | st.sampled_from(
    [
        *'x×*=?,;:.-+&#"“”()[]>♠²٣ \n\0',
        "Bo: ",
        "pile:",
        "\nplayers:",
        "rules:",
        "joker",
        " and ",
        "20:01",
        "own=",
    ]
)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(
    st.sampled_from(["", "players: ", START, START + "Bo: ", START + "pile: ", "players: Ann, Bo\nrules: "]),
    st.lists(PIECES | PIECES.map(" {} ".format) | st.text(max_size=3), max_size=6).map("".join),
)
def test_any_text_gives_records_that_read_back_or_a_clear_error(start, text):
    try:
        records = list(read_records(start + text))
    except RecordError as error:
        assert error.line >= 1 and error.cause.endswith(".")
    else:
        assert list(read_records("".join(map(write_record, records)))) == records


def test_the_forms_in_the_manual_are_read_as_it_says():
    manual = (ROOT / "docs/reference/record.md").read_text("utf-8")
    table = manual.partition("| Kind | Typed | Read as |")[2].partition("\n\n")[0]
    rows = [re.findall("`(.+?)`", row) for row in table.splitlines()[2:]]
    assert len(rows) > 5
    for *forms, meant in rows:
        assert {read_back(f"Bo: {typed}") for typed in forms} == {f"Bo: {meant}"}
