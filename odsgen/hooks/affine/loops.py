"""Directives for the heads of affine loops, and the block of `affine.if` that no rule gives."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.affine.maps import constant_map, grouped_results, groups_of, symbol_map
from odsgen.hooks.affine.syntax import OperandReader, parse_map_operands, print_map_operands, spell_expressions
from odsgen.hooks.prelude.directives.loops import parse_initial_values, print_initial_values
from odsgen.hooks.prelude.directives.regions import parse_arrow_types
from odsgen_dialects import arith

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Operands = list[ir.Reference]
    Values = Sequence[ir.Value]
    Arguments = Sequence[ir.BlockArgument]

_INDEX = ir.IndexType.get()
_I64 = ir.IntegerType.get(64)


def build_if(op: ir.Operation) -> None:
    if op.results:
        op.regions[1].add_block()


def parse_counter(p: ir.OpParser, arguments: list[ir.Argument]) -> None:
    arguments.append(p.argument())


def print_counter(p: ir.OpPrinter, op: ir.Operation, arguments: Arguments) -> str:
    return p.argument(arguments[0]).replace(": index", "", 1)


def parse_bound(p: ir.OpParser, keyword: str) -> tuple[ir.AffineMapAttr, Operands]:
    has_keyword = p.accept_keyword(keyword)
    if operands := p.operands():
        if len(operands) > 1:
            raise p.error("expected only one loop bound operand", p.op_offset)
        p.resolve(operands[0], _INDEX)
        return symbol_map(), operands
    start, bound = p.pos, p.attribute(_INDEX)
    if isinstance(bound, ir.IntegerAttr):
        return constant_map([bound.signed]), []
    if not isinstance(bound, ir.AffineMapAttr):
        raise p.error("expected valid affine map representation for loop bounds", p.op_offset)
    operands = parse_map_operands(p, bound.value)
    if bound.value.num_results > 1 and not has_keyword:
        side = "lower" if keyword == "max" else "upper"
        raise p.error(f"{side} loop bound affine map with multiple results requires '{keyword}' prefix", start)
    return bound, operands


def print_bound(p: ir.OpPrinter, op: ir.Operation, keyword: str, map: ir.AffineMapAttr, operands: Values) -> str:
    match map.value:
        case ir.AffineMap(0, 0, [ir.AffineConstantExpr(number)]):
            return str(number)
        case ir.AffineMap(0, 1, [ir.AffineSymbolExpr()]):
            return p.value(operands[0])
    text = print_map_operands(p, map, operands)
    return text if map.value.num_results == 1 else f"{keyword} {text}"


def parse_step(p: ir.OpParser) -> ir.IntegerAttr:
    if not p.accept_keyword("step"):
        return ir.IntegerAttr.get(_INDEX, 1)
    start, step = p.pos, p.attribute(_INDEX)
    if not isinstance(step, ir.IntegerAttr) or step.signed < 0:
        raise p.error("expected step to be representable as a positive signed integer", start)
    return step


def print_step(p: ir.OpPrinter, op: ir.Operation, step: ir.IntegerAttr) -> str:
    return "" if step.value == 1 else f"step {step.value}"


def parse_iteration_arguments(p: ir.OpParser, arguments: list[ir.Argument]) -> tuple[Operands, list[ir.Type]]:
    values, types = parse_initial_values(p, "iter_args", arguments)
    p.resolve_all(values, types)
    return values, types


def print_iteration_arguments(
    p: ir.OpPrinter, op: ir.Operation, arguments: Arguments, values: Values, types: Sequence[ir.Type]
) -> str:
    return print_initial_values(p, op, "iter_args", arguments, values, types)


def parse_parallel_bounds(
    p: ir.OpParser, arguments: list[ir.Argument]
) -> tuple[ir.AffineMapAttr, ir.DenseElementsAttr, ir.AffineMapAttr, ir.DenseElementsAttr, ir.ArrayAttr, Operands]:
    arguments += p.delimited("(", ")", p.argument)
    for argument in arguments:
        argument.type = _INDEX
    p.expect("=")
    lower, lower_groups, lower_operands = _parse_groups(p, "max")
    p.expect_keyword("to")
    upper, upper_groups, upper_operands = _parse_groups(p, "min")
    steps = _parse_steps(p) if p.accept_keyword("step") else [1] * len(arguments)
    steps_attribute = ir.ArrayAttr.get([ir.IntegerAttr.get(_I64, step) for step in steps])
    return lower, lower_groups, upper, upper_groups, steps_attribute, lower_operands + upper_operands


def _parse_groups(p: ir.OpParser, keyword: str) -> tuple[ir.AffineMapAttr, ir.DenseElementsAttr, Operands]:
    reader = OperandReader(p)
    groups = p.delimited("(", ")", lambda: reader.several("(", ")") if p.accept_keyword(keyword) else [reader.single()])
    map, operands = reader.finish([result for group in groups for result in group])
    p.resolve_all(operands, [_INDEX] * len(operands))
    return map, groups_of([len(group) for group in groups]), operands


def _parse_steps(p: ir.OpParser) -> list[int]:
    written = OperandReader(p).several("(", ")")
    steps = [step.value for step in written if isinstance(step, ir.AffineConstantExpr)]
    if len(steps) != len(written):
        raise p.error("steps must be constant integers", p.op_offset)
    return steps


def print_parallel_bounds(
    p: ir.OpPrinter,
    op: ir.Operation,
    arguments: Arguments,
    lower: ir.AffineMapAttr,
    lower_groups: ir.Attribute,
    upper: ir.AffineMapAttr,
    upper_groups: ir.Attribute,
    steps: ir.ArrayAttr,
    operands: Values,
) -> str:
    start = _print_groups(p, "max", lower, lower_groups, operands)
    end = _print_groups(p, "min", upper, upper_groups, operands[lower.value.num_dims + lower.value.num_symbols :])
    numbers = [p.show.without_type(step) for step in steps]
    stride = f" step ({', '.join(numbers)})" if set(numbers) - {"1"} else ""
    return f"({p.values(arguments)}) = ({start}) to ({end}){stride}"


def _print_groups(p: ir.OpPrinter, keyword: str, map: ir.AffineMapAttr, groups: ir.Attribute, operands: Values) -> str:
    texts = []
    for group in grouped_results(map, groups):
        text = spell_expressions(p, group, operands, map.value.num_dims)
        texts.append(text if len(group) == 1 else f"{keyword}({text})")
    return ", ".join(texts)


def parse_reductions(p: ir.OpParser) -> tuple[ir.ArrayAttr, list[ir.Type]]:
    kinds = []
    if p.accept_keyword("reduce"):
        p.expect("(")
        kinds = p.comma_separated(lambda: _parse_kind(p))
        p.expect(")")
    return ir.ArrayAttr.get(kinds), parse_arrow_types(p)


def _parse_kind(p: ir.OpParser) -> ir.IntegerAttr:
    start, name = p.pos, p.string()
    for kind in arith.AtomicRMWKind:
        if str(kind) == name:
            return ir.IntegerAttr.get(_I64, kind.value)
    raise p.error(f"invalid reduction value: {p.text[start : p.string_end(start)]}", start)


def print_reductions(p: ir.OpPrinter, op: ir.Operation, kinds: ir.ArrayAttr, types: Sequence[ir.Type]) -> str:
    names = [f'"{arith.AtomicRMWKind(kind.value)!s}"' for kind in kinds if isinstance(kind, ir.IntegerAttr)]
    return f"reduce ({', '.join(names)}) -> ({p.types(types)})" if types else ""
