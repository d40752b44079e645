"""Whatever a record says is carried over or marked as lost, and only the files' own dialects are written."""

import os
from pathlib import Path

import pytest

HEAD = """
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def D : Dialect { let name = "d"; %s }
def NegOp : Op<D, "neg"> { let arguments = (ins I32:$x); let results = (outs I32:$r); }
"""
TYPES = "let useDefaultTypePrinterParser = 1;"
BOX = 'def Box : TypeDef<D, "Box"> { let mnemonic = "box"; %s }'
PARAMETER = BOX % 'let parameters = (ins %s:$p); let assemblyFormat = "`<` $p `>`";'
SIZED = 'def Sized : TypeInterface<"Sized">;'
TWICE = "def Twice : Pat<(NegOp (NegOp $x)), (replaceWithValue $x), [%s]>;"
METHOD = 'def I : OpInterface<"I"> { let methods = [InterfaceMethod<"", %s>]; }'
ARITH = 'include "mlir/Dialect/Arith/IR/ArithOps.td"'


@pytest.fixture
def imported(odsgen, tblgen):
    def run(settings, records):
        Path("D.td").write_text(HEAD % settings + records)
        done = odsgen("import", "D.td", "-o", ".")
        assert done.status == 0, done.err
        return done.out

    return run


@pytest.mark.parametrize(
    ("settings", "records", "mark"),
    [
        ("", 'def P : Pat<(NegOp $x), (NativeCodeCall<"f($0)"> $x)>;', "pattern: P, as it calls C++: f($0)"),
        ("", TWICE % '(Constraint<CPred<"!f($0)">> $x)', "pattern: Twice, as it asks C++ for !f($0)"),
        ("", 'def Odd : Type<CPred<"f($_self)">>;' + TWICE % "(Odd $x)", "pattern: Twice, as it asks C++"),
        ("", "def P : Pat<(NegOp $x), (NegOp $x)>;", "pattern: P, as pattern 'P' would always match"),
        (
            "",
            'def I : OpInterface<"I"> { let methods = [InterfaceMethod<"", "Foo", "m">]; }',
            "methods: m, for its Foo",
        ),
        ("", METHOD % '"bool", "m", (ins), "", "return {1, 2};"', "default: '[1, 2]' is a list"),
        ("", 'def A : Op<D, "a", [NativeOpTrait<"Odd">]>;', "verifier: whatever the C++ class Odd may check"),
        ("", 'def A : Op<D, "a"> { let builders = [OpBuilder<(ins "int":$n)>]; }', "builder: 1 in C++"),
        ('let extraClassDeclaration = "void f();";', "", "methods: its extraClassDeclaration"),
        ("let hasOperationInterfaceFallback = 1;", "", "interface: those that the dialect gives"),
        ("", 'def A : Op<D, "a"> { let extraClassDefinition = "int n;"; }', "methods: its extraClassDefinition"),
        ("", 'def A : Op<D, "a"> { DerivedTypeAttr T = DerivedTypeAttr<"return {};">; }', "methods: its derived"),
        ("", 'def A : Op<D, "a", [MemoryEffects<[MemReadAt<1>]>]>;', "interface: the stages"),
        (
            "",
            'def Hex : IntProp<"int32_t"> { let printer = "printHex($_printer, $_storage)"; }\n'
            'def A : Op<D, "a"> { let arguments = (ins Hex:$n); let assemblyFormat = "$n attr-dict"; }',
            "format: it needs C++ for the syntax of property n",
        ),
        (TYPES, BOX % 'let extraClassDeclaration = "int size();";', "methods: its extraClassDeclaration"),
        (
            TYPES,
            'def Box : TypeDef<D, "Box"> { let typeName = "d.box"; }',
            "definition: BoxType, as it has no mnemonic",
        ),
        (TYPES, SIZED + PARAMETER % '"Sized"', "predicate: p is a C++ Sized"),
        (TYPES, 'def S : StringRefParameter<> { let parser = "f()"; }' + PARAMETER % "S", "parameters: kept as text"),
    ],
)
def test_a_loss_is_marked(imported, settings, records, mark):
    assert "nothing was lost" not in imported(settings, records)
    assert f"# lost {mark}" in Path("d.yaml").read_text()


@pytest.mark.parametrize(
    ("settings", "records", "text", "expected"),
    [
        (TYPES, BOX % "let genMnemonicAlias = 1;", "func.func private @f(!d.box)", "!box = !d.box"),
        (TYPES, PARAMETER % '"int16_t"', "func.func private @f(!d.box<32767>)", "@f(!d.box<32767>)"),
        (TYPES, PARAMETER % '"int16_t"', "func.func private @f(!d.box<32768>)", "p is not too large"),
        (
            TYPES,
            PARAMETER % 'ArrayRefParameter<"unsigned">',
            "func.func private @f(!d.box<1, 4294967296>)",
            "too large",
        ),
        (
            "let usePropertiesForAttributes = 0;",
            'def A : Op<D, "a"> { let arguments = (ins I8Attr:$n); }',
            '"d.a"() {n = 1 : i8} : () -> ()',
            '"d.a"() {n = 1 : i8}',
        ),
        (
            "",
            'def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<F64Attr, "-25e-2">:$a, '
            'DefaultValuedAttr<F32Attr, ".5f">:$b); }',
            '"d.a"() : () -> ()',
            "a = -2.500000e-01 : f64, b = 5.000000e-01 : f32",
        ),
    ],
)
def test_what_can_be_said_is_no_loss(imported, odsgen, settings, records, text, expected):
    assert "nothing was lost" in imported(settings, records)
    Path("in.mlir").write_text(text)
    done = odsgen("opt", "--defs", "d.yaml", "in.mlir")
    assert expected in done.out + done.err


def test_a_dialect_that_is_only_included_is_not_written(odsgen, tblgen):
    Path("D.td").write_text(HEAD % "")
    Path("Patterns.td").write_text(f'include "D.td"\n{ARITH}\ndef : Pat<(NegOp $x), (Arith_AddIOp $x, $x)>;')
    for folder, files in ("both", ["D.td", "Patterns.td"]), ("alone", ["Patterns.td"]):
        assert "1 pattern" in odsgen("import", *files, "-o", folder).out
        assert os.listdir(folder) == ["d.yaml"]
    Path("Only.td").write_text(ARITH)
    assert "arith is only included" in odsgen("import", "Only.td", "-o", "none").err
