"""Constraints and rules that nothing satisfies are found, and those that only a few things satisfy are not."""

import pytest

BOX = """
types:
  box:
    parameters: {element: AnySignlessInteger, size: int}
    rules: {it is not empty: $size > 0}
"""


def pair(first, second, *more):
    return f'operands: {{a: "{first}", b: "{second}"}}', *more


@pytest.mark.parametrize(
    "entries",
    [
        pair("AnyInteger", "AnyFloat", 'traits: ["AllTypesMatch<[a, b]>"]'),
        pair("I32", "I64", "traits: [SameTypeOperands]"),
        pair("SI32", "AnySignlessInteger", "traits: [SameTypeOperands]"),
        pair("F32 | F64", "I1 | BF16", "traits: [SameTypeOperands]"),
        pair("AnyTensor", "AnyMemRef", "traits: [SameTypeOperands]"),
        pair("TensorOf<[F32]>", "MemRefOf<[I8, I16]>", 'traits: ["AllElementTypesMatch<[a, b]>"]'),
        pair("FloatLike", "SignlessIntegerLike", "traits: [SameOperandsElementType]"),
        pair("1DTensorOf<[F32]>", "2DTensorOf<[F32]>", 'traits: ["AllShapesMatch<[a, b]>"]'),
        pair("1DTensorOf<[F32]>", "2DTensorOf<[F32]>", "traits: [SameOperandsShape]"),
        pair("AnyRankedTensor", "AnyUnrankedTensor", 'traits: ["AllRanksMatch<[a, b]>"]'),
        pair("I32", "AnyTensor", 'traits: ["AllShapesMatch<[a, b]>"]'),
        pair("TensorOf<[F32]>", "I32", "rules: {r: type($b) == element_type($a)}"),
        pair("AnyType", "AnyType", "rules: {r: type($a) == type($b), s: type($a) != type($b)}"),
        pair("AnyShaped", "AnyShaped", "rules: {r: rank($a) < rank($b), s: rank($b) + 1 <= rank($a)}"),
        pair("AnyInteger", "AnyInteger", "rules: {r: type($a).width > 64, s: $b is I32, t: type($a) == type($b)}"),
        pair("VectorOfLength<[4]>", "VectorOfLength<[8]>", "traits: [SameTypeOperands]"),
        pair("I32", "TensorOf<[F64]>", "rules: {r: bit_width($a) == bit_width($b)}"),
        pair("BoxType", "F32", "rules: {r: type($a) == type($b)}"),
        ("operands: {a: I32}", "results: {b: F32}", "traits: [SameOperandsAndResultType]"),
        ("operands: {a: I32}", "results: {b: I32}", "traits: [ResultsAreFloatLike]"),
    ],
)
def test_parts_and_rules_that_contradict_one_another(op_findings, expect, entries):
    expect(op_findings(*entries, before=BOX), "unsatisfiable", "contradicts")


@pytest.mark.parametrize(
    "entries",
    [
        ["operands: {a: AnyInteger & AnyFloat}"],
        ["operands: {a: 'TensorOf<[AnyTensor]>'}"],
        ["operands: {a: I32 & not AnySignlessInteger}"],
        ['operands: {a: "TensorOf<[F32]> & TensorOf<[I32]>"}'],
        ['attributes: {a: "ConfinedAttr<I64Attr, [IntMinValue<5>, IntMaxValue<4>]>"}'],
        ['attributes: {a: "ConfinedAttr<I64Attr, [IntPositive, IntMaxValue<0>]>"}'],
        ['attributes: {a: "ConfinedAttr<ArrayAttr, [ArrayMinCount<3>, ArrayMaxCount<2>]>"}'],
        ['attributes: {a: "ConfinedAttr<StrAttr, [IntMinValue<1>]>"}'],
        ["operands: {a: Variadic<I32>}", "rules: {r: count($a) > 2, s: count($a) < 2}"],
        ["attributes: {a: DenseI64ArrayAttr}", "rules: {r: '$a != repeat(0, -1)'}"],
        ["regions: {a: SizedRegion<2>}", "traits: [SingleBlock]"],
        ["results: {a: I32}", "traits: [SameOperandsAndResultType]"],
        ['traits: ["HasParent<x.one>", "HasParent<x.other>"]'],
    ],
)
def test_what_nothing_satisfies_is_an_error(op_findings, entries):
    assert [(found.code, found.severity) for found in op_findings(*entries)] == [("unsatisfiable", "error")]


@pytest.mark.parametrize(
    "entries",
    [
        pair("I<1234>", "AnyInteger", "traits: [SameTypeOperands]"),
        pair("TensorRankOf<[F8E5M2], [17]>", "AnyStaticShapeTensor", "traits: [SameTypeOperands]"),
        pair("AnyTensor", "AnyMemRef", 'traits: ["AllShapesMatch<[a, b]>"]'),
        pair("F32", "TensorOf<[F32]>", "traits: [SameOperandsElementType]"),
        pair("AnyType", "AnyType", "rules: {r: $a != $b, s: type($a) == type($b)}"),
        pair("AnyShaped", "not AnyNon0RankedTensor", "traits: [SameTypeOperands]"),
        pair("AnyUnrankedTensor", "not 1DTensorOf<[AnyType]>", "traits: [SameTypeOperands]"),
        pair("AnyInteger", "AnyInteger", "rules: {r: type($a).width * 7 == type($b).width + 1000}"),
        ['attributes: {a: "ConfinedAttr<I64Attr, [IntMinValue<5>, IntMaxValue<5>]>"}'],
        pair("1DTensorOf<[F32]>", "2DTensorOf<[F32]>", "results: {r: AnyType}", "rules: {r: 'compatible($a, $b, $r)'}"),
        ["attributes: {a: I8Attr}", "rules: {r: $a == I8Attr(255), s: $a < 0}"],
        ["attributes: {a: F32Attr}", "rules: {r: $a == F32Attr(0.1), s: $a == F32Attr(0.100000001)}"],
        ["attributes: {a: F32Attr}", "rules: {r: $a == F32Attr(0.0), s: $a != F32Attr(-0.0)}"],
        ["attributes: {a: DenseF32ArrayAttr}", "rules: {r: 'count($a) > 0 and 0 < $a[0] < 1'}"],
    ],
)
def test_what_few_things_satisfy_is_clean(op_findings, expect, entries):
    expect(op_findings(*entries))


def test_a_contradiction_names_only_the_parts_involved(op_findings):
    (found,) = op_findings("operands: {a: I32, b: AnyFloat, c: I1}", 'traits: ["AllTypesMatch<[a, b]>"]')
    assert "operand 'a' being I32 and operand 'b' being AnyFloat" in found.message
    assert [note.span.text for note in found.notes] == ["a", "b"]


def test_a_part_that_can_never_be_given_is_a_warning(op_findings, expect):
    found = op_findings(*pair("I32", "Optional<F32>", 'traits: ["AllTypesMatch<[a, b]>"]'))
    expect(found, "unsatisfiable", "operand 'b' can never be given")
    assert found[0].severity == "warning"


def test_a_named_constraint_is_blamed_once_where_it_is_defined(findings, expect):
    found = findings("constraints:\n  Odd: I32 & F32\nops:\n  a: {operands: {x: Odd}}\n  b: {results: {x: Odd}}\n")
    expect(found, "unsatisfiable", "Odd")
    assert found[0].span.line == 4


def test_the_rules_of_a_type_can_contradict_one_another(findings, expect):
    text = "types:\n  t:\n    parameters: {n: int}\n    rules: {large: $n > 8, small: $n < 4}\n"
    expect(findings(text), "unsatisfiable", "large", "small")


@pytest.mark.parametrize(
    ("constraint", "default", "is_bad"),
    [
        ("ConfinedAttr<I64Attr, [IntMinValue<1>]>", "0", True),
        ("ConfinedAttr<I64Attr, [IntMinValue<1>]>", "1", False),
        ("ConfinedAttr<I64Attr, [IntNonNegative]>", "-1", True),
        ("ConfinedAttr<I64Attr, [IntPowerOf2]>", "6", True),
        ("ConfinedAttr<I64Attr, [IntPowerOf2]>", "8", False),
        ("I8Attr", "300", True),
        ("I8Attr", "255", False),
        ("UI8Attr", "-1", True),
        ("I32Attr", "I64Attr(1)", True),
        ("F32Attr", "1", False),
        ("ConfinedAttr<I64ArrayAttr, [ArrayCount<2>]>", "[1]", True),
        ("ConfinedAttr<I64ArrayAttr, [ArrayCount<2>]>", "[1, 2]", False),
        ("ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlyPositive<DenseI64ArrayAttr>]>", "[1, 0]", True),
        ("ConfinedAttr<DenseI64ArrayAttr, [DenseArraySorted<DenseI64ArrayAttr>]>", "[2, 1]", True),
        ("ConfinedAttr<DenseI64ArrayAttr, [DenseArraySorted<DenseI64ArrayAttr>]>", "[1, 2]", False),
        ("TypeAttrOf<AnyFloat>", "I32", True),
    ],
)
def test_a_default_must_satisfy_its_constraint(op_findings, expect, constraint, default, is_bad):
    found = op_findings(f'attributes: {{a: "DefaultValuedAttr<{constraint}, {default}>"}}')
    expect(found, *(("bad-default", "'a'") if is_bad else ()))


def test_a_default_must_keep_the_rules_about_it(findings, op_findings, expect):
    expect(op_findings('attributes: {n: "DefaultValuedAttr<I64Attr, 0>"}', "rules: {positive: $n > 0}"), "bad-default")
    text = "types:\n  t:\n    parameters: {n: {is: int, default: 0}}\n    rules: {positive: $n > 0}\n"
    expect(findings(text), "bad-default", "positive")


@pytest.mark.parametrize(
    ("constraint", "default", "rule", "is_bad"),
    [
        ("F32Attr", "0.1", "$a == 0.1", False),
        ("F32Attr", "1.00000001", "$a <= 1", False),
        ("F64Attr", "1.00000001", "$a <= 1", True),
        ("F32Attr", "1e-50", "$a > 0", True),
        ("F64Attr", "3.14159265358979323846", "abs($a) < 3", True),
        ("DenseF32ArrayAttr", "[0.1, 0.9]", "sum($a) == 1", False),
        ("DenseF32ArrayAttr", "[0.1, 0.8]", "sum($a) == 1", True),
    ],
)
def test_a_float_default_is_judged_in_its_format(op_findings, expect, constraint, default, rule, is_bad):
    found = op_findings(f'attributes: {{a: "DefaultValuedAttr<{constraint}, {default}>"}}', f"rules: {{r: '{rule}'}}")
    expect(found, *(("bad-default",) if is_bad else ()))


@pytest.mark.parametrize(
    ("made", "reason"),
    [
        ("IntegerType(-1)", "width"),
        ('FloatType("f33")', "f33"),
        ("VectorType([0], F32)", "positive"),
        ("ComplexType(Index)", "elements"),
        ("RankedTensorType([-2], F32)", "sizes"),
        ("BoxType(SI8, 1)", "'element'"),
        ("BoxType(I32, 0)", "it is not empty"),
        ("BoxType(I32, 1)", None),
        ("RankedTensorType([dynamic, 0], F32)", None),
    ],
)
def test_a_constant_type_must_be_one_that_can_be_made(op_findings, expect, made, reason):
    found = op_findings("results: {r: AnyType}", f"rules: {{fixed: 'type($r) == {made}'}}", before=BOX)
    expect(found, *(("bad-constant", reason) if reason else ()))


def test_a_constraint_on_a_type_that_does_not_exist(op_findings, expect):
    expect(op_findings("operands: {a: F<24>}"), "bad-constant", "f24")


def test_a_builder_cannot_set_what_the_constraint_refuses(op_findings, expect):
    expect(op_findings("results: {r: AnyFloat}", "builders: {of: {sets: {r: I32}}}"), "unsatisfiable", "'of'", "'r'")
