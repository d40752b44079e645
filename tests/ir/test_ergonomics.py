"""What makes ops pleasant in Python: errors at the line that built them, reprs and `match`."""

import sys

import pytest

from odsgen import ir, rewrite
from odsgen_dialects import arith

I32, F32 = ir.IntegerType.get(32), ir.parse_type("f32")
INTEGER, FLOAT = ir.Block([I32, F32]).arguments


def this_line():
    return sys._getframe(1).f_lineno


def position(op):
    return op.error("is wrong").diagnostics[0].position()


def test_an_error_shows_the_call_that_built_the_op():
    value, line = arith.addi(FLOAT, FLOAT), this_line()
    with pytest.raises(ir.VerificationError) as caught:
        value.owner.verify()
    head, excerpt, caret = str(caught.value).splitlines()
    assert head.startswith(f"{__file__}:{line}:19: error: 'arith.addi' op")
    assert excerpt[caret.index("^") :].startswith("arith.addi(FLOAT")


def test_every_way_of_building_is_followed():
    ops, line = [arith.AddIOp(FLOAT, FLOAT), arith.ConstantOp.integer(I32, 1), arith.AddIOp.create()], this_line()
    assert {position(op)[:2] for op in [*ops, ops[0].clone()]} == {(__file__, line)}


def test_a_given_location_wins_and_none_is_made_up():
    assert position(arith.AddIOp(FLOAT, FLOAT, loc=ir.Location.file("a.c", 3, 4))) == ("a.c", 3, 4)
    op = arith.AddIOp(FLOAT, FLOAT)
    assert op.location is ir.Location.unknown()
    op.location = ir.Location.file("b.c", 5, 6)
    assert position(op) == ("b.c", 5, 6)


def test_code_without_a_file_has_a_line_too():
    op = eval(compile("\narith.AddIOp(FLOAT, FLOAT)", "<typed>", "eval"))
    assert str(op.error("is wrong")) == "<typed>:2:1: error: 'arith.addi' op is wrong"


def test_an_op_from_a_pattern_is_where_the_matched_one_was():
    @rewrite.pattern(arith.AddIOp)
    def to_sub(op, rewriter):
        rewriter.replace_op(op, arith.SubIOp(op.lhs, op.rhs))
        return True

    text = "func.func @f(%a: i8, %b: i8) -> i8 {\n%c = arith.addi %a, %b : i8\nreturn %c : i8 }"
    rewrite.apply_patterns(module := ir.parse(ir.Source(text, "in.mlir")), [to_sub])
    assert [position(op) for op in module.walk() if isinstance(op, arith.SubIOp)] == [("in.mlir", 2, 6)]


def test_a_repr_is_one_short_line():
    op = arith.ConstantOp.integer(I32, 7)
    assert repr(op) == "<arith.constant {value = 7 : i32}: () -> (i32)>"
    op.attributes["zz"] = ir.StringAttr.get("z" * 1000)
    assert repr(op).endswith("zzz...}: () -> (i32)>") and len(repr(op)) < 150
    assert repr(arith.AddIOp.__new__(arith.AddIOp)) == "<arith.addi, not built yet>"


def test_match_takes_ops_apart():
    match arith.AddIOp(INTEGER, arith.ConstantOp.integer(I32, 7)):
        case arith.AddIOp(x, ir.OpResult(owner=arith.ConstantOp(value=ir.IntegerAttr(value=n)))):
            assert (x, n) == (INTEGER, 7)
        case other:
            pytest.fail(f"{other!r} is not matched")


def test_an_error_can_have_notes_at_other_ops():
    text = "%a = arith.constant 1\n%b = arith.addi %a, %a : i64"
    _, constant, add = ir.parse(ir.Source(text, "in.mlir")).walk()
    error = add.error("is wrong", notes=[ir.Diagnostic.at(constant, "because of this", severity="note")])
    heads = str(error).splitlines()[::3]
    assert heads == ["in.mlir:2:6: error: 'arith.addi' op is wrong", "in.mlir:1:6: note: because of this"]


def test_the_parts_of_ir_say_what_they_are():
    module = ir.parse("func.func @f(%a: i8) {\n%b = arith.addi %a, %a : i8\nreturn }")
    _, function, add, _ = module.walk()
    parts = function.body, function.body.entry, add.lhs, add.result, ir.InsertionPoint(add), ir.SymbolTable(module)
    assert list(map(repr, parts)) == [
        "<region with 1 blocks>",
        "<block (i8) with 2 ops>",
        "<block argument #0: i8>",
        "<result #0 of arith.addi: i8>",
        f"<insertion point before {add!r}>",
        "<symbol table of builtin.module with 1 symbols>",
    ]


def test_an_error_can_be_a_plain_message():
    assert str(ir.Error("nothing to lower")) == "error: nothing to lower"
