"""Interfaces, aliases, discardable attributes, resources, patterns and passes, in ODS and back."""

from pathlib import Path

import pytest
import yaml

from odsgen.cli.main import main
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.emit.tablegen import export_tablegen
from odsgen.importer import import_files

HERE = Path(__file__).parent
INTERFACES = HERE.parents[2] / "golden/python/interfaces.yaml"
REWRITES = HERE / "rewrites.yaml"
ALIASED = """
!p = !interfaces.pair<!interfaces.packet<4>, !interfaces.packet<4>>
module attributes {a.all = [
  #interfaces.node<"big">, !p, #interfaces.node<"a.b c">, #interfaces.node<"">, #interfaces.node<"v2", <unit>>,
  #interfaces.node<"a", <[#interfaces.node<"z">]>>, #interfaces.node<"b", <#interfaces.node<"z">>>,
  #interfaces.node<"v2">, #interfaces.node<"1st", <tuple<!p>>>, #interfaces.node<"big1">, #interfaces.node<"big", <1>>
]} {}
"""


def compiled(path):
    (dialect,) = compile_definitions([path], Report()).dialects
    return dialect


@pytest.fixture
def ours(capfd):
    def run(definition, *words):
        assert main(["opt", "--defs", *map(str, (definition, *words))]) == 0
        return capfd.readouterr().out

    return run


@pytest.mark.parametrize("path", [INTERFACES, REWRITES])
def test_nothing_is_lost_and_an_import_gives_it_back(path, generate, llvm_tool, tmp_path):
    dialect = compiled(path)
    assert not export_tablegen(dialect).losses
    generate(dialect)
    (imported,) = import_files([tmp_path / f"{dialect.name}.td"], tblgen=llvm_tool("llvm-tblgen"))
    assert not imported.losses
    (tmp_path / "back.yaml").write_text(imported.text)
    before, after = (yaml.load(text, yaml.BaseLoader) for text in (path.read_text(), imported.text))
    for key in "interfaces", "traits", "resources", "discardable_attributes", "patterns", "passes", "properties":
        assert after.get(key) == before.get(key)
    back = compiled(tmp_path / "back.yaml")
    for old, new in zip((*dialect.types, *dialect.ops), (*back.types, *back.ops), strict=True):
        assert {use.written for use in new.traits} == {use.written for use in old.traits}
        assert [each.name for each in (*new.methods, *new.builders)] == [
            each.name for each in (*old.methods, *old.builders)
        ]


def test_a_pattern_is_a_rewrite_rule_or_a_loss(dialect_of):
    body = """imports: [arith]
ops: {neg: {operands: {x: I8}, results: {r: I8}}}
patterns:
  Twice: {match: neg(neg($x)), replace: $x}
  Lower: {match: neg($x), replace: "arith.subi(0, $x)"}"""
    exported = export_tablegen(dialect_of(body))
    assert "(D_NegOp:$root (D_NegOp:$x $x_2)),\n  (replaceWithValue $x_2)," in exported.files["d.td"]
    assert list(map(str, exported.losses)) == [
        "d: the pattern Lower is left out: it has 'arith.subi', whose record is in another file"
    ]


@pytest.mark.slow
def test_cpp_has_the_same_interfaces_aliases_and_checks(build, ours, tmp_path):
    opt, cases = build(compiled(INTERFACES)).output, INTERFACES.with_suffix(".mlir")
    flags = "--split-input-file", "--verify-diagnostics"
    assert opt(cases, *flags) == ours(INTERFACES, cases, *flags)
    (aliased := tmp_path / "aliased.mlir").write_text(ALIASED)
    assert opt(aliased) == ours(INTERFACES, aliased)


@pytest.mark.slow
def test_cpp_rewrites_alike(build, ours, tmp_path):
    opt, cases = build(compiled(REWRITES)).output, REWRITES.with_suffix(".mlir")
    for pipeline in "canonicalize", "cse", "func.func(rewrites-unshift)":
        flag = f"--pass-pipeline=builtin.module({pipeline})"
        theirs = opt(f"--load-pass-plugin={tmp_path / 'plugin.so'}", cases, flag)
        assert theirs == ours(REWRITES, cases, flag) != ours(REWRITES, cases)
