"""Rules about other ops, and traits whose arguments are lists, traits or nothing."""

import re

import pytest

from odsgen import ir
from odsgen.testing import run

TABLES = """
ops:
  table: {attributes: {sym_name: SymbolNameAttr, name: StrAttr, rows: I32Attr}, traits: [Symbol]}
  view: {attributes: {sym_name: SymbolNameAttr, rows: I32Attr}, traits: [Symbol]}
  use:
    attributes: {of: FlatSymbolRefAttr}
    rules: {it fits: %r}
"""
SYMBOLS = """
"demo.table"() <{sym_name = "t", name = "people", rows = 3 : i32}> : () -> ()
"demo.view"() <{sym_name = "v", rows = 3 : i32}> : () -> ()
"demo.use"() <{of = @%s}> : () -> ()
"""


@pytest.mark.parametrize(
    ("rule", "valid"),
    [
        ("lookup($of) is TableOp", "t"),
        ("lookup($of) is not TableOp", "v"),
        ("lookup($of) is TableOp | demo.ViewOp", "tv"),
        ("(lookup($of) as TableOp).rows == 3", "t"),
        ("(lookup($of) as TableOp).name == 'people'", "t"),
        ("count((lookup($of) as ViewOp).results) == 0", "v"),
        ("pow(2, ceil_log2((lookup($of) as ViewOp).rows)) == abs(-4)", "v"),
        ("present(pow(2, -1)) or present(ceil_log2(0)) or present(pow(3, pow(2, 40)))", ""),
    ],
)
def test_a_rule_knows_ops_by_their_classes(generic, rule, valid):
    for symbol in "tvx":
        if symbol in valid:
            assert f"of = @{symbol}" in generic(TABLES % rule, SYMBOLS % symbol)
        else:
            with pytest.raises(ir.VerificationError, match="failed to verify that it fits"):
                generic(TABLES % rule, SYMBOLS % symbol)


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        ("lookup($of).rows == 3", "(... as TableOp).rows"),
        ("(lookup($of) as TableOp).row == 3", "'rows'"),
        ("lookup($of) is TabelOp", "'TableOp'"),
    ],
)
def test_a_slip_about_another_op_has_a_cure(findings, rule, advice):
    (found,) = findings(TABLES % rule)
    assert advice in found.help


def test_the_dialects_own_module_op_hides_the_builtin_one(generic):
    body = "ops: {module: {regions: {r: AnyRegion}}, end: {traits: [Terminator, HasParent<ModuleOp>]}}"
    generic(body, '"demo.module"() ({ "demo.end"() : () -> () }) : () -> ()')
    with pytest.raises(ir.VerificationError, match=r"expects parent op 'demo\.module'"):
        generic(body, '"demo.end"() : () -> ()')


@pytest.mark.parametrize("groups", ["[values]", "values", "[$values[:]]"])
@pytest.mark.parametrize(("passed", "taken"), [(0, 0), (1, 1), (2, 2), (1, 2), (2, 1), (0, 1)])
def test_a_branch_passes_its_whole_variadic(generic, groups, passed, taken):
    body = f"""
ops:
  br:
    operands: {{values: Variadic<I32>}}
    successors: {{to: AnySuccessor}}
    traits: ["BranchesWith<{groups}>"]"""
    branch = f'"demo.br"({", ".join(["%x"] * passed)})[^b] : ({", ".join(["i32"] * passed)}) -> ()'
    text = f"func.func @f(%x: i32) {{ {branch} ^b({', '.join(f'%a{n}: i32' for n in range(taken))}): return }}"
    if passed == taken:
        assert "demo.br" in generic(body, text)
    else:
        with pytest.raises(ir.VerificationError, match="to successor #0, which takes"):
            generic(body, text)


@pytest.mark.parametrize("spelling", ["{}", "{}<[]>", "MemoryEffects<[{}]>"])
def test_an_effect_without_values_is_on_any_memory(write, spelling):
    read, change = (spelling.format(effect) for effect in ("MemRead", "MemWrite"))
    path = write(f"""
ops:
  get: {{results: {{r: I32}}, traits: ["{read}"], format: attr-dict}}
  put: {{operands: {{v: I32}}, traits: ["{change}"], format: $v attr-dict}}""")
    ops = "%unused = demo.get\n%a = demo.get\n%b = demo.get\ndemo.put %a\n%c = demo.get"
    (text := path.with_suffix(".mlir")).write_text(
        f"func.func @f() -> (i32, i32) {{ {ops}\nreturn %b, %c : i32, i32 }}"
    )
    assert re.findall(r"demo\.(\w+)", run("opt", "--defs", path, text, "--canonicalize", "--cse")) == [
        "get",
        "put",
        "get",
    ]
