"""The functions between Python and compiled code, which all have one signature.

Values cross as *frames*: the scalars inside them, in order, each as an integer of whole 64-bit words. So nothing
depends on how a platform passes structs, vectors or unusual floats.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from odsgen import ir
from odsgen.execution.llvm_ir.spelling import members
from odsgen.hooks.llvm.members import has_scalable_vector
from odsgen.passes.llvm.types import I8, I32, POINTER
from odsgen.rewrite.navigation import block_of
from odsgen.rewrite.placing import Before
from odsgen_dialects import llvm

CALLBACK = "odsgen:callback"
"""`ptr (i32 number, ptr arguments, ptr results)`, in Python. It gives null, or the `jmp_buf` to leave by."""

_VOID = llvm.VoidType.get()


class Frame:
    def __init__(self, types: Sequence[ir.Type]) -> None:
        self.types = types
        self._scalars = [scalar for type in types for scalar in _scalars_in(type)]
        self._sizes = [(_width(scalar) + 63) // 64 * 8 for scalar in self._scalars]
        *self._starts, self.size = accumulate(self._sizes, initial=0)

    def pack(self, numbers: Iterable[int]) -> bytes:
        pairs = zip(numbers, self._sizes, strict=True)
        return b"".join([(number % (1 << 8 * size)).to_bytes(size, sys.byteorder) for number, size in pairs])

    def unpack(self, data: bytes) -> Iterator[int]:
        """Each scalar's bits, as a signed number."""
        places = zip(self._starts, self._sizes, strict=True)
        return (int.from_bytes(data[start : start + size], sys.byteorder, signed=True) for start, size in places)

    def build_loads(self, frame: ir.Value) -> list[ir.Value]:
        scalars = []
        for type, size, address in zip(self._scalars, self._sizes, self._addresses(frame), strict=True):
            value, bits = llvm.load(ir.IntegerType.get(8 * size), address, 1), ir.IntegerType.get(_width(type))
            value = value if value.type is bits else llvm.trunc(bits, value)
            cast = llvm.inttoptr if isinstance(type, llvm.PointerType) else llvm.bitcast
            scalars.append(value if type is bits else cast(type, value))
        left = iter(scalars)
        return [_assemble(type, left) for type in self.types]

    def build_stores(self, frame: ir.Value, values: Iterable[ir.Value]) -> None:
        scalars = [scalar for value in values for scalar in _take_apart(value)]
        for value, size, address in zip(scalars, self._sizes, self._addresses(frame), strict=True):
            bits = ir.IntegerType.get(_width(value.type))
            cast = llvm.ptrtoint if isinstance(value.type, llvm.PointerType) else llvm.bitcast
            word = value if value.type is bits else cast(bits, value)
            llvm.store(word if bits.width == 8 * size else llvm.sext(ir.IntegerType.get(8 * size), word), address, 1)

    def _addresses(self, frame: ir.Value) -> list[ir.Value]:
        return [llvm.getelementptr(POINTER, frame, [], [start], I8) for start in self._starts]


def can_cross(type: ir.Type) -> bool:
    kinds = ir.IntegerType | ir.FloatType | llvm.PointerType
    return not has_scalable_vector(type) and all(isinstance(each, kinds) for each in _scalars_in(type))


def _width(scalar: ir.Type) -> int:
    return scalar.width if isinstance(scalar, ir.IntegerType | ir.FloatType) else 64


def _scalars_in(type: ir.Type) -> list[ir.Type]:
    inside = members(type)
    return [type] if inside is None else [scalar for each in inside for scalar in _scalars_in(each)]


def _constant(number: int) -> ir.Value:
    return llvm.mlir_constant(I32, ir.IntegerAttr.get(I32, number))


def _assemble(type: ir.Type, scalars: Iterator[ir.Value]) -> ir.Value:
    inside = members(type)
    if inside is None:
        return next(scalars)
    whole: ir.Value = llvm.mlir_poison(type)
    for at, each in enumerate(inside):
        part, is_vector = _assemble(each, scalars), isinstance(type, ir.VectorType)
        whole = llvm.insertelement(whole, part, _constant(at)) if is_vector else llvm.insertvalue(whole, part, [at])
    return whole


def _take_apart(value: ir.Value) -> list[ir.Value]:
    inside = members(value.type)
    if inside is None:
        return [value]
    if isinstance(value.type, ir.VectorType):
        return [llvm.extractelement(value, _constant(at)) for at in range(len(inside))]
    return [scalar for at in range(len(inside)) for scalar in _take_apart(llvm.extractvalue(value, [at]))]


def declare_exits(module: ir.Operation) -> None:
    """What it takes to call Python, and to leave compiled code when that raises."""
    signatures: dict[str, tuple[ir.Type, list[ir.Type], list[str]]] = {
        CALLBACK: (POINTER, [I32, POINTER, POINTER], []),
        "_setjmp": (I32, [POINTER], ["returns_twice"]),
        "_longjmp": (_VOID, [POINTER, I32], ["noreturn"]),
    }
    table = ir.SymbolTable(module)
    with Before(module, module.regions[0].entry):
        for name, (result, inputs, words) in signatures.items():
            if name not in table:
                passthrough = ir.ArrayAttr.get(list(map(ir.StringAttr.get, words))) if words else None
                llvm.LLVMFuncOp(name, llvm.LLVMFunctionType.get(result, inputs), passthrough=passthrough)


def build_entry(name: str, callee: llvm.LLVMFuncOp, arguments: Frame, results: Frame, *, may_raise: bool) -> None:
    """`void (ptr arguments, ptr results, ptr jmp_buf)`."""
    with Before(callee, block_of(callee)):
        body = llvm.LLVMFuncOp(name, llvm.LLVMFunctionType.get(_VOID, [POINTER] * 3)).body
    entry, call, done = body.add_block([POINTER] * 3), body.add_block(), body.add_block()
    given, taken, way_out = entry.arguments
    with Before(callee, entry):
        has_raised = llvm.CallOp([way_out], result=I32, callee="_setjmp").results[0] if may_raise else _constant(0)
        llvm.cond_br(llvm.icmp("eq", has_raised, _constant(0)), [], [], call, done)
    with Before(callee, call):
        type = callee.function_type.value
        assert isinstance(type, llvm.LLVMFunctionType)
        op = llvm.CallOp(
            arguments.build_loads(given),
            result=results.types[0] if results.types else None,
            callee=callee.sym_name.value,
            var_callee_type=type if type.variadic else None,
            CConv=callee.CConv,
            no_inline=True,
        )
        results.build_stores(taken, op.results)
        llvm.br([], done)
    with Before(callee, done):
        llvm.return_()


def define_callback(function: llvm.LLVMFuncOp, number: int, arguments: Frame, results: Frame) -> None:
    """Give a declared function a body that calls Python."""
    entry, done, leave = function.body.add_block(arguments.types), function.body.add_block(), function.body.add_block()
    with Before(function, entry):
        given, taken = (llvm.alloca(POINTER, _constant(frame.size), I8) for frame in (arguments, results))
        arguments.build_stores(given, entry.arguments)
        (way_out,) = llvm.CallOp([_constant(number), given, taken], result=POINTER, callee=CALLBACK).results
        llvm.cond_br(llvm.icmp("eq", way_out, llvm.mlir_zero(POINTER)), [], [], done, leave)
    with Before(function, done):
        llvm.return_(*results.build_loads(taken))
    with Before(function, leave):
        llvm.CallOp([way_out, _constant(1)], callee="_longjmp")
        llvm.UnreachableOp()
