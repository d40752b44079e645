"""Types, attributes and lists that differ from a given one in one respect. None means that there is none."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from odsgen import ir
from odsgen.compiler.model.sorts import Kind, Sort
from odsgen.ir.support.rules import UNRANKED

_PARAMETERS: dict[type, tuple[str, ...]] = {
    ir.IntegerType: ("width", "signedness"),
    ir.ComplexType: ("element_type",),
    ir.TupleType: ("types",),
    ir.FunctionType: ("inputs", "results"),
    ir.RankedTensorType: ("shape", "element_type"),
    ir.UnrankedTensorType: ("element_type",),
    ir.VectorType: ("shape", "element_type"),
    ir.MemRefType: ("shape", "element_type"),
    ir.UnrankedMemRefType: ("element_type",),
    ir.IntegerAttr: ("type", "value"),
    ir.BoolAttr: ("value",),
    ir.FloatAttr: ("type", "value"),
    ir.StringAttr: ("value",),
    ir.TypeAttr: ("value",),
    ir.ArrayAttr: ("elements",),
    ir.DenseArrayAttr: ("element_type", "values"),
}


def types(value: Any) -> Any:
    """With each SSA value replaced by its type."""
    if isinstance(value, tuple):
        return tuple(map(types, value))
    return value.type if isinstance(value, ir.Value) else value


def with_field(old: Any, name: str, value: Any, parameters: Sequence[str] | None = None) -> Any:
    """`parameters` are those of a dialect's class."""
    name = "value" if name in ("signed", "unsigned") and not parameters else name
    names = parameters or _PARAMETERS.get(type(old), ())
    try:
        if name == "type" and not parameters:
            return _constant_of(value)
        if name in names:
            return type(old).get(**{each: value if each == name else getattr(old, each) for each in names})
    except (ValueError, TypeError, OverflowError, ir.Error):
        pass
    return None


def _constant_of(type: ir.Type) -> ir.Attribute:
    element = type.element_type if isinstance(type, ir.ShapedType) else type
    number = "1.0" if isinstance(element, ir.FloatType) else "1"
    return ir.parse_attribute(f"{number if element is type else f'dense<{number}>'} : {type}")


def holding(value: object) -> ir.Attribute | None:
    if isinstance(value, ir.Type):
        return ir.TypeAttr.get(value)
    return ir.StringAttr.get(value) if isinstance(value, str) else None


def with_shape(old: Any, shape: tuple[int, ...]) -> ir.Type | None:
    element = old.element_type if isinstance(old, ir.ShapedType) else old
    is_memref = isinstance(old, ir.BaseMemRefType)
    try:
        if shape == UNRANKED:
            return (ir.UnrankedMemRefType if is_memref else ir.UnrankedTensorType).get(element)
        if isinstance(old, ir.VectorType):
            return ir.VectorType.get(shape, element)
        return (ir.MemRefType if is_memref else ir.RankedTensorType).get(shape, element)
    except ValueError:
        return None


def near_misses(old: Any) -> list[Any]:
    """Types, attributes or lists of them that are much like `old`, the most alike first."""
    found: list[Any] = []
    if isinstance(old, tuple) and old:
        found += [*((*old[:-1], near) for near in near_misses(old[-1])[:2]), old[:-1], (*old, old[-1])]
    if isinstance(old, ir.RankedType):
        first, rest = old.shape[:1], old.shape[1:]
        sizes = [size for size in (3, ir.DYNAMIC, 2, 1) if (size,) != first] if first else []
        found += [with_shape(old, shape) for shape in (*((size, *rest) for size in sizes), (*old.shape, 2), rest)]
    if isinstance(old, ir.RankedTensorType):
        found.append(ir.RankedTensorType.get(old.shape, old.element_type, ir.StringAttr.get("encoding")))
    if isinstance(old, ir.MemRefType):
        layout = ir.StridedLayoutAttr.get(5, (7,) * len(old.shape))
        found.append(ir.MemRefType.get(old.shape, old.element_type, layout))
        space = ir.IntegerAttr.get(ir.IntegerType.get(64), 1)
        found.append(ir.MemRefType.get(old.shape, old.element_type, None, space))
    if isinstance(old, ir.ShapedType):
        found += [with_field(old, "element_type", other) for other in near_misses(old.element_type)]
    elif isinstance(old, ir.Type):
        others = [ir.IntegerType.get(64), ir.IntegerType.get(32), ir.FloatType.get("f64"), ir.FloatType.get("f32")]
        found += [other for other in others if type(other) is type(old)]
    elif isinstance(old, ir.IntegerAttr):
        found += [with_field(old, "value", number) for number in (old.value + 1, old.value + 7, 0, -1)]
    elif isinstance(old, ir.DenseArrayAttr):
        changes = [(number, *old.values[1:]) for number in (7, ir.DYNAMIC, 0, -1)]
        found += [with_field(old, "values", values) for values in ((*old.values, 1), *changes)]
    elif isinstance(old, ir.StringAttr):
        found.append(ir.StringAttr.get("other"))
    return [each for each in dict.fromkeys(found) if each is not None and each is not old]


def resized(items: tuple[Any, ...], length: int, filler: object) -> tuple[Any, ...]:
    return (*items, *[items[-1] if items else filler] * length)[:length]


def fillers(sort: Sort) -> list[object]:
    """What a list of that sort may be made longer with."""
    i32 = ir.IntegerType.get(32)
    by_kind: dict[Kind, list[object]] = {
        Kind.INT: [1, 0, 2],
        Kind.TYPE: [i32],
        Kind.VALUE: [i32],
        Kind.ATTRIBUTE: [
            ir.IntegerAttr.get(ir.IntegerType.get(64), 0),
            ir.DictionaryAttr.get({}),
            ir.StringAttr.get("text"),
        ],
    }
    return by_kind.get(sort.item.kind if sort.item else Kind.INT, [()])


def argument_for(function: str, result: Any, old: Any, rest: Sequence[Any]) -> Any:
    """A first argument, like `old`, for which a function of the rule language gives `result`."""
    if function in ("type", "dimensions", "sorted"):
        return result
    if old is None or None in rest:
        return None
    match function:
        case "element_type":
            return with_field(old, "element_type", result) if isinstance(old, ir.ShapedType) else result
        case "shape":
            return with_shape(old, result)
        case "element_count" | "product" | "sum":
            return (result,)
        case "reversed":
            return result[::-1]
        case "index":
            at = rest[0] + len(old) * (rest[0] < 0)
            return (*resized(old, max(at, 0), result), result, *old[at + 1 :]) if at < len(old) + 8 else None
        case "slice":
            return (*old[: rest[0]], *result, *(old[rest[1] :] if rest[1:] else ()))
        case "+" | "-":
            return result - rest[0] if function == "+" else result + rest[0]
        case "*":
            return result // rest[0] if rest[0] else None
    return None
