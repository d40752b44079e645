"""A type or attribute that cannot be made is unknown, even where `check` does not look or its finding is accepted."""

import json

import pytest

from odsgen import ir
from odsgen.compiler.model.scalar_types import FLOAT_NAMES, USUAL_FLOATS, WIDEST_INTEGER
from odsgen.ir.builtin.floats import FORMATS
from odsgen.ir.builtin.types import MAX_INTEGER_WIDTH
from odsgen.loading import load_definitions

UNMAKEABLE = [
    *("IntegerType(-1)", 'IntegerType(8, "odd")', 'FloatType("f" + text(33))', "ComplexType(Index)"),
    *("IntegerAttr(F32, 1)", "FloatAttr(I32, 1.0)", "FloatAttr(F8E8M0FNU, -1.0)", "ComplexType(IntegerType(-1))"),
]


@pytest.mark.parametrize("made", UNMAKEABLE)
def test_it_has_no_value(tmp_path, made):
    rule = {"holds": f"present({made})", "message": f"it is ${{{made}}}"}
    op = {"rules": {"it exists": rule}, "accept": ["bad-constant", "unsatisfiable"]}
    (path := tmp_path / "demo.json").write_text(json.dumps({"odsgen": 1, "dialect": "demo", "ops": {"op": op}}))
    with ir.Context():
        load_definitions([path])
        with pytest.raises(ir.VerificationError, match=r"it is \?"):
            ir.parse('"demo.op"() : () -> ()')


def test_the_compiler_knows_the_types_of_the_runtime():
    assert (set(FLOAT_NAMES), WIDEST_INTEGER) == (set(FORMATS), MAX_INTEGER_WIDTH)
    for name, (precision, top) in USUAL_FLOATS.items():
        format = FORMATS[name]
        assert format.precision == precision
        assert format.split(format.encode(2**top)) is not None
        assert format.split(format.encode(2 ** (top + 1))) is None
