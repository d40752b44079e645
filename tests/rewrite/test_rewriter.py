"""The rewriter's edits, and that a pattern which declines leaves no trace."""

import pytest

from odsgen import ir, rewrite
from odsgen_dialects import arith, cf, func

CHAIN = """
func.func @f(%a: i32) -> i32 {
  cf.br ^next(%a : i32)
^next(%b: i32):
  %0 = arith.addi %b, %b : i32
  %1 = arith.muli %0, %b : i32
  %2 = arith.subi %1, %b : i32
  %3 = arith.andi %2, %b : i32
  return %3 : i32
}
"""


def only(module, op_class):
    (op,) = [op for op in module.walk() if isinstance(op, op_class)]
    return op


def state(module):
    values = [value for op in module.walk() for value in (*op.results, *op.operands)]
    return ir.to_text(module, debug_info=True), list(module.walk()), [set(value.users) for value in values]


def test_new_ops_land_before_the_matched_op_with_its_location():
    @rewrite.pattern(arith.MulIOp)
    def to_shifts(op, rewriter):
        shifted = arith.ShLIOp(op.lhs, op.rhs)
        rewriter.replace_op(op, shifted)
        cf.AssertOp(arith.CmpIOp("eq", shifted, shifted), "made after the op was erased")
        return True

    module = ir.parse(CHAIN)
    location = only(module, arith.MulIOp).location
    rewrite.apply_patterns(module, [to_shifts], fold=False)
    module.verify()
    block = only(module, arith.ShLIOp).parent_block
    assert [op.name for op in block][:5] == ["arith.addi", "arith.shli", "arith.cmpi", "cf.assert", "arith.subi"]
    assert only(module, arith.CmpIOp).location is location


@pytest.mark.parametrize("op_class", [arith.AddIOp, arith.MulIOp, arith.AndIOp, func.ReturnOp])
def test_splitting_gives_the_same_blocks_whichever_part_moves(op_class):
    module, rewriter = ir.parse(CHAIN), rewrite.Rewriter()
    op = only(module, op_class)
    ops, arguments = op.parent_block.operations, op.parent_block.arguments
    head, tail = rewriter.split_block(op)
    assert (head.operations + tail.operations, tail.first_op) == (ops, op)
    assert (head.arguments, tail.arguments) == (arguments, ())
    with rewriter.at(head):
        cf.BranchOp([], tail)
    module.verify()
    assert list(head.parent_region.blocks[1:]) == [head, tail]


def edit_in_every_way(op, rewriter):
    block, left = op.parent_block, op.lhs
    with rewriter.modify(op):
        op.attributes["note"] = ir.UnitAttr.get()
        op.set_operand(1, left)
    with ir.InsertionPoint.at_block_begin(block):
        first = arith.XOrIOp(block.arguments[0], block.arguments[0])
    rewriter.replace_all_uses(left, first.results[0])
    rewriter.move_op(left.owner, op)
    head, tail = rewriter.split_block(op)
    extra = rewriter.create_block(tail, [left.type])
    rewriter.add_argument(tail, left.type)
    rewriter.erase_arguments(tail, [0])
    rewriter.inline_block(tail, head)
    rewriter.erase_block(extra)
    rewriter.replace_op(op, arith.OrIOp(first, first))
    rewriter.inline_region(head.parent_region, ir.Region())


@pytest.mark.parametrize("op_class", [arith.MulIOp, arith.AndIOp])
def test_a_pattern_that_declines_is_undone(op_class):
    def indecisive(op, rewriter):
        edit_in_every_way(op, rewriter)
        return rewriter.decline("second thoughts")

    module = ir.parse(CHAIN)
    before = state(module)
    assert rewrite.apply_patterns(module, [rewrite.Pattern(op_class, indecisive)], fold=False)
    assert state(module) == before


def test_a_forgotten_return_is_reported():
    @rewrite.pattern("arith.muli")
    def forgetful(op, rewriter):
        rewriter.replace_op(op, op.lhs)

    with pytest.raises(rewrite.RewriteError, match=r"pattern 'forgetful' rewrote 'arith.muli' but returned None"):
        rewrite.apply_patterns(ir.parse(CHAIN), [forgetful])


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda rewriter, op: rewriter.erase_op(op), "'arith.subi' still uses result #0"),
        (lambda rewriter, op: rewriter.replace_op(op, []), "has 1 results, but got 0"),
        (lambda rewriter, op: rewriter.erase_block(op.parent_block), "still branched to"),
        (lambda rewriter, op: rewriter.erase_arguments(op.parent_block, [0]), "#0 is still used"),
        (lambda rewriter, op: rewriter.inline_block(op.parent_block, op), "has 1 arguments, but got 0"),
    ],
)
def test_edits_that_would_break_the_ir_are_refused(misuse, message):
    module = ir.parse(CHAIN)
    before = state(module)
    with pytest.raises(ValueError, match=message):
        misuse(rewrite.Rewriter(), only(module, arith.MulIOp))
    assert state(module) == before


def test_locations_and_argument_types_are_undone_too():
    @rewrite.pattern("func.func")
    def relocate(op, rewriter):
        with rewriter.modify(op):
            op.location = op.body.arguments[0].location = ir.Location.name("changed")
            op.body.arguments[0].type = ir.IndexType.get()
        rewriter.move_op(op.body.entry.first_op, op.body.entry)
        return False

    module = ir.parse("func.func @f(%a: i8) -> i8 { %0 = arith.addi %a, %a : i8 return %0 : i8 }")
    list(module.walk())[2].location = ir.Location.unknown()
    before = ir.to_text(module, debug_info=True)
    rewrite.apply_patterns(module, [relocate])
    assert ir.to_text(module, debug_info=True) == before
