"""The Python annotations of what generated code holds and passes, for that code and for the signatures of hooks."""

from __future__ import annotations

from collections.abc import Callable

from odsgen.compiler.model.expressions import Arity
from odsgen.compiler.model.sorts import Class, Enum, Kind, Sort

Qualifier = Callable[[Class | Enum], str]
"""How the module that the annotation stands in names a class."""

_PLAIN = {
    Kind.BOOL: "bool",
    Kind.INT: "int",
    Kind.FLOAT: "float",
    Kind.STR: "str",
    Kind.SHAPE: "tuple[int, ...]",
    Kind.VALUE: "ir.Value",
    Kind.REGION: "ir.Region",
    Kind.BLOCK: "ir.Block",
    Kind.OP: "ir.Operation",
    Kind.NOTHING: "Any",
}
_OF_ARITY = {Arity.OPTIONAL: "{} | None", Arity.VARIADIC: "Sequence[{}]", Arity.NESTED: "Sequence[Sequence[{}]]"}


def in_its_module(cls: Class | Enum) -> str:
    return f"{cls.dialect or 'ir'}.{cls.name}"


def annotation(sort: Sort, qualify: Qualifier = in_its_module, *, optional: bool = False) -> str:
    if sort.item:
        text = f"tuple[{annotation(sort.item, qualify)}, ...]"
    elif sort.kind is Kind.VALUE and sort.cls and sort.cls.base:
        text = f"ir.Value[{qualify(sort.cls)}]"
    else:
        text = item_class(sort, qualify)
    return f"{text} | None" if optional else text


def item_class(sort: Sort, qualify: Qualifier) -> str:
    """The class of the sort, or of the items of a list."""
    leaf = sort.leaf
    named = leaf.enum or leaf.cls
    return qualify(named) if named and leaf.kind is not Kind.VALUE else _PLAIN[leaf.kind]


def with_arity(item: str, arity: Arity) -> str:
    """Of a part's items as a parser has them."""
    return _OF_ARITY.get(arity, "{}").format(item)
