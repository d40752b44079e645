"""Directives for the cases of a switch, whether they lead to blocks or hold regions."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.builtin.integers import spell_integer, to_signed, to_unsigned, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Operands = list[ir.Reference]
    Types = list[ir.Type]


def parse_successor_cases(
    p: ir.OpParser, flag_type: ir.Type
) -> tuple[ir.Block, Operands, Types, ir.DenseElementsAttr | None, list[ir.Block], list[Operands], list[Types]]:
    start = p.pos
    p.expect_keyword("default")
    default = read_destination(p)
    labels, cases = [], []
    while p.accept(","):
        labels.append(read_label(p, flag_type))
        cases.append(read_destination(p))
    for _, operands, types in default, *cases:
        p.resolve_all(operands, types, start)
    values = case_labels(flag_type, labels)
    return *default, values, [case[0] for case in cases], [case[1] for case in cases], [case[2] for case in cases]


def case_labels(type: ir.Type, labels: Sequence[int]) -> ir.DenseElementsAttr | None:
    return ir.DenseElementsAttr.get(ir.VectorType.get([len(labels)], type), labels) if labels else None


def read_label(p: ir.OpParser, type: ir.Type) -> int:
    """It may be written as a signed or as an unsigned number."""
    start, label = p.pos, p.integer()
    if not isinstance(type, ir.IntegerType):
        raise p.error(f"expected an integer flag, but got '{type}'", start)
    if label not in (to_signed(label, type.width), to_unsigned(label, type.width)):
        raise p.error(f"case value does not fit in '{type}'", start)
    return wrap(label, type)


def read_destination(p: ir.OpParser) -> tuple[ir.Block, Operands, Types]:
    p.expect(":")
    return read_successor(p)


def read_successor(p: ir.OpParser) -> tuple[ir.Block, Operands, Types]:
    block = p.successor()
    if not p.accept("("):
        return block, [], []
    operands = p.operands()
    p.expect(":")
    types = p.type_list()
    p.expect(")")
    return block, operands, types


def print_successor_cases(
    p: ir.OpPrinter,
    op: ir.Operation,
    flag_type: ir.Type,
    default: ir.Block,
    default_operands: Sequence[ir.Value],
    default_types: Sequence[ir.Type],
    values: ir.DenseElementsAttr | None,
    successors: Sequence[ir.Block],
    operands: Sequence[Sequence[ir.Value]],
    types: Sequence[Sequence[ir.Type]],
) -> str:
    text = f"  default: {spell_destination(p, default, default_operands)}"
    if values is None:
        return text
    for label, block, passed in zip(values.values(), successors, operands, strict=True):
        text += f",{p.newline}  {_print_label(int(label), flag_type)}: {spell_destination(p, block, passed)}"
    return text + p.newline


def _print_label(label: int, type: ir.Type) -> str:
    """Unsigned, as in MLIR, for the widths at which MLIR can read that back."""
    assert isinstance(type, ir.IntegerType)
    return spell_integer(to_unsigned(label, type.width) if type.width < 64 else to_signed(label, type.width))


def spell_destination(p: ir.OpPrinter, block: ir.Block, operands: Sequence[ir.Value]) -> str:
    return f"{p.successor(block)}({p.values(operands)} : {p.types_of(operands)})" if operands else p.successor(block)


def parse_region_cases(p: ir.OpParser) -> tuple[ir.DenseArrayAttr, list[ir.Region]]:
    labels, regions = [], []
    while p.accept_keyword("case"):
        labels.append(p.signed_integer(64))
        regions.append(p.region())
    return ir.DenseArrayAttr.get(ir.IntegerType.get(64), labels), regions


def print_region_cases(
    p: ir.OpPrinter, op: ir.Operation, values: ir.DenseArrayAttr, regions: Sequence[ir.Region]
) -> str:
    if len(values.values) != len(regions):
        raise p.decline()
    cases = zip(values.values, regions, strict=True)
    return "".join([f"{p.newline}case {label} {p.region(region)}" for label, region in cases])


def taken_case(labels: ir.Attribute, key: int) -> int | None:
    if not isinstance(labels, ir.DenseElementsAttr):
        return None
    wanted = ir.IntegerAttr.get(labels.type.element_type, key)
    return next((at + 1 for at in range(labels.type.element_count) if labels.element(at) is wanted), 0)
