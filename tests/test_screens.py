"""The screens, driven without a browser."""

import asyncio
import errno

import pytest

from companion.app.access import Access
from companion.app.host import Host
from companion.referee import PRESETS, read_records, read_rules
from companion.storage.store import Store
from companion.views import home, theme
from companion.views.table.banner import longer_half
from companion.views.table.layout import GAP, layout
from tests.evening import open_library
from tests.headless import Headless, screens, words
from tests.monkey import let_loose

NAMES = ["Ann", "Bo", "Cy"]


async def at_table(folder, rules="classic", **options):
    library = await open_library(folder)
    library.start("game", NAMES, read_rules(rules))
    phone = await Headless(**options).open(library, "/session/game")
    await phone.tap("next")
    return library, phone


async def guest(library, button, holds=lambda: True):
    phone = await Headless().open(library, access=Access("game", holds))
    await phone.tap(button)
    return phone


@screens
async def test_a_first_ruling_is_five_taps_from_opening(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game", "next", "next", "seat-2", "key-10")
    assert phone.text("turn") == "Player 2"
    assert "Burned by a 10! Player 2 leads." in phone.text("ruling")


@screens
async def test_typed_names_take_the_places_of_the_stand_ins(tmp_path):
    library = await open_library(tmp_path)
    phone = await Headless().open(library)
    await phone.tap("new-game")
    for name in ("Åse", " åSE", "Bo"):
        await phone.fill("name", name)
        await phone.tap("add-player")
        assert ("message" in phone.named()) == (name == " åSE")
    await phone.fill("name", "Typed but not added")
    await phone.tap("next", "next")
    assert [seat.name for seat in library.open_games()[0].standings.seats] == [
        "Åse",
        "Bo",
        "Typed but not added",
    ]


@screens
async def test_a_refusal_says_why_and_links_to_its_rule(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-9", "key-5")
    assert phone.text("ruling") == "A 5 is too low on a 9. Play 9 or higher, a 2 or a 10, or pick up."
    assert "does not fit" in phone.text("key-5") and "does not fit" not in phone.text("key-2")
    await phone.tap("why", "back", "allow")
    assert phone.text("turn") == "Cy"


@screens
async def test_every_move_can_be_typed_and_is_shared_as_a_record(tmp_path):
    _, phone = await at_table(tmp_path, "norwegian, jokers=wild, sequences=3, snap=yes")
    await phone.press(
        "3", "R", "5", "6", "X", "=", "S", "6", "C", "9", "W", "K", "C", "P", "A", "U", "Y", "P"
    )
    await phone.tap("menu", "share-round")
    assert phone.text("shared-text").splitlines()[4:] == [
        *("turn: Ann", "Ann: 3 4 5", "Bo: 6 6 6", "Ann: 6", "Ann: chance 9", "Bo: joker=K"),
        *("Cy: chance ?", "Ann: A", "Bo: pickup"),
    ]
    assert len(next(read_records(phone.text("shared-text"))).entries) == 9


@screens
async def test_the_log_goes_back_to_any_move(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-4", "key-5", "key-6", "menu", "log", "move-1")
    assert (phone.text("turn"), phone.text("undo")) == ("Bo", "Undo Ann’s 4")
    await phone.tap("redo")
    assert phone.text("turn") == "Cy"


@screens
async def test_a_quick_ruling_leaves_the_round_alone(tmp_path):
    library, phone = await at_table(tmp_path, "specials")
    await phone.tap("key-4")
    before = library.games["game"].session
    await phone.tap("menu", "quick-ruling", "key-7", "key-8")
    assert (phone.text("turn"), phone.text("ruling")[:24]) == ("Not legal", "An 8 is too high on a 7.")
    await phone.tap("key-2", "key-8", "plus-one")
    assert phone.text("ruling") == "An 8 goes on a 2. 2 players are skipped."
    await phone.tap("key-10")
    assert phone.text("turn") == "Legal: burns"
    assert "The same player plays again." in phone.text("ruling")
    await phone.tap("back")
    assert (phone.text("turn"), library.games["game"].session) == ("Bo", before)


@screens
async def test_back_closes_one_screen_at_a_time_and_keeps_the_round(tmp_path):
    phone = await Headless().open(await open_library(tmp_path))
    await phone.tap("new-game", "next", "next", "next", "key-7", "rule-sheet")
    table = phone.page.route
    await phone.browse("/")
    assert (phone.page.route, phone.text("turn")) == (table, "Player 2")
    await phone.browse("/")
    await phone.tap("continue")
    assert phone.text("turn") == "Player 2"


@screens
async def test_a_scores_only_round_is_two_taps_and_a_rematch_one(tmp_path):
    library = await open_library(tmp_path)
    library.start("game", NAMES, PRESETS["classic"].changed(points_to_lose=2))
    phone = await Headless().open(library, "/session/game")
    await phone.tap("scores-only", "seat-2", "confirm")
    assert "One from losing" in phone.text("seat-2")
    await phone.tap("seat-2", "winner-1", "confirm")
    assert phone.text("result") == "Bo lost the session"
    await phone.tap("rematch")
    assert phone.text("dealer") == "Cy deals"
    await phone.tap("back", "history", "players-tab")
    assert any(
        "Bo. Rounds 2, Won 0, Lost 2, Loss rate 100%, Sessions lost 1" in text
        for c in phone.controls()
        for text in words(c)
    )


@screens
async def test_the_scoreboard_opens_with_who_is_one_from_losing(tmp_path):
    library = await open_library(tmp_path)
    library.start("game", NAMES, PRESETS["classic"].changed(points_to_lose=3))
    phone = await Headless().open(library, "/session/game")
    await phone.tap("scores-only", "seat-3", "confirm", "seat-2", "confirm")
    assert "close-to-losing" not in phone.named()
    await phone.tap("seat-3", "confirm", "seat-2", "confirm")
    assert phone.text("close-to-losing") == "One from losing: Bo and Cy."
    await phone.tap("seat-3", "confirm")
    assert "close-to-losing" not in phone.named()

    library.start("short", NAMES, PRESETS["classic"].changed(points_to_lose=1))
    phone = await Headless().open(library, "/session/short")
    await phone.tap("scores-only", "back")
    assert phone.text("result") == "No rounds yet" and "close-to-losing" not in phone.named()


@screens
async def test_a_doubled_tap_finds_nothing_harmful_under_the_finger(tmp_path):
    library, phone = await at_table(tmp_path)
    await phone.tap("key-9", "key-4", "allow")
    assert "out" not in phone.buttons()
    await phone.tap("seat-1", "out", "seat-2", "out")
    assert (phone.text("turn"), phone.text("ruling")) == ("Cy lost", "Bo is out.")
    assert phone.text("finish").split() == ["A", "point", "to", "Cy", "1.", "Ann", "2.", "Bo"]
    assert not library.games["game"].standings.rounds
    await phone.tap("not-over")
    assert phone.text("turn") == "Cy"


@screens
async def test_the_next_deal_offers_to_go_on_without_one_who_left(tmp_path):
    library, phone = await at_table(tmp_path)
    await phone.tap("key-9", "seat-1", "leaves", "seat-2", "out", "next", "next", "leave-out-1", "next")
    assert len(library.games["game"].table.holdings) == 2
    assert phone.text("turn") == "Bo"


@screens
async def test_a_failed_save_is_shown_until_a_retry_succeeds(tmp_path, monkeypatch):
    library, phone = await at_table(tmp_path)

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(library.store, "write_session", full)
        await phone.tap("key-4", "key-5")
        assert "No space left on device" in phone.text("not-saved")
    await library.writer.flush()
    await phone.settle()
    assert "not-saved" not in phone.named()
    assert Store(tmp_path).open_sessions() == [library.games["game"].session]


@screens
async def test_of_two_racing_taps_one_counts_and_the_other_is_told(tmp_path):
    library, host = await at_table(tmp_path)
    ann = await guest(library, "take-seat-1")
    host.holding = True
    await ann.tap("key-7")
    await host.tap("key-7")
    assert host.text("ruling") == "Not entered: Ann’s phone was first (Ann’s 7)."
    host.holding = False
    await host.settle()
    host.holding = True
    await host.tap("key-8", "key-9", "undo")
    assert [str(card) for card in library.games["game"].table.pile] == ["7", "8"]
    assert ann.text("ruling") == "Undone: Cy’s 9. By the host’s phone."


@screens
async def test_the_tapper_is_drawn_first_then_the_next_player_then_the_ruling_on_the_rest(tmp_path):
    library, host = await at_table(tmp_path)
    phones = {
        "cy": await guest(library, "take-seat-3"),
        "bo": await guest(library, "take-seat-2"),
        "host": host,
    }
    sent = []
    for name, phone in phones.items():
        phone.on_patch = lambda patch, name=name: sent.append((name, str(patch)))
    await host.tap("key-7")
    parts = {"ruling": "Ann played 7", "seats": "to play"}
    order = [f"{name} {part}" for name, patch in sent for part, sign in parts.items() if sign in patch]
    assert order == ["host ruling", "host seats", "bo ruling", "bo seats", "cy ruling", "cy seats"]
    assert {(phone.text("turn"), "On top: 7" in phone.text("pile")) for phone in phones.values()} == {
        ("Bo", True)
    }


@screens
async def test_a_guest_reaches_only_the_table_and_only_while_invited(tmp_path):
    library, _ = await at_table(tmp_path)
    invited = [True]
    bo = await guest(library, "take-seat-2", lambda: invited[0])
    await bo.tap("key-7")
    assert bo.text("ruling") == "It is Ann’s turn, not Bo’s."
    for route in ("/history", "/settings", "/players", "/", "/session/other"):
        await bo.browse(route)
        assert (bo.page.route, bo.text("turn")) == ("/session/game", "Ann")
    await bo.tap("menu")
    assert not {"invite", "delete-session", "end-session", "settings", "home"} & set(bo.buttons())
    watcher = await guest(library, "watch")
    assert set(watcher.buttons()) == {"rule-sheet", "menu"}
    invited[0] = False
    await bo.tap("clear-pile")
    assert set(bo.named()) == {"shut-out"}
    assert len(library.games["game"].frames) == 1


@screens
async def test_an_old_alert_is_not_replayed_after_a_reconnect(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-10")
    assert "vibrate" in dict(phone.calls)
    phone.calls.clear()
    await phone.reconnect()
    assert (phone.text("ruling"), phone.text("turn")) == ("Ann played 10.", "Ann")
    assert "vibrate" not in dict(phone.calls)
    assert "enable" in dict(phone.calls), "the wake lock is taken again"


@screens
async def test_missing_services_fall_back_or_say_so(tmp_path):
    _, phone = await at_table(tmp_path, lacking={"share_text", "enable", "vibrate"})
    await phone.tap("key-10", "menu")
    assert "awake" in phone.text("may-sleep")
    await phone.tap("share-round", "share")
    await phone.settle()
    assert phone.text("message") == "Copied."
    phone.lacking.add("set")
    await phone.tap("copy")
    assert "cannot copy" in phone.text("message")


@screens
async def test_an_installed_iphone_shares_within_the_tap(tmp_path):
    _, phone = await at_table(tmp_path)
    phone.device.host = Host(installation=object())
    phone.session.apply_page_patch({"platform": "ios"})
    await phone.tap("key-7", "menu", "share-round")
    assert phone.named()["share"].content.action.text.endswith("Ann: 7\n")


@screens
async def test_sounds_are_optional_and_the_wake_lock_is_renewed(tmp_path):
    _, phone = await at_table(tmp_path)
    await phone.tap("key-10")
    assert "play" not in dict(phone.calls)
    await phone.tap("menu", "settings", "sounds", "back", "key-10")
    assert "play" in dict(phone.calls)
    phone.calls.clear()
    await phone.event(phone.page, "app_lifecycle_state_change", {"state": "resume"})
    assert [name for name, _ in phone.calls] == ["disable", "enable"]


def test_a_render_that_fails_shows_a_way_out(tmp_path, monkeypatch):
    async def scenario():
        phone = await Headless().open(await open_library(tmp_path))
        await phone.tap("settings")
        with monkeypatch.context() as patch:
            patch.setattr(home.Home, "render", lambda self: 1 / 0)
            await phone.tap("back")
            assert "scores are safe" in phone.text("recovery")
        await phone.tap("recover")
        assert "new-game" in phone.buttons()

    asyncio.run(scenario())


@screens
async def test_a_monkey_breaks_nothing_and_finds_every_button_labelled(tmp_path):
    def labelled(phone):
        for id, button in phone.buttons().items():
            assert "".join(words(button)).strip(), id

    library, visits = await let_loose(tmp_path, 1, 500, labelled)
    store = Store(tmp_path)
    assert {one.id: one for one in store.all_sessions()} == {id: g.session for id, g in library.games.items()}
    assert store.read_register() == library.register
    assert not store.notices
    assert len(visits) > 80


@pytest.mark.parametrize("players", range(2, 12))
@pytest.mark.parametrize("size", [(360, 510), (390, 844), (844, 390), (1024, 768)])
def test_the_table_fits_unscrolled_with_full_sized_targets(size, players):
    sizes = layout(*size, players, 1)
    assert not sizes.scrolls
    assert min(sizes.key_height, sizes.row_height, sizes.seat_height) >= theme.TARGET
    assert (sizes.felt_width - 2 * GAP + 2) / sizes.seats_in_row - 2 >= theme.TARGET


def contrast(one, other):
    def luminance(colour):
        channels = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("scheme", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_meets_wcag_aa(scheme):
    slots = {slot.replace("_", ""): colour for slot, colour in scheme.items()}
    on = {
        (theme.PAPER, theme.PANEL, theme.RAISED): (theme.INK, theme.MUTED, theme.ACCENT, theme.DANGER),
        (theme.FELT, theme.BURNT_FELT, theme.SEAT): (theme.ON_FELT, theme.FELT_MUTED, theme.GOLD),
        (theme.KEY, theme.CARD): (theme.ON_KEY, theme.CARD_INK, theme.CARD_RED),
        (theme.ACCENT,): (theme.ON_ACCENT,),
        (theme.WARNING,): (theme.ON_WARNING,),
        (theme.GOLD, theme.CARD): (theme.ON_GOLD,),
        (theme.FIRE,): (theme.ON_FIRE,),
    }
    for ground, ink in ((ground, ink) for grounds, inks in on.items() for ground in grounds for ink in inks):
        assert contrast(slots.get(ground, ground), slots.get(ink, ink)) >= 4.5, (ground, ink)


@pytest.mark.parametrize(
    ("name", "letters"),
    [("Kari Nordmann-Hansen", 14), ("Anne-Marie", 5), ("Bo Aleksandersen", 13), ("Maximiliana", 11)],
)
def test_a_long_name_is_sized_for_two_lines_and_no_more(name, letters):
    assert longer_half(name) == letters
