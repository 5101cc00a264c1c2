"""The scores as CSV: one row for each player in each round."""

import csv
import io
import re
from datetime import datetime

from companion.scores import standings
from companion.storage.store import Store
from companion.wording.translator import Translator

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"\s*[=+\-@＝＋－＠#'\d.,$€£(]|(?:true|false|sann|usann)$|[a-z]{3,9}[ ./-]\d+$", re.IGNORECASE
)
_MONTHS = (
    "jan",
    "feb",
    "mar",
    "apr",
    "may",
    "mai",
    "jun",
    "jul",
    "aug",
    "sep",
    "oct",
    "okt",
    "nov",
    "dec",
    "des",
)


def as_text(name: str) -> str:
    found = _NOT_TEXT.match(name)
    if not found or (found[0][-1].isdigit() and name[0].isalpha() and not name.lower().startswith(_MONTHS)):
        return name
    return "'" + name


def export_csv(store: Store, t: Translator) -> bytes:
    register = store.read_register()
    text = io.StringIO()
    # A spreadsheet set to Norwegian has a decimal comma, and splits on semicolons.
    rows = csv.writer(text, delimiter=";" if t.language == "nb" else ",", quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(
        [
            *(t("Session"), t("Started"), t("Round"), t("Player"), t("Won"), t("Lost"), t("Points")),
            *(t("Burns"), t("Biggest pick-up"), t("Lost the session")),
        ]
    )
    for number, session in enumerate(store.all_sessions(), 1):
        now = standings(session.done)
        names = register.names(now.seats)
        started = datetime.fromtimestamp(now.started_at).strftime("%Y-%m-%d %H:%M")
        for round, points in zip(now.rounds, list(now.points_by_round())[1:], strict=True):
            if round.result is None or round.score is None:
                continue
            for player in round.players:
                figures = (round.score.burns, round.score.biggest_pickups)
                rows.writerow(
                    [
                        *(number, started, round.number, as_text(names[player])),
                        *(
                            int(player == round.result.winner),
                            int(player == round.result.loser),
                            points[player],
                        ),
                        *(figure.get(player, 0) if round.deal else None for figure in figures),
                        int(player == now.loser),
                    ]
                )
    return text.getvalue().encode("utf-8-sig")
