"""The syntax of `linalg.map` and `linalg.reduce`, where a body of one op is written as `{ name }` in front."""

from __future__ import annotations

import odsgen_dialects.linalg as linalg
from odsgen import ir
from odsgen.hooks.linalg import bodies, queries, syntax
from odsgen.hooks.prelude.directives.operand_lists import parse_ins_outs, print_ins_outs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    OpT = TypeVar("OpT", bound=ir.Operation)
    Payload = tuple[type[ir.Operation], dict[str, ir.Attribute]]
    Order = Callable[[Sequence[ir.Value]], tuple[ir.Value, ...]]
    """From the arguments of a body, the operands of its one op."""


def _inputs_only(arguments: Sequence[ir.Value]) -> tuple[ir.Value, ...]:
    return tuple(arguments[:-1])


def _output_first(arguments: Sequence[ir.Value]) -> tuple[ir.Value, ...]:
    return (*arguments[-1:], *arguments[:-1])


def parse_map(p: ir.OpParser) -> linalg.MapOp:
    return _parse(p, linalg.MapOp, _inputs_only)


def parse_reduce(p: ir.OpParser) -> linalg.ReduceOp:
    return _parse(p, linalg.ReduceOp, _output_first)


def _parse(p: ir.OpParser, cls: type[OpT], order: Order) -> OpT:
    payload = _parse_payload(p) if p.accept("{") else None
    attributes: dict[str, ir.Attribute] = {}
    syntax.parse_attributes(p, attributes, printed=False)
    inputs, input_types, outputs, output_types = parse_ins_outs(p)
    if cls is linalg.ReduceOp:
        attributes["dimensions"] = syntax.parse_named_integers(p, "dimensions")
    syntax.parse_attributes(p, attributes, printed=True)
    types = [*input_types, *output_types]
    if payload:
        body = _payload_body(p, payload, types, order)
    else:
        body = p.region(p.delimited("(", ")", lambda: p.argument(typed=True)) if p.at("(") else ())
    results = [type for type in output_types if isinstance(type, ir.RankedTensorType)]
    return p.create(cls, [*inputs, *outputs], types, results, attributes, [body])


def _parse_payload(p: ir.OpParser) -> Payload:
    start, name = p.pos, p.keyword()
    cls = p.op_class(name, start)
    attributes: dict[str, ir.Attribute] = {}
    p.attribute_dictionary(attributes)
    p.expect("}")
    return cls, attributes


def _payload_body(p: ir.OpParser, payload: Payload, types: Sequence[ir.Type], order: Order) -> ir.Region:
    cls, attributes = payload
    block = ir.Block([queries.element_type(type) for type in types])
    op = cls.create(operands=order(block.arguments), results=block.argument_types[-1:], attributes=attributes)
    block.append(op)
    block.append(linalg.YieldOp.create(operands=op.results))
    bodies.place_at_op(p, block)
    return ir.Region([block])


def print_map(p: ir.OpPrinter, op: linalg.MapOp) -> str:
    return _print(p, op, _inputs_only)


def print_reduce(p: ir.OpPrinter, op: linalg.ReduceOp) -> str:
    return _print(p, op, _output_first)


def _print(p: ir.OpPrinter, op: linalg.MapOp | linalg.ReduceOp, order: Order) -> str:
    body, inputs, outputs = op.body_region(), op.inputs, op.destinations()
    payload = _only_op(body.entry, order)
    text = _print_payload(p, payload) if payload else ""
    text += " " + print_ins_outs(p, op, inputs, [v.type for v in inputs], outputs, [v.type for v in outputs])
    if isinstance(op, linalg.ReduceOp):
        text += " " + syntax.print_named_integers(p, op, "dimensions", op.dimensions)
    text += p.attribute_dictionary(op, op._property_names)
    return text if payload else text + _print_body(p, body)


def _only_op(block: ir.Block, order: Order) -> ir.Operation | None:
    """The op that the short form would give the whole block back from, if there is one."""
    op, terminator = block.first_op, block.last_op
    if op is None or terminator is None or op.next_op is not terminator or terminator.attributes:
        return None
    has_bare_name = op.name.isascii() and op.name.replace(".", "_").isidentifier()
    is_plain = has_bare_name and not op.regions and ir.UnregisteredOp.PROPERTIES not in op.attributes
    is_wired = op.operands == order(block.arguments) and terminator.operands == op.results
    return op if is_plain and is_wired and op.operands and len(op.results) == 1 else None


def _print_payload(p: ir.OpPrinter, op: ir.Operation) -> str:
    # Of the default values, MLIR leaves out only this one.
    shown = [entry for entry in op.attributes.items() if str(entry[1]) != "#arith.fastmath<none>"]
    return f" {{ {op.name} {p.show.dictionary(shown)} }}" if shown else f" {{ {op.name} }}"


def _print_body(p: ir.OpPrinter, body: ir.Region) -> str:
    outer = p.newline
    p.newline += "  "
    arguments = ", ".join([p.argument(argument) for argument in body.arguments])
    text = f"{p.newline}({arguments}) {p.region(body, arguments=False)}"
    p.newline = outer
    return text
