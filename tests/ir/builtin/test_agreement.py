"""The reader and the speller against `mlir-opt`."""

import random

import pytest

from odsgen.ir.builtin.types import FLOAT_WIDTHS

VALID = r"""
[255 : i8, -128 : i8, 0xFF : ui8, -1 : si1, 1 : ui1, -1 : i1, 0 : i0, 9223372036854775807 : index]
[1.5, 1, 0x7FF0000000000000 : f64, 1.0e400, 123456789.0, "a" : i32, unit, "b" : none]
"a\n\t\"\\\FF\00é"
@a::@"b c" :: @d
{z, "b c" = 1, d = {e = f32}, "\FF", "é", a.b$c}
[array<i32: 1, -2, 0x10>, array<i1: true, false>, array<f32: 1.0, -2.5, 0x7FC00000>, array<ui8: 255>, array<si16>]
[dense<[[1, 2], [3, -4]]> : tensor<2x2xi4>, dense<[7, 7]> : vector<2xindex>, dense<[0.0, -0.0]> : tensor<2xbf16>]
[dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, dense<[(1, 2), (3, -4)]> : tensor<2xcomplex<i8>>]
[dense<["a", "b"]> : tensor<2x!demo.text>, dense<"0x01000200"> : memref<2xi16>, dense<"0x05"> : tensor<3xi1>]
[dense<> : tensor<0xf32>, dense<[[], []]> : tensor<2x0xf32>, dense<1> : tensor<0xi8>]
[sparse<[[0, 1], [1, 0]], [1.0, 2.0]> : tensor<2x2xf32>, sparse<0, 1> : tensor<2x2xi32>, sparse<> : tensor<2xi32>]
[strided<[?, 1, -2], offset: ?>, strided<[], offset: 0>]
distinct[3]<[distinct[1]<>, distinct[2]<1>, distinct[1]<unit>]>
loc(fused<"m">["a":1:2, "b"("c":3), callsite("d":1:2 to 3:4 at "e":1:2 to :9), unknown])
[loc(fused[fused["a", "b"], "a"]), loc(fused[]), loc(fused<1>[])]
[affine_set<(i)[n] : (i >= 0, n - i == 2, i <= 4)>, affine_set<() : ()>]
[#demo.a<"x>", (1)[2]{3} -> 4> : i32, #demo<b c>, #demo<"b">, !demo<b.c>, !demo.a-b]
[tensor<4x?x0xf32, "enc">, tensor<*xcomplex<f16>>, tensor<2 x vector<2x[4]xindex>>, vector<f32>]
[memref<4x?xf32, strided<[?, 1], offset: 2>, 3>, memref<4xf32, affine_map<(d0) -> (d0)>, 0>, memref<*xi1, "a">]
tuple<i1, tuple<>, none, (i32, f32) -> (() -> i1), (si8) -> (ui8, bf16)>
tuple<i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,i1,memref<1xi1, affine_map<(d0) -> (d0 + 1)>>>
[affine_set<(d0) : (d0 >= 0)>, loc("a"), distinct[0]<affine_map<() -> (1)>>, loc(fused<[affine_map<() -> (3)>]>[])]
""".strip().splitlines()

INVALID = r"""
256 : i8
-0 : i32
-1 : ui8
128 : si8
1.0 : i32
0x1FFFF : f16
-0x1 : f32
1 : none
"a\q"
@a:: b
{a, a}
[1 2]
array<i7: 1>
array<i8: 256>
array<i1: 1>
dense<[1, 2]> : tensor<3xi32>
dense<[[1], 2]> : tensor<2x1xi32>
dense<[1, 2.0]> : tensor<2xi32>
dense<1> : tensor<?xi32>
dense<1> : tensor<2xcomplex<i32>>
dense<"0x0"> : tensor<2xi8>
dense<"0x010203"> : tensor<2xi8>
dense<> : tensor<1xi8>
sparse<[[2]], [1]> : tensor<2xi32>
sparse<[[0, 0]], [1]> : tensor<2xi32>
dense_resource<a> : i32
[distinct[0]<1>, distinct[0]<2>]
loc(callsite("a" "b"))
affine_map<(i, j) -> (i * j)>
affine_map<(i, i) -> (i)>
affine_map<(i) -> (j)>
affine_map<(i) -> (i + )>
affine_map<(i) : (i >= 0)>
#undefined
#demo<(]>
i16777216
tensor<4 f32>
tensor<2xnone>
tensor<*xf32, 1>
tensor<2xf32, strided<[1]>>
vector<0xf32>
vector<2x!demo.a>
memref<2xf32, #demo.a>
memref<2xf32, strided<[1, 1]>>
memref<2xf32, 1, affine_map<(i) -> (i)>>
complex<index>
$
""".strip().splitlines()


@pytest.mark.parametrize("attributes", [VALID, INVALID], ids=["valid", "invalid"])
def test_attributes_and_types(agree_with_mlir, attributes):
    spread = [text.replace(" ", " // note\n  ") for text in attributes if '"' not in text and "#demo" not in text]
    agree_with_mlir(attributes + spread)


def test_floats_of_every_format(agree_with_mlir):
    chance = random.Random(0)
    arrays = []
    for name, width in FLOAT_WIDTHS.items():
        patterns = range(2**width) if width <= 8 else [chance.getrandbits(width) for _ in range(150 * (width <= 64))]
        decimals = [f"{chance.random() * 10 ** chance.randint(-45, 40):.{chance.randint(1, 17)}e}" for _ in range(150)]
        arrays.append(f"[{', '.join(f'{literal} : {name}' for literal in [*map(hex, patterns), *decimals])}]")
    agree_with_mlir(arrays)


def random_affine(chance, depth):
    if not depth or chance.random() < 0.15:
        return chance.choice(["d0", "d1", "s0", "s1", "0", "3", "8"])
    inner, factor = random_affine(chance, depth - 1), chance.choice(["2", "4", "3", "-2", "-1", "1", "0", "s0"])
    return chance.choice(
        [
            f"{inner} + {random_affine(chance, depth - 1)}",
            f"{inner} - {random_affine(chance, depth - 1)}",
            f"({inner}) - (({inner}) floordiv {factor}) * {factor}",
            f"{factor} * ({inner})",
            f"({inner}) {chance.choice(['floordiv', 'ceildiv', 'mod'])} {factor}",
        ]
    )


def test_affine_simplification(agree_with_mlir):
    chance = random.Random(0)
    results = [", ".join(random_affine(chance, 4) for _ in range(10)) for _ in range(60)]
    agree_with_mlir([f"affine_map<(d0, d1)[s0, s1] -> ({each})>" for each in results])


def test_long_tensors(agree_with_mlir):
    chance = random.Random(0)
    elements = {
        "i1": lambda: chance.choice(["true", "false"]),
        "i7": lambda: str(chance.randint(-64, 127)),
        "i100": lambda: str(chance.randint(-(2**90), 2**90)),
        "index": lambda: hex(chance.getrandbits(30)),
        "complex<f16>": lambda: f"({chance.random():f}, -1.0e9)",
        **dict.fromkeys(["bf16", "tf32", "f32", "f80", "f8E5M2"], lambda: f"{chance.uniform(-9, 9):f}"),
    }
    tensors = []
    for type, element in elements.items():
        for count in 50, 51:  # either side of the switch to hexadecimal
            rows = ",\n".join(f"[{element()}, {element()}]" for _ in range(count))
            tensors.append(f"dense<[{rows}]> : tensor<{count}x2x{type}>")
    rows = "".join(f"[{index}, 1],\n" for index in range(120))
    tensors.append(f"sparse<[{rows}[0, 0]], {list(range(121))}> : tensor<120x2xi8>")
    for last in "[1, 300]", "[1, -0]", "[1]", "[1, 2 3]", "1[, 2]", "[1, 1.5]", "[1, 1_0]", "[1, +1]", "[1, 1x1]":
        tensors.append(f"dense<[{rows}{last}]> : tensor<121x2xi8>")
    agree_with_mlir(tensors)


@pytest.mark.parametrize(
    "metadata",
    [
        'dialect_resources: {builtin: {unused: "0x0100000001", b: "0x04000000ab", "a a": "0x0800000001"}}',
        'external_resources: {tool: {on: true, text: "a\\n", "b b": "0x01000000ff"}, other: {pipeline: "x"}}',
        'external_resources: {tool: {on: false}}, dialect_resources: {builtin: {b: "0x04000000ab"}}',
        'dialect_resources: {builtin: {b: "0x03000000ab"}}',
        'dialect_resources: {builtin: {b: "0x01"}}',
        "dialect_resources: {nowhere: {}}",
        "other: {}",
    ],
)
def test_resources(agree_with_mlir, metadata):
    uses = '[dense_resource<"a a"> : tensor<i8>, dense_resource<b> : tensor<i8>, dense_resource<c> : tensor<i8>]'
    agree_with_mlir([uses], f"{{-# {metadata} #-}}")
