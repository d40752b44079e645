"""What takes an item from a list that may be empty is found, unless the definition says that it is not."""

import pytest

SUM = "operands: {terms: Variadic<AnyFloat>}", "results: {total: AnyFloat}"
FORMAT = 'format: "$terms attr-dict `:` type($terms)"'
SOME = "rules: {there is a term: count($terms) > 0}"


def test_a_type_that_is_inferred_from_a_list(op_findings, expect):
    entries = *SUM, "traits: [SameOperandsAndResultType]", FORMAT
    expect(op_findings(*entries), "inferred-from-empty", "'total'", "'terms'", "empty")
    expect(op_findings(*entries, SOME))
    expect(op_findings(*SUM, "traits: [AtLeastOneOperand, SameOperandsAndResultType]", FORMAT))
    expect(op_findings(*SUM, "traits: [SameOperandsAndResultType, AtLeastOneOperand]", FORMAT))


def test_a_type_that_is_inferred_from_an_optional(op_findings, expect):
    parts = "operands: {x: Optional<AnyType>}", "results: {r: AnyType}", "rules: {alike: type($r) == type($x)}"
    expect(op_findings(*parts, 'format: "(`of` $x^ `:` type($x))? attr-dict"'), "inferred-from-empty", "absent")


@pytest.mark.parametrize(
    ("entry", "is_found"),
    [
        ("traits: [SameOperandsAndResultElementType]", True),
        ("traits: [SameOperandsShape]", True),
        ("rules: {first: 'type($total) == type($terms[0])'}", True),
        ("rules: {last: 'type($total) == type($terms[-1])'}", True),
        ("rules: {first: 'count($terms) == 0 or type($total) == type($terms[0])'}", False),
        ("rules: {first: 'count($terms) > 0 and type($total) == type($terms[0])'}", False),
        ("rules: {first: 'type($total) == type($terms[0]) and count($terms) > 0'}", False),
        ("rules: {each: type($terms) == type($total)}", False),
        ("traits: [SameTypeOperands]", False),
    ],
)
def test_a_rule_that_fails_for_the_empty_list(op_findings, expect, entry, is_found):
    expect(op_findings(*SUM, entry), *(("assumes-nonempty", "'terms'", "empty") if is_found else ()))


def test_another_operand_is_enough_for_a_trait(op_findings, expect):
    parts = "operands: {first: F32, rest: Variadic<F32>}", "results: {r: F32}"
    expect(op_findings(*parts, "traits: [SameOperandsAndResultType]"))


@pytest.mark.parametrize(
    ("body", "more", "advice"),
    [
        ("sets: {total: 'type($terms[0])'}", [], "count($terms) > 0"),
        ("sets: {total: 'type($terms[0])'}", [SOME], None),
        ("sets: {total: 'type($terms[0])'}, requires: {some: count($terms) > 0}", [], None),
        ("sets: {total: 'type($terms[1])'}, requires: {some: count($terms) > 0}", [], "count($terms) > 1"),
        ("sets: {total: 'type($terms[0]) if count($terms) > 0 else F32'}", [], None),
        ("summary: Infers it.", ["rules: {each: 'same(type($terms), type($total))'}"], "count($terms) > 0"),
    ],
)
def test_a_builder_that_takes_an_item(op_findings, expect, body, more, advice):
    found = op_findings(*SUM, f"builders: {{of: {{parameters: {{terms: Values}}, {body}}}}}", *more)
    expect(found, *(("assumes-nonempty", "'of'", advice) if advice else ()))


def test_a_builder_is_blamed_at_the_value(op_findings):
    lines = "builders:", "  of:", "    parameters: {terms: Values}", "    sets:", "      total: type($terms[0])"
    assert [found.span.text for found in op_findings(*SUM, *lines)] == ["type($terms[0])"]
