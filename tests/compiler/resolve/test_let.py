"""Names for expressions in an op."""

import pytest

from odsgen import ir
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.loading import load_definitions

DEFINITION = """\
odsgen: 1
dialect: demo
bases:
  Drop:
    operands: {input: AnyRankedTensor}
    results: {result: AnyRankedTensor}
    let:
      dropped: 1
      kept: "[$size for $size in shape($input) if $size != $dropped]"
    traits: ['PredOpTrait<"something is left", count($kept) != 0>']
    rules:
      the other sizes are kept:
        holds: type($result) == RankedTensorType($kept, element_type($input))
        message: must keep ${$kept}
ops:
  ones: {extends: Drop}
  twos: {extends: Drop, let: {dropped: 2}}
"""


def test_a_name_is_verified_and_inferred_through_and_can_be_replaced(tmp_path):
    (tmp_path / "demo.yaml").write_text(DEFINITION)
    with ir.Context() as context:
        demo = load_definitions([tmp_path / "demo.yaml"], context)["demo"]
        value, one = ir.Block([ir.parse_type("tensor<1x2x3xf32>"), ir.parse_type("tensor<1xf32>")]).arguments
        assert [str(build(value).type) for build in (demo.ones, demo.twos)] == ["tensor<2x3xf32>", "tensor<1x3xf32>"]
        with pytest.raises(ir.VerificationError, match="must keep 2, 3"):
            demo.OnesOp(value, results=[value.type]).verify()
        with pytest.raises(ir.VerificationError, match="something is left"):
            demo.OnesOp(one).verify()


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("dropped: 1", "dropped: $kept", "unknown-name"),
        ("dropped: 1", "dropped: rank(3)", "ill-typed"),
        ("{dropped: 2}", "{input: 2}", "duplicate-name"),
    ],
)
def test_a_mistake_in_a_name_is_reported_once(tmp_path, old, new, code):
    (tmp_path / "demo.yaml").write_text(DEFINITION.replace(old, new))
    compile_definitions([tmp_path / "demo.yaml"], report := Report())
    assert [found.code for found in report.diagnostics] == [code]
