"""Every bundled op has an example, which reads, verifies and prints as in mlir-opt."""

import subprocess
from collections import Counter
from pathlib import Path

import pytest

from odsgen import ir
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats
from odsgen.examples.snippets import as_file

DEFS = Path(__file__).parents[2] / "defs"
BUNDLED = sorted(path.stem for path in DEFS.glob("*.yaml") if path.stem != "prelude")
# dlti has no ops, and mlir-opt lacks the others. test_stablehlo_jax.py compares those with JAX.
NOT_COMPARED = ("dlti", "stablehlo", "chlo", "sdy")
SEPARATOR = "// -----\n"

# How many ops each dialect has in MLIR 22, or in StableHLO 1.17.
OP_COUNTS = {
    "arith": 51,
    "bufferization": 7,
    "builtin": 2,
    "cf": 4,
    "complex": 29,
    "func": 5,
    "index": 26,
    "math": 46,
    "memref": 32,
    "scf": 12,
    "shape": 40,
    "tensor": 21,
    "ub": 2,
}
LARGE_OP_COUNTS = {
    "affine": 16,
    "chlo": 51,
    "gpu": 66,
    "linalg": 99,
    "llvm": 284,
    "quant": 3,
    "stablehlo": 117,
    "vector": 39,
}


@pytest.fixture(autouse=True)
def targets_as_text():
    """An object of the gpu dialect names a target, and no bundled dialect has one."""
    with ir.Context(allow_unregistered_dialects=True):
        yield


@pytest.fixture(scope="module")
def dialects(bundled):
    return {dialect.name: dialect for dialect in bundled}


@pytest.fixture(scope="module")
def files(dialects):
    """`files(name)` gives each example of that dialect as a whole file, with its op."""
    return lambda name: [(op, as_file(example)) for op in dialects[name].ops for example in op.examples]


@pytest.mark.parametrize("name", BUNDLED)
def test_every_op_has_a_summary_and_an_example(dialects, name):
    assert [op.name for op in dialects[name].ops if not (op.summary and op.examples)] == []


@pytest.mark.parametrize("name", BUNDLED)
def test_examples_hold_their_op_and_read_back_from_both_forms(files, name):
    for op, text in files(name):
        module = ir.parse(text)
        generic = ir.to_text(module, generic=True)
        assert f'"{op.name}"(' in generic, op.name
        assert ir.to_text(ir.parse(generic), generic=True) == generic, op.name
        assert ir.to_text(ir.parse(ir.to_text(module)), generic=True) == generic, op.name


@pytest.mark.parametrize("generic", [False, True], ids=["custom", "generic"])
def test_examples_print_as_in_mlir(files, llvm_tool, generic):
    examples = [example for name in BUNDLED if name not in NOT_COMPARED for example in files(name)]
    command = [llvm_tool("mlir-opt"), "--split-input-file", *["--mlir-print-op-generic"] * generic]
    batch = SEPARATOR.join(text for _, text in examples)
    done = subprocess.run(command, input=batch, capture_output=True, text=True, check=False)
    assert done.stderr == ""
    for (op, text), expected in zip(examples, done.stdout.split(SEPARATOR), strict=True):
        assert ir.to_text(ir.parse(text), generic=generic).rstrip() == expected.rstrip(), op.name


@pytest.mark.parametrize("name", BUNDLED)
def test_examples_of_types_and_attributes_print_as_written(dialects, name):
    for definitions, parse in (dialects[name].types, ir.parse_type), (dialects[name].attributes, ir.parse_attribute):
        for example in (example for definition in definitions for example in definition.examples):
            assert str(parse(example)) == example


def functions_called(expr, seen):
    """The hand-written ones, also by way of declared functions and constraints."""
    for inner in ex.walk(expr):
        if isinstance(inner, ex.HookCall):
            yield inner.hook
        elif isinstance(inner, ex.Invoke | ex.Satisfies):
            body = inner.function.body if isinstance(inner, ex.Invoke) else inner.constraint.predicate
            if id(body) not in seen:
                seen.add(id(body))
                yield from functions_called(body, seen)


def python_for_verifying(op):
    constraints = [part.constraint.predicate for part in op.parts if part.constraint]
    conditions = [*constraints, *(rule.holds_for_each for rule in op.rules)]
    functions = {hook for condition in conditions for hook in functions_called(condition, set())}
    return functions, any(kind.startswith("verify") for kind in op.hooks)


def python_for_syntax(op):
    elements = formats.flattened(op.format.elements) if op.format else ()
    return {element.directive.parse for element in elements if isinstance(element, formats.Custom)}, "parse" in op.hooks


def test_the_standard_dialects_are_complete(dialects):
    counts = OP_COUNTS | LARGE_OP_COUNTS
    assert {name: len(dialects[name].ops) for name in counts} == counts
    assert f"They have {sum(counts.values())} ops." in (DEFS.parent / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("names", "python_of", "most"),
    [
        (OP_COUNTS, python_for_syntax, 13),
        (OP_COUNTS, python_for_verifying, 10),
        (LARGE_OP_COUNTS, python_for_syntax, 37),
        (LARGE_OP_COUNTS, python_for_verifying, 17),
    ],
)
def test_few_standard_ops_need_python_of_their_own(dialects, names, python_of, most):
    """A directive or function that no other op uses is the op's own, as much as a hook is."""
    python = {op: python_of(op) for dialect in dialects.values() for op in dialect.ops}
    users = Counter(hook for shareable, _ in python.values() for hook in shareable)
    standard = {op.name: python[op] for name in names for op in dialects[name].ops}
    with_hook = {name for name, (_, has_hook) in standard.items() if has_hook}
    alone = {name for name, (shareable, _) in standard.items() if any(users[hook] == 1 for hook in shareable)}
    assert alone - with_hook
    assert len(with_hook | alone) <= most, (sorted(with_hook), sorted(alone - with_hook))
