"""Each file in executed/ is the body of a program, whose `show` lines say after `//` what they must print."""

import re
from ast import literal_eval
from pathlib import Path

import pytest

START = """
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c2 = arith.constant 2 : index
%c3 = arith.constant 3 : index
%seven = arith.constant 7 : i32
%true = arith.constant true
%row = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
%grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
"""
FIRST_PASSES = {
    "arith": "arith-expand",
    "memrefs": "memref-expand",
    "calls": "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}",
    "tensors": "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}",
}
PROGRAMS = {path.stem: path for path in sorted((Path(__file__).parent / "executed").glob("*.mlir"))}


@pytest.mark.parametrize(("name", "first"), [(name, FIRST_PASSES.get(name)) for name in PROGRAMS] + [("calls", None)])
def test_it_prints_what_it_says(execute, name, first):
    functions, _, body = PROGRAMS[name].read_text().rpartition("// main\n")
    claims = re.findall(r"(show .*) // (.*)", body)
    shown = execute(START + re.sub(r" // .*", "", body), functions, first)
    found = [(line, numbers) for (line, _), numbers in zip(claims, shown, strict=True)]
    assert found == [(line, literal_eval(f"[{numbers.replace('nothing', '')}]")) for line, numbers in claims]
