"""Which types and attributes can always be made, so that making one needs no guard."""

from __future__ import annotations

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr

_TAKE_ANYTHING = frozenset(["ArrayAttr", "BoolAttr", "FunctionType", "StringAttr", "TupleType", "TypeAttr"])
# `check/constants.py` reports each constant of these classes that cannot be made.
_CHECKED = frozenset(["ComplexType", "FloatAttr", "FloatType", "IntegerAttr", "IntegerType"])


def always_makes(make: ex.Make) -> bool:
    if not make.arguments:
        return True
    name = None if make.cls.dialect else make.cls.name
    return name in _TAKE_ANYTHING or (name in _CHECKED and all(map(_is_constant, ex.children(make))))


def _is_constant(expr: Expr) -> bool:
    match expr:
        case ex.Make():
            return always_makes(expr) and all(map(_is_constant, ex.children(expr)))
        case ex.Call("+" | "text", arguments):
            return all(map(_is_constant, arguments))
    return isinstance(expr, ex.Literal)
