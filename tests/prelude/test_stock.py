"""The prelude's constraints and traits accept one thing and refuse another, with no need for LLVM's tools."""

import json
import re

import pytest

from odsgen import ir, rewrite
from odsgen.loading import load_definitions

# A constraint, something that satisfies it, and something near it that does not.
TYPES = [
    ("AnyI<8>", "si8", "i9"),
    ("SignlessIntOfWidths<[8, 16]>", "i16", "ui16"),
    ("FloatOfWidths<[16, 32]>", "f16", "bf16"),
    ("Complex<F32>", "complex<f32>", "complex<f64>"),
    ("not AnyFloat & not Index", "i1", "index"),
    ("not (AnyFloat | Index)", "i1", "f16"),
    ("2DTensorOf<[I1, F32]>", "tensor<?x1xf32>", "tensor<*xf32>"),
    ("AnyNon0RankedOrUnrankedTensor", "tensor<*xi1>", "tensor<i1>"),
    ("StaticShapeMemRefOf<[I8]>", "memref<i8>", "memref<?xi8>"),
    ("AnyStridedMemRef", "memref<4xi8, strided<[2]>>", "memref<4xi8, affine_map<(d0) -> (d0 mod 2)>>"),
    ("FixedVectorOfLengthAndType<[4], [F32]>", "vector<2x2xf32>", "vector<[4]xf32>"),
    ("TupleOf<[I1]>", "tuple<>", "tuple<i1, i2>"),
    ("BoolLike", "tensor<*xi1>", "memref<2xi1>"),
    ('TensorOf<[F32], [rank($_self) == 2, HasStaticShapePred], "matrix">', "tensor<2x2xf32>", "tensor<2x?xf32>"),
    ("ConfinedType<AnyInteger, [$self.width > 8]>", "i9", "i8"),
    ("NestedTupleOf<[I1]>", "tuple<tuple<i1>>", "tuple<tuple<i2>>"),
]
ATTRIBUTES = [
    ("ConfinedAttr<I32Attr, [IntMinValue<1>, IntMaxValue<3>]>", "3 : i32", "4 : i32"),
    ("IntValidAlignment<I64Attr>", "64", "48"),
    ("ConfinedAttr<I64ArrayAttr, [ArrayMinCount<1>, IntArrayNthElemEq<0, 7>]>", "[7, 1]", "[]"),
    (
        "ConfinedAttr<DenseI8ArrayAttr, [DenseArrayStrictlySorted<DenseI8ArrayAttr>]>",
        "array<i8: 1, 2>",
        "array<i8: 1, 1>",
    ),
    ("FlatSymbolRefAttr", "@a", "@a::@b"),
    ("TypeAttrOf<AnyFloat>", "f32", "i32"),
    ("IndexListArrayAttr", "[[1], []]", "[[1 : i32]]"),
    ("AnyAttrOf<[StrAttr, BoolAttr]>", "true", "1"),
]
# A trait of an op with the operands a and b and the result r; their types where it holds, and where it does not.
TRAITS = [
    ("AllRanksMatch<[a, b]>", "tensor<2xi1>, memref<3xi8>, i1", "tensor<2xi1>, tensor<*xi1>, i1"),
    ("AllElementCountsMatch<[a, r]>", "tensor<2x3xi1>, i1, vector<6xi8>", "tensor<?xi1>, i1, tensor<?xi1>"),
    ("AllElementTypesMatch<[a, b]>", "tensor<2xi8>, memref<i8>, i1", "tensor<2xi8>, tensor<2xi9>, i1"),
    ("SameOperandsShape", "tensor<?xi1>, tensor<2xi8>, i1", "tensor<3xi1>, tensor<2xi8>, i1"),
    ("SameOperandsAndResultRank", "tensor<*xi1>, tensor<2xi8>, tensor<1xi1>", "i1, tensor<2xi8>, tensor<i1>"),
    (
        "ResultsBroadcastableShape",
        "tensor<3x1xi1>, tensor<2xi1>, tensor<3x?xi1>",
        "tensor<3xi1>, tensor<2xi1>, tensor<3xi1>",
    ),
    ("ScalarConditionOrMatchingShape<[a, r]>", "tensor<i1>, i1, tensor<i8>", "tensor<i1>, i1, tensor<1xi8>"),
    ("Elementwise", "i1, vector<2xi8>, vector<2xi1>", "i1, vector<2xi8>, tensor<2xi1>"),
    (
        'TypesMatchWith<"r is a of i1", a, r, with_element_type($_self, I1)>',
        "vector<2xi8>, i1, vector<2xi1>",
        "i8, i1, i8",
    ),
    ('PredOpTrait<"a is wider", bit_width($a) > bit_width($b)>', "i8, i1, i1", "index, i1, i1"),
    ('AllMatch<[rank($a), rank($r)], "ranks agree">', "vector<2xi8>, i1, tensor<1xi1>", "vector<i8>, i1, tensor<1xi1>"),
    ('AllMatchSameOperatorTrait<[a, b], bit_width, "width">', "i32, f32, i1", "i32, f16, i1"),
    ('AnyMatchOperatorTrait<[a, b], $_self is I1, "one bit">', "i32, i1, i8", "i32, f16, i1"),
    ('TypesMatchWith<"alike", "a", "r", "$_self", "std::equal_to<>()">', "i8, i1, i8", "i8, i1, i1"),
    ('PredOpTrait<"a bit", AnyPred<[$a is I1, $b is I1]>, [SameTypeOperands]>', "i1, i1, i8", "i1, i8, i8"),
]


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    signature = {"operands": {"a": "AnyType", "b": "AnyType"}, "results": {"r": "AnyType"}}
    ops = {f"type{n}": {"results": {"r": constraint}} for n, (constraint, _, _) in enumerate(TYPES)}
    ops |= {f"attribute{n}": {"attributes": {"a": constraint}} for n, (constraint, _, _) in enumerate(ATTRIBUTES)}
    ops |= {f"trait{n}": signature | {"traits": [trait]} for n, (trait, _, _) in enumerate(TRAITS)}
    path = tmp_path_factory.mktemp("prelude") / "stock.json"
    path.write_text(json.dumps({"odsgen": 1, "dialect": "stock", "ops": ops}))
    load_definitions(path, context := ir.Context())
    return context


def with_types(name, types):
    a, b, r = re.split(r", (?![^<]*>)", types)
    return f'func.func @f(%a: {a}, %b: {b}) {{ "{name}"(%a, %b) : ({a}, {b}) -> {r} return }}'


SPELLINGS = {
    "type": (TYPES, lambda name, type: f'"{name}"() : () -> {type}'),
    "attribute": (ATTRIBUTES, lambda name, attribute: f'"{name}"() {{a = {attribute}}} : () -> ()'),
    "trait": (TRAITS, with_types),
}


@pytest.mark.parametrize(("kind", "number"), [(k, n) for k, (rows, _) in SPELLINGS.items() for n in range(len(rows))])
def test_accepts_one_and_refuses_the_other(kind, number, context):
    rows, spell = SPELLINGS[kind]
    name, (_, good, bad) = f"stock.{kind}{number}", rows[number]
    ir.parse(spell(name, good), context)
    with pytest.raises(ir.VerificationError, match=f"'{name}' op"):
        ir.parse(spell(name, bad), context)


def load(tmp_path, ops, **sections):
    (tmp_path / "own.json").write_text(json.dumps({"odsgen": 1, "dialect": "own", "ops": ops, **sections}))
    return load_definitions(tmp_path / "own.json", context := ir.Context())["own"], context


@pytest.mark.parametrize(
    ("constraint", "type"),
    [
        ("Complex<F32>", "complex<f32>"),
        ("FixedVectorOfShapeAndType<[2, 3], I8>", "vector<2x3xi8>"),
        ('TypeAlias<I8, "byte">', "i8"),
    ],
)
def test_a_format_can_leave_out_a_buildable_type(tmp_path, constraint, type):
    _, context = load(tmp_path, {"a": {"results": {"r": constraint}, "format": "attr-dict"}})
    assert f"() -> {type}" in ir.to_text(ir.parse("%0 = own.a", context), generic=True)


def test_a_format_leaves_out_the_type_of_a_typed_string(tmp_path):
    _, context = load(tmp_path, {"a": {"attributes": {"s": "TypedStrAttr<I8>"}, "format": "$s attr-dict"}})
    module = ir.parse('own.a "x"', context)
    assert 'own.a "x"\n' in ir.to_text(module) and '"x" : i8' in ir.to_text(module, generic=True)


def test_the_first_attribute_gives_a_result_its_type_but_does_not_bind_it(tmp_path):
    op = {"results": {"r": "AnyType"}, "traits": ["FirstAttrDerivedResultType"]}
    own, context = load(
        tmp_path, {"a": op | {"attributes": {"v": "AnyAttr"}}, "b": op | {"attributes": {"v": "TypeAttr"}}}
    )
    i8 = ir.parse_type("i8")
    assert own.AOp(ir.IntegerAttr.get(i8, 1)).r.type is i8 and own.BOp(ir.TypeAttr.get(i8)).r.type is i8
    assert "-> f32" in ir.to_text(ir.parse('"own.a"() <{v = 1 : i8}> : () -> f32', context))


@pytest.mark.parametrize(
    ("trait", "is_removable"),
    [
        ("MemReadAt<0, FullEffect>", True),
        ("MemWriteAt<1>", False),
        ("MemoryEffects<[MemWrite<DefaultResource, 0, FullEffect>]>", False),
        ("MemoryEffects<[MemRead<DefaultResource>]>", True),
        ("MemoryEffects", True),
    ],
)
def test_effects_can_be_written_as_in_ods(tmp_path, trait, is_removable):
    _, context = load(tmp_path, {"a": {"traits": [trait]}})
    module = ir.parse('func.func @f() { "own.a"() : () -> () return }', context)
    rewrite.PassManager("canonicalize").run(module)
    assert ("own.a" not in ir.to_text(module)) == is_removable


def test_a_dialect_can_have_optional_parameters_of_its_own(tmp_path):
    wide = {
        "optional": {"least": 8, "most": "$least * 2"},
        "is": "AnyInteger",
        "rules": ["$least <= $self.width <= $most"],
    }
    ops = {"a": {"results": {"r": "Wide"}}, "b": {"results": {"r": "Wide<32>"}}}
    _, context = load(tmp_path, ops, constraints={"Wide": wide})
    ir.parse('"own.a"() : () -> i16 "own.b"() : () -> i64', context)
    with pytest.raises(ir.VerificationError, match="must be Wide"):
        ir.parse('"own.a"() : () -> i32', context)
