"""Importing a project: a folder for each dialect, files that are only pieces, and dialects that use one another."""

import re
from pathlib import Path

import pytest

FILES = {
    "yarn/Dialect.td": """
        include "mlir/IR/AttrTypeBase.td"
        include "mlir/IR/OpBase.td"
        include "mlir/IR/PatternBase.td"
        def Yarn : Dialect { let name = "yarn"; let cppNamespace = "::mill::yarn"; }""",
    "yarn/Enums.td": """
        include "mlir/IR/EnumAttr.td"
        def Twist : I32Enum<"Twist", "", [I32EnumCase<"S", 0, "s">, I32EnumCase<"Z", 1, "z">]> {
          let cppNamespace = "::mill::yarn";
        }""",
    "yarn/Interfaces.td": """
        include "mlir/IR/OpBase.td"
        def Soft : TypeInterface<"Soft"> { let cppNamespace = "::mill"; }""",
    "yarn/Ops.td": """
        include "yarn/Attrs.td"
        include "Spinning.td"
        def Yarn_HoldOp : Op<Yarn, "hold"> { let arguments = (ins TypedAttrInterface:$value); }""",
    "yarn/Spinning.td": """
        def Yarn_SpinOp : Op<Yarn, "spin"> { let arguments = (ins I32:$x); let results = (outs I32:$y); }""",
    "yarn/Attrs.td": """
        include "yarn/Dialect.td"
        include "mlir/IR/BuiltinAttributeInterfaces.td"
        def Ply : AttrDef<Yarn, "Ply"> {
          let mnemonic = "ply";
          let parameters = (ins "int64_t":$count, "::mill::yarn::Twist":$twist);
          let assemblyFormat = "`<` $count `,` $twist `>`";
        }
        def Length : AttrDef<Yarn, "Length", [TypedAttrInterface]> {
          let mnemonic = "length";
          let parameters = (ins "int64_t":$metres, "::mlir::Type":$type);
          let assemblyFormat = "`<` $metres `,` $type `>`";
        }
        def Blend : AttrDef<Yarn, "Blend"> {
          let mnemonic = "blend";
          let parameters = (ins "Recipe":$recipe);
          let hasCustomAssemblyFormat = 1;
        }""",
    "yarn/Patterns.td": """
        include "yarn/Ops.td"
        def SpinOnce : Pat<(Yarn_SpinOp (Yarn_SpinOp $x)), (Yarn_SpinOp $x)>;""",
    "loom/Ops.td": """
        include "yarn/Attrs.td"
        def Loom : Dialect { let name = "loom"; let cppNamespace = "::mill::loom"; }
        def Shade : AnyTypeOf<[I32, F32], "shade">;
        def Cloth : TypeDef<Loom, "Cloth"> {
          let mnemonic = "cloth";
          let parameters = (ins "::mill::yarn::PlyAttr":$warp, Shade:$shade);
          let assemblyFormat = "`<` struct(params) `>`";
        }
        def Reed : TypeDef<Loom, "Reed"> {
          let mnemonic = "reed";
          let parameters = (ins "int64_t":$dents);
          let hasCustomAssemblyFormat = 1;
        }
        def Beam : TypeDef<Loom, "Beam"> {
          let mnemonic = "beam";
          let parameters = (ins "::mlir::IntegerAttr":$width, ArrayRefParameter<"int64_t">:$ends);
          let assemblyFormat = "`<` $width `[` $ends `]` `>`";
          let extraClassDeclaration = [{
            void suffix(raw_ostream& out) const { auto last = getEnds().size() - 1; out << "_e" << last; }
            AliasResult getAlias(::llvm::raw_ostream &os) const {
              os << "w" << getWidth().getValue() << getWidth().getType();
              suffix(os);
              return AliasResult::FinalAlias;
            }
          }];
        }""",
}


@pytest.fixture
def import_(odsgen, tblgen):
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        guard = re.sub(r"\W", "_", name)
        Path(name).write_text(f"#ifndef {guard}\n#define {guard}\n{text}\n#endif\n")
    return lambda *words: odsgen("import", *words, "-o", "defs", "--tblgen", tblgen)


@pytest.fixture
def printed(odsgen):
    def run(attributes):
        Path("in.mlir").write_text(f"module attributes {{{attributes}}} {{}}")
        done = odsgen("opt", "--defs", "defs", "in.mlir", "--verify-roundtrip")
        return done.out + done.err

    return run


def test_a_dialect_is_the_same_whatever_is_imported_with_it(import_):
    assert "yarn.yaml: 2 ops, 3 attributes, 1 enum, 1 interface, 1 pattern" in import_("yarn", "loom").out
    assert not re.search("SpinOnce|Soft", Path("defs/loom.yaml").read_text())
    assert [import_(*words, "--check").status for words in (["loom"], ["yarn"], ["loom", "yarn"])] == [0, 0, 0]


def test_one_file_of_several_says_what_it_left(import_):
    hint = "records that it lacks: Enums.td, Interfaces.td, Patterns.td; to read all, import yarn"
    assert hint in import_("yarn/Ops.td").out
    assert "not read" not in import_("yarn").out


def test_a_piece_is_only_excused_by_a_file_that_was_read(import_):
    assert "cannot read yarn/Spinning.td" in import_("yarn/Spinning.td", "loom").err
    Path("yarn/Warp.td").write_text('include "yarn/Dialect.td"\ninclude "Spinning.td"\nmistake')
    assert "cannot read yarn/Warp.td" in import_("yarn/Spinning.td", "yarn/Warp.td").err


def test_a_folder_without_files_names_one_that_has_some(import_):
    assert "there is no .td file directly in .\nhelp: give the folder of each dialect, such as loom" in import_(".").err


def test_the_stubs_give_parameters_to_what_is_kept_as_text(import_, printed):
    import_("yarn", "loom", "--overlay")
    types = "a.a = !loom.cloth<shade = i32, warp = <0x2, z>>, a.b = !loom.reed<0x10>"
    assert types in printed(types)
    assert 'parameters: {recipe: "..."}' in Path("defs/yarn.overlay.yaml").read_text()
    overlay = Path("defs/loom.overlay.yaml")
    overlay.write_text(re.sub(r"(?m)^(  )# |^# (?=imports)", r"\1", overlay.read_text()))
    assert "a.a = !loom.cloth<warp = <2, z>, shade = i32>, a.b = !loom.reed<16>" in printed(types)


def test_an_alias_may_use_variables_types_and_other_members(import_, printed):
    import_("loom")
    assert "!w7i8_e1 = !loom.beam<7 : i8[3, 4]>" in printed("a.a = !loom.beam<7 : i8 [3, 4]>")


def test_an_attribute_is_typed_though_its_format_writes_the_type(import_, odsgen):
    import_("yarn")
    Path("in.mlir").write_text('"yarn.hold"() {value = #yarn.length<3, i8>} : () -> ()')
    assert "#yarn.length<3, i8> : i8" in odsgen("opt", "--defs", "defs", "in.mlir", "--verify-roundtrip").out


def test_text_is_the_same_with_a_blank_after_a_number(import_, printed):
    import_("yarn")
    blends = "a.a = #yarn.blend<0.5x + 4t>, a.b = #yarn.blend<0.5 x + 4 t>, a.c = #yarn.blend<0. 5x + 4t>"
    assert printed(blends).count("<0.5x + 4t>") == 2


def test_a_hook_reads_an_attribute_without_its_name(import_, odsgen):
    import_("yarn")
    Path("defs/yarn.more.yaml").write_text("odsgen: 1\namends: yarn\nhooks: more\nops: {hold: {hooks: [parse, print]}}")
    Path("defs/more.py").write_text(
        "import yarn\n"
        "def parse_hold(p): return p.create(yarn.HoldOp, [], [], [], {'value': p.stripped(yarn.LengthAttr)})\n"
        "def print_hold(p, op): return f' <{op.value.metres}, {op.value.type}>'\n"
    )
    Path("in.mlir").write_text("yarn.hold <0x3, i8>\nyarn.hold #yarn.length<3, i8>")
    assert odsgen("opt", "--defs", "defs", "in.mlir").out.count("yarn.hold <3, i8>") == 2


def test_each_lost_pattern_has_a_mark_of_its_own(import_):
    patterns = (f'def By{n} : Pat<(Yarn_SpinOp $x), (NativeCodeCall<"spin{n}($0)"> $x)>;' for n in range(2))
    Path("yarn/More.td").write_text("\n".join(['include "yarn/Ops.td"', *patterns]))
    import_("yarn")
    assert re.findall(r"(?m)^# lost pattern: (\w+)", Path("defs/yarn.yaml").read_text()) == ["By0", "By1"]
