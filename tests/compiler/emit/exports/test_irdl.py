"""The exported IRDL: mlir-opt loads it, and it refuses nothing that the definition allows without saying so."""

import subprocess

import pytest

from odsgen.compiler.emit.irdl import export_irdl

P2, P3 = "!poly.poly<i32, 2>", "!poly.poly<i32, 3>"


@pytest.fixture
def accepted(llvm_tool, tmp_path):
    """Which of the ops, each given as its name, operand types, result types and maybe attributes, are valid."""

    def verdicts(dialect, ops):
        (tmp_path / "d.irdl").write_text(*export_irdl(dialect).files.values())
        chunks = []
        for name, operands, results, *attributes in ops:
            values = [f"%{at}" for at in range(len(operands))]
            arguments = ", ".join(f"{value}: {type}" for value, type in zip(values, operands, strict=True))
            signature = f"({', '.join(operands)}) -> ({', '.join(results)})"
            op = f'"{name}"({", ".join(values)}) {"".join(attributes)} : {signature}'
            chunks.append(f"func.func @f({arguments}) {{\n{op}\nreturn\n}}")
        command = [llvm_tool("mlir-opt"), f"--irdl-file={tmp_path / 'd.irdl'}", "--split-input-file"]
        done = subprocess.run(command, input="\n// -----\n".join(chunks), capture_output=True, text=True)
        return ["func.func" in chunk for chunk in done.stdout.split("// -----")]

    return verdicts


def test_poly_matches_its_golden_file(poly, matches_golden):
    matches_golden(export_irdl(poly))


def test_poly_is_checked(poly, accepted):
    cases = [
        (True, "poly.add", [P2, P2], [P2]),
        (False, "poly.add", ["i32", "i32"], ["i32"]),
        (False, "poly.add", [P2, P3], [P2]),
        (True, "poly.from_coeffs", ["i32", "i32"], [P2]),
        (True, "poly.from_coeffs", [], ["!poly.poly<index, 0>"]),
        (False, "poly.from_coeffs", ["i64", "i64"], [P2]),
        (True, "poly.eval", [P2, "i32"], ["i32"]),
        (True, "poly.eval", [P2, "i32", "i64"], ["i32"], "{checked}"),
        (False, "poly.eval", [P2, "i64"], ["i32"]),
        (False, "poly.eval", ["!poly.poly<f32, 1>", "f32"], ["f32"]),
    ]
    assert accepted(poly, [case[1:] for case in cases]) == [case[0] for case in cases]


def test_types_are_tied_only_where_the_rules_tie_them(dialect_of, accepted):
    dialect = dialect_of("""
ops:
  free: {operands: {a: AnyFloat, B: AnyFloat}, attributes: {n: I64Attr}}
  compatible: {operands: {a: AnyTensor}, results: {r: AnyTensor}, rules: {fits: "compatible($a, $r)"}}
  through:
    operands: {a: AnyType, b: AnyType, link: Optional<I32>}
    rules: {first: type($a) == type($link), second: type($b) == type($link)}
""")
    cases = [
        (True, "d.free", ["f32", "bf16"], [], "{n = 1}"),
        (False, "d.free", ["f32", "i32"], [], "{n = 1}"),
        (False, "d.free", ["f32", "f32"], []),
        (True, "d.compatible", ["tensor<2xf32>"], ["tensor<?xf32>"]),
        (True, "d.through", ["f32", "i8"], []),
        (False, "d.through", ["f32", "i32", "i32"], []),
    ]
    assert accepted(dialect, [case[1:] for case in cases]) == [case[0] for case in cases]


def test_what_cannot_be_stated_is_listed(wide, accepted):
    exported = export_irdl(wide)
    losses = set(map(str, exported.losses))
    assert losses >= {
        "wide_one.odd.names: it is left out: IRDL does not take its name",
        "wide_one.end: IRDL refuses values of different types in 'values'",
        "!wide_one.box: the rule 'sizes are positive' is not checked",
    }
    assert all(f"// {loss}." in exported.files["wide_one.irdl.mlir"] for loss in losses)
    assert accepted(wide, [("wide_one.settings", [], [])]) == [True]


def test_bundled_dialects_give_valid_irdl(bundled, corners, llvm_tool):
    """They are only verified: mlir-opt has dialects of these names already."""
    text = "".join(text for dialect in (*bundled, corners) for text in export_irdl(dialect).files.values())
    done = subprocess.run([llvm_tool("mlir-opt")], input=text, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "irdl.operation @addi" in done.stdout
