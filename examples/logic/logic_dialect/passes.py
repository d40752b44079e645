"""`--lower-logic` turns circuits into functions on integers; `--report-delay` finds their slowest paths."""

from __future__ import annotations

from odsgen import ir, rewrite
from odsgen.rewrite import ConversionRewriter
from odsgen_dialects import arith, func

from . import logic


@rewrite.pattern(logic.CircuitOp)
def lower_circuit(op: logic.CircuitOp, rewriter: ConversionRewriter) -> bool:
    ports = op.function_type.value
    assert isinstance(ports, ir.FunctionType)
    inputs, outputs = ([rewriter.convert_type(port) for port in side] for side in (ports.inputs, ports.results))
    function = func.FuncOp(op.sym_name, ir.FunctionType.get(inputs, outputs))
    rewriter.inline_region(op.body, function.body)
    rewriter.convert_signature(function.body.entry)
    rewriter.erase_op(op)
    return True


@rewrite.pattern(logic.OutputOp)
def lower_output(op: logic.OutputOp, rewriter: ConversionRewriter) -> bool:
    rewriter.replace_op(op, func.ReturnOp(rewriter.converted_all(op.values)))
    return True


@rewrite.pattern(logic.InstanceOp)
def lower_instance(op: logic.InstanceOp, rewriter: ConversionRewriter) -> bool:
    types = [rewriter.convert_type(output.type) for output in op.outputs]
    rewriter.replace_op(op, func.CallOp(types, op.circuit, rewriter.converted_all(op.inputs)))
    return True


@rewrite.pattern(logic.GateOp)
def lower_gate(op: logic.GateOp, rewriter: ConversionRewriter) -> bool:
    combine = {logic.Gate.and_: arith.andi, logic.Gate.or_: arith.ori, logic.Gate.xor: arith.xori}[op.kind]
    rewriter.replace_op(op, combine(rewriter.converted(op.lhs), rewriter.converted(op.rhs)))
    return True


@rewrite.pattern(logic.InvertOp)
def lower_invert(op: logic.InvertOp, rewriter: ConversionRewriter) -> bool:
    wires = rewriter.converted(op.input)
    rewriter.replace_op(op, arith.xori(wires, arith.ConstantOp.integer(wires.type, -1)))
    return True


@rewrite.pattern(logic.SliceOp)
def lower_slice(op: logic.SliceOp, rewriter: ConversionRewriter) -> bool:
    wires, type = rewriter.converted(op.input), rewriter.convert_type(op.result.type)
    shifted = arith.shrui(wires, arith.ConstantOp.integer(wires.type, op.low.value))
    rewriter.replace_op(op, shifted if type is wires.type else arith.trunci(type, shifted))
    return True


@rewrite.define_pass("lower-logic", converts=["logic"])
def lower_logic(module: ir.Operation) -> None:
    """Lower logic to func and arith."""
    converter = rewrite.TypeConverter()
    converter.add_rule(logic.BusType, lambda bus: ir.IntegerType.get(bus.width))
    target = rewrite.ConversionTarget(illegal=[logic])
    patterns = [lower_circuit, lower_output, lower_instance, lower_gate, lower_invert, lower_slice]
    rewrite.apply_partial_conversion(module, target, patterns, converter)


@rewrite.define_pass("report-delay")
def report_delay(module: ir.Operation) -> None:
    """Remark on each circuit how long its slowest output takes, counting an instance as its whole circuit."""
    symbols = ir.SymbolTables()
    known: dict[ir.Operation, int] = {}

    def delay(op: ir.Operation | None) -> int:
        match op:
            case logic.Timed():
                return op.delay()
            case logic.InstanceOp(circuit=name):
                return delay(symbols.lookup(op, name))
            case logic.CircuitOp(body=body):
                if op not in known:
                    ready: dict[ir.Value, int] = dict.fromkeys(body.arguments, 0)
                    for each in body.entry:
                        known[op] = delay(each) + max((ready[value] for value in each.operands), default=0)
                        ready.update(dict.fromkeys(each.results, known[op]))
                return known[op]
        return 0

    for op in module.walk():
        if isinstance(op, logic.CircuitOp):
            rewrite.remark(op, f"settles in {delay(op)} ps")
