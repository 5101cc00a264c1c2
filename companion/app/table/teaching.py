"""That's our rule: the questions that lead from a wrong ruling to the rule that mends it."""

from dataclasses import replace
from typing import NamedTuple, get_args

from companion.app.clerk import Clerk
from companion.app.commands import Enter
from companion.app.table import disputes
from companion.app.table.disputes import Reading
from companion.app.table.last_tap import LastTap
from companion.app.table.offers import subject
from companion.referee import Agreed, Play, Rules, Twist
from companion.referee.amending import RuleChange
from companion.referee.candidates import CallWords
from companion.referee.entries import Seated
from companion.referee.learning import Claim, Lesson, NextUp, agrees, lessons, pile_fate, ranks_at_issue
from companion.referee.twists import PileFate
from companion.wording.cards import a_card
from companion.wording.rule_changes import change_words
from companion.wording.translator import Translator, sentence
from companion.wording.twist_parts import PARTS, answer_words, suggested_calls


class Ask(NamedTuple):
    """A question, with its answers under their headings."""

    title: str
    groups: dict[str, list["Answer"]]


class Search(NamedTuple):
    """`about` narrows the rules to those about one rank, or about none if it is 0."""

    readings: list[Reading]
    about: int | None = None


class Answer(NamedTuple):
    id: str
    words: str
    then: Ask | Search


class RuleOffer(NamedTuple):
    words: str
    changes: tuple[RuleChange, ...]
    command: Enter


class Teaching:
    """One conversation about the last tap. `names` are the seats', or empty where players have none."""

    def __init__(self, t: Translator, clerk: Clerk, names: list[str]) -> None:
        last = subject(clerk.pending, clerk.at)
        assert last is not None
        self._t, self._clerk, self._at, self._names = t, clerk, clerk.at, names
        self._last = disputes.as_moves(last)
        self._ruling = disputes.ruling_on(self._last)
        self._revision = clerk.game.session.revision
        self.offers: list[RuleOffer] = []
        self.go(self._search("stands") if self._ruling.refusal else self._what_happens())

    @property
    def rules(self) -> Rules:
        return self._last.before.rules

    @property
    def outdated(self) -> bool:
        return self._clerk.game.session.revision != self._revision

    def go(self, step: Ask | Search) -> None:
        self.step = step
        self._look()

    def none_of_these(self) -> None:
        """They are not offered again. The first time, the table is asked which card the rule is about."""
        t, step = self._t, self.step
        assert isinstance(step, Search)
        self._clerk.declined.update(offer.changes for offer in self.offers)
        if step.about is not None:
            return self._look()
        ranks = ranks_at_issue([reading.dispute for reading in step.readings])
        answers = [
            Answer(f"about-{rank}", sentence(a_card(t, rank)), step._replace(about=rank)) for rank in ranks
        ]
        answers.append(Answer("about-any", t("No card in particular"), step._replace(about=0)))
        return self.go(Ask(t("Which card is the rule about?"), {"": answers} | self._other_moves()))

    def take(self, offer: RuleOffer) -> None:
        self._clerk.agree(offer.changes, offer.command)

    def take_twist(self, twist: Twist) -> None:
        """Agree a sentence that the table has made. The play is ruled again, if it then stands."""
        step, agreed = self.step, Agreed((twist,))
        readings = step.readings if isinstance(step, Search) else self._search("stands").readings
        taps = [reading.tap for reading in readings] + [self._last]
        said = [_with_call(tap, twist) for tap in taps if twist.called]
        stands = (way for tap in said + taps if tap.stands(way := tap.enter(agreed, *tap.entries)))
        self._clerk.agree(agreed.changes, next(stands, self._last.enter(agreed)))

    def first_draft(self) -> Twist:
        """What the table has said so far, as a twist to go on from."""
        step, laid = self.step, self._last.laid
        claim = step.readings[0].dispute.claim if isinstance(step, Search) else None
        rank = (step.about if isinstance(step, Search) else None) or (laid and max(laid.cards).rank)
        twist = Twist(cards=(rank,) if rank else ())
        if (
            not laid
            or rank != max(laid.cards).rank
            or claim in (None, "can_be_tried")
            or isinstance(claim, NextUp)
        ):
            return twist
        if claim == "stands" or claim == "forbidden":
            return twist._replace(fits="yes" if claim == "stands" else "no")
        return twist._replace(pile=claim)

    def _what_happens(self) -> Ask:
        t, ruling, last = self._t, self._ruling, self._last
        fates = get_args(PileFate) if last.laid else ()
        to_the_pile = [
            Answer(f"pile-{fate}", answer_words(t, PARTS["pile"], fate), self._search(fate))
            for fate in fates
            if fate != pile_fate(ruling)
        ]
        to_the_turn = [
            Answer(f"turn-{id}", words, self._search(claim))
            for id, words, claim in self._who_could_be_next()
            if not (agrees(ruling, claim) or ruling.table.over)
        ]
        groups = {t("To the pile"): to_the_pile, t("To the turn"): to_the_turn} | self._other_moves()
        return Ask(t("What really happens?"), {heading: some for heading, some in groups.items() if some})

    def _who_could_be_next(self) -> list[tuple[str, str, NextUp]]:
        t, move, table = self._t, self._last.entries[-1], self._ruling.table
        assert isinstance(move, Seated)
        ring = table._replace(clockwise=self._last.before.clockwise)
        seat, following = move.seat, ring.after(move.seat)
        chooses = [("chosen", t("The player chooses"), NextUp(None))] * bool(
            self._last.laid and ring.still_in > 2
        )
        if not self._names:
            return [
                ("same", t("The same player"), NextUp(seat)),
                ("next", t("The next player"), NextUp(following)),
                ("skip", t("One is skipped"), NextUp(ring.after(following))),
                ("reverse", t("The player before"), NextUp(ring.before(seat))),
                *chooses,
            ]
        seats = (one for one in table.seats if table.is_in(one))
        return [
            (str(one + 1), t("{name}’s turn", name=self._names[one]), NextUp(one)) for one in seats
        ] + chooses

    def _other_moves(self) -> dict[str, list[Answer]]:
        """The moves that these rules lack, and so have no key for."""
        t, at, last, answers = self._t, self._at, self._last, []
        play, table = last.entries[0], last.before
        if last.laid and not self._ruling.refusal:
            answers.append(Answer("not-allowed", t("It is not allowed"), self._search("forbidden")))
        if last.laid and not (table.rules.sequences or self._ruling.refusal):
            run = Search(disputes.readings(at, last, "can_be_tried", "sequences"))
            answers.append(Answer("was-run", t("It starts a run"), run))
        if self._names and (chance := disputes.as_chance(at, last)):
            answers.append(Answer("was-chance", t("It came off the draw pile"), Search(chance)))
        if self._names and (thrown := disputes.as_throw_in(at, last)):
            answers.append(Answer("was-throw-in", t("It was drawn and thrown in"), Search([thrown])))
        if self._names and isinstance(play, Play) and play.seat == table.turn and last.laid:
            others = [
                Answer(f"laid-by-{seat + 1}", self._names[seat], Search(disputes.as_laid_by(at, last, seat)))
                for seat in table.seats
                if table.is_in(seat) and seat != play.seat
            ]
            answers.append(
                Answer("was-snap", t("It was laid out of turn"), Ask(t("Who laid it?"), {"": others}))
            )
        return {t("Or the move itself"): answers} if answers else {}

    def _search(self, claim: Claim) -> Search:
        return Search(disputes.readings(self._at, self._last, claim))

    def _look(self) -> None:
        t, step, clerk = self._t, self.step, self._clerk
        if not isinstance(step, Search):
            self.offers = []
            return
        frames = clerk.game.frames
        history = [ruled for frame in frames[: len(frames) - self._last.reach] for ruled in frame.ruled]
        *kinds, lower, higher = suggested_calls(t)
        found = lessons(
            [reading.dispute for reading in step.readings],
            history,
            declined=clerk.declined,
            about=step.about,
            words=CallWords(tuple(kinds), lower, higher),
        )
        self.offers = [self._offer(lesson, step) for lesson in found]

    def _offer(self, lesson: Lesson, step: Search) -> RuleOffer:
        tap = next(reading.tap for reading in step.readings if reading.dispute is lesson.dispute)
        entries = () if lesson.dispute.claim == "forbidden" else lesson.entries
        command = tap.enter(Agreed(lesson.changes), *entries)
        return RuleOffer(change_words(self._t, self.rules, lesson.changes), lesson.changes, command)


def _with_call(tap: LastTap, twist: Twist) -> LastTap:
    laid = tap.laid
    entries = tuple(
        replace(laid, called=twist.called) if laid and one is laid else one for one in tap.entries
    )
    return tap._replace(entries=entries)
