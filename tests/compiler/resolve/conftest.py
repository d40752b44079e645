"""Compiles the body of a dialect called `demo`."""

import pytest

from odsgen import ir
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.loading import load_definitions


@pytest.fixture
def write(tmp_path):
    def write(body):
        (tmp_path / "hand.py").write_text("def verify_a(op): ...\ndef verify_b(): ...\n")
        (tmp_path / "demo.yaml").write_text(f"{body}\nodsgen: 1\ndialect: demo\n", encoding="utf-8")
        return tmp_path / "demo.yaml"

    return write


@pytest.fixture
def findings(write):
    def findings(body):
        compile_definitions([write(body)], report := Report())
        assert report.has_errors == any(found.severity == "error" for found in report.diagnostics)
        return report.diagnostics

    return findings


@pytest.fixture
def generic(write):
    """`generic(body, text)` is the IR, read with that dialect, in generic form."""

    def generic(body, text):
        context = ir.Context(allow_unregistered_dialects=True)
        load_definitions([write(body)], context)
        return ir.to_text(ir.parse(text, context), generic=True)

    return generic
