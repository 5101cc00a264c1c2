"""What is asked before a session ends early, and before one that has ended is opened again."""

from functools import partial

import flet as ft

from companion.app.commands import Agree, EndSession, Undo
from companion.scores import NamedRules
from companion.views.screens.dialogs import Confirm
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets.basics import named, text
from companion.views.widgets.buttons import tile
from companion.wording.endings import round_left_open, scored_afresh, who_decides


class AskToEnd(SessionPart):
    """Says what ending now would come to, and offers that or no loser."""

    is_sheet = True

    def outdated(self) -> bool:
        return super().outdated() or self.game.standings.over

    def render(self) -> ft.Control:
        t, game, names = self.t, self.game, self.words.names
        then = game.foresee(EndSession())
        said = (round_left_open(t, game.standings, then, names), who_decides(t, then, names))
        body: list[ft.Control] = [
            named("ending", text(" ".join([*filter(None, said), t("You can undo this.")])))
        ]
        if then.decider and not game.foresee(EndSession(no_loser=True)).decider:
            spare = partial(self.finish, EndSession(no_loser=True))
            way, why = t("End with no loser"), t("The rounds still count, but nobody loses the session.")
            if then.champion:
                way, why = t("End with no winner"), t("The rounds still count, but nobody wins the session.")
            body.append(tile(way, spare, "no-loser", why, leading=ft.Icons.HANDSHAKE))
        answers = self.cancel_or(t("End it"), partial(self.finish, EndSession()))
        return self.frame(t("End the session now?"), body, [answers])


def change_rules(visit: Visit) -> None:
    """Open the wizard on the rules in force. What changes the score so far is asked about."""
    from companion.views.screens.wizard import Wizard

    device, standings, names = visit.device, visit.game.standings, visit.words.names

    def agree(command: Agree) -> None:
        visit.submit(command)
        wizard.form.saved()
        device.navigator.uncover(device.navigator.stack[0])

    def agreed(named: NamedRules) -> None:
        command = Agree(named.rules, named.title, named.rule_set)
        t, then = device.t, visit.game.foresee(command)
        now, names = visit.game.standings, visit.words.names
        said = [scored_afresh(t, then, names)] if now.rounds and then.scoring.way != now.scoring.way else []
        title, verb = t("Change how points are counted?"), t("Add them up again")
        if then.over:
            reached = t(
                "Someone already has the {limit} points that end the session.", limit=then.scoring.limit
            )
            said += [reached, who_decides(t, then, names)]
            title, verb = t("End the session now?"), t("End it")
        if not said:
            return agree(command)
        return device.open(Confirm(device, title, " ".join(said), verb, partial(agree, command)))

    players = [names[player] for player in standings.playing]
    wizard = Wizard(device, standings.agreement, players, agreed, visit.game.session.id)
    device.open(wizard)


def undo_from_the_end(visit: Visit) -> None:
    """Undo in a session that is over. It asks first, unless this device has just seen it in play."""
    device, t, then = visit.device, visit.device.t, visit.game.foresee(Undo())
    undo = partial(visit.submit, Undo())
    if visit.just_played or not visit.may(Undo()):
        return undo()
    if then.over:
        title, detail, verb = t("Change this session?"), t("It stays finished."), t("Undo")
    else:
        title, verb = t("Reopen this session?"), t("Reopen")
        detail = t("The session then has no result, and Home offers to continue it.")
    return device.open(Confirm(device, title, f"{visit.words.undo()}. {detail}", verb, undo))
