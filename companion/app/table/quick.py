"""Quick ruling: the table's own input, on a round that is played by nobody and stored nowhere."""

from companion.app.session.game import ClockAndIds, Game, Refused
from companion.app.session.permissions import Actor
from companion.app.table import keys
from companion.app.table.banner import card_question
from companion.app.table.build import current_pile, gone_pile, has_reversed, refused_card
from companion.app.table.chips import offers
from companion.app.table.clerk import Clerk
from companion.app.table.intents import Chip, Intent, RankKey
from companion.app.table.model import Banner, Button, Link, TableModel
from companion.app.table.pending import JustRefused
from companion.referee import Rules
from companion.referee.judge import Ruled
from companion.referee.rules import MAX_PLAYERS
from companion.scores import Agreement, Deal, Seat, Seating, Session
from companion.scores.rule_changes import has_change, with_change
from companion.wording.table.news import (
    BannerLine,
    beyond_the_rule,
    own_rule_reminder,
    quick_verdict,
    rule_words,
)
from companion.wording.translator import Translator

_ABOUT_CARDS = ("times", "plus_one", "plus_joker", "run", "called", "called_earlier", "our_rule", "cancel")
_ANYONE = Actor("quick")


class QuickRound:
    """A round of nameless `players`. By default they are so many that no skip goes all the way round."""

    def __init__(self, rules: Rules, players: int = MAX_PLAYERS) -> None:
        self._given = rules
        seats = tuple(Seat(player=str(number), name=str(number)) for number in range(players))
        # Nothing is dealt, so the deal is one that always goes round. Two decks allow sets of over four.
        undealt = rules.changed(decks=2, hand=1, table_cards=0, first_card="played")
        deal = Deal(round="0", dealer=seats[-1].player, starter=seats[0].player, counting=False)
        session = Session.start("quick", Seating(seats=seats), Agreement(rules=undealt)).with_step(deal)
        stamps = ClockAndIds(now=lambda: 0, new_id=lambda: "0", editor="0")
        self.clerk = Clerk(Game(session, stamps, lambda game, change: None), lambda: _ANYONE, nameless=True)

    @property
    def rules(self) -> Rules:
        """The rules that it was given, with what it has learned since."""
        return with_change(self._given, self.clerk.game.frames[0].table.rules, self.clerk.at.table.rules)

    @property
    def ruled(self) -> Ruled | None:
        """The last card's ruling."""
        news, frame = self.clerk.news, self.clerk.game.latest_frame()
        return news.ruled if isinstance(news, Refused) else frame.ruled[-1] if frame else None

    def accepts(self, intent: Intent) -> bool:
        """Only what is about cards has a meaning here."""
        if isinstance(intent, Chip):
            return intent.kind in _ABOUT_CARDS
        if intent == "undo":
            return self.clerk.pending.half_made or self.ruled is not None
        return isinstance(intent, RankKey) or (intent == "joker" and self.rules.jokers is not None)

    def take(self, intent: Intent) -> None:
        clerk = self.clerk
        if not self.accepts(intent):
            return
        if intent == "undo" and isinstance(clerk.pending, JustRefused) and not clerk.pending.withdrawn:
            clerk.forget()
        else:
            clerk.take(intent)

    def model(
        self, t: Translator, title: str, kept: Rules | None = None, proposed: Rules | None = None
    ) -> TableModel:
        """A rule that was learned here is called agreed only if the `kept` rules have it."""
        pending, at, frame = self.clerk.pending, self.clerk.at, self.clerk.game.latest_frame()
        answer, hint, line = quick_verdict(t, at.table, self.ruled)
        reminder = own_rule_reminder(t, frame) if frame and not pending.refused else ""
        if frame and not pending.refused and (rules := rule_words(t, frame)):
            rule, change = rules[-1], (frame.ruled[0].before.rules, at.table.rules)
            if kept and has_change(kept, *change):
                said = t("Agreed: {rule}", rule=rule)
            elif proposed and has_change(proposed, *change):
                said = t("Waiting for the host to agree: {rule}", rule=rule)
            else:
                said = t("Only in this ruling: {rule}", rule=rule)
            line = line._replace(text=f"{said} {beyond_the_rule(t, rule, line.text)}".strip())
        banner = Banner((answer,), hint, line, reminder)
        if question := card_question(t, pending):
            name = t("Joker") if pending.wild else t("Run to…")
            banner = Banner((name,), hint, BannerLine(question, "event"))
        elif pending.refused or reminder:
            banner = banner._replace(why=t("Show the rule"))
        offered = [chip for chip in offers(pending, at) if self.accepts(chip)]
        which_rules = t("Rules: {title}", title=title), t("Rules")
        return TableModel(
            caption=t("Quick ruling"),
            seats=(),
            pile=current_pile(t, at.game.frames, dealt=False),
            gone=gone_pile(t, at.game.frames, dealt=False) if frame and not pending.refused else None,
            refused=refused_card(pending),
            reversed=not pending.refused and has_reversed(frame),
            clockwise=at.table.clockwise,
            banner=banner,
            bottom=(
                Button("back", (t("Back"),), Link("back"), "way"),
                Button("choose-rules", which_rules, Link("choose-rules"), "way"),
                *keys.joker(t, pending, at),
                Button("undo", (t("Undo"),), "undo" if self.accepts("undo") else None, "undo", repeats=True),
            ),
            keypad=keys.keypad(t, pending, at, Button("clear", (t("New pile"),), Link("clear"), "card")),
            chips=keys.chips(t, offered, pending, at),
            more=keys.more(t),
        )
