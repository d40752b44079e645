"""The greedy driver."""

import pytest

from odsgen import ir, rewrite
from odsgen.rewrite.greedy import driver
from odsgen_dialects import arith

ONE_ADD = "func.func @f(%a: i32, %b: i32) -> i32 {\n  %0 = arith.addi %a, %b : i32\n  return %0 : i32\n}"


def turning(old, new, **options):
    @rewrite.pattern(old, name=f"{old.name} to {new.name}", **options)
    def turn(op, rewriter):
        rewriter.replace_op(op, new(op.lhs, op.rhs))
        return True

    return turn


def names(module):
    return [op.name for op in module.walk()][2:]


def test_what_a_pattern_makes_is_rewritten_in_the_same_round():
    module = ir.parse(ONE_ADD)
    patterns = [turning(arith.AddIOp, arith.MulIOp), turning(arith.MulIOp, arith.OrIOp)]
    assert not rewrite.apply_patterns(module, patterns, max_iterations=1)
    assert names(module) == ["arith.ori", "func.return"]
    assert rewrite.apply_patterns(module, patterns, max_iterations=1)


def test_the_higher_benefit_wins():
    module = ir.parse(ONE_ADD)
    rewrite.apply_patterns(module, [turning(arith.AddIOp, arith.MulIOp), turning(arith.AddIOp, arith.OrIOp, benefit=2)])
    assert names(module) == ["arith.ori", "func.return"]


@rewrite.pattern(arith.AddIOp)
def swap(op, rewriter):
    with rewriter.modify(op):
        op.operands = op.operands[::-1]
    return True


@rewrite.pattern(arith.AddIOp)
def grow(op, rewriter):
    rewriter.replace_op(op, arith.AddIOp(arith.AddIOp(op.lhs, op.rhs), op.rhs))
    return True


@pytest.mark.parametrize(
    ("patterns", "culprits"),
    [
        ([swap], "'swap' keeps"),
        ([grow], "'grow' keeps"),
        (
            [
                turning(arith.AddIOp, arith.MulIOp),
                turning(arith.MulIOp, arith.OrIOp),
                turning(arith.OrIOp, arith.MulIOp),
            ],
            "'arith.muli to arith.ori' and 'arith.ori to arith.muli' keep",
        ),
    ],
)
def test_patterns_that_loop_are_named(patterns, culprits, monkeypatch):
    monkeypatch.setattr(driver, "LONGEST_CHAIN", 500)
    with pytest.raises(rewrite.RewriteError, match=f":2:8: error: rewriting does not end: {culprits} applying"):
        rewrite.apply_patterns(ir.parse(ONE_ADD), patterns)


def test_a_long_chain_of_rewrites_is_not_a_loop(monkeypatch):
    monkeypatch.setattr(driver, "LONGEST_CHAIN", 10)

    @rewrite.pattern(arith.SubIOp)
    def absorb(op, rewriter):
        inner = op.lhs.defining_op
        if inner is None:
            return False
        rewriter.replace_op(op, arith.SubIOp(inner.lhs, op.rhs))
        return True

    body = "".join(f"%{i + 1} = arith.muli %{i}, %a : i32\n" for i in range(300))
    module = ir.parse(
        f"func.func @f(%0: i32, %a: i32) -> i32 {{ {body} %r = arith.subi %300, %a : i32 return %r : i32 }}"
    )
    assert rewrite.apply_patterns(module, [absorb])
    assert names(module) == ["arith.subi", "func.return"]


def test_nothing_outside_the_root_is_rewritten():
    module = ir.parse("""
        func.func @f(%a: i32, %b: i32) -> i32 {
          %0 = arith.addi %a, %b : i32
          %1 = scf.execute_region -> i32 {
            %2 = arith.addi %0, %b : i32
            scf.yield %2 : i32
          }
          return %1 : i32
        }""")
    root = next(op for op in module.walk() if op.name == "scf.execute_region")
    rewrite.apply_patterns(root, [turning(arith.AddIOp, arith.MulIOp)])
    assert names(module) == ["arith.addi", "scf.execute_region", "arith.muli", "scf.yield", "func.return"]


def test_an_undecorated_function_is_refused():
    with pytest.raises(TypeError, match="decorate a function with @pattern"):
        rewrite.apply_patterns(ir.parse(ONE_ADD), [lambda op, rewriter: False])


@pytest.mark.parametrize("member", ["converted", "converter", "replace_op_with_groups"])
def test_a_conversion_pattern_is_refused(member):
    widen = rewrite.Pattern(arith.AddIOp, lambda op, rewriter: getattr(rewriter, member), name="widen")
    with pytest.raises(rewrite.RewriteError, match=f":2:8: error: pattern 'widen' uses '{member}', which only"):
        rewrite.apply_patterns(ir.parse(ONE_ADD), [widen])


def test_a_retyping_pattern_is_refused_but_a_misspelt_method_stays_an_attribute_error():
    with pytest.raises(rewrite.RewriteError, match="give it to apply_partial_conversion"):
        rewrite.apply_patterns(ir.parse(ONE_ADD), [rewrite.retyping_pattern(arith.AddIOp)])
    with pytest.raises(AttributeError, match="eraze_op"):
        rewrite.apply_patterns(ir.parse(ONE_ADD), [rewrite.Pattern(arith.AddIOp, lambda op, r: r.eraze_op(op))])
