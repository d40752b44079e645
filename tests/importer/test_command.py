"""`odsgen import`: finding the program, reading dumps, and failing clearly."""

import os
import subprocess
from pathlib import Path

import pytest

from odsgen.importer.document.stamps import stamped
from odsgen.importer.tablegen.program import find_tblgen

POLY = Path(__file__).parents[2] / "examples/poly"
TWO_DIALECTS = """
include "mlir/IR/OpBase.td"
def A : Dialect { let name = "a"; }
def B : Dialect { let name = "b"; }
def A_OneOp : Op<A, "one">;
def B_TwoOp : Op<B, "two">;
"""
SOURCE = 'include "mlir/IR/DialectBase.td"\ndef D : Dialect { let name = "d"; string odsgenSource ='
CLASHES = """
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "queue"; }
def Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"fast", 0>]>;
def D_ModeOp : Op<D, "Mode"> { let arguments = (ins Mode:$mode); let assemblyFormat = "$mode attr-dict"; }
"""


def test_it_writes_the_dialect_and_a_summary(odsgen, toy, toy_ops, tblgen):
    done = odsgen("import", toy_ops, "-o", "defs", "--tblgen", tblgen)
    assert (done.status, os.listdir("defs"), Path("defs/toy.yaml").read_text()) == (0, ["toy.yaml"], stamped(toy.text))
    assert done.out.startswith("defs/toy.yaml: 12 ops, 2 types, 4 attributes")
    assert f"'# lost': {sum(toy.losses.values())} (verifier 3, format 2" in done.out
    assert "findings accepted: 1 (ambiguous-format 1)" in done.out


def test_a_dump_needs_no_program(odsgen, toy, toy_ops, tblgen, monkeypatch):
    folders = ["-I", toy_ops.parent, "-I", Path(tblgen).resolve().parents[1] / "include"]
    subprocess.run([tblgen, "--dump-json", *folders, toy_ops, "-o", "dump.json"], check=True)
    monkeypatch.setenv("PATH", "")
    assert odsgen("import", "dump.json", "-o", ".").status == 0
    assert Path("toy.yaml").read_text() == stamped(toy.text)


def test_each_dialect_of_a_file_is_written_unless_one_is_chosen(odsgen, tblgen):
    Path("Two.td").write_text(TWO_DIALECTS)
    assert odsgen("import", "Two.td", "-o", "both").status == 0
    assert odsgen("import", "Two.td", "-o", "one", "--dialect", "b").status == 0
    assert (sorted(os.listdir("both")), os.listdir("one")) == (["a.yaml", "b.yaml"], ["b.yaml"])
    assert "they have: a, b" in odsgen("import", "Two.td", "-o", "none", "--dialect", "c").err


def test_names_that_clash_or_earn_a_warning_lose_nothing(odsgen, tblgen):
    Path("Clash.td").write_text(CLASHES)
    assert "nothing was lost" in odsgen("import", "Clash.td", "-o", ".").out
    Path("in.mlir").write_text("queue.Mode fast")
    assert "queue.Mode fast" in odsgen("opt", "--defs", "queue.yaml", "in.mlir").out


def test_an_exported_dialect_comes_back(odsgen, tblgen):
    assert odsgen("export", "tablegen", POLY / "poly.yaml", "-o", "ods").status == 0
    assert "nothing was lost" in odsgen("import", "ods/poly.td", "-o", "back").out
    printed = odsgen("opt", "--defs", "back", POLY / "valid.mlir").out
    assert printed.strip() == (POLY / "valid.custom.mlir").read_text().strip()
    checks = ("--split-input-file", "--verify-diagnostics")
    assert odsgen("opt", "--defs", "back", *checks, POLY / "invalid.mlir").status == 0
    assert "with_coefficient_type:" in Path("back/poly.yaml").read_text()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("Missing.td", None, "Missing.td: No such file"),
        ("Bad.td", "def X : Nowhere;", "Bad.td:1:9: error"),
        ("Lost.td", 'include "Nowhere.td"', "with -I"),
        ("Empty.td", "", "there is no dialect in Empty.td"),
        ("cut.json", '{"a": ', "cut.json:1:7: this is not JSON"),
        ("other.json", "[1]", "other.json is not what 'llvm-tblgen --dump-json' writes"),
        ("odd.json", '{"!instanceof": {"Op": ["gone"]}}', "are not those of ODS"),
        ("Source.td", f'{SOURCE} "a: [";}}', "odsgenSource of D is not YAML"),
        ("Alias.td", f'{SOURCE} "a: &a [*a]";}}', "has an alias"),
        ("Wrong.td", f'{SOURCE} "partial: maybe";}}', "the definition does not compile"),
        ("Name.td", 'include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "../up"; }', "cannot be the name"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(odsgen, tblgen, name, content, message):
    if content is not None:
        Path(name).write_text(content)
    done = odsgen("import", name, "-o", "out")
    assert (done.status, Path("out").exists()) == (1, False)
    assert message in done.err


def test_without_the_program_it_says_how_to_get_it(odsgen, toy_ops, monkeypatch):
    monkeypatch.setenv("PATH", "nowhere")
    assert "apt-get install" in odsgen("import", toy_ops, "-o", "out").err
    assert "cannot run 'mine'" in odsgen("import", toy_ops, "-o", "out", "--tblgen", "mine").err


@pytest.mark.parametrize(("plain_version", "chosen"), [(14, "llvm-tblgen-22"), (23, "llvm-tblgen")])
def test_the_newest_program_is_chosen(tmp_path, monkeypatch, plain_version, chosen):
    for name in ("llvm-tblgen", "llvm-tblgen-9", "llvm-tblgen-22"):
        (tmp_path / name).write_text(f"#!/bin/sh\necho LLVM version {plain_version}.0.0\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_tblgen(None) == str(tmp_path / chosen)
