"""A table with real cards whose rules the app has not been told, and players who teach it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from companion.app.clerk import Clerk
from companion.app.commands import Enter, ScoreRound, StartRound
from companion.app.game import Refused
from companion.app.table import repairs
from companion.app.table.intents import Pending
from companion.app.table.last_tap import doubt
from companion.app.table.teaching import Ask, Teaching
from companion.referee import (
    BackIn,
    Card,
    Chance,
    Out,
    PickUp,
    Play,
    Rules,
    SetTurn,
    ThrowIn,
    Twist,
    judge,
    new_table,
)
from companion.referee.amending import SetOption
from companion.referee.effects import effects_of
from companion.referee.entries import Laid
from companion.referee.fit import card_to_beat, is_set
from companion.referee.learning import pile_fate
from companion.referee.rules import RANK_OPTIONS
from companion.wording.translator import ENGLISH
from tests.support.evening import HOST, new_game

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
MOST_MOVES = 300
AS_A_POWER = {"again": ("turn", "same"), "anytime": ("fits", "yes"), "low": ("follow", "down")}


class HiddenTable:
    """Everyone sheds their lowest cards. A second referee, with the real rules, says what they may do."""

    def __init__(self, rules, players, rng):
        self.rng, self.table = rng, new_table(rules, players)._replace(turn=0)
        self.stock = ([*range(2, 15)] * 4 + [15] * 2 * bool(rules.jokers)) * rules.decks_for(players)
        rng.shuffle(self.stock)
        self.hands, self.ups, self.downs = (
            [[self.stock.pop() for _ in range(3)] for _ in range(players)] for _ in range(3)
        )
        self._drawn = []

    def moves(self):
        """Each move with its true ruling."""
        for _ in range(MOST_MOVES):
            if self.table.over:
                return
            move = self._between_turns() or self._turn(self.table.turn)
            ruling = judge(self.table, move)
            self._move_cards(move, ruling)
            self.table = ruling.table
            yield move, ruling

    def _stands(self, move):
        return judge(self.table, move).verdict == "ok"

    def _laying(self, kind, seat, ranks):
        """A card has the colour, or its player makes the call, half of the time."""
        calls = effects_of(self.table.rules).calls(max(ranks))
        called = self.rng.choice(calls) if calls and kind is not ThrowIn and self.rng.random() < 0.5 else ""
        move = kind(seat, tuple(map(Card, ranks)), called)
        others = [one for one in self.table.seats if one != seat and self.table.is_in(one)]
        return replace(move, to=self.rng.choice(others)) if judge(self.table, move).gift == "chosen" else move

    def _between_turns(self):
        table = self.table
        if table.turn is None:
            return SetTurn(
                self.rng.choice([one for one in table.seats if table.is_in(one) and one != table.chooser])
            )
        if table.open_play and (rank := table.pile[-1].rank) in self._drawn:
            throw = self._laying(ThrowIn, table.open_play.seat, [rank])
            if self._stands(throw):
                return throw
        for seat in table.seats if table.pile else ():
            alike = [one for one in self.hands[seat] or self.ups[seat] if one == table.pile[-1].rank]
            if alike and seat != table.turn and self._stands(snap := self._laying(Play, seat, alike)):
                return snap
        return None

    def _turn(self, seat):
        rules, held = self.table.rules, Counter(self.hands[seat] or self.ups[seat])
        if not held:
            return self._laying(Play, seat, self.downs[seat][:1])
        for rank in sorted(
            held, key=lambda rank: (bool({"reset", "burn", "invisible"} & {*rules.powers(rank)}), rank)
        ):
            run = [rank]
            while rules.sequences and run[-1] + 1 in held and run[-1] < 14:
                run.append(run[-1] + 1)
            for ranks in (*[run] * (len(run) > 2), [rank] * held[rank], [rank]):
                if self._stands(play := self._laying(Play, seat, ranks)):
                    return play
        if rules.chance and self.stock:
            return self._laying(Chance, seat, self.stock[:1])
        if not judge(self.table, PickUp(seat)).refusal:
            return PickUp(seat)
        # Only cards that will come straight back are left.
        plays = (self._laying(Play, seat, [rank]) for rank in held)
        return next(play for play in plays if not judge(self.table, play).refusal)

    def _move_cards(self, move, ruling):
        self._drawn = []
        if isinstance(move, SetTurn):
            return
        seat, laid = move.seat, [card.rank for card in move.cards]
        for rank in laid:
            (
                self.stock
                if isinstance(move, Chance)
                else self.hands[seat] or self.ups[seat] or self.downs[seat]
            ).remove(rank)
        for _ in range(len(self.stock) - ruling.table.draw):
            self._drawn.append(self.stock.pop())
        self.hands[seat] += self._drawn
        for event in ruling.events:
            if event.kind == "took_pile":
                self.hands[event.seat] += ([card.rank for card in self.table.pile] + laid)[: event.cards]


def is_our_rule(change, ours, known):
    """Whether an offer is one of the table's rules, or one whole answer of it. A narrower one is not."""
    if isinstance(change, SetOption) and change.option in RANK_OPTIONS:
        (rank,) = {*known.ranks(change.option)} ^ {
            *known.model_copy(update={change.option: change.value}).ranks(change.option)
        }
        if change.option in AS_A_POWER and not known.has(change.option, rank):
            question, answer = AS_A_POWER[change.option]
            if is_our_rule(Twist(cards=(rank,), **{question: answer}), ours, known):
                return True
        return ours.has(change.option, rank) != known.has(change.option, rank)
    if isinstance(change, SetOption):
        return getattr(ours, change.option) == change.value
    if not isinstance(change, Twist):
        return False
    told = {"start": change.start} | {one: getattr(change, one) for one in change.questions}
    return any(one[:7] == change[:7] and one._replace(**told) == one for one in ours.twists)


@dataclass
class Evening:
    """`wrong` has each round's wrong rulings, and `hits` whether each first page of offers held the rule."""

    wrong: list = field(default_factory=list)
    hits: list = field(default_factory=list)
    missed: list = field(default_factory=list)


class Teachers:
    """They see the cards on the pile and whose turn it is, and never mis-tap. They make no sentence."""

    def __init__(self, ours, players, rng, teach=True):
        self.ours, self.rng, self.teach, self.names = ours, rng, teach, NAMES[:players]
        # The cards in the deck are agreed before the deal, as nothing else is.
        self.game = new_game(Rules(jokers=ours.jokers, points_to_lose=None), self.names)
        self.clerk, self.evening = Clerk(self.game, lambda: HOST), Evening()

    def play_round(self):
        playing = self.game.standings.playing
        self.game.submit(HOST, StartRound(playing[-1], playing[0]))
        self.real, wrong = HiddenTable(self.ours, len(playing), self.rng), 0
        for move, truth in self.real.moves():
            wrong += not self._enter(move, truth)
        self.game.submit(HOST, ScoreRound(playing[0]))
        self.evening.wrong.append(wrong)

    def _enter(self, move, truth):
        """False if the app was wrong about the move."""
        cursor, right = self.game.session.cursor, True
        for _ in range(4):
            tapped, lacking = self._as_it_can_be_tapped(move)
            again = self.game.session.cursor > cursor
            if not again or self.clerk.pending.refused or self.game.frames[-1].entries[-1] != tapped:
                last = self.clerk.at.last_tap() if again else None
                self.clerk.submit(last.enter(*last.entries[:-1], tapped) if last else Enter((tapped,)))
            if self._needs_the_count(truth):
                break
            complaint = lacking or self._complaint(truth)
            if complaint is None:
                break
            right = False
            if not (self.teach and self._teach(complaint, move)):
                break
        self._catch_up(truth.table)
        return right

    def _needs_the_count(self, truth):
        """Once it has been overruled the app has no count, and so is not asked about last or blind cards."""
        return not self.game.frames[-1].table.counting and (
            truth.verdict == "failed" or truth.table.out != self.game.frames[-1].table.out
        )

    def _as_it_can_be_tapped(self, move):
        """The entry, and the answer that says so if the app has no key for such a move."""
        rules = self.game.table.rules
        if not isinstance(move, Laid):
            return move, None
        called = move.called if move.called in effects_of(rules).calls(move.cards[-1].rank) else ""
        if isinstance(move, Chance) and not rules.chance:
            return Play(move.seat, move.cards), "was-chance"
        if isinstance(move, ThrowIn) and not rules.throw_in:
            return Play(move.seat, move.cards), "was-throw-in"
        if not (is_set(move.cards) or rules.sequences):
            return Play(move.seat, move.cards[:1]), "was-run"
        return replace(move, called=called), None

    def _complaint(self, truth):
        if isinstance(self.clerk.news, Refused):
            return "stands"
        ruling, real = self.game.frames[-1].ruled[-1].ruling, truth.table
        if isinstance(self.game.frames[-1].entries[-1], Laid) and pile_fate(ruling) != pile_fate(truth):
            return f"pile-{pile_fate(truth)}"
        if not real.over and ruling.table.turn != real.turn:
            return "turn-chosen" if real.turn is None else f"turn-{real.turn + 1}"
        if real.still_in > 2 and ruling.table.clockwise != real.clockwise:
            return "direction"
        return None

    def _teach(self, complaint, move):
        teaching = Teaching(ENGLISH, self.clerk, list(self.names))
        if complaint == "was-chance" and not isinstance(teaching.step, Ask):
            teaching.none_of_these()
        if isinstance(teaching.step, Ask) and not self._answer(teaching, complaint):
            return False
        offer = self._ours_among(teaching)
        self.evening.hits.append(offer is not None)
        if offer is None:
            self.evening.missed.append((complaint, move, [one.words for one in teaching.offers]))
            teaching.none_of_these()
        for answer in [] if offer else teaching.step.groups[""]:
            # They know which card their rule is about, which trying each comes to.
            teaching.go(answer.then)
            if offer := self._ours_among(teaching):
                break
        if offer:
            teaching.take(offer)
        return offer is not None

    def _answer(self, teaching, id):
        answers = {one.id: one for group in teaching.step.groups.values() for one in group}
        if id in answers:
            teaching.go(answers[id].then)
        return id in answers

    def _ours_among(self, teaching):
        return next(
            (one for one in teaching.offers if is_our_rule(one.changes[0], self.ours, teaching.rules)), None
        )

    def _catch_up(self, real):
        """What the app has wrong, and nobody has taught it, is put right as a slip would be."""
        table = self.game.table
        gone = [Out(seat) for seat in real.out if seat not in table.out]
        gone += [BackIn(seat) for seat in table.out if seat not in real.out]
        if gone:
            self.clerk.submit(Enter((*doubt(table), *gone)))
        table = self.game.table
        seen = [(one.pile[-1:], one.turn, one.clockwise or real.still_in == 2) for one in (table, real)]
        if not real.over and (seen[0] != seen[1] or self.clerk.pending.refused):
            top = real.pile[-1:]
            if (beat := card_to_beat(real.rules, real.pile)) and beat not in top:
                top = (beat, *top)
            named = Pending(pile=top, turned_round=table.clockwise != real.clockwise)
            self.clerk.submit(
                repairs.caught_up(table, named, real.chooser if real.turn is None else real.turn)
            )
