"""Entries and rulings in words, for the table, the log and `palace check`."""

from collections.abc import Sequence

from companion import referee
from companion.referee import Entry, Table
from companion.referee.cards import UNSEEN
from companion.referee.entries import Laid, Move, Seated
from companion.referee.fit import facing
from companion.referee.judge import Ruled
from companion.referee.rulings import Event
from companion.wording.cards import a_card, call_name, cards_text, fits_at_a_glance, several
from companion.wording.rules.effects import failure_words
from companion.wording.table.refusals import misfit_words, refusal_words, what_may_follow
from companion.wording.translator import Translator, sentence


class Narrator:
    """Puts a round into words. `names` are by seat."""

    def __init__(self, t: Translator, names: Sequence[str]) -> None:
        self.t = t
        self.names = names

    def entry(self, entry: Entry) -> str:
        """What was entered, as in “Ann played 7 7”."""
        t = self.t
        name = self.names[entry.seat] if isinstance(entry, Seated) else ""
        match entry:
            case referee.Play(cards=cards) if cards == (UNSEEN,):
                return t("{name} turned a blind card", name=name)
            case referee.Chance(cards=cards) if cards == (UNSEEN,):
                return t("{name} took a chance", name=name)
            case referee.Play() | referee.PlayAnyway():
                return t("{name} played {cards}", name=name, cards=self._laid(entry))
            case referee.Chance():
                return t("{name} chanced {cards}", name=name, cards=self._laid(entry))
            case referee.ThrowIn(cards=cards):
                return t("{name} threw in {cards}", name=name, cards=cards_text(cards))
            case referee.PickUp(cards=cards) if cards:
                return t("{name} picked up, with {cards}", name=name, cards=cards_text(cards))
            case referee.PickUp() | referee.PickUpAnyway():
                return t("{name} picked up", name=name)
            case referee.Out():
                return t("{name} is out", name=name)
            case referee.BackIn():
                return t("{name} is still in", name=name)
            case referee.Leaves():
                return t("{name} left the round", name=name)
            case referee.Holds(_, hand, up, down):
                return t(
                    "{name} holds {hand}, {up} face up and {down} face down",
                    name=name,
                    hand=hand,
                    up=up,
                    down=down,
                )
            case referee.SetTurn():
                return t("The turn went to {name}", name=name)
            case referee.SetDirection(clockwise):
                return t("Play goes clockwise") if clockwise else t("Play goes anticlockwise")
            case referee.SetPile(cards):
                return (
                    t("The pile is {cards}", cards=cards_text(cards)) if cards else t("The pile was cleared")
                )
            case referee.SetDraw(size):
                return t("The draw pile has {count}", count=size)
            case referee.StopCounting():
                return t("Counting stopped")
            case referee.Agreed():
                return t("A rule was agreed")

    def _laid(self, entry: Laid) -> str:
        t, cards = self.t, cards_text(entry.cards)
        if not entry.called:
            return cards
        return t("{cards} and called {word}", cards=cards, word=call_name(t, entry.called))

    def brief(self, entry: Entry) -> str:
        """Short enough for a button, as in “Ann’s 7”."""
        t = self.t
        match entry:
            case referee.Play(cards=cards) | referee.Chance(cards=cards) if cards == (UNSEEN,):
                return t("{name}’s pick-up", name=self.names[entry.seat])
            case referee.Play() | referee.PlayAnyway() | referee.Chance() | referee.ThrowIn():
                return t("{name}’s {cards}", name=self.names[entry.seat], cards=cards_text(entry.cards))
            case referee.PickUp() | referee.PickUpAnyway():
                return t("{name}’s pick-up", name=self.names[entry.seat])
            case _:
                return t("“{what}”", what=self.entry(entry))

    def news(self, ruled: Ruled) -> list[str]:
        """What an entry brought about, or why it was refused: a sentence for each thing."""
        t, (before, entry, ruling) = self.t, ruled
        if ruling.refusal:
            return [refusal_words(t, self.names, before, entry, ruling.refusal)]
        news = []
        if ruling.effect and ruling.verdict == "failed":
            news.append(failure_words(t, before.rules, ruling.effect))
        elif ruling.failure and isinstance(entry, Move):
            news.append(misfit_words(t, before, entry.cards, ruling.failure))
        elif ruling.verdict == "failed":
            news.append(t("It didn’t fit."))
        news += self._skips(ruled)
        notable = (
            event for event in ruling.events if event.cards or event.kind not in ("skipped", "took_pile")
        )
        news += [self._event(event, ruled) for event in notable]
        if isinstance(entry, referee.Out) and not before.out:
            news.append(self._out(entry.seat, ruling.table))
        if isinstance(entry, referee.PlayAnyway) and before.turn is not None and before.turn != entry.seat:
            news.append(t("It had been {name}’s turn.", name=self.names[before.turn]))
        return news

    def _skips(self, ruled: Ruled) -> list[str]:
        """Who is skipped. Nobody is named if the skips go all the way round."""
        t, table = self.t, ruled.ruling.table
        seats = dict.fromkeys(event.seat for event in ruled.ruling.events if event.kind == "skipped")
        if not seats or table.over:
            return []
        if table.next in seats:
            return [t("The skips go all the way round.")]
        names = [self.names[seat] for seat in seats]
        return [t.plural("{names} is skipped.", "{names} are skipped.", len(names), names=t.all_of(names))]

    def _event(self, event: Event, ruled: Ruled) -> str:
        t, name, table = self.t, self.names[event.seat], ruled.ruling.table
        match event.kind:
            case "burn":
                why = t("Burned by four of a kind!")
                if ruled.ruling.burn == "twist":
                    why = t("Burned by our rule!")
                elif ruled.ruling.burn == "card" and ruled.ruling.effect:
                    why = t("Burned by {card}!", card=a_card(t, ruled.ruling.effect.when.cards[0]))
                if table.next is None:
                    return why
                if table.next == event.seat:
                    return f"{why} {t('{name} plays again.', name=name)}"
                return f"{why} {t('{name} plays next.', name=self.names[table.next])}"
            case "took_pile":
                return t.plural(
                    "{name} takes {count} card.", "{name} takes {count} cards.", event.cards, name=name
                )
            case "reversed":
                return t("The direction changes.")
            case "again":
                return t("{name} plays again.", name=name)
            case "choose":
                return t("{name} says who is next.", name=name)
            case "three_on_top":
                return t("Three {cards} on top: one more burns.", cards=several(t, table.pile[-1].rank))
            case "draw_empty":
                return t("The draw pile is empty.")
            case "face_up":
                return t("{name} is on face-up cards.", name=name)
            case "face_down":
                return t("{name} is on blind cards.", name=name)
            case "out":
                return self._out(event.seat, table)
            case _:
                raise ValueError(f"No words for {event.kind}")

    def _out(self, seat: int, table: Table) -> str:
        t = self.t
        if table.out[0] == seat:
            return t("{name} is out first and wins the round!", name=self.names[seat])
        return t("{name} is out!", name=self.names[seat])

    def hint(self, table: Table) -> str:
        """What the next player may do, short enough to take in at a glance."""
        t = self.t
        if table.awaits_card:
            return t("Turn up the top card of the draw pile")
        if table.next is None or table.zone(table.next) != "face_down":
            return sentence(what_may_follow(t, table, table.next))
        fits = fits_at_a_glance(t, facing(table, table.next), blind=True, beside_keys=True)
        match table.rules.blind_order:
            case "left_to_right":
                return t("Leftmost blind card: {cards}", cards=fits)
            case "any":
                return t("Blind card: {cards}", cards=fits)

    def standing(self, table: Table) -> str:
        """Whose turn it is, or how the round has ended."""
        t = self.t
        if table.loser is not None and table.rules.scoring != "wins":
            return t("{name} lost", name=self.names[table.loser])
        if table.over:
            return t("{name} won", name=self.names[table.out[0]]) if table.out else t("Nobody lost")
        if table.chooser is not None:
            return t("{name} chooses", name=self.names[table.chooser])
        return (
            t("Anyone may start") if table.next is None else t("{name}’s turn", name=self.names[table.next])
        )

    def report(self, ruled: Ruled) -> str:
        """The whole ruling on one line."""
        t = self.t
        if ruled.ruling.refusal:
            return t("Refused. {why}", why=self.news(ruled)[0])
        return " ".join(
            [f"{self.entry(ruled.entry)}.", *self.news(ruled), f"{self.standing(ruled.ruling.table)}."]
        )
