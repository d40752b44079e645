"""Which types and attributes can always be made, so that making one needs no guard."""

from __future__ import annotations

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Expr
from odsgen.compiler.model.scalar_types import FLOAT_NAMES, SIGNEDNESSES, USUAL_FLOATS, WIDEST_INTEGER
from odsgen.compiler.model.sorts import INT, Class

_TAKE_ANYTHING = frozenset(["ArrayAttr", "BoolAttr", "FunctionType", "StringAttr", "TupleType", "TypeAttr"])


def always_makes(make: ex.Make) -> bool:
    """Provided that its arguments have values."""
    match _native(make.cls), make.arguments:
        case "IntegerType", (ex.Literal(int(width)), ex.Literal(signedness)):
            return 0 <= width <= WIDEST_INTEGER and signedness in SIGNEDNESSES
        case "FloatType", (name,):
            return _spelt(name) in FLOAT_NAMES
        case "ComplexType", (ex.Make(element),):
            return _native(element) in ("IntegerType", "FloatType")
        case "IntegerAttr", (ex.Make(type), ex.Literal(sort=sort)):
            return _native(type) in ("IntegerType", "IndexType") and sort == INT
        case "FloatAttr", (ex.Make(type, (name,)), ex.Literal()):
            return _native(type) == "FloatType" and _spelt(name) in USUAL_FLOATS
    return not make.arguments or _native(make.cls) in _TAKE_ANYTHING


def _native(cls: Class) -> str | None:
    return None if cls.dialect else cls.name


def _spelt(text: Expr | None) -> str | None:
    """The string, if the definition says which it is."""
    match text:
        case ex.Literal(str(value)):
            return value
        case ex.Call("text", (ex.Literal(value, sort),)) if sort == INT:
            return str(value)
        case ex.Call("+", (first, second)) if (start := _spelt(first)) and (end := _spelt(second)):
            return start + end
    return None
