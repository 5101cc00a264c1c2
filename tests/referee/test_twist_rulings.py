"""What twists do, in cases worked out from the docs.

A case is its twists (in order, parted by `|`), options, entries, and what comes of the last entry.
Ida, Jon and Kai sit clockwise under classic rules, with 25 cards to draw, or 27 with jokers.
"""

import pytest

from companion.referee import read_records
from companion.referee.judge import rule_on

NAMES = ("Ida", "Jon", "Kai")
JON_HAS_ONE = "draw: 0; Jon: holds 1 0 0"
JON_IS_BLIND = "draw: 0; Jon: holds 0 0 2"
KAI_IS_OUT = "Kai: holds 0 0 0"
# Jon has picked up 5 5 K, and is to play on what Ida lays next.
JON_IS_KNOWN = "draw: 0; Jon: holds 1 3 3; pile: 5 5 K; Jon: anyway pickup; turn: Ida"


def last_ruling(twists, options, lines):
    rules = ", ".join([options, *(f'twist="{one.strip()}"' for one in twists.split("|") if one)])
    (record,) = read_records(f"players: Ida, Jon, Kai\nrules: {rules}\n" + lines.replace("; ", "\n"))
    *earlier, last = (one.ruling for one in rule_on(record.table, record.entries))
    assert [one.reason for one in earlier if one.verdict == "refused"] == []
    return last


def told(ruling):
    """The verdict, reason, burn, pile and next player, and `back` if play goes anticlockwise."""
    table = ruling.table
    up = None if table.next is None else NAMES[table.next]
    facts = (ruling.verdict, ruling.reason, ruling.burn, *table.pile, up, not table.clockwise and "back")
    return " ".join(str(fact) for fact in facts if fact)


CONDITIONS = [
    ("cards=5+J turn=same", "", "Ida: J", "ok J Ida"),
    ("cards=5+J turn=same", "", "Ida: 6", "ok 6 Jon"),
    ("cards=any turn=same", "jokers=high", "Ida: joker", "ok joker Ida"),
    ("cards=joker turn=same", "jokers=high", "Ida: joker", "ok joker Ida"),
    ("cards=joker turn=same", "jokers=wild", "Ida: joker=9", "ok joker=9 Jon"),
    ("cards=9 turn=same", "jokers=wild", "Ida: joker=9", "ok joker=9 Ida"),
    # together
    ("cards=any together=2 fits=yes", "", "Ida: K; Jon: 3 3", "ok K 3 3 Kai"),
    ("cards=any together=2 fits=yes", "", "Ida: K; Jon: 3 3 3", "ok K 3 3 3 Kai"),
    ("cards=any together=2 fits=yes", "", "Ida: K; Jon: 3", "refused too_low K Jon"),
    ("cards=4 together=2 turn=same", "", "Ida: 4; Jon: 4", "ok 4 4 Kai"),
    ("cards=4 together=2 turn=same", "jokers=wild", "Ida: 4 joker=4", "ok 4 joker=4 Ida"),
    # alike
    ("cards=Q alike=2 pile=burns", "", "Ida: Q; Jon: Q", "ok twist Jon"),
    ("cards=Q alike=2 pile=burns", "", "Ida: Q; Jon: Q Q", "ok twist Jon"),
    ("cards=Q alike=2 pile=burns", "", "Ida: J; Jon: Q", "ok J Q Kai"),
    ("cards=Q alike=2 pile=burns", "four_across_turns=no", "Ida: Q; Jon: Q", "ok twist Jon"),
    ("cards=Q alike=2 pile=burns", "invisible=3", "Ida: Q; Jon: 3; Kai: Q", "ok Q 3 Q Ida"),
    ("cards=Q alike=2 pile=burns", "invisible=3, four_sees_through=yes", "pile: Q 3; Kai: Q", "ok twist Kai"),
    ("cards=Q alike=3 pile=burns", "invisible=3, four_sees_through=yes", "pile: Q 3; Kai: Q", "ok Q 3 Q Ida"),
    ("cards=Q alike=3 fits=no", "", "Ida: Q Q; Jon: Q", "refused twist Q Q Jon"),
    # on
    ("cards=2 on=K fits=no", "", "Ida: K; Jon: 2", "refused twist K Jon"),
    ("cards=2 on=K fits=no", "", "Ida: Q; Jon: 2", "ok Q 2 Kai"),
    ("cards=2 on=K fits=no", "invisible=3", "Ida: K; Jon: 3; Kai: 2", "refused twist K 3 Kai"),
    ("cards=9 on=2 turn=same", "", "Ida: 2; Jon: 9", "ok 2 9 Jon"),
    ("cards=9 on=4+empty turn=same", "", "Ida: 9", "ok 9 Ida"),
    ("cards=9 on=4+empty turn=same", "", "Ida: 4; Jon: 9", "ok 4 9 Jon"),
    ("cards=9 on=empty turn=same", "", "Ida: 2; Jon: 9", "ok 2 9 Kai"),
    ("cards=9 on=empty turn=same", "invisible=3", "Ida: 3; Jon: 9", "ok 3 9 Jon"),
    ("cards=9 on=3 turn=same", "invisible=3, lone_invisible=rank", "Ida: 3; Jon: 9", "ok 3 9 Jon"),
    ("cards=2 on=joker fits=no", "jokers=high", "Ida: joker; Jon: 2", "refused twist joker Jon"),
    ("cards=2 on=joker fits=no", "jokers=wild", "Ida: joker=9; Jon: 2", "ok joker=9 2 Kai"),
    ("cards=any on=same fits=anyone", "", "Ida: 9; Kai: 9", "ok 9 9 Ida"),
    ("cards=any on=same fits=anyone", "", "Ida: 9; Kai: J", "refused out_of_turn 9 Jon"),
    ("cards=any on=same fits=anyone", "jokers=wild", "Ida: 9; Kai: joker=9", "ok 9 joker=9 Ida"),
    ("cards=any on=same turn=same", "", "Ida: 9", "ok 9 Jon"),
    ("cards=any on=same turn=same", "jokers=high", "Ida: joker; Jon: joker", "ok joker joker Jon"),
    ("cards=any on=same turn=same", "invisible=3", "Ida: 9; Jon: 3; Kai: 9", "ok 9 3 9 Kai"),
    ("cards=any on=same turn=same", "invisible=3", "Ida: 9; Jon: 3; Kai: 3", "ok 9 3 3 Ida"),
    ("cards=9 on=4+same turn=same", "", "Ida: 4; Jon: 9", "ok 4 9 Jon"),
    ("cards=9 on=4+same turn=same", "", "Ida: 9; Jon: 9", "ok 9 9 Jon"),
    ("cards=5+9 on=same turn=same", "", "Ida: 5; Jon: 9", "ok 5 9 Kai"),
    # last
    ("cards=9 last=yes pile=self", "", f"{JON_HAS_ONE}; Jon: 9", "failed twist Kai"),
    ("cards=9 last=yes pile=self", "", "draw: 0; Jon: holds 0 0 1; Jon: 9", "failed twist Kai"),
    ("cards=9 last=yes pile=self", "", "draw: 0; Jon: holds 2 0 0; Jon: 9 9", "failed twist Kai"),
    ("cards=9 last=yes pile=self", "", "draw: 0; Jon: holds 2 0 0; Jon: 9", "ok 9 Kai"),
    ("cards=9 last=yes pile=self", "", "draw: 0; Jon: holds 1 0 1; Jon: 9", "ok 9 Kai"),
    ("cards=9 last=yes pile=self", "", "draw: 1; Jon: holds 1 0 0; Jon: 9", "ok 9 Kai"),
    ("cards=9 last=yes pile=self", "chance=yes", "draw: 1; Jon: holds 1 0 0; Jon: chance 9", "ok 9 Kai"),
    ("cards=9 last=yes pile=self", "", f"{JON_HAS_ONE}; counts: off; Jon: 9", "ok 9 Kai"),
    ("cards=9 last=yes fits=yes", "", f"{JON_HAS_ONE}; Ida: K; Jon: 9", "ok K 9 Kai"),
    # players
    ("cards=8 players=2 turn=next", "skip=8", "Ida: 8", "ok 8 Kai"),
    ("cards=8 players=2 turn=next", "skip=8", f"{KAI_IS_OUT}; Ida: 8", "ok 8 Jon"),
    ("cards=8 players=2 turn=next", "skip=8", "Kai: leaves; Ida: 8", "ok 8 Jon"),
    ("cards=8 players=2 pile=burns", "", f"{JON_HAS_ONE}; Jon: 8", "ok 8 Kai"),
    ("cards=8 players=2 pile=burns", "", f"{JON_HAS_ONE}; {KAI_IS_OUT}; Jon: 8", "ok twist"),
    ("cards=8 players=2 follow=down", "", f"{KAI_IS_OUT}; Ida: 8; Jon: 9", "refused too_high 8 Jon"),
    ("cards=8 players=2 follow=down", "", "Ida: 8; Kai: leaves; Jon: 9", "ok 8 9 Ida"),
    # called
    ("cards=8 called=Høy follow=up from=Q", "", "Ida: 8 called HØY; Jon: J", "refused too_low 8 Jon"),
    ("cards=8 called=høy follow=up from=Q", "", "Ida: 8; Jon: J", "ok 8 J Kai"),
    ("cards=6 called=red turn=same", "", "Ida: 6 called blue", "refused not_allowed"),
    ("cards=6 called=red turn=same", "", "Ida: 7 called red", "refused not_allowed"),
    ("cards=6 called=red turn=same | cards=6 called=blue turn=skip", "", "Ida: 6 called red", "ok 6 Ida"),
    ("cards=6 called=red turn=same | cards=6 fits=yes", "", "Ida: K; Jon: 6 called red", "ok K 6 Jon"),
    ("cards=6 called=red fits=yes", "", "Ida: K; Jon: 6 called red", "ok K 6 Kai"),
    ("cards=6 called=red fits=yes", "", "Ida: K; Jon: 6", "refused too_low K Jon"),
    ("cards=6 called=red turn=same", "chance=yes", "Ida: chance 6 called red", "ok 6 Ida"),
    # Every condition must hold.
    ("cards=6 together=2 on=4 turn=same", "", "Ida: 4; Jon: 6 6", "ok 4 6 6 Jon"),
    ("cards=6 together=2 on=4 turn=same", "", "Ida: 5; Jon: 6 6", "ok 5 6 6 Kai"),
]

ORDER = [
    ("cards=5 fits=no | cards=5 fits=yes", "", "Ida: K; Jon: 5", "ok K 5 Kai"),
    ("cards=5 fits=yes | cards=5 fits=no", "", "Ida: 4; Jon: 5", "refused twist 4 Jon"),
    ("cards=5 fits=anyone | cards=5 fits=yes", "", "Ida: K; Kai: 5", "refused out_of_turn K Jon"),
    ("cards=5 pile=burns | cards=5 pile=stays", "", "Ida: 5", "ok 5 Jon"),
    ("cards=5 pile=self | cards=5 pile=burns", "", "Ida: 5", "ok twist Ida"),
    ("cards=5 follow=down | cards=5 follow=up", "", "Ida: 5; Jon: 9", "ok 5 9 Kai"),
    ("cards=5 turn=skip | cards=5 turn=same", "", "Ida: 5", "ok 5 Ida"),
    ("cards=5 turn=skip | cards=5 together=2 turn=same", "", "Ida: 5", "ok 5 Kai"),
    ("cards=5 turn=skip | cards=5 fits=yes", "", "Ida: K; Jon: 5", "ok K 5 Ida"),
]

FITS = [
    ("cards=K fits=yes", "low=7", "Ida: 7; Jon: K", "ok 7 K Kai"),
    ("cards=5 fits=yes", "", "Ida: K; Kai: 5", "refused out_of_turn K Jon"),
    ("cards=5 fits=yes", "", f"{JON_IS_BLIND}; Ida: K; Jon: 5", "ok K 5 Kai"),
    ("cards=9 fits=yes | cards=6 follow=down", "", "Ida: 6; Jon: 9", "ok 6 9 Kai"),
    ("cards=5 fits=no", "", "Ida: K; Jon: 5", "refused twist K Jon"),
    ("cards=5 fits=no", "", "Ida: 4; Jon: 5 5 5 5", "refused too_many 4 Jon"),
    ("cards=5 fits=no", "", "pile: 5 5 5 5 4; Jon: 5", "refused twist 5 5 5 5 4"),
    ("cards=5 on=5 fits=no", "snap=yes", "Ida: 5 5 5; Kai: 5", "refused twist 5 5 5 Jon"),
    ("cards=5 on=5 fits=no", "snap=yes", "Ida: 5 5 5; Jon: 5", "refused twist 5 5 5 Jon"),
    ("cards=9 fits=no", "", f"{JON_IS_BLIND}; Ida: 4; Jon: 9", "failed twist Kai"),
    ("cards=9 fits=no", "chance=yes", "Ida: 4; Jon: chance 9", "failed twist Kai"),
    ("cards=5 fits=anyone", "", "Ida: K; Kai: 5", "ok K 5 Ida"),
    ("cards=5 fits=anyone", "", "Ida: K; Jon: 5", "ok K 5 Kai"),
    ("cards=5 fits=anyone", "", "draw: 0; Kai: holds 0 2 3; Ida: K; Kai: 5", "ok K 5 Ida"),
    ("cards=5 fits=anyone", "", "draw: 0; Kai: holds 0 0 3; Ida: K; Kai: 5", "refused out_of_turn K Jon"),
    ("cards=5 fits=anyone", "chance=yes", "Ida: K; Kai: chance 5", "refused out_of_turn K Jon"),
    ("cards=5 fits=anyone", "", "Kai: out; Ida: K; Kai: 5", "refused out_of_turn K Jon"),
    ("cards=8 on=8 fits=anyone", "skip=8", "Ida: 8; Jon: 8", "ok 8 8 Ida"),
    # Nobody is stuck.
    ("cards=K fits=no", "", "Ida: pickup", "ok Jon"),
    ("cards=K fits=yes", "", "Ida: pickup", "refused not_allowed"),
    ("cards=K fits=no", "", f"{JON_IS_BLIND}; Jon: ?", "failed Kai"),
    ("cards=K pile=self", "", f"{JON_IS_BLIND}; Jon: ?", "refused not_allowed"),
    # A forced pick-up
    ("cards=5 fits=yes", "pickup=forced", f"{JON_IS_KNOWN}; Ida: A; Jon: pickup", "refused must_play A Jon"),
    ("cards=K fits=no", "pickup=forced", f"{JON_IS_KNOWN}; Ida: 9; Jon: pickup", "ok Kai"),
    ("cards=K pile=self", "pickup=forced", f"{JON_IS_KNOWN}; Ida: 9; Jon: pickup", "refused must_play 9 Jon"),
    (
        "cards=K pile=self",
        "pickup=forced",
        f"{JON_HAS_ONE}; pile: K; Jon: anyway pickup; turn: Jon; Jon: 4; Kai: 5; Ida: 6; Jon: pickup",
        "refused must_play 4 5 6 Jon",
    ),
    ("cards=5 together=2 fits=yes", "pickup=forced", f"{JON_IS_KNOWN}; Ida: A; Jon: pickup", "ok Kai"),
    ("cards=5 called=red fits=yes", "pickup=forced", f"{JON_IS_KNOWN}; Ida: A; Jon: pickup", "ok Kai"),
    ("cards=4 follow=up from=A", "pickup=forced", f"{JON_IS_KNOWN}; Ida: 4; Jon: pickup", "ok Kai"),
]

PILE = [
    ("cards=9 pile=burns", "after_burn=next, reverse=9", "Ida: 4; Jon: 9", "ok twist Kai"),
    ("cards=10 pile=burns", "", "Ida: 4; Jon: 10", "ok card Jon"),
    ("cards=9 alike=4 pile=burns", "", "Ida: 9 9; Jon: 9 9", "ok four Jon"),
    ("cards=joker pile=burns", "jokers=give", "Ida: 4; Jon: joker", "ok twist Jon"),
    ("cards=10 pile=stays", "", "Ida: 4; Jon: 10", "ok 4 10 Kai"),
    ("cards=9 pile=stays", "", "Ida: 9 9; Jon: 9 9", "ok 9 9 9 9 Kai"),
    ("cards=8 pile=stays", "skip=8", "Ida: 8 8 8; Jon: 8", "ok 8 8 8 8 Ida"),
    ("cards=joker pile=stays", "jokers=give", "Ida: 4; Jon: joker", "ok 4 joker Kai"),
    ("cards=joker pile=stays", "jokers=burn", "Ida: joker; Jon: A", "refused too_low joker Jon"),
    ("cards=J on=9 pile=self", "after_pickup=same", "Ida: 9; Jon: J", "failed twist Jon"),
    ("cards=J pile=self", "after_pickup=previous", "Ida: 9; Jon: J", "failed twist Ida"),
    ("cards=J pile=self", "", "counts: off; Ida: 9; Jon: J", "failed twist Kai"),
    ("cards=J pile=self", "", "Ida: K; Jon: J", "refused too_low K Jon"),
    ("cards=J pile=self", "reverse=J", "Ida: J", "failed twist Jon"),
    ("cards=J pile=self", "no_finish=J", f"{JON_HAS_ONE}; Jon: J", "failed no_finish Kai"),
    ("cards=10 pile=self", "", "Ida: 9; Jon: 10", "failed twist Kai"),
    # Gifts
    ("cards=A pile=next", "after_pickup=same", "Ida: 9; Jon: A", "ok Ida"),
    ("cards=A pile=next", "", "Ida: 9; Jon: A to Ida", "ok Ida"),
    ("cards=A pile=next", "reverse=A", "Ida: 9; Jon: A", "ok Ida"),
    ("cards=A pile=next", "", "direction: anticlockwise; Jon: A", "ok Kai back"),
    ("cards=10 pile=next", "", "Ida: 9; Jon: 10", "ok Ida"),
    ("cards=A pile=next", "", "Ida: 9; Jon: A; Ida: 3", "ok 3 Jon"),
    ("cards=A pile=next", "throw_in=yes", "Ida: A; Ida: add A", "refused not_allowed Kai"),
    ("cards=A pile=chosen", "", "Ida: 9; Jon: A to Ida", "ok Jon"),
    ("cards=A pile=chosen", "", "Ida: 9; Jon: A", "ok Ida"),
    ("cards=A pile=chosen", "", "Ida: 9; Jon: A to Jon", "refused not_allowed 9 Jon"),
    ("cards=A pile=chosen", "", f"{KAI_IS_OUT}; Ida: 9; Jon: A to Kai", "refused not_allowed 9 Jon"),
    ("cards=A pile=chosen", "", "Ida: 9; Jon: K to Ida", "ok 9 K Kai"),
    ("cards=joker pile=chosen", "jokers=give", "Ida: 9; Jon: joker to Ida", "ok Jon"),
    ("cards=A pile=next gift=all", "", "Ida: 9; Jon: A", "ok Ida"),
    (
        "cards=A pile=next gift=all",
        "pickup=forced",
        "Ida: A; Kai: 4; Ida: 4; Jon: pickup",
        "refused must_play 4 4 Jon",
    ),
]

FOLLOW = [
    ("cards=K follow=any", "", "Ida: K; Jon: 4", "ok K 4 Kai"),
    ("cards=K follow=any", "", "Ida: K; Jon: 6; Kai: 4", "refused too_low K 6 Kai"),
    ("cards=7 follow=up", "low=7", "Ida: 7; Jon: 9", "ok 7 9 Kai"),
    ("cards=7 follow=up", "low=7", "Ida: 7; Jon: 5", "refused too_low 7 Jon"),
    ("cards=7 follow=up", "equal_fits=no", "Ida: 7; Jon: 7", "refused too_low 7 Jon"),
    ("cards=9 follow=up", "reset=9", "Ida: 9; Jon: 5", "refused too_low 9 Jon"),
    ("cards=6 follow=down", "", "Ida: 6; Jon: 4", "ok 6 4 Kai"),
    ("cards=6 follow=down", "equal_fits=no", "Ida: 6; Jon: 6", "ok 6 6 Kai"),
    ("cards=6 follow=down", "low_equal=no", "Ida: 6; Jon: 6", "refused too_high 6 Jon"),
    ("cards=6 follow=down", "", "Ida: 6; Jon: 10", "ok card Jon"),
    ("cards=6 follow=down", "burn_on_low=no", "Ida: 6; Jon: 10", "refused too_high 6 Jon"),
    ("cards=6 follow=down", "anytime=K", "Ida: 6; Jon: K", "ok 6 K Kai"),
    ("cards=joker follow=down", "jokers=high", "Ida: joker; Jon: A", "ok joker A Kai"),
    ("cards=joker follow=up", "jokers=invisible", "Ida: joker; Jon: A", "refused too_low joker Jon"),
    # from
    ("cards=K follow=up from=8", "", "Ida: K; Jon: 8", "ok K 8 Kai"),
    ("cards=K follow=up from=8", "", "Ida: K; Jon: 7", "refused too_low K Jon"),
    ("cards=K follow=down from=8", "", "Ida: K; Jon: 9", "refused too_high K Jon"),
    ("cards=K follow=up from=7", "low=7", "Ida: K; Jon: 9", "ok K 9 Kai"),
    ("cards=9 follow=down from=beneath", "", "Ida: 5; Jon: 9; Kai: 6", "refused too_high 5 9 Kai"),
    ("cards=9 follow=up from=beneath", "", "Ida: 5; Jon: 9; Kai: 6", "ok 5 9 6 Ida"),
    ("cards=9 follow=down from=beneath", "", "Ida: 9; Jon: 8", "ok 9 8 Kai"),
    ("cards=9 follow=down from=beneath", "", "Ida: 9; Jon: J", "refused too_high 9 Jon"),
    (
        "cards=9 follow=up from=beneath",
        "invisible=3",
        "pile: 5 3; Jon: 9; Kai: 4",
        "refused too_low 5 3 9 Kai",
    ),
    (
        "cards=5 follow=up from=8 | cards=9 follow=up from=beneath",
        "",
        "Ida: 5; Jon: 9; Kai: 6",
        "ok 5 9 6 Ida",
    ),
    # Which play decides
    ("cards=6 follow=down", "invisible=3", "Ida: 6; Jon: 3; Kai: 9", "refused too_high 6 3 Kai"),
    ("cards=6 follow=down", "jokers=skip", "Ida: 6; Jon: joker; Ida: 9", "refused too_high 6 joker Ida"),
    ("cards=6 follow=down", "", "Ida: 6; Jon: 4; Kai: 9", "ok 6 4 9 Ida"),
    ("cards=6 follow=down | cards=3 follow=any", "invisible=3", "Ida: 6; Jon: 3; Kai: 9", "ok 6 3 9 Ida"),
    ("cards=6 follow=down", "invisible=5, sequences=3", "Ida: 6; Jon: 3 4 5; Kai: 9", "ok 6 3 4 5 9 Ida"),
    ("cards=6 follow=down", "invisible=3, sequences=3", "Ida: 6; Jon: 3 4 5; Kai: 9", "ok 6 3 4 5 9 Ida"),
    ("cards=6 follow=down", "", "Ida: 6; Jon: pickup; Kai: 9", "ok 9 Ida"),
    ("cards=6 follow=down", "", "Ida: 6; Jon: 10; Jon: 9", "ok 9 Kai"),
    ("cards=6 follow=down | cards=4 pile=next", "", "Ida: 6; Jon: 4; Ida: 9", "ok 9 Jon"),
    ("cards=6 on=4 follow=down", "", "Ida: 4; Jon: 6; Kai: 9", "refused too_high 4 6 Kai"),
    (
        "cards=6 alike=2 follow=down",
        "invisible=3",
        "Ida: 6; Jon: 6; Kai: 3; Ida: 9",
        "refused too_high 6 6 3 Ida",
    ),
    (
        "cards=6 on=4 follow=down",
        "",
        "Ida: 4; Jon: 6; agreed: invisible=4; Kai: 9",
        "refused too_high 4 6 Kai",
    ),
    ("", "", 'Ida: 6; agreed: twist="cards=6 follow=down"; Jon: 9', "refused too_high 6 Jon"),
    ("cards=6 follow=down", "", "Ida: 6; agreed: drop=1; Jon: 9", "ok 6 9 Kai"),
    # It leaves `on` and fours alone.
    ("cards=K follow=any | cards=4 on=K turn=same", "", "Ida: K; Jon: 4", "ok K 4 Jon"),
    ("cards=K follow=up from=8 | cards=9 on=8 turn=same", "", "Ida: K; Jon: 9", "ok K 9 Kai"),
    ("cards=K follow=up from=8", "", "Ida: K K; Jon: K K", "ok four Jon"),
]

SET_PILES = [
    ("cards=6 follow=down", "", "Ida: 6; pile: 6; Jon: 9", "refused too_high 6 Jon"),
    ("cards=6 follow=down", "first_card=turned", "pile: 6; Jon: 9", "refused too_high 6"),
    ("cards=6 follow=down", "", "Ida: 6; pile: 5; Jon: 9", "ok 5 9 Kai"),
    ("cards=6 follow=down", "", "Ida: 6; pile:; Jon: 9", "ok 9 Kai"),
    ("cards=6 follow=down", "", "pile: 6 4; Jon: 9", "ok 6 4 9 Kai"),
    ("cards=6 follow=down", "invisible=3", "pile: 6 3 3; Jon: 9", "refused too_high 6 3 3"),
    ("cards=6 together=2 follow=down", "", "pile: 6 6; Jon: 9", "refused too_high 6 6"),
    (
        "cards=6 together=2 follow=down",
        "jokers=wild",
        "pile: 6 joker=6; Jon: 9",
        "refused too_high 6 joker=6",
    ),
    ("cards=6 together=2 follow=down", "", "pile: 6 4 6; Jon: 9", "ok 6 4 6 9 Kai"),
    ("cards=6 alike=2 follow=down", "", "pile: 6 6; Jon: 9", "refused too_high 6 6"),
    ("cards=6 on=4 follow=down", "", "pile: 4 6 6; Jon: 9", "refused too_high 4 6 6"),
    ("cards=6 on=empty follow=down", "", "Ida: 4; pile: 6; Jon: 9", "refused too_high 6 Jon"),
    ("cards=6 on=same follow=down", "", "pile: 6 6; Jon: 9", "ok 6 6 9 Kai"),
    ("cards=9 follow=up from=beneath", "", "pile: 5 9; Jon: 6", "ok 5 9 6 Kai"),
    ("cards=6 called=red follow=down", "", "Ida: 6 called red; pile: 6; Jon: 9", "ok 6 9 Kai"),
    ("cards=6 last=yes follow=down", "", f"{JON_HAS_ONE}; turn: Jon; pile: 6; Jon: 9", "ok 6 9 Kai"),
    ("cards=6 players=2 follow=down", "", f"{KAI_IS_OUT}; pile: 6; Jon: 9", "refused too_high 6"),
    ("cards=6 players=2 follow=down", "", "pile: 6; Jon: 9", "ok 6 9 Kai"),
    ("cards=6 pile=next | cards=6 follow=down", "", "pile: 6; Jon: 9", "refused too_high 6"),
    ("", "", 'pile: 6; agreed: twist="cards=6 follow=down"; Jon: 9', "refused too_high 6"),
    ("", "throw_in=yes", "Ida: 6; pile: 6; Ida: add 6", "refused not_allowed 6 Jon"),
]

TURN = [
    ("cards=4 turn=next", "reverse=4", "Ida: 4", "ok 4 Jon"),
    ("cards=2 turn=next", "after_reset=same", "Ida: 2", "ok 2 Jon"),
    ("cards=4 turn=same", "skip=4", "Ida: 4", "ok 4 Ida"),
    ("cards=4 turn=same", "", f"{JON_HAS_ONE}; Jon: 4", "ok 4 Kai"),
    ("cards=4 turn=skip", "", "Ida: 4 4", "ok 4 4 Kai"),
    ("cards=4 turn=skip", "", f"{KAI_IS_OUT}; Ida: 4", "ok 4 Ida"),
    ("cards=4 turn=reverse", "", "Ida: 4", "ok 4 Kai back"),
    ("cards=4 turn=reverse", "reverse=4", "Ida: 4 4", "ok 4 4 Kai back"),
    ("cards=4 turn=reverse", "", "Ida: 4; Kai: 4", "ok 4 4 Ida"),
    ("cards=4 turn=chosen", "", "Ida: 4", "ok 4"),
    ("cards=4 turn=chosen", "", "Ida: 4; Kai: 5", "ok 4 5 Ida"),
    ("cards=4 turn=chosen", "", f"{KAI_IS_OUT}; Ida: 4", "ok 4 Jon"),
    ("cards=3 on=8 turn=skip", "skip=8, invisible=3", "Ida: 8; Kai: 3", "ok 8 3 Jon"),
    # After a burn
    ("cards=10 turn=skip", "", "Ida: 10", "ok card Kai"),
    ("cards=joker turn=next", "jokers=burn", "Ida: joker", "ok card Jon"),
    ("cards=9 turn=skip", "", "Ida: 9 9; Kai: 9 9", "ok four Kai"),
    ("cards=9 alike=4 turn=skip", "", "Ida: 9 9; Jon: 9 9", "ok four Ida"),
    ("cards=9 alike=4 turn=next | cards=9 turn=skip", "", "Ida: 9 9; Kai: 9 9", "ok four Ida"),
    ("cards=9 pile=burns turn=reverse", "", "Ida: 9", "ok twist Kai back"),
    ("cards=9 pile=burns | cards=9 turn=skip", "", "Ida: 9", "ok twist Ida"),
    ("cards=10 pile=burns | cards=10 turn=skip", "", "Ida: 10", "ok card Kai"),
    # After a gift
    ("cards=A pile=next turn=same", "", "Ida: 9; Jon: A", "ok Jon"),
    ("cards=A pile=next turn=next", "", "Ida: 9; Jon: A", "ok Kai"),
    ("cards=A pile=chosen turn=skip", "", "Ida: 9; Jon: A to Ida", "ok Ida"),
    ("cards=A pile=next | cards=A turn=chosen", "", "Ida: 9; Jon: A", "ok"),
    ("cards=joker turn=same", "jokers=give", "Ida: 9; Jon: joker", "ok Jon"),
]

RUNS = [
    ("cards=4 fits=yes", "", "Ida: K; Jon: 6 4 5", "ok K 4 5 6 Kai"),
    ("cards=6 fits=yes", "", "Ida: K; Jon: 4 5 6", "refused too_low K Jon"),
    ("cards=4 fits=no", "", "Ida: 3; Jon: 4 5 6", "refused twist 3 Jon"),
    ("cards=5+6 fits=no", "", "Ida: 3; Jon: 4 5 6", "ok 3 4 5 6 Kai"),
    ("cards=4 fits=anyone", "", "Ida: K; Kai: 4 5 6", "ok K 4 5 6 Ida"),
    ("cards=4 alike=2 fits=no", "", "Ida: 4; Jon: 4 5 6", "refused twist 4 Jon"),
    ("cards=any together=2 fits=yes", "", "Ida: K; Jon: 4 5 6", "refused too_low K Jon"),
    ("cards=any together=2 turn=same", "", "Ida: 4 5 6", "ok 4 5 6 Jon"),
    ("cards=6 on=3 turn=same", "", "Ida: 3; Jon: 4 5 6", "ok 3 4 5 6 Jon"),
    ("cards=any on=same fits=no", "", "Ida: 4; Jon: 4 5 6", "refused twist 4 Jon"),
    ("cards=any on=same turn=same", "", "Ida: 4; Jon: 4 5 6", "ok 4 4 5 6 Kai"),
    ("cards=4+5 pile=burns", "", "Ida: 4 5 6", "ok 4 5 6 Jon"),
    ("cards=6 follow=down", "", "Ida: 4 5 6; Jon: 7", "refused too_high 4 5 6 Jon"),
    ("cards=5 follow=down", "invisible=6", "Ida: 4 5 6; Jon: 9", "ok 4 5 6 9 Kai"),
    ("cards=J pile=stays", "", "Ida: 9 10 J", "ok 9 10 J Jon"),
    ("cards=J turn=skip", "", "Ida: 9 10 J", "ok card Kai"),
    ("cards=6 last=yes pile=self", "", "draw: 0; Jon: holds 3 0 0; Jon: 4 5 6", "failed twist Kai"),
    ("cards=4 last=yes fits=no", "", "draw: 0; Jon: holds 3 0 0; Jon: 4 5 6", "refused twist"),
    ("cards=6 called=red turn=same", "", "Ida: 6 4 5 called red", "ok 4 5 6 Ida"),
    ("cards=4 called=red turn=same", "", "Ida: 4 5 6 called red", "refused not_allowed"),
]

THROW_INS = [
    ("cards=4 together=2 turn=skip", "", "Ida: 4; Ida: add 4", "ok 4 4 Kai"),
    ("cards=4 together=3 turn=skip", "", "Ida: 4; Ida: add 4; Ida: add 4", "ok 4 4 4 Kai"),
    ("cards=4 alike=3 pile=burns", "", "Ida: 4; Jon: 4; Jon: add 4", "ok twist Jon"),
    ("cards=4 alike=3 pile=burns", "", "Ida: 4; Ida: add 4", "ok 4 4 Jon"),
    ("cards=4 together=2 fits=no", "", "Ida: 4; Ida: add 4", "refused twist 4 Jon"),
    ("cards=4 on=4 fits=no", "", "Ida: 4; Ida: add 4", "ok 4 4 Jon"),
    ("cards=4 on=same turn=same", "", "Ida: 4; Ida: add 4", "ok 4 4 Jon"),
    ("cards=4 follow=up from=K", "", "Ida: 4; Ida: add 4", "ok 4 4 Jon"),
    ("cards=6 fits=no", "sequences=3", "Ida: 4 5 6; Ida: add 6", "refused twist 4 5 6 Jon"),
    ("cards=6 together=2 on=4 turn=same", "", "Ida: 4; Jon: 6; Jon: add 6", "ok 4 6 6 Jon"),
    ("cards=6 together=2 follow=down", "", "Ida: 6; Ida: add 6; Jon: 9", "refused too_high 6 6 Jon"),
    ("cards=6 called=red turn=skip", "", "Ida: 6 called red; Ida: add 6", "ok 6 6 Kai"),
    ("cards=6 called=red turn=skip", "", "Ida: 6; Ida: add 6 called red", "refused not_allowed 6 Jon"),
    ("cards=6 turn=reverse", "", "Ida: 6; Ida: add 6", "ok 6 6 Kai back"),
    ("cards=6 together=2 turn=next", "reverse=6", "Ida: 6; Ida: add 6", "ok 6 6 Jon"),
    ("cards=6 together=2 pile=self", "reverse=6", "Ida: 6; Ida: add 6", "failed twist Kai back"),
    ("cards=6 together=2 pile=chosen", "", "Ida: 6; Ida: add 6 to Kai", "ok Ida"),
    ("cards=6 together=2 pile=chosen", "", "Ida: 6 to Kai; Ida: add 6", "ok Kai"),
    ("cards=6 last=yes pile=self", "", "draw: 1; Jon: holds 1 0 0; Jon: 6; Jon: add 6", "failed twist Kai"),
]

CORRECTIONS = [
    ("cards=K pile=self", "", "Ida: anyway K", "ok K Jon"),
    ("cards=K fits=no", "", "Ida: anyway K", "ok K Jon"),
    ("cards=K pile=burns | cards=K pile=self", "", "Ida: anyway K", "ok twist Ida"),
    ("cards=K called=red turn=skip", "", "Ida: anyway K called red", "ok K Kai"),
    ("cards=K pile=chosen", "", "Ida: anyway K to Kai", "ok Ida"),
    ("cards=6 follow=down", "", "Ida: anyway 6; Jon: 9", "refused too_high 6 Jon"),
    ("cards=K last=yes pile=burns", "", f"{JON_HAS_ONE}; Jon: anyway K", "ok K Kai"),
    ("cards=K players=2 pile=burns", "", "Kai: out; Kai: anyway K", "ok K Ida"),
    ("cards=K players=2 pile=burns", "", "Jon: out; Kai: out; Kai: anyway K", "ok twist Kai"),
    ("cards=6 pile=burns turn=skip", "", "Ida: 4; pile: 6", "ok 6 Jon"),
    # agreed
    ("cards=9 turn=same", "", "agreed: drop=1, skip=9; Ida: 9", "ok 9 Kai"),
    ("cards=9 turn=same", "", 'agreed: twist="cards=9 turn=skip"; Ida: 9', "ok 9 Kai"),
    ("cards=9 turn=same | cards=9 turn=skip", "", "agreed: drop=2; Ida: 9", "ok 9 Ida"),
    ("cards=9 turn=same | cards=8 turn=same", "", "agreed: drop=1, drop=1; Ida: 8", "ok 8 Jon"),
    ("cards=9 turn=same", "", "agreed: drop=2", "refused not_allowed"),
    ("", "", 'Ida: 9; agreed: twist="cards=9 pile=burns"', "ok 9 Jon"),
    ("", "", "agreed: low=2, reset=3; Ida: 2; Jon: 4", "refused too_high 2 Jon"),
    ("", "", "agreed: low=2", "refused not_allowed"),
    ("cards=9 turn=same", "", "Ida: 5; agreed: scoring=wins", "refused not_allowed 5 Jon"),
    ("", "", "agreed: jokers=high", "refused not_allowed"),
    ("", "", "counts: off; agreed: jokers=burn; Ida: joker", "ok card Ida"),
    ("", "", "Ida: anyway 5; agreed: jokers=wild; Jon: joker=9", "ok 5 joker=9 Kai"),
    ("", "", "counts: off; agreed: jokers=high, decks=2", "refused not_allowed"),
    ("", "jokers=high", "agreed: jokers=burn; Ida: joker", "ok card Ida"),
    ("", "jokers=high", "counts: off; agreed: jokers=off", "refused not_allowed"),
    ("", "jokers=high", "counts: off; agreed: jokers=wild", "refused not_allowed"),
    ("", "jokers=wild", "counts: off; agreed: jokers=high", "refused not_allowed"),
    ("cards=9 turn=same", "", "Ida: to femmere", "ok 5 5 Jon"),
]

# The options' own powers, which twists fall back on.
POWERS = [
    ("", "reset=9", "Ida: K; Jon: 9; Kai: 3", "ok K 9 3 Ida"),
    ("", "reset=9, after_reset=same", "Ida: 9", "ok 9 Ida"),
    ("", "reset=9, after_reset=same, skip=9", "Ida: 9", "ok 9 Kai"),
    ("", "", "Ida: K; Jon: 10", "ok card Jon"),
    ("", "burn_restricted=yes", "Ida: K; Jon: 10", "refused too_low K Jon"),
    ("", "low=7, burn_restricted=yes", "Ida: 7; Jon: 10", "ok card Jon"),
    ("", "low=7, burn_on_low=no", "Ida: 7; Jon: 10", "refused too_high 7 Jon"),
    ("", "low=J, burn_on_low=no", "Ida: J; Jon: 10", "ok card Jon"),
    ("", "low=7", "Ida: 9; Jon: 7", "refused too_low 9 Jon"),
    ("", "low=7, anytime=7", "Ida: 9; Jon: 7; Kai: 8", "refused too_high 9 7 Kai"),
    ("", "anytime=5", "Ida: K; Jon: 5; Kai: 4", "refused too_low K 5 Kai"),
    ("", "invisible=5", "Ida: K; Jon: 5; Kai: Q", "refused too_low K 5 Kai"),
    ("", "invisible=5", "Ida: 5; Jon: 4", "ok 5 4 Kai"),
    ("", "invisible=5, lone_invisible=rank", "Ida: 5; Jon: 4", "refused too_low 5 Jon"),
    ("", "invisible=5, skip=8", "Ida: 8; Kai: 5", "ok 8 5 Ida"),
    ("", "from_above=7", "Ida: K; Jon: 7", "ok K 7 Kai"),
    ("", "from_above=7", "Ida: 5; Jon: 7", "refused too_high 5 Jon"),
    ("", "from_above=7, equal_fits=no", "Ida: 7; Jon: 7", "refused too_high 7 Jon"),
    ("", "skip=8", "Ida: 8 8", "ok 8 8 Ida"),
    ("", "skip=8, skip_stacks=no", "Ida: 8 8", "ok 8 8 Kai"),
    ("", "reverse=9", "Ida: 9", "ok 9 Kai back"),
    ("", "reverse=9", "Ida: 9 9", "ok 9 9 Jon"),
    ("", "again=9", "Ida: 9", "ok 9 Ida"),
    ("", "choose=9", "Ida: 9", "ok 9"),
    ("", "sequences=3", "Ida: 10 J Q", "ok card Ida"),
    ("", "sequences=3, skip=8", "Ida: 7 8 9", "ok 7 8 9 Jon"),
    ("", "sequences=3, skip=8", "Ida: 6 7 8", "ok 6 7 8 Kai"),
    ("", "sequences=3, no_finish=5", "draw: 0; Jon: holds 3 0 0; Jon: 4 5 6", "failed no_finish Kai"),
    ("", "sequences=3, low=7, invisible=8", "Ida: 6 7 8; Jon: 9", "refused too_high 6 7 8 Jon"),
    ("", "sequences=3, reset=7, invisible=8", "Ida: 6 7 8; Jon: 4", "ok 6 7 8 4 Kai"),
    (
        "",
        "sequences=3, no_finish=5, throw_in=yes",
        "draw: 1; Jon: holds 3 0 0; Jon: 4 5 6; Jon: add 6",
        "ok 4 5 6 6 Kai",
    ),
    ("", "four_across_turns=no", "Ida: 9 9; Jon: 9 9", "ok 9 9 9 9 Kai"),
    ("", "snap=yes", "Kai: holds 4 3 3; Ida: 5; Kai: 9 9 9 9", "refused out_of_turn 5 Jon"),
    ("", "snap=yes, equal_fits=no", "Ida: 9 9 9; Jon: 9", "ok four Jon"),
    ("", "snap=yes, equal_fits=no", f"{JON_IS_BLIND}; Ida: 9 9 9; Jon: 9", "failed too_low Kai"),
    ("", "jokers=invisible, lone_invisible=rank", "Ida: joker; Jon: 4", "ok joker 4 Kai"),
    ("", "jokers=burn", "Ida: anyway joker 5", "ok card Ida"),
    ("", "jokers=high, low=7", "Ida: 7; Jon: joker", "refused too_high 7 Jon"),
    ("", "jokers=burn, low=7, burn_on_low=no", "Ida: 7; Jon: joker", "ok card Jon"),
    ("", "jokers=invisible", "Ida: 5; Jon: joker; Kai: 6", "ok 5 joker 6 Ida"),
    ("", "jokers=reverse", "Ida: 5; Jon: joker; Ida: 6", "ok 5 joker 6 Kai back"),
    ("", "jokers=give", "Ida: 5; Jon: joker joker", "ok Ida"),
]


@pytest.mark.parametrize(
    ("twists", "options", "lines", "outcome"),
    [
        *CONDITIONS,
        *ORDER,
        *FITS,
        *PILE,
        *FOLLOW,
        *SET_PILES,
        *TURN,
        *((twists, f"sequences=3, {options}", *rest) for twists, options, *rest in RUNS),
        *((twists, f"throw_in=yes, {options}", *rest) for twists, options, *rest in THROW_INS),
        *CORRECTIONS,
        *POWERS,
    ],
)
def test_the_ruling(twists, options, lines, outcome):
    assert told(last_ruling(twists, options, lines)) == outcome


@pytest.mark.parametrize(
    ("twists", "options", "lines", "gift", "hands", "draw", "gone"),
    [
        ("cards=A pile=burns", "", "Ida: 9; Jon: A", None, (3, 3, 3), 23, 2),
        ("cards=A pile=self", "", "Ida: 9; Jon: A A", None, (3, 4, 3), 24, 0),
        ("cards=A pile=self", "chance=yes", "Ida: 9; Jon: chance A", None, (3, 5, 3), 23, 0),
        ("cards=A together=2 pile=self", "throw_in=yes", "Jon: A; Jon: add A", None, (3, 4, 3), 24, 0),
        ("cards=A pile=next", "", "Ida: 9 9; Jon: A", "next", (3, 3, 5), 22, 1),
        ("cards=A pile=next", "", "Ida: A; Kai: A A", "next", (3, 3, 3), 22, 3),
        ("cards=A pile=next", "", "Ida: 9; Jon: A to Ida", "next", (3, 3, 4), 23, 1),
        ("cards=A pile=next turn=reverse", "", "Ida: 9; Jon: A", "next", (3, 3, 4), 23, 1),
        ("cards=A pile=next", "", f"{JON_HAS_ONE}; Ida: 9; Jon: A", "next", (2, 0, 4), 0, 1),
        ("cards=6 pile=next", "sequences=3", "Ida: 3; Jon: 4 5 6", "next", (3, 3, 4), 21, 3),
        ("cards=A pile=chosen", "", "Ida: 9; Jon: A to Ida", "chosen", (4, 3, 3), 23, 1),
        ("", "jokers=give", "Ida: 9; Jon: joker", "next", (3, 3, 4), 25, 1),
        ("cards=A pile=next gift=all", "", "Ida: 9; Jon: A A", "next", (3, 3, 6), 22, 0),
        ("cards=A pile=chosen gift=all", "", "Jon: A to Ida", "chosen", (4, 3, 3), 24, 0),
        ("cards=A pile=next gift=all | cards=A pile=next", "", "Ida: 9; Jon: A", "next", (3, 3, 4), 23, 1),
        ("cards=A pile=next gift=all | cards=A turn=same", "", "Ida: 9; Jon: A", "next", (3, 3, 5), 23, 0),
        ("cards=joker pile=next gift=all", "jokers=give", "Ida: 9; Jon: joker", "next", (3, 3, 5), 25, 0),
        (
            "cards=A alike=2 pile=next gift=all",
            "throw_in=yes",
            "Jon: A; Jon: add A",
            "next",
            (3, 3, 5),
            23,
            0,
        ),
        (
            "cards=A together=2 pile=next",
            "throw_in=yes, reverse=A",
            "Ida: 9; Jon: A; Jon: add A",
            "next",
            (3, 3, 4),
            22,
            2,
        ),
        ("", "", "Ida: 9; Jon: pickup; agreed: low=7", None, (3, 4, 3), 24, 0),
    ],
)
def test_where_the_cards_go(twists, options, lines, gift, hands, draw, gone):
    ruling = last_ruling(twists, options, lines)
    table = ruling.table
    assert (ruling.gift, tuple(holding.hand for holding in table.holdings)) == (gift, hands)
    assert (table.counting, table.draw, len(table.burned)) == (True, draw, gone)


def test_a_give_joker_laid_anyway_leaves_the_other_cards_to_the_taker():
    (took,) = last_ruling("", "jokers=give", "Ida: 9; Jon: anyway 5 joker").events
    assert (took.kind, NAMES[took.seat], took.cards) == ("took_pile", "Kai", 2)


@pytest.mark.parametrize(
    ("twists", "lines", "events"),
    [
        ("cards=A pile=burns", "Ida: 9; Jon: A", [("burn", "Jon", 2)]),
        ("cards=A pile=self", "Ida: 9; Jon: A", [("took_pile", "Jon", 2)]),
        ("cards=A pile=chosen", "Ida: 9 9; Jon: A to Ida", [("took_pile", "Ida", 2)]),
        ("cards=A turn=skip", "Ida: A", [("skipped", "Jon", 0)]),
        ("cards=A turn=reverse", "Ida: A", [("reversed", "Ida", 0)]),
        ("cards=A turn=same", "Ida: A", [("again", "Ida", 0)]),
        ("cards=A turn=chosen", "Ida: A", [("choose", "Ida", 0)]),
    ],
)
def test_what_is_announced(twists, lines, events):
    ruling = last_ruling(twists, "", lines)
    assert [(event.kind, NAMES[event.seat], event.cards) for event in ruling.events] == events
