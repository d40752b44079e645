"""What `tensor`, `memref` and `shape` simplify, and which casts they must keep."""

import pytest

NUMBERS = "".join(f"%c{number} = arith.constant {number} : index\n" for number in range(5))
ARGUMENTS = "%a: f32, %b: f32, %n: index, %t: tensor<4x?xf32>, %m: memref<4x4xf32>"


@pytest.mark.parametrize(
    ("kind", "first", "between", "last", "casts"),
    [
        ("tensor", "2x", "*x", "", 2),
        ("tensor", "2x", "?x", "3x", 2),
        ("tensor", "2x", "*x", "2x", 0),
        ("tensor", "2x?x", "?x?x", "?x3x", 1),
        ("tensor", "?x?x", "2x?x", "2x3x", 1),
        ("tensor", "?x", "2x", "?x", 2),
        ("tensor", "*x", "?x", "*x", 2),
        ("tensor", "*x", "?x", "2x", 1),
        ("tensor", "?x?x", "2x?x", "?x3x", 2),
        ("memref", "2x", "*x", "2x", 0),
        ("memref", "2x", "*x", "?x", 1),
        ("memref", "?x", "2x", "?x", 2),
        ("memref", "2x", "*x", "", 2),
    ],
)
def test_casts_join_only_if_no_check_is_lost(value_of, kind, first, between, last, casts):
    first, between, last = (f"{kind}<{shape}f32>" for shape in (first, between, last))
    body = f"%b = {kind}.cast %a : {first} to {between}\n%r = {kind}.cast %b : {between} to {last}"
    assert value_of(f"%a: {first}", body, last).count(".cast") == casts


@pytest.mark.parametrize(
    ("body", "type", "expected"),
    [
        (
            "%e = tensor.from_elements %a, %a, %b, %a : tensor<2x2xf32>\n"
            "%r = tensor.extract %e[%c1, %c0] : tensor<2x2xf32>",
            "f32",
            "%arg1",
        ),
        (
            "%e = tensor.from_elements %c3, %c4 : tensor<2xindex>\n%r = tensor.extract %e[%c1] : tensor<2xindex>",
            "index",
            "arith.constant 4 : index",
        ),
        ("%r = tensor.from_elements : tensor<0xf32>", "tensor<0xf32>", "arith.constant dense<> : tensor<0xf32>"),
        ("%r = tensor.splat %c2 : tensor<3xindex>", "tensor<3xindex>", "arith.constant dense<2> : tensor<3xindex>"),
        ("%s = tensor.splat %b[%n] : tensor<?xf32>\n%r = tensor.extract %s[%n] : tensor<?xf32>", "f32", "%arg1"),
        (
            "%u = tensor.insert %b into %t[%n, %c1] : tensor<4x?xf32>\n"
            "%r = tensor.extract %u[%n, %c1] : tensor<4x?xf32>",
            "f32",
            "%arg1",
        ),
        (
            "%g = tensor.generate %n { ^bb0(%i: index):\n%d = arith.muli %i, %i : index\ntensor.yield %d : index\n"
            "} : tensor<?xindex>\n%r = tensor.extract %g[%c3] : tensor<?xindex>",
            "index",
            "arith.constant 9 : index",
        ),
        ("%r = tensor.rank %t : tensor<4x?xf32>", "index", "arith.constant 2 : index"),
        ("%r = tensor.dim %t, %c0 : tensor<4x?xf32>", "index", "arith.constant 4 : index"),
        ("%e = tensor.empty(%n) : tensor<2x?xf32>\n%r = tensor.dim %e, %c1 : tensor<2x?xf32>", "index", "%arg2"),
        (
            "%r = tensor.empty(%c3) : tensor<?xf32>",
            "tensor<?xf32>",
            "tensor.empty() : tensor<3xf32>; tensor.cast %0 : tensor<3xf32> to tensor<?xf32>",
        ),
        (
            "%r = tensor.extract_slice %t[%c1, %n] [1, %c2] [1, 1] : tensor<4x?xf32> to tensor<?xf32>",
            "tensor<?xf32>",
            "tensor.extract_slice %arg3[1, %arg2] [1, 2] [1, 1] : tensor<4x?xf32> to tensor<2xf32>; "
            "tensor.cast %extracted_slice : tensor<2xf32> to tensor<?xf32>",
        ),
        (
            "%s = tensor.extract_slice %t[0, %n] [2, 2] [1, 1] : tensor<4x?xf32> to tensor<2x2xf32>\n"
            "%r = tensor.insert_slice %s into %t[0, %n] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x?xf32>",
            "tensor<4x?xf32>",
            "%arg3",
        ),
        ("%r = memref.rank %m : memref<4x4xf32>", "index", "arith.constant 2 : index"),
        ("%e = memref.alloc(%n) : memref<?xf32>\n%r = memref.dim %e, %c0 : memref<?xf32>", "index", "%arg2"),
        (
            "%d = memref.cast %m : memref<4x4xf32> to memref<?x?xf32>\n"
            "%r = memref.load %d[%n, %n] {nontemporal = true} : memref<?x?xf32>",
            "f32",
            "memref.load %arg4[%arg2, %arg2] {nontemporal = true} : memref<4x4xf32>",
        ),
        (
            "%r = memref.subview %m[%c1, 0] [1, 4] [1, 1] : memref<4x4xf32> to memref<4xf32, strided<[1], offset: ?>>",
            "memref<4xf32, strided<[1], offset: ?>>",
            "memref.subview %arg4[1, 0] [1, 4] [1, 1] : memref<4x4xf32> to memref<4xf32, strided<[1], offset: 4>>; "
            "memref.cast %subview : memref<4xf32, strided<[1], offset: 4>> to memref<4xf32, strided<[1], offset: ?>>",
        ),
        (
            "%s = shape.shape_of %t : tensor<4x?xf32> -> tensor<2xindex>\n"
            "%r = shape.get_extent %s, %c0 : tensor<2xindex>, index -> index",
            "index",
            "arith.constant 4 : index",
        ),
        (
            "%x = shape.const_shape [3, 1] : !shape.shape\n"
            "%y = shape.from_extents %c2, %c1, %c0 : index, index, index\n"
            "%r = shape.broadcast %x, %y : !shape.shape, !shape.shape -> !shape.shape",
            "!shape.shape",
            "shape.const_shape [2, 3, 0] : !shape.shape",
        ),
        (
            "%x = shape.const_shape [3, 2] : !shape.shape\n%e = shape.num_elements %x : !shape.shape -> !shape.size\n"
            "%r = shape.add %e, %c1 : !shape.size, index -> !shape.size",
            "!shape.size",
            "shape.const_size 7",
        ),
        (
            "%x = shape.const_shape [3] : !shape.shape\n%w = shape.cstr_eq %x, %x : !shape.shape, !shape.shape\n"
            "%r = shape.assuming %w -> (f32) {\nshape.assuming_yield %b : f32\n}",
            "f32",
            "%arg1",
        ),
    ],
)
def test_simplifications(value_of, body, type, expected):
    assert value_of(ARGUMENTS, NUMBERS + body, type) == expected


@pytest.mark.parametrize(
    ("body", "type", "kept"),
    [
        (
            "%e = tensor.from_elements %a, %b : tensor<2xf32>\n%r = tensor.extract %e[%c2] : tensor<2xf32>",
            "f32",
            "extract",
        ),
        ("%r = tensor.dim %t, %c1 : tensor<4x?xf32>", "index", "tensor.dim"),
        ("%r = tensor.dim %t, %c2 : tensor<4x?xf32>", "index", "tensor.dim"),
        ("%d = arith.constant -2 : index\n%r = tensor.dim %t, %d : tensor<4x?xf32>", "index", "tensor.dim"),
        ("%d = arith.constant -2 : index\n%r = tensor.empty(%d) : tensor<?xf32>", "tensor<?xf32>", "empty(%c-2)"),
        (
            "%k = tensor.cast %t : tensor<4x?xf32> to tensor<4x4xf32>\n"
            "%r = tensor.extract %k[%n, %n] : tensor<4x4xf32>",
            "f32",
            "tensor.cast",
        ),
        (
            "%r = tensor.extract_slice %t[%c4, 0] [2, 2] [1, 1] : tensor<4x?xf32> to tensor<2x2xf32>",
            "tensor<2x2xf32>",
            "%arg3[%c4, 0]",
        ),
        (
            "%x = shape.const_shape [3] : !shape.shape\n%y = shape.const_shape [2] : !shape.shape\n"
            "%r = shape.cstr_broadcastable %x, %y : !shape.shape, !shape.shape",
            "!shape.witness",
            "cstr_broadcastable",
        ),
    ],
)
def test_what_is_unknown_or_would_fail_stays(value_of, body, type, kept):
    assert kept in value_of(ARGUMENTS, NUMBERS + body, type)


def test_a_buffer_that_is_only_written_goes(simplified):
    body = "%m = memref.alloc() : memref<f32>\nmemref.store %a, %m[] : memref<f32>\nmemref.dealloc %m : memref<f32>"
    assert simplified("%a: f32", body) == []
    escapes = "%m = memref.alloc() : memref<f32>\nmemref.store %m, %box[] : memref<memref<f32>>"
    assert len(simplified("%box: memref<memref<f32>>", escapes)) == 2
