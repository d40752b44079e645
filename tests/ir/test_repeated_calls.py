"""A call of an op's function or builder that is like an earlier one gives what the general path does."""

import contextlib
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odsgen import ir
from odsgen.ir import support as rt
from odsgen.loading import load_definitions
from odsgen_dialects import arith, builtin, func, tensor

I1, I32, INDEX, F32 = map(ir.parse_type, ["i1", "i32", "index", "f32"])
ROW = ir.parse_type("tensor<4xi32>")
TYPES = [I32, I32, I1, INDEX, INDEX, ROW, F32]


class V(int):
    """Stands for the block's argument with this index."""


class Op(int):
    """Stands for an op that casts the block's first argument to the type with this index, or to two for -1."""


def by_builder(builder):
    return builder, partial(builder.__wrapped__, builder.__self__)


# The fast way, the general way, and arguments that they take.
CALLS = [
    (arith.addi, arith.AddIOp, [V(0), V(1)]),
    (arith.addi, arith.AddIOp, [V(0), 1, "nsw"]),
    (arith.addi, arith.AddIOp, [V(0), Op(0)]),
    (arith.cmpi, arith.CmpIOp, [arith.CmpIPredicate.slt, V(0), V(1)]),
    (arith.select, arith.SelectOp, [V(2), V(0), V(1)]),
    (arith.index_cast, arith.IndexCastOp, [INDEX, V(0)]),
    (arith.divsi, arith.DivSIOp, [V(0), V(1), True]),
    (tensor.extract, tensor.ExtractOp, [V(5), [V(3)]]),
    (tensor.insert_slice, tensor.InsertSliceOp, [V(5), V(5), [V(3)], [4], [1]]),
    (*by_builder(arith.ConstantOp.integer), [I32, 1]),
    (*by_builder(arith.ConstantOp.floating), [F32, 0.0]),
    (*by_builder(arith.ConstantOp.index), [1]),
]
# Many of these are equal to an argument above, or have the type that it is.
OTHERS = [*map(V, range(len(TYPES))), I32, INDEX, 0, 1, True, 1.0, -0.0, None, "slt", [], [V(4)], [INDEX], [V(3), V(4)]]
OTHERS += [Op(0), Op(3), [Op(3)], Op(-1)]
LOCATION = ir.Location.name("here")
PLACES = [{}, {"loc": LOCATION}, {"loc": "here"}, {"results": [INDEX]}, {"ip": "first"}, {"ip": "inside"}]


@st.composite
def calls(draw):
    *ways, arguments = draw(st.sampled_from(CALLS))
    changed = list(arguments)
    changed[draw(st.integers(0, len(arguments) - 1))] = draw(st.sampled_from(OTHERS))
    return [(ways, each, draw(st.sampled_from(PLACES))) for each in (arguments, arguments, changed, changed)]


def filled_in(argument, block):
    if isinstance(argument, list):
        return [filled_in(item, block) for item in argument]
    if isinstance(argument, Op):
        return builtin.UnrealizedConversionCastOp(TYPES[:2] if argument < 0 else [TYPES[argument]], block.arguments[:1])
    return block.arguments[argument] if isinstance(argument, V) else argument


def outcome(program, way, spoil):
    function, errors = func.FuncOp("f", ir.FunctionType.get(TYPES, [])), []
    block = function.body.add_block(TYPES)
    with ir.InsertionPoint(block):
        for ways, arguments, place in program:
            named = {name: given for name, given in place.items() if name != "ip"}
            if place.get("ip") == "first":
                named["ip"] = ir.InsertionPoint.at_block_begin(block)
            try:
                with LOCATION if place.get("ip") == "inside" else contextlib.nullcontext():
                    ways[way](*filled_in(arguments, block), **named)
            except (TypeError, ValueError) as error:
                errors.append(None if "argument" in str(error) else str(error))  # Python's own names the callee.
            assert block.first_op is block.last_op or block.first_op.is_before_in_block(block.last_op)
        func.return_()
    found = [errors, [len(value.uses) for value in block.arguments], [op.previous_op is None for op in block]]
    for _ in range(2):
        found += [ir.to_text(function, debug_info=True), verdict(function)]
        if spoil and len(block.operations) > 1:
            block.last_op.previous_op.results[0].type = F32
    return found


def verdict(function):
    try:
        return function.verify()
    except ir.VerificationError as error:
        return str(error)


@settings(max_examples=200)
@given(st.lists(calls(), min_size=1, max_size=2), st.booleans())
def test_the_fast_and_the_general_way_agree(groups, spoil):
    program = [call for group in groups for call in group]
    assert outcome(program, 0, spoil) == outcome(program, 1, spoil)


def test_alike_calls_share_a_stencil():
    block = ir.Block([I32, I32])
    with ir.InsertionPoint(block):
        sums = [arith.addi(*block.arguments).owner, arith.addi(*block.arguments[::-1]).owner]
        ones = [arith.ConstantOp.integer(I32, 1) for _ in range(2)]
        products = [arith.muli(one, block.arguments[0]).owner for one in ones]
    assert all(first._stencil is second._stencil is not None for first, second in (sums, ones, products))


def test_a_builder_runs_the_constructor_of_a_subclass():
    class Marked(arith.ConstantOp):
        def __init__(self, *given, **named):
            super().__init__(*given, **named)
            self.is_marked = True

    with ir.InsertionPoint(ir.Block()):
        assert all(Marked.integer(I32, 1).is_marked for _ in range(2))


@pytest.mark.parametrize("members", [{}, {"__slots__": ("mark",)}])
def test_a_class_with_state_of_its_own_is_always_called(members):
    cls, block = type("Stateful", (arith.AddIOp,), members), ir.Block([I32, I32])
    made = [rt.result_of(cls, block.arguments, None, ir.InsertionPoint(block)).owner for _ in range(2)]
    assert [(type(op), op._stencil) for op in made] == [(cls, None)] * 2


OWN = """
odsgen: 1
dialect: own
ops:
  swapped:
    operands: {first: AnyType, second: AnyType}
    results: {out: I32}
    builders:
      backwards: {parameters: {a: Value, b: Value}, sets: {first: $b, second: $a}}
      apart: {parameters: {first: Value, second: Value}, requires: {they differ: $first != $second}}
"""


def test_a_builder_that_looks_at_its_values_does_so_each_time(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN)
    op, block = load_definitions([tmp_path], ir.Context())["own"].SwappedOp, ir.Block([I32, I32])
    a, b = block.arguments
    with ir.InsertionPoint(block):
        assert [op.backwards(*pair).operands for pair in [(a, a), (a, b), (a, b)]] == [(a, a), (b, a), (b, a)]
        op.apart(a, b)
        with pytest.raises(ValueError, match="requires that they differ"):
            op.apart(a, a)


def test_a_call_in_another_context_is_no_repeat(tmp_path):
    op = """make: {results: {r: AnyType}, rules: {it is a box: 'type($r) == type_named("!other.box")'}}"""
    (tmp_path / "own.yaml").write_text(f"odsgen: 1\ndialect: own\nops:\n  {op}")
    (tmp_path / "other.yaml").write_text("odsgen: 1\ndialect: other\ntypes:\n  box: {}")
    without, with_other = ir.Context(), ir.Context()
    own = load_definitions(tmp_path / "own.yaml", without)["own"]
    other = load_definitions(tmp_path / "other.yaml", with_other)["other"]
    with_other.register(own.DIALECT)
    for context, wanted in [(without, ir.OpaqueType), (with_other, other.BoxType)]:
        with context, ir.InsertionPoint(ir.Block()):
            assert [type(own.make().type) for _ in range(2)] == [wanted, wanted]
