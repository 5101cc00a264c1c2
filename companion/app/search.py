"""Finding sessions in History by what their lines say."""

import unicodedata
from collections.abc import Sequence

from companion.scores.calendar import DAY
from companion.scores.register import Register
from companion.scores.season import Evening
from companion.wording.calendar import day_of
from companion.wording.translator import Translator

_MOST_WORDS = 12


def _plain(text: str) -> str:
    """Without case and accents, so that “ase” finds Åse."""
    return "".join(
        one for one in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(one)
    )


def matching(t: Translator, register: Register, evenings: Sequence[Evening], query: str) -> list[Evening]:
    """Those that have every word of the query in their name, note, players or date."""
    words = _plain(query).split()[:_MOST_WORDS]

    def matches(evening: Evening) -> bool:
        standings, day = evening.standings, evening.standings.when[:DAY]
        year, month, date = (*day.split("-"), "", "")[:3]
        dates = [day, day_of(t, day), *(mark.join((date, month, year)) for mark in "./")]
        about = [standings.about.name or "", standings.about.note, *register.names(standings.seats).values()]
        text = _plain(" ".join([*about, *dates]))
        return all(word in text for word in words)

    return list(filter(matches, evenings)) if words else list(evenings)
