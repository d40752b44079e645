"""The keys of a declaration class and the forms of their values, as its annotations give them."""

from __future__ import annotations

from dataclasses import MISSING, fields
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from odsgen.compiler import frozen
from odsgen.compiler.load.declarations import Decl
from odsgen.compiler.load.nodes import Text


@frozen.value
class Shape:
    """One form that a value can take. `of` holds the forms of a list's items or a map's values."""

    kind: Literal["text", "bool", "int", "list", "named", "declaration"]
    of: tuple[Shape, ...] = ()
    cls: type[Decl] = Decl


@frozen.entity
class Key:
    """A key of a declaration: the field that holds it, and the forms of its value."""

    field: str
    shapes: tuple[Shape, ...]
    required: bool
    description: str


_KEYS: dict[type[Decl], dict[str, Key]] = {}


def keys_of(cls: type[Decl]) -> dict[str, Key]:
    """The YAML keys of a declaration class."""
    if cls not in _KEYS:
        _KEYS[cls] = _read_keys(cls)
    return _KEYS[cls]


def _read_keys(cls: type[Decl]) -> dict[str, Key]:
    return {
        each.name.removesuffix("_"): Key(
            each.name, _shapes_of(each.type), each.default is MISSING, each.metadata["description"]
        )
        for each in fields(cls)
        if "description" in each.metadata
    }


def _shapes_of(annotation: Any) -> tuple[Shape, ...]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return tuple(shape for each in arguments if each is not NoneType for shape in _shapes_of(each))
    if origin is tuple:
        pair = get_args(arguments[0]) if get_origin(arguments[0]) is tuple else ()
        is_named = len(pair) == 2 and pair[1] is not Ellipsis
        return (Shape("named", _shapes_of(pair[1])) if is_named else Shape("list", _shapes_of(arguments[0])),)
    scalars = {Text: Shape("text"), bool: Shape("bool"), int: Shape("int")}
    return (scalars.get(annotation) or Shape("declaration", cls=annotation),)
