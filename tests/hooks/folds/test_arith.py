"""What `arith`, `index` and `builtin` simplify, and what they must leave."""

import pytest

ARGUMENTS = "%x: i8, %y: i8, %f: f32, %i: index, %v: vector<2xi8>, %c: i1"


@pytest.mark.parametrize(
    ("op", "type", "lhs", "rhs", "suffix", "expected"),
    [
        ("arith.addi", "i8", 127, 1, "", "-128"),
        ("arith.addi", "i8", 127, 1, "overflow<nuw>", "-128"),
        ("arith.addi", "i8", 127, 1, "overflow<nsw>", None),
        ("arith.subi", "i8", 0, 1, "overflow<nuw>", None),
        ("arith.shli", "i8", 64, 1, "overflow<nsw>", None),
        ("arith.shli", "i8", 32, 1, "overflow<nsw>", "64"),
        ("arith.shli", "i8", 1, 8, "", None),
        ("arith.divsi", "i8", 1, 0, "", None),
        ("arith.divsi", "i8", -128, -1, "", None),
        ("arith.divsi", "i8", 7, 2, "exact", None),
        ("arith.divsi", "i8", -8, 2, "exact", "-4"),
        ("arith.shrui", "i8", 3, 1, "exact", None),
        ("arith.divui", "vector<2xi8>", "dense<4>", "dense<[0, 2]>", "", None),
        ("arith.muli", "tensor<1000000000000xi8>", "dense<4>", "dense<2>", "", "dense<8>"),
        ("arith.addi", "tensor<0xi8>", "dense<>", "dense<>", "", "dense<>"),
        ("arith.divf", "f4E2M1FN", 1.0, 0.0, "", None),
        ("arith.subf", "f8E8M0FNU", 2.0, 2.0, "", None),
        ("arith.mulf", "f8E8M0FNU", 2.0, 4.0, "", "8.000000e+00"),
    ],
)
def test_constants_fold_unless_the_result_is_undefined(value_of, op, type, lhs, rhs, suffix, expected):
    body = f"%a = arith.constant {lhs} : {type}\n%b = arith.constant {rhs} : {type}\n%r = {op} %a, %b {suffix} : {type}"
    found = value_of("", body, type)
    assert op in found if expected is None else found == f"arith.constant {expected} : {type}"


@pytest.mark.parametrize(
    ("op", "lhs", "rhs", "expected"),
    [
        ("add", 2**32, 1, f"index.constant {2**32 + 1}"),
        ("divu", 8, 2, "index.constant 4"),
        ("divu", 2**32, 2, None),
        ("maxs", 2**31, 1, None),
        ("shl", 1, 32, None),
        ("rems", 5, 2**32, None),
    ],
)
def test_an_index_folds_only_where_both_widths_agree(value_of, op, lhs, rhs, expected):
    found = value_of("", f"%a = index.constant {lhs}\n%b = index.constant {rhs}\n%r = index.{op} %a, %b", "index")
    assert found == expected if expected else f"index.{op}" in found


@pytest.mark.parametrize(
    ("body", "type", "expected"),
    [
        ("%z = arith.constant 0 : i8\n%r = arith.addi %z, %x : i8", "i8", "%arg0"),
        ("%z = arith.constant dense<0> : vector<2xi8>\n%r = arith.addi %v, %z : vector<2xi8>", "vector<2xi8>", "%arg4"),
        ("%r = arith.subi %v, %v : vector<2xi8>", "vector<2xi8>", "arith.constant dense<0> : vector<2xi8>"),
        ("%r = arith.andi %x, %x : i8", "i8", "%arg0"),
        ("%r = arith.cmpi sle, %x, %x : i8", "i1", "arith.constant true"),
        (
            "%k = arith.constant 3 : i8\n%r = arith.cmpi ult, %k, %x : i8",
            "i1",
            "arith.constant 3 : i8; arith.cmpi ugt, %arg0, %c3_i8 : i8",
        ),
        (
            "%k = arith.constant 100 : i8\n%s = arith.addi %k, %x overflow<nsw> : i8\n%r = arith.addi %s, %k : i8",
            "i8",
            "arith.constant -56 : i8; arith.addi %arg0, %c-56_i8 : i8",
        ),
        ("%z = arith.constant -0.0 : f32\n%r = arith.addf %f, %z : f32", "f32", "%arg2"),
        (
            "%z = arith.constant 0.0 : f32\n%r = arith.addf %f, %z : f32",
            "f32",
            "arith.constant 0.000000e+00 : f32; arith.addf %arg2, %cst : f32",
        ),
        ("%n = arith.negf %f : f32\n%r = arith.negf %n : f32", "f32", "%arg2"),
        ("%w = arith.extf %f : f32 to f64\n%r = arith.truncf %w : f64 to f32", "f32", "%arg2"),
        ("%w = arith.extsi %x : i8 to i64\n%r = arith.trunci %w : i64 to i16", "i16", "arith.extsi %arg0 : i8 to i16"),
        ("%w = arith.index_cast %x : i8 to index\n%r = arith.index_cast %w : index to i8", "i8", "%arg0"),
        (
            "%n = arith.index_cast %i : index to i8\n%r = arith.index_cast %n : i8 to index",
            "index",
            "arith.index_cast %arg3 : index to i8; arith.index_cast %0 : i8 to index",
        ),
        ("%r, %high = arith.mulsi_extended %x, %y : i8", "i8", "arith.muli %arg0, %arg1 : i8"),
        (
            "%a = arith.constant 1.5 : f16\n%s = arith.constant 4.0 : f8E8M0FNU\n"
            "%r = arith.scaling_extf %a, %s : f16, f8E8M0FNU to f32",
            "f32",
            "arith.constant 6.000000e+00 : f32",
        ),
        ("%r = index.cmp ult(%i, %i)", "i1", "index.bool.constant false"),
        ("%k = index.constant 1\n%r = index.mul %k, %i", "index", "%arg3"),
        (
            "%w = builtin.unrealized_conversion_cast %x : i8 to f32\n"
            "%r = builtin.unrealized_conversion_cast %w : f32 to i8",
            "i8",
            "%arg0",
        ),
    ],
)
def test_simplifications(value_of, body, type, expected):
    assert value_of(ARGUMENTS, body, type) == expected


def test_a_zero_of_dynamic_shape_cannot_be_a_constant(value_of):
    assert value_of("%t: tensor<?xi8>", "%r = arith.xori %t, %t : tensor<?xi8>", "tensor<?xi8>").startswith(
        "arith.xori"
    )
