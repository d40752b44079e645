"""Random definitions that `check` finds clean give modules that import, and round-trip their examples."""

import json
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from odsgen import ir
from odsgen.cli.main import main
from odsgen.compiler.compilation import compile_definitions
from odsgen.compiler.diagnostics import Report
from odsgen.loading import load_definitions

NAMES = ["a", "b", "in", "class", "p", "text", "type", "name", "1d", "len", "a_type", "attributes", "cls", "result"]
TYPES = ["I32", "Index", "AnyType", "AnyFloat", "AnyRankedTensor", "I1 | F32", "BoxType"]
ATTRIBUTES = [
    *("I64Attr", "F32Attr", "StrAttr", "SymbolNameAttr", "TypeAttr", "BoolAttr", "DenseI32ArrayAttr", "I64ArrayAttr"),
    *("Mode", "Flags", "TagAttr", "FlatSymbolRefAttr"),
]
DEFAULTS = {"I64Attr": "3", "StrAttr": '"x"', "BoolAttr": "true", "Mode": "slow", "Flags": "x | y", "TagAttr": "1"}
RULES = [
    "type({0}) == type({1})",
    "type({0}) != type({1}) or count({0}) > 0",
    "not rank({0}) > 2 or type({1}) is AnyFloat",
    "same(element_type({0}), element_type({1}))",
    "all($t is not Index for $t in type([{0}, {1}]))",
    "present({0}) or not present({1})",
    "(1 if type({0}) is I32 else 2) <= count(operands) + 2",
]
SHARED = {
    "odsgen": 1,
    "dialect": "dice",
    "enums": {"Mode": {"cases": ["fast", "slow"]}, "Flags": {"bits": True, "cases": ["x", "y"]}},
    "types": {"box": {"parameters": {"size": "int", "item": "Optional<Type>"}}},
    "attributes": {"tag": {"parameters": {"value": "int"}}},
}
PROSE = st.text(st.sampled_from("\"'\\{}%#$`\n\t é\u2028ab"), max_size=8)


@st.composite
def ops(draw):
    """Each part has a keyword of its own in the format, which keeps most formats unambiguous."""
    op = {"summary": draw(PROSE), "operands": {}, "attributes": {}, "results": {}, "traits": [], "rules": {}}
    clauses, optional_clauses, values = [], [], []
    for number, name in enumerate(draw(st.lists(st.sampled_from(NAMES), min_size=1, max_size=5, unique=True))):
        role = draw(st.sampled_from(["operands", "attributes", "results"]))
        if role == "attributes":
            plain = draw(st.sampled_from(ATTRIBUTES))
            forms = [plain, f"OptionalAttr<{plain}>", "UnitAttr"]
            forms += [f"DefaultValuedAttr<{plain}, {DEFAULTS[plain]}>"] if plain in DEFAULTS else []
            written = f"${name}^"
        else:
            plain = draw(st.sampled_from(TYPES))
            forms = [plain, f"Optional<{plain}>", f"Variadic<{plain}>"]
            written = f"${name}^ `:` type(${name})" if role == "operands" else f"type(${name})^"
            values.append(f"${name}")
        op[role][name] = form = draw(st.sampled_from(forms))
        clause = f"`k{number}` {written}" if form == "UnitAttr" else f"`k{number}` `(` {written} `)`"
        style = "plain" if form == plain else draw(st.sampled_from(["group", "oilist"]))
        (optional_clauses if style == "oilist" else clauses).append(
            f"({clause})?" if style == "group" else clause.replace("^", "")
        )
    for role, trait in ("operands", "AttrSizedOperandSegments"), ("results", "AttrSizedResultSegments"):
        op["traits"] += [trait] if sum("<" in form for form in op[role].values()) > 1 else []
    if values:
        pick = st.sampled_from(values)
        op["rules"]["rule " + draw(PROSE)] = draw(st.sampled_from(RULES)).format(draw(pick), draw(pick))
    oilist = [f"oilist({' | '.join(optional_clauses)})"] if optional_clauses else []
    return op | {"format": " ".join([*clauses, *oilist, "attr-dict"])}


@settings(max_examples=settings.default.max_examples // 10)
@given(st.lists(ops(), min_size=6, max_size=6))
def test_clean_definitions_work(candidates):
    with tempfile.TemporaryDirectory() as folder:
        path, examples = Path(folder, "dice.json"), Path(folder, "examples.mlir")
        clean = clean_ones(candidates, path)
        path.write_text(json.dumps(SHARED | {"ops": clean}))
        context = ir.Context(allow_unregistered_dialects=True)
        module = load_definitions(path, context)["dice"]
        assert main(["examples", str(path), "-o", str(examples)]) == 0
        for chunk in examples.read_text().split("// -----\n"):
            if "expected-error" not in chunk:
                with context:
                    check_round_trip(ir.parse(chunk), module, clean)


def clean_ones(candidates, path):
    """One op to a line, so that the line of a finding says which it is about."""
    lines = ",\n".join(f'"op{number}": {json.dumps(op)}' for number, op in enumerate(candidates))
    path.write_text(f'{json.dumps(SHARED)[:-1]}, "ops": {{\n{lines}}}}}')
    compile_definitions([path], report := Report())
    faulty = {finding.span.line - 2 for finding in report.diagnostics}
    return {f"op{number}": op for number, op in enumerate(candidates) if number not in faulty}


def check_round_trip(parsed, module, declared):
    generic = ir.to_text(parsed, generic=True)
    assert ir.to_text(ir.parse(str(parsed)), generic=True) == generic
    for op in parsed.walk():
        if op.name.startswith("dice."):
            assert type(op) is module.DIALECT.ops[op.name]
            summary = declared[op.name.removeprefix("dice.")]["summary"]
            assert (type(op).__doc__ or "").split() == summary.split()
