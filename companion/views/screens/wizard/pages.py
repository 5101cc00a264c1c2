"""Which question is asked on which page."""

from typing import Literal

from companion.referee import Rules
from companion.wording.relevance import POWERS, matters
from companion.wording.translator import later

Page = Literal["start", "specials", "basics", "extras", "more", "agreement"]

TITLES: dict[Page, str] = {
    "start": later("House rules"),
    "specials": later("Special cards"),
    "basics": later("What every table agrees"),
    "extras": later("Norwegian extras"),
    "more": later("More"),
    "agreement": later("The agreement"),
}
SHORT_PATH: tuple[Page, ...] = ("specials", "basics", "extras", "agreement")
_QUESTIONS: dict[Page, tuple[str, ...]] = {
    "specials": POWERS,
    "basics": ("starter", "burn_restricted", "burn_on_low", "four_sees_through", "skip_stacks"),
    "extras": ("chance", "throw_in", "after_burn", "after_reset", "sequences", "jokers"),
    "more": (
        *("four_burns", "snap", "pickup", "pickup_takes_face_up", "hand_with_face_up"),
        *("blind_order", "dealer", "decks", "points_to_lose"),
    ),
}
# An answer on a later page can raise a question of an earlier one, which is then asked on the spot.
_RAISED_BY = {
    "jokers": ("burn_restricted", "four_sees_through", "skip_stacks"),
    "four_burns": ("four_sees_through", "after_burn"),
}


def asked_on(page: Page, rules: Rules, on_arrival: Rules) -> list[str]:
    """The questions that matter now. `on_arrival` are the rules as they were when the page was opened."""
    asked = []
    for option in _QUESTIONS.get(page, ()):
        asked.append(option)
        asked += [raised for raised in _RAISED_BY.get(option, ()) if not matters(on_arrival, raised)]
    return [option for option in asked if matters(rules, option)]


def after(page: Page) -> Page:
    if page == "start":
        return SHORT_PATH[0]
    return "agreement" if page == "more" else SHORT_PATH[SHORT_PATH.index(page) + 1]
