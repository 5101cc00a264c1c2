"""One argument settled: can this go on that? No score or pile is touched."""

from functools import partial

import flet as ft

from companion.app.table.intents import Chip
from companion.app.table.interpret import intent_of
from companion.app.table.model import Link, Press, TableModel
from companion.app.table.quick import QuickRound
from companion.referee.rules import MAX_PLAYERS, PRESETS
from companion.scores import NamedRules
from companion.views.runtime.device import Device
from companion.views.runtime.screen import Screen
from companion.views.screens.dialogs import ChooseOne, Offer
from companion.views.screens.rules.crib import how_to_play
from companion.views.screens.session.visit import Visit
from companion.views.screens.table.draw import draw_table, layout_of
from companion.views.screens.table.keys import offer_buttons, shared_out
from companion.views.widgets.basics import Action
from companion.wording.cards import rules_title
from companion.wording.table.news import set_changed


class QuickRuling(Screen):
    """It rules as the table of the `visit` would. From Home it has the next session's rules, and no table."""

    def __init__(self, device: Device, visit: Visit | None = None) -> None:
        super().__init__(device)
        self._visit = visit
        self.use(self._in_force)

    @property
    def _in_force(self) -> NamedRules:
        if self._visit:
            return self._visit.game.standings.agreement.named
        return self.device.library.register.last.named

    def use(self, named: NamedRules) -> None:
        self._named, self._is_ours = named, named == self._in_force
        self._new_pile()

    def _new_pile(self) -> None:
        players = MAX_PLAYERS
        if self._visit:
            table, playing = self._visit.game.table, self._visit.game.standings.playing
            players = table.still_in if table and not table.over else len(playing)
        self._round = QuickRound(self._named.rules, players)

    def _follow_the_round(self) -> None:
        """What is learned or unlearned goes to the rules that were asked about, unless those are a preset."""
        library, before, after = self.device.library, self._named, self._round.rules
        if after == before.rules:
            return
        self._named = before.model_copy(update={"rules": after})
        if self._is_ours and self._visit:
            self._visit.adopt(before.rules, after)
        elif (self._is_ours or before.rule_set) and (
            name := library.learn(library.groups.current, before, after)
        ):
            self.device.say(set_changed(self.t, name))

    @property
    def model(self) -> TableModel:
        saved = self.device.library.register.rule_sets.get(self._named.rule_set or "")
        kept = self._in_force.rules if self._is_ours else saved.rules if saved else None
        title = rules_title(self.t, self._named.rules, self._named.title)
        return self._round.model(
            self.t, title, kept, self.device.role.proposed(self._visit.game) if self._visit else None
        )

    def render(self) -> ft.Control:
        return draw_table(self.device, self.model, self.press)

    def shortcut(self, key: str) -> Action | None:
        intent = intent_of(key, self._round.clerk.pending, self._round.clerk.at)
        return partial(self.press, intent) if intent else None

    def press(self, press: Press) -> None:
        device, rules = self.device, self._round.rules
        match press:
            case Link("clear"):
                self._new_pile()
            case Chip("our_rule"):
                self._teach()
            case Link("choose-rules"):
                self._choose_rules()
            case Link("more"):
                rest = shared_out(self.model, layout_of(device, self.model)).rest
                offer_buttons(device, self.t("What happened?"), rest, self.press)
            case Link("why"):
                ruled = self._round.ruled
                device.open(
                    how_to_play(device, rules, self._named.title, ruled.ruling.refusal if ruled else None)
                )
            case Link():
                self.close()
            case _:
                before = self._round.clerk.news
                self._round.take(press)
                if (news := self._round.clerk.news) is not before:
                    device.feedback.sound(news)
                self._follow_the_round()

    def _teach(self) -> None:
        from companion.app.table.teaching import Teaching
        from companion.views.screens.table.teaching import OurRule

        if self._round.ruled:
            self.device.open(
                OurRule(self.device, Teaching(self.t, self._round.clerk, []), self._follow_the_round)
            )

    def _choose_rules(self) -> None:
        t, device = self.t, self.device
        register = device.library.register
        saved = list(map(register.named_set, register.active_rule_sets)) if device.role.is_host else []
        presets = [NamedRules(rules=rules) for rules in PRESETS.values()]
        sets = {(one.rules, one.title): one for one in (*presets, self._in_force, *saved, self._in_force)}
        offers = [
            Offer(
                f"rules-{n}",
                rules_title(t, *key),
                partial(self.use, one),
                chosen=one.rules == self._round.rules,
            )
            for n, (key, one) in enumerate(sets.items(), 1)
        ]
        device.open(ChooseOne(device, t("Which rules?"), offers))
