"""What a lowering builds with: converted types and values, constants, arithmetic on sizes, and calls."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.llvm.ops import DYNAMIC_INDEX
from odsgen.ir.analysis.symbols import SymbolTables, nearest_symbol_table, symbol_name
from odsgen.passes.llvm.types import POINTER, LLVMTypeConverter, scalar_of, why_not_convertible, width_of
from odsgen_dialects import func, llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from odsgen.rewrite import ConversionRewriter

    Size = int | ir.Value  # A number of the index type, which is a Python integer for as long as it is known.


class UnsupportedError(Exception):
    """The op cannot be lowered, for this reason."""


class Conversion(LLVMTypeConverter):
    """What the patterns of one run of a pass share."""

    def __init__(
        self,
        index_width: int,
        *,
        uses_aligned_alloc: bool = False,
        uses_bare_pointers: bool = False,
        scales_complex_division: bool = False,
    ) -> None:
        super().__init__(index_width)
        self.uses_aligned_alloc = uses_aligned_alloc
        self.uses_bare_pointers = uses_bare_pointers
        self.scales_complex_division = scales_complex_division
        self.symbols = SymbolTables()  # Each as it was when first asked, with the functions lowered or not.
        self.functions: dict[tuple[ir.Operation, str], ir.Operation] = {}  # By module and name.
        self.taken_names: dict[ir.Operation, set[str | None]] = {}


class Builder:
    """Builds in front of `op`, unless told otherwise through `rewriter`."""

    def __init__(self, op: ir.Operation, rewriter: ConversionRewriter) -> None:
        assert isinstance(rewriter.converter, Conversion)
        self.op = op
        self.rewriter = rewriter
        self.conversion = rewriter.converter
        self.index = self.conversion.index

    def type(self, type: ir.Type) -> ir.Type:
        converted = self.conversion.convert(type)
        if converted is None:
            raise UnsupportedError(why_not_convertible(type))
        return converted

    def check_convertible(self, type: ir.Type) -> None:
        self.type(type)

    def value(self, value: ir.Value) -> ir.Value:
        return value if self.type(value.type) is value.type else self.rewriter.converted(value)

    def values(self, values: Iterable[ir.Value]) -> list[ir.Value]:
        return [self.value(value) for value in values]

    def number(self, type: ir.Type, number: int) -> ir.Value:
        """A constant of an integer or float type, or of a vector of one."""
        scalar = scalar_of(type)
        held = (
            ir.FloatAttr.get(scalar, number) if isinstance(scalar, ir.FloatType) else ir.IntegerAttr.get(scalar, number)
        )
        return llvm.mlir_constant(type, held if scalar is type else ir.DenseElementsAttr.get_splat(type, held))

    def resized(self, value: ir.Value, type: ir.Type, *, signed: bool) -> ir.Value:
        """An integer, or a vector of them, in another width."""
        if value.type is type:
            return value
        if width_of(type) < width_of(value.type):
            return llvm.trunc(type, value)
        return llvm.sext(type, value) if signed else llvm.zext(type, value)

    # Sizes and addresses

    def size(self, size: Size) -> ir.Value:
        if not isinstance(size, int):
            return size
        if not -(1 << self.index.width - 1) <= size < 1 << self.index.width:
            raise UnsupportedError(f"{size} does not fit in an index of {self.index.width} bits")
        return self.number(self.index, size)

    def add(self, a: Size, b: Size) -> Size:
        if isinstance(a, int) and isinstance(b, int):
            return a + b
        return b if a == 0 else a if b == 0 else llvm.add(self.size(a), self.size(b))

    def mul(self, a: Size, b: Size) -> Size:
        if isinstance(a, int) and isinstance(b, int):
            return a * b
        return b if a == 1 else a if b == 1 else llvm.mul(self.size(a), self.size(b))

    def product(self, sizes: Iterable[Size]) -> Size:
        product: Size = 1
        for size in sizes:
            product = self.mul(product, size)
        return product

    def advance(self, pointer: ir.Value, element: ir.Type, count: Size) -> ir.Value:
        """The address that is `count` elements further."""
        if isinstance(count, int) and DYNAMIC_INDEX < count < -DYNAMIC_INDEX:
            return llvm.getelementptr(pointer.type, pointer, [], [count], element) if count else pointer
        return llvm.getelementptr(pointer.type, pointer, [self.size(count)], [DYNAMIC_INDEX], element)

    def bytes_of(self, element: ir.Type, count: Size = 1) -> ir.Value:
        """As the address of an element, because sizes depend on the target."""
        return llvm.ptrtoint(self.index, self.advance(llvm.mlir_zero(POINTER), element, count))

    def pointer_as(self, pointer: ir.Value, type: ir.Type) -> ir.Value:
        return pointer if pointer.type is type else llvm.addrspacecast(type, pointer)

    def on_stack(self, value: ir.Value) -> ir.Value:
        """The address of a copy of the value."""
        slot = llvm.alloca(POINTER, self.size(1), value.type)
        llvm.store(value, slot)
        return slot

    # Blocks

    def split(self) -> tuple[ir.Block, ir.Block]:
        """The part of the block before the op, which needs a terminator, and the part that starts with it."""
        parent = self.op.parent_op
        if parent is not None and _has_one_block(parent):
            advice = "; run --convert-scf-to-cf first" if parent.name.startswith("scf.") else ""
            raise UnsupportedError(f"it needs branches, and the region of '{parent.name}' must stay one block{advice}")
        return self.rewriter.split_block(self.op)

    # Functions and globals of the module

    def call(
        self,
        name: str,
        arguments: Sequence[ir.Value],
        result: ir.Type | None = None,
        define: Callable[[ir.Block], None] | None = None,
    ) -> Sequence[ir.Value]:
        """Call a function. If the module lacks it, declare it, or have `define` fill its entry block."""
        inputs = [argument.type for argument in arguments]
        signature = llvm.LLVMFunctionType.get(result or llvm.VoidType.get(), inputs)
        function = self._function(name) or self._add_function(name, signature, define)
        if isinstance(function, llvm.LLVMFuncOp) and function.function_type.value is signature:
            return llvm.CallOp(arguments, result=result, callee=name).results
        results = [result] if result else []
        if isinstance(function, func.FuncOp) and function.function_type.value is ir.FunctionType.get(inputs, results):
            return func.CallOp(results, name, arguments).results
        raise UnsupportedError(f"it needs '@{name}' as a '{signature}', but the module has another symbol of that name")

    def at_module_start(self) -> ir.InsertionPoint:
        return self.rewriter.at_start(self._module().regions[0].entry)

    def fresh_name(self, stem: str) -> str:
        """A name that no symbol of the module has."""
        module = self._module()
        if module not in self.conversion.taken_names:
            self.conversion.taken_names[module] = set(map(symbol_name, module.regions[0].entry))
        taken, name = self.conversion.taken_names[module], stem
        while name in taken:
            name = f"{stem}_{len(taken)}" if name == stem else f"{name}_"
        taken.add(name)
        return name

    def _module(self) -> ir.Operation:
        module = nearest_symbol_table(self.op.parent_op)
        if module is None:
            raise UnsupportedError("it needs a function or global, and is in no module that could hold one")
        return module

    def _function(self, name: str) -> ir.Operation | None:
        module = self._module()
        known = self.conversion.functions.get((module, name))
        if known is None or known.parent_op is not module:  # It may have been converted since, or taken back.
            known = ir.SymbolTable(module).lookup(name)
            if known is not None:
                self.conversion.functions[module, name] = known
        return known

    def _add_function(
        self, name: str, signature: llvm.LLVMFunctionType, define: Callable[[ir.Block], None] | None
    ) -> ir.Operation:
        with self.at_module_start():
            function = llvm.LLVMFuncOp(name, signature, linkage="private" if define else "external")
        self.conversion.functions[self._module(), name] = function
        if define:
            entry = self.rewriter.create_block(function.body, signature.inputs)
            with self.rewriter.at(entry):
                define(entry)
        return function


def _has_one_block(op: ir.Operation) -> bool:
    """Of the bundled ops, only functions and `scf.execute_region` take several; of others, the traits tell."""
    if "FunctionOpInterface" in op.traits or op.name == "scf.execute_region":
        return False
    is_structured = op.name.startswith(("scf.", "linalg.", "memref.", "tensor."))
    return is_structured or not op.traits.isdisjoint(("SingleBlock", "HasOnlyGraphRegion"))
