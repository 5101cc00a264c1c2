"""A drawing that is changed in place, for the one screen where each millisecond of a tap is felt.

Symptom: Flet compares controls slowly, and cannot show one control on two pages or a second time. So a
drawing is never shown itself. The page holds a copy, and only what differs from the next drawing is changed.
"""

import asyncio
import weakref
from collections.abc import Callable
from dataclasses import field
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import flet as ft
from flet.controls.object_patch import ObjectPatch
from flet.messaging.protocol import Message, MessageAction, PatchControlBody

Path = list[str | int]
Operations = list[dict[str, Any]]
_A_FRAME = 0.03


class Motion(NamedTuple):
    """The `data` of an empty box, whose content only shows what the rest says.

    It is drawn and sent a frame later than the rest, as is any change of `rotate`.
    """

    draw: Callable[[], ft.Control]


@ft.control
class InPlace(ft.Container):
    """Shows `drawing`: plain controls, nested by `content` and `controls`, that nothing changes afterwards.

    A part that is the same object as in the last drawing is not looked into.
    """

    drawing: ft.Control | None = field(default=None, metadata={"skip": True})

    _motion: Callable[[], None] | None = field(default=None, init=False, metadata={"skip": True})

    def before_update(self) -> None:
        if self.content is None and self.drawing:
            self.content = _copy(self.drawing, self, [])

    def _migrate_state(self, other: ft.BaseControl) -> None:
        """Flet calls this with the control whose place this one takes."""
        super()._migrate_state(other)
        if isinstance(other, InPlace) and other._motion:
            other._motion()
        session, changes = ft.context.page.session, _Patcher()
        connection = session.connection

        def send(made: _Patcher) -> None:
            """Not to a client that has since been sent the whole page."""
            for control in made.removed:
                session.index.pop(control._i, None)
            session.index.update((control._i, control) for control in made.added)
            if made.operations and connection and connection is session.connection:
                patch = PatchControlBody(self._i, ObjectPatch(made.operations).to_message())
                connection.send_message(Message(MessageAction.PATCH_CONTROL, patch))

        def move() -> None:
            if self._motion and self._i in session.index:
                self._motion = None
                send(changes.of_the_motion())

        changes.set(other, "content", self.drawing, [])
        shown = self._values["content"] = other._values["content"]
        shown._parent = weakref.ref(self)
        send(changes)
        self._motion = move
        asyncio.get_running_loop().call_later(_A_FRAME, move)


def _copy(drawing: Any, parent: ft.BaseControl, made: list[ft.BaseControl]) -> Any:
    shown = type(drawing)(**drawing._values)
    if content := drawing.data.draw() if isinstance(drawing.data, Motion) else drawing._values.get("content"):
        shown._values["content"] = _copy(content, shown, made)
    if hasattr(drawing, "controls"):
        shown.controls = [_copy(part, shown, made) for part in drawing.controls]
    shown._drawing, shown._parent, shown._frozen = drawing, weakref.ref(parent), True
    made.append(shown)
    return shown


def _identity(control: Any) -> tuple[type, object]:
    """A control of another kind or key is replaced, so that a late tap on the old one reaches nothing."""
    return type(control), control._values.get("key")


class _Patcher:
    """Changes shown controls, and notes what the client must do to follow."""

    def __init__(self) -> None:
        self.operations: Operations = []
        self._turns: Operations = []
        self._motions: list[tuple[Any, Motion, Path]] = []
        self.added: list[ft.BaseControl] = []
        self.removed: list[ft.BaseControl] = []

    def of_the_motion(self) -> "_Patcher":
        """Makes the changes that were put off."""
        later = _Patcher()
        for shown, motion, path in self._motions:
            later.set(shown, "content", motion.draw(), path)
        later.operations += later._turns + self._turns
        return later

    def follow(self, shown: Any, drawing: Any, path: Path) -> None:
        if shown._drawing is drawing:
            return
        old, new, shown._drawing = shown._drawing._values, drawing._values, drawing
        if isinstance(drawing.data, Motion):
            self._motions.append((shown, drawing.data, path))
        for name in old | new:
            was, now = old.get(name), new.get(name)
            if was is not now and (name == "content" or was != now):
                self.set(shown, name, getattr(drawing, name), path)
        if hasattr(drawing, "controls"):
            self._follow_list(shown, drawing.controls, [*path, "controls"])

    def set(self, shown: Any, name: str, value: object, path: Path) -> None:
        old = getattr(shown, name)
        if isinstance(value, ft.Control):
            if old and _identity(old) == _identity(value):
                return self.follow(old, value, [*path, name])
            value = _copy(value, shown, self.added)
        if isinstance(old, ft.Control):
            self._remove(old)
        shown._values[name] = value
        if name.startswith("on_"):
            old, value = old is not None, value is not None
        if old is not value and (isinstance(value, ft.Control) or old != value):
            self._note("replace", [*path, name], value)
        return None

    def _follow_list(self, shown: Any, drawings: list[ft.Control], path: Path) -> None:
        parts = shown.controls
        if len(parts) != len(drawings) or any(
            part._drawing is not drawing and _identity(part) != _identity(drawing)
            for part, drawing in zip(parts, drawings, strict=True)
        ):
            self._match_list(shown, drawings, path)
        for place, (part, drawing) in enumerate(zip(parts, drawings, strict=True)):
            if part._drawing is not drawing:
                self.follow(part, drawing, [*path, place])

    def _match_list(self, shown: Any, drawings: list[ft.Control], path: Path) -> None:
        """Add and remove parts, until each is of its drawing's kind and key."""
        parts = shown.controls
        old, new = list(map(_identity, parts)), list(map(_identity, drawings))
        if not old:
            # An empty list is not sent, so the client may have none to add to.
            self._note("replace", path, [])
        for verdict, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
            if verdict == "equal":
                continue
            for _ in range(old_start, old_end):
                self._remove(parts.pop(start))
                self._note("remove", [*path, start])
            for place in range(start, end):
                parts.insert(place, _copy(drawings[place], shown, self.added))
                self._note("add", [*path, place], parts[place])

    def _remove(self, shown: Any) -> None:
        self.removed.append(shown)
        for part in filter(None, (shown._values.get("content"), *getattr(shown, "controls", ()))):
            self._remove(part)

    def _note(self, operation: str, path: Path, value: object = None) -> None:
        (self._turns if path[-1] == "rotate" else self.operations).append(
            {"op": operation, "path": path, "value": value}
        )
