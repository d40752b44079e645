"""What the analysis decides and the rewrite carries out."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from odsgen import ir
from odsgen.ir.analysis.symbols import SymbolTables
from odsgen.passes.bufferize.places import Place
from odsgen.rewrite.navigation import terminator_of
from odsgen_dialects import func


class Options(NamedTuple):
    function_boundaries: bool
    allocs_from_loops: bool
    unknown_ops: bool
    boundary_layout: str
    unknown_layout: str


class Copy(NamedTuple):
    """An operand that gets a new buffer before its op runs."""

    operand: int
    reason: str
    keeps_elements: bool = True


class Summary(NamedTuple):
    """What a function does with the buffers of its tensor arguments, and where its results lie; all by number."""

    read: set[int]
    written: set[int]
    arguments: dict[int, Place]
    results: dict[int, Place]

    def returned_argument(self, result: int) -> int | None:
        """The argument whose very buffer this result is."""
        view = self.results[result].view
        return next((index for index, place in self.arguments.items() if place.view is view), None)


@dataclass
class Plan:
    options: Options
    symbols: SymbolTables = field(default_factory=SymbolTables)
    summaries: dict[func.FuncOp, Summary] = field(default_factory=dict)
    calls: dict[ir.Operation, Summary] = field(default_factory=dict)  # as assumed there: less is known in a recursion
    copies: dict[ir.Operation, list[Copy]] = field(default_factory=dict)
    tensor_operands: dict[ir.Operation, list[int]] = field(default_factory=dict)  # of each op that has any tensor
    foreign: set[ir.Operation] = field(default_factory=set)  # ops that stay on tensors
    redundant: set[ir.Operation] = field(default_factory=set)  # insertions of a slice that is already in its place
    stable: set[ir.Value] = field(default_factory=set)  # loop arguments that are one buffer in every iteration

    def callee(self, op: ir.Operation) -> func.FuncOp | None:
        found = self.symbols.lookup(op, op.callee) if isinstance(op, func.CallOp) else None
        return found if isinstance(found, func.FuncOp) else None


def is_tensor(value: ir.Value) -> bool:
    return isinstance(value.type, ir.TensorType)


def argument_attribute(function: func.FuncOp, index: int, name: str) -> ir.Attribute | None:
    """The argument's attribute `bufferization.<name>`."""
    dictionaries = function.attributes.get("arg_attrs")
    entry = dictionaries.elements[index] if isinstance(dictionaries, ir.ArrayAttr) else None
    return entry.entries.get(f"bufferization.{name}") if isinstance(entry, ir.DictionaryAttr) else None


def exits(op: ir.Operation) -> list[ir.Operation]:
    """The terminators that leave the op's regions."""
    ends = [terminator_of(block) for region in op.regions for block in region.blocks]
    return [end for end in ends if "ReturnLike" in end.traits]
