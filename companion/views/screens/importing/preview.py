"""A sheet as it would be imported: what it asks, what it comes to, and the ways to correct it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from companion.app.drafts import mark
from companion.app.groups import group_names
from companion.app.history import read_history
from companion.app.importing.apply import apply_plan
from companion.app.importing.choices import ANSWERS, CHOOSABLE, ROLES, TOPICS, Choices, Question, Role, Topic
from companion.app.importing.columns import Sheet, lay_out
from companion.app.importing.grid import Row, read_grid
from companion.app.importing.plan import Plan
from companion.app.importing.preview import NameLine, Preview, preview_of
from companion.problems import Problem, excerpt
from companion.scores.calendar import DAY, Period, local_time
from companion.views.runtime.device import Device
from companion.views.runtime.form import Attribute, Form
from companion.views.runtime.screen import Screen, felt_panel
from companion.views.screens.dialogs import Offer, Offers
from companion.views.widgets import theme
from companion.views.widgets.basics import dot, heading, named, note, text
from companion.views.widgets.buttons import Pages, button, tile
from companion.wording.calendar import period_name
from companion.wording.imports import figures_text

_MOST_OFFERED = 60


class ImportPreview(Screen):
    """`done` is told what came in."""

    def __init__(self, device: Device, source: bytes | str, done: Callable[[str], None]) -> None:
        super().__init__(device)
        self._source, self._done = source, done
        self._choices = Choices()
        self._sheet: Sheet | None = None
        self._found: Preview | Problem | None = None
        self._grid: Sequence[Row] | None = None
        self._read_at = device.library.groups, device.library.turnover
        self._group = device.library.groups.current
        self._busy: str | None = self.t("Loading…")
        self._names, self._columns = Pages(12, 50), Pages(20, 50)
        # A pasted table is known by its first line, so that mending a row loses no correction.
        sheet = mark(source if isinstance(source, bytes) else source.lstrip().partition("\n")[0])
        self.form = Form(device, ("import", sheet), {"choices": Attribute(self, "_corrections", Choices)})

    @property
    def _corrections(self) -> Choices:
        return self._choices

    @_corrections.setter
    def _corrections(self, choices: Choices) -> None:
        """A name is no longer matched to a player who has gone since."""
        players = self.device.library.register.active_players
        people = {key: id for key, id in choices.people.items() if id is None or id in players}
        self._choices, self._grid, self._busy = replace(choices, people=people), None, self.t("Loading…")
        if self._found:
            self.device.run(self.load)

    def outdated(self) -> bool:
        return self.device.library.groups.current != self._group

    async def load(self) -> None:
        library, choices, sheet = self.device.library, self._choices, None
        found: Preview | Problem
        try:
            history, read = await read_history(library), library.disk.read
            self._grid = self._grid or await read(
                partial(read_grid, self._source, choices.answers.get("worksheet"))
            )
            sheet = await read(partial(lay_out, self._grid, choices.roles))
            today = local_time(library.stamps.now())
            found = await read(partial(preview_of, sheet, choices, library.register, history, today))
        except Problem as problem:
            found = problem
        if choices is self._choices:
            self._sheet, self._found, self._busy = sheet, found, None
            self._read_at = library.groups, library.turnover

    def _change(self, **changes: object) -> object:
        self._choices, self._busy = replace(self._choices, **changes), self.t("Loading…")  # type: ignore[arg-type]
        return self.load()

    def _answer(self, topic: Topic, answer: str) -> object:
        return self._change(answers={**self._choices.answers, topic: answer})

    def _set_role(self, column: int, role: Role) -> object:
        return self._change(roles={**self._choices.roles, column: role})

    def _match(self, key: str, player: str | None) -> object:
        spellings = {one: to for one, to in self._choices.spellings.items() if one != key}
        return self._change(people={**self._choices.people, key: player}, spellings=spellings)

    def _confirm(self) -> object:
        if self._busy:
            return None
        self._busy = self.t("Importing…")
        return self._import()

    async def _import(self) -> None:
        t, library = self.t, self.device.library
        try:
            if self._read_at != (library.groups, library.turnover):
                # Another phone or tab has changed the group since the preview was made.
                await self.load()
                self._busy = t("Importing…")
            if isinstance(found := self._found, Preview):
                await apply_plan(library, found.plan, library.groups)
                self.form.saved()
                self._done(t("Imported: {changes}", changes=found.summary(t)[0]))
                self.close()
        finally:
            self._busy = None

    def render(self) -> ft.Control:
        t, found = self.t, self._found
        title = t("Check the import")
        if self._busy or found is None:
            return self.frame(title, [named("busy", note(self._busy or ""), live=True)])
        body = self._result(found) if isinstance(found, Preview) else self._obstacle(found)
        body += self._column_tiles(self._sheet) if self._sheet else []
        ready = isinstance(found, Preview) and not found.plan.changes_nothing
        return self.frame(
            title, body, [button(t("Import"), self._confirm if ready else None, "confirm", "main")]
        )

    def _obstacle(self, problem: Problem) -> list[ft.Control]:
        t = self.t
        parts: list[ft.Control] = [named("why", text(t.problem(problem), 17, font=theme.STRONG), live=True)]
        if isinstance(problem, Question):
            words = ANSWERS.get(problem.topic)
            parts += [
                button(
                    t(words[one]) if words else one,
                    partial(self._answer, problem.topic, one),
                    f"answer-{number}",
                )
                for number, one in enumerate(problem.options[:_MOST_OFFERED], 1)
            ]
        elif self._choices != Choices():
            parts.append(button(t("Start over"), partial(self._change, **vars(Choices())), "start-over"))
        return parts

    def _result(self, found: Preview) -> list[ft.Control]:
        t, groups, plan, lines = self.t, self.device.library.groups, found.plan, found.lines
        changes, *remarks = found.summary(t)
        dates = [one.when[:DAY] for one in plan.reading.sessions] + [when for _, when in plan.reading.totals]
        dated = list(filter(None, dates))
        facts = [period_name(t, Period(min(dated), max(dated))) if dated else t("No date")]
        facts += [group_names(t, groups)[groups.current]] * (len(groups.registers) > 1)
        words = [text(changes, 20, theme.GOLD, theme.DISPLAY), text(" · ".join(facts), 14, theme.ON_FELT)]
        parts = [named("changes", felt_panel(words), live=True), *map(note, remarks)]
        parts += [self._settled(topic, answer) for topic, answer in plan.reading.settled.items()]
        parts += [heading(t("Players"))]
        parts += [self._name(plan, number, line) for number, line in enumerate(lines[: self._names.shown], 1)]
        return parts + self._names.more(t, len(lines), "more-names")

    def _settled(self, topic: Topic, answer: str) -> ft.Control:
        t = self.t
        offers = [
            Offer(f"answer-{number}", t(words), partial(self._answer, topic, one), chosen=one == answer)
            for number, (one, words) in enumerate(ANSWERS[topic].items(), 1)
        ]
        ask = partial(self.device.open, Offers(self.device, t(TOPICS[topic]), offers))
        return tile(t(TOPICS[topic]), ask, f"topic-{topic}", t(ANSWERS[topic][answer]), trailing=_arrow())

    def _name(self, plan: Plan, number: int, line: NameLine) -> ft.Control:
        t, register, player = self.t, self.device.library.register, plan.people[line.key]
        known = (
            register.players[player].name
            if player
            else plan.reading.names[plan.spellings.get(line.key, line.key)]
        )
        title = line.name if known == line.name else t("{name} is {other}", name=line.name, other=known)
        detail = figures_text(t, line.played, line.lost, line.won)
        return tile(
            title,
            partial(self._ask_who, plan, line, player),
            f"name-{number}",
            detail if player or line.key in plan.spellings else f"{t('New player')} · {detail}",
            leading=dot(register.colour(player), 22) if player else ft.Icons.PERSON_ADD,
            trailing=_arrow(),
        )

    def _ask_who(self, plan: Plan, line: NameLine, player: str | None) -> None:
        t, players = self.t, self.device.library.register.active_players
        unknown = (
            key for key in plan.names if not plan.people[key] and key not in (line.key, *plan.spellings)
        )
        new = {f"={key}": plan.reading.names[key] for key in unknown}
        names = {id: one.name for id, one in players.items()} | new
        offers = [
            Offer("new-player", t("New player"), partial(self._match, line.key, None), chosen=player is None)
        ]
        offers += [
            Offer(f"into-{number}", names[id], partial(self._take_for, line.key, id), chosen=id == player)
            for number, id in enumerate(sorted(names, key=lambda id: names[id].casefold())[:_MOST_OFFERED], 1)
        ]
        self.device.open(Offers(self.device, t("Who is {name} really?", name=line.name), offers))

    def _take_for(self, key: str, who: str) -> object:
        """`who` is a player, or after “=” the key of another name in the sheet."""
        if who.startswith("="):
            people, spellings = self._choices.people, self._choices.spellings
            return self._change(people={**people, key: None}, spellings={**spellings, key: who[1:]})
        return self._match(key, who)

    def _column_tiles(self, sheet: Sheet) -> list[ft.Control]:
        t, parts = self.t, [heading(self.t("Columns"))]
        for at, (name, role) in enumerate(
            zip(sheet.headings[: self._columns.shown], sheet.roles, strict=False)
        ):
            example = next((cell for row in sheet.rows[:50] if (cell := row.cell(at))), "")
            if name or example:
                title = excerpt(name) or t("Column {number}", number=at + 1)
                ask = partial(self._ask_role, at, title, role)
                detail = " · ".join(filter(None, [t(ROLES[role]), excerpt(example)]))
                parts.append(tile(title, ask, f"column-{at + 1}", detail, trailing=_arrow()))
        return parts + self._columns.more(t, len(sheet.headings), "more-columns")

    def _ask_role(self, column: int, title: str, now: Role) -> None:
        offers = [
            Offer(
                f"role-{number}",
                self.t(ROLES[role]),
                partial(self._set_role, column, role),
                chosen=role == now,
            )
            for number, role in enumerate(CHOOSABLE, 1)
        ]
        self.device.open(Offers(self.device, title, offers))


def _arrow() -> ft.Control:
    return ft.Icon(ft.Icons.EXPAND_MORE, color=theme.MUTED)
