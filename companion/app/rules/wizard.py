"""The wizard without its drawing: the page that is open, the starting point, and what saving does."""

from contextlib import suppress
from typing import Literal, NamedTuple

from companion.app.library.library import Library
from companion.app.rules.draft import RulesDraft, changes_from
from companion.app.rules.saved_sets import add_shared, keep_as_a_set, save_rule_set, saved_sets
from companion.referee import PRESETS, Rules, RulesError
from companion.referee.rules import preset_of
from companion.referee.text.stored_rules import StoredRules
from companion.scores import NamedRules
from companion.scores.register import RuleSet
from companion.wording.cards import PRESET_NAMES, rules_title
from companion.wording.rules.sharing import SharedRules
from companion.wording.translator import Translator

WizardPage = Literal["cards", "more_rules", "summary"]
WizardAnswers = tuple[str, StoredRules, StoredRules, StoredRules | None]
"""What outlives a reload: the source, its rules, the rules as answered, and those from before an edit."""
_CURRENT = "given-rules"
_PRESETS = {f"preset-{name}": name for name in PRESETS}


class StartingPoint(NamedTuple):
    """Rules to start from. Saved sets have a `number`, from 1, and their id as their `source`."""

    source: str
    name: str
    rules: Rules
    number: int = 0


class WizardState:
    """A table on its way from the `given` rules to an agreement. `session` is playing by them, if any."""

    def __init__(self, library: Library, given: NamedRules, players: int, session: str | None) -> None:
        self._library, self._given, self._session = library, given.rules, session
        self._origin = library.register.source_of(given)
        presets = [source for source, name in _PRESETS.items() if PRESETS[name] == given.rules]
        self._source = self._origin or [*presets, *self._sets_with(given.rules), _CURRENT][0]
        self.draft = RulesDraft(self._sets[self._origin].rules if self._origin else given.rules, players)
        self.draft.answered = given.rules
        self._current = self.draft.base
        """What is offered as “Current rules”, if it is no preset and no saved set."""
        self._before_editing: Rules | None = None
        self.pages: list[WizardPage] = ["cards"]

    @property
    def _sets(self) -> dict[str, RuleSet]:
        return saved_sets(self._library)

    def _sets_with(self, rules: Rules) -> list[str]:
        return [id for id, one in self._sets.items() if one.rules == rules]

    @property
    def answers(self) -> WizardAnswers:
        return self._source, self.draft.base, self.draft.answered, self._before_editing

    @answers.setter
    def answers(self, answers: WizardAnswers) -> None:
        """A saved set may have been changed since. The answers are then put on top of it as it is now."""
        source, base, answered, before_editing = answers
        if (saved := self._sets.get(source)) and saved.rules != base:
            answered, base = RulesDraft(base, 0, answered).carried_to(saved.rules), saved.rules
            before_editing = before_editing and base
        self._source, self._before_editing = source, before_editing
        self.draft.base, self.draft.answered = base, answered

    def presets(self, t: Translator) -> list[StartingPoint]:
        return [StartingPoint(id, t(PRESET_NAMES[name]), PRESETS[name]) for id, name in _PRESETS.items()]

    def own_sets(self, t: Translator) -> list[StartingPoint]:
        """The saved sets, after the current rules if those are no set and no preset."""
        numbered = enumerate(self._sets.items(), 1)
        sets = [StartingPoint(id, one.name, one.rules, number) for number, (id, one) in numbered]
        if self.source == _CURRENT:
            return [StartingPoint(_CURRENT, t("Current rules"), self.draft.base), *sets]
        if preset_of(self._current) or self._sets_with(self._current):
            return sets
        return [StartingPoint(_CURRENT, t("Current rules"), self._current), *sets]

    @property
    def source(self) -> str:
        """The starting point that is chosen. A set that has been deleted becomes the current rules."""
        return self._source if self._source in (*self._sets, *_PRESETS) else _CURRENT

    @property
    def chosen_set(self) -> RuleSet | None:
        return self._sets.get(self._source)

    @property
    def is_editing(self) -> bool:
        """Whether the main button saves the chosen set, in place of agreeing."""
        return self._before_editing is not None and self.chosen_set is not None

    @property
    def set_is_in_play(self) -> bool:
        """Whether the session plays by the chosen set, so that to save it is also to agree."""
        return bool(self._session) and self._source == self._origin

    def start_name(self, t: Translator) -> str:
        return rules_title(t, self.draft.base, self.chosen_set.name if self.chosen_set else None)

    def compared_with(self, t: Translator) -> tuple[str, Rules] | None:
        """The name and rules of the preset or set from which the summary marks the differences."""
        return None if self.source == _CURRENT else (self.start_name(t), self.draft.base)

    def named_rules(self) -> NamedRules:
        """The rules as they would be agreed. If they differ from their set, they keep its id but no name."""
        rules, register = self.draft.rules, self._library.register
        equal = self._sets_with(rules)
        if self._source in equal:
            return register.named_set(self._source)
        if preset_of(rules):
            return NamedRules(rules=rules)
        if equal:
            return register.named_set(equal[0])
        return NamedRules(rules=rules, rule_set=self._source if self.chosen_set else None)

    def changes_kept_on(self, start: StartingPoint) -> int | None:
        """How many changes the answers would make to another starting point. None if they cannot be kept."""
        with suppress(RulesError):
            return RulesDraft(start.rules, 0, self.draft.carried_to(start.rules)).change_count
        return None

    def start_from(self, start: StartingPoint, keep_answers: bool = False, edit: bool = False) -> None:
        if start.source != self.source or not keep_answers:
            self.draft.start_from(start.rules, keep_answers)
        self._source, self._before_editing = start.source, self.draft.rules if edit else None
        self.pages = ["cards"]

    def add_pasted(self, t: Translator, shared: SharedRules) -> StartingPoint:
        source = add_shared(self._library, t, shared) or f"preset-{preset_of(shared.rules)}"
        return next(one for one in (*self.presets(t), *self.own_sets(t)) if one.source == source)

    def step_back(self) -> bool:
        """Close the open page, or an edit that has changed nothing. False if there is neither."""
        if self.pages[1:]:
            self.pages.pop()
        elif self.is_editing and not self.changes_at_risk():
            self._before_editing = None
        else:
            return False
        return True

    def changes_at_risk(self) -> int:
        """How many changes must be dropped to leave. A table in play would otherwise think them agreed."""
        if self.is_editing and self._before_editing:
            return changes_from(self._before_editing, self.draft.rules)
        return changes_from(self._given, self.draft.rules) if self._session else 0

    def drop_the_edit(self) -> None:
        self.draft.answered, self._before_editing = self._before_editing or self.draft.answered, None

    def agree(self, t: Translator) -> NamedRules:
        """The agreed rules. Current rules that are left for another starting point become a saved set."""
        if self.draft.base != self._current:
            keep_as_a_set(self._library, t, self._current)
        return self.named_rules()

    def save_changes(self, t: Translator) -> str:
        """Put the answers into the chosen set, and return what to say about it."""
        save_rule_set(self._library, self._source, self._sets[self._source].name, self.draft.rules)
        return self.saved_as(t, self._source)

    def saved_as(self, t: Translator, id: str) -> str:
        """Go on from the set that the answers have been saved in, and return what to say about it."""
        one, register = self._sets[id], self._library.register
        if self.draft.base == self._current:
            self._current = one.rules
        self.draft.start_from(one.rules)
        self._source, self._before_editing = id, None
        self.pages = [page for page in self.pages if page != "more_rules"]
        said = t("Saved as “{name}”.", name=one.name)
        in_play = (game.standings.agreement for game in self._library.open_games())
        differs = any(register.source_of(agreed) == id and agreed.rules != one.rules for agreed in in_play)
        if differs and not self.set_is_in_play:
            return f"{said} {t('A session in progress keeps the rules that were agreed.')}"
        return said

    @property
    def set_is_next(self) -> bool:
        """Whether the next session follows the chosen set, so that the wizard will open with it."""
        return not self._session and self._source == self._origin
