"""What `fold` and `make_constant` refuse, whatever a hook gives."""

import pytest

from odsgen import ir, rewrite
from odsgen.loading import load_definitions
from odsgen.passes.general.canonicalize import canonicalize
from odsgen.rewrite import constant_value, folding
from odsgen.rewrite.constants import make_constant
from odsgen.rewrite.dialects import Rewrites
from odsgen_dialects import arith, index

I8, I16 = ir.IntegerType.get(8), ir.IntegerType.get(16)


def op_folded_by(hook):
    cls = type("DemoOp", (ir.Operation,), {"__slots__": (), "name": "demo.op"})
    ir.Dialect("demo", ops=[cls], rewrites=lambda: Rewrites(folds={cls: hook}))
    return cls.create(operands=ir.Block([I8, I16]).arguments, results=[I8])


def test_only_a_value_of_the_same_type_replaces_a_result():
    op = op_folded_by(lambda op: op.operands[0])
    assert folding.fold(op) == (op.operands[0],)
    assert folding.fold(op_folded_by(lambda op: op.operands[1])) is None
    assert folding.fold(op_folded_by(lambda op: op.results[0])) is None


def test_a_hook_that_gives_something_else_is_named():
    def fold_op(op):
        return 3

    with pytest.raises(ir.Error, match="'fold_op', that must give values or attributes, but gave 3"):
        folding.fold(op_folded_by(fold_op))


def test_the_first_constant_op_that_verifies_is_used():
    op, three = index.SizeOfOp(), ir.IntegerAttr.get(I8, 3)
    assert isinstance(make_constant(op, ir.BoolAttr.get(True), ir.IntegerType.get(1)), index.BoolConstantOp)
    constant = make_constant(op, three, I8)
    assert isinstance(constant, arith.ConstantOp)
    assert constant_value(constant.result) is three
    assert make_constant(op, three, I16) is None


def test_an_op_that_uses_its_own_result_stays():
    text = """%z = arith.constant 0 : i8
        %a = arith.addi %a, %z : i8
        %b = arith.andi %b, %b : i8
        "t.use"(%a, %b) : (i8, i8) -> ()"""
    with ir.Context(allow_unregistered_dialects=True):
        module = ir.parse(text)
        canonicalize(module, test_convergence=True)
    assert [op.name for op in module.walk()][2:] == ["arith.addi", "arith.andi", "t.use"]


def test_a_dialect_without_a_constant_op_is_told_what_to_add():
    with pytest.raises(rewrite.RewriteError, match="its dialect has no op to hold one; import a dialect that has"):
        make_constant(op_folded_by(print), ir.IntegerAttr.get(I8, 3), I8)


@pytest.mark.parametrize(
    ("effect", "is_kept"), [("Pure", False), ("Commutative", False), ("MemWrite", True), ("MemRead", True)]
)
@pytest.mark.parametrize(
    ("definition", "first", "second"),
    [
        ("operands: {a: I8}, traits: [CastOpInterface, %s]", "(%x) : (i8)", "(%first) : (i8)"),
        ("operands: {a: I8}, traits: [Involution, %s]", "(%x) : (i8)", "(%first) : (i8)"),
        ("operands: {a: I8}, traits: [Idempotent, %s]", "(%x) : (i8)", "(%first) : (i8)"),
        ("operands: {a: I8, b: I8}, traits: [Idempotent, %s]", "(%x, %x) : (i8, i8)", "(%x, %x) : (i8, i8)"),
        (
            "attributes: {value: I8Attr}, traits: [ConstantLike, %s]",
            "() {value = 1 : i8} : ()",
            "() {value = 1 : i8} : ()",
        ),
    ],
)
def test_a_trait_removes_no_op_that_declares_an_effect(tmp_path, definition, first, second, effect, is_kept):
    (tmp_path / "d.yaml").write_text(f"odsgen: 1\ndialect: d\nops:\n  a: {{results: {{r: I8}}, {definition % effect}}}")
    text = f"""func.func @f(%x: i8) -> (i8, i8) {{
        %first = "d.a"{first} -> i8
        "t.write"() : () -> ()
        %second = "d.a"{second} -> i8
        return %first, %second : i8, i8
    }}"""
    with ir.Context(allow_unregistered_dialects=True):
        load_definitions(tmp_path / "d.yaml")
        canonicalize(module := ir.parse(text))
    assert (str(module).count('"d.a"') == 2) is is_kept
