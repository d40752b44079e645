"""The functions that the prelude declares for rules."""

from __future__ import annotations

from functools import cache

from odsgen import ir
from odsgen.ir.support.rules import same

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

MOST_POWER_BITS = 1 << 24
_NON_SCALAR = (ir.VectorType, ir.TensorType)


def with_element_type(type: ir.Type, element: ir.Type) -> ir.Type | None:
    try:
        return type.with_element_type(element) if isinstance(type, ir.ShapedType) else element
    except ValueError:
        return None


def bit_width(type: ir.Type) -> int | None:
    scalar = type.element_type if isinstance(type, ir.ShapedType) else type
    return scalar.width if isinstance(scalar, ir.IntegerType | ir.FloatType) else None


def pow(base: int, exponent: int) -> int | None:
    is_in_reach = exponent >= 0 and (abs(base).bit_length() - 1) * exponent < MOST_POWER_BITS
    return int(base**exponent) if is_in_reach else None


def ceil_log2(count: int) -> int | None:
    return (count - 1).bit_length() if count > 0 else None


def whole_number(number: float) -> int | None:
    from odsgen.ir.builtin.floats import exact  # The formats are loaded with the first float.

    value = exact(number)
    return int(value) if value % 1 == 0 else None


def have_compatible_shapes(types: Sequence[ir.Type]) -> bool:
    if same(types):
        return True
    shaped = [type for type in types if isinstance(type, ir.ShapedType)]
    if len(shaped) != len(types):
        return not shaped
    if len({isinstance(type, ir.VectorType) and any(type.scalable_dims) for type in shaped}) > 1:
        return False
    shapes = {type.shape for type in shaped if isinstance(type, ir.RankedType)}
    if len(shapes) < 2:
        return True
    return len(set(map(len, shapes))) == 1 and all(len(set(s) - {ir.DYNAMIC}) < 2 for s in zip(*shapes, strict=True))


def have_one_encoding(types: Sequence[ir.Type]) -> bool:
    return same(types) or len({type.encoding for type in types if isinstance(type, ir.RankedTensorType)}) < 2


def have_one_class(types: Sequence[ir.Type]) -> bool:
    return len({each if isinstance(each, ir.FloatType) else type(each) for each in types}) < 2


def flattened_types(type: ir.TupleType) -> tuple[ir.Type, ...]:
    groups = (flattened_types(inner) if isinstance(inner, ir.TupleType) else (inner,) for inner in type.types)
    return tuple([each for group in groups for each in group])


def broadcasts_to(operands: Sequence[ir.Type], results: Sequence[ir.Type]) -> bool:
    if len({isinstance(t, ir.VectorType) for t in (*operands, *results) if isinstance(t, _NON_SCALAR)}) > 1:
        return False
    shapes = [type.shape for type in operands if isinstance(type, ir.RankedType)]
    rank = max(map(len, shapes), default=0)
    columns = [{shape[-back] for shape in shapes if len(shape) >= back} - {1} for back in range(rank, 0, -1)]
    if any(len(sizes - {ir.DYNAMIC}) > 1 for sizes in columns):
        return False
    wanted = [max(sizes, default=1) for sizes in columns]
    return not shapes or all(
        len(type.shape) >= rank
        and all(a == b or ir.DYNAMIC in (a, b) for a, b in zip(wanted[::-1], type.shape[::-1], strict=False))
        for type in results
        if isinstance(type, ir.RankedType)
    )


def elementwise_fault(operands: Sequence[ir.Type], results: Sequence[ir.Type]) -> str | None:
    types = (*operands, *results)
    if operands and results and same(types):
        return None
    for each in types:
        if isinstance(each, _NON_SCALAR):
            return _non_scalar_fault(tuple(operands), tuple(results))
    return None


@cache
def _non_scalar_fault(operands: tuple[ir.Type, ...], results: tuple[ir.Type, ...]) -> str | None:
    shaped_operands = [type for type in operands if isinstance(type, _NON_SCALAR)]
    shaped_results = [type for type in results if isinstance(type, _NON_SCALAR)]
    if not shaped_operands:
        return "if a result is non-scalar, then at least one operand must be non-scalar"
    if not shaped_results:
        return "if an operand is non-scalar, then there must be at least one non-scalar result"
    if len(shaped_results) != len(results):
        return "if an operand is non-scalar, then all results must be non-scalar"
    shaped = shaped_operands + shaped_results
    if len(set(map(type, shaped))) > 1 or not have_compatible_shapes(shaped):
        return "all non-scalar operands/results must have the same shape and base type"
    return None


def strides(type: ir.MemRefType) -> tuple[int, ...] | None:
    layout = type.get_strides_and_offset()
    return None if layout is None else layout[0]


def offset(type: ir.MemRefType) -> int | None:
    layout = type.get_strides_and_offset()
    return None if layout is None else layout[1]


def attribute(op: ir.Operation, name: str) -> ir.Attribute | None:
    return op._attributes.entries.get(name)


def attribute_names(op: ir.Operation) -> tuple[str, ...]:
    return tuple([name for name in op._attributes.entries if name not in op._property_names])


def keys(dictionary: ir.DictionaryAttr) -> tuple[str, ...]:
    return tuple(dictionary.entries)


def has_trait(op: ir.Operation, trait: str, plain: str = "") -> bool:
    """A class that is hand-written or was generated earlier has a dialect's trait only by its `plain` name."""
    traits = op.traits
    return trait in traits or (plain in traits and not any(other.endswith(f".{plain}") for other in traits))


def ancestor_with(op: ir.Operation, trait: str, plain: str = "") -> ir.Operation | None:
    ancestor = op.parent_op
    while ancestor is not None and not has_trait(ancestor, trait, plain):
        ancestor = ancestor.parent_op
    return ancestor


def constant(value: ir.Value) -> ir.Attribute | None:
    op = value.defining_op
    if op is None or "ConstantLike" not in op.traits:
        return None
    own = {name: held for name, held in op._attributes.entries.items() if name in op._property_names}
    return own.get("value", next(iter(own.values()), None))


def constant_integer(value: ir.Value) -> int | None:
    held = constant(value)
    if held and not isinstance(held, ir.IntegerAttr) and isinstance(held, ir.DenseElementsAttr) and held.is_splat:
        held = held.element(0)
    return held.signed if isinstance(held, ir.IntegerAttr) else None


def result_attributes_fault(dictionaries: ir.ArrayAttr, types: Sequence[ir.Type]) -> str | None:
    for dictionary in dictionaries.elements:
        for name in dictionary.entries if isinstance(dictionary, ir.DictionaryAttr) else ():
            dialect = ir.Context.current().dialect(name.partition(".")[0]) if "." in name else None
            if dialect and name in dialect._only_on_arguments:
                return f"attribute '{name}' is for arguments, and cannot be on a result"
    return signature_attributes_fault(dictionaries, types)


def signature_attributes_fault(dictionaries: ir.ArrayAttr, types: Sequence[ir.Type]) -> str | None:
    for dictionary, type in zip(dictionaries.elements, types, strict=False):
        for name, value in dictionary.entries.items() if isinstance(dictionary, ir.DictionaryAttr) else ():
            if "." not in name:
                return f"arguments and results may only have dialect attributes, and '{name}' is not one"
            dialect = ir.Context.current().dialect(name.partition(".")[0])
            if (
                dialect
                and dialect.check_signature_attribute
                and (fault := dialect.check_signature_attribute(name, value, type))
            ):
                return fault
    return None
