"""What a sheet's bare numbers and marks stand for, and who played. What it does not say is asked."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from companion.app.importing.headings import FIGURES
from companion.app.importing.records import SheetRecord, SheetRecords
from companion.problems import Problem, excerpt
from companion.scores.calendar import DAY

FIGURE_OF = {"losses": "lost", "wins": "won", "places": "place"}


def explain_numbers(source: SheetRecords, records: Sequence[SheetRecord]) -> None:
    """They become losses, wins or places, unless they only say who played."""
    t, sheet, answers = source.t, source.sheet, source.answers
    numbers = {number for one in records for number in one.of("points").values()}
    has_crosses = any(one.of("cross") for one in records)
    if source.has_marks and any(one.who("points") and not one.who("lost", "won") for one in records):
        raise Problem(
            "The sheet has numbers in some rows, and marks for who lost or won in others. Write it one way."
        )
    if source.has_marks:
        return
    if not (numbers or has_crosses):
        headed = [] if sheet.having("name") else sheet.having(*FIGURES)
        if headed and FIGURE_OF.get(answers.said.get("cells", "")) not in (
            None,
            *(one.role for one in headed),
        ):
            raise Problem("The heading “{heading}” says otherwise.", heading=excerpt(headed[0].heading))
        return
    ticked = [dict.fromkeys(one.who("points", "cross")) for one in records]
    if numbers <= {0, 1} and sheet.having("loser", "winner") and max(map(len, ticked)) > 1:
        for one, players in zip(records, ticked, strict=True):
            one.present = players
        return
    figure, cross = FIGURE_OF[answers.ask("cells", t("What do the numbers or marks stand for?"))], "one"
    if has_crosses and any(numbers):
        cross = answers.ask("cross", t("What does an x among the numbers stand for?"))
    for one in records:
        own = one.of(figure) | one.of("points") | (one.of("cross") if cross == "one" else {})
        absent = {key for key in own if figure == "place" and not own[key]}
        absent.update(one.of("cross") if cross == "absent" else ())
        one.present = {key: None for key in one.present if key not in absent}
        one.figures[figure] = {key: number for key, number in own.items() if key not in absent}


def take_running_totals_apart(source: SheetRecords, records: Sequence[SheetRecord]) -> None:
    """They are asked about if most rows have more of everything than the one before. They may start again."""
    t, so_far, steps = source.t, dict[tuple[str, str], int](), []
    for one in records:
        now = {(role, key): n for role in ("played", "lost", "won") for key, n in one.of(role).items()}
        step = {key: number - so_far.get(key, 0) for key, number in now.items()}
        had = sum(so_far.get(key, 0) for key in now)
        if starts_again := not had or sum(now.values()) <= max(had / 2, 1):
            so_far, step = {}, now
        so_far |= now
        steps.append((one, step, starts_again))
    later = [step.values() for _, step, starts_again in steps if not starts_again]
    growing = sum(min(step) >= 0 < sum(step) for step in later)
    # A short sheet must grow throughout, as two rows easily do so by chance.
    is_growing = growing == len(records) - 1 > 1 or growing >= max(3, 0.6 * len(records))
    if not (is_growing or source.answers.said.get("running") == "yes"):
        return
    if source.answers.ask("running", t("The numbers keep growing. Are they running totals?")) == "yes":
        for one, step, _ in steps:
            for (role, key), number in step.items():
                with source.at(one.rows[0]):
                    if number < 0:
                        raise Problem("{name}’s running total falls.", name=source.names[key])
                one.figures[role][key] = number


def find_who_played(source: SheetRecords, records: Sequence[SheetRecord]) -> None:
    t, sheet = source.t, source.sheet
    if sheet.having("players"):
        for above, one in pairwise(records):
            # As with dates, a line-up that is left blank is the one above.
            one.present = one.present or above.present
        return
    for one in (one for one in records if len(one.present) < 2):
        one.present |= dict.fromkeys(filter(None, (one.winner, *one.of("place"), one.loser)))
    sizes = {len(one.present) for one in records} - {0}
    if sheet.having("order") or any(one.of("place") for one in records):
        # Equally many in every round may be only the first places.
        is_told = len(sizes) > 1 or bool(sheet.having("name"))
    else:
        has_more_than_marks = (
            any(one.of("points") or one.of("cross") for one in records) or not source.has_marks
        )
        is_told = bool(sheet.having("name") or (sheet.having("player", *FIGURES) and has_more_than_marks))
    if sizes <= {len(source.names)} or (is_told and min(sizes) > 1):
        return
    text = t("The sheet does not say who played each round. Who did?")
    said = source.answers.ask("players", text, without="row" if min(sizes) < 2 else "")
    by_day = defaultdict[str, dict[str, None]](dict)
    for one in records:
        by_day[one.when[:DAY]] |= one.present
    for one in records if said != "row" else ():
        one.present = dict.fromkeys(source.names) if said == "all" else by_day[one.when[:DAY]]
