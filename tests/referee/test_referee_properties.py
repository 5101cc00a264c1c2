"""The referee beside a table that deals real cards, under random rules."""

from collections import Counter
from itertools import accumulate

from companion import referee
from companion.referee import Card, Play, judge, misfit, new_table, read_records, write_record
from companion.referee.fit import facing, facing_pile
from companion.referee.rules import OPTIONS, choices
from companion.wording.cards import fitting_ranks, way_to_fit
from tests.support.random_rounds import after, nonsense, rounds, twisted_rounds
from tests.support.real_table import JOKER

ROUNDS = 120


def test_every_true_move_stands_and_the_counts_equal_the_real_cards():
    seen = Counter()
    for seed, real, table in rounds(range(ROUNDS)):
        for made in real.moves():
            ruling = judge(table, made.entry)
            seen[type(made.entry).__name__, made.failed, made.burn] += 1
            seen["snap"] += isinstance(made.entry, Play) and made.entry.seat != table.turn
            seen["no_finish", type(made.entry).__name__] += ruling.reason == "no_finish"
            table, where = ruling.table, (seed, made)
            assert ruling.refusal is None, where
            assert (ruling.verdict == "failed", ruling.burn) == (made.failed, made.burn), where
            assert (list(table.pile), table.draw, list(table.out)) == (real.pile, len(real.stock), real.out)
            assert table.next == (None if real.over else real.turn), where
            for seat, holding in enumerate(table.holdings):
                assert holding.counts == real.counts(seat), where
                assert all(
                    holding.remembered.count(one) <= real.hands[seat].count(one)
                    for one in {*holding.remembered}
                )
        assert table.loser == (real.seated[0] if len(real.seated) == 1 and real.out else None), seed
        seen["finished"] += real.over
    assert seen["finished"] > ROUNDS / 2
    rare = [
        "snap",
        ("ThrowIn", False, "four"),
        ("Chance", True, None),
        ("Play", True, None),
        ("Leaves", False, None),
        ("SetPile", False, None),
        ("SetTurn", False, None),
        ("no_finish", "Play"),
    ]
    assert all(seen[kind] for kind in rare), seen


def test_without_counting_the_pile_and_the_turn_stay_true():
    for seed, real, table in rounds(range(1000, 1060)):
        table = judge(table, referee.StopCounting()).table
        for made in real.moves(150):
            entry = made.entry
            # Without counting, nobody knows that a card was a player's last.
            if real.out or real.over or (made.failed and table.rules.no_finish):
                break
            if made.failed and isinstance(entry, Play):
                entry = Play(entry.seat, (Card(0),))
            ruling = judge(table, entry)
            table = ruling.table
            assert (ruling.refusal, ruling.burn) == (None, made.burn), (seed, made)
            assert (list(table.pile), table.next) == (real.pile, real.turn), (seed, made)


def test_a_lit_key_never_misfits_and_a_dimmed_one_always_does():
    for seed, real, table in rounds(range(2000, 2025)):
        rules = table.rules
        keys = [Card(rank) for rank in range(2, 15)]
        if rules.jokers:
            keys += [Card(5, True), Card(13, True)] if rules.jokers == "wild" else [Card(JOKER)]
        for made in real.moves(100):
            table = judge(table, made.entry).table
            blind = table.next is not None and table.zone(table.next) == "face_down"
            lit = fitting_ranks(facing_pile(rules, table.pile), blind=blind)
            for key in () if table.next is None else keys:
                dimmed = misfit(rules, table.pile, key)
                reason = judge(table, Play(table.next, (key,))).reason
                assert (dimmed is None) == real.fits(key.rank), (seed, key)
                if key.rank in lit:
                    assert reason in (None, "not_held", "no_finish"), (seed, key)
                elif not (reason == "not_held" and blind):
                    assert dimmed is not None
                    assert reason == dimmed.reason, (seed, key)


def test_under_twists_a_key_is_lit_or_marked_exactly_if_its_rank_can_be_laid():
    marked = 0
    for seed, table in twisted_rounds(range(40)):
        if table.next is None or table.zone(table.next) == "face_down":
            continue
        faced, seat = facing(table, table.next), table.next
        for rank in range(2, 15):
            fits = judge(table, Play(seat, (Card(rank),))).verdict != "refused" or (
                judge(table, Play(seat, (Card(rank),))).reason == "not_held"
            )
            assert (rank in fitting_ranks(faced)) == fits, (seed, rank)
            if not fits and (way := way_to_fit(faced, rank)):
                marked += 1
                reason = judge(table, Play(seat, (Card(rank),) * way[0], way[1])).refusal
                assert reason is None or reason.reason in ("too_many", "not_held"), (seed, rank)
    assert marked


def test_a_refusal_changes_nothing_and_no_entry_breaks_the_table():
    reasons = set()
    for record in nonsense():
        table = record.table
        for entry in record.entries:
            ruling = judge(table, entry)
            if ruling.refusal:
                reasons.add(ruling.reason)
                assert (ruling.table, ruling.burn, ruling.events) == (table, None, ())
            table = ruling.table
            assert table.next is None or table.is_in(table.next)
            assert len({*table.out} | table.left) == len(table.out) + len(table.left)
            for seat, holding in enumerate(table.holdings if table.counting else ()):
                assert min(*holding.counts, table.draw) >= 0
                assert len(holding.remembered) <= holding.hand
                assert table.is_in(seat) == any(holding.counts)
    assert reasons >= {
        "round_over",
        "out_of_turn",
        "not_allowed",
        "not_a_set",
        "too_many",
        "not_held",
        "twist",
    }


def test_some_move_is_always_legal():
    cards = [*(Card(rank) for rank in range(2, 16)), *(Card(rank, True) for rank in range(2, 15))]

    def moves(seat):
        yield referee.PickUp(seat)
        yield from (kind(seat, (card,)) for card in cards for kind in (Play, referee.PickUp))

    def positions():
        for _, real, table in rounds(range(3000, 3015)):
            yield from accumulate((made.entry for made in real.moves()), after, initial=table)
        for record in nonsense()[:50]:
            yield from accumulate(record.entries, after, initial=record.table)

    for table in positions():
        if table.awaits_card:
            assert not after(table, referee.SetPile((Card(5),))).awaits_card
        elif not table.over:
            seats = [seat for seat in table.seats if table.is_in(seat) and table.turn in (None, seat)]
            assert seats, table
            for seat in seats:
                assert any(not judge(table, move).refusal for move in moves(seat)), table


def test_the_real_table_notices_every_option():
    """With any one option changed behind its back, the referee soon disagrees with the real cards."""

    def disagrees(option, seed):
        [(_, real, _)] = rounds([seed])
        value = getattr(real.rules, option)
        other = next(one for one in reversed(choices(option)) if one != value)
        try:
            table = new_table(real.rules.changed(**{option: other}), len(real.hands))
        except referee.RulesError:
            return False
        table = table._replace(turn=real.turn) if table.turn is None else table
        for made in real.moves(150):
            ruling = judge(table, made.entry)
            table = ruling.table
            counts = [holding.counts for holding in table.holdings] == [*map(real.counts, table.seats)]
            if ruling.refusal or not (
                counts and (list(table.pile), table.draw) == (real.pile, len(real.stock))
            ):
                return True
        return False

    beyond_the_cards = ("blind_order", "dealer", "points_to_lose", "swap", "starter", "scoring")
    for option in (option for option in OPTIONS if option not in beyond_the_cards):
        assert any(disagrees(option, seed) for seed in range(ROUNDS)), option


def test_a_written_record_reads_back_the_same():
    text = "".join(map(write_record, nonsense()))
    assert list(read_records(text)) == nonsense()
