"""Random programs with calls, branches and loops give the same numbers after `--sccp` and `--inline`."""

import random
from itertools import count

import pytest

from odsgen import execution, ir, rewrite


class Program:
    """Most values are small constants, so that branches are decided and paths agree often."""

    def __init__(self, seed):
        self.random, self.names, self.functions = random.Random(seed), (f"%v{n}" for n in count()), []
        self.lines = []
        for name in ("private @a", "private @b", "@c", "private @d", "@main"):
            self.function(name)

    def define(self, text):
        self.lines.append(f"{(name := next(self.names))} = {text}")
        return name

    def constant(self, type="i32"):
        return self.define(f"arith.constant {self.random.randrange(3)} : {type}")

    def pick(self, values):
        return self.random.choice(values) if self.random.random() < 0.7 else self.constant()

    def condition(self, values):
        return self.define(
            f"arith.cmpi {self.random.choice(['eq', 'slt'])}, {self.pick(values)}, {self.pick(values)} : i32"
        )

    def region(self, values, depth):
        self.lines.append(f"scf.yield {self.compute(values, depth + 1)} : i32 }}")

    def compute(self, values, depth=0):
        values = list(values)
        for _ in range(self.random.randrange(1, 4)):
            values.append(self.step(values, depth))
        return values[-1]

    def step(self, values, depth):
        a, b, carried, other = self.pick(values), self.pick(values), next(self.names), next(self.names)
        kind = self.random.randrange(7 if depth < 2 else 3)
        if kind == 0 and self.functions:
            return self.define(f"func.call {self.random.choice(self.functions)}({a}, {b}) : (i32, i32) -> i32")
        if kind == 1:
            return self.define(f"arith.select {self.condition(values)}, {a}, {b} : i32")
        if kind == 3:
            result = self.define(f"scf.if {self.condition(values)} -> i32 {{")
            self.region(values, depth)
            self.lines.append("else {")
        elif kind == 4:
            result = self.define(
                f"scf.index_switch {self.define(f'arith.index_cast {a} : i32 to index')} -> i32 case 1 {{"
            )
            self.region(values, depth)
            self.lines.append("default {")
        elif kind == 5:
            bounds = f"{self.constant()} to {self.constant()} step {self.define('arith.constant 1 : i32')}"
            result = self.define(f"scf.for {other} = {bounds} iter_args({carried} = {a}) -> i32 : i32 {{")
            values = [*values[-1:], carried, other]
        elif kind == 6:
            return self.shrinking_loop(a, carried, other)
        else:
            return self.define(f"arith.{self.random.choice(['addi', 'muli', 'andi', 'subi'])} {a}, {b} : i32")
        self.region(values, depth)
        return result

    def shrinking_loop(self, start, now, kept):
        limit, one = self.constant(), self.define("arith.constant 1 : i32")
        result = self.define(f"scf.while ({now} = {start}) : (i32) -> i32 {{")
        more = self.define(f"arith.cmpi ugt, {now}, {limit} : i32")
        self.lines.append(f"scf.condition({more}) {now} : i32 }} do {{ ^bb0({kept}: i32):")
        self.lines.append(f"scf.yield {self.define(f'arith.shrui {kept}, {one} : i32')} : i32 }}")
        return result

    def function(self, name):
        self.lines.append(f"func.func {name}(%x: i32, %y: i32) -> i32 {{")
        values = ["%x", "%y", self.compute(["%x", "%y"])]
        if self.random.random() < 0.5:
            self.lines.append(f"cf.cond_br {self.condition(values)}, ^end({self.pick(values)} : i32), ^more ^more:")
            key = self.compute(values)
            self.lines.append(f"cf.switch {key} : i32, [default: ^end({self.pick(values)} : i32), 1: ^early]")
            self.lines += [f"^early: return {key} : i32", "^end(%z: i32):"]
            values = [*values, "%z"]
        self.lines.append(f"return {self.compute(values[-2:])} : i32 }}")
        self.functions.append(name.split()[-1])


def results(module):
    return [execution.run(module, "main", arguments) for arguments in ((0, 1), (2, 2), (1, -5))]


@pytest.mark.parametrize("pipeline", ["sccp", "inline", "inline{default-pipeline=''},sccp"])
def test_the_results_stay(pipeline):
    changed = 0
    for seed in range(15):
        module = ir.parse("\n".join(Program(seed).lines))
        before, wanted = str(module), results(module)
        rewrite.PassManager(pipeline).run(module)
        assert results(module) == wanted, seed
        changed += str(module) != before
    assert changed > 10
