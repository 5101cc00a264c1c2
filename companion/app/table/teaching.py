"""That's our rule: the questions that lead from a wrong ruling to the rule that mends it."""

from typing import NamedTuple

from companion.app.clerk import Clerk
from companion.app.commands import Enter
from companion.app.table.last_tap import LastTap, agreeing
from companion.app.table.offers import subject
from companion.app.table.position import Position
from companion.referee import (
    Chance,
    Entry,
    PickUp,
    PickUpAnyway,
    Play,
    PlayAnyway,
    Rules,
    Ruling,
    SetPile,
    StopCounting,
    ThrowIn,
    Twist,
)
from companion.referee.amending import RuleChange, changes_between
from companion.referee.cards import JOKER_RANK, Cards
from companion.referee.entries import Seated
from companion.referee.fit import alike_on_top
from companion.referee.judge import rule_on
from companion.referee.learning import (
    Claim,
    Dispute,
    NextUp,
    Settlement,
    agrees,
    likeliest_rules,
    pile_fate,
    ranks_at_issue,
    settle,
)
from companion.referee.twists import PileFate
from companion.wording.rule_changes import change_words
from companion.wording.translator import Translator, msgid

_TO_THE_PILE: dict[PileFate, str] = {
    "burns": msgid("It burns"),
    "stays": msgid("It stays"),
    "self": msgid("The player picks it up"),
    "next": msgid("The next player takes it"),
    "chosen": msgid("The player gives it away"),
}
_MOST_CARDS = 3


class Reading(NamedTuple):
    """A dispute, and the taps whose place its entries take."""

    dispute: Dispute
    tap: LastTap


class Ask(NamedTuple):
    """A question, with its answers under their headings."""

    title: str
    groups: dict[str, list["Answer"]]


class Answer(NamedTuple):
    """It leads to another question, or to a search for the rule that would give one of these readings."""

    id: str
    words: str
    then: Ask | list[Reading]


class RuleOffer(NamedTuple):
    words: str
    changes: tuple[RuleChange, ...]
    command: Enter


class Teaching:
    """One conversation about the last tap. `names` are the seats', or empty where players have none."""

    def __init__(self, t: Translator, clerk: Clerk, names: list[str]) -> None:
        tapped = subject(clerk.pending, clerk.at)
        assert tapped is not None
        self._t, self._clerk, self._at, self._names = t, clerk, clerk.at, names
        self._last = _as_moves(tapped)
        self._ruling = _ruling_on(self._last)
        self._revision = clerk.game.session.revision
        self._readings = self._search("stands")
        self.question: Ask | None = None
        self.offers: list[RuleOffer] = []
        self.go(self._readings if self._ruling.refusal else self._what_happens())

    @property
    def rules(self) -> Rules:
        return self._last.before.rules

    @property
    def outdated(self) -> bool:
        return self._clerk.game.session.revision != self._revision

    @property
    def cards(self) -> list[int]:
        """The ranks whose pages lie behind the offers. A joker that the rules lack has no other way in."""
        at_issue = ranks_at_issue(self._readings[0].dispute)[:_MOST_CARDS]
        return at_issue if self.rules.jokers else [*at_issue, JOKER_RANK]

    @property
    def other_moves(self) -> list[Answer]:
        """What a refused card may have been, under rules that lack such a move."""
        return self._other_moves() if self._ruling.refusal else []

    def go(self, step: Ask | list[Reading]) -> None:
        if isinstance(step, Ask):
            self.question, self.offers = step, []
            return
        frames = self._clerk.game.frames
        history = [ruled for frame in frames[: len(frames) - self._last.reach] for ruled in frame.ruled]
        self.question, self._readings = None, step
        self.offers = [
            RuleOffer(change_words(self._t, self.rules, one.changes), one.changes, self._command(one))
            for one in likeliest_rules([reading.dispute for reading in step], history)
        ]

    def take(self, offer: RuleOffer) -> None:
        self._clerk.agree(offer.changes, offer.command)

    def take_rules(self, rules: Rules) -> None:
        """Agree rules that the table has set itself.

        The play is ruled again if it then goes as they said, or at least stands. If not, it is left alone.
        """
        changes = changes_between(self.rules, rules)
        calls = ["", *(one.called for one in changes if isinstance(one, Twist) and one.called)]
        for some in (self._readings, self._search("stands"), self._search("can_be_tried")[:1]):
            self._readings = some
            for call, reading in ((call, reading) for call in calls for reading in some):
                settled = settle(reading.dispute, changes, call)
                if settled and reading.tap.stands(command := self._command(settled)):
                    return self._clerk.agree(changes, command)
        return self._clerk.agree(changes, Enter(agreeing(self._at.table, changes)))

    def _command(self, settled: Settlement) -> Enter:
        dispute = settled.dispute
        tap = next(reading.tap for reading in self._readings if reading.dispute is dispute)
        entries = settled.entries[: dispute.earlier] if dispute.claim == "forbidden" else settled.entries
        return tap.enter(*agreeing(dispute.table, settled.changes), *entries)

    def _what_happens(self) -> Ask:
        t, ruling = self._t, self._ruling
        to_the_pile = [
            Answer(f"pile-{fate}", t(words), self._search(fate))
            for fate, words in _TO_THE_PILE.items()
            if self._last.laid and fate != pile_fate(ruling)
        ]
        to_the_turn = [
            Answer(f"turn-{id}", words, self._search(claim))
            for id, words, claim in self._who_could_be_next()
            if not (agrees(ruling, claim) or ruling.table.over)
        ]
        groups = {
            t("To the pile"): to_the_pile,
            t("To the turn"): to_the_turn,
            t("Or the move itself"): self._other_moves(),
        }
        return Ask(t("What really happens?"), {heading: some for heading, some in groups.items() if some})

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

    def _other_moves(self) -> list[Answer]:
        """The moves that these rules lack, and so have no key for."""
        t, at, last, answers = self._t, self._at, self._last, []
        play, table = last.entries[0], last.before
        if last.laid and not self._ruling.refusal:
            answers.append(Answer("not-allowed", t("It is not allowed"), self._search("forbidden")))
        if last.laid and not (table.rules.sequences or self._ruling.refusal):
            answers.append(Answer("was-run", t("It starts a run"), _by_option(last, "sequences")))
        if self._names and (chance := _as_chance(last)):
            answers.append(Answer("was-chance", t("It came off the draw pile"), chance))
        if self._names and (thrown := _as_throw_in(at, last)):
            answers.append(Answer("was-throw-in", t("It was drawn and thrown in"), thrown))
        if self._names and isinstance(play, Play) and play.seat == table.turn and last.laid:
            others = [
                Answer(f"laid-by-{seat + 1}", self._names[seat], _as_laid_by(at, last, seat))
                for seat in table.seats
                if table.is_in(seat) and seat != play.seat
            ]
            answers.append(
                Answer("was-snap", t("It was laid out of turn"), Ask(t("Who laid it?"), {"": others}))
            )
        return answers

    def _search(self, claim: Claim) -> list[Reading]:
        return _readings(self._at, self._last, claim)


def _as_moves(last: LastTap) -> LastTap:
    """The tap as it would have been entered, if it overruled the referee about a rule. Any other is as it is.

    Cards that it says lie on top, beyond those that lay there, were laid with it.
    """
    entries: list[Entry] = []
    extra = Cards()
    for entry in last.entries:
        if isinstance(entry, SetPile) and entry.cards:
            lying = alike_on_top(last.before.rules, last.before.pile, entry.cards[-1].rank)
            if len(entry.cards) < lying:
                return last
            extra = entry.cards[lying:]
        elif isinstance(entry, PlayAnyway):
            entries.append(Play(entry.seat, extra + entry.cards, entry.called, entry.to))
        elif not isinstance(entry, StopCounting | SetPile):
            entries.append(PickUp(entry.seat) if isinstance(entry, PickUpAnyway) else entry)
    judged = last._replace(entries=tuple(entries))
    refusal = _ruling_on(judged).refusal
    about_a_rule = (
        refusal and refusal.reason not in ("not_held", "round_over") and refusal.detail != "not_blind"
    )
    return judged if about_a_rule else last


def _ruling_on(last: LastTap) -> Ruling:
    """The first refusal among its entries, or else the last ruling."""
    rulings = [one.ruling for one in rule_on(last.before, last.entries)]
    return next((ruling for ruling in rulings if ruling.refusal), rulings[-1])


def _readings(at: Position, last: LastTap, claim: Claim) -> list[Reading]:
    """The rule may be about the plays before this one, and show only now. They are then ruled again."""
    found = [Reading(Dispute(last.before, last.entries, claim), last)]
    # Without names, "the next player" would shift with the play before.
    if not (at.nameless and isinstance(claim, NextUp)):
        found += [_with_earlier(at, last, both, claim) for both in at.with_earlier(last)]
    if claim == "stands":
        found += _as_throw_in(at, last, same_player=True)
    # A reading that begins before the latest change of rules would change other rules than these.
    return [one for one in found if one.dispute.table.rules == last.before.rules]


def _with_earlier(at: Position, last: LastTap, both: LastTap, claim: Claim, option: str = "") -> Reading:
    earlier, assumed = len(both.entries) - len(last.entries), last.before.turn
    # A guest's tap is their own, whoever has the turn.
    dispute = Dispute(
        both.before, both.entries, claim, earlier, assumed if at.own_seat is None else None, option
    )
    return Reading(dispute._replace(assumed=None) if option else dispute, both)


def _by_option(last: LastTap, option: str) -> list[Reading]:
    """The move is one that this option would allow."""
    return [Reading(Dispute(last.before, last.entries, "can_be_tried", option=option), last)]


def _as_throw_in(at: Position, last: LastTap, *, same_player: bool = False) -> list[Reading]:
    """The cards were thrown in by whoever had just laid that rank, under rules that lack the throw-in."""
    play, earlier = last.entries[0], at.last_tap(last.reach)
    if last.before.rules.throw_in or not (earlier and earlier.play and isinstance(play, Play)):
        return []
    seat = earlier.play.seat
    if earlier.cards[-1].rank != play.cards[-1].rank or (same_player and seat != play.seat):
        return []
    thrown = last._replace(entries=(ThrowIn(seat, play.cards),))
    both = thrown.after(earlier)
    return [_with_earlier(at, thrown, both, "stands", "throw_in")] * (both.before.rules == last.before.rules)


def _as_chance(last: LastTap) -> list[Reading]:
    """The card came from the draw pile, under rules that lack the chance card."""
    play, table = last.entries[0], last.before
    if (
        table.rules.chance
        or not isinstance(play, Play)
        or len(last.cards) != 1
        or (table.counting and not table.draw)
    ):
        return []
    return _by_option(last._replace(entries=(Chance(play.seat, play.cards, play.called),)), "chance")


def _as_laid_by(at: Position, last: LastTap, seat: int) -> list[Reading]:
    """Another player laid the cards, out of turn."""
    play = last.entries[0]
    assert isinstance(play, Play)
    return _readings(at, last._replace(entries=(Play(seat, last.cards, play.called),)), "stands")
