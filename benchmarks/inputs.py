"""IR such as compilers exchange. Each function gives the same text for the same number of ops or elements."""

from collections.abc import Callable
from random import Random

from odsgen import ir

OPS_PER_FUNCTION = 50  # The function and its return count too.
_STEPS = OPS_PER_FUNCTION - 2


def straight(ops: int) -> str:
    """Scalar and vector arithmetic on a few types, without control flow."""
    return _functions(ops, _straight_function)


def loops(ops: int) -> str:
    """Loop nests with a conditional over buffers of several shapes."""
    return _functions(ops, _loop_function)


def generic(ops: int) -> str:
    """The loop nests in generic form."""
    return ir.to_text(ir.parse(loops(ops), verify=False), generic=True, assume_verified=True)


def varied(ops: int) -> str:
    """Lines that differ in more than the names of values: in a constant, a shape or an attribute."""
    return _functions(ops, _varied_function)


def located(ops: int) -> str:
    """The straight-line code with a location of its own on every op."""
    lines = enumerate(straight(ops).splitlines(), 1)
    return "".join(f"{line}\n" if line.endswith("{") else f'{line} loc("model.py":{n}:{n % 40})\n' for n, line in lines)


def redundant(ops: int) -> str:
    """Arithmetic with constants to fold, identities, repeated expressions and dead ops."""
    return _functions(ops, _redundant_function)


def poly(ops: int) -> str:
    """Ops of the example dialect, spelt as they are printed, so that the output must equal the input."""
    body = "".join(f"  {line}\n" for line in _functions(ops, _poly_function).splitlines())
    return f"module {{\n{body}}}\n"


def dense(elements: int) -> str:
    """One constant with that many floats, written out in decimal."""
    random = Random(0)
    numbers = ", ".join(f"{random.gauss(0, 1):.6e}" for _ in range(elements))
    return f"%weights = arith.constant dense<[{numbers}]> : tensor<{elements}xf32>\n"


def built(ops: int) -> str:
    """What the scripts `programs/build_with_*.py` construct."""
    return _functions(ops, _built_function)


def function_count(ops: int) -> int:
    return max(ops // OPS_PER_FUNCTION, 1)


def _functions(ops: int, function: Callable[[int, Random], list[str]]) -> str:
    random, lines = Random(0), []
    for number in range(function_count(ops)):
        header, *body = function(number, random)
        lines += [f"func.func @kernel{number}{header} {{", *(f"  {line}" for line in body), "}"]
    return "\n".join(lines) + "\n"


def _straight_function(_: int, random: Random) -> list[str]:
    lines = ["(%n: i64, %s: f64, %v: vector<8xf32>, %c: i1) -> (i64, f64)"]
    values = {"i64": ["%n"], "f64": ["%s"], "vector<8xf32>": ["%v"], "i1": ["%c"]}
    for step in range(_STEPS):
        i, j, x, y, u, v, c, _other = (random.choice(pool[-6:]) for pool in values.values() for _ in range(2))
        type, op = random.choice(
            [
                ("i64", f"arith.constant {random.randrange(256)} : i64"),
                ("i64", f"arith.{random.choice(['addi', 'subi', 'xori', 'shli'])} {i}, {j} : i64"),
                ("i64", f"arith.muli {i}, {j} overflow<nsw> : i64"),
                ("i64", f"arith.select {c}, {i}, {j} : i64"),
                ("f64", f"arith.{random.choice(['addf', 'subf', 'divf'])} {x}, {y} : f64"),
                ("f64", f"arith.sitofp {i} : i64 to f64"),
                ("f64", f"math.{random.choice(['exp', 'sqrt'])} {x} : f64"),
                ("i1", f"arith.cmpf {random.choice(['olt', 'oge'])}, {x}, {y} : f64"),
                ("vector<8xf32>", f"arith.mulf {u}, {v} fastmath<fast> : vector<8xf32>"),
            ]
        )
        lines.append(f"%{step} = {op}")
        values[type].append(f"%{step}")
    return [*lines, f"return {values['i64'][-1]}, {values['f64'][-1]} : i64, f64"]


def _loop_function(_: int, random: Random) -> list[str]:
    rows, columns, scalar = 8 << random.randrange(5), 8 << random.randrange(5), random.choice(["f16", "f32", "f64"])
    matrix, vector = f"memref<{rows}x{columns}x{scalar}>", f"memref<{rows}x{scalar}>"
    nest = [
        "scf.for %i = %first to %rows step %one {",
        f"  %total = scf.for %j = %first to %columns step %one iter_args(%sum = %zero) -> ({scalar}) {{",
        f"    %element = memref.load %in[%i, %j] : {matrix}",
        f"    %positive = arith.cmpf ogt, %element, %zero : {scalar}",
        f"    %term = scf.if %positive -> ({scalar}) {{",
        f"      %square = arith.mulf %element, %element : {scalar}",
        f"      scf.yield %square : {scalar}",
        "    } else {",
        f"      scf.yield %zero : {scalar}",
        "    }",
        f"    memref.store %term, %scratch[%i, %j] : {matrix}",
        f"    %next = arith.addf %sum, %term : {scalar}",
        f"    scf.yield %next : {scalar}",
        "  }",
        f"  %norm = math.sqrt %total : {scalar}",
        f"  memref.store %norm, %out[%i] : {vector}",
        "}",
    ]
    return [
        f"(%in: {matrix}, %out: {vector}, %first: index)",
        "%one = arith.constant 1 : index",
        f"%rows = arith.constant {rows} : index",
        f"%columns = arith.constant {columns} : index",
        f"%zero = arith.constant 0.0 : {scalar}",
        f"%scratch = memref.alloc() {{alignment = 64 : i64}} : {matrix}",
        *nest * 3,
        f"memref.dealloc %scratch : {matrix}",
        "return",
    ]


def _varied_function(number: int, random: Random) -> list[str]:
    lines = ["(%at: index)"]
    for step in range(_STEPS // 6):
        tensor = f"tensor<{random.randrange(1, 200)}x{random.randrange(1, 200)}xf32>"
        lines += [
            f"%i{step} = arith.constant {random.randrange(10**9)} : index",
            f"%x{step} = arith.constant {random.random():.6e} : f32",
            f"%e{step} = tensor.empty() : {tensor}",
            f"%t{step} = tensor.insert %x{step} into %e{step}[%at, %i{step}] : {tensor}",
            f'%s{step} = arith.addf %t{step}, %t{step} {{model.layer = "block{number}.{step}"}} : {tensor}',
            f"%r{step} = tensor.cast %s{step} : {tensor} to tensor<?x?xf32>",
        ]
    return [*lines, "return"]


def _redundant_function(_: int, random: Random) -> list[str]:
    lines, last = ["(%a: i32, %b: i32) -> i32"], "%a"
    for step in range(_STEPS // 8):
        lines += [
            f"%k{step} = arith.constant {random.randrange(2, 100)} : i32",
            f"%zero{step} = arith.constant 0 : i32",
            f"%square{step} = arith.muli %k{step}, %k{step} : i32",
            f"%same{step} = arith.addi {last}, %zero{step} : i32",
            f"%left{step} = arith.addi %same{step}, %square{step} : i32",
            f"%right{step} = arith.addi {last}, %square{step} : i32",
            f"%dead{step} = arith.divui %left{step}, %b : i32",
            f"%next{step} = arith.muli %left{step}, %right{step} : i32",
        ]
        last = f"%next{step}"
    return [*lines, f"return {last} : i32"]


def _poly_function(_: int, random: Random) -> list[str]:
    type = f"!poly.poly<i32, {(terms := random.randrange(2, 5))}>"
    lines, polynomials, scalars = [f"(%arg0: {type}, %arg1: i32) -> i32"], ["%arg0"], ["%arg1"]
    for step in range(_STEPS):
        (p, q), (x, m) = random.choices(polynomials[-6:], k=2), random.choices(scalars[-6:], k=2)
        pool, op = random.choice(
            [
                *((polynomials, f"{name} {p}, {q} : {type}") for name in ("add", "sub", "mul")),
                (polynomials, f"from_coeffs {', '.join(random.choices(scalars, k=terms))} : {type}"),
                (scalars, f"eval {p} at {x} in {type}"),
                (scalars, f"eval {p} at {x} mod {m} : i32 using <estrin> checked in {type}"),
            ]
        )
        lines.append(f"%{step} = poly.{op}")
        pool.append(f"%{step}")
    return [*lines, f"return {scalars[-1]} : i32"]


def _built_function(number: int, _: Random) -> list[str]:
    lines, last = ["(%x: i32) -> i32"], "%x"
    for step in range(_STEPS // 3):
        lines += [
            f"%c{step} = arith.constant {(16 * number + step) % 10_000} : i32",
            f"%p{step} = arith.muli {last}, %x : i32",
            f"%s{step} = arith.addi %p{step}, %c{step} : i32",
        ]
        last = f"%s{step}"
    return [*lines, f"return {last} : i32"]
