"""`--convert-cf-to-llvm`. A branch also converts the arguments of the blocks that it leads to."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.llvm.symbols import string_type
from odsgen.passes.llvm.builder import Builder
from odsgen.passes.llvm.patterns import Lowerings, keep_discardable_attributes
from odsgen.passes.llvm.types import I32, POINTER
from odsgen.rewrite.navigation import region_of
from odsgen_dialects import cf, llvm

LOWERINGS = Lowerings()


@LOWERINGS.of(cf.BranchOp)
def lower_br(op: cf.BranchOp, b: Builder) -> None:
    _finish(op, llvm.BrOp(b.values(op.destOperands), op.dest), b)


@LOWERINGS.of(cf.CondBranchOp)
def lower_cond_br(op: cf.CondBranchOp, b: Builder) -> None:
    if_true, if_false = b.values(op.trueDestOperands), b.values(op.falseDestOperands)
    _finish(op, llvm.CondBrOp(op.condition, if_true, if_false, op.trueDest, op.falseDest, op.branch_weights), b)


@LOWERINGS.of(cf.SwitchOp)
def lower_switch(op: cf.SwitchOp, b: Builder) -> None:
    flag, default, cases = b.value(op.flag), b.values(op.defaultOperands), list(map(b.values, op.caseOperands))
    labels = None
    if op.case_values is not None and cases:
        labels = ir.DenseElementsAttr.get(ir.VectorType.get([len(cases)], flag.type), op.case_values.values())
    _finish(op, llvm.SwitchOp(flag, default, cases, op.defaultDestination, op.caseDestinations, labels), b)


def _finish(old: ir.Operation, new: ir.Operation, b: Builder) -> None:
    keep_discardable_attributes(old, new)
    for block in old.successors:
        if not b.conversion.keeps(block.argument_types):
            b.rewriter.convert_signature(block)


@LOWERINGS.of(cf.AssertOp)
def lower_assert(op: cf.AssertOp, b: Builder) -> None:
    before, after = b.split()
    failure = b.rewriter.create_block(region_of(after))
    name, text = b.fresh_name("assert_msg"), ir.StringAttr.get(op.msg.value + "\0")
    with b.at_module_start():
        llvm.GlobalOp(name, string_type(text), "private", constant=True, value=text, addr_space=0)
    with b.rewriter.at(before):
        llvm.cond_br(op.arg, [], [], after, failure)
    with b.rewriter.at(failure):
        b.call("puts", [llvm.mlir_addressof(POINTER, name)], I32)
        b.call("fflush", [llvm.mlir_zero(POINTER)], I32)  # `abort` would drop what is still in a buffer.
        b.call("abort", [])
        llvm.UnreachableOp()
