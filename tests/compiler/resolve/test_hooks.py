"""Slips in a hook module are found by reading it."""

import pytest

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report

VERIFIED = "{hooks: [verify]}"
WITH_DIRECTIVE = "{operands: {x: I32}, format: custom<X>($x) attr-dict}"
PRINTER = "def print_x(p, op, x): return p.value(x)\n"


@pytest.mark.parametrize(
    ("op", "source", "expected"),
    [
        (VERIFIED, "def verify_a(op):\n  if op:\n    return op.error('no')", [("error", "hook-result", 3)]),
        (VERIFIED, "\ufeff\r\ndef verify_a(op):\r\n  return False", [("error", "hook-result", 3)]),
        (VERIFIED, "def verify_a(op):\n  for _ in ():\n    op.error('no')", [("error", "hook-result", 3)]),
        (VERIFIED, "def verify_a(op):\n  logger.error('odd')", []),
        (VERIFIED, "def verify_a(op):\n  def inner(): return False\n  return check(op, inner)", []),
        (WITH_DIRECTIVE, PRINTER + "def parse_x(p): p.operand()", [("warning", "hook-result", 2)]),
        (WITH_DIRECTIVE, PRINTER + "def parse_x(p): raise NotImplementedError", []),
        (WITH_DIRECTIVE, PRINTER + "def parse_x(p): ...", []),
        ("{hooks: [result_names]}", "def result_names_a(op):\n  yield from ()", []),
        ("{}", "\ndef verify_a(op): ...", [("warning", "unused-hook", 2)]),
        ("{}", "def verify_a(op): ...\ndef other(op): verify_a(op)", []),
        ("{}", "def build_a(left, right): ...", []),
        (VERIFIED, "def verify_a(op):\n  return (", [("error", "hook-syntax", 2)]),
    ],
)
def test_findings_point_into_the_module(tmp_path, op, source, expected):
    (tmp_path / "hand.py").write_bytes(source.encode())
    (tmp_path / "demo.yaml").write_text(f"odsgen: 1\ndialect: demo\nhooks: hand\nops:\n  a: {op}\n")
    compile_definitions([tmp_path / "demo.yaml"], report := Report())
    assert [(each.severity, each.code, each.span.line) for each in report.diagnostics] == expected
    assert all(each.span.file.path.endswith("hand.py") for each in report.diagnostics)
