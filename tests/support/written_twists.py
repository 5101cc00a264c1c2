"""Twists that tables have written down.

Each has its notation, the options that it rests on, its sentence, and the taps that make it in the wizard.
"""

ALL_BUT_A_JOKER = "2+3+4+5+6+7+8+9+10+J+Q+K+A"
# fmt: off
WRITTEN = [
    ("cards=7 on=A fits=no", "anytime=7", "A 7 cannot go on an ace.", "start-not-on"),
    ("cards=any together=4 fits=yes", "", "A set of four or more alike goes on anything.", "start-four"),
    ("cards=any alike=3 pile=burns", "", "A card that makes three alike burns the pile.", "start-three"),
    ("cards=any alike=4 last=yes pile=self", "",
     "A card that makes four alike cannot be your last card: you pick up the pile.", "start-last"),
    ("cards=joker pile=chosen turn=same", "jokers=high",
     "A joker gives the pile to a player you choose (and is put aside) and lets you play again.",
     "start-gives part-fits take-out part-pile pile-chosen add-answer turn-same"),
    ("cards=9 called=lower follow=down", "",
     "A 9 announced as “lower” must be followed by a 9 or lower.", "start-call"),
    ("cards=6 called=red pile=next gift=all", "",
     "A 6 announced as “red” gives itself and the pile to the next player.", "start-colour"),
    ("cards=any on=same fits=anyone", "", "A card can go on its own rank even out of turn.", "start-match"),
    (f"cards={ALL_BUT_A_JOKER} on=joker fits=no", "jokers=high", "Only a joker can go on a joker.",
     "start-only part-cards pick-joker pick-A pick-10 done part-on pick-joker pick-A done"),
    ("cards=7 follow=down from=beneath", "anytime=7",
     "A 7 must be followed by the card beneath it or lower.", "start-beneath"),
    ("cards=3 on=8 turn=skip", "invisible=3, skip=8", "A 3 on an 8 skips one player.",
     "start-blank part-cards pick-3 done add-answer turn-skip "
     "add-condition when-on part-on pick-8 pick-A done"),
    ("cards=Q follow=any turn=same", "",
     "A queen can be followed by any card and lets you play again.", "start-any-again"),
    ("cards=8 on=8 fits=anyone", "skip=8", "An 8 can go on an 8 even out of turn.",
     "start-match part-cards pick-8 done part-on pick-same pick-8 done"),
    ("cards=9 together=2 turn=reverse", "reverse=9", "A set of two or more 9s changes the direction.",
     "start-four part-cards pick-9 done part-together together-2 part-fits take-out add-answer turn-reverse"),
    ("cards=8 players=2 turn=next", "skip=8",
     "An 8 passes the turn to the next player, when only two players are left.",
     "start-blank part-cards pick-8 done add-answer turn-next add-condition when-players"),
]
# fmt: on
