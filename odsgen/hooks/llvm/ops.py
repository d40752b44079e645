"""The lists in the llvm dialect's ops: indices, operand bundles and cases."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.directives import branches
from odsgen.ir.builtin.integers import spell_integer, to_signed
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    OperandGroups = Sequence[Sequence[ir.Reference]]
    TypeGroups = Sequence[Sequence[ir.Type]]

DYNAMIC_INDEX = -(1 << 31)


def can_index(container: ir.Type, indices: Sequence[int]) -> bool:
    for index in indices:
        if isinstance(container, llvm.StructType) and 0 <= index < len(container.body):
            container = container.body[index]
        elif isinstance(container, llvm.ArrayType | ir.VectorType):
            container = container.element_type
        else:
            return False
    return True


def parse_gep_indices(p: ir.OpParser) -> tuple[Sequence[ir.Reference], ir.DenseArrayAttr]:
    values: list[ir.Reference] = []

    def read() -> int:
        if p.peek() == "%":
            values.append(p.operand())
            return DYNAMIC_INDEX
        start, index = p.pos, p.integer()
        if not DYNAMIC_INDEX < index < -DYNAMIC_INDEX:
            raise p.error("integer value too large", start)
        return index

    constants = [] if p.at("]") else p.comma_separated(read)
    return values, ir.DenseArrayAttr.get(ir.IntegerType.get(32), constants)


def print_gep_indices(
    p: ir.OpPrinter, op: ir.Operation, values: Sequence[ir.Value], constants: ir.DenseArrayAttr
) -> str:
    left = iter(values)
    return ", ".join([p.value(next(left)) if index == DYNAMIC_INDEX else str(index) for index in constants.values])


def parse_op_bundles(p: ir.OpParser) -> tuple[OperandGroups, TypeGroups, ir.ArrayAttr | None]:
    bundles = p.delimited("[", "]", lambda: _parse_bundle(p)) if p.at("[") else []
    tags = ir.ArrayAttr.get([ir.StringAttr.get(tag) for tag, _, _ in bundles]) if bundles else None
    return [operands for _, operands, _ in bundles], [types for _, _, types in bundles], tags


def _parse_bundle(p: ir.OpParser) -> tuple[str, list[ir.Reference], list[ir.Type]]:
    tag = p.string()
    p.expect("(")
    operands = p.operands()
    types = p.type_list() if p.accept(":") else []
    p.expect(")")
    p.match_types(operands, len(types))
    return tag, operands, types


def print_op_bundles(
    p: ir.OpPrinter,
    op: ir.Operation,
    groups: Sequence[Sequence[ir.Value]],
    types: TypeGroups,
    tags: ir.ArrayAttr | None,
) -> str:
    if not groups or tags is None:
        return ""
    bundles = [
        p.show.spell(tag) + (f"({p.values(group)} : {p.types_of(group)})" if group else "()")
        for tag, group in zip(tags.elements, groups, strict=True)
    ]
    return f"[{', '.join(bundles)}]"


def parse_switch_cases(
    p: ir.OpParser, flag_type: ir.Type
) -> tuple[ir.DenseElementsAttr | None, Sequence[ir.Block], OperandGroups, TypeGroups]:
    cases = p.delimited("[", "]", lambda: (branches.read_label(p, flag_type), *branches.read_destination(p)))
    values = branches.case_labels(flag_type, [case[0] for case in cases])
    return values, [case[1] for case in cases], [case[2] for case in cases], [case[3] for case in cases]


def print_switch_cases(
    p: ir.OpPrinter,
    op: ir.Operation,
    flag_type: ir.Type,
    values: ir.DenseElementsAttr | None,
    blocks: Sequence[ir.Block],
    operands: Sequence[Sequence[ir.Value]],
    types: TypeGroups,
) -> str:
    assert isinstance(flag_type, ir.IntegerType)
    lines = [
        f"{p.newline}  {spell_integer(to_signed(label, flag_type.width))}: {branches.spell_destination(p, to, passed)}"
        for label, to, passed in zip(values.values() if values else (), blocks, operands, strict=True)
    ]
    return f"[{','.join(lines)}{p.newline}]"
