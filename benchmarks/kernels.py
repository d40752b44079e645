"""A library of kernels at every level from linalg to llvm, each with shapes, constants and arithmetic of its own."""

from collections.abc import Sequence
from itertools import count
from random import Random

from odsgen import ir

_BINARY = ("arith.addf", "arith.subf", "arith.mulf", "arith.divf", "arith.maximumf", "arith.minimumf")
_UNARY = ("math.exp", "math.tanh", "math.rsqrt", "math.absf", "math.log", "arith.negf")


def kernels(ops: int) -> str:
    """Whole kernels, until there are that many ops. They are spelt as a compiler prints them."""
    random, lines, total = Random(0), [], 0
    for number in count():
        write = _WRITERS[number % len(_WRITERS)]
        signature = write(kernel := _Kernel(random))
        lines += [signature.replace("@", f"@{write.__name__[1:]}_{number}") + " {", *kernel.lines, "}"]
        if (total := total + kernel.ops + 1) >= ops:
            break
    return ir.to_text(ir.parse("\n".join(lines), verify=False), assume_verified=True)


class _Kernel:
    """The body of one function, and the random choices that set it apart."""

    def __init__(self, random: Random) -> None:
        self.random, self.ops = random, 0
        self.lines: list[str] = []
        self.scalar = random.choice(["f32", "f32", "f32", "f16", "bf16", "f64"])

    def do(self, op: str) -> None:
        self.lines.append(op)
        self.ops += 1

    def value(self, op: str) -> str:
        self.do(f"%{self.ops} = {op}")
        return f"%{self.ops - 1}"

    def end(self, text: str = "}") -> None:
        self.lines.append(text)

    def sizes(self, rank: int) -> list[int]:
        return [8 * self.random.randrange(2, 128) for _ in range(rank)]

    def shaped(self, kind: str, *sizes: int, layout: str = "") -> str:
        return f"{kind}<{'x'.join(map(str, sizes))}x{self.scalar}{layout and ', '}{layout}>"

    def indices(self, *numbers: int) -> list[str]:
        return [self.value(f"arith.constant {number} : index") for number in numbers]

    def number(self) -> str:
        return f"{self.random.gauss(0, 1):.6e}"

    def formula(self, inputs: Sequence[str], type: str) -> str:
        """A few steps of arithmetic that use all the inputs."""
        last, *unused = inputs
        for _ in range(self.random.randrange(3)):
            literal = self.number() if type == self.scalar else f"dense<{self.number()}>"
            unused.append(self.value(f"arith.constant {literal} : {type}"))
        for other in unused:
            flags = self.random.choice(["", "", "", "fastmath<contract>", "fastmath<fast>"])
            last = self.value(f"{self.random.choice(_BINARY)} {last}, {other} {flags} : {type}")
            if self.random.random() < 0.3:
                last = self.value(f"{self.random.choice(_UNARY)} {last} : {type}")
        return last

    def generic(self, inputs: dict[str, tuple[str, str]], output: str, type: str, at: str, loops: str) -> str:
        """`inputs` has each value's type and indices. `loops` has `p` for a parallel loop and `r` for a reduction."""
        types, indices = zip(*inputs.values(), strict=True)
        dimensions, arguments = ", ".join("ijkl"[: len(loops)]), [f"%in{n}" for n in range(len(inputs))]
        maps = ", ".join(f"affine_map<({dimensions}) -> ({each})>" for each in (*indices, at))
        kinds = ", ".join('"parallel"' if loop == "p" else '"reduction"' for loop in loops)
        result = self.value(
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} "
            f"ins({', '.join(inputs)} : {', '.join(types)}) outs({output} : {type}) {{\n"
            f"^bb0({', '.join(f'{name}: {self.scalar}' for name in (*arguments, '%out'))}):"
        )
        yielded = self.formula([*arguments, "%out"] if "r" in loops else arguments, self.scalar)
        self.do(f"linalg.yield {yielded} : {self.scalar}")
        self.end(f"}} -> {type}")
        return result

    def zeros(self, type: str) -> str:
        zero, empty = self.value(f"arith.constant 0.0 : {self.scalar}"), self.value(f"tensor.empty() : {type}")
        return self.value(f"linalg.fill ins({zero} : {self.scalar}) outs({empty} : {type}) -> {type}")


def _dense_layer(k: _Kernel) -> str:
    m, n, depth = k.sizes(3)
    a, b, c, bias = (k.shaped("tensor", *sizes) for sizes in ((m, depth), (depth, n), (m, n), (n,)))
    product = k.value(f"linalg.matmul ins(%a, %b : {a}, {b}) outs({k.zeros(c)} : {c}) -> {c}")
    empty = k.value(f"tensor.empty() : {c}")
    k.do(f"return {k.generic({product: (c, 'i, j'), '%bias': (bias, 'j')}, empty, c, 'i, j', 'pp')} : {c}")
    return f"func.func @(%a: {a}, %b: {b}, %bias: {bias}) -> {c}"


def _normalization(k: _Kernel) -> str:
    batch, rows, columns = k.sizes(3)
    whole, sums, flat = (
        k.shaped("tensor", *s) for s in ((batch, rows, columns), (batch, rows), (batch * rows, columns))
    )
    total = k.generic({"%x": (whole, "i, j, k")}, k.zeros(sums), sums, "i, j", "ppr")
    empty = k.value(f"tensor.empty() : {whole}")
    scaled = k.generic({"%x": (whole, "i, j, k"), total: (sums, "i, j")}, empty, whole, "i, j, k", "ppp")
    k.do(f"return {k.value(f'tensor.collapse_shape {scaled} [[0, 1], [2]] : {whole} into {flat}')} : {flat}")
    return f"func.func @(%x: {whole}) -> {flat}"


def _convolution(k: _Kernel) -> str:
    side, window, stride = k.random.randrange(7, 113), k.random.choice([3, 5, 7]), k.random.randrange(1, 3)
    (channels, filters), margin, out = k.sizes(2), window // 2, (side - 1) // stride + 1
    image, padded = (k.shaped("tensor", 1, each, each, channels) for each in (side, side + 2 * margin))
    weights, result = k.shaped("tensor", window, window, channels, filters), k.shaped("tensor", 1, out, out, filters)
    fill, margins = k.value(f"arith.constant 0.0 : {k.scalar}"), f"[0, {margin}, {margin}, 0]"
    wide = k.value(f"tensor.pad %x low{margins} high{margins} {{\n^bb0(%i: index, %j: index, %k: index, %l: index):")
    k.do(f"tensor.yield {fill} : {k.scalar}")
    k.end(f"}} : {image} to {padded}")
    steps = f"{{dilations = dense<1> : vector<2xi64>, strides = dense<{stride}> : vector<2xi64>}}"
    operands = f"ins({wide}, %w : {padded}, {weights}) outs({k.zeros(result)} : {result})"
    sums = k.value(f"linalg.conv_2d_nhwc_hwcf {steps} {operands} -> {result}")
    k.do(f"return {k.generic({sums: (result, 'i, j, k, l')}, sums, result, 'i, j, k, l', 'pppp')} : {result}")
    return f"func.func @(%x: {image}, %w: {weights}) -> {result}"


def _tiles(k: _Kernel) -> str:
    (rows, columns), height = k.sizes(2), k.random.choice([2, 4, 8])
    whole, tile = k.shaped("memref", rows, columns), k.shaped("memref", height, columns)
    view = k.shaped("memref", height, columns, layout=f"strided<[{columns}, 1], offset: ?>")
    zero, one, last_row, last_column, step = k.indices(0, 1, rows, columns, height)
    buffer = k.value(f"memref.alloc() {{alignment = 64 : i64}} : {tile}")
    k.do(f"scf.for %row = {zero} to {last_row} step {step} {{")
    part = k.value(f"memref.subview %x[%row, 0] [{height}, {columns}] [1, 1] : {whole} to {view}")
    k.do(f"memref.copy {part}, {buffer} : {view} to {tile}")
    k.do(f"scf.for %i = {zero} to {step} step {one} {{")
    k.do(f"scf.for %j = {zero} to {last_column} step {one} {{")
    element, row = k.value(f"memref.load {buffer}[%i, %j] : {tile}"), k.value("arith.addi %row, %i : index")
    k.do(f"scf.if {k.value(f'arith.cmpf ogt, {element}, %limit : {k.scalar}')} {{")
    k.do(f"memref.store {k.formula([element, '%limit'], k.scalar)}, %y[{row}, %j] : {whole}")
    for _ in range(4):
        k.do("scf.yield }")
    k.do(f"memref.dealloc {buffer} : {tile}")
    k.do("return")
    return f"func.func @(%x: {whole}, %y: {whole}, %limit: {k.scalar})"


def _stencil(k: _Kernel) -> str:
    (rows, columns), reach = k.sizes(2), k.random.randrange(1, 4)
    grid, span = k.shaped("memref", rows, columns), range(-reach, reach + 1)
    k.do(f"affine.for %i = {reach} to {rows - reach} {{")
    k.do(f"affine.for %j = {reach} to {columns - reach} {{")
    points = k.random.sample([(i, j) for i in span for j in span], k.random.randrange(3, 8))
    loads = [k.value(f"affine.load %x[%i + {i}, %j + {j}] : {grid}") for i, j in points]
    k.do(f"affine.store {k.formula(loads, k.scalar)}, %y[%i, %j] : {grid}")
    for op in "affine.yield }", "affine.yield }", "return":
        k.do(op)
    return f"func.func @(%x: {grid}, %y: {grid})"


def _row_sums(k: _Kernel) -> str:
    (rows, columns), lanes = k.sizes(2), k.random.choice([2, 4, 8])
    matrix, sums, vector = k.shaped("memref", rows, columns), k.shaped("memref", rows), k.shaped("vector", lanes)
    zero, one, last_row, last_column, step = k.indices(0, 1, rows, columns, lanes)
    padding = k.value(f"arith.constant {k.number()} : {k.scalar}")
    start = k.value(f"vector.broadcast {padding} : {k.scalar} to {vector}")
    k.do(f"scf.for %i = {zero} to {last_row} step {one} {{")
    total = k.value(f"scf.for %j = {zero} to {last_column} step {step} iter_args(%sum = {start}) -> ({vector}) {{")
    x = k.value(f"vector.transfer_read %x[%i, %j], {padding} {{in_bounds = [true]}} : {matrix}, {vector}")
    y = k.value(f"vector.load %y[%i, %j] : {matrix}, {vector}")
    turned = k.value(f"vector.shuffle {x}, {y} {k.random.sample(range(2 * lanes), lanes)} : {vector}, {vector}")
    term = k.formula([turned, y], vector)
    k.do(f"vector.transfer_write {term}, %y[%i, %j] {{in_bounds = [true]}} : {vector}, {matrix}")
    k.do(f"scf.yield {k.value(f'vector.fma {term}, {x}, %sum : {vector}')} : {vector} }}")
    k.do(f"memref.store {k.value(f'vector.reduction <add>, {total} : {vector} into {k.scalar}')}, %z[%i] : {sums}")
    k.do("scf.yield }")
    k.do("return")
    return f"func.func @(%x: {matrix}, %y: {matrix}, %z: {sums})"


def _records(k: _Kernel) -> str:
    length = k.random.randrange(2, 500)
    record = f"!llvm.struct<(i64, array<{length} x {k.scalar}>, ptr)>"
    numbers = (0, 1, k.random.randrange(10**6), k.random.getrandbits(48))
    zero, one, last, key = (k.value(f"llvm.mlir.constant({number} : i64) : i64") for number in numbers)
    total = k.value(f"llvm.mlir.constant({k.number()} : {k.scalar}) : {k.scalar}")
    k.do(f"llvm.br ^test({zero}, {total} : i64, {k.scalar})\n^test(%i: i64, %sum: {k.scalar}):")
    more = k.value(f'llvm.icmp "slt" %i, {last} : i64')
    k.do(f"llvm.cond_br {more}, ^body, ^done\n^body:")
    total = "%sum"
    for _ in range(k.random.randrange(1, 4)):
        place = f"%x[%i, 1, {k.random.randrange(length)}]"
        pointer = k.value(f"llvm.getelementptr inbounds {place} : (!llvm.ptr, i64) -> !llvm.ptr, {record}")
        element = k.value(f"llvm.load {pointer} {{alignment = 2 : i64}} : !llvm.ptr -> {k.scalar}")
        total = k.value(f"llvm.{k.random.choice(['fadd', 'fmul', 'fsub'])} {total}, {element} : {k.scalar}")
    head = k.value(f"llvm.getelementptr %x[%i] : (!llvm.ptr, i64) -> !llvm.ptr, {record}")
    k.do(f"llvm.store {k.value(f'llvm.xor %i, {key} : i64')}, {head} : i64, !llvm.ptr")
    k.do(f"llvm.br ^test({k.value(f'llvm.add %i, {one} overflow<nsw> : i64')}, {total} : i64, {k.scalar})\n^done:")
    k.do(f"llvm.return %sum : {k.scalar}")
    return f"llvm.func @(%x: !llvm.ptr {{llvm.noalias}}) -> {k.scalar}"


_WRITERS = (_dense_layer, _normalization, _convolution, _tiles, _stencil, _row_sums, _records)
