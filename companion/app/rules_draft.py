"""The rules while a table is still agreeing them: a starting point, the answers, and conflicts."""

from typing import Literal, NamedTuple

from companion.referee import Rules, RulesError
from companion.referee.rules import POWERS, Value, nearest_preset
from companion.wording.relevance import matters

Changes = dict[str, Value]


class WayOut(NamedTuple):
    kind: Literal["swap", "take_over", "both_on", "both_off", "more_decks"]
    changes: Changes


class Conflict(NamedTuple):
    """Why an answer cannot stand. `holder` is the power that already has the rank."""

    kind: Literal["rank_taken", "snap_needs_four", "too_few_cards"]
    ways_out: tuple[WayOut, ...]
    holder: str = ""


class RulesDraft:
    """Always playable: an answer that conflicts is not taken until a way out is chosen."""

    def __init__(self, base: Rules, players: int = 0) -> None:
        self.base = self._answered = base
        self.players = players

    @property
    def rules(self) -> Rules:
        """An answer that has stopped mattering is left out, and comes back if it matters again."""
        answered = self._answered
        idle = [option for option in answered.differences(self.base) if not matters(answered, option)]
        return (
            answered.changed(**{option: getattr(self.base, option) for option in idle}) if idle else answered
        )

    @property
    def preset(self) -> str:
        return nearest_preset(self.base)

    @property
    def changes(self) -> Changes:
        return self.rules.differences(self.base)

    def answer(self, option: str, value: Value) -> Conflict | None:
        rules, change = self._answered, {option: value}
        if (
            option in POWERS
            and isinstance(value, int)
            and (holder := rules.power(value)) not in (None, option)
        ):
            ways = [WayOut("take_over", change | {holder: None})]
            if (vacated := getattr(rules, option)) is not None:
                ways.insert(0, WayOut("swap", change | {holder: vacated}))
            return Conflict("rank_taken", tuple(ways), holder)
        if option == "snap" and value and not rules.four_burns:
            return Conflict("snap_needs_four", (WayOut("both_on", {"snap": True, "four_burns": True}),))
        if option == "four_burns" and not value and rules.snap:
            return Conflict("snap_needs_four", (WayOut("both_off", {"snap": False, "four_burns": False}),))
        changed = rules.changed(**change)
        if option in ("decks", "jokers") and (conflict := self._shortage(changed, change)):
            return conflict
        self._answered = changed
        return None

    def shortage(self) -> Conflict | None:
        """A saved set may have been made for a smaller table."""
        return self._shortage(self._answered, {})

    def resolve(self, way: WayOut) -> None:
        self._answered = self._answered.changed(**way.changes)

    def start_from(self, base: Rules, keep_answers: bool = False) -> None:
        self._answered = self.carried_to(base) if keep_answers else base
        self.base = base

    def carried_to(self, base: Rules) -> Rules:
        """The answers on top of other rules. Where the two clash, the answers win."""
        changes = self.changes
        taken = {changes[power] for power in POWERS if changes.get(power)}
        yielded: Changes = {power: None for power in POWERS if getattr(base, power) in taken}
        if changes.get("snap"):
            yielded["four_burns"] = True
        if changes.get("four_burns") is False:
            yielded["snap"] = False
        return base.changed(**(yielded | changes))

    def _shortage(self, rules: Rules, change: Changes) -> Conflict | None:
        if not self.players or _can_deal(rules, self.players):
            return None
        if not _can_deal(rules.changed(decks=None), self.players):
            return None
        return Conflict("too_few_cards", (WayOut("more_decks", change | {"decks": None}),))


def _can_deal(rules: Rules, players: int) -> bool:
    try:
        rules.check_players(players)
    except RulesError:
        return False
    return True
