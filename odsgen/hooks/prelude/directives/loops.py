"""Directives for the head of a loop: induction variables, bounds, and the values that it carries."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.directives.index_lists import parse_delimited_index_list, print_delimited_index_list
from odsgen.hooks.prelude.directives.regions import parse_arrow_types, print_arrow_types
from odsgen.hooks.prelude.functions import constant_integer
from odsgen.ir.support.syntax import type_of_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Operands = list[ir.Reference]
    Values = Sequence[ir.Value]
    Arguments = Sequence[ir.BlockArgument]


def parse_induction_variable(p: ir.OpParser, arguments: list[ir.Argument]) -> None:
    arguments.append(p.argument())


def print_induction_variable(p: ir.OpPrinter, op: ir.Operation, arguments: Arguments) -> str:
    return p.value(arguments[0])


def parse_induction_variable_type(p: ir.OpParser) -> ir.Type:
    return p.type() if p.accept(":") else ir.IndexType.get()


def print_induction_variable_type(p: ir.OpPrinter, op: ir.Operation, type: ir.Type) -> str:
    # MLIR has two spaces before the colon.
    return "" if isinstance(type, ir.IndexType) else f" : {p.show.spell(type)}"


def parse_initial_values(p: ir.OpParser, keyword: str, arguments: list[ir.Argument]) -> tuple[Operands, list[ir.Type]]:
    if not p.accept_keyword(keyword):
        return [], []
    values = _parse_assignments(p, arguments)
    p.expect("->")
    types = p.result_types()
    if len(types) != len(values):
        raise p.error("mismatch in number of loop-carried values and defined values", p.op_offset)
    return values, types


def print_initial_values(
    p: ir.OpPrinter, op: ir.Operation, keyword: str, arguments: Arguments, values: Values, types: Sequence[ir.Type]
) -> str:
    return f"{keyword}{_print_assignments(p, arguments, values)} -> ({p.types(types)})" if values else ""


def parse_shared_outputs(p: ir.OpParser, arguments: list[ir.Argument]) -> tuple[Operands, list[ir.Type]]:
    start = p.pos
    if not p.accept_keyword("shared_outs"):
        return [], []
    values, types = _parse_assignments(p, arguments), parse_arrow_types(p)
    p.resolve_all(values, types, start)
    return values, types


def print_shared_outputs(
    p: ir.OpPrinter, op: ir.Operation, arguments: Arguments, values: Values, types: Sequence[ir.Type]
) -> str:
    return print_initial_values(p, op, "shared_outs", arguments, values, types)


def parse_initial_values_and_signature(
    p: ir.OpParser, arguments: list[ir.Argument]
) -> tuple[Operands, Sequence[ir.Type], Sequence[ir.Type]]:
    values = _parse_assignments(p, arguments) if p.at("(") else []
    start = p.pos
    p.expect(":")
    signature = type_of_class(p, ir.FunctionType, "function type")
    p.resolve_all(values, signature.inputs, start)
    return values, signature.inputs, signature.results


def print_initial_values_and_signature(
    p: ir.OpPrinter,
    op: ir.Operation,
    arguments: Arguments,
    values: Values,
    types: Sequence[ir.Type],
    results: Sequence[ir.Type],
) -> str:
    assignments = f"{_print_assignments(p, arguments, values)} " if values else ""
    return f"{assignments}: {p.show.function_type(types, results)}"


def _parse_assignments(p: ir.OpParser, arguments: list[ir.Argument]) -> Operands:
    def read() -> ir.Reference:
        arguments.append(p.argument())
        p.expect("=")
        return p.operand()

    return p.delimited("(", ")", read)


def _print_assignments(p: ir.OpPrinter, arguments: Arguments, values: Values) -> str:
    pairs = zip(arguments[-len(values) :], values, strict=True)
    return f"({', '.join([f'{p.value(argument)} = {p.value(value)}' for argument, value in pairs])})"


def parse_reduced_values(p: ir.OpParser) -> tuple[Operands, list[ir.Type]]:
    values = p.delimited("(", ")", p.operand) if p.accept_keyword("init") else []
    return values, parse_arrow_types(p)


def print_reduced_values(p: ir.OpPrinter, op: ir.Operation, values: Values, types: Sequence[ir.Type]) -> str:
    return f"init ({p.values(values)}) {print_arrow_types(p, op, types)}" if values else ""


def parse_loop_bounds(p: ir.OpParser, arguments: list[ir.Argument]) -> tuple[Operands, Operands, Operands]:
    count = _parse_induction_variables(p, arguments)
    p.expect("=")
    lower = _parse_indices(p, count)
    p.expect_keyword("to")
    upper = _parse_indices(p, count)
    p.expect_keyword("step")
    return lower, upper, _parse_indices(p, count)


def print_loop_bounds(
    p: ir.OpPrinter, op: ir.Operation, arguments: Arguments, lower: Values, upper: Values, step: Values
) -> str:
    return f"({p.values(arguments[: len(step)])}) = ({p.values(lower)}) to ({p.values(upper)}) step ({p.values(step)})"


def _parse_induction_variables(p: ir.OpParser, arguments: list[ir.Argument]) -> int:
    variables = p.delimited("(", ")", p.argument)
    arguments += variables
    return len(variables)


def _parse_indices(p: ir.OpParser, count: int) -> Operands:
    start = p.pos
    indices = p.delimited("(", ")", p.operand)
    if len(indices) != count:
        raise p.error(f"expected {count} operands", start)
    p.resolve_all(indices, [ir.IndexType.get()] * count, start)
    return indices


def parse_mixed_loop_bounds(
    p: ir.OpParser, arguments: list[ir.Argument]
) -> tuple[Operands, Operands, Operands, ir.DenseArrayAttr, ir.DenseArrayAttr, ir.DenseArrayAttr]:
    count = _parse_induction_variables(p, arguments)
    if p.accept_keyword("in"):
        upper, static_upper = _parse_mixed_indices(p)
        return [], upper, [], _i64_array([0] * count), static_upper, _i64_array([1] * count)
    p.expect("=")
    lower, static_lower = _parse_mixed_indices(p)
    p.expect_keyword("to")
    upper, static_upper = _parse_mixed_indices(p)
    p.expect_keyword("step")
    step, static_step = _parse_mixed_indices(p)
    return lower, upper, step, static_lower, static_upper, static_step


def print_mixed_loop_bounds(
    p: ir.OpPrinter,
    op: ir.Operation,
    arguments: Arguments,
    lower: Values,
    upper: Values,
    step: Values,
    static_lower: ir.DenseArrayAttr,
    static_upper: ir.DenseArrayAttr,
    static_step: ir.DenseArrayAttr,
) -> str:
    variables = p.values(arguments[: len(static_lower.values)])
    start, end, stride = (
        print_delimited_index_list(p, op, values, static, "(", ")")
        for values, static in ((lower, static_lower), (upper, static_upper), (step, static_step))
    )
    if _are_all(0, lower, static_lower) and _are_all(1, step, static_step):
        return f"({variables}) in {end}"
    return f"({variables}) = {start} to {end} step {stride}"


def _parse_mixed_indices(p: ir.OpParser) -> tuple[Operands, ir.DenseArrayAttr]:
    values, static = parse_delimited_index_list(p, "(", ")")
    p.resolve_all(values, [ir.IndexType.get()] * len(values), p.pos)
    return values, static


def _are_all(number: int, values: Values, static: ir.DenseArrayAttr) -> bool:
    return {number, ir.DYNAMIC}.issuperset(static.values) and all(constant_integer(v) == number for v in values)


def _i64_array(numbers: Sequence[int]) -> ir.DenseArrayAttr:
    return ir.DenseArrayAttr.get(ir.IntegerType.get(64), numbers)
