"""What a backup would make of the groups and sessions here. It adds, and asks before it does more."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from companion.app.importing.overlap import Scores, find_overlaps, results_of, scores_of
from companion.app.importing.placing import placed
from companion.app.importing.questions import Answers
from companion.app.library.library import Library
from companion.scores import Session, Standings
from companion.scores.groups import Groups
from companion.scores.register import Register, Totals
from companion.scores.session import covers, edits_of_both
from companion.storage.backup import Backup
from companion.storage.journal import Import
from companion.storage.merge import merge_registers, without_removals
from companion.storage.schema import SessionOutline, outline_of
from companion.wording.importing import difference_line, removal_line, scores_line


class Merge:
    """Works out the merge, and stores nothing.

    `groups` and `outlines` are as they would be afterwards. `unchanged` counts what is here already.
    """

    def __init__(self, library: Library, stored: Iterable[SessionOutline], answers: Answers) -> None:
        self._library, self._answers, self._t = library, answers, answers.t
        self._editor, self._now = library.stamps.new_id(), library.stamps.now()
        self._before = self.groups = library.groups
        self._stored = {one.id: one for one in stored}
        self.outlines, self.written, self.unchanged = dict(self._stored), dict[str, Session](), 0
        self.kept_players: list[str] = []

    def change(self) -> Import:
        versions = {id: self._stored[id].edits if id in self._stored else None for id in self.written}
        return Import(self._before, self.groups, versions, list(self.written.values()))

    async def take(self, backup: Backup, also_has: Collection[str] = (), into: Groups | None = None) -> None:
        """Merge a backup. May raise an ImportQuestion.

        The file `also_has` the sessions here with these ids. `into` may have a group more than the library.
        """
        library, read = self._library, self._library.disk.read
        here, (self._file, sessions) = placed(backup, into or self._before, self._stored, self._answers)
        self._taken = {*self._stored, *await library.archive.ids(), *await read(library.store.open_ids)}
        self._taken -= library.memory.deleted
        self._in_file, self.unchanged = set(also_has), len(also_has)
        merged = {id: merge_registers(here.registers[id], one) for id, one in self._file.registers.items()}
        self.groups = Groups({**here.registers, **merged}, self._file.current)
        incoming = await read(lambda: list(map(outline_of, sessions)))
        self._offer_back(await read(partial(self._take_sessions, zip(sessions, incoming, strict=True))))
        self._keep_players_who_have_played_on(incoming)
        await self._settle_removals()
        every = (one.standings for one in (*incoming, *map(self._stored.__getitem__, also_has)))
        await read(partial(self._settle_overlaps, [one for one in every if one.opening.sheet]))
        for one in self.outlines.values():
            if one.id in self.written or self._before.counts_in(one) != self.groups.counts_in(one):
                seated = {seat.player: seat.name for seat in one.standings.seats}
                self.groups = self.groups.with_players_of(one.origin, seated)

    def _register(self, session: SessionOutline) -> Register:
        return self.groups.registers[self.groups.group_of(session.origin)]

    def _words(self, session: SessionOutline) -> str:
        return scores_line(self._t, [session.standings], self._register(session))

    def _write(
        self, session: Session, outline: SessionOutline, instead_of: SessionOutline | None = None
    ) -> str:
        """Note a session to be written, under an id that is free here, and return that id."""
        id = instead_of.id if instead_of else session.id
        while not instead_of and id in self._taken:
            id = self._library.stamps.new_id()
        self._taken.add(id)
        self.written[id] = replace(session, id=id)
        self.outlines[id] = outline._replace(id=id, edits=session.edits)
        return id

    def _mark_totals(self, group: str, ids: Iterable[str], *, deleted: bool) -> None:
        register = self.groups.registers[group]
        marked = {id: register.totals[id].edited(self._now, deleted=deleted) for id in ids}
        self.groups = self.groups.with_register(group, register.with_totals(register.totals | marked))

    def _take_sessions(
        self, incoming: Iterable[tuple[Session, SessionOutline]]
    ) -> list[tuple[Session, SessionOutline]]:
        """Take each that is new or later. Returns those that are left out as they were deleted here."""
        families, deleted_here = defaultdict[str, list[str]](list), []
        for one in self.outlines.values():
            families[one.origin].append(one.id)
        for session, new in incoming:
            family = [self.outlines[id] for id in families[new.origin]]
            counts_there = not self._file.is_deleted(new)
            same = [own for own in family if self._has_all(own, new)]
            older = [own for own in family if self._has_all(new, own) or self._agree(own, new)]
            if self._before.is_deleted(new) and all(map(self._before.is_deleted, same)):
                deleted_here += [(session, new)] if counts_there else []
            elif same:
                self.unchanged += counts_there
            elif older:
                self._write(replace(session, edits=edits_of_both(older[0].edits, new.edits)), new, older[0])
            else:
                families[new.origin].append(self._write(session, new))
            self._in_file.update(own.id for own in same or older[:1] if counts_there)
        return deleted_here

    def _has_all(self, one: SessionOutline, other: SessionOutline) -> bool:
        """Whether a copy has had all the other's changes. Two phones may have read one row in two ways."""
        return self._agree(one, other) if one.edits == other.edits else covers(one.edits, other.edits)

    def _agree(self, one: SessionOutline, other: SessionOutline) -> bool:
        """Whether two copies show the same, however each came to be."""
        ours, theirs = one.standings, other.standings
        is_settled = one.edits == other.edits or not (ours.in_play or theirs.in_play)
        is_alike = (ours.over, ours.about) == (theirs.over, theirs.about)
        return is_settled and is_alike and not (self._overrules(one, other) or self._overrules(other, one))

    def _overrules(self, new: SessionOutline, old: SessionOutline) -> bool:
        """Whether a version has done more to a session than play on and name it."""
        was, now, register = old.standings, new.standings, self._register(old)
        if was.decider and register.same_as(was.decider) != register.same_as(now.decider or ""):
            return True
        old_results, new_results = results_of(was, register), results_of(now, register)
        keeps_results = old_results == new_results if was.over else old_results <= new_results
        return was.when != now.when or not keeps_results

    def _offer_back(self, sessions: Sequence[tuple[Session, SessionOutline]]) -> None:
        """Offer to bring back these sessions, and the file's totals that have been replaced here."""
        t, details, totals = self._t, [self._words(new) for _, new in sessions], dict[str, list[str]]()
        for group, theirs in self._file.registers.items():
            register = self.groups.registers[group]
            totals[group] = [id for id in theirs.active_totals if register.totals[id].deleted]
            details += (scores_line(t, [theirs.totals[id]], register) for id in totals[group])
        text = t("These have been deleted or replaced here.")
        question = self._answers.question("bring-back", text, details)
        if details and self._answers.to(question, "no") == "yes":
            for session, new in sessions:
                copies = (one for one in self._stored.values() if one.origin == new.origin)
                put_away = (one for one in copies if one.edits == new.edits)
                self._write(session.touched(self._editor), new, next(put_away, None))
            for group, ids in totals.items():
                self._mark_totals(group, ids, deleted=False)

    def _keep_players_who_have_played_on(self, incoming: Sequence[SessionOutline]) -> None:
        """Keep a player whom the other phone deleted without having seen some of their rounds."""
        seen = {(one.origin, round.id) for one in incoming for round in one.standings.rounds}
        for one in self._stored.values():
            if (group := self._before.counts_in(one)) and not self._file.is_deleted(one):
                unseen = (round for round in one.standings.rounds if (one.origin, round.id) not in seen)
                for player in {player for round in unseen for player in round.players}:
                    register = self.groups.registers[group]
                    if register.is_deleted(player) and not self._before.registers[group].is_deleted(player):
                        register = register.with_player_back(person := register.same_as(player), self._now)
                        self.kept_players.append(register.players[person].name)
                        self.groups = self.groups.with_register(group, register)

    async def _settle_removals(self) -> None:
        """Ask about all that the other phone has deleted, moved, merged or corrected."""
        t, details, overruled, kept = self._t, list[str](), list[str](), self.groups
        for id, old in self._stored.items():
            if not (group := self._before.counts_in(old)):
                continue
            if self.groups.is_deleted(new := self.outlines[id]):
                details.append(t("Deleted: {what}", what=self._words(old)))
                overruled.append(id)
            elif id in self.written and self._overrules(new, old):
                details.append(difference_line(t, [old.standings], [new.standings], self._register(old)))
                overruled.append(id)
            if self.groups.group_of(old.origin) != group or not self.groups.last_listed(old.origin)[0].here:
                details.append(t("Moved to another group: {what}", what=self._words(old)))
                kept = kept.with_moved(old.origin, group)
        for group in (id for id in self._file.registers if id in self._before.registers):
            before = self._before.registers[group]
            register, removed = without_removals(before, kept.registers[group], self._now)
            kept = kept.with_register(group, register)
            details += (removal_line(t, *one, before) for one in removed)
        text = t("The file removes or changes these.")
        if details and self._answers.ask("removals", text, details) == "keep":
            self.groups = kept
            for id, own in (await self._library.sessions(overruled)).items():
                # It becomes a later version than the other phone's, so this is asked only once.
                later = replace(own, edits=self.outlines[id].edits).touched(self._editor)
                self._write(later, self._stored[id], self._stored[id])

    def _settle_overlaps(self, rows: Sequence[Standings]) -> None:
        """Ask about all that looks like another version of something here, or like a sum of it."""
        t, found = self._t, []
        for group in self._file.registers:
            same, overlaps = find_overlaps(*self._new_and_here(group), rows)
            self._leave_out(same, group)
            self.unchanged += sum(bool(one.session) for one in same)
            found += [(group, one) for one in overlaps]
        details = []
        for group, overlap in found:
            theirs, ours = ([one.shown for one in side] for side in overlap)
            details.append(difference_line(t, ours, theirs, self.groups.registers[group]))
        without = "add" if all(one.is_one_session for _, one in found) else ""
        text = t("These look like scores that are here already.")
        said = self._answers.ask("overlap", text, details, without) if found else None
        for group, overlap in found:
            if said == "replace":
                # What is replaced stays stored, and can be brought back.
                self.groups = self.groups.with_deleted(one.session for one in overlap.here if one.session)
                self._mark_totals(group, [one.id for one in overlap.here if not one.session], deleted=True)
                for new in (self.outlines[one.id] for one in overlap.new if one.id in self.written):
                    if self.groups.is_deleted(new):
                        self._write(self.written[new.id].touched(self._editor), new, new)
            elif said == "skip" or overlap.is_one_session:
                self._leave_out(overlap.new, group)

    def _new_and_here(self, group: str) -> tuple[list[Scores], list[Scores]]:
        """What would begin to count in a group, and what counts there and is not in the file."""
        register, old = self.groups.registers[group], self._before.registers.get(group, Register())
        in_file = self._in_file | self._file.registers[group].active_totals.keys()
        counted = set(old.active_totals)
        for id, one in self._stored.items():
            # One that the file moves here without having it was here all along.
            if self._before.shows(one, group) or (self._before.counts_in(one) and id not in in_file):
                counted.add(id)
        every: dict[str, SessionOutline | Totals] = {**register.active_totals}
        every |= {id: one for id, one in self.outlines.items() if self.groups.shows(one, group)}
        new = [id for id in every if id not in counted]
        here = [id for id in every if id in counted and id not in in_file]
        if not (new and here):
            return [], []
        scores = {id: scores_of(id, every[id], register) for id in (*new, *here)}
        return [scores[id] for id in new], [scores[id] for id in here]

    def _leave_out(self, scores: Sequence[Scores], group: str) -> None:
        """Take these incoming scores out of the merge again."""
        ids, register = {one.id for one in scores}, self.groups.registers[group]
        old = self._before.registers.get(group, Register()).totals
        totals = {id: one for id, one in register.totals.items() if id in old or id not in ids}
        totals |= {id: old[id] for id in ids if id in old}
        self.groups = self.groups.with_register(group, register.with_totals(totals))
        for id in ids & self.outlines.keys():
            self.written.pop(id, None)
            del self.outlines[id]
            if own := self._stored.get(id):
                self.outlines[id], self.groups = own, self.groups.with_deleted([own])
