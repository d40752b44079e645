"""The hand-written half of the scf dialect: a loop's counter, device mappings, and the blocks that no rule gives."""

from __future__ import annotations

from odsgen import ir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen_dialects import scf

_GPU_LOOP_MAPPINGS = ("block", "lane", "memory_space", "thread", "warp", "warpgroup")


def parse_counter(p: ir.OpParser, arguments: list[ir.Argument]) -> None:
    arguments.append(ir.Argument(*p.operand()))


def print_counter(p: ir.OpPrinter, op: ir.Operation, arguments: Sequence[ir.BlockArgument]) -> str:
    return p.value(arguments[0])


def maps_a_loop(entry: ir.Attribute) -> bool:
    """The mappings of a gpu dialect that was imported lack the trait."""
    has_trait = isinstance(entry, ir.DialectAttribute) and "DeviceMappingAttrInterface" in entry.traits
    return has_trait or _gpu_mnemonic(entry) in _GPU_LOOP_MAPPINGS


def is_device_mask(entry: ir.Attribute) -> bool:
    return _gpu_mnemonic(entry) == "mask"


def _gpu_mnemonic(entry: ir.Attribute) -> str | None:
    return entry.mnemonic if isinstance(entry, ir.DialectAttribute) and entry.dialect == "gpu" else None


def build_if(op: scf.IfOp) -> None:
    if op.results:
        op.elseRegion.add_block()


def build_reduce(op: scf.ReduceOp) -> None:
    _add_regions(op, len(op.operands))
    for region, value in zip(op.regions, op.operands, strict=False):
        region.add_block([value.type] * 2)


def build_index_switch(op: scf.IndexSwitchOp) -> None:
    _add_regions(op, 1 + len(op.cases.values))
    for region in op.regions:
        region.add_block()


def _add_regions(op: ir.Operation, count: int) -> None:
    op.regions += tuple([ir.Region() for _ in range(count - len(op.regions))])
    for region in op.regions:
        region.parent_op = op
