"""Worked rounds, written as records. What follows `#` on a line is the ruling that it must get.

An entry stands unless its line names a refusal, `failed` or a burn. Lists are joined with commas.
"""

import pytest

from companion.check import ruling_facts
from companion.referee import PRESETS, Play, Rules, RulesError, judge, new_table, read_cards, read_records

TWO, THREE, FOUR = "Ida, Jon", "Ida, Jon, Kai", "Ida, Jon, Kai, Liv"

# fmt: off
ROUNDS = {
"fit: plain ranks, the reset and the burn card": (TWO, "classic", """
    Jon: J          # next=Ida draw=33 Jon=3,3,3
    Ida: 9          # too_low
    Jon: Q          # out_of_turn
    Ida: J Q        # not_a_set
    Ida: 2          # pile=J,2
    Jon: 3 3 3 3    # too_many
    Jon: A
    Ida: 10         # burn=card pile= next=Ida
    Ida: pickup     # not_allowed
    Ida: joker      # not_allowed
    Ida: chance 4   # not_allowed
    Ida: ?          # not_allowed
    Ida: 4
    Ida: add 4      # not_allowed
"""),
"fit: the low card decides before the burn card's own rule": (TWO, "low=9, burn=5, burn_restricted=yes", """
    pile: 8
    Ida: 5          # too_low
    Ida: 9
    Jon: 10         # too_high
    Jon: 5          # burn=card
"""),
"fit: no burn on the low card, but a high reset goes on it": (TWO, "low=6, burn_on_low=no, reset=K", """
    Ida: 6
    Jon: 10         # too_high
    Jon: K
    Ida: 2
"""),
"fit: a pile of invisible cards takes anything": (TWO, "invisible=Q", """
    Ida: Q Q
    Jon: 3
    Ida: A
    Jon: Q
    Ida: K          # too_low
"""),
"turn: after a burn and a reset": (THREE, "after_burn=next, after_reset=same, invisible=3", """
    Ida: 10         # burn=card next=Jon
    Jon: 2          # next=Jon
    Jon: 3          # next=Kai
"""),
"turn: skips stack round the table, or do not": (THREE, "skip=J", """
    Ida: J J        # next=Ida
    pile:
    Ida: J J J      # next=Jon
    Jon: J          # burn=four next=Jon
"""),
"turn: one skip in all": (FOUR, "skip=J, skip_stacks=no", """
    Ida: J J J      # next=Kai
"""),
"turn: a player who goes out is not counted in the skip": (THREE, "skip=J", """
    draw: 0
    Ida: holds 2 0 0
    Ida: J J        # out=Ida next=Jon
"""),
"turn: a pair of reverses cancels": (FOUR, "reverse=6, starter=dealers_left", """
    Jon: 6          # out_of_turn next=Ida
    Ida: 6          # next=Liv
    Liv: 6 6        # next=Kai
    Kai: pickup     # next=Jon Kai=6,3,3
"""),
"four: switched off": (TWO, "four_burns=no", """
    Ida: 5 5 5
    Jon: 5          # pile=5,5,5,5 next=Ida
"""),
"four: seen through": (TWO, "invisible=3, four_sees_through=yes, jokers=skip", """
    Ida: 9 9
    Jon: 3
    Ida: joker      # next=Ida
    Ida: 9
    Jon: 9          # burn=four next=Jon
"""),
"four: judged once, after the whole run": (TWO, "sequences=3", """
    pile: 6 6 6
    Ida: 8 6 7      # pile=6,6,6,6,7,8
"""),
"run: the lowest must fit, and only the top card's power acts": (THREE, "specials, sequences=3", """
    pile: 6
    Ida: 5 6 7      # too_low
    Ida: 6 7        # not_a_set
    Ida: 6 7 9      # not_a_set
    Ida: A 2 3      # not_a_set
    Ida: 9 8 7      # next=Jon
    Jon: 9 10 J     # burn=card next=Jon
    Jon: 6 7 8      # next=Ida
"""),
"run: a wild joker, but no face-up cards": (TWO, "sequences=3, jokers=wild, hand_with_face_up=yes", """
    draw: 0
    Ida: holds 2 3 3
    Ida: 4 5 6            # too_many
    Ida: holds 3 3 3
    Ida: 6 joker=5 4      # pile=4,joker=5,6
"""),
"joker: wild until it is picked up": (TWO, "jokers=wild, pickup=forced", """
    Ida: joker            # not_allowed
    Ida: joker=A          # draw=35
    Jon: K                # too_low
    Jon: pickup
    Ida: A
    Jon: pickup           # must_play
    Jon: joker=10         # burn=card
    Jon: joker=4 joker=4  # not_held
"""),
"joker: high": (TWO, "jokers=high, low=7, sequences=3", """
    Ida: K A joker  # not_a_set
    Ida: joker=7    # not_allowed
    Ida: 7
    Jon: joker      # too_high
    Jon: 4
    Ida: joker
    Jon: A          # too_low
    Jon: joker
"""),
"joker: burns, and lies above the ace when it is put there": (TWO, "jokers=burn", """
    pile: 4 joker   # pile=4,joker
    Ida: A          # too_low
    Ida: joker      # burn=card next=Ida
"""),
"joker: reverses and is see-through": (THREE, "jokers=reverse", """
    Ida: K
    Jon: joker      # next=Ida
    Ida: Q          # too_low
"""),
"give: once, however many are laid": (THREE, "jokers=give", """
    Ida: 9 9
    Jon: joker joker  # pile= Kai=5,3,3 next=Ida
    Ida: joker        # not_held
"""),
"give: an empty pile still costs the turn, and nothing can be added": (THREE, "jokers=give, throw_in=yes", """
    Ida: joker      # Jon=3,3,3 next=Kai
    Ida: add joker  # not_allowed
"""),
"give: even as the last card of the round": (TWO, "jokers=give", """
    draw: 0
    pile: 5 K
    Ida: holds 0 0 1
    Ida: joker      # Jon=5,3,3 pile= loser=Jon next=None
    Jon: 5          # round_over
"""),
"give: four of them burn instead": (TWO, "jokers=give, decks=2", """
    Ida: holds 4 3 3
    pile: 5
    Ida: joker joker joker joker  # burn=four Jon=3,3,3 next=Ida
"""),
"blind: one card, which fails and is then remembered": (TWO, "classic", """
    draw: 0
    Ida: holds 0 0 2
    Ida: ?          # not_allowed
    pile: K
    Ida: A A        # too_many
    Ida: ? ?        # not_allowed
    Ida: 4          # failed too_low Ida=2,0,1 next=Jon
    Jon: 3
    Ida: 5          # not_held
    Ida: 4
"""),
"blind: an unseen card is not remembered": (TWO, "classic", """
    draw: 0
    Ida: holds 0 0 2
    pile: K
    Ida: ?          # failed Ida=2,0,1
    Jon: 3
    Ida: 5 5        # not_held
    Ida: 5
"""),
"chance: leaves the hand alone and has its power": (THREE, "norwegian, skip=8", """
    Ida: holds 1 3 3
    Ida: chance ?     # not_allowed
    Ida: chance 8 8   # too_many
    Ida: chance 8     # Ida=1,3,3 draw=24 next=Kai
    Ida: add 8        # not_allowed
    Kai: chance 4     # failed too_low Kai=5,3,3 draw=23 next=Ida
    draw: 0
    Ida: chance 4     # not_allowed
"""),
"throw-in: by whom, how many and of what": (THREE, "norwegian", """
    Ida: add 6      # not_allowed
    Ida: 6
    Jon: add 6      # out_of_turn
    Ida: add 7      # not_a_set
    Ida: add 6 6    # too_many
    Ida: add ?      # not_allowed
    Jon: 4          # too_low
    Ida: add 6      # draw=23 next=Jon
    Ida: add 6
    Ida: add 6      # burn=four next=Ida
    Ida: add 6      # not_allowed
"""),
"throw-in: not with nothing drawn, nor after a correction": (TWO, "norwegian", """
    Ida: holds 5 3 3
    Ida: 6
    Ida: add 6      # not_allowed
    Jon: add 6      # not_allowed
    Jon: 7
    direction: clockwise
    Jon: add 7      # not_allowed
"""),
"throw-in: adds a skip and cancels a reverse": (FOUR, "throw_in=yes, skip=8, reverse=9", """
    Ida: 8          # next=Kai
    Ida: add 8      # next=Liv
    Liv: 9          # next=Kai
    Liv: add 9      # next=Ida
    Liv: add 9      # next=Kai
    Liv: add 9      # burn=four next=Liv
    Liv: 4          # next=Ida
"""),
"throw-in: on a run, and with a wild joker": (TWO, "throw_in=yes, sequences=3, jokers=wild", """
    Ida: 4 5 6
    Ida: add 4            # not_a_set
    Ida: add 6 joker=6    # pile=4,5,6,6,joker=6
"""),
"snap: only what makes a four, and play goes on from there": (FOUR, "snap=yes, after_burn=next", """
    Ida: Q Q
    Liv: Q          # out_of_turn
    Liv: pickup     # out_of_turn
    Liv: Q Q Q      # not_held
    Liv: Q Q        # burn=four next=Ida
    Kai: holds 4 3 3
    Kai: 5 5 5 5    # out_of_turn
"""),
"snap: from face-up cards, never blind": (THREE, "snap=yes, invisible=3, four_sees_through=yes", """
    draw: 0
    Jon: holds 0 0 3
    Kai: holds 0 1 0
    pile: J J J 3
    turn: Ida
    Jon: J          # out_of_turn
    Kai: J          # burn=four out=Kai next=Ida
"""),
"pick-up: forced only by what the referee knows": (TWO, "pickup=forced", """
    Ida: 9
    Jon: pickup
    Ida: 8
    Jon: pickup     # must_play
    Jon: J
    Ida: holds 0 0 3
    Ida: pickup     # must_play
    Ida: anyway pickup  # Ida=2,0,3 next=Jon
"""),
"pick-up: with face-up cards": (TWO, "pickup_takes_face_up=yes", """
    draw: 0
    Ida: holds 0 2 3
    pile: A
    Jon: pickup 5     # not_allowed
    Ida: pickup       # not_allowed
    Ida: pickup 5 6   # not_a_set
    Ida: pickup 5 5 5 # too_many
    Ida: pickup 5 5   # Ida=3,0,3
    Jon: 4
    Ida: 6            # not_held
"""),
"hand with face-up: takes the whole hand": (TWO, "hand_with_face_up=yes", """
    Ida: holds 1 3 3
    Ida: 7 7        # too_many
    draw: 0
    Ida: 7 7 7      # Ida=0,1,3
    Jon: holds 0 3 3
    pile: 4 9
    Jon: pickup
    Ida: 3
    Jon: 9 9 9      # not_held
"""),
"memory: burned cards and other hands, until a correction": (THREE, "classic", """
    Ida: Q Q
    Jon: pickup
    Kai: Q
    Ida: 10         # burn=card
    Ida: Q Q        # not_held
    draw: 20
    Ida: Q Q
"""),
"anyway: as entered, with the last card's power": (THREE, "specials, throw_in=yes, sequences=3", """
    Ida: A
    Kai: anyway K 8     # pile=A,K,8 next=Jon draw=None cards=None
    Kai: add 8          # next=Kai
    Ida: anyway 6 4 5   # pile=A,K,8,8,4,5,6
    Ida: anyway 10 4    # burn=card next=Ida
    Ida: anyway ?       # not_allowed
    Ida: anyway joker   # not_allowed
    draw: 3             # not_allowed
    Ida: holds 1 1 1    # not_allowed
"""),
"anyway pickup: stops counting only when it must": (THREE, "pickup_takes_face_up=yes", """
    Kai: anyway pickup  # next=Ida draw=25
    Jon: holds 0 3 3
    Jon: anyway pickup  # next=Kai draw=None
    Kai: 5
    Ida: pickup 4 4
    Jon: 5
    Kai: pickup
"""),
"without counting: no blind cards, no doubts": (TWO, "norwegian", """
    draw: 0
    counts: off
    Ida: ?              # not_allowed
    Ida: K K K
    Jon: 4              # too_low
    Jon: ?              # failed next=Ida
    Ida: chance K K     # too_many
    Ida: chance K
    Jon: pickup
    Ida: K
    Ida: add K K K K    # burn=four
    Ida: out            # loser=Jon
"""),
"out and in: places are kept, turns are not": (THREE, "classic", """
    turn: Ida
    Ida: out        # out=Ida next=Jon draw=None
    turn: Ida       # next=Jon
    Kai: out        # out=Ida,Kai loser=Jon
    Ida: out        # out=Ida,Kai
    Ida: in         # out=Kai loser=None next=Jon
    Kai: anyway 5   # out= next=Ida
"""),
"leaves: forgotten, placeless, and no loser without a winner": (THREE, "classic", """
    Ida: K K K
    Jon: pickup
    Jon: leaves     # Jon=0,0,0 next=Kai draw=22
    Kai: K K
    Ida: leaves     # loser=None next=None out=
    Kai: leaves     # Kai=3,3,3
    Jon: in         # next=Kai
"""),
"holds: nothing puts a player out, and anything brings them in": (TWO, "classic", """
    Ida: holds 0 0 0    # out=Ida loser=Jon
    Ida: leaves         # out=Ida
    Ida: holds 0 0 1    # out= loser=None next=None
    pile: ?             # not_allowed
"""),
"fit: a low card that goes on anything, and two burn ranks": (TWO, "low=7, anytime=7, burn=10+A", """
    Ida: K
    Jon: 7
    Ida: 8          # too_high
    Ida: A          # burn=card
"""),
"fit: from above, and strictly": (TWO, "from_above=9, equal_fits=no, low=5, low_equal=no", """
    Ida: 8
    Jon: 9          # too_high
    Jon: 8          # too_low
    Jon: Q
    Ida: 9
    Jon: 9          # too_high
    pile: 5
    Jon: 5          # too_high
    Jon: 4
"""),
"fit: a lone invisible card is beaten itself": (TWO, "invisible=8, lone_invisible=rank, jokers=skip", """
    Ida: 8
    Jon: joker      # next=Jon
    Jon: 5          # too_low
    Jon: 9
"""),
"fit: a snap always fits, but not a blind one": (THREE, "snap=yes, equal_fits=no", """
    Ida: 6 6
    Jon: 6          # too_low
    Jon: 6 6        # burn=four
    pile: 8 8 8
    Jon: holds 0 0 2
    Jon: 8          # failed too_low
"""),
"turn: two powers on a rank": (THREE, "invisible=J, reverse=J, skip=2, again=5, after_reset=same", """
    Ida: 5 5        # next=Ida
    Ida: J          # next=Kai
    Kai: 4          # too_low
    Kai: 2          # next=Ida
"""),
"turn: choose leaves nobody on turn while there is a choice": (THREE, "choose=9", """
    Ida: 9          # next=None
    turn: Kai       # next=Kai draw=24
    Kai: 9          # next=None
    Jon: J          # next=Kai
    Jon: holds 0 0 0
    pile: 4
    Kai: 9          # next=Ida
"""),
"no finish: last cards come back with the pile": (THREE, "no_finish=2+10, pickup=forced", """
    draw: 0
    Ida: holds 2 0 0
    Ida: 10 10      # failed no_finish Ida=2,0,0 next=Jon
    turn: Ida
    Ida: 10         # burn=card
    pile: 5
    Ida: 10         # failed no_finish Ida=2,0,0 pile=
    counts: off
    Jon: 10         # burn=card
"""),
"no finish: a last card that would fail need not be played": (TWO, "no_finish=2, pickup=forced", """
    draw: 0
    Ida: holds 1 0 0
    Ida: 2          # failed no_finish
    Jon: 9
    Ida: pickup     # Ida=2,0,0
    Jon: 9
    Ida: pickup     # must_play
"""),
"burn: only a four in one play, throw-ins included": (TWO, "four_across_turns=no, throw_in=yes, decks=2", """
    Ida: 6 6
    Jon: 6 6        # pile=6,6,6,6
    Ida: 6 6 6
    Ida: add 6      # burn=four
"""),
"deal: other sizes, and single face-up cards": (TWO, "hand=5, table_cards=4, draw_to=2, face_up_sets=no", """
    Ida: 4 4 4 4    # burn=four Ida=2,4,4 draw=25
    draw: 0
    Ida: holds 0 4 4
    Ida: 5 5        # too_many
    Ida: 5          # Ida=0,3,4
"""),
"deal: a turned card comes first, powerless": (TWO, "first_card=turned, skip=8, starter=dealers_left", """
    Jon: 9          # not_allowed
    pile: 10 8      # draw=32 next=Ida pile=10,8
    Ida: 7          # too_low
    pile: 9         # draw=32
"""),
"deal: after a play that was let stand, no card is turned": (TWO, "first_card=turned", """
    Ida: anyway pickup
    pile: 9         # draw=34
    Jon: J
"""),
}
# fmt: on


def spelled(value):
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


@pytest.mark.parametrize("name", ROUNDS)
def test_worked_round(name):
    players, rules, entries = ROUNDS[name]
    text = f"players: {players}\nrules: {rules}{entries}"
    (record,) = read_records(text)
    table = record.table
    for number, entry in zip(record.lines, record.entries, strict=True):
        line = text.splitlines()[number - 1]
        words = line.partition("#")[2].split()
        reason = next((word for word in words if "=" not in word and word != "failed"), None)
        verdict = "failed" if "failed" in words else "refused" if reason else "ok"
        expected = {"verdict": verdict, "reason": str(reason), "burn": "None"}
        expected |= dict(word.split("=", 1) for word in words if "=" in word)
        ruling = judge(table, entry)
        facts = ruling_facts(ruling, record.players)
        facts |= facts["cards"] or {}
        assert {key: spelled(facts[key]) for key in expected} == expected, line
        table = ruling.table


@pytest.mark.parametrize(
    ("rules", "players", "draw"),
    [
        ({}, 2, 34),
        ({}, 5, 7),
        ({}, 6, 50),
        ({}, 11, 5),
        ({"decks": 1, "jokers": "wild"}, 6, 0),
        ({"hand": 5}, 5, 49),
        ({"hand": 1, "table_cards": 0}, 6, 98),
        ({"hand": 7}, 4, 0),
        ({"hand": 7, "first_card": "turned"}, 4, 52),
        ({"hand": 9, "table_cards": 5}, 8, 4),
    ],
)
def test_the_deal_leaves_the_rest_as_the_draw_pile(rules, players, draw):
    assert new_table(Rules(**rules), players).draw == draw


@pytest.mark.parametrize(
    ("changes", "players", "cause"),
    [
        ({"low": 10}, 4, "both burn and low"),
        ({"snap": True, "four_burns": False}, 4, "snap needs four_burns"),
        ({"points_to_lose": 100}, 4, "points_to_lose cannot be"),
        ({}, 1, "at least 2"),
        ({"decks": 3}, 12, "at most 11"),
        ({"decks": 1}, 6, "too few"),
        ({"decks": 1, "hand": 7, "first_card": "turned"}, 4, "takes 53"),
        ({"hand": 9}, 11, "Even three decks"),
        (
            {"skip": (8, 9), "again": 9},
            4,
            "9 cannot be both skip and again: a rank has at most one power of a kind",
        ),
        ({"skip": 10}, 4, "a card that burns has no other power"),
        ({"from_above": 2}, 4, "it already goes on anything"),
        ({"anytime": (3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 14)}, 4, "Not every rank"),
        ({"no_finish": tuple(range(2, 15))}, 4, "Nobody could go out"),
        ({"snap": True, "four_across_turns": False}, 4, "snap needs four_across_turns"),
        ({"hand_with_face_up": True, "face_up_sets": False}, 4, "hand_with_face_up needs face_up_sets"),
        ({"low": (7, 15)}, 4, "low cannot be"),
    ],
)
def test_unplayable_rules_say_why(changes, players, cause):
    with pytest.raises(RulesError, match=cause):
        new_table(Rules().changed(**changes), players)


def test_the_opening_card_is_the_lowest_without_a_power_to_go_anywhere():
    assert [rules.opening_rank for rules in PRESETS.values()] == [3, 3, 4, 3]
    assert Rules(reset=None).opening_rank == 2


def test_a_seat_that_is_not_at_the_table_is_an_error():
    with pytest.raises(ValueError, match="no seat 2"):
        judge(new_table(Rules(), 2), Play(2, read_cards("5")))
