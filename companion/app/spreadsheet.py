"""The scores as CSV: one row for each player in each round."""

import csv
import io
import re
from datetime import datetime

from companion.scores import Standings, one_seat_each
from companion.storage.backup import Backup
from companion.storage.schema import outline_of
from companion.wording.languages import LANGUAGES
from companion.wording.results import WAY_NAMES
from companion.wording.translator import Translator

_MONTH = "(?:jan|feb|mar|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cs])[a-z]*"
# How text begins that a spreadsheet would take for a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(
    rf"\s*(?:[=+\-@＝＋－＠#'\d.,$€£(]|(?:true|false|sann|usann)$|{_MONTH}[ ./-]*\d+$)", re.IGNORECASE
)


def as_text(name: str) -> str:
    """The name, with an apostrophe in front if a spreadsheet would convert it."""
    return "'" + name if _NOT_TEXT.match(name) else name


def _counted(content: Backup) -> list[tuple[int, Standings, set[str]]]:
    """Each session's number, standings and own rounds. A round that copies share is the latest copy's."""
    counted, seen = [], set[str]()
    for number, session in sorted(enumerate(content.sessions, 1), key=lambda one: -one[1].changed_at):
        now = one_seat_each(outline_of(session).standings, content.register.same_as)
        own = {round.id for round in now.rounds if round.result} - seen
        seen |= own
        counted.append((number, now, own))
    return sorted(counted, key=lambda one: one[0])


def export_csv(content: Backup, t: Translator) -> bytes:
    """The file, with the sessions numbered in the order given."""
    register = content.register
    text = io.StringIO()
    rows = csv.writer(text, delimiter=LANGUAGES[t.language].separator, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(
        [
            *(t("Session"), t("Started"), t("Round"), t("Player"), t("Won"), t("Lost"), t("Points")),
            *(t("Burns"), t("Biggest pick-up"), t("Lost the session")),
            *(t("Place"), t("Won the session"), t("Scored by")),
        ]
    )
    for number, now, rounds in _counted(content):
        names = register.names(now.seats)
        started = datetime.fromtimestamp(now.started_at).strftime("%Y-%m-%d %H:%M")
        for round, points in zip(now.rounds, list(now.points_by_round())[1:], strict=True):
            if round.id not in rounds or round.result is None or round.score is None:
                continue
            places = round.places or ()
            for player in round.players:
                figures = (round.score.burns, round.score.biggest_pickups)
                rows.writerow(
                    [
                        *(number, started, round.number, as_text(names[player])),
                        *(
                            int(player == round.result.winner),
                            int(player == round.result.loser) if round.result.loser else None,
                            points[player],
                        ),
                        *(figure.get(player, 0) if round.deal else None for figure in figures),
                        int(player == now.loser),
                        places.index(player) + 1 if player in places else None,
                        int(player == now.champion),
                        t(WAY_NAMES[now.scoring.way]),
                    ]
                )
    return text.getvalue().encode("utf-8-sig")
