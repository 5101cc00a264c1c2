"""A twist as one sentence in a player's words. Its subject is always singular, so that the parts agree."""

from companion.referee import Rules, Twist
from companion.referee.twists import EMPTY
from companion.wording.cards import a_card, several
from companion.wording.dealing import in_words
from companion.wording.translator import Translator, msgid, sentence

_PILE = {
    "burns": msgid("burns the pile"),
    "stays": msgid("leaves the pile where it is"),
    "self": msgid("makes you pick up the pile"),
    "next": msgid("gives the pile to the next player"),
    "chosen": msgid("gives the pile to whom you choose"),
}
_TURN = {
    "same": msgid("lets you play again"),
    "next": msgid("passes the turn to the next player"),
    "skip": msgid("skips one player"),
    "reverse": msgid("changes the direction"),
    "chosen": msgid("lets you choose who plays next"),
}


def twist_words(t: Translator, rules: Rules, twist: Twist) -> str:
    """As in “A 7 cannot go on an ace.” A twist that says nothing yet ends in dots."""
    said = t(
        "{cards} {happens}", cards=_subject(t, twist), happens=t.all_of(_effects(t, rules, twist)) or "…"
    )
    if twist.last:
        said = t("{rule}, if it would put you out", rule=said)
    if twist.players:
        said = t("{rule}, when only two players are left", rule=said)
    return sentence(said if said.endswith("…") else f"{said}.")


def tops_words(t: Translator, ranks: tuple[int, ...]) -> str:
    """What a card is laid on, as in “an ace or an empty pile”."""
    return t.one_of([a_card(t, rank) for rank in ranks if rank] + [t("an empty pile")] * (EMPTY in ranks))


def _subject(t: Translator, twist: Twist) -> str:
    cards = t.one_of([a_card(t, rank) for rank in twist.cards])
    cards = cards or (t("a card") if twist.conditions else t("every card"))
    if twist.together:
        alike = t.one_of([several(t, rank) for rank in twist.cards]) or t("alike")
        cards = t("a set of {count} or more {cards}", count=in_words(t, twist.together), cards=alike)
    if twist.called:
        cards = t("{cards} called “{word}”", cards=cards, word=twist.called)
    if twist.on and not twist.fits:
        cards = t("{cards} on {top}", cards=cards, top=tops_words(t, twist.on))
    if twist.alike:
        cards = t("{cards} that makes {count} alike", cards=cards, count=in_words(t, twist.alike))
    return cards


def _effects(t: Translator, rules: Rules, twist: Twist) -> list[str]:
    said = [_fits(t, twist)] if twist.fits else []
    said += [t(_PILE[twist.pile])] if twist.pile else []
    said += [_follow(t, rules, twist)] if twist.follow else []
    return said + ([t(_TURN[twist.turn])] if twist.turn else [])


def _fits(t: Translator, twist: Twist) -> str:
    top = tops_words(t, twist.on)
    if twist.fits == "no":
        return t("cannot go on {top}", top=top) if top else t("cannot be laid")
    if twist.fits == "anyone":
        return (
            t("can go on {top} even out of turn", top=top) if top else t("goes on anything even out of turn")
        )
    return t("can go on {top}", top=top) if top else t("goes on anything")


def _follow(t: Translator, rules: Rules, twist: Twist) -> str:
    if twist.follow == "any":
        return t("can be followed by any card")
    if twist.start == "beneath":
        card = t("the card beneath it")
    elif twist.start or len(twist.cards) == 1:
        card = a_card(t, twist.start or twist.cards[0])
    else:
        card = t("its own rank")
    if twist.follow == "down":
        wanted = t("{card} or lower", card=card) if rules.low_equal else t("less than {card}", card=card)
    else:
        wanted = t("{card} or higher", card=card) if rules.equal_fits else t("more than {card}", card=card)
    return t("must be followed by {cards}", cards=wanted)
