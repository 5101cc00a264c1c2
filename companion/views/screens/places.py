"""The addresses. Each screen is imported when it is first needed, to keep the start short."""

from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen


def place(device: Device, route: str) -> Screen:
    last = device.library.register.last
    match route.partition("?")[0].strip("/").split("/"):
        case ["session", id]:
            from companion.views.screens.session.screen import SessionScreen

            return SessionScreen(device, id)
        case ["new"]:
            from companion.views.screens.new_game import NewGame

            return NewGame(device)
        case ["ruling"]:
            from companion.views.screens.quick_ruling import QuickRuling

            return QuickRuling(device)
        case ["rules"]:
            from companion.views.screens.crib import Crib

            return Crib(device, last.rules, last.title)
        case ["rules", code]:
            from companion.views.screens.wizard.linked_rules import LinkedRules

            return LinkedRules(device, code)
        case ["wizard"]:
            from companion.views.screens.new_game import rules_for_next_game

            return rules_for_next_game(device)
        case ["history"]:
            from companion.views.screens.history import History

            return History(device)
        case ["players"]:
            from companion.views.screens.players import Players

            return Players(device)
        case ["groups"]:
            from companion.views.screens.groups import GroupsScreen

            return GroupsScreen(device)
        case ["settings"]:
            from companion.views.screens.settings import SettingsScreen

            return SettingsScreen(device)
        case _:
            pass
    from companion.views.screens.home import Home

    return Home(device)
