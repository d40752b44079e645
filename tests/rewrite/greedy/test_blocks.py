"""Dead and uniform block arguments, and equal blocks."""

import random
import subprocess
from pathlib import Path

import pytest

from odsgen import ir, loading, rewrite

INPUT = Path(__file__).parent / "blocks.mlir"
JUMPS = """
odsgen: 1
dialect: jumps
ops:
  any:
    operands: {guard: I32, values: Variadic<I32>}
    successors: {to: AnySuccessor}
    traits: ["BranchesWith<[$values[:]]>"]
  one:
    operands: {value: I32}
    successors: {to: AnySuccessor}
    traits: ["BranchesWith<[[$value]]>"]
  backwards:
    operands: {values: Variadic<I32>, guard: I1}
    successors: {to: AnySuccessor}
    traits: ["BranchesWith<[$values[:]]>"]
"""


def simplified(text, level="aggressive"):
    module = ir.parse(text)
    rewrite.PassManager().add("canonicalize", region_simplify=level, test_convergence=True).run(module)
    return module


@pytest.mark.parametrize("level", ["disabled", "normal", "aggressive"])
def test_mlir_opt_gives_the_same(level, llvm_tool):
    command = [llvm_tool("mlir-opt"), f"--canonicalize=region-simplify={level}", INPUT]
    theirs = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert str(simplified(INPUT.read_text(), level)).strip() == theirs.strip()


@pytest.fixture(scope="module")
def jumps(tmp_path_factory):
    (path := tmp_path_factory.mktemp("jumps") / "jumps.yaml").write_text(JUMPS)
    loading.load_definitions([path], context := ir.Context(allow_unregistered_dialects=True))
    return context


@pytest.mark.parametrize(
    ("branch", "left"),
    [
        ('"jumps.any"(%x, %x)[^next] : (i32, i32) -> ()', 0),
        ('"jumps.one"(%x)[^next] : (i32) -> ()', 1),
        ('"jumps.backwards"(%x, %c)[^next] : (i32, i1) -> ()', 1),
        ('"unknown.jump"(%x)[^next] : (i32) -> ()', 1),
    ],
)
def test_an_argument_goes_only_if_its_branch_can_stop_passing_it(jumps, branch, left):
    with jumps:
        module = simplified(f"func.func @f(%x: i32, %c: i1) {{ {branch} ^next(%unused: i32): return }}")
    assert len(list(module.walk())[-1].parent_block.arguments) == left


@pytest.mark.parametrize(("other", "returns"), [("%x", 1), ("%y", 2)])
def test_behind_an_unknown_branch_only_blocks_that_need_no_argument_merge(jumps, other, returns):
    body = f'"unknown.jump"()[^a, ^b] : () -> () ^a: return %x : i32 ^b: return {other} : i32'
    with jumps:
        assert str(simplified(f"func.func @f(%x: i32, %y: i32) -> i32 {{ {body} }}")).count("return") == returns


def random_function(seed):
    """Blocks that are much alike. The first argument of each counts the steps that are left."""
    choose = random.Random(seed).choice
    counts = [choose([0, 1, 1, 2]) for _ in range(choose([3, 5, 8]))]

    def edge(number, values):
        passed = [values[0], *[choose(values[1:]) for _ in range(counts[number])]]
        return f"^b{number}({', '.join(passed)} : {', '.join(['i8'] * len(passed))})"

    lines = ["func.func @f(%n: i8, %x: i8, %y: i8) -> i8 {", "%one = arith.constant 1 : i8"]
    lines.append(f"cf.br {edge(0, ['%n', '%x', '%y'])}")
    for at, count in enumerate(counts):
        arguments = [f"%a{at}_{index}" for index in range(count)]
        lines.append(f"^b{at}({', '.join(f'{name}: i8' for name in [f'%n{at}', *arguments])}):")
        lines.append(f"%m{at} = arith.subi %n{at}, %one : i8")
        lines.append(f"%v{at} = arith.{choose(['addi', 'addi', 'muli'])} {choose([*arguments, '%x'])}, %y : i8")
        values = [f"%m{at}", f"%v{at}", "%x", "%y", *arguments]
        later = [edge(choose(range(at + 1, len(counts))), values) for _ in range(3 * (at + 1 < len(counts)))]
        kind = choose(["return", "loop", "loop", "switch"]) if later else "return"
        if kind == "return":
            lines.append(f"return {choose(values[1:])} : i8")
        elif kind == "loop":
            lines.append(f"%c{at} = arith.cmpi sgt, %n{at}, %one : i8")
            lines.append(f"cf.cond_br %c{at} weights([1, 2]), {edge(choose(range(len(counts))), values)}, {later[0]}")
        else:
            lines.append(f"cf.switch {choose(values)} : i8, [default: {later[0]}, 2: {later[1]}, 3: {later[2]}]")
    return "\n".join([*lines, "}"])


COMPUTE = {
    "arith.addi": lambda op, a, b: a + b,
    "arith.subi": lambda op, a, b: a - b,
    "arith.muli": lambda op, a, b: a * b,
    "arith.cmpi": lambda op, a, b: int(a > b),
    "arith.select": lambda op, condition, a, b: a if condition else b,
    "arith.constant": lambda op: op.value.value,
}


def result_of(module, arguments):
    block, known = next(iter(module.regions[0].entry)).body.entry, {}
    while True:
        known.update(zip(block.arguments, arguments, strict=True))
        *ops, end = block
        for op in ops:
            known[op.result] = (COMPUTE[op.name](op, *map(known.get, op.operands)) + 128) % 256 - 128
        first = known[end.operands[0]] if end.operands else None
        if end.name == "func.return":
            return first
        labels = list(end.case_values.values()) if end.name == "cf.switch" else [0] * (end.name == "cf.cond_br")
        taken = labels.index(first) + 1 if first in labels else 0
        block, arguments = end.successors[taken], [known[value] for value in end.successor_operands(taken)]


def test_random_functions_keep_their_results():
    inputs = [(n, x, y) for n in (0, 3, 6) for x, y in ((2, 3), (3, -1), (7, 1))]
    sizes = {"disabled": 0, "normal": 0, "aggressive": 0}
    for text in map(random_function, range(40)):
        original = ir.parse(text)
        for level in sizes:
            module = simplified(text, level)
            assert [result_of(module, each) for each in inputs] == [result_of(original, each) for each in inputs], text
            sizes[level] += len(str(module))
    assert sizes["disabled"] > sizes["normal"] > sizes["aggressive"]
