"""The functions with which the prelude's traits answer the inliner and the dataflow analyses."""

from __future__ import annotations

from odsgen import ir
from odsgen_dialects.prelude import LoopLikeOpInterface


def built_cast(name: str, value: ir.Value, type: ir.Type) -> ir.Value | None:
    cls, point = ir.Context.current().op_class(name), ir.InsertionPoint.current()
    if cls is None or point is None:
        return None
    cast = cls.create(operands=[value], results=[type])
    point.insert(cast)
    return cast.results[0]


def yielded_results(op: ir.Operation, sender: ir.Operation) -> tuple[ir.Value, ...]:
    if "CarriesValues" in op.traits:  # That trait answers.
        return ()
    if "LoopLikeOpInterface" in op.traits:  # It makes one set of results of many yields, in its own way.
        return op.results
    if sender is op:
        return () if op.regions and all(region.blocks for region in op.regions) else op.results
    return sender.operands if "ReturnLike" in sender.traits else op.results


def carried_after(op: ir.Operation, sender: ir.Operation) -> tuple[ir.Value, ...]:
    loop = LoopLikeOpInterface.of(op)
    return () if loop is None else loop.initial_values() if sender is op else loop.yielded_values()


def carried_results(op: ir.Operation, sender: ir.Operation) -> tuple[ir.Value, ...]:
    """With several regions or ways out, another one may give the results."""
    values = carried_after(op, sender)
    agree = [value.type for value in values] == [result.type for result in op.results]
    ways_out = sum(not block.successors for region in op.regions for block in region.blocks)
    return values if agree and len(op.regions) == ways_out == 1 else op.results
