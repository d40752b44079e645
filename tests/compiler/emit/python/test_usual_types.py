"""A rule of the stage `building` gives a type, and is never checked."""

import pytest

from odsgen import ir
from odsgen.loading import DefinitionError, load_definitions

DEFINITION = """
odsgen: 1
dialect: own
ops:
  copy:
    operands: {input: AnyType}
    results: {result: AnyType}
    rules:
      it is alike: {holds: RULE, stage: building}
    format: $input attr-dict `:` type($input)
"""


def load(folder, rule):
    context, path = ir.Context(), folder / "own.yaml"
    path.write_text(DEFINITION.replace("RULE", rule))
    return load_definitions([path], context)["own"], context


def test_it_gives_the_constructor_and_the_parser_a_type_and_binds_no_op(tmp_path, values):
    own, context = load(tmp_path, "type($result) == type($input)")
    assert str(own.copy(*values("i8")).type) == "i8"
    lines = ["%0 = own.copy %arg0 : i8", '%1 = "own.copy"(%0) : (i8) -> f32']
    module = ir.parse("func.func @f(%arg0: i8) {" + "\n".join(lines) + "\nreturn }", context)
    assert [line.strip() for line in ir.to_text(module).splitlines()[2:4]] == lines


def test_one_that_gives_no_type_is_a_mistake(tmp_path):
    with pytest.raises(DefinitionError, match="never checked, and this one gives no type"):
        load(tmp_path, "rank($result) == rank($input)")
