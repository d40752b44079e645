"""Clashes among generated names, traits that do not go together, and accepting a finding."""

from pathlib import Path

import pytest

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report

ROOT = Path(__file__).parents[3]
TRAILING = "operands: {xs: Variadic<I32>}, format: attr-dict $xs"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("ops: {a.b: {}, a_b: {}}", "ABOp"),
        ("ops: {a: {class: Same}, b: {class: Same}}", "Same"),
        ("ops: {a: {class: Mode}}\nenums: {Mode: {cases: [x]}}", "Mode"),
        ("ops: {a: {operands: {in: I32, in_: I32}}}", "in_"),
        ("ops: {a: {operands: {x: I32}, builders: {x: {parameters: {x: Value}}}}}", "x"),
        (
            "ops: {a: {operands: {destinations: Variadic<AnyMemRef>}, traits: [Destinations<destinations>]}}",
            "destinations",
        ),
        ("enums: {Mode: {cases: [a-b, a_b]}}", "a_b"),
        ("types: {t: {parameters: {get: int, get_: int}}}", "get_"),
    ],
)
def test_two_names_that_are_one_in_python(findings, expect, text, name):
    expect(findings(text), "name-clash", f"'{name}'")


def test_reserved_names_are_no_mistake(findings, expect):
    expect(findings("ops: {if: {operands: {in: I32, name: I32, operands: I32}}, ir: {}}"))
    expect(findings("ops: {Mode: {}}\nenums: {Mode: {cases: [x]}}"))


@pytest.mark.parametrize(("dialect", "code"), [("json", "shadows-module"), ("async", None), ("toy", None)])
def test_a_dialect_named_like_a_standard_module(findings, expect, dialect, code):
    expect(findings("", dialect), code)


@pytest.mark.parametrize(
    ("entries", "code"),
    [
        (["operands: {m: AnyMemRef}", "traits: [Pure, MemWrite<m>]"], "conflicting-traits"),
        (
            ["regions: {r: AnyRegion}", "traits: [NoTerminator, SingleBlockImplicitTerminator<x.end>]"],
            "conflicting-traits",
        ),
        (["successors: {to: AnySuccessor}"], "missing-terminator"),
        (["operands: {a: I32}", "traits: [ConstantLike]"], "unsuitable-trait"),
        (["traits: [SymbolTable]"], "unsuitable-trait"),
        (["operands: {m: AnyMemRef}", "traits: [MemRead<m>, MemWrite<m>]"], None),
    ],
)
def test_traits_that_do_not_suit(op_findings, expect, entries, code):
    expect(op_findings(*entries), code)


def test_a_finding_is_accepted_by_its_code_on_one_op(findings, expect):
    found = findings(f"ops:\n  a: {{{TRAILING}, accept: [trailing-list]}}\n  b: {{{TRAILING}}}\n")
    expect(found, "trailing-list", "demo.b")


def test_an_accepted_code_must_exist_and_be_needed(findings, expect):
    expect(findings("ops: {a: {accept: [trailing-list]}}"), "unused-accept")
    found = findings("ops: {a: {accept: [trailing-lists]}}")
    expect(found, "unknown-accept", "did you mean 'trailing-list'")
    assert found[0].span.text == "trailing-lists"


def test_what_a_base_accepts_is_needed_if_one_op_needs_it(findings, expect):
    expect(
        findings(
            f"bases: {{B: {{accept: [trailing-list]}}}}\nops: {{a: {{extends: B, {TRAILING}}}, b: {{extends: B}}}}"
        )
    )


def test_poly_and_the_bundled_definitions_are_clean(bundled_findings):
    compile_definitions([ROOT / "examples/poly/poly.yaml"], report := Report())
    assert [f"{found.span}: {found.message}" for found in (*bundled_findings, *report.diagnostics)] == []
