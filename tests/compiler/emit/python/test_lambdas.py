"""A generated lambda binds no name of the function around it, since mypy would confuse the two."""

import ast

import pytest

from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.emit.python import render_module

DEFINITION = """
odsgen: 1
dialect: own
ops:
  zip:
    operands: {extra: Optional<AnyType>, first: AnyType}
    PARTS
    rules: {the types agree: "type($extra) == repeat(I32, count([$first]))"}
"""


@pytest.mark.parametrize("parts", ["results: {types: AnyType}", "attributes: {types: I32Attr}"])
def test_the_type_of_a_number_hides_no_parameter(tmp_path, parts):
    (path := tmp_path / "own.yaml").write_text(DEFINITION.replace("PARTS", parts))
    (dialect,) = compile_definitions([path], Report()).dialects
    lambdas = [node for node in ast.walk(ast.parse(render_module(dialect))) if isinstance(node, ast.Lambda)]
    bound = {node.target.id for each in lambdas for node in ast.walk(each) if isinstance(node, ast.NamedExpr)}
    assert bound
    assert "types" not in bound
