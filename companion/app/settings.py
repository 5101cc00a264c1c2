"""One device's own choices. They stay on the device, and are in no backup."""

from contextlib import suppress
from typing import Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from companion.referee.text.stored_rules import StoredRules
from companion.wording.translator import LANGUAGES


class Settings(BaseModel):
    """`seat` is a guest's place: the session, and the player or None for a watcher."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    language: str | None = None
    theme: Literal["system", "light", "dark"] = "system"
    haptics: bool = True
    sounds: bool = False
    speech: Literal["off", "events", "turns"] = "off"
    """What is said aloud: nothing, burns and the like, or whose turn it is as well."""
    middle: bool = False
    """The phone lies flat among the players, and is not held by one of them."""
    chairs: dict[str, int] = {}
    """Where round it each player sits; see table/chairs.py."""
    seat: tuple[str, str | None] | None = None
    invitation: str | None = None
    """The invitation under which the seat was taken. The seat follows it into a rematch."""
    phone: str | None = None
    """Tells this guest's phone from the others, through reloads."""
    proposed: tuple[str, StoredRules, StoredRules] | None = None
    """A session, and its rules without and with this guest's proposal. The server does not store it."""

    @field_validator("*", mode="wrap")
    @classmethod
    def _usual_if_bad(cls, value: object, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        """A setting that this release does not know costs only itself."""
        with suppress(ValidationError):
            checked = check(value)
            if info.field_name != "language" or checked in LANGUAGES:
                return checked
        return cls.model_fields[str(info.field_name)].default


def read_settings(stored: object) -> Settings:
    try:
        return Settings.model_validate_json(stored) if isinstance(stored, str) else Settings()
    except ValidationError:
        return Settings()
