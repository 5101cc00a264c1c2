"""`palace import`: it prints the preview, and a question becomes a refusal that names the flags for it."""

import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from companion.app.groups import group_names, with_new_group
from companion.app.importing.columns import ROLES
from companion.app.importing.grid import read_grid
from companion.app.importing.layout import Sheet, lay_out
from companion.app.importing.placing import NEW_GROUP, known_places, usual_places
from companion.app.importing.preview import Preview
from companion.app.importing.questions import Answers, ImportQuestion
from companion.app.importing.reading import check_has_scores
from companion.app.library.library import Library
from companion.hosts.data_folder import chosen_group, group_called, with_library
from companion.problems import Problem
from companion.referee.text.names import person_key
from companion.storage import backup
from companion.storage.backup import Backup
from companion.wording.translator import ENGLISH


class _Refusal(Problem):
    """A problem that only the command reports, and that is not translated."""


def run_import(
    folder: Path, file: Path | None, said: Mapping[str, str], groups: Sequence[str], *, dry_run: bool
) -> str:
    """Bring a file in, or without one undo the last import. Returns what to tell the user."""
    answers = Answers(dict(_topic(topic, answer) for topic, answer in said.items()))
    is_stored = False

    async def work(library: Library) -> list[str]:
        nonlocal is_stored
        preview, turnover = await _preview(library, source, answers, list(groups)), library.turnover
        if dry_run:
            return ["Nothing is stored, as this is a dry run.", *_report(preview, answers)]
        try:
            await preview.store()
        finally:
            is_stored = library.turnover != turnover
        return [*([] if file else ["The last import is undone."]), *_report(preview, answers)]

    try:
        # What is no table at all is refused before a data folder is made for it.
        source = _source(file, answers) if file else None
        return "\n".join(with_library(folder, work, must_write=not dry_run))
    except KeyboardInterrupt:
        # Whoever pressed Ctrl+C must know whether --undo would take back this import, or the one before.
        outcome = "It is stored whole" if is_stored else "Nothing was changed"
        print(f"palace: Stopped. {outcome}.", file=sys.stderr)
        raise
    except ImportQuestion as question:
        flag, _, which = question.topic.partition("=")
        values = (shlex.quote(f"{which}={one}" if which else one) for one in question.options)
        flags = " or ".join(f"--{flag} {value}" for value in values)
        words = "\n".join([f"{file}: {question} Say so with {flags}.", *_indented(question.details)])
        raise _Refusal("{cause}", cause=words) from None
    except Problem as problem:
        raise _Refusal("{cause}", cause=f"{file}: {problem}" if file else problem) from problem


def _topic(topic: str, answer: str) -> tuple[str, str]:
    """A flag and its value as the app has them: a column's letter in capitals, and a name by its key."""
    flag, _, which = topic.partition("=")
    allowed: list[str] = [*ROLES] if flag == "column" else ["count", "skip"] if flag == "row" else [answer]
    if answer not in allowed:
        raise _Refusal("--{flag} takes one of: {answers}.", flag=flag, answers=", ".join(allowed))
    is_label = flag == "row" or (flag == "column" and len(which) < 3 and which.isupper())
    return (f"{flag}={which if is_label else person_key(which)}" if which else flag), answer


def _source(file: Path, answers: Answers) -> Backup | Sheet:
    """Read the file. A backup that Palace wrote may have any size, and any other file has a limit."""
    with file.open("rb") as stream:
        data = stream.read(len(backup.OPENING))
        data += stream.read() if data == backup.OPENING else stream.read(backup.MAX_BACKUP_BYTES)
    if len(data) > backup.MAX_BACKUP_BYTES and not data.startswith(backup.OPENING):
        raise Problem(
            "The file is larger than {most} MB, and is not a backup as Palace wrote it.",
            most=backup.MAX_BACKUP_BYTES // 10**6,
        )
    if backup.is_meant_as_backup(data):
        return backup.parse_backup(data)
    check_has_scores(sheet := lay_out(read_grid(data, answers), answers))
    return sheet


async def _preview(
    library: Library, source: Backup | Sheet | None, answers: Answers, names: list[str]
) -> Preview:
    here, preview, name = library.groups, Preview(library, ENGLISH), names[-1] if names else None
    if source is None:
        return await preview.of_undo()
    if isinstance(source, Backup):
        return await preview.of_backup(_with_places(library, source, answers, names), answers)
    if name and not group_called(here, name):
        await preview.of_sheet(source, answers, with_new_group(library, name))
    else:
        await preview.of_sheet(source, answers, replace(here, current=chosen_group(here, name)))
    there = {f"row={row.label}" for row in source.rows}
    there.update(topic for one in source.columns for topic in source.topics(one))
    there.update(topic for topic in answers.said if topic.startswith("mark="))
    there.update(f"name={person_key(one.in_sheet)}" for one in preview.groups[0].players)
    if unknown := sorted(topic for topic in answers.said.keys() - there if "=" in topic):
        raise _Refusal("The sheet has no {what}.", what=unknown[0].replace("=", " "))
    return preview


def _with_places(library: Library, file: Backup, answers: Answers, names: list[str]) -> Backup:
    """Answer where the file's unknown groups go: each --group is for one of them, in their order."""
    here, groups = library.groups, file.groups
    known = known_places(here, groups)
    for id in [id for id in groups.registers if id not in known]:
        topic = f"group={id}"
        if names:
            place = group_called(here, name := names.pop(0))
            if place in (*known.values(), *answers.said.values()):
                raise _Refusal("“{name}” already takes another of the file’s groups.", name=name)
            answers.said[topic] = place or NEW_GROUP
            groups = groups if place else groups.with_name(id, name, library.stamps.now())
        elif here.is_one_unnamed:
            answers.said[topic] = usual_places(here, groups)[topic]
        else:
            raise _Refusal(
                "“{name}” is not a group here. Say where it goes with --group: {names}, or a new name.",
                name=group_names(ENGLISH, groups)[id],
                names=", ".join(group_names(ENGLISH, here).values()),
            )
    for name in (name for name in names if group_called(here, name) not in known.values()):
        raise _Refusal("The file’s groups all have their places here, and none is “{name}”.", name=name)
    return file._replace(groups=groups)


def _report(preview: Preview, answers: Answers) -> list[str]:
    lines = []
    for group in preview.groups:
        lines.append(f"{group.name}: {group.summary}")
        lines += (f"  {one.name}: {', '.join(one.figures) or 'no change'}" for one in group.players)
    lines += preview.remarks
    for question, answer in answers.settled:
        if question.topic == "bring-back" and answer == "no":
            lines += ["Deleted here, and left out unless you add --bring-back:", *_indented(question.details)]
        elif question.details or question.topic in ("worksheet", "year"):
            said, flag = question.options[answer], question.topic.partition("=")[0]
            lines += [f"{question} {said} (--{flag}).", *_indented(question.details)]
    return lines


def _indented(details: Sequence[str]) -> list[str]:
    return [f"  {line}" for one in details for line in one.splitlines()]
