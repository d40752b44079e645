"""Constraints as IRDL values. Each accepts everything that the constraint does, and more where it has to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Constraint, Expr
from odsgen.compiler.model.sorts import Class, Kind

_FLOATS = """f16 bf16 tf32 f32 f64 f80 f128 f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E4M3 f8E4M3B11FNUZ f8E4M3FN f8E4M3FNUZ
    f8E5M2 f8E5M2FNUZ f8E8M0FNU"""
_TENSORS, _MEMREFS = "!tensor !unranked_tensor", "!memref !unranked_memref"
# The names of the builtin types and attributes that make up each class. Types of any dialect can be shaped.
_BASES = {
    "IntegerType": "!integer",
    "IndexType": "!index",
    "NoneType": "!none",
    "ComplexType": "!complex",
    "TupleType": "!tuple",
    "FunctionType": "!function",
    "OpaqueType": "!opaque",
    "RankedTensorType": "!tensor",
    "UnrankedTensorType": "!unranked_tensor",
    "TensorType": _TENSORS,
    "VectorType": "!vector",
    "MemRefType": "!memref",
    "UnrankedMemRefType": "!unranked_memref",
    "BaseMemRefType": _MEMREFS,
    "ShapedType": f"{_TENSORS} {_MEMREFS} !vector",
    "IntegerAttr": "#integer",
    "FloatAttr": "#float",
    "StringAttr": "#string",
    "UnitAttr": "#unit",
    "TypeAttr": "#type",
    "ArrayAttr": "#array",
    "DictionaryAttr": "#dictionary",
    "SymbolRefAttr": "#symbol_ref",
    "DenseArrayAttr": "#dense_array",
    "AffineMapAttr": "#affine_map",
    "IntegerSetAttr": "#integer_set",
    "StridedLayoutAttr": "#strided_layout",
}
_SIGNS = {"signless": "i", "signed": "si", "unsigned": "ui"}


@dataclass(frozen=True)
class Check:
    """An IRDL op, such as `is i32` or `any_of`, and those that it takes."""

    op: str
    operands: tuple[Check | str, ...] = ()  # A string is a value that exists already.
    exact: bool = True


ANY = Check("any")
_UNKNOWN = Check("any", exact=False)


def check_for(constraint: Constraint | None, symbols: Mapping[Class, str]) -> Check:
    if constraint is None:
        return ANY
    if constraint.exact and (spelled := _spelled(constraint.exact)):
        return Check(f"is {spelled}")
    return _check(constraint.predicate, constraint.subject, symbols)


def builtin(name: str) -> Check:
    return Check(f'base "{name[0]}builtin.{name[1:]}"')


def _check(predicate: Expr, subject: Expr, symbols: Mapping[Class, str]) -> Check:
    match predicate:
        case ex.Literal(True):
            return ANY
        case ex.InstanceOf(tested, cls) if tested is subject:
            return _of_class(cls, symbols)
        case ex.Satisfies(tested, constraint):
            check = check_for(constraint, symbols)
            return check if tested is subject or check == ANY else _UNKNOWN
        case ex.Or(operands):
            return _any_of([_check(each, subject, symbols) for each in operands])
        case ex.And(operands):
            checks = [_check(each, subject, symbols) for each in operands]
            known = [each for each in checks if each.op != "any"] or [ANY]
            both = known[0] if len(known) == 1 else Check("all_of", tuple(known))
            return Check(both.op, both.operands, all(each.exact for each in checks))
    return _UNKNOWN


def _any_of(checks: list[Check]) -> Check:
    if any(each.op == "any" for each in checks):
        return ANY if ANY in checks else _UNKNOWN
    return checks[0] if len(checks) == 1 else Check("any_of", tuple(checks), all(each.exact for each in checks))


def _of_class(cls: Class, symbols: Mapping[Class, str]) -> Check:
    if cls.dialect:
        return Check(f"base {symbols[cls]}") if cls in symbols else _UNKNOWN
    if cls.name in ("FloatType", "BoolAttr"):
        return _any_of([Check(f"is {name}") for name in (_FLOATS if cls.name == "FloatType" else "true false").split()])
    return _any_of([builtin(name) for name in _BASES[cls.name].split()]) if cls.name in _BASES else _UNKNOWN


def _spelled(constant: Expr | None) -> str | None:
    """The text of a simple builtin type, or of a fixed string."""
    match constant:
        case ex.Literal(value) | ex.Call("text", (ex.Literal(value),)):
            return str(value)
        case ex.Call("+", (left, right)) if constant.sort.kind is Kind.STR:
            first, second = _spelled(left), _spelled(right)
            return first and second and first + second
        case ex.Make(Class("IntegerType", dialect=None), (ex.Literal(width), ex.Literal(str(sign)))) if sign in _SIGNS:
            return f"{_SIGNS[sign]}{width}"
        case ex.Make(Class("FloatType", dialect=None), (name,)):
            return spelled if (spelled := _spelled(name)) in _FLOATS.split() else None
        case ex.Make(Class("IndexType" | "NoneType" as name, dialect=None)):
            return name.removesuffix("Type").lower()
    return None
