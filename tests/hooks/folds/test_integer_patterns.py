"""Canonicalizing random integer expressions keeps their values, which folding alone works out."""

import random

from odsgen import ir
from odsgen.passes.general.canonicalize import canonicalize
from odsgen.rewrite import apply_patterns, constant_value
from odsgen_dialects import arith, func

FAMILIES = [
    ["addi", "subi"],
    ["addi", "subi", "muli"],
    ["andi", "ori", "xori"],
    ["maxsi", "minsi", "maxui", "minui"],
    ["divsi", "divui", "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui", "shli", "shrsi", "shrui"],
    ["select", "xori"],
    ["resize", "andi", "ori", "xori", "select"],
]


def expression(rng, family, type, arguments, depth):
    def inner(inner_type=type):
        return expression(rng, family, inner_type, arguments, depth - 1)

    if depth == 0 or rng.random() < 0.3:
        highest = 2 ** (type.width - 1) - 1
        number = rng.choice([0, 1, -1, 3, highest, highest + 1])
        choices = [argument for argument in arguments if argument.type is type]
        return rng.choice(choices) if rng.random() < 0.6 else arith.constant(ir.IntegerAttr.get(type, number))
    name, other = rng.choice(family), rng.choice(arguments).type
    if name == "select" and type.width == 1:
        return arith.cmpi(rng.choice(list(arith.CmpIPredicate)), inner(other), inner(other))
    if name == "select":
        return arith.select(inner(ir.IntegerType.get(1)), inner(), inner())
    if name != "resize":
        return getattr(arith, name)(inner(), inner())
    cast = arith.trunci if other.width > type.width else rng.choice([arith.extsi, arith.extui])
    return inner() if other is type else cast(type, inner(other))


def random_function(rng, types, count):
    module = ir.parse(f"func.func @f({', '.join(f'%{at}: {type}' for at, type in enumerate(types))}) {{ return }}")
    function = module.regions[0].entry.first_op
    block = function.body.entry
    block.first_op.erase()
    with ir.InsertionPoint(block):
        values = [expression(rng, rng.choice(FAMILIES), rng.choice(types), block.arguments, 3) for _ in range(count)]
        func.ReturnOp(values)
    function.attributes["function_type"] = ir.TypeAttr.get(ir.FunctionType.get(types, [each.type for each in values]))
    return function


def evaluate(function, numbers):
    copy = function.clone()
    with ir.InsertionPoint.at_block_begin(copy.body.entry):
        for argument, number in zip(copy.body.arguments, numbers, strict=True):
            argument.replace_all_uses_with(arith.constant(ir.IntegerAttr.get(argument.type, number)))
    apply_patterns(copy, [])
    return [constant_value(value) for value in copy.body.entry.last_op.operands]


def test_values_are_kept():
    rng, types = random.Random(6), [ir.IntegerType.get(width) for width in (1, 4, 4, 6, 8)]
    for _ in range(12):
        original = random_function(rng, types, 60)
        simplified = original.clone()
        canonicalize(simplified, test_convergence=True)
        simplified.verify()
        assert len(simplified.body.entry.operations) < 0.7 * len(original.body.entry.operations)
        for _ in range(3):
            numbers = [rng.randint(-128, 127) for _ in types]
            pairs = zip(evaluate(original, numbers), evaluate(simplified, numbers), strict=True)
            wrong = [at for at, (before, after) in enumerate(pairs) if before is not None and before is not after]
            assert not wrong, f"with {numbers}, result {wrong[0]} of\n{original}"
