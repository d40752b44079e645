"""Enums and optional parameters, as plain values in Python and as words in text; and assigning to accessors."""

import inspect

import pytest

from odsgen import ir
from odsgen.loading import load_definitions
from odsgen_dialects import arith, scf

DEFINITION = """
odsgen: 1
dialect: q
enums:
  Order: {cases: [asc, desc]}
  Flags: {bits: true, cases: {none: 0, nullable: 1, unique: 2}}
  Marks: {bits: true, cases: {none: 0, red: 1, blue: 2}, separator: ", "}
attributes:
  hints: {parameters: {rows: Optional<int>, depth: Optional<int>}, format: "`<` struct(params) `>`"}
  column: {parameters: {size: int, flags: "DefaultValued<Flags, none>"}, format: "`<` $size (`,` $flags^)? `>`"}
  marks: {parameters: {value: Marks}}
ops:
  sort:
    attributes:
      orders: TypedArrayAttrBase<Order, "orders">
      marks: OptionalAttr<TypedArrayAttrBase<MarksAttr, "marks">>
      in: UnitAttr
"""
I32 = ir.IntegerType.get(32)


@pytest.fixture(scope="module")
def q(tmp_path_factory):
    path = tmp_path_factory.mktemp("q") / "q.yaml"
    path.write_text(DEFINITION)
    with ir.Context() as context:
        yield load_definitions([path], context)["q"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#q.hints<row = 1>", "expected '>'; 'row' is not one of: rows, depth"),
        ("#q.column<1, nulable>", "expected '>'; 'nulable' is not one of: none, nullable, unique"),
        ("#q.marks<red, bleu>", "expected '>'; 'bleu' is not one of: none, red, blue"),
        ("#q.marks<bleu>", "expected Marks to be one of: none, red, blue"),
        ("#q.hints<3>", "expected '>'"),
    ],
)
def test_a_misspelt_word_of_an_optional_part_gets_the_choices(q, text, message):
    with pytest.raises(ir.ParseError) as caught:
        ir.parse_attribute(text)
    assert caught.value.diagnostics[0].message == message


def test_the_items_of_an_array_are_converted_as_single_ones_are(q):
    op = q.SortOp([q.Order.asc, "desc", ir.IntegerAttr.get(I32, 0)], [q.Marks.red])
    op.verify()
    assert (str(op.orders), str(op.marks)) == ("[0 : i32, 1 : i32, 0 : i32]", "[#q.marks<red>]")
    assert q.SortOp(op.orders).orders is op.orders
    with pytest.raises(ValueError, match=r"'orders\[1\]' must be one of asc, desc"):
        q.SortOp(["asc", "up"])


def test_assigning_to_a_plain_property_says_what_to_do(q):
    class Stored(q.SortOp):
        in_ = property(lambda op: False)

    with pytest.raises(AttributeError, match=r'set op\.attributes\["in"\]'):
        Stored([]).in_ = True


def test_an_if_has_an_else_block_when_its_results_need_one():
    condition = arith.constant(ir.BoolAttr.get(True))
    assert [len(scf.IfOp(types, condition).elseRegion.blocks) for types in ([], [I32])] == [0, 1]


def test_builtin_types_and_attributes_match_by_position():
    match ir.parse_attribute("[3 : i8, tensor<2xf32>]"):
        case ir.ArrayAttr([ir.IntegerAttr(ir.IntegerType(width), value), ir.TypeAttr(ir.RankedTensorType(shape))]):
            assert (width, value, shape) == (8, 3, (2,))
        case other:
            pytest.fail(f"{other} did not match")


def test_every_builtin_class_with_parameters_matches_by_its_own_fields():
    classes = [cls for name in ir.__all__ if inspect.isclass(cls := getattr(ir, name)) and "get" in vars(cls)]
    for cls in (cls for cls in classes if inspect.signature(cls.get).parameters):
        assert all(hasattr(cls, field) for field in vars(cls)["__match_args__"]), cls
