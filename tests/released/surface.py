"""The public surface as plain data. `python -m tests.released.surface` prints it, to pin a release."""

import argparse
import dataclasses
import inspect
import json
import typing
from importlib import import_module

from pydantic import BaseModel

PACKAGES = ("companion.referee", "companion.scores")
# Not exported by name, but handed out by what is.
HANDED_OUT = {
    "companion.referee.rulings": ("Event", "Refusal"),
    "companion.referee.table": ("Holding", "OpenPlay"),
}


def parameters(function):
    """Each as its name, how it may be passed, and whether it may be left out."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    return [[one.name, one.kind.name, one.default is not one.empty] for one in found]


def fields(kind):
    if issubclass(kind, BaseModel):
        return [[name, "KEYWORD_ONLY", not field.is_required()] for name, field in kind.model_fields.items()]
    return parameters(kind)


def attributes(kind):
    """Each public attribute, with its parameters if it is a method."""
    own = [base for base in kind.__mro__ if base.__module__.startswith("companion")]
    names = {name for base in own for name in vars(base)} - set(dir(BaseModel))
    methods = {name: getattr(kind, name) for name in names if not name.startswith("_")}
    found = {name: parameters(one) if callable(one) else None for name, one in methods.items()}
    data = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    data += list(getattr(kind, "model_fields", ()))
    return dict(sorted((found | dict.fromkeys(data)).items()))


def describe(value):
    if inspect.isclass(value):
        bases = sorted(base.__name__ for base in value.__mro__[1:] if issubclass(base, Exception | tuple))
        return {"parameters": fields(value), "attributes": attributes(value), "members": bases}
    if callable(value) and not typing.get_args(value):
        return {"parameters": parameters(value)}
    members = value if isinstance(value, dict) else [kind.__name__ for kind in typing.get_args(value)]
    return {"members": sorted(members)}


def names():
    exported = {package: import_module(package).__all__ for package in PACKAGES} | HANDED_OUT
    return {
        f"{module}.{name}": describe(getattr(import_module(module), name))
        for module, listed in exported.items()
        for name in listed
    }


def commands(parser, name="palace"):
    """Each command's flags, and how many positional arguments it needs."""
    found = {name: {"flags": [], "needs": 0}}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command, own in action.choices.items():
                found |= commands(own, command)
        else:
            found[name]["flags"] += action.option_strings
            found[name]["needs"] += action.required
    return found


def surface():
    from companion.cli import _parser

    return {"names": names(), "commands": commands(_parser())}


if __name__ == "__main__":
    print(json.dumps(surface(), separators=(",", ":")).replace('},"', '},\n"'))
