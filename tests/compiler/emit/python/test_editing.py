"""Setters, numbers as operands and mixed lists, all from a definition."""

import typing

import numpy as np
import pytest

from odsgen import ir
from odsgen.loading import load_definitions
from odsgen_dialects import arith, cf, complex, index, linalg, llvm, memref, scf, stablehlo, tensor, vector

DEFINITION = """odsgen: 1
dialect: d
enums:
  Mode: {cases: [fast, exact], synonyms: {quick: fast}}
  Awkward: {cases: [Keyword, Literal]}
bases:
  Unary: {operands: {x: AnyInteger}}
ops:
  byte: {extends: Unary, rules: {usual: {holds: type($x) == I8, stage: building}}}
  word: {extends: Unary, rules: {usual: {holds: type($x) == I32, stage: building}}}
  parts:
    operands: {first: I32, many: Variadic<I8>, maybe: Optional<F32>, any: Variadic<AnyType>}
    attributes:
      mode: DefaultValuedAttr<Mode, exact>
      name: OptionalAttr<StrAttr>
      in: UnitAttr
      size: I8Attr
      kinds: OptionalAttr<TypeArrayAttr>
      awkward: OptionalAttr<Awkward>
    traits: [AttrSizedOperandSegments]
  tied:
    operands: {left: Variadic<AnyType>, right: Variadic<AnyType>}
    traits: [SameVariadicOperandSize]
    rules:
      the pairs agree: type($left) == type($right)
  chain:
    operands: {a: AnyType, b: AnyType, c: AnyType, free: AnyType}
    rules:
      first: type($a) == type($b)
      second: type($b) == type($c)
  wide:
    operands: {x: AnyInteger}
    attributes: {bits: I32Attr}
    rules:
      it is so wide: type($x) == IntegerType($bits)
  at:
    operands: {values: Variadic<Index>}
    attributes: {position: DenseI64ArrayAttr}
    traits: ["MixedIndexList<values, position, 2>"]
    argument_order: [position]
"""


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    (path := tmp_path_factory.mktemp("editing") / "d.yaml").write_text(DEFINITION)
    context = ir.Context()
    return context, load_definitions(path, context)["d"]


@pytest.fixture
def d(loaded):
    with loaded[0]:
        yield loaded[1]


@pytest.fixture
def block():
    with ir.InsertionPoint(made := ir.Block()):
        yield made


@pytest.fixture
def given(block):
    return lambda *types: [block.add_argument(ir.parse_type(text)) for text in types]


def constants(values):
    """The attribute of each that is a constant."""
    return [str(value.owner.attributes["value"]) if value.defining_op else None for value in values]


def test_setting_operands_keeps_the_segment_sizes(d, given):
    x, byte, real = given("i32", "i8", "f32")
    op = d.PartsOp(x, [byte], [real], size=1)
    op.many, op.maybe, op.any_ = [byte, 3, byte], 1.5, [2]
    op.verify()
    assert op.attributes["operandSegmentSizes"].values == (1, 3, 1, 1)
    assert constants(op.operands) == [None, None, "3 : i8", None, "1.500000e+00 : f32", "2.000000e+00 : f32"]
    op.many, op.maybe, op.first = (), None, 7
    assert (op.attributes["operandSegmentSizes"].values, byte.users, x.users) == ((1, 0, 0, 1), [], [])
    assert op.first.owner is op.previous_op


def test_setting_attributes(d, given):
    op = d.PartsOp(*given("i32"), [], [], size=1)
    op.mode, op.name_, op.in_, op.size, op.kinds = "quick", "n", True, np.int8(-3), [ir.IndexType.get()]
    op.awkward = "Literal"
    op.verify()
    assert (op.mode, op.attributes["name"].value, op.in_, op.size.value) == (d.Mode.fast, "n", True, -3)
    assert (str(op.kinds), op.awkward) == ("[index]", d.Awkward.Literal)
    op.mode, op.name_, op.in_, op.kinds, op.awkward = None, None, False, None, None
    assert (op.mode, sorted(op.attributes)) == (d.Mode.exact, ["mode", "operandSegmentSizes", "size"])
    assert typing.get_args(d.Mode.Keyword) == ("fast", "exact", "quick")
    assert list(d.Mode.__members__) == ["fast", "exact"]


@pytest.mark.parametrize(
    ("name", "value", "error", "message"),
    [
        ("mode", "slow", ValueError, "must be one of fast, exact"),
        ("size", 300, ValueError, "300 is out of range"),
        ("size", None, TypeError, "'size' must be an int"),
        ("first", None, TypeError, "operand 'first' must be a Value"),
        ("many", [1, 2.5], TypeError, r"operand 'many\[1\]': 2.5 is not a constant of type 'i8'"),
        ("any_", [1], TypeError, "whose type nothing gives here"),
    ],
)
def test_a_setter_that_raises_changes_nothing(d, given, block, name, value, error, message):
    op = d.PartsOp(*given("i32"), [], [], size=1)
    before = str(block)
    with pytest.raises(error, match=message):
        setattr(op, name, value)
    assert str(block) == before


def test_tied_lists_keep_their_length(d, given):
    x, y = given("i8", "f32")
    op = d.TiedOp([x, y], [1, 2])
    assert constants(op.right) == ["1 : i8", "2.000000e+00 : f32"]
    with pytest.raises(ValueError, match="'left' has 1, 'right' has 2"):
        op.left = [x]


def test_setting_groups_and_successors(given):
    flag, x = given("i32", "i8")
    first, second, third = ir.Block(), ir.Block(), ir.Block()
    op = cf.SwitchOp(flag, [x], [[x]], first, [second])
    op.caseOperands, op.caseDestinations, op.defaultDestination = [[], [x, flag]], [second, first], third
    assert (op.caseOperands, op.successors) == (((), (x, flag)), (third, second, first))
    assert op.attributes["operandSegmentSizes"].values == (1, 1, 2)
    with pytest.raises(AttributeError, match="only reads"):
        op.case_operand_segments = [1]


def test_setting_a_parsed_op_is_seen_by_the_printer():
    module = ir.parse("%x = arith.constant 1 : i8\n" + "".join(f"%{n} = arith.addi %x, %x : i8\n" for n in range(4)))
    [*module.walk(arith.AddIOp)][2].overflowFlags = "nsw, nuw"
    assert str(module).count("overflow<nsw, nuw>") == 1
    assert type(arith.AddIOp.lhs) is property


@pytest.mark.parametrize(
    ("types", "build", "expected"),
    [
        (["i8"], lambda x: arith.SubIOp(1, x), ["1 : i8", None]),
        ([], lambda: arith.AddIOp(1, 2, results=[ir.IndexType.get()]), ["1 : index", "2 : index"]),
        (["vector<2xi8>"], lambda x: arith.CmpIOp("eq", x, np.int8(0)), [None, "dense<0> : vector<2xi8>"]),
        (["tensor<2xi8>"], lambda x: arith.AddIOp(x, np.arange(2)), [None, "dense<[0, 1]> : tensor<2xi8>"]),
        (["memref<4xi16>"], lambda m: memref.StoreOp(5, m, [1]), ["5 : i16", None, "1 : index"]),
        ([], lambda: tensor.FromElementsOp(ir.parse_type("tensor<2xi8>"), [1, 2]), ["1 : i8", "2 : i8"]),
        ([], lambda: scf.ForOp(0, 4, 1), ["0 : index", "4 : index", "1 : index"]),
        (["i32"], lambda n: scf.ForOp(0, n, 1), ["0 : i32", None, "1 : i32"]),
        (["tensor<?xi8>"], lambda x: linalg.FillOp([0], [x]), ["0 : i8", None]),
        (["tensor<2xui8>"], lambda x: stablehlo.AddOp(x, 1), [None, "dense<1> : tensor<2xui8>"]),
        ([], lambda: scf.IfOp([], True), ["true"]),
    ],
)
def test_the_rules_give_a_number_its_type(given, block, types, build, expected):
    op = build(*given(*types))
    assert constants(op.operands) == expected
    assert block.operations == [*(value.owner for value in op.operands if value.defining_op), op]
    assert all(value is value.owner.results[0] and value.users == [op] for value in op.operands if value.defining_op)


def test_types_come_through_chains_of_rules_and_from_attributes(d, given):
    (x,) = given("i8")
    assert constants(d.ChainOp(1, 2, x, x).operands) == ["1 : i8", "2 : i8", None, None]
    assert constants(d.WideOp(1, 5).operands) == ["1 : i5"]
    assert constants([d.ByteOp(1).x, d.WordOp(1).x]) == ["1 : i8", "1 : i32"]


def test_a_dialect_uses_its_own_constant_op_at_the_location_of_the_user(given):
    size, word, pair = given("index", "i32", "complex<f32>")
    where = ir.Location.name("here")
    ops = [index.AddOp(size, 1, loc=where), llvm.AddOp(word, 1, loc=where), complex.AddOp(pair, 1j, loc=where)]
    assert [op.rhs.owner.name for op in ops] == ["index.constant", "llvm.mlir.constant", "complex.constant"]
    assert {op.rhs.location for op in ops} == {where}


def test_a_constructor_that_raises_leaves_no_constant(d, given, block):
    x, sized = given("i8", "tensor<?xf32>")
    with pytest.raises(TypeError, match="operand 'free' must be a Value, but got int 4, whose type nothing gives"):
        d.ChainOp(1, 2, x, 4)
    with pytest.raises(ValueError, match="must be one of"):
        arith.cmpi("less", x, 1)
    with pytest.raises(ValueError, match="operand 'rhs': a constant needs a static shape"):
        arith.addf(sized, 1.0)
    with pytest.raises(ValueError, match="'dest' must be ranked tensor"):
        tensor.insert(1, x)
    assert block.operations == []


@pytest.mark.parametrize(
    ("source", "build", "result"),
    [
        ("tensor<8x8xi8>", lambda x, i: tensor.extract_slice(x, [i, 0], [i, 4], [1, 2]), "tensor<?x4xi8>"),
        ("tensor<8x8xi8>", lambda x, i: tensor.insert_slice(x, x, [0, i], [8, 8], [1, 1]), "tensor<8x8xi8>"),
        ("tensor<?xi8>", lambda x, i: tensor.expand_shape(x, [[0, 1]], [i, np.int64(2)]), "tensor<?x2xi8>"),
        ("vector<2x3x4xi8>", lambda x, i: vector.ExtractOp(x, [i, 2]).result, "vector<4xi8>"),
        ("memref<8xi8>", lambda x, i: memref.subview(x, [i], [2], [3]), "memref<2xi8, strided<[3], offset: ?>>"),
        ("memref<8xi8, 1>", lambda x, i: memref.reinterpret_cast(x, [0], [i], [2]), "memref<?xi8, strided<[2]>, 1>"),
        (
            "tensor<8x8xi8>",
            lambda x, i: tensor.extract_slice(ir.parse_type("tensor<4xi8>"), x, [i, 0], [1, 4], [1, 1]),
            "tensor<4xi8>",
        ),
    ],
)
def test_mixed_lists_build_views(given, block, source, build, result):
    value = build(*given(source, "index"))
    value.owner.verify()
    assert (str(value.type), block.operations) == (result, [value.owner])


def test_a_number_needs_a_place_for_its_constant():
    (x,) = ir.Block([ir.IndexType.get()]).arguments
    with pytest.raises(TypeError, match="needs an insertion point"):
        arith.addi(x, 1)
    assert x.users == []


def test_padding_gives_its_type(given):
    x, i = given("tensor<2x3xi8>", "index")
    assert str(tensor.pad(x, [1, i], [2, 0]).type) == "tensor<5x?xi8>"


def test_a_mixed_list_goes_to_whichever_part_comes_first(d, given):
    (i,) = given("index")
    for op in d.AtOp([3, i]), d.AtOp([3, ir.DYNAMIC], [i]):
        assert (op.position.values, op.values) == ((3, ir.DYNAMIC), (i,))


def test_setting_a_mixed_list(given):
    x, i, j = given("tensor<8x8xi8>", "index", "index")
    op = tensor.ExtractSliceOp.inferred(x, [i, 0], [1, 4], [1, 1])
    op.offsets = [j]
    assert (op.offsets, op.static_offsets.values) == ((j,), (ir.DYNAMIC, 0))
    op.offsets, op.strides = [2, 3], [i, j]
    op.verify()
    assert (op.operands, op.static_offsets.values) == ((x, i, j), (2, 3))
