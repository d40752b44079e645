"""What named ops have without saying so, a body and perhaps indexing maps: adding it, and recognising it."""

from __future__ import annotations

import re
from functools import lru_cache

import odsgen_dialects.linalg as linalg
from odsgen import ir
from odsgen.hooks.linalg import queries
from odsgen.hooks.linalg.terms import TermBuilder
from odsgen.ir.support.checks import check_attributes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    # An op of a body: its class, the positions of its operands among the body's values, its types and attributes.
    Step = tuple[type[ir.Operation], list[int], list[ir.Type], ir.DictionaryAttr]


def build_implicit_body(op: ir.Operation) -> None:
    try:
        _complete(op, ir.Context.current())
    except ValueError as error:
        op.erase()
        raise ValueError(f"{op.name}: {error}") from None
    for inner in op.regions[0].entry:
        inner.location = op.location


def complete_parsed(p: ir.OpParser, op: ir.Operation) -> None:
    try:
        check_attributes(op)
    except ir.Error as error:
        raise p.error(error.diagnostics[0].message, _start_of_parts(p)) from None
    if fault := _count_fault(op):
        raise p.error(fault)
    if op.regions[0].blocks:  # The directive `ImplicitBody` has made it.
        return
    block = op.regions[0].add_block(_element_types(op))
    try:
        _complete(op, p.context)
    except ValueError as error:
        raise p.error(str(error), _start_of_parts(p)) from None
    place_at_op(p, block)


def _start_of_parts(p: ir.OpParser) -> int:
    """Where MLIR points: at the dictionary in front of the operands, or else at their keyword."""
    found = re.compile(r"//.*|(\{|\b(?:ins|outs)\b)").finditer(p.text, p.op_offset, p.pos)
    return next((each.start() for each in found if each[1]), p.op_offset)


def place_at_op(p: ir.OpParser, block: ir.Block) -> None:
    """The block is not in the text, so errors in it point to the op being read."""
    for item in (*block.arguments, *block):
        item._location, item._offset = p.source, p.op_offset


def _complete(op: ir.Operation, context: ir.Context) -> None:
    assert isinstance(op, linalg.ImplicitBodyInterface)
    if fault := _count_fault(op):
        raise ValueError(fault)
    fill_body(op.regions[0].entry, op.body_term(), context)
    if _lacks_its_maps(op) and (maps := queries.usual_maps_of(op)) is not None:
        op.attributes["indexing_maps"] = ir.ArrayAttr.get(maps)


def _count_fault(op: ir.Operation) -> str | None:
    assert isinstance(op, linalg.ImplicitBodyInterface)
    expected = op.input_count() + 1
    return None if len(op.operands) == expected else f"expected {expected} operands, but got {len(op.operands)}"


def _lacks_its_maps(op: ir.Operation) -> bool:
    return "indexing_maps" in op._unstored_defaults and "indexing_maps" not in op._attributes.entries


def _element_types(op: ir.Operation) -> tuple[ir.Type, ...]:
    return tuple([queries.element_type(value.type) for value in op.operands])


def fill_body(block: ir.Block, term: ir.Attribute, context: ir.Context) -> None:
    values: list[ir.Value] = [*block.arguments]
    for cls, positions, types, attributes in _recipe(term, block.argument_types, context):
        op = object.__new__(cls)
        op._initialize(tuple([values[at] for at in positions]), types, attributes, (), (), None)
        block.append(op)
        values += op.results


@lru_cache(maxsize=256)
def _recipe(term: ir.Attribute, types: Iterable[ir.Type], context: ir.Context) -> list[Step]:
    """Many ops have one body, which is quicker to copy than to work out."""
    block = ir.Block(types)
    block.append(linalg.YieldOp.create(operands=[TermBuilder(block, context).value(term)]))
    values = [*block.arguments, *(result for op in block for result in op.results)]
    return [
        (type(op), [*map(values.index, op.operands)], [result.type for result in op.results], op._attributes)
        for op in block
    ]


def has_implicit_body(op: ir.Operation) -> bool:
    assert isinstance(op, linalg.LinalgStructuredInterface)
    assert isinstance(op, linalg.ImplicitBodyInterface)
    if _count_fault(op) or len(op.input_values()) != op.input_count():
        return False
    return _outline(op.regions[0].entry) == _usual_outline(op.body_term(), _element_types(op), ir.Context.current())


@lru_cache(maxsize=256)
def _usual_outline(term: ir.Attribute, types: Iterable[ir.Type], context: ir.Context) -> list[object] | None:
    block = ir.Block(types)
    try:
        fill_body(block, term, context)
    except ValueError:
        return None
    return _outline(block)


def _outline(block: ir.Block) -> list[object]:
    """Equal for blocks that compute the same in the same way. Passes move constants out, so those may be anywhere."""
    numbers: dict[ir.Value, int] = {argument: argument.index for argument in block.arguments}
    outline: list[object] = []
    for op in block:
        if op.name != "arith.constant" or not op.results[0].has_uses:
            operands = [numbers[value] if value in numbers else _constant(value) for value in op.operands]
            outline.append((op.name, operands, [result.type for result in op.results], op._attributes))
            for result in op.results:
                numbers[result] = len(numbers)
    return outline


def _constant(value: ir.Value) -> ir.DictionaryAttr | None:
    op = value.defining_op
    return op._attributes if op and op.name == "arith.constant" else None
