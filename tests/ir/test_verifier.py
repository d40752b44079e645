"""What the verifier and the op parser say of any op, whatever its dialect."""

import random

import pytest

from odsgen import ir

CASES = {
    "use before definition": (
        "func.func @f() {\n %a = arith.addi %b, %b : i1\n %b = arith.constant true\n return\n}",
        "2:7: error: operand #0 does not dominate this use",
    ),
    "use from outside a function": (
        "%a = arith.constant true\nfunc.func @f() -> i1 {\n return %a : i1\n}",
        "3:2: error: 'func.return' op using value defined outside the region",
    ),
    "no terminator": ("func.func @f() {\n %a = arith.constant true\n}", "2:7: error: block with no terminator, has %"),
    "empty block": ("func.func @f(%a: i1) {\n}", "1:1: error: empty block: expect at least a terminator"),
    "terminator in the middle": (
        "func.func @f() {\n return\n return\n}",
        "2:2: error: 'func.return' op must be the last",
    ),
    "branch to the entry": (
        '"a.b"() ({\n^x:\n "a.c"()[^x] : () -> ()\n}) : () -> ()',
        "1:1: error: entry block of region",
    ),
    "symbol twice": ("func.func private @f()\nfunc.func private @f()", "2:1: error: redefinition of symbol named 'f'"),
    "value twice": (
        "%a = arith.constant true\n%a = arith.constant true\n",
        "2:1: error: redefinition of SSA value '%a'",
    ),
    "undeclared value": ("%a = arith.addi %b, %b : i1", "1:17: error: use of undeclared SSA value name"),
    "undefined block": (
        '"a.b"() ({\n "a.c"()[^x] : () -> ()\n}) : () -> ()',
        "2:10: error: reference to an undefined block",
    ),
    "other type": ("%a = arith.constant true\n%b = arith.addi %a, %a : i8", "2:17: error: use of value '%a' expects"),
    "too many names": ("%a, %b = arith.constant true", "1:1: error: operation defines 1 results but was provided 2"),
    "result number": (
        '%a:2 = "a.b"() : () -> (i1, i1)\n"a.c"(%a#2) : (i1) -> ()',
        "2:7: error: reference to invalid result",
    ),
    "type for an op": ("module {\n i32\n}", "1:9: error: expected operation name in quotes"),
    "unknown op": ("arith.frobnicate", "1:1: error: custom op 'arith.frobnicate' is unknown"),
    "properties": ('"func.return"() <{a}> : () -> ()', "1:1: error: invalid properties {a} for op func.return"),
    "late alias": ('"a.b"() : () -> () loc(#nowhere)', "1:24: error: operation location alias was never defined"),
}


def parse(text, **options):
    return ir.parse(text, ir.Context(allow_unregistered_dialects=True), **options)


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_the_error_and_its_place(text, expected):
    with pytest.raises(ir.Error) as caught:
        parse(text)
    assert str(caught.value).startswith(f"<string>:{expected}")


def test_each_function_reports_its_own_error():
    with pytest.raises(ir.VerificationError) as caught:
        parse("func.func @f(%a: i1) {\n}\nfunc.func @g(%a: i1) {\n}")
    assert [diagnostic.position()[1] for diagnostic in caught.value.diagnostics] == [1, 3]


def test_a_graph_region_may_use_a_value_before_its_definition():
    assert "%0 = arith.addi %true, %true" in str(parse("%a = arith.addi %b, %b : i1\n%b = arith.constant true"))


def test_invalid_ir_prints_in_generic_form():
    assert '"func.return"() : () -> ()' in str(parse("func.return", verify=False))


def test_regions_nest_up_to_the_limit():
    def nested(depth):
        return '"a.b"() ({\n' * depth + '"a.c"() : () -> ()\n' + "}) : () -> ()\n" * depth

    printed = str(parse(nested(500)))
    assert str(parse(printed).clone()) == printed
    with pytest.raises(ir.ParseError, match="nested more than 500 deep"):
        parse(nested(501))


@pytest.mark.parametrize("seed", range(30))
def test_a_block_dominates_those_that_cannot_be_reached_without_it(seed):
    generator, region = random.Random(seed), ir.Region()
    blocks = [region.add_block() for _ in range(9)]
    for block in blocks:
        targets = generator.sample(blocks[1:], generator.randrange(3))
        block.append(ir.UnregisteredOp.named("a.branch").create(successors=targets))

    def reached_without(avoided):
        found = [blocks[0]] if avoided is not blocks[0] else []
        for block in found:
            found += [target for target in block.successors if target is not avoided and target not in found]
        return found

    dominance = ir.Dominance()
    for first in blocks:
        dominated = [second for second in blocks if dominance.block_dominates(first, second)]
        assert dominated == [block for block in blocks if block not in reached_without(first)]
