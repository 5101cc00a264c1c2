"""`python -m tests.formats.make_v3` writes the samples of format 3. It goes when that format is released."""

import asyncio
import shutil

from companion.app.commands import Describe, Enter, ScoreRound
from companion.app.groups import add_group, move_session, rename_group
from companion.app.rule_sets import save_rule_set
from companion.app.sessions import rematch, start_session
from companion.referee import Rules
from companion.referee.text.typed_rules import read_typed_rules
from companion.scores import About
from tests.support.evening import HOST, deal, enter, entries, lose, make_backup, open_library
from tests.support.paths import SAMPLES
from tests.support.sheets import ROUNDS, TOTALS, import_sheet

FOLDER = SAMPLES / "v3"
BY_PLACES = (
    'scoring=places, points_to_lose=2, after_pickup=same, swap=no, twist="cards=6 called=rød pile=chosen"'
)
BY_WINS = "scoring=wins, points_to_lose=1, round_ends=first, dealer=winner, starter=other"


async def main():
    shutil.rmtree(FOLDER, ignore_errors=True)
    library = await open_library(FOLDER / "data")
    rename_group(library, "Familien")
    family = library.groups.current
    lose(moved := start_session(library, "moved", ["Åse", "Gjest"], Rules(points_to_lose=1)), 1)
    start_session(library, "mistake", ["Åse", "Gjest"], Rules())
    library.delete("mistake")
    add_group(library, "Klubben")
    await import_sheet(library, ROUNDS)
    await import_sheet(library, TOTALS)
    await move_session(library, moved, library.groups.current)
    library.show_group(family)

    won = start_session(library, "won", ["Åse", "Jon", "Kaia"], read_typed_rules(BY_WINS))
    won.submit(HOST, ScoreRound(None, won.standings.playing[1]))

    save_rule_set(library, "hytta", "Hytta", rules := read_typed_rules(BY_PLACES))
    save_rule_set(library, "hytta", "Hytta vår", rules)
    save_rule_set(library, "hytta", "Hytta", rules)
    placed = start_session(library, "placed", ["Åse", "Jon", "Kaia", "Moa"], rules, "Hytta", "hytta")
    about = About(
        winner_title="President", loser_title="Bonden", forfeit="koker kaffe", forfeit_after="round"
    )
    placed.submit(HOST, Describe(about))
    deal(placed)
    enter(placed, "Moa: leaves; Kaia: out; Åse: out")
    placed.submit(HOST, ScoreRound.as_seen(placed.standings.playing, placed.table))

    going = rematch(library, placed)
    deal(going)
    enter(going, "turn: Åse; Åse: 4; Jon: 6 called rød to Åse; Jon: 9")
    taught = 'agreed: low=7, twist="cards=9 called=lav follow=down"; Jon: 9 called lav; Kaia: 5'
    going.submit(HOST, Enter(entries(going, taught), retells=1))
    (FOLDER / "backup.json").write_bytes(await make_backup(library))
    await library.close()
    for spare in (*FOLDER.rglob("*.bak"), *FOLDER.rglob("*lock*")):
        spare.unlink()


if __name__ == "__main__":
    asyncio.run(main())
