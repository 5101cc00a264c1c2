"""What an import would do, in words."""

from collections.abc import Sequence

from companion.scores import Standings
from companion.scores.calendar import DAY, Period
from companion.scores.register import Player, Register, RuleSet, Totals
from companion.scores.season import SeasonRow
from companion.wording.calendar import day_of, period_name
from companion.wording.season import COLUMNS
from companion.wording.translator import Translator, sentence

_MOST_LISTED = 12


def some_of(items: Sequence[str]) -> str:
    return ", ".join(items[:_MOST_LISTED]) + ("…" if len(items) > _MOST_LISTED else "")


def session_line(t: Translator, standings: Standings, register: Register) -> str:
    """Such as “Easter, 5 April 2026 (Ann 2, Bo 5)”."""
    names = register.names(standings.seats)
    points = some_of([f"{names[player]} {standings.points[player]}" for player in standings.took_part])
    return f"{', '.join(filter(None, [standings.about.name, day_of(t, standings.when)]))} ({points})"


def totals_line(t: Translator, totals: Totals) -> str:
    """Such as “Ann’s totals, 2019 (Rounds 40, Lost 12)”."""
    figures = {t("Rounds"): totals.played, t("Lost"): totals.lost, t("Won"): totals.won}
    known = ", ".join(f"{heading} {count}" for heading, count in figures.items() if count is not None)
    whose = t("Totals for {name}", name=totals.name)
    return f"{whose}, {day_of(t, totals.when)} ({known})" if totals.when else f"{whose} ({known})"


def removal_line(t: Translator, how: str, what: Player | RuleSet | Totals) -> str:
    """Of something that another phone has deleted, merged or changed."""
    name = totals_line(t, what) if isinstance(what, Totals) else what.name
    name = t("the rules “{name}”", name=name) if isinstance(what, RuleSet) else name
    return {
        "deleted": t("Deleted: {what}", what=name),
        "merged": t("Merged into another player: {name}", name=name),
        "parted": t("No longer merged as here: {name}", name=name),
        "changed": t("Changed: {rule}", rule=name),
    }[how]


def changes_text(
    t: Translator, added: Sequence[Standings], updated: int, removed: int, was: Register, now: Register
) -> str:
    """What happens to one group."""
    old, new = was.active_totals, now.active_totals
    gaining, losing = (
        {own[id].player for id in own.keys() - other.keys()} for own, other in ((new, old), (old, new))
    )
    sessions = t.plural("{count} new session", "{count} new sessions", len(added))
    if dates := [one.when[:DAY] for one in added if one.when]:
        sessions += f" ({period_name(t, Period(min(dates), max(dates)))})"
    players, rule_sets = (
        len(now.active_players) - len(was.active_players),
        len(now.rule_sets) - len(was.rule_sets),
    )
    parts = {
        sessions: len(added),
        t.plural("{count} session changed", "{count} sessions changed", updated): updated,
        t.plural("{count} session removed", "{count} sessions removed", removed): removed,
        t.plural("totals for {count} player", "totals for {count} players", len(gaining)): len(gaining),
        t.plural("totals removed for {count} player", "totals removed for {count} players", len(losing)): len(
            losing
        ),
        t.plural("{count} new player", "{count} new players", players): players,
        t.plural("{count} player removed", "{count} players removed", -players): -players,
        t.plural("{count} new rule set", "{count} new rule sets", rule_sets): rule_sets,
    }
    said = ", ".join(words for words, count in parts.items() if count > 0)
    return sentence(f"{said}.") if said else t("No score changes.")


def figures_change(t: Translator, before: SeasonRow | None, after: SeasonRow | None) -> list[str]:
    """Such as “Lost 4 → 9”, for each figure that changes. What is not known is a dash."""
    columns = {one.id: one for one in COLUMNS}
    said = []
    for column in (columns[id] for id in ("rounds", "lost", "won", "sessions-lost")):
        old, new = (column.of(t, line) if line else "0" for line in (before, after))
        if old != new and ((before and after) or {old, new} != {"0", "–"}):
            said.append(f"{t(column.heading)} {old} → {new}")
    return said
