"""What a program that uses a generated module can no longer do, and what it can do now."""

from __future__ import annotations

import enum
import inspect
import re
from collections.abc import Iterator
from types import ModuleType
from typing import Any

_POSITIONAL = inspect.Parameter.POSITIONAL_OR_KEYWORD
_NAME = re.compile(r"(?:\w+\.)*(\w+)")


def losses(old: ModuleType, new: ModuleType) -> Iterator[tuple[str, str]]:
    """The public name of the module that each is about, with a sentence."""
    for name in old.__all__:
        if name not in new.__all__:
            yield name, f"{name} is gone"
        elif isinstance(getattr(old, name), type):
            yield from ((name, loss) for loss in _of_class(name, getattr(old, name), getattr(new, name)))
        elif callable(getattr(old, name)):
            yield from ((name, loss) for loss in _of_function(f"{name}()", getattr(old, name), getattr(new, name)))


def gains(old: type, new: type) -> list[str]:
    """The public members that only the new class has, not even from the runtime."""
    had = _members(old) if issubclass(old, enum.Enum) else dir(old)
    return [name for name in _members(new) if name not in had]


def _members(cls: type) -> dict[str, Any]:
    """With those of generated bases, but not what the runtime gives to all."""
    if issubclass(cls, enum.Enum):
        return dict(cls.__members__)
    generated = (base for base in reversed(cls.__mro__) if not base.__module__.startswith(("odsgen.", "builtins")))
    return {name: member for base in generated for name, member in vars(base).items() if not name.startswith("_")}


def _of_class(name: str, old: type, new: type) -> Iterator[str]:
    members = _members(new)
    for key, member in _members(old).items():
        if not hasattr(new, key):
            yield f"{name}.{key} is gone"
        elif isinstance(member, property):
            getter = getattr(members.get(key), "fget", None)
            yield from _of_function(f"{name}.{key}", member.fget, getter) if getter else [f"{name}.{key} has changed"]
        elif isinstance(member, classmethod) or inspect.isfunction(member):
            yield from _of_function(f"{name}.{key}()", getattr(old, key), getattr(new, key))
    if not issubclass(old, enum.Enum) and inspect.isfunction(constructor := getattr(old, "__init__", None)):
        yield from _of_function(f"{name}()", constructor, getattr(new, "__init__", None))


def _of_function(name: str, old: Any, new: Any) -> Iterator[str]:
    """One sentence at most, as one change to a signature tends to bring others."""
    if not callable(new):
        yield f"{name} has changed"
    elif (fault := next(_faults(inspect.signature(old), inspect.signature(new)), None)) is not None:
        yield f"{name} {fault}"


def _faults(old: inspect.Signature, new: inspect.Signature) -> Iterator[str]:
    for at, (name, before) in enumerate(old.parameters.items()):
        after = new.parameters.get(name)
        if after is None:
            yield f"no longer takes '{name}'"
        elif before.kind is _POSITIONAL and (after.kind is not _POSITIONAL or list(new.parameters).index(name) != at):
            yield f"takes '{name}' in another place"
        elif before.default is not before.empty and after.default is after.empty:
            yield f"now needs '{name}'"
        elif not _kinds(before.annotation) <= _kinds(after.annotation) | _kinds(_without_numbers(after.annotation)):
            yield f"takes {after.annotation} for '{name}', and took {before.annotation}"
    for name, after in new.parameters.items():
        if name not in old.parameters and after.default is after.empty:
            yield f"now needs '{name}'"
    if _outline(old.return_annotation) != _outline(new.return_annotation):
        yield f"gives {new.return_annotation}, and gave {old.return_annotation}"


def _without_numbers(annotation: object) -> str:
    return str(annotation).replace("ValueOrNumber", "ValueLike")


def _kinds(annotation: object) -> set[str]:
    """The alternatives that it lists, with their brackets."""
    text, depth, found = _NAME.sub(r"\1", str(annotation)).replace(" ", ""), 0, [""]
    for character in text:
        depth += (character == "[") - (character == "]")
        found[-1:] = [found[-1], ""] if character == "|" and not depth else [found[-1] + character]
    return set(found)


def _outline(annotation: object) -> int:
    """How many levels of tuple a result has. Another class or a None shows only on IR that was not valid before."""
    return str(annotation).count("tuple[")
