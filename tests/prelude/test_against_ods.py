"""The prelude has all of ODS's stock, and each name accepts and refuses what it does in C++, in the same words."""

import json
import re
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest
import yaml

from odsgen import ir
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.compiler.resolve.constraints.parts import WRAPPERS
from odsgen.compiler.resources import DEFS
from odsgen.loading import load_definitions

HERE = Path(__file__).parent
USES = yaml.safe_load((HERE / "uses.yaml").read_text())
STOCK_FILES = "IR/CommonTypeConstraints", "IR/CommonAttrConstraints", "IR/OpBase", "Interfaces/SideEffectInterfaces"
LEFT_OUT = {
    "takes or gives C++": """Attr DialectAttr DialectType BuildableType SameBuildabilityAs ContainerType
        MixedContainerType TypedAttrBase TypeAttrBase DenseArrayAttrBase DerivedAttr DerivedTypeAttr Successor
        NativeOpTrait ParamNativeOpTrait GenInternalOpTrait MemoryEffect Rank Shape ElementCount ElementType
        PromisedAttrInterface PromisedTypeInterface HasPromiseOrImplementsTypeInterface""",
    "is TableGen's way to write an op": """Op OpBuilder DeprecatedOpBuilder OpVariable OpVariableDecorator OpDocGroup
        Arg Res Arguments Results region successor StructuralOpTrait NormalizeIndex""",
    "nothing in IR text satisfies it": "GraphType IsNullAttr",
}
# These cast without asking, and so are tried only behind another constraint.
CASTING = re.compile(r"Has(Rank|StaticShape|Strides)Pred|Int(NonNegative|Positive|PowerOf2|PositivePowerOf2)")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr[:4000]
    return done.stdout


@pytest.fixture(scope="module")
def include(llvm_tool):
    folder = Path(llvm_tool("mlir-tblgen")).resolve().parents[1] / "include"
    if not (folder / "mlir/IR/OpBase.td").exists():
        pytest.skip("MLIR's .td files are not installed: apt-get install libmlir-22-dev")
    return folder


def declared_in(include, files, keyword="def|class"):
    texts = ((include / f"mlir/{name}.td").read_text() for name in files)
    return [name for text in texts for name in re.findall(rf"(?m)^(?:{keyword})\s+(\w+)", text)]


def test_no_name_is_missing(include):
    (prelude,) = compile_definitions([DEFS / "prelude.yaml"], Report()).dialects
    sections = prelude.quote().sections
    ours = {name for key in ("natives", "constraints", "traits", "interfaces", "functions") for name in sections[key]}
    assert set(declared_in(include, STOCK_FILES)) - ours - set(WRAPPERS) == set(" ".join(LEFT_OUT.values()).split())


@pytest.fixture(scope="module")
def uses(include):
    """The listed ones, and every name that takes no arguments."""
    types, attributes = (
        [
            name
            for name in declared_in(include, [file], "def")
            if not (CASTING.fullmatch(name) or name in LEFT_OUT["nothing in IR text satisfies it"].split())
        ]
        for file in STOCK_FILES[:2]
    )
    return {
        "type": [f'ConfinedType<AnyType, [{n}], "{n}">' if n.endswith("Pred") else n for n in types] + USES["types"],
        "attribute": [name for name in attributes if not name.endswith("Pred")] + USES["attributes"],
        "trait": USES["traits of static shapes"] + USES["traits"],
    }


@pytest.fixture(scope="module")
def folder(uses, tmp_path_factory):
    """With the same uses as `stock.td` and as `stock.json`."""
    folder = tmp_path_factory.mktemp("stock")
    lines = ['include "mlir/IR/OpBase.td"', 'def Stock_Dialect : Dialect { let name = "stock"; }']
    ops = {}
    for kind, cls, key in ("type", "TypeConstraint", "results"), ("attribute", "AttrConstraint", "attributes"):
        for at, use in enumerate(uses[kind]):
            name = f"{kind}{at}"
            predicate = f'SubstLeaves<"$_builder", "Builder(attr.getContext())", {use}.predicate>'
            lines.append(f'def {name} : {cls}<{predicate}, {use}.summary> {{ let cppFunctionName = "{name}"; }}')
            ops[name] = {key: {"x": use}}
    for at, use in enumerate(uses["trait"]):
        parts = "let arguments = (ins AnyType:$a, AnyType:$b); let results = (outs AnyType:$r);"
        lines.append(f'def Trait{at}Op : Op<Stock_Dialect, "trait{at}", [{use}]> {{ {parts} }}')
        ops[f"trait{at}"] = {"operands": dict.fromkeys("ab", "AnyType"), "results": {"r": "AnyType"}, "traits": [use]}
    (folder / "stock.td").write_text("\n".join(lines))
    (folder / "stock.json").write_text(json.dumps({"odsgen": 1, "dialect": "stock", "ops": ops}))
    return folder


def test_summaries_are_those_of_ods(llvm_tool, include, folder, uses):
    records = json.loads(run(llvm_tool("llvm-tblgen"), "--dump-json", "-I", include, folder / "stock.td"))
    prelude, stock = compile_definitions([DEFS / "prelude.yaml", folder / "stock.json"], report := Report()).dialects
    assert [found.message for found in report.diagnostics if found.severity == "error"] == []
    constraints = {each.name: each for each in prelude.constraints if "summary" in records.get(each.name, ())}
    constraints |= {op.mnemonic: op.parts[0].constraint for op in stock.ops if not op.traits}
    assert len(constraints) > len(uses["type"]) + len(uses["attribute"])
    ours = {name: each.summary for name, each in constraints.items()}
    assert ours == {name: records[name]["summary"] for name in ours}


@pytest.fixture(scope="module")
def judge(llvm_tool, include, folder, uses):
    """`judge(kind, texts)` is what the C++ build says of each."""
    if not (shutil.which("g++") and (include / "llvm/ADT").exists()):
        pytest.skip("a C++ build needs: apt-get install g++ llvm-22-dev")
    for part in [
        "type-constraint-defs",
        "attr-constraint-defs",
        "dialect-decls",
        "dialect-defs",
        "op-decls",
        "op-defs",
    ]:
        run(llvm_tool("mlir-tblgen"), f"-gen-{part}", "-I", include, "stock.td", "-o", f"{part}.inc", cwd=folder)
    with (folder / "tables.inc").open("w") as tables:
        for kind in "type", "attribute":
            names = ", ".join(f"{kind}{at}" for at in range(len(uses[kind])))
            print(f"bool (*{kind}Constraints[])({kind.title()}) = {{{names}}};", file=tables)
    libraries = f"-L{include.parent / 'lib'}", f"-Wl,-rpath,{include.parent / 'lib'}", "-lMLIR", "-lLLVM-22"
    run("g++", "-std=c++17", "-w", "-I.", "-I", include, HERE / "judge.cpp", "-o", "judge", *libraries, cwd=folder)
    return lambda kind, texts: run(folder / "judge", input="".join(f"{kind} {text}\n" for text in texts)).splitlines()


@pytest.fixture(scope="module")
def refusal(folder):
    """`refusal(text)` is why the definition refuses that IR, or nothing."""
    load_definitions(folder / "stock.json", context := ir.Context(allow_unregistered_dialects=True))

    def refusal(text):
        try:
            ir.parse(text, context)
        except ir.VerificationError as error:
            return error.diagnostics[0].message
        return ""

    return refusal


SCALARS = USES["scalars"]
CONTAINERS = [f"{container}<2x{each}>" for container in ("tensor", "memref") for each in SCALARS]
NUMBERS = [f"{'1.0' if 'f' in each else '0'} : {each}" for each in SCALARS]
SAMPLES = {
    "type": [*SCALARS, *CONTAINERS, *USES["other types"].split("; ")],
    "attribute": [*NUMBERS, *USES["other attributes"].split("; ")],
}
SPELLINGS = {"type": '"stock.type%d"() : () -> (%s)', "attribute": '"stock.attribute%d"() {x = %s} : () -> ()'}


@pytest.mark.slow
@pytest.mark.parametrize("kind", SAMPLES)
def test_constraints_accept_what_they_do_in_cpp(judge, refusal, uses, kind):
    rows = judge(kind, SAMPLES[kind])
    differing = [
        (use, sample, verdict)
        for sample, row in zip(SAMPLES[kind], rows, strict=True)
        for at, (use, verdict) in enumerate(zip(uses[kind], row, strict=True))
        if (verdict == "1") == bool(refusal(SPELLINGS[kind] % (at, sample)))
    ]
    assert not differing, str(differing)
    told_nothing = [
        use for use, verdicts in zip(uses[kind], zip(*rows, strict=True), strict=True) if len(set(verdicts)) == 1
    ]
    assert told_nothing == [{"type": "AnyType", "attribute": "AnyAttr"}[kind]]


@pytest.mark.slow
def test_traits_refuse_what_they_do_in_cpp(judge, refusal, uses):
    differing = {}
    for at, use in enumerate(uses["trait"]):
        types = USES["static shapes" if use in USES["traits of static shapes"] else "operand types"]
        texts = [
            f'%a, %b = "x.y"() : () -> ({a}, {b}) "stock.trait{at}"(%a, %b) : ({a}, {b}) -> {r}'
            for a, b, r in product(types, repeat=3)
        ]
        errors = judge("module", texts)
        assert any(errors) and not all(errors), use
        for text, error in zip(texts, errors, strict=True):
            if (ours := refusal(text)) != error:
                differing[use] = text, error, ours
    assert not differing, str(differing)
