"""The example dialect prints and refuses what the same dialect does when it is built with MLIR in C++."""

from pathlib import Path

import pytest

from odsgen.cli.main import main

POLY = Path(__file__).parent.parent / "examples/poly"


def opt(*arguments):
    return main(["opt", "--defs", str(POLY / "poly.yaml"), *map(str, arguments)])


@pytest.mark.parametrize("given", ["valid.mlir", "valid.custom.mlir", "valid.generic.mlir"])
@pytest.mark.parametrize(("flags", "expected"), [([], "custom"), (["--mlir-print-op-generic"], "generic")])
def test_valid_ir(given, flags, expected, capfd):
    assert opt(POLY / given, *flags) == 0
    assert capfd.readouterr().out == (POLY / f"valid.{expected}.mlir").read_text()


def test_invalid_ir(capfd):
    assert opt(POLY / "invalid.mlir", "--split-input-file", "--verify-diagnostics") == 0, capfd.readouterr().err
