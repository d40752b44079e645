"""The exported ODS: mlir-tblgen takes it, and built with g++ it behaves like the definition."""

import json
import subprocess
from pathlib import Path

import pytest
import yaml

from odsgen.cli.main import main
from odsgen.compiler.emit.tablegen import export_tablegen

HERE = Path(__file__).parent
POLY = HERE.parents[3] / "examples/poly"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr[:4000]
    return done.stdout


@pytest.fixture
def records(llvm_tool, llvm_root):
    def dump(dialect):
        ods = export_tablegen(dialect).files[f"{dialect.name}.td"]
        return json.loads(run(llvm_tool("llvm-tblgen"), "--dump-json", "-I", llvm_root / "include", input=ods))

    return dump


def test_poly_matches_its_golden_files(poly, matches_golden):
    matches_golden(export_tablegen(poly))


def test_every_generator_takes_awkward_names_and_text(wide, generate):
    generate(wide)
    assert not export_tablegen(wide).losses


def test_every_generator_takes_the_corners_of_the_language(corners, generate):
    generate(corners)
    assert list(map(str, export_tablegen(corners).losses)) == [
        "Odd_class.d: the attribute 'attributes' is called 'attributes_', since C++ cannot use its name",
    ]


@pytest.mark.slow
def test_the_ops_of_bundled_dialects_are_accepted(bundled, generate):
    for dialect in bundled:
        if dialect.name != "prelude":
            generate(dialect, ["op-defs"])


def test_records_keep_the_source_of_rules_and_builders(poly, records):
    found = records(poly)
    assert found["Poly_EvalOpRule"]["odsgenRule"] == "type($point) == type($input).coefficient"
    assert found["Poly_Coefficient"]["odsgenRule"] == "$self is (AnySignlessInteger | Index)"
    assert yaml.safe_load(found["Poly_PolyType"]["odsgenSource"])["rules"] == {"terms is not negative": "$terms >= 0"}
    builders = yaml.safe_load(found["Poly_FromCoeffsOp"]["odsgenSource"])["builders"]
    assert builders["of"]["calls"] == "with_coefficient_type(type($coeffs[0]), $coeffs)"


def test_text_stays_text(wide, records):
    found = records(wide)
    assert "ends a code block }] early" in found["WideOne_Dialect"]["description"]
    rules = yaml.safe_load(found["WideOne_OddNamesOp"]["odsgenSource"])["rules"]
    assert list(rules) == ['"class" is not $größe \\ {{ever}}']


def test_stock_constraints_have_their_ods_names(dialect_of, generate):
    stock = {
        "operands": ["TensorOf<[F32, I<7>]>", "MemRefRankOf<[AnyFloat], [1, 2]>", "VectorOfLengthAndType<[4], [I8]>"],
        "attributes": ["ConfinedAttr<I64Attr, [IntMinValue<1>, IntPositive]>", "TypeAttrOf<FunctionType>"],
    }
    op = {key: {f"{key}{at}": name for at, name in enumerate(names)} for key, names in stock.items()}
    dialect = dialect_of(yaml.safe_dump({"ops": {"all": op}}))
    ods = export_tablegen(dialect).files["d.td"]
    assert all(f" {name}:$" in ods for names in stock.values() for name in names)
    generate(dialect, ["op-defs"])


def test_every_constraint_of_the_prelude_is_accepted(bundled, dialect_of, generate):
    prelude = next(dialect for dialect in bundled if dialect.name == "prelude")
    keys = {"type": "operands", "attribute": "attributes", "region": "regions", "block": "successors"}
    ops = {f"op{at}": {keys[c.sort.kind.value]: {"x": c.name}} for at, c in enumerate(prelude.constraints)}
    ops = {name: op | {"traits": ["Terminator"]} for name, op in ops.items()}  # For those with a successor.
    generate(dialect_of(yaml.safe_dump({"ops": ops})), ["op-defs"])


def test_a_constraint_that_shadows_a_stock_one_is_not_taken_for_it(dialect_of):
    dialect = dialect_of("constraints: {I32: Index}\nops: {a: {operands: {x: I32}}}")
    assert "(ins D_I32:$x)" in export_tablegen(dialect).files["d.td"]


def test_python_is_declared_or_listed(dialect_of, generate):
    definition = """
functions:
  is_lucky: {parameters: {type: Type}, returns: bool}
ops:
  a:
    operands: {x: AnyType}
    rules: {it is lucky: is_lucky(type($x))}
    hooks: [verify]
"""
    dialect = dialect_of(definition, "def is_lucky(type): ...\ndef verify_a(op): ...\n")
    exported = export_tablegen(dialect)
    assert list(map(str, exported.losses)) == [
        "d.a: the rule 'it is lucky' is left out: it calls the Python function 'is_lucky'",
        "d.a: the hook 'verify' is declared, to be written in C++ as verify",
    ]
    assert all(f"// Not exported: {loss}." in exported.files["d.td"] for loss in exported.losses)
    assert "let hasVerifier = 1;" in exported.files["d.td"]
    generate(dialect, ["op-defs"])


@pytest.mark.slow
def test_poly_in_cpp_prints_rejects_and_builds(poly, build, tmp_path):
    opt = build(poly, HERE / "poly_builders.cpp").output
    assert opt(POLY / "valid.mlir") == (POLY / "valid.custom.mlir").read_text()
    assert opt(POLY / "valid.mlir", "--mlir-print-op-generic") == (POLY / "valid.generic.mlir").read_text()
    opt(POLY / "invalid.mlir", "--split-input-file", "--verify-diagnostics")
    assert run(tmp_path / "program").splitlines() == [
        "!poly.poly<index, 0>",
        "!poly.poly<i32, 2>",
        "i32",
        "the builder 'of' of 'poly.from_coeffs' requires that at least one coefficient is given",
    ]


@pytest.mark.slow
def test_the_corners_of_the_language_compile(corners, bundled, generate, build):
    generate(next(dialect for dialect in bundled if dialect.name == "arith"))
    build(corners)


@pytest.mark.slow
def test_cpp_and_python_agree_on_much_of_the_language(wide, build, capsys):
    opt = build(wide).output
    valid = [str(HERE / "wide.valid.mlir"), "--allow-unregistered-dialect"]
    invalid = [str(HERE / "wide.invalid.mlir"), "--split-input-file", "--verify-diagnostics"]
    for words in valid, [*valid, "--mlir-print-op-generic"], invalid:
        assert main(["opt", "--defs", str(HERE / "wide.yaml"), *words]) == 0
        assert opt(*words) == capsys.readouterr().out
