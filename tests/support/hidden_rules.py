"""A table with real cards whose rules the app has not been told, and players who teach it.

What really happens comes from `RealTable`, which shares no code with the referee. The referee is asked only
which of the table's rules a wrong ruling is to be charged to, and what an offer would change.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache

from companion.app.session.commands import Enter, ScoreRound, StartRound, Undo
from companion.app.session.game import Refused
from companion.app.table import repairs
from companion.app.table.clerk import Clerk
from companion.app.table.last_tap import agreeing, stop_counting
from companion.app.table.pending import CatchingUp
from companion.app.table.teaching import Teaching
from companion.referee import BackIn, Card, Chance, Out, Play, Rules, ThrowIn, judge, new_table
from companion.referee.amending import amended, changes_between
from companion.referee.effects import effects_of
from companion.referee.entries import Laid
from companion.referee.fit import card_to_beat, is_set
from companion.referee.learning import pile_fate
from companion.referee.rules import RANK_OPTIONS
from companion.referee.text.typed_rules import read_typed_rules
from companion.referee.twists import EVERY_RANK
from companion.wording.translator import ENGLISH
from tests.support.evening import HOST, new_game
from tests.support.real_table import JOKER, RealTable

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
CLASSIC = Rules()
MOST_MOVES = 300
TRIES_A_FORBIDDEN_CARD = 0.2
NO_RULE = "none of the table's rules"


def with_rule(rules, rule):
    """A rule is all that a table says of one card, written as a change from Classic."""
    wanted = read_typed_rules(rule)
    changes = {
        name: (*rules.ranks(name), *wanted.ranks(name)) if name in RANK_OPTIONS else value
        for name, value in wanted.differences(CLASSIC).items()
    }
    return rules.changed(**changes, twists=tuple(dict.fromkeys(rules.twists + wanted.twists)))


@cache
def by_rules(*rules):
    return with_rule(by_rules(*rules[:-1]), rules[-1]) if rules else CLASSIC


@cache
def meaning(rules):
    """What rules say, however they are written."""
    in_deck = [rank for rank in EVERY_RANK if rank != JOKER or rules.jokers]
    said = {
        (rank, one.kind, one.when.conditions, one.start, one.leaving, one.kind == "skip" and one.each)
        for rank in in_deck
        for one in effects_of(rules).of(rank)
        if one.when.cards and (rank != JOKER or one.when.cards == (JOKER,))
    }
    said |= {one for one in rules.twists if not one.cards}
    answers = rules.differences(CLASSIC).items()
    return said | {one for one in answers if one[0] not in (*RANK_OPTIONS, "after_reset", "points_to_lose")}


@dataclass
class Evening:
    """`wrong` has each round's wrong rulings, and `about` how many there were about each rule.

    `hits` says whether each set of offers held the rule at stake or a part of it, and whether the whole.
    `pages` counts the lessons on a card's page.
    """

    wrong: list = field(default_factory=list)
    about: Counter = field(default_factory=Counter)
    hits: list = field(default_factory=list)
    missed: list = field(default_factory=list)
    pages: int = 0

    @property
    def wrong_only_once(self):
        return NO_RULE not in self.about and all(count == 1 for count in self.about.values())


class Teachers:
    """They know their rules, see the pile and whose turn it is, and never mis-tap.

    They take an offer that is the whole of a rule. Failing that they set it on the card's page, if they use
    `pages` and it can be set there, or else take an offer that is a true part of it.
    """

    def __init__(self, rules, players, rng, teach=True, pages=True):
        self.rules, self.ours = tuple(rules), by_rules(*rules)
        self.rng, self.teach, self.pages, self.names = rng, teach, pages, NAMES[:players]
        self.game = new_game(Rules(points_to_lose=None), self.names)
        self.clerk, self.evening = Clerk(self.game, lambda: HOST), Evening()

    def play_round(self):
        playing = self.game.standings.playing
        self.real = RealTable(self.ours, len(playing), self.rng)
        self.game.submit(HOST, StartRound(playing[-1], playing[self.real.turn]))
        self.true_table = new_table(self.ours, len(playing))._replace(turn=self.real.turn)
        self.evening.wrong.append(0)
        for made in self.real.moves(MOST_MOVES):
            self._enter(made)
            self.true_table = judge(self.true_table, made.entry).table
            self._catch_up()
            self._try_a_forbidden_card()
        self.game.submit(HOST, ScoreRound(playing[0]))

    def _enter(self, made):
        move = made.entry
        if (
            any(card.rank == JOKER for card in getattr(move, "cards", ()))
            and not self.game.table.rules.jokers
        ):
            self._bring_in_jokers()
        cursor, charged = self.game.session.cursor, set()
        for _ in range(4):
            tapped, lacking = self._as_it_can_be_tapped(move)
            again = self.game.session.cursor > cursor and self.clerk.at.last_tap()
            if not again or self.clerk.pending.refused or self.game.frames[-1].entries[-1] != tapped:
                self.clerk.submit(again.enter(*again.entries[:-1], tapped) if again else Enter((tapped,)))
            complaint = None if self._needs_the_count(made) else lacking or self._complaint(made)
            if complaint is None:
                return
            rule = self._at_stake(move)
            if rule not in charged and not (charged and rule == NO_RULE):
                self._charge(rule)
            charged.add(rule)
            if not (self.teach and self._teach(complaint, rule)):
                return

    def _bring_in_jokers(self):
        """There is no key for it, and so no offer: its page is the only way."""
        rule = next(one for one in self.rules if read_typed_rules(one).jokers)
        self._charge(rule)
        if self.teach:
            now = self.game.table.rules
            changes = changes_between(
                now, with_rule(now, rule) if self.pages else now.changed(jokers=self.ours.jokers)
            )
            self.clerk.agree(changes, Enter(agreeing(self.game.table, changes)))
            self.evening.pages += 1

    def _try_a_forbidden_card(self):
        """Now and then somebody lays a card that the app lights, and the others object."""
        real, table = self.real, self.game.table
        if real.over or real.turn is None or real.turn != table.next or not real.hands[real.turn]:
            return
        play = Play(real.turn, (Card(self.rng.choice(real.hands[real.turn])),))
        forbidden = not real.fits(play.cards[0].rank) and judge(table, play).verdict == "ok"
        if forbidden and self.rng.random() < TRIES_A_FORBIDDEN_CARD:
            self._charge(rule := self._at_stake(play))
            self.clerk.submit(Enter((play,)))
            if not (self.teach and self._teach("not-allowed", rule)):
                self.clerk.submit(Undo())
            self._catch_up()

    def _charge(self, rule):
        self.evening.wrong[-1] += 1
        self.evening.about[rule] += 1

    def _knows(self, rules, rule):
        return (meaning(by_rules(rule)) - meaning(CLASSIC)) & meaning(self.ours) <= meaning(rules)

    def _at_stake(self, move):
        """The rule that the app lacks, and that would have changed its ruling or did change the true one."""

        def seen(rules):
            open_play = self.true_table.open_play if rules.throw_in else None
            ruling = judge(self.true_table._replace(rules=rules, open_play=open_play), move)
            return ruling.verdict, ruling.table.pile, ruling.table.turn, ruling.table.clockwise, ruling.gift

        now, truth = self.game.table.rules, seen(self.ours)
        lacking = [rule for rule in self.rules if not self._knows(now, rule)]
        needed = (
            rule for rule in lacking if seen(by_rules(*(one for one in self.rules if one != rule))) != truth
        )
        enough = (rule for rule in lacking if seen(with_rule(now, rule)) != seen(now))
        return next(enough, None) or next(needed, NO_RULE)

    def _needs_the_count(self, made):
        """Once it has been overruled the app has no count, and so is not asked about last or blind cards."""
        table = self.game.frames[-1].table
        return not table.counting and (made.failed or tuple(self.real.out) != table.out)

    def _as_it_can_be_tapped(self, move):
        """The entry, and the answer that says so if the app has no key for such a move."""
        rules = self.game.table.rules
        if not isinstance(move, Laid):
            return move, None
        called = move.called if move.called in effects_of(rules).calls(max(move.cards).rank) else ""
        if isinstance(move, Chance) and not rules.chance:
            # Everyone saw the card that failed, even where the real table does not say which it was.
            low = (Card(rank) for rank in self.real.hands[move.seat] if rank != JOKER)
            return Play(move.seat, move.cards if move.cards[0].rank else (min(low),)), "was-chance"
        if isinstance(move, ThrowIn) and not rules.throw_in:
            return Play(move.seat, move.cards), "was-throw-in"
        if not (is_set(move.cards) or rules.sequences):
            return Play(move.seat, (min(move.cards),)), "was-run"
        return replace(move, called=called), None

    def _complaint(self, made):
        if isinstance(self.clerk.news, Refused):
            return "stands"
        ruling, real = self.game.frames[-1].ruled[-1].ruling, self.real
        if made.fate and pile_fate(ruling) != made.fate:
            return f"pile-{made.fate}"
        if not real.over and ruling.table.turn != real.turn:
            return "turn-chosen" if real.turn is None else f"turn-{real.turn + 1}"
        return None

    def _teach(self, complaint, rule):
        teaching = Teaching(ENGLISH, self.clerk, list(self.names))
        answers = {one.id: one for group in teaching.answers.values() for one in group}
        if complaint in answers:
            teaching.go(answers[complaint].then)
        now = teaching.rules
        true = {
            one: after for one in teaching.offers if self._is_true(now, after := amended(now, one.changes))
        }
        whole = [one for one, after in true.items() if rule != NO_RULE and self._knows(after, rule)]
        at_stake = meaning(by_rules(rule)) - meaning(now) if rule != NO_RULE else set()
        in_part = any(meaning(after) & at_stake for after in true.values())
        self.evening.hits.append((in_part or bool(whole), bool(whole)))
        if not whole:
            self.evening.missed.append((rule, complaint, [one.words for one in teaching.offers]))
        if not whole and self.pages and rule != NO_RULE and is_on_a_page(rule):
            self.evening.pages += 1
            teaching.take_rules(with_rule(now, rule))
        elif true:
            teaching.take([*whole, *true][0])
        else:
            return False
        return True

    def _is_true(self, before, after):
        old, new, ours = meaning(before), meaning(after), meaning(self.ours)
        if old == new:
            return (
                after.twists == tuple(one for one in self.ours.twists if one in after.twists) != before.twists
            )
        return new - old <= ours and not (old - new) & ours

    def _catch_up(self):
        """What the app has wrong, and nobody has taught it, is put right as a slip would be."""
        table, real = self.game.table, self.real
        gone = [Out(seat) for seat in real.out if seat not in table.out]
        gone += [BackIn(seat) for seat in table.out if seat not in real.out]
        if gone:
            self.clerk.submit(Enter((*stop_counting(table), *gone)))
        table, pile = self.game.table, tuple(real.pile)
        turned = table.clockwise != (real.step == 1)
        behind = (table.pile[-3:], table.turn) != (pile[-3:][-len(table.pile) or None :], real.turn)
        if not real.over and real.turn is not None and (behind or turned or self.clerk.pending.refused):
            top = pile[-1:] and tuple(card for card in pile[-3:] if card == pile[-1])
            if (beat := card_to_beat(self.ours, pile)) and beat not in top:
                top = (beat, *top)
            self.clerk.submit(
                repairs.caught_up(table, CatchingUp("whose_turn", pile=top, turned_round=turned), real.turn)
            )


def is_on_a_page(rule):
    """The options about no card, such as the snap, are on no card's page."""
    asked = {*RANK_OPTIONS, "jokers", "low_equal", "after_reset", "burn_restricted", "skip_stacks"}
    return read_typed_rules(rule).differences(CLASSIC).keys() <= asked
