"""The prelude's constraints and traits accept and refuse what their ODS namesakes do, in the same words."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.resources import DEFS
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


def test_summaries_are_those_of_ods(llvm_tool):
    tool = Path(llvm_tool("llvm-tblgen")).resolve()
    include = tool.parent.parent / "include"
    if not (include / "mlir/IR/OpBase.td").exists():
        pytest.skip("MLIR's .td files are not installed: apt-get install libmlir-22-dev")
    dump = subprocess.run([tool, "--dump-json", "-I", include, include / "mlir/IR/OpBase.td"], capture_output=True)
    records = json.loads(dump.stdout)
    (prelude,) = compile_definitions([DEFS / "prelude.yaml"], Report()).dialects
    ours = {constraint.name: constraint.summary for constraint in prelude.constraints if constraint.name in records}
    assert len(ours) > 150
    assert ours == {name: records[name]["summary"] for name in ours}
