"""What a restore or an import has done, or would do, in words."""

from collections.abc import Sequence

from companion.wording.translator import Translator

_MOST_LISTED = 8


def figures_text(t: Translator, played: int, lost: int | None, won: int | None) -> str:
    """Such as “12 rounds, lost 4”."""
    parts = [t.plural("{count} round", "{count} rounds", played)]
    parts += [] if lost is None else [t("lost {count}", count=lost)]
    return ", ".join(parts + ([] if won is None else [t("won {count}", count=won)]))


def changes_text(t: Translator, added: int, corrected: int, unchanged: int, totals: int) -> str:
    parts = [
        t.plural("{count} new session", "{count} new sessions", added) * bool(added),
        t("{count} corrected", count=corrected) * bool(corrected),
        t("{count} already here", count=unchanged) * bool(unchanged),
        t.plural("totals for {count} player", "totals for {count} players", totals) * bool(totals),
    ]
    listed = ", ".join(filter(None, parts))
    return (
        f"{listed}." if added or corrected or totals else f"{t('Nothing new')}{': ' * bool(listed)}{listed}."
    )


def remarks(t: Translator, columns: Sequence[str], rows: Sequence[int], missing: int) -> list[str]:
    """What an import leaves out or leaves alone."""

    def listed(items: Sequence[object]) -> str:
        return ", ".join(map(str, items[:_MOST_LISTED])) + "…" * (len(items) > _MOST_LISTED)

    said = [t("Columns left out: {headings}.", headings=listed(columns))] * bool(columns)
    said += [t("Rows with no score: {rows}.", rows=listed(sorted(rows)))] * bool(rows)
    return said + [t("Sessions that are no longer in the sheet, and stay: {count}.", count=missing)] * bool(
        missing
    )
