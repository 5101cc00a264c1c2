"""The remembered players."""

import pytest

from companion.app.players import merge_players
from companion.app.sessions import start_session
from companion.problems import Problem
from companion.referee import Rules
from tests.evening import in_loop, lose, open_library

SHORT = Rules(points_to_lose=1)


@in_loop
async def test_players_who_sat_at_one_table_cannot_be_merged(tmp_path):
    library = await open_library(tmp_path)
    lose(start_session(library, "one", ["Ida", "Jon"], SHORT), 0)
    start_session(library, "two", ["Idda", "Kai"], SHORT)
    ida, jon, idda, kai = map(library.register.find, ["Ida", "Jon", "Idda", "Kai"])
    for pair in ((ida, jon), (idda, kai)):
        with pytest.raises(Problem, match="two people"):
            await merge_players(library, *pair)
    await merge_players(library, idda, ida)
    assert (library.register.same_as(idda), library.register.find("Idda")) == (ida, None)
