"""Keeps what is typed or chosen on a screen until it is saved. See Drafts in docs/reference/code.md."""

from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from companion.app import drafts
from companion.app.drafts import KeptDraft, KeptPart
from companion.views.runtime.device import Device
from companion.views.runtime.navigator import NoForm


class Part(Protocol):
    """One thing that a form holds. `kind` is the type of its value, which is replaced and never changed."""

    @property
    def kind(self) -> Any: ...

    @property
    def value(self) -> Any: ...

    def reset(self, value: Any) -> None: ...


class Attribute(NamedTuple):
    """A part that is an attribute or a property. A property may refuse a value with ValueError."""

    owner: object
    name: str
    kind: Any

    @property
    def value(self) -> Any:
        return getattr(self.owner, self.name)

    def reset(self, value: Any) -> None:
        setattr(self.owner, self.name, value)


class Form(NoForm):
    """`about` says which form this is and what it is for, such as `("titles", session_id)`.

    A changed part comes back only if the form opens with what it opened with then, and `over` is the same.
    In a form for something `new`, all parts come back together, whatever it opens with.
    It belongs to the group that is shown, unless it is `of_a_session`. A `quiet` one does not say that it
    has come back. A draft `lasts` so many seconds after its last change.
    """

    def __init__(
        self,
        device: Device,
        about: tuple[object, ...],
        parts: dict[str, Part],
        *,
        over: object = None,
        new: bool = False,
        of_a_session: bool = False,
        quiet: bool = False,
        lasts: int = drafts.A_MONTH,
    ) -> None:
        self._device, self._about, self._parts = device, about, parts
        self._over, self._new, self._quiet, self._lasts = over, new, quiet, lasts
        self._group = "" if of_a_session else device.library.groups.current
        self._opened = self._noted = self._values()

    def open(self) -> None:
        self._follow_the_groups()
        text = self._device.preferences.drafts.get(self._key)
        if text is None:
            return
        draft = drafts.read_draft(text)
        if self._device.library.stamps.now() - draft.at <= self._lasts:
            for name, part in self._parts.items():
                if (kept := draft.parts.get(name)) and kept.over in (None, self._mark(name)):
                    with suppress(ValueError):
                        part.reset(drafts.from_plain(part.kind, kept.value))
        self._noted = self._values()
        self.has_come_back = self._noted != self._opened and not self._quiet
        if self._noted == self._opened:
            self.forget()

    def note(self) -> None:
        self._follow_the_groups()
        if (values := self._values()) == self._noted:
            return None
        self._noted = values
        if values == self._opened:
            return self.forget()
        parts = {
            name: KeptPart(self._mark(name), drafts.to_plain(self._parts[name].kind, value))
            for name, value in values.items()
            if self._new or value != self._opened[name]
        }
        return self._store(drafts.write_draft(KeptDraft(self._device.library.stamps.now(), parts)))

    def saved(self) -> None:
        self._opened = self._noted = self._values()
        self.has_come_back = False
        self.forget()

    def start_over(self) -> None:
        for name, part in self._parts.items():
            part.reset(self._opened[name])
        self.saved()

    def forget(self) -> None:
        """Take the draft off the device, and leave the screen as it is."""
        self._device.preferences.drafts.put(self._key, None)

    @property
    def _key(self) -> str:
        return drafts.draft_key(drafts.group_key(self._device.library.groups, self._group), self._about)

    def _values(self) -> dict[str, Any]:
        return {name: part.value for name, part in self._parts.items()}

    def _mark(self, name: str) -> int | None:
        return None if self._new else drafts.mark((self._over, self._opened[name]))

    def _store(self, text: str) -> None:
        device, t, key, shelf = self._device, self._device.t, self._key, self._device.preferences.drafts
        fits = len(text) <= drafts.LONGEST_DRAFT
        if not fits and len(shelf.get(key, "")) <= drafts.LONGEST_DRAFT:
            device.say(t("This is too long to be kept if the page is reloaded."))
            device.redraw()
        shelf.put(key, text, lasting=fits)
        for old in drafts.surplus(shelf, key):
            shelf.put(old, None)

    def _follow_the_groups(self) -> None:
        shelf = self._device.preferences.drafts
        for old, new in drafts.regrouped(shelf, self._device.library.groups).items():
            shelf.put(new, shelf[old], lasting=len(shelf[old]) <= drafts.LONGEST_DRAFT)
            shelf.put(old, None)
