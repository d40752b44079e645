"""Random tensor programs give the same numbers on buffers as they do when tensors are values."""

import random

import pytest

from odsgen import ir

WHOLE, HALF = "tensor<4xi64>", "tensor<2xi64>"
SIZES = {WHOLE: 4, HALF: 2}
SAME = "affine_map<(i) -> (i)>"


class Writer:
    """Writes one function after another. Each takes two whole tensors, and returns two."""

    def __init__(self, seed):
        self.random, self.prefix = random.Random(seed), f"p{seed}_"
        self.lines, self.functions, self.count = [], [], 0

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def emit(self, text, results=1):
        names = [self.name() for _ in range(results)]
        self.lines.append(f"{', '.join(names)} = {text}")
        return names[0] if results == 1 else names

    def pick(self, pool):
        return self.random.choice(pool[-2:] if self.random.random() < 0.6 else pool)

    def index(self, scope, limit):
        return self.random.choice([f"%c{n}" for n in range(limit)] + scope["counters"])

    def number(self, scope):
        old = self.pick(scope["i64"])
        return self.emit(f"arith.addi {old}, {self.emit(f'arith.constant {self.random.randrange(99)} : i64')} : i64")

    def condition(self, scope):
        return self.emit(f"arith.trunci {self.number(scope)} : i64 to i1")

    def grow(self, scope, steps, **more):
        inner = {key: pool + more.get(key, []) for key, pool in scope.items()}
        inner[WHOLE] += more.get("whole", [])
        inner[HALF] += more.get("half", [])
        inner["depth"].append(None)
        for _ in range(self.random.randint(1, steps)):
            self.step(inner)
        if self.random.random() < (1 if len(inner["depth"]) == 1 else 0.6):
            self.observe(inner)
        return inner

    def observe(self, scope):
        """Make the latest tensor depend on some older ones, whose faults would go unseen otherwise."""
        total = scope["i64"][-1]
        for tensor in [*scope[WHOLE][-2:], *self.random.choices(scope[WHOLE], k=2)]:
            for at in range(2):
                element = self.emit(f"tensor.extract {tensor}[%c{at}] : {WHOLE}")
                total = self.emit(f"arith.addi {total}, {element} : i64")
        scope["i64"].append(total)
        scope[WHOLE].append(self.emit(f"tensor.insert {total} into {self.pick(scope[WHOLE])}[%c0] : {WHOLE}"))

    def two(self, scope):
        return f"{self.pick(scope[WHOLE])}, {self.pick(scope[WHOLE])}"

    def step(self, scope):
        kinds = ["constant", "fill", "select", "slice", "unslice", "tile", "map", "reverse"]
        kinds += ["insert"] * 3 + ["extract"] * 2
        kinds += ["call"] * bool(self.functions)
        kinds += ["loop", "repeat", "choose", "forall", "blocks"] if len(scope["depth"]) < 3 else []
        type = self.random.choice([WHOLE, WHOLE, HALF]) if scope[HALF] else WHOLE
        getattr(self, self.random.choice(kinds))(scope, type, self.pick(scope[type]))

    def insert(self, scope, type, tensor):
        at = self.index(scope, SIZES[type])
        scope[type].append(self.emit(f"tensor.insert {self.number(scope)} into {tensor}[{at}] : {type}"))

    def extract(self, scope, type, _):
        found = self.emit(f"tensor.extract {self.random.choice(scope[type])}[{self.index(scope, 2)}] : {type}")
        scope["i64"].append(self.emit(f"arith.addi {found}, {scope['i64'][-1]} : i64"))

    def constant(self, scope, type, _):
        scope[type].append(self.emit(f"arith.constant dense<{self.random.sample(range(99), SIZES[type])}> : {type}"))

    def fill(self, scope, type, tensor):
        tensor = self.random.choice([tensor, "%blank"]) if type == WHOLE else tensor
        scope[type].append(self.emit(f"linalg.fill ins({self.number(scope)} : i64) outs({tensor} : {type}) -> {type}"))

    def select(self, scope, type, tensor):
        other = self.random.choice(scope[type])
        scope[type].append(self.emit(f"arith.select {self.condition(scope)}, {tensor}, {other} : {type}"))

    def bounds(self, scope):
        return f"[{self.index(scope, 2)}] [2] [{self.random.choice([1, 1, 2])}]"

    def slice(self, scope, *_, bounds=None):
        source = self.pick(scope[WHOLE])
        scope[HALF].append(
            self.emit(f"tensor.extract_slice {source}{bounds or self.bounds(scope)} : {WHOLE} to {HALF}")
        )
        return source

    def unslice(self, scope, *_, bounds=None, into=None):
        if scope[HALF]:
            place = f"{into or self.pick(scope[WHOLE])}{bounds or self.bounds(scope)}"
            scope[WHOLE].append(
                self.emit(f"tensor.insert_slice {self.pick(scope[HALF])} into {place} : {HALF} into {WHOLE}")
            )

    def tile(self, scope, *_):
        bounds = self.bounds(scope)
        source = self.slice(scope, bounds=bounds)
        self.insert(scope, HALF, scope[HALF][-1])
        if self.random.random() < 0.4:
            self.step(scope)
        self.unslice(scope, bounds=bounds, into=source)

    def map(self, scope, type, tensor, read=SAME):
        self.lines.append(f"{(result := self.name())} = linalg.generic")
        self.lines.append(f'{{indexing_maps = [{read}, {SAME}], iterator_types = ["parallel"]}}')
        self.lines.append(f"ins({self.pick(scope[type])} : {type}) outs({tensor} : {type}) {{")
        given, old = self.name(), self.name()
        self.lines.append(f"^bb0({given}: i64, {old}: i64):")
        peeked = self.emit(f"tensor.extract {self.pick(scope[WHOLE])}[%c0] : {WHOLE}") if self.count % 4 == 0 else old
        total = self.emit(f"arith.addi {given}, {self.random.choice([given, peeked])} : i64")
        self.lines.append(f"linalg.yield {total} : i64 }} -> {type}")
        scope[type].append(result)

    def reverse(self, scope, type, tensor):
        self.map(scope, type, tensor, f"affine_map<(i) -> ({SIZES[type] - 1} - i)>")

    def call(self, scope, *_):
        callee = self.random.choice(self.functions)
        scope[WHOLE] += self.emit(
            f"func.call {callee}({self.two(scope)}) : ({WHOLE}, {WHOLE}) -> ({WHOLE}, {WHOLE})", 2
        )

    def loop(self, scope, type, tensor):
        counter, first, second, trips = self.name(), self.name(), self.name(), self.random.choice([0, 2, 3, 3])
        carried = f"iter_args({first} = {tensor}, {second} = {self.pick(scope[WHOLE])}) -> ({type}, {WHOLE})"
        results = self.emit(f"scf.for {counter} = %c0 to %c{trips} step %c1 {carried} {{", 2)
        bit = self.emit(f"arith.remui {counter}, %c2 : index")
        more = {"whole": [second, first]} if type == WHOLE else {"whole": [second], "half": [first]}
        inner = self.grow(scope, 4, counters=[bit], **more)
        self.lines.append(f"scf.yield {self.pick(inner[type])}, {self.pick(inner[WHOLE])} : {type}, {WHOLE} }}")
        scope[type].append(results[0])
        scope[WHOLE].append(results[1])

    def repeat(self, scope, *_):
        before, after, types = *[[self.name() for _ in range(3)] for _ in range(2)], f"index, {WHOLE}, {WHOLE}"
        start = f"{before[0]} = %c0, {before[1]} = {self.pick(scope[WHOLE])}, {before[2]} = {self.pick(scope[WHOLE])}"
        results = self.emit(f"scf.while ({start}) : ({types}) -> ({types}) {{", 3)
        inner = self.grow(scope, 2, whole=before[1:])
        goes_on = self.emit(f"arith.cmpi ult, {before[0]}, %c{self.random.randrange(4)} : index")
        self.lines.append(f"scf.condition({goes_on}) {before[0]}, {self.two(inner)} : {types} }} do {{")
        self.lines.append(f"^bb0({after[0]}: index, {after[1]}: {WHOLE}, {after[2]}: {WHOLE}):")
        inner = self.grow(scope, 2, whole=after[1:])
        self.lines.append(
            f"scf.yield {self.emit(f'arith.addi {after[0]}, %c1 : index')}, {self.two(inner)} : {types} }}"
        )
        scope[WHOLE] += results[1:]

    def choose(self, scope, type, _):
        results = self.emit(f"scf.if {self.condition(scope)} -> ({type}, {WHOLE}) {{", 2)
        for ending in ("} else {", "}"):
            inner = self.grow(scope, 3)
            self.lines.append(
                f"scf.yield {self.pick(inner[type])}, {self.pick(inner[WHOLE])} : {type}, {WHOLE} {ending}"
            )
        scope[type].append(results[0])
        scope[WHOLE].append(results[1])

    def forall(self, scope, *_):
        thread, shared = self.name(), self.name()
        result = self.emit(
            f"scf.forall ({thread}) in (2) shared_outs({shared} = {self.pick(scope[WHOLE])}) -> {WHOLE} {{"
        )
        own = self.emit(f"tensor.extract_slice {shared}[{thread}] [2] [2] : {WHOLE} to {HALF}")
        inner = self.grow(scope, 4, counters=[thread], half=[own])
        place = f"{shared}[{thread}] [2] [2] : {HALF} into {WHOLE}"
        self.lines.append(
            f"scf.forall.in_parallel {{ tensor.parallel_insert_slice {self.pick(inner[HALF])} into {place} }} }}"
        )
        scope[WHOLE].append(result)

    def blocks(self, scope, *_):
        results = self.emit(f"scf.execute_region -> ({WHOLE}, {WHOLE}) {{", 2)
        counter, first, second, last = (self.name() for _ in range(4))
        entry = self.grow(scope, 2)
        self.lines.append(f"cf.br ^head(%c0, {self.two(entry)} : index, {WHOLE}, {WHOLE})")
        self.lines.append(f"^head({counter}: index, {first}: {WHOLE}, {second}: {WHOLE}):")
        head = self.grow(entry, 2, whole=[first, second])
        goes_on = self.emit(f"arith.cmpi ult, {counter}, %c2 : index")
        self.lines.append(f"cf.cond_br {goes_on}, ^body, ^exit({self.pick(head[WHOLE])} : {WHOLE})\n^body:")
        body, following = self.grow(head, 2), self.emit(f"arith.addi {counter}, %c1 : index")
        self.lines.append(
            f"cf.br ^head({following}, {self.two(body)} : index, {WHOLE}, {WHOLE})\n^exit({last}: {WHOLE}):"
        )
        self.lines.append(f"scf.yield {self.two(self.grow(head, 2, whole=[last]))} : {WHOLE}, {WHOLE} }}")
        scope[WHOLE] += results

    def function(self, steps):
        name = f"@{self.prefix}{len(self.functions)}"
        self.lines.append(f"func.func {name}(%a: {WHOLE}, %b: {WHOLE}) -> ({WHOLE}, {WHOLE}) {{")
        self.lines += [f"%c{n} = arith.constant {n} : index" for n in range(4)]
        self.lines += [f"%blank = tensor.empty() : {WHOLE}", "%one = arith.constant 1 : i64"]
        scope = self.grow({WHOLE: ["%a", "%b"], HALF: [], "i64": ["%one"], "counters": [], "depth": []}, steps)
        self.lines.append(f"return {scope[WHOLE][-1]}, {self.pick(scope[WHOLE])} : {WHOLE}, {WHOLE} }}")
        self.functions.append(name)
        return name


def program(seed):
    """The text of some functions, and the name of the one that calls the others."""
    writer = Writer(seed)
    *_, main = (writer.function(steps) for steps in (1, 2, 6))
    return "\n".join(writer.lines), main


# The meaning of those programs, with a tuple for a tensor


def run_region(region, arguments, values, functions):
    """The values that the region's last terminator yields."""
    block = region.entry
    while True:
        values.update(zip(block.arguments, arguments, strict=True))
        *ops, end = block
        for op in ops:
            results = evaluate(op, [values[value] for value in op.operands], values, functions)
            values.update(zip(op.results, results, strict=True))
        if not end.successors:
            return [values[value] for value in end.operands]
        taken = 0 if end.name == "cf.br" or values[end.operands[0]] else 1
        block, arguments = end.successors[taken], [values[value] for value in end.successor_operands(taken)]


def positions(op, values):
    start, step = values[op.offsets[0]], op.static_strides.values[0]
    return start, start + step


def replaced(whole, places, elements):
    new = dict(zip(places, elements, strict=True))
    return tuple(new.get(at, old) for at, old in enumerate(whole))


def evaluate(op, given, values, functions):
    def run(region, *arguments):
        return run_region(op.regions[region], arguments, values, functions)

    match op.name.split(".")[1]:
        case "constant":
            return [tuple(op.value.values()) if isinstance(op.value, ir.DenseElementsAttr) else op.value.value]
        case "addi":
            return [(given[0] + given[1] + 2**63) % 2**64 - 2**63]
        case "remui" | "trunci":
            return [given[0] % 2]
        case "cmpi":
            return [given[0] < given[1]]
        case "select":
            return [given[1] if given[0] else given[2]]
        case "empty":
            return [(None,) * 4]
        case "extract":
            return [given[0][given[1]]]
        case "insert":
            return [replaced(given[1], [given[2]], [given[0]])]
        case "extract_slice":
            return [tuple(given[0][at] for at in positions(op, values))]
        case "insert_slice":
            return [replaced(given[1], positions(op, values), given[0])]
        case "fill":
            return [(given[0],) * len(given[1])]
        case "generic":
            read = given[0] if op.operand_maps()[0] == op.operand_maps()[1] else given[0][::-1]
            return [tuple(run(0, *pair)[0] for pair in zip(read, given[1], strict=True))]
        case "call":
            return run_region(functions[op.callee.root].body, given, {}, functions)
        case "if" | "execute_region":
            return run(0 if not given or given[0] else 1)
        case "for":
            carried = given[3:]
            for counter in range(given[1]):
                carried = run(0, counter, *carried)
            return carried
        case "while":
            while (outcome := run(0, *given))[0]:
                given = run(1, *outcome[1:])
            return outcome[1:]
        case "forall":
            whole, insertion = given[0], op.region.entry.last_op.region.entry.first_op
            for thread in range(2):
                run(0, thread, given[0])
                whole = replaced(whole, positions(insertion, values), values[insertion.source])
            return [whole]
    raise AssertionError(op.name)


def expected(text, main):
    functions = {op.sym_name.value: op for op in ir.parse(text).regions[0].entry}
    first, second = run_region(functions[main[1:]].body, [(1, 2, 3, 4), (5, 6, 7, 8)], {}, functions)
    return [*first, *second]


def compare(execute, seeds, options):
    programs = [program(seed) for seed in seeds]
    calls = [
        f"%r{n}:2 = func.call {main}(%a, %b) : ({WHOLE}, {WHOLE}) -> ({WHOLE}, {WHOLE})\n"
        f"show %r{n}#0 : {WHOLE}\nshow %r{n}#1 : {WHOLE}"
        for n, (_, main) in enumerate(programs)
    ]
    start = f"%a = arith.constant dense<[1, 2, 3, 4]> : {WHOLE}\n%b = arith.constant dense<[5, 6, 7, 8]> : {WHOLE}"
    first = f"one-shot-bufferize{{bufferize-function-boundaries allow-return-allocs-from-loops {options}}}"
    shown = execute("\n".join([start, *calls]), "\n".join(text for text, _ in programs), first)
    found = {seed: shown[2 * n] + shown[2 * n + 1] for n, seed in enumerate(seeds)}
    assert found == {seed: expected(*each) for seed, each in zip(seeds, programs, strict=True)}


@pytest.mark.parametrize(
    ("seeds", "options"), [(range(6), ""), (range(10, 13), "function-boundary-type-conversion=identity-layout-map")]
)
def test_buffers_hold_what_the_tensors_did(execute, seeds, options):
    compare(execute, seeds, options)
