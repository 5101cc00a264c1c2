"""That's our rule: the questions that lead from a wrong ruling to the rule that mends it."""

from functools import partial
from itertools import product
from typing import NamedTuple, get_args

from companion.app.session.commands import Enter
from companion.app.table.chips import tap_to_rewrite
from companion.app.table.clerk import Clerk
from companion.app.table.last_tap import LastTap, agreeing
from companion.app.table.pending import Position
from companion.referee import Chance, Entry, PickUp, Play, Rules, SetPile, ThrowIn, Twist, learning
from companion.referee.amending import RuleChange, changes_between
from companion.referee.cards import JOKER_RANK, Cards, rank_text
from companion.referee.entries import Agreed, PickUpAnyway, PlayAnyway, Seated, StopCounting
from companion.referee.fit import alike_on_top
from companion.referee.learning import Claim, Dispute, NextUp, Settlement
from companion.referee.twists import PileFate
from companion.wording.cards import a_card
from companion.wording.rules.changes import change_words
from companion.wording.translator import Translator, msgid, sentence

_TO_THE_PILE: dict[PileFate, str] = {
    "burns": msgid("It burns"),
    "stays": msgid("It stays"),
    "self": msgid("The player picks it up"),
    "next": msgid("The next player takes it"),
    "chosen": msgid("The player gives it away"),
}
_MOST_CARDS = 3
Readings = dict[Dispute, LastTap]
"""Ways to understand one complaint, each with the taps whose place its entries take."""


class TeachingQuestion(NamedTuple):
    """A question, with its answers under their headings."""

    title: str
    groups: dict[str, list["TeachingAnswer"]]


class TeachingAnswer(NamedTuple):
    """It leads to another question, to a search for a rule that gives such a reading, or to a rank's page."""

    id: str
    words: str
    then: TeachingQuestion | Readings | int


class RuleOffer(NamedTuple):
    words: str
    changes: tuple[RuleChange, ...]
    command: Enter


class Teaching:
    """One conversation about the last tap. `names` are the seats', or empty where players have none."""

    def __init__(self, t: Translator, clerk: Clerk, names: list[str]) -> None:
        tapped = tap_to_rewrite(clerk.pending, clerk.at)
        assert tapped is not None
        self._t, self._clerk, self._at, self._names = t, clerk, clerk.at, names
        self._last = _as_moves(tapped)
        self._ruling = self._last.ruling
        self._revision = clerk.game.session.revision
        self._readings = self._search("stands")
        self.question: TeachingQuestion | None = None
        self.offers: list[RuleOffer] = []
        self.go(self._readings if self._ruling.refusal else self._what_happens())

    @property
    def rules(self) -> Rules:
        return self._last.before.rules

    @property
    def outdated(self) -> bool:
        return self._clerk.game.session.revision != self._revision

    @property
    def answers(self) -> dict[str, list[TeachingAnswer]]:
        """The answers under their headings: the question's or other moves, and then the cards' pages.

        Unless a rule is on offer, a joker that the rules lack is among the cards, as it has no key.
        """
        t, ranks = self._t, learning.ranks_at_issue(next(iter(self._readings)))[:_MOST_CARDS]
        if not (self.rules.jokers or self.offers):
            ranks.append(JOKER_RANK)
        said = {rank: t("{card}…", card=a_card(t, rank)) for rank in ranks}
        cards = [TeachingAnswer(f"about-{rank_text(rank)}", sentence(said[rank]), rank) for rank in said]
        pages = {t("Or say all that a card does"): cards}
        if self.question:
            return self.question.groups | pages
        return pages | {"": self._other_moves() if self._ruling.refusal else []}

    def go(self, step: TeachingQuestion | Readings) -> None:
        if isinstance(step, TeachingQuestion):
            self.question, self.offers = step, []
            return
        frames = self._clerk.game.frames
        history = [ruled for frame in frames[: len(frames) - self._last.reach] for ruled in frame.ruled]
        self.question, self._readings = None, step
        found = learning.likeliest_rules(list(step), history, partial(change_words, self._t, self.rules))
        self.offers = [
            RuleOffer(words, one.changes, _command(one, step[one.dispute])) for words, one in found.items()
        ]

    def take(self, offer: RuleOffer) -> None:
        self._clerk.agree(offer.changes, offer.command)

    def take_rules(self, rules: Rules) -> bool:
        """Agree rules that the table has set itself, and rule the play again if it then goes as they said.

        Failing that it need only stand. False if it would not, and so is left on the pile as it was.
        """
        changes = changes_between(self.rules, rules)
        calls = ["", *(one.called for one in changes if isinstance(one, Twist) and one.called)]
        for readings, call in product(
            (self._readings, self._search("stands"), self._search("can_be_tried")), calls
        ):
            settled = (learning.settle(dispute, changes, call) for dispute in readings)
            ways = [(one, readings[one.dispute]) for one in settled if one]
            if ways := [(one, tap) for one, tap in ways if tap.stands(_command(one, tap))]:
                # If the rule changes the play before too, the table was already playing by it then.
                way = max(ways, key=lambda way: way[0].outcome != ways[0][0].outcome)
                self._clerk.agree(changes, _command(*way))
                return True
        self._clerk.agree(changes, Enter(agreeing(self._at.table, changes)))
        return not self._last.replacing

    def _what_happens(self) -> TeachingQuestion:
        t, ruling = self._t, self._ruling
        to_the_pile = [
            TeachingAnswer(f"pile-{fate}", t(_TO_THE_PILE[fate]), self._search(fate))
            for fate in get_args(PileFate)
            if self._last.laid and fate != learning.pile_fate(ruling)
        ]
        if self._last.laid and self._last.before.pile and len(anew := self._search("starts_anew")) > 1:
            to_the_pile.append(TeachingAnswer("pile-gone", t("It had already burned"), anew))
        to_the_turn = [
            TeachingAnswer(f"turn-{id}", words, self._search(claim))
            for id, words, claim in self._who_could_be_next()
            if not (learning.agrees(ruling, claim) or ruling.table.over)
        ]
        groups = {
            t("To the pile"): to_the_pile,
            t("To the turn"): to_the_turn,
            t("Or the move itself"): self._other_moves(),
        }
        return TeachingQuestion(t("What really happens?"), groups)

    def _who_could_be_next(self) -> list[tuple[str, str, NextUp]]:
        t, move, table = self._t, self._last.entries[-1], self._ruling.table
        assert isinstance(move, Seated)
        ring = table._replace(clockwise=self._last.before.clockwise)
        seat, following = move.seat, ring.after(move.seat)
        ways = [
            ("same", t("The same player"), NextUp(seat)),
            ("next", t("The next player"), NextUp(following)),
            ("skip", t("One is skipped"), NextUp(ring.after(following))),
            ("reverse", t("The player before"), NextUp(ring.before(seat))),
        ]
        # At a table of two or three, some of these are one player. The first way of saying it stays.
        ways = [way for place, way in enumerate(ways) if way[2] not in [one[2] for one in ways[:place]]]
        if self._names:
            seats = filter(table.is_in, table.seats)
            ways = [(str(one + 1), t("{name}’s turn", name=self._names[one]), NextUp(one)) for one in seats]
        if self._last.laid and ring.still_in > 2:
            ways.append(("chosen", t("The player chooses"), NextUp(None)))
        return ways

    def _other_moves(self) -> list[TeachingAnswer]:
        """The moves that these rules lack, and so have no key for."""
        t, at, last, answers = self._t, self._at, self._last, []
        play, table = last.entries[0], last.before
        if last.laid and not self._ruling.refusal:
            answers.append(TeachingAnswer("not-allowed", t("It is not allowed"), self._search("forbidden")))
        if last.laid and not (table.rules.sequences or self._ruling.refusal):
            answers.append(TeachingAnswer("was-run", t("It starts a run"), _by_option(last, "sequences")))
        if not (self._names and last.laid and isinstance(play, Play)):
            return answers
        if len(last.cards) == 1 and not table.rules.chance and (table.draw or not table.counting):
            chance = last._replace(entries=(Chance(play.seat, play.cards, play.called),))
            answers.append(
                TeachingAnswer("was-chance", t("It came off the draw pile"), _by_option(chance, "chance"))
            )
        if thrown := _as_throw_in(at, last):
            answers.append(TeachingAnswer("was-throw-in", t("It was drawn and thrown in"), thrown))
        if play.seat == table.turn:
            who = TeachingQuestion(t("Who laid it?"), {"": []})
            for seat in (seat for seat in table.seats if table.is_in(seat) and seat != play.seat):
                laid = last._replace(entries=(Play(seat, last.cards, play.called),))
                theirs = _readings(at, laid, "stands")
                who.groups[""].append(TeachingAnswer(f"laid-by-{seat + 1}", self._names[seat], theirs))
            answers.append(TeachingAnswer("was-snap", t("It was laid out of turn"), who))
        return answers

    def _search(self, claim: Claim) -> Readings:
        return _readings(self._at, self._last, claim)


def _command(settled: Settlement, tap: LastTap) -> Enter:
    dispute = settled.dispute
    if any(isinstance(entry, Agreed) for entry in tap.lead):
        # An earlier lesson on this play stays a step of its own, for Undo to come back to.
        tap = tap._replace(replacing=0, retells=tap.reach)
    entries = settled.entries[: dispute.earlier] if dispute.claim == "forbidden" else settled.entries
    return tap.enter(*agreeing(dispute.table, settled.changes), *entries)


def _as_moves(last: LastTap) -> LastTap:
    """The tap as it would have been entered, if it overruled the referee about a rule. Any other is as it is.

    Cards that it says lie on top, beyond those that lay there, were laid with it.
    """
    entries: list[Entry] = []
    extra = Cards()
    for entry in last.entries:
        if isinstance(entry, SetPile) and entry.cards:
            on_top = alike_on_top(last.before.rules, last.before.pile, entry.cards[-1].rank)
            if len(entry.cards) < on_top:
                return last
            extra = entry.cards[on_top:]
        elif isinstance(entry, PlayAnyway):
            entries.append(Play(entry.seat, extra + entry.cards, entry.called, entry.to))
        elif not isinstance(entry, StopCounting | SetPile):
            entries.append(PickUp(entry.seat) if isinstance(entry, PickUpAnyway) else entry)
    judged = last._replace(entries=tuple(entries))
    return judged if judged.ruling.refusal and not judged.is_beyond_rules else last


def _readings(at: Position, last: LastTap, claim: Claim) -> Readings:
    """The rule may be about the plays before this one, and show only now. They are then ruled again."""
    found = {Dispute(last.before, last.entries, claim): last}
    # A guest's tap is their own, whoever has the turn. Without names, "the next player" would shift.
    assumed = last.before.turn if at.own_seat is None else None
    for both in () if at.nameless and isinstance(claim, NextUp) else at.with_earlier(last):
        # A reading that begins before the latest change of rules would change other rules than these.
        if both.before.rules == last.before.rules:
            earlier = len(both.entries) - len(last.entries)
            found[Dispute(both.before, both.entries, claim, earlier, assumed)] = both
    return found | _as_throw_in(at, last, same_player=True) if claim == "stands" else found


def _by_option(tap: LastTap, option: str) -> Readings:
    """The move is one that this option would allow."""
    return {Dispute(tap.before, tap.entries, "can_be_tried", option=option): tap}


def _as_throw_in(at: Position, last: LastTap, *, same_player: bool = False) -> Readings:
    """The cards were thrown in by whoever had just laid that rank, under rules that lack the throw-in."""
    play, earlier, rules = last.entries[0], at.last_tap(last.reach), last.before.rules
    if rules.throw_in or not (
        earlier and earlier.play and earlier.before.rules == rules and isinstance(play, Play)
    ):
        return {}
    seat = earlier.play.seat
    if earlier.cards[-1].rank != play.cards[-1].rank or (same_player and seat != play.seat):
        return {}
    return _by_option(last._replace(entries=(ThrowIn(seat, play.cards),)).after(earlier), "throw_in")
