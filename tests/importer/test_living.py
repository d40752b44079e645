"""Importing again and again: drift, edits, macros, and the start of an overlay."""

import re
from pathlib import Path

import pytest

LOOM = """
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
def Loom : Dialect { let name = "loom"; }
class LoomOp<string name, list<Trait> traits = []> : Op<Loom, name, traits>;
class Stitch<string name> : LoomOp<name> {
  let arguments = (ins I32:$yarn);
  let hasCustomAssemblyFormat = 1;
}
def KnitOp : Stitch<"knit">;
def PurlOp : Stitch<"purl">;
def SlipOp : Stitch<"slip">;
def DyeOp : LoomOp<"dye"> {
  let arguments = (ins I64Attr:$shade);
  let assemblyFormat = "custom<Shade>($shade) attr-dict";
}
def CopyOp : LoomOp<"copy", [AllTypesMatch<["ins", "outs"]>]> {
  let arguments = (ins Variadic<AnyType>:$ins);
  let results = (outs Variadic<AnyType>:$outs);
  let assemblyFormat = "$ins attr-dict `:` type($ins)";
}
def Cloth : TypeDef<Loom, "Cloth"> {
  let mnemonic = "cloth";
  let parameters = (ins "int64_t":$width);
  let assemblyFormat = "`<` custom<Width>($width) `>`";
}
#ifdef LATER
def CutOp : LoomOp<"cut">;
#endif
"""


@pytest.fixture
def import_(odsgen, tblgen):
    Path("Loom.td").write_text(LOOM)
    return lambda *flags: odsgen("import", "Loom.td", "-o", "defs", "--tblgen", tblgen, *flags)


def test_check_shows_drift_and_writes_nothing(import_):
    assert "defs/loom.yaml: error: missing" in import_("--check").err
    assert not Path("defs").exists()
    import_()
    assert import_("--check").status == 0
    done = import_("--check", "-D", "LATER")
    assert (done.status, "+  cut:" in done.out, "error: stale" in done.err) == (1, True, True)
    assert "cut" not in Path("defs/loom.yaml").read_text()


def test_only_an_edited_file_is_copied_aside(import_):
    import_()
    assert import_("-D", "LATER").err == ""
    for copy in "loom.yaml.edited", "loom.yaml.edited.2":
        Path("defs/loom.yaml").write_text(edited := Path("defs/loom.yaml").read_text() + f"# {copy}\n")
        assert f"the old file is defs/{copy}" in import_().err
        assert Path("defs", copy).read_text() == edited


def test_the_stubs_work_as_they_are_and_are_never_replaced(import_, odsgen):
    import_("--overlay")
    overlay = Path("defs/loom.overlay.yaml")
    assert re.findall(r"(?m)^  # (\w+):", overlay.read_text()) == ["Stitch", "Shade", "Width"]
    assert odsgen("check", "defs").status == 0
    overlay.write_text(filled := re.sub(r"(?m)^  # ", "  ", overlay.read_text()))
    assert "left as it is" in import_("--overlay").out
    assert overlay.read_text() == filled
    body = "loom.knit %arg0 : (i32) -> ()\n    loom.dye 3\n    %0:2 = loom.copy %arg0, %arg1 : i32, !loom.cloth<{}>"
    Path("in.mlir").write_text(f"func.func @f(%arg0: i32, %arg1: !loom.cloth<16>) {{ {body.format('0x10')} return }}")
    assert body.format(16) in odsgen("opt", "--defs", "defs", "in.mlir").out


def test_each_file_that_gathers_others_stands_for_its_dialect(import_, odsgen, tblgen):
    mill = "".join(f'def Mill{n} : Op<Mill, "op{n}">;\n' for n in range(6))
    Path("MillOps.td").write_text(f'include "Loom.td"\ndef Mill : Dialect {{ let name = "mill"; }}\n{mill}')
    Path("Mill.td").write_text('include "MillOps.td"')
    odsgen("import", "Loom.td", "Mill.td", "-o", "both", "--tblgen", tblgen)
    assert sorted(path.name for path in Path("both").iterdir()) == ["loom.yaml", "mill.yaml"]
