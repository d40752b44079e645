"""Constants: those in attributes, and those that the region of a global computes."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from odsgen import ir
from odsgen.execution.llvm_ir.spelling import Types, UntranslatableError, aggregate, members, named, quoted
from odsgen.hooks.llvm.members import scalar_count, scalar_type
from odsgen.hooks.llvm.ops import DYNAMIC_INDEX
from odsgen.ir.builtin import packing
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import llvm

_FILLERS: dict[type[object], str] = {
    **dict.fromkeys((llvm.ZeroOp, llvm.ZeroAttr), "zeroinitializer"),
    **dict.fromkeys((llvm.UndefOp, llvm.UndefAttr), "undef"),
    **dict.fromkeys((llvm.PoisonOp, llvm.PoisonAttr), "poison"),
    llvm.NoneTokenOp: "none",
}
_CONSTANT_CASTS = (llvm.BitcastOp, llvm.PtrToIntOp, llvm.IntToPtrOp, llvm.AddrSpaceCastOp, llvm.TruncOp)


def constant_of(op: ir.Operation, types: Types) -> str | None:
    """The text that stands for the op's result wherever that is used, if it is a constant."""
    if isinstance(op, llvm.ConstantOp):
        return constant(op.value, op.res.type, types)
    if isinstance(op, llvm.AddressOfOp):
        return named("@", op.global_name.root)
    if isinstance(op, llvm.ZeroOp) and isinstance(op.res.type, llvm.PointerType):
        return "null"
    return _FILLERS.get(type(op))


def constant(value: ir.Attribute, type: ir.Type, types: Types) -> str:
    inside = members(type) if isinstance(value, ir.ArrayAttr) else None
    match value:
        case ir.IntegerAttr() if isinstance(type, ir.IntegerType):
            return _number(value.value, type)
        case ir.FloatAttr() if type is value.type or isinstance(type, ir.IntegerType):
            return _number(value.bits, type)
        case ir.FloatAttr() if isinstance(type, ir.FloatType):
            return _number(ir.FloatAttr.get(type, value.value).bits, type)
        case ir.IntegerAttr() | ir.FloatAttr() if isinstance(type, ir.VectorType | llvm.ArrayType):
            return _nested([constant(value, scalar_type(type), types)], type, types)
        case ir.StringAttr():
            return f"c{quoted(value.value)}"
        case ir.ElementsAttr():
            return _elements(value, type, types)
        case ir.ArrayAttr() if inside is not None and len(inside) == len(value):
            pairs = zip(value, inside, strict=True)
            return aggregate(type, [f"{types(member)} {constant(item, member, types)}" for item, member in pairs])
        case ir.SymbolRefAttr():
            return named("@", value.root)
    if value.__class__ not in _FILLERS:
        raise UntranslatableError(f"{value} is not a constant of type '{type}'")
    return _FILLERS[value.__class__]


def _number(bits: int, type: ir.Type) -> str:
    """An integer, or the float with those bits."""
    if isinstance(type, ir.IntegerType):
        wrapped = ir.IntegerAttr.get(type, bits).signed if bits.bit_length() >= type.width else bits
        return ("true" if wrapped else "false") if type.width == 1 else _integer(wrapped)
    match type.name if isinstance(type, ir.FloatType) else None:
        case "f32" if bits >> 23 & 0xFF == 0xFF:  # A float is written as the equal double; a NaN keeps its payload.
            return f"0x{bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7FFFFF) << 29:016X}"
        case "f32":
            return "0x" + struct.pack(">d", *struct.unpack(">f", bits.to_bytes(4))).hex().upper()
        case "f64":
            return f"0x{bits:016X}"
        case "f16":
            return f"0xH{bits:04X}"
        case "bf16":
            return f"0xR{bits:04X}"
        case "f80":
            return f"0xK{bits:020X}"
        case "f128":
            return f"0xL{bits % 2**64:016X}{bits >> 64:016X}"
    raise UntranslatableError(f"a number is not a constant of type '{type}'")


def _integer(number: int) -> str:
    """Python refuses to write a very long number in decimal."""
    if number.bit_length() < 4096:
        return str(number)
    return f"u0x{number:X}" if number > 0 else f"s0x{number % (1 << number.bit_length() + 1):X}"


def _elements(value: ir.ElementsAttr, type: ir.Type, types: Types) -> str:
    data: object = value._data if isinstance(value, ir.DenseElementsAttr) else None
    if isinstance(value, ir.DenseResourceElementsAttr):
        data = value.resource.data
    if not isinstance(data, bytes) or not isinstance(value.type, ir.ShapedType):
        raise UntranslatableError("its elements are not numbers that are given in full")
    if not any(data):
        return "zeroinitializer"
    held, leaf = value.type.element_type, scalar_type(type)
    if isinstance(held, ir.ComplexType) and (parts := members(leaf)):
        numbers = [f"{types(parts[0])} {_number(n, parts[0])}" for n in packing.unpack_bits(held.element_type, data)]
        texts = [aggregate(leaf, pair) for pair in zip(numbers[::2], numbers[1::2], strict=True)]
    else:
        texts = [_number(bits, leaf) for bits in packing.unpack_bits(held, data)]
    if len(texts) not in (1, scalar_count(type)):
        raise UntranslatableError(f"{len(texts)} elements do not fill '{type}'")
    return _nested(texts, type, types)


def _nested(texts: Sequence[str], type: ir.Type, types: Types) -> str:
    """Arrays and vectors with these scalars, or with one scalar everywhere."""
    if not isinstance(type, ir.VectorType | llvm.ArrayType):
        return texts[0]
    inner, count = type.element_type, type.size if isinstance(type, llvm.ArrayType) else type.shape[0]
    spelled = types(inner)
    if len(texts) == 1:
        item = f"{spelled} {_nested(texts, inner, types)}"
        return f"splat ({item})" if isinstance(type, ir.VectorType) else aggregate(type, [item] * count)
    if isinstance(inner, ir.VectorType | llvm.ArrayType):
        step = len(texts) // count
        texts = [_nested(texts[start : start + step], inner, types) for start in range(0, len(texts), step)]
    return aggregate(type, [f"{spelled} {text}" for text in texts])


def gep_indices(op: llvm.GEPOp, dynamic: Sequence[str]) -> list[str]:
    left = iter(dynamic)
    return [next(left) if index == DYNAMIC_INDEX else f"i32 {index}" for index in op.rawConstantIndices.values]


# An aggregate that `llvm.insertvalue` has changed is the members that were put in, over the constant that it was.
_Tree = str | tuple[str, dict[int, "_Tree"]]


def initial_value(region: ir.Region, types: Types) -> str:
    """What the region of a global or an alias returns, as one constant."""
    trees: dict[ir.Value, _Tree] = {}

    def typed(value: ir.Value) -> str:
        return f"{types(value.type)} {_flattened(trees[value], value.type, types)}"

    *ops, end = region.entry
    for op in ops:
        tree: _Tree | None = constant_of(op, types)
        if isinstance(op, llvm.InsertValueOp):
            tree = _inserted(trees[op.container], op.position.values, trees[op.value])
        elif isinstance(op, llvm.GEPOp):
            parts = [typed(op.base), *gep_indices(op, list(map(typed, op.dynamicIndices)))]
            tree = f"getelementptr ({types(op.elem_type.value)}, {', '.join(parts)})"
        elif isinstance(op, _CONSTANT_CASTS):
            tree = f"{op.name.removeprefix('llvm.')} ({typed(op.operands[0])} to {types(op.results[0].type)})"
        elif isinstance(op, llvm.AddOp | llvm.SubOp | llvm.XOrOp):
            tree = f"{op.name.removeprefix('llvm.')} ({', '.join(map(typed, op.operands))})"
        if tree is None:
            raise UntranslatableError(f"LLVM has no constant for the '{op.name}' in its region")
        trees[op.results[0]] = tree
    return _flattened(trees[end.operands[0]], terminator_of(region.entry).operands[0].type, types)


def _inserted(tree: _Tree, position: Sequence[float], value: _Tree) -> _Tree:
    if not position:
        return value
    filler, changed = (tree, {}) if isinstance(tree, str) else tree
    if filler not in _FILLERS.values():
        raise UntranslatableError("its region inserts into a constant that is not zero, undef or poison")
    index = int(position[0])
    return filler, {**changed, index: _inserted(changed.get(index, filler), position[1:], value)}


def _flattened(tree: _Tree, type: ir.Type, types: Types) -> str:
    if isinstance(tree, str):
        return tree
    filler, changed = tree
    inside = enumerate(members(type) or ())
    return aggregate(type, [f"{types(each)} {_flattened(changed.get(at, filler), each, types)}" for at, each in inside])
