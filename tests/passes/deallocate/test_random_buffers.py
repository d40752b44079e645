"""Random programs that hand buffers around give the same number once those are freed, and leave none behind."""

import random

import pytest

M = "memref<2xi64, strided<[1], offset: ?>>"
STEPS = ["new", "new", "view", "read", "select", "call"]
NESTED = ["choose", "repeat", "until", "affine", "blocks"]


class Writer:
    """Each function takes two buffers and a number, and returns the same. A buffer is written only when it is new."""

    def __init__(self, seed):
        self.random, self.seed, self.lines, self.count, self.functions = random.Random(seed), seed, [], 0, []

    def names(self, count, sigil="%"):
        self.count += count
        return [f"{sigil}v{self.count - n}" for n in range(count)]

    def emit(self, text, count=1):
        names = self.names(count)
        self.lines.append(f"{', '.join(names)} = {text}")
        return names[0] if count == 1 else names

    def two(self, buffers):
        return [self.random.choice(buffers[-3:] if self.random.random() < 0.7 else buffers) for _ in range(2)]

    def bit(self):
        """One that depends on all that has been read, and differs each time."""
        self.mix("%one")
        total = self.emit("memref.load %total[] : memref<i64>")
        return self.emit(f"arith.trunci {total} : i64 to i1")

    def mix(self, number):
        old = self.emit("memref.load %total[] : memref<i64>")
        new = self.emit(f"arith.addi {self.emit(f'arith.muli {old}, %factor : i64')}, {number} : i64")
        self.lines.append(f"memref.store {self.emit(f'arith.remui {new}, %prime : i64')}, %total[] : memref<i64>")

    def body(self, buffers, depth, end):
        buffers = list(buffers)
        for _ in range(self.random.randint(1, 5)):
            kind = self.random.choice(STEPS + NESTED * (depth < 2))
            buffers += getattr(self, kind)(buffers, depth + 1)
        self.lines.append(end.format(", ".join(self.two(buffers)) + f" : {M}, {M}"))
        return buffers

    def new(self, buffers, depth):
        whole, total = self.emit("memref.alloc() : memref<3xi64>"), self.emit("memref.load %total[] : memref<i64>")
        self.lines.append(f"linalg.fill ins({total} : i64) outs({whole} : memref<3xi64>)")
        return [self.emit(f"memref.subview {whole}[%c1] [2] [1] : memref<3xi64> to {M}")]

    def view(self, buffers, depth):
        return [self.emit(f"memref.subview {self.two(buffers)[0]}[0] [2] [1] : {M} to {M}")]

    def read(self, buffers, depth):
        for buffer in self.two(buffers):
            self.mix(self.emit(f"memref.load {buffer}[%c1] : {M}"))
        return []

    def select(self, buffers, depth):
        return [self.emit(f"arith.select {self.bit()}, {', '.join(self.two(buffers))} : {M}")]

    def call(self, buffers, depth):
        if not self.functions:
            return []
        callee, given = self.random.choice(self.functions), ", ".join(self.two(buffers))
        return self.emit(f"func.call {callee}({given}, %total) : ({M}, {M}, memref<i64>) -> ({M}, {M})", 2)

    def choose(self, buffers, depth):
        results = self.emit(f"scf.if {self.bit()} -> ({M}, {M}) {{", 2)
        self.body(buffers, depth, "scf.yield {} }} else {{")
        self.body(buffers, depth, "scf.yield {} }}")
        return results

    def carried(self, buffers):
        names = self.names(2)
        return names, ", ".join(map("{} = {}".format, names, self.two(buffers)))

    def repeat(self, buffers, depth, head="scf.for {} = %c0 to %c{} step %c1", end="scf.yield {} }}"):
        (names, start), head = self.carried(buffers), head.format(*self.names(1), self.random.choice([0, 3, 3]))
        results = self.emit(f"{head} iter_args({start}) -> ({M}, {M}) {{", 2)
        self.body(buffers + names, depth, end)
        return results

    def affine(self, buffers, depth):
        return self.repeat(buffers, depth, "affine.for {} = 0 to {}", "affine.yield {} }}")

    def until(self, buffers, depth):
        (names, start), later = self.carried(buffers), self.names(2)
        results = self.emit(f"scf.while ({start}) : ({M}, {M}) -> ({M}, {M}) {{", 2)
        self.body(buffers + names, depth, f"scf.condition({self.bit()}) {{}} }}}} do {{{{")
        self.lines.append(f"^start({later[0]}: {M}, {later[1]}: {M}):")
        self.body(buffers + later, depth, "scf.yield {} }}")
        return results

    def blocks(self, buffers, depth):
        """A loop with a way round its body."""
        results = self.emit(f"scf.execute_region -> ({M}, {M}) {{", 2)
        head, side, tail, out = self.names(4, "^")

        def start(label):
            names = self.names(2)
            self.lines.append(f"{label}({names[0]}: {M}, {names[1]}: {M}):")
            return names

        buffers = self.body(buffers, depth, f"cf.br {head}({{}})")
        buffers = buffers + start(head)
        buffers = self.body(buffers, depth, f"cf.cond_br {self.bit()}, {side}({{0}}), {tail}({{0}})")
        self.body(buffers + start(side), depth, f"cf.br {tail}({{}})")
        buffers = buffers + start(tail)
        buffers = self.body(buffers, depth, f"cf.cond_br {self.bit()}, {head}({{0}}), {out}({{0}})")
        self.body(buffers + start(out), depth, "scf.yield {} }}")
        return results

    def constants(self):
        self.lines += [f"%c{n} = arith.constant {n} : index" for n in (0, 1, 3)]
        self.lines += [
            f"%{name} = arith.constant {n} : i64" for name, n in [("one", 1), ("factor", 31), ("prime", 1000003)]
        ]

    def program(self):
        for n, depth in enumerate([2, 1, 0]):
            name, visibility = f"@f{self.seed}_{n}", self.random.choice(["", "private", "private"])
            self.lines.append(f"func.func {visibility} {name}(%a: {M}, %b: {M}, %total: memref<i64>) -> ({M}, {M}) {{")
            self.constants()
            self.body(["%a", "%b"], depth, "return {} }}")
            self.functions.append(name)
        self.lines += [f"func.func @main{self.seed}(%start: i64) -> i64 {{", "%total = memref.alloca() : memref<i64>"]
        self.constants()
        self.lines.append("memref.store %start, %total[] : memref<i64>")
        self.functions = self.functions[-1:]
        for buffer in self.call(self.new([], 0) + self.new([], 0), 0):
            self.read([buffer], 0)
        self.lines.append(f"return {self.emit('memref.load %total[] : memref<i64>')} : i64 }}")
        return "\n".join(self.lines)


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 8))])
def test_every_buffer_is_freed_once_and_after_its_last_use(on_heap, seed):
    text, option = Writer(seed).program(), "private-function-dynamic-ownership" * (seed % 2)
    (leaking, _), (freeing, heap) = on_heap(text, ""), on_heap(text, f"buffer-deallocation-pipeline{{{option}}}")
    for start in range(10):
        assert freeing[f"main{seed}"](start) == leaking[f"main{seed}"](start)
        assert heap.freed and not heap.live
