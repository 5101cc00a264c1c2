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
    whose = t("Totals for {name}", name=register.players.get(register.same_as(one.player), one).name)
    return f"{whose}, {day_of(t, one.when)}" if one.when else whose


def scores_line(t: Translator, scores: Sequence[Standings | Totals], register: Register) -> str:
    """Such as “Easter, 5 April 2026 (Ann 2, Bo 5)”. Several are counted, with their dates."""
    if len(scores) == 1:
        figures = [f"{name} {count}" for name, count in _figures(t, scores[0], register).items()]
        return f"{_title(t, scores[0], register)} ({some_of(figures)})"
    sessions, people = (
        [one for one in scores if isinstance(one, Standings)],
        {one.player for one in scores if isinstance(one, Totals)},
    )
    parts = [t.plural("{count} session", "{count} sessions", len(sessions))] if sessions else []
    parts += (
        [t.plural("totals for {count} player", "totals for {count} players", len(people))] if people else []
    )
    return sentence(t.all_of(parts)) + _span(t, scores)


def _span(t: Translator, scores: Sequence[Standings | Totals]) -> str:
    dates = [one.when[:DAY] for one in scores if one.when]
    return f" ({period_name(t, Period(min(dates), max(dates)))})" if dates else ""


def difference_line(
    t: Translator, old: Sequence[Standings | Totals], new: Sequence[Standings | Totals], register: Register
) -> str:
    """What is here and what the file has. Of two versions of one thing, only what differs."""
    if (
        len(old) > 1
        or len(new) > 1
        or type(old[0]) is not type(new[0])
        or (isinstance(old[0], Totals) and old[0].when != new[0].when)
    ):
        return t(
            "Here: {old}\nIn the file: {new}",
            old=scores_line(t, old, register),
            new=scores_line(t, new, register),
        )
    was, now = (_figures(t, one[0], register) for one in (old, new))
    changes = [
        f"{name} {was.get(name, '–')} → {now.get(name, '–')}"
        for name in was | now
        if was.get(name) != now.get(name)
    ]
    titles = [_title(t, one[0], register) for one in (old, new)]
    is_renamed = titles[0] != titles[1] and (isinstance(old[0], Totals) or old[0].when != new[0].when)
    said = some_of(changes) or (
        t("the same points") if is_renamed else t("the same points, with other results")
    )
    return f"{' → '.join(titles) if is_renamed else titles[0]}: {said}"


def removal_line(t: Translator, how: str, what: Player | RuleSet | Totals, register: Register) -> str:
    """Of something that another phone has deleted, merged or changed."""
    name = scores_line(t, [what], register) if isinstance(what, Totals) else what.name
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
    sessions = t.plural("{count} new session", "{count} new sessions", len(added)) + _span(t, added)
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
