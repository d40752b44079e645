"""Conversions that change types: signatures, casts and materializations."""

import pytest

from odsgen import ir, rewrite
from odsgen.rewrite.conversion.casts import cast_origin, reconcile_casts
from odsgen_dialects import arith, builtin, cf, func, scf

I8, I32 = ir.IntegerType.get(8), ir.IntegerType.get(32)
PROGRAM = """
func.func private @g(i8 {demo.a}, f32) -> i8
func.func @f(%a: i8, %x: f32, %n: index) -> i8 {
  %0 = scf.for %i = %n to %n step %n iter_args(%s = %a) -> i8 {
    %1 = func.call @g(%s, %x) : (i8, f32) -> i8
    scf.yield %1 : i8
  }
  cf.br ^define
^use(%b: i8):
  return %2 : i8
^define:
  %2 = func.call @g(%0, %x) : (i8, f32) -> i8
  cf.br ^use(%2 : i8)
}
"""
ADD = "func.func @f(%a: i8) -> i8 {\n %0 = arith.addi %a, %a : i8\n %1 = arith.addi %0, %a : i8\n return %1 : i8\n}"
STRUCTURE = (func.FuncOp, func.CallOp, func.ReturnOp, cf.BranchOp, scf.ForOp, scf.YieldOp)


def converter_to(outcome):
    converter = rewrite.TypeConverter()
    converter.add_rule(ir.IntegerType, lambda type: outcome if type is I8 else type)
    return converter


@rewrite.pattern(arith.AddIOp)
def widen(op, rewriter):
    rewriter.replace_op(op, arith.AddIOp(rewriter.converted(op.lhs), rewriter.converted(op.rhs)))
    return True


def convert(module, converter, ops, pattern):
    target = rewrite.ConversionTarget()
    target.add_dynamically_legal(*ops, when=converter.is_legal)
    rewrite.apply_partial_conversion(module, target, [pattern], converter)
    module.verify()
    return str(module)


def casts_in(module):
    return [op for op in module.walk() if isinstance(op, builtin.UnrealizedConversionCastOp)]


def test_a_whole_program_changes_type_without_a_cast():
    text = convert(ir.parse(PROGRAM), converter_to(I32), STRUCTURE, rewrite.retyping_pattern(*STRUCTURE))
    assert text == str(ir.parse(PROGRAM.replace("i8", "i32")))


@pytest.mark.parametrize(
    ("types", "signature"),
    [([I32, I32], "@g(i32 {demo.a}, i32 {demo.a}, f32) -> (i32, i32)\n"), ([], "@g(f32)\n")],
)
def test_a_type_can_become_several_or_none(types, signature):
    text = convert(ir.parse(PROGRAM), converter_to(types), STRUCTURE, rewrite.retyping_pattern(*STRUCTURE))
    assert signature in text
    assert "i8" not in text


def test_casts_stand_only_at_the_border_and_know_their_pass():
    module = ir.parse(ADD)
    widening = rewrite.Pass("widen", lambda op: convert(op, converter_to(I32), [arith.AddIOp], widen))
    rewrite.PassManager().add(widening).run(module)
    assert [(cast.inputs[0].type, cast.outputs[0].type) for cast in casts_in(module)] == [(I8, I32), (I32, I8)]
    assert [cast_origin(cast) for cast in casts_in(module)] == ["widen", "widen"]
    assert "widen" not in ir.to_text(module, debug_info=True)

    convert(module, converter_to(I32), STRUCTURE, rewrite.retyping_pattern(*STRUCTURE))
    assert reconcile_casts(casts_in(module)) == []
    assert str(module) == str(ir.parse(ADD.replace("i8", "i32")))


def test_a_materialization_takes_the_place_of_a_cast():
    converter = converter_to(I32)
    converter.add_materialization(lambda types, values: arith.ExtSIOp(I32, values[0]).results)
    converter.add_materialization(lambda types, values: arith.TruncIOp(I8, values[0]).results if I8 in types else None)
    module = ir.parse(ADD)
    convert(module, converter, [arith.AddIOp], widen)
    assert [op.name for op in module.walk()][2:-1] == ["arith.extsi", "arith.addi", "arith.addi", "arith.trunci"]


def test_arguments_can_be_rebuilt_from_their_parts():
    @rewrite.pattern(func.FuncOp)
    def pass_in_halves(op, rewriter):
        with rewriter.modify(op):
            op.attributes["function_type"] = ir.TypeAttr.get(ir.FunctionType.get([I8, I8], [I8]))
        rewriter.convert_signature(op.body.entry, [[I8, I8]], lambda old, parts: arith.OrIOp(*parts).results[0])
        return True

    module, target = ir.parse(ADD), rewrite.ConversionTarget()
    target.add_dynamically_legal(func.FuncOp, when=lambda op: len(op.body.arguments) == 2)
    rewrite.apply_partial_conversion(module, target, [pass_in_halves])
    module.verify()
    assert "%0 = arith.ori %arg0, %arg1 : i8\n    %1 = arith.addi %0, %0" in str(module)


@pytest.mark.parametrize(("outcome", "reason"), [(None, "cannot be converted"), ([I32, I32], "becomes 2 types")])
def test_a_type_that_does_not_convert_is_the_reason_given(outcome, reason):
    with pytest.raises(rewrite.ConversionError, match=f"pattern 'widen' declined 'arith.addi': type 'i8' {reason}"):
        convert(ir.parse(ADD), converter_to(outcome), [arith.AddIOp], widen)


def test_casts_in_a_ring_do_not_trap_the_search():
    module = ir.parse("""
        %0 = builtin.unrealized_conversion_cast %1 : i8 to i16
        %1 = builtin.unrealized_conversion_cast %0 : i16 to i8
        %2 = builtin.unrealized_conversion_cast %1 : i8 to i32""")
    first, second, _ = casts_in(module)
    remaining = reconcile_casts(casts_in(module))
    assert set(remaining) <= {first, second}
    module.verify()
