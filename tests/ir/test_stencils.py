"""The fast path reads, verifies and prints as the general one does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odsgen import ir
from odsgen.ir.reader.file_parser import FileParser
from odsgen_dialects import arith

# Few shapes and few names, so that lines repeat, and names clash or have the wrong type now and then.
LINES = [
    "{new} = arith.addi {}, {} : i32",
    '{new} = arith.addi {}, {} overflow<nsw> {{note = "50% of {}"}} : i32',
    "{new} = arith.constant 1 : i32",
    "{new} = arith.constant 1 : i32 // as {}",
    '{new} = arith.constant 1 : i32 loc("file":1:2)',
    "{new} = arith.constant 1 : i32 loc(#late)",
    '{new} = arith.addi {}, {} : i32 loc("in {}":3:4)',
    '"a.use"({}) {{note = " loc("}} : (i32) -> () loc(unknown)',
    '"a.holder"({}) <{{kind = 1}}> ({{\n"a.end"({}) : (i32) -> ()\n}}) {{note}} : (i32) -> ()',
    "{new} = arith.constant 1",
    "  : i32",
    "arith.muli {}, {} : i32",
    "{new} = arith.extsi {} : i32 to i64",
    "{new}, {new}_high = arith.mulsi_extended {}, {} : i32",
    '{new}:2 = "a.pair"({}) : (i32) -> (i32, i32)',
    '{new} = "arith.subi"({}, {}) : (i32, i32) -> i32',
    '"a.use"({}#0) {{map = affine_map<(d0) -> (d0 + 1)>}} : (i32) -> ()',
    '"a.use"({}#1) : (i32) -> ()',
    "loc(unknown)",
    "",
]
WELL_FORMED = [line for line in LINES if line.strip() not in (": i32", "loc(unknown)") and "#1" not in line]


@st.composite
def programs(draw):
    is_tidy = draw(st.booleans())
    shapes = draw(st.lists(st.sampled_from(WELL_FORMED if is_tidy else LINES), min_size=1, max_size=3))
    names, lines = ["%a", "%b"], []
    for number in range(draw(st.integers(3, 12))):
        shape, new = draw(st.sampled_from(shapes)), f"%v{number}"
        pool = st.sampled_from(names if is_tidy or draw(st.integers(0, 9)) else ["%a", new, f"%v{number + 1}"])
        lines.append(shape.format(*(draw(pool) for _ in range(3)), new=new if is_tidy or number % 7 else draw(pool)))
        names += [new] if shape.startswith("{new}") and (not is_tidy or "i32" in shape.split(" to ")[-1]) else []
    return "func.func @f(%a: i32, %b: i32) {\n" + "\n".join(lines) + '\nreturn\n}\n#late = loc("late")\n'


def outcome(text, *, use_stencils):
    try:
        module = FileParser(
            ir.Source(text), ir.Context(allow_unregistered_dialects=True), use_stencils=use_stencils
        ).file()
        module.verify()
    except ir.Error as error:
        return str(error)
    uses = [len(result.uses) for op in module.walk() for result in op.results]
    return uses, [ir.to_text(module, generic=generic, debug_info=debug) for generic in (0, 1) for debug in (0, 1)]


@settings(max_examples=300)
@given(programs())
def test_the_fast_and_the_general_parser_agree(text):
    assert outcome(text, use_stencils=True) == outcome(text, use_stencils=False)


@pytest.fixture
def repeated():
    """The last of several ops from alike lines, whose verdict and text are therefore remembered."""
    lines = "".join(f"%v{number} = arith.addi %a, %a : i32\n" for number in range(5))
    module = ir.parse(f"func.func @f(%a: i32, %b: i8) {{\n{lines}return\n}}")
    op = [op for op in module.walk() if isinstance(op, arith.AddIOp)][-2]
    assert op._stencil.is_verified
    return module, op


@pytest.mark.parametrize(
    "spoil",
    [
        lambda op: op.set_operand(0, op.parent_block.arguments[1]),
        lambda op: op.lhs.replace_all_uses_with(op.parent_block.arguments[1], where=lambda user: user is op),
        lambda op: setattr(op.result, "type", ir.IndexType.get()),
        lambda op: op.attributes.update(overflowFlags=ir.UnitAttr.get()),
    ],
)
def test_a_changed_op_is_verified_again(spoil, repeated):
    module, op = repeated
    spoil(op)
    with pytest.raises(ir.VerificationError, match=r"'arith\.addi' op"):
        module.verify()


def test_a_changed_op_is_printed_anew(repeated):
    module, op = repeated
    op.attributes["note"] = ir.UnitAttr.get()
    assert str(module).count("{note}") == 1
