"""What an import would do, in words."""

from collections.abc import Sequence

from companion.scores import Standings
from companion.scores.calendar import DAY, Period
from companion.scores.register import Player, Register, RuleSet, Totals
from companion.scores.season import SeasonRow
from companion.wording.calendar import day_of, period_name
from companion.wording.season import plain_counts
from companion.wording.translator import Translator, sentence

_MOST_LISTED = 12


def some_of(items: Sequence[str]) -> str:
    return ", ".join(items[:_MOST_LISTED]) + ("…" if len(items) > _MOST_LISTED else "")


def _figures(t: Translator, one: Standings | Totals, register: Register) -> dict[str, int]:
    """A session's points by name, or totals by what they count."""
    if isinstance(one, Totals):
        figures = {t("Rounds"): one.played, t("Lost"): one.lost, t("Won"): one.won}
        return {heading: count for heading, count in figures.items() if count is not None}
    names = register.names(one.seats)
    return {names[player]: one.points[player] for player in one.took_part}


def _title(t: Translator, one: Standings | Totals, register: Register) -> str:
    if isinstance(one, Standings):
        return ", ".join(filter(None, [one.about.name, day_of(t, one.when)]))
    whose = t("Totals for {name}", name=(register.person(one.player) or one).name)
    return f"{whose}, {day_of(t, one.when)}" if one.when else whose


def scores_line(t: Translator, scores: Sequence[Standings | Totals], register: Register) -> str:
    """Such as “Easter, 5 April 2026 (Ann 2, Bo 5)”. Several are counted, with their dates."""
    if len(scores) == 1:
        figures = [f"{name} {count}" for name, count in _figures(t, scores[0], register).items()]
        return f"{_title(t, scores[0], register)} ({some_of(figures)})"
    people = len({one.player for one in scores if isinstance(one, Totals)})
    sessions = sum(isinstance(one, Standings) for one in scores)
    parts = [t.plural("{count} session", "{count} sessions", sessions)] if sessions else []
    parts += [t.plural("totals for {count} player", "totals for {count} players", people)] if people else []
    return sentence(t.all_of(parts)) + _span(t, scores)


def _span(t: Translator, scores: Sequence[Standings | Totals]) -> str:
    dates = [one.when[:DAY] for one in scores if one.when]
    return f" ({period_name(t, Period(min(dates), max(dates)))})" if dates else ""


def difference_line(
    t: Translator, old: Sequence[Standings | Totals], new: Sequence[Standings | Totals], register: Register
) -> str:
    """What is here and what the file has. Of two versions of one thing, only what differs."""
    are_sessions = isinstance(old[0], Standings) and isinstance(new[0], Standings)
    are_versions = are_sessions or (type(old[0]) is type(new[0]) and old[0].when == new[0].when)
    if len(old) > 1 or len(new) > 1 or not are_versions:
        here, there = scores_line(t, old, register), scores_line(t, new, register)
        return t("Here: {old}\nIn the file: {new}", old=here, new=there)
    was, now = (_figures(t, one[0], register) for one in (old, new))
    differing = (name for name in was | now if was.get(name) != now.get(name))
    changes = some_of([f"{name} {was.get(name, '–')} → {now.get(name, '–')}" for name in differing])
    here, there = _title(t, old[0], register), _title(t, new[0], register)
    if old[0].when != new[0].when if are_sessions else here != there:
        return f"{here} → {there}: {changes or t('the same points')}"
    return f"{here}: {changes or t('the same points, with other results')}"


def removal_line(t: Translator, how: str, what: Player | RuleSet | Totals, register: Register) -> str:
    """A line on something that another phone has deleted, merged or changed."""
    name = scores_line(t, [what], register) if isinstance(what, Totals) else what.name
    name = t("the rules “{name}”", name=name) if isinstance(what, RuleSet) else name
    return {
        "deleted": t("Deleted: {what}", what=name),
        "merged": t("Merged into another player: {name}", name=name),
        "parted": t("No longer merged with another player: {name}", name=name),
        "changed": t("Changed: {rule}", rule=name),
    }[how]


def changes_text(
    t: Translator,
    added: Sequence[Standings],
    updated: int,
    removed: Sequence[Standings],
    was: Register,
    now: Register,
) -> str:
    """What happens to one group."""
    old, new = was.active_totals, now.active_totals
    gaining = len({new[id].player for id in new.keys() - old.keys()})
    losing = len({old[id].player for id in old.keys() - new.keys()})
    sessions = t.plural("{count} new session", "{count} new sessions", len(added)) + _span(t, added)
    gone = t.plural("{count} session removed", "{count} sessions removed", len(removed)) + _span(t, removed)
    players = len(now.active_players) - len(was.active_players)
    rule_sets = len(now.rule_sets) - len(was.rule_sets)
    parts = {
        sessions: len(added),
        t.plural("{count} session changed", "{count} sessions changed", updated): updated,
        gone: len(removed),
        t.plural("totals for {count} player", "totals for {count} players", gaining): gaining,
        t.plural("totals removed for {count} player", "totals removed for {count} players", losing): losing,
        t.plural("{count} new player", "{count} new players", players): players,
        t.plural("{count} player removed", "{count} players removed", -players): -players,
        t.plural("{count} new rule set", "{count} new rule sets", rule_sets): rule_sets,
    }
    said = ", ".join(words for words, count in parts.items() if count > 0)
    return sentence(f"{said}.") if said else t("No score changes.")


def figures_change(t: Translator, before: SeasonRow | None, after: SeasonRow | None) -> list[str]:
    """Such as “Lost 4 → 9”, for each figure that changes. What is not known is a dash."""
    was, now = (plain_counts(t, line) if line else {} for line in (before, after))
    said = []
    for heading in was | now:
        old, new = was.get(heading, "0"), now.get(heading, "0")
        if old != new and ((before and after) or {old, new} != {"0", "–"}):
            said.append(f"{heading} {old} → {new}")
    return said
