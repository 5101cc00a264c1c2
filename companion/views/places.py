"""The addresses. Each screen is imported when it is first needed, to keep the start short."""

from companion.views.device import Device
from companion.views.screen import Screen


def place(device: Device, route: str) -> Screen:
    last = device.library.register.last
    match route.partition("?")[0].strip("/").split("/"):
        case ["session", id]:
            from companion.views.session.screen import SessionScreen

            return SessionScreen(device, id)
        case ["ruling"]:
            from companion.views.quick_ruling import QuickRuling

            return QuickRuling(device, last.rules, last.title)
        case ["rules"]:
            from companion.views.rule_sheet import RuleSheet

            return RuleSheet(device, last.rules, last.title)
        case ["wizard"]:
            from companion.views.new_game import rules_for_next_game

            return rules_for_next_game(device)
        case ["history"]:
            from companion.views.history import History

            return History(device)
        case ["players"]:
            from companion.views.players import Players

            return Players(device)
        case ["settings"]:
            from companion.views.settings import SettingsScreen

            return SettingsScreen(device)
    from companion.views.home import Home

    return Home(device)
