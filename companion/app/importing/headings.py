"""What a column can hold, and the words that sheets have for each."""

import re
from functools import lru_cache
from typing import Literal

from companion.referee.text.names import gist
from companion.wording.translator import in_every_language, msgid

ColumnRole = (
    Literal["skip", "date", "time", "note", "player", "players", "order", "loser", "winner"]
    | Literal["name", "played", "lost", "won", "place", "points", "round", "session"]
    | Literal["burns", "pickup", "lost_session", "won_session", "way", "year", "month", "day"]
)
ROLES: dict[ColumnRole, str] = {
    "skip": msgid("Left out"),
    "player": msgid("One player’s scores"),
    "date": msgid("Date"),
    "time": msgid("Time"),
    "round": msgid("Round"),
    "session": msgid("Session"),
    "note": msgid("Note"),
    "players": msgid("Who played"),
    "loser": msgid("Who lost"),
    "winner": msgid("Who won"),
    "order": msgid("Who went out, in order"),
    "name": msgid("The row’s player"),
    "played": msgid("Rounds played"),
    "lost": msgid("Rounds lost"),
    "won": msgid("Rounds won"),
    "place": msgid("Place"),
    "points": msgid("Points"),
}
"""Those that a person can choose. The rest are known by their headings alone."""
FIGURES: tuple[ColumnRole, ...] = ("played", "lost", "won", "place", "points")
_SUM_WORDS = "sum sums total totals totalt totalsum subtotal summa sammenlagt average avg snitt"
_WORDS: dict[ColumnRole, str] = {
    "date": "date dato datum when når started played_on timestamp datetime tidspunkt",
    "time": "time tid klokka klokkeslett kl",
    "year": "year år season sesong säsong",
    "month": "month måned månad",
    "day": "day dag",
    "note": "note notes comment comments remark remarks notat notater kommentar merknad anteckning",
    "players": "players who participants spillere deltakere spelare deltagare lineup present",
    "order": "order finishingorder rekkefølge ordning",
    "loser": "loser looser shithead idiot idioten taper taperen förlorare last sist lostby wholost "
    "lastplace sisteplass sistaplats skitgubbe",
    "winner": "winner vinner vinneren vinnare firstout wonby whowon",
    "name": "name names player playername navn spiller namn",
    "played": "played games rounds spilt runder spelade omgångar",
    "lost": "lost losses loss tap tapt tapte förluster förlorade",
    "won": "won wins win seire seier vunnet vant vinster vunna",
    "place": "place position rank finish plass plassering placering plats",
    "points": "points pts score result poeng resultat poäng",
    "session": "session evening night kveld kväll",
    "round": "round game hand match runde spill omgång spel",
    "skip": f"{_SUM_WORDS} id no nr number index row week uke vecka weekday ukedag veckodag location venue "
    "where sted host dealer duration minutes count antall antal rate percent burns",
}
# A language needs no words of its own above: what the app calls a column is understood in each.
_CALLED: dict[str, ColumnRole] = {
    **{words: role for role, words in ROLES.items() if role not in ("skip", "player", "name")},
    **{msgid("Players"): "players", msgid("Name"): "name", msgid("Year"): "year", msgid("Month"): "month"},
    **{msgid("Rounds"): "played", msgid("Losses"): "lost", msgid("Wins"): "won"},
    **{msgid("The loser"): "loser", msgid("The winner"): "winner"},
}
_ROLE_OF = {gist(word): role for name, role in _CALLED.items() for word in in_every_language(name)} | {
    gist(word): role for role, words in _WORDS.items() for word in words.split()
}
# Words that leave a heading's meaning as it is: “Times lost”, “Total games”, “Game ID”.
_FILLING = re.compile(
    r"\(.{0,40}\)|\b(times|number|no|nr|id|of|total|antall|antal|ganger)\b|^(rounds|games) "
)
INITIALS = {"p": "Played", "gp": "Played", "w": "Won", "v": "Won", "l": "Lost", "t": "Lost"}
"""What they are short for, where they cannot be players."""
_ORDINAL = re.compile(r"(\d{1,2})(?:st|nd|rd|th|\.|:[ae])?(?: ?(?:place|plass|plats))?")
_ORDINAL_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth")


@lru_cache(maxsize=1024)
def role_called(heading: str) -> ColumnRole | None:
    plain = heading[:60].casefold().replace("_", " ")
    core = gist(_FILLING.sub("", re.sub("(?<=game)id|(?<=round)id", "", plain)))
    role, plural = _ROLE_OF.get(gist(plain)) or _ROLE_OF.get(core), _ROLE_OF.get(core.removesuffix("s"))
    if role == "round" and re.match(r"antal|number of|no\.? of|total", plain):
        return "played"
    return role or (plural if plural in ("loser", "winner") else None)


def whose_figure(heading: str) -> tuple[str, ColumnRole] | None:
    """The name and the figure in such as “Ann wins” or “Lost (Ann)”."""
    words = [word for part in heading.split() if (word := part.strip("():-–,"))]
    for name, figure in ((words[:-1], words[-1:]), (words[1:], words[:1])) if len(words) > 1 else ():
        if (role := role_called(*figure)) in FIGURES and role and not role_called(" ".join(name)):
            return re.sub("['’]s$", "", " ".join(name)), role
    return None


def place_called(heading: str) -> int | None:
    """2 for “2nd” or “Second place”."""
    plain = heading.casefold()
    if found := _ORDINAL.fullmatch(plain):
        return int(found[1])
    word = plain.removesuffix(" place").removesuffix(" out")
    return _ORDINAL_WORDS.index(word) + 1 if word in _ORDINAL_WORDS else None


@lru_cache(maxsize=1024)
def says_sum(cell: str) -> bool:
    """Also a formula of one, whose value was not saved."""
    words = re.findall(r"[^\W\d]+", cell[:60].casefold())
    return (len(words) < 4 and any(word in _SUM_WORDS.split() for word in words)) or cell.startswith("=SUM(")
