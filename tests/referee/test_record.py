"""Records as people type and save them, and `palace check` on good and bad ones."""

import io
import json
import sys
import unicodedata
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion import check as checking
from companion.check import check
from companion.referee import Play, Record, Rules, SetTurn, read_cards, read_records, write_record
from companion.referee import entries as written
from companion.referee.text.names import KEYWORDS, name_key

CLEAN = """players: Åse, Bjørn, Kai
rules: norwegian, low=7, jokers=wild
dealer: Bjørn
Kai: 4 4
Åse: K
Bjørn: 10
Bjørn: joker=9
Kai: pickup
direction: anticlockwise
Åse: 5
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, as_json=True):
        file = tmp_path / "round.txt"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = check([str(file)], as_json)
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if as_json else out, err

    return run


SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "no last line end": CLEAN.strip().encode(),
    "UTF-8 with a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 LE": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed letters": unicodedata.normalize("NFD", CLEAN).encode(),
    "a terminal's colours": ("\x1b[1;32m" + CLEAN.replace("\n", "\x1b[0m\n")).encode(),
    "a DOS end mark": CLEAN.encode() + b"\x1a",
}
TYPED = {
    "a title": "Cabin, Friday: round 2\n=====\n" + CLEAN,
    "blank lines and spaces": CLEAN.replace("\n", "  \n\n \t").replace(": ", "  :\t "),
    "no spaces": CLEAN.replace(": ", ":").replace(", ", ","),
    "hard spaces": CLEAN.replace(" ", "\xa0"),
    "comments": CLEAN.replace("\n", ' # "so" it went\n# and then\n'),
    "semicolons": CLEAN.replace(",", ";").replace("4 4", "4;4;"),
    "commas": CLEAN.replace("4 4", "4, 4").replace("Kai\n", "Kai,\n", 1),
    "capitals": CLEAN.upper(),
    "names in another case": CLEAN.replace("Åse:", "åSE:").replace("r: Bjørn", "r: BJØRN"),
    "decomposed letters": CLEAN.replace("Åse:", unicodedata.normalize("NFD", "Åse:")),
    "suits": CLEAN.replace("4 4", "4♠️4♥").replace(": K\n", ": ks\n").replace("10", "10h"),
    "words": CLEAN.replace(": K\n", ": King of spades\n").replace("10", "T").replace("=9", " = nine"),
    "pick up": CLEAN.replace("pickup", "pick up").replace("anticl", "counter-cl"),
    "picks up": CLEAN.replace("pickup", "Picks up"),
    "quotes": CLEAN.replace("Kai", '"Kai"').replace("Åse", "“Åse”"),
    "spaced rules": CLEAN.replace("low=7, jokers=wild", "Low = 7 jokers = Wild."),
    "dealer before rules": CLEAN.replace("dealer: Bjørn\n", "").replace("rules:", "dealer: Bjørn\nrules:"),
}


def test_the_clean_record_gets_these_rulings(run):
    status, rulings, err = run(CLEAN)
    assert (status, err) == (0, "")
    assert [one["next"] for one in rulings] == ["Åse", "Bjørn", "Bjørn", "Kai", "Åse", "Åse", "Kai"]
    assert rulings[3] == {
        "line": 7,
        "verdict": "ok",
        "reason": None,
        "burn": None,
        "next": "Kai",
        "pile": ["joker=9"],
        "draw": 22,
        "cards": {"Åse": [3, 3, 3], "Bjørn": [3, 3, 3], "Kai": [3, 3, 3]},
        "out": [],
        "loser": None,
    }


@pytest.mark.parametrize("way", SAVED)
def test_a_record_reads_the_same_however_it_was_saved(run, way):
    assert run(SAVED[way]) == run(CLEAN)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(["€uro", "Øy"], "utf-8"), (["🦊", "ÅÅ", "Nguyễn"], "utf-8"), (["Øy", "Ñu", "ÅÅ"], "cp1252")],
)
def test_a_short_record_with_unusual_letters_keeps_its_names(run, names, encoding):
    text = f"players: {', '.join(names)}\n" + f"{names[-1]}: out\n" * 3
    assert run(text.encode(encoding))[1][0]["out"] == names[-1:]


@pytest.mark.parametrize("way", TYPED)
def test_a_record_reads_the_same_however_it_was_typed(way):
    (typed,), (clean,) = read_records(TYPED[way]), read_records(CLEAN)
    assert (typed.rules, typed.dealer, typed.entries) == (clean.rules, clean.dealer, clean.entries)
    assert [*map(name_key, typed.players)] == ["åse", "bjørn", "kai"]


START = "players: Ida, Jon\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "No round here"),
        ("\nIda: 5", 2, "No round here"),
        ("Ida: 5\n" + START, 1, "belongs below"),
        ("rules: norwegian\n" + START, 1, "belongs below"),
        ("players: Ida", 1, "at least 2"),
        ("players: " + ",".join("abcdefghijkl"), 1, "at most 11"),
        ("players: Ida, IDA", 1, "Two players"),
        ('players: "Ida, Jon', 1, "quotes"),
        ("players: Ida, " + "x" * 41, 1, "longer than 40"),
        ("players: Pile, Jon\nPile: 7", 2, "double quotes"),
        ("players: Players, Jon\nPlayers: 7", 2, "at least 2"),
        ("players: a,b,c,d,e,f\nrules: decks=1", 2, "too few"),
        (START + "rules: swedish", 2, "no preset called “swedish”"),
        (START + "rules: high=7", 2, "no option called “high”"),
        (START + "rules: low=1", 2, "low cannot be “1”"),
        (START + "rules: low=7, low=8", 2, "twice"),
        (START + "rules: low=2", 2, "both reset and low"),
        (START + "Ida: 5\nrules: classic", 3, "before the first entry"),
        (START + "dealer: Kai", 2, "“Kai” is not one of the players"),
        (START + "\n\nKai: 5", 4, "“Kai” is not one of the players"),
        (START + "Ida 5", 2, "no colon"),
        (START + "Ida:", 2, "no card"),
        (START + "Ida: 11", 2, "“11” is not a card"),
        (START + "Ida: joker=joker", 2, "not a card"),
        (START + "Ida: out 5", 2, "more than this entry takes"),
        (START + "Ida: holds 3 3", 2, "three counts"),
        (START + "Ida: holds 3 4 3", 2, "from 0 to 3"),
        (START + "draw: 53", 2, "from 0 to 52"),
        (START + "draw: -1", 2, "whole number"),
        (START + "draw: ²", 2, "whole number"),
        (START + "direction: left", 2, "clockwise"),
        (START + "counts: on", 2, "counts: off"),
        (START + "Ida: 5\n" + START + "Jon: \x1b[2J", 4, "“?[2j” is not a card"),
        (START.encode("utf-16-le"), 1, "not plain text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 3, "not plain text"),
    ],
)
def test_a_bad_record_gives_file_line_and_cause(run, text, line, cause):
    status, rulings, err = run(text)
    assert (status, rulings) == (2, [])
    assert f"round.txt: line {line}: " in err
    assert cause in err


def test_a_byte_that_is_no_letter_is_not_blamed_on_the_first_line(run):
    assert "round.txt: line 3: “?” is not a card" in run(START.encode() + b"\nIda: \x81\n")[2]


def test_a_line_may_have_1000_characters(run):
    assert run(START + "Ida: 5".ljust(1000) + "\r\n")[0] == 0
    assert "line 2: The line is longer than 1,000" in run(START + "Ida: 5".ljust(1001))[2]


def test_a_round_may_have_10000_entries(run):
    longest = START + "turn: Ida\n" * 10_000
    assert [len(record.entries) for record in read_records(longest + START + "Ida: 5")] == [10_000, 1]
    assert "line 10002: The round has more than 10,000" in run(longest + "Ida: 5")[2]


def test_a_file_may_have_20_mb(run):
    padding = ("#" + "." * 998 + "\n").encode() * 20_000
    largest = (START.encode() + padding)[: checking.MAX_BYTES]
    assert run(largest) == (0, [], "")
    assert "round.txt: The file is larger than 20 MB" in run(largest + b".")[2]


def test_checking_goes_on_after_a_refusal_and_says_why(run):
    status, out, _ = run(START + "Ida: 9\nJon: 5\nJon: J", as_json=False)
    assert status == 1
    assert "A 5 is too low on a 9" in out
    assert "Jon played J" in out


def test_a_failed_blind_card_is_not_a_refusal(run):
    status, rulings, _ = run(START + "Ida: holds 0 0 3\npile: K\nIda: 5")
    assert (status, rulings[-1]["verdict"], rulings[-1]["reason"]) == (0, "failed", "too_low")


def test_several_files_are_named_and_an_unreadable_one_stops_no_other(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO((START + "Ida: 5").encode("utf-16"))))
    assert check([str(tmp_path / "gone.txt"), str(tmp_path), "-"], as_json=True) == 2
    out, err = capsys.readouterr()
    assert (json.loads(out)["file"], json.loads(out)["line"]) == ("-", 2)
    assert "gone.txt: No such file" in err
    assert len(err.splitlines()) == 2


AWKWARD = st.sampled_from(
    [*KEYWORDS, *"\"“”«»„'#,;:： \xa0\u200b\ufeff\u3164*->.&", " and ", "Ida", "A\u030a", "7", "🃏"]
)
NAMES = st.lists(AWKWARD | st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"]), min_size=1, max_size=4)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(NAMES.map("".join).filter(str.strip), min_size=2, max_size=3, unique_by=name_key))
def test_any_name_reads_back_the_same(names):
    assume(all(map(name_key, names)))
    entries = [entry for seat in range(len(names)) for entry in (Play(seat, read_cards("7")), SetTurn(seat))]
    record = Record(tuple(names), Rules(), 0, tuple(entries))
    assert list(read_records(write_record(record))) == [record]
    assert list(read_records(write_record(record).replace("\n", " # note\n"))) == [record]


def test_a_taker_whose_name_holds_a_hash_is_checked(run):
    start = 'players: Bo, "Ann #2", Cy\nrules: twist="cards=6 pile=chosen"\n'
    status, rulings, _ = run(start + 'Bo: 6 to "Ann #2" # she asked for it\nCy: 4')
    assert (status, [one["verdict"] for one in rulings]) == (0, ["ok", "ok"])


PIECES = [*"#\"“”«»':：,;.*()", " ", " ", " to ", "to", "to ", " called ", "called", "red", "Ann", "6", "x2"]
PIECES += [*sorted(KEYWORDS), " and ", "pickup", "out", "=", "low=7", "12:30", " read"]


def entries_naming(seat, other):
    six = read_cards("6")
    for kind in (Play, written.Chance, written.ThrowIn, written.PlayAnyway):
        yield from (
            kind(seat, six, called=call, to=to)
            for call in ("", "red", "to", "called")
            for to in (None, other)
        )
    for kind in (SetTurn, written.Out, written.BackIn, written.Leaves, written.PickUpAnyway, written.PickUp):
        yield kind(seat)
    yield written.Holds(seat, 1, 2, 3)


def test_awkward_names_read_back_wherever_a_name_is_written():
    for seed in range(1500):
        rng = Random(seed)
        first, second, third = ("".join(rng.choices(PIECES, k=rng.randint(1, 3))) for _ in range(3))
        # One name may be the end of another.
        names = (first, second, rng.choice([third, f"to {first}", f"{second} to {first}"[:40]]))
        if len({*map(name_key, names)} - {""}) < 3:
            continue
        entries = tuple(entry for seat in range(3) for entry in entries_naming(seat, (seat + 1) % 3))
        # A name that no entry uses is read from the players’ line alone.
        record = Record(names, Rules(), seed % 3, tuple(rng.sample(entries, rng.choice([0, 2, 60]))))
        text = write_record(record)
        assert list(read_records(text)) == [record], names
        assert list(read_records(text.replace("\n", ' # to "Ann"\n'))) == [record], names
