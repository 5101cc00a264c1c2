"""A session's end as the table wants it: ending early, opening again, and its name, titles and forfeit."""

from functools import partial

import flet as ft

from companion.app.session.commands import Undo
from companion.app.session.starting import typed_about
from companion.scores import About, Agreement, Description, Ending, NamedRules
from companion.scores.faces import DUNCE, HATS
from companion.scores.steps import Emoji
from companion.views.runtime.form import Attribute, Part
from companion.views.screens.dialogs import Confirm
from companion.views.screens.session.frame import SessionPart, form_frame
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, note, text
from companion.views.widgets.buttons import button, choice, grid, tile
from companion.views.widgets.faces import emblem_choice, face
from companion.views.widgets.field import Draft
from companion.wording.session.finale import round_left_open, scored_afresh, suggested_titles, who_decides


class _Describing(SessionPart):
    is_sheet = True

    def describe(self, about: About) -> None:
        if about != self.game.standings.about:
            return self.finish(Description(about=about))
        self.form.saved()
        return self.close()


class NameAndNote(_Describing):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        about = self.game.standings.about
        self._name, self._note = Draft(about.name or ""), Draft(about.note)
        self.keep("name-and-note", {"name": self._name, "note": self._note})

    def _save(self) -> None:
        self.describe(typed_about(self.game.standings.about, name=self._name.value, note=self._note.value))

    def render(self) -> ft.Control:
        t = self.t
        body = [
            note(t("Such as “Cabin 2026”. It is shown in History and on the picture.")),
            self._name.field(t("Name of the session"), self._save, "session-name"),
            self._note.field(t("Note"), None, "session-note", lines=3),
        ]
        return self.frame(t("Name and note"), body, [button(t("Save"), self._save, "confirm", "main")])


class Titles(_Describing):
    """The table's own titles, hat and forfeit. Where a title is left empty, the finale uses the usual one."""

    is_sheet = False

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        about = self.game.standings.about
        self._first, self._last = Draft(about.winner_title or ""), Draft(about.loser_title or "")
        self._forfeit, self._after = Draft(about.forfeit or ""), about.forfeit_after
        self._hat = about.hat
        after = Attribute(self, "_after", About.model_fields["forfeit_after"].annotation)
        typed: dict[str, Part] = {"first": self._first, "last": self._last, "forfeit": self._forfeit}
        self.keep("titles", typed | {"after": after, "hat": Attribute(self, "_hat", Emoji | None)})

    def _save(self) -> None:
        typed = {
            "winner_title": self._first.value,
            "loser_title": self._last.value,
            "forfeit": self._forfeit.value,
        }
        about = self.game.standings.about.model_copy(update={"forfeit_after": self._after, "hat": self._hat})
        self.describe(typed_about(about, **typed))

    def render(self) -> ft.Control:
        t, columns = self.t, self.device.columns
        ideas = [
            button(title, partial(self._last.reset, title), f"title-{place}")
            for place, title in enumerate(suggested_titles(t), 1)
        ]
        hats = [
            emblem_choice(
                hat,
                hat == (self._hat or DUNCE),
                partial(setattr, self, "_hat", hat),
                f"hat-{number}",
                self.device.text_scale,
                t("Dunce’s cap") if hat == DUNCE else "",
            )
            for number, hat in enumerate(HATS, 1)
        ]
        due = [
            choice(words, after == self._after, partial(setattr, self, "_after", after), f"forfeit-{after}")
            for after, words in (("session", t("After the session")), ("round", t("After each round")))
        ]
        faces = self.words.faces
        wearer = next((one for one in faces.values() if one.hat), next(iter(faces.values())))
        head = face(wearer._replace(hat=About(hat=self._hat).worn_hat), 64, self.device.text_scale)
        why = text(
            t("A title is worn at the table until someone takes it over."), 14, theme.MUTED, expand=True
        )
        hero = ft.Row([ft.Container(head, padding=ft.Padding.only(top=22)), why], spacing=14)
        body = [
            heading(t("Titles")),
            self._last.field(t("The loser’s title"), self._save, "own-title"),
            grid(ideas, columns, 6),
            self._first.field(t("The winner’s title"), self._save, "first-title"),
            heading(t("Forfeit")),
            self._forfeit.field(t("The loser… (makes the tea)"), self._save, "forfeit-text"),
            grid(due, columns, 6),
        ]
        save = button(t("Save"), self._save, "confirm", "main")
        return form_frame(self, t("Titles and forfeit"), hero, [grid(hats, len(hats), 4)], body, save)


class AskToEnd(SessionPart):
    """Says what ending now would come to, and offers that or no loser."""

    is_sheet = True

    def outdated(self) -> bool:
        return super().outdated() or self.game.standings.over

    def render(self) -> ft.Control:
        t, game, names = self.t, self.game, self.words.names
        then = game.foresee(Ending())
        said = (round_left_open(t, game.standings, then, names), who_decides(t, then, names))
        body: list[ft.Control] = [
            named("ending", text(" ".join([*filter(None, said), t("You can undo this.")])))
        ]
        if then.decider and not game.foresee(Ending(no_loser=True)).decider:
            spare = partial(self.finish, Ending(no_loser=True))
            way, why = t("End with no loser"), t("The rounds still count, but nobody loses the session.")
            if then.champion:
                way, why = t("End with no winner"), t("The rounds still count, but nobody wins the session.")
            body.append(tile(way, spare, "no-loser", why, leading=ft.Icons.HANDSHAKE))
        answers = self.cancel_or(t("End it"), partial(self.finish, Ending()))
        return self.frame(t("End the session now?"), body, [answers])


def change_rules(visit: Visit) -> None:
    """Open the wizard on the rules in force. What changes the score so far is asked about."""
    from companion.views.screens.rules.wizard import Wizard

    device, standings, names = visit.device, visit.game.standings, visit.words.names

    def agree(command: Agreement) -> None:
        visit.submit(command)
        wizard.form.saved()
        device.navigator.uncover(device.navigator.stack[0])

    def agreed(named: NamedRules) -> None:
        command = Agreement(rules=named.rules, title=named.title, rule_set=named.rule_set)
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
    return device.open(Confirm(device, title, f"{visit.words.undo_wordings()[0]}. {detail}", verb, undo))


def naming_tiles(visit: Visit) -> list[ft.Control]:
    """The ways to a session's titles and its name, which only the host has."""
    t, has_titles = visit.device.t, visit.game.standings.about.customs != About()
    if not visit.device.role.is_host:
        return []
    pick = t("Titles and forfeit") if has_titles else t("Pick a title, hat and forfeit")
    titles, name = partial(visit.open, Titles), partial(visit.open, NameAndNote)
    ways = [
        tile(pick, titles, "choose-title", leading=ft.Icons.MILITARY_TECH, small=True),
        tile(t("Name and note"), name, "name-session", leading=ft.Icons.EDIT_NOTE, small=True),
    ]
    return [grid(ways, visit.device.columns)]
