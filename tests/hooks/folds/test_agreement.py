"""Random constants of every width, edge values among them, fold to what mlir-opt makes of them."""

import math
import random
import subprocess

from odsgen import ir
from odsgen.ir.builtin.floats import FORMATS
from odsgen.ir.support.floats import quiet
from odsgen.passes.general.canonicalize import canonicalize
from odsgen.rewrite import constant_value

INTEGER_TYPES = [*(f"i{width}" for width in (1, 2, 3, 7, 8, 16, 17, 31, 32, 33, 63, 64, 65, 128, 200)), "index"]
# mlir-opt gives f8E8M0FNU signs and zeros, which it does not have.
FLOAT_TYPES = [name for name in FORMATS if name != "f8E8M0FNU"]
FINITE_TYPES = {"f4E2M1FN", "f6E2M3FN", "f6E3M2FN"}
INTEGER_OPS = [
    "addi",
    "subi",
    "muli",
    "divsi",
    "divui",
    "ceildivsi",
    "ceildivui",
    "floordivsi",
    "remsi",
    "remui",
    "andi",
    "ori",
    "xori",
    "shli",
    "shrsi",
    "shrui",
    "maxsi",
    "maxui",
    "minsi",
    "minui",
]
FLOAT_OPS = ["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf"]
INDEX_OPS = [
    "add",
    "sub",
    "mul",
    "divs",
    "divu",
    "ceildivs",
    "ceildivu",
    "floordivs",
    "rems",
    "remu",
    "maxs",
    "maxu",
    "mins",
    "minu",
    "shl",
    "shrs",
    "shru",
    "and",
    "or",
    "xor",
]
INTEGER_PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]


def width(type):
    return 64 if type == "index" else ir.parse_type(type).width


def random_element(rng, name):
    type, bits = ir.parse_type(name), width(name)
    top = 1 << (bits - 1)
    if name in FLOAT_TYPES:
        numbers = [0.0, 1.0, 1.5, 2.0, 0.1, 3.0, 255.0, 2.0**31, 2.0**63, float("inf"), rng.uniform(0.1, 300)]
        edges = [1, 2, top - 1, top - 2, top, FORMATS[name].encode(rng.choice(numbers))]
        pattern = rng.choice([rng.choice(edges), edges[-1], max(edges[-1] - 1, 0), rng.getrandbits(bits)])
        return ir.FloatAttr.from_bits(type, pattern ^ rng.choice([0, 0, top]))
    edges = [0, 1, -1, 2, top, top - 1, top + 1, bits, bits - 1, 31, 32, 2**31, 2**32, -(2**31)]
    return ir.IntegerAttr.get(type, rng.choice([rng.choice(edges), rng.randint(-9, 9), rng.getrandbits(bits)]))


def random_operand(rng, op, name):
    """A signalling NaN loses to a number here, as arith's documentation says. In mlir-opt it wins only on the left."""
    element = random_element(rng, name)
    return (
        ir.FloatAttr.get(element.type, quiet(element.value))
        if op.endswith("numf") and element.value != element.value
        else element
    )


def signatures():
    """For every op at every type: its name, its attribute, and the operands' and results' element types."""
    for type in INTEGER_TYPES:
        yield from ((f"arith.{op}", "", [type] * 2, [type]) for op in INTEGER_OPS)
        yield from ((f"arith.{op}_extended", "", [type] * 2, [type] * 2) for op in ("mulsi", "mului"))
        yield "arith.addui_extended", "", [type] * 2, [type, "i1"]
        yield "arith.select", "", ["i1", type, type], [type]
        yield from (("arith.cmpi", f"predicate = {at}", [type] * 2, ["i1"]) for at in range(10))
    for type in FLOAT_TYPES:
        yield from ((f"arith.{op}", "", [type] * 2, [type]) for op in FLOAT_OPS)
        yield "arith.negf", "", [type], [type]
        yield from (("arith.cmpf", f"predicate = {at}", [type] * 2, ["i1"]) for at in range(16))
    for source in INTEGER_TYPES + FLOAT_TYPES:
        for target in INTEGER_TYPES + FLOAT_TYPES:
            yield from ((op, "", [source], [target]) for op in casts(source, target))
    for _ in range(4):
        yield from ((f"index.{op}", "", ["index"] * 2, ["index"]) for op in INDEX_OPS)
        yield from (
            ("index.cmp", f"pred = #index<cmp_predicate {p}>", ["index"] * 2, ["i1"]) for p in INTEGER_PREDICATES
        )


def casts(source, target):
    kinds = "".join("x" if type == "index" else "f" if type in FLOAT_TYPES else "i" for type in (source, target))
    growth = width(target) - width(source)
    if "x" in kinds:
        return ["arith.index_cast", "arith.index_castui", "index.casts", "index.castu"] if "i" in kinds else []
    names = {
        "ii": ["extsi", "extui"] * (growth > 0) + ["trunci"] * (growth < 0),
        "ff": ["extf"] * (growth > 0) + ["truncf"] * (growth < 0),
        "if": ["sitofp", "uitofp"],
        "fi": ["fptosi", "fptoui"],
    }
    return [f"arith.{name}" for name in names[kinds] + ["bitcast"] * (growth == 0)]


def function(rng, number, name, properties, operands, results):
    count = 0 if name.startswith("index") else rng.choice([0, 0, 0, 1, 2])  # of different elements; 0 for a scalar
    shaped = (lambda type: f"tensor<2x{type}>") if count else str
    lines = []
    for at, type in enumerate(operands):
        elements = [random_operand(rng, name, type) for _ in range(count or 1)]
        held = ir.DenseElementsAttr.get(ir.parse_type(shaped(type)), elements) if count else elements[0]
        lines.append(f"%{at} = arith.constant {held}")
    inputs, outputs = (", ".join(map(shaped, types)) for types in (operands, results))
    used, returned = numbered("%", operands), numbered("%r#", results)
    lines.append(f'%r:{len(results)} = "{name}"({used}) {{{properties}}} : ({inputs}) -> ({outputs})')
    if results[0] in FLOAT_TYPES:  # Decimal text would be read by way of a double.
        returned, float_type, outputs = "%bits", outputs, shaped(f"i{width(results[0])}")
        lines.append(f"%bits = arith.bitcast %r : {float_type} to {outputs}")
    return "\n".join([f"func.func @f{number}() -> ({outputs}) {{", *lines, f"return {returned} : {outputs}", "}"])


def numbered(prefix, items):
    return ", ".join(f"{prefix}{at}" for at in range(len(items)))


def returned_constants(module):
    returns = [function.regions[0].entry.last_op for function in module.regions[0].entry]
    return [[constant_value(value) for value in op.operands] for op in returns]


def has_no_result(function):
    """Whether the op that is left is undefined for some element, which mlir-opt folds when others are defined."""
    *_, op = [op for op in function.regions[0].entry if op.operands and op.name not in ("func.return", "arith.bitcast")]
    held = constant_value(op.operands[-1])
    last = [held.element(0), held.element(1)] if isinstance(held, ir.DenseElementsAttr) else [held]
    if op.name in ("arith.shli", "arith.shrsi", "arith.shrui"):
        return any(count.unsigned >= width(str(count.type)) for count in last)
    if op.name.endswith(("divsi", "divui", "remsi", "remui")):
        return len(set(last)) > 1 and any(divisor.signed in (0, -1) for divisor in last)
    if str(getattr(op.results[0].type, "element_type", op.results[0].type)) not in FINITE_TYPES:
        return False
    return any(
        each.value == 0 if op.name in ("arith.divf", "arith.remf") else not math.isfinite(each.value) for each in last
    )


def test_folds_agree_with_mlir(llvm_tool):
    rng = random.Random(6)
    texts = [function(rng, number, *signature) for number, signature in enumerate(signatures())]
    command = [llvm_tool("mlir-opt"), "--canonicalize"]
    reference = subprocess.run(command, input="\n".join(texts), capture_output=True, text=True, check=True).stdout
    module = ir.parse("\n".join(texts))
    canonicalize(module)
    module.verify()
    cases = zip(texts, module.regions[0].entry, *map(returned_constants, (module, ir.parse(reference))), strict=True)
    compared = 0
    for text, folded, ours, theirs in cases:
        if None not in theirs:
            assert ours == theirs or (None in ours and has_no_result(folded)), text
            compared += ours == theirs
    assert compared > 0.7 * len(texts)
