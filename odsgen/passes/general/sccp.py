"""`--sccp`: replaces each value that is constant on every path that can be taken."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite.constants import make_constant
from odsgen.rewrite.dataflow.constants import ConstantAnalysis
from odsgen.rewrite.effects import CHANGES, effects_of, is_dead


def propagate_constants(root: ir.Operation) -> None:
    replacer = _Replacer(ConstantAnalysis().run(root))
    effects: dict[ir.Operation, int] = {}
    changing = {op for op in root.walk(post_order=True) if op.regions and effects_of(op, effects) & CHANGES}
    pending = _blocks_of(root, None)
    while pending:
        block, home = pending.pop()
        for op in block.operations:
            replaced = [replacer.replace(result, home) for result in op.results]
            if all(replaced) and op not in changing and is_dead(op):
                op.erase()
            elif op.regions:
                pending += _blocks_of(op, home)
        for argument in block.arguments:
            replacer.replace(argument, home)


def _blocks_of(op: ir.Operation, home: ir.Block | None) -> list[tuple[ir.Block, ir.Block]]:
    """Each with the entry block to which its constants go, the first block of each region last."""
    outer = home if op.is_registered and "IsolatedFromAbove" not in op.traits else None
    return [(block, outer or region.entry) for region in op.regions for block in reversed(region.blocks)]


class _Replacer:
    def __init__(self, constants: ConstantAnalysis) -> None:
        self._constants = constants
        self._shared: dict[tuple[object, ...], ir.Operation | None] = {}

    def replace(self, value: ir.OpResult | ir.BlockArgument, home: ir.Block) -> bool:
        attribute = self._constants[value]
        if attribute is None:
            return False
        origin = self._constants._origins[value]
        key = home, origin._dialect, attribute, value.type
        if key not in self._shared:
            self._shared[key] = made = make_constant(origin, attribute, value.type)
            if made is not None:
                home.insert(made, home.first_op)
        constant = self._shared[key]
        if constant is not None:
            value.replace_all_uses_with(constant.results[0])
        return constant is not None
