"""Twists that tables have written down: the notation, the options that it rests on, and its sentence."""

WRITTEN = [
    ("cards=7 on=A fits=no", "anytime=7", "A 7 cannot go on an ace."),
    ("cards=any together=4 fits=yes", "", "A set of four or more alike goes on anything."),
    ("cards=any alike=3 pile=burns", "", "A card that makes three alike burns the pile."),
    (
        "cards=any alike=4 last=yes pile=self",
        "",
        "A card that makes four alike makes you pick up the pile, if it would put you out.",
    ),
    (
        "cards=joker pile=chosen turn=same",
        "jokers=high",
        "A joker gives the pile to whom you choose and lets you play again.",
    ),
    ("cards=9 called=lower follow=down", "", "A 9 called “lower” must be followed by a 9 or lower."),
    ("cards=6 called=red pile=next", "", "A 6 called “red” gives the pile to the next player."),
    (
        "cards=7 follow=down from=beneath",
        "anytime=7",
        "A 7 must be followed by the card beneath it or lower.",
    ),
    ("cards=3 on=8 turn=skip", "invisible=3, skip=8", "A 3 on an 8 skips one player."),
    ("cards=Q follow=any turn=same", "", "A queen can be followed by any card and lets you play again."),
    ("cards=8 on=8 fits=anyone", "skip=8", "An 8 can go on an 8 even out of turn."),
    ("cards=9 together=2 turn=reverse", "reverse=9", "A set of two or more 9s changes the direction."),
    (
        "cards=8 players=2 turn=next",
        "skip=8",
        "An 8 passes the turn to the next player, when only two players are left.",
    ),
]


def taps_that_make(twist):
    """In the wizard's sentence, from a new rule about any card."""
    taps = []
    for key, value in (part.split("=") for part in twist.split() if part != "cards=any"):
        key = "start" if key == "from" else key
        taps.append(f"part-{key}")
        if key in ("cards", "on"):
            taps += [f"pick-{value}", "done"]
        elif key not in ("last", "players"):
            taps.append(f"{key}-{value}")
    return taps
