"""What an import would do: what it asks, whose figures change, and the ways to correct it."""

import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import flet as ft

from companion.app.drafts import mark
from companion.app.importing.grid import Grid, read_grid
from companion.app.importing.layout import Sheet, lay_out
from companion.app.importing.preview import GroupChange, Preview
from companion.app.importing.questions import Answers, ImportQuestion
from companion.app.importing.rows import NEW_PLAYER
from companion.app.importing.storing import Outdated
from companion.problems import Problem
from companion.referee.text.names import person_key
from companion.storage.backup import Backup, is_meant_as_backup, read_backup
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import Screen, stacked
from companion.views.screens.dialogs import ChooseOne, Offer
from companion.views.screens.importing.sheet import SheetView
from companion.views.screens.season.base import PastScreen
from companion.views.screens.season.screen import Season
from companion.views.widgets import theme
from companion.views.widgets.basics import heading, named, text
from companion.views.widgets.buttons import ButtonKind, Pages, button, card, tile
from companion.views.widgets.faces import face
from companion.views.widgets.felt import empty_state

_MOST_OFFERED = 60
_OF_ONE_WORKSHEET = re.compile("row=|year|column=[A-Z0-9]+$")
# These are asked last, in this order. An earlier answer may change what they are about.
_DRASTIC = ("removals", "overlap")


class ImportPreview(Screen):
    """The `source` is a file, a pasted table or a backup. With none, it undoes the last import."""

    def __init__(
        self, device: Device, source: bytes | str | Backup | None, done: Callable[[], None] | None = None
    ) -> None:
        super().__init__(device)
        self._source, self._done = source, done
        self._is_backup_file = isinstance(source, bytes) and is_meant_as_backup(source)
        self._imported_worksheets: set[str] = set()
        self._said: dict[str, str] = {}
        self._answers = Answers({})
        self._grid: tuple[str | None, Grid] | None = None
        self._sheet: Sheet | None = None
        self._found: Preview | Problem | None = None
        self._busy: str | None = self.t("Loading…")
        self._group = device.library.groups.current
        self._names, self._details, self._view = Pages(12, 50), Pages(6, 50), SheetView(device, self._say)
        if isinstance(source, bytes | str):
            # A pasted table is known by its first line, so that mending a row loses no answer.
            known_by = mark(source if isinstance(source, bytes) else source.lstrip().partition("\n")[0])
            self.form = Form(device, ("import", known_by), {"said": Attribute(self, "_kept", dict[str, str])})

    @property
    def _kept(self) -> dict[str, str]:
        """The answers, as the form keeps them. Setting them works the import out again."""
        return self._said

    @_kept.setter
    def _kept(self, said: dict[str, str]) -> None:
        self._said, self._busy = said, self.t("Loading…")
        if self._found:
            self.device.run(self.load)

    def _say(self, topic: str, answer: str | None) -> None:
        """Note an answer, or with None forget one, and work the import out again."""
        again = _DRASTIC[_DRASTIC.index(topic) :] if topic in _DRASTIC else (*_DRASTIC, topic)
        rest = {one: said for one, said in self._said.items() if one not in again}
        if topic == "worksheet":
            # What was said of a heading or a name holds for the next worksheet too.
            rest = {one: said for one, said in rest.items() if not _OF_ONE_WORKSHEET.match(one)}
        self._kept = rest | ({topic: answer} if answer else {})

    def outdated(self) -> bool:
        is_other_group = self.device.library.groups.current != self._group
        return is_other_group and self._sheet is not None and not self._busy

    async def load(self) -> None:
        library, said, sheet = self.device.library, self._said, None
        read, answers, preview = library.disk.read, Answers(said, self.t), Preview(library, self.t)
        found: Preview | Problem
        try:
            if isinstance(self._source, bytes) and self._is_backup_file:
                self._source = await read(partial(read_backup, self._source))
            if self._source is None:
                found = await preview.of_undo()
            elif isinstance(self._source, Backup):
                found = await preview.of_backup(self._source, answers)
            else:
                if not self._grid or self._grid[0] != said.get("worksheet"):
                    self._grid = said.get("worksheet"), await read(partial(read_grid, self._source, answers))
                sheet = await read(partial(lay_out, self._grid[1], answers))
                found = await preview.of_sheet(sheet, answers)
        except Problem as problem:
            found = problem
        except MemoryError:
            found = Problem("This device has too little memory for that file.")
        if said is self._said:
            self._answers, self._sheet, self._found, self._busy = answers, sheet, found, None

    def _confirm(self, found: Preview) -> Awaitable[None] | None:
        if self._busy:
            return None
        self._busy = self.t("Saving…")
        return self._store(found)

    async def _store(self, found: Preview) -> None:
        t, device = self.t, self.device
        try:
            await found.store()
        except Outdated:
            self._say(_DRASTIC[0], None)
            raise
        except Exception:
            self._busy = None
            raise
        self.form.saved()
        if self._done:
            self._done()
        if self in device.navigator.stack:
            device.navigator.go("/history")
            history = device.navigator.stack[-1]
            assert isinstance(history, PastScreen)
            device.open(Season(device, history.past))
            self._offer_other_worksheets()
        if found.is_undo:
            device.say(t("The import is undone."))
        else:
            device.say(t("Imported: {changes}", changes=found.groups[0].summary))

    def _offer_other_worksheets(self) -> None:
        if not (self._grid and self._grid[1].worksheet):
            return
        question, name = self._grid[1].worksheet
        imported = {*self._imported_worksheets, name}

        def read(worksheet: str) -> None:
            following = ImportPreview(self.device, self._source)
            following._said, following._imported_worksheets = self._said, imported
            following._say("worksheet", worksheet)
            self.device.open(following)

        others = [one for one in question.options if one not in imported]
        offers = [Offer(f"worksheet-{at}", one, partial(read, one)) for at, one in enumerate(others, 1)]
        if offers:
            self.device.open(ChooseOne(self.device, self.t("Import another worksheet?"), offers))

    def render(self) -> ft.Control:
        found = self._found
        title, scope = self._title_and_scope()
        drastic = [self._settled(one, said) for one, said in self._answers.settled if one.details]
        plain = [self._settled(one, said) for one, said in self._answers.settled if not one.details]
        asked = found.topic if isinstance(found, ImportQuestion) else ""
        sheet = self._view.render(self._sheet, self._said, asked) if self._sheet else []
        if found is None:
            return self.frame(title, [empty_state(self._busy or "", "busy", self.device.text_scale)])
        if isinstance(found, Problem):
            return self.frame(title, [*self._obstacle(found), *sheet, *drastic, *plain])
        body = [*self._listed(found.remarks, "remarks"), *drastic, *self._players(found), *plain, *sheet]
        if scope:
            body.insert(0, named("scope", text(scope, 15)))
        footer = [] if found.changes_nothing else [self._confirm_button(found)]
        return self.frame(title, body, footer, hero=[self._result(found)])

    def _title_and_scope(self) -> tuple[str, str]:
        """Neither a restore nor an undo goes back in time, which people expect of both, so that is said."""
        t = self.t
        if self._source is None:
            return t("Undo the last import?"), t(
                "This takes back only what the last imported file or table changed. "
                "What has been played or changed since stays."
            )
        if self._is_backup_file and self.device.library.register.players:
            return t("Check the backup"), t(
                "A restore adds what is missing here, and keeps what has been played since. "
                "To remove a session, open it in History."
            )
        return t("Check the backup") if self._is_backup_file else t("Check the import"), ""

    def _confirm_button(self, found: Preview) -> ft.Control:
        t = self.t
        removes = found.is_undo or any(self._said.get(one) in ("accept", "replace") for one in _DRASTIC)
        verb, confirm = t("Undo") if found.is_undo else t("Import"), partial(self._confirm, found)
        kind: ButtonKind = "danger" if removes else "main"
        return button(self._busy or verb, None if self._busy else confirm, "confirm", kind)

    def _obstacle(self, problem: Problem) -> list[ft.Control]:
        """A question with its answers, or why the import cannot go on."""
        t = self.t
        parts: list[ft.Control] = [named("why", text(t.problem(problem), 17, font=theme.STRONG), live=True)]
        if isinstance(problem, ImportQuestion):
            parts += self._listed(problem.details, "details")
            for number, (answer, words) in enumerate([*problem.options.items()][:_MOST_OFFERED], 1):
                say = None if self._busy else partial(self._say, problem.topic, answer)
                parts.append(button(words, say, f"answer-{number}"))
        elif self._said:
            parts.append(button(t("Start over"), partial(setattr, self, "_kept", {}), "start-over"))
        return parts

    def _listed(self, details: Sequence[str], id: str) -> list[ft.Control]:
        lines: list[ft.Control] = [text(one, 14) for one in details[: self._details.shown]]
        listed: list[ft.Control] = [named(id, card(ft.Column(lines, spacing=8)))] if lines else []
        return listed + self._details.more(self.t, len(details), f"more-{id}")

    def _result(self, found: Preview) -> ft.Control:
        lines: list[ft.Control] = []
        for group in found.groups:
            summary = group.summary
            if found.is_undo:
                summary = self.t("If you undo it: {changes}", changes=summary)
            lines += [text(group.name, 26, theme.GOLD, theme.DISPLAY), text(summary, 15, theme.ON_FELT)]
        return named("changes", stacked(lines, 2), live=True)

    def _settled(self, question: ImportQuestion, said: str) -> ft.Control:
        """A question that has been answered. A tap asks it again."""
        t, topic, shown, title = self.t, question.topic, self._details.shown, question.options[said]
        offers = [
            Offer(f"answer-{number}", words, partial(self._say, topic, answer), chosen=answer == said)
            for number, (answer, words) in enumerate([*question.options.items()][:_MOST_OFFERED], 1)
        ]
        about = "\n".join([str(question), *question.details[:shown]])
        if len(question.details) > shown:
            about += "\n" + t("and {count} more", count=len(question.details) - shown)
        ask = partial(self.device.open, ChooseOne(self.device, title, offers, about))
        return tile(title, ask, f"topic-{topic.partition('=')[0]}", about, trailing=_arrow())

    def _players(self, found: Preview) -> list[ft.Control]:
        parts: list[ft.Control] = []
        for group in (one for one in found.groups if one.players):
            parts.append(heading(group.name if len(found.groups) > 1 else self.t("Players")))
            shown = min(len(group.players), self._names.shown)
            parts += (self._player(found, group, at) for at in range(shown))
        return parts + self._names.more(self.t, max(len(one.players) for one in found.groups), "more-names")

    def _player(self, found: Preview, group: GroupChange, at: int) -> ft.Control:
        t, player, sides = self.t, group.players[at], (found.change.after, found.change.before)
        is_other = player.in_sheet and person_key(player.in_sheet) != person_key(player.name)
        registers = [one.registers[group.id] for one in sides if group.id in one.registers]
        own = next((one for one in registers if player.id in one.players), registers[0]).face(player.id)
        # A line breaks between two figures, and not inside one.
        figures = [one.replace(" ", "\xa0") for one in player.figures]
        return tile(
            t("{name} is {other}", name=player.in_sheet, other=player.name) if is_other else player.name,
            partial(self._ask_who, group, player.in_sheet) if player.in_sheet else None,
            f"name-{at + 1}" if group is found.groups[0] else f"name-{group.id}-{at + 1}",
            " · ".join([t("New player"), *figures] if player.is_new else figures),
            leading=face(own, 36, self.device.text_scale),
            trailing=_arrow() if player.in_sheet else None,
        )

    def _ask_who(self, group: GroupChange, name: str) -> None:
        t, say = self.t, partial(self._say, f"name={person_key(name)}")
        names = {one.name for one in self.device.library.register.active_players.values()}
        names.update(one.in_sheet for one in group.players if one.is_new and one.in_sheet not in ("", name))
        offers = [Offer("new-player", t("New player"), partial(say, NEW_PLAYER), icon=ft.Icons.PERSON_ADD)]
        for column in self._sheet.having("player") if self._sheet else ():
            if self._sheet and person_key(column.owner) == person_key(name):
                strike = partial(self._say, self._sheet.topics(column)[0], "skip")
                words = t("Not a player: leave the column out")
                offers.append(Offer("no-player", words, strike, icon=ft.Icons.BLOCK))
        for number, other in enumerate(sorted(names, key=str.casefold)[:_MOST_OFFERED], 1):
            offers.append(Offer(f"into-{number}", other, partial(say, other)))
        self.device.open(ChooseOne(self.device, t("Who is {name} really?", name=name), offers))


def _arrow() -> ft.Control:
    return ft.Icon(ft.Icons.EXPAND_MORE, color=theme.MUTED)
