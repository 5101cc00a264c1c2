"""That's our rule: the questions that lead from a wrong ruling to the rule that mends it."""

from typing import NamedTuple

from companion.app.clerk import Clerk
from companion.app.commands import Enter
from companion.app.table import disputes
from companion.app.table.disputes import Reading
from companion.app.table.last_tap import agreeing
from companion.app.table.offers import subject
from companion.referee import Play, Rules, Twist
from companion.referee.amending import RuleChange, changes_between
from companion.referee.cards import JOKER_RANK
from companion.referee.entries import Seated
from companion.referee.learning import (
    Claim,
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
        self._last = disputes.as_moves(tapped)
        self._ruling = disputes.ruling_on(self._last)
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
        for readings in (self._readings, self._search("stands"), self._search("can_be_tried")[:1]):
            self._readings = readings
            for call, reading in ((call, reading) for call in calls for reading in readings):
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
            answers.append(Answer("was-run", t("It starts a run"), disputes.by_option(last, "sequences")))
        if self._names and (chance := disputes.as_chance(last)):
            answers.append(Answer("was-chance", t("It came off the draw pile"), chance))
        if self._names and (thrown := disputes.as_throw_in(at, last)):
            answers.append(Answer("was-throw-in", t("It was drawn and thrown in"), thrown))
        if self._names and isinstance(play, Play) and play.seat == table.turn and last.laid:
            others = [
                Answer(f"laid-by-{seat + 1}", self._names[seat], disputes.as_laid_by(at, last, seat))
                for seat in table.seats
                if table.is_in(seat) and seat != play.seat
            ]
            answers.append(
                Answer("was-snap", t("It was laid out of turn"), Ask(t("Who laid it?"), {"": others}))
            )
        return answers

    def _search(self, claim: Claim) -> list[Reading]:
        return disputes.readings(self._at, self._last, claim)
